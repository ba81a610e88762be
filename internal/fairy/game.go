// Package fairy is the general engine: any rectangular board, with walks given as data.
// It is written to be plainly right, and is the reference against which the tuned kernel is tested.
package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
)

// Game implements game.Game and none of its capabilities.
type Game struct {
	*rules
	plies []position
}

type position struct {
	board.Diagram
	men      [2]board.Set
	units    game.Key // of the diagram alone
	toMove   board.Side
	king     [2]board.Square
	castling board.Castling
	step     board.PawnStep // zero unless it may be answered en passant
	last     board.Move
}

// New returns a game that starts from s. A side has at most one king.
func New(s *board.Setup) *Game {
	p := position{Diagram: board.Diagram{Geometry: s.Geometry}, toMove: s.ToMove, castling: s.Castling}
	p.king = [2]board.Square{board.NoSquare, board.NoSquare}
	for sq, piece := range s.Units() {
		if p.put(sq, piece); piece.Kind == board.King {
			p.king[piece.Side] = sq
		}
	}
	if s.EnPassant != nil {
		p.step = *s.EnPassant
	}
	return &Game{rules: rulesFor(&s.Diagram), plies: []position{p}}
}

func (g *Game) now() *position { return &g.plies[len(g.plies)-1] }

func (p *position) occupied() board.Set { return p.men[board.White].Union(p.men[board.Black]) }

func unitKey(sq board.Square, piece board.Piece) game.Key {
	return game.KeyOf(uint64(sq)<<16 | uint64(piece.Kind)<<1 | uint64(piece.Side))
}

// put places a unit on an empty square.
func (p *position) put(sq board.Square, piece board.Piece) {
	p.Put(sq, piece)
	p.men[piece.Side], p.units = p.men[piece.Side].With(sq), p.units.With(unitKey(sq, piece))
}

// lift takes the unit off an occupied square.
func (p *position) lift(sq board.Square) {
	piece := p.At(sq)
	p.Put(sq, board.Piece{})
	p.men[piece.Side], p.units = p.men[piece.Side].Without(sq), p.units.With(unitKey(sq, piece))
}

// Clone implements game.Game.
func (g *Game) Clone() game.Game { return &Game{g.rules, slices.Clone(g.plies)} }

// Geometry implements game.Game.
func (g *Game) Geometry() board.Geometry { return g.now().Geometry }

// At implements game.Game.
func (g *Game) At(sq board.Square) board.Piece { return g.now().At(sq) }

// ToMove implements game.Game.
func (g *Game) ToMove() board.Side { return g.now().toMove }

// Last implements game.Game.
func (g *Game) Last() board.Move { return g.now().last }

// Key implements game.Game.
func (g *Game) Key() game.Key {
	p := g.now()
	state := uint64(p.step.From)<<9 | uint64(p.step.To)<<1 | uint64(p.toMove)
	for side := board.White; side <= board.Black; side++ {
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			if state <<= 1; p.castling.Allows(side, wing) {
				state++
			}
		}
	}
	return game.KeyOf(1<<32 | state).With(p.units).With(g.salt)
}

// Pass implements game.Game.
func (g *Game) Pass() {
	g.plies = append(g.plies, *g.now())
	p := g.now()
	p.toMove, p.step, p.last = p.toMove.Other(), board.PawnStep{}, board.Move{}
}

// Undo implements game.Game.
func (g *Game) Undo() { g.plies = g.plies[:len(g.plies)-1] }

// Play implements game.Game.
func (g *Game) Play(code game.Move) {
	m := g.now().decode(code)
	g.Pass()
	p := g.now()
	p.last = m
	arriving := m.Piece
	if m.Promotion != board.NoKind {
		arriving.Kind = m.Promotion
	}
	if m.Captured.Kind == board.King {
		p.king[m.Captured.Side] = board.NoSquare
	}
	if m.IsCapture() {
		p.lift(m.CapturedOn)
	}
	p.lift(m.From)
	if m.Castles {
		p.castle(&m)
	}
	p.put(m.To, arriving)
	if p.castling.King != [2]bool{} {
		if p.castling.Revoke(p.Geometry, m.From); m.IsCapture() {
			p.castling.Revoke(p.Geometry, m.CapturedOn)
		}
	}
	switch {
	case m.Piece.Kind == board.King:
		p.king[m.Piece.Side] = m.To
	case m.Piece.Kind == board.Pawn && p.Rank(m.To)-p.Rank(m.From) == 2*m.Piece.Side.Forward():
		p.step = board.PawnStep{From: m.From, To: m.To}
	}
}

func (p *position) castle(m *board.Move) {
	side := m.Piece.Side
	p.lift(m.RookFrom)
	p.put(m.RookTo, board.Piece{Side: side, Kind: board.Rook})
	for wing := board.QueenSide; wing <= board.KingSide; wing++ {
		if p.castling.Excluded(side, m.Wing, wing) {
			p.castling.Rook[side.Other()][wing] = false
		}
	}
}
