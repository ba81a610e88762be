package form

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

const formPosition = "Pieces White Ke1 Rh1 Pe5 Black Ke8 Ra8 Pd5\n"

// filled returns the text after changes that are given in JSON.
func filled(t *testing.T, text, changes string) (string, error) {
	var r Changes
	if err := json.Unmarshal([]byte("{"+changes+"}"), &r); err != nil {
		t.Fatal(changes, err)
	}
	fields, err := Fill(text, r)
	return fields.Text, err
}

func TestAFieldRewritesOnlyItsOwnWords(t *testing.T) {
	for _, c := range []struct{ before, changes, after string }{
		{"", `"stipulation": {"play": "#"}`, "Stipulation #2\n"},
		{"stip  #2*  opti vari\n", `"stipulation": {"play": "h#", "moves": 2.5}`, "stip h#2.5*  opti vari\n"},
		{"stip h#2.5\n", `"stipulation": {"play": "s#"}`, "stip s#3\n"},
		{"stip h#2\n", `"stipulation": {"play": "dia"}`, "stip PG2.0\n"},
		{"stip h#2\n", `"stipulation": {"aim": "z"}`, "stip hza12\n"},
		{"stip #2\n", `"stipulation": {"sign": "White 3a[#]d"}`, "SStipulation White 3a[#]d\n"},
		{"stip q7 Opti Try\n", `"stipulation": {"sign": "#3"}`, "stip #3 Opti Try\n"},
		{"stip #2\n", `"stipulation": {"play": "a=>b"}`,
			"Stipulation a=>b2\nPieces White Ke1 Rh1 Pe5\n       Black Ke8 Ra8 Pd5\n"},
		{"stip a=>b2\nPieces White Ka1\n", `"stipulation": {"play": "#"}`, "stip #2\nPieces White Ka1\n"},
		{"stip #2*v\n", `"options": {"SetPlay": null}`, "stip #2v\n"},
		{"stip #2 opti vari try set\n", `"options": {"Try": null}`, "stip #2 opti vari set\n"},
		{"stip #2\n  opti try\nRemark x\n", `"options": {"Try": null}`, "stip #2\nRemark x\n"},
		{"stip #2\nopti try Foo bar\n", `"options": {"Try": null}`, "stip #2\nopti Foo bar\n"},
		{"stip #2 Cond Circe & Madrasi\n", `"conditions": [{"name": "Circe"}]`, "stip #2 Cond Circe\n"},
		{"stip #2 Cond Circe & Madrasi\n", `"conditions": [{"name": "Madrasi"}]`, "stip #2\nCondition Madrasi\n"},
		{"stip #2 Cond circe, Madrasi, Take&Make\n", `"conditions": [{"name": "Circe"}, {"name": "Take&MakeChess"}]`,
			"stip #2 Cond circe\nCondition Take&Make\n"},
		{"stip #2\nb) Rh1-h2\n+c) -d5\n", `"zeroPosition": true`,
			"stip #2\nzeroposition Rh1-h2\nTwin continued -d5\n"},
		{"stip #2\nTwin remove d5\nRemark Solution: 1.Rh8\nEndProblem\nnotes\n",
			`"credits": {"solution": "1.e6\n2.e7"}`,
			"stip #2\nRemark Solution: 1.e6\nRemark Solution: 2.e7\nTwin remove d5\nEndProblem\nnotes\n"},
	} {
		text, err := filled(t, formPosition+c.before, c.changes)
		if _, rest, _ := strings.Cut(text, formPosition); err != nil || rest != c.after {
			t.Errorf("%q with %s gives %q, %v", c.before, c.changes, text, err)
		}
	}
}

