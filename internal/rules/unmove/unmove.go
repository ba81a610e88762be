package unmove

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// Unmove is a move that can have led to a position. A castling is the king's move.
type Unmove struct {
	From, To board.Square
	// Kind is the mover as it set out. Promotion and Victim may be board.NoKind.
	Kind, Promotion, Victim board.Kind
	EnPassant, Castles      bool
	// RookFrom and RookTo belong to a castling.
	RookFrom, RookTo board.Square
}

// Move describes the unmove, as one by the given side.
func (u Unmove) Move(side board.Side) board.Move {
	m := board.Move{Piece: board.Piece{Side: side, Kind: u.Kind}, From: u.From, To: u.To, Promotion: u.Promotion}
	if u.Victim != board.NoKind {
		m.Captured, m.CapturedOn = board.Piece{Side: side.Other(), Kind: u.Victim}, u.victimSquare(side)
	}
	if u.Castles {
		m.Castles, m.Wing, m.RookFrom, m.RookTo = true, wingOf(u.From, u.RookFrom), u.RookFrom, u.RookTo
	}
	return m
}

// IsDoubleStep reports whether the move is a pawn's by two squares.
func (u Unmove) IsDoubleStep() bool {
	return u.Kind == board.Pawn && max(u.From, u.To)-min(u.From, u.To) == 16
}

func (u Unmove) victimSquare(mover board.Side) board.Square {
	if u.EnPassant {
		return behind(u.To, mover)
	}
	return u.To
}

// Before returns the position in which the move was played.
func (p *Position) Before(u Unmove) Position {
	before, side := *p, p.ToMove.Other()
	before.ToMove, before.Stepped = side, 0
	own := &before.Units[side&1]
	if u.Promotion == board.NoKind {
		own.Toggle(u.Kind, bitboard.Of(u.To))
	} else {
		own.Toggle(u.Promotion, bitboard.Of(u.To))
	}
	own.Toggle(u.Kind, bitboard.Of(u.From))
	if u.Victim != board.NoKind {
		before.Units[p.ToMove&1].Toggle(u.Victim, bitboard.Of(u.victimSquare(side)))
	}
	if u.EnPassant {
		before.Stepped = bitboard.Of(u.victimSquare(side))
	}
	if u.Castles {
		own.Toggle(board.Rook, bitboard.Of(u.RookFrom)^bitboard.Of(u.RookTo))
		before.Unmoved |= bitboard.Of(u.From) | bitboard.Of(u.RookFrom)
	}
	return before
}

// Unmoves appends all moves that can have led to the position. It offers every kind of victim, however many units the
// other side has. The arrays say where a castling can have begun.
func (p *Position) Unmoves(arrays Arrays, buffer []Unmove) []Unmove {
	g := generator{Position: p, side: p.ToMove.Other(), occupied: p.Occupied(), unmoves: buffer}
	if p.Checkers(g.side) != 0 {
		return buffer
	}
	if p.Stepped != 0 {
		g.addDoubleStep(bitboard.First(p.Stepped))
		return g.unmoves
	}
	for to := range bitboard.Squares(p.Side(g.side) &^ p.Unmoved) {
		kind := p.Units[g.side].KindAt(uint(to))
		if kind == board.Pawn {
			g.addPawnMoves(to, board.NoKind)
			continue
		}
		g.addOfficerMoves(to, kind)
		if kind != board.King && bitboard.RankOf(to, g.side) == 7 {
			g.addPawnMoves(to, kind)
		}
	}
	g.addCastlings(arrays, board.QueenSide)
	g.addCastlings(arrays, board.KingSide)
	return g.unmoves
}

// QuietUnmove returns one of the Unmoves that is an officer's or a king's and no capture, if there is one.
// It costs far less than the list.
func (p *Position) QuietUnmove() (u Unmove, found bool) {
	g := generator{Position: p, side: p.ToMove.Other(), occupied: p.Occupied()}
	if p.Stepped != 0 || p.Checkers(g.side) != 0 {
		return u, false
	}
	for to := range bitboard.Squares(p.Side(g.side) &^ p.Unmoved &^ p.Units[g.side].Pawns) {
		kind := p.Units[g.side].KindAt(uint(to))
		origins := g.attacks(g.side, kind, to) &^ g.occupied & g.checkless(to, kind, g.occupied&^bitboard.Of(to))
		if origins != 0 {
			return Unmove{From: bitboard.First(origins), To: to, Kind: kind}, true
		}
	}
	return u, false
}

type generator struct {
	*Position
	// side has made the last move.
	side     board.Side
	occupied uint64
	unmoves  []Unmove
}

func (g *generator) attacks(side board.Side, kind board.Kind, sq board.Square) uint64 {
	return orthodox.Attacks(board.Piece{Side: side, Kind: kind}, uint(sq), g.occupied)
}

func (g *generator) areEmpty(squares uint64) bool { return g.occupied&squares == 0 }

// isLegal reports whether the side that is now to move was not in check before the move.
func (g *generator) isLegal(u Unmove) bool {
	before := g.Before(u)
	return before.Checkers(g.ToMove) == 0
}

