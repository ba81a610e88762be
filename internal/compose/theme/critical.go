package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The themes of a line piece that moves far enough for another unit.
const (
	Indian  = "indian"
	Bristol = "bristol"
)

func init() { define(inMainLines(Indian, indian), inMainLines(Bristol, bristol)) }

func inMainLines(name string, find func(*Finder, *Line)) Theme {
	return Theme{Name: name, InTwin: func(f *Finder, t *Twin) {
		for _, l := range t.mainLines() {
			find(f, l)
		}
	}}
}

// whileStays returns the moves of a line after one of them, until its unit moves again or is captured.
func whileStays(l *Line, i int) []*problem.Node {
	sq, later := l.Moves[i].To, l.Moves[i+1:]
	if end := slices.IndexFunc(later, func(m *problem.Node) bool { return m.From == sq || m.To == sq }); end >= 0 {
		return later[:end]
	}
	return later
}

// indian finds a critical move, a move to the square that it has crossed, and the firing of the battery so made. The
// open line must mean stalemate, or forbid a move that the other side makes meanwhile.
func indian(f *Finder, l *Line) {
	g := l.Begin().Geometry()
	for i, critical := range l.Moves {
		if critical.IsPass() || !isOfficer(critical.Piece.Kind) {
			continue
		}
		crossed, later := between(g, critical.From, critical.To), whileStays(l, i)
		for j, cut := range later {
			if cut.Side != critical.Side || !crossed.Has(cut.To) {
				continue
			}
			at := i + 1 + j
			fires := at + 1 + len(whileStays(l, at))
			if fires <= i+len(later) && isIndian(l, critical, at, fires) {
				f.Add(Indian, "%s", f.list(critical, cut, l.Moves[fires]))
			}
		}
	}
}

func isIndian(l *Line, critical *problem.Node, cut, fires int) bool {
	g, sq, needsCut := l.engine(), l.Moves[cut].To, false
	for i, m := range l.Moves[:fires+1] {
		if i > cut && !needsCut {
			needsCut = isBarredWithout(g, sq, critical, m)
		}
		if !follow(g, m) {
			return false
		}
	}
	return needsCut && l.Moves[fires].From == sq && checkersOf(g, critical.Side.Other()).Has(critical.To)
}

// isBarredWithout reports whether, without the unit on a square, the critical move would have given stalemate or would
// forbid the next move.
func isBarredWithout(g *fairy.Game, sq board.Square, critical, next *problem.Node) bool {
	side := critical.Side.Other()
	if g.ToMove() != side {
		return false
	}
	g.SupposeAway(board.SetOf(sq).Common(g.Units()))
	defer g.Undo()
	isByRear := func(p parry) bool { return p.from == critical.To }
	return !g.InCheck(side) && !g.CanMove() || next.Side == side && slices.ContainsFunc(checksAfter(g, next), isByRear)
}

// bristol finds a quiet move along a line, after which a piece of the same side follows it beyond its first square.
func bristol(f *Finder, l *Line) {
	g := l.Begin().Geometry()
	for i, clearance := range l.Moves {
		if clearance.IsPass() || clearance.IsCapture() || clearance.Check || !isOfficer(clearance.Piece.Kind) {
			continue
		}
		cleared, later := between(g, clearance.From, clearance.To), whileStays(l, i)
		for _, m := range later {
			if m.Side == clearance.Side && cleared.Has(m.To) && between(g, m.From, m.To).Has(clearance.From) {
				f.Add(Bristol, "%s", f.list(clearance, m))
			}
		}
	}
}
