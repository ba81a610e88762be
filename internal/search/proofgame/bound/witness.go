package bound

import (
	"container/heap"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// Estimator is a game that knows how far it is from its diagram.
type Estimator interface {
	game.Targeted
	game.Bounder
	// Estimate returns the least moves and captures still to be made, or that the diagram is out of reach.
	Estimate() (moves, captures int, possible bool)
	// Obstacle says why MayArrive is false.
	Obstacle(moves [2]int) string
}

// Estimate implements Estimator.
func (p *Orthodox) Estimate() (moves, captures int, possible bool) {
	if !p.MayArrive([2]int{problem.MaxLength, problem.MaxLength}) {
		return 0, 0, false
	}
	_, most, total := p.captures()
	return p.needs(board.White, most[board.White]) + p.needs(board.Black, most[board.Black]), total, true
}

type visit struct {
	parent *visit
	move   game.Move
	// rank is the lower, the more promising the position is.
	rank, depth int
}

type frontier []*visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].rank < f[j].rank }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(v any)        { *f = append(*f, v.(*visit)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

func (v *visit) line() []game.Move {
	var line []game.Move
	for ; v.parent != nil; v = v.parent {
		line = append(line, v.move)
	}
	slices.Reverse(line)
	return line
}

// Witness looks for one game of any length that ends in the diagram. It is a greedy best-first search,
// and gives up after so many positions. So its failure proves nothing.
type Witness struct {
	Diagram   *board.Diagram
	Positions int
	// Allowed says which moves the game may have, and Suits whether a game that has arrived will do.
	Allowed func(*board.Move) bool
	Suits   func([]board.Move) bool
}

// weights are those of the moves and the captures still due, the way to the next victim, and the moves made.
type weights struct{ moves, captures, approach, depth int }

// No one weighting suits all diagrams: some must make their captures first, and some last.
var weightings = []weights{{4, 96, 12, 1}, {8, 24, 0, 1}, {8, 48, 6, 2}, {2, 128, 12, 1}}

// Find reports whether there is a game from the start that suits.
func (w *Witness) Find(ctx context.Context, start Estimator) bool {
	return start.Arrived() && w.Suits(nil) || slices.ContainsFunc(weightings, func(t weights) bool {
		return w.follow(ctx, start, t)
	})
}

// approach returns the fewest king's steps between a unit of which its side has too many, and an enemy.
func (w *Witness) approach(g game.Game) int {
	var surplus [board.AnySide + 1][256]int8
	var units [board.AnySide + 1]uint64
	for sq := range board.Square(64) {
		unit, shown := g.At(sq), w.Diagram.At(sq)
		surplus[unit.Side][unit.Kind]++
		surplus[shown.Side][shown.Kind]--
		if !unit.IsEmpty() {
			units[unit.Side] |= bitboard.Of(sq)
		}
	}
	least := 8
	for victim := range bitboard.Squares(units[board.White] | units[board.Black]) {
		if unit := g.At(victim); surplus[unit.Side][unit.Kind] > 0 && unit != w.Diagram.At(victim) {
			for enemy := range bitboard.Squares(units[unit.Side.Other()]) {
				files, ranks := int(enemy%8)-int(victim%8), int(enemy/8)-int(victim/8)
				least = min(least, max(files, -files, ranks, -ranks))
			}
		}
	}
	return least
}

func (w *Witness) follow(ctx context.Context, start Estimator, t weights) bool {
	g, open, seen := start.Clone().(Estimator), &frontier{{}}, map[game.Key]bool{start.Key(): true}
	var played []game.Move
	var moves []board.Move
	for open.Len() > 0 && len(seen) < w.Positions/len(weightings) && poll.Err(ctx) == nil {
		v := heap.Pop(open).(*visit)
		next := v.line()
		for len(played) > len(next) || !slices.Equal(played, next[:len(played)]) {
			g.Undo()
			played, moves = played[:len(played)-1], moves[:len(moves)-1]
		}
		for _, m := range next[len(played):] {
			g.Play(m)
			moves = append(moves, g.Last())
		}
		played = next
		for _, m := range g.Moves(nil) {
			g.Play(m)
			last := g.Last()
			if g.Arrived() && w.Suits(append(moves, last)) {
				return true
			}
			if key := g.Key(); !seen[key] && w.Allowed(&last) && v.depth < problem.MaxLength {
				seen[key] = true
				if needs, captures, possible := g.Estimate(); possible {
					rank := t.moves*needs + t.captures*captures + t.depth*v.depth
					if captures > 0 && t.approach > 0 {
						rank += t.approach * w.approach(g)
					}
					heap.Push(open, &visit{v, m, rank, v.depth + 1})
				}
			}
			g.Undo()
		}
	}
	return false
}