// add adds a move as a quiet one, or with each victim, or both.
func (g *generator) add(u Unmove, quiet, captures bool) {
	if quiet && g.isLegal(u) {
		g.unmoves = append(g.unmoves, u)
	}
	// The kind of the victim does not matter to a check on its own king.
	u.Victim = board.Queen
	if captures && g.isLegal(u) {
		g.addVictims(u)
	}
}

func (g *generator) addVictims(u Unmove) {
	first := len(g.unmoves)
	g.unmoves = append(g.unmoves, u, u, u, u, u)
	victim := board.Pawn
	if bitboard.Of(u.To)&(bitboard.Rank1|bitboard.Rank8) != 0 {
		g.unmoves, victim = g.unmoves[:first+4], board.Knight
	}
	// To change u between the copies would stall the processor.
	for i := range g.unmoves[first:] {
		g.unmoves[first+i].Victim = victim + board.Kind(i)
	}
}

func (g *generator) addOfficerMoves(to board.Square, kind board.Kind) {
	origins := g.attacks(g.side, kind, to) &^ g.occupied
	if origins == 0 {
		return
	}
	quiet, captures := g.checkless(to, kind, g.occupied&^bitboard.Of(to)), g.checkless(to, kind, g.occupied)
	for from := range bitboard.Squares(origins & (quiet | captures)) {
		u := Unmove{From: from, To: to, Kind: kind}
		if quiet&bitboard.Of(from) != 0 {
			g.unmoves = append(g.unmoves, u)
		}
		if captures&bitboard.Of(from) != 0 {
			g.addVictims(u)
		}
	}
}

// checkless returns where an officer can have stood while the enemy king was not in check: it gave none itself, and
// stood in the way of any other.
func (g *generator) checkless(officer board.Square, kind board.Kind, occupied uint64) uint64 {
	king := uint(g.King(g.ToMove))
	squares := ^orthodox.Attacks(board.Piece{Kind: kind}, king, occupied)
	for checker := range bitboard.Indices(g.Units[g.side&1].Attackers(g.side, king, occupied) &^ bitboard.Of(officer)) {
		squares &= orthodox.Between(king, checker)
	}
	return squares
}

func (g *generator) addPawnMoves(to board.Square, promotion board.Kind) {
	rank := bitboard.RankOf(to, g.side)
	if rank < 2 || rank == 7 && promotion == board.NoKind {
		return
	}
	u := Unmove{From: behind(to, g.side), To: to, Kind: board.Pawn, Promotion: promotion}
	g.add(u, g.areEmpty(bitboard.Of(u.From)), false)
	g.addDoubleStep(to)
	// The victim of a capture en passant has come from the square ahead, and stood on the square behind.
	enPassant := rank == 5 && g.areEmpty(bitboard.Of(behind(to, g.side))|bitboard.Of(behind(to, g.ToMove)))
	for from := range bitboard.Squares(g.attacks(g.ToMove, board.Pawn, to) &^ g.occupied) {
		u.From = from
		g.add(u, false, true)
		if enPassant {
			g.add(Unmove{From: from, To: to, Kind: board.Pawn, Victim: board.Pawn, EnPassant: true}, true, false)
		}
	}
}

func (g *generator) addDoubleStep(to board.Square) {
	if bitboard.RankOf(to, g.side) != 3 || g.Units[g.side].Pawns&bitboard.Of(to) == 0 {
		return
	}
	crossed := behind(to, g.side)
	from := behind(crossed, g.side)
	g.add(Unmove{From: from, To: to, Kind: board.Pawn}, g.areEmpty(bitboard.Of(from)|bitboard.Of(crossed)), false)
}

func (g *generator) addCastlings(arrays Arrays, wing board.Wing) {
	kingFile, rookFile := board.Orthodox.CastlingTargets(wing)
	u := Unmove{
		Kind: board.King, Castles: true, To: homeSquare(g.side, kingFile), RookTo: homeSquare(g.side, rookFile),
	}
	if g.Units[g.side].King&^g.Unmoved != bitboard.Of(u.To) || g.Of(g.side, board.Rook)&bitboard.Of(u.RookTo) == 0 {
		return
	}
	var tried [8][8]bool
	for i := range arrays {
		king, rook := arrays[i].CastlingFiles(wing)
		if tried[king][rook] || !arrays[i].Fits(g.Position) {
			continue
		}
		tried[king][rook] = true
		u.From, u.RookFrom = homeSquare(g.side, king), homeSquare(g.side, rook)
		g.add(u, g.couldCastle(u), false)
	}
}

// couldCastle reports whether the ways of king and rook were free, and that of the king was not attacked.
func (g *generator) couldCastle(u Unmove) bool {
	kingsWay := orthodox.Between(uint(u.From), uint(u.To)) | bitboard.Of(u.From)
	rooksWay := orthodox.Between(uint(u.RookFrom), uint(u.RookTo)) | bitboard.Of(u.RookFrom)
	if !g.areEmpty((kingsWay | rooksWay) &^ bitboard.Of(u.To) &^ bitboard.Of(u.RookTo)) {
		return false
	}
	before := g.Before(u)
	for sq := range bitboard.Squares(kingsWay) {
		if before.attackers(g.ToMove, sq) != 0 {
			return false
		}
	}
	return true
}
