package api

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func editing(text string) edited { return edited{typed: typed{Text: text}} }

func TestClearAllKeepsOnlyTheRules(t *testing.T) {
	p := visit(t, time.Minute)
	for text, want := range map[string]string{
		"Author A\nFEN k7/8/1K6/8/8/8/8/7R w - -\nStipulation #1":  "Stipulation #1\n",
		"k7/8/1K6/8/8/8/8/7R w - -":                                "",
		"Pieces White Kz9\n Black Ka8\nStip #1 Remark Solution: 1": "Stip #1\n",
		"Board 5x5\nPieces White Ka1 Black Ke5\nStip #1":           "Board 5x5\nStip #1\n",
		"Pieces White Ke1 Rh1 Black Ka8 Stip h#2 Opt NoCastling h1 Var Cond Circe\nTwin Move a8 a7": "Stip h#2\n" +
			"Opt Var\nCond Circe\n",
		"AnfangProblem\nAutor A\nSteine Weiss Kh1\nForderung #2\nEndeProblem\n": "AnfangProblem\nForderung #2\n" +
			"EndeProblem\n",
	} {
		got := ask[reading](p, "edit", editRequest{edited: editing(text), ClearAll: true})
		if got.Text != want || got.Count != "(0+0)" || got.Fault == nil {
			t.Errorf("%q becomes %q with %s", text, got.Text, got.Count)
		}
	}
}

func TestAnEmptyBoardIsNeverTheArray(t *testing.T) {
	p := visit(t, time.Minute)
	for _, text := range []string{
		"FEN 8/8/8/8/8/8/8/8 w - -\nStipulation #2", "Stipulation #2", "Stipulation a=>b1\nPieces White Ka1 Black Ka8",
		"Game shatranj\nFEN 8/8/8/8/8/8/8/8 w\nStipulation #2",
	} {
		if _, err := call[solveAnswer](p, "solve", typed{Text: text}); err == nil {
			t.Errorf("%q is solved", text)
		}
	}
}

func TestEveryGameCanBeSetUp(t *testing.T) {
	p := visit(t, time.Minute)
	for _, game := range variant.Catalogue() {
		text := "Game " + game.Name + "\nStipulation #1\n"
		edit := func(r editRequest) reading {
			t.Helper()
			r.edited = editing(text)
			answers, err := call[reading](p, "edit", r)
			if err != nil {
				t.Errorf("%q: %v", text, err)
				return reading{}
			}
			text = answers[0].Text
			return answers[0]
		}
		array := edit(editRequest{Array: true})
		written := ask[writtenFEN](p, "fen", editing(text)).FEN
		for _, clearing := range []editRequest{{Clear: true}, {ClearAll: true}} {
			if cleared := edit(clearing); cleared.Count != "(0+0)" {
				t.Errorf("%q has %s", text, cleared.Count)
			}
		}
		first := ask[[][]figure](p, "men", typed{Text: text})[0][0]
		if put := edit(editRequest{To: "c3", Man: first.man}); put.Count != "(1+0)" {
			t.Errorf("%q has %s", text, put.Count)
		}
		pasted, err := call[pasteAnswer](p, "paste", pasteRequest{edited: editing(text), Pasted: written})
		if err != nil || pasted[0].Board != array.Board {
			t.Errorf("%s: %q is not pasted back: %v", game.Name, written, err)
		}
	}
}

