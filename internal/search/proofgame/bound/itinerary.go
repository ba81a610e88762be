package bound

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// itinerary holds what it costs to fill each square of a diagram in a named game. It never changes.
type itinerary struct {
	*variant.Travel
	graph   *fairy.MoveGraph
	diagram *board.Diagram
	// targets holds the squares that show a man of each side. MostMen also counts those of an undefined side.
	targets [2]board.Set
	mostMen [2]int
	tariffs []variant.Tariff
	// prices goes by tariff and target.
	prices [][]priceList
}

// priceList gives the least price of the way to one target: by sort and square, and by the index of a reserve.
type priceList struct {
	fromBoard   [][]uint8
	fromReserve []uint8
}

// arc is an edge of the move graph, as seen from its end.
type arc struct {
	sort  int
	from  board.Square
	price int
}

// newItinerary returns nil if the game has no move graph.
func newItinerary(g *fairy.Game, travel *variant.Travel, diagram *board.Diagram) *itinerary {
	var reserves []fairy.Unit
	for _, kind := range travel.Reserves {
		reserves = append(reserves, g.NewUnit(board.White, kind), g.NewUnit(board.Black, kind))
	}
	it := &itinerary{Travel: travel, graph: g.WalkGraph(reserves), diagram: diagram, tariffs: travel.Tariffs}
	if it.graph == nil {
		return nil
	}
	if it.tariffs == nil {
		it.tariffs = []variant.Tariff{{Walk: 1, Own: 1}}
	}
	for sq, shown := range diagram.Units() {
		for side := board.White; side <= board.Black; side++ {
			if shown.Side == side {
				it.targets[side] = it.targets[side].With(sq)
			}
			if shown.Side != side.Other() {
				it.mostMen[side]++
			}
		}
	}
	for _, tariff := range it.tariffs {
		arcs, lists := it.arcs(g, tariff), make([]priceList, diagram.Size())
		for target := range it.targets[board.White].Union(it.targets[board.Black]).All() {
			lists[target].fromBoard = it.pricesTo(target, arcs)
			lists[target].fromReserve = it.entryPrices(g, diagram.At(target).Side, lists[target].fromBoard, tariff)
		}
		it.prices = append(it.prices, lists)
	}
	return it
}

// arcs lists the edges by the sort and the square at their end.
func (it *itinerary) arcs(g *fairy.Game, tariff variant.Tariff) [][][]arc {
	arcs := make([][][]arc, len(it.graph.Sorts))
	for sort := range arcs {
		arcs[sort] = make([][]arc, g.Size())
	}
	add := func(a arc, sort int, squares board.Set) {
		for to := range squares.All() {
			arcs[sort][to] = append(arcs[sort][to], a)
		}
	}
	for sort, u := range it.graph.Sorts {
		for from := range board.Square(g.Size()) {
			for _, e := range it.graph.Edges[sort][from] {
				switch {
				case e.By == movegraph.Escorting:
					add(arc{sort, from, 0}, e.Sort, e.To) // the king pays for castling
				case e.By == movegraph.OwnMove || !it.Shoots:
					add(arc{sort, from, tariff.Walk}, e.Sort, e.To)
				}
			}
			if it.Shifts == nil {
				continue
			}
			add(arc{sort, from, tariff.Shift}, sort, it.Shifts(fairy.Node{Unit: u, Square: from}))
			for other, promotee := range it.graph.Sorts {
				if g.Promotes(u.Side, u.Kind, from) && promotee.Side == u.Side && !promotee.IsRoyal() {
					add(arc{sort, from, 0}, other, board.SetOf(from))
				}
			}
		}
	}
	return arcs
}

// pricesTo is the algorithm of Bellman, Ford and Moore. A way that costs more than a matrix can hold gets a discount.
func (it *itinerary) pricesTo(target board.Square, arcs [][][]arc) [][]uint8 {
	prices, shown := make([][]uint8, len(arcs)), it.diagram.At(target)
	var queue []arc
	for sort, u := range it.graph.Sorts {
		prices[sort] = slices.Repeat([]uint8{assignment.Far}, it.diagram.Size())
		if u.Side == shown.Side && (u.Kind == shown.Kind || shown.Kind == board.AnyKind) {
			prices[sort][target], queue = 0, append(queue, arc{sort, target, 0})
		}
	}
	for i := 0; i < len(queue); i++ {
		end := queue[i]
		for _, a := range arcs[end.sort][end.from] {
			a.price = min(a.price+end.price, assignment.Far-1)
			if a.price < int(prices[a.sort][a.from]) {
				prices[a.sort][a.from], queue = uint8(a.price), append(queue, a)
			}
		}
	}
	return prices
}

// entryPrices gives the least price of a man of each reserve, given those from the board.
func (it *itinerary) entryPrices(g *fairy.Game, side board.Side, prices [][]uint8, tariff variant.Tariff) []uint8 {
	entries := slices.Repeat([]uint8{assignment.Far}, len(it.Reserves))
	for i, kind := range it.Reserves {
		for sq, price := range prices[it.graph.Sort(g.NewUnit(side, kind))] {
			switch {
			case price == assignment.Far:
			case !it.Gated:
				entries[i] = min(entries[i], price+uint8(tariff.Walk), assignment.Far-1)
			case it.diagram.Rank(board.Square(sq)) == it.diagram.HomeRank(side):
				entries[i] = min(entries[i], price)
			}
		}
	}
	return entries
}
