// Package clicks says how the legal moves of any match are made on a screen: by squares of the board, by men in
// hand, and by buttons where those leave a choice.
package clicks

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Target is what is clicked. Just one of its fields is set.
type Target struct {
	Square string `json:"square,omitempty"`
	// Hand and Man are names that NameOf gives: of a man in hand, and of one that is offered as a choice.
	Hand string `json:"hand,omitempty"`
	Man  string `json:"man,omitempty"`
	// Button is the text of any other choice.
	Button string `json:"button,omitempty"`
}

// Click either ends a move, or leads to further clicks.
type Click struct {
	Target
	// Move is the spelling of the move that it ends.
	Move string `json:"move,omitempty"`
	// Ask tells the player what to click next.
	Ask  string  `json:"ask,omitempty"`
	Next []Click `json:"next,omitempty"`

	// hops are those that have been clicked so far.
	hops []hop
}

// Of returns the click that stands for the position itself. Every legal move follows from it.
func Of(m *variant.Match) Click {
	var all []way
	for _, move := range m.Moves(nil) {
		all = append(all, waysOf(m, move)...)
	}
	var root Click
	if all != nil {
		root.branch(all)
	}
	return root
}

// branch sorts the ways by their next step.
func (c *Click) branch(ways []way) {
	for isSettled(ways) {
		ways = rests(ways)
	}
	asked := firstAsked(ways)
	c.Ask = asked.ask
	var targets []Target
	groups := map[Target][]way{}
	for _, w := range ways {
		target := Target{Button: asked.otherwise}
		if len(w.steps) > 0 {
			target = w.steps[0].Target
		} else if asked.otherwise == "" {
			target.Button = w.spelling
		}
		if groups[target] == nil {
			targets = append(targets, target)
		}
		groups[target] = append(groups[target], w)
	}
	for _, target := range targets {
		c.Next = append(c.Next, c.follow(target, groups[target]))
	}
}

// follow returns the click on a target, which all the ways have next.
func (c *Click) follow(target Target, ways []way) Click {
	next := Click{Target: target, hops: c.hops}
	if steps := ways[0].steps; len(steps) > 0 && steps[0].hop != nil {
		next.hops = append(slices.Clip(c.hops), *steps[0].hop)
	}
	ways = rests(ways)
	if len(ways) == 1 && !slices.ContainsFunc(ways[0].steps, func(s step) bool { return !s.isDetail }) {
		next.Move = ways[0].spelling
	} else {
		next.branch(ways)
	}
	return next
}

// isSettled reports whether the next step is a detail in which all ways agree, so that nobody need be asked.
func isSettled(ways []way) bool {
	return !slices.ContainsFunc(ways, func(w way) bool {
		return len(w.steps) == 0 || !w.steps[0].isDetail || w.steps[0].Target != ways[0].steps[0].Target
	})
}

func firstAsked(ways []way) step {
	for _, w := range ways {
		if len(w.steps) > 0 {
			return w.steps[0]
		}
	}
	return step{ask: "Which move is meant?"}
}

func rests(ways []way) []way {
	ways = slices.Clone(ways)
	for i, w := range ways {
		ways[i].steps = w.steps[min(1, len(w.steps)):]
	}
	return ways
}

// After returns the click that some targets lead to.
func (c Click) After(targets []Target) (Click, bool) {
	for _, target := range targets {
		i := slices.IndexFunc(c.Next, func(next Click) bool { return next.Target == target })
		if i < 0 {
			return Click{}, false
		}
		c = c.Next[i]
	}
	return c, true
}

// Show takes the man as far as it has been clicked, and removes what it has captured on the way.
func (c Click) Show(units *board.Diagram) {
	for _, h := range c.hops {
		unit := units.At(h.from)
		units.Put(h.from, board.Piece{})
		if h.victim != board.NoSquare {
			units.Put(h.victim, board.Piece{})
		}
		units.Put(h.to, unit)
	}
}
