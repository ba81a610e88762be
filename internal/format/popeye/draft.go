package popeye

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Draft is a problem that is being composed. Its text can be changed without losing what else it says.
type Draft struct {
	// Problem is what could be read, and is fit to solve only if Fault is nil.
	*problem.Problem
	Fault *problem.Refusal
	// More says that another problem follows.
	More bool

	text []rune
	game *variant.Definition
	// position holds the commands that give the diagram, and tail is where one can be added.
	position []passage
	tail     int
	// positionA and tailA are the same for the start of a game from A to B.
	positionA []passage
	tailA     int
}

type passage struct {
	command  string
	from, to int
}

// WithFENCommand makes Popeye's text of a bare FEN, and returns any other text as it is.
func WithFENCommand(text string) string {
	if _, err := fen.Parse(text); err != nil {
		return text
	}
	return "FEN " + strings.TrimSpace(text) + "\n"
}

// ReadWhole returns the problem of ReadDraft, or else its fault, in half the time.
func ReadWhole(text string) (*problem.Problem, *problem.Refusal) {
	return NewReader(strings.NewReader(text)).composed()
}

// composed is Next for a composer, who begins with an empty board where a file would begin with the game array.
func (r *Reader) composed() (*problem.Problem, *problem.Refusal) {
	p, err := r.Next()
	refusal, isRefused := errors.AsType[*problem.Refusal](err)
	switch {
	case isRefused:
		return nil, refusal
	case err != nil:
		return nil, &problem.Refusal{Line: 1, Cause: err.Error()}
	case r.assumed && p.Start != nil:
		return nil, &problem.Refusal{Line: p.Line, Cause: "position A has no pieces"}
	case r.assumed:
		return nil, &problem.Refusal{Line: p.Line, Cause: "the problem has no pieces"}
	}
	return p, nil
}

// ReadDraft reads the first problem of a text. After a command that is at fault it goes on with the next line.
func ReadDraft(text string) *Draft {
	r := NewReader(strings.NewReader(text))
	whole, fault := r.composed()
	d, lang := &Draft{Fault: fault}, r.lang
	if next, _ := r.Next(); next != nil {
		d.More = true
	}
	p := parserAtFirstCommand(text, lang)
	in := p.in
	for t := in.peek(); !p.atEnd(t) && !slices.Contains([]string{"Twin", "zeroposition"},
		p.commandOf(t)); t = in.peek() {
		d.follow(p, in.take())
	}
	d.tail, d.game, d.Problem = in.offset, p.game, p.Problem
	in.span(func(rune) bool { return true })
	if whole != nil {
		d.Problem = whole
	}
	d.text = in.kept
	return d
}

// parserAtFirstCommand passes over a title and the word that opens a problem.
func parserAtFirstCommand(text string, lang problem.Language) *parser {
	r := NewReader(strings.NewReader(text))
	r.skipTitle()
	in := &r.in
	in.bounded, in.quotes = true, in.peek().quotes
	if _, opens := openingLanguage(in.peek().text); opens && len(in.peek().text) >= 3 {
		in.take()
	}
	p := newParser(in, lang)
	p.start, p.blank = in.place, *p.Problem
	return p
}

// follow reads a command, and notes where it stands if it gives units.
func (d *Draft) follow(p *parser, t token) {
	from, start := p.in.offset-len([]rune(t.typed)), p.Start
	err := p.command(t)
	// A new board makes the parser start again, and the units before a=>b are another position.
	if p.in.offset <= from || p.Start != start {
		d.positionA, d.tailA, d.position = d.position, from, nil
	} else if word := keyword(p.Language, t.text); slices.Contains([]string{
		"Pieces", "Forsyth", "FEN", "InitialGameArray",
	}, word) {
		d.position = append(d.position, passage{word, from, p.in.offset})
		if err != nil {
			d.position[len(d.position)-1].command = ""
		}
	}
	if err != nil {
		p.in.span(func(c rune) bool { return c != '\n' })
	}
}

