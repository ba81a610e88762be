package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// A move holds a byte each for departure, arrival, promotion and the square of capture, and these flags.
const (
	castlesQueenSide game.Move = 1 << (32 + iota)
	castlesKingSide
	enPassant
	castles = castlesQueenSide | castlesKingSide
)

func encode(from, to board.Square) game.Move { return encodeCapture(from, to, to) }

func encodeCapture(from, to, victim board.Square) game.Move {
	return game.Move(from) | game.Move(to)<<8 | game.Move(victim)<<24
}

func squaresOf(m game.Move) (from, to, victim board.Square) {
	return board.Square(m), board.Square(m >> 8), board.Square(m >> 24)
}

func promotionOf(m game.Move) board.Kind { return board.Kind(m >> 16) }

func (p *position) decode(code game.Move) board.Move {
	from, to, victim := squaresOf(code)
	m := board.Move{Piece: p.At(from), From: from, To: to, Promotion: promotionOf(code)}
	switch {
	case code&castles != 0:
		if m.Castles = true; code&castlesKingSide != 0 {
			m.Wing = board.KingSide
		}
		_, _, m.RookFrom, m.RookTo = p.castlingSquares(m.Wing)
	case !p.At(victim).IsEmpty():
		m.Captured, m.CapturedOn, m.Overruns = p.At(victim), victim, victim != to && code&enPassant == 0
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
	for from := range p.men[p.toMove].All() {
		moves = g.unitMoves(moves, from)
	}
	return g.castlings(moves)
}

func (g *Game) castlings(moves []game.Move) []game.Move {
	p := g.now()
	for wing := board.QueenSide; wing <= board.KingSide; wing++ {
		if g.mayCastle(wing) {
			from, to, _, _ := p.castlingSquares(wing)
			moves = append(moves, encode(from, to)|castlesQueenSide<<wing)
		}
	}
	return moves
}

func (g *Game) unitMoves(moves []game.Move, from board.Square) []game.Move {
	switch kind := g.At(from).Kind; {
	case kind == board.Pawn:
		return g.pawnMoves(moves, from)
	case walk.IsMimic(kind):
		return g.mimicMoves(moves, from)
	default:
		return g.walkMoves(moves, from, kind)
	}
}

func (g *Game) walkMoves(moves []game.Move, from board.Square, kind board.Kind) []game.Move {
	p := g.now()
	occupied, prey, ways := p.occupied(), p.men[p.toMove.Other()], g.walks[kind].From[from]
	var last game.Move
	for i := range ways {
		w := &ways[i]
		ends := w.Captures && prey.Has(w.Victim) || w.Quiet && !occupied.Has(w.To)
		if !ends || !w.IsOpen(occupied) {
			continue
		}
		if m := encodeCapture(from, w.To, w.Victim); m != last { // two ways may make one move
			moves, last = append(moves, m), m
		}
	}
	return moves
}

func (g *Game) pawnMoves(moves []game.Move, from board.Square) []game.Move {
	p := g.now()
	if isStuck(p.Geometry, from) {
		return moves
	}
	var buffer [4]game.Move
	for _, m := range p.pawnSteps(buffer[:0], from) {
		moves = g.arrive(moves, m)
	}
	return p.enPassantCaptures(moves, from)
}

func (p *position) enPassantCaptures(moves []game.Move, from board.Square) []game.Move {
	if p.step == (board.PawnStep{}) {
		return moves
	}
	for _, files := range []int{-1, 1} {
		if to := p.Step(from, files, p.toMove.Forward()); to != board.NoSquare && p.At(to).IsEmpty() && p.wasCrossed(to) {
			moves = append(moves, encodeCapture(from, to, p.step.To)|enPassant)
		}
	}
	return moves
}

// pawnSteps appends a pawn's moves without promotion and en passant.
func (p *position) pawnSteps(moves []game.Move, from board.Square) []game.Move {
	forward := p.toMove.Forward()
	if to := p.Step(from, 0, forward); to != board.NoSquare && p.At(to).IsEmpty() {
		moves = append(moves, encode(from, to))
		if far := p.Step(to, 0, forward); p.Rank(from) == p.HomeRank(p.toMove)+forward && p.At(far).IsEmpty() {
			moves = append(moves, encode(from, far))
		}
	}
	for _, files := range []int{-1, 1} {
		if to := p.Step(from, files, forward); to != board.NoSquare && p.men[p.toMove.Other()].Has(to) {
			moves = append(moves, encode(from, to))
		}
	}
	return moves
}

func (p *position) wasCrossed(sq board.Square) bool {
	return p.File(sq) == p.File(p.step.To) && min(p.step.From, p.step.To) < sq && sq < max(p.step.From, p.step.To)
}

// arrive appends a pawn's move, once for each promotion if it ends on the last rank.
func (g *Game) arrive(moves []game.Move, m game.Move) []game.Move {
	if _, to, _ := squaresOf(m); !isStuck(g.Geometry(), to) {
		return append(moves, m)
	}
	for _, kind := range g.promotions {
		moves = append(moves, m|game.Move(kind)<<16)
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
		if (sq == kingFrom || sq != kingTo) && g.wouldBeInCheck(sq) {
			return false
		}
	}
	return true
}
