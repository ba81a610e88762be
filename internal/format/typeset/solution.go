package typeset

import (
	"context"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// solution writes the play of a problem in short algebraic, with equal variations merged.
type solution struct {
	popeye.Notation
	problem *problem.Problem
}

var (
	zugzwangWords = [...]string{problem.English: "zugzwang", problem.German: "Zugzwang", problem.French: "blocus"}
	butWords      = [...]string{problem.English: "but", problem.German: "aber", problem.French: "mais"}
	setWords      = [...]string{problem.English: "Set play:", problem.German: "Satz:", problem.French: "Jeu apparent :"}
)

// newSolution writes in a language, unless letters are given.
func newSolution(p *problem.Problem, lang problem.Language, letters *notation.LetterSet) solution {
	n := popeye.NotationOf(p, lang)
	if letters != nil {
		n.Style = n.In(letters)
	}
	return solution{n, p}
}

// lines returns the text of all twins.
func (s solution) lines(twins []problem.Findings) (all []string) {
	for i := range twins {
		twin := &twins[i]
		if twin.Part.Label != "" {
			all = append(all, popeye.TwinHeading(s.Notation, &twin.Part))
		}
		// Without openings the notation is long.
		openings, _ := compile.Openings(context.Background(), s.problem, &twin.Part)
		for _, phase := range twin.Phases {
			begin := func(array int) game.Game {
				i := slices.IndexFunc(openings, func(o compile.Opening) bool {
					return o.Set == phase.Set && o.Duplex == phase.Duplex && o.Array == array
				})
				if i < 0 {
					return nil
				}
				return openings[i].Begin()
			}
			if phase.Set && len(phase.Trees)+len(phase.Lines) > 0 {
				all = append(all, setWords[s.Language])
			}
			all = append(all, s.tree(begin(-1), phase.Trees, -1)...)
			for _, line := range phase.Lines {
				all = append(all, s.line(begin(line.Array), &line))
			}
		}
		if twin.Verdict.Status != problem.Complete || twin.Verdict.Solutions == 0 {
			all = append(all, "{"+twin.Verdict.Summary()+"}")
		}
	}
	return all
}

func (s solution) line(g game.Game, line *problem.ArrayLine) string {
	text := popeye.LineText(s.Notation, &line.Line, func(step *problem.Step) (text string) {
		text, g, _ = s.play(g, step)
		return text
	})
	if line.Completion != nil {
		text += " {" + popeye.CompletionText(s.Notation, line.Completion) + "}"
	}
	if line.Array >= 0 {
		return compile.ArrayText(line.Array) + ": " + text
	}
	return text
}

// branch is some moves that have the same sequel.
type branch struct {
	*problem.Node
	moves []string
	// remark follows the moves on their line, and the rest may too.
	remark string
	rest   []string
}

// tree returns the lines of some moves that follow a ply. Those of a deeper level are indented.
func (s solution) tree(g game.Game, nodes []*problem.Node, ply int) (lines []string) {
	var branches []*branch
	for _, n := range nodes {
		if n.Mark == problem.Position {
			lines = append(lines, s.tree(g, n.Next, ply)...)
			continue
		}
		b := s.branch(g, n)
		i := slices.IndexFunc(branches, func(other *branch) bool {
			return n.Mark != problem.Key && n.Mark != problem.Try && other.Mark == n.Mark &&
				other.Ply == n.Ply && other.remark == b.remark && slices.Equal(other.rest, b.rest)
		})
		if i < 0 {
			branches = append(branches, b)
		} else {
			branches[i].moves = append(branches[i].moves, b.moves...)
		}
	}
	for _, b := range branches {
		head := b.Number() + strings.Join(b.moves, "/") + b.remark
		if b.Mark == problem.Refutation && ply >= 0 {
			head = butWords[s.Language] + " " + head
		}
		if len(b.rest) == 1 && b.Mark != problem.Key && b.Mark != problem.Try {
			if b.Ply%2 == 1 && b.remark == "" {
				b.rest[0] = strings.TrimPrefix(b.rest[0], problem.PlyNumber(b.Ply+1))
			}
			head, b.rest = head+" "+b.rest[0], nil
		}
		lines = append(lines, head)
		for _, line := range b.rest {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

func (s solution) branch(g game.Game, n *problem.Node) *branch {
	text, next, undo := s.play(g, &n.Step)
	defer undo()
	b := &branch{Node: n, moves: []string{text + n.Mark.Sign()}}
	isThreat := func(child *problem.Node) bool { return n.Outlook == problem.Threat && child.Ply == n.Ply+2 }
	threats := slices.DeleteFunc(slices.Clone(n.Next), func(child *problem.Node) bool { return !isThreat(child) })
	switch {
	case len(threats) > 0:
		b.remark = " (" + charset.OneLine(strings.Join(s.tree(next, threats, n.Ply), ", ")) + ")"
	case n.Outlook == problem.Zugzwang:
		b.remark = " " + zugzwangWords[s.Language]
	case n.Basis != "":
		b.remark = " {" + n.Basis + "}"
	case n.Forward != nil:
		b.remark = " & " + s.line(nil, &problem.ArrayLine{Line: problem.Line{Steps: n.Forward}, Array: -1})
	}
	b.rest = s.tree(next, slices.DeleteFunc(slices.Clone(n.Next), isThreat), n.Ply)
	return b
}

// Intended writes play that an author has given in short algebraic, in English. Keys says that it begins with keys.
func Intended(p *problem.Problem, g game.Game, first []*problem.Node, keys bool) []string {
	first = shown(first)
	for _, n := range first {
		if keys {
			n.Mark = problem.Key
		}
	}
	return newSolution(p, problem.English, nil).tree(g, first, -1)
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
