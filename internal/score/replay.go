package score

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/variant"
)

// Settings say how to read a score.
type Settings struct {
	// Request gives the game, the position and the options where the tags do not.
	Request variant.Request
	// Lenient makes a slip of each fault after which the game can go on: in a sign, a number, a note or the result.
	Lenient bool
}

// Fault is something wrong in a score.
type Fault struct {
	Line int
	// Move is as printed, with the number that it should have. It is empty if no move is at fault.
	Move string
	Why  string
	// InNote says that it stands in brackets. Minor says that Lenient would go on.
	InNote, Minor bool
}

func (f *Fault) Error() string {
	text := fmt.Sprintf("line %d: ", f.Line)
	if f.InNote {
		text += "in a note, "
	}
	if f.Move != "" {
		text += f.Move + ": "
	}
	return text + f.Why
}

// Game is a score that has been played through.
type Game struct {
	// Line is where it begins.
	Line int
	Tags []Tag
	// Match stands at the end of the game, or before the fault. It is nil if the tags allow no game.
	Match *variant.Match
	// Result is what the score gives, as in PGN, or is empty.
	Result string
	// Language is that of the letters, unless they are the game's own.
	Language string
	// Fault is the first, or nil. Slips are those that Lenient has let pass.
	Fault *Fault
	Slips []*Fault
	// Unchecked has the line of each note that mixes moves with words.
	Unchecked []int
}

// Tag returns the value of a tag, or is empty.
func (g *Game) Tag(name string) string {
	if i := slices.IndexFunc(g.Tags, func(t Tag) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

// Ending gives the result by the board, or else that of the score and who is to move.
func (g *Game) Ending() string {
	m := g.Match
	if r, over := m.Outcome(); over && (len(m.Moves(nil)) == 0 || cmp.Or(g.Result, unfinished) == unfinished || g.Result == results[r.Winner]) {
		return results[r.Winner] + ", " + Verdict(r)
	}
	state := m.ToMove().String() + " is to move"
	if !m.Checkless && m.InCheck(m.ToMove()) {
		state += ", and in check"
	}
	if cmp.Or(g.Result, unfinished) == unfinished {
		return "none; " + state
	}
	return g.Result + " by the score; " + state
}

// PGN writes a game that has no fault, with its tags but without its notes.
func (g *Game) PGN() string {
	tags := slices.DeleteFunc(slices.Clone(g.Tags), func(t Tag) bool {
		return slices.Contains([]string{"variant", "options", "setup", "fen", "result"}, strings.ToLower(t.Name))
	})
	if g.Result != "" && len(g.Match.Moves(nil)) > 0 {
		tags = append(tags, Tag{"Result", g.Result})
	}
	return PGN(g.Match, tags...)
}

// Replay reads a text in any encoding that charset knows, and plays through its games one by one.
func Replay(r io.Reader, s Settings) (iter.Seq[*Game], error) {
	var text strings.Builder
	for d := charset.NewDecoder(r); ; {
		c, err := d.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		text.WriteRune(c)
	}
	return func(yield func(*Game) bool) {
		for _, items := range games(text.String()) {
			g := &Game{Line: items[0].line}
			if g.Fault = g.replay(items, s); !yield(g) {
				return
			}
		}
	}, nil
}

func (g *Game) replay(items []item, s Settings) *Fault {
	for ; len(items) > 0 && items[0].sort == aTag; items = items[1:] {
		if items[0].text == "" {
			return &Fault{Line: items[0].line, Why: `a tag is written as [Name "value"]`}
		}
		g.Tags = append(g.Tags, Tag{items[0].text, items[0].value})
	}
	request := g.request(s.Request, items)
	var err error
	if g.Match, err = request.Begin(); err != nil {
		return &Fault{Line: g.Line, Why: err.Error()}
	}
	p := &player{Game: g, m: g.Match, lenient: s.Lenient, turns: []int{0}, numbering: numberingOf(g.Match, request.FEN != "")}
	p.men, g.Language = lettersFor(g.Match.Definition, movesIn(items))
	if fault := p.follow(items); fault != nil {
		return fault
	}
	if g.Result == "" && resultWords[g.Tag("Result")] != "" {
		return p.claim(g.Line, resultWords[g.Tag("Result")])
	}
	return nil
}

// request lets the tags overrule the settings.
func (g *Game) request(r variant.Request, items []item) variant.Request {
	name := g.Tag("Variant")
	if strings.EqualFold(name, "standard") || strings.EqualFold(name, "from position") {
		name = "chess"
	}
	r.Name, r.FEN, r.InPlay = cmp.Or(name, r.Name, "chess"), cmp.Or(g.Tag("FEN"), r.FEN), true
	if words := strings.Fields(g.Tag("Options")); len(words) > 0 {
		r.Options = words
	}
	// The first number of a progressive game from a position gives the length of its series.
	const series = "series"
	d, err := variant.Called(r.Name)
	if err == nil && d.HasOption(series) && r.FEN != "" && len(items) > 0 && items[0].sort == aNumber &&
		!slices.ContainsFunc(r.Options, func(word string) bool { return strings.HasPrefix(word, series) }) {
		r.Options = append(slices.Clone(r.Options), series+"="+items[0].text)
	}
	return r
}

func movesIn(items []item) (moves []string) {
	for _, it := range items {
		if it.sort == aWord && looksLikeMove(it.text) {
			moves = append(moves, it.text)
		}
	}
	return moves
}
