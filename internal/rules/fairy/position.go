package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

type change struct {
	old, new Unit
	sq       board.Square
}

// Unit returns what stands on a square of the board.
func (g *Game) Unit(sq board.Square) Unit { return g.cells[sq&squareMask] }

// Men returns the squares of a side's units and the neutral ones.
func (g *Game) Men(side board.Side) board.Set { return g.men[side&1] }

// Units returns the squares of all units.
func (g *Game) Units() board.Set { return g.men[board.White].Union(g.men[board.Black]) }

// HasNeutrals reports whether a neutral unit is on the board.
func (g *Game) HasNeutrals() bool { return g.men[board.White].Meets(g.men[board.Black]) }

// Occupied returns the squares of the units and the holes.
func (g *Game) Occupied() board.Set { return g.occupied }

// Vacant returns the empty squares.
func (g *Game) Vacant() board.Set { return g.everywhere.Minus(g.occupied) }

// IsVacant reports whether sq is on the board and empty.
func (g *Game) IsVacant(sq board.Square) bool { return g.Vacant().Has(sq) }

// King returns the square of a side's royal unit, or NoSquare.
func (g *Game) King(side board.Side) board.Square { return g.king[side&1] }

// OfKind returns those of the squares that hold a kind.
func (g *Game) OfKind(squares board.Set, kind board.Kind) (found board.Set) {
	for sq := range squares.All() {
		if g.Unit(sq).Kind == kind {
			found = found.With(sq)
		}
	}
	return found
}

// Put sets the contents of a square, and keeps key and journal. It leaves no effect record and touches no
// castling right, so effects use the primitives in effect.go.
func (g *Game) Put(sq board.Square, u Unit) {
	cell := &g.cells[sq&squareMask]
	g.changes = append(g.changes, change{*cell, u, sq})
	*cell = u
	here := board.Set{}.With(sq)
	g.men[board.White], g.men[board.Black] = g.men[board.White].Minus(here), g.men[board.Black].Minus(here)
	for side, king := range g.king {
		if king == sq {
			g.king[side] = board.NoSquare
		}
	}
	if u.IsEmpty() {
		g.occupied = g.occupied.Minus(here)
		return
	}
	g.occupied = g.occupied.Union(here)
	for side := board.White; side <= board.Black; side++ {
		if u.Side == side || u.Side == board.Neutral {
			g.men[side] = g.men[side].Union(here)
			if u.IsRoyal() {
				g.king[side] = sq
			}
		}
	}
}

// Slot is a number that a condition keeps in the position. It starts as zero, is part of the key,
// and is restored by Undo.
type Slot int

type note struct {
	slot Slot
	old  uint64
}

// Slots reserves so many slots in a row, and returns the first.
func (b *RuleSet) Slots(n int) Slot {
	b.slots, b.memories = b.slots+n, b.memories+1
	return Slot(b.slots - n)
}

// Get returns the number in a slot.
func (g *Game) Get(s Slot) uint64 { return g.memos[s] }

// Set changes the number in a slot.
func (g *Game) Set(s Slot, n uint64) {
	if old := g.memos[s]; old != n {
		g.notes, g.memos[s] = append(g.notes, note{s, old}), n
		g.key = g.key.With(slotKey(s, old)).With(slotKey(s, n))
	}
}

// slotKey hashes slot and number as one word where they fit. Its low byte is no square, so it is not that of a unit.
func slotKey(s Slot, n uint64) game.Key {
	switch {
	case n == 0:
		return game.Key{}
	case n < 1<<40 && s < 1<<16:
		return game.KeyOf(n<<24 | uint64(s)<<8 | uint64(board.NoSquare))
	}
	return game.KeyOfAll(1<<57|uint64(s), n)
}

// Memory reads something of the last move, or of the castling rights, that the key holds too.
type Memory func(*Game) uint64

// Recall puts a number into the key, and returns its reader. Outside its effects a rule must take no
// more from Game.Played than such a reader gives.
func (b *RuleSet) Recall(memory Memory) Memory {
	b.recalls = append(b.recalls, memory)
	b.memories++
	return memory
}
