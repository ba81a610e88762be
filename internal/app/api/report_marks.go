package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

// passage is a stretch of a written solution. It has a cause if something is wrong there.
type passage struct {
	Text  string `json:"text"`
	Cause string `json:"cause,omitempty"`
	Meant string `json:"meant,omitempty"`
}

// markSolution cuts the written solution of an entry at the marks of all its twins. It is nil if there are none.
func markSolution(e *collection.Entry, results []check.Result) (passages []passage) {
	var marks []check.Mark
	for _, r := range results {
		marks = append(marks, r.Marks...)
	}
	if marks == nil {
		return nil
	}
	slices.SortStableFunc(marks, func(a, b check.Mark) int { return a.From - b.From })
	text, at := check.IntentOf(e.Fields).Plain, 0
	for _, m := range marks {
		if m.From >= at {
			passages = append(passages, passage{Text: text[at:m.From]}, passage{text[m.From:m.To], m.Cause, m.Meant})
			at = m.To
			continue
		}
		// Two marks overlap, as when twins share a line.
		last := &passages[len(passages)-1]
		if !strings.Contains(last.Cause, m.Cause) {
			last.Cause, last.Meant = last.Cause+"\n"+m.Cause, cmp.Or(last.Meant, m.Meant)
		}
	}
	return append(passages, passage{Text: text[at:]})
}
