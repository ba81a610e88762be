package deduce

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// The units on a side's first three ranks, its camp, must be able to get past each other on their way back. They are
// followed along their routes, with no regard to whose turn it is or to what they captured. A unit that leaves the camp
// is forgotten. Forgetting a unit only gives the others more room, so it is sound at any time.

const (
	maxMembers = 16
	// maxPlacings limits the search of a camp. When it runs out, nothing is proved.
	maxPlacings = 500
)

// member is a unit that is followed. The zero member is forgotten.
type member struct {
	sq   board.Square
	kind board.Kind
}

type placing [maxMembers]member

type camp struct {
	*analysis
	owner   board.Side
	squares uint64
	size    int
	// These go by member: its side, its possible homes as an officer, and where it can have been as a pawn.
	sideOf             [maxMembers]board.Side
	homes, pawnSquares [maxMembers]uint64
	seen               map[placing]bool
	// pending goes by the number of members that are left.
	pending [maxMembers + 1][]placing
	isOpen  bool
}

// checkOrder looks for units in a camp that can neither leave it nor all get home.
func (a *analysis) checkOrder(owner board.Side) string {
	c := camp{analysis: a, owner: owner, squares: rank(owner, 0) | rank(owner, 1) | rank(owner, 2)}
	var root placing
	for sq := range bitboard.Squares(a.Occupied() & c.squares &^ a.fixed) {
		if c.size < maxMembers {
			root[c.size] = c.enlist(sq)
			c.size++
		}
	}
	c.release(&root)
	if c.strangers(&root) == 0 {
		return ""
	}
	c.seen = map[placing]bool{}
	c.add(root)
	for p, ok := c.next(); ok && !c.isOpen; p, ok = c.next() {
		c.expand(&p)
	}
	if c.isOpen {
		return ""
	}
	return "the units on " + owner.String() + "'s first three ranks had no room to get past each other and onto " +
		names(c.strangers(&root))
}

func (c *camp) enlist(sq board.Square) member {
	unit := c.At(sq)
	c.sideOf[c.size] = unit.Side
	for man := range c.origins[sq].all {
		if man < firstPawn {
			c.homes[c.size] |= bitboard.Of(homeOf(unit.Side, man))
		} else {
			c.pawnSquares[c.size] |= c.sides[unit.Side].pawnRegion(man)
		}
	}
	return member{sq, unit.Kind}
}

// strangers returns the members that are not at home, but for the owner's pawns.
func (c *camp) strangers(p *placing) (squares uint64) {
	for i, m := range p[:c.size] {
		if m.kind != board.NoKind && (m.kind != board.Pawn || c.sideOf[i] != c.owner) {
			squares |= bitboard.Of(m.sq) &^ c.homes[i]
		}
	}
	return squares
}

// view is a placing on bitboards.
type view struct {
	units    [2]orthodox.Units
	occupied uint64
}

func (c *camp) viewOf(p *placing) (v view) {
	for i, m := range p[:c.size] {
		if m.kind != board.NoKind {
			v.units[c.sideOf[i]].Toggle(m.kind, bitboard.Of(m.sq))
			v.occupied |= bitboard.Of(m.sq)
		}
	}
	return v
}

// checkers returns the members that give a contact check to a side.
func (v *view) checkers(side board.Side) uint64 {
	if v.units[side].King == 0 {
		return 0
	}
	return v.units[side.Other()].Attackers(side.Other(), bitboard.Lowest(v.units[side].King), bitboard.All)
}

// checkingSquares returns those from which a unit would give a contact check to a member.
func (v *view) checkingSquares(unit board.Piece) uint64 {
	enemy := unit.Side.Other()
	if v.units[enemy].King == 0 {
		return 0
	}
	return contacts(board.Piece{Side: enemy, Kind: unit.Kind}, bitboard.First(v.units[enemy].King))
}

