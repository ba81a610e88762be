package piece

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// A step goes so many files and ranks.
type step struct{ files, ranks int }

func (s step) plus(t step) step { return step{s.files + t.files, s.ranks + t.ranks} }
func (s step) times(n int) step { return step{n * s.files, n * s.ranks} }

// steps is a set of directions.
type steps []step

// leap returns all images of a step under turning and mirroring.
func leap(x, y int) (found steps) {
	for _, s := range []step{{x, y}, {-x, y}, {x, -y}, {-x, -y}, {y, x}, {-y, x}, {y, -x}, {-y, -x}} {
		if !slices.Contains(found, s) {
			found = append(found, s)
		}
	}
	return found
}

func (s steps) and(t steps) steps { return slices.Concat(s, t) }

var (
	orthogonal, diagonal = leap(0, 1), leap(1, 1)
	// These two run round the compass, so that a neighbour in the list is the next turn.
	compass = steps{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}
	knight  = steps{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

	camel, zebra = leap(1, 3), leap(2, 3)
)

// turned returns the direction so many places round from the i-th.
func (s steps) turned(i, by int) step { return s[((i+by)%len(s)+len(s))%len(s)] }

func (o origin) after(sq board.Square, s step) board.Square { return o.Step(sq, s.files, s.ranks) }

// trace follows steps until they leave the board or lead back to the start, which ends the line.
func (o origin) trace(next func(i int, at board.Square) step) (line []board.Square) {
	for at := o.from; ; {
		if at = o.after(at, next(len(line), at)); at == board.NoSquare || at == o.from || len(line) == o.Size() {
			return line
		}
		line = append(line, at)
	}
}

// lines gives the rows of squares along which a unit looks.
type lines func(origin) [][]board.Square

// straight repeats each step.
func straight(directions steps) lines {
	return func(o origin) (all [][]board.Square) {
		all = make([][]board.Square, 0, len(directions))
		for _, s := range directions {
			all = append(all, o.trace(func(int, board.Square) step { return s }))
		}
		return all
	}
}

// circular turns the knight's step a little further each time, as the rose does.
func circular(o origin) (all [][]board.Square) {
	for first := range knight {
		for _, sense := range []int{-1, 1} {
			all = append(all, o.trace(func(i int, _ board.Square) step { return knight.turned(first, i*sense) }))
		}
	}
	return all
}

// trojan makes a knight's step, and goes on by its longer part.
func trojan(o origin) (all [][]board.Square) {
	for _, s := range knight {
		all = append(all, o.trace(func(i int, _ board.Square) step {
			return [2]step{s, step{s.files / 2, s.ranks / 2}.times(2)}[min(i, 1)]
		}))
	}
	return all
}

// alternating takes two steps by turns, one from each set, that add up to one of the sums.
func alternating(first, second, sums steps) lines {
	return func(o origin) (all [][]board.Square) {
		for _, a := range first {
			for _, b := range second {
				if slices.Contains(sums, a.plus(b)) {
					all = append(all, o.trace(func(i int, _ board.Square) step { return [2]step{a, b}[i%2] }))
				}
			}
		}
		return all
	}
}

func zigzag(directions, sums steps) lines { return alternating(directions, directions, sums) }

// The mao and the moa part each knight's step in two, so every second square of a line is a knight's.
var mao, moa = alternating(orthogonal, diagonal, knight), alternating(diagonal, orthogonal, knight)

// reflected follows the diagonals, and turns on an edge square at most so many times.
func reflected(most int) lines {
	return func(o origin) (all [][]board.Square) {
		for _, s := range diagonal {
			turns := 0
			all = append(all, o.trace(func(i int, at board.Square) step {
				if i == 0 || o.after(at, s) != board.NoSquare || turns == most {
					return s
				}
				turns++
				if o.after(at, step{s.files, 0}) == board.NoSquare {
					s.files = -s.files
				} else {
					s.ranks = -s.ranks
				}
				return s
			}))
		}
		return all
	}
}

// rebounding follows the diagonals, and turns once at the rim itself, which changes the square's colour.
func rebounding(o origin) (all [][]board.Square) {
	for _, s := range diagonal {
		turned := false
		all = append(all, o.trace(func(_ int, at board.Square) step {
			if turned || o.after(at, s) != board.NoSquare {
				return s
			}
			turned = true
			if o.after(at, step{s.files, 0}) == board.NoSquare {
				s.files = -s.files
				return step{0, s.ranks}
			}
			s.ranks = -s.ranks
			return step{s.files, 0}
		}))
	}
	return all
}

// upTo cuts each line after so many squares.
func (l lines) upTo(n int) lines {
	return func(o origin) [][]board.Square {
		all := l(o)
		for i, line := range all {
			all[i] = line[:min(n, len(line))]
		}
		return all
	}
}
