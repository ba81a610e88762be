package condition

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	define(Definition{
		Names: same("Imitator"),
		About: "Imitators stand on the squares that follow, and copy every move in length and direction. " +
			"A move or check is possible only if each imitator has " +
			"its own way clear, finds the hurdles that the mover needs, and ends on an empty square. " +
			"In castling they copy the king and then the rook. " +
			"When a hopper moves, though not when it checks, it can itself be an imitator's hurdle or stand in " +
			"its way. " +
			"A move that is not by the unit's own walk is copied as a leap. A pawn may promote to an imitator.",
		Takes: someSquares, Examples: []string{"@", "@ @ NoIProm"}, Setup: setUpImitators,
		Draw: func(c Stated, s *Sketch) { s.Imitators = board.SetOf(c.Squares...) },
		Caption: func(c Stated, t Text) []string {
			line := t.Word(c.Name)
			for _, sq := range c.Squares {
				line += " " + t.Name(sq)
			}
			return []string{line}
		},
	}, Definition{
		Names:   Names{"NoIProm", "OhneIUW", "SansIProm"},
		Printed: "NoIProm",
		About:   "Where there are imitators, a pawn may not promote to one.",
		Caption: func(c Stated, t Text) []string {
			if !c.with(Imitator) {
				return nil
			}
			return []string{t.Word(c.Name)}
		},
	})
}

// imitators keeps one more than the square of each in a slot. A slot with zero ends the row.
type imitators struct {
	*ruler
	first, end fairy.Slot
	// lists holds the remark that names the first so many imitators.
	lists []func(*fairy.Game) board.Notation
}

// TargetImitators is the variant in which the reader gives the imitators of position B.
const TargetImitators = "Target"

// InPositionB returns the conditions with which the target of an A-to-B game is drawn: with its own imitators.
func InPositionB(all problem.Conditions) problem.Conditions {
	if c := Imitator.In(all); c != nil && c.Variant(TargetImitators) != nil {
		all.Fairy = slices.Clone(all.Fairy)
		Imitator.In(all).Squares = c.Variant(TargetImitators).Squares
	}
	return all
}

// offBoard stands in the slot of an imitator that has been pushed over the edge.
const offBoard = uint64(board.NoSquare) + 1

func setUpImitators(r fairy.Rules, c Stated) error {
	for _, donor := range []ID{Annan, idNannaChess, idPointReflection, idBoleroInverse} {
		if c.with(donor) {
			return fmt.Errorf("imitators cannot follow the walks that %s lends", donor.name)
		}
	}
	if withKind(piece.Orphan, piece.Friend)(r.RuleSet) {
		return errors.New("imitators cannot follow the walks that orphans and friends borrow")
	}
	if squares := board.SetOf(c.Squares...); squares.Count() != len(c.Squares) {
		return errors.New("two imitators stand on one square")
	}
	im := &imitators{ruler: rulerOf(r.Geometry), first: r.Slots(r.Size() + 1)}
	im.end = im.first + fairy.Slot(r.Size())
	for count := range r.Size() + 1 {
		im.lists = append(im.lists, func(g *fairy.Game) board.Notation { return im.list(g, count) })
	}
	r.OnStart(func(g *fairy.Game) {
		for _, sq := range c.Squares {
			im.add(g, sq)
		}
	})
	if target := c.Variant(TargetImitators); target != nil {
		r.Redefine(problem.AToB, func(g *fairy.Game) (reached, judged bool) {
			var squares board.Set
			im.each(g, func(sq board.Square) bool { squares = squares.With(sq); return true })
			return false, squares != board.SetOf(target.Squares...)
		})
	}
	r.CastlesByStages = true
	r.Forbid(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return im.cannotCopy(g, side, m, !g.Unit(m.Victim()).IsRoyal())
	})
	r.Limit(fairy.Line, func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return im.cannotCopy(g, side, m, false)
	})
	r.Record(fairy.Imitators, im.follow)
	r.Require(im.standFree)
	if c.with(idActuatedRevolvingBoard) && r.Files == r.Ranks {
		images := quarterTurn(r.Geometry)
		r.Record(fairy.BoardTurn, func(g *fairy.Game) {
			im.move(g, func(sq board.Square) board.Square { return images[sq] })
		})
	}
	if !c.with(idNoIProm) {
		r.Promotion(fairy.Imitators, im.promoter(!c.with(idAntiCirce)))
		if len(c.All.Fairy) == 1 {
			r.DeclareLosses() // a pawn that becomes an imitator is no unit any more
			r.DeclareUnsteady()
		}
	}
	return checkVacant(r, c.Squares)
}

// each calls yield with the square of each imitator, which is NoSquare off the board.
func (im *imitators) each(g *fairy.Game, yield func(board.Square) bool) (all bool) {
	for slot := im.first; g.Get(slot) != 0; slot++ {
		if !yield(board.Square(g.Get(slot) - 1)) {
			return false
		}
	}
	return true
}