func TestPasteSetsThePositionOnly(t *testing.T) {
	p := visit(t, time.Minute)
	const before, after = "Author A\n", "\nStipulation #1\n"
	paste := func(pasted, line string) ([]pasteAnswer, error) {
		return call[pasteAnswer](p, "paste", pasteRequest{editing(before + "Pieces White Ka1" + after), pasted, line})
	}
	for pasted, want := range map[string]string{
		" k7/8/1K6/8/8/8/8/7N w - - 0 1\n":       "FEN k7/8/1K6/8/8/8/8/7N w - - 0 1",
		`[FEN "k7/8/1K6/8/8/8/8/7N b - - 0 1"]`:  "FEN k7/8/1K6/8/8/8/8/7N b - - 0 1",
		"k7 / 8 / 1K6 / 8 / 8 / 8 / 8 / 7S":      "FEN k7/8/1K6/8/8/8/8/7S",
		"k7/8/1K6/32/7S":                         "FEN k7/8/1K6/32/7S",
		"k7/8/1K6/8/8/8/8/5=g.LES":               "Forsyth k7/8/1K6/8/8/8/8/5=g.LES",
		"Forsyth k7/8/1K6/8/8/8/8/7N":            "Forsyth k7/8/1K6/8/8/8/8/7N",
		"8/8/1999":                               "Pieces White Ka1",
		"1.Qa1/Qb1/Qc1/Qd1/Qe1/Qf1#":             "Pieces White Ka1",
		"FEN k7/8/1K6/8/8/8/8/7R Stipulation #3": "Pieces White Ka1",
	} {
		if got, err := paste(pasted, "Option Try"); err != nil || got[0].Text != before+want+after {
			t.Errorf("%q gives %v, and not %q", pasted, err, want)
		}
	}
	if got, _ := paste("k7/8/1K6/8/8/8/8/7R", "Remark after "); got[0].IsPosition {
		t.Error("a FEN cannot be pasted into a remark")
	}
	if _, err := paste("k7/8/1K7/8/8/8/8/7R", ""); err == nil || !strings.Contains(err.Error(), "rank 6") {
		t.Errorf("a long rank gives %v", err)
	}
}

func TestTheFENOfAPosition(t *testing.T) {
	p := visit(t, time.Minute)
	for text, want := range map[string]string{
		"Pieces White Ke1 Rh1 Black Ka8 Sb8 Stip h#2 Opt SetPlay":  "kn6/8/8/8/8/8/8/4K2R b K - 0 1",
		"Pieces White Ke1 Black Ka8":                               "k7/8/8/8/8/8/8/4K3",
		"Pieces White Ke1 Na1 Black Ka8 LEb8 15c8 Neutral Gh1 Sg1": "Forsyth k.le-.155/8/8/8/8/8/8/N3K1=s=g",
	} {
		got := ask[writtenFEN](p, "fen", editing(text)).FEN
		again := ask[pasteAnswer](p, "paste", pasteRequest{edited: editing(text), Pasted: got})
		if got != want || again.Board != ask[reading](p, "read", typed{Text: text}).Board {
			t.Errorf("%q has the FEN %q, which gives %q", text, got, again.Text)
		}
	}
}

func TestSuggestionsFitTheirPlace(t *testing.T) {
	p := visit(t, time.Minute)
	const units = "Pieces White Ka1 Black Ka8\nStipulation #2\n"
	for _, c := range []struct{ before, has, lacks string }{
		{"", "Stipulation", "Circe"},
		{"Stipulation ", "h#2", "Option"},
		{units + "Option Try ", "SetPlay", "Circe"},
		{units + "Condition Madrasi ", "RexInclusive", "SetPlay"},
		{units + "Condition Circe\n", "Twin", "SetPlay"},
		{"Pieces White ", "G", "Circe"},
		{"Game ", "xiangqi", "White"},
		{units + "Twin ", "mirror", "Author"},
		{units + "Twin mirror ", "a1<-->h1", "90"},
		{units + "Twin move a1 a2 condition ", "Circe", "White"},
		{"Steine Weiss Ka1 Schwarz Ka8\nForderung #2\nOption ", "Satzspiel", "SetPlay"},
		{units + "Remark Option ", "", "SetPlay"},
	} {
		all := ask[[]popeye.Suggestion](p, "suggest", suggestRequest{typed{Text: c.before}, c.before})
		offers := func(word string) bool {
			return slices.ContainsFunc(all, func(s popeye.Suggestion) bool { return s.Word == word })
		}
		if c.has != "" && !offers(c.has) || offers(c.lacks) {
			t.Errorf("%+v: offered are %t and %t", c, offers(c.has), offers(c.lacks))
		}
	}
}

func TestPositionACanBeSetUpOnAnEmptyBoard(t *testing.T) {
	p := visit(t, time.Minute)
	r := editRequest{edited: editing("Stipulation a=>b1\nPieces White Ka2\n"), To: "a1", Man: man{"white", "K", nil}}
	r.InA = true
	if got := ask[reading](p, "edit", r).Text; got != "Pieces White Ka1\n"+r.Text {
		t.Errorf("the text is %q", got)
	}
}
