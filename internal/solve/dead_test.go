package solve_test

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/solve"
)

func TestADefensiveRetractorLeavesNoDeadPosition(t *testing.T) {
	t.Parallel()
	for input, hasKeys := range map[string]bool{
		"Pieces White Kb6 Bh2 Black Ka8 Stipulation -1 & =1 Condition Pacific":                false,
		"Pieces White Kb6 Bh2 Black Ka8 Stipulation -5 & =1 Condition Pacific":                false,
		"Pieces White Kb6 Bh2 Pa2 Black Ka8 Stipulation -1 & =1 Condition Pacific":            true,
		"Pieces White Kb6 Bh2 Black Ka8 Stipulation -1 & =1 Condition Pacific FrankfurtChess": true,
		"Pieces White Kc6 Bh2 Black Ka8 Stipulation =1":                                       true,
	} {
		for _, plain := range []bool{false, true} {
			got, verdicts := run(t, &solve.Solver{Threads: 1, Memory: 1 << 20, Plain: plain}, input)
			if verdicts[0].Solutions > 0 != hasKeys {
				t.Errorf("%s gives\n%s", input, got)
			}
		}
	}
}
