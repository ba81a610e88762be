package popeye

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

func withKnight(d *Draft) (string, board.Diagram, error) {
	units := d.Diagram
	units.Put(0, board.Piece{Side: board.White, Kind: board.Knight})
	text, err := d.WithUnits(&units)
	return text, units, err
}

var edits = map[string]string{
	"Stipulation #2": "Stipulation #2\nPieces White Sa1\n",
	"Author Me\nForsyth k7/8/8/8/8/8/8/7K\nStipulation #2\nTwin Move h1 h2": "Author Me\nPieces White " +
		"Kh1 Sa1\n       Black Ka8\nStipulation #2\nTwin Move h1 h2",
	"AnfangProblem\nSteine Weiss Kh1 Td4 Schwarz Ka8\nForderung #2": "AnfangProblem\nSteine Weiss " +
		"Kh1 Td4 Sa1\n       Schwarz Ka8\nForderung #2",
	"FEN r3k3/8/8/8/8/8/8/R3K2R w KQq -\nStipulation #2": "FEN r3k3/8/8/8/8/8/8/N3K2R w Kq -\nStipulation #2",
	"Pieces White Kh1 Neutral Paralysing Gd4 Black Ka8\nCondition Cirse\nOption Try": "Pieces White Kh1 Sa1\n  " +
		"     Black Ka8\n       Neutral Paralysing Gd4\nCondition Cirse\nOption Try",
}

func TestAnEditKeepsAllElse(t *testing.T) {
	for text, want := range edits {
		if got, _, err := withKnight(ReadDraft(text)); got != want || err != nil {
			t.Errorf("%q becomes %q, %v", text, got, err)
		}
	}
	if _, _, err := withKnight(ReadDraft("Pieces White Kh1 Qz9 Black Ka8")); err == nil {
		t.Error("a position that was read in part is written over")
	}
}

func FuzzDraft(f *testing.F) {
	for text := range edits {
		f.Add(text)
	}
	f.Add("Game xiangqi\nStipulation #2")
	f.Fuzz(func(t *testing.T, text string) {
		d := ReadDraft(text)
		edited, units, err := withKnight(d)
		if err != nil || d.Fault != nil || d.game != nil {
			return
		}
		if again := ReadDraft(edited); again.Fault == nil && again.Diagram != units {
			t.Errorf("%q becomes %q, which has other units", text, edited)
		}
	})
}

func TestAConditionIsAddedInTheLanguageOfTheDraft(t *testing.T) {
	c, _ := ParseConditions("BlackMaximummer")
	text := ReadDraft("Steine Weiss Ka1 Schwarz Kh8\nForderung s#2\n").WithConditions(c)
	if d := ReadDraft(text); d.Fault != nil || d.Conditions.Find("BlackMaximummer") == nil {
		t.Errorf("%v in\n%s", d.Fault, text)
	}
}

func TestAComposerGetsNoGameArrayUnasked(t *testing.T) {
	for text, want := range map[string]string{
		"Stipulation h#2": "the problem has no pieces",
		"Stipulation a=>b1\nPieces White Ke1 Black Ke8": "position A has no pieces",
		"InitialGameArray\nStipulation h#2":             "",
		"Game xiangqi\nStipulation #2":                  "",
	} {
		p, fault := ReadWhole(text)
		if (p != nil) != (want == "") || fault != nil && fault.Cause != want {
			t.Errorf("%q is refused with %v", text, fault)
		}
	}
}
