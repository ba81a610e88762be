// Package played follows the lines of a solution that the user enters on the board of the app.
package played

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/app/solution"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Solution is all that the page shows of the lines that have been played.
type Solution struct {
	Position
	Starts []Start `json:"starts"`
	// At and Lines are those that were given, as far as they can be played. Faults names the moves that cannot.
	At     Line     `json:"at"`
	Lines  []Line   `json:"lines"`
	Faults []string `json:"faults"`
	// HasTries says that a first move may be marked as a try.
	HasTries bool `json:"hasTries"`
	// The nodes of the Rows count in Places. Current is the node that stands for At, or -1.
	Rows    []solution.SheetRow `json:"rows"`
	Places  []Line              `json:"places"`
	Current int32               `json:"current"`
	// Solution is the text of the Rows.
	Solution string `json:"solution"`
}

// Show plays the lines, and draws the position at the end of one more. It sets the problem's option for set play.
func Show(ctx context.Context, p *problem.Problem, lines []Line, at Line, turned bool) (out Solution, err error) {
	p.Options.SetPlay = slices.ContainsFunc(lines, Line.isSetPlay)
	starts, err := startsOf(ctx, p)
	if err != nil {
		return out, err
	}
	out = Solution{
		Starts: starts, Lines: []Line{}, Faults: []string{}, Rows: []solution.SheetRow{}, Current: solution.None,
	}
	entry := enteredPlay{problem: p, answer: &out, nodes: map[*problem.Step]int32{}}
	for i := range starts {
		entry.add(&starts[i], lines)
	}
	isGone := func(line Line) bool { return startWith(starts, line.Start) == nil }
	if slices.ContainsFunc(lines, isGone) {
		out.Faults = append(out.Faults, "Some moves belong to a part that the problem no longer has.")
	}

	start := startWith(starts, at.Start)
	if start == nil {
		start, at.Moves = &starts[0], nil
	}
	w := start.walk(spellerOf(p), at.Moves)
	out.Position = draw(p, start.part.Conditions, w.Game(), turned)
	out.At, out.Caption = Line{Start: start.Key, Moves: w.moves}, "The start"
	out.HasTries = start.isBattle() && len(w.nodes) > 0 && w.nodes[0].Ply == 1
	w.offer(&out.Position)
	entry.print()
	return out, nil
}

func startWith(starts []Start, key string) *Start {
	if i := slices.IndexFunc(starts, func(s Start) bool { return s.Key == key }); i >= 0 {
		return &starts[i]
	}
	return nil
}
