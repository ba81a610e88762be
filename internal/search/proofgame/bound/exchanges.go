package bound

import (
	"math/bits"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// Under Messigny a unit gets anywhere in one exchange, so its distances say nothing. But the board looks the same if
// the two units stay and change colours, and then they get about only by their walks. The assignment bound on those
// paths loses nothing, because an exchange turns just one unit white and one black, and the two share its price.

// tariff says how an exchange is shared between the unit that turns white and the one that turns black.
type tariff struct {
	turning [2]int
	// toll is what a capture costs on top of its move. All captures together pay it once for each unit to spare.
	toll int
}

// movePrice is the price of a move or an exchange.
const movePrice = 2

var tariffs = [...]tariff{{[2]int{1, 1}, 0}, {[2]int{2, 0}, 0}, {[2]int{0, 2}, 0}, {[2]int{1, 1}, 2}}

// exchangeTarget holds the prices of the paths to each square of the diagram. Threads share it.
type exchangeTarget struct {
	*movegraph.Graph
	reversed *movegraph.Graph
	// known goes by tariff, by whether a capture is left, and by square.
	known [len(tariffs)][2][64]atomic.Pointer[movegraph.Table]
}

// billOf returns the bill of the units last read, less the tolls that the units to spare make up for.
func (c *Fairy) billOf(tariff int) *bill {
	b, position := &c.bills[tariff], c.sideKeys[0].With(c.sideKeys[1])
	if b.position == position {
		return b
	}
	var room [64]node
	units, targets := c.unsettled(c.men[0]|c.men[1], c.occupied, room[:0])
	spare := len(units) - bits.OnesCount64(targets)
	b.position = position
	c.draw(b, units, targets, func(target board.Square) movegraph.Table {
		return c.pricesTo(target, tariff, max(0, min(spare, 1)))
	})
	b.total -= tariffs[tariff].toll * spare
	return b
}

// mayArriveByExchanges is MayArrive where units change places.
func (c *Fairy) mayArriveByExchanges(left [2]int) bool {
	c.readPosition()
	moves := left[0] + left[1]
	for side, most := range left {
		if spare := c.spare(board.Side(side)); !c.joint && (spare < 0 || spare > most) {
			return false
		}
	}
	if !c.mayExchange(moves) {
		return false
	}
	for tariff := range tariffs {
		if c.billOf(tariff).total > movePrice*moves {
			return false
		}
	}
	return true
}

// mayPayAfter is false only if mayArriveByExchanges will be so after a move, when so many are left.
func (c *Fairy) mayPayAfter(m fairy.Move, moves int) bool {
	from, to := m.From()&63, m.To()&63
	exchanges := m.Manner() > fairy.Castling && !m.Captures() && from != to && !c.units[to].IsEmpty()
	if !exchanges && (m.Manner() > fairy.LongStep || m.Victim() != to || from == to) {
		return true
	}
	walks, mover, other := c.exchanges.Graph, node{c.sorts[from], from}, node{c.sorts[to], to}
	for tariff := range tariffs {
		b := c.billOf(tariff)
		total := b.total
		switch {
		case exchanges:
			total += b.rise(walks, mover, from, movegraph.Conversion) + b.rise(walks, other, to, movegraph.Conversion)
		case m.Captures():
			total += b.rise(walks, mover, to, movegraph.OwnCapture) - b.potential(other) + tariffs[tariff].toll
		default:
			total += b.rise(walks, mover, to, movegraph.OwnMove)
		}
		if total > movePrice*moves {
			return false
		}
	}
	return true
}

func (f *fairyTarget) pricesTo(target board.Square, tariff, captures int) movegraph.Table {
	slot := &f.exchanges.known[tariff][captures][target&63]
	if table := slot.Load(); table != nil {
		return *table
	}
	table := f.exchanges.reversed.Cheapest(f.fillers(target), func(sort int, e *movegraph.Edge) int {
		switch {
		case e.By == movegraph.Conversion:
			return tariffs[tariff].turning[f.Sorts[sort].Side&1]
		case e.By == movegraph.Escorting:
			return 0
		case e.By == movegraph.OwnMove:
			return movePrice
		case captures == 0:
			return -1
		}
		return movePrice + tariffs[tariff].toll
	}, far)
	slot.Store(&table)
	return table
}
