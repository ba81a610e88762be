package mine

import (
	"context"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// repeatsAnImage serves rules that need not treat mirror images alike, such as Circe. It reports whether an image of
// a problem is listed whose solutions are the images of its own. If not, it adds the problem to the list.
func (s *Search) repeatsAnImage(ctx context.Context, p *problem.Problem, listed map[string]*problem.Problem) bool {
	images := tablebase.Images(p.Diagram.Geometry)
	for _, to := range images[1:] {
		image := board.Diagram{Geometry: p.Diagram.Geometry}
		for sq, unit := range p.Diagram.Units() {
			image.Put(to[sq], unit)
		}
		other := listed[s.Placement(&image)]
		if other != nil && slices.Equal(s.routes(ctx, p, &to), s.routes(ctx, other, &images[0])) {
			return true
		}
	}
	listed[s.Placement(&p.Diagram)] = p
	return false
}

// routes writes the images of the moves of each solution or key.
func (s *Search) routes(ctx context.Context, p *problem.Problem, to *tablebase.Image) (all []string) {
	add := func(steps ...problem.Step) {
		route := ""
		for _, step := range steps {
			if !step.IsPass() {
				route += fmt.Sprintln(to[step.From], to[step.To], step.Promotion)
			}
		}
		all = append(all, route)
	}
	found, err := s.Solver.Find(ctx, task.Scope{}, p)
	if err != nil {
		return nil
	}
	for _, phase := range found[0].Phases {
		for _, line := range phase.Lines {
			add(line.Steps...)
		}
		for _, key := range phase.Trees {
			add(key.Step)
		}
	}
	slices.Sort(all)
	return all
}
