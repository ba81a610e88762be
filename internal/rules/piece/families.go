package piece

import (
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// rider stops anywhere on its lines, up to the first unit.
func rider(l lines) walk { return hopper(l, hop{}) }

func leaper(directions steps) walk { return rider(straight(directions).upTo(1)) }

// hop says how a unit passes hurdles on a line.
type hop struct {
	hurdles int
	// before is the number of steps to the first hurdle, and beyond that from the last. Zero is any.
	before, beyond int
	// lame allows only every second square to be stopped on.
	lame bool
}

func hopper(l lines, h hop) walk {
	return func(o origin) []Way {
		all, squares := l(o), 0
		for _, line := range all {
			squares += len(line)
		}
		ways := make([]Way, 0, squares)
		for _, line := range all {
			ways = h.extend(ways, line, 0, nil)
		}
		return ways
	}
}

// extend appends the ways that pass the given hurdles, the last of which stands just before line[next].
func (h hop) extend(ways []Way, line []board.Square, next int, hurdles []board.Square) []Way {
	for i := next; i < len(line); i++ {
		switch {
		case slices.Contains(line[:i], line[i]): // a line that crosses itself has met this square before
		case len(hurdles) == h.hurdles:
			if (h.beyond == 0 || i-next+1 == h.beyond) && (!h.lame || i%2 == 1) {
				ways = append(ways, arrival(line[i], line[:i], hurdles...))
			}
		case hurdles != nil || h.before == 0 || i+1 == h.before:
			ways = h.extend(ways, line, i+1, append(slices.Clip(hurdles), line[i]))
		}
	}
	return ways
}

// grasshopper lands just behind the first unit on a line, and lion anywhere behind it.
func grasshopper(l lines) walk { return hopper(l, hop{hurdles: 1, beyond: 1}) }
func lion(l lines) walk        { return hopper(l, hop{hurdles: 1}) }

// locust captures the first unit on a line, and lands on the empty square behind it.
func locust(l lines) walk {
	return func(o origin) (ways []Way) {
		for _, line := range l(o) {
			for i := 1; i < len(line); i++ {
				crossed := board.SetOf(line[:i+1]...).Without(line[i-1])
				ways = append(ways, Way{Crossed: crossed, To: line[i], Victim: line[i-1], Captures: true})
			}
		}
		return ways
	}
}

func chinese(l lines) walk     { return divergent(rider(l), lion(l)) }
func argentinian(l lines) walk { return divergent(lion(l), rider(l)) }
func marine(l lines) walk      { return either(divergent(rider(l), either()), locust(l)) }

func marineLeaper(directions steps) walk {
	return either(divergent(leaper(directions), either()), locust(straight(directions).upTo(2)))
}

// bouncy is a knight that may leap on from an empty square of the edge, so many times.
func bouncy(bounces int) walk {
	return func(o origin) (ways []Way) {
		for _, first := range leaper(knight)(o) {
			ways = append(ways, first)
			if bounces == 0 || !o.IsOnEdge(first.To) {
				continue
			}
			for _, w := range bouncy(bounces - 1)(o.at(first.To)) {
				if w.To != first.To && !w.Crossed.Has(o.from) {
					w.Crossed = w.Crossed.With(first.To)
					ways = append(ways, w)
				}
			}
		}
		return ways
	}
}

// IsOnEdge reports whether a square lies on an outer file or rank.
func (b Board) IsOnEdge(sq board.Square) bool {
	return b.File(sq) == 0 || b.File(sq) == b.Files-1 || b.Rank(sq) == 0 || b.Rank(sq) == b.Ranks-1
}

// bent is a grasshopper that turns at the hurdle, either way, by so many eighths of a circle.
// With a half turn it stops before the hurdle.
func bent(directions steps, eighths int) walk {
	return func(o origin) (ways []Way) {
		for d, line := range straight(directions)(o) {
			heading := slices.Index(compass, directions[d])
			for i, hurdle := range line {
				for _, turn := range []int{-eighths, eighths} {
					if to := o.after(hurdle, compass.turned(heading, turn)); to != board.NoSquare {
						ways = append(ways, arrival(to, line[:i], hurdle))
					}
				}
			}
		}
		return ways
	}
}

// contrahamster backs away from a neighbour, as far as it likes.
func contrahamster(o origin) (ways []Way) {
	for d, line := range queenLines(o) {
		if hurdle := o.after(o.from, compass[d].times(-1)); hurdle != board.NoSquare {
			for i, to := range line {
				ways = append(ways, arrival(to, line[:i], hurdle))
			}
		}
	}
	return ways
}

// scarabeus leaves the first unit on a queen's line by one of the two most forward knight's steps.
func scarabeus(o origin) (ways []Way) {
	for d, line := range queenLines(o) {
		for i, hurdle := range line {
			for _, turn := range []int{-1, 0} {
				if to := o.after(hurdle, knight.turned(d, turn)); to != board.NoSquare {
					ways = append(ways, arrival(to, line[:i], hurdle))
				}
			}
		}
	}
	return ways
}

// bouncer rebounds from a unit, or from the rim, to twice its distance from it.
func bouncer(directions steps) walk {
	return func(o origin) (ways []Way) {
		for d, line := range straight(directions)(o) {
			back := straight(steps{directions[d].times(-1)})(o)[0]
			for i := range min(len(line)+1, len(back)) {
				ways = append(ways, arrival(back[i], slices.Concat(line[:i], back[:i]), line[i:min(i+1, len(line))]...))
			}
		}
		return ways
	}
}

// equi is the family that uses any unit as its hurdle. Given the step to the hurdle, onward gives those
// from it. A stoppable piece needs the other squares of its path empty, where that runs on queen's lines.
func equi(stoppable bool, onward func(step) steps) walk {
	return func(o origin) (ways []Way) {
		for hurdle := range board.Square(o.Size()) {
			for _, s := range onward(o.stepTo(hurdle)) {
				to := o.after(hurdle, s)
				if hurdle == o.from || to == board.NoSquare {
					continue
				}
				w := arrival(to, nil, hurdle)
				if stoppable {
					w.Crossed = w.Crossed.Union(o.between(hurdle)).Union(o.at(hurdle).between(to)).Without(to)
				}
				ways = append(ways, w)
			}
		}
		return ways
	}
}

func asFarAgain(s step) steps { return steps{s} }

func atRightAngles(s step) steps { return steps{{-s.ranks, s.files}, {s.ranks, -s.files}} }

// overShortLeap admits, as Popeye does, only the hurdles on a queen's line or up to so many leaps
// of a knight, camel or zebra away.
func overShortLeap(leaps int) func(origin, *Way) bool {
	reach := straight(knight.and(camel).and(zebra)).upTo(leaps)
	return func(o origin, w *Way) bool {
		hurdle := w.Hurdles.First()
		return o.isQueenLine(hurdle) || slices.ContainsFunc(reach(o), func(line []board.Square) bool {
			return slices.Contains(line, hurdle)
		})
	}
}

func alikeOnQueenLines(s step) steps {
	if !s.isQueenLine() {
		return nil
	}
	return leap(s.files, s.ranks)
}

// equallyLong returns all steps of the same length, so that 0,5 and 3,4 go together.
func equallyLong(s step) (found steps) {
	length := s.files*s.files + s.ranks*s.ranks
	for x := 0; 2*x*x <= length; x++ {
		if y := int(math.Sqrt(float64(length - x*x))); x*x+y*y == length {
			found = found.and(leap(x, y))
		}
	}
	return found
}

// leafhopper leaps as far as it is from some other unit.
func leafhopper(alike func(step) steps) walk {
	return func(o origin) (ways []Way) {
		for hurdle := range board.Square(o.Size()) {
			for _, s := range alike(o.stepTo(hurdle)) {
				if to := o.after(o.from, s); to != hurdle && to != board.NoSquare {
					ways = append(ways, arrival(to, nil, hurdle))
				}
			}
		}
		return ways
	}
}

func halfWayBack(s step) steps {
	if s.files%2 != 0 || s.ranks%2 != 0 {
		return nil
	}
	return steps{{-s.files / 2, -s.ranks / 2}}
}

func (o origin) stepTo(sq board.Square) step {
	return step{o.File(sq) - o.File(o.from), o.Rank(sq) - o.Rank(o.from)}
}

// between returns the squares passed on a queen's line to another, if there is one.
func (o origin) between(to board.Square) (passed board.Set) {
	if s := o.stepTo(to); o.isQueenLine(to) {
		unit := step{sign(s.files), sign(s.ranks)}
		for sq := o.after(o.from, unit); sq != to; sq = o.after(sq, unit) {
			passed = passed.With(sq)
		}
	}
	return passed
}

func sign(n int) int { return min(1, max(-1, n)) }

func (o origin) isQueenLine(to board.Square) bool { return o.stepTo(to).isQueenLine() }

func (s step) isQueenLine() bool {
	return s.files == 0 || s.ranks == 0 || s.files == s.ranks || s.files == -s.ranks
}

func onQueenLines(o origin, w *Way) bool { return o.isQueenLine(w.To) }

// oneEndOnEdge is the edgehog's rule.
func oneEndOnEdge(o origin, w *Way) bool { return o.IsOnEdge(o.from) != o.IsOnEdge(w.To) }

// byFile moves like the officer that starts the game on its file.
func byFile(o origin) []Way {
	array := [...]board.Kind{
		board.Rook, board.Knight, board.Bishop, board.Queen, board.King, board.Bishop, board.Knight, board.Rook,
	}
	return officers[array[o.File(o.from)%len(array)]](o)
}

func isKnightsMove(o origin, w *Way) bool { return !o.isQueenLine(w.To) }
