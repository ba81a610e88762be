package theme_test

import (
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
)

func TestThemesOfCareers(t *testing.T) {
	const game, promotes = "InitialGameArray Stipulation PG20.0", "1.a4 h6 2.a5 h5 3.a6 h4 4.axb7 h3 "
	const pawns = "Pieces White Kh1 Pa2b2c2d3 Black Kh6 Stipulation ser-#9"
	const special = "Pieces White Ke1 Rh1 Pa7d5 Black Kh8 Pe7h7 Stipulation h#2"
	for _, c := range []struct{ theme, problem, shows, want, misses string }{
		{theme.Excelsior, pawns, "1.a4 2.a5 3.a6 4.a7 5.a8=S", "1.a2-a4, 2.a4-a5, 3.a5-a6, 4.a6-a7, 5.a7-a8=S",
			"1.d4 2.d5 3.d6 4.d7 5.d8=S"},
		{theme.Schnoebelen, game, promotes + "5.bxc8=B Qxc8", "5.b7*c8=B, 5...Qd8*c8",
			promotes + "5.bxc8=B a6 6.Bb7 Sc6 7.Bc8 Qxc8"},
		{theme.Phoenix, game, promotes + "5.Ra6 Sxa6 6.b8=R", "5...Sb8*a6, 6.b7-b8=R",
			promotes + "5.bxc8=R e6 6.Ra6 Sxa6"},
		{theme.Umnov, game, "1.Sf3 e5 2.Sh4 e4 3.Sf5 Qg5 4.Sd4 Qf5", "4.Sf5-d4 Qg5-f5",
			"1.Sf3 e5 2.Sh4 e4 3.Sf5 Qg5 4.Sd4 a6 5.a3 Qf5"},
		{theme.Valladao, special, "1.e5 dxe6 2.h6 O-O\n1.h5 a8=Q", "2...0-0, 1...d5*e6 ep., 1...a7-a8=Q+",
			"1.e6 dxe6 2.h6 O-O\n1.h5 a8=Q"},
		{theme.CycleOfMoves, pawns, "1.a3 2.b3\n1.b3 2.c3\n1.c3 2.a3",
			"1.a2-a3 2.b2-b3; 1.b2-b3 2.c2-c3; 1.c2-c3 2.a2-a3", "1.a3 2.b3\n1.b3 2.a3\n1.c3 2.a3"},
		{theme.CycleOfFunctions, pawns, "1.a3 2.b4\n1.b3 2.c4\n1.c3 2.a4",
			"1.a2-a3 2.b2-b4; 1.b2-b3 2.c2-c4; 1.c2-c3 2.a2-a4", "1.a3 2.b4\n1.b3 2.c4\n1.c3 2.d4"},
	} {
		if got := themesOf(t, c.problem, c.shows, c.theme); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s shows %s as %q", c.shows, c.theme, got)
		}
		if got := themesOf(t, c.problem, c.misses, c.theme); got != nil {
			t.Errorf("%s shows %s as %q", c.misses, c.theme, got)
		}
	}
}

