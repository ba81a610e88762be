package theme_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// themesOf follows a line, which need not solve, and lists what it shows of a theme.
func themesOf(t *testing.T, input, line, name string) (found []string) {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader(input)).Next()
	if err != nil {
		t.Fatal(err)
	}
	parts, _ := p.Parts()
	in, err := intention.Follow(t.Context(), p, &parts[0], intention.Read(line))
	if err != nil || in.Faults != nil || in.Plays == nil {
		t.Fatalf("%s cannot be followed in %s: %v, %+v", line, input, err, in.Faults)
	}
	f := &theme.Finder{Speller: in.Speller}
	twin := &theme.Twin{Stipulation: p.Stipulation}
	for _, play := range in.Plays {
		twin.AddLines(theme.Start{Begin: play.Begin, Hero: board.White}, play.First)
	}
	f.Twin(t.Context(), twin)
	f.Together()
	for _, finding := range f.Found() {
		if finding.Theme == name {
			found = append(found, finding.Moves)
		}
	}
	return found
}

func TestThemesAndNearMisses(t *testing.T) {
	const game, promotes = "InitialGameArray Stipulation PG20.0", "1.a4 h6 2.a5 h5 3.a6 h4 4.axb7 h3 "
	const rooks = "Pieces White Kh1 Ra1b1 Black Kh8 Stipulation ser-#9"
	const pawns = "Pieces White Kh1 Pa7b7 Black Kh6 Pa2b2 Stipulation ser-#9"
	for _, c := range []struct{ theme, problem, shows, want, misses string }{
		{theme.CaptureInTheAir, game, "1.Sf3 Sc6 2.Se5 Sxe5", "2...Sc6*e5", "1.Sf3 d6 2.Se5 dxe5"},
		{theme.CaptureInTheAir, game, "1.Sf3 Sc6 2.Sd4 Sxd4", "2...Sc6*d4", "1.Sf3 e5 2.Sxe5 Sc6 3.a3 Sxe5"},
		{theme.CerianiFrolkin, game, promotes + "5.bxc8=B a6 6.Bb7 Sc6 7.Bc8 Qxc8", "5.b7*c8=B, 7...Qd8*c8",
			promotes + "5.bxc8=B a6 6.Bb7"},
		{theme.Pronkin, game, promotes + "5.bxa8=R hxg2 6.Rxa7 gxh1=S 7.R1a6 Sxa6 8.Ra8 Sb4 9.Ra1",
			"7...Sb8*a6, 5.b7*a8=R, 9.Ra8-a1", promotes + "5.bxa8=R e6 6.Rxa7 e5 7.Sc3 e4 8.Rb1 e3 9.Raa1"},
		{theme.Switchback, rooks, "1.Ra3 2.Raa1", "1.Ra1-a3, 2.Ra3-a1", "1.Ra3 2.Ra2 3.Raa1"},
		{theme.RoundTrip, rooks, "1.Rb3 2.Rc3 3.Rcc1 4.Rcb1", "1.Rb1-b3, 2.Rb3-c3, 3.Rc3-c1, 4.Rc1-b1",
			"1.Ra3 2.Ra2 3.Raa1"},
		{theme.ExchangeOfPlaces, rooks, "1.Ra2 2.Rba1 3.Rb2 4.Rbb1", "2.Rb1-a1, 4.Rb2-b1", "1.Ra2 2.Rb2 3.Ra1 4.Rb1"},
		{theme.Allumwandlung, pawns, "1.a8=Q 2.b8=R\n1.a8=B 2.b8=S", "2.b7-b8=S, 1.a7-a8=B, 2.b7-b8=R, 1.a7-a8=Q",
			"1.a8=Q 2.b8=R\n1.a8=B 2.b8=R"},
	} {
		if got := themesOf(t, c.problem, c.shows, c.theme); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s shows %s as %q", c.shows, c.theme, got)
		}
		if got := themesOf(t, c.problem, c.misses, c.theme); got != nil {
			t.Errorf("%s shows %s as %q", c.misses, c.theme, got)
		}
	}
}

func TestMates(t *testing.T) {
	for _, c := range []struct {
		about, pieces, move string
		model, ideal        bool
	}{
		{"all take part", "White Ke6 Rh1 Black Ke8", "Rh8", true, true},
		{"an idle pawn", "White Ke6 Rh1 Black Ke8 Pa3", "Rh8", true, false},
		{"an idle officer", "White Ke6 Rh1 Sa1 Black Ke8", "Rh8", false, false},
		{"a square guarded twice", "White Ke6 Qh1 Pc6 Black Ke8", "Qh8", false, false},
		{"a square blocked and guarded", "White Ke6 Rh1 Black Ke8 Pe7", "Rh8", false, false},
		{"a needed pin", "White Ka1 Rh1 Sg5 Bb3 Black Kh8 Bg8 Pg7 Rh7", "Sf7", false, false},
		{"smothered, with a pin", "White Ka1 Rh1 Sf4 Black Kh8 Rg8 Pg7h7", "Sg6", true, false},
		{"a needless double check", "White Ke6 Ra8 Sc8 Black Ke8", "Sd6", false, false},
	} {
		problem := "Pieces " + c.pieces + " Stipulation #1"
		if model, ideal := themesOf(t, problem, "1."+c.move, theme.ModelMate), themesOf(t, problem, "1."+c.move,
			theme.IdealMate); (model != nil) != c.model || (ideal != nil) != c.ideal {
			t.Errorf("%s gives %q and %q", c.about, model, ideal)
		}
	}
}

