package replay

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

var results = map[board.Side]string{board.White: pgn.WhiteWins, board.Black: pgn.BlackWins, board.Neutral: pgn.Draw}

// ResultFor gives the result of a game with that winner, as in PGN.
func ResultFor(winner board.Side) string { return results[winner] }

// Record is what a score says beside the moves that stand on the board. Its zero value says nothing.
type Record struct {
	Tags pgn.Tags
	// Counters are those of the first position.
	Counters pgn.Counters
	// Result is what the score gives, as in PGN, or is empty.
	Result string
	// line has the moves of the score, with their notes.
	line line
}

// PGN writes the moves made in a match, which it leaves as it was. The moves of the record keep their notes, and
// those that have been taken back become a variation. An agreed result, if not empty, overrules the position.
func (r *Record) PGN(m *variant.Match, agreed string) string {
	made := r.lineOf(m)
	changed := !slices.EqualFunc(made.plies, r.line.plies, sameMove)
	result := pgn.Unfinished
	if outcome, over := m.Outcome(); over {
		result = results[outcome.Winner]
	}
	old := r.line
	if given := cmp.Or(r.Result, pgn.Unfinished); changed && given != pgn.Unfinished {
		old.plies = slices.Clone(old.plies)
		old.annotate(pgn.Element{Kind: pgn.Comment, Text: "The score gave " + given + " here."})
	} else if !changed && r.Result != "" && len(m.Moves(nil)) > 0 {
		result = r.Result
	}
	g := pgn.Game{Tags: r.tagsFor(m), Moves: made.withNotesOf(old).elements()}
	g.Tags.Set("Result", cmp.Or(agreed, result))
	if changed && g.Tags.Get("PlyCount") != "" {
		g.Tags.Set("PlyCount", strconv.Itoa(len(m.Made)))
	}
	return g.String()
}

// Elements returns the moves of the score with their notes, numbered and spelt as the standard asks.
func (r *Record) Elements() []pgn.Element { return r.line.elements() }

// Holds reports whether the score begins with the moves made in a match, and goes on beyond them.
func (r *Record) Holds(m *variant.Match) bool {
	for i, move := range m.Made {
		if i >= len(r.line.plies) || r.line.plies[i].move != move {
			return false
		}
	}
	return len(m.Made) < len(r.line.plies)
}

// tagsFor adds the tags that Replay needs.
func (r *Record) tagsFor(m *variant.Match) pgn.Tags {
	tags := slices.Clone(r.Tags)
	if m.Conditions.Chess960 {
		tags.Set("Variant", "Chess960")
	} else if tags.Get("Variant") == "" && m.Name != variant.Chess {
		tags.Set("Variant", m.Name)
	}
	if m.WXF {
		// The moves are written anew, and so no longer in the notation that this tag names.
		tags = slices.DeleteFunc(tags, func(t pgn.Tag) bool { return t.Name == "Format" })
	}
	if m.Condition != "" {
		tags.Set("Condition", m.Condition)
	}
	if len(m.Pieces) > 0 {
		tags.Set("Pieces", strings.Join(m.Pieces, " "))
	}
	if words := m.Words(m.Position.Options); len(words) > 0 {
		tags.Set("Options", strings.Join(words, " "))
	}
	counters := pgn.Counters{Clock: r.Counters.Clock, Move: max(1, r.Counters.Move)}
	usual, err := m.Read("", m.Position.Options)
	isUsual := err == nil && m.FEN(usual) == m.FEN(&m.Position) && !m.Conditions.Chess960
	if !isUsual || counters.Move > 1 || tags.Get("FEN") != "" {
		tags.Set("SetUp", "1")
		tags.Set("FEN", counters.FEN(m.FEN(&m.Position)))
	}
	return tags
}

// countFor returns the count by which a match at its first position is written.
func (r *Record) countFor(m *variant.Match) count {
	c := countOf(m)
	if !c.singly {
		c.first = max(1, r.Counters.Move)
	}
	return c
}

// lineOf writes the moves made in a match, which it leaves as it was.
func (r *Record) lineOf(m *variant.Match) (l line) {
	made := slices.Clone(m.Made)
	for range made {
		m.TakeBack()
	}
	count, turn, begins := r.countFor(m), 0, true
	for _, move := range made {
		l.plies = append(l.plies, notedPly{move: move, text: Short(m, move), number: count.element(turn, begins)})
		side := m.ToMove()
		m.Make(move)
		if begins = m.ToMove() != side; begins {
			turn++
		}
	}
	return l
}

// Moves writes each move made in a match, with its number where one is due. It leaves the match as it was.
func (r *Record) Moves(m *variant.Match) (texts []string) {
	for i, p := range r.lineOf(m).plies {
		texts = append(texts, pgn.Movetext(p.appendTo(nil, i == 0)))
	}
	return texts
}
