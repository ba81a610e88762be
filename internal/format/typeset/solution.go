package typeset

import (
	"context"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// solution writes the play of a problem in short algebraic, with equal variations merged.
type solution struct {
	popeye.Notation
	problem *problem.Problem
	// On a screen, commas part moves that have a common sequel, and a threat with variations has rows of its own.
	isForScreen bool
	// keysOnly leaves out all that follows a first move.
	keysOnly bool
}

var (
	zugzwangWords = [...]string{problem.English: "zugzwang", problem.German: "Zugzwang", problem.French: "blocus"}
	threatWords   = [...]string{problem.English: "threat:", problem.German: "droht:", problem.French: "menace :"}
	butWords      = [...]string{problem.English: "but", problem.German: "aber", problem.French: "mais"}
	setWords      = [...]string{problem.English: "Set play:", problem.German: "Satz:", problem.French: "Jeu apparent :"}
)

// newSolution writes in a language, unless letters are given.
func newSolution(p *problem.Problem, lang problem.Language, letters *notation.LetterSet) solution {
	n := popeye.NotationOf(p, lang)
	if letters != nil {
		n.Style = n.In(letters)
	}
	return solution{Notation: n, problem: p}
}

// lines returns the text of all twins.
func (s solution) lines(twins []problem.Findings) (all []string) {
	for i := range twins {
		twin := &twins[i]
		all = append(all, s.twin(twin)...)
		if twin.Verdict.Status != problem.Complete || twin.Verdict.Solutions == 0 {
			all = append(all, "{"+twin.Verdict.Summary()+"}")
		}
	}
	return all
}

// twin returns the heading and the play of one.
func (s solution) twin(twin *problem.Findings) (all []string) {
	if twin.Part.Label != "" {
		all = append(all, popeye.TwinHeading(s.Notation, &twin.Part))
	}
	openings := s.openingsOf(&twin.Part)
	for _, phase := range twin.Phases {
		if phase.Set && hasPlay(phase) {
			all = append(all, setWords[s.Language])
		}
		all = append(all, texts(s.tree(openings.begin(phase.Phase, -1), phase.Trees, -1))...)
		for _, line := range phase.Lines {
			all = append(all, Row{Words: s.line(openings.begin(phase.Phase, line.Array), &line)}.String())
		}
	}
	return all
}

func hasPlay(phase problem.PhasePlay) bool { return len(phase.Trees)+len(phase.Lines) > 0 }

type openings []compile.Opening

func (s solution) openingsOf(part *problem.Part) openings {
	// Without openings the notation is long.
	all, _ := compile.Openings(context.Background(), s.problem, part)
	return all
}

// begin returns the game in which a phase is played, or nil.
func (all openings) begin(phase problem.Phase, array int) game.Game {
	i := slices.IndexFunc(all, func(o compile.Opening) bool {
		return o.Set == phase.Set && o.Duplex == phase.Duplex && o.Array == array
	})
	if i < 0 {
		return nil
	}
	return all[i].Begin()
}

func (s solution) line(g game.Game, line *problem.ArrayLine) (words []Word) {
	if line.Array >= 0 {
		words = append(words, Word{Text: compile.ArrayText(line.Array) + ": "})
	}
	const mark = "\x00"
	gaps := strings.Split(popeye.LineText(s.Notation, &line.Line, func(*problem.Step) string { return mark }), mark)
	number := ""
	for i := range line.Steps {
		move := Word{Steps: []*problem.Step{&line.Steps[i]}}
		move.Text, g, _ = s.play(g, &line.Steps[i])
		numberAt := strings.LastIndex(gaps[i], " ") + 1
		if move.Numbered = numberAt < len(gaps[i]); move.Numbered {
			number = gaps[i][numberAt:]
		} else if number != "" {
			number = strings.TrimRight(number, ".") + "..."
		}
		move.Number = number
		words = append(words, Word{Text: gaps[i][:numberAt]}, move)
	}
	words = append(words, Word{Text: gaps[len(line.Steps)]})
	if line.Completion != nil {
		words = append(words, Word{Text: " {" + popeye.CompletionText(s.Notation, line.Completion) + "}"})
	}
	return words
}

// Intended writes play that an author has given in short algebraic, in English. Keys says that it begins with keys.
func Intended(p *problem.Problem, g game.Game, first []*problem.Node, keys bool) []string {
	first = shown(first)
	for _, n := range first {
		if keys {
			n.Mark = problem.Key
		}
	}
	return texts(newSolution(p, problem.English, nil).tree(g, first, -1))
}

// Score sets a game, in which each move leads to one other, as one row in English.
func Score(p *problem.Problem, g game.Game, first *problem.Node) Row {
	return newSolution(p, problem.English, nil).tree(g, []*problem.Node{first}, -1)[0]
}

// shown copies a written tree, with its threats announced, and without the asides of help play.
func shown(nodes []*problem.Node) (all []*problem.Node) {
	for _, n := range nodes {
		if n.Aside && len(nodes) > 1 && !n.IsThreat && n.Role == problem.Help {
			continue
		}
		copied := *n
		copied.Next = shown(n.Next)
		if slices.ContainsFunc(n.Next, func(next *problem.Node) bool { return next.IsThreat }) {
			copied.Outlook = problem.Threat
		}
		all = append(all, &copied)
	}
	return all
}
