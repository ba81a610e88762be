package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// SupposeAway is Suppose for the position without the units on some squares.
func (g *Game) SupposeAway(units board.Set) {
	g.Suppose()
	g.emptySquares(units)
}

// emptySquares empties some occupied squares, as Put would.
func (g *Game) emptySquares(units board.Set) {
	for left := units; !left.IsEmpty(); left = left.Rest() {
		sq := left.First()
		cell := &g.cells[sq&squareMask]
		g.changes, *cell = append(g.changes, change{*cell, Unit{}, sq}), Unit{}
	}
	g.occupied = g.occupied.Minus(units)
	for side := range g.men {
		g.men[side] = g.men[side].Minus(units)
		if units.Has(g.king[side]) {
			g.king[side] = board.NoSquare
		}
	}
}

// SupposeUnplayed is Suppose for the position before the move under way.
func (g *Game) SupposeUnplayed() {
	changes, notes, before := g.changes[g.changesAt:], g.notes[g.notesAt:], g.history[len(g.history)-1]
	g.Suppose()
	for i := len(changes) - 1; i >= 0; i-- {
		g.Put(changes[i].sq, changes[i].old)
	}
	for i := len(notes) - 1; i >= 0; i-- {
		g.Set(notes[i].slot, notes[i].old)
	}
	g.Played, g.toMove, g.rights, g.stepper, g.crossed = before.Played, before.toMove, before.rights, before.stepper,
		before.crossed
}

// Supposed is the position after a move that only shifts a unit and removes its victim, and perhaps after such a reply
// by another unit. Nothing is played.
type Supposed struct {
	Men [2]board.Set
	// The mover stands on to, and the unit that replies on replyTo.
	mover, replier Unit
	to, replyTo    board.Square
}

// SupposedAfter returns the position after a move whose unit arrives as a kind. It is valid until the next call.
func (g *Game) SupposedAfter(m Move, kind board.Kind) *Supposed {
	p := &g.supposed
	p.Men, p.mover, p.to, p.replyTo = g.men, g.Unit(m.From()).As(kind), m.To(), board.NoSquare
	p.shift(m)
	return p
}

// AfterReply adds the reply, which removes whatever stands on its square of arrival.
func (p *Supposed) AfterReply(g *Game, m Move) *Supposed {
	p.replier, p.replyTo = g.Unit(m.From()), m.To()
	p.shift(m)
	return p
}

func (p *Supposed) shift(m Move) {
	for side, men := range p.Men {
		p.Men[side] = men.Without(m.From()).Without(m.Victim())
		if men.Has(m.From()) {
			p.Men[side] = p.Men[side].With(m.To())
		}
	}
}

// Unit returns the unit on one of the squares in Men.
func (p *Supposed) Unit(g *Game, sq board.Square) Unit {
	switch sq {
	case p.replyTo:
		return p.replier
	case p.to:
		return p.mover
	}
	return g.Unit(sq)
}
