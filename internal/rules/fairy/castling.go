package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// rights has a bit for each side's king and each of its rooks, because rebirth renews them singly.
type rights uint8

func kingRight(side board.Side) rights { return 4 << (4 * side) }

func rookRight(side board.Side, wing board.Wing) rights { return 1 << (4*uint8(side) + uint8(wing)) }

// placeRights finds the home squares. Those that a Chess960 diagram leaves open are the orthodox ones.
func (b *RuleSet) placeRights() {
	c := &b.Start.Castling
	for side := board.White; side <= board.Black; side++ {
		if c.KingFile[side] == 0 {
			c.KingFile[side], c.RookFiles[side] = b.Files/2, [2]int{0, b.Files - 1}
		}
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			king, kingTo, rook, rookTo := b.CastlingSquares(side, wing)
			b.kingHomes[side] = king
			b.castlingPaths[side][wing] = b.Where(func(sq board.Square) bool {
				return isWithin(sq, king, kingTo) || isWithin(sq, rook, rookTo)
			}).Without(king).Without(rook)
			b.rightsAt[king] |= kingRight(side)
			if (rook < king) == (wing == board.QueenSide) {
				b.rightsAt[rook] |= rookRight(side, wing)
			}
		}
	}
}

func isWithin(sq, a, b board.Square) bool { return min(a, b) <= sq && sq <= max(a, b) }

// castlers returns the home square of a side's king if he has the rights and the room to castle, and else none.
func (g *Game) castlers(side board.Side) (home board.Set) {
	if g.hasRoom(side, board.QueenSide) || g.hasRoom(side, board.KingSide) {
		return home.With(g.kingHomes[side&1])
	}
	return home
}

// hasRoom reports whether a castling has its rights, and nothing stands in its way.
func (g *Game) hasRoom(side board.Side, wing board.Wing) bool {
	return g.HasRights(side, wing) && !g.occupied.Meets(g.castlingPaths[side&1][wing&1])
}

func (b *RuleSet) firstRights() (r rights) {
	for side := board.White; side <= board.Black; side++ {
		if b.Start.Castling.King[side] {
			r |= kingRight(side)
		}
		for wing, may := range b.Start.Castling.Rook[side] {
			if may {
				r |= rookRight(side, board.Wing(wing))
			}
		}
	}
	return r
}

// RenewRight gives a king or rook on its home square its right to castle.
func (g *Game) RenewRight(sq board.Square) {
	u := g.Unit(sq)
	for side := board.White; side <= board.Black && g.rightsAt[sq] != 0; side++ {
		switch {
		case !u.Is(side):
		case u.Kind == g.Standard[board.Rook]:
			g.rights |= g.rightsAt[sq] & (rookRight(side, board.QueenSide) | rookRight(side, board.KingSide))
		case u.Kind == g.Standard[board.King] && g.king[side] == sq:
			g.rights |= g.rightsAt[sq] & kingRight(side)
		}
	}
}

// RevokeRight ends the castling right of the king or rook whose home is sq.
func (g *Game) RevokeRight(sq board.Square) { g.rights &^= g.rightsAt[sq] }

// HasRights reports whether the king and the rook of a castling both have their right.
func (g *Game) HasRights(side board.Side, wing board.Wing) bool {
	both := kingRight(side) | rookRight(side, wing)
	return g.rights&both == both
}

// tellingRights leaves out, where none can be renewed, the rights whose partner is gone.
func (g *Game) tellingRights() (r rights) {
	switch {
	case g.rights == 0 || !g.bothPreserve(UsualManners):
		return g.rights
	case g.NoCastling:
		return 0
	case g.mayRenewRights():
		return g.rights
	}
	for side := board.White; side <= board.Black; side++ {
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			if g.HasRights(side, wing) {
				r |= rookRight(side, wing)
			}
		}
	}
	return r
}

// CastlingSquares returns where king and rook start and end.
func (b *RuleSet) CastlingSquares(side board.Side, wing board.Wing) (kingFrom, kingTo, rookFrom, rookTo board.Square) {
	rank, c := b.HomeRank(side), &b.Start.Castling
	king, rook := b.CastlingTargets(wing)
	if towards := 2*int(wing) - 1; b.CastlesTwoSquares {
		king, rook = c.KingFile[side]+2*towards, c.KingFile[side]+towards
	}
	return b.Square(c.KingFile[side], rank), b.Square(king, rank), b.Square(c.RookFiles[side][wing],
		rank), b.Square(rook, rank)
}

