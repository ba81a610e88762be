package retro_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// White's king can only go to and fro, unless it uncaptures.
const shuttle = "Pieces White Kh1 Bf1 Pe2 Pf2 Pg2 Ph2 "

// retractorOf returns an orthodox one on the general engine, with its diagram.
func retractorOf(t *testing.T, kind retro.Type, input string) (retro.Retractor, *board.Setup) {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader(input)).Next()
	if err != nil {
		t.Fatal(err)
	}
	s := compile.SetupOf(&p.Diagram, problem.Conditions{}, &p.Options, board.Black)
	e, err := retro.NewExaminer(generalGame(t, s, problem.Conditions{}), &board.Start(board.OrthodoxArray).Diagram)
	if err != nil {
		t.Fatal(err)
	}
	return retro.Retractor{
		Examiner: e, Type: kind, Length: p.Stipulation.Retraction.Length, Forward: p.Stipulation.Play,
		Starter: p.Stipulation.Starter, Depth: 1, Threads: 1, Options: &p.Options, Table: transposition.New(1 << 22),
		Emit: func(problem.Event) {},
	}, s
}

func TestPendulumIsStoredForEveryLength(t *testing.T) {
	r, s := retractorOf(t, retro.Pacific, shuttle+"Black Ka8 Stipulation -4 & #1")
	r.Arrays = unmove.ArraysNumbered(board.OrthodoxArray)
	if keys := r.Run(t.Context()).Solutions; keys != 0 {
		t.Fatalf("there are %d keys", keys)
	}
	p, _ := unmove.PositionOf(&board.Setup{Diagram: s.Diagram, ToMove: s.ToMove})
	longest := 0
	for _, attack := range p.Unmoves(r.Arrays, nil) {
		attacked := p.Before(attack)
		for _, defence := range attacked.Unmoves(r.Arrays, nil) {
			defended := attacked.Before(defence)
			longest = max(longest, r.Table.Lookup(defended.Key()).Refuted)
		}
	}
	if longest < 500 {
		t.Errorf("no defence is known to hold for more than %d moves", longest)
	}
}

// Black is cramped too, and in some of the positions he runs out of harmless retractions.
func TestPendulumsEqualPlain(t *testing.T) {
	rng, keys := rand.New(rand.NewPCG(scatter.Seed(), 22)), 0
	blacks := []string{"Ka8 Bc8 Pa7 Pb7 Pc7 Pd7", "Ka8 Bc8 Pa7 Pb7 Pc7 Pd7 Pe4", "Ka8 Pa7 Pb7", "Kd1 Pd3 Pc3"}
	for i := range scatter.Count(8) {
		pawn := board.Orthodox.Name(board.Orthodox.Square(rng.IntN(2), 2+rng.IntN(3)))
		input := shuttle + "P" + pawn + " Black " + blacks[i%len(blacks)] + " Stipulation -4 & " +
			[]string{"x1", "+1"}[i/len(blacks)%2] + " Option Variation Defence 2"
		var shown [3][]problem.Event
		for engine := range shown {
			r, _ := retractorOf(t, retro.Pacific, input)
			r.Plain = engine == 0
			if engine == 2 {
				r.Arrays = unmove.ArraysNumbered(board.OrthodoxArray)
			}
			r.Emit = func(event problem.Event) { shown[engine] = append(shown[engine], event) }
			keys += r.Run(t.Context()).Solutions
			if !reflect.DeepEqual(shown[engine], shown[0]) {
				t.Fatalf("%s, engine %d: %v, not %v", input, engine, shown[engine], shown[0])
			}
		}
	}
	if keys == 0 {
		t.Error("no retractor had a key")
	}
}
