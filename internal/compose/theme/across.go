package theme

import (
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// excerpt is what a theme uses of a phase.
type excerpt struct {
	*Phase
	thematic []variation
}

// comparison is a solution with the phases that come before it.
type comparison struct {
	*Twin
	solution *Phase
	others   []*Phase
}

// defineAcross defines a theme by a function that returns the phases that show it, or nil.
func defineAcross(name string, find func(comparison) []excerpt) {
	define(Theme{Name: name, InTwin: func(f *Finder, t *Twin) {
		for i, solution := range t.Phases {
			if solution.Kind != Solution {
				continue
			}
			others := slices.DeleteFunc(slices.Clone(t.Phases[:i]), func(p *Phase) bool {
				return p.Hero != solution.Hero || !p.counts()
			})
			f.addExcerpts(name, find(comparison{t, solution, others}))
		}
	}})
}

// counts reports whether a problemist would count the phase. A try that the author does not give must be quiet, and
// take no officer.
func (p *Phase) counts() bool {
	if p.Kind != Try || p.IsWritten {
		return true
	}
	return !p.First.Check && (p.First.Captured.IsEmpty() || !isOfficer(p.First.Captured.Kind))
}

func (f *Finder) addExcerpts(name string, excerpts []excerpt) {
	var texts []string
	for _, e := range excerpts {
		e.isThematic = true
		texts = append(texts, f.spellExcerpt(e))
	}
	if texts != nil {
		f.Add(name, "%s", strings.Join(texts, "; "))
	}
}

func (f *Finder) spellExcerpt(e excerpt) string {
	words := []string{"set"}
	if e.Kind != SetPlay {
		words[0] = f.Spell(e.First) + e.Kind.sign()
	}
	if e.Threats != nil {
		words = append(words, "("+f.list(e.Threats...)+")")
	}
	var lines []string
	for _, v := range e.thematic {
		lines = append(lines, f.Spell(v.moves...))
	}
	if lines != nil {
		words = append(words, strings.Join(lines, ", "))
	}
	if e.Kind == Try {
		words = append(words, "but "+f.list(e.Refutations...)+"!")
	}
	return strings.Join(words, " ")
}

func (k PhaseKind) sign() string {
	return [...]problem.Mark{Try: problem.Try, Solution: problem.Key}[k].Sign()
}

func (p *Phase) waits() bool { return p.First != nil && p.First.Outlook == problem.Zugzwang }

// pairsOf yields each two elements once, in their order.
func pairsOf[T any](all []T) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) {
		for i, first := range all {
			for _, second := range all[i+1:] {
				if !yield(first, second) {
					return
				}
			}
		}
	}
}
