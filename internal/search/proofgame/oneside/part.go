package oneside

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// subset has a bit for each square of a list of capture squares.
type subset uint8

// without drops the first of the captures left that is on a square, or is false if there is none.
func (g captureSquares) without(left subset, sq board.Square) (subset, bool) {
	for i, listed := range g {
		if listed == sq && left>>i&1 != 0 {
			return left &^ (1 << i), true
		}
	}
	return left, false
}

func (g captureSquares) all() subset { return 1<<len(g) - 1 }

// keys returns a key for each subset.
func (g captureSquares) keys(salt uint64) []game.Key {
	keys := make([]game.Key, 1<<len(g))
	for left := range keys {
		list := []uint64{salt}
		for i, sq := range g {
			if left>>i&1 != 0 {
				list = append(list, uint64(sq))
			}
		}
		keys[left] = game.KeyOfAll(list...)
	}
	return keys
}

// part is what a capture plan asks of one side.
type part struct {
	*sideGraph
	// walls are those of both sides. Their units take no part.
	walls            uint64
	captures, losses captureSquares
	// rows goes by node, and then by the captures made on the way. One more row is the least of those.
	// The ends are the squares of the diagram that are no walls, and then the losses.
	rows                  []row
	width                 int
	captureKeys, lossKeys []game.Key
}

func (w *search) newPart(c *sideGraph, walls uint64, captures, losses captureSquares) *part {
	p := &part{sideGraph: c, walls: walls, captures: captures, losses: losses, width: 1<<len(captures) + 1}
	// What a side can do depends only on the walls and on what is left, so capture plans share their facts.
	p.captureKeys, p.lossKeys = captures.keys(walls), losses.keys(1<<51)
	p.rows = make([]row, len(c.strides)*p.width)
	for from := range node(len(c.strides)) {
		*p.least(from) = nowhere
	}
	t, targets := w.terrainOf(c, walls), bits.OnesCount64(c.targets&^walls)
	for made := range captures.all() + 1 {
		for from, r := range w.distances(t, captures, made, board.NoSquare) {
			*p.at(node(from), made) = r
		}
		for i, sq := range losses {
			for from, r := range w.distances(t, captures, made, sq) {
				p.at(node(from), made)[targets+i] = r[0]
			}
		}
		for from := range node(len(c.strides)) {
			p.least(from).lower(p.at(from, made), 0)
		}
	}
	return p
}

func (p *part) at(from node, made subset) *row { return &p.rows[int(from)*p.width+int(made)] }

func (p *part) least(from node) *row { return &p.rows[(int(from)+1)*p.width-1] }
