package manual

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

var update = flag.Bool("update", false, "rewrite the reference in the docs")

func TestReferencesAreCurrent(t *testing.T) {
	for name, want := range map[string]string{"fairy-rules.md": Reference(), "game-rules.md": GameReference()} {
		page := "../../../docs/reference/" + name
		if *update {
			if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if text, err := os.ReadFile(page); err != nil || strings.ReplaceAll(string(text), "\r", "") != want {
			t.Errorf("%s is out of date (%v): run this test with -update", page, err)
		}
	}
}

func TestEveryEntryIsExplained(t *testing.T) {
	for _, e := range entries() {
		if text, err := Explain(e.name); e.about == "" || err != nil || !strings.Contains(text, e.name+"\n") {
			t.Errorf("%s gives %q, %v", e.name, text, err)
		}
	}
}

func TestEveryManOfEveryGameHasItsMove(t *testing.T) {
	for _, d := range variant.Catalogue() {
		text, err := Explain(d.Name)
		if err != nil {
			t.Fatal(err)
		}
		text = strings.Join(strings.Fields(text), " ")
		for _, m := range d.Men {
			if !strings.HasSuffix(m.Move, ".") || !strings.Contains(text, m.Name+": "+m.Move) {
				t.Errorf("the rules of %s do not say how the %s moves", d.Name, m.Name)
			}
		}
		for letter := range d.HowMenMove {
			if d.Man(d.Kind(letter)).Letter != letter {
				t.Errorf("%s has a move for %s, but no such man", d.Name, letter)
			}
		}
	}
}

func TestExplain(t *testing.T) {
	for name, want := range map[string]string{
		"madr": "Madrasi\n", "Punktspiegelung": "PointReflection\n", "g": "grasshopper\n",
		"WhiteDisparate": "As Disparate",
		"zebrar":         "may stand for zebrarider, zebrarider hopper", "Sirce": `no rule is called "Sirce"`,
	} {
		text, err := Explain(name)
		if err != nil {
			text = err.Error()
		}
		if !strings.Contains(text, want) {
			t.Errorf("%s gives %q, without %q", name, text, want)
		}
	}
}
