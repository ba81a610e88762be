package fairy

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// RetroConstraints is what later play demands of the history of a position. The zero RetroConstraints demands nothing.
type RetroConstraints struct {
	// rights are those that must still be there.
	rights rights
	// barred has a bit for each kind of RuleSet.Kinds that cannot have moved last, but for the long steps below.
	barred uint64
	// steps lists the long steps that would make a difference.
	steps []lastStep
}

type lastStep struct {
	from, to board.Square
	allowed  bool
}

// Demanding returns the constraints of a position that has these rights, and perhaps a long step as its last move.
func Demanding(c *board.Castling, step *board.PawnStep) (h RetroConstraints) {
	for side := board.White; side <= board.Black; side++ {
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			if c.Allows(side, wing) {
				h.rights |= kingRight(side) | rookRight(side, wing)
			}
		}
	}
	if step != nil {
		h.barred, h.steps = ^uint64(0), []lastStep{{step.From, step.To, true}}
	}
	return h
}

// Key identifies h.
func (h *RetroConstraints) Key() game.Key {
	key := game.KeyOfAll(1<<55|uint64(h.rights), h.barred)
	for _, s := range h.steps {
		if n := 1<<54 | uint64(s.from)<<16 | uint64(s.to)<<8; s.allowed {
			key = key.With(game.KeyOf(n | 1))
		} else {
			key = key.With(game.KeyOf(n))
		}
	}
	return key
}

// HasUnmoved reports whether later play demands the castling right of the king or rook on a square.
func (g *Game) HasUnmoved(h *RetroConstraints, sq board.Square) bool {
	return h.rights&g.rightsAt[sq] != 0
}

// admits reports whether a move by a kind can have been the last.
func (g *Game) admits(h *RetroConstraints, kind board.Kind, m Move) bool {
	for _, s := range h.steps {
		if m.Manner() == LongStep && piece.IsPawn(kind) && s.from == m.Start() && s.to == m.To() {
			return s.allowed
		}
	}
	return h.barred == 0 || h.barred>>slices.Index(g.kinds, kind)&1 == 0
}

// supposeLast lets the side that is not to move have just moved a kind, perhaps in a long step.
func (g *Game) supposeLast(kind board.Kind, step *lastStep) {
	side := g.toMove.Other()
	g.Played, g.stepper = Played{Unit: Unit{Side: side, Kind: kind}, Side: side, At: board.NoSquare}, board.NoSquare
	if step != nil {
		g.OfferEnPassant(step.from, step.to)
	}
}

// tellingSteps returns the long steps that can just have been made, and might be answered en passant.
func (g *Game) tellingSteps() (steps []lastStep) {
	side := g.toMove.Other()
	h := &g.sides[side&1]
	men := g.men[side&1]
	if h.changesOf != 0 || !h.changesOn.IsEmpty() {
		men = g.Units()
	}
	for ; !men.IsEmpty(); men = men.Rest() {
		to := men.First()
		if u := g.Unit(to); (!u.Is(side) || !piece.IsPawn(u.Kind)) && !h.changesMover(u, to) {
			continue
		}
		// Another rule may have given it the walk of any pawn.
		for _, walker := range g.kinds {
			for from := range g.tables[side&1][walker].LongStarts(to).Minus(g.occupied).All() {
				step := lastStep{from: from, to: to}
				g.supposeLast(board.NoKind, &step)
				if g.mayAnswerStep() && !slices.Contains(steps, step) {
					steps = append(steps, step)
				}
			}
		}
	}
	return steps
}

// tellingKinds has a bit for each kind whose move would paralyse some unit of the side to move.
func (g *Game) tellingKinds() (kinds uint64) {
	if !g.tuned && g.recallsKind {
		return 1<<len(g.kinds) - 1
	}
	for men := g.men[g.toMove&1]; g.mindsLastKind(g.toMove) && !men.IsEmpty(); men = men.Rest() {
		kinds |= 1 << slices.Index(g.kinds, g.Unit(men.First()).Kind)
	}
	return kinds
}

// lastMovesWhere returns the constraints that admit just the last moves after which a test holds, and whether there
// are any. Some kinds may be barred from the start.
func (g *Game) lastMovesWhere(barred uint64, test func() bool) (h RetroConstraints, some bool) {
	all := uint64(1)<<len(g.kinds) - 1
	h.rights, h.steps, h.barred = g.rights, g.tellingSteps(), barred&all
	telling := g.tellingKinds()
	// The kinds that paralyse nothing are all alike.
	g.supposeLast(board.NoKind, nil)
	if all&^telling&^barred != 0 && !test() {
		h.barred |= all &^ telling
	}
	for left := telling &^ barred; left != 0; left &= left - 1 {
		g.supposeLast(g.kinds[bits.TrailingZeros64(left)], nil)
		if !test() {
			h.barred |= left & -left
		}
	}
	some = h.barred != all
	for i := range h.steps {
		step := &h.steps[i]
		kind := g.Unit(step.to).Kind
		if !piece.IsPawn(kind) {
			kind = g.Standard[board.Pawn] // it has changed on arrival
		}
		g.supposeLast(kind, step)
		step.allowed = test()
		some = some || step.allowed
	}
	return h, some
}

// AfterAnyLast reports whether a test holds after some last move, real or not, of a kind that later play
// admits, with any set of rights to castle.
func (g *Game) AfterAnyLast(later *RetroConstraints, test func() bool) bool {
	g.Suppose()
	defer g.Undo()
	g.GrantRights()
	barred := later.barred
	if later.steps != nil {
		barred = 0 // a long step may yet count as any other move of its pawn
	}
	if _, some := g.lastMovesWhere(barred, test); some || g.tellingRights() == 0 {
		return some
	}
	for granted, part := g.rights, g.rights; part != 0; {
		part = (part - 1) & granted
		g.rights = part
		if _, some := g.lastMovesWhere(barred, test); some {
			return true
		}
	}
	return false
}

// GrantRights gives each king and rook on its home square its right to castle.
func (g *Game) GrantRights() {
	for side := board.White; side <= board.Black; side++ {
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			if king, _, rook, _ := g.CastlingSquares(side, wing); g.king[side] == king && g.Unit(rook).Is(side) {
				g.RenewRight(king)
				g.RenewRight(rook)
			}
		}
	}
}
