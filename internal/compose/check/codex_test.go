package check_test

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

const (
	// Sam Loyd, 1859.
	cannotCastle = "Pieces White Ke6 Qa6 Black Ke8 Ra8 Pa7c7 Stipulation #2"
	// W. Langstaff, 1922.
	langstaff = "Pieces White Kf5 Rd5 Bf6 Ph5h6 Black Ke8 Rh8 Pg5 Stipulation #2"
	// Sam Loyd, 1894.
	deepEnPassant = "Pieces White Kh7 Qh6 Rh8g6 Sf8a1 Ph2g5e2d2c2b4b3a7 Black Kg4 Rg8 Bb8 Pg7f5f4e6d7c7b6 " +
		"Stipulation #4"
	threePawns = "Pieces White Kb6 Rh1 Pa2a3b2 Black Ka8 Stipulation #1"
)

func TestCodex(t *testing.T) {
	for _, c := range []struct {
		problem, solution string
		verdict           check.Verdict
		says              string
	}{
		{cannotCastle, "1.Qa1!", check.Sound, "Black may not castle long; that changes the answer"},
		{langstaff, "1.Ke6! or 1.hxg6 e.p.!", check.Sound, "partial retro analysis"},
		{langstaff, "", check.Sound, "partial retro analysis"},
		{langstaff + " Option Codex", "1.Ke6! or 1.hxg6 e.p.!", check.Sound, "partial retro analysis"},
		{deepEnPassant, "", check.Dual, "the last move was f7-f5"},
		{"Pieces White Ke6 Qa6 Black Ke8 Ra8 Pa7c7h5 Stipulation #2", "1.Qa1!", check.Unsolvable, "0-0-0"},
		{"Pieces White Ke6 Qa6 Black Ke8 Ra8 Pa7c7h5 Stipulation #2 Condition Madrasi", "1.Qa1!", check.Unsolvable,
			"neither proved nor disproved that Black may not castle long"},
		{threePawns, "1.Rh8#", check.Illegal, "apart from its legality: sound"},
		{threePawns + " Condition Madrasi", "1.Rh8#", check.Sound, ""},
		{"Pieces White Kb6 Rh1 Ba1 Pb2 Black Ka8 Stipulation #1", "", check.Illegal, "a bishop cannot have got behind"},
		{"Pieces White Kb6 Rh8 Black Ka8 Rb1 Stipulation #1", "", check.Illegal, "impossible check"},
		{"Pieces White Kc7 Ra1 Pb6 Black Ka8 Pa7b7 Stipulation #1", "", check.Sound, "tested as stipulated"},
		{"Pieces White Kc8 Ra6 Be6 Sa2 Black Ka8 Pa7b7 Stipulation #1", "", check.Sound, "otherwise: unsolvable"},
		// T. R. Dawson: White's knight is pinned, so Black's bishop has not just come from g7.
		{"FEN 4bQ1q/p2prB1k/p3pb1p/6pP/6pr/PP5n/pNPPP2P/K1B5 Stipulation #1", "", check.Sound,
			"the last move was g7-g5"},
		{"Pieces White Kc2 Sa5 Black Ka1 Pa2 Stipulation -1b & h#1 Condition Circe", "", check.LikelySound,
			"neither proved nor disproved: -1.a3-a2"},
		// Sam Loyd.
		{"FEN B1Q5/4p1p1/7p/1P3r1q/1P6/P5K1/P2P4/7k Stipulation Last move? Option RetroGames", "", check.Sound, "Kf3*"},
		{"Pieces White Kb6 Bh4 Black Kb8 Stipulation h=1", "", check.Sound, "Bh4-g3"},
		{"Pieces White Kb6 Bh4 Black Kb8 Stipulation h=1 Option Codex", "", check.Unsolvable, "no solution"},
		{threePawns + " Condition Chess960", "1.Rh8#", check.Illegal, "apart from its legality: sound"},
		{cannotCastle + " Condition Chess960", "1.Qa1!", check.Sound, "Black may not castle long"},
		// T. R. Dawson: the pawns on the a-file have passed each other, so those on g3 and h3 have not captured.
		{"FEN nb6/Ppp2ppp/brp5/prP5/1p1P4/1P2PPPP/B6R/2k1K2R Stipulation #2", "", check.Sound, "may not castle short"},
		{cannotCastle, "1.Qa1! (2.Qh8#) 1...0-0-0?", check.Sound, ""},
	} {
		r := checker(t).Check(t.Context(), entry(t, c.problem).Problem, intent(c.solution, ""))[0]
		if text := r.Detail + strings.Join(r.Notes, "\n"); r.Verdict != c.verdict || !strings.Contains(text, c.says) {
			t.Errorf("%s: %s: %s", c.problem, r.Verdict, text)
		}
	}
}

func TestOpenRightIsNoFaultOfARetro(t *testing.T) {
	const (
		castles   = "Pieces White Ke1 Rh1b8 Ph2e2d2 Black Ka1 Pa2h6 Stipulation #1"
		enPassant = "Pieces White Kf7 Bc1 Pf5g4 Black Kh6 Pg5a6 Stipulation #1"
		setPlay   = "Pieces White Kf7 Bc1 Pf5g4 Black Kh6 Pg5a6 Stipulation #2"
		// Under a condition no game is sought, so these rights stay open.
		open = " Condition Madrasi"
	)
	for _, c := range []struct {
		problem, solution, keyword string
		verdict                    check.Verdict
		says                       string
	}{
		{castles, "1.Kf2#", "Retro", check.Cooked, "0-0"},
		{enPassant, "1.fxg6 e.p.#", "Retro", check.Unsolvable, "nothing to capture"},
		{castles + open, "1.Kf2#", "Retro", check.NotFinished, "White may not castle short"},
		{castles + open, "1.Kf2#", "Cantcastler", check.NotFinished, "White may not castle short"},
		{castles + open, "1.Kf2#", "Miniature", check.Cooked, "0-0"},
		{enPassant + open, "1.fxg6 e.p.#", "", check.NotFinished, "the last move was g7-g5"},
		{setPlay + open, "1...Kh7", "Retro", check.NotFinished, "the last move was g7-g5"},
		{enPassant, "1.Kf6#", "", check.Unsolvable, ""},
	} {
		fields := collection.Fields{"solution": c.solution}
		fields.Set("keywords", []string{c.keyword})
		r := checker(t).Check(t.Context(), entry(t, c.problem).Problem, check.IntentOf(fields))[0]
		if r.Verdict != c.verdict || !strings.Contains(r.Detail, c.says) {
			t.Errorf("%s, %s: %s: %s", c.solution, c.keyword, r.Verdict, r.Detail)
		}
	}
}

func TestNoCodex(t *testing.T) {
	c := checker(t)
	c.NoCodex = true
	for text, want := range map[string]check.Verdict{cannotCastle: check.Unsolvable, threePawns: check.Sound} {
		if r := c.Check(t.Context(), entry(t, text).Problem, check.Intent{})[0]; r.Verdict != want {
			t.Errorf("%s: %s", text, r.Verdict)
		}
	}
}
