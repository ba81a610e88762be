package dead

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// The limits of the quick test.
const (
	quickPlies     = 10
	quickPositions = 2000
	// A position with locked pawns in which the sides have so few moves gets a search of so many positions.
	crampedMoves     = 6
	crampedPositions = 5000
)

// Proved is the quick test for retros. It reports whether a position is proved dead whatever its last move was, even
// if all these rooks may castle. The side that is not to move must not be in check. Any goroutine may call it.
func Proved(p *unmove.Position, rooks uint64) bool {
	castlers := rooks
	for side := board.White; side <= board.Black; side++ {
		if rooks&p.Side(side) != 0 {
			castlers |= p.Units[side].King
		}
	}
	if p.Stepped != 0 {
		return isProvedAfter(p, castlers, p.Stepped)
	}
	for pawn := range bitboard.Indices(p.OpenToEnPassant()) {
		if !isProvedAfter(p, castlers, 1<<pawn) {
			return false
		}
	}
	return isProvedAfter(p, castlers, 0)
}

// isProvedAfter is Proved where the last move is known to be the double step of a pawn, or no double step.
func isProvedAfter(p *unmove.Position, castlers, stepped uint64) bool {
	root := orthodox.PositionOf(&p.Units, p.ToMove, castlers, stepped)
	return isProved(&root)
}

// PlaysOn reports whether a line of play makes a move from a position that the quick test proves dead. It starts with
// the rights that p demands. A line in which the sides do not take turns is no game, and so is never cut short.
func PlaysOn(p *unmove.Position, steps []problem.Step) bool {
	// Whatever leads to a living position is alive, so only the last move can break the rule.
	if len(steps) == 0 || slices.Contains(steps[len(steps)-1].Goals, problem.Mate) {
		return false
	}
	first, stepped := &steps[0], p.Stepped
	if first.Side != p.ToMove {
		stepped = 0
	}
	if first.IsCapture() && first.CapturedOn != first.To {
		stepped = bitboard.Of(first.CapturedOn)
	}
	now := orthodox.PositionOf(&p.Units, first.Side, p.Unmoved, stepped)
	for i, step := range steps[:len(steps)-1] {
		moves := now.Moves(nil)
		found := slices.IndexFunc(moves, func(m game.Move) bool {
			g := now.Game()
			g.Play(m)
			last := g.Last()
			return last.From == step.From && last.To == step.To && last.Promotion == step.Promotion &&
				last.Castles == step.Castles
		})
		if found < 0 || steps[i+1].Side == step.Side {
			return false
		}
		before := now
		before.Play(moves[found], &now)
	}
	return isProved(&now)
}

func isProved(root *orthodox.Position) bool {
	if root.Pawns()&(bitboard.Rank1|bitboard.Rank8) != 0 {
		return false
	}
	q := probes.Get().(*probe)
	defer probes.Put(q)
	q.left, q.widest = quickPositions, 0
	if q.ends(root, 0, true) {
		return true
	}
	locked := bitboard.Ahead(root.Units(board.White).Pawns, board.White) & root.Units(board.Black).Pawns
	if q.widest > crampedMoves || bits.OnesCount64(locked) < 2 {
		return false
	}
	both := Question{Sides: []board.Side{board.White, board.Black}, Positions: crampedPositions}
	verdict := judge(context.Background(), root, both)
	return verdict.Status() == Dead
}

// probe searches depth first, and gives up at the first line that is still going after a few plies.
type probe struct {
	reach reach
	moves [quickPlies][]game.Move
	// left counts the positions that it may still visit, and widest is the most moves that one had.
	left, widest int
}

var probes = sync.Pool{New: func() any { return new(probe) }}

// ends reports whether every line ends in stalemate, or where neither side can mate.
func (q *probe) ends(p *orthodox.Position, ply int, isNew bool) bool {
	if isNew && q.isHopeless(p) {
		return true
	}
	q.left--
	if ply == quickPlies || q.left < 0 {
		return false
	}
	q.moves[ply] = p.Moves(q.moves[ply][:0])
	q.widest = max(q.widest, len(q.moves[ply]))
	var next orthodox.Position
	for _, m := range q.moves[ply] {
		p.Play(m, &next)
		if !q.ends(&next, ply+1, mayNarrow(p, &next)) {
			return false
		}
	}
	return len(q.moves[ply]) > 0 || !p.InCheck()
}

func (q *probe) isHopeless(p *orthodox.Position) bool {
	white, black := p.Units(board.White), p.Units(board.Black)
	if lacksMaterial(&white, &black) && lacksMaterial(&black, &white) {
		return true
	}
	// Bounds are not worth finding without pawns, or with a knight, rook or queen at large.
	officers := orthodox.Units{Knights: white.Knights | black.Knights, Straight: white.Straight | black.Straight}
	if p.Pawns() == 0 || bits.OnesCount64(officers.Guarded(board.White, p.Occupied())&^p.Occupied()) > crampedMoves {
		return false
	}
	return isSettled(p) && q.reach.find(p) &&
		q.reach.matingSquares(board.White) == 0 && q.reach.matingSquares(board.Black) == 0
}
