// Package proofgame holds what the searches for proof games share: the units that never move, the castlings, and the
// move graph of orthodox chess round such walls. A table of distances costs a few microseconds.
//
// The searches are in the packages below it. Package strategy reasons before it plays, and serves most orthodox games.
// All others go to the help search, with a bound from package bound, which package oneside can sharpen.
// Package constraint follows what a composer takes for granted, for either search.
package proofgame

import (
	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// Rank returns the squares of a rank, counted from 0.
func Rank(rank int) uint64 { return 0xff << (8 * rank) }

// LastRank returns the squares on which the pawns of a side promote.
func LastRank(side board.Side) uint64 { return Rank(board.Orthodox.HomeRank(side.Other())) }

// Graph holds every move but castling that a unit could make at some time in the game. All bounds
// are distances in it, so a condition that gives units new ways to move need only add edges.
type Graph struct {
	// Quiet and captures give, by side, kind and square of departure, the squares of arrival.
	Quiet, Captures [2][board.King + 1]movegraph.Steps
	known           [2][board.King + 1][64][2]*Distances
}

// newGraph returns the moves that go round the walls: the units that stand still throughout. A king
// also keeps off the squares that barred gives for its side.
func newGraph(walls uint64, barred [2]uint64) *Graph {
	g := new(Graph)
	for side := board.White; side <= board.Black; side++ {
		for from := range board.Square(64) {
			for kind := board.Pawn; kind <= board.King; kind++ {
				to := orthodox.Attacks(board.Piece{Side: side, Kind: kind}, uint(from), walls) &^ walls
				if kind == board.King {
					to &^= barred[side]
				}
				g.Quiet[side][kind][from], g.Captures[side][kind][from] = to, to
			}
			g.Quiet[side][board.Pawn][from] = PawnSteps(side, from, walls)
		}
	}
	return g
}

// PawnSteps returns the single and double step of a pawn.
func PawnSteps(side board.Side, from board.Square, occupied uint64) uint64 {
	if side == board.White {
		one := bitboard.Of(from) << 8 &^ occupied
		return one | one&Rank(2)<<8&^occupied
	}
	one := bitboard.Of(from) >> 8 &^ occupied
	return one | one&Rank(5)>>8&^occupied
}

// far is the distance to a square that cannot be reached.
const far = assignment.Far

// Destination is a square to which a unit is to go by quiet moves, but for a last one that may capture.
type Destination struct {
	board.Piece
	Square  board.Square
	Capture bool
}

// Distances gives the moves to one destination.
type Distances struct {
	From movegraph.Row
	// Within[n] holds the squares at most n moves away.
	Within [far]uint64
	// Tempo holds the squares from which there is also a route one move longer.
	Tempo uint64
}

// To returns the distances to a destination. It must not be called by two goroutines at once.
func (g *Graph) To(d Destination) *Distances {
	return g.Towards(d.Side, d.Kind, d.Square, d.Capture)
}

// Towards is To for inner loops, in which making a Destination costs more than the lookup.
func (g *Graph) Towards(side board.Side, kind board.Kind, sq board.Square, capture bool) *Distances {
	slot := &g.known[side][kind][sq][0]
	if capture {
		slot = &g.known[side][kind][sq][1]
	}
	if *slot == nil {
		*slot = g.measure(Destination{board.Piece{Side: side, Kind: kind}, sq, capture})
	}
	return *slot
}

func (g *Graph) measure(d Destination) *Distances {
	found, quiet := &Distances{From: movegraph.NewRow(far)}, &g.Quiet[d.Side][d.Kind]
	moves, targets := 0, bitboard.Of(d.Square)
	if d.Capture {
		moves, targets = 1, g.Captures[d.Side][d.Kind].Sources(targets)
	}
	var reached uint64
	for _, ring := range quiet.RingsTo(targets, nil) {
		found.From.Put(ring, moves)
		found.Tempo |= ring & quiet.Sources(ring|found.Tempo)
		reached |= ring
		found.Within[moves] = reached
		moves++
	}
	for ; moves < far; moves++ {
		found.Within[moves] = reached
	}
	return found
}
