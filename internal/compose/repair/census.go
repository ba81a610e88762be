package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

// Census says what has become of the candidates of a survey. Its JSON is a public format.
type Census struct {
	Finds []*Find `json:"-"`
	// Tried counts those that were tested, of the Total.
	Tried int `json:"tried"`
	Total int `json:"total"`
	// These count the sound candidates that were dropped: for play that is not new, for the lack of the demanded
	// themes, and for more promoted force than the diagram has.
	Repeating  int `json:"repeating"`
	Unthematic int `json:"unthematic"`
	Promoted   int `json:"promoted"`
	// Illegal counts those that are sound or refused, and proved illegal.
	Illegal int `json:"illegal"`
	// Refused and Unfinished hold those that were not decided.
	Refused    []Refusal `json:"refused,omitempty"`
	Unfinished []string  `json:"unfinished,omitempty"`
	// Gap names the shares that are lacking, or is empty.
	Gap string `json:"-"`

	// noun is what the candidates are called.
	noun string
}

// Refusal is a candidate that cannot be solved.
type Refusal struct {
	Change string `json:"change"`
	Cause  string `json:"cause"`
}

// Remarks names the conditions that change nothing, the twinnings that give the play of a find again, and the
// candidates that were not decided.
func (c *Census) Remarks() (lines []string) {
	list := func(heading string, changes []string) {
		if changes != nil {
			lines = append(lines, heading+": "+joinVariants(changes))
		}
	}
	var unchanged, refused []string
	for _, f := range c.Finds {
		list("same play as "+f.Change, f.Alike)
		if f.IsUnchanged {
			unchanged = append(unchanged, f.Change)
		}
	}
	list("the solution is unchanged", unchanged)
	for _, r := range c.Refused {
		if len(c.Refused) <= mostCauses {
			lines = append(lines, fmt.Sprintf("refused: %s: %s", r.Change, r.Cause))
		} else {
			refused = append(refused, r.Change)
		}
	}
	list("refused (-json gives the causes)", refused)
	list("not finished", c.Unfinished)
	return lines
}

// mostCauses is the most refusals that get a line each.
const mostCauses = 10

// joinVariants lists changes, and writes neighbours such as Circe Mirror and Circe PWC as Circe Mirror/PWC.
func joinVariants(changes []string) string {
	var items []string
	before := ""
	for _, change := range changes {
		name, variant, _ := strings.Cut(change, " ")
		if variant == "" || strings.Contains(variant, " ") {
			name = ""
		}
		if name != "" && name == before {
			items[len(items)-1] += "/" + variant
		} else {
			items = append(items, change)
		}
		before = name
	}
	return strings.Join(items, ", ")
}

// Summary says in a sentence how far the survey has got.
func (c *Census) Summary() string {
	counts := []string{fmt.Sprintf("%d found", len(c.Finds))}
	add := func(count int, words string) {
		if count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", words))
		}
	}
	add(len(slices.DeleteFunc(slices.Clone(c.Finds), func(f *Find) bool { return !f.IsUnchanged })),
		"of them with the solution unchanged")
	add(c.Repeating, "with no new play")
	add(c.Unthematic, "without the themes")
	add(c.Promoted, "with promoted force")
	add(c.Illegal, "illegal")
	add(len(c.Refused), "refused")
	add(len(c.Unfinished), "not finished")
	extent := fmt.Sprintf("all %d %s were tried", c.Total, c.noun)
	switch {
	case c.Gap != "":
		extent = fmt.Sprintf("%d of %d %s were tried, stopped by %s", c.Tried, c.Total, c.noun, c.Gap)
	case c.Tried < c.Total:
		extent = fmt.Sprintf("the search was stopped after %d of %d %s", c.Tried, c.Total, c.noun)
	case c.Unfinished != nil:
		extent += ", but not all were decided"
	}
	return strings.Join(counts, ", ") + "; " + extent + "."
}

// SurveyReport is the result of a search for twins or conditions. Its JSON is a public format.
type SurveyReport struct {
	// Sound says that the problem as it is given has the wanted solutions.
	Sound bool         `json:"sound"`
	Finds []FindReport `json:"finds"`
	Census
	// Exhaustive says that every candidate was tried, and that no test ran out of time.
	Exhaustive bool   `json:"exhaustive"`
	Summary    string `json:"summary"`
}

// FindReport is a find in a SurveyReport.
type FindReport struct {
	Change    string          `json:"change"`
	Play      string          `json:"play"`
	Unchanged bool            `json:"unchanged,omitempty"`
	OldMoves  int             `json:"oldMoves,omitempty"`
	Alike     []string        `json:"alike,omitempty"`
	Evidence  string          `json:"evidence,omitempty"`
	Themes    []theme.Finding `json:"themes,omitempty"`
	// Popeye is the problem as input, with its solution.
	Popeye string `json:"popeye"`
}

// Result describes what the survey has found.
func (s *Survey) Result() SurveyReport {
	c := s.Census
	r := SurveyReport{
		Sound: s.IsSound, Finds: []FindReport{}, Census: c, Summary: c.Summary(),
		Exhaustive: c.Tried == c.Total && c.Unfinished == nil,
	}
	for _, f := range c.Finds {
		text, _ := collection.AsPopeye(s.Fields(f, collection.Fields{}))
		r.Finds = append(r.Finds, FindReport{
			f.Change, f.Play(), f.IsUnchanged, f.OldMoves, f.Alike, f.Evidence, f.Themes, text,
		})
	}
	return r
}
