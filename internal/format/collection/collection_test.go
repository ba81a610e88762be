package collection

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

const sample = `---
algebraic:
  black: [Ka5, Sb6, Pb2, Pa6, Pa4]
  white: [Kd2, Pd7]
authors: [!!python/unicode 'Lind, Carl', 'Каспарян, "Г"; \ %22']
comments: ["two\nlines", 'Solution: none']
date: 1938-01-02
id: 17
intended-solutions: 2.1
keywords: [Allumwandlung]
solution: "1.Sc8 dxc8=Q  2.b1=B Qc5#\n\n 1.b1=R d8=S 2.Rb5 Sc6# {end}\n"
source: {name: 'yes', date: {year: 1938}, odd key: [true, null]}
stipulation: h#2
---
algebraic:
  white: [Kh1, Royal Gb2, Pe5]
  black: [Ke8, Rh8, Pd5]
  neutral: [Na1]
options: [NoCastling h8, EnPassant d6, Madrasi RexInclusiv]
stipulation: '=3'
twins: {a: Move h1 h2, b: Continued Remove a1}
---
algebraic: {white: [Kf6, Pg7], black: [Kg8]}
stipulation: + black to move
solution: 1...Kh7 2.Kf7
---
algebraic: {white: [Ka1], black: [Kh8]}
options: [Unheard]
stipulation: see text
---
{}
`

func all(t testing.TB, text, name string) (entries []*Entry) {
	t.Helper()
	for e, err := range Read(strings.NewReader(text), name, movetext.Player{}) {
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		entries = append(entries, e)
	}
	return entries
}

