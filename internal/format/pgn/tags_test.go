package pgn

import (
	"regexp"
	"testing"
)

func FuzzScanTagKeepsToTheGrammar(f *testing.F) {
	grammar := regexp.MustCompile(`^\[[ \t]*(\w[\w+#=:-]{0,99})[ \t]*"((?:[^\\\n]|\\.)*?)"[ \t]*\]`)
	for _, text := range []string{
		`[A "b"] e4`, `[ A-1	"a"b" ]`, `[A "\"]"]`, `[A "\\"]"]`, "[A \"\n\"]", "[A \"\\\n\"]", `[-A ""]`,
		`["b"]`, `[A "`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want := append(grammar.FindStringSubmatch(text), "", "", "")
		if got, length := scanTag(text); length != len(want[0]) || got != (Tag{want[1], want[2]}) {
			t.Errorf("%q gives %q in %d bytes, not %q", text, got, length, want[:3])
		}
	})
}
