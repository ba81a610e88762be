package piece

import (
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Drawing lists the ways of a side's unit from a square, for a piece that belongs to one game.
type Drawing func(b Board, side board.Side, from board.Square) []Way

// Draw compiles a drawing.
func (b Board) Draw(side board.Side, d Drawing) *Table {
	return compile(origin{Board: b, side: side}, func(o origin) []Way { return d(o.Board, o.side, o.from) })
}

// Betza returns the drawing of a notation that passes CheckBetza. It reads the notation on first use.
func Betza(text string) Drawing {
	read := sync.OnceValue(func() Drawing {
		w, err := betza(text)
		if err != nil {
			panic(err)
		}
		return w.drawing()
	})
	return func(b Board, side board.Side, from board.Square) []Way { return read()(b, side, from) }
}

// Of returns the drawing of an orthodox or listed kind.
func Of(kind board.Kind) Drawing { return walkOf(kind).drawing() }

func (w walk) drawing() Drawing {
	return func(b Board, side board.Side, from board.Square) []Way { return w(origin{b, side, from}) }
}