// The studies are later positions of those that Quartz quotes. The last three are near misses made from the first two.
func TestDominations(t *testing.T) {
	for _, c := range []struct{ credit, position, line, want string }{
		{"V. Halberstadt, 1953", "k6b/8/2N3K1/8/3p4/3B4/8/8 b", "3...Kb7 4.Sd8+ Kc7 5.Sf7",
			"after 5.Sd8-f7 Kg6+Sf7 traps Bh8: 5...Bh8-e5 6.Sf7*e5"},
		{"P. Arestov, 2017", "8/2n4b/5N2/k7/7N/1K6/8/5B2 b", "7...Bb1 8.Kb2", "traps Bb1"},
		{"R. Becker, 2017", "8/5k2/8/1p2b2N/4N3/8/6B1/1K5n b",
			"5...Kg6 6.Bf3 Kh6 7.Kc2 b4 8.Kb3 Bd4 9.Kc4 Be3 10.Shf6 Sf2", "traps Sh1"},
		{"P. Arestov, 2017", "8/b1PN4/8/5K2/1B1k1n2/8/4p3/8 b", "5...e1=Q 6.Bxe1 Sd5 7.c8=S", "traps Ba7"},
		{"Y. Bazlov, 2017", "2Kbk3/3N3R/3pP3/8/Nr6/8/8/8 w",
			"7.Sab6 Rxb6 8.e7 Rc6+ 9.Kb7 Rc7+ 10.Kb8 Rxd7 11.exd8=Q+ Rxd8+ 12.Kc7", "traps Rd8"},
		{"Y. Bazlov, 2017", "2Kbk3/3N3R/3pP3/8/Nr6/8/8/8 w",
			"7.Sab6 Rxb6 8.e7 Rc6+ 9.Kb7 Rc7+ 10.Kb8 Rxd7 11.exd8=Q+ Kxd8 12.Rh8+ Ke7 13.Kc8", "traps Rd7"},
		{"P. Arestov, 2017", "3K1R2/3p4/P3k3/p1r5/8/8/8/8 b", "4...a4 5.a7 Ra5 6.Kc7 Rxa7+ 7.Kb6", "traps Ra7"},
		{"a free square", "k6b/8/2N3K1/8/8/3B4/8/8 b", "3...Kb7 4.Sd8+ Kc7 5.Sf7", ""},
		{"no attack", "k6b/8/2N3K1/8/3p4/3B4/8/8 b", "3...Kb7 4.Sa5+ Kc7 5.Sc4", ""},
		{"a guard can come", "8/2n4b/5N2/k7/7N/1K6/8/3r1B2 b", "7...Bb1 8.Kb2", ""},
	} {
		got := themesOf(t, "FEN "+c.position+"\nStipulation +", c.line, theme.Domination)
		if (got == nil) != (c.want == "") || !strings.Contains(strings.Join(got, "\n"), c.want) {
			t.Errorf("%s, %s gives %q", c.credit, c.line, got)
		}
	}
}

func TestBorstsCapturesInTheAir(t *testing.T) {
	// Dirk Borst, Champagne tourney 2020.
	got := themesOf(t,
		"Forsyth 1sbq1rk1/1pp1pp1p/3p4/pR1s2p1/B4S1P/1P3rP1/2PPPP1b/RS3K2 Stipulation PG17.0 Condition AntiCirce",
		"1.h4 g5 2.Rh3 Bg7 3.Rb3 Be5 4.Sh3 Bh2 5.g3 a5 6.Bg2 Ra6 7.Kf1 Rf6 8.Bc6 d6 9.Ba4 Be6 10.Rb5 Bxa2[c8] "+
			"11.b3 Rf3 12.Bb2 Sf6 13.Qc1 Sd5 "+
			"14.Bg7 O-O 15.Qb2 Kxg7[e8] 16.Qh8 Rxh8[h8] 17.Sf4 O-O", theme.CaptureInTheAir)
	if len(got) != 2 || !strings.HasPrefix(got[0], "15...Kg8*g7") || !strings.Contains(got[0], "if the king counts") ||
		!strings.HasPrefix(got[1], "16...Rf8*h8") {
		t.Errorf("%q", got)
	}
}
