package repair

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Freedom says what may change in a scheme, besides that its missing kings are placed, and what it must show.
type Freedom struct {
	// Add is the most units that may be added.
	Add int
	// Box holds the kinds of unit that may be added, or is nil for the orthodox ones and those of the scheme.
	Box []board.Piece
	// Free holds the squares of the units that may be moved, replaced or left out.
	Free []board.Square
	// Shift and Turn allow that for the whole position. Turning includes mirroring.
	Shift, Turn bool
	// Lighter takes units off, and asks for settings that are lighter than the scheme.
	Lighter bool
	Themes  theme.Demand
}

func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// ParseBox reads units such as "wS bP G", in English letters. One without w, b or n may be white or black.
func ParseBox(text string) (box []board.Piece, err error) {
	sides := map[byte]board.Side{'w': board.White, 'b': board.Black, 'n': board.Neutral}
	orthodox := map[string]board.Kind{
		"P": board.Pawn, "S": board.Knight, "B": board.Bishop, "R": board.Rook, "Q": board.Queen,
	}
	for _, word := range words(text) {
		letters, own := word, []board.Side{board.Black, board.White}
		if side, ok := sides[word[0]]; ok && len(word) > 1 {
			letters, own = word[1:], []board.Side{side}
		}
		kind := cmp.Or(orthodox[strings.ToUpper(letters)], piece.Called(problem.English, letters))
		if kind == board.NoKind || piece.IsKing(kind) {
			return nil, fmt.Errorf("%q is no unit for the box; write them as wS, bP or G, and leave out kings", word)
		}
		for _, side := range own {
			box = append(box, board.Piece{Side: side, Kind: kind})
		}
	}
	if box == nil {
		return nil, errors.New("the box is empty")
	}
	return box, nil
}

// ParseSquares reads squares such as "a1 h8" or "a1h8".
func ParseSquares(g board.Geometry, text string) (squares []board.Square, err error) {
	for _, word := range words(text) {
		for rest := word; rest != ""; {
			var sq board.Square
			if sq, rest = g.CutSquare(rest); sq == board.NoSquare {
				return nil, fmt.Errorf("%q is no square of this board", word)
			}
			if !slices.Contains(squares, sq) {
				squares = append(squares, sq)
			}
		}
	}
	return squares, nil
}

// lacks reports whether a side has no king, and must have one.
func lacks(p *problem.Problem, side board.Side) bool {
	for _, unit := range p.Diagram.Units() {
		if piece.IsRoyal(unit) && (unit.Side == side || unit.Side == board.Neutral) {
			return false
		}
	}
	if !p.Options.NoKing[side] && p.Conditions.Fairy == nil && p.Twins == nil {
		return true
	}
	// A condition may do without kings, and a twin may bring its own.
	other := *p
	other.Options.NoKing[side.Other()] = true
	without := other
	without.Options.NoKing[side] = true
	return !isPlayable(&other) && (isPlayable(&without) || p.Twins == nil && !p.Options.NoKing[side])
}

// lift takes a unit off. If it moves in the play, one of its kind may make those moves from another square.
func (v *Version) lift(sq board.Square) *Version {
	lifted := v.changed(problem.Change{Kind: problem.RemoveUnit, From: sq})
	lifted.loosen(sq)
	return lifted
}

// mostLifted is how many units are taken off at once to make a problem lighter.
const mostLifted = 3

// lightened returns the versions without one to most units, from a square on, that keep says may be taken off.
func (v *Version) lightened(from board.Square, most int, keeps func(*Version) bool) (all []*Version) {
	for sq, unit := range v.Problem.Diagram.Units() {
		if sq < from || most == 0 || piece.IsRoyal(unit) {
			continue
		}
		if lighter := v.changed(problem.Change{Kind: problem.RemoveUnit, From: sq}); keeps(lighter) {
			all = append(append(all, lighter), lighter.lightened(sq+1, most-1, keeps)...)
		}
	}
	return all
}

// placings lists the versions with the whole shifted or turned, and the version itself first.
func (v *Version) placings(shift, turn bool) []*Version {
	all := []*Version{v}
	if turn {
		all = slices.AppendSeq(all, v.rotations())
	}
	for _, turned := range all {
		if shift && turned != nil {
			all = slices.AppendSeq(all, turned.shifts())
		}
	}
	return slices.DeleteFunc(all, func(v *Version) bool { return v == nil })
}

// surplus counts by side the orthodox units that one set of men does not have.
func surplus(d *board.Diagram) (extra [2]int) {
	const darkBishop = board.NoKind
	set := [board.King]int{
		darkBishop: 1, board.Pawn: 8, board.Knight: 2, board.Bishop: 1, board.Rook: 2, board.Queen: 1,
	}
	left := [2][board.King]int{set, set}
	for sq, unit := range d.Units() {
		if unit.Side > board.Black || unit.Kind >= board.King {
			continue
		}
		if unit.Kind == board.Bishop && !d.IsLight(sq) {
			unit.Kind = darkBishop
		}
		left[unit.Side][unit.Kind]--
		if left[unit.Side][unit.Kind] < 0 {
			extra[unit.Side]++
		}
	}
	return extra
}

func exceeds(a, b [2]int) bool {
	return a[board.White] > b[board.White] || a[board.Black] > b[board.Black]
}
