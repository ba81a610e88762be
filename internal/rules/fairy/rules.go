package fairy

import (
	"slices"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// RuleSet holds the rules of one problem. Conditions write to it through Rules until Begin; from then
// on it is only read, and all threads share it.
type RuleSet struct {
	piece.Board
	// Start is the position before the first move.
	Start board.Setup
	// Underworld lists the units that start under others. A condition that uses them sets it to nil.
	Underworld []board.Placed
	OwnPieces  []problem.OwnPiece
	// Goals are those of the stipulation.
	Goals []problem.Goal
	// Lengths holds, by manner, the square of the length of moves that are not measured from departure to arrival.
	Lengths [manners]Measure
	// Defender is the side that a plain Maximummer binds, or Neutral if the stipulation has no such side.
	Defender board.Side
	// Alternating promises that no side moves twice running, except after Game.Idle.
	Alternating bool
	array       startArray

	// Standard gives the kind that takes the place of each orthodox one.
	Standard [board.King + 1]board.Kind
	// Promotees are the kinds that a pawn may become. Left nil, they are the standard officers and
	// the fairy officers of the diagram, and then FurtherPromotees.
	Promotees, FurtherPromotees []board.Kind
	PromotionSquares            [2]board.Set
	Holes                       board.Set
	// Born holds the attributes that every new unit has, and Unspoken those that notation leaves out.
	Born, Unspoken board.Attributes
	// Awaited holds the attributes of units that are not on the board at the start, but may come.
	Awaited board.Attributes

	// SingleRule says that just one rule has added hooks.
	SingleRule bool
	// Commoners says that kings are not royal of themselves, and so may be many or none.
	Commoners bool
	// KingsMayLack says that a diagram needs no kings.
	KingsMayLack bool
	// KingsMayFall lets a move rid its side of its king.
	KingsMayFall bool
	// KingsAreSpared forbids a move that rids the opponent of his king.
	KingsAreSpared bool
	// MayStartInCheck accepts a diagram in which the side to move gives check.
	MayStartInCheck bool
	// ColourBlind makes Game.Observed count the observers of both sides.
	ColourBlind bool
	// NoCastling takes away orthodox castling.
	NoCastling bool
	// CastlesByStages tests each square that a castling king crosses by playing a move there, with its effects.
	CastlesByStages bool
	// CastlesTwoSquares takes the king two squares towards his rook, whatever the width of the board.
	CastlesTwoSquares bool
	// CastlesThroughCheck says, by side, that only the finished castling is tested for check.
	CastlesThroughCheck [2]bool
	// NoEnPassant lays no pawn open by its double step.
	NoEnPassant bool
	// Excused reports whether the move just played may leave its side in check, as in the middle of some turns.
	Excused func(*Game) bool

	// Walks gives kinds other tables than their usual ones, by side.
	Walks map[board.Kind][2]*piece.Table
	// Stuck judges a position without a legal move, if that is not mate or stalemate as usual.
	Stuck func(*Game) game.Result

	hooks
	endings []Ending
	skipped atomic.Pointer[string]
	// ended is as the Err of a context, or nil.
	ended      func() error
	identifies bool
	kinds      []board.Kind
	slots      int
	// firstBuried is the slot of the first unit in the underworld, or 0 if there is no underworld.
	firstBuried Slot

	// allInquiries lacks only those of PlyInquiry.
	allInquiries []Inquiry

	tables [2][256]*piece.Table
	// sights holds the attacks as the shortcuts take them.
	sights [2][256]*piece.Table
	// words holds their Words, and inWords says, by side, that no kind lacks them.
	words   [2][256]*piece.WordAttacks
	inWords [2]bool
	// attackers holds, by side and square, from where a unit of any kind might capture there.
	attackers [2][board.MaxSquares]board.Set
	// crossings holds, by side and square, what the ways that capture there cross. Hops says that some need hurdles.
	crossings [2][board.MaxSquares]board.Set
	hops      [2]bool
	// rightsAt holds the castling rights that a change on each square ends.
	rightsAt [board.MaxSquares]rights
	// castlingPaths holds, by side and wing, the squares that must be empty, and kingHomes where the king starts.
	castlingPaths [2][2]board.Set
	kingHomes     [2]board.Square
	// promotesOn holds, by side and kind, the squares on which it promotes.
	promotesOn [2][256]board.Set
	everywhere board.Set
}

// NewRuleSet returns the orthodox rules for play from s, with whatever fairy pieces it has.
func NewRuleSet(s *board.Setup) *RuleSet {
	b := &RuleSet{
		Board: piece.Board{Geometry: s.Geometry}, Start: *s, Defender: board.Black,
		array: startArray{number: board.OrthodoxArray},
	}
	for kind := range b.Standard {
		b.Standard[kind] = board.Kind(kind)
	}
	b.everywhere = s.Where(func(board.Square) bool { return true })
	for side := board.White; side <= board.Black; side++ {
		b.PromotionSquares[side] = s.Where(func(sq board.Square) bool { return s.Rank(sq) == s.HomeRank(side.Other()) })
	}
	// On fewer files the king would not go two squares towards each corner.
	b.NoCastling = s.Files < board.Orthodox.Files
	b.manners = make([]Effect, firstOwnManner)
	return b
}

// Introduce says that these kinds can appear or lend their walks, besides the standard kinds,
// those of the diagram and the promotees.
func (b *RuleSet) Introduce(kinds ...board.Kind) {
	for _, kind := range kinds {
		if !slices.Contains(b.kinds, kind) {
			b.kinds = append(b.kinds, kind)
		}
	}
}

// Kinds lists all kinds that can appear. It is complete once play has begun.
func (b *RuleSet) Kinds() []board.Kind { return b.kinds }

// Everywhere returns all squares of the board.
func (b *RuleSet) Everywhere() board.Set { return b.everywhere }

// GiveUp says that a rule has left a question open for want of room, so that no verdict is complete.
func (b *RuleSet) GiveUp(cause string) { b.skipped.Store(&cause) }

// Skipped implements game.Annotator.
func (b *RuleSet) Skipped() string {
	if cause := b.skipped.Load(); cause != nil {
		return *cause
	}
	return ""
}

// Identify makes units remember their diagram squares.
func (b *RuleSet) Identify() { b.identifies = true }

// Identifies reports whether they do.
func (b *RuleSet) Identifies() bool { return b.identifies }

// Table returns the ways of a kind that can appear, for the side that moves it.
func (b *RuleSet) Table(side board.Side, kind board.Kind) *piece.Table { return b.tables[side&1][kind] }

// NewUnit returns a unit that was not in the diagram.
func (b *RuleSet) NewUnit(side board.Side, kind board.Kind) Unit {
	return b.UnitOf(board.Piece{Side: side, Kind: kind, Attributes: b.Born}, board.NoSquare)
}

// UnitOf returns the unit for a piece that starts on a square.
func (b *RuleSet) UnitOf(p board.Piece, origin board.Square) Unit {
	u := Unit{Side: p.Side, Kind: p.Kind, Attributes: p.Attributes}
	if piece.IsKing(p.Kind) && !b.Commoners {
		u.Attributes |= board.Royal
	}
	if b.identifies {
		u.Origin = origin
	}
	return u
}

func (b *RuleSet) pieceOf(u Unit) board.Piece {
	unspoken := b.Unspoken | board.HasCaptured | board.Unmoved
	if piece.IsKing(u.Kind) {
		unspoken |= board.Royal
	}
	return board.Piece{Side: u.Side, Kind: u.Kind, Attributes: u.Attributes &^ unspoken}
}

// IsFairyOfficer reports whether a pawn may become a kind just because the problem has it.
func IsFairyOfficer(kind board.Kind) bool {
	return piece.IsPromotee(kind) && !piece.IsPawn(kind) && !piece.IsKing(kind)
}

// close works out all that follows from what the conditions have written.
func (b *RuleSet) close() {
	officers := slices.Clone(b.Standard[board.Knight:board.King])
	b.Introduce(board.Pawn, board.Knight, board.Bishop, board.Rook, board.Queen, board.King)
	b.Introduce(b.Standard[board.Pawn:]...)
	for _, unit := range b.Start.Units() {
		b.Introduce(unit.Kind)
		if IsFairyOfficer(unit.Kind) {
			officers = append(officers, unit.Kind)
		}
	}
	if b.Promotees == nil {
		b.Promotees = append(officers, b.FurtherPromotees...)
	}
	b.Promotees = slices.Compact(slices.Sorted(slices.Values(b.Promotees)))
	b.Introduce(b.Promotees...)
	for side := board.White; side <= board.Black; side++ {
		b.inWords[side] = true
		for _, kind := range b.kinds {
			if b.tables[side][kind] = b.Walks[kind][side]; b.tables[side][kind] == nil {
				b.tables[side][kind] = b.Board.Table(side, kind, b.OwnPieces)
			}
			b.sights[side][kind] = b.sightOf(side, kind)
			b.words[side][kind] = b.sights[side][kind].Words
			b.inWords[side] = b.inWords[side] && b.words[side][kind] != nil
			for sq, from := range b.sights[side][kind].Attackers {
				b.attackers[side][sq] = b.attackers[side][sq].Union(from)
				b.crossings[side][sq] = b.crossings[side][sq].Union(b.sights[side][kind].Crossings[sq])
			}
			b.hops[side] = b.hops[side] || b.tables[side][kind].Hops
			if piece.IsReversed(kind) {
				b.promotesOn[side][kind] = b.PromotionSquares[side.Other()]
			} else if piece.IsPawn(kind) {
				b.promotesOn[side][kind] = b.PromotionSquares[side]
			}
		}
	}
	b.placeRights()
	if b.Excused != nil {
		b.Both().add(byExcuse, func(*sideHooks) {})
	}
	b.hooks.close()
	if b.circular && !b.SingleRule {
		b.sides[board.White].breakCircles()
		b.sides[board.Black].breakCircles()
	}
}
