package fairy

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Unmove is a move that can have led to a position. Candidates come from the move graph, and each is
// confirmed by playing it forwards, so no rule is written twice.
type Unmove struct {
	Move Move
	// Start is the mover as it set out, and End where it stands now.
	Start Node
	End   board.Square
	// Before is what the move, and all later play, demands of the position before it.
	Before RetroConstraints

	// restores sets the position before the move, slot by slot.
	restores [4]Node
	// ended is the mover as it stands now.
	ended Unit
}

// The slots of Unmove.restores. Squares are emptied before they are filled, as they may coincide.
const (
	arrivalSlot = iota // the square that the mover leaves empty
	rebirthSlot        // the square that a reborn victim, or the castling rook, leaves empty
	victimSlot         // the uncaptured unit, or the castling rook at home
	moverSlot          // the mover as it set out
)

// Retract takes back a move. Undo returns to the position after it.
func (g *Game) Retract(u *Unmove) {
	g.Suppose()
	for _, p := range u.restores {
		if p.Square != board.NoSquare {
			g.Put(p.Square, p.Unit)
		}
	}
	g.toMove, g.rights, g.passed = g.toMove.Other(), u.Before.rights, true
	g.supposeLast(board.NoKind, nil)
}

// Replay plays a move just retracted. Undo takes it back again.
func (g *Game) Replay(u *Unmove) { g.Play(game.Move(u.Move)) }

// Unplay leaves nothing of the position but its units and the side to move.
func (g *Game) Unplay() {
	g.rights = 0
	g.supposeLast(board.NoKind, nil)
}

// retraction is one search for unmoves.
type retraction struct {
	*Game
	past  *Past
	later *RetroConstraints
	side  board.Side
	// cells and occupied are those of the position that each move must lead to.
	cells    [board.MaxSquares]Unit
	occupied board.Set
	yield    func(Unmove) bool
	unwanted func() bool
	// rivals are the moves that last outdid a candidate.
	rivals [2]Move
	// measured is nil unless the ways of the side tell of rivals.
	measured [][]measuredWays
	// rivalKind is that of a unit with a rival to the candidate in hand, or NoKind if none is known.
	rivalKind board.Kind
	// isUnrivalled says that nothing outdoes the candidate in hand, even if no unit is paralysed.
	isUnrivalled bool
	// mayGiveCheck is mayBeChecking for the position before that candidate.
	mayGiveCheck bool
}

// Unmoves gives the moves by which the side that is not to move can have reached the position, the quiet ones
// first, until yield is false. Each is legal after some move before it, and leaves what later play demands.
func (g *Game) Unmoves(past *Past, later *RetroConstraints, yield func(Unmove) bool) {
	g.UnmovesExcept(past, later, nil, yield)
}

// UnmovesExcept is Unmoves, less those from a position in which a test holds. They are left out before they cost much.
func (g *Game) UnmovesExcept(past *Past, later *RetroConstraints, unwanted func() bool, yield func(Unmove) bool) {
	r := g.newRetraction(past, later, yield)
	r.unwanted = unwanted
	movers := g.men[r.side&1]
	if past.Mixed {
		movers = g.Units()
	}
	for _, origins := range past.origins {
		for end := range movers.All() {
			sort := past.Sort(g.Unit(end))
			if sort < 0 {
				continue
			}
			for _, o := range origins[sort][end] {
				if o.by == r.side && !r.tryOrigin(o, end) {
					return
				}
			}
		}
	}
	if !g.NoCastling && r.uncastle(board.QueenSide) {
		r.uncastle(board.KingSide)
	}
}

// UnmovesLike is Unmoves for just those like one from another position. It is quick, and often finds one.
func (g *Game) UnmovesLike(past *Past, later *RetroConstraints, like *Unmove, yield func(Unmove) bool) {
	if like.Move == 0 || like.Move.Manner() == Castling {
		return
	}
	if like.Start.Side == g.toMove || g.Unit(like.End) != like.ended {
		return
	}
	victim := like.restores[victimSlot]
	o := origin{Node: like.Start, victim: victim.Square}
	if o.victim != board.NoSquare {
		o.victimSorts = 1 << past.Sort(victim.Unit)
	}
	r := g.newRetraction(past, later, yield)
	r.tryOrigin(o, like.End)
}

func (g *Game) newRetraction(past *Past, later *RetroConstraints, yield func(Unmove) bool) retraction {
	return retraction{
		Game: g, past: past, later: later, side: g.toMove.Other(), cells: g.cells, occupied: g.occupied, yield: yield,
		measured: g.measuredWays(past, g.toMove.Other()),
	}
}

var nowhere = Node{Square: board.NoSquare}

