package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	round := grid(circularGrid)
	// The halves do not touch along the cut.
	ringPawn := sifted(piece.Of(board.Pawn),
		func(g board.Geometry, _ board.Side, from board.Square, w *piece.Way) bool {
			return g.File(from)/rings == g.File(w.To)/rings
		})
	define(Definition{
		Name: "circular", Title: "Circular Chess", Surface: Rings, Even: true,
		About: "Dave Reynolds, 1983. The board is cut between the files d and e, " +
			"and the halves are joined at both ends into four rings of 16 cells. " +
			"Cells keep their names: the outer ring runs from a1 to a8 and on from h8 to h1, " +
			"the inner along d and e. " +
			"No man may go right round to its own cell. There is no castling, and no en passant.",
		Start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -",
		HowMenMove: map[string]string{
			"K": "It steps one cell in any direction.",
			"Q": "It slides as this game's rook or bishop.",
			"R": "It slides round its ring, or straight across the rings.",
			"B": "It slides diagonally, one ring inward or outward with each cell that it goes round.",
			"N": "It leaps two cells round and one ring across, or one round and two across, over any men.",
			"P": "It steps one cell round its ring towards the enemy, or two from its first cell, and captures one " +
				"cell diagonally forward.",
		},
		Men: []Man{
			king.walking(round.leap(orthogonal, diagonal)), queen.walking(round.slide(orthogonal, diagonal)),
			rook.walking(round.slide(orthogonal)),
			bishop.walking(round.slide(diagonal)), knight.walking(round.leap(knightly)), pawn.walking(ringPawn),
		},
		Setup: func(p *Preset) error { p.NoCastling, p.NoEnPassant = true, true; return nil },
	})
}

const rings, spokes = 4, 16

// circularGrid takes a step's files for rings, and its ranks for spokes.
func circularGrid(g board.Geometry, from board.Square, o offset) board.Square {
	ring, spoke := g.File(from), g.Rank(from)
	if ring >= rings {
		ring, spoke = g.Files-1-ring, spokes-1-spoke
	}
	ring, spoke = ring+o.files, (spoke+o.ranks+spokes)%spokes
	switch {
	case ring < 0 || ring >= rings:
		return board.NoSquare
	case spoke < g.Ranks:
		return g.Square(ring, spoke)
	}
	return g.Square(g.Files-1-ring, spokes-1-spoke)
}
