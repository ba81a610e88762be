package theme_test

import (
	"slices"
	"testing"
)

func TestKeys(t *testing.T) {
	const (
		givesOne   = "Pieces White Kc2 Sa5 Qc5 Black Ka4 Stipulation #2"
		givesTwo   = "Pieces White Kd3 Pd2 Qa3 Bc4 Black Kb1 Pb3 Pc2 Stipulation #2"
		givesThree = "Pieces White Kh1 Ra7 Rb1 Black Kf8 Stipulation #3"
		takesTwo   = "Pieces White Kc3 Rd3 Sd2 Black Kd1 Stipulation #2"
		exchanges  = "Pieces White Kd2 Pd4 Qa5 Black Kb1 Stipulation #2"
		checks     = "Pieces White Kb3 Sa4 Ba3 Black Kb1 Stipulation #2"
		sacrifices = "Pieces White Kb7 Rf7 Qg5 Se4 Black Kd1 Pe3 Stipulation #2"
		matesInOne = "Pieces White Kb6 Rh1 Black Ka8 Stipulation #1"
	)
	for _, c := range []struct{ theme, problem, solution, want, miss string }{
		{"flight-giving-key", givesOne, "", "1.Qc5-b6 gives a3", exchanges},
		{"2-flights-giving-key", givesTwo, "", "1.Qa3*b3+ gives a1, c1", givesOne},
		{"3+-flights-giving-key", givesThree, "1.Ra6! Kf7 2.Rb7+", "1.Ra7-a6 gives e7, f7, g7", givesTwo},
		{"flight-taking-key", takesTwo, "", "1.Rd3-e3 takes e1, e2", exchanges},
		{"flight-giving-and-taking-key", exchanges, "", "1.Kd2-c3 gives c1 takes b2", takesTwo},
		{"checking-key", checks, "", "1.Sa4-c3+", matesInOne},
		{"active-sacrifice", sacrifices, "", "1.Rf7-f2 1...e3*f2", givesOne},
	} {
		if got := shown(t, c.problem, c.theme, c.solution); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s shows %s as %q", c.problem, c.theme, got)
		}
		if got := shown(t, c.miss, c.theme); got != nil {
			t.Errorf("%s shows %s as %q", c.miss, c.theme, got)
		}
	}
}

func TestAHalfDuplexHasTheThemesOfBlacksKey(t *testing.T) {
	const duplex = "Pieces Black Kc2 Sa5 Qc5 White Ka4 Stipulation #2 Option HalfDuplex"
	if got := shown(t, duplex, "flight-giving-key"); !slices.Equal(got, []string{"1.Qc5-b6 gives a3"}) {
		t.Errorf("%q", got)
	}
}
