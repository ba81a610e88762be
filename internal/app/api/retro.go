package api

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func init() { offer("retro", (*Service).retro) }

// typedTwin is one twin of a problem, counted from 0.
type typedTwin struct {
	typed
	Twin int `json:"twin"`
}

type retroRequest struct {
	typedTwin
	// Longer gives each search a million positions.
	Longer bool `json:"longer"`
}

type retroTicket struct {
	ticket
	// Twins holds the labels of all twins.
	Twins []string `json:"twins"`
}

// retroFinding answers one question about a diagram.
type retroFinding struct {
	// Topic is legality, rights, dead or last moves.
	Topic string `json:"topic"`
	// ToMove is empty if the topic is not judged at all.
	ToMove string `json:"toMove,omitempty"`
	Claim  string `json:"claim,omitempty"`
	Answer string `json:"answer"`
	Reason string `json:"reason,omitempty"`
	// Proof is the game or the helpmate that bears the answer out.
	Proof *retroLine `json:"proof,omitempty"`
	// LastMoves holds those that are not proved impossible.
	LastMoves []lastMove `json:"lastMoves,omitempty"`
}

const notJudged = "not judged"

// quickPositions is how many each search visits, unless a longer one is asked for.
const quickPositions = 20_000

// retroAnalysis asks the questions about one diagram. Only its units count, and no rights that options give.
type retroAnalysis struct {
	// problem is the twin by itself.
	problem   *problem.Problem
	positions int
	tell      func(retroFinding)
}

func (s *Service) retro(_ context.Context, r retroRequest) (out retroTicket, err error) {
	a := retroAnalysis{positions: quickPositions}
	if r.Longer {
		a.positions = solve.UsualPositions
	}
	a.problem, out.Twins, err = r.alone()
	switch {
	case err != nil:
		return out, err
	case a.problem.Game != nil:
		return out, errors.New("moves cannot be taken back in " + a.problem.Game.Title)
	case a.problem.Diagram.Geometry != board.Orthodox:
		return out, errors.New("moves can be taken back only on the 8x8 board")
	}
	out.ticket, err = s.start(nil, func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.Progress = nil
		a.tell = func(f retroFinding) {
			// A search that was stopped has no answer.
			if ctx.Err() == nil {
				j.add(f)
			}
		}
		a.legality(ctx)
		a.rights(ctx)
		a.deadPosition(ctx)
		a.lastMoves(ctx, solver, r.Longer)
		return nil
	})
	return out, err
}

// alone returns the twin as a problem of its own, and the labels of all twins.
// The type of a retractor is left out, as it is no rule of the game.
func (r typedTwin) alone() (alone *problem.Problem, labels []string, err error) {
	// The past of a diagram does not depend on what is asked of it.
	if o := popeye.ReadOutline(r.Text); o.Stipulation == nil {
		if r.Text, err = o.WithSign("#1"); err != nil {
			return nil, nil, err
		}
	}
	p, err := r.whole()
	if err != nil {
		return nil, nil, errors.New(withoutLine(err.Error()))
	}
	parts, err := p.Parts()
	if err != nil {
		return nil, nil, err
	}
	if r.Twin < 0 || r.Twin >= len(parts) {
		return nil, nil, fmt.Errorf("the problem has no twin number %d", r.Twin+1)
	}
	for _, part := range parts {
		labels = append(labels, part.Label)
	}
	alone = p.Alone(&parts[r.Twin])
	var rules []problem.Condition
	for _, c := range alone.Conditions.Fairy {
		if !slices.Contains(retro.Defensive, retro.Type(c.Name)) {
			rules = append(rules, c)
		}
	}
	alone.Conditions.Fairy = rules
	return alone, labels, nil
}

func (a *retroAnalysis) legality(ctx context.Context) {
	if !compile.AllOrthodox(&a.problem.Diagram) {
		a.tell(retroFinding{Topic: "legality", Answer: notJudged, Reason: "the diagram has fairy or neutral units"})
		return
	}
	for side := board.White; side <= board.Black; side++ {
		f := retroFinding{Topic: "legality", ToMove: side.String(), Answer: "unknown"}
		setup := &board.Setup{Diagram: a.problem.Diagram, ToMove: side}
		found, err := solve.Legal(ctx, setup, a.problem.Conditions, solve.UsualDepth, a.positions)
		switch {
		case err != nil:
			f.Answer, f.Reason = notJudged, err.Error()
		case found.Fault != "":
			f.Answer, f.Reason = "illegal", found.Fault
		case found.Proved:
			f.Answer, f.Proof = "legal", a.game(found.Array, found.Game)
		case found.Open != "":
			f.Answer, f.Reason = notJudged, found.Open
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

func (a *retroAnalysis) rights(ctx context.Context) {
	p := a.problem
	// A position costs far less here, as the search is backwards only.
	nodes := min(10*a.positions, solve.UsualPositions)
	inquiry := solve.Inquiry{Diagram: &p.Diagram, Conditions: p.Conditions, Nodes: nodes, DeadRule: true}
	answers, err := inquiry.Answers(ctx)
	if err != nil {
		a.tell(retroFinding{Topic: "rights", Answer: notJudged, Reason: err.Error()})
	}
	for _, answer := range answers {
		f := retroFinding{
			Topic: "rights", ToMove: answer.ToMove.String(), Claim: answer.Claim, Answer: answer.Standing.String(),
			Reason: answer.Reason,
		}
		if answer.Game != "" {
			f.Proof = a.game(answer.Array, answer.Steps)
		}
		a.tell(f)
	}
}

func (a *retroAnalysis) deadPosition(ctx context.Context) {
	p := a.problem
	if p.Conditions.Fairy != nil || !compile.AllOrthodox(&p.Diagram) {
		a.tell(retroFinding{
			Topic: "dead", Answer: notJudged, Reason: "dead positions are known only in orthodox chess and Chess960",
		})
		return
	}
	question := dead.Question{Sides: []board.Side{board.White, board.Black}, Positions: a.positions}
	for side := board.White; side <= board.Black; side++ {
		f := retroFinding{Topic: "dead", ToMove: side.String()}
		// The future does depend on the rights, so here they are those with which the problem is solved.
		verdict, err := dead.Judge(ctx, compile.SetupOf(&p.Diagram, p.Conditions, &p.Options, side), question)
		if err != nil {
			f.Answer, f.Reason = notJudged, err.Error()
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
