package repair

import (
	"context"
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// edits yields the versions with one more change, the more economical first.
func (v *Version) edits(ctx context.Context) iter.Seq[*Version] {
	if isProofGame(v.Problem) {
		return v.gameEdits(ctx)
	}
	return func(yield func(*Version) bool) {
		for _, some := range []iter.Seq[*Version]{v.removals(), v.rotations(), v.shifts(), v.replacements(),
			v.additions(true), v.relocations(), v.additions(false), v.shortenings(ctx), v.lengthenings(ctx)} {
			for edited := range some {
				if edited != nil && !yield(edited) {
					return
				}
			}
		}
	}
}

// changed makes a change to the diagram, or is nil if that cannot be.
func (v *Version) changed(c problem.Change) *Version {
	twinned := problem.Problem{Diagram: v.Problem.Diagram, Conditions: v.Problem.Conditions, ZeroPosition: true,
		Twins: []problem.Twin{{Changes: []problem.Change{c}}}}
	parts, err := twinned.Parts()
	if err != nil {
		return nil
	}
	edited := v.copy(popeye.TwinText(v.notation(), &parts[0]))
	edited.Problem.Diagram, edited.lastChange = parts[0].Diagram, c
	return edited
}

func (v *Version) removals() iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		for sq, unit := range v.Problem.Diagram.Units() {
			if !piece.IsRoyal(unit) && !yield(v.changed(problem.Change{Kind: problem.RemoveUnit, From: sq})) {
				return
			}
		}
	}
}

// stock lists the units that may be put on the board: orthodox ones, and those that the problem has.
// The lightest come first.
func (v *Version) stock() (units []board.Piece) {
	for kind := board.Pawn; kind < board.King; kind++ {
		units = append(units, board.Piece{Side: board.Black, Kind: kind}, board.Piece{Side: board.White, Kind: kind})
	}
	for _, unit := range v.Problem.Diagram.Units() {
		for _, unit.Side = range []board.Side{unit.Side, unit.Side.Opposite()} {
			if !piece.IsRoyal(unit) && !slices.Contains(units, unit) {
				units = append(units, unit)
			}
		}
	}
	slices.SortStableFunc(units, func(a, b board.Piece) int { return weightOf(a) - weightOf(b) })
	return units
}

func mayStand(d *board.Diagram, unit board.Piece, sq board.Square) bool {
	return !piece.IsPawn(unit.Kind) || d.Rank(sq)%(d.Ranks-1) != 0
}

// putting yields a version for each unit of the stock on each square that suits.
func (v *Version) putting(suits func(unit, there board.Piece) bool) iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		d := &v.Problem.Diagram
		for _, unit := range v.stock() {
			for sq := range board.Square(d.Size()) {
				if suits(unit, d.At(sq)) && mayStand(d, unit, sq) &&
					!yield(v.changed(problem.Change{Kind: problem.AddUnit, To: sq, Unit: unit})) {
					return
				}
			}
		}
	}
}

func (v *Version) additions(pawns bool) iter.Seq[*Version] {
	return v.putting(func(unit, there board.Piece) bool {
		return there.IsEmpty() && pawns == (unit.Kind == board.Pawn)
	})
}

func (v *Version) replacements() iter.Seq[*Version] {
	return v.putting(func(unit, there board.Piece) bool {
		return !there.IsEmpty() && !piece.IsRoyal(there) && unit != there
	})
}

func (v *Version) relocations() iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		d := &v.Problem.Diagram
		for steps := 1; steps < max(d.Files, d.Ranks); steps++ {
			for from, unit := range d.Units() {
				for to := range board.Square(d.Size()) {
					files, ranks := d.File(to)-d.File(from), d.Rank(to)-d.Rank(from)
					if max(files, -files, ranks, -ranks) == steps && d.At(to).IsEmpty() &&
						mayStand(d, unit, to) && !yield(v.relocated(from, to)) {
						return
					}
				}
			}
		}
	}
}

func (v *Version) relocated(from, to board.Square) *Version {
	edited := v.changed(problem.Change{Kind: problem.MoveUnit, From: from, To: to})
	edited.loosen(from)
	return edited
}

// loosen lets the unit that stood on a square make its first move from wherever it now stands.
func (v *Version) loosen(from board.Square) {
	for label, moves := range v.plays {
		v.plays[label] = mapped(moves, func(m *problem.Node) bool {
			m.Loose = m.Loose || m.From == from && !m.Castles
			return m.From != from && m.To != from
		})
	}
}

// mayTurn reports whether the board may be turned or shifted. Twins would have to be rewritten.
func (v *Version) mayTurn() bool { return v.Problem.Twins == nil && v.Problem.Start == nil }

// rotations rotate and mirror the board.
func (v *Version) rotations() iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		for s := problem.Rotate90; s <= problem.MirrorA8H1 && v.mayTurn(); s++ {
			if !yield(v.turned(problem.Change{Kind: problem.Transform, Symmetry: s},
				func(sq board.Square) board.Square { return s.Image(v.Problem.Diagram.Geometry, sq) })) {
				return
			}
		}
	}
}

func (v *Version) shifts() iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		d := &v.Problem.Diagram
		for files := 1 - d.Files; files < d.Files && v.mayTurn(); files++ {
			for ranks := 1 - d.Ranks; ranks < d.Ranks; ranks++ {
				from := d.Square(max(0, -files), max(0, -ranks))
				c := problem.Change{Kind: problem.Shift, From: from, To: d.Step(from, files, ranks)}
				if c.From != c.To &&
					!yield(v.turned(c, func(sq board.Square) board.Square { return d.Step(sq, files, ranks) })) {
					return
				}
			}
		}
	}
}

// turned takes the play along. The known cooks are dropped, as they are few and soon found again.
func (v *Version) turned(c problem.Change, image func(board.Square) board.Square) *Version {
	edited, fits := v.changed(c), true
	if edited == nil {
		return nil
	}
	edited.cooks, edited.sameBoard, edited.Problem.Options.NoCastling, edited.Problem.Options.EnPassant = nil,
		false, nil, nil
	for label, moves := range v.plays {
		edited.plays[label] = mapped(moves, func(m *problem.Node) bool {
			m.From, m.To, m.Choices = image(m.From), image(m.To), ""
			fits = fits && (m.From != board.NoSquare || m.Loose) && m.To != board.NoSquare
			return true
		})
	}
	for sq, unit := range edited.Problem.Diagram.Units() {
		fits = fits && mayStand(&edited.Problem.Diagram, unit, sq)
	}
	if !fits {
		return nil
	}
	return edited
}