// sources returns the squares from which a member can have moved to any of some, as a unit of the given kind.
func (c *camp) sources(v *view, i int, kind board.Kind, squares uint64) (from uint64) {
	unit := board.Piece{Side: c.sideOf[i], Kind: kind}
	s := &c.sides[unit.Side]
	if kind == board.Pawn {
		for direction := range directions {
			from |= retreat(unit.Side, direction, squares&^s.pawnBarred[direction]) & c.pawnSquares[i]
		}
	} else {
		for sq := range bitboard.Indices(squares) {
			from |= orthodox.Attacks(unit, sq, c.fixed|v.occupied) &^ c.barred[sq]
		}
	}
	return from &^ (v.occupied | s.closed[kind] | s.deadEnds[kind] | v.checkingSquares(unit))
}

// release forgets the members that can leave the camp while the others stand still.
func (c *camp) release(p *placing) {
	v := c.viewOf(p)
	if v.checkers(board.White)|v.checkers(board.Black) != 0 {
		return
	}
	for before := uint64(0); before != v.occupied; {
		before = v.occupied
		for i, m := range p[:c.size] {
			if m.kind != board.NoKind && c.canLeave(&v, i, m) {
				v.units[c.sideOf[i]].Toggle(m.kind, bitboard.Of(m.sq))
				v.occupied &^= bitboard.Of(m.sq)
				p[i] = member{}
			}
		}
	}
}

func (c *camp) canLeave(v *view, i int, m member) bool {
	reached, guarded := bitboard.Of(m.sq), uint64(0)
	if m.kind == board.King {
		enemy := c.sideOf[i].Other()
		guarded = v.units[enemy].Guarded(enemy, bitboard.All)
	}
	for fresh := reached; fresh != 0 && reached&^c.squares == 0; reached |= fresh {
		fresh = c.sources(v, i, m.kind, fresh) &^ guarded &^ reached
	}
	return reached&^c.squares != 0
}

func (c *camp) add(p placing) {
	if c.isOpen || c.seen[p] {
		return
	}
	c.seen[p] = true
	c.isOpen = c.strangers(&p) == 0 || len(c.seen) > maxPlacings
	left := 0
	for _, m := range p[:c.size] {
		if m.kind != board.NoKind {
			left++
		}
	}
	c.pending[left] = append(c.pending[left], p)
}

// next returns the oldest of the placings with the fewest members.
func (c *camp) next() (p placing, ok bool) {
	for left, queue := range c.pending {
		if len(queue) > 0 {
			c.pending[left] = queue[1:]
			return queue[0], true
		}
	}
	return p, false
}

// expand adds the placings before each possible last move. A contact check was given by the checker's own move.
func (c *camp) expand(p *placing) {
	v := c.viewOf(p)
	movers := v.checkers(board.White) | v.checkers(board.Black)
	if movers&(movers-1) != 0 {
		return
	}
	if movers == 0 {
		movers = v.occupied
	}
	for i, m := range p[:c.size] {
		if m.kind == board.NoKind || movers&bitboard.Of(m.sq) == 0 {
			continue
		}
		c.retract(*p, &v, i, m.kind)
		if m.kind != board.King && bitboard.RankOf(m.sq, c.sideOf[i]) == 7 {
			c.retract(*p, &v, i, board.Pawn)
		}
	}
	for _, castling := range c.sides[c.owner].castlings {
		c.uncastle(*p, castling)
	}
}

func (c *camp) retract(p placing, v *view, i int, kind board.Kind) {
	for from := range bitboard.Squares(c.sources(v, i, kind, bitboard.Of(p[i].sq))) {
		before := p
		before[i] = member{from, kind}
		if c.squares&bitboard.Of(from) == 0 {
			before[i] = member{}
		}
		if !c.isOpen && !c.seen[before] {
			c.release(&before)
			c.add(before)
		}
	}
}

// uncastle takes back a castling if no member is in its way. Its king or its rook need not be a member.
func (c *camp) uncastle(p placing, castling castling) {
	if !castling.isPossible {
		return
	}
	for i, m := range p[:c.size] {
		isOwn := c.sideOf[i] == c.owner
		switch {
		case m.kind == board.NoKind:
		case isOwn && m == member{castling.king.to, board.King}:
			p[i].sq = castling.king.from
		case isOwn && m == member{castling.rook.to, board.Rook}:
			p[i].sq = castling.rook.from
		case isOwn && m.kind == board.King, castling.squares()&bitboard.Of(m.sq) != 0:
			return
		}
	}
	c.add(p)
}
