package mining

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// In orthodox chess a step between two legal positions is a legal move, and so is a capture or promotion that leads
// to one. So most positions need no links, and bitboards give their cells. The general engine surveys the others.

// departures returns the empty squares from which a man can have stepped to his square.
func (w *worker) departures(man int, to board.Square, occupied board.Set) board.Set {
	if unit := w.men[man]; w.isOrthodox && unit.Kind != board.Pawn {
		return board.SetOfBits(orthodox.Attacks(unit, uint(to), occupied.Bits()) &^ occupied.Bits())
	}
	return w.Departures(man, to, occupied)
}

// attacks returns the squares that a side attacks.
func (w *worker) attacks(at *tablebase.Squares, side board.Side, occupied uint64) (attacked uint64) {
	for man, unit := range w.men {
		if unit.Side == side {
			attacked |= orthodox.Attacks(unit, uint(at[man]), occupied)
		}
	}
	return attacked
}

// orthodoxCell returns the first cell of a place, which may be void or unseen.
func (w *worker) orthodoxCell(at *tablebase.Squares, occupied uint64, side board.Side) cell {
	var own, pawns, kings uint64
	for man, unit := range w.men {
		here := uint64(1) << (at[man] & 63)
		if unit.Side == side {
			own |= here
		}
		switch unit.Kind {
		case board.King:
			kings |= here
		case board.Pawn:
			pawns |= here
		}
	}
	ownPawns := pawns & own
	attacked := w.attacks(at, side, occupied)
	if attacked&kings&^own != 0 {
		return void
	}
	if mayOfferEnPassant(side, ownPawns, pawns&^own) {
		return unseen
	}
	c := w.blank(side)
	if side == board.Black {
		king := kings & own
		flights := orthodox.Attacks(board.Piece{Kind: board.King}, uint(bits.TrailingZeros64(king)), 0) &^ own &^
			w.attacks(at, board.White, occupied&^king)
		if flights == 0 {
			return unseen
		}
		if !w.Help {
			stays := bits.OnesCount64(flights&^occupied) + w.otherBlackSteps(at, occupied, king)
			c = cellOf(0, stays)
		}
	}
	if attacked&occupied&^own == 0 && ownPawns&seventhRank[side] == 0 {
		return c
	}
	return w.withOrthodoxExits(c, at, occupied, own, side)
}

var seventhRank = [2]uint64{0xff << 48, 0xff << 8}

// mayOfferEnPassant is false if no double step ends beside a pawn of the other side.
func mayOfferEnPassant(side board.Side, own, others uint64) bool {
	ends := own & seventhRank[side.Other()] << 16
	if side == board.Black {
		ends = own & seventhRank[board.White] >> 16
	}
	return (ends<<1|ends>>1)&others != 0
}

// otherBlackSteps counts the legal steps of all black men but the king.
func (w *worker) otherBlackSteps(at *tablebase.Squares, occupied, king uint64) (count int) {
	for man, unit := range w.men {
		if unit.Side != board.Black || unit.Kind == board.King {
			continue
		}
		ends, rest := w.Arrivals(man, at[man], board.SetOfBits(occupied)).Bits(), occupied&^(1<<at[man])
		if w.attacks(at, board.White, rest)&king == 0 {
			count += bits.OnesCount64(ends)
			continue
		}
		for ; ends != 0; ends &= ends - 1 {
			if w.attacks(at, board.White, rest|ends&-ends)&king == 0 {
				count++
			}
		}
	}
	return count
}

// withOrthodoxExits adds the captures and promotions to a cell.
func (w *worker) withOrthodoxExits(c cell, at *tablebase.Squares, occupied, own uint64, side board.Side) cell {
	for man, unit := range w.men {
		if unit.Side != side {
			continue
		}
		ends := orthodox.Attacks(unit, uint(at[man]), occupied) & occupied &^ own
		promotes := unit.Kind == board.Pawn && seventhRank[side]>>at[man]&1 != 0
		if promotes {
			ends |= 1 << (int(at[man]) + 8*side.Forward()) &^ occupied
		}
		for ; ends != 0; ends &= ends - 1 {
			to := board.Square(bits.TrailingZeros64(ends))
			if !promotes {
				if v, isLegal := w.valueAfter(at, man, to, unit.Kind); isLegal {
					c = w.withExit(c, side, v)
				}
			} else if c = w.withPromotions(c, at, man, to); c == unseen {
				return c
			}
		}
	}
	return c
}

// withPromotions returns unseen if two of the promotions on a square might have to count as one.
func (w *worker) withPromotions(c cell, at *tablebase.Squares, man int, to board.Square) cell {
	side, best, tied := w.men[man].Side, value{plies: never}, false
	for kind := board.Knight; kind <= board.Queen; kind++ {
		v, isLegal := w.valueAfter(at, man, to, kind)
		if !isLegal {
			return c
		}
		c = w.withExit(c, side, v)
		if v.plies <= best.plies {
			tied = v.plies == best.plies
			if tied {
				v.solutions = max(v.solutions, best.solutions)
			}
			best = v
		}
	}
	if tied && (w.Help && best.plies < never && best.solutions < w.many || best.plies == 0) {
		return unseen
	}
	return c
}

// exit is the table to which a capture or promotion leads. Order tells which of the men before each of its men is.
type exit struct {
	*table
	order [tablebase.MostMen]int
}

// exits goes by the man that moves, its victim or else itself, and its kind after the move.
type exits [tablebase.MostMen][tablebase.MostMen][board.King + 1]*exit

// valueAfter looks up the position after a man has gone to a square, and is there of some kind.
func (w *worker) valueAfter(at *tablebase.Squares, man int, to board.Square, kind board.Kind) (v value, isLegal bool) {
	victim := man
	for other := range w.men {
		if at[other] == to {
			victim = other
		}
	}
	known := &w.exits[man][victim][kind]
	if *known == nil {
		*known = w.exitOf(man, victim, kind)
	}
	e, side := *known, w.men[man].Side.Other()
	if e.table == nil {
		return v, false
	}
	var after tablebase.Squares
	for i := range e.men {
		after[i] = at[e.order[i]]
		if e.order[i] == man {
			after[i] = to
		}
	}
	place, _ := e.Place(&after, side)
	c := e.get(place)
	return w.valueOf(c, side), c != void
}

func (w *worker) exitOf(man, victim int, kind board.Kind) *exit {
	// The squares carry the numbers of the men through the sorting.
	var units []board.Placed
	for i, unit := range w.men {
		if i == man {
			unit.Kind = kind
		}
		if i == man || i != victim {
			units = append(units, board.Placed{Piece: unit, Square: board.Square(i)})
		}
	}
	e := &exit{table: w.tableOf(w.rules.MaterialOf(units))}
	for i, u := range units {
		e.order[i] = int(u.Square)
	}
	return e
}
