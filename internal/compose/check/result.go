package check

import (
	"fmt"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
)

// Verdict is what a test says of one twin.
type Verdict string

// The verdicts. Of several faults the first in this list is named.
const (
	Refused    Verdict = "refused"
	Illegal    Verdict = "illegal"
	Unsolvable Verdict = "unsolvable"
	Short      Verdict = "short solution"
	Cooked     Verdict = "cooked"
	Dual       Verdict = "dual"
	// Doubtful is a fault that only an engine's scores show.
	Doubtful    Verdict = "doubtful"
	NotFinished Verdict = "not finished"
	// Unread says that some of the written solution could not be followed.
	Unread Verdict = "unread"
	// Misprint says that the problem is sound, but something in its written solution is wrong.
	Misprint Verdict = "misprint"
	// LikelySound rests on an engine's scores, or on a retraction that no game has proved.
	LikelySound Verdict = "likely sound"
	Sound       Verdict = "sound"
)

// Verdicts lists them in that order.
var Verdicts = []Verdict{
	Refused, Illegal, Unsolvable, Short, Cooked, Dual, Doubtful, NotFinished, Unread, Misprint, LikelySound, Sound,
}

func (v Verdict) isGraverThan(other Verdict) bool {
	return slices.Index(Verdicts, v) < slices.Index(Verdicts, other)
}

// Result is the test of one twin.
type Result struct {
	Twin, Stipulation string
	Verdict           Verdict
	// Detail gives the moves or the cause.
	Detail string
	// Found counts the solutions, up to where the search stopped.
	Found, Intended int
	// Complete says that every line was examined. A fault can be sure without that.
	Complete bool
	// Evidence names the engine on whose scores the verdict rests, or is empty for a proof.
	Evidence string
	// Arrays holds those from which the solutions of a Chess960 proof game start, such as RNBQKBNR.
	Arrays []string
	// Rules names the conditions.
	Rules   []string
	Notes   []string
	Themes  []theme.Finding
	Elapsed time.Duration
	// ThemesComplete says that every theme was looked for.
	ThemesComplete bool
	// Tables holds the phases of a two-mover, with one table for each half of a duplex.
	Tables []theme.Table
	// Departs says that some of the written play cannot be played, or does not work.
	Departs bool
	// Marks holds the places of the written solution that are wrong or unread.
	Marks []Mark
	// Remarks is the judge's report, if one was asked for.
	Remarks []Remark
	// Cooks holds unwanted play, which a repair can try first.
	Cooks []Cook
}

// AreSound reports whether all twins are.
func AreSound(results []Result) bool {
	return !slices.ContainsFunc(results, func(r Result) bool { return r.Verdict != Sound })
}

// EvidenceOf names the engine on whose scores the verdict on any twin rests. It is empty if all are proofs.
func EvidenceOf(results []Result) string {
	for _, r := range results {
		if r.Evidence != "" {
			return r.Evidence
		}
	}
	return ""
}

// find notes a fault, unless a graver one is known.
func (r *Result) find(v Verdict, format string, args ...any) {
	if v.isGraverThan(r.Verdict) {
		r.Verdict, r.Detail = v, fmt.Sprintf(format, args...)
	}
}

// findOn notes a fault that rests on the scores of an engine, if one is named, and then only as a doubt.
func (r *Result) findOn(engine string, v Verdict, format string, args ...any) {
	if engine == "" {
		r.find(v, format, args...)
		return
	}
	r.find(Doubtful, "perhaps %s: %s", v, fmt.Sprintf(format, args...))
}

// weigh keeps the verdict sound for what is proved.
func (r *Result) weigh() {
	if r.Verdict == Sound && r.Evidence != "" {
		r.Verdict = LikelySound
	}
}

// Passes reports whether no fault is found, by proof or by an engine, and all that is written works.
func (r *Result) Passes() bool { return !r.Verdict.isGraverThan(LikelySound) && !r.Departs }
