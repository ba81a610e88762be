package mine

import (
	"context"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

// Fields describes a find for a collection. Help play has its solutions, and direct play none, since kelpie check
// would ask every written variation to be free of duals.
func (s *Search) Fields(ctx context.Context, f Find) (collection.Fields, error) {
	fields := s.playFields(f.Problem)
	if fields == nil {
		return nil, fmt.Errorf("problems of %s cannot be saved as a collection", s.Game.Title)
	}
	maps.Copy(fields, s.countFields())
	if s.Help {
		text, err := check.Checker{Solver: s.Solver}.Solution(ctx, f.Problem, 0)
		if err != nil {
			return nil, err
		}
		fields.Set("solution", strings.TrimSpace(text))
	}
	fields.Set("comments", []string{"Found with kelpie mine"})
	return fields, nil
}

func (s *Search) countFields() collection.Fields {
	f := collection.Fields{}
	if s.Solutions > 1 {
		f.Set("intended-solutions", strconv.Itoa(s.Solutions))
	}
	return f
}

// playFields gives the rules, the diagram and the stipulation, or nil if they would not be read back as they are.
func (s *Search) playFields(p *problem.Problem) collection.Fields {
	if p.Game == nil {
		if fields := collection.FieldsOf(p); fields.Describes(p) {
			return fields
		}
		return nil
	}
	typed := fmt.Sprintf("Game %s %s\nFEN %s\nStipulation %s\n", p.Game.Name, strings.Join(p.Game.Options, " "),
		s.Placement(&p.Diagram), p.Stipulation.Text)
	for e, err := range collection.Read(strings.NewReader(typed), "mined.inp", nil) {
		if err == nil && e.Problem != nil && e.Problem.Diagram == p.Diagram {
			return e.Fields
		}
	}
	return nil
}
