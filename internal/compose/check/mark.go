package check

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Mark is a place in the written solution that is wrong, or was not understood.
type Mark struct {
	intention.Span
	Cause string
	// Meant names the moves that may be meant, or is empty.
	Meant string
}

const notUnderstood = "this is not understood"

var meantMoves = lazy.Regexp(`; perhaps (.+) is meant$`)

func (t *test) mark(m Mark) {
	if m.From < m.To && !slices.Contains(t.Marks, m) {
		t.Marks = append(t.Marks, m)
	}
}

// markMove marks a move with its signs. Of parallel moves it marks only the one that is at fault, if that is known.
func (t *test) markMove(n *intention.Node, cause string) {
	if n.Span.To > len(t.intent.Plain) {
		return // the move has come from another text
	}
	m := Mark{Span: n.Span, Cause: cause}
	at := strings.Index(t.intent.Plain[m.From:m.To], n.Texts[0])
	if len(n.Texts) == 1 && at >= 0 {
		m.Span = intention.Span{From: m.From + at, To: m.From + at + len(n.Texts[0])}
	}
	signs := t.intent.Plain[m.To:]
	m.To += len(signs) - len(strings.TrimLeft(signs, "+#!?"))
	if match := meantMoves().FindStringSubmatch(cause); match != nil {
		m.Meant = match[1]
	}
	t.mark(m)
}
