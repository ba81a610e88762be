package popeye

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// The limits on a board, besides board.MaxSquares. Each file needs a letter.
const (
	minSide  = 3
	maxFiles = 26
)

var boardSize = lazy.Regexp(`^(\d{1,3})[xX×*](\d{1,3})$`)

// readBoard reads the numbers of files and ranks, as in Board 10x8.
func (p *parser) readBoard(command token) error {
	t, err := p.argument(command, "a size, such as 10x8")
	if err != nil {
		return err
	}
	text := t.text
	for range 2 {
		if next := p.in.peek().text; !boardSize().MatchString(text) && strings.Trim(next, "xX×*0123456789") == "" {
			text += p.in.take().text
		}
	}
	found := boardSize().FindStringSubmatch(text)
	if found == nil {
		return refuse(t, "%s needs files and ranks, such as 10x8, not %s", command, t)
	}
	var g board.Geometry
	g.Files, _ = strconv.Atoi(found[1])
	g.Ranks, _ = strconv.Atoi(found[2])
	switch {
	case min(g.Files, g.Ranks) < minSide:
		return refuse(t, "the board %s is too small: it needs %d files and %[2]d ranks", text, minSide)
	case g.Files > maxFiles:
		return refuse(t, "the board %s has more than %d files", text, maxFiles)
	case g.Size() > board.MaxSquares:
		return refuse(t, "the board %s has more than %d squares", text, board.MaxSquares)
	case p.game != nil && !p.game.AnyBoard:
		return refuse(command, "%s has a board of its own", p.game.Title)
	case p.boardWord.text != "":
		return refuse(command, "the problem has its board already, from line %d", p.boardWord.line)
	case !p.Diagram.IsEmpty() || p.Start != nil:
		return refuse(command, "%s must come before the pieces", command)
	}
	p.boardWord = command
	if g != p.Diagram.Geometry {
		p.restartOn(g)
	}
	return nil
}

// restartOn goes back to the start of the problem, so that the squares named so far are those of a new board.
func (p *parser) restartOn(g board.Geometry) {
	*p = parser{in: p.in, start: p.start, blank: p.blank, unopened: p.unopened, Problem: p.Problem}
	*p.Problem, p.in.place = p.blank, p.start
	p.Diagram.Geometry = g
}

// checkBoard refuses what needs the game array on a board that has none.
func (p *parser) checkBoard() error {
	if p.Diagram.Geometry == board.Orthodox {
		return nil
	}
	has960 := p.Conditions.Chess960
	for _, twin := range p.Twins {
		has960 = has960 || slices.ContainsFunc(twin.Changes, func(c problem.Change) bool {
			return c.Conditions.Chess960
		})
	}
	switch {
	case has960:
		return refuse(p.boardWord, "Chess960 is played on the 8x8 board")
	case slices.ContainsFunc(p.stipulations(), isGame):
		return refuse(p.boardWord, "proof games are played on the 8x8 board")
	case p.Diagram.IsEmpty() && p.unopened && len(p.Twins) == 0:
		return refuse(p.boardWord, "the problem has no pieces")
	}
	return nil
}

// symmetriesOf returns the arguments of rotate and of mirror, by problem.Symmetry. A mirror is named by two corners.
func symmetriesOf(g board.Geometry) []string {
	corners := func(a, b int) string {
		name := func(corner int) string { return g.Name(g.Square(corner%2*(g.Files-1), corner/2*(g.Ranks-1))) }
		return name(a) + "<-->" + name(b)
	}
	return []string{
		problem.Rotate90: "90", problem.Rotate180: "180", problem.Rotate270: "270",
		problem.MirrorA1H1: corners(0, 1), problem.MirrorA1A8: corners(0, 2), problem.MirrorA1H8: corners(0, 3),
		problem.MirrorA8H1: corners(2, 1),
	}
}
