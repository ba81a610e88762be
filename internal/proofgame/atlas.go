package proofgame

import (
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// atlas holds the distances on a fairy chart to the squares of a diagram. Threads share it.
type atlas struct {
	*fairy.Chart
	diagram *board.Diagram
	// owned and occupied are as in Target. Sole holds the squares that just one sort can fill.
	owned          [2]uint64
	occupied, sole uint64
	// fills holds, by sort, the squares that it can fill.
	fills []uint64
	keys  [][64]game.Key
	// joint says that the sides cannot be counted apart.
	joint bool
	// thrones holds where each king must end, if no other unit could, and castled where castling takes him.
	thrones [2]board.Square
	castled [2][2]board.Square
	// castlingFills says that a side's castling could fill two empty squares of the diagram and empty none.
	castlingFills [2]bool

	tables [64][allTerms]atomic.Pointer[mileage]
}

// mileage gives, by sort and square, the least moves to fill one square of the diagram.
type mileage [][64]uint8

// terms say which legs a path may take, and whose moves count.
type terms struct {
	// payer is Neutral if the moves of both sides count.
	payer board.Side
	// captures is the most that a unit may make, where anyCaptures stands for any number.
	captures        int
	castles, reborn bool
}

const (
	anyCaptures = 3
	allTerms    = 64
)

func (t terms) index() int {
	i := int(t.payer)<<4 | t.captures<<2
	if t.castles {
		i |= 1
	}
	if t.reborn {
		i |= 2
	}
	return i
}

func newAtlas(g fairy.Tuned, chart *fairy.Chart, diagram *board.Diagram) *atlas {
	a := &atlas{Chart: chart, diagram: diagram, joint: chart.Mixed, fills: make([]uint64, len(chart.Sorts)), keys: make([][64]game.Key, len(chart.Sorts))}
	a.thrones = [2]board.Square{board.NoSquare, board.NoSquare}
	for sq, shown := range diagram.Units() {
		if a.occupied |= bit(sq); shown.Side > board.Black {
			a.joint = true
		} else {
			a.owned[shown.Side] |= bit(sq)
		}
		var fillers []fairy.Unit
		for sort, u := range chart.Sorts {
			if shown.Admits(board.Piece{Side: u.Side, Kind: u.Kind, Attributes: u.Attributes}) {
				a.fills[sort], fillers = a.fills[sort]|bit(sq), append(fillers, u)
			}
		}
		if len(fillers) == 1 {
			if a.sole |= bit(sq); fillers[0].IsRoyal() && !g.Commoners && !chart.Escorts {
				a.thrones[fillers[0].Side] = sq
			}
		}
	}
	for sort := range a.keys {
		for sq := range a.keys[sort] {
			a.keys[sort][sq] = game.KeyOf(uint64(sort)<<8 | uint64(sq))
		}
	}
	for side := board.White; side <= board.Black; side++ {
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(side, wing)
			a.castled[side][wing] = kingTo
			a.castlingFills[side] = a.castlingFills[side] || a.occupied&(bit(kingFrom)|bit(rookFrom)|bit(kingTo)|bit(rookTo)) == bit(kingTo)|bit(rookTo)
		}
	}
	return a
}

// to returns the distances to a square of the diagram.
func (a *atlas) to(target board.Square, t terms) mileage {
	slot := &a.tables[target&63][t.index()%allTerms]
	if known := slot.Load(); known != nil {
		return *known
	}
	// Where captures are counted, one leads into the table for the rest.
	var fewer mileage
	if t.captures > 0 && t.captures < anyCaptures {
		less := t
		less.captures--
		fewer = a.to(target, less)
	}
	d := make(mileage, len(a.Sorts))
	within := make([]board.Set, len(a.Sorts))
	for sort := range d {
		for sq := range d[sort] {
			d[sort][sq] = far
		}
		if a.fills[sort]&bit(target) != 0 {
			d[sort][target], within[sort] = 0, board.SetOf(target)
		}
	}
	// Before and beyond hold what is one move nearer, here and in fewer.
	before, beyond, level := make([]board.Set, len(d)), make([]board.Set, len(d)), make([]board.Set, len(d))
	for moves := uint8(0); moves < far; moves++ {
		grown := moves == 0
		for sort := range fewer {
			for sq, n := range fewer[sort] {
				if grown = grown || n >= moves && n < far; n == moves {
					level[sort] = level[sort].With(board.Square(sq))
				}
			}
		}
		for a.widen(d, moves, t, [2][2][]board.Set{{within, before}, {level, beyond}}) {
			grown = true
		}
		if !grown {
			break
		}
		copy(before, within)
		copy(beyond, level)
	}
	slot.Store(&d)
	return d
}

// widen gives a distance to the posts that have a leg into those reached, and reports whether that may allow
// more. The reached go by whether the leg is a counted capture, and by whether it costs a move.
func (a *atlas) widen(d mileage, moves uint8, t terms, reached [2][2][]board.Set) (grown bool) {
	for sort, u := range a.Sorts {
		if !a.joint && u.Side != t.payer {
			continue
		}
		for sq, legs := range a.Legs[sort] {
			for i := 0; i < len(legs) && d[sort][sq] == far; i++ {
				leg, counted, paid := &legs[i], 0, 0
				switch leg.By {
				case fairy.Escorting:
					if !t.castles {
						continue
					}
				case fairy.BeingTaken:
					if !t.reborn {
						continue
					}
				default:
					if t.payer != u.Side.Other() {
						paid = 1
					}
					if leg.By == fairy.OwnCapture && t.captures < anyCaptures {
						counted = 1
					}
				}
				if leg.To.Meets(reached[counted][paid][leg.Sort]) {
					d[sort][sq], reached[0][0][sort], grown = moves, reached[0][0][sort].With(board.Square(sq)), true
				}
			}
		}
	}
	return grown
}
