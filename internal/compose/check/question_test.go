package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
)

func TestQuestionsOfRetros(t *testing.T) {
	const (
		// T. R. Dawson.
		dawsonsWhite, dawsonsBlack = "Kc1, Sd7, Se5, Pa2, Pb2, Pc2, Pd2, Pe2, Pf2, Pg2, Ph2", "Kb5, Sa6, Sb4, Pa5"
		// Pál Benkő.
		benkosWhite, benkosBlack = "Kd4, Rc7, Re7, Sc5, Se5", "Kd6, Bd8"
	)
	for _, c := range []struct {
		white, black, stipulation, solution string
		verdict                             check.Verdict
		says                                string
	}{
		{dawsonsWhite, dawsonsBlack, "Add a piece on d1, then -1w and #1", "", check.Sound, "White's rook on d1"},
		{"Kb6", "Ka8, Ph5", "Add a white rook on h1, then #1", "", check.Unsolvable, "no such unit"},
		{"Kb6", "Ka8, Ph5", "Add a white piece on g1 and #1", "", check.Cooked, "rook on g1, White's queen on g1"},
		{"Kb6", "Ka8, Ph5", "Add a white Rook on g1 for #1", "1.Rg8#", check.Sound, "1.Rg1-g8#"},
		{"Kb6", "Ka8, Ph5", "Add a white rook, then dance", "", check.Refused, "Add"},
		{benkosWhite, benkosBlack, "#1 How many?", "4!", check.Sound, "the answer is 4"},
		{"Kb6, Rg1, Rf2", "Ka8, Ph5", "#1 How many solutions?", "", check.Sound, "the answer is 2"},
		{"Kb6, Rg1, Rf2", "Ka8, Ph5", "#1 How many?", "1", check.Cooked, "the answer is 2, not 1"},
		// Only the pawns' moves in every order show that Black's rook is a promoted pawn. T. R. Dawson.
		{"Ka8, Qc5, Re2, Rf3, Bf1, Se5, Pa2, Pb2, Pc2, Pd2, Pe3, Pf4, Pg2, Pg3",
			"Ke8, Qe1, Rh8, Rf2, Bd1, Sa1, Sd4, Pa6, Pb7, Pc6, Pe7, Pe6, Pf5, Pg7", "#2", "1.Qa7", check.Sound,
			"Black may not castle short"},
	} {
		const form = "---\nalgebraic:\n  white: [%s]\n  black: [%s]\nstipulation: %q\nsolution: %q\nkeywords: [Retro]\n"
		r := resultsOf(t, "retro.olv", fmt.Sprintf(form, c.white, c.black, c.stipulation, c.solution))[0]
		text := r.Detail + strings.Join(r.Notes, "\n")
		if r.Verdict != c.verdict || !strings.Contains(text, c.says) || r.Stipulation != c.stipulation {
			t.Errorf("%s: %s: %s", r.Stipulation, r.Verdict, text)
		}
	}
}
