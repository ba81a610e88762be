// Package past makes the app's retro analysis of a diagram: legality, rights, dead positions and last moves.
package past

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Finding answers one question about a diagram.
type Finding struct {
	// Topic is legality, rights, dead or last moves.
	Topic string `json:"topic"`
	// ToMove is empty if the topic is not judged at all.
	ToMove string `json:"toMove,omitempty"`
	Claim  string `json:"claim,omitempty"`
	Answer string `json:"answer"`
	Reason string `json:"reason,omitempty"`
	// Proof is the game or the helpmate that bears the answer out.
	Proof *Line `json:"proof,omitempty"`
	// LastMoves holds those that are not proved impossible.
	LastMoves []LastMove `json:"lastMoves,omitempty"`
}

// NotJudged is the answer to a question that kelpie cannot ask of the diagram.
const NotJudged = "not judged"

// quickPositions is how many each search visits, unless a longer one is asked for.
const quickPositions = 20_000

// analysis asks the questions about one diagram. Only its units count, and no rights that options give.
type analysis struct {
	// problem is the twin by itself.
	problem   *problem.Problem
	positions int
	tell      func(Finding)
}

// Admit refuses a problem in which no move can be taken back.
func Admit(p *problem.Problem) error {
	switch {
	case p.Game != nil:
		return errors.New("moves cannot be taken back in " + p.Game.Title)
	case p.Diagram.Geometry != board.Orthodox:
		return errors.New("moves can be taken back only on the 8x8 board")
	}
	return nil
}

// Analyse tells the findings on an admitted problem without twins, each as soon as it is known.
func Analyse(ctx context.Context, solver *solve.Solver, p *problem.Problem, longer bool, tell func(Finding)) {
	a := analysis{problem: p, positions: quickPositions}
	if longer {
		a.positions = solve.UsualPositions
	}
	a.tell = func(f Finding) {
		// A search that was stopped has no answer.
		if ctx.Err() == nil {
			tell(f)
		}
	}
	a.legality(ctx)
	a.rights(ctx)
	a.deadPosition(ctx)
	a.lastMoves(ctx, solver, longer)
}

func (a *analysis) legality(ctx context.Context) {
	if !compile.AllOrthodox(&a.problem.Diagram) {
		a.tell(Finding{Topic: "legality", Answer: NotJudged, Reason: "the diagram has fairy or neutral units"})
		return
	}
	for side := board.White; side <= board.Black; side++ {
		f := Finding{Topic: "legality", ToMove: side.String(), Answer: "unknown"}
		setup := &board.Setup{Diagram: a.problem.Diagram, ToMove: side}
		found, err := solve.Legal(ctx, setup, a.problem.Conditions, solve.UsualDepth, a.positions)
		switch {
		case err != nil:
			f.Answer, f.Reason = NotJudged, err.Error()
		case found.Fault != "":
			f.Answer, f.Reason = "illegal", found.Fault
		case found.Proved:
			f.Answer, f.Proof = "legal", a.game(found.Array, found.Game)
		case found.Open != "":
			f.Answer, f.Reason = NotJudged, found.Open
		default:
			f.Reason = fmt.Sprintf("no fault was found, and no game among %d positions", a.positions)
		}
		if found.Fault == "" && found.Arrays != nil {
			arrays := fmt.Sprintf("arrays that are not ruled out: %d of %d", len(found.Arrays), board.Arrays)
			f.Reason = strings.TrimPrefix(f.Reason+"; "+arrays, "; ")
		}
		a.tell(f)
	}
}

func (a *analysis) rights(ctx context.Context) {
	p := a.problem
	// A position costs far less here, as the search is backwards only.
	nodes := min(10*a.positions, solve.UsualPositions)
	inquiry := solve.Inquiry{Diagram: &p.Diagram, Conditions: p.Conditions, Nodes: nodes, DeadRule: true}
	answers, err := inquiry.Answers(ctx)
	if err != nil {
		a.tell(Finding{Topic: "rights", Answer: NotJudged, Reason: err.Error()})
	}
	for _, answer := range answers {
		f := Finding{
			Topic: "rights", ToMove: answer.ToMove.String(), Claim: answer.Claim, Answer: answer.Standing.String(),
			Reason: answer.Reason,
		}
		if answer.Game != "" {
			f.Proof = a.game(answer.Array, answer.Steps)
		}
		a.tell(f)
	}
}

func (a *analysis) deadPosition(ctx context.Context) {
	p := a.problem
	if p.Conditions.Fairy != nil || !compile.AllOrthodox(&p.Diagram) {
		a.tell(Finding{
			Topic: "dead", Answer: NotJudged, Reason: "dead positions are known only in orthodox chess and Chess960",
		})
		return
	}
	question := dead.Question{Sides: []board.Side{board.White, board.Black}, Positions: a.positions}
	for side := board.White; side <= board.Black; side++ {
		f := Finding{Topic: "dead", ToMove: side.String()}
		// The future does depend on the rights, so here they are those with which the problem is solved.
		verdict, err := dead.Judge(ctx, compile.SetupOf(&p.Diagram, p.Conditions, &p.Options, side), question)
		if err != nil {
			f.Answer, f.Reason = NotJudged, err.Error()
		} else {
			status, reason, helpmate := verdict.Explain(ctx, question)
			f.Answer, f.Reason = string(status), reason
			if len(helpmate) > 0 {
				f.Proof = a.line(&p.Diagram, helpmate)
				f.Reason += " if the other side helps"
			}
		}
		a.tell(f)
	}
}
