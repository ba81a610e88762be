package solve

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// Legality is what is known of whether a position can arise in a game.
// If it has neither a fault nor a game, that is unknown.
type Legality struct {
	// Fault says why it is illegal.
	Fault string
	// Open says why nothing could be found out.
	Open string
	// Proved says that Game leads to it.
	Proved bool
	Game   []problem.Step
}

// Legal examines a position with its side to move, castling rights and last double step. It takes back up
// to depth moves to prove it illegal, and visits up to so many positions to find a game.
func Legal(ctx context.Context, s *board.Setup, c problem.Conditions, depth, positions int) (Legality, error) {
	if p, ok := unmove.PositionOf(s); ok && c.Fairy == nil {
		if fault := legality.New(compile.ArraysOf(c)).Examine(ctx, &p); fault != (retro.Fault{}) {
			return Legality{Fault: fault.String()}, nil
		}
	}
	r := compile.GameRules(c)
	setup := compile.SetupOf(&s.Diagram, c, new(problem.Options), s.ToMove)
	b, err := r.RuleSet(setup)
	if err != nil {
		return Legality{}, err
	}
	if err := b.CheckBackwards(); err != nil {
		return Legality{Open: err.Error()}, nil //nolint:nilerr // the answer is unknown
	}
	if err := r.Check(setup, [2]bool{}); err != nil {
		if !b.KeepsKings() {
			return Legality{}, nil //nolint:nilerr // the answer is unknown
		}
		return Legality{Fault: string(legality.Material) + ": " + err.Error()}, nil //nolint:nilerr // that is the answer
	}
	e, err := examinerOf(r, setup, false)
	if err != nil {
		return Legality{}, err
	}
	defer e.Heed(ctx)()
	e.Thorough = true
	later := fairy.Demanding(&s.Castling, s.EnPassant)
	if fault := e.Examine(later, depth); fault != (retro.Fault{}) {
		return Legality{Fault: fault.String()}, nil
	}
	array, _ := r.GameArray()
	start := compile.SetupOf(array, c, new(problem.Options), board.White)
	if c.Fairy != nil || !compile.AllOrthodox(&setup.Diagram) {
		r.Target = &setup.Diagram
	}
	g := estimatorOf(r, start, &setup.Diagram)
	if g == nil {
		return Legality{}, nil
	}
	if _, _, possible := g.Estimate(); !possible && compile.AllOrthodox(&setup.Diagram) {
		return Legality{
			Fault: string(legality.Material) + ": " + g.Obstacle([2]int{problem.MaxLength, problem.MaxLength}),
		}, nil
	}
	var found Legality
	witness := bound.Witness{
		Diagram: &setup.Diagram, Positions: positions,
		Allowed: func(m *board.Move) bool { return !e.HasUnmoved(&later, m.From) },
		Suits: func(moves []board.Move) bool {
			found.Game = stepsTo(r, s, start, moves)
			return found.Game != nil
		},
	}
	found.Proved = witness.Find(ctx, g)
	return found, nil
}

// FaultOf says why a diagram with one king of each side is illegal with a side to move. It is empty unless a count, or
// so many retractions, prove that.
func FaultOf(ctx context.Context, d *board.Diagram, c problem.Conditions, toMove board.Side, depth int) string {
	e, err := examinerOf(compile.GameRules(c), compile.SetupOf(d, c, new(problem.Options), toMove), false)
	if err != nil {
		return ""
	}
	defer e.Heed(ctx)()
	e.Thorough = true
	if fault := e.Examine(fairy.RetroConstraints{}, depth); fault != (retro.Fault{}) {
		return fault.String()
	}
	return ""
}

// Promoted counts, by side, the officers of a diagram that must be promoted pawns. It is one that FaultOf can judge.
func Promoted(d *board.Diagram, c problem.Conditions) (counts [2]int) {
	e, err := examinerOf(compile.GameRules(c), compile.SetupOf(d, c, new(problem.Options), board.White), false)
	if err != nil {
		return counts
	}
	return [2]int{e.Promoted(board.White), e.Promoted(board.Black)}
}

// estimatorOf returns the game from start to the diagram, or nil if the rules have no move graph.
func estimatorOf(r *compile.Rules, start *board.Setup, diagram *board.Diagram) bound.Estimator {
	g := r.NewGame(start, false)
	tuned, isFairy := g.(fairy.Tuned)
	if !isFairy {
		return bound.NewTarget(diagram).Bound(g, start)
	}
	if fairyBound := bound.NewFairy(tuned, diagram); fairyBound != nil {
		return fairyBound
	}
	return nil
}

// stepsTo replays a game by the reference rules, and returns nil unless it leaves all that s asks for.
func stepsTo(r *compile.Rules, s, start *board.Setup, moves []board.Move) []problem.Step {
	g, steps := r.NewGame(start, true).(*fairy.Game), []problem.Step{}
	for _, m := range moves {
		replay(g, m)
		steps = append(steps, problem.Step{Move: g.Last(), Side: g.ToMove().Other(), Check: g.InCheck(g.ToMove())})
	}
	suits := g.ToMove() == s.ToMove && game.Shows(g, &s.Diagram)
	if step := s.EnPassant; step != nil {
		suits = suits && g.Played.Manner() == fairy.LongStep && g.Played.To() == step.To
	}
	for i := range 4 {
		side, wing := board.Side(i/2), board.Wing(i%2)
		suits = suits && (g.HasRights(side, wing) || !s.Castling.Allows(side, wing))
	}
	if !suits {
		return nil
	}
	return steps
}
