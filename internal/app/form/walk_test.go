package form

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// formValues has each field by its name. Conditions are in no order.
func formValues(text string) map[string]any {
	f, d := Read(text), popeye.ReadOutline(text)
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
func randomFill(random *rand.Rand, values map[string]any) (r Changes) {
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
		values[name] = pick("", "1999", "Loyd, Sam", "x\nEndProblem\nStipulation #9", "... 2.Qh5 Twin",
			"Solution: 1.e4", "Ärger <b> \\ \"so\" 1", "```\n> y", strings.Repeat("long line ", 50)+"end")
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
func walkForm(random *rand.Rand, text string, steps int) error {
	want := formValues(text)
	for range steps {
		r := randomFill(random, want)
		f, err := Fill(text, r)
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
	for e, err := range collection.Read(strings.NewReader(text), "", movetext.Player{}) {
		if err == nil && e.Problem != nil && e.Fields.Text("solution") != Read(text).Credits["solution"] {
			return fmt.Errorf("a collection has the solution %q in\n%s", e.Fields.Text("solution"), text)
		}
		break
	}
	return nil
}

func TestFillThenReadGivesTheFieldBackAndLeavesTheOthers(t *testing.T) {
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
			if err := walkForm(rand.New(rand.NewPCG(seed, uint64(i))), text, 20); err != nil {
				t.Errorf("text %d, seed %d: %v", i, seed, err)
				break
			}
		}
	}
}
