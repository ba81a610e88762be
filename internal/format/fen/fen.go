// Package fen reads positions in Forsyth-Edwards notation, with the Shredder and X-FEN forms for Chess960.
package fen

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/board"
)

// Parse reads a FEN. All but the placement may be left out: White then moves, with no rights.
func Parse(text string) (*board.Setup, error) {
	fields := strings.Fields(text)
	if len(fields) == 0 || len(fields) > 6 {
		return nil, errors.New("a FEN has one to six fields")
	}
	fields = append(fields, []string{"", "w", "-", "-"}[min(len(fields), 4):]...)
	s := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}}
	if err := place(&s.Diagram, fields[0]); err != nil {
		return nil, err
	}
	switch fields[1] {
	case "w":
	case "b":
		s.ToMove = board.Black
	default:
		return nil, fmt.Errorf("the side to move is %q, not w or b", fields[1])
	}
	if err := grantCastling(s, fields[2]); err != nil {
		return nil, err
	}
	return s, grantEnPassant(s, fields[3])
}

func sideOf(letter rune) board.Side {
	if unicode.IsLower(letter) {
		return board.Black
	}
	return board.White
}

func place(d *board.Diagram, placement string) error {
	ranks := strings.Split(placement, "/")
	if len(ranks) != d.Ranks {
		return fmt.Errorf("the FEN has %d ranks, not %d", len(ranks), d.Ranks)
	}
	for i, text := range ranks {
		file, rank := 0, d.Ranks-1-i
		for _, letter := range text {
			kind := board.Kind(strings.IndexRune("PNBRQKpnbrqk", letter)%6 + 1)
			switch {
			case letter >= '1' && letter <= '9':
				file += int(letter-'0') - 1
			case kind == board.NoKind:
				return fmt.Errorf("%q on rank %d is no piece", letter, rank+1)
			case file < d.Files:
				d.Put(d.Square(file, rank), board.Piece{Side: sideOf(letter), Kind: kind})
			}
			file++
		}
		if file != d.Files {
			return fmt.Errorf("rank %d has %d squares, not %d", rank+1, file, d.Files)
		}
	}
	return nil
}

// homeFiles returns the files on which a side has that kind on its first rank.
func homeFiles(d *board.Diagram, side board.Side, kind board.Kind) (files []int) {
	for _, sq := range d.Find(board.Piece{Side: side, Kind: kind}) {
		if d.Rank(sq) == d.HomeRank(side) {
			files = append(files, d.File(sq))
		}
	}
	return files
}

// grantCastling reads the rights. K and Q name the outermost rook of a wing, other letters a file.
func grantCastling(s *board.Setup, field string) error {
	c := &s.Castling
	for _, letter := range strings.TrimPrefix(field, "-") {
		side := sideOf(letter)
		kings, rooks := homeFiles(&s.Diagram, side, board.King), homeFiles(&s.Diagram, side, board.Rook)
		if len(kings) != 1 || len(rooks) == 0 {
			return fmt.Errorf("the castling right %c needs a king and a rook on the first rank", letter)
		}
		file := int(unicode.ToLower(letter) - 'a')
		switch unicode.ToLower(letter) {
		case 'k':
			file = max(kings[0], slices.Max(rooks))
		case 'q':
			file = min(kings[0], slices.Min(rooks))
		}
		if !slices.Contains(rooks, file) {
			return fmt.Errorf("there is no rook for the castling right %c", letter)
		}
		wing := board.QueenSide
		if file > kings[0] {
			wing = board.KingSide
		}
		if c.King[side.Other()] && c.KingFile[side] != kings[0] ||
			(c.Rook[board.White][wing] || c.Rook[board.Black][wing]) && c.RookFiles[side][wing] != file {
			return fmt.Errorf("the castling rights %s fit no one start array", field)
		}
		c.King[side], c.Rook[side][wing] = true, true
		for each := range c.KingFile {
			c.KingFile[each], c.RookFiles[each][wing] = kings[0], file
		}
	}
	return nil
}

func grantEnPassant(s *board.Setup, field string) error {
	if field == "-" {
		return nil
	}
	mover := s.ToMove.Other()
	crossed, rest := s.CutSquare(field)
	if crossed == board.NoSquare || rest != "" || s.Rank(crossed) != s.HomeRank(mover)+2*mover.Forward() {
		return fmt.Errorf("%q is no square for en passant", field)
	}
	step := &board.PawnStep{From: s.Step(crossed, 0, -mover.Forward()), To: s.Step(crossed, 0, mover.Forward())}
	if s.At(step.To) != (board.Piece{Side: mover, Kind: board.Pawn}) || !s.At(crossed).IsEmpty() {
		return fmt.Errorf("no pawn can just have crossed %s", field)
	}
	s.EnPassant = step
	return nil
}