// withAttributesOf returns a unit of a sort, with those attributes of another that do not tell sorts apart.
func withAttributesOf(sort, like Unit) Unit {
	ofSorts := sortOf(Unit{Attributes: ^board.Attributes(0)}).Attributes
	sort.Attributes |= like.Attributes &^ ofSorts
	return sort
}

// tryOrigin tries an origin with each victim that it can have had. Like the other steps of a retraction it is false
// when the caller has had enough.
func (r *retraction) tryOrigin(o origin, end board.Square) bool {
	if r.later.steps == nil && !r.admits(r.later, o.Kind, 0) {
		return true
	}
	// The squares that the unmove fills must be empty, unless a reborn victim stands there.
	blocked := board.SetOf(o.Square, o.victim).Common(r.occupied).Without(end)
	isQuiet := o.victim == board.NoSquare
	if !blocked.IsEmpty() && (isQuiet || !r.past.Returns) {
		return true
	}
	mover := r.Unit(end)
	start := Node{withAttributesOf(o.Unit, mover), o.Square}
	if o.victim == o.Square || !r.mayReach(start, o.victim, end) {
		return true
	}
	u := Unmove{Start: start, End: end, ended: mover}
	u.restores = [...]Node{arrivalSlot: {Square: end}, rebirthSlot: nowhere, victimSlot: nowhere, moverSlot: start}
	if isQuiet {
		return r.confirm(&u, Quiet(o.Square, end))
	}
	capture := Capture(o.Square, end, o.victim)
	if blocked.IsEmpty() && !r.uncapture(&u, capture, o) {
		return false
	}
	return !r.past.Returns || r.uncaptureReborn(&u, capture, o, blocked)
}

// uncapture tries each sort of victim that can have left the board.
func (r *retraction) uncapture(u *Unmove, capture Move, o origin) bool {
	// A pawn that has changed sides with its long step may be captured en passant by its new one.
	mayBeOwn := r.sides[r.side&1].capturesOwn || r.past.Mixed && o.victim != u.End
	allSorts := uint64(1)<<len(r.past.Sorts) - 1
	for sorts := o.victimSorts & allSorts; sorts != 0; sorts &= sorts - 1 {
		sort := bits.TrailingZeros64(sorts)
		victim := r.past.Sorts[sort]
		if victim.Side == r.side && !mayBeOwn || victim.IsRoyal() || !r.past.known[sort].Has(o.victim) {
			continue
		}
		u.restores[victimSlot] = Node{withAttributesOf(victim, Unit{Attributes: r.Born}), o.victim}
		if !r.confirm(u, capture) {
			return false
		}
	}
	return true
}

// uncaptureReborn tries each unit on the board as the victim, reborn.
func (r *retraction) uncaptureReborn(u *Unmove, capture Move, o origin, blocked board.Set) bool {
	for rebirth := range r.Units().Without(u.End).All() {
		reborn := r.Unit(rebirth)
		sort := r.past.Sort(reborn)
		if sort < 0 || !blocked.Without(rebirth).IsEmpty() {
			continue
		}
		for _, victim := range r.past.victims[sort][rebirth] {
			if victim.Square != o.victim || victim.Side == r.side {
				continue
			}
			u.restores[rebirthSlot] = Node{Square: rebirth}
			u.restores[victimSlot] = Node{withAttributesOf(victim.Unit, reborn), o.victim}
			if !r.confirm(u, capture) {
				return false
			}
		}
	}
	return true
}

// mayReach is false only if no way was open to a victim. En passant and rebirths are left to confirm.
func (r *retraction) mayReach(start Node, victim, end board.Square) bool {
	if !r.Preserves(r.side, OwnWalks) || r.past.Returns || victim != end {
		return true
	}
	return r.tables[r.side&1][start.Kind].Reaches(start.Square, victim, r.occupied.With(start.Square))
}

func (r *retraction) uncastle(wing board.Wing) bool {
	kingFrom, kingTo, rookFrom, rookTo := r.CastlingSquares(r.side, wing)
	if r.king[r.side&1] != kingTo || !r.Units().Has(rookTo) || r.Unit(kingTo).Kind != r.Standard[board.King] {
		return true
	}
	if others := r.occupied.Without(kingTo).Without(rookTo); others.Meets(board.SetOf(kingFrom, rookFrom)) {
		return true
	}
	king := Node{r.Unit(kingTo), kingFrom}
	rook := Node{r.Unit(rookTo).As(r.Standard[board.Rook]), rookFrom}
	if rook.Side != board.Neutral {
		rook.Side = r.side // it may have changed colour on arrival
	}
	u := Unmove{Start: king, End: kingTo}
	u.restores = [...]Node{
		arrivalSlot: {Square: kingTo}, rebirthSlot: {Square: rookTo}, victimSlot: rook, moverSlot: king,
	}
	return r.confirm(&u, Quiet(kingFrom, kingTo).In(Castling).WithExtra(uint8(wing)))
}
