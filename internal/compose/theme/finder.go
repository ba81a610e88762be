package theme

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// Finder gathers the themes of all twins of a problem.
type Finder struct {
	intention.Speller
	found []Finding
	twins []*Twin
	// examined holds the positions that were tested for domination.
	examined map[game.Key]bool
}

// Add notes a theme, unless it is known.
func (f *Finder) Add(theme, format string, args ...any) {
	found := Finding{theme, fmt.Sprintf(format, args...)}
	if !slices.Contains(f.found, found) {
		f.found = append(f.found, found)
	}
}

// Found returns the themes so far, in the order in which they were found.
func (f *Finder) Found() []Finding { return f.found }

// Twin finds the themes of one twin, until ctx ends. It drops the lines that cannot be played.
func (f *Finder) Twin(ctx context.Context, t *Twin) {
	f.twins = append(f.twins, t)
	t.Lines = slices.DeleteFunc(t.Lines, func(l *Line) bool { return poll.Err(ctx) != nil || !f.play(l) })
	for _, name := range Names() {
		theme := themes[name]
		if theme.InLine != nil {
			for _, l := range t.Lines {
				theme.InLine(f, l)
			}
		}
		if theme.InTwin != nil && poll.Err(ctx) == nil {
			theme.InTwin(f, t)
		}
	}
}

// Together finds and returns the themes that the twins and solutions show between them.
func (f *Finder) Together() []Finding {
	before := len(f.found)
	for _, name := range Names() {
		if find := themes[name].InProblem; find != nil {
			find(f, f.twins)
		}
	}
	return f.found[before:]
}

// play follows the careers of the units through a line, and reports whether it can be played.
// Domination is sought in studies only, and for the side that is not the hero.
func (f *Finder) play(l *Line) bool {
	l.end = l.Begin()
	l.careers = newTracker(l.end)
	for _, m := range l.Moves {
		if !follow(l.end, m) {
			return false
		}
		l.careers.play(m)
		if l.Stipulation.Study != problem.NoStudy && m.Side == l.Hero {
			f.dominations(l.end, m)
		}
	}
	return true
}

func (f *Finder) unit(p board.Piece, sq board.Square) string { return f.Letters(p.Kind) + f.Name(sq) }

func (f *Finder) list(moves ...*problem.Node) string {
	var texts []string
	for _, m := range moves {
		texts = append(texts, f.Spell(m))
	}
	return strings.Join(texts, ", ")
}
