package collection

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"
)

const mateInOne = "algebraic: {white: [Ke6, Rh1], black: [Ke8]}\nstipulation: '#1'\n"

// randomEntry has an author Anna, and a random choice of other fields.
func randomEntry(r *rand.Rand) string {
	text := "---\n" + mateInOne + "authors: [Anna]\ntitle: [Motto]\n"
	for _, choices := range [][]string{
		{"source: Zeitung\ndate: 1938-01-02\nsource-id: 7",
			"source: {name: Zeitung, issue: 3, date: {year: 1938, month: 4}}"},
		{"distinction: 1st Prize", "award: {distinction: HM, tourney: {name: Cup}}"},
		{`comments: ["two\nlines", 'Solution: none']`, `comments: ['"A"; \ 5% Ж']`},
		{"solution: 1.Rh8#", `solution: '"1.Rh8# {end}"'`},
		{"options: [Circe]", "options: [SetPlay]", "options: [Unheard]"},
		{"twins: {b: Move h1 a1}", "twins: {a: diagram, b: Move h1 a1}", "twins: {a: Move h1 a1, b: Move h1 b1}"},
		{"id: 0123 # ask Ben", "id: 1.10", "odd key: [true, {x: y}]"},
	} {
		if i := r.IntN(len(choices) + 1); i < len(choices) {
			text += choices[i] + "\n"
		}
	}
	return text
}

// edit is what someone may do to the text of an entry in some formats, and what that means for its fields.
type edit struct {
	formats  []*Format
	old, new string
	apply    func(Fields)
}

func setting(name string, value any) func(Fields) { return func(f Fields) { f.Set(name, value) } }

func renameSource(f Fields) {
	for _, p := range originParts[:2] {
		if f.textAt(p) == "Zeitung" {
			f.put(p, "Blatt")
		}
	}
}

var (
	popeyeOnly, pgnOnly, epdOnly = []*Format{Popeye}, []*Format{PGN}, []*Format{EPD}

	rookOnG1 = setting("algebraic", Fields{"white": []any{"Ke6", "Rh1", "Rg1"}, "black": []any{"Ke8"}})

	textEdits = []edit{
		{[]*Format{Popeye, PGN}, `(?m)^(?:Author Anna|\[White "Anna"\])\n`, "", setting("authors", nil)},
		{[]*Format{Popeye, PGN}, `(Author |White ")Anna`, "${1}Ben", setting("authors", []string{"Ben"})},
		{[]*Format{Popeye, PGN}, `(Origin |Event ")Zeitung`, "${1}Blatt", renameSource},
		{[]*Format{Popeye, EPD}, `(?m)^Title Motto\n| id "Motto";`, "", setting("title", nil)},
		{[]*Format{Popeye, EPD}, `(Title |id ")Motto`, "${1}Other", setting("title", []string{"Other"})},
		{[]*Format{Popeye, PGN}, `(Stipulation "?)#1`, "${1}#2", setting("stipulation", "#2")},
		{epdOnly, ` dm 1;`, " dm 2;", setting("stipulation", "#2")},
		{epdOnly, ` bm Rh8#;`, "", setting("solution", nil)},
		{epdOnly, ` bm Rh8#;`, " bm Rh7;", setting("solution", "1.Rh7!")},
		{epdOnly, `\n`, ` c0 "new";` + "\n", setting("epd", Fields{"c0": `"new"`})},
		{pgnOnly, `\[Round "\?"\]`, `[Round "3"]`, setting("pgn", Fields{"Round": "3"})},
		{[]*Format{PGN, EPD}, `/7R w`, "/6RR w", rookOnG1},
		{popeyeOnly, `(Pieces White Ke6 Rh1) Black`, "$1 Rg1 Black", rookOnG1},
		{popeyeOnly, `(?m)^Remark Solution: .*Rh.*\n`, "", setting("solution", nil)},
		{popeyeOnly, `(?m)^Option SetPlay\n`, "", setting("options", nil)},
		{popeyeOnly, `(?m)^Remark Field id: .*\n`, "", setting("id", nil)},
		{pgnOnly, `(?m)^\[Field\d+ "id: .*\n`, "", setting("id", nil)},
		{epdOnly, ` Field\d+ "id: [^"]*";`, "", setting("id", nil)},
	}
)

func TestRandomChainsOfConversionsAndEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	made := make([]int, len(textEdits))
	for range 150 {
		want := all(t, randomEntry(r), "a.olv")
		got := want
		for range 4 {
			f := Formats[r.IntN(len(Formats))]
			text := written(t, f, got)
			for _, i := range r.Perm(len(textEdits))[:4] {
				e, old := textEdits[i], regexp.MustCompile(textEdits[i].old)
				isRepeat := e.old == `\n` && strings.Contains(text, " c0 ")
				// The play of a refused problem is kept as text once it is edited.
				isKeptAsText := f == Popeye && got[0].Problem == nil &&
					(strings.Contains(e.old, "Stipulation") || strings.Contains(e.old, "Pieces"))
				if slices.Contains(e.formats, f) && old.MatchString(text) && !isRepeat && !isKeptAsText {
					text = old.ReplaceAllString(text, e.new)
					e.apply(want[0].Fields)
					made[i]++
					break
				}
			}
			got = all(t, text, "a."+f.Name)
			expectSame(t, got, want, text)
		}
	}
	if i := slices.Index(made, 0); i >= 0 {
		t.Errorf("the edit of %s was never made", textEdits[i].old)
	}
}

func TestADeletedFieldStaysDeleted(t *testing.T) {
	entries := all(t, mateInOne+"solution: \" 1.Rh8#\"\nsource: {name: Z, date: {year: 1938}}\n", "a.olv")
	text := regexp.MustCompile(`(?m)^(?:Origin|Remark Solution).*\n`).ReplaceAllString(written(t, Popeye, entries), "")
	if got := all(t, text, "")[0].Fields; got["solution"] != nil || got["source"] != nil {
		t.Error(got)
	}
}

func TestKeysThatWouldBePassedOverAreRefusedWithTheirLine(t *testing.T) {
	for _, line := range []string{
		"stipulation: '#2'", "Stipulation: '#2'", "x: [{a: 1, a: 2}]", "condition: Circe", "option: [Circe]",
		"twin: {b: Move h1 a1}", "twins: [Move h1 a1]", "options: {Circe: yes}", "neutral: [Pa2]",
		"source: {options: [Circe]}",
	} {
		e := all(t, "# title\n---\n"+mateInOne+line+"\n", "a.olv")[0]
		if e.Fields != nil || e.Refusal.Line != 5 {
			t.Errorf("%s: %+v", line, e)
		}
	}
	if e := all(t, "algebraic:\n  white: [Ka1]\n  nuetral: [Pa2]\n", "a.olv")[0]; e.Fields != nil ||
		e.Refusal.Line != 3 {
		t.Errorf("%+v", e)
	}
}

func TestTextAroundACollectionIsKept(t *testing.T) {
	const epd = "4k3/8/4K3/8/8/8/8/7R w - - dm 1;\n"
	for _, text := range []string{
		"My column\n" + mateInOne, "My column\n---\n" + mateInOne, "My column\n" + epd, "My column\n> " + epd,
		"My column\n> " + strings.ReplaceAll(mateInOne, "\n", "\n> "), "```yaml\n" + mateInOne + "```\nMy column\n",
		mateInOne + "id: 0123 # My column\n", mateInOne + "---\n# My column\n",
		"Pieces White Ke6 Rh1 Black Ke8 Stipulation #1\nEndProblem\nMy column\n",
	} {
		entries := all(t, text, "")
		if len(entries) != 1 || entries[0].Problem == nil {
			t.Fatalf("%s: %+v", text, entries[0])
		}
		for _, f := range Formats {
			var out strings.Builder
			w := &Writer{Out: &out, Format: f, Player: movetext.Player{}}
			lost, _ := w.Put(w.Prepare(entries[0]))
			if len(lost) > 0 || !strings.Contains(out.String(), "My column") {
				t.Errorf("%s: %v in\n%s", text, lost, &out)
			}
		}
	}
}
