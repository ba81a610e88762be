// Package judge finds what the judge of a tourney asks beyond soundness: whether each condition, fairy piece and unit
// is needed, what force is promoted, and what legality rests on. Each need costs a search of a changed problem.
package judge

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Report adds the remarks to the result of each twin. Those on spare units, which concern all twins, go to the last.
func Report(ctx context.Context, c check.Checker, e *collection.Entry, results []check.Result) {
	c.Scope, c.Themes = task.Scope{}, false
	p := e.Problem
	parts, _ := p.Parts()
	if len(parts) != len(results) {
		return // the whole entry is refused
	}
	for i := range parts {
		if r := &results[i]; r.Verdict != check.Refused {
			r.Remarks = append(fairyRemarks(ctx, c, p, &parts[i]), retroRemarks(ctx, c, p, &parts[i], r)...)
		}
	}
	last := &results[len(results)-1]
	last.Remarks = append(last.Remarks, spareUnits(ctx, c, e, results)...)
}

// fairyRemarks judges the conditions and the fairy pieces.
func fairyRemarks(ctx context.Context, c check.Checker, p *problem.Problem, part *problem.Part) (all []check.Remark) {
	if p.Game != nil || part.Conditions.Fairy == nil && compile.AllOrthodox(&part.Diagram) {
		return nil
	}
	twin := compare(ctx, c, p, part)
	for _, condition := range part.Conditions.Fairy {
		need, why := twin.condition(ctx, condition.Name)
		all = append(all, check.Remark{Topic: "condition", Subject: condition.Name, Answer: string(need), Detail: why})
	}
	for sq, unit := range part.Diagram.Units() {
		if unit.IsOrthodox() || unit.Kind == board.Hole || part.Stipulation.Play.IsGame() {
			continue
		}
		need, why := twin.fairyPiece(ctx, sq)
		all = append(all, check.Remark{
			Topic: "fairy piece", Subject: nameOf(p, unit) + " " + part.Diagram.Name(sq), Answer: string(need),
			Detail: why,
		})
	}
	return all
}

// retroRemarks names the promoted force, and says what legality rests on.
func retroRemarks(
	ctx context.Context, c check.Checker, p *problem.Problem, part *problem.Part, r *check.Result,
) []check.Remark {
	if why := check.Unjudged(p, part); why != "" {
		return []check.Remark{{Topic: "legality", Answer: string(NotTested), Detail: why}}
	}
	promoted := check.Remark{Topic: "promoted force", Answer: "none"}
	if n := solve.Promoted(&part.Diagram, part.Conditions); n != [2]int{} {
		promoted.Answer = "present"
		promoted.Detail = fmt.Sprintf("at least %d of White's officers and %d of Black's", n[board.White],
			n[board.Black])
	}
	legality := check.Remark{Topic: "legality", Answer: "illegal", Detail: r.Detail}
	if r.Verdict != check.Illegal {
		legality.Answer, legality.Detail = legalityOf(ctx, c.ByCodex(ctx, p, part), part)
	}
	return []check.Remark{promoted, legality}
}

// These limit the retractions, and the positions of the search for a game.
const (
	retroDepth    = 4
	gamePositions = 20000
)

// legalityOf looks for a game that leads to the diagram, with the rights under which it was solved.
func legalityOf(ctx context.Context, alone *problem.Problem, part *problem.Part) (answer, detail string) {
	twin, err := compile.TwinOf(alone, part)
	if err != nil {
		return string(NotTested), err.Error()
	}
	setup := twin.Phases[0].Setup
	state := setup.ToMove.String() + " to move"
	if setup.EnPassant != nil || setup.Castling.King != [2]bool{} && setup.Castling.Rook != [2][2]bool{} {
		state += " and the rights under which it was solved"
	}
	found, err := solve.Legal(ctx, setup, part.Conditions, retroDepth, gamePositions)
	switch {
	case err != nil:
		return string(NotTested), err.Error()
	case found.Proved:
		return "legal", fmt.Sprintf("a game of %d single moves leads to the diagram with %s", len(found.Game), state)
	case found.Fault != "":
		return "not as stipulated", fmt.Sprintf("with %s, %s", state, found.Fault)
	case ctx.Err() != nil:
		return string(NotFinished), "the search for a game was stopped"
	}
	return "not disproved", fmt.Sprintf("with %s, the material is possible and %d single moves can be taken back, "+
		"but no game was found", state, retroDepth)
}

// spareUnits lists the units without which all twins stay sound and keep their play.
func spareUnits(
	ctx context.Context, c check.Checker, e *collection.Entry, results []check.Result,
) (all []check.Remark) {
	summary := func(need Need, detail string) []check.Remark {
		return append(all, check.Remark{Topic: "units", Answer: string(need), Detail: detail})
	}
	switch {
	case e.Problem.Stipulation.Play.IsGame():
		return nil
	case !check.AreSound(results):
		return summary(NotTested, "they are tested only once the problem is proved sound")
	}
	search := repair.Search{Checker: c, Found: func(v *repair.Version) bool {
		for sq, unit := range e.Problem.Diagram.Units() {
			if v.Problem.Diagram.At(sq).IsEmpty() {
				subject := nameOf(e.Problem, unit) + " " + v.Problem.Diagram.Name(sq)
				all = append(all, check.Remark{Topic: "unit", Subject: subject, Answer: string(NotNeeded)})
			}
		}
		return true
	}}
	_, err := search.Begin(ctx, e.Problem, intentOf(e, results))
	switch {
	case ctx.Err() != nil:
		return summary(NotFinished, "no removal was tried")
	case err != nil:
		return summary(NotTested, err.Error())
	case !search.HasIntention():
		return summary(NotTested, "the intended play is not known for every twin")
	}
	search.Spare(ctx)
	switch {
	case !search.AllSingles || search.Open > 0:
		return summary(NotFinished, search.Summary(true))
	case all == nil:
		return summary(Needed, "no single unit can be removed")
	}
	return all
}

// intentOf takes the solutions that were found as the intention of an entry that gives none.
func intentOf(e *collection.Entry, results []check.Result) check.Intent {
	if e.Fields.Text("solution") != "" {
		return check.IntentOfEntry(e)
	}
	var lines []string
	for _, r := range results {
		if r.Twin != "" {
			lines = append(lines, r.Twin+")")
		}
		lines = append(lines, strings.Split(r.Detail, "; ")...)
	}
	fields := collection.Fields{}
	maps.Copy(fields, e.Fields)
	fields.Set("solution", strings.Join(lines, "\n"))
	return check.IntentOf(fields)
}
