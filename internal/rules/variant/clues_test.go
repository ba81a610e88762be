package variant_test

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

var writtenClues = map[string]string{
	"1. P P 2.PxP A 3 HxA= H":                           "P/P/PxP/A/HxA=/H",
	"Pawn Pawn PawnxPawn Animal×Human+":                 "P/P/PxP/AxH+",
	"1 pawn, pawn; 2 pawn takes pawn, castles":          "P/P/PxP/O",
	"pawn x animal promotes to human with check animal": "PxA=H+/A",
	"Human captures Human, mate.":                       "HxH#",
	"P=A/beast":                                         "P=A/beast",
}

func TestClues(t *testing.T) {
	for text, want := range writtenClues {
		if got := strings.Join(variant.Clues(text), "/"); got != want {
			t.Errorf("%s gives %s, not %s", text, got, want)
		}
	}
}

func FuzzClues(f *testing.F) {
	for text := range writtenClues {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, clue := range variant.Clues(text) {
			if clue == "" || strings.ContainsAny(clue, "/ ") {
				t.Errorf("%q has the clue %q", text, clue)
			}
		}
	})
}