// The royal grasshoppers are T. R. Dawson's.
func TestThemesBetweenSolutions(t *testing.T) {
	const rooks = "Pieces White Ke6 Ra1c1h1 Black Ke8 Pb2g2 Stipulation h#1"
	const reciprocal, cyclic = "1.bxa1=S Rh8\n1.gxh1=S Ra8", "1.bxa1=S Rh8\n1.gxh1=S Rc8\n1.bxc1=S Ra8"
	const mate = "Pieces White Ke6 Ra1 Black Kd8 Stipulation h#1 "
	const twins = "a) 1.Ke8 Ra8\nb) "
	for _, c := range []struct {
		about, theme, problem, solution string
		count                           int
	}{
		{"two rooks", theme.Zilahi, rooks, reciprocal, 1},
		{"three rooks", theme.Zilahi, rooks, cyclic, 0},
		{"three rooks", theme.CyclicZilahi, rooks, cyclic, 1},
		{"two rooks", theme.CyclicZilahi, rooks, reciprocal, 0},
		{"a unit that the twin moves", theme.Zilahi,
			"Pieces White Ke6 Ra1 Qh1 Black Ke8 Pb2g2 Stipulation h#1 Twin Move h1 h3",
			"a) 1.gxh1=S Ra8\nb) 1.bxa1=S Qh8", 1},
		{"a royal hopper", theme.ModelMate,
			"Pieces White Pe2 White Royal Ga6 Black Pf2e6 Black Royal Gh5 Stipulation h#2", "", 1},
		{"the next file", theme.ChameleonEcho, mate + "Twin Move e6 d6 Move d8 c8", twins + "1.Kd8 Ra8", 1},
		{"two files away", theme.Echo, mate + "Twin Move e6 c6", twins + "1.Kc8 Ra8", 1},
		{"two files away", theme.ChameleonEcho, mate + "Twin Move e6 c6", twins + "1.Kc8 Ra8", 0},
		{"another edge", theme.Echo, mate + "Twin Move e6 f4 Move d8 h5", twins + "1.Kh4 Rh1", 1},
		{"the same square", theme.Echo, mate + "Twin Move a1 h1", twins + "1.Ke8 Rh8", 0},
		{"another net", theme.Echo, mate + "Twin Move e6 g6 Move d8 g8", twins + "1.Kh8 Ra8", 0},
	} {
		if got := shown(t, c.problem, c.theme, c.solution); len(got) != c.count {
			t.Errorf("%s shows %s as %q", c.about, c.theme, got)
		}
	}
}

func TestByPlayIsLeftOut(t *testing.T) {
	const rook = "Pieces White Kh1 Ra1 Pe2c7 Black Kh8 Rb8 Pg7h7d2 Stipulation "
	const promotions = "1.e3 d1=Q+ 2.Rxd1\n1...d1=R+ 2.Rxd1\n1...d1=B 2.Rxd1\n1...d1=S 2.Rxd1"
	for _, c := range []struct {
		about, theme, stipulation, play string
		count                           int
	}{
		{"the only line", theme.Switchback, "#3", "1.Ra3 h6 2.Ra1", 1},
		{"a short line", theme.Switchback, "#3", "1.Ra3 h6 2.Ra1\n1...g6 2.e3 g5 3.e4", 0},
		{"a dual", theme.Switchback, "#3", "1.Ra3 h6 2.Ra1/Ra4", 0},
		{"the hunted king", theme.Switchback, "#3", "1.e3 Kg8 2.e4 Kh8 3.e5", 0},
		{"the main line", theme.Switchback, "+", "1.Ra3 h6 2.Ra1", 1},
		{"a side line", theme.Switchback, "+", "1.Ra3 h6 (1...g6 2.Ra1) 2.Ra4", 0},
		{"a defender that is taken", theme.CaptureInTheAir, "#2", "1.e3 Ra8 2.Rxa8", 0},
		{"a defender that is taken", theme.Schnoebelen, "#2", promotions, 0},
		{"a knight that never moves", theme.Schnoebelen, "#2", "1.c8=S Rxc8 2.e3\n1...h6 2.e4", 1},
		{"a knight that moves elsewhere", theme.Schnoebelen, "#2", "1.c8=S Rxc8 2.e3\n1...h6 2.Se7", 0},
		{"promotions with one answer", theme.Allumwandlung, "#2", promotions, 0},
		{"promotions with four answers", theme.Allumwandlung, "#2",
			"1.e3 d1=Q+ 2.Rxd1\n1...d1=R+ 2.Kg2\n1...d1=B 2.Ra2\n1...d1=S 2.Ra3", 1},
	} {
		if got := themesOf(t, rook+c.stipulation, c.play, c.theme); len(got) != c.count {
			t.Errorf("%s shows %s as %q", c.about, c.theme, got)
		}
	}
}
