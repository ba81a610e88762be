package popeye

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

func TestConditionsStandWhereTheyMeanWhatWasChosen(t *testing.T) {
	const a, b = "Pieces White Ka1 Black Kh8\n", "Stipulation a=>b1.0\nPieces White Ka2 Black Kh7\n"
	const passing = "Pieces White Ka1 Pg4 Black Kh8 Pf4\nStipulation #1\nOption EnPassant d7d6f4\n"
	for _, c := range []struct{ text, chosen, want string }{
		{a + b, "Imitator d4", a + "Condition Imitator d4\n" + b},
		{
			a + "Condition Imitator d4\n" + b, "Imitator d4 Imitator d5",
			a + "Condition Imitator d4\n" + b + "Condition Imitator d5\n",
		},
		{
			a + "Condition Imitator d4\n" + b + "Condition Circe Madrasi Take&Make Imitator d5\n",
			"Imitator d4 Take&MakeChess Circe Imitator d5",
			a + "Condition Imitator d4\n" + b + "Condition Circe\nCondition Take&Make\nCondition Imitator d5\n",
		},
		{passing, "Wormholes d5f4", strings.Replace(passing, "Option", "Condition Wormholes d5f4\nOption", 1)},
	} {
		o := ReadOutline(c.text)
		chosen, _ := o.ReadChoices(c.chosen)
		if got, err := o.WithChoices(chosen); err != nil || got != c.want {
			t.Errorf("%s gives %q, %v", c.chosen, got, err)
		}
	}
}

func TestALastStepFollowsItsWormholes(t *testing.T) {
	o := ReadOutline("Pieces White Ka1 Pg4 Black Kh8 Pf4\nStipulation #1\nOption Try\nCondition Wormholes d5f4\n")
	text, err := o.WithOption("EnPassant", "d7d6f4")
	if fault := ReadDraft(text).Fault; err != nil || fault != nil {
		t.Errorf("%q: %v, %v", text, err, fault)
	}
}

func TestAHunterIsWrittenInTheLanguageOfTheText(t *testing.T) {
	d := ReadDraft("Steine Weiss Ka1 Schwarz Kh8\nForderung #1\n")
	hunter, ok := d.Unit(board.White, "R/N", nil)
	units := d.Diagram
	units.Put(units.Square(3, 3), hunter)
	if text, err := d.WithUnits(&units); !ok || err != nil || !slices.Contains(strings.Fields(text), "T/Nd4") {
		t.Errorf("%q, %v", text, err)
	}
}

var outlineSeeds = []string{
	"Author A\nPieces White Ke1 Rh1 Pe5 Black Ke8 Pd5\nStipulation #2*\nOption Try\nCondition Circe Mirror, Madrasi\n" +
		"Twin move h1 h2 Remark x\nb) Rh1-h3\nEndProblem\nnotes",
	"Steine Weiss Ka1 Schwarz Kh8\nForderung a=>b1\nSteine Weiss Ka2 Schwarz Kh8\nZwilling Bedingung Circe",
	"FEN r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6\nBoard 6x6 Define Wazirking WK W\nSStipulation White 3a[#]d",
	"Game xiangqi\nStipulation #1\nOption ",
}

func FuzzOutline(f *testing.F) {
	for _, text := range outlineSeeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		o := ReadOutline(text)
		o.Prose()
		o.Essence()
		o.TwinCaptions()
		o.StatedOptions()
		o.Castlings()
		o.DoubleSteps()
		_, _ = o.Cleared()
		if o.Fault != nil || o.IsNatch {
			return
		}
		if same, err := o.WithChoices(o.Choices()); err != nil || same != string(o.text) {
			t.Errorf("with its own conditions %q becomes %q, %v", text, same, err)
		}
		if same, err := o.WithTwins(o.StatedTwins()); err != nil || same != string(o.text) {
			t.Errorf("with its own twins %q becomes %q, %v", text, same, err)
		}
	})
}

func FuzzSuggest(f *testing.F) {
	for _, text := range outlineSeeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, before string) {
		for _, s := range Suggest(before, ReadDraft(before).Language) {
			if s.Word == "" || s.Kind == "" {
				t.Errorf("after %q comes %+v", before, s)
			}
		}
	})
}

func FuzzPastedPosition(f *testing.F) {
	for _, text := range outlineSeeds {
		f.Add(text, `[FEN "k7/8/1K6/8/8/8/8/7N b - - 0 1"]`)
		f.Add(text, "Forsyth k7 / 8/1K6/32/5=g.LES")
	}
	f.Fuzz(func(t *testing.T, text, pasted string) {
		d := ReadDraft(text)
		d.AwaitsText(pasted)
		after, err := d.WithPosition(pasted)
		if err != nil || d.Fault != nil {
			return
		}
		if before := ReadOutline(text); !before.IsNatch && ReadOutline(after).Sign() != before.Sign() {
			t.Errorf("%q with %q becomes %q, which has another stipulation", text, pasted, after)
		}
	})
}
