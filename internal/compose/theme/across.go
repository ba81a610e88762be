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
	stipulation *problem.Stipulation
	solution    *Phase
	others      []*Phase
}

// defineAcross defines a theme by a function that returns the phases that show it, or nil. It compares the phases of
// each twin, and then the solutions of the twins.
func defineAcross(name string, find func(comparison) []excerpt) {
	compare := func(f *Finder, stipulation *problem.Stipulation, earlier []*Phase, solution *Phase) {
		others := slices.DeleteFunc(slices.Clone(earlier), func(p *Phase) bool {
			// Any mate that is played a move too soon is a checking try, so these count only if they are written.
			return p.Hero != solution.Hero || p.Kind == Try && p.First.Check && !p.IsWritten
		})
		f.addExcerpts(name, find(comparison{stipulation, solution, others}))
	}
	inTwin := func(f *Finder, t *Twin) {
		for i, p := range t.Phases {
			if p.Kind == Solution {
				compare(f, t.Stipulation, t.Phases[:i], p)
			}
		}
	}
	inProblem := func(f *Finder, twins []*Twin) {
		earlier := map[string][]*Phase{}
		for _, t := range twins {
			solutions := t.labelledSolutions()
			for _, p := range solutions {
				compare(f, t.Stipulation, earlier[t.Stipulation.Text], p)
			}
			earlier[t.Stipulation.Text] = append(earlier[t.Stipulation.Text], solutions...)
		}
	}
	define(Theme{Name: name, InTwin: inTwin, InProblem: inProblem})
}

// labelledSolutions returns copies that are fit to be compared with those of other twins.
func (t *Twin) labelledSolutions() (copies []*Phase) {
	for _, p := range t.Solutions() {
		p = new(*p)
		p.twin = t.Label
		copies = append(copies, p)
	}
	return copies
}

// isCrude reports whether the phase is a try that checks, or takes an officer. Most problems have such tries by chance.
func (p *Phase) isCrude() bool {
	return p.Kind == Try && (p.First.Check || takesOfficer(p.First))
}

func takesOfficer(m *problem.Node) bool { return !m.Captured.IsEmpty() && isOfficer(m.Captured.Kind) }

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
	if e.twin != "" {
		words[0] = e.twin + ") " + words[0]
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
