package kelpie_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie"
)

func TestAStudyIsProvedByTablesThatAreKept(t *testing.T) {
	cache, chosen := t.TempDir(), t.TempDir()
	t.Setenv("KELPIE_CACHE", cache)
	t.Setenv("KELPIE_SYZYGY", "")
	for tables, files := range map[string]string{"": cache + "/*/*.ktb", chosen: chosen + "/*.ktb"} {
		p, err := kelpie.NewReader(strings.NewReader("FEN 6k1/6P1/8/5K2/8/8/8/8 w Stipulation +")).Next()
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		solver := kelpie.Solver{Threads: 1, Engine: "none", Tables: tables}
		verdicts, err := solver.Solve(t.Context(), p, kelpie.NewTextWriter(&out))
		if err != nil || verdicts[0].Status != kelpie.Complete || !strings.Contains(out.String(), "Kf5-f6 ! {proof: ") {
			t.Errorf("%v, %v:\n%s", verdicts, err, &out)
		}
		if kept, _ := filepath.Glob(files); kept == nil {
			t.Errorf("nothing is kept in %s", files)
		}
	}
}