func written(t testing.TB, f *Format, entries []*Entry) string {
	t.Helper()
	var out strings.Builder
	w := &Writer{Out: &out, Format: f, Player: movetext.Player{}}
	for _, e := range entries {
		if err := w.Write(e.Fields); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expectSame(t *testing.T, got, want []*Entry, text string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d entries are read from\n%s", len(got), text)
	}
	for i, e := range want {
		for _, name := range slices.Concat(slices.Collect(maps.Keys(e.Fields)),
			slices.Collect(maps.Keys(got[i].Fields))) {
			if !same(name, e.Fields[name], got[i].Fields[name]) || (e.Problem == nil) != (got[i].Problem == nil) {
				t.Fatalf("%s of entry %d is %#v, not %#v (%v), in\n%s", name, i+1, got[i].Fields[name], e.Fields[name],
					got[i].Refusal, text)
			}
		}
	}
}

func TestNoFieldIsLost(t *testing.T) {
	const exotic = "AnfangProblem\nAutor Weiß\nBrett 10x8 Steine Weiss Ka1 Schwarz Kj8 Forderung " +
		"#2\nWeiteresProblem\nForderung #0\nEndeProblem\n"
	want := slices.Concat(all(t, sample, "a.olv")[:4], all(t, exotic, ""))
	for _, f := range Formats {
		text := written(t, f, want)
		expectSame(t, all(t, text, "a."+f.Name), want, text)
	}
}

// A sample of each format, as the first release wrote it.
func TestStoredCollectionsOpen(t *testing.T) {
	want := all(t, sample, "a.olv")[:4]
	for _, f := range Formats {
		text, err := os.ReadFile("testdata/1/sample." + f.Name)
		if err != nil {
			t.Fatal(err)
		}
		expectSame(t, all(t, string(text), ""), want, string(text))
	}
}

func TestAnEditOverrulesACarriedField(t *testing.T) {
	text := strings.Replace(written(t, Popeye, all(t, sample, "")[:1]), "Remark Solution: 1.Sc8",
		"Remark Solution: 1.Sa8", 1)
	if got := all(t, text, "")[0].Fields; !strings.Contains(got.Text("solution"), "1.Sa8") || got.Text("id") != "17" {
		t.Errorf("%v", got)
	}
}

func TestOtherProgramsFiles(t *testing.T) {
	const position = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
	for text, want := range map[string]string{
		position + ` dm 2; bm Ra6; id "Morphy";`: "#2 1.Ra6!",
		position + ` dm 2;`:                      "#2 ",
		position + ` dm 2; pv Ra6 bxa6 b7#;`:     "#2 1.Ra6 bxa6 2.b7#",
		position + ` bm #2;`:                     "#2 ",
		"[White \"Morphy\"]\n[Black \"Mate in two\"]\n[FEN \"" + position + " 0 1\"]\n\n1. Ra6 1-0": "#2 1. Ra6",

		"[FEN \"6k1/6P1/5K2/8/8/8/8/8 b - - 0 1\"]\r\n[Result \"1-0\"]\r\n\r\n1... Kh7 1-0\r\n": "+ black " +
			"to move 1... Kh7",

		"ALGEBRAIC:\n  WHITE: [KA1]\n  BLACK: [KH8]\nSTIPULATION: H#2\n":                                "H#2 ",
		"Remark Solutions: 2\nRemark Lösung: 1.Ta6\nPieces White Ka1 Black Kh8 Stipulation #2":          "#2 1.Ta6",
		"Pieces White Ka1 Black Kh8 Stipulation #2 Twin Move a1 a2\nRemark Solution: 1.Kb2\nEndProblem": "#2 b) 1.Kb2",
	} {
		if e := all(t, text, "")[0]; e.Problem == nil ||
			e.Fields.Text("stipulation")+" "+e.Fields.Text("solution") != want {
			t.Errorf("%s is read as %v, %v", text, e.Fields, e.Refusal)
		}
	}
}

func TestABadEntrySpoilsNoOther(t *testing.T) {
	good, _, _ := strings.Cut(sample[4:], "---")
	entries := all(t, "---\nalgebraic: [\n---\n- a list\n---\n&a [*a]\n---\n"+good, "x.olv")
	if len(entries) != 4 || entries[0].Refusal.Line != 2 || entries[1].Refusal == nil ||
		entries[2].Refusal == nil || entries[3].Problem == nil {
		t.Errorf("%+v", entries)
	}
}

// FuzzRead gives any text to the reader of each format, and writes what is read in every format.
func FuzzRead(f *testing.F) {
	for i, format := range Formats {
		f.Add(written(f, format, all(f, sample, "")[:2]), uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		name := "a." + Formats[int(choice)%len(Formats)].Name
		for e, err := range Read(strings.NewReader(text), name, movetext.Player{}) {
			if err != nil {
				return
			}
			if (e.Problem == nil) == (e.Refusal == nil) {
				t.Fatalf("%+v", e)
			}
			if e.Fields != nil {
				expectKeptOrNamed(t, e)
			}
		}
	})
}

// expectKeptOrNamed requires each format to keep the play of an entry, unless it names a loss or refuses.
func expectKeptOrNamed(t *testing.T, e *Entry) {
	for _, format := range Formats {
		var out strings.Builder
		w := &Writer{Out: &out, Format: format, Player: movetext.Player{}}
		lost, err := w.Put(w.Prepare(e))
		if err != nil || w.Close() != nil || len(lost) > 0 || e.Problem == nil {
			continue
		}
		again := all(t, out.String(), "a."+format.Name)[0]
		if again.Problem == nil || again.Problem.Diagram != e.Problem.Diagram ||
			again.Problem.Stipulation.Text != e.Problem.Stipulation.Text {
			t.Fatalf("the play is changed (%v) in\n%s", again.Refusal, &out)
		}
	}
}

func TestAnEntryTooLongToReadAgainIsRefused(t *testing.T) {
	// Every format but Olive escapes a backslash.
	e := all(t, mateInOne+"x: '"+strings.Repeat(`\`, 600_000)+"'\n", "a.olv")[0]
	for _, f := range Formats {
		var out strings.Builder
		w := &Writer{Out: &out, Format: f, Player: movetext.Player{}}
		err := w.Write(e.Fields)
		if f == Olive {
			expectSame(t, all(t, out.String(), "a.olv"), []*Entry{e}, "")
		} else if err == nil || out.Len() > 0 || !strings.Contains(err.Error(), "too long to be read again") {
			t.Errorf("%s takes %d bytes: %v", f.Name, out.Len(), err)
		}
	}
}

func TestTwinsInShortAreReadAndSpeltOutForPopeye(t *testing.T) {
	for typed, want := range map[string]string{
		"Rh1-h2": "Move h1 h2", "wRh1 – h2": "Move h1 h2", "Rh1→h2": "Move h1 h2", "Move Rh1-h2": "Move h1 h2",
		"h1-h2": "Move h1 h2", "-Rh1": "Remove h1", "+bPa7": "Add Black Pa7", "Rh1<->Ke6": "Exchange h1 e6",
	} {
		entries := all(t, mateInOne+"twins: {b: '"+typed+"'}\n", "a.olv")
		text := written(t, Popeye, entries)
		if entries[0].Problem == nil || !strings.Contains(text, "\nTwin "+want+"\n") {
			t.Errorf("%s: %v in\n%s", typed, entries[0].Refusal, text)
		}
		expectSame(t, all(t, text, ""), entries, text)
	}
}

func TestAFieldCannotEndItsProblem(t *testing.T) {
	if e := all(t, mateInOne+"options: [Circe EndProblem, Madrasi]\n", "a.olv")[0]; e.Problem != nil {
		t.Errorf("it is read with %v", e.Problem.Conditions)
	}
}

func TestNonBreakingSpacesPartWordsAndStayInText(t *testing.T) {
	for name, text := range map[string]string{
		"a.olv": "algebraic:\n__white:_[Kb6,_Rh1]\n__black:\n__-_Ka8\nstipulation:_'#1'\ntitle:\n-_A_B\n",
		"a.epd": `k7/8/1K6/8/8/8/8/7R_w_-_-_dm_1;_id_"A_B";`,
	} {
		text = strings.ReplaceAll(text, "_", charset.FixedSpace)
		for e, err := range Read(strings.NewReader(text), name, movetext.Player{}) {
			if err != nil || e.Problem == nil || e.Problem.Credits.Titles[0] != "A"+charset.FixedSpace+"B" {
				t.Errorf("%s: %+v, %v", name, e, err)
			}
		}
	}
}

func BenchmarkReadOlive(b *testing.B) {
	text := strings.Repeat(sample, 100)
	for b.Loop() {
		all(b, text, "a.olv")
	}
}
