package anticipation

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Find is a twin in a collection that is like a twin of the problem.
type Find struct {
	Problem, Found *Setting
	Transformation Transformation
	// IsNear is true of the same position too.
	IsNear, IsSamePlay bool
	// CommonUnits counts those that agree, and Differences has all others.
	CommonUnits int
	Differences []Difference

	image       *image
	sharedMoves []move
}

// Difference is a unit that is moved or replaced, or that only one position has. Each is as on its own diagram.
type Difference struct{ Problem, Found board.Placed }

func (a alignment) find(n Nearness) *Find {
	f := &Find{
		Problem: a.image.of, Found: a.other, image: a.image, sharedMoves: a.other.shared(&a.image.play, a.shift),
		Transformation: Transformation{a.image.name, int(a.shift.file), int(a.shift.rank), a.image.exchanged},
	}
	f.CommonUnits, f.Differences = a.differences()
	f.IsNear = len(f.Differences) <= n.allows(f.CommonUnits)
	if n == Usual && isOtherPlay(&a.image.play, &a.other.play, f.sharedMoves) {
		// Light positions often look alike by chance, and their play shows it.
		f.IsNear = f.IsNear && 4*len(f.Differences) <= f.CommonUnits
	}
	f.IsSamePlay = isSamePlay(&a.image.play, &a.other.play, f.sharedMoves)
	return f
}

func (a alignment) differences() (common int, all []Difference) {
	own, others := slices.Clone(a.image.of.units), slices.Clone(a.other.units)
	placed := func(u unit, s *Setting) board.Placed {
		return board.Placed{Piece: u.Piece, Square: u.at.on(s.geometry)}
	}
	// pair takes the units that match out of both lists.
	pair := func(match func(image, other unit) bool) (pairs []Difference) {
		own = slices.DeleteFunc(own, func(u unit) bool {
			image := a.image.unit(u)
			image.at = image.at.plus(a.shift)
			i := slices.IndexFunc(others, func(other unit) bool { return match(image, other) })
			if i >= 0 {
				pairs = append(pairs, Difference{placed(u, a.image.of), placed(others[i], a.other)})
				others = slices.Delete(others, i, i+1)
			}
			return i >= 0
		})
		return pairs
	}
	common = len(pair(func(image, other unit) bool { return image == other }))
	moved := pair(func(image, other unit) bool { return image.Piece == other.Piece })
	replaced := pair(func(image, other unit) bool { return image.at == other.at })
	all = slices.Concat(moved, replaced)
	for _, u := range own {
		all = append(all, Difference{Problem: placed(u, a.image.of)})
	}
	for _, u := range others {
		all = append(all, Difference{Found: placed(u, a.other)})
	}
	return common, all
}

// class puts the same position first, then a near one with the same play, a near one, and the same play alone.
func (f *Find) class() int {
	switch {
	case len(f.Differences) == 0:
		return 0
	case f.IsNear && f.IsSamePlay:
		return 1
	case f.IsNear:
		return 2
	}
	return 3
}

// compare puts the nearer find first, and of equals that by the plainer transformation.
func (f *Find) compare(other *Find) int {
	return cmp.Or(f.class()-other.class(), len(f.Differences)-len(other.Differences),
		len(other.sharedMoves)-len(f.sharedMoves), other.CommonUnits-f.CommonUnits, f.image.order-other.image.order)
}

// Marked returns the squares of the differences on each of the two diagrams.
func (f *Find) Marked() (inProblem, inFound []board.Square) {
	for _, d := range f.Differences {
		if !d.Problem.IsEmpty() {
			inProblem = append(inProblem, d.Problem.Square)
		}
		if !d.Found.IsEmpty() {
			inFound = append(inFound, d.Found.Square)
		}
	}
	return inProblem, inFound
}
