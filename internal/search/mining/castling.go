package mining

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// A diagram gives each king and rook at home its right to castle, whereas the position of a place has none.

// castler is an image of a place that has such rights as a diagram, and so is an extra.
type castler struct {
	place, extra uint32
	image        int
}

func (s *search) isRook(p board.Piece) bool { return p.Kind == s.engine.Standard[board.Rook] }

// allowCastling gives back the castling that tables take from the rules.
func (s *search) allowCastling(m tablebase.Material, mayIgnore bool) error {
	// In chess a pawn that becomes a rook has no right.
	if s.engine == nil || s.isOrthodox && !slices.ContainsFunc(m.Men(), s.isRook) {
		return nil
	}
	start, err := s.Game.Read("", s.Options)
	if err != nil {
		return err
	}
	s.homes.Geometry = start.Geometry
	if !start.Castling.King[board.White] && !start.Castling.King[board.Black] {
		return nil
	}
	// The usual castling needs a rook. If one comes after all, the search begins again.
	s.ignoresCastling = mayIgnore && s.engine.Preserves(board.White, fairy.UsualManners) &&
		s.engine.Preserves(board.Black, fairy.UsualManners) &&
		!slices.ContainsFunc(m.Men(), func(p board.Piece) bool { return s.isRook(p) || piece.IsPawn(p.Kind) })
	if s.ignoresCastling {
		return nil
	}
	s.rules.RestoreCastling()
	for sq, unit := range start.Units() {
		if s.isRook(unit) || piece.IsKing(unit.Kind) {
			s.homes.Put(sq, unit)
		}
	}
	return nil
}

// surveyCastlers adds the diagrams with rights to the extras.
func (w *worker) surveyCastlers(from, to uint32) {
	var cursor tablebase.Cursor
	var found []castler
	for place := from; place < to; place++ {
		if w.get(place) == void {
			continue
		}
		w.Seek(&cursor, place)
		for i := range w.Symmetries() {
			if at := w.imageOf(&cursor.At, i); w.grantsRights(&at, w.sideAt(place)) {
				found = append(found, castler{place, w.locateExtra().target, i})
			}
		}
	}
	w.reserve(int64(len(found)) * linkBytes)
	w.lock.Lock()
	defer w.lock.Unlock()
	w.castlers = append(w.castlers, found...)
}

func (t *table) imageOf(at *tablebase.Squares, image int) (turned tablebase.Squares) {
	to := &t.Symmetries()[image]
	for man := range t.men {
		turned[man] = to[at[man]]
	}
	return turned
}

// grantsRights reports whether a diagram has rights that can matter, and if so sets it up.
func (w *worker) grantsRights(at *tablebase.Squares, toMove board.Side) bool {
	var atHome board.Set
	for man, unit := range w.men {
		if w.homes.At(at[man]).Is(unit.Side, unit.Kind) {
			atHome = atHome.With(at[man])
		}
	}
	if atHome.IsEmpty() {
		return false
	}
	w.arrange(at, toMove)
	without := w.game.Key()
	for sq := range atHome.All() {
		w.general.RenewRight(sq)
	}
	return w.game.Key() != without
}