func TestAFieldIsWrittenInTheLanguageOfTheText(t *testing.T) {
	const before = "Steine Weiss Ka1 Tb2 Schwarz Kh8\nForderung #2\n"
	text, err := filled(t, before, `"options": {"FirstToMove": "Black"},
		"credits": {"authors": "A"},
		"conditions": [{"name": "AprilChess", "arguments": "R B"}],
		"twins": [{"changes": [{"kind": "add", "side": "Black", "attributes": ["Royal"], "piece": "Q", "to": "h1"}]}]`)
	want := "Autor A\n" + before + "Bedingung Aprilschach T L\nOption FirstToMove Schwarz\n" +
		"Zwilling hinzufuegen Schwarz Koeniglich Dh1\n"
	if text != want {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestTheRightsOfAFENCanBeChanged(t *testing.T) {
	text, err := filled(t, "FEN r3k3/8/8/3pP3/8/8/8/4K2R w - d6 0 1\nStipulation #2\n",
		`"castlings": {"h1": true}`)
	if text != "FEN r3k3/8/8/3pP3/8/8/8/4K2R w\nStipulation #2\nOption NoCastling a8 EnPassant d7d6d5\n" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestNoFieldBecomesACommand(t *testing.T) {
	for _, changes := range []string{
		`"stipulation": {"sign": "#2 Condition Circe"}`,
		`"stipulation": {"sign": "#2\nEndProblem"}`,
		`"stipulation": {"aim": "z", "square": "a11 Twin remove a"}`,
		`"options": {"MaxSolutions": "1 Duplex"}`,
		`"options": {"Duplex": "", "HalfDuplex": ""}`,
		`"conditions": [{"name": "Hole", "arguments": "a1 Circe"}]`,
		`"conditions": [{"name": "Hole"}]`,
		`"twins": [{"changes": [{"kind": "remove", "from": "d5 Twin remove e5"}]}]`,
		`"twins": [{"changes": [], "unread": "remove d5\nEndProblem"}]`,
		`"credits": {"comments": "Field stipulation: \"h#9\""}`,
		`"credits": {"other:popeye": "x"}`,
	} {
		if text, err := filled(t, formPosition+"Stipulation #2\n", changes); err == nil {
			t.Errorf("%s gives %q", changes, text)
		}
	}
}

func TestEveryKindOfPlayAndAimIsReadBack(t *testing.T) {
	o := popeye.ReadOutline("")
	for _, k := range kindsOfPlay() {
		for _, goal := range aims() {
			sign, err := changedSign(o, "#3", fmt.Appendf(nil, `{"play": %q, "aim": %q}`, k.Value, goal.Value))
			got := stipulationOf(o, sign)
			if err != nil || got.Play != k.Value || k.HasAim && got.Aim != goal.Value || k.HasMoves && got.Moves != 3 {
				t.Errorf("%s %s gives %+v, %v", k.Label, goal.Label, got, err)
			}
		}
	}
}

func TestEveryOptionWithAnEffectIsOffered(t *testing.T) {
	offered := strings.Fields("Variations Try SetPlay NoThreat Duplex FirstToMove MaxSolutions EnPassant Intelligent")
	o := popeye.ReadOutline(formPosition + "Stipulation #2")
	for _, listed := range options {
		offered = append(offered, listed.Value)
		if _, err := o.WithOption(listed.Value, listed.Example); err != nil {
			t.Error(err)
		}
	}
	for _, name := range popeye.OptionNames() {
		notes := popeye.ReadDraft(formPosition + "Stipulation #2 Option " + name).Notes
		if !slices.Contains(offered, name) && !strings.Contains(strings.Join(notes, ""), "no effect") {
			t.Errorf("the form lacks %s", name)
		}
	}
}

func FuzzFill(f *testing.F) {
	for _, changes := range []string{
		`{"stipulation": {"play": "ser-h#", "moves": 3, "aim": "z", "square": "a1"}}`,
		`{"conditions": [{"name": "Hole", "arguments": "a3"}], "options": {"Try": null, "Defence": "2"}}`,
		`{"twins": [{"changes": [{"kind": "move", "from": "h1", "to": "h2"}]}], "zeroPosition": true}`,
		`{"castlings": {"h1": false}, "lastStep": "d7d6d5", "credits": {"solution": "1.e6", "other:a / b": "c"}}`,
	} {
		f.Add(formPosition+"Stipulation #2 Option Try\nTwin remove d5\n", changes)
	}
	f.Fuzz(func(t *testing.T, text, changes string) {
		var c Changes
		if json.Unmarshal([]byte(changes), &c) != nil {
			return
		}
		before := popeye.ReadDraft(popeye.WithFENCommand(text))
		fields, err := Fill(text, c)
		if err != nil || before.Fault != nil || before.Start != nil {
			return
		}
		if after := popeye.ReadDraft(fields.Text); after.Fault == nil && after.More != before.More {
			t.Errorf("%q with %s becomes %q, which has another number of problems", text, changes, fields.Text)
		}
	})
}
