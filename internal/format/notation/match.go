package notation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// distance is how far a text is from a move. Its parts add up, and the nearest moves are the ones that are meant.
type distance int

const (
	unsaid           distance = 1 << iota // a promotion, castling or drop is written by its squares alone
	looseEffects                          // the effects are not written as Popeye does, but name the right square
	noEffects                             // what is optional and not written has not happened
	wrongEffects                          // the text has effects that the move lacks
	wrongCaptureSign                      // or none where one is due
	noFit
)

// Meanings returns the moves that fit a text best, whatever its signs for check and mate.
// It also returns the text as it was read.
func (p *Position) Meanings(text string) ([]*Move, Written) {
	moves, w, _, _ := p.meanings(text)
	return moves, w
}

// meanings also returns how far the moves are, and the position with the letters in which they were found.
func (p *Position) meanings(text string) ([]*Move, Written, distance, *Position) {
	w := p.Scan(text)
	if moves, far, in := p.inAnyLetters(&w); moves != nil || !p.AnyCase {
		return moves, w, far, in
	}
	// A unit has up to two capitals.
	small := []rune(strings.ToLower(text))
	for _, capitals := range []int{1, 0, 2} {
		capitals = min(capitals, len(small))
		retyped := p.Scan(strings.ToUpper(string(small[:capitals])) + string(small[capitals:]))
		if moves, far, in := p.inAnyLetters(&retyped); moves != nil {
			return moves, retyped, far, in
		}
	}
	return nil, w, noFit, p
}

func (p *Position) inAnyLetters(w *Written) ([]*Move, distance, *Position) {
	if moves, far := p.nearest(w); moves != nil {
		return moves, far, p
	}
	for _, set := range p.Others {
		foreign := *p.Reader
		foreign.Style = p.In(set)
		in := &Position{&foreign, p.Moves, p.game}
		if moves, far := in.nearest(w); moves != nil {
			return moves, far, in
		}
	}
	return nil, noFit, p
}

func (p *Position) nearest(w *Written) (best []*Move, least distance) {
	least, letters := noFit-1, ""
	for i := range p.Moves {
		m := &p.Moves[i]
		if m.Spelling == w.Bare && w.Bare != "" {
			w.Terse, w.Victim = true, ""
			return []*Move{m}, 0
		}
		if m.Piece.IsEmpty() && m.Spelling == "" {
			continue
		}
		far := p.distance(w, m)
		// Only the long notation itself can tell some fairy moves.
		if far > 0 && (m.Effects != nil || m.Before != nil || m.Piece.Kind.IsFairy()) {
			if letters == "" {
				letters = letterByLetter(w.Bare)
			}
			if letters != "" && p.longOf(m) == letters {
				far = 0
				// Without its sign, a drop is meant only if no unit on the board can go there.
				if m.Manner == Drop {
					far = unsaid
				}
			}
		}
		if m.IsCapture() != w.Takes && w.Manner != Random && m.Manner != Drop {
			far += wrongCaptureSign
		}
		if far < least {
			least, best = far, best[:0]
		}
		if far == least {
			best = append(best, m)
		}
	}
	return best, least
}

// distance leaves the capture sign aside.
func (p *Position) distance(w *Written, m *Move) distance {
	arrival, ok := p.arrival(w, m)
	switch {
	case !ok:
		return noFit
	case w.Manner == Walk || w.Manner == Castling:
		return p.distanceOfEnd(w, m, w.Path[arrival].rest)
	}
	return 0
}

// Goes reports whether a move is that of the unit named to the square named, however it ends.
func (p *Position) Goes(w *Written, m *Move) bool {
	_, ok := p.arrival(w, m)
	return ok
}

// Fits is Goes for a move that also ends as written.
func (p *Position) Fits(w *Written, m *Move) bool { return p.distance(w, m) < wrongEffects }

// arrival is Goes, and returns which of the written squares the move arrives on.
func (p *Position) arrival(w *Written, m *Move) (int, bool) {
	g := p.Geometry
	switch w.Manner {
	case Unreadable:
		return 0, false
	case Castling:
		return 0, m.Castles && m.Wing == w.Wing
	case Swap:
		return 0, m.Manner == Swap && (p.swaps(w, m.From, m.To) || p.swaps(w, m.To, m.From))
	case Other:
		return 0, m.Spelling != "pass" && p.jumps(w, m)
	case Random:
		return 0, (w.Path == nil || w.Path[0].Has(g, m.From)) && p.leaves(w, m, w.Path != nil)
	case Walk, Drop:
	}
	if w.NamesOnlyVictim() && !p.calls(w.Victim, m.Captured.Kind) {
		return 0, false
	}
	mayDrop := w.Manner == Drop || w.Star && len(w.Path) == 1
	if m.Manner == Swap || m.Manner == Drop && !mayDrop || m.Manner != Drop && w.Manner == Drop && p.match != nil {
		return 0, false
	}
	// A unit that strays goes on from its arrival.
	for i := len(w.Path) - 1; i >= 0 && (m.Strays || i == len(w.Path)-1); i-- {
		if w.Path[i].Has(g, m.To) && passes(g, w.Path[:i], m) && p.leaves(w, m, i > 0 && w.Path[0].Has(g, m.From)) {
			return i, true
		}
	}
	return 0, false
}

// passes reports whether a move touches the squares that are written before its arrival, in their order.
func passes(g board.Geometry, path []Stop, m *Move) bool {
	touch := func(sq board.Square, touched bool) {
		if touched && len(path) > 0 && path[0].Has(g, sq) {
			path = path[1:]
		}
	}
	touch(m.From, true)
	touch(m.Via, m.Detours)
	touch(m.CapturedOn, m.IsCapture() && m.CapturedOn != m.To)
	return len(path) == 0
}

