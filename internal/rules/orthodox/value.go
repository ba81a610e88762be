package orthodox

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Position is a position with both kings, as a value, for searches that keep many.
type Position struct{ p position }

// PositionOf sets up the units. The unmoved kings and rooks may castle, and the pawn that has stepped, if there is
// one, may be captured en passant.
func PositionOf(units *[2]Units, toMove board.Side, unmoved, stepped uint64) Position {
	us, them := &units[toMove&1], &units[toMove&1^1]
	return Position{position{
		us: us.All(), them: them.All(), pawns: us.Pawns | them.Pawns, knights: us.Knights | them.Knights,
		diagonal: us.Diagonal | them.Diagonal, straight: us.Straight | them.Straight, unmoved: unmoved,
		ourKing: uint8(bitboard.Lowest(us.King)), theirKing: uint8(bitboard.Lowest(them.King)),
		side: uint8(toMove), doubleStepper: uint8(bitboard.Lowest(stepped) & 63),
	}}
}

// All returns the squares of the units.
func (a *Units) All() uint64 { return a.Pawns | a.Knights | a.Diagonal | a.Straight | a.King }

// Units returns the units of a side.
func (v *Position) Units(side board.Side) Units {
	p := &v.p
	own, king := p.us, p.ourKing
	if side != v.ToMove() {
		own, king = p.them, p.theirKing
	}
	return Units{own & p.pawns, own & p.knights, own & p.diagonal, own & p.straight, bitboard.Of(uint(king))}
}

// ToMove returns the side to move.
func (v *Position) ToMove() board.Side { return board.Side(v.p.side) }

// Occupied returns the squares of all units.
func (v *Position) Occupied() uint64 { return v.p.occupied() }

// Pawns returns the squares of all pawns.
func (v *Position) Pawns() uint64 { return v.p.pawns }

// HasRights reports whether a right to castle or to capture en passant is left.
func (v *Position) HasRights() bool { return v.p.unmoved&v.p.straight != 0 || v.p.doubleStepper != 0 }

// InCheck reports whether the side to move is in check.
func (v *Position) InCheck() bool { return v.p.checkers() != 0 }

// IsMate reports whether the side to move is mated.
func (v *Position) IsMate() bool { return v.p.isMate() }

// Moves appends the legal moves, the king's first.
func (v *Position) Moves(buffer []game.Move) []game.Move { return v.p.moves(buffer, &allMoves) }

// Play writes the position after m to next, which must not be v.
func (v *Position) Play(m game.Move, next *Position) { v.p.play(m, &next.p) }

// Key identifies the position.
func (v *Position) Key() game.Key { return v.p.key() }

// Game returns a game that starts here.
func (v *Position) Game() *Game { return &Game{plies: []ply{{position: v.p}}} }
