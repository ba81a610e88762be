package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// addition holds the words for the unit that is to be added. The side and the square may be empty.
type addition struct{ side, kind, square string }

var kindWords = []string{
	board.Pawn: "pawn", board.Knight: "knight", board.Bishop: "bishop",
	board.Rook: "rook", board.Queen: "queen", board.King: "king",
}

// completion is a twin with a unit added.
type completion struct {
	name string
	part problem.Part
	// toMove begins the play, and isProved says that a game leads to the diagram.
	toMove   board.Side
	isProved bool
}

// completions lists all that the words allow, and that leave each side one king.
func (a *addition) completions(part *problem.Part) (all []completion) {
	d := &part.Diagram
	for sq := board.Square(0); int(sq) < d.Size(); sq++ {
		if !d.At(sq).IsEmpty() || a.square != "" && a.square != d.Name(sq) {
			continue
		}
		for _, unit := range a.units() {
			c := completion{
				name: fmt.Sprintf("%s's %s on %s", unit.Side, kindWords[unit.Kind], d.Name(sq)), part: *part,
			}
			c.part.Diagram.Put(sq, unit)
			if hasKings(&c.part.Diagram) {
				all = append(all, c)
			}
		}
	}
	return all
}

func (a *addition) units() (all []board.Piece) {
	for side := board.White; side <= board.Black; side++ {
		for kind := board.Pawn; kind <= board.King; kind++ {
			if (a.side == "" || strings.EqualFold(a.side, side.String())) &&
				(a.kind == kindWords[kind] || !slices.Contains(kindWords, a.kind)) {
				all = append(all, board.Piece{Side: side, Kind: kind})
			}
		}
	}
	return all
}

// checkAddition tests a twin with the one unit that makes it legal and gives it a solution.
func (c Checker) checkAddition(ctx context.Context, p *problem.Problem, part *problem.Part, intent Intent) Result {
	var left []completion
	for i, candidate := range intent.addition.completions(part) {
		if why := Unjudged(p, &candidate.part); why != "" {
			return Result{Verdict: Refused, Detail: "a unit can be added only where legality is judged, but " + why}
		}
		one := c
		one.Scope = c.Scope.In("addition", i).Whole()
		if poll.Err(ctx) == nil && one.works(ctx, p, &candidate) {
			left = append(left, candidate)
		}
	}
	if len(left) > 1 && part.Stipulation.Retraction == nil {
		left = examineCompletions(ctx, left)
	}
	var names, proved []string
	for _, candidate := range left {
		names = append(names, candidate.name)
		if candidate.isProved {
			proved = append(proved, candidate.name)
		}
	}
	switch list := strings.Join(names, ", "); {
	case len(proved) > 1:
		return Result{Verdict: Cooked, Detail: "each will do: " + strings.Join(proved, ", "), Found: len(proved)}
	case ctx.Err() != nil:
		return Result{Verdict: NotFinished, Detail: "stopped by the time limit or an interrupt, while adding units"}
	case len(left) == 0:
		return Result{Verdict: Unsolvable, Detail: "no such unit gives a legal position and a solution", Complete: true}
	case len(left) > 1:
		return Result{Verdict: NotFinished, Detail: "it is neither proved nor disproved that each is legal: " + list}
	}
	t := c.testTwin(ctx, p, &left[0].part, intent, nil)
	t.Notes = append([]string{"the unit to add is " + left[0].name}, t.Notes...)
	return t.Result
}

// works reports whether a completion has a solution, and is not quickly proved illegal.
func (c Checker) works(ctx context.Context, p *problem.Problem, one *completion) bool {
	alone := c.ByCodex(ctx, p, &one.part)
	t := test{checker: c, ctx: ctx}
	found, ok := t.solve("solution", *alone, 1)
	if !ok || found.Verdict.Solutions == 0 {
		return false
	}
	if one.part.Stipulation.Retraction != nil {
		one.isProved = found.Verdict.Open == nil
		return true
	}
	one.toMove = firstMover(alone, &one.part)
	return solve.FaultOf(ctx, &one.part.Diagram, one.part.Conditions, one.toMove, legalityDepth) == ""
}

// examineCompletions seeks a game or a thorough refutation for each, until two are left. These settle the verdict.
func examineCompletions(ctx context.Context, all []completion) (left []completion) {
	for i, one := range all {
		if len(left) == 2 {
			return append(left, all[i:]...)
		}
		d, conditions := &one.part.Diagram, one.part.Conditions
		one.isProved = solve.HasGame(ctx, d, conditions, one.toMove)
		if one.isProved || solve.ThoroughFaultOf(ctx, d, conditions, one.toMove) == "" {
			left = append(left, one)
		}
	}
	return left
}
