package proofnumber

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Length says what is known of the length of a line.
type Length uint8

const (
	// AtMost says that no defence lasts longer, but that the winner may have a shorter way.
	AtMost Length = iota
	// Shortest says that he has none.
	Shortest
	// Unmeasured says that the proof needs the rule on perpetual check, or has been forgotten in part.
	Unmeasured
)

// Line returns the play from the first position, which the side must be known to win. The winner hurries and the
// loser delays, as far as the graph shows.
func (g *Graph) Line(side board.Side) ([]game.Move, Length) {
	r := g.reverse()
	won := g.endings(r, side)
	if won.has(0) && g.shorten(g.hopes(r, side), won.distance[0]) {
		r = g.reverse()
		won = g.endings(r, side)
	}
	hoped, length := g.hopes(r, side), AtMost
	if !won.has(0) {
		length = Unmeasured
		won = g.attract(r, side, func(n *node) bool { return n.wins[side] && (n.count == 0 || !n.expanded) })
		g.addPerpetualChecks(won, side)
	} else if won.distance[0] == hoped.distance[0] {
		length = Shortest
	}
	times := map[int32]int{0: 1}
	quicker := func(a, b int32) int { return cmp.Compare(uint32(won.distance[a]), uint32(won.distance[b])) }
	// The loser repeats only if he must, since that can only be by perpetual check.
	weaker := func(a, b int32) int {
		return cmp.Or(times[b]-times[a], quicker(a, b), cmp.Compare(hoped.distance[a], hoped.distance[b]))
	}
	var line []game.Move
	g.visit(0)
	n := int32(0)
	for ; g.nodes[n].expanded && g.nodes[n].count > 0 && times[n] < 3; times[n]++ {
		if g.nodes[n].toMove == side {
			n = slices.MinFunc(g.children(n), quicker)
		} else {
			n = slices.MaxFunc(g.children(n), weaker)
		}
		line = append(line, g.playTo(n))
	}
	var rest []game.Move
	if !g.nodes[n].expanded {
		rest = g.proveAgain(side)
	}
	for range line {
		g.game.Undo()
	}
	return append(line, rest...), length
}

// proveAgain returns the line from the game's position, whose proof a second level has forgotten. That was small, so
// the time limit does not apply. It is empty if the memory runs out.
func (g *Graph) proveAgain(side board.Side) []game.Move {
	again := &Graph{
		ctx: context.WithoutCancel(g.ctx), game: g.game.Clone(), memory: g.memory,
		perpetualCheckLoses: g.perpetualCheckLoses,
	}
	if winner, _ := again.begin(g.oracle).decide(0, side); winner != side {
		return nil
	}
	again.Allow(again.Size())
	line, _ := again.Line(side)
	return line
}

// hopes gives distances that no win can beat, by counting each position that is not expanded as won.
func (g *Graph) hopes(r reversed, side board.Side) *attractor {
	return g.attract(r, side, func(n *node) bool { return !n.expanded || n.count == 0 && n.wins[side] })
}

// shorten expands, nearest first, the positions through which a win in fewer than so many moves could lead. It reports
// whether there were any.
func (g *Graph) shorten(hoped *attractor, plies int32) bool {
	edges, seen := len(g.edges), make([]bool, len(g.nodes))
	for layer, left := []int32{0}, plies-1; left >= 0; left-- {
		var next []int32
		for _, n := range layer {
			if int(n) < len(hoped.distance) && (!hoped.has(n) || hoped.distance[n] > left) {
				continue
			}
			if g.mustStop() {
				return len(g.edges) > edges
			}
			next = g.appendUnseen(next, n, &seen)
		}
		layer = next
	}
	return len(g.edges) > edges
}

// playTo plays the move that leads to a child.
func (g *Graph) playTo(child int32) game.Move {
	for _, m := range g.game.Moves(nil) {
		g.game.Play(m)
		if g.game.Key() == g.nodes[child].key {
			return m
		}
		g.game.Undo()
	}
	panic("positions with one key have different moves")
}
