package orthodox

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// A witness is a defence that would escape mate if the attacker passed. Most attacking moves do
// nothing against it: the same defence follows, and leads to the same position but for one unit
// standing elsewhere. This file selects the moves that might matter, so that only they are searched.
// The best witness is a check, the fatal anti-check, for then the mate must also parry.
//
// Call the attacking move's unit the helper. A move is selected if it checks, captures, promotes
// or interferes with the witness. After any other, a mate has to be a move
//
//   - by the helper again, from a square that the move brought within its reach;
//   - by another unit, possible already or with the helper out of its way. Then the helper must
//     guard the flights that this check leaves, or else hinder a parry of it;
//   - by a battery, of which the helper has become the rear piece or has left the line.
//
// All three are selected. The analysis sees through the attacker's own units and ignores his pins,
// so it credits him with more checks and guards than he has, and no mate is lost. Where it cannot
// tell why a check fails, it gives the witness up.
type witness struct {
	position // after the witness, with the attacker to move
	selected *selection

	king    uint
	opaque  uint64 // what stops a line: the defenders but their king
	parries uint64 // where a mating unit may arrive
	fronts  uint64 // the front pieces of batteries
	free    uint64 // the defenders that no unit now on the board can pin

	guarded, twice uint64
	checks         [8]uint64
	officers       [64]officer
}

// refutesMost plays the defence in passed, and reports whether it is a witness. If so, s picks the
// attacking moves, apart from checks, that it may not refute.
func (w *witness) refutesMost(passed *position, defence game.Move, s *selection) bool {
	// A double step could be captured en passant, and castling could mate.
	passed.play(defence, &w.position)
	if defence&(doubleStep|enPassant|castling) != 0 || w.unmoved&w.us != 0 || w.exposed() {
		return false
	}
	w.selected, w.king, w.parries = s, uint(w.theirKing), bitboard.All
	w.opaque = w.them &^ bitboard.Of(w.king)
	*s = selection{}
	s.selectInterference(passed, defence)
	s.arriveOn(w.them)
	if checkers := w.checkers(); checkers != 0 {
		w.parries = checkers | between[w.ourKing&63][bitboard.Lowest(checkers)&63]
		s.arriveOn(w.parries)
		s.to[board.King] = bitboard.All
	}
	rook, bishop := rookAttacks(w.king, w.opaque), bishopAttacks(w.king, w.opaque)
	w.checks[board.Knight], w.checks[board.Bishop] = knightAttacks[w.king&63], bishop
	w.checks[board.Rook], w.checks[board.Queen] = rook, rook|bishop
	for kind := board.Knight; kind <= board.Queen; kind++ {
		s.to[kind] |= w.checks[kind]
	}
	s.to[board.King] |= kingAttacks[w.king&63]
	return w.selectForBatteries() && w.selectForOfficers() && w.selectForPawns()
}

// selectInterference adds the moves that capture the unit of a defence, stand in its way, or take away its victim.
func (s *selection) selectInterference(passed *position, defence game.Move) {
	from, to := departure(defence), arrival(defence)
	target := bitboard.Of(to)
	s.from |= target & passed.them
	s.arriveOn(bitboard.Of(from) | between[from][to] | target)
}

// selectForBatteries looks along the lines of the riders that point at the king.
func (w *witness) selectForBatteries() bool {
	w.fronts, w.free = 0, w.opaque
	riders := w.us & w.ridersFacing(w.king)
	for ; riders != 0; riders &= riders - 1 {
		line := between[w.king&63][bitboard.Lowest(riders)&63]
		if theirs := line & w.them; theirs != 0 {
			if theirs&(theirs-1) == 0 {
				w.free &^= theirs
			}
			continue
		}
		ours := line & w.us
		w.selected.from |= ours
		if ours&(ours-1) == 0 {
			w.fronts |= ours
		}
	}
	return w.fronts&^(w.knights|w.diagonal|w.straight) == 0
}

func (w *witness) selectForOfficers() bool {
	guarded, twice, n := bitboard.Beside(advance(w.us&w.pawns, w.side)), uint64(0), 0
	if w.ourKing != noKing {
		guarded |= kingAttacks[w.ourKing&63]
	}
	for units := w.us & (w.knights | w.diagonal | w.straight); units != 0; units &= units - 1 {
		sq := bitboard.Lowest(units)
		kind, attacks := board.Knight, knightAttacks[sq&63]
		if w.knights&units&-units == 0 {
			kind, attacks = w.rider(sq, w.opaque)
		}
		w.officers[n&63] = officer{attacks, sq, kind}
		n++
		twice |= guarded & attacks
		guarded |= attacks
	}
	w.guarded, w.twice = guarded, twice
	for i := range n {
		o := &w.officers[i&63]
		unguarded := kingAttacks[w.king&63] &^ (guarded&^o.attacks | twice)
		checks := (w.checks[o.kind&7] | ifHas(w.fronts, o.square)) & w.parries
		for targets := o.attacks & checks; targets != 0; targets &= targets - 1 {
			to := bitboard.Lowest(targets)
			if !w.selectForCheck(o.square, to, emptyBoardAttacks(o.kind, to), unguarded) {
				return false
			}
		}
		// All moves of a front piece are selected already.
		if w.fronts&bitboard.Of(o.square) == 0 {
			w.selectSecondMoves(o, checks&^w.us&covers[w.king&63][o.kind&7].of(around(w.king, unguarded&^w.them)))
		}
	}
	return true
}