// WithConditions returns the text with more conditions, which are written in its language.
func (d *Draft) WithConditions(c problem.Conditions) string {
	return d.WithConditionWords(strings.Join(ConditionWords(NotationOf(d.Problem, d.Language), c), " "))
}

// WithConditionWords adds a condition that cannot be read yet, for the composer to complete.
func (d *Draft) WithConditionWords(words string) string {
	return d.inserted(commandWords.spell(d.Language, "Condition") + " " + charset.OneLine(words))
}

func (d *Draft) inserted(lines string) string {
	before := strings.TrimRight(string(d.text[:d.tail]), " \n")
	return strings.TrimLeft(before+"\n"+lines+"\n"+strings.TrimLeft(string(d.text[d.tail:]), " \n"), "\n")
}

// WithUnits returns the text with another diagram. A FEN keeps its other fields, less the rights that no longer hold.
func (d *Draft) WithUnits(units *board.Diagram) (string, error) {
	if d.Underworld != nil {
		return "", errors.New("the text has several units on a square; mend it there first")
	}
	rest, lines := *units, []string{}
	if line := d.fenLine(&rest); line != "" {
		lines = append(lines, line)
	}
	if line := d.piecesLines(&rest); line != "" {
		lines = append(lines, line)
	}
	return d.withPositionLines(strings.Join(lines, "\n"))
}

// withPositionLines replaces the commands that give the diagram.
func (d *Draft) withPositionLines(lines string) (string, error) {
	if slices.ContainsFunc(d.position, func(p passage) bool { return p.command == "" }) {
		return "", errors.New("the position in the text has a fault; mend it there first, or clear the board")
	}
	if d.position == nil {
		return d.inserted(lines), nil
	}
	text := string(d.text[:d.position[0].from]) + lines
	for i, p := range d.position[1:] {
		text += strings.TrimRight(string(d.text[d.position[i].to:p.from]), " \n")
	}
	return text + string(d.text[d.position[len(d.position)-1].to:]), nil
}

// fenLine takes from a diagram the units that a FEN can hold, if the text has one with more than a placement.
func (d *Draft) fenLine(units *board.Diagram) string {
	var fields []string
	for _, p := range d.position {
		words := strings.Fields(strings.ReplaceAll(string(d.text[p.from:p.to]), `"`, ""))
		if p.command != "Pieces" && len(words) > 1 && (d.game != nil || len(words) > 2 && len(words[2]) == 1) {
			fields = words[1:]
		}
	}
	dialect := fen.Chess
	if d.game != nil {
		dialect = d.game.Dialect()
		if d.position == nil {
			fields = strings.Fields(d.Game.FEN)
		}
		if len(fields) == 0 && units.IsEmpty() {
			fields = strings.Fields(d.game.Start) // without a FEN, play would begin at the start
		}
	}
	if len(fields) == 0 {
		return ""
	}
	plain := board.Diagram{Geometry: units.Geometry}
	for sq, unit := range units.Units() {
		if slices.Contains(dialect.Kinds, unit.Kind) && unit.Side <= board.Black && unit.Attributes == 0 {
			plain.Put(sq, unit)
			units.Put(sq, board.Piece{})
		}
	}
	_, hand, hasHand := strings.Cut(fields[0], "[")
	fields[0] = dialect.Placement(&plain)
	if hasHand {
		fields[0] += "[" + hand
	}
	if len(fields) > 2 {
		fields[2] = rightsLeft(dialect, fields[0], fields[2])
	}
	if len(fields) > 3 {
		fields[3] = "-"
	}
	if d.game != nil && d.game.TwoBoards {
		fields = fields[:min(len(fields), 4)]
	}
	return "FEN " + strings.Join(fields, " ")
}

