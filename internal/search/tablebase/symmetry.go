package tablebase

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// image gives the square to which a symmetry of the board takes each.
type image [board.MaxSquares]board.Square

// imageOf mirrors the files with bit 0 and the ranks with bit 1, and exchanges them with bit 2.
func imageOf(g board.Geometry, bits int) (to image) {
	for sq := range board.Square(g.Size()) {
		file, rank := g.File(sq), g.Rank(sq)
		if bits&1 != 0 {
			file = g.Files - 1 - file
		}
		if bits&2 != 0 {
			rank = g.Ranks - 1 - rank
		}
		if bits&4 != 0 {
			file, rank = rank, file
		}
		to[sq] = g.Square(file, rank)
	}
	return to
}

func (to *image) of(squares board.Set) (images board.Set) {
	for sq := range squares.All() {
		images = images.With(to[sq])
	}
	return images
}

// takes reports whether the image of one unit's play is that of another.
func (r *Rules) takes(to *image, p, q board.Piece) bool {
	promotes := func(p board.Piece) board.Set {
		return r.Where(func(sq board.Square) bool { return r.engine.Promotes(p.Side, p.Kind, sq) })
	}
	if to.of(r.squaresOf(p)) != r.squaresOf(q) || to.of(promotes(p)) != promotes(q) {
		return false
	}
	for from, ways := range r.waysOf(p) {
		others := r.waysOf(q)[to[from]]
		for _, w := range ways {
			w.Crossed, w.Hurdles, w.To, w.Victim = to.of(w.Crossed), to.of(w.Hurdles), to[w.To], to[w.Victim]
			if len(ways) != len(others) || !slices.Contains(others, w) {
				return false
			}
		}
	}
	return true
}

// keeps reports whether a symmetry leaves the play of some material as it is, perhaps with the colours exchanged.
// That holds if the rules are even, and it keeps the ways of all units that may come: then it takes moves to moves.
func (r *Rules) keeps(to *image, men []board.Piece, recoloured bool) bool {
	if !r.Even || r.Plain || r.engine == nil || to.of(r.engine.Holes) != r.engine.Holes {
		return false
	}
	for _, p := range men {
		kinds := []board.Kind{p.Kind}
		if piece.IsPawn(p.Kind) {
			kinds = append(kinds, r.engine.Promotees...)
		}
		for _, p.Kind = range kinds {
			q := p
			if recoloured {
				q.Side = p.Side.Opposite()
			}
			if piece.NeedsRule(p.Kind) || !r.takes(to, p, q) {
				return false
			}
		}
	}
	return true
}

// symmetries lists those that keep the play of some material, the identity first.
func (r *Rules) symmetries(men []board.Piece) []image {
	images := Images(r.Geometry)
	all := []image{images[0]}
	for _, to := range images[1:] {
		if r.keeps(&to, men, false) {
			all = append(all, to)
		}
	}
	return all
}

// recolouring returns the symmetry by which material is looked up with the colours exchanged, or nil. Of two
// such twins the one is kept in which White has more men, or else the stronger.
func (r *Rules) recolouring(m Material) *image {
	men := m.men()
	split := slices.IndexFunc(men, func(p board.Piece) bool { return p.Side != board.White })
	if split < 0 {
		return nil
	}
	white, black := men[:split], men[split:]
	stronger := func(a, b board.Piece) int { return cmp.Compare(r.places[b.Kind], r.places[a.Kind]) }
	if to := imageOf(r.Geometry, 2); cmp.Or(len(white)-len(black), slices.CompareFunc(white, black, stronger)) < 0 &&
		r.keeps(&to, men, true) {
		return &to
	}
	return nil
}
