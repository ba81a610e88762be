package solution

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Verdict says plainly what has been found in a twin, in one half of a duplex, or in all of them.
type Verdict struct {
	Label string `json:"label"`
	// Status is that of a problem.Verdict, or searching.
	Status    string `json:"status"`
	Solutions int    `json:"solutions"`
	// Count is a phrase such as "2 solutions", and Search some sentences on how far it can be trusted.
	Count  string `json:"count"`
	Search string `json:"search"`
	// IsInterrupted says that time or the user stopped the search, and not an option of the problem.
	IsInterrupted bool `json:"isInterrupted"`
}

const searching = "searching"

// verdicts has one for each twin, even for those that the search has not reached.
func (s *sheet) verdicts() (all []Verdict) {
	for twin := range s.Twins {
		all = append(all, s.verdictsOf(twin)...)
	}
	parts, _ := s.result.problem.Parts() // the search reports any fault
	for _, part := range parts[min(len(parts), len(s.Twins)):] {
		all = append(all, Verdict{Label: wording.Label(&part), Status: searching, Count: "Not yet searched"})
	}
	return all
}

func (s *sheet) verdictsOf(number int) []Verdict {
	twin, found := s.twins[number], &s.Twins[number]
	var plain, duplex, early int
	for i, phase := range twin.phases {
		switch keys := phase.solutions + len(phase.earlyKeys); {
		case found.Phases[i].Set:
			continue
		case found.Phases[i].Duplex:
			duplex += keys
		default:
			plain += keys
		}
		early += len(phase.earlyKeys)
	}
	whole := Verdict{Label: wording.Label(&found.Part), Status: searching, Solutions: plain + duplex}
	if twin.isOver {
		whole.Status, whole.Search = found.Verdict.Status.String(), searchText(&found.Verdict, twin.isCut)
		whole.IsInterrupted = found.Verdict.Interrupted && !twin.isCut
		if early == 0 {
			whole.Solutions = found.Verdict.Solutions
		}
	}
	if !s.result.problem.Options.Duplex || whole.Solutions != plain+duplex || found.Verdict.Status == problem.Refused {
		return []Verdict{whole.counting(whole.Solutions)}
	}
	first, second := whole.counting(plain), whole.counting(duplex)
	first.Label = strings.TrimSpace(whole.Label + " first half")
	second.Label = strings.TrimSpace(whole.Label + " duplex half")
	return []Verdict{first, second}
}

// counting returns the verdict with so many solutions. Only a complete search may say that there are no others.
func (v Verdict) counting(solutions int) Verdict {
	v.Solutions, v.Count = solutions, fmt.Sprintf("%d solutions", solutions)
	switch solutions {
	case 0:
		v.Count = "No solution"
	case 1:
		v.Count = "1 solution"
	}
	switch v.Status {
	case problem.Refused.String():
		v.Count = "Not solved"
	case searching:
		v.Count += " so far"
	case problem.Restricted.String(), problem.Partial.String():
		v.Count += " found"
	}
	return v
}

func searchText(v *problem.Verdict, isCut bool) string {
	var facts []string
	switch {
	case v.Status == problem.Refused:
		return wording.Sentence(v.Cause)
	case v.Status == problem.Complete:
		facts = append(facts, "the search is complete", v.Cause)
	case isCut:
		facts = append(facts, "the search was stopped, because the app has no room for more moves")
	case v.Status == problem.Partial:
		facts = append(facts, "the search was stopped by "+v.Cause)
	}
	if v.Restrictions != nil || v.Status == problem.Restricted {
		limits := cmp.Or(strings.Join(v.Restrictions, ", "), "open retro analysis")
		facts = append(facts, "the search was restricted by "+limits)
	}
	// A summary gives the reservations of retro analysis after its first semicolon.
	rest := *v
	rest.Cause, rest.Restrictions, rest.Reached = "", nil, problem.Progress{}
	_, reservations, _ := strings.Cut(rest.Summary(), "; ")
	var sentences []string
	for _, fact := range append(facts, reservations) {
		if fact != "" {
			sentences = append(sentences, wording.Sentence(fact))
		}
	}
	return strings.Join(sentences, " ")
}

// statusOfAll is a status, with what it says of several twins.
type statusOfAll struct{ name, search string }

// statuses lists them from the most to the least certain.
var statuses = []statusOfAll{
	{problem.Complete.String(), "Every search is complete."},
	{problem.Restricted.String(), "Not every search is complete: at least one was restricted."},
	{problem.Partial.String(), "Not every search is complete: at least one was stopped."},
	{problem.Refused.String(), "At least one part cannot be solved."},
	{searching, ""},
}

// sumUp returns the verdict on a whole problem, which is as uncertain as the least certain of its parts.
func sumUp(parts []Verdict) Verdict {
	if len(parts) == 1 {
		return parts[0]
	}
	var worst, solutions int
	var unsolved []string
	isInterrupted := false
	for _, v := range parts {
		worst = max(worst, slices.IndexFunc(statuses, func(s statusOfAll) bool { return s.name == v.Status }))
		solutions += v.Solutions
		isInterrupted = isInterrupted || v.IsInterrupted
		if v.Solutions == 0 {
			unsolved = append(unsolved, v.Label)
		}
	}
	all := Verdict{Status: statuses[worst].name, Search: statuses[worst].search, IsInterrupted: isInterrupted}
	all = all.counting(solutions)
	differs := func(v Verdict) bool { return v.Count != parts[0].Count }
	switch {
	case all.Status == searching || solutions == 0:
	case all.Status == problem.Refused.String():
		all.Count = "Solved only in part"
	case unsolved != nil:
		all.Count += " in all, but none in " + strings.Join(unsolved, ", ")
	case slices.ContainsFunc(parts, differs):
		all.Count += " in all"
	default:
		all.Count = fmt.Sprintf("%s in each of the %d parts", parts[0].Count, len(parts))
	}
	return all
}
