package fen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Letter returns the letter of a unit.
func (d Dialect) Letter(p board.Piece) string {
	i := slices.Index(d.Kinds, p.Kind)
	if i < 0 || p.Side > board.Black {
		return "?"
	}
	return d.Letters[p.Side][i : i+1]
}

// Placement is the inverse of Diagram.
func (d Dialect) Placement(diagram *board.Diagram) string {
	ranks := make([]string, diagram.Ranks)
	for i := range ranks {
		run := 0
		for file := 0; file <= diagram.Files; file++ {
			sq := diagram.Square(file, d.rank(i, len(ranks)))
			if sq != board.NoSquare && diagram.At(sq).IsEmpty() {
				run++
				continue
			}
			if run > 0 {
				ranks[i], run = ranks[i]+strconv.Itoa(run), 0
			}
			if sq != board.NoSquare {
				ranks[i] += d.Letter(diagram.At(sq))
			}
		}
	}
	return strings.Join(ranks, "/")
}

// Fields is the inverse of Setup.
func (d Dialect) Fields(s *board.Setup) []string {
	rights, crossed := "", "-"
	for side := board.White; side <= board.Black; side++ {
		for _, wing := range []board.Wing{board.KingSide, board.QueenSide} {
			if !s.Castling.Allows(side, wing) {
				continue
			}
			letter, file := "QK"[wing], s.Castling.RookFiles[side][wing]
			if slices.ContainsFunc(d.homeFiles(&s.Diagram, side, board.Rook), func(other int) bool {
				return other != file && (other > file) == (wing == board.KingSide)
			}) {
				letter = 'A' + byte(file)
			}
			rights += string(letter | byte(side)<<5)
		}
	}
	if step := s.EnPassant; step != nil {
		crossed = s.Name((step.From + step.To) / 2)
	}
	return []string{d.Placement(&s.Diagram), "wb"[s.ToMove : s.ToMove+1], cmp.Or(rights, "-"), crossed}
}

// ArrayText spells the officers of an array as players do in every language, such as NRBQKBNR.
func ArrayText(array [8]board.Kind) (text string) {
	for _, kind := range array {
		text += Chess.Letter(board.Piece{Kind: kind})
	}
	return text
}