func rightsLeft(dialect fen.Dialect, placement, rights string) (left string) {
	placement, _, _ = strings.Cut(placement, "[")
	for _, right := range rights {
		_, dropped, err := dialect.Setup([]string{placement, "w", string(right)})
		if err == nil && dropped == nil || !strings.ContainsRune("KQkq", right) {
			left += string(right)
		}
	}
	if left == "" {
		return "-"
	}
	return left
}

// piecesLines has a line for each colour, and for each unit with attributes.
func (d *Draft) piecesLines(units *board.Diagram) string {
	n := NotationOf(d.Problem, d.Language)
	squares, order := map[board.Piece]string{}, []board.Piece{}
	for sq, unit := range units.Units() {
		squares[unit] += units.Name(sq)
		if !slices.Contains(order, unit) {
			order = append(order, unit)
		}
	}
	place := func(unit board.Piece) int {
		return int(unit.Side)<<48 + int(unit.Attributes)<<8 + int(board.King-unit.Kind)
	}
	slices.SortFunc(order, func(a, b board.Piece) int { return place(a) - place(b) })
	var lines []string
	for i, unit := range order {
		word := n.Letters(unit.Kind) + squares[unit]
		if unit.Kind == board.AnyKind {
			word = undefinedWords[0][d.Language] + " " + squares[unit]
		}
		switch {
		case unit.Side == board.AnySide && len(lines) > 0:
			lines = append(lines, "\b"+word)
		case unit.Side == board.AnySide:
			lines = append(lines, word)
		case i > 0 && order[i-1].Side == unit.Side && unit.Attributes == 0 && unit.Kind != board.AnyKind &&
			order[i-1].Kind != board.AnyKind:
			lines[len(lines)-1] += " " + word
		default:
			line := sideName(d.Language, unit.Side)
			for bit, names := range attributeWords {
				if unit.Has(1 << bit) {
					line += " " + names[d.Language]
				}
			}
			lines = append(lines, line+" "+word)
		}
	}
	if lines == nil {
		return ""
	}
	// An uncoloured unit begins a command of its own, so that no colour stands before it.
	command := commandWords.spell(d.Language, "Pieces") + " "
	indent := "\n" + strings.Repeat(" ", len(command))
	return strings.ReplaceAll(command+strings.Join(lines, indent), indent+"\b", "\n"+command)
}

// Unit returns that with a colour, English letters and attributes. The letters are the game's in a named game.
func (d *Draft) Unit(side board.Side, letters string, attributes []string) (unit board.Piece, ok bool) {
	unit = board.Piece{Side: side, Kind: kindIn(orthodoxLetters[problem.English], letters)}
	switch i := slices.IndexFunc(d.OwnPieces, func(own problem.OwnPiece) bool {
		return strings.EqualFold(own.Letters, letters)
	}); {
	case letters == "":
		return board.Piece{}, true
	case d.game != nil:
		unit.Kind = d.game.Kind(letters)
	case i >= 0:
		unit.Kind = board.FirstOwn + board.Kind(i)
	case strings.Contains(letters, "/"):
		unit.Kind = d.hunter(letters)
	case unit.Kind == board.NoKind:
		unit.Kind = piece.Called(problem.English, letters)
	}
	for _, name := range attributes {
		unit.Attributes |= attributeCalled(problem.English, name)
	}
	return unit, unit.Kind != board.NoKind && (side != board.Neutral || unit.Kind != board.AnyKind)
}

// hunter adds the one with English letters such as R/N to the pieces of the problem. It returns NoKind if it cannot.
func (d *Draft) hunter(letters string) board.Kind {
	english := newParser(nil, problem.English)
	english.OwnPieces = d.OwnPieces
	if !english.isPieceName(letters) {
		return board.NoKind
	}
	away, home, _ := strings.Cut(letters, "/")
	p := parser{Problem: d.Problem}
	kind, _ := p.hunterOf(token{}, english.plainKind(away), english.plainKind(home))
	return kind
}
