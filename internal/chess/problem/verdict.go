package problem

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Status says how much of the play a search has examined.
type Status uint8

// Only a Complete search proves that there are no other solutions.
const (
	Complete   Status = iota
	Restricted        // complete within limits that the user asked for, or but for open questions of history
	Partial           // stopped early
	Refused           // not solved at all
)

func (s Status) String() string {
	return [...]string{"complete", "restricted", "partial", "refused"}[s]
}

// Verdict ends the result of a Part.
type Verdict struct {
	Status Status
	// Solutions counts the keys or lines of the actual play.
	Solutions int
	// Restrictions names the options that left lines out.
	Restrictions []string
	// Cause says why the search was stopped or refused, or why a diagram is impossible.
	Cause string
	// Interrupted says that time or a signal stopped it, not a limit on moves or solutions.
	Interrupted bool
	// Reached says how far a Partial search got.
	Reached Progress
	// Evidence names the engine on whose scores a study rests. They are then its restriction.
	Evidence string
	// RetroDepth is how many moves each position was taken back to test its legality, or 0 if none was.
	RetroDepth int
	// RetractionsExhausted says of a Partial defensive retractor that every key has been found whose play leaves Black
	// at most so many retractions each time. It is 0 if that is not known for any number.
	RetractionsExhausted int
	// Reasoned says that the reasoner has judged the history too, so that this depth is no limit of the result.
	Reasoned bool
	// Open names the retractions and rights on which the result rests, and which are neither proved nor disproved.
	Open []string
	// Proofs holds the games for those that are proved, if they were asked for.
	Proofs []Proof
	// Notes name what was asked for and has no meaning here.
	Notes   []string
	Elapsed time.Duration
}

// Proof is a game that shows a retraction or a right to be possible.
type Proof struct {
	Claim, Game string
}

// IsCompleteButOpen reports whether only open questions of history keep a verdict from being complete.
func (v *Verdict) IsCompleteButOpen() bool {
	return v.Status == Restricted && v.Open != nil && v.Restrictions == nil
}

// mostOpenShown bounds the open questions in a summary.
const mostOpenShown = 5

// OpenText names the open questions.
func (v *Verdict) OpenText() string {
	text := "neither proved nor disproved: " + strings.Join(v.Open[:min(len(v.Open), mostOpenShown)], "; ")
	if more := len(v.Open) - mostOpenShown; more > 0 {
		text += fmt.Sprintf("; and %d more", more)
	}
	return text
}

// Summary gives the verdict in one line. Only a complete search may say that there is no solution.
func (v *Verdict) Summary() string {
	summary := v.finding()
	if v.Open != nil {
		summary += "; " + v.OpenText()
	}
	if v.RetroDepth > 0 && !v.Reasoned {
		summary += fmt.Sprintf("; legality tested to depth %d", v.RetroDepth)
	}
	return summary
}

func (v *Verdict) finding() string {
	count := fmt.Sprintf("%d solutions", v.Solutions)
	if v.Solutions == 1 {
		count = "1 solution"
	}
	limits := strings.Join(v.Restrictions, ", ")
	switch v.Status {
	case Refused:
		return "refused: " + v.Cause
	case Restricted:
		return fmt.Sprintf("restricted by %s: %s found", cmp.Or(limits, "open retro analysis"), count)
	case Partial:
		summary := fmt.Sprintf("partial: %s found, stopped by %s", count, v.Cause)
		if r := v.Reached; r.Stage != "" {
			summary += fmt.Sprintf(" after %d of %d tasks (%s)", r.Done, r.Tasks, r.Stage)
		}
		if limits != "" {
			summary += ", and restricted by " + limits
		}
		switch most := v.RetractionsExhausted; {
		case most == 1:
			summary += "; no further key always leaves Black just one retraction"
		case most > 1:
			summary += fmt.Sprintf("; no further key always leaves Black at most %d retractions", most)
		}
		return summary
	}
	if v.Solutions == 0 {
		return strings.TrimSuffix("complete: no solution: "+v.Cause, ": ")
	}
	return "complete: " + count
}

// Refusal is the error for a problem of which nothing is solved. Those after it still are.
type Refusal struct {
	Line int
	// Word is the offending word as it was typed, if there is one.
	Word  string
	Cause string
}

func (r *Refusal) Error() string { return fmt.Sprintf("line %d: %s", r.Line, r.Cause) }

// Progress is how far a search has got in its present stage.
type Progress struct {
	// Stage is a phrase such as "set play" or "play in 5 half-moves".
	Stage       string
	Done, Tasks int
}
