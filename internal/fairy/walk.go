package fairy

import (
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/board"
)

// leap is a step of so many files and ranks, in any direction, which a rider may repeat.
type leap struct {
	files, ranks int
	rides        bool
}

// walks says how each officer moves. Pawns have rules of their own.
var walks = [...][]leap{
	board.Knight: {{1, 2, false}},
	board.Bishop: {{1, 1, true}},
	board.Rook:   {{0, 1, true}},
	board.Queen:  {{0, 1, true}, {1, 1, true}},
	board.King:   {{0, 1, false}, {1, 1, false}},
}

// rays holds, by kind and square, the lines along which a unit moves until something is in its way.
type rays [len(walks)][][][]board.Square

// orthodoxRays serves all games on the usual board.
var orthodoxRays = sync.OnceValue(func() *rays { return compileWalks(board.Orthodox) })

func raysFor(g board.Geometry) *rays {
	if g == board.Orthodox {
		return orthodoxRays()
	}
	return compileWalks(g)
}

func compileWalks(g board.Geometry) *rays {
	var all rays
	for kind, leaps := range walks {
		all[kind] = make([][][]board.Square, g.Size())
		for _, l := range leaps {
			for _, d := range l.directions() {
				for sq := range all[kind] {
					if ray := l.ray(g, board.Square(sq), d); len(ray) > 0 {
						all[kind][sq] = append(all[kind][sq], ray)
					}
				}
			}
		}
	}
	return &all
}

func (l leap) directions() (found [][2]int) {
	x, y := l.files, l.ranks
	for _, d := range [][2]int{{x, y}, {-x, y}, {x, -y}, {-x, -y}, {y, x}, {-y, x}, {y, -x}, {-y, -x}} {
		if !slices.Contains(found, d) {
			found = append(found, d)
		}
	}
	return found
}

func (l leap) ray(g board.Geometry, sq board.Square, direction [2]int) (ray []board.Square) {
	for {
		if sq = g.Step(sq, direction[0], direction[1]); sq == board.NoSquare {
			return ray
		}
		if ray = append(ray, sq); !l.rides {
			return ray
		}
	}
}

// attacked reports whether a unit of the side could capture on sq. Walks are symmetric, so it
// looks from sq along each walk for a unit that has it.
func (g *Game) attacked(sq board.Square, by board.Side) bool {
	p := g.now()
	for _, files := range []int{-1, 1} {
		from := p.Step(sq, files, -by.Forward())
		if from != board.NoSquare && p.At(from) == (board.Piece{Side: by, Kind: board.Pawn}) && !p.isStuck(from, by) {
			return true
		}
	}
	for kind := board.Knight; kind <= board.King; kind++ {
		for _, ray := range g.rays[kind][sq] {
			if p.firstUnit(ray) == (board.Piece{Side: by, Kind: kind}) {
				return true
			}
		}
	}
	return false
}

func (p *position) firstUnit(ray []board.Square) board.Piece {
	for _, sq := range ray {
		if unit := p.At(sq); !unit.IsEmpty() {
			return unit
		}
	}
	return board.Piece{}
}

// isStuck reports whether a pawn on sq stands on a first or last rank, where it neither moves nor checks.
func (p *position) isStuck(sq board.Square, side board.Side) bool {
	return p.Rank(sq) == p.HomeRank(side) || p.Rank(sq) == p.HomeRank(side.Other())
}
