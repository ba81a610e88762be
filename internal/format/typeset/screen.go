package typeset

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

func onScreen(p *problem.Problem) solution {
	s := newSolution(p, p.Language, nil)
	s.isForScreen = true
	return s
}

// Twin sets the play of one twin piece by piece, for a screen that shows a part of it and points at its moves.
type Twin struct {
	solution solution
	openings openings
}

// TwinOf returns that of a part.
func TwinOf(p *problem.Problem, part *problem.Part) *Twin {
	s := onScreen(p)
	return &Twin{s, s.openingsOf(part)}
}

// Trees returns the rows of battle play.
func (t *Twin) Trees(phase problem.Phase, first []*problem.Node) []Row {
	return t.solution.tree(t.openings.begin(phase, -1), first, -1)
}

// Keys is Trees for the first moves alone.
func (t *Twin) Keys(phase problem.Phase, first []*problem.Node) []Row {
	s := t.solution
	s.keysOnly = true
	return s.tree(t.openings.begin(phase, -1), first, -1)
}

// Line returns the row of a line of help or series play.
func (t *Twin) Line(phase problem.Phase, line *problem.ArrayLine) Row {
	return Row{Words: t.solution.line(t.openings.begin(phase, line.Array), line)}
}

// ScreenText returns a solution as Twin sets it, with any verdict that a reader must know.
func ScreenText(p *problem.Problem, twins []problem.Findings) string {
	return strings.Join(onScreen(p).lines(twins), "\n")
}

// ScreenLaTeX returns the diagram environment of a problem, with that text.
func ScreenLaTeX(p *problem.Problem, twins []problem.Findings) string {
	return onScreen(p).diagram(twins)
}

// PlayText is ScreenText without verdicts, and in English, which is how an intended solution is best read again.
// It leaves out a twin without play, whose heading could be taken for a key.
func PlayText(p *problem.Problem, twins []problem.Findings) string {
	s := newSolution(p, problem.English, nil)
	s.isForScreen = true
	var lines []string
	for i := range twins {
		if slices.ContainsFunc(twins[i].Phases, hasPlay) {
			lines = append(lines, s.twin(&twins[i])...)
		}
	}
	return strings.Join(lines, "\n")
}
