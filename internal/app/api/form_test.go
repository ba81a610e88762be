package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

const formPosition = "Pieces White Ke1 Rh1 Pe5 Black Ke8 Ra8 Pd5\n"

// filled returns the text after changes that are given in JSON.
func filled(p page, text, changes string) (string, error) {
	request := map[string]any{"text": text}
	if err := json.Unmarshal([]byte("{"+changes+"}"), &request); err != nil {
		p.Fatal(changes, err)
	}
	answers, err := call[formFields](p, "fill", request)
	if err != nil {
		return "", err
	}
	return answers[0].Text, nil
}

func TestAFieldRewritesOnlyItsOwnWords(t *testing.T) {
	p := visit(t, time.Minute)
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
			"stip #2\nCondition Circe\nCondition Take&MakeChess\n"},
		{"stip #2\nb) Rh1-h2\n+c) -d5\n", `"zeroPosition": true`,
			"stip #2\nzeroposition Rh1-h2\nTwin continued -d5\n"},
		{"stip #2\nTwin remove d5\nRemark Solution: 1.Rh8\nEndProblem\nnotes\n", `"credits": {"solution": "1.e6\n2.e7"}`,
			"stip #2\nRemark Solution: 1.e6\nRemark Solution: 2.e7\nTwin remove d5\nEndProblem\nnotes\n"},
	} {
		text, err := filled(p, formPosition+c.before, c.changes)
		if _, rest, _ := strings.Cut(text, formPosition); err != nil || rest != c.after {
			t.Errorf("%q with %s gives %q, %v", c.before, c.changes, text, err)
		}
	}
}

