package solve_test

import (
	"os"
	"strconv"
	"strings"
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

func TestDeadReckoning(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/dead-reckoning.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.Lines(string(text)) {
		if strings.HasPrefix(row, "#") {
			continue
		}
		fields := strings.Split(strings.TrimSpace(row), "\t")
		got, verdicts := run(t, &solve.Solver{Threads: 1, Memory: 1 << 22}, "FEN "+fields[1]+" Stipulation "+fields[2])
		if len(verdicts) != 1 || strconv.Itoa(verdicts[0].Solutions) != fields[3] {
			t.Errorf("%s has %s solutions, not\n%s", fields[0], fields[3], got)
		}
	}
}