// MayCastle reports whether castling of any form is to be generated now.
func (g *Game) MayCastle() bool { return !g.castlingBarred }

// Castlings appends the castlings of the king on from. All is tested but check in the finished position.
func (g *Game) Castlings(side board.Side, from board.Square, moves []Move) []Move {
	if g.rightsAt[from]&g.rights&kingRight(side) == 0 || g.NoCastling || g.castlingBarred {
		return moves
	}
	for wing := board.QueenSide; wing <= board.KingSide; wing++ {
		if g.hasRoom(side, wing) && g.isWaySafe(side, wing) {
			_, to, _, _ := g.CastlingSquares(side, wing)
			moves = append(moves, Quiet(from, to).In(Castling).WithExtra(uint8(wing)))
		}
	}
	return moves
}

func (g *Game) isWaySafe(side board.Side, wing board.Wing) bool {
	kingFrom, kingTo, rookFrom, _ := g.CastlingSquares(side, wing)
	if !g.Units().Has(rookFrom) {
		return false
	}
	for sq := min(kingFrom, kingTo); sq <= max(kingFrom, kingTo) && !g.CastlesThroughCheck[side&1]; sq++ {
		if (sq == kingFrom || sq != kingTo) && !g.mayCross(side, kingFrom, sq) {
			return false
		}
	}
	return true
}

func (g *Game) mayCross(side board.Side, king, sq board.Square) bool {
	if !g.CastlesByStages || g.occupied.Has(sq) {
		return !g.WouldBeInCheck(side, king, sq)
	}
	barred := g.castlingBarred
	g.castlingBarred = true
	legal := g.IsLegal(side, Quiet(king, sq))
	g.castlingBarred = barred
	return legal
}

// WouldBeInCheck reports whether a side would be in check if its unit on from stood on to, and nothing else happened.
func (g *Game) WouldBeInCheck(side board.Side, from, to board.Square) bool {
	if g.king[side&1] == board.NoSquare && g.Preserves(side, UsualCheck) && !g.Unit(from).IsRoyal() {
		return false
	}
	// Where each open way is check, and nothing else is, the king need not be put there.
	if g.Preserves(side, UsualCheck) && g.SeesByWays(side^1) && g.openWaysCheck(side^1) && from == g.king[side&1] &&
		(from == to || !g.occupied.Has(to)) {
		return g.Reaches(side^1, g.men[side&1^1].Without(from), to, g.occupied.Without(from).With(to))
	}
	u, barred := g.Unit(from), g.castlingBarred
	g.Suppose()
	g.Put(from, Unit{})
	g.Put(to, u)
	g.castlingBarred = true
	checked := g.InCheck(side)
	g.castlingBarred = barred
	g.Undo()
	return checked
}

func (g *Game) castle(m Move, n board.Notation) {
	side, wing := g.Played.Side, board.Wing(m.Extra())
	if !g.Played.Unit.Is(side) {
		side = side.Other()
	}
	kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(side, wing)
	const homecoming = board.Transfer + "]"
	if m.From() != kingFrom {
		g.Shift(m.From(), kingFrom, homecoming)
	}
	if m.Via() != board.NoSquare {
		g.Shift(m.Via(), rookFrom, homecoming)
	}
	// In Chess960 either may land where the other stood.
	rook := g.Unit(rookFrom)
	g.lift(rookFrom, rookTo)
	g.Shift(kingFrom, kingTo, n)
	g.Put(rookTo, rook)
	g.record(board.Moved, rookFrom, rookTo, rook, rook, board.Unwritten)
	for other := board.QueenSide; other <= board.KingSide; other++ {
		if g.Start.Castling.Excluded(side, wing, other) {
			g.rights &^= rookRight(side.Other(), other)
		}
	}
}

// RookRights returns the test of whether the rook of a castling has its right, whatever the king has done.
// It puts the answers into the key.
func (b *RuleSet) RookRights() func(g *Game, side board.Side, wing board.Wing) bool {
	b.Recall(func(g *Game) uint64 { return uint64(g.rights &^ kingRight(board.White) &^ kingRight(board.Black)) })
	return (*Game).rookHasRight
}

func (g *Game) rookHasRight(side board.Side, wing board.Wing) bool {
	return g.rights&rookRight(side, wing) != 0
}
