package tablebase

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Squares holds where each unit of some material stands.
type Squares = squares

// Image gives the square to which a symmetry of the board takes each.
type Image = image

// Images lists the mirrorings and turns of a board, the identity first.
func Images(g board.Geometry) (all []Image) {
	for bits := 0; bits < 4 || bits < 8 && g.Files == g.Ranks; bits++ {
		all = append(all, imageOf(g, bits))
	}
	return all
}

// NewGame returns a game that can be arranged. All such games share their rules.
func (r *Rules) NewGame() game.Game { return r.blank.Clone() }

// RestoreCastling lets those games castle, if they are of a form of chess that does. The rules then suit no Store.
func (r *Rules) RestoreCastling() { r.engine.NoCastling = !r.hasCastling }

// MaterialOf puts at most MostMen units in the order of their material, and returns that.
func (r *Rules) MaterialOf(units []board.Placed) Material { return r.sort(units) }

// Men lists the units.
func (m *Material) Men() []board.Piece { return m.men() }

// Reader lists the units of a game, and reports whether they and the side to move are all that its position has.
// The list is valid until the next call.
type Reader func(game.Game) (units []board.Placed, isBare bool)

// NewReader returns a Reader for one goroutine.
func (r *Rules) NewReader() Reader {
	reader := r.newPositionReader()
	return func(g game.Game) ([]board.Placed, bool) {
		isBare := reader.isBare(g)
		return reader.units, isBare
	}
}

// Index gives other backward searches the places of a table, and the steps between them.
type Index struct {
	*layout
	steps []*steps
	// alone holds, by man, its group if it has no like unit.
	alone [MostMen]*group
	// upright holds the squares of the anchor on which only the position itself is kept, and no image of it.
	upright board.Set
	// mirrors holds, by the other squares of the anchor, the one symmetry that leaves him there, if there is just one.
	mirrors [board.MaxSquares]*mirror
}

// mirror holds the squares on the axis of a symmetry, and those that come before their images.
type mirror struct{ axis, lesser board.Set }

// Places counts those of some material. The number saturates.
func (r *Rules) Places(m Material) int64 { return r.layOut(m).size() }

// Index numbers the positions of some material.
func (r *Rules) Index(m Material) *Index {
	x := &Index{layout: r.layOut(m)}
	for _, p := range x.men {
		x.steps = append(x.steps, r.stepsOf(p))
	}
	for i, g := range x.groups {
		if g.count == 1 {
			x.alone[g.first] = &x.groups[i]
		}
	}
	x.upright = r.Where(func(sq board.Square) bool { return len(x.turns[sq]) == 1 && x.turns[sq][0] == &x.images[0] })
	for sq, turns := range x.turns {
		if len(turns) == 2 && turns[0] == &x.images[0] && x.anchor == 0 {
			x.mirrors[sq] = &mirror{
				axis:   r.Where(func(sq board.Square) bool { return turns[1][sq] == sq }),
				lesser: r.Where(func(sq board.Square) bool { return turns[1][sq] > sq }),
			}
		}
	}
	return x
}

// Half is the number of places for each side to move. White's come first.
func (x *Index) Half() uint32 { return uint32(x.half) }

// Symmetries lists those that keep the play, the identity first.
func (x *Index) Symmetries() []Image { return x.images }

// Allows reports whether the table has a man on a square.
func (x *Index) Allows(man int, sq board.Square) bool { return x.allows(man, sq) }

// Holds reports whether each unit is where the table has it.
func (x *Index) Holds(at *Squares) bool { return x.holds(at) }

// Place returns the least number of any image of a position, and how many symmetries leave the position as it is.
func (x *Index) Place(at *Squares, toMove board.Side) (place uint32, fixed int) {
	return x.place(at, toMove)
}

// Decider returns the first man by which the position of a place comes before all its images, or -1.
func (x *Index) Decider(at *Squares) int {
	anchor := at[x.anchor]
	if x.upright.Has(anchor) {
		return x.anchor
	}
	for man, m := 1, x.mirrors[anchor]; m != nil && man < len(x.men) && x.alone[man] != nil; man++ {
		if m.lesser.Has(at[man]) {
			return man
		}
		if !m.axis.Has(at[man]) {
			break
		}
	}
	return -1
}

// Offsets serves the steps of a man in a position that has a decider. If he goes to one of the squares in within, the
// position still has one, and its place changes by stride times the change of his number. Numbers may be nil.
func (x *Index) Offsets(at *Squares, man, decider int) (
	numbers *[board.MaxSquares]uint8, stride uint32, within board.Set,
) {
	switch g := x.alone[man]; {
	case g == nil:
		return nil, 0, board.Set{}
	case man == x.anchor:
		return &g.number, uint32(g.stride), x.upright
	case man > decider || decider == x.anchor:
		return &g.number, uint32(g.stride), g.allowed
	default:
		return &g.number, uint32(g.stride), x.mirrors[at[x.anchor]].lesser
	}
}

// Arrivals returns the empty squares to which a man's walk leads.
func (x *Index) Arrivals(man int, from board.Square, occupied board.Set) board.Set {
	return ends(x.steps[man].from[from], occupied)
}

// Departures returns the empty squares from which a man's walk leads to his square.
func (x *Index) Departures(man int, to board.Square, occupied board.Set) board.Set {
	return ends(x.steps[man].to[to], occupied)
}

// Cursor finds the positions of places, and is fastest if they rise.
type Cursor struct {
	At Squares
	// The places from first to end differ only in the last man. Others holds the squares of the rest.
	first, end uint32
	others     board.Set
}

// Seek moves a cursor to a place. It returns the occupied squares, which are too few if two units share one.
func (x *Index) Seek(c *Cursor, place uint32) (occupied board.Set) {
	last := len(x.men) - 1
	g := x.alone[last]
	if g == nil {
		return x.position(place, &c.At)
	}
	if place < c.first || place >= c.end {
		x.position(place, &c.At)
		c.first = place - uint32(g.number[c.At[last]])
		c.end, c.others = c.first+uint32(g.size), board.SetOf(c.At[:last]...)
	}
	c.At[last] = g.list[place-c.first]
	return c.others.With(c.At[last])
}