// add reports false if there are as many imitators as squares already.
func (im *imitators) add(g *fairy.Game, sq board.Square) bool {
	for slot := im.first; slot < im.end; slot++ {
		if g.Get(slot) == 0 {
			g.Set(slot, uint64(sq)+1)
			return true
		}
	}
	return false
}

func (im *imitators) move(g *fairy.Game, image func(board.Square) board.Square) (count int) {
	for slot := im.first; g.Get(slot) != 0; slot, count = slot+1, count+1 {
		if n := g.Get(slot); n != offBoard {
			g.Set(slot, uint64(image(board.Square(n-1)))+1)
		}
	}
	return count
}

func (im *imitators) follow(g *fairy.Game) {
	var files, ranks int
	if p := &g.Played; p.Manner() <= fairy.EnPassant {
		files, ranks = im.step(p.Start(), p.To())
	} else {
		for _, d := range g.EffectRecords() {
			if d.Action == board.Moved {
				across, up := im.step(d.From, d.To)
				files, ranks = files+across, ranks+up
			}
		}
	}
	g.Remark(im.lists[im.move(g, func(sq board.Square) board.Square { return g.Step(sq, files, ranks) })])
}

func (im *imitators) list(g *fairy.Game, count int) board.Notation {
	text := []byte("[I")
	for i := range fairy.Slot(count) {
		text = append(g.AppendName(text, board.Square(g.Get(im.first+i)-1)), ',')
	}
	text[len(text)-1] = ']'
	return board.Notation(text)
}

func (im *imitators) standFree(g *fairy.Game) bool { return im.each(g, g.IsVacant) }

// promoter adds the promotion to an imitator. A capturer that must be reborn cannot become one.
func (im *imitators) promoter(byCaptureToo bool) func(fairy.UnitTest) fairy.UnitTest {
	return func(next fairy.UnitTest) fairy.UnitTest {
		return func(g *fairy.Game, side board.Side, sq board.Square) bool {
			if !byCaptureToo && g.Played.Captures() || g.Choose(2) == 0 {
				return next(g, side, sq)
			}
			g.Remove(sq, "=I")
			return im.add(g, sq)
		}
	}
}

// cannotCopy reports whether a move is barred. If a hopper lingers, the imitators pass its square before it has left.
func (im *imitators) cannotCopy(g *fairy.Game, side board.Side, m fairy.Move, lingers bool) bool {
	from, occupied := m.Start(), g.Occupied().Without(m.From())
	if m.Manner() == fairy.Castling {
		return !im.copyCastling(g, side, board.Wing(m.Extra()))
	}
	if !im.copy(g, from, occupied, board.SetOf(m.To()), board.Set{}) {
		return true
	}
	ways, isOwnWalk := g.Table(side, g.Unit(m.From()).Kind).From[from], false
	first, _ := slices.BinarySearchFunc(ways, m.To(), func(w piece.Way, to board.Square) int {
		return int(w.To) - int(to)
	})
	for i := first; i < len(ways) && ways[i].To == m.To(); i++ {
		w := &ways[i]
		if w.Victim != m.Victim() || !w.IsOpen(occupied) || m.Captures() && !w.Captures || !m.Captures() && !w.Quiet {
			continue
		}
		hurdles := w.Hurdles.Union(board.SetOf(w.Victim).Without(w.To))
		met := occupied
		if lingers && !hurdles.IsEmpty() {
			met = g.Occupied()
		}
		isOwnWalk = true
		if im.copy(g, from, met, w.Crossed.Minus(hurdles), hurdles) {
			return false
		}
	}
	return isOwnWalk
}

// copy reports whether each imitator finds empty squares and hurdles around it where a unit on from has them.
func (im *imitators) copy(g *fairy.Game, from board.Square, occupied, empty, hurdles board.Set) bool {
	units := g.Units().Common(occupied)
	return im.each(g, func(at board.Square) bool {
		files, ranks := im.step(from, at)
		for sq := range empty.Union(hurdles).All() {
			image := g.Square(int(im.files[sq])+files, int(im.ranks[sq])+ranks)
			if at == board.NoSquare || image == board.NoSquare || empty.Has(sq) && occupied.Has(image) ||
				hurdles.Has(sq) && !units.Has(image) {
				return false
			}
		}
		return true
	})
}

// copyCastling lets the imitators go with the king, and from there with the rook.
func (im *imitators) copyCastling(g *fairy.Game, side board.Side, wing board.Wing) bool {
	kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(side, wing)
	occupied := g.Occupied().Without(kingFrom)
	return im.each(g, func(at board.Square) bool {
		slide := func(files int, occupied board.Set) bool {
			for step := min(1, max(-1, files)); files != 0 && at != board.NoSquare; files -= step {
				if at = g.Step(at, step, 0); occupied.Has(at) {
					return false
				}
			}
			return at != board.NoSquare
		}
		return slide(int(kingTo)-int(kingFrom), occupied) && slide(int(rookTo)-int(rookFrom),
			occupied.Without(rookFrom).With(kingTo))
	})
}
