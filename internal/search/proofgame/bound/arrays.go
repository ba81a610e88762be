package bound

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// Arrays makes the bounds for the Chess960 arrays of one problem. The arrays fall into 56 classes, by the files of king
// and rooks, and each class has one move graph with its distances. That loses nothing, as the graph holds every edge of
// each array in the class. The zero Arrays is ready for use.
type Arrays struct {
	// classes are for the diagram that was last asked about.
	diagram *board.Diagram
	classes map[fairy.ArrayClass]classTarget
	// samples holds the game of one array for each placing of king and rooks.
	samples map[board.Castling]*Fairy
}

// Array is one of the starts.
type Array struct {
	Number   int
	Castling board.Castling
	// Begin builds its rules, and returns its game.
	Begin func() game.Game
}

// IsTooFar is true only if an array needs more than so many moves. It puts the array into the game of another of its
// class, and so builds no rules for it. An array that no number of moves would serve is left to Bound, which says so.
func (a *Arrays) IsTooFar(array Array, diagram *board.Diagram, moves [2]int) bool {
	c := a.sampleOf(array, diagram)
	if c == nil || !c.SupposeArray(array.Number) {
		return false
	}
	defer c.Undo()
	if IsTooFar(c.Tuned, diagram, moves[0]+moves[1]) {
		return true
	}
	class := a.classOf(c.Tuned, diagram)
	if class.target == nil || class.Dependence == fairy.OnArray {
		return false
	}
	c.fairyTarget = class.target
	return !c.MayArrive(moves) && c.MayArrive([2]int{problem.MaxLength, problem.MaxLength})
}

// sampleOf returns nil unless the general engine plays the array. The target is set only when it is needed.
func (a *Arrays) sampleOf(array Array, diagram *board.Diagram) *Fairy {
	a.turnTo(diagram)
	c, known := a.samples[array.Castling]
	if known {
		return c
	}
	if g, ok := array.Begin().(fairy.Tuned); ok {
		c = &Fairy{Tuned: g}
	}
	a.samples[array.Castling] = c
	return c
}

func (a *Arrays) turnTo(diagram *board.Diagram) {
	if a.diagram != diagram {
		*a = Arrays{diagram, map[fairy.ArrayClass]classTarget{}, map[board.Castling]*Fairy{}}
	}
}

type classTarget struct {
	// target is nil if the rules have no graph.
	target *fairyTarget
	fairy.Dependence
}

// Bound returns the sharpest bound for a game at its start, or nil if there is none.
// Where a cheaper one already rules out play within so many moves, it returns that.
func (a *Arrays) Bound(g fairy.Tuned, diagram *board.Diagram, moves [2]int) game.BoundedTarget {
	class := a.classOf(g, diagram)
	var c *Fairy
	if class.target != nil && class.Dependence != fairy.OnArray {
		c = &Fairy{Tuned: g, fairyTarget: class.target}
		if !c.MayArrive(moves) {
			return c
		}
	}
	if class.Dependence != fairy.OnClass {
		c = NewFairy(g, diagram)
	}
	if c == nil {
		return nil
	}
	return c.Sharpest()
}

func (a *Arrays) classOf(g fairy.Tuned, diagram *board.Diagram) classTarget {
	a.turnTo(diagram)
	key := g.ArrayClass()
	class, known := a.classes[key]
	if known {
		return class
	}
	class.Dependence = g.ForClass(func() {
		if c := NewFairy(g, diagram); c != nil {
			class.target = c.fairyTarget
		}
	})
	a.classes[key] = class
	return class
}
