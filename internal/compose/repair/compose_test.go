package repair_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// scheme is a search for settings.
type scheme struct {
	input, line, box, free, theme string
	repair.Freedom
}

func (c scheme) compose(t *testing.T, solver *solve.Solver) (s *repair.Search, found []*repair.Version) {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader(c.input)).Next()
	if err == nil && c.box != "" {
		c.Box, err = repair.ParseBox(c.box)
	}
	if err == nil && c.theme != "" {
		c.Themes, err = theme.ParseDemand(c.theme)
	}
	if err == nil {
		c.Free, err = repair.ParseSquares(p.Diagram.Geometry, c.free)
	}
	solver.Memory = 1 << 24
	s = &repair.Search{Checker: check.Checker{Solver: solver}}
	s.Found = func(v *repair.Version) bool { found = append(found, v); return true }
	if err == nil {
		err = s.Compose(t.Context(), p, check.Intent{Text: intention.Read(c.line)}, c.Freedom)
	}
	if err != nil {
		t.Fatal(c.input, err)
	}
	return s, found
}

func TestSettings(t *testing.T) {
	const rooks = "Pieces White Kb6 Rh1g2 Black Ka8 Stipulation #1"
	add := func(n int) repair.Freedom { return repair.Freedom{Add: n} }
	for name, c := range map[string]struct {
		scheme
		wanted, unwanted string
	}{
		"two cooks": {scheme{input: "Pieces White Kb6 Rh1g2 Qe1 Black Ka8 Bb1 Stipulation #1", line: "1.Rh8#",
			box: "bP", Freedom: add(3)}, "+bPe2, +bPg3", "+bPg7"},
		"a flight": {scheme{input: "Pieces White Kc6 Rh1 Black Ka8 Stipulation #1", line: "1.Rh8#", box: "P",
			Freedom: add(2)}, "+bPa7", "+bPb7"},
		"a king that moves": {scheme{input: "Pieces White Rh1 Black Ka8 Stipulation #2", line: "1.Kb6 Kb8 2.Rh8#"},
			"+wKc5", "+wKb6"},
		"a victim": {scheme{input: "Pieces White Kb6 Rh1 Black Ka8 Stipulation #1", line: "1.Rxh8#", box: "bS",
			Freedom: add(1)}, "+bSh8", ""},
		"both kings": {scheme{input: "Pieces White Rh1 Stipulation #1", line: "1.Rh8#"}, "+wKb6, +bKa8",
			"+wKb7, +bKa8"},
		"a free unit": {scheme{input: rooks, line: "1.Rh8#", free: "g2"}, "-wRg2", "-wRg2, +wRb2"},
		"a free key piece": {scheme{input: "Pieces White Kb6 Qh1 Black Ka8 Pb7 Stipulation #1", line: "1.Qh8#",
			free: "h1"}, "-wQh1, +wQb2", "-wQh1, +wQh1"},
		"lighter": {scheme{input: "Pieces White Kc6 Rh1 Black Ka8 Sa1 Ba7 Stipulation #1", line: "1.Rh8#",
			Freedom: repair.Freedom{Add: 1, Lighter: true}}, "-bSa1, -bBa7, +bPa7", ""},
		"a lighter key piece": {scheme{input: "Pieces White Kb6 Qh2 Black Ka8 Stipulation #1", line: "1.Qh8#",
			Freedom: repair.Freedom{Add: 1, Lighter: true}}, "-wQh2, +wRh2", "-wQh2, +wQh2"},
		"turned": {scheme{input: "Pieces White Kc6 Rh1 Pb6 Black Ka8 Stipulation #1", line: "1.Rh8#",
			Freedom: repair.Freedom{Turn: true, Shift: true}}, "mirror a1<-->h1", "rotate 180"},
		"twins": {scheme{input: rooks + " Twin Move g2 f2", line: "a) 1.Rh8# b) 1.Rh8#", box: "bS wB",
			Freedom: add(2)}, "+bSg3, +wBf5", "+bSg7"},
		"help play": {scheme{input: "Pieces White Rh1 Black Ka7 Stipulation h#1", line: "1.Ka8 Ra1#", box: "bP",
			Freedom: add(1)}, "+wKc7", "+wKc6"},
		"Circe": {scheme{input: rooks + " Condition Circe", line: "1.Rh8#", box: "bP", Freedom: add(1)},
			"+bPg7", "+bPh7"},
		"a theme": {scheme{input: "Pieces White Rh1 Black Ka8 Pa7 Stipulation #1", theme: "ideal-mate"}, "+wKc6",
			"+wKb6"},
		"promoted force": {scheme{input: rooks, line: "1.Rh8#", box: "wR wS", Freedom: add(1)}, "+wSg3", "+wRg3"},
	} {
		s, found := c.compose(t, &solve.Solver{Threads: 2})
		got := changes(found)
		if !slices.Contains(got, c.wanted) || slices.Contains(got, c.unwanted) || !s.Extent.IsWhole {
			t.Errorf("%s has %q: %s", name, got[:min(12, len(got))], s.SettingsSummary())
		}
		for _, v := range found[:min(5, len(found))] {
			f := v.Fields(t.Context(), collection.Fields{})
			p, err := f.Problem()
			if err != nil || !check.AreSound(s.Check(t.Context(), p, check.IntentOf(f))) || f.Text("solution") == "" {
				t.Errorf("%s: %v is not sound when it is read again: %v", name, f, err)
			}
		}
	}
}

