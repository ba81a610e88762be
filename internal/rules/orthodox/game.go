// Package orthodox is the tuned kernel: orthodox chess and Chess960 on bitboards.
//
// A move copies the position, which fills one cache line (copy-make). The attacks of a rider take a multiplication and
// a lookup for each line (kindergarten bitboards), and pins and checks are known before moves are listed, so that few
// have to be played to be found legal. The last plies of play for mate are searched here, without calls through an
// interface, and most of their moves are refuted without being played: see mateFinder and witness.
package orthodox

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Game implements game.Game and all its capabilities.
type Game struct {
	plies []ply
	now   int
	leafSolver
	rater defenceRater
}

type ply struct {
	position
	move game.Move // what led here, or 0 for a pass
}

// New returns a game that starts from s, in which a side has at most one king. It fails for what
// cannot arise in a game of chess: another board, a pawn on a first or last rank, or en passant
// after anything but a double step.
func New(s *board.Setup) (*Game, bool) {
	if s.Geometry != board.Orthodox {
		return nil, false
	}
	p := position{side: uint8(s.ToMove), ourKing: noKing, theirKing: noKing}
	for sq, piece := range s.Units() {
		if !piece.IsOrthodox() {
			return nil, false
		}
		p.put(uint(sq), piece)
	}
	p.grant(&s.Castling)
	if step := s.EnPassant; step != nil {
		crossed := between[step.From][step.To]
		if advance(bitboard.Of(uint(step.To)), p.side) != crossed ||
			crossed&(bitboard.Rank1<<16|bitboard.Rank1<<40)&^p.occupied() == 0 {
			return nil, false
		}
		p.doubleStepper = uint8(step.To)
	}
	return &Game{plies: []ply{{position: p}}}, p.pawns&(bitboard.Rank1|bitboard.Rank8) == 0
}

func (p *position) put(sq uint, piece board.Piece) {
	men, king := &p.us, &p.ourKing
	if piece.Side != board.Side(p.side) {
		men, king = &p.them, &p.theirKing
	}
	*men |= bitboard.Of(sq)
	if piece.Kind == board.King {
		*king = uint8(sq)
	}
	kind := &memberships[piece.Kind]
	p.pawns |= bitboard.Of(sq) & kind.pawns
	p.knights |= bitboard.Of(sq) & kind.knights
	p.diagonal |= bitboard.Of(sq) & kind.diagonal
	p.straight |= bitboard.Of(sq) & kind.straight
}

func (p *position) grant(c *board.Castling) {
	for side := board.White; side <= board.Black; side++ {
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			if c.Allows(side, wing) {
				p.unmoved |= (bitboard.Of(uint(c.KingFile[side])) |
					bitboard.Of(uint(c.RookFiles[side][wing]))) << (56 * side)
			}
			if c.Excludes[side][wing] {
				p.excludes |= 1 << (2*uint8(side) + uint8(wing))
			}
		}
	}
}

func (g *Game) position() *position { return &g.plies[g.now].position }

// Clone implements game.Game.
func (g *Game) Clone() game.Game { return &Game{plies: slices.Clone(g.plies), now: g.now} }

// Geometry implements game.Game.
func (g *Game) Geometry() board.Geometry { return board.Orthodox }

// At implements game.Game.
func (g *Game) At(sq board.Square) board.Piece { return g.position().at(uint(sq)) }

func (p *position) at(sq uint) board.Piece {
	switch {
	case p.us&bitboard.Of(sq) != 0:
		return board.Piece{Side: board.Side(p.side), Kind: p.kindAt(sq)}
	case p.them&bitboard.Of(sq) != 0:
		return board.Piece{Side: board.Side(p.side).Other(), Kind: p.kindAt(sq)}
	}
	return board.Piece{}
}

// ToMove implements game.Game.
func (g *Game) ToMove() board.Side { return board.Side(g.position().side) }

// InCheck implements game.Game.
func (g *Game) InCheck(side board.Side) bool {
	p := g.position()
	if side == board.Side(p.side) {
		return p.checkers() != 0 || p.kingsTouch()
	}
	return p.exposed()
}

