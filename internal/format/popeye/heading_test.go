package popeye

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

func TestHeading(t *testing.T) {
	p := mustRead(t, `Remark a sketch
		Title Corner
		Award Commended
		Award Prize
		Origin Original
		Author A. Composer
		Option Quodlibet Duplex CastlingMutuallyExclusive h1a8 CastlingMutuallyExclusive a1a8
		`+sampleProblem)
	const want = `a sketch

             A. Composer
              Original
                Prize
               Corner

+---a---b---c---d---e---f---g---h---+
|                                   |
8   .   .   .   .   .   .  -K   .   8
|                                   |
7   .   .   .   .   .   .   .   .   7
|                                   |
6   .   .   .   .   .   .   K   .   6
|                                   |
5   .   .  -P   .   .   .   .   .   5
|                                   |
4   .   .   .   .   S   .   .   .   4
|                                   |
3   .  -P   .   .   .   .   .   .   3
|                                   |
2   .   .   .   .   .   .   .   .   2
|                                   |
1   R   .   .   .   .   .   .   .   1
|                                   |
+---a---b---c---d---e---f---g---h---+
  h#2                         3 + 3
CastlingMutuallyExclusive a1a8 h1a8
               Duplex
              Quodlibet
`
	if got := heading(p); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestCaptions(t *testing.T) {
	const s = samplePieces
	for text, want := range map[string]string{
		s + "stip #5 opt threat 2":                    "  #5/2                        3 + 3\n",
		s + "stip #5 opt maxfl 1":                     "  #5//1                       3 + 3\n",
		s + "stip s#5 opt threat 2 maxfl 1 nontr 0 1": "  s#5/2/1;0,1                 3 + 3\n",
		s + "sstip white 1a[#]d&1a[#]d&1a[#]d&1a[#]d": "  White 1a[#]d&1a[#]d&1a[#]d&1a[#]d3 + 3\n",
		"steine weiss Ka1 sford weiss 1a[#]d opt halbd": "  Schwarz 1a[#]d              1 + 0\n" +
			"             HalbDuplex\n",
		s + "stip h#2 zero polish": "  h#2                         3 + 3\n\nzeroposition\n\n",
	} {
		if got := heading(mustRead(t, text)); !strings.HasSuffix(got, "-+\n"+want) {
			t.Errorf("%s: got\n%s", text, got)
		}
	}
}

func TestNoBoardLeavesRemarksAndZeroPosition(t *testing.T) {
	p := mustRead(t, "Author X\nRemark hello\n"+sampleProblem+"Option NoBoard Zero Polish")
	if got := heading(p); got != "hello\n\nzeroposition\n\n" {
		t.Errorf("got %q", got)
	}
}

func TestFairyHeading(t *testing.T) {
	got := heading(mustRead(t, `Pieces White Ka1 R/Bb1 White Magic Paralysing Sb2 Black Royal Gc2 LId2 Neutral Magic Pe2
		Condition GridChess Hole f2 Stipulation ~1`))
	const want = `|  --- --- --- --- --- --- --- ---  |
2   .   S |-G -LI |=P     | .   .   2
|                                   |
1   K   R/| .   . | .   . | .   .   1
|       B                           |
+---a---b---c---d---e---f---g---h---+
  ~1                     3 + 2 + 1n
              Royal c2
            Paralysing b2
             Magic b2 e2
              GridChess
`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestAttributesThatConditionsBring(t *testing.T) {
	const s = "Stipulation ~1 Pieces White Ka1 Black Kh8 "
	for text, want := range map[string]string{
		s + "White Volage Pa2 Condition Volage": "2 + 1 Volage",
		s + "White AliceB Pa2":                  "2 + 1 AliceA h8 a1 AliceB a2 AliceChess",
		s + "Condition AliceChess":              "1 + 1 AliceA h8 a1 AliceB AliceChess",
		s + "Condition GhostChess":              "1 + 1 Uncapturable GhostChess",
		s + "Condition Imitator h1":             "I 1 | | +---a---b---c---d---e---f---g---h---+ ~1 1 + 1 Imitator h1",
	} {
		if got := heading(mustRead(t, text)); !strings.HasSuffix(charset.OneLine(got), want) {
			t.Errorf("%s: got\n%s", text, got)
		}
	}
}
