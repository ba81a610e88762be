package mine

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func TestLengthsAreReadAsPlies(t *testing.T) {
	for text, want := range map[string][2]int{
		"h#": {}, "H#6.5": {13, 13}, "h=0,5-2": {1, 4}, "#2": {3, 3}, "=1-3": {1, 5},
	} {
		var s Search
		if err := s.ReadStipulation(text); err != nil || [2]int{s.Shortest, s.Longest} != want {
			t.Errorf("%s: %d to %d, %v", text, s.Shortest, s.Longest, err)
		}
	}
	for _, text := range []string{"", "s#2", "#0", "h#0", "#2.5", "h#3-2", "h#-1", "h#2-", "h##2", "h#2.7"} {
		if new(Search).ReadStipulation(text) == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func FuzzReadStipulation(f *testing.F) {
	f.Add("h#2.5-4")
	f.Fuzz(func(t *testing.T, text string) {
		var s Search
		if s.ReadStipulation(text) == nil && (s.Shortest < 0 || s.Longest < s.Shortest) {
			t.Errorf("%q: %d to %d", text, s.Shortest, s.Longest)
		}
	})
}

// Madrasi changes nothing in this material, but hides its symmetry from the table.
func TestMirrorImagesAreLeftOutUnderACondition(t *testing.T) {
	rules := new(compile.Request)
	if err := popeye.SetConditions(rules, "Madrasi"); err != nil {
		t.Fatal(err)
	}
	d, start, err := rules.Position()
	if err != nil {
		t.Fatal(err)
	}
	s := Search{Solver: &solve.Solver{Threads: 1, Memory: 1 << 22}}
	s.Game, s.Options, s.Material, s.Solutions, s.Memory, s.Threads = d, start.Options, "KBvK", 1, 1<<26, 2
	if err := s.ReadStipulation("h="); err != nil {
		t.Fatal(err)
	}
	if err := s.Mine(t.Context()); err != nil {
		t.Fatal(err)
	}
	isComplete, err := s.List(t.Context(), func(Find) bool { return true })
	if err != nil || !isComplete || s.Listed == 0 || s.Tested != 8*s.Listed || s.LeftOut["mirror image"] != 7*s.Listed {
		t.Errorf("%d of %d are listed, and left out are %v; %v", s.Listed, s.Tested, s.LeftOut, err)
	}
}
