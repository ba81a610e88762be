package solve

import (
	"context"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	histories "github.com/kelpie-chess/kelpie/internal/search/retro/history"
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

	// The rest is for Chess960 without a named array. Array is the number of that from which Game starts.
	Array int
	// Arrays numbers those that are not ruled out, and Castlings has the rooks whose right to castle is not.
	Arrays    []int
	Castlings []board.Square
}

// UsualPositions and UsualDepth are the limits of Legal, unless the user gives others.
const UsualPositions, UsualDepth = 1_000_000, 6

// Legal examines a position with its side to move, castling rights and last double step. It takes back at least
// depth moves to prove it illegal, and the forward search for a game visits up to so many positions.
// A game leaves at least the rights of s.
func Legal(ctx context.Context, s *board.Setup, c problem.Conditions, depth, positions int) (Legality, error) {
	return LegalAsStated(ctx, &Stated{Setup: s}, c, depth, positions)
}

// Stated is a position that may also deny the rights that it lacks, as the fields of a FEN do.
type Stated struct {
	*board.Setup
	DeniesCastling, DeniesEnPassant bool
}

// LegalAsStated is Legal for a game that leaves no right that is denied.
func LegalAsStated(ctx context.Context, s *Stated, c problem.Conditions, depth, positions int) (Legality, error) {
	if p, ok := unmove.PositionOf(s.Setup); ok && c.Fairy == nil {
		return legalInChess(ctx, s, &p, c, depth, positions)
	}
	if c.Chess960 && c.Array == nil {
		return legalFromAnyArray(ctx, s, c, depth, positions)
	}
	return legalByRules(ctx, s, c, depth, positions)
}

// shortSearch is how many positions the forward search visits first. The games that it finds are the shorter ones.
const shortSearch = 4000

// backwardFactor is how many nodes the backward search gets for each position of the forward one, which costs more.
const backwardFactor = 5

// legalInChess is Legal for orthodox chess and Chess960.
func legalInChess(
	ctx context.Context, s *Stated, p *unmove.Position, c problem.Conditions, depth, positions int,
) (found Legality, err error) {
	arrays := compile.ArraysOf(c)
	reasoner, isNamed := legality.New(arrays), len(arrays) == 1
	if fault := reasoner.Examine(ctx, p); fault != (retro.Fault{}) {
		return Legality{Fault: fault.String()}, nil
	}
	if isNamed {
		found, err = legalByRules(ctx, s, c, 0, min(positions, shortSearch))
		if err != nil || found.Proved || found.Fault != "" {
			return found, err
		}
	} else {
		left := reasoner.Arrays(ctx, p)
		for _, array := range left {
			found.Arrays = append(found.Arrays, slices.Index(arrays, array))
		}
		found.Castlings, arrays = slices.Collect(bitboard.Squares(reasoner.Castlings(ctx, p))), left
	}
	nodes := backwardFactor * min(positions, math.MaxInt/backwardFactor)
	if g, ok := histories.FindDenying(ctx, p, s.denied(), arrays, nodes); ok {
		if !isNamed {
			found.Array = found.Arrays[slices.Index(arrays, g.Array)]
			c.Array = &found.Array
		}
		r := compile.GameRules(c)
		found.Game = stepsTo(r, s, startOf(r), g.Moves)
		found.Proved = found.Game != nil
	}
	if found.Proved || !isNamed {
		return found, nil
	}
	return legalByRules(ctx, s, c, depth, positions)
}

func (s *Stated) denied() (denied histories.Denied) {
	eachCastling(15, func(side board.Side, wing board.Wing) {
		denied.Castling[side][wing] = s.DeniesCastling && !s.Castling.Allows(side, wing)
	})
	denied.EnPassant = s.DeniesEnPassant && s.EnPassant == nil
	return denied
}

// startOf returns the start of a game under rules that name their array.
func startOf(r *compile.Rules) *board.Setup {
	array, _ := r.GameArray()
	return compile.SetupOf(array, r.Conditions, new(problem.Options), board.White)
}

