package typeset

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// Row is a line of a solution in print.
type Row struct {
	Depth int
	// Mark is that of its first move.
	Mark  problem.Mark
	Words []Word
}

// Word is a move, or what stands between moves.
type Word struct {
	Text string
	// Steps holds the move once for each of the merged variations that has it. It is nil between moves.
	Steps []*problem.Step
	// Number is that of the move, which is printed only if it is Numbered.
	Number   string
	Numbered bool
}

func (w Word) String() string {
	if w.Numbered {
		return w.Number + w.Text
	}
	return w.Text
}

func (r Row) String() string {
	var text strings.Builder
	for _, w := range r.Words {
		text.WriteString(w.String())
	}
	return strings.Repeat("  ", r.Depth) + charset.OneLine(text.String())
}

func texts(rows []Row) (lines []string) {
	for _, r := range rows {
		lines = append(lines, r.String())
	}
	return lines
}

func readAlike(a, b []Word) bool {
	return slices.EqualFunc(a, b, func(x, y Word) bool {
		return x.Text == y.Text && x.Number == y.Number && x.Numbered == y.Numbered
	})
}

// merge lets words stand also for others that read alike.
func merge(words, others []Word) {
	for i := range words {
		words[i].Steps = append(words[i].Steps, others[i].Steps...)
	}
}
