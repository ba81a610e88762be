package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Settings say how to read a score.
type Settings struct {
	// Request gives the game, the position and the options where the tags do not.
	Request compile.Request
	// Lenient makes a slip of each fault after which the game can go on: in a sign, a number, a note or the result.
	Lenient bool
	// CheckOnly saves the time of spelling the moves anew. The game can then not be written.
	CheckOnly bool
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
	Record
	// Match stands at the end of the game, or before the fault. It is nil if the tags allow no game.
	Match *variant.Match
	// Language is that of the letters, unless they are the game's own.
	Language string
	// Fault is the first, or nil. Slips are those that Lenient has let pass.
	Fault *Fault
	Slips []*Fault
	// Unchecked has the line of each note that mixes moves with words.
	Unchecked []int
}

// Tag returns the value of a tag, or is empty.
func (g *Game) Tag(name string) string { return g.Tags.Get(name) }

// Ending gives the result by the board, or else that of the score and who is to move.
func (g *Game) Ending() string {
	m := g.Match
	undecided := cmp.Or(g.Result, pgn.Unfinished) == pgn.Unfinished
	if r, over := m.Outcome(); over && (len(m.Moves(nil)) == 0 || undecided || g.Result == results[r.Winner]) {
		return results[r.Winner] + ", " + Verdict(r)
	}
	state := m.ToMove().String() + " is to move"
	if !m.Checkless && m.InCheck(m.ToMove()) {
		state += ", and in check"
	}
	if undecided {
		return "none; " + state
	}
	return g.Result + " by the score; " + state
}

// PGN writes a game that has no fault, with its tags and notes.
func (g *Game) PGN() string { return g.Record.PGN(g.Match, "") }

// ReadText reads a text in any encoding that charset knows.
func ReadText(r io.Reader) (string, error) {
	var text strings.Builder
	for d := charset.NewDecoder(r); ; {
		c, err := d.Next()
		if errors.Is(err, io.EOF) {
			return text.String(), nil
		}
		if err != nil {
			return "", err
		}
		text.WriteRune(c)
	}
}

// Games yields the scores of a text, not yet played through.
func Games(text string) iter.Seq[*pgn.Game] { return pgn.Read(text, vocabulary) }

// Replay plays through the games of a file one by one.
func Replay(r io.Reader, s Settings) (iter.Seq[*Game], error) {
	text, err := ReadText(r)
	if err != nil {
		return nil, err
	}
	return func(yield func(*Game) bool) {
		for source := range Games(text) {
			if !yield(Play(source, s)) {
				return
			}
		}
	}, nil
}

// Dropped has a note for each right that the FEN of the game gives, and its position lacks.
func (g *Game) Dropped() []string {
	if g.Match == nil {
		return nil
	}
	return g.Match.Position.Dropped
}

// Play plays through one score.
func Play(source *pgn.Game, s Settings) *Game {
	saysICCS := strings.EqualFold(source.Tags.Get("Format"), "ICCS")
	g := play(source, s, saysICCS)
	if saysICCS || g.Fault == nil || g.Match == nil || !g.Match.WXF {
		return g
	}
	// Programs for Xiangqi number the ranks from 0 or from 1. The reading that gets further is the one that was meant.
	if other := play(source, s, true); other.Fault == nil || len(other.Match.Made) > len(g.Match.Made) {
		return other
	}
	return g
}

func play(source *pgn.Game, s Settings, fromZero bool) *Game {
	g := &Game{Line: source.Line, Record: Record{Tags: source.Tags}}
	if source.Fault != nil {
		g.Fault = &Fault{Line: source.Fault.Line, Why: source.Fault.Why}
	} else {
		g.Fault = g.replay(source.Moves, s, fromZero)
	}
	return g
}

func (g *Game) replay(items []pgn.Element, s Settings, fromZero bool) *Fault {
	request, err := g.request(s.Request, firstPlayed(items))
	if err == nil {
		g.Match, err = request.Begin()
	}
	if err != nil {
		return &Fault{Line: g.Line, Why: err.Error()}
	}
	// Many programs end every FEN with 1, whatever number the moves begin with.
	g.Counters = pgn.CountersOf(request.FEN)
	if first := firstPlayed(items); request.FEN != "" && g.Counters.Move == 1 && first.Kind == pgn.Number {
		g.Counters.Move = max(1, first.Number)
	}
	p := &player{
		Game: g, m: g.Match, lenient: s.Lenient, checkOnly: s.CheckOnly, fromZero: fromZero && g.Match.WXF,
		turns: []int{0}, numbering: numberingOf(g.Match, request.FEN != ""),
		writing: g.countFor(g.Match), current: &g.line, retraced: new(int),
	}
	moves := movesIn(items)
	if len(moves) > MaxMoves {
		return p.tooLong(g.Line)
	}
	p.reader = notation.ReaderOf(g.Match)
	if g.Match.WXF {
		moves = slices.DeleteFunc(moves, notation.IsXiangqiMove)
	}
	p.reader.GuessLetters(moves)
	if set := p.reader.Set; set != nil && set != notation.Standard && set != notation.English {
		g.Language = set.Title
	}
	if fault := p.follow(items); fault != nil {
		return fault
	}
	if g.Result == "" && pgn.ResultOf(g.Tag("Result")) != "" {
		return p.claim(g.Line, pgn.ResultOf(g.Tag("Result")))
	}
	return nil
}

// request lets the tags overrule the settings.
func (g *Game) request(r compile.Request, first pgn.Element) (compile.Request, error) {
	name := g.Tag("Variant")
	r.Name, r.FEN, r.InPlay = cmp.Or(name, r.Name), cmp.Or(g.Tag("FEN"), r.FEN), true
	switch strings.ToLower(name) {
	case "standard", "normal", "from position", "fromposition":
		// These words leave it to the castling rights whether the game is Chess960.
		r.Name = ""
	case "wild/fr":
		r.Name = variant.Chess960
	case "antichess960":
		r.Name = "antichess"
	case "suicide":
		r.Name, r.Options = "antichess", []string{"stalemate=fewer"}
	}
	if words := strings.Fields(g.Tag("Options")); len(words) > 0 {
		r.Options = words
	}
	if words := strings.Fields(g.Tag("Pieces")); len(words) > 0 {
		r.Pieces = words
	}
	if words := g.Tag("Condition"); words != "" {
		if err := popeye.SetConditions(&r, words); err != nil {
			return r, err
		}
	}
	// The first number of a progressive game from a position gives the length of its series.
	const series = "series"
	d, err := r.Game()
	if err == nil && d.HasOption(series) && r.FEN != "" && first.Kind == pgn.Number &&
		!slices.ContainsFunc(r.Options, func(word string) bool { return strings.HasPrefix(word, series) }) {
		r.Options = append(slices.Clone(r.Options), series+"="+first.Text)
	}
	return r, nil
}

// firstPlayed returns the first element that is no remark.
func firstPlayed(items []pgn.Element) pgn.Element {
	if i := slices.IndexFunc(items, func(e pgn.Element) bool { return !e.IsRemark() }); i >= 0 {
		return items[i]
	}
	return pgn.Element{Kind: pgn.Comment}
}

func movesIn(items []pgn.Element) (moves []string) {
	for _, it := range items {
		if it.Kind == pgn.Word && notation.IsMove(it.Text) {
			moves = append(moves, it.Text)
		}
	}
	return moves
}
