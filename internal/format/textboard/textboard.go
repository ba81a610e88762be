// Package textboard draws a board as text, with the letters of a FEN and the names of the ranks and files.
package textboard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
)

// View says how a board is drawn. Usually a1 is at the bottom left.
type View struct {
	Dialect fen.Dialect
	// Turned shows the board from Black's side, and TopDown puts the first rank at the top.
	Turned, TopDown bool
	// Spell, if set, gives the text of each square in place of the Dialect.
	Spell func(board.Square) string
}

// Draw returns the lines of a diagram. A unit on Alice's second board has an apostrophe.
func (v View) Draw(d *board.Diagram) string {
	files, ranks := upTo(d.Files), upTo(d.Ranks)
	if v.Turned {
		slices.Reverse(files)
	}
	if v.Turned == v.TopDown {
		slices.Reverse(ranks)
	}
	width := 1
	if v.Spell == nil {
		v.Spell = func(sq board.Square) string { return v.cell(d.At(sq)) }
	}
	for sq := range d.Units() {
		width = max(width, len(v.Spell(sq)))
	}
	var out strings.Builder
	row := func(label string, cell func(file int) string) {
		line := fmt.Sprintf("%2s ", label)
		for _, file := range files {
			line += fmt.Sprintf(" %-*s", width, cell(file))
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	for _, rank := range ranks {
		row(strconv.Itoa(rank+1), func(file int) string { return v.Spell(d.Square(file, rank)) })
	}
	row("", func(file int) string { return string(rune('a' + file)) })
	return out.String()
}

func (v View) cell(unit board.Piece) string {
	switch {
	case unit.Kind == board.Hole:
		return "#"
	case unit.IsEmpty():
		return "."
	case unit.Has(board.AliceB):
		return v.Dialect.Letter(unit) + "'"
	}
	return v.Dialect.Letter(unit)
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
