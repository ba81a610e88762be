package popeye

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// ErrNoPosition says that a text is neither a FEN nor Forsyth notation.
var ErrNoPosition = errors.New("that is no position in FEN or Forsyth notation")

// positionForm is a placement with the other fields of a FEN, perhaps after its command or in the tag of a PGN.
var positionForm = lazy.Regexp(
	`^\[?(?i:(FEN|Forsyth):? )?"?([^ /:"]+(?:/[^ /:"]+){2,}/?)((?: [wb](?: [^ "]+){0,6})?)(?:"\]?)?$`)

// PositionA returns the draft whose diagram is the start of a game from A to B, or nil if it is no such game.
func (d *Draft) PositionA() *Draft {
	if d.Start == nil {
		return nil
	}
	a, p := *d, *d.Problem
	p.Diagram = *d.Start
	a.Problem, a.position, a.tail = &p, d.positionA, d.tailA
	return &a
}

func (d *Draft) emptyBoard() *board.Diagram { return &board.Diagram{Geometry: d.Diagram.Geometry} }

// WithArray returns the text with the men as they stand at the start of a game.
func (d *Draft) WithArray() (string, error) {
	if d.game != nil {
		return d.withPositionLines("FEN " + d.game.Start)
	}
	if d.Diagram.Geometry != board.Orthodox {
		return "", errors.New("only the 8x8 board has a game array")
	}
	array := cmp.Or(d.Conditions.Array, new(board.OrthodoxArray))
	return d.withPositionLines(d.piecesLines(&board.Start(*array).Diagram))
}

// WithPosition returns the text with the position of a FEN, or of Forsyth notation in the letters of its language.
func (d *Draft) WithPosition(position string) (string, error) {
	closeUp := strings.NewReplacer(" / ", "/", " /", "/", "/ ", "/")
	found := positionForm().FindStringSubmatch(closeUp.Replace(strings.Join(strings.Fields(position), " ")))
	if found == nil {
		return "", ErrNoPosition
	}
	named, placement, fields := found[1], found[2], found[3]
	commands := []string{"FEN", "Forsyth"}
	if strings.EqualFold(named, "Forsyth") {
		slices.Reverse(commands)
	}
	var fault error
	for _, command := range commands {
		line := command + " " + placement + fields
		err := d.tryPosition(line)
		if err == nil {
			return d.withPositionLines(line)
		}
		fault = cmp.Or(fault, err)
	}
	// Dates, addresses and moves have slashes too.
	if strings.Count(placement, "/") < min(5, d.Diagram.Ranks-1) || strings.Contains(placement, ".") {
		return "", ErrNoPosition
	}
	return "", fault
}

// tryPosition reads a command that gives a position, on the draft's board and with its pieces.
func (d *Draft) tryPosition(line string) error {
	b := NewBuilder()
	p := b.parser
	p.Language, p.Diagram, p.OwnPieces = d.Language, *d.emptyBoard(), slices.Clone(d.OwnPieces)
	p.game, p.Game = d.game, &problem.Game{}
	command, rest, _ := strings.Cut(line, " ")
	b.arguments(command, rest)
	if refusal, ok := errors.AsType[*problem.Refusal](b.err); ok {
		return errors.New(refusal.Cause)
	}
	placement, _, _ := strings.Cut(rest, " ")
	if d.game == nil && strings.Count(placement, "/") < d.Diagram.Ranks-1 && p.Notes != nil {
		return fmt.Errorf("the position %s has fewer ranks than the board", placement)
	}
	return b.err
}

// AwaitsText reports whether whatever follows the beginning of a line is that command's own:
// a credit, a remark, or the position after FEN.
func (d *Draft) AwaitsText(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 {
		return false
	}
	command := CommandCalled(d.Language, words[0])
	return slices.Contains(proseCommands, command) || len(words) == 1 && (command == "FEN" || command == "Forsyth")
}

// GameFEN returns the position in a named game.
func (d *Draft) GameFEN() string {
	units := d.Diagram
	return cmp.Or(strings.TrimPrefix(d.fenLine(&units), "FEN "), d.game.Dialect().Placement(&d.Diagram))
}

// Forsyth returns the diagram as that command gives it, which holds fairy pieces and neutrals but no attributes.
func (d *Draft) Forsyth() (string, error) {
	n, g := NotationOf(d.Problem, d.Language), d.Diagram.Geometry
	var ranks []string
	for rank := g.Ranks - 1; rank >= 0; rank-- {
		text, empty := "", 0
		for file := range g.Files {
			unit := d.Diagram.At(g.Square(file, rank))
			switch {
			case unit.IsEmpty():
				empty++
			case len(n.Letters(unit.Kind)) > 2:
				return "", errors.New("a hunter cannot be written in Forsyth notation")
			default:
				text, empty = text+emptyRun(empty)+forsythUnit(n, unit), 0
			}
		}
		ranks = append(ranks, text+emptyRun(empty))
	}
	return "Forsyth " + strings.Join(ranks, "/"), nil
}

func emptyRun(squares int) string {
	if squares == 0 {
		return ""
	}
	return strconv.Itoa(squares)
}

// forsythUnit is the inverse of cutForsythUnit.
func forsythUnit(n Notation, unit board.Piece) string {
	letters := n.Letters(unit.Kind)
	beginsWithDigit := letters[0] <= '9'
	if len(letters) == 2 {
		letters = "." + letters
	}
	switch {
	case unit.Side == board.AnySide:
		return uncolouredSign
	case unit.Side == board.Neutral:
		return "=" + strings.ToLower(letters)
	case unit.Side == board.White:
		return letters
	case beginsWithDigit:
		return "-" + letters
	}
	return strings.ToLower(letters)
}
