package collection

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
)

func encodePGN(c *codec, own, carried Fields) string {
	g, _ := c.game(own)
	for i, text := range carried.carried() {
		g.Tags = append(g.Tags, pgn.Tag{Name: carriedTag + strconv.Itoa(i+1), Value: text})
	}
	return g.String() + "\n"
}

// game returns an entry as a game, and the moves of its solution without their notes.
func (c *codec) game(f Fields) (g *pgn.Game, bare []pgn.Element) {
	position, chess960, moves := c.board(f)
	further := f.part(furtherTags)
	g = &pgn.Game{}
	add := func(name, value string) {
		if value = charset.OneLine(value); value != "" {
			g.Tags.Set(name, value)
		}
	}
	add("Event", f.Text("source")+f.part("source").Text("name"))
	add("Date", f.dateTag())
	add("White", strings.Join(f.List("authors"), "; "))
	if chess960 {
		add("Variant", "Chess960")
	}
	counters := pgn.CountersOf(cmp.Or(further.Text("FEN"), position))
	if position != "" {
		add("SetUp", "1")
		add("FEN", sixFields(position, counters))
	}
	add("Stipulation", f.Text("stipulation"))
	own := slices.Clone(g.Tags)
	for _, name := range slices.Sorted(maps.Keys(further)) {
		isTaken := own.Get(name) != "" || slices.Contains([]string{"fen", "setup", "date"}, strings.ToLower(name))
		value := further.Text(name)
		if !isTaken && value != "" && pgn.IsTagName(name) && !carriedTagForm().MatchString(name) {
			g.Tags = append(g.Tags, pgn.Tag{Name: name, Value: value})
		}
	}
	ply := 2 * (counters.Move - 1)
	if strings.Contains(position, " b ") {
		ply++
	}
	bare = typeset.Movetext(moves, ply)
	// Without a FEN, moves would be taken for those of a game from the usual array.
	if position != "" || f["algebraic"] == nil && f[typedField] == nil {
		g.Moves = c.annotated(g, f.Text("solution"), bare)
	}
	g.Tags.Set("Result", cmp.Or(c.result(g), pgn.ResultOf(further.Text("Result")), f.aim()))
	return g, bare
}

// annotated returns the moves of a solution with its notes, if it can be played through as a score, or else the bare
// moves. A score may begin at a later move than the FEN of the game says, which is then put right.
func (c *codec) annotated(g *pgn.Game, solution string, bare []pgn.Element) []pgn.Element {
	if bare != nil && !strings.ContainsAny(solution, "{($") && !strings.Contains(solution, ". ") {
		return bare
	}
	moves, counters, ok := c.replay(g.Tags, solution, bare == nil)
	if !ok {
		return bare
	}
	if position := g.Tags.Get("FEN"); position != "" {
		g.Tags.Set("FEN", sixFields(position, counters))
	}
	return moves
}

// sixFields gives a FEN other counters, or those that it lacks.
func sixFields(position string, counters pgn.Counters) string {
	var fields []string
	for i, field := range strings.Fields(position) {
		if i < 4 || strings.Trim(field, "0123456789") != "" {
			fields = append(fields, field)
		}
	}
	return counters.FEN(strings.Join(fields, " "))
}

// aim is the result that a study asks for.
func (f Fields) aim() string {
	switch aim := studyForm().ReplaceAllString(f.Text("stipulation"), "$1"); {
	case aim == "=":
		return pgn.Draw
	case aim != "+":
		return pgn.Unfinished
	case slices.Contains(f.List("options"), halfDuplex):
		return pgn.BlackWins
	}
	return pgn.WhiteWins
}
