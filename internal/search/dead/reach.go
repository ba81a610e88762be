package dead

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// unit is what may become of one unit in all future play.
type unit struct {
	board.Piece
	start uint64
	// squares holds all on which it may ever stand, and strayed those that a pawn may reach after a capture.
	squares, strayed uint64
	// attacks holds all that it may ever attack.
	attacks    uint64
	capturable bool
	// mobile says that it may have a move, if only one that stalemates.
	mobile bool
}

// reach bounds all future play. It supposes at first that no unit ever moves or is captured, and gives up as much of
// that as some move contradicts, until none does. By induction on the moves, no game then leaves these bounds, except
// with a move that stalemates.
type reach struct {
	units [2][]unit // the king comes first
	// walls holds the units that never move and are never captured.
	walls uint64
	// guarded holds the squares that a side attacks for ever, without its king and with it.
	guarded, barred [2]uint64
	// targets holds the squares on which a side's units may be captured.
	targets [2]uint64
	grown   bool
}

// find works out the bounds of a position without rights. It fails if a pawn may promote.
func (r *reach) find(p *orthodox.Position) bool {
	for side := board.White; side <= board.Black; side++ {
		own := p.Units(side)
		r.units[side] = r.units[side][:0]
		for _, squares := range [2]uint64{own.King, own.All() &^ own.King} {
			for sq := range bitboard.Indices(squares) {
				piece := board.Piece{Side: side, Kind: own.KindAt(sq)}
				r.units[side] = append(r.units[side], unit{Piece: piece, start: 1 << sq, squares: 1 << sq})
			}
		}
	}
	for r.grown = true; r.grown; {
		r.grown = false
		r.survey()
		for _, units := range r.units {
			for i := range units {
				u := &units[i]
				r.grow(u)
				if u.Kind == board.Pawn && u.squares&(bitboard.Rank1|bitboard.Rank8) != 0 {
					return false
				}
			}
		}
	}
	return true
}

func (r *reach) king(side board.Side) *unit { return &r.units[side][0] }

// survey works out the walls, guards and targets.
func (r *reach) survey() {
	r.walls = 0
	for side, units := range r.units {
		r.guarded[side], r.targets[side] = 0, 0
		for i := range units {
			u := &units[i]
			if !u.mobile && !u.capturable {
				r.walls |= u.start
			}
			if u.Kind != board.King {
				r.targets[side] |= u.squares
				r.guarded[side] |= u.guards()
			}
		}
		r.barred[side] = r.guarded[side] | units[0].guards()
	}
}

// guards returns the squares that the unit attacks from wherever it stands, with no room to interpose.
func (u *unit) guards() uint64 {
	if u.capturable {
		return 0
	}
	guards := bitboard.All
	for rest := u.squares; rest != 0 && guards != 0; rest &= rest - 1 {
		guards &= orthodox.Attacks(u.Piece, bitboard.Lowest(rest), bitboard.All)
	}
	return guards
}

// grow adds the moves and captures of a unit.
func (r *reach) grow(u *unit) {
	before := *u
	var captures uint64
	switch u.Kind {
	case board.Pawn:
		captures = r.growPawn(u)
	case board.King:
		captures = r.growKing(u)
	default:
		captures = r.growOfficer(u)
	}
	u.mobile = u.mobile || u.squares != u.start
	r.grown = r.grown || u.squares != before.squares || u.strayed != before.strayed || u.mobile != before.mobile
	enemies := r.units[u.Side.Other()][1:]
	for i := range enemies {
		if enemy := &enemies[i]; !enemy.capturable && enemy.squares&captures != 0 {
			enemy.capturable, r.grown = true, true
		}
	}
}

// growOfficer returns the squares on which the officer may capture. The enemy king stops no line, since it must
// not step back along it.
func (r *reach) growOfficer(u *unit) uint64 {
	walls := r.walls &^ r.king(u.Side.Other()).start
	for done := uint64(0); done != u.squares; {
		sq := bitboard.Lowest(u.squares &^ done)
		done |= 1 << sq
		u.attacks |= orthodox.Attacks(u.Piece, sq, walls)
		u.squares |= u.attacks &^ r.walls
	}
	return u.attacks
}

