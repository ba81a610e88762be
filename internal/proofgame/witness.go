package proofgame

import (
	"container/heap"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Gauged is a game that knows how far it is from its diagram.
type Gauged interface {
	game.Destined
	game.Bounder
	// Remoteness returns the least moves and captures still to be made, or that the diagram is out of reach.
	Remoteness() (moves, captures int, possible bool)
	// Obstacle says why MayArrive is false.
	Obstacle(moves [2]int) string
}

// Remoteness implements Gauged.
func (p *Bounded) Remoteness() (moves, captures int, possible bool) {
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

// Witness looks for one game of any length that ends in the diagram and passes a test. It follows the most
// promising positions first, and gives up after so many. So its failure proves nothing.
func Witness(ctx context.Context, g Gauged, positions int, suits func() bool) (line []game.Move, found bool) {
	if g.Arrived() && suits() {
		return nil, true
	}
	open, seen := &frontier{{}}, map[game.Key]bool{g.Key(): true}
	var played []game.Move
	defer func() {
		for range played {
			g.Undo()
		}
	}()
	for open.Len() > 0 && len(seen) < positions && ctx.Err() == nil {
		v := heap.Pop(open).(*visit)
		next := v.line()
		for len(played) > len(next) || !slices.Equal(played, next[:len(played)]) {
			g.Undo()
			played = played[:len(played)-1]
		}
		for _, m := range next[len(played):] {
			g.Play(m)
		}
		played = next
		for _, m := range g.Moves(nil) {
			g.Play(m)
			if g.Arrived() && suits() {
				g.Undo()
				return append(slices.Clip(played), m), true
			}
			if key := g.Key(); !seen[key] && v.depth < problem.MaxLength {
				seen[key] = true
				if moves, captures, possible := g.Remoteness(); possible {
					// A capture is worth the detour that it takes, and a shorter game a little.
					heap.Push(open, &visit{v, m, 8*moves + 24*captures + v.depth + 1, v.depth + 1})
				}
			}
			g.Undo()
		}
	}
	return nil, false
}