// Key implements game.Game.
func (g *Game) Key() game.Key { return g.position().key() }

// Moves implements game.Game.
func (g *Game) Moves(buffer []game.Move) []game.Move { return g.position().moves(buffer, &allMoves) }

// PseudoLegalMoves implements game.Game.
func (g *Game) PseudoLegalMoves(buffer []game.Move) []game.Move {
	return g.position().pseudoLegalMoves(buffer)
}

// SelfChecks implements game.SelfChecks. Out of check, only the king and the pinned units can bring one about.
func (g *Game) SelfChecks(buffer []game.Move) []game.Move {
	p := g.position()
	king := uint(p.ourKing)
	if king == noKing || p.checkers() != 0 || p.kingsTouch() {
		return p.pseudoLegalMoves(buffer)
	}
	buffer = appendMoves(buffer, king, kingAttacks[king&63]&^p.us&^p.flights(bitboard.All), board.King)
	if pinned := p.screens(king, p.them) & p.us; pinned != 0 {
		buffer = p.unitMoves(buffer, &selection{from: pinned}, ^p.us, 0)
	}
	return p.rareMoves(buffer)
}

// CanMove implements game.Game.
func (g *Game) CanMove() bool {
	p := g.position()
	checkers := p.checkers()
	if p.kingsTouch() {
		checkers |= bitboard.Of(uint(p.theirKing))
	}
	return p.canMove(checkers)
}

// deeper steps to the next ply, and returns it with the position before it.
func (g *Game) deeper(m game.Move) (before, after *position) {
	g.now++
	if g.now == len(g.plies) {
		g.plies = append(g.plies, ply{})
	}
	next := &g.plies[g.now]
	next.move = m
	return &g.plies[g.now-1].position, &next.position
}

// Play implements game.Game.
func (g *Game) Play(m game.Move) {
	before, after := g.deeper(m)
	before.play(m, after)
}

// Pass implements game.Game.
func (g *Game) Pass() {
	before, after := g.deeper(0)
	before.pass(after)
}

// Idle implements game.Game.
func (g *Game) Idle() { g.Pass() }

// Undo implements game.Game.
func (g *Game) Undo() { g.now-- }

// Last implements game.Game.
func (g *Game) Last() board.Move {
	code := g.plies[g.now].move
	if code == 0 {
		return board.Move{}
	}
	p := &g.plies[g.now-1].position
	m := board.Move{Piece: p.at(departure(code)), From: board.Square(departure(code)), To: board.Square(arrival(code))}
	switch {
	case code&castling != 0:
		wing, king, rook := castlingTargets(code)
		m.Castles, m.Wing = true, wing
		m.RookFrom, m.RookTo = m.To, board.Square(rook)
		m.To = board.Square(king)
	case code&enPassant != 0:
		m.Captured, m.CapturedOn = p.at(uint(p.doubleStepper)), board.Square(p.doubleStepper)
	case p.them&bitboard.Of(arrival(code)) != 0:
		m.Captured, m.CapturedOn = p.at(arrival(code)), m.To
	}
	if code&promotion != 0 {
		m.Promotion = arriving(code)
	}
	return m
}

// Candidates implements game.GoalMoves. Every selection includes castlings and en passant captures.
func (g *Game) Candidates(goal problem.Goal, buffer []game.Move) []game.Move {
	p := g.position()
	var s selection
	switch goal.Kind {
	case problem.Mate:
		if !g.mate.find(p) {
			return buffer
		}
		p.addChecks(&s)
	case problem.Check:
		p.addChecks(&s)
	case problem.Capture, problem.Win:
		s.arriveOn(p.them)
	case problem.Target:
		s.arriveOn(bitboard.Of(uint(goal.Square)))
	case problem.LastRank:
		s.arriveOn(p.lastRank())
	case problem.Castling, problem.EnPassant:
	default:
		s = allMoves
	}
	return p.moves(buffer, &s)
}
