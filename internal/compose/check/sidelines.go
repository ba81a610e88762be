package check

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/search/study"
)

// checkSideLines tests the tries and side lines of a study as far as a brief search proves, and notes the rest.
func (t *test) checkSideLines() {
	if !t.isStudy() || t.isOver() {
		return
	}
	isOpen := false
	for i := range t.Phases {
		phase := &t.Phases[i]
		isMain := phase.Purpose == intention.Solution
		if l := t.studyOf(&phase.Play); l == nil || phase.Purpose == intention.SetPlay {
			isOpen = isOpen || !isMain
		} else if !l.provesSideLines(phase.First, isMain, false) {
			isOpen = true
		}
	}
	if isOpen {
		t.Notes = append(t.Notes,
			"not verified: the outcome of some side lines, in which only the moves and signs are checked")
	}
}

// provesSideLines reports whether it is proved that each try fails, each refutation refutes, and all other side lines
// keep the hero's result. What is proved false is a misprint.
func (l *mainLine) provesSideLines(moves []*problem.Node, isMain, inTry bool) bool {
	proved := true
	for _, m := range moves {
		code := game.Code(l.at, &m.Move)
		if code == 0 || l.ctx.Err() != nil {
			return false
		}
		isTry := m.Mark == problem.Try
		staysMain := isMain && !m.Aside && !isTry
		l.at.Play(code)
		l.path = append(l.path, m)
		if !staysMain && !l.provesClaim(m, inTry || isTry) {
			proved = false
		}
		if !l.provesSideLines(m.Next, staysMain, inTry || isTry) {
			proved = false
		}
		l.path = l.path[:len(l.path)-1]
		l.at.Undo()
	}
	return proved
}

// provesClaim searches after a try or a refutation. Other moves of a side line are not searched.
func (l *mainLine) provesClaim(m *problem.Node, inTry bool) bool {
	source := l.Source[m]
	isRefutation := inTry && m.Side != l.Hero && !source.Bad && (source.Good || source.Refutes)
	if m.Mark != problem.Try && !isRefutation || m.Random ||
		slices.ContainsFunc(l.path[:len(l.path)-1], func(before *problem.Node) bool {
			return before.Side != l.Hero && l.Source[before].Bad
		}) {
		return false
	}
	trial := l.Trial
	trial.Effort = study.Brief
	c, known, err := trial.Prove(l.ctx, l.at, nil)
	switch {
	case err != nil || !known:
		return false
	case !c.Achieves(l.Aim, l.Hero):
	case isRefutation:
		l.misprint(source, l.Spell(l.path...)+" is no refutation ("+c.Basis+")")
	case len(l.path) == 1:
		l.misprint(source, l.Spell(m)+" is marked as a try, but it works ("+c.Basis+")")
	default:
		// Later on, the sign may mark a loss of time.
		return false
	}
	return true
}