// leaves reports whether the head of a text names the mover. With its square written, no unit needs a letter.
func (p *Position) leaves(w *Written, m *Move, squareIsWritten bool) bool {
	if squareIsWritten && w.Head == "" {
		return true
	}
	if m.Castles && !squareIsWritten || m.Piece.IsEmpty() {
		return false
	}
	from, ok := p.origin(w.Head, m.Piece)
	return ok && from.Has(p.Geometry, m.From)
}

func (p *Position) swaps(w *Written, first, second board.Square) bool {
	stands := func(name string, at Stop, sq board.Square) bool {
		return at.Has(p.Geometry, sq) && (name == "" || p.calls(name, p.game.At(sq).Kind))
	}
	return stands(w.Head, w.Path[0], first) && stands(w.Victim, w.Path[1], second)
}

// jumps reports whether a move of a game without letters visits the squares named, in their order.
func (p *Position) jumps(w *Written, m *Move) bool {
	g, last := p.Geometry, len(w.Path)-1
	if last == 0 {
		return w.Path[0].Has(g, m.To)
	}
	via := w.Path[1:last]
	for _, e := range m.Effects {
		if len(via) > 0 && e.Action == board.Moved && via[0].Has(g, e.To) {
			via = via[1:]
		}
	}
	return len(via) == 0 && w.Path[0].Has(g, m.From) && w.Path[last].Has(g, m.To)
}

// distanceOfEnd judges what is written after the arrival: a promotion, and the effects of a fairy move.
func (p *Position) distanceOfEnd(w *Written, m *Move, rest string) (far distance) {
	change := LeadingChange(w.Bare)
	switch {
	case change != "" && !strings.HasPrefix(p.longOf(m), letterByLetter(change)):
		return wrongEffects
	case m.Enters != board.NoKind || m.PutBack != board.NoSquare || m.Effects == nil:
		far = p.distanceOfPlainEnd(w, m)
	case rest != "" && p.endsLong(m, strings.TrimSuffix(rest, change)):
		return 0
	default:
		far = p.distanceOfEffects(w, m, rest)
	}
	// In Chess960 a king's step may have the squares of a castling.
	if m.Promotion != board.NoKind && w.Promotion+w.Enters == "" || m.Castles && w.Manner != Castling {
		far += unsaid
	}
	return far
}

// endsLong reports whether the long notation of a move has the same after its arrival.
func (p *Position) endsLong(m *Move, rest string) bool {
	arrival := p.Name(m.To)
	if m.Castles {
		arrival = "0"
	}
	return strings.HasSuffix(strings.ToLower(p.longOf(m)), arrival+strings.ToLower(letterByLetter(rest)))
}

func (p *Position) distanceOfPlainEnd(w *Written, m *Move) distance {
	g, promotion, enters := p.Geometry, w.Promotion, w.Enters
	switch {
	case enters != "" && p.calls(promotion+"/"+enters, m.Promotion):
		// A hunter has a slash in its name.
		promotion, enters = promotion+"/"+enters, ""
	case promotion == "" && m.Promotion != board.NoKind && m.Enters == board.NoKind:
		// c1/S promotes, though it looks like an entry.
		promotion, enters = enters, ""
	case enters == "" && m.Promotion == board.NoKind:
		// Nc6H and Nc6(H) bring a man in, though they look like promotions.
		promotion, enters = "", promotion
	}
	switch {
	case promotion != "" && !p.calls(promotion, m.Promotion), enters != "" && !p.calls(enters, m.Enters),
		!w.Gate.Has(g, m.Gate), w.Note != "" && strings.IndexByte("@([", w.Note[0]) < 0:
		return noFit
	case w.Note != "" && (!w.PutBack.IsSquare() || !w.PutBack.Has(g, m.PutBack)):
		return wrongEffects
	case m.Enters != board.NoKind && enters == "", m.PutBack != board.NoSquare && w.Note == "", m.Manner == Other:
		return noEffects
	}
	return 0
}

// distanceOfEffects judges effects that are written in the author's own way, or not at all.
func (p *Position) distanceOfEffects(w *Written, m *Move, rest string) distance {
	name := cmp.Or(w.Promotion, w.Enters)
	promotes := p.calls(name, m.Promotion) || slices.ContainsFunc(m.Effects, func(e board.Effect) bool {
		return e.Action == board.Changed && p.calls(name, e.New.Kind)
	})
	switch {
	case name == "" || promotes:
	case m.Promotion != board.NoKind && !strings.HasPrefix(name, p.Letters(m.Promotion)):
		return noFit
	default:
		return wrongEffects
	}
	switch {
	case len(m.Effects) > 0 && strings.Contains(rest, p.lastSquare(m)):
		return looseEffects
	case w.Note == "" && len(rest) <= len(w.Path[len(w.Path)-1].rest):
		return noEffects
	}
	return wrongEffects
}

// lastSquare names where the last effect of a move happens.
func (p *Position) lastSquare(m *Move) string {
	last := &m.Effects[len(m.Effects)-1]
	if last.Action == board.Removed {
		return p.Name(last.From)
	}
	return p.Name(last.To)
}

// IsLong reports whether a text is the long notation of a move, letter by letter.
func (p *Position) IsLong(w *Written, m *Move) bool { return p.longOf(m) == letterByLetter(w.Bare) }
