package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// A move holds a byte each for departure, arrival and promotion, and these flags.
const (
	enPassant game.Move = 1 << (24 + iota)
	castlesQueenSide
	castlesKingSide
)

func encode(from, to board.Square) game.Move { return game.Move(from) | game.Move(to)<<8 }

func (p *position) decode(code game.Move) board.Move {
	m := board.Move{From: board.Square(code), To: board.Square(code >> 8), Promotion: board.Kind(code >> 16)}
	m.Piece = p.At(m.From)
	switch {
	case code&(castlesQueenSide|castlesKingSide) != 0:
		if m.Castles = true; code&castlesKingSide != 0 {
			m.Wing = board.KingSide
		}
		_, _, m.RookFrom, m.RookTo = p.castlingSquares(m.Wing)
	case code&enPassant != 0:
		m.Captured, m.CapturedOn = p.At(p.step.To), p.step.To
	case !p.At(m.To).IsEmpty():
		m.Captured, m.CapturedOn = p.At(m.To), m.To
	}
	return m
}

// Moves implements game.Game.
func (g *Game) Moves(buffer []game.Move) []game.Move {
	all := g.RashMoves(buffer)
	return all[:len(buffer)+len(slices.DeleteFunc(all[len(buffer):], g.exposesKing))]
}

// CanMove implements game.Game.
func (g *Game) CanMove() bool {
	var buffer [128]game.Move
	return slices.ContainsFunc(g.RashMoves(buffer[:0]), func(m game.Move) bool { return !g.exposesKing(m) })
}

func (g *Game) exposesKing(m game.Move) bool {
	g.Play(m)
	exposed := g.InCheck(g.ToMove().Other())
	g.Undo()
	return exposed
}

// RashMoves implements game.Game.
func (g *Game) RashMoves(moves []game.Move) []game.Move {
	p := g.now()
	for from, piece := range p.Units() {
		if piece.Side != p.toMove {
			continue
		}
		if piece.Kind == board.Pawn {
			moves = p.pawnMoves(moves, from)
			continue
		}
		for _, ray := range g.rays[piece.Kind][from] {
			for _, to := range ray {
				if p.At(to).IsEmpty() || p.isPrey(to) {
					moves = append(moves, encode(from, to))
				}
				if !p.At(to).IsEmpty() {
					break
				}
			}
		}
	}
	for wing := board.QueenSide; wing <= board.KingSide; wing++ {
		if g.mayCastle(wing) {
			from, to, _, _ := p.castlingSquares(wing)
			moves = append(moves, encode(from, to)|castlesQueenSide<<wing)
		}
	}
	return moves
}

func (p *position) isPrey(sq board.Square) bool {
	unit := p.At(sq)
	return !unit.IsEmpty() && unit.Side != p.toMove
}

func (p *position) pawnMoves(moves []game.Move, from board.Square) []game.Move {
	if p.isStuck(from, p.toMove) {
		return moves
	}
	forward := p.toMove.Forward()
	if to := p.Step(from, 0, forward); p.At(to).IsEmpty() {
		moves = p.arrive(moves, from, to)
		if far := p.Step(to, 0, forward); p.Rank(from) == p.HomeRank(p.toMove)+forward && p.At(far).IsEmpty() {
			moves = append(moves, encode(from, far))
		}
	}
	for _, files := range []int{-1, 1} {
		switch to := p.Step(from, files, forward); {
		case to == board.NoSquare:
		case p.isPrey(to):
			moves = p.arrive(moves, from, to)
		case p.At(to).IsEmpty() && p.wasCrossed(to):
			moves = append(moves, encode(from, to)|enPassant)
		}
	}
	return moves
}

func (p *position) wasCrossed(sq board.Square) bool {
	return p.File(sq) == p.File(p.step.To) && min(p.step.From, p.step.To) < sq && sq < max(p.step.From, p.step.To)
}

func (p *position) arrive(moves []game.Move, from, to board.Square) []game.Move {
	if p.Rank(to) != p.HomeRank(p.toMove.Other()) {
		return append(moves, encode(from, to))
	}
	for kind := board.Knight; kind <= board.Queen; kind++ {
		moves = append(moves, encode(from, to)|game.Move(kind)<<16)
	}
	return moves
}

func (p *position) castlingSquares(wing board.Wing) (kingFrom, kingTo, rookFrom, rookTo board.Square) {
	rank := p.HomeRank(p.toMove)
	king, rook := p.CastlingTargets(wing)
	return p.Square(p.castling.KingFile[p.toMove], rank), p.Square(king, rank),
		p.Square(p.castling.RookFiles[p.toMove][wing], rank), p.Square(rook, rank)
}

// mayCastle tests all but check in the finished position.
func (g *Game) mayCastle(wing board.Wing) bool {
	p := g.now()
	if !p.castling.Allows(p.toMove, wing) {
		return false
	}
	kingFrom, kingTo, rookFrom, rookTo := p.castlingSquares(wing)
	for _, path := range [][2]board.Square{{kingFrom, kingTo}, {rookFrom, rookTo}} {
		for sq := min(path[0], path[1]); sq <= max(path[0], path[1]); sq++ {
			if sq != kingFrom && sq != rookFrom && !p.At(sq).IsEmpty() {
				return false
			}
		}
	}
	for sq := min(kingFrom, kingTo); sq <= max(kingFrom, kingTo); sq++ {
		if (sq == kingFrom || sq != kingTo) && g.attacked(sq, p.toMove.Other()) {
			return false
		}
	}
	return true
}
