package deduce

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// A skeleton stands for the positions of a game between two moves by pawns. Only the pawns have squares. A king or an
// officer has a range, which holds all squares on which it can have been. It is in nobody's way, unless it has the
// right to castle or is still locked in on its square of the diagram. Units that officers have captured are left out,
// since they could only be in the way. So every game, read backwards, is a series of skeletons.

// rover is a king or an officer, with its range by kind. The victim of a pawn may be of several kinds.
type rover struct {
	side   board.Side
	ranges [board.King + 1]uint64
}

func (r *rover) squares() (all uint64) {
	for _, squares := range r.ranges {
		all |= squares
	}
	return all
}

// frame is what stands still in a skeleton.
type frame struct {
	pawns [2]uint64
	// unmoved holds the units that may castle, and locked the rovers that cannot have moved.
	unmoved [2]orthodox.Units
	locked  uint64
}

type skeleton struct {
	frame
	rovers []rover
	// laterWalls are those round which the ranges were last spread.
	laterWalls uint64
}

func skeletonOf(p *unmove.Position) (s skeleton) {
	for sq := range bitboard.Squares(p.Occupied()) {
		unit, bit := p.At(sq), bitboard.Of(sq)
		switch {
		case unit.Kind == board.Pawn:
			s.pawns[unit.Side] |= bit
		case p.Unmoved&bit != 0:
			s.unmoved[unit.Side].Toggle(unit.Kind, bit)
		default:
			r := rover{side: unit.Side}
			r.ranges[unit.Kind] = bit
			s.rovers = append(s.rovers, r)
			if !mayHaveCastled(unit, sq) {
				s.locked |= bit
			}
		}
	}
	s.laterWalls = bitboard.All
	s.spread()
	return s
}

// mayHaveCastled reports whether a king or a rook stands where castling puts it. It may have jumped there.
func mayHaveCastled(unit board.Piece, sq board.Square) bool {
	for _, wing := range wings {
		king, rook := board.Orthodox.CastlingTargets(wing)
		if unit.Kind == board.King && sq == homeOf(unit.Side, king) ||
			unit.Kind == board.Rook && sq == homeOf(unit.Side, rook) {
			return true
		}
	}
	return false
}

func (f *frame) castlers(side board.Side) uint64 {
	return f.unmoved[side].King | f.unmoved[side].Straight
}

func (f *frame) walls() uint64 {
	return f.pawns[board.White] | f.pawns[board.Black] | f.castlers(board.White) | f.castlers(board.Black) | f.locked
}

// atHome returns the frame of the units that have never moved.
func (f *frame) atHome() frame {
	home := frame{unmoved: f.unmoved}
	for side := range bothSides {
		home.pawns[side] = f.pawns[side] & rank(side, 1)
	}
	return home
}

func guardedByPawns(side board.Side, pawns uint64) uint64 {
	return advance(side, towardsFileA, pawns) | advance(side, towardsFileH, pawns)
}

// standingKing returns the king of a side if it stands still, and else nothing.
func (s *skeleton) standingKing(side board.Side) uint64 {
	for i := range s.rovers {
		if r := &s.rovers[i]; r.side == side && r.ranges[board.King] != 0 {
			return r.ranges[board.King] & s.locked
		}
	}
	return s.unmoved[side].King
}

// closedTo returns the squares from which a unit cannot have moved. A king was never checked by a unit that has not
// moved, and no other unit had the move while it gave a contact check to a standing king.
func (f *frame) closedTo(unit board.Piece, enemyKing uint64) uint64 {
	enemy, closed := unit.Side.Other(), f.walls()
	if unit.Kind == board.King {
		closed |= guardedByPawns(enemy, f.pawns[enemy]&rank(enemy, 1)) | f.unmoved[enemy].Guarded(enemy, bitboard.All)
	} else if enemyKing != 0 {
		closed |= contacts(board.Piece{Side: enemy, Kind: unit.Kind}, bitboard.First(enemyKing))
	}
	return closed
}

// rangeFrom returns the squares from which a king or an officer can have come to some others. Only the fresh ones can
// lead further for an officer. A king has not moved into the check of a pawn, but may have moved out of it.
func (f *frame) rangeFrom(unit board.Piece, squares, fresh, enemyKing uint64) uint64 {
	walls, open := f.walls(), ^f.closedTo(unit, enemyKing)
	if unit.Kind == board.King {
		checked := guardedByPawns(unit.Side.Other(), f.pawns[unit.Side.Other()])
		for fresh = squares; fresh != 0; squares |= fresh {
			fresh = bitboard.Around(fresh&^checked) & open &^ squares
		}
	}
	for fresh &= squares; fresh != 0; {
		further := orthodox.Attacks(unit, bitboard.Lowest(fresh), walls) & open &^ squares
		squares, fresh = squares|further, fresh&(fresh-1)|further
	}
	return squares
}

// opened returns the squares from which a unit has a new move, because a wall has gone.
func (s *skeleton) opened(unit board.Piece) uint64 {
	walls := s.walls()
	gone := s.laterWalls &^ walls
	if gone&(gone-1) != 0 {
		return bitboard.All
	}
	if gone == 0 {
		return 0
	}
	return gone | orthodox.Attacks(unit, bitboard.Lowest(gone), walls)
}

// unlock keeps the largest group of locked rovers of which none can have been the last to arrive.
func (s *skeleton) unlock() {
	for before := uint64(0); before != s.locked; {
		before = s.locked
		for i := range s.rovers {
			r := &s.rovers[i]
			if r.squares()&s.locked == 0 {
				continue
			}
			for kind, sq := range r.ranges {
				if sq&s.locked == 0 {
					continue
				}
				unit := board.Piece{Side: r.side, Kind: board.Kind(kind)}
				if s.rangeFrom(unit, sq, sq, s.standingKing(r.side.Other())) != sq {
					s.locked &^= sq
				}
			}
		}
	}
}

// spread lets the rovers go back as far as they can. It fails if the pawns have left one of them no square.
func (s *skeleton) spread() bool {
	locked := s.locked
	s.unlock()
	if s.locked != locked {
		s.laterWalls = bitboard.All
	}
	walls, kings := s.walls(), [2]uint64{s.standingKing(board.White), s.standingKing(board.Black)}
	// Most rovers of one kind share their range.
	var last [2][board.King + 1]struct{ before, after uint64 }
	for i := range s.rovers {
		r := &s.rovers[i]
		if r.squares()&s.locked != 0 {
			continue
		}
		for kind, squares := range r.ranges {
			known := &last[r.side][kind]
			if squares != 0 && squares != known.before {
				unit := board.Piece{Side: r.side, Kind: board.Kind(kind)}
				fresh := s.opened(unit)
				if squares&(squares-1) == 0 {
					fresh = squares // it may be a victim that has just been put back
				}
				known.before, known.after = squares, s.rangeFrom(unit, squares&^walls, fresh, kings[r.side.Other()])
			}
			if squares != 0 {
				r.ranges[kind] = known.after
			}
		}
		if r.squares() == 0 {
			return false
		}
	}
	s.laterWalls = walls
	return true
}

// count returns the number of a side's units.
func (s *skeleton) count(side board.Side) int {
	n := bitCount(s.pawns[side] | s.castlers(side))
	for i := range s.rovers {
		if s.rovers[i].side == side {
			n++
		}
	}
	return n
}
