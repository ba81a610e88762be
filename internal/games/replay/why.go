package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// reason is why one man cannot make a move. Of several men, the one that comes nearest is the one that was meant.
type reason struct {
	nearness int
	text     string
}

const (
	offItsWalk = iota
	notOpen
	byRule
)

// written is a faulty move of a score, in the position where it is tried.
type written struct {
	notation.Written
	m     *variant.Match
	legal *notation.Position
	// mover is NoKind if any man may be meant.
	mover    board.Kind
	from, to notation.Place
}

// nameOf returns the name of the man with a letter.
func (w *written) nameOf(letter string) string { return w.m.Man(w.legal.Kind(letter)).Name }

// whyNot says why a text names no legal move.
func (w *written) whyNot() string {
	m := w.m
	if near := movesWhere(w.legal, func(p *notation.Move) bool { return w.legal.Goes(&w.Written, p) }); near != nil {
		return w.whyNotItsEnd(near)
	}
	g, side := m.Geometry(), m.ToMove()
	switch w.Manner {
	case notation.Castling:
		return w.whyNoCastling(m)
	case notation.Drop:
		return w.whyNoDrop(m)
	case notation.Swap:
		if w.exposesKing(w.fits) {
			return leavesCheck(m)
		}
		return fmt.Sprintf("%s cannot swap %s and %s", side, w.from, w.to)
	case notation.Walk, notation.Other, notation.Random, notation.Unreadable:
	}
	targets := g.Where(func(sq board.Square) bool { return w.to.Has(g, sq) })
	if w.Manner == notation.Other && !w.from.IsSquare() {
		if rule := forbids(m, targets.First(), targets.First()); rule != "" {
			return rule
		}
		return fmt.Sprintf("%s has no such move", side)
	}
	men := w.movers(m)
	if men.IsEmpty() {
		return w.whyNoMan(m)
	}
	best := reason{nearness: -1}
	for from := range men.All() {
		for to := range targets.All() {
			if r := w.whyNotBetween(m, from, to); r.nearness > best.nearness {
				best = r
			}
		}
	}
	if best.nearness == offItsWalk && (men.Count() > 1 || targets.Count() > 1) {
		return fmt.Sprintf("no %s of %s can go to %s", m.Man(m.At(men.First()).Kind).Name, side, w.to)
	}
	return best.text
}

// whyNoCapture is whyNot for a text such as RxP.
func (w *written) whyNoCapture() string {
	if near := movesWhere(w.legal, func(p *notation.Move) bool { return w.legal.Goes(&w.Written, p) }); near != nil {
		return w.whyNotItsEnd(near)
	}
	if w.movers(w.m).IsEmpty() {
		return w.whyNoMan(w.m)
	}
	return fmt.Sprintf("no %s of %s can capture any %s", w.m.Man(w.mover).Name, w.m.ToMove(), w.nameOf(w.Victim))
}

// movers returns the men of the side to move that the text may mean.
func (w *written) movers(m *variant.Match) board.Set {
	g := m.Geometry()
	return g.Where(func(sq board.Square) bool {
		unit := m.At(sq)
		return !unit.IsEmpty() && unit.Side == m.ToMove() && w.from.Has(g, sq) &&
			(w.mover == board.NoKind || unit.Kind == w.mover)
	})
}

func (w *written) whyNoMan(m *variant.Match) string {
	name := "man"
	if w.mover != board.NoKind {
		name = m.Man(w.mover).Name
	}
	text := fmt.Sprintf("%s has no %s", m.ToMove(), name)
	if w.from != (notation.Place{}) {
		text += " on " + w.from.String()
	}
	return text
}

func forbids(m *variant.Match, from, to board.Square) string {
	if m.Forbids == nil {
		return ""
	}
	return m.Forbids(m.Game, from, to)
}

func manOn(m *variant.Match, sq board.Square) string {
	if m.At(sq).Kind == board.Hole {
		return "the hole on " + m.Geometry().Name(sq)
	}
	return fmt.Sprintf("the %s on %s", m.Man(m.At(sq).Kind).Name, m.Geometry().Name(sq))
}

