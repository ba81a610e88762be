package captureplan

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// step is an event in the history of one file. A capture is a step of both its files.
type step struct {
	file int
	// The step that opens a file has a bit in taken for each side whose pawn an officer takes at home.
	opens bool
	taken uint8

	capture entry
	enters  bool
	// index is the place in the column that the captor leaves or enters.
	index  int
	victim board.Kind
}

// isOnRight reports whether the other file of a capture is that on the right.
func (t *step) isOnRight() bool { return t.enters != t.capture.isRightward() }

type pawn struct {
	side board.Side
	home int
}

// merger plays the histories of the files together, and so finds out which pawn does what.
type merger struct {
	*goal
	plan    Plan
	steps   [files][]step
	columns [files][]pawn
}

// merge makes a plan of steps that are given backwards.
func (g *goal) merge(steps []step) Plan {
	m := merger{goal: g}
	for _, t := range slices.Backward(steps) {
		if t.opens {
			m.open(t)
		} else {
			m.steps[t.file] = append(m.steps[t.file], t)
		}
	}
	// Some two neighbours always wait for each other: the leftmost file that waits at all waits for that on its right,
	// and not all can do so.
	for file := 0; file < files-1; file++ {
		left, right := m.steps[file], m.steps[file+1]
		if len(left) > 0 && left[0].isOnRight() && !right[0].isOnRight() {
			m.steps[file], m.steps[file+1] = left[1:], right[1:]
			m.capture(left[0], right[0])
			file = -1
		}
	}
	for file := range files {
		m.close(file)
	}
	return m.plan
}

func (m *merger) open(t step) {
	for side := board.White; side <= board.Black; side++ {
		fate := Fate{Square: square(t.file, pawnRank(side))}
		if t.taken>>side&1 != 0 {
			fate.End = TakenAtHome
		} else if m.walls>>fate.Square&1 == 0 {
			m.columns[t.file] = append(m.columns[t.file], pawn{side, t.file})
		}
		m.plan.Pawns[side][t.file] = fate
	}
}

func (m *merger) capture(left, right step) {
	exit, arrival := left, right
	if left.enters {
		exit, arrival = right, left
	}
	captor := m.columns[exit.file][exit.index]
	m.columns[exit.file] = slices.Delete(m.columns[exit.file], exit.index, exit.index+1)
	c := Capture{Side: captor.side, Pawn: captor.home, Victim: arrival.victim}
	c.From, c.To = captureSquares(left.file, left.capture)
	switch column := m.columns[arrival.file]; {
	case c.Victim == board.Pawn:
		c.VictimPawn = column[arrival.index].home
		m.end(column[arrival.index], TakenByPawn, c.To)
		column[arrival.index] = captor
	case arrival.capture.rank() == lastRank(captor.side):
		m.end(captor, Promotes, c.To)
	default:
		m.columns[arrival.file] = slices.Insert(column, arrival.index, captor)
	}
	m.plan.Captures = append(m.plan.Captures, c)
}

func (m *merger) close(file int) {
	target := m.goal.columns[file]
	first := -target.count(black)
	for _, p := range m.columns[file] {
		first += int(p.side)
	}
	for i, p := range m.columns[file] {
		if i < first || i >= first+target.length() {
			m.end(p, Promotes, square(file, lastRank(p.side)))
		} else {
			m.end(p, Stands, square(file, target.at(i-first).rank()))
		}
	}
}

func (m *merger) end(p pawn, end End, sq board.Square) { m.plan.Pawns[p.side][p.home] = Fate{end, sq} }
