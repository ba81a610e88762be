package collection

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// PGN has the position in its tag FEN, the stipulation in a tag of that name, and the solution as its moves.
var PGN = &Format{begins: pgnBegins, Name: "pgn", split: splitPGN, decode: decodePGN, encode: encodePGN}

var carriedTagForm = lazy.Regexp(`^` + carriedTag + `\d*$`)

const carriedTag = "Field"

// furtherTags is the field for the tags that Olive's fields have no place for.
const furtherTags = "pgn"

func splitPGN(all lines) lines { return sections(all, new(pgn.Splitter).Begins, isBlank) }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// oneGame reads an entry. Moves without tags of their own, above or below it, count as part of its solution.
func oneGame(text string) (*pgn.Game, error) {
	whole := &pgn.Game{}
	var texts []string
	for g := range pgn.Read(text, pgn.Shapes) {
		switch {
		case g.Fault != nil:
			return nil, fmt.Errorf("counting from the first line of the entry, %w", g.Fault)
		case g.Tags != nil && whole.Tags != nil:
			return nil, errors.New("the tags of a game must begin a line, and each may be given once")
		case g.Tags != nil:
			whole = g
		}
		texts = append(texts, g.Movetext)
	}
	whole.Movetext = joined(" ", texts...)
	return whole, nil
}

// parsed is the last entry that was read as a game. Merging its carried fields most often reads the same text again.
type parsed struct {
	text string
	game *pgn.Game
	err  error
}

// oneGame is the function of that name. Its result must not be changed.
func (c *codec) oneGame(text string) (*pgn.Game, error) {
	p := &c.parsed
	if p.game == nil || strings.TrimRight(text, "\n") != strings.TrimRight(p.text, "\n") {
		p.text = text
		p.game, p.err = oneGame(text)
	}
	return p.game, p.err
}

func decodePGN(c *codec, text string) (own, carried Fields, err error) {
	g, err := c.oneGame(text)
	if err != nil {
		return nil, nil, err
	}
	tags := Fields{}
	for _, t := range g.Tags {
		if carriedTagForm().MatchString(t.Name) {
			if !carried.carry(t.Value) {
				return nil, nil, fmt.Errorf("the tag %s repeats a field, or is not as kelpie wrote it", t.Name)
			}
		} else if t.Value != "" && (!pgn.IsUnknown(t.Value) || !pgn.InRoster(t.Name)) {
			tags[t.Name] = t.Value
		}
	}
	take := func(name string) string {
		for _, t := range g.Tags {
			if strings.EqualFold(t.Name, name) && tags[t.Name] != nil {
				delete(tags, t.Name)
				return t.Value
			}
		}
		return ""
	}
	result := cmp.Or(pgn.ResultOf(take("Result")), g.Result())
	blackWins := g.Tags.Get("Stipulation") == "+" && slices.Contains(carried.List("options"), halfDuplex)
	if blackWins && result == pgn.WhiteWins {
		// The first release wrote 1-0 for every win.
		result = pgn.BlackWins
	}
	position, stipulation := take("FEN"), take("Stipulation")
	var note string
	if stipulation == "" {
		stipulation, note = c.demand(cluesIn(g.Tags), g)
	}
	if kept := carried.Text("fen"); kept != "" && position == sixFields(kept, pgn.CountersOf("")) {
		// The first release ended every FEN with 0 1.
		position = kept
	}
	own, err = playOf(position, stipulation, g.Tags.Get("Variant"), result)
	if err == nil {
		take("Variant")
		if counters := pgn.CountersOf(position); counters != pgn.CountersOf("") {
			tags["FEN"] = sixFields(position, counters)
		}
	}
	take("SetUp")
	if !pgn.IsUnknown(result) && result != own.aim() && result != c.result(g) {
		tags["Result"] = result
	}
	source := Fields{}
	source.Set("name", take("Event"))
	if date := dateOfTag(withCarriedDay(g.Tags.Get("Date"), carried)); date != nil {
		source.Set("date", date)
		take("Date")
	}
	own.Set("source", source)
	authors := strings.Split(take("White"), "; ")
	own.Set("authors", slices.DeleteFunc(authors, func(name string) bool { return name == "" }))
	own.Set(furtherTags, tags)
	own.Set("solution", g.Movetext)
	own.Set(readingField, note)
	if carried.Text("solution") != "" {
		own.Set("solution", c.withCarriedNotes(own, carried))
	}
	return own, carried, err
}

const halfDuplex = "HalfDuplex"

var studyAims = map[string]string{pgn.WhiteWins: "+", pgn.BlackWins: "+", pgn.Draw: "="}

// namesOfChess are what programs write in the tag Variant of an orthodox game, without spaces and signs.
var namesOfChess = []string{
	"", "standard", "standardchess", "chess", "normal", "normalchess", "orthodox", "orthodoxchess", "classic",
	"classical", "regular", "fide", "none", "fromposition", "setup", "setupposition", "custom", "customposition",
}

func isNoLetter(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }

// playOf is fieldsAt for the tags of a game.
func playOf(position, stipulation, variant, result string) (Fields, error) {
	var conditions []string
	switch name := strings.ToLower(variant); {
	case strings.Contains(name, "960") || strings.Contains(name, "fischer"):
		conditions = append(conditions, "Chess960")
	case !slices.Contains(namesOfChess, strings.Join(strings.FieldsFunc(name, isNoLetter), "")):
		kept := Fields{}
		kept.Set("fen", position)
		kept.Set("stipulation", stipulation)
		return kept, fmt.Errorf("the variant %q is not supported in a collection", variant)
	}
	if stipulation == "+" && result == pgn.BlackWins {
		conditions = append(conditions, halfDuplex)
	}
	return fieldsAt(position, stipulation, strings.Join(conditions, " "))
}

// withCarriedNotes returns the solution of an entry. Its bare moves, as the first release wrote them, are no edit of
// the carried solution, and so give way to what is written today.
func (c *codec) withCarriedNotes(own, carried Fields) string {
	all := maps.Clone(own)
	maps.Copy(all, carried)
	if g, bare := c.game(all); pgn.Movetext(bare) == own.Text("solution") {
		return pgn.Movetext(g.Moves)
	}
	return own.Text("solution")
}

// fieldsAt describes the problem in a FEN, whose side to move begins. What cannot be read is kept as it is.
func fieldsAt(position, stipulation, conditions string) (Fields, error) {
	fields, kept := strings.Fields(position), Fields{}
	kept.Set("fen", position)
	kept.Set("stipulation", stipulation)
	switch {
	case len(fields) == 0:
		return kept, errors.New("the entry has no FEN")
	case stipulation == "":
		return kept, errors.New("the entry has no stipulation; give one with -stipulation")
	}
	b, first := popeye.NewBuilder(), board.White
	if len(fields) > 1 && fields[1] == "b" {
		first = board.Black
	}
	switch mate := postKeyMate(stipulation); {
	case mate != "":
		stipulation = mate
		b.Options("PostKeyPlay")
		if first == board.White {
			b.Options(halfDuplex)
		}
	case strings.Contains(conditions, halfDuplex):
		if first != board.Black {
			return kept, errors.New("a study that Black wins must begin with his move")
		}
		fields[1] = "w" // the study is read with the colours exchanged
	case len(fields) > 1:
		b.FirstToMove(first)
	}
	b.FEN(strings.Join(fields[:min(4, len(fields))], " "))
	b.Stipulation(studyForm().ReplaceAllString(charset.OneLine(stipulation), "$1"))
	b.Conditions(conditions)
	p, err := b.Problem()
	if err != nil {
		return kept, err
	}
	return FieldsOf(p), nil
}