func TestAFieldIsWrittenInTheLanguageOfTheText(t *testing.T) {
	const before = "Steine Weiss Ka1 Tb2 Schwarz Kh8\nForderung #2\n"
	text, err := filled(visit(t, time.Minute), before, `"options": {"FirstToMove": "Black"}, "credits": {"authors": "A"},
		"conditions": [{"name": "AprilChess", "arguments": "R B"}],
		"twins": [{"changes": [{"kind": "add", "side": "Black", "attributes": ["Royal"], "piece": "Q", "to": "h1"}]}]`)
	want := "Autor A\n" + before + "Bedingung Aprilschach T L\nOption FirstToMove Schwarz\n" +
		"Zwilling hinzufuegen Schwarz Koeniglich Dh1\n"
	if text != want {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestTheRightsOfAFENCanBeChanged(t *testing.T) {
	text, err := filled(visit(t, time.Minute), "FEN r3k3/8/8/3pP3/8/8/8/4K2R w - d6 0 1\nStipulation #2\n",
		`"castlings": {"h1": true}`)
	if text != "FEN r3k3/8/8/3pP3/8/8/8/4K2R w\nStipulation #2\nOption NoCastling a8 EnPassant d7d6d5\n" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestNoFieldBecomesACommand(t *testing.T) {
	p := visit(t, time.Minute)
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
		if text, err := filled(p, formPosition+"Stipulation #2\n", changes); err == nil {
			t.Errorf("%s gives %q", changes, text)
		}
	}
}

func TestEveryKindOfPlayAndAimIsReadBack(t *testing.T) {
	o := popeye.ReadOutline("")
	for _, k := range kindsOfPlay {
		for _, aim := range formAims() {
			sign, err := changedSign(o, "#3", fmt.Appendf(nil, `{"play": %q, "aim": %q}`, k.Value, aim.Value))
			got := stipulationPartsOf(o, sign)
			if err != nil || got.Play != k.Value || k.HasAim && got.Aim != aim.Value || k.HasMoves && got.Moves != 3 {
				t.Errorf("%s %s gives %+v, %v", k.Label, aim.Label, got, err)
			}
		}
	}
}

func TestEveryOptionWithAnEffectIsOffered(t *testing.T) {
	offered := strings.Fields("Variations Try SetPlay NoThreat Duplex FirstToMove MaxSolutions EnPassant Intelligent")
	o := popeye.ReadOutline(formPosition + "Stipulation #2")
	for _, option := range formOptions {
		offered = append(offered, option.Value)
		if _, err := o.WithOption(option.Value, option.Example); err != nil {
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

// formValues has each field by its name. Conditions are in no order.
func formValues(text string) map[string]any {
	f, d := formOf(text), popeye.ReadOutline(text)
	slices.SortFunc(f.Conditions, func(a, b popeye.Choice) int { return strings.Compare(a.Name, b.Name) })
	values := map[string]any{
		"sign": f.Stipulation.Sign, "conditions": f.Conditions, "twins": f.Twins, "units": f.Units, "more": d.More,
		"language": d.Language,
	}
	for name, value := range f.Options {
		values["option "+name] = value
	}
	for name, value := range f.Credits {
		values[name] = value
	}
	return values
}

// randomFill makes a request that changes one field, and notes in values what is then to be read.
func randomFill(random *rand.Rand, values map[string]any) (r fillRequest) {
	pick := func(all ...string) string { return all[random.IntN(len(all))] }
	switch random.IntN(5) {
	case 0:
		values["sign"] = pick("#3", "h=2.5", "2->ser-s#4", "+", "-2 & #1", "White 3a[#]d", "PG4.5")
		r.Stipulation, _ = json.Marshal(map[string]any{"sign": values["sign"]})
	case 1:
		chosen := slices.DeleteFunc([]popeye.Choice{
			{Name: "Chess960", Arguments: "SRBQKBSR"},
			{Name: "Circe", Variants: []popeye.Choice{{Name: pick("RexInclusive", "Mirror")}}},
			{Name: "GridChess", Variants: []popeye.Choice{{Name: "Orthogonal", Arguments: "ce37"}}},
			{Name: "Hole", Arguments: pick("a3", "a3 b4")},
			{Name: "PromOnly", Arguments: "Q G"},
			{Name: "Take&MakeChess"},
		}, func(popeye.Choice) bool { return random.IntN(3) > 0 })
		r.Conditions, values["conditions"] = &chosen, chosen
	case 2:
		name, arguments, _ := strings.Cut(pick("Try", "SetPlay", "Variations", "Defence 2", "Defence 3", "NoWk"), " ")
		r.Options, values["option "+name] = map[string]*string{name: &arguments}, arguments
		if random.IntN(2) == 0 {
			r.Options[name] = nil
			delete(values, "option "+name)
		}
	case 3:
		twins := append(slices.Clone(values["twins"].([]popeye.Twin)), randomTwin(random))
		random.Shuffle(len(twins), reflect.Swapper(twins))
		twins = twins[:len(twins)-random.IntN(min(3, len(twins)+1))]
		r.Twins, r.ZeroPosition, values["twins"] = &twins, new(random.IntN(4) == 0), twins
	default:
		name := pick("authors", "title", "source", "issue", "number", "date", "award", "tourney", "judges", "keywords",
			"comments", "solutions", "solution")
		values[name] = pick("", "1999", "Loyd, Sam", "x\nEndProblem\nStipulation #9", "... 2.Qh5 Twin", "Solution: 1.e4",
			"Ärger <b> \\ \"so\" 1", "```\n> y", strings.Repeat("long line ", 50)+"end")
		if name == "solutions" {
			values[name] = pick("", "2", "2.1.1.1", "3 Twin")
		}
		r.Credits = map[string]string{name: values[name].(string)}
	}
	return r
}

func randomTwin(random *rand.Rand) popeye.Twin {
	changes := slices.DeleteFunc([]popeye.Change{
		{Kind: "add", Side: "Black", Attributes: []string{"Kamikaze"}, Piece: "Q", To: "h3"},
		{Kind: "move", From: "e1", To: "e2"},
		{Kind: "remove", From: "d5"},
		{Kind: "exchange", From: "e8", To: "h1"},
		{Kind: "substitute", Old: "R", Piece: "N"},
		{Kind: "rotate", Symmetry: "90"},
		{Kind: "mirror", Symmetry: "a1<-->h1"},
		{Kind: "shift", From: "a1", To: "a2"},
		{Kind: "stipulation", Sign: "h#3"},
		{Kind: "condition", Conditions: []popeye.Choice{{Name: "Circe"}, {Name: "Madrasi"}}},
	}, func(popeye.Change) bool { return random.IntN(4) > 0 })
	if len(changes) == 0 {
		changes = append(changes, popeye.Change{Kind: "PolishType"})
	}
	return popeye.Twin{Continued: random.IntN(3) == 0, Changes: changes}
}

// walkForm fills fields at random, and returns how the text first fails to give them back.
func walkForm(p page, random *rand.Rand, text string, steps int) error {
	want := formValues(text)
	for range steps {
		r := randomFill(random, want)
		r.Text = text
		f, err := p.service.fill(p.Context(), r)
		r.Text = ""
		request, _ := json.Marshal(r)
		if err != nil {
			return fmt.Errorf("%s: %w", request, err)
		}
		got := formValues(f.Text)
		for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(got)), maps.Keys(want)) {
			if !reflect.DeepEqual(got[name], want[name]) {
				return fmt.Errorf("%s gives %s %+v, not %+v:\n%s\nbecomes\n%s", request, name, got[name], want[name],
					text, f.Text)
			}
		}
		text = f.Text
	}
	// A collection that is saved must have what the form shows.
	if e := entryOf(text); e.Problem != nil && e.Fields.Text("solution") != formOf(text).Credits["solution"] {
		return fmt.Errorf("a collection has the solution %q in\n%s", e.Fields.Text("solution"), text)
	}
	return nil
}

func TestFillThenReadGivesTheFieldBackAndLeavesTheOthers(t *testing.T) {
	p := visit(t, time.Minute)
	carrying, _ := collection.AsPopeye(collection.Fields{
		"source": "Old Paper", "date": "1900-01-02", "source-id": "7", "distinction": "Prize", "stipulation": "#2",
		"ash": "1f", "algebraic": map[string]any{"white": []any{"Ke1", "Rh1"}, "black": []any{"Ke8"}},
	})
	for i, text := range []string{
		formPosition + "Stipulation #2",
		carrying,
		"beg auth Me\npiec whit Ke1 Rh1 blac Ke8 stip h#2 opti try vari cond Mars Circe, Madrasi twin b) Rh1-h2 end",
		"AnfangProblem\nSteine Weiss Ke1 Th1 Schwarz Ke8\nForderung #2\nBedingung Circe Spiegel Varianten\n" +
			"Zwilling ersetze T L\nBemerkung mit Laeufer\nWeiteresProblem\nSteine Weiss Ka1 Forderung #1\n",
		"Auteur Moi\r\nPieces Blanc Re1 Th1 Noir Re8\r\nEnonce #2\r\nOption Essais\r\n",
		"Board 8x8\nDefine Wazirking WK W\n" + formPosition + "Stipulation #2\nCondition Madrasi Nonsense here\n",
	} {
		for seed := range uint64(3) {
			if err := walkForm(p, rand.New(rand.NewPCG(seed, uint64(i))), text, 20); err != nil {
				t.Errorf("text %d, seed %d: %v", i, seed, err)
				break
			}
		}
	}
}