// legalByRules is Legal by the general unmoves and the forward search.
func legalByRules(ctx context.Context, s *Stated, c problem.Conditions, depth, positions int) (Legality, error) {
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
		fault := legality.Because(legality.Material, err.Error())
		return Legality{Fault: fault.String()}, nil //nolint:nilerr // that is the answer
	}
	e, err := examinerOf(r, setup, false)
	if err != nil {
		return Legality{}, err
	}
	defer e.Heed(ctx)()
	later := fairy.Demanding(&s.Castling, s.EnPassant)
	if fault := e.Examine(later, depth); fault != (retro.Fault{}) {
		return Legality{Fault: fault.String()}, nil
	}
	start := startOf(r)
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

// FaultOf says why a diagram with one king of each side is illegal with a side to move. It is empty unless the
// reasoner, or so many retractions, prove that.
func FaultOf(ctx context.Context, d *board.Diagram, c problem.Conditions, toMove board.Side, depth int) string {
	if p, ok := unmove.PositionOf(&board.Setup{Diagram: *d, ToMove: toMove}); ok && c.Chess960 && c.Array == nil {
		if fault := legality.New(compile.ArraysOf(c)).Examine(ctx, &p); fault != (retro.Fault{}) {
			return fault.String()
		}
		return ""
	}
	e, err := examinerOf(compile.GameRules(c), compile.SetupOf(d, c, new(problem.Options), toMove), false)
	if err != nil {
		return ""
	}
	defer e.Heed(ctx)()
	if fault := e.Examine(fairy.RetroConstraints{}, depth); fault != (retro.Fault{}) {
		return fault.String()
	}
	return ""
}

// Promoted counts, by side, the officers of a diagram that must be promoted pawns. It is one that FaultOf can judge.
func Promoted(d *board.Diagram, c problem.Conditions) (counts [2]int) {
	if c.Chess960 && c.Array == nil {
		return fewestPromoted(d, compile.ArraysOf(c))
	}
	e, err := examinerOf(compile.GameRules(c), compile.SetupOf(d, c, new(problem.Options), board.White), false)
	if err != nil {
		return counts
	}
	return [2]int{e.Promoted(board.White), e.Promoted(board.Black)}
}

func fewestPromoted(d *board.Diagram, arrays unmove.Arrays) (counts [2]int) {
	p, _ := unmove.PositionOf(&board.Setup{Diagram: *d})
	for side := board.White; side <= board.Black; side++ {
		counts[side] = math.MaxInt
		for i := range arrays {
			counts[side] = min(counts[side], legality.CensusOf(&arrays[i]).Promoted(&p, side))
		}
	}
	return counts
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

func mayTakeEnPassant(g *fairy.Game) bool {
	return slices.ContainsFunc(g.LegalMoves(nil), func(m fairy.Move) bool { return m.Manner() == fairy.EnPassant })
}

// stepsTo replays a game by the reference rules, and returns nil unless it bears out all that s states.
func stepsTo(r *compile.Rules, s *Stated, start *board.Setup, moves []board.Move) []problem.Step {
	g, steps := r.NewGame(start, true).(*fairy.Game), []problem.Step{}
	for _, m := range moves {
		replay(g, m)
		steps = append(steps, problem.Step{Move: g.Last(), Side: g.ToMove().Other(), Check: g.InCheck(g.ToMove())})
	}
	suits := g.ToMove() == s.ToMove && game.Shows(g, &s.Diagram)
	if step := s.EnPassant; step != nil {
		suits = suits && g.Played.Manner() == fairy.LongStep && g.Played.To() == step.To
	} else if s.DeniesEnPassant {
		suits = suits && !mayTakeEnPassant(g)
	}
	for i := range 4 {
		side, wing := board.Side(i/2), board.Wing(i%2)
		if s.DeniesCastling || s.Castling.Allows(side, wing) {
			suits = suits && g.HasRights(side, wing) == s.Castling.Allows(side, wing)
		}
	}
	if !suits {
		return nil
	}
	return steps
}
