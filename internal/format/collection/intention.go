package collection

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// In Popeye's language the author's solution, and the number of solutions, stand in remarks.

var aSquare = lazy.Regexp(`[a-h][1-8]`)

// The words before a colon with which a remark gives the solution, or the number of solutions.
var (
	solutionLabels = []string{"solution", "loesung", "lösung"}
	countLabels    = []string{"solutions", "loesungen", "lösungen"}
)

func afterLabel(remark string, labels []string) (rest string, ok bool) {
	label, rest, hasColon := strings.Cut(remark, ":")
	label = strings.TrimRight(label, " \t")
	isIt := func(known string) bool { return strings.EqualFold(label, known) }
	return strings.TrimLeft(rest, " \t"), hasColon && slices.ContainsFunc(labels, isIt)
}

func givesSolution(remark string) bool {
	_, ok := afterLabel(remark, solutionLabels)
	return ok
}

// withTwinLabel returns a remark as it is, unless it gives a solution.
func withTwinLabel(remark, label string) string {
	if moves, ok := afterLabel(remark, solutionLabels); ok {
		return "Solution: " + label + ") " + moves
	}
	return remark
}

// setRemarks sorts remarks into the intention and comments. Those that are known to be comments stay so.
func (f Fields) setRemarks(remarks, known []string) {
	isComment := map[string]int{}
	for _, line := range noteLines(strings.Join(known, "\n")) {
		isComment[line]++
	}
	var solution, comments []string
	for _, remark := range remarks {
		moves, isSolution := afterLabel(remark, solutionLabels)
		count, isCount := afterLabel(remark, countLabels)
		isCount = isCount && count != ""
		isFree := isComment[remark] == 0
		if !isFree {
			isComment[remark]--
		}
		switch {
		case isFree && isSolution:
			solution = append(solution, moves)
		case isFree && isCount && aSquare().MatchString(count):
			solution = append(solution, count)
		case isFree && isCount && f["intended-solutions"] == nil:
			f.Set("intended-solutions", count)
		default:
			comments = append(comments, remark)
		}
	}
	f.Set("solution", strings.Join(solution, "\n"))
	f.Set("comments", comments)
}

// twinRemarks gives a solution that stands in a twin its label.
func twinRemarks(p *problem.Problem) (all [][]string) {
	if len(p.Twins) == 0 {
		return nil
	}
	parts, _ := p.Parts()
	for _, part := range parts {
		remarks := slices.Clone(part.Remarks)
		if i := slices.IndexFunc(remarks, givesSolution); i >= 0 {
			remarks[i] = withTwinLabel(remarks[i], part.Label)
		}
		all = append(all, remarks)
	}
	return all
}
