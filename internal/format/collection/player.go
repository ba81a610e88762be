package collection

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// Player plays written moves on the board. PGN and EPD need that, and it is the work of a layer above the formats.
type Player interface {
	// Follow returns a solution as it is played from an opening of the first twin, or nil if it has a fault.
	Follow(p *problem.Problem, first *problem.Part, o *compile.Opening, solution string) []typeset.Node
	// Replay returns the moves and notes of a game's score, and the counters at its start.
	Replay(tags pgn.Tags, score string, lenient bool) (moves []pgn.Element, start pgn.Counters, ok bool)
	// Result gives that of a main line that ends in mate or stalemate, or is empty.
	Result(g *pgn.Game) string
}

// followed is the last solution that was played. Writing an entry and reading it back ask for it five times.
type followed struct {
	problem  *problem.Problem
	solution string
	moves    []typeset.Node
}

// boardFields are all that decide the FEN and the moves of an entry.
var boardFields = append([]string{"fen", "solution"}, playFields...)

// shown is the last result of board.
type shown struct {
	fields   []any
	position string
	chess960 bool
	moves    []typeset.Node
}

// board returns the FEN of a problem that has one, and its solution in the notation of PGN if that can be followed.
func (c *codec) board(f Fields) (position string, chess960 bool, moves []typeset.Node) {
	var fields []any
	for _, name := range boardFields {
		fields = append(fields, f[name])
	}
	if s := &c.shown; !reflect.DeepEqual(fields, s.fields) {
		s.fields = fields
		s.position, s.chess960, s.moves = c.newBoard(f)
	}
	return c.shown.position, c.shown.chess960, c.shown.moves
}

// replayed is the last score that the Player was given, with his answer.
type replayed struct {
	tags        pgn.Tags
	score       string
	lenient, ok bool
	moves       []pgn.Element
	start       pgn.Counters
}

// replay is that of the Player, who is not asked again for the same score.
func (c *codec) replay(tags pgn.Tags, score string, lenient bool) ([]pgn.Element, pgn.Counters, bool) {
	r := c.replayed
	if r == nil || score != r.score || lenient != r.lenient || !slices.Equal(tags, r.tags) {
		r = &replayed{tags: slices.Clone(tags), score: score, lenient: lenient}
		r.moves, r.start, r.ok = c.player.Replay(tags, score, lenient)
		c.replayed = r
	}
	return r.moves, r.start, r.ok
}

func (c *codec) newBoard(f Fields) (position string, chess960 bool, moves []typeset.Node) {
	p, err := f.Problem()
	if err != nil {
		return f.Text("fen"), false, nil
	}
	if p.Game != nil || p.Conditions.Fairy != nil || p.Diagram.Geometry != board.Orthodox {
		return "", false, nil
	}
	parts, _ := p.Parts()
	openings, err := compile.Openings(context.Background(), p, &parts[0])
	if err != nil || p.Conditions.Chess960 && len(openings) > 2 {
		return "", false, nil
	}
	o := &openings[len(openings)-1]
	if position = strings.Join(fen.Chess.Fields(o.Setup), " "); strings.Contains(position, "?") {
		return "", false, nil
	}
	if o.Setup.Diagram != parts[0].Diagram {
		position = ""
	}
	p.Credits = problem.Credits{}
	if solution := f.Text("solution"); solution != c.last.solution || !reflect.DeepEqual(p, c.last.problem) {
		c.last = followed{p, solution, c.player.Follow(p, &parts[0], o, solution)}
	}
	return position, p.Conditions.Chess960, c.last.moves
}

// result is that of the Player, who is not asked again for the same line.
func (c *codec) result(g *pgn.Game) string {
	words := []string{g.Tags.Get("Variant"), g.Tags.Get("FEN")}
	for _, e := range g.Moves {
		if e.Kind == pgn.Word {
			words = append(words, e.Text)
		}
	}
	if line := strings.Join(words, "\n"); line != c.lastLine {
		c.lastLine, c.lastResult = line, c.player.Result(g)
	}
	return c.lastResult
}
