package solve_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kelpie-chess/kelpie/internal/solve"
)

// On one thread a search visits the same positions every time. A change that is to alter only the
// speed of a node must leave these counts alone; any other rewrites them with -update.
func TestNodeCounts(t *testing.T) {
	t.Parallel()
	const name = "testdata/signature.tsv"
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for line := range strings.Lines(string(text)) {
		_, input, _ := strings.Cut(strings.TrimSpace(line), "\t")
		s := &solve.Solver{Threads: 1, Memory: 16 << 20}
		if _, verdicts := run(t, s, input); len(verdicts) == 0 {
			t.Fatalf("%s is refused", input)
		}
		fmt.Fprintf(&got, "%d\t%s\n", s.Nodes, input)
	}
	if *update {
		if err := os.WriteFile(name, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(strings.ReplaceAll(string(text), "\r", ""), got.String()); diff != "" {
		t.Errorf("the search has changed (-was +is):\n%s", diff)
	}
}
