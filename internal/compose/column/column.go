// Package column prepares the entries of a collection for print.
package column

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Plate gives the diagram of an entry with the number of its solutions, and with C+ if there are results and all are
// sound. An entry that has a number of its own keeps that.
func Plate(e *collection.Entry, number int, results []check.Result) *diagram.Plate {
	plate, count := diagram.PlateOf(e.Problem), check.IntentOf(e.Fields).Count
	plate.Number = strings.TrimSuffix(cmp.Or(e.Fields.Text("number"), strconv.Itoa(number)), ".") + "."
	if len(results) > 0 && check.AreSound(results) {
		plate.Count = "C+  " + plate.Count
		count = cmp.Or(count, provedCount(e.Problem, results))
	}
	if n, err := strconv.Atoi(count); err == nil && n > 1 {
		plate.Caption = slices.Insert(plate.Caption, 0, popeye.SolutionCount(e.Problem.Language, n))
	} else if err != nil && count != "" {
		plate.Caption = slices.Insert(plate.Caption, 0, count)
	}
	return plate
}

// provedCount is the number of solutions that each twin of a sound problem has, or is empty.
func provedCount(p *problem.Problem, results []check.Result) string {
	count := results[0].Found
	differs := slices.ContainsFunc(results, func(r check.Result) bool { return r.Found != count })
	if differs || p.Options.Duplex || p.Options.PostKeyPlay || count != results[0].Intended {
		return ""
	}
	return strconv.Itoa(count)
}

// Solution gives the lines of the solution. The source is "written", "solved" or "none". If it is empty, an entry is
// solved unless it has a written solution.
func Solution(ctx context.Context, solver *solve.Solver, e *collection.Entry, source string) []string {
	const mostSolutions = 20
	text := e.Fields.Text("solution")
	if source == "solved" || source == "" && text == "" {
		var err error
		text, err = check.Checker{Solver: solver}.Solution(ctx, e.Problem, mostSolutions)
		if err != nil {
			text = "{" + err.Error() + "}"
		}
	}
	if source == "none" || strings.TrimSpace(text) == "" {
		return nil
	}
	return strings.Split(text, "\n")
}
