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