func (w *written) whyNotBetween(m *variant.Match, from, to board.Square) reason {
	g, engine := m.Geometry(), fairy.Within(m.Game)
	cannot := fmt.Sprintf("%s cannot go to %s", manOn(m, from), g.Name(to))
	rule := forbids(m, from, to)
	if engine == nil {
		if rule != "" {
			return reason{byRule, rule}
		}
		return reason{offItsWalk, cannot}
	}
	// reaches asks whether the man's own walk would lead there, were some others off the board.
	reaches := func(without board.Set) bool {
		engine.SupposeAway(without)
		defer engine.Undo()
		return slices.ContainsFunc(engine.Walk(m.ToMove(), from, m.At(from).Kind, nil), func(move fairy.Move) bool {
			return move.To() == to
		})
	}
	between := func(p *notation.Move) bool { return p.From == from && p.To == to }
	others, target := engine.Units().Without(from), m.At(to)
	open := reaches(board.Set{})
	switch {
	case rule != "" && (open || w.movers(m).Count() == 1):
		return reason{byRule, rule}
	case w.exposesKing(between):
		return reason{byRule, leavesCheck(m)}
	case open:
		return reason{byRule, fmt.Sprintf("%s by the rules of %s", cannot, m.Title)}
	case !reaches(others) && !reaches(others.Without(to)):
		if w.Takes && target.IsEmpty() && m.Man(w.mover).Letter == "P" {
			return reason{notOpen, "there is nothing to capture on " + w.to.String()}
		}
		return reason{offItsWalk, cannot}
	case !target.IsEmpty() && target.Side == m.ToMove():
		return reason{notOpen, fmt.Sprintf("%s is %s's own", manOn(m, to), m.ToMove())}
	}
	for sq := range others.All() {
		if reaches(board.SetOf(sq)) {
			return reason{notOpen, fmt.Sprintf("%s is blocked by %s", manOn(m, from), manOn(m, sq))}
		}
	}
	return reason{notOpen, fmt.Sprintf("the way of %s to %s is blocked", manOn(m, from), g.Name(to))}
}

// exposesKing reports whether some move that passes a test would be legal, but that it leaves the mover in check.
func (w *written) exposesKing(test func(*notation.Move) bool) bool {
	m, side := w.m, w.m.ToMove()
	return !m.Checkless && slices.ContainsFunc(movesWhere(w.legal.Among(m.Game, m.PseudoLegalMoves(nil)), test),
		func(p *notation.Move) bool {
			m.Play(p.Code)
			defer m.Undo()
			return m.InCheck(side)
		})
}

func (w *written) fits(p *notation.Move) bool { return w.legal.Fits(&w.Written, p) }

func leavesCheck(m *variant.Match) string {
	if m.InCheck(m.ToMove()) {
		return fmt.Sprintf("it leaves %s in check", m.ToMove())
	}
	return fmt.Sprintf("it exposes %s to check", m.ToMove())
}

// whyNotItsEnd is for a man that may go there, but not with that promotion, entry or put-back.
func (w *written) whyNotItsEnd(near []*notation.Move) string {
	m := w.m
	has := func(test func(*notation.Move) bool) bool { return slices.ContainsFunc(near, test) }
	switch {
	case w.exposesKing(w.fits):
		return leavesCheck(m)
	case w.PutBack.IsSquare() && has(func(p *notation.Move) bool { return p.PutBack != board.NoSquare }):
		return fmt.Sprintf("the %s cannot be put back on %s", m.Man(near[0].Captured.Kind).Name, w.PutBack)
	case w.Note != "" && near[0].Effects != nil:
		return "its effects are otherwise: it is " + inOwnLetters(w.legal).Short(near[0])
	case w.PutBack.IsSquare():
		return "the move puts no man back"
	case w.Note != "":
		return "the move has no such effect"
	case has(func(p *notation.Move) bool { return p.Promotion != board.NoKind }):
		name := w.nameOf(cmp.Or(w.Promotion, w.Enters))
		return fmt.Sprintf("the %s cannot become a %s", m.Man(near[0].Piece.Kind).Name, name)
	case w.Enters != "":
		return fmt.Sprintf("no %s can enter with this move", w.nameOf(w.Enters))
	}
	return "the move is no promotion"
}

