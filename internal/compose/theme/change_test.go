package theme_test

import (
	"slices"
	"strings"
	"testing"
)

// waiter has the set play 1...a2 2.Qf1#, and many keys.
const waiter = "Pieces White Kc2 Qf7 Pd4 Ph2 Black Ka1 Pa3 Stipulation #2 "

// The block that misses is by Paul Morphy.
func TestChangesOfTheIntendedKey(t *testing.T) {
	const change = "set 1...a3-a2 2.Qf7-f1#; 1.Qf7-g8! 1...a3-a2 2.Qg8-g1#"
	for _, c := range []struct{ theme, problem, solution, want string }{
		{"block", waiter, "1.h3!", "every move of Black is met in the set play"},
		{"block", "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2", "1.Ra6!", ""},
		{"mutate", waiter, "1.Qg8!", change},
		{"mutate", waiter + "Option NoThreat NoShortVariations", "1.Qg8! a2 2.Qg1#", change},
		{"mutate", waiter, "1.h3!", ""},
		{"mutate", waiter, "", ""},
		{"changed-mates", waiter, "1.Qg8!", change},
		{"changed-mates", waiter, "1.h3!", ""},
		{"changed-mates", waiter + "Twin Move f7 e6", "a) 1.h3! b) 1.h3!",
			"a) 1.h2-h3! 1...a3-a2 2.Qf7-f1#; b) 1.h2-h3! 1...a3-a2 2.Qe6-e1#"},
		{"changed-mates", waiter + "Twin Move h2 h3", "a) 1.h3! b) 1.h4!", ""},
	} {
		if got := strings.Join(shown(t, c.problem, c.theme, c.solution), " | "); got != c.want {
			t.Errorf("%s with %q shows %s as %q", c.problem, c.solution, c.theme, got)
		}
	}
}

func TestTheTableHasTheTriesOfAThemeOrOfTheAuthor(t *testing.T) {
	const barnes = "Pieces White Kc4 Ra6 Qf4 Black Kd1 Pc3 Stipulation #2"
	for solution, want := range map[string][]string{"": {"Qf2", "Ra2", "Kd3"}, "1.Ra2? c2! 1.Kd3!": {"Ra2", "Kd3"}} {
		var got []string
		for _, phase := range checked(t, barnes, solution)[0].Tables[0].Phases {
			if phase.Kind != "set" {
				got = append(got, phase.Move)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %q the table has %q", solution, got)
		}
	}
}

func TestTheTableAsText(t *testing.T) {
	got := checked(t, waiter, "1.Qg8!")[0].Tables[0].String()
	if got != "        set   1.Qg8!\nthreat        zugzwang\n1...a2  Qf1#  Qg1#\n" {
		t.Errorf("the table is\n%s", got)
	}
}
