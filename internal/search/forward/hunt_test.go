package forward_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// heard is the keys of a search, and all its variations.
type heard struct {
	early, keys, variations []string
	onEarlyKey              func()
}

func (h *heard) emit(event problem.Event) {
	text := func(v problem.Variation) string { return fmt.Sprint(v.Ply, v.From, v.To, v.Promotion) }
	switch e := event.(type) {
	case problem.EarlyKey:
		h.early = append(h.early, text(e.Variation))
		if h.onEarlyKey != nil {
			h.onEarlyKey()
		}
	case problem.Variation:
		h.variations = append(h.variations, text(e))
		if e.Mark == problem.Key {
			h.keys = append(h.keys, text(e))
		}
	}
}

func searchOf(t *testing.T, input string, h *heard, plain bool) (search forward.Search, ok bool) {
	p, err := popeye.NewReader(strings.NewReader("BeginProblem " + input + " EndProblem")).Next()
	if err != nil {
		t.Fatal(err)
	}
	parts, _ := p.Parts()
	openings, err := compile.Openings(t.Context(), p, &parts[0])
	if err != nil {
		return search, false
	}
	search = forward.Search{
		Game: openings[0].Begin(), Play: openings[0].Play, Options: &p.Options, Threads: 1, Emit: h.emit,
	}
	if plain {
		twin, err := compile.TwinOf(p, &parts[0])
		if err != nil {
			t.Fatal(err)
		}
		search.Game = twin.Phases[0].Begin(true)
	}
	return search, true
}

// The hunt must find just the keys of the plain search, and leave only true facts in the table.
func TestHuntFindsTheKeysOfTheFullSearch(t *testing.T) {
	for _, c := range []struct {
		stipulation string
		units, each int
	}{
		{"#4", 3, 8}, {"#5", 2, 2}, {"=3", 2, 5}, {"sx3", 2, 3}, {"r+3", 3, 3}, {"semi-r+3", 2, 3},
		{"#3 Condition Circe", 3, 4}, {"#3 Condition Madrasi", 3, 3},
	} {
		rng, want := rand.New(rand.NewPCG(scatter.Seed(), 2)), scatter.Count(c.each)
		var done [2]int // without and with a key
		restricted := 0
		for tries := 0; min(done[0], done[1]) < want; tries++ {
			if tries == 3000*want {
				t.Fatalf("%s: only %v problems were compared", c.stipulation, done)
			}
			s := scatter.Setup(rng, c.units)
			kernel, _ := orthodox.New(s)
			if mobility := kernel.Mobility(0); mobility[0]*mobility[1] > 160 {
				continue // the plain search would take seconds
			}
			input := "Pieces " + scatter.Pieces(s.Geometry, s.At) + " Option Variation Stipulation " + c.stipulation
			var hunted, full heard
			search, ok := searchOf(t, input, &hunted, false)
			if !ok || !search.Game.CanMove() {
				continue
			}
			search.Table = transposition.New(1 << 20)
			restricted += search.HuntOnEveryRung(16 << (tries % 3 * 5))
			early, solved := slices.Sorted(slices.Values(hunted.early)), min(len(hunted.early), 1)
			if done[solved] >= want {
				continue
			}
			done[solved]++
			search.Options.Variations = len(early) <= 2
			search.Run(t.Context())
			plain, _ := searchOf(t, input, &full, true)
			plain.Options.Variations = search.Options.Variations
			plain.Run(t.Context())
			if !slices.Equal(early, slices.Sorted(slices.Values(full.keys))) {
				t.Fatalf("%s has the keys %v, not %v", input, full.keys, early)
			}
			if !slices.Equal(hunted.variations, full.variations) {
				t.Fatalf("%s gives\n%v\nafter a hunt, not\n%v", input, hunted.variations, full.variations)
			}
		}
		if restricted == 0 {
			t.Errorf("%s: no key was found under a restriction", c.stipulation)
		}
	}
}

// White mates by a long series of checks, and has very many other moves.
const longMate = "Forsyth 4r2k/ppp3pp/8/6S1/2Q5/8/PPP2PPP/1KR3q1 Stipulation #12"

func huntLongMate(ctx context.Context, t *testing.T, options string, threads int, h *heard) forward.Report {
	search, _ := searchOf(t, longMate+options, h, false)
	search.Table, search.Threads = transposition.New(64<<20), threads
	return search.Run(ctx)
}

func TestMaxSolutionsStopsAtTheKeysOfTheHunt(t *testing.T) {
	var first []string
	for _, threads := range []int{1, 3} {
		var h heard
		report := huntLongMate(t.Context(), t, " Option MaxSolutions 2", threads, &h)
		if threads == 1 {
			first = h.keys
		}
		if report.Cut != "MaxSolutions" || len(h.early) != 2 || !slices.Equal(h.keys, first) ||
			!slices.Equal(slices.Sorted(slices.Values(h.keys)), slices.Sorted(slices.Values(h.early))) {
			t.Errorf("%d threads give the keys %v after %v, and %+v", threads, h.keys, h.early, report)
		}
	}
}

func TestAnInterruptKeepsAnEarlyKey(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	h := heard{onEarlyKey: cancel}
	report := huntLongMate(ctx, t, "", 1, &h)
	if !report.Stopped || len(h.keys) == 0 || report.Solutions != len(h.keys) || !slices.Equal(h.keys, h.early) {
		t.Errorf("got the keys %v after %v, and %+v", h.keys, h.early, report)
	}
}

func TestEnoughKeysSpareALongSearch(t *testing.T) {
	var h heard
	search, _ := searchOf(t, longMate+" Option MaxSolutions 100", &h, false)
	search.Table, search.Options.EnoughKeys = transposition.New(64<<20), 2
	report := search.Run(t.Context())
	if report.Cut != "MaxSolutions" || len(h.keys) < 2 || len(h.keys) != len(h.early) {
		t.Errorf("got the keys %v after %v, and %+v", h.keys, h.early, report)
	}
}
