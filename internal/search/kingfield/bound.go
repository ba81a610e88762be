// Package kingfield bounds fairy play for mate or stalemate by the king's field.
//
// In the final position some unit must check, for mate, and each neighbour of the king must be guarded or blocked. The
// bound asks whether, for some square that the king can reach, the two sides have the moves for that. It loses nothing,
// because it grants them more than any game does: units travel along the move graph, through each other, and attack as
// if every line were open and every hurdle in place.
//
// That is a set cover with a budget. It is solved by dynamic programming over the 512 subsets of the eight neighbours
// and check, which are the bits of eight words. One side and one square of the king cost about its units times its
// moves such steps. The result depends on that side alone, and so is cached.
//
// Help and series play is bounded more sharply where the mate positions can be listed (guided.go).
//
// The attacker is the side that mates or stalemates, and the defender is the other.
package kingfield

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// With more moves than these the bound seldom cuts, and is not asked.
const (
	maxMoves   = 8
	maxAttacks = 4
)

// Bounded is a fairy game that is also a game.Bounder.
type Bounded struct {
	fairy.Tuned
	*sharedState
	sides     [2]sideState
	cacheSize int
	// likely is where the king could last be trapped.
	likely board.Square
	eager  bool
	// cutRates goes by the moves of the attacker and of the defender.
	cutRates [maxAttacks + 1][maxMoves + 1]cutRate
}

// cutRate counts how often the bound has cut. Where that is too seldom to repay it, it is not asked for a while.
type cutRate struct{ asked, cut, rest int }

const (
	trial      = 1 << 11
	leastCuts  = trial / 4
	restLength = trial * 16
)

func (rate *cutRate) note(passed bool) bool {
	rate.asked++
	if !passed {
		rate.cut++
	}
	if rate.asked == trial {
		if rate.cut < leastCuts {
			rate.rest = restLength
		}
		rate.asked, rate.cut = 0, 0
	}
	return passed
}

// Bound fails if the rules do not allow the bound, or there is no move graph. Each clone takes up to about so many
// bytes. An eager bound is asked even where it does not pay, as tests need.
func Bound(g fairy.Tuned, graph *fairy.MoveGraph, aim game.Aim, bytes int64, eager bool) (*Bounded, bool) {
	defender := aim.Side.Other()
	siege, ok := g.KingRulesOf(defender)
	if !ok || g.Redefines(aim.Goal) || g.King(defender) == board.NoSquare || !siege.Steps && aim.Goal != problem.Mate {
		return nil, false
	}
	// A side that has lost its king can still be stalemated.
	if g.KingsMayFall && aim.Goal != problem.Mate {
		return nil, false
	}
	if graph == nil || graph.Escorts || !keepsSides(graph) {
		return nil, false
	}
	for _, u := range graph.Sorts {
		switch {
		case !u.IsRoyal():
		case u.Side == defender && (u.Kind != board.King || u.Has(board.Chameleon)):
			return nil, false
		case u.Kind != board.King && siege.MayNotCheck:
			// The king could give check from a square that this one does not guard.
			siege.Steps = false
		}
	}
	analyses := max(bytes/int64(2*48*g.Size()), 16)
	cacheSize := 1 << (bits.Len64(uint64(analyses)) - 1)
	return &Bounded{
		Tuned: g, sharedState: newSharedState(g, graph, siege, aim), cacheSize: cacheSize, eager: eager,
	}, true
}

// keepsSides reports whether no unit can change sides, or become or cease to be royal.
func keepsSides(graph *fairy.MoveGraph) bool {
	for sort, u := range graph.Sorts {
		for _, edges := range graph.Edges[sort] {
			if slices.ContainsFunc(edges, func(edge movegraph.Edge) bool {
				return graph.Sorts[edge.Sort].Side != u.Side || graph.Sorts[edge.Sort].IsRoyal() != u.IsRoyal()
			}) {
				return false
			}
		}
	}
	return true
}

// Clone implements game.Game.
func (b *Bounded) Clone() game.Game {
	return &Bounded{
		Tuned: b.Tuned.Clone().(fairy.Tuned), sharedState: b.sharedState, cacheSize: b.cacheSize, eager: b.eager,
	}
}

// Aim implements game.Bounder.
func (b *Bounded) Aim() game.Aim { return b.aim }

// readSides reads the units of both sides off the board. It returns the cut rate for a budget, or nil if the bound is
// not to be asked.
func (b *Bounded) readSides(moves [2]int) *cutRate {
	if moves[b.attacker] > maxAttacks || moves[b.defender] > maxMoves || b.King(b.defender) == board.NoSquare ||
		b.IsAwaiting() {
		return nil
	}
	rate := &b.cutRates[moves[b.attacker]][moves[b.defender]]
	if rate.rest > 0 && !b.eager {
		rate.rest--
		return nil
	}
	for side := range b.sides {
		if state := &b.sides[side]; state.cacheSize == nil {
			state.cacheSize = make([]analysis, b.cacheSize)
		}
	}
	b.readUnits()
	return rate
}

func (b *Bounded) readUnits() {
	for side := range b.sides {
		state := &b.sides[side]
		state.nodes, state.king, state.key = state.nodes[:0], -1, game.Key{}
		for men := b.Men(board.Side(side)); !men.IsEmpty(); men = men.Rest() {
			sq := men.First()
			if sq == b.King(board.Side(side)) {
				state.king = len(state.nodes)
			}
			n := node{uint8(b.Sort(b.Unit(sq))), sq}
			state.nodes = append(state.nodes, n)
			state.key = state.key.With(b.keys[n.sort][sq])
		}
	}
}

// MayArrive implements game.Bounder. Most positions have passed Approaches already, and so do not count for the cut
// rate.
func (b *Bounded) MayArrive(moves [2]int) bool { return b.readSides(moves) == nil || b.mayTrap(moves) }

// Approaches implements game.Bounder. A unit that is captured stays in its side's state, where it can only help.
func (b *Bounded) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	side := b.ToMove() & 1
	if side == b.attacker && moves[side] == 1 && moves[side^1] == 0 {
		return b.Candidates(problem.Goal{Kind: b.aim.Goal}, buffer)
	}
	moves[side] = max(moves[side]-1, 0)
	rate := b.readSides(moves)
	if rate == nil {
		return b.Moves(buffer)
	}
	return b.movesAfterWhich(func() bool { return rate.note(b.mayTrap(moves)) }, buffer)
}

// movesAfterWhich appends the legal moves, less plain ones that fail a test of the sides as they would then be read.
func (b *Bounded) movesAfterWhich(test func() bool, buffer []game.Move) []game.Move {
	state, i := &b.sides[b.ToMove()&1], 0
	return b.LegalAmong(func(m fairy.Move) bool {
		if state.nodes[i].square != m.From() {
			i = slices.IndexFunc(state.nodes, func(n node) bool { return n.square == m.From() })
		}
		state.shift(b.sharedState, i, m.To())
		wanted := test()
		state.shift(b.sharedState, i, m.From())
		return wanted
	}, buffer)
}
