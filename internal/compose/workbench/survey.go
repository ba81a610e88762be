package workbench

import (
	"cmp"
	"context"
	"encoding/gob"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Bench has the means for the work on a game.
type Bench struct {
	// Solver gives the threads, the memory and the callback for progress. Its MaxTime must be zero.
	*solve.Solver
	Scope task.Scope
}

// HalfMove is what is known of a game up to one of its half-moves.
type HalfMove struct {
	Ply  int    `json:"ply"`
	Move string `json:"move"`
	// Unique says that no other game from its array reaches the diagram in as many moves, and Shortest that none
	// does in fewer.
	Unique   Answer `json:"unique"`
	Shortest Answer `json:"shortest"`
	// DeterminesArray says that no game from another array does in as many. It is empty if the array is known.
	DeterminesArray Answer `json:"determinesArray,omitempty"`
	// Rivals has a game for each No.
	Rivals []Rival `json:"rivals,omitempty"`
}

// Rival is another game that reaches the diagram.
type Rival struct {
	Game    string     `json:"game"`
	Differs Difference `json:"differs"`
}

func init() { gob.RegisterName("workbench half-move", HalfMove{}) }

// Sound says whether the game so far is the only solution of its problem.
func (h *HalfMove) Sound() Answer {
	switch {
	case h.Unique == No || h.DeterminesArray == No:
		return No
	case h.Unique == Open || h.DeterminesArray == Open:
		return Open
	}
	return Yes
}

// question is asked of a game. With No it returns the rival.
type question func(context.Context, *solve.Solver, Game) (Answer, Game, error)

func isUnique(ctx context.Context, solver *solve.Solver, g Game) (Answer, Game, error) {
	return g.isOnlySolution(ctx, solver, g.fromItsArray())
}

func isShortest(ctx context.Context, solver *solve.Solver, g Game) (Answer, Game, error) {
	p := g.fromItsArray()
	if g.Prefix(0).reaches(&p.Diagram) {
		return No, g.Prefix(0), nil
	}
	p.Options.MaxSolutions = 1
	for plies := 1; plies < g.Plies(); plies++ {
		p.Stipulation = g.rules.problemOf(p.Diagram, plies).Stipulation
		answer, rival, err := g.lacksRival(ctx, solver, p, func(Game) bool { return true })
		if answer != Yes {
			return answer, rival, err
		}
	}
	return Yes, Game{}, nil
}

func determinesArray(ctx context.Context, solver *solve.Solver, g Game) (Answer, Game, error) {
	return g.lacksRival(ctx, solver, g.Problem(), func(other Game) bool { return other.array != g.array })
}

// inquiry asks one question of each prefix of a game in turn.
type inquiry struct {
	ask question
	// rival is that of the prefix before, if it had one.
	rival Game
}

// answer first tries the last rival with the same further move, which is played to see that it is one.
func (q *inquiry) answer(ctx context.Context, solver *solve.Solver, g Game) (answer Answer, err error) {
	if q.rival.rules != nil && !solver.Plain {
		q.rival = q.rival.Then(g.moves[g.Plies()-1])
		if q.rival.Plies()%2 == g.Plies()%2 && q.rival.reaches(new(game.DiagramOf(g.Position()))) {
			return No, nil
		}
	}
	q.rival = Game{}
	if ctx.Err() != nil {
		return Open, nil
	}
	answer, q.rival, err = q.ask(ctx, solver, g)
	return answer, err
}

// Survey tells of each half-move in turn. A question that takes longer than the limit, or than ctx, is left open.
func (b Bench) Survey(ctx context.Context, g Game, limit time.Duration, tell func(HalfMove)) error {
	return b.SurveyAfter(ctx, g, Surveyed{}, limit, tell)
}

// Surveyed is the part of a game that needs no further survey.
type Surveyed struct {
	Plies int
	// Rivals are those of its last half-move. They spare a search as long as they can follow the game.
	Rivals []Game
}

func inquiriesAfter(g Game, known Surveyed) []*inquiry {
	unique, shortest, array := &inquiry{ask: isUnique}, &inquiry{ask: isShortest}, &inquiry{ask: determinesArray}
	prefix := g.Prefix(known.Plies)
	for _, rival := range known.Rivals {
		switch {
		case rival.array != g.array && rival.Plies() == known.Plies:
			array.rival = rival
		case rival.array == g.array && rival.Plies() < known.Plies:
			shortest.rival = rival
		case rival.array == g.array && rival.Plies() == known.Plies && !rival.isSame(prefix):
			unique.rival = rival
		}
	}
	if g.rules.hidesArray() {
		return []*inquiry{unique, shortest, array}
	}
	return []*inquiry{unique, shortest}
}

// SurveyAfter is Survey for the half-moves that follow those that are known.
func (b Bench) SurveyAfter(
	ctx context.Context, g Game, known Surveyed, limit time.Duration, tell func(HalfMove),
) error {
	inquiries := inquiriesAfter(g, known)
	for _, node := range g.nodes()[known.Plies:] {
		prefix := g.Prefix(node.Ply)
		h := HalfMove{Ply: node.Ply, Move: intention.SpellerOf(prefix.Problem(), problem.English).Spell(node)}
		var err error
		isAsked := false
		ask := func() (_ HalfMove, isSettled bool) {
			isAsked = true
			err = b.inquire(ctx, prefix, limit, inquiries, &h)
			return h, h.Unique != Open && h.Shortest != Open && h.DeterminesArray != Open
		}
		stored, isKnown := task.Once(context.WithoutCancel(ctx), b.Scope.In("survey", h.Ply), ask)
		if isKnown && !isAsked {
			h = stored
			for _, q := range inquiries {
				q.rival = Game{}
			}
		} else if !isAsked {
			ask()
		}
		if err != nil {
			return err
		}
		tell(h)
	}
	return nil
}

func (b Bench) inquire(ctx context.Context, g Game, limit time.Duration, all []*inquiry, h *HalfMove) (err error) {
	answers := []*Answer{&h.Unique, &h.Shortest, &h.DeterminesArray}
	for i, q := range all {
		limited, cancel := context.WithTimeout(ctx, limit)
		answer, failure := q.answer(limited, b.Solver, g)
		cancel()
		*answers[i], err = answer, cmp.Or(err, failure)
		if answer == No {
			h.Rivals = append(h.Rivals, Rival{q.rival.String(), g.differenceFrom(q.rival)})
		}
	}
	return err
}
