package played

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// Typed is what could be played of a written solution.
type Typed struct {
	Lines []Line `json:"lines"`
	// Left names all that is not in the Lines.
	Left []string `json:"left"`
}

// Read takes a solution as an author writes it. If that names no twin, it belongs to the Start with the key.
func Read(ctx context.Context, p *problem.Problem, moves, key string) (out Typed, err error) {
	starts, err := startsOf(ctx, p)
	if err != nil {
		return out, err
	}
	parts, _ := p.Parts() // the starts have shown that there is no fault
	text := intention.Read(moves)
	if chosen := startWith(starts, key); chosen != nil && len(text.Twins) == 1 && text.Twins[""] != nil {
		text.Twins = map[string][]*intention.Node{chosen.part.Label: text.Twins[""]}
	}
	text = text.ByTwin(parts)
	out = Typed{Lines: []Line{}, Left: []string{}}
	for _, passage := range text.Unread {
		out.Left = append(out.Left, passage.Text)
	}
	for _, label := range text.Strays(parts) {
		out.Left = append(out.Left, label+")")
	}
	for i := range parts {
		in, failure := intention.Follow(ctx, p, &parts[i], text)
		err = cmp.Or(err, failure)
		out.add(in, &parts[i], spellerOf(p))
	}
	return out, err
}

func (a *Typed) add(in *intention.Intention, part *problem.Part, speller *notation.Reader) {
	for _, fault := range slices.Concat(in.Faults, in.OtherFaults) {
		a.Left = append(a.Left, fault.Node.String())
	}
	for _, n := range in.Foreign {
		a.Left = append(a.Left, n.String())
	}
	var visit func(line Line, n *problem.Node)
	visit = func(line Line, n *problem.Node) {
		if n.IsThreat {
			line.Moves = append(slices.Clip(line.Moves), passSpelling)
		}
		line.Moves = append(slices.Clip(line.Moves), speller.Move(&n.Move))
		goesOn := false
		for _, next := range n.Next {
			if next.Mark == problem.Try {
				a.Left = append(a.Left, in.Spell(next)+"?")
				continue
			}
			goesOn = true
			visit(line, next)
		}
		if !goesOn {
			a.Lines = append(a.Lines, line)
		}
	}
	for _, phase := range in.Phases {
		line := Line{Start: startKey(part, &phase.Opening), IsTry: phase.Purpose == intention.Try}
		if phase.Purpose == intention.SetPlay {
			line.Moves = []string{passSpelling}
		}
		for _, first := range phase.First {
			if phase.Purpose == intention.NamedCook || phase.Purpose == intention.Note {
				a.Left = append(a.Left, in.Spell(first))
			} else {
				visit(line, first)
			}
		}
	}
}
