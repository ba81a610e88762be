// Package history finds a game, of any length, that leads to a position of orthodox chess or Chess960.
//
// It works backwards. A search on the pawns alone plans the uncaptures and unpromotions. Small searches on the whole
// board then carry out one step after another, and bring the units home. If one of them fails, all begins again with
// other random choices. So a failure proves nothing.
package history

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Game is the moves from an array.
type Game struct {
	Array unmove.Array
	Moves []board.Move
}

// Denied is the rights that a game must not leave.
type Denied struct {
	// Castling is by side and wing.
	Castling  [2][2]bool
	EnPassant bool
}

// Find returns a game that leads to the position and leaves at least the rights that it demands. It looks at no more
// than about so many nodes, of which a middlegame mostly takes under 10,000. With more nodes it finds the same game.
func Find(ctx context.Context, p *unmove.Position, arrays unmove.Arrays, nodes int) (Game, bool) {
	return FindDenying(ctx, p, Denied{}, arrays, nodes)
}

// FindDenying is Find for a game that also leaves none of the denied rights.
func FindDenying(ctx context.Context, p *unmove.Position, denied Denied, arrays unmove.Arrays, nodes int) (Game, bool) {
	homes := likelyHomes(p, arrays)
	if len(homes) == 0 || (p.Units[board.White].Pawns|p.Units[board.Black].Pawns)&allHomes != 0 {
		return Game{}, false
	}
	r := retraction{nodes: nodes, random: rand.New(rand.NewPCG(1, 1)), denied: denied}
	for ; r.nodes > 0 && poll.Err(ctx) == nil; r.attempt++ {
		r.homes = homes[r.random.IntN(min(len(homes), r.attempt/2+1))]
		r.position, r.line = *p, r.line[:0]
		r.nodes -= nodesPerAttempt
		if !r.reachArray() {
			continue
		}
		if moves, ok := replay(r.homes.array, r.line, p, denied); ok {
			return Game{r.homes.array, moves}, true
		}
	}
	return Game{}, false
}

// nodesPerAttempt is charged for an attempt, however soon it fails.
const nodesPerAttempt = 50

// likelyHomes returns the arrays that fit, first those with most officers at home.
func likelyHomes(p *unmove.Position, arrays unmove.Arrays) (list []*homes) {
	for _, array := range arrays {
		if array.Fits(p) {
			list = append(list, &homes{array: array, start: array.Start()})
		}
	}
	slices.SortStableFunc(list, func(a, b *homes) int {
		return cmp.Compare(bits.OnesCount64(b.filled(p)), bits.OnesCount64(a.filled(p)))
	})
	return list
}

// replay has the kernel play a line of unmoves forwards, and tests all that was asked of the game.
func replay(array unmove.Array, line []unmove.Unmove, p *unmove.Position, denied Denied) ([]board.Move, bool) {
	start := array.Start()
	start.Unmoved = castlers(&start, board.White) | castlers(&start, board.Black)
	g, _ := orthodox.New(start.Setup())
	moves, unmoved := make([]board.Move, 0, len(line)), start.Unmoved
	var buffer []game.Move
	for _, u := range slices.Backward(line) {
		buffer = g.Moves(buffer[:0])
		if !play(g, buffer, u) {
			return nil, false
		}
		moves = append(moves, g.Last())
		unmoved &^= touched(u)
	}
	end, _ := unmove.PositionOf(&board.Setup{Diagram: game.DiagramOf(g), ToMove: g.ToMove()})
	switch {
	case end.Units != p.Units, end.ToMove != p.ToMove, p.Unmoved&^unmoved != 0:
		return nil, false
	case p.Stepped != 0 && (len(line) == 0 || !isDoubleStep(line[0]) || touched(line[0])&p.Stepped == 0):
		return nil, false
	case denied.EnPassant && slices.ContainsFunc(g.Moves(nil), func(m game.Move) bool { return isEnPassant(g, m) }):
		return nil, false
	}
	return moves, !slices.ContainsFunc(denied.pairs(&start), func(pair uint64) bool { return pair&^unmoved == 0 })
}

// play plays the one of the legal moves that an unmove takes back.
func play(g *orthodox.Game, legal []game.Move, u unmove.Unmove) bool {
	for _, code := range legal {
		if d := orthodox.Describe(code); d.From != uint(u.From) || d.To != uint(u.To) {
			continue
		}
		g.Play(code)
		if m := g.Last(); m.Promotion == u.Promotion && m.Castles == u.Castles {
			return true
		}
		g.Undo()
	}
	return false
}

func isEnPassant(g *orthodox.Game, code game.Move) bool {
	g.Play(code)
	defer g.Undo()
	m := g.Last()
	return m.IsCapture() && m.CapturedOn != m.To
}

func isDoubleStep(u unmove.Unmove) bool { return u.Kind == board.Pawn && u.From^u.To == 16 }

func touched(u unmove.Unmove) uint64 {
	squares := bit(u.From) | bit(u.To)
	if u.Castles {
		squares |= bit(u.RookFrom)
	}
	return squares
}

func castlers(start *unmove.Position, side board.Side) uint64 {
	return start.Of(side, board.King) | start.Of(side, board.Rook)
}

// pairs returns the home squares of king and rook for each castling that is denied.
func (d Denied) pairs(start *unmove.Position) (list []uint64) {
	for side := board.White; side <= board.Black; side++ {
		rooks := start.Of(side, board.Rook)
		byWing := [2]uint64{board.QueenSide: rooks & -rooks, board.KingSide: rooks & (rooks - 1)}
		for wing, rook := range byWing {
			if d.Castling[side][wing] {
				list = append(list, rook|start.Of(side, board.King))
			}
		}
	}
	return list
}
