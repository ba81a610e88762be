package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Dependence says how a move graph depends on the Chess960 array, beyond its ArrayClass.
type Dependence uint8

const (
	// OnClass is a graph that all arrays of the class have.
	OnClass Dependence = iota
	// OnHomes is a graph that holds the edges of each array of the class, as it leaves the files of rebirth open.
	OnHomes
	// OnArray is a graph that serves no other array.
	OnArray
)

// startArray is the Chess960 array of a rule set.
type startArray struct {
	number     int
	dependence Dependence
	// forClass is set during RuleSet.ForClass.
	forClass bool
}

// SetArray names the start array by its Chess960 number.
func (b *RuleSet) SetArray(number int) { b.array.number = number }

// Array returns the officers of the start array, by file. A rule may ask only while it is set up.
func (b *RuleSet) Array() [8]board.Kind {
	b.array.dependence = OnArray
	return b.ArrayForHomes()
}

// ArrayForHomes is Array for a table of squares of rebirth, which must call Depend if it is read during ForClass.
func (b *RuleSet) ArrayForHomes() [8]board.Kind { return board.Array(b.array.number) }

// IsForClass reports whether a graph is being drawn for a whole class.
func (b *RuleSet) IsForClass() bool { return b.array.forClass }

// Depend notes how that graph depends on the array.
func (b *RuleSet) Depend(d Dependence) { b.array.dependence = max(b.array.dependence, d) }

// ForClass calls a function that draws a move graph, and says which arrays that serves.
// No other thread may be using the rules.
func (b *RuleSet) ForClass(draw func()) Dependence {
	b.array.forClass = true
	draw()
	b.array.forClass = false
	return b.array.dependence
}

// SupposeArray is Suppose for the start of another array of the class, in a game at its start. The rules stay those of
// its own array. It is false, and supposes nothing, if they may prepare each array in another way.
func (g *Game) SupposeArray(number int) bool {
	if g.starts != nil {
		return false
	}
	g.Suppose()
	own := board.Array(g.array.number)
	for side := board.White; side <= board.Black; side++ {
		var officers [board.King + 1]Unit
		for file, role := range own {
			officers[role] = g.Unit(g.Square(file, g.HomeRank(side)))
		}
		for file, role := range board.Array(number) {
			g.Put(g.Square(file, g.HomeRank(side)), officers[role])
		}
	}
	return true
}

// ArrayClass is all that a move graph takes from the first position: the castlings and the sorts of units.
type ArrayClass struct {
	castling board.Castling
	// units sums up the units, wherever they stand.
	units game.Key
}

// ArrayClass returns the class of a game at its start.
func (g *Game) ArrayClass() ArrayClass {
	class := ArrayClass{castling: g.Start.Castling}
	for sq := range g.Units().All() {
		key := game.KeyOf(sortOf(g.Unit(sq)).Pack())
		class.units = game.Key{Hi: class.units.Hi + key.Hi, Lo: class.units.Lo + key.Lo}
	}
	return class
}