func TestOneUnitIsFoundWhereThePlainSearchFindsIt(t *testing.T) {
	for _, c := range []scheme{
		// Morphy's two-mover, with a knight too many.
		{input: "Pieces White Kc8 Ra1 Sc3 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2", line: "1.Ra6! bxa6 2.b7#",
			box: "P bS"},
		{input: "Pieces White Kc6 Rh1 Black Ka8 Stipulation #1", line: "1.Rh8#"},
		{input: "Pieces White Kc7 Rh1 Black Ka7 Stipulation h#1", line: "1.Ka8 Ra1#"},
		{input: "Pieces White Kb6 Rh1g2 Black Ka8 Stipulation #1 Condition Madrasi", line: "1.Rh8#", box: "bR"},
	} {
		c.Add = 1
		_, got := c.compose(t, &solve.Solver{Threads: 3})
		s, want := c.compose(t, &solve.Solver{Threads: 1, Plain: true})
		if !slices.Equal(changes(got), changes(want)) || got == nil || s.Extent.IsDirected {
			t.Errorf("%s has %q, not %q", c.input, changes(got), changes(want))
		}
	}
}

func FuzzBoxesAndSquares(f *testing.F) {
	f.Add("wS, bP G nN")
	f.Add("a1h8 b2")
	f.Fuzz(func(t *testing.T, text string) {
		if box, err := repair.ParseBox(text); err == nil && slices.ContainsFunc(box, board.Piece.IsEmpty) {
			t.Errorf("%q gives %v", text, box)
		}
		if squares, _ := repair.ParseSquares(board.Orthodox, text); slices.Contains(squares, board.NoSquare) {
			t.Errorf("%q gives %v", text, squares)
		}
	})
}

func TestAnAnswerToARandomMoveNeedsNoVictim(t *testing.T) {
	// T. R. Dawson, Svenska Dagbladet 1925, without the pawn on g5.
	_, found := scheme{
		input: "Pieces White Kg6 Bb4 Sa5 Pf6f5f2c6b7a3 Black Ka4 Pb5 Gh2 Stipulation #3", box: "wP",
		line: "1.c7! Gb8 2.c8=S G~ 3.Sxb6#", Freedom: repair.Freedom{Add: 1},
	}.compose(t, &solve.Solver{Threads: 1})
	if got := changes(found); !slices.Contains(got, "+wPg5") {
		t.Errorf("%q", got)
	}
}
