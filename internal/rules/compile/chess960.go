package compile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// castlingOf grants every castling that the diagram, the conditions and the options leave.
func castlingOf(d *board.Diagram, c problem.Conditions, o *problem.Options) (castling board.Castling) {
	switch {
	case !c.Chess960:
		castling = board.OrthodoxCastling(d)
	case c.Array == nil:
		castling = board.CastlingAsShown(d, o.NoCastling)
	default:
		home := board.Start(*c.Array).Castling
		castling = board.CastlingAt(d, home.KingFile[board.White], home.RookFiles[board.White])
	}
	for white, row := range o.ExclusiveCastling {
		for black, excludes := range row {
			castling.Excludes[white][black] = castling.Excludes[white][black] || excludes
		}
	}
	for _, sq := range o.NoCastling {
		castling.Revoke(d.Geometry, sq)
	}
	return castling
}

// castlingNotes says which rook castles, where a Chess960 diagram without an array offers several.
func castlingNotes(d *board.Diagram, c problem.Conditions, o *problem.Options) (notes []string) {
	if !c.Chess960 || c.Array != nil {
		return nil
	}
	granted := castlingOf(d, c, o)
	for side := board.White; side <= board.Black; side++ {
		for wing := board.QueenSide; wing <= board.KingSide; wing++ {
			if !granted.Allows(side, wing) {
				continue
			}
			outermost := d.Square(granted.RookFiles[side][wing], d.HomeRank(side))
			if others := board.CastlingAsShown(d, append(slices.Clip(o.NoCastling), outermost)); others.Allows(side,
				wing) {
				notes = append(notes,
					fmt.Sprintf("%s castles with the outermost rook, on %s; NoCastling %[2]s takes the next", side,
						d.Name(outermost)))
			}
		}
	}
	return notes
}

// arraysOf returns the numbers of the arrays from which a proof game may start.
func arraysOf(c problem.Conditions) []int {
	switch {
	case !c.Chess960:
		return []int{board.OrthodoxArray}
	case c.Array != nil:
		return []int{*c.Array}
	}
	all := make([]int, board.Arrays)
	for i := range all {
		all[i] = i
	}
	return all
}

// ArraysOf returns the arrays from which a game under the conditions may have started.
func ArraysOf(c problem.Conditions) unmove.Arrays { return unmove.ArraysNumbered(arraysOf(c)...) }

// GameArray returns the start of the games that can have led to a position.
func (r *Rules) GameArray() (*board.Diagram, error) {
	if r.Chess960 && r.Array == nil {
		return nil, errors.New("moves can be taken back in Chess960 only if the condition names the array")
	}
	return condition.Enlisted(r.Conditions, &board.Start(arraysOf(r.Conditions)[0]).Diagram), nil
}

// chess960Position is [Request.Position] in Chess960. The condition, the option or a FEN before the first move may
// name the array, and must agree. With none of them the game starts from the orthodox array.
func chess960Position(
	chess960 *variant.Definition, position string, options variant.Options,
) (*variant.Definition, *variant.Position, error) {
	d := *chess960
	if text := options[variant.ArrayOption]; text != "-" {
		number, ok := arrayCalled(text)
		switch {
		case !ok:
			return nil, nil, fmt.Errorf("%q is no array of Chess960: give a number from 0 to %d, or the eight "+
				"officers, with the bishops on opposite colours and the king between the rooks", text, board.Arrays-1)
		case d.Conditions.Array != nil && *d.Conditions.Array != number:
			return nil, nil, fmt.Errorf("the array %s contradicts %s", text, ArrayText(*d.Conditions.Array))
		}
		d.Conditions.Array, options[variant.ArrayOption] = &number, ArrayText(number)
	}
	if d.Conditions.Array != nil {
		startFrom(&d, *d.Conditions.Array)
	}
	p, err := d.Read(position, options)
	if err != nil {
		return nil, nil, err
	}
	shown, isStart := arrayShown(condition.InRoles(d.Conditions, &p.Diagram))
	if isStart && position != "" && d.Conditions.Array == nil {
		d.Conditions.Array = &shown
	}
	if array := d.Conditions.Array; array != nil && !takeHomes(&p.Castling, *array) {
		return nil, nil, fmt.Errorf("the castling rights of %q do not fit the array %s", position, ArrayText(*array))
	}
	return &d, p, nil
}

// takeHomes gives king and rooks the homes of an array, where they regain their rights if they are reborn.
// It reports whether the rights that are granted fit those.
func takeHomes(c *board.Castling, array int) bool {
	homes := board.Start(array).Castling
	for side := board.White; side <= board.Black; side++ {
		for wing, file := range homes.RookFiles[side] {
			fits := c.KingFile[side] == homes.KingFile[side] && c.RookFiles[side][wing] == file
			if c.Allows(side, board.Wing(wing)) && !fits {
				return false
			}
		}
	}
	c.KingFile, c.RookFiles = homes.KingFile, homes.RookFiles
	return true
}

// ArrayText spells the Chess960 array that has a number.
func ArrayText(number int) string { return fen.ArrayText(board.Array(number)) }

var arrayNumbers = sync.OnceValue(func() map[string]int {
	numbers := map[string]int{}
	for number := range board.Arrays {
		numbers[ArrayText(number)], numbers[strconv.Itoa(number)] = number, number
	}
	return numbers
})

// arrayCalled reads a number or eight letters. The knight is N or S.
func arrayCalled(text string) (number int, ok bool) {
	number, ok = arrayNumbers()[strings.ReplaceAll(strings.ToUpper(text), "S", "N")]
	return number, ok
}

// arrayShown returns the array of a diagram that is the start of a game.
func arrayShown(d *board.Diagram) (number int, ok bool) {
	placement := fen.Chess.Placement(d)
	number, ok = arrayCalled(placement[strings.LastIndex(placement, "/")+1:])
	return number, ok && placement == fen.Chess.Placement(&board.Start(number).Diagram)
}
