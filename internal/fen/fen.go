// Package fen reads and writes positions in Forsyth-Edwards notation, with the Shredder and X-FEN forms for Chess960.
package fen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Dialect is the FEN of one game.
type Dialect struct {
	// Geometry is the board. If it is zero the placement decides.
	board.Geometry
	// Letters holds, by side, a letter for each of Kinds.
	Letters [2]string
	Kinds   []board.Kind
	// TopDown says that a placement begins with the first rank.
	TopDown bool
	// EarlySteps says that a pawn may have made a double step from its first rank.
	EarlySteps bool
}

// Chess is the dialect of chess and Chess960.
var Chess = Dialect{
	Geometry: board.Orthodox, Letters: [2]string{"PNBRQK", "pnbrqk"},
	Kinds: []board.Kind{board.Pawn, board.Knight, board.Bishop, board.Rook, board.Queen, board.King},
}

// Parse reads a FEN of chess. All but the placement may be left out: White then moves, with no rights.
func Parse(text string) (*board.Setup, error) {
	fields := strings.Fields(text)
	if len(fields) == 0 || len(fields) > 6 {
		return nil, errors.New("a FEN has one to six fields")
	}
	return Chess.Setup(fields)
}

// Setup reads the placement, and those of the side to move, castling and en passant that follow.
func (d Dialect) Setup(fields []string) (*board.Setup, error) {
	fields = slices.Concat(fields, []string{"", "w", "-", "-"}[min(len(fields), 4):])
	diagram, err := d.Diagram(fields[0])
	if err != nil {
		return nil, err
	}
	s := &board.Setup{Diagram: *diagram}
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
	return s, d.grantEnPassant(s, fields[3])
}

func sideOf(letter rune) board.Side {
	if unicode.IsLower(letter) {
		return board.Black
	}
	return board.White
}

// Piece returns the unit for a letter, or none.
func (d Dialect) Piece(letter rune) board.Piece {
	if i := strings.IndexRune(d.Letters[board.White]+d.Letters[board.Black], letter); i >= 0 {
		return board.Piece{Side: board.Side(i / len(d.Kinds)), Kind: d.Kinds[i%len(d.Kinds)]}
	}
	return board.Piece{}
}

// The limits on a board that the placement decides. Each file needs a letter.
const (
	leastSide = 3
	mostFiles = 26
)

var item = lazy.Regexp(`[1-9][0-9]?|.`)

// Diagram reads a placement.
func (d Dialect) Diagram(placement string) (*board.Diagram, error) {
	ranks, g := strings.Split(placement, "/"), d.Geometry
	if g.Ranks != 0 && len(ranks) != g.Ranks {
		return nil, fmt.Errorf("the FEN has %d ranks, not %d", len(ranks), g.Ranks)
	}
	var diagram *board.Diagram
	for i, text := range ranks {
		var row []board.Piece
		rank := d.rank(i, len(ranks))
		for _, text := range item().FindAllString(text, -1) {
			letter, _ := utf8.DecodeRuneInString(text)
			// On a narrow board, 44 is two runs.
			if run, err := strconv.Atoi(text); err == nil && run > 0 {
				if g.Files != 0 && run > g.Files && run%10 != 0 {
					run = run/10 + run%10
				}
				row = append(row, make([]board.Piece, run)...)
			} else if row = append(row, d.Piece(letter)); d.Piece(letter).IsEmpty() {
				return nil, fmt.Errorf("%q on rank %d is no piece", letter, rank+1)
			}
		}
		if g.Files == 0 {
			if g = (board.Geometry{Files: len(row), Ranks: len(ranks)}); min(g.Files, g.Ranks) < leastSide || g.Files > mostFiles || g.Size() > board.MaxSquares {
				return nil, fmt.Errorf("a board has at least %d files and ranks, and at most %d files and %d squares", leastSide, mostFiles, board.MaxSquares)
			}
		}
		if len(row) != g.Files {
			return nil, fmt.Errorf("rank %d has %d squares, not %d", rank+1, len(row), g.Files)
		}
		diagram = cmp.Or(diagram, &board.Diagram{Geometry: g})
		for file, unit := range row {
			diagram.Put(g.Square(file, rank), unit)
		}
	}
	return diagram, nil
}

// rank returns the rank that comes at a place in a placement.
func (d Dialect) rank(place, ranks int) int {
	if d.TopDown {
		return place
	}
	return ranks - 1 - place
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

func (d Dialect) grantEnPassant(s *board.Setup, field string) error {
	if field == "-" {
		return nil
	}
	mover := s.ToMove.Other()
	crossed, rest := s.CutSquare(field)
	rank := (s.Rank(crossed) - s.HomeRank(mover)) * mover.Forward()
	if crossed == board.NoSquare || rest != "" || rank != 2 && (rank != 1 || !d.EarlySteps) {
		return fmt.Errorf("%q is no square for en passant", field)
	}
	step := &board.PawnStep{From: s.Step(crossed, 0, -mover.Forward()), To: s.Step(crossed, 0, mover.Forward())}
	if s.At(step.To) != (board.Piece{Side: mover, Kind: board.Pawn}) || !s.At(crossed).IsEmpty() {
		return fmt.Errorf("no pawn can just have crossed %s", field)
	}
	s.EnPassant = step
	return nil
}
