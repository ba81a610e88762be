package api

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

func init() { offer("moves", (*Service).moves) }

type movesRequest struct {
	typed
	Lines []playedLine `json:"lines"`
	// At leads to the position that is to be shown.
	At playedLine `json:"at"`
}

type movesAnswer struct {
	movesBoard
	Starts []lineStart `json:"starts"`
	// At and Lines are those of the request, as far as they can be played. Faults names the moves that cannot.
	At     playedLine   `json:"at"`
	Lines  []playedLine `json:"lines"`
	Faults []string     `json:"faults"`
	// HasTries says that a first move may be marked as a try.
	HasTries bool `json:"hasTries"`
	// The nodes of the Rows count in Places. Current is the node that stands for At, or -1.
	Rows    []sheetRow   `json:"rows"`
	Places  []playedLine `json:"places"`
	Current int32        `json:"current"`
	// Solution is the text of the Rows.
	Solution string `json:"solution"`
}

// moves shows a solution that the user is entering on the board.
func (*Service) moves(ctx context.Context, r movesRequest) (out movesAnswer, err error) {
	p, err := r.whole()
	if err != nil {
		return out, err
	}
	p.Options.SetPlay = slices.ContainsFunc(r.Lines, playedLine.isSetPlay)
	starts, err := lineStartsOf(ctx, p)
	if err != nil {
		return out, err
	}
	out = movesAnswer{Starts: starts, Lines: []playedLine{}, Faults: []string{}, Rows: []sheetRow{}, Current: none}
	entry := enteredPlay{problem: p, answer: &out, nodes: map[*problem.Step]int32{}}
	for i := range starts {
		entry.add(&starts[i], r.Lines)
	}
	isGone := func(line playedLine) bool { return startWith(starts, line.Start) == nil }
	if slices.ContainsFunc(r.Lines, isGone) {
		out.Faults = append(out.Faults, "Some moves belong to a part that the problem no longer has.")
	}

	start := startWith(starts, r.At.Start)
	if start == nil {
		start, r.At.Moves = &starts[0], nil
	}
	w := start.walk(spellerOf(p), r.At.Moves)
	out.movesBoard = movesBoardOf(p, start.part.Conditions, w.Game(), r.Turned)
	out.At, out.Caption = playedLine{Start: start.Key, Moves: w.moves}, "The start"
	out.HasTries = start.isBattle() && len(w.nodes) > 0 && w.nodes[0].Ply == 1
	w.offer(&out.movesBoard)
	entry.print()
	return out, nil
}

func startWith(starts []lineStart, key string) *lineStart {
	if i := slices.IndexFunc(starts, func(s lineStart) bool { return s.Key == key }); i >= 0 {
		return &starts[i]
	}
	return nil
}