// selectSecondMoves selects the moves that bring an officer within reach of a square from which it might mate.
func (w *witness) selectSecondMoves(o *officer, squares uint64) {
	occupied := w.occupied() &^ bitboard.Of(o.square)
	for ; squares != 0; squares &= squares - 1 {
		sq := bitboard.Lowest(squares)
		if reach := attacksOf(o.kind, sq, occupied); reach&^w.selected.to[o.kind] != 0 &&
			w.attackers(w.free, sq, w.side, occupied) == 0 {
			w.selected.to[o.kind] |= reach
		}
	}
}

func attacksOf(kind board.Kind, sq uint, occupied uint64) uint64 {
	switch kind {
	case board.Knight:
		return knightAttacks[sq&63]
	case board.Bishop:
		return bishopAttacks(sq, occupied)
	case board.Rook:
		return rookAttacks(sq, occupied)
	}
	return rookAttacks(sq, occupied) | bishopAttacks(sq, occupied)
}

func (w *witness) selectForPawns() bool {
	checks, back := w.pawnChecks(w.king), w.side^1
	approach := advance(checks&w.parries, back)
	w.selected.to[board.Pawn] |= w.lastRank() | checks | approach | bitboard.Beside(approach)
	unguarded := kingAttacks[w.king&63] &^ w.guarded
	near := approach | bitboard.Beside(approach) | advance(approach, back)
	for pawns := w.us & w.pawns & near; pawns != 0; pawns &= pawns - 1 {
		from := bitboard.Lowest(pawns)
		ahead := advance(bitboard.Of(from), w.side)
		targets := (ahead|advance(ahead&w.thirdRank(), w.side))&^w.them | bitboard.Beside(ahead)&w.them
		for targets &= checks & w.parries; targets != 0; targets &= targets - 1 {
			to := bitboard.Lowest(targets)
			if bitboard.Of(to)&w.lastRank() == 0 {
				if !w.selectForCheck(from, to, pawnAttacks[w.side&1][to&63], unguarded) {
					return false
				}
				continue
			}
			for _, kind := range [...]board.Kind{board.Knight, board.Queen} {
				isCheck := w.checks[kind]&bitboard.Of(to) != 0
				if isCheck && !w.selectForCheck(from, to, emptyBoardAttacks(kind, to), unguarded) {
					return false
				}
			}
		}
	}
	return true
}

// selectForCheck selects the moves by other units that could turn a check into mate. The checking unit
// attacks at most reach on arrival, and none but it guards the unguarded neighbours of the king.
func (w *witness) selectForCheck(from, to uint, reach, unguarded uint64) bool {
	line := between[to&63][w.king&63]
	discovered := w.fronts&bitboard.Of(from) != 0
	if discovered {
		line = 0
	}
	inTheWay := (between[from&63][to&63] | bitboard.Of(to) | line) & w.us &^ bitboard.Of(from)
	if inTheWay&(inTheWay-1) != 0 {
		return true
	}
	switch flights := unguarded & (^w.them | bitboard.Of(to)) &^ reach; {
	case flights != 0:
		w.selectGuards(flights)
	case inTheWay != 0:
		w.selected.from |= inTheWay
	default:
		return !discovered && w.selectHindrances(from, to, line)
	}
	return true
}

// selectGuards selects the moves to squares from which a unit might guard all the flights.
func (w *witness) selectGuards(flights uint64) {
	first, pattern, to := bitboard.Lowest(flights), around(w.king, flights), &w.selected.to
	rook, bishop, covers := rookAttacks(first, w.opaque), bishopAttacks(first, w.opaque), &covers[w.king&63]
	to[board.Pawn] |= pawnAttacks[w.side&1^1][first&63]
	to[board.Knight] |= covers[board.Knight].of(pattern)
	to[board.Bishop] |= covers[board.Bishop].of(pattern) & bishop
	to[board.Rook] |= covers[board.Rook].of(pattern) & rook
	to[board.Queen] |= covers[board.Queen].of(pattern) & (rook | bishop)
	to[board.King] |= kingAttacks[first&63]
}

// selectHindrances finds a defender that captures a checking unit or blocks its line, and selects
// the moves that obstruct or pin that defender.
func (w *witness) selectHindrances(from, to uint, line uint64) bool {
	occupied, free := w.occupied()&^bitboard.Of(from), w.free&^bitboard.Of(to)
	parry, defenders := to, w.attackers(free, to, w.side, occupied)
	for ; defenders == 0; line &= line - 1 {
		if line == 0 {
			return false
		}
		parry = bitboard.Lowest(line)
		officers := w.attackers(free&^w.pawns, parry, w.side, occupied|bitboard.Of(to))
		defenders = officers | advance(bitboard.Of(parry), w.side)&w.pawns&free
	}
	defender := bitboard.Lowest(defenders)
	w.selected.arriveOn(between[defender&63][parry&63] | through[w.king&63][defender&63])
	return true
}
