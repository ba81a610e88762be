package popeye

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// mostNameWords is the most words in the name of a game.
const mostNameWords = 4

// readGame reads the name of a game and its options, as in Game progressive-italian series=9.
func (p *parser) readGame(command token) error {
	t, err := p.argument(command, "the name of a game")
	switch {
	case err != nil:
		return err
	case p.gameWord.text != "":
		return refuse(command, "the problem has its game already, from line %d", p.gameWord.line)
	case !p.Diagram.IsEmpty() || p.Start != nil || p.Stipulation != nil:
		return refuse(command, "%s must come before the pieces and the stipulation", command)
	}
	d, err := variant.Called(t.text)
	name, end := t.text, p.in.place
	for i := 1; i < mostNameWords && p.in.peek().text != "" && !p.in.peek().startsLine; i++ {
		name += " " + p.in.take().text
		if longer, unknown := variant.Called(name); unknown == nil {
			d, err, end = longer, nil, p.in.place
		}
	}
	p.in.place, p.gameWord = end, command
	if err != nil {
		return refuse(t, "%v", err)
	}
	g := &problem.Game{Name: d.Name, Title: d.Title, Men: map[board.Kind]problem.Man{}}
	for next := p.in.peek(); !next.startsLine && (strings.Contains(next.text, "=") ||
		d.HasOption(next.text)); next = p.in.peek() {
		g.Options = append(g.Options, p.in.take().text)
	}
	if _, err := d.ReadOptions(g.Options, false); err != nil {
		return refuse(t, "%v", err)
	}
	switch geometry := d.Dialect().Geometry; {
	case d.Name == variant.Chess:
		return nil
	case d.Name == variant.Chess960:
		request := compile.Request{Name: d.Name, Options: g.Options, Conditions: p.Conditions}
		if d, _, err = request.Position(); err != nil {
			return refuse(t, "%v", err)
		}
		p.Conditions = d.Conditions
		return nil
	case d.AnyBoard || geometry == p.Diagram.Geometry:
	case p.boardWord.text != "":
		return refuse(p.boardWord, "%s has a board of its own", d.Title)
	default:
		p.restartOn(geometry)
		return nil
	}
	for _, m := range d.Men {
		g.Men[m.Kind] = problem.Man{Letter: m.Letter, Name: m.Name}
	}
	p.game, p.Game = d, g
	return nil
}

// gameKind returns the kind with a letter. S is the knight too, where the game has no other use for it.
func (p *parser) gameKind(letter string) board.Kind {
	if kind := p.game.Kind(letter); kind != board.NoKind || !strings.EqualFold(letter, "S") {
		return kind
	}
	return p.game.Kind("N")
}

// readGameFEN reads a position in the letters of the game, with the fields that follow on its line.
func (p *parser) readGameFEN(command token) error {
	t, err := p.argument(command, "a position")
	if err != nil {
		return err
	}
	fields := []string{unquoted(t)}
	if mover, whole := p.fenField(func(field string) bool { return field == "w" || field == "b" }); whole {
		fields = append(fields, mover.text)
		for next := p.in.peek(); next.text != "" && !next.startsLine &&
			(len(next.text) < 3 || keyword(p.Language, next.text) == ""); next = p.in.peek() {
			fields = append(fields, unquoted(p.in.take()))
		}
	}
	text := strings.Join(fields, " ")
	position, err := p.game.Read(text, nil)
	switch {
	case err != nil:
		return refuse(t, "%v", err)
	case !p.Diagram.IsEmpty():
		return refuse(command, "%s must come before other pieces", command)
	case (p.Start != nil || p.boardWord.text != "") && position.Geometry != p.Diagram.Geometry:
		return refuse(t, "the position %s is on another board", t)
	case p.Start == nil:
		p.Game.FEN = text
	}
	p.Diagram = position.Diagram
	p.Notes = append(p.Notes, position.Dropped...)
	return nil
}

