package bound

import (
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// fairyTarget is a diagram, prepared for the bound on a fairy move graph. Threads share it.
type fairyTarget struct {
	*fairy.MoveGraph
	diagram *board.Diagram
	// owned and occupied are as in Target. Sole holds the squares that just one sort can fill.
	owned          [2]uint64
	occupied, sole uint64
	// fills holds, by sort, the squares that it can fill.
	fills []uint64
	keys  [][64]game.Key
	// ofSide has a bit for each sort of a side.
	ofSide [board.Neutral + 1]uint64
	// joint says that the sides cannot be counted apart.
	joint bool
	// kingTargets holds where each king must end, if no other unit could, and castled where castling takes him.
	kingTargets [2]board.Square
	castled     [2][2]board.Square
	// castlingFills says that a side's castling could fill two empty squares of the diagram and empty none.
	castlingFills [2]bool
	// castlingStarts and castlingEnds hold the two squares that each castling empties, and the two that it fills.
	castlingStarts, castlingEnds [4]uint64
	// castlers holds the squares from which kings castle.
	castlers uint64
	// changesSort holds the squares on which a unit can arrive as another sort.
	changesSort uint64

	// steady is the target by which tasks are made. It may be nil.
	steady *fairyTarget
	// withWalls is the result of walled.
	withWalls *fairyTarget
	findWalls sync.Once
	// meets says that a captor and its victim are known to meet. Crossed holds, by sort and square, where else a unit
	// can be taken, which is en passant.
	meets   bool
	crossed [][64]uint64
	// strikes holds, by sort and square, where a unit can capture. It is nil where the edges say enough.
	strikes [][64]uint64
	// nursery holds the squares that a new unit can fill at once.
	nursery uint64
	// tolls says that captures are short cuts enough for a toll to repay its time.
	tolls bool
	// exchanges is nil unless units change places.
	exchanges *exchangeTarget

	reversed func() *movegraph.Graph
	known    [allTerms][64]atomic.Pointer[distances]
	// knownCaptures holds the tables of capturesTo.
	knownCaptures [64]atomic.Pointer[movegraph.Table]
}

// distances gives the least moves to fill one square of the diagram, in two forms.
type distances struct {
	table  movegraph.Table
	layers movegraph.Layers
	// newborn is the least distance of a unit that is not yet on the board.
	newborn uint8
}

// terms say which edges a path may take, and whose moves count.
type terms struct {
	// side is Neutral if the moves of both sides count.
	side board.Side
	// captures is the most that a unit may make, where anyCaptures stands for any number.
	captures        int
	castles, reborn bool
	// toll is the moves that each capture is charged on top of its own.
	toll int
}

const (
	anyCaptures = 3
	mostToll    = 2
	allTerms    = 64 * (mostToll + 1)
)

func (t terms) index() int {
	i := t.toll<<6 | int(t.side)<<4 | t.captures<<2
	if t.castles {
		i |= 1
	}
	if t.reborn {
		i |= 2
	}
	return i
}

func newFairyTarget(g fairy.Tuned, graph *fairy.MoveGraph, diagram *board.Diagram) *fairyTarget {
	f := prepareFairyTarget(g, graph, diagram)
	f.steady = f
	if steady := g.SteadyMoveGraph(graph); steady == nil {
		f.steady = nil
	} else if steady != graph {
		f.steady = newFairyTarget(g, steady, diagram)
	}
	return f
}

// prepareFairyTarget is newFairyTarget without a steady target.
func prepareFairyTarget(g fairy.Tuned, graph *fairy.MoveGraph, diagram *board.Diagram) *fairyTarget {
	f := &fairyTarget{
		MoveGraph: graph, diagram: diagram, joint: graph.Mixed, reversed: sync.OnceValue(graph.Reversed),
		fills: make([]uint64, len(graph.Sorts)), keys: make([][64]game.Key, len(graph.Sorts)),
		kingTargets: [2]board.Square{board.NoSquare, board.NoSquare},
	}
	for sort, u := range graph.Sorts {
		f.ofSide[u.Side] |= 1 << sort
		for sq, edges := range graph.Edges[sort] {
			f.keys[sort][sq] = game.KeyOf(uint64(sort)<<8 | uint64(sq))
			for _, e := range edges {
				if e.Sort != sort {
					f.changesSort |= e.To.Bits()
				}
			}
		}
	}
	for sq, shown := range diagram.Units() {
		f.addSquare(g, sq, shown)
	}
	for side := board.White; side <= board.Black; side++ {
		f.addCastling(g, side, board.QueenSide)
		f.addCastling(g, side, board.KingSide)
	}
	for sort, squares := range graph.Offspring {
		f.nursery |= squares.Bits() & f.fills[sort]
	}
	f.prepareMeetings(g)
	f.tolls = (f.Strays || f.Escorts) && !f.joint && !f.Returns && f.Offspring == nil && !f.Exchanges
	if walks := g.ExchangeGraph(graph); walks != nil {
		f.exchanges = &exchangeTarget{Graph: walks, reversed: walks.Reversed()}
	}
	return f
}

func (f *fairyTarget) addSquare(g fairy.Tuned, sq board.Square, shown board.Piece) {
	f.occupied |= bitboard.Of(sq)
	if shown.Side > board.Black {
		f.joint = true
	} else {
		f.owned[shown.Side] |= bitboard.Of(sq)
	}
	var fillers []fairy.Unit
	for sort, u := range f.Sorts {
		if !f.Blank && shown.Admits(board.Piece{Side: u.Side, Kind: u.Kind, Attributes: u.Attributes}) {
			f.fills[sort] |= bitboard.Of(sq)
			fillers = append(fillers, u)
		}
	}
	if len(fillers) == 1 {
		f.sole |= bitboard.Of(sq)
		if fillers[0].IsRoyal() && !g.Commoners && !f.Escorts {
			f.kingTargets[fillers[0].Side] = sq
		}
	}
}

func (f *fairyTarget) addCastling(g fairy.Tuned, side board.Side, wing board.Wing) {
	kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(side, wing)
	starts := bitboard.Of(kingFrom) | bitboard.Of(rookFrom)
	ends := bitboard.Of(kingTo) | bitboard.Of(rookTo)
	f.castled[side][wing] = kingTo
	if !g.NoCastling {
		i := 2*int(side) + int(wing)
		f.castlingStarts[i], f.castlingEnds[i] = starts, ends
		f.castlers |= bitboard.Of(kingFrom)
	}
	if f.occupied&(starts|ends) == ends {
		f.castlingFills[side] = true
	}
}

// to returns the distances to a square of the diagram.
func (f *fairyTarget) to(target board.Square, t terms) *distances {
	slot := &f.known[t.index()][target&63]
	d := slot.Load()
	if d == nil {
		d = f.measure(target, t)
		slot.Store(d)
	}
	return d
}

// metric returns the metric of some terms. LayersOf gives the result of the same search under other terms.
func (f *fairyTarget) metric(t terms, layersOf func(terms) movegraph.Layers) movegraph.Metric {
	metric := movegraph.Metric{Paid: movegraph.OwnMove | movegraph.OwnCapture, Free: movegraph.Conversion}
	if t.side != board.Neutral {
		metric.Exempt = ^f.ofSide[t.side]
	}
	if t.castles {
		metric.Free |= movegraph.Escorting
	}
	if t.reborn {
		metric.Free |= movegraph.BeingTaken
	}
	if t.captures < anyCaptures {
		metric.Limited = movegraph.OwnCapture
		if t.captures > 0 {
			t.captures--
			metric.Fewer = layersOf(t)
		}
	}
	return metric
}

// fillers returns the nodes that fill a square of the diagram.
func (f *fairyTarget) fillers(target board.Square) movegraph.Nodes {
	ends := make(movegraph.Nodes, len(f.Sorts))
	for sort, fills := range f.fills {
		if fills&bitboard.Of(target) != 0 {
			ends[sort] = board.SetOf(target)
		}
	}
	return ends
}

func (f *fairyTarget) measure(target board.Square, t terms) *distances {
	if t.toll > 0 {
		return &distances{table: f.tolledTo(target, t)}
	}
	metric := f.metric(t, func(fewer terms) movegraph.Layers { return f.to(target, fewer).layers })
	layers := f.reversed().Distances(f.fillers(target), metric)
	d := &distances{layers.Table(far), layers, far}
	for sort, squares := range f.Offspring {
		for sq := range squares.All() {
			d.newborn = min(d.newborn, d.table[sort][sq])
		}
	}
	return d
}
