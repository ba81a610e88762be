package theme_test

import (
	"slices"
	"strings"
	"testing"
)

// The positions are schemes made for these tests. Most have cooks, which do no harm here.
var linesAndDefences = []struct {
	theme, input, solution, want string
	// miss is a like problem that does not show the theme.
	miss, missSolution string
}{
	{
		theme: "grimshaw", input: "#2 White Kh2 Re1 Sg5h6 Pf6d6 Black Kh8 Ph7b3 Ra7 Ba4",
		want: "set play: 1...Ba4-d7 2.Sg5-f7#, 1...Ra7-d7 2.Re1-e8#",
		// The rook still cuts the bishop's line, but the mate no longer lies on it.
		miss: "#2 White Kh2 Rc1 Sg5h6 Pf6 Black Kh8 Ph7b3 Ra7 Ba4",
	},
	{
		theme: "grimshaw", input: "h#1 White Kh2 Re1 Sg5h6 Pf6 Black Kh8 Ph7b3 Ra7 Ba4",
		solution: "1.Bd7 Sgf7#\n1.Rd7 Re8#", want: "1.Ba4-d7 Sg5-f7#, 1.Ra7-d7 Re1-e8#",
		miss: "h#1 White Kh2 Re1 Sg5h6 Pf6 Black Kh8 Ph7b3 Ra7 Ba4", missSolution: "1.Bd7 Sgf7#\n1.Ra5 Sgf7#",
	},
	{
		theme: "organ-pipes", input: "#2 White Kh1 Rb5 Ra5 Bh3g1 Sb3h4 Pc2c4d2f4g2g3 Black Ke4 Bc8f8 Rd8e8",
		want: "1...Bc8-d7 2.d2-d3#, 1...Rd8-d7 2.Bh3-f5#",
		// A queen takes the place of one bishop.
		miss: "#2 White Kh1 Rb5 Ra5 Bh3g1 Sb3h4 Pc2c4d2f4g2g3 Black Ke4 Bc8 Qf8 Rd8e8",
	},
	{
		theme: "novotny", input: "#2 White Kh2 Re1 Sg5h6 Pf6d6 Black Kh8 Ph7b3 Ra7 Ba4",
		want: "1.d6-d7: 1...Ba4*d7 2.Sg5-f7#, 1...Ra7*d7 2.Re1-e8#",
		miss: "#3 White Kh3 Rg7 Bg5 Sd8h4 Ph6h2g2g3 Black Kh8 Ra6f1",
	},
	{
		theme: "plachutta", input: "#3 White Kh3 Rg7 Bg5 Sd8h4 Ph6h2g2g3 Black Kh8 Ra6f1",
		want: "1.Bg5-f6: 1...Rf1*f6 2.Sh4-g6+, 1...Ra6*f6 2.Sd8-f7+",
		miss: "#2 White Kh2 Re1 Sg5h6 Pf6d6 Black Kh8 Ph7b3 Ra7 Ba4",
	},
	{
		theme: "indian", input: "h#3 White Kh3 Rg4 Bf7e1 Sd2 Pd5 Black Kh1 Pa6",
		solution: "1.a5 Rg8 2.a4 Bg6 3.Kg1 Be4#", want: "1...Rg4-g8, 2...Bf7-g6, 3...Bg6-e4#",
		miss: "h#3 White Kh3 Rg7 Bf7e1 Sd2 Pd5 Black Kh1 Pa6", missSolution: "1.a5 Rg8 2.a4 Bg6 3.Kg1 Be4#",
	},
	{
		theme: "bristol", input: "#2 White Kh2 Qa4 Rg2g4 Bc2 Black Kd5", want: "1.Rg4-g6, 2.Rg2-g5#",
		miss: "#2 White Kh2 Qa4 Rg4h3 Bc2 Black Kd5", missSolution: "1.Rg6!",
	},
	{
		theme: "battery-play", input: "#2 White Ke5 Qe8 Rh1 Bh3c7 Black Kh7 Ra5 Bg8", want: "2.Bh3-f5#, 2.Bh3-e6#",
		miss: "#2 White Kh2 Qa4 Rg2g4 Bc2 Black Kd5",
	},
	{
		theme: "battery-play", input: "s#1 White Kh1 Pf2f3g3a6 Black Kh3 Ra1 Bb1 Pa2", want: "1...Bb1-c2#, 1...Bb1-d3#",
		miss: "s#1 White Kh1 Pf2f3g3a6 Black Kh3 Ra1 Bb1 Pa2 DUd3", solution: "1.a7!", missSolution: "1.a7!",
	},
	{
		theme: "cross-checks", input: "#2 White Ke5 Qe8 Rh1 Bh3c7 Black Kh7 Ra5 Bg8", want: "1...Ra5-a6+ 2.Bh3-e6#",
		miss: "#2 White Kf4 Qh6 Pd4 Black Kh4 Sg7 Ph3 Rh5",
	},
	{
		theme: "half-pin", input: "#2 White Kg6 Rb3 Ba2f1 Black Kg8 Rd5c4",
		want: "1...Rc4-a4 2.Rb3-b8#, 1...Rd5-a5 2.Rb3-b8#",
		miss: "#2 White Kg6 Rb3 Ba2f1 Black Kg8 Rd5 Pc4",
	},
	{
		theme: "unpinning", input: "#2 White Kf4 Qh6 Pd4 Black Kh4 Sg7 Ph3 Rh5", want: "1.Qh6-f6+: 1...Rh5-g5",
		miss: "#2 White Kf4 Qa6 Pd4 Black Kh4 Sg7 Ph3 Rh5",
	},
	{
		theme: "selfblock", input: "#2 White Kh1 Qb3 Sh6 Black Kh8 Rf8 Pg7h7", want: "1...Rf8*g8 2.Sh6-f7#",
		// The square is guarded anyway.
		miss: "#2 White Kh2 Qb3 Se7g5 Black Kh8 Rf8 Pg7h7", missSolution: "1.Qg8+!",
	},
	{
		theme: "selfblock", input: "h#1 White Kh1 Sg5 Black Kh8 Rf8 Pg7h7", solution: "1.Rg8 Sf7#",
		want: "1.Rf8-g8 Sg5-f7#",
		miss: "h#1 White Kh1 Sg5e7 Black Kh8 Rf8 Pg7h7", missSolution: "1.Rg8 Sf7#",
	},
	{
		theme: "black-correction", input: "#2 White Kh7 Qf7 Sh1 Ra6 Black Kh5 Rg6",
		solution: "1.Qf4? Rg7+!\n1.Ra6-a4!",
		want:     "random 1...Rg6-b6 2.Sh1-g3#, corrected by 1...Rg6-g1 2.Ra6-h6#",
		// Each move of the knight is met by its capture, and none is random.
		miss: "#2 White Kc5 Bh1 Sg2 DUe1 Black Ka8 Sd1g6 DUb8c3f2e5e7",
	},
	{
		theme: "fleck", input: "#2 White Kc5 Bh1 Sg2 DUe1 Black Ka8 Sd1g6 DUb8c3f2e5e7",
		want: "1...Sd1-e3 2.Sg2*e3#, 1...Sg6-f4 2.Sg2*f4#, 1...Sg6-h4 2.Sg2*h4#",
		miss: "#2 White Kc5 Bh1 Sg2 DUe1 Black Ka8 Sg6 DUb8c3f2e5e7",
	},
	{
		theme: "king-y-flight", input: "#2 White Ke2 Qa7 Ba4c8 Sd2 Black Kd5",
		want: "1...Kd5-c4 2.Qa7-d4#, 1...Kd5-e4 2.Qa7-d4#, 1...Kd5-d6 2.Qa7-c5#",
		miss: "#2 White Ke2 Qa7 Ba4c8 Sd2 Pf3 Black Kd5",
	},
	{
		theme: "king-cross", input: "h#1 White Kd4 Ba1 Ra7g1 Black Kh8 Ph3",
		solution: "1.h2 Kc4#\n1.h2 Ke4#\n1.h2 Kd3#\n1.h2 Kd5#", want: "Kd4-d3#, 1...Kd4-d5#",
		miss: "h#1 White Kd4 Ba1 Ra7g1 Black Kh8 Ph3", missSolution: "1.h2 Ke4#\n1.h2 Kd3#\n1.h2 Kd5#",
	},
	{
		theme: "king-star-flight", input: "#2 White Kh8 Bh1f8 Se4 Black Kb7 DUa5a7b5b6b8c7d7d8",
		solution: "1.Kh7!", missSolution: "1.Kh7!", want: "1...Kb7-a6 2.Se4-c5#, 1...Kb7-a8",
		miss: "#2 White Kh8 Bh1f8 Se4 Black Kb7 DUa5a7a8b5b6b8c7d7d8",
	},
	{
		theme: "knight-wheel", input: "h#1 White Kd1 Ra7g1 Ba1 Sd4 Black Kh8 Ph3", want: "Sd4-e6#, 1...Sd4-f5#",
		solution: "1.h2 Se6#\n1.h2 Sf5#\n1.h2 Sf3#\n1.h2 Se2#\n1.h2 Sc2#\n1.h2 Sb3#\n1.h2 Sb5#\n1.h2 Sc6#",
		// The eight defences have one mate between them.
		miss: "#2 White Kc8 Pb5 Black Ka8 Sf3 DUa7",
	},
	{
		theme: "albino", input: "h#1 White Kg4 Ra2f1 Pd2 Black Kh2 Pa6 DUc3e3",
		solution: "1.a5 dxc3#\n1.a5 d3#\n1.a5 d4#\n1.a5 dxe3#", want: "1...d2*c3#, 1...d2-d3#, 1...d2-d4#, 1...d2*e3#",
		miss: "h#1 White Kg4 Ra2f1 Pd2 Black Kh2 Pa6 DUc3", missSolution: "1.a5 dxc3#\n1.a5 d3#\n1.a5 d4#",
	},
	{
		theme: "pickaninny", input: "h#1 White Kb6 Rh1 Sd6f6 Black Ka8 Pe7",
		solution: "1.exd6 Rh8#\n1.e6 Rh8#\n1.e5 Rh8#\n1.exf6 Rh8#", want: "1.e7*d6, 1.e7-e6, 1.e7-e5, 1.e7*f6",
		// The four defences have one mate between them.
		miss: "#2 White Kc5 Rh1 Sd6f6 Black Ka8 Pe7",
	},
}

func TestLinesAndDefences(t *testing.T) {
	input := func(short string) string {
		return "BeginProblem Stipulation " + strings.Replace(short, " ", " Pieces ", 1) + " EndProblem"
	}
	for _, c := range linesAndDefences {
		t.Run(c.theme, func(t *testing.T) {
			// Without the key of a cooked problem no theme is sought, and a near miss would prove nothing.
			for _, r := range checked(t, input(c.miss), c.missSolution) {
				if c.missSolution == "" && r.Found > 1 {
					t.Errorf("%s needs its key: %s", c.miss, r.Detail)
				}
			}
			found := shown(t, input(c.input), c.theme, c.solution)
			if !slices.ContainsFunc(found, func(moves string) bool { return strings.Contains(moves, c.want) }) {
				t.Errorf("%s shows %q, want %q", c.input, found, c.want)
			}
			if found = shown(t, input(c.miss), c.theme, c.missSolution); found != nil {
				t.Errorf("%s shows %q, want nothing", c.miss, found)
			}
		})
	}
}
