package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/variant"
)

// Tag is a line of the head of a game in PGN.
type Tag struct{ Name, Value string }

const (
	lineLength = 79
	unfinished = "*"
)

var (
	results  = map[board.Side]string{board.White: "1-0", board.Black: "0-1", board.Neutral: "1/2-1/2"}
	tagValue = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ")
)

// PGN writes the moves made in a match, which it leaves as it was. After the given tags come those that Replay needs.
// A given Result, as after a resignation, takes the place of what the position says.
func PGN(m *variant.Match, tags ...Tag) string {
	tags, result := slices.Clone(tags), unfinished
	if r, over := m.Outcome(); over {
		result = results[r.Winner]
	}
	if i := slices.IndexFunc(tags, func(t Tag) bool { return t.Name == "Result" }); i >= 0 {
		result = tags[i].Value
	} else {
		tags = append(tags, Tag{"Result", result})
	}
	tags = append(tags, Tag{"Variant", m.Name})
	if words := m.Words(m.Position.Options); len(words) > 0 {
		tags = append(tags, Tag{"Options", strings.Join(words, " ")})
	}
	if usual, err := m.Read("", m.Position.Options); err != nil || m.FEN(usual) != m.FEN(&m.Position) {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", m.FEN(&m.Position)})
	}
	var out strings.Builder
	for _, t := range tags {
		fmt.Fprintf(&out, "[%s \"%s\"]\n", t.Name, tagValue.Replace(t.Value))
	}
	column := lineLength
	for _, word := range append(Moves(m), result) {
		if column += 1 + len(word); column > lineLength {
			column = len(word)
			out.WriteString("\n" + word)
		} else {
			out.WriteString(" " + word)
		}
	}
	return out.String() + "\n"
}

// Moves writes each move made in a match, with its number where one is due. It leaves the match as it was.
func Moves(m *variant.Match) (texts []string) {
	made := slices.Clone(m.Made)
	for range made {
		m.TakeBack()
	}
	count, turn, begins := countOf(m), 0, true
	for _, move := range made {
		text, side := Short(m, move), m.ToMove()
		switch number, second := count.number(turn); {
		case begins && !second:
			text = fmt.Sprintf("%d. %s", number, text)
		case begins && turn == 0:
			text = fmt.Sprintf("%d... %s", number, text)
		}
		m.Make(move)
		if texts, begins = append(texts, text), m.ToMove() != side; begins {
			turn++
		}
	}
	return texts
}
