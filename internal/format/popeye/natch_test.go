package popeye

import (
	"strings"
	"testing"
)

func TestNatchFileInEachLanguage(t *testing.T) {
	want := mustRead(t, sampleGame+"Stipulation PG1").Diagram
	for _, placement := range []string{
		natchGame,
		natchGame + " w KQkq - 0 2",
		"rsbqkbsr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RSBQKBSR",
		"tsldklst/bbbb1bbb/8/4b3/4B3/8/BBBB1BBB/TSLDKLST",
		"tcfdrfct/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/TCFDRFCT",
		"tcadract/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/TCADRACT",
	} {
		p := mustRead(t, "A sketch, 2 pieces moved\r\n\t"+placement+"\r\n\t3 half-moves\r\nThe end")
		if s := p.Stipulation; p.Diagram != want || s.Play.Length != 3 || s.Play.MinLength != 3 || p.Line != 2 {
			t.Errorf("%s: got %s, %+v", placement, unitsOf(&p.Diagram), s)
		}
	}
}

func TestNatchFileWithSeveralGames(t *testing.T) {
	const game = natchGame + "\n2\n"
	for between, want := range map[string]string{
		"\n--- Second, 1999 ---\nhttp://a/b/c/d/e/f\n":   "PG1.0 | PG1.0",
		"\nCirce in Odysseus' tale\n":                    "PG1.0 | PG1.0",
		"Monochromatic\n":                                "line 3: the condition Monochromatic | PG1.0",
		"StrategyConditions: x\n":                        "line 3: the condition StrategyConditions | PG1.0",
		"\nCondition Sirce\n":                            "PG1.0 | line 4: the condition Sirce",
		natchGame + "\n4 Andernach\n":                    "PG1.0 | line 4: the condition Andernach | PG1.0",
		natchGame + "\n4 +Ke1->e1\n":                     "PG1.0 | line 4: Euclide's constraint | PG1.0",
		natchGame + "\n4.5\n":                            "PG1.0 | line 4: the length | PG1.0",
		natchGame + "\nfour\n":                           "PG1.0 | line 3: the position | PG1.0",
		"k7/8/8/8/8/8/8/KB6\n40\n":                       "PG1.0 | line 3: the letters | PG1.0",
		"k7/8/8/8/8/8/8/KZ6\n40\n":                       "PG1.0 | line 3: the letters | PG1.0",
		"k7/8/8/8/8/8/8/KQ7\n40\n":                       "PG1.0 | line 3: rank 1 | PG1.0",
		"BeginProblem " + sampleProblem + "EndProblem\n": "PG1.0 | h#2",
	} {
		got, wanted := outcomes(game+between+game), strings.Split(want, " | ")
		for i := range got {
			if len(got) != len(wanted) || !strings.HasPrefix(got[i], wanted[i]) {
				t.Errorf("%q:\n got %q\nwant %s", between, got, want)
				break
			}
		}
	}
}

func TestPopeyesInputIsNotTakenForNatchs(t *testing.T) {
	wantRefusals(t, map[string]string{
		"BeginProblem\n" + natchGame + "\n2\n":       "unknown word",
		"Stipulation dia1\n" + natchGame + "\n2\n":   "unknown word",
		"Forsyth\n8/8/8/8/8/8/8/K6k\n2\nstip #2":     "unknown word",
		"Title A\n" + natchGame + "\nStipulation PG": "unknown word",
	})
}