func (w *written) whyNoCastling(m *variant.Match) string {
	engine, side := fairy.Within(m.Game), m.ToMove()
	if engine == nil || engine.NoCastling {
		return m.Title + " has no castling"
	}
	if !engine.HasRights(side, w.Wing) {
		return fmt.Sprintf("%s has lost the right to castle on that side", side)
	}
	king, kingTo, rook, _ := engine.CastlingSquares(side, w.Wing)
	for sq := min(king, rook) + 1; sq < max(king, rook); sq++ {
		if !m.At(sq).IsEmpty() {
			return "castling is blocked by " + manOn(m, sq)
		}
	}
	switch rule := forbids(m, king, kingTo); {
	case rule != "":
		return rule
	case m.InCheck(side):
		return "a king in check may not castle"
	}
	for sq := min(king, kingTo); sq <= max(king, kingTo) && !m.Checkless; sq++ {
		if sq != king && engine.WouldBeInCheck(side, king, sq) {
			return "the king would be in check on " + m.Geometry().Name(sq)
		}
	}
	return fmt.Sprintf("%s cannot castle now by the rules of %s", side, m.Title)
}

func (w *written) whyNoDrop(m *variant.Match) string {
	side, kind, to := m.ToMove(), w.mover, m.Geometry().Square(w.to.File-1, w.to.Rank-1)
	switch {
	case kind == board.NoKind || !slices.ContainsFunc(m.Now().Hand, func(unit board.Piece) bool {
		return unit.Is(side, kind)
	}):
		return fmt.Sprintf("%s has no such man in hand", side)
	case !m.At(to).IsEmpty():
		return fmt.Sprintf("%s is not empty", w.to)
	case m.InCheck(side):
		return leavesCheck(m)
	}
	return fmt.Sprintf("the %s may not be dropped on %s", m.Man(kind).Name, w.to)
}

// hint guesses what has gone wrong with a move that is not legal.
func (w *written) hint() string {
	m, text := w.m, w.misprintOf(nil)
	// Only a plain change of sides is tried: a Pass is not defined within a turn of several moves.
	if side := m.ToMove(); isChess(m) && m.TurnLength == nil && !m.InCheck(side) {
		m.Pass()
		defer m.Undo()
		if _, err := w.legal.At(m.Game).Read(w.Bare); err == nil {
			text += fmt.Sprintf("; %s could play it, so a move of %s may be missing", side.Other(), side)
		}
	}
	return text
}

// misprintOf names the legal moves, other than one, that have the signs of the text and differ from it in one
// character. A path may differ in one square.
func (w *written) misprintOf(except *notation.Move) string {
	g, own := w.m.Geometry(), inOwnLetters(w.legal)
	near := movesWhere(w.legal, func(p *notation.Move) bool {
		if p == except || p.IsCapture() != w.Takes && (!w.Terse || w.Takes) {
			return false
		}
		if w.Manner == notation.Other {
			return w.from.IsSquare() && (w.from.Has(g, p.From) || w.to.Has(g, p.To) ||
				w.from.Has(g, p.To) || w.to.Has(g, p.From))
		}
		text, s := notation.CutSigns(own.Standard(p))
		return (s.Check || s.Mate) == (w.Check || w.Mate) && (s.Mate || !w.Mate) && differInOne(text, w.Bare)
	})
	const useful = 3
	if len(near) == 0 || len(near) > useful {
		return ""
	}
	return "; perhaps " + choices(w.legal, near)
}

func differInOne(a, b string) bool {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return strings.EqualFold(a[i+1:], b[i+1:])
		}
	}
	return false
}
