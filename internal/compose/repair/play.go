package repair

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Play is the solution of one twin, as the solver gives it. A checkpoint stores it.
type Play struct {
	// Text is in short algebraic. Battle play has its keys only.
	Text string
	// Lines holds each line, and in battle play each key, with its variations if conditions are sought.
	Lines [][]PlainMove
}

// PlainMove is a move without its effects, which change with the rules.
type PlainMove struct {
	Kind, Promotion board.Kind
	From, To        board.Square
}

// playsOf solves each twin of a problem that has few solutions.
func (s *Survey) playsOf(ctx context.Context, c check.Checker, p *problem.Problem) (plays []Play) {
	parts, _ := p.Parts()
	for i := range parts {
		alone, _ := c.AsTested(ctx, p, &parts[i], check.Intent{Count: s.count})
		alone.Options.Variations, alone.Options.NoShortVariations = s.ForConditions, true
		found, err := c.Find(ctx, task.Scope{}, alone)
		if err != nil {
			return nil
		}
		play := Play{Lines: linesOf(found[0])}
		for _, phase := range found[0].Phases {
			for _, key := range phase.Trees {
				if key.Mark == problem.Key {
					key.Next, key.Outlook = nil, problem.NoOutlook
				}
			}
		}
		play.Text = strings.TrimSpace(typeset.Text(alone, found))
		plays = append(plays, play)
	}
	return plays
}

func linesOf(found problem.Findings) (lines [][]PlainMove) {
	plain := func(s *problem.Step) PlainMove { return PlainMove{s.Piece.Kind, s.Promotion, s.From, s.To} }
	for _, phase := range found.Phases {
		for nodes := range problem.Lines(phase.Trees) {
			var line []PlainMove
			for _, n := range nodes {
				line = append(line, plain(&n.Step))
			}
			lines = append(lines, line)
		}
		for _, steps := range phase.Lines {
			var line []PlainMove
			for _, s := range steps.Steps {
				line = append(line, plain(&s))
			}
			if line != nil {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// solutions lists the moves of each solution. In battle play that is its key.
func (p Play) solutions(byKey bool) (all [][]PlainMove) {
	for i, line := range p.Lines {
		switch {
		case !byKey:
			all = append(all, line)
		case i == 0 || line[0] != p.Lines[i-1][0]:
			all = append(all, line[:1])
		}
	}
	return all
}

// signatures names a solution twice, whatever the order of its moves: by the kinds that move and where they go, which
// stay when a twin puts a unit elsewhere, and by the squares alone, which stay when it replaces a unit.
func signatures(solution []PlainMove, image func(board.Square) board.Square) []string {
	var byKinds, bySquares []string
	for _, m := range solution {
		if m.From != board.NoSquare && m.To != board.NoSquare {
			m.From, m.To = image(m.From), image(m.To)
		}
		byKinds = append(byKinds, fmt.Sprintln("kind", m.Kind, m.To, m.Promotion))
		bySquares = append(bySquares, fmt.Sprintln("from", m.From, m.To, m.Promotion))
	}
	asSet := func(moves []string) string {
		slices.Sort(moves)
		return strings.Join(slices.Compact(moves), "")
	}
	return []string{asSet(byKinds), asSet(bySquares)}
}

// mostShared is the most moves that one of the lines has in common with a line of other play.
func (p Play) mostShared(others []Play) (most int) {
	for _, other := range others {
		for _, old := range other.Lines {
			for _, line := range p.Lines {
				isNew := func(m PlainMove) bool {
					return !slices.ContainsFunc(old, func(o PlainMove) bool { return o.Kind == m.Kind && o.To == m.To })
				}
				most = max(most, len(slices.DeleteFunc(slices.Clone(line), isNew)))
			}
		}
	}
	return most
}

// isLike reports whether two plays have the same lines.
func (p Play) isLike(other Play) bool {
	lacks := func(lines [][]PlainMove) func([]PlainMove) bool {
		return func(line []PlainMove) bool {
			return !slices.ContainsFunc(lines, func(l []PlainMove) bool { return slices.Equal(l, line) })
		}
	}
	return !slices.ContainsFunc(p.Lines, lacks(other.Lines)) && !slices.ContainsFunc(other.Lines, lacks(p.Lines))
}
