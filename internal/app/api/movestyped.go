package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

func init() { offer("typedmoves", (*Service).typedMoves) }

type typedMovesRequest struct {
	typed
	Moves string `json:"moves"`
	// Start is the key of the twin that is meant if the moves name none.
	Start string `json:"start"`
}

type typedMovesAnswer struct {
	Lines []playedLine `json:"lines"`
	// Left names all that is not in the Lines.
	Left []string `json:"left"`
}

// typedMoves reads a solution as an author writes it.
func (*Service) typedMoves(ctx context.Context, r typedMovesRequest) (out typedMovesAnswer, err error) {
	p, err := r.whole()
	if err != nil {
		return out, err
	}
	starts, err := lineStartsOf(ctx, p)
	if err != nil {
		return out, err
	}
	parts, _ := p.Parts() // the starts have shown that there is no fault
	text := intention.Read(r.Moves)
	if chosen := startWith(starts, r.Start); chosen != nil && len(text.Twins) == 1 && text.Twins[""] != nil {
		text.Twins = map[string][]*intention.Node{chosen.part.Label: text.Twins[""]}
	}
	text = text.ByTwin(parts)
	out = typedMovesAnswer{Lines: []playedLine{}, Left: []string{}}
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

func (a *typedMovesAnswer) add(in *intention.Intention, part *problem.Part, speller *notation.Reader) {
	for _, fault := range slices.Concat(in.Faults, in.OtherFaults) {
		a.Left = append(a.Left, fault.Node.String())
	}
	for _, n := range in.Foreign {
		a.Left = append(a.Left, n.String())
	}
	var visit func(line playedLine, n *problem.Node)
	visit = func(line playedLine, n *problem.Node) {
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
		line := playedLine{Start: startKey(part, &phase.Opening), IsTry: phase.Purpose == intention.Try}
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
