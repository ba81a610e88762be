package tablebase

import (
	"math"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Value is how a position ends with best play.
type Value struct {
	// Winner is Neutral in a draw.
	Winner board.Side
	// Plies counts the single moves to the end, which the winner hastens and the loser puts off.
	Plies int
}

var drawn = Value{Winner: board.Neutral}

// Worth orders values as a side likes them.
func (v Value) Worth(side board.Side) int {
	switch v.Winner {
	case board.Neutral:
		return 0
	case side:
		return math.MaxInt16 - v.Plies
	}
	return v.Plies - math.MaxInt16
}

// Table holds the values of all positions with some material.
type Table struct {
	Material Material
	*layout
	// codes has width bytes for each place, the low one first: 0 for no position, 1 for a draw, and else
	// 2 + 2*plies, and one more if the side to move wins.
	codes []byte
	width int
	// census takes the place of the codes in a table that is kept in slices.
	census *census
}

func (t *Table) at(place uint32) (v Value, legal bool) {
	code := int(t.codes[int(place)*t.width])
	if t.width == 2 {
		code |= int(t.codes[int(place)*2+1]) << 8
	}
	if code < 2 {
		return drawn, code == 1
	}
	return Value{Winner: t.sideAt(place) ^ board.Side(^code&1), Plies: code/2 - 1}, true
}

// Bytes returns the size of the table in memory.
func (t *Table) Bytes() int64 { return int64(len(t.codes)) }

// Tally counts the positions with one side to move, mirror images and all. Like men are not told apart.
type Tally struct {
	Positions, Wins, Draws, Losses int64
	// Longest is the longest win of that side, in plies, and Example a position with it.
	Longest int
	Example *board.Setup
}

// Summary is what a table has to report.
type Summary struct {
	// ToMove goes by side.
	ToMove [2]Tally
	// Zugzwangs counts the positions in which each side would rather that the other moved, but not their mirror images.
	Zugzwangs int64
	// Examples holds the first few.
	Examples []Zugzwang
}

// Zugzwang is a mutual one, with its winner by the side to move.
type Zugzwang struct {
	*board.Setup
	Winner [2]board.Side
}

// Summary gives up to so many examples of zugzwang.
func (t *Table) Summary(g board.Geometry, examples int) (s Summary) {
	if t.census != nil {
		return t.census.summary(t.layout, g, examples)
	}
	var at squares
	for place := range uint32(t.half) {
		white, whiteMay := t.at(place)
		black, blackMay := t.at(place + uint32(t.half))
		if !whiteMay && !blackMay {
			continue
		}
		t.position(place, &at)
		_, fixed := t.place(&at, board.White)
		for i, v := range [...]Value{white, black} {
			if tally, side := &s.ToMove[i], board.Side(i); [...]bool{whiteMay, blackMay}[i] {
				tally.add(v, side, int64(len(t.images)/fixed))
				if v.Winner == side && (tally.Example == nil || v.Plies > tally.Longest) {
					tally.Longest, tally.Example = v.Plies, t.setup(g, place, side)
				}
			}
		}
		if whiteMay && blackMay && white.Winner != black.Winner && white.Worth(board.White) < black.Worth(board.White) {
			s.Zugzwangs++
			if len(s.Examples) < examples {
				s.Examples = append(s.Examples,
					Zugzwang{t.setup(g, place, board.White), [2]board.Side{white.Winner, black.Winner}})
			}
		}
	}
	return s
}

func (l *layout) setup(g board.Geometry, place uint32, toMove board.Side) *board.Setup {
	var at squares
	l.position(place, &at)
	s := &board.Setup{Diagram: board.Diagram{Geometry: g}, ToMove: toMove}
	for _, u := range l.placing(&at, nil) {
		s.Put(u.Square, u.Piece)
	}
	return s
}

func (t *Tally) add(v Value, toMove board.Side, n int64) {
	t.Positions += n
	switch v.Winner {
	case toMove:
		t.Wins += n
	case board.Neutral:
		t.Draws += n
	default:
		t.Losses += n
	}
}
