package theme

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// isContested reports whether one side defends, as in battle play and studies.
func (l *Line) isContested() bool {
	s := l.Stipulation
	return s.Study != problem.NoStudy || s.Play.IsBattle() && !s.Play.IsSeries()
}

// isWilled reports whether what a side does is the author's choice, and not just resistance.
func (l *Line) isWilled(side board.Side) bool { return side == l.Hero || !l.isContested() }

// isHunted reports whether a unit is the defender's king, which goes wherever it can.
func (l *Line) isHunted(unit board.Piece) bool {
	return piece.IsKing(unit.Kind) && !l.isWilled(unit.Side)
}

func (l *Line) last() *problem.Node { return l.Moves[len(l.Moves)-1] }

// length is the number of the last move.
func (l *Line) length() int { return (l.last().Ply + 1) / 2 }

// thematicLines leaves out the by-play. Help play, series and games have none. Of a study the main lines remain, and of
// battle play the lines of full length that are free of duals.
func thematicLines(twins ...*Twin) (lines []*Line) {
	for _, t := range twins {
		full := 0
		for _, l := range t.Lines {
			full = max(full, l.length())
		}
		for _, l := range t.Lines {
			if l.isThematic(full) {
				lines = append(lines, l)
			}
		}
	}
	return lines
}

func (l *Line) isThematic(full int) bool {
	switch {
	case !l.isContested():
		return true
	case l.Stipulation.Study != problem.NoStudy:
		return !slices.ContainsFunc(l.Moves, func(m *problem.Node) bool { return m.Aside || m.Mark == problem.Try })
	case l.length() < full:
		return false
	}
	for i, m := range l.Moves[1:] {
		if m.Mark == problem.Refutation || !l.standsOut(m, l.Moves[i].Next) {
			return false
		}
	}
	return true
}

// standsOut reports whether a move is no dual. A promotion to a queen stands for the lesser ones that do the same.
func (l *Line) standsOut(m *problem.Node, choice []*problem.Node) bool {
	for _, other := range choice {
		switch {
		case other == m || other.Side != m.Side:
		case other.From != m.From || other.To != m.To:
			if m.Side == l.Hero {
				return false
			}
		case other.Promotion == board.Queen && m.Promotion != board.Queen:
			if m.Side == l.Hero || m.Next == nil || answersAll(m, other) {
				return false
			}
		}
	}
	return true
}

// answersAll reports whether a defence is met by all the answers to another.
func answersAll(defence, other *problem.Node) bool {
	return !slices.ContainsFunc(other.Next, func(m *problem.Node) bool {
		return !slices.ContainsFunc(defence.Next, func(n *problem.Node) bool { return routeOf(m) == routeOf(n) })
	})
}

// route is what makes a move the same in different positions.
type route struct {
	unit      board.Piece
	from, to  board.Square
	promotion board.Kind
}

func routeOf(m *problem.Node) route { return route{m.Piece, m.From, m.To, m.Promotion} }

// inThematicLines looks at each line that is not by-play.
func inThematicLines(find func(*Finder, *Line)) func(*Finder, *Twin) {
	return func(f *Finder, t *Twin) {
		for _, l := range thematicLines(t) {
			find(f, l)
		}
	}
}

// inCareers looks at each unit in each line that is not by-play.
func inCareers(find func(*Finder, *Line, *career)) func(*Finder, *Twin) {
	return inThematicLines(func(f *Finder, l *Line) {
		for _, c := range l.careers.all {
			find(f, l, c)
		}
	})
}

// precedes reports whether one move of the line comes before another.
func (l *Line) precedes(a, b *problem.Node) bool {
	return slices.Index(l.Moves, a) < slices.Index(l.Moves, b)
}

func (f *Finder) spellLines(lines ...*Line) string {
	var texts []string
	for _, l := range lines {
		texts = append(texts, f.Spell(l.Moves...))
	}
	return strings.Join(texts, "; ")
}