// growKing returns the squares on which the king may capture.
func (r *reach) growKing(u *unit) (captures uint64) {
	other := u.Side.Other()
	if !u.mobile {
		u.mobile = neighbours(bitboard.Lowest(u.start))&^r.barred[other]&^(r.walls&r.targets[u.Side]) != 0
		return 0
	}
	mayStalemate := r.onlyKingMoves(other)
	for done := uint64(0); done != u.squares; {
		sq := bitboard.Lowest(u.squares &^ done)
		done |= 1 << sq
		steps := neighbours(sq) &^ r.barred[other]
		if mayStalemate {
			steps &^= r.stalemates(u.Side, sq, steps&^captures)
		}
		captures |= steps
		u.squares |= steps &^ r.walls
	}
	return captures
}

func (r *reach) onlyKingMoves(side board.Side) bool {
	for _, u := range r.units[side][1:] {
		if u.mobile {
			return false
		}
	}
	return true
}

// stalemates returns those steps of a side's king, which is no wall, that leave the enemy king neither a move nor a
// discovered check wherever it stands. The enemy has no other unit that can move.
func (r *reach) stalemates(side board.Side, from uint, steps uint64) uint64 {
	ownWalls := r.walls & r.targets[side.Other()]
	for king := range bitboard.Indices(r.king(side.Other()).squares &^ neighbours(from) &^ (1 << from)) {
		flights := neighbours(king) &^ r.guarded[side] &^ ownWalls
		discovers := r.mayDiscover(side, from, king)
		for to := range bitboard.Indices(steps &^ neighbours(king) &^ (1 << king)) {
			if discovers || flights&^neighbours(to) != 0 {
				steps &^= 1 << to
			}
		}
		if steps == 0 {
			break
		}
	}
	return steps
}

// mayDiscover reports whether a side's unit that leaves a square may open a line to the enemy king.
func (r *reach) mayDiscover(side board.Side, from, king uint) bool {
	for _, u := range r.units[side][1:] {
		if u.Kind == board.Pawn || u.Kind == board.Knight {
			continue
		}
		open := orthodox.Attacks(u.Piece, king, r.walls)
		if open&^orthodox.Attacks(u.Piece, king, r.walls|1<<from)&u.squares != 0 {
			return true
		}
	}
	return false
}

// growPawn returns the squares on which the pawn may capture. A double step counts as two single ones, and so a
// capture en passant as one after the first.
func (r *reach) growPawn(u *unit) uint64 {
	stops := r.walls | r.stopsOnFile(u)
	for ahead := bitboard.Ahead(u.start, u.Side); ahead&^stops != 0; ahead = bitboard.Ahead(ahead, u.Side) {
		u.squares |= ahead
	}
	ahead := bitboard.Ahead(u.squares, u.Side)
	u.attacks = ahead&^bitboard.FileA>>1 | ahead&^bitboard.FileH<<1
	u.strayed |= u.attacks&r.targets[u.Side.Other()] | bitboard.Ahead(u.strayed, u.Side)&^r.walls
	u.squares |= u.strayed
	return u.attacks
}

// stopsOnFile returns squares that a pawn cannot enter before it has captured. It cannot pass a pawn that stays on
// its file for ever: neither the square from which an enemy starts, nor the last that a friend reaches.
func (r *reach) stopsOnFile(u *unit) (stops uint64) {
	file := bitboard.FileA << (bitboard.Lowest(u.start) & 7)
	for side := range r.units {
		for i := range r.units[side] {
			other := &r.units[side][i]
			switch {
			case other.start&file == 0 || other.Kind != board.Pawn || other.capturable || other.strayed != 0:
			case other.Side != u.Side:
				stops |= other.start
			case other != u && (other.start > u.start) == (u.Side == board.White):
				stops |= other.squares &^ bitboard.Ahead(other.squares, u.Side.Other())
			}
		}
	}
	return stops
}

func neighbours(sq uint) uint64 { return orthodox.Attacks(board.Piece{Kind: board.King}, sq, 0) }
