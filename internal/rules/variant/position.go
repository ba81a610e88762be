package variant

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Position is all that a game needs to go on from some point.
type Position struct {
	// Dropped has a note for each right that the FEN gave and the position lacks.
	Dropped []string
	board.Setup
	Hand []board.Piece
	// Unmoved holds the file letters of the castling field, in a game that uses them for something else.
	Unmoved string
	// Further holds the fields after that for en passant, less the two counters.
	Further []string
	Options Options
}

// Read reads a FEN, also as other programs write it, or gives the start if that is empty.
func (d *Definition) Read(text string, options Options) (*Position, error) {
	fields := strings.Fields(cmp.Or(strings.TrimSpace(text), d.Start))
	p, dialect := &Position{Options: options}, d.Dialect()
	fields, err := d.ownFields(fields, p)
	if err != nil {
		return nil, err
	}
	placement, hand, hasHand := strings.Cut(fields[0], "[")
	hand, closed := strings.CutSuffix(hand, "]")
	switch {
	case hasHand && !closed:
		return nil, errors.New("a ] is missing after the men in hand")
	case strings.Trim(hand, "-") != "" && !d.hasHands():
		return nil, fmt.Errorf("%s has no men in hand", d.Title)
	}
	for _, letter := range strings.Trim(hand, "-") {
		p.Hand = append(p.Hand, dialect.Piece(letter))
		if dialect.Piece(letter).IsEmpty() {
			return nil, fmt.Errorf("%q in hand is no piece", letter)
		}
	}
	fields[0] = placement
	if len(fields) > 2 && d.marksUnmoved() {
		p.Unmoved, fields[2] = without(fields[2], "KQkq-"), cmp.Or(only(fields[2], "KQkq"), "-")
	}
	for _, field := range fields[min(4, len(fields)):] {
		if without(field, "0123456789") != "" {
			p.Further = append(p.Further, field)
		}
	}
	if usual := len(strings.Fields(d.Start)) - 4; len(p.Further) > max(0, usual) {
		return nil, fmt.Errorf("the field %q of the FEN means nothing in %s", p.Further[len(p.Further)-1], d.Title)
	}
	s, dropped, err := dialect.Setup(fields)
	if err != nil {
		return nil, err
	}
	p.Setup, p.Dropped = *s, append(p.Dropped, dropped...)
	if d.TwoBoards {
		return p, p.seat()
	}
	return p, nil
}

func (d *Definition) hasHands() bool { return strings.Contains(d.Start, "[") }

func (d *Definition) marksUnmoved() bool {
	fields := strings.Fields(d.Start)
	return len(fields) > 2 && without(fields[2], "KQkq-") != ""
}

func only(text, letters string) string {
	return string(slices.DeleteFunc([]rune(text), func(c rune) bool { return !strings.ContainsRune(letters, c) }))
}

func without(text, letters string) string {
	return string(slices.DeleteFunc([]rune(text), func(c rune) bool { return strings.ContainsRune(letters, c) }))
}

// FEN is the inverse of Read. It has as many fields as the game's start, and so no counters.
func (d *Definition) FEN(p *Position) string {
	dialect := d.Dialect()
	fields := append(dialect.Fields(&p.Setup), p.Further...)
	if d.TwoBoards {
		fields = append(fields,
			listOf(p.Geometry, p.Where(func(sq board.Square) bool { return p.At(sq).Has(board.AliceB) })))
	}
	if d.hasHands() {
		fields[0] += "["
		for _, unit := range p.Hand {
			fields[0] += dialect.Letter(unit)
		}
		fields[0] += "]"
	}
	if p.Unmoved != "" {
		const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		rights := without(fields[2], "-") + p.Unmoved
		fields[2] = only(rights, capitals) + without(rights, capitals)
	}
	return strings.Join(fields[:min(len(fields), len(strings.Fields(d.Start)))], " ")
}

// State tells what a position has beside the men on the board, except for its secret.
func (d *Definition) State(p *Position) (lines []string) {
	if len(p.Hand) > 0 {
		lines = append(lines, "In hand:")
		for _, unit := range p.Hand {
			lines[0] += " " + d.Dialect().Letter(unit)
		}
	}
	for _, m := range d.Men {
		if m.Brought {
			lines = append(lines, m.Letter+" stands for the "+m.Name+".")
		}
	}
	words := slices.DeleteFunc(d.Words(p.Options), func(word string) bool {
		return strings.HasPrefix(word, d.Secret+"=")
	})
	words = append(words, p.Further...)
	if p.Unmoved != "" {
		words = append(words, "unmoved="+p.Unmoved)
	}
	if len(words) > 0 {
		lines = append(lines, "State: "+strings.Join(words, " "))
	}
	return lines
}