// readClues reads a stipulation that gives a clue for each move, up to the next command at the start of a line.
func (p *parser) readClues(command token) error {
	var words []string
	for t := p.in.peek(); t.text != ""; t = p.in.peek() {
		word := keyword(p.Language, t.text)
		if word == "FEN" || len(t.text) >= 4 && !variant.IsClueWord(t.text) && word != "" {
			break
		}
		words = append(words, p.in.take().text)
	}
	clues := variant.Clues(strings.Join(words, " "))
	if len(clues) == 0 || len(clues) > problem.MaxLength {
		return refuse(command, "%s needs from 1 to %d moves", command, problem.MaxLength)
	}
	p.Game.Options = append(p.Game.Options, p.game.Clues+"="+strings.Join(clues, "/"))
	return p.setStipulation(command, &problem.Stipulation{
		Text: "HAP" + problem.LengthText(len(clues)), Play: problem.GamePlay(problem.AnyMove, len(clues), true),
	})
}

// checkNamed is check for a problem in a named game.
func (p *parser) checkNamed() error {
	start, err := p.game.Read("", nil)
	if err != nil {
		return err
	}
	s := p.Stipulation
	switch {
	case p.clash != nil:
		return p.clash
	case p.game.Clues != "" && !p.Diagram.IsEmpty():
		s.Play = problem.GamePlay(problem.ProofGame, s.Play.Length, true)
	case p.Diagram.IsEmpty() && (isGame(s) || p.Diagram.Geometry != start.Geometry),
		p.Diagram.IsEmpty() && p.Game.FEN != "" && !start.IsEmpty():
		return &problem.Refusal{Line: p.Line, Cause: "the problem has no pieces"}
	case p.Diagram.IsEmpty():
		p.Diagram, p.Game.FEN = start.Diagram, p.game.Start
		if p.game.Clues == "" {
			p.note("no position is given, so play begins at the start of the game")
		}
	}
	parts, err := p.Parts()
	if err != nil {
		return p.twinRefusal(err)
	}
	if err := p.checkNamedUnits(parts); err != nil {
		return err
	}
	if fields := strings.Fields(p.Game.FEN); gameGoal(s.Play) == problem.ProofGame {
		p.Game.FEN, p.firstToMove = "", cmp.Or(p.firstToMove, &start.ToMove)
		p.Options.Duplex = p.Options.Duplex || p.game.EitherStarts
	} else if len(fields) > 1 && !p.Options.WhiteToPlay && !p.Options.HalfDuplex && !p.Options.PostKeyPlay {
		p.firstToMove = cmp.Or(p.firstToMove, new(board.Side(strings.Index("wb", fields[1]))))
	}
	// The length of a series says which turn of a progressive game it is.
	if s.Play.IsSeries() {
		p.assumeOption("series", strconv.Itoa((s.Play.Length+1)/2))
	}
	if isGame(s) {
		p.assumeOption("experts", "yes")
	}
	return p.settleFirstToMove()
}

// assumeOption gives an option a value, if the game has it and the problem has given none.
func (p *parser) assumeOption(name, value string) {
	given := func(word string) bool { return strings.EqualFold(strings.Split(word, "=")[0], name) }
	if p.game.HasOption(name) && !slices.ContainsFunc(p.Game.Options, given) {
		p.Game.Options = append(p.Game.Options, name+"="+value)
	}
}

// gameLines name the game under the diagram, with the men in hand.
func gameLines(g *problem.Game) (lines []string) {
	if g == nil {
		return nil
	}
	lines = append(lines, g.Title)
	for _, word := range g.Options {
		if len(word) < 30 {
			lines = append(lines, word)
		}
	}
	if _, rest, found := strings.Cut(g.FEN, "["); found && !strings.HasPrefix(rest, "]") {
		hand, _, _ := strings.Cut(rest, "]")
		lines = append(lines, "in hand: "+hand)
	}
	return lines
}
