// Package strategy finds the orthodox games that lead to a diagram. It reasons before it plays.
//
// An inventory finds the captures and the units that never moved. Each unit then gets an end and a route to it, and a
// strategy is a route for every unit of a side. Strategies that cannot be played even with the other side absent are
// dropped. The rest are played in pairs, breadth first and depth first, with each move charged against the free moves.
// The time grows exponentially with the free moves, and far less with the length.
package strategy

import (
	"context"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// Question asks for the games of exactly so many half-moves from any of the starts to the diagram.
type Question struct {
	Starts      []*board.Setup
	Diagram     *board.Diagram
	Plies       int
	Constraints []problem.Constraint
}

// Case is what can be said of a Question without playing.
type Case struct {
	// Impossible is the reason why there is no game, if one is known. Hopeless says that it holds at any length.
	Impossible string
	Hopeless   bool
	// Loose says that the help search will do better than Play, or that Play cannot be used.
	Loose bool
	// Possible lists the starts that are not ruled out, by their index.
	Possible []int

	question Question
	plans    []int // of the leader, for each possible start
}

// Examine takes the inventory for each start. If ctx ends first, the Case is Loose and rules out nothing more.
func Examine(ctx context.Context, q Question) *Case {
	c := &Case{question: q}
	var ruledOut []*inventory
	steps := 0
	for i, start := range q.Starts {
		s := &inventory{unfit: true}
		if poll.Err(ctx) == nil {
			s = newInventory(&q, start)
		}
		switch {
		case s.impossible != "":
			ruledOut = append(ruledOut[:0], s)
			continue
		case s.unfit:
			c.Loose = true
		default:
			first, _ := s.leader()
			c.plans = append(c.plans, len(first.plans))
			c.Loose = c.Loose || s.isMassacre(q.Plies, &steps)
		}
		c.Possible = append(c.Possible, i)
	}
	if c.Possible == nil {
		c.explain(ctx, ruledOut[0])
	}
	return c
}

func (c *Case) explain(ctx context.Context, last *inventory) {
	last.explain()
	c.Impossible, c.Hopeless = last.impossible, last.hopeless
	if starts := c.question.Starts; len(starts) > 1 {
		for i := 0; i < len(starts) && c.Hopeless; i++ {
			s := newInventory(&c.question, starts[i])
			s.explain()
			c.Hopeless = s.hopeless && poll.Err(ctx) == nil
		}
		c.Impossible = fmt.Sprintf("no start array leads to the diagram in %d half-moves", c.question.Plies)
		if c.Hopeless {
			c.Impossible = "no start array leads to the diagram"
		}
	}
}

// Where much is captured in few moves, there are more ways to share out the captures than positions
// on the way, and the captures still to be made bound the play well enough.
const (
	fewCaptures    = 3
	pliesByCapture = 4
	manySteps      = 2_000_000
)

// isMassacre reports whether listing the leader's strategies is too much work. Where it has to try,
// it adds that work to steps.
func (s *inventory) isMassacre(plies int, steps *int) bool {
	switch all := s.sides[board.White].captures + s.sides[board.Black].captures; {
	case all <= fewCaptures || plies > all*pliesByCapture:
		return false
	case plies <= 2*all:
		return true
	}
	first, _ := s.listers()
	first.effort = func() bool { *steps++; return *steps < manySteps }
	first.visit = func(*strategy) bool { return true }
	for i := range first.plans {
		if !first.list(&first.plans[i]) {
			return true
		}
	}
	return false
}
