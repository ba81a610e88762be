package forward_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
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

// cornered adds up to so many random officers to a net round the white king, since chance seldom brings a selfmate.
func cornered(rng *rand.Rand, most int) *board.Setup {
	nets := []string{"8/8/8/8/1p6/k7/p7/K7 w", "8/8/8/8/8/6pk/7p/7K w", "8/8/8/8/8/5p2/5k1p/7K w"}
	s, _ := fen.Parse(nets[rng.IntN(len(nets))])
	kinds := []board.Kind{board.Knight, board.Bishop, board.Rook, board.Queen}
	for range 1 + rng.IntN(most) {
		if sq := board.Square(rng.IntN(s.Size())); s.At(sq).IsEmpty() {
			s.Put(sq, board.Piece{Side: board.White, Kind: kinds[rng.IntN(len(kinds))]})
		}
	}
	return s
}

// huntCase is a kind of random problem.
type huntCase struct {
	stipulation string
	setup       func(*rand.Rand, int) *board.Setup
	units       int
	each        int // so many are compared without a key, and so many with one
	mobility    int // the most for the product of both sides' moves, so that the plain search is quick
}

// The hunt must find just the keys of the plain search, and leave only true facts in the table.
func TestHuntFindsTheKeysOfThePlainSearch(t *testing.T) {
	for _, c := range []huntCase{
		{"#4", scatter.Setup, 3, 4, 50}, {"#5", cornered, 2, 1, 70}, {"=3", scatter.Setup, 2, 5, 100},
		{"s#3", cornered, 2, 5, 160}, {"s#4", cornered, 2, 1, 60}, {"sx3", scatter.Setup, 2, 3, 100},
		{"r#3", cornered, 2, 5, 160}, {"r#4", cornered, 2, 2, 60}, {"r+3", scatter.Setup, 3, 3, 100},
		{"semi-r+3", scatter.Setup, 2, 3, 100},
		{"#3 Condition Circe", scatter.Setup, 3, 4, 100}, {"#3 Condition Madrasi", scatter.Setup, 3, 3, 100},
	} {
		t.Run(c.stipulation, c.compare)
	}
}

func (c huntCase) compare(t *testing.T) {
	rng, want := rand.New(rand.NewPCG(scatter.Seed(), 2)), scatter.Count(c.each)
	var done [2]int // without and with a key
	restricted := 0
	for tries := 0; min(done[0], done[1]) < want; tries++ {
		if tries == 3000*want {
			t.Fatalf("only %v problems were compared", done)
		}
		s := c.setup(rng, c.units)
		kernel, _ := orthodox.New(s)
		mobility := kernel.Mobility(0)
		if s.Count(board.White) == 0 || mobility[0]*max(mobility[1], 1) > c.mobility {
			continue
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
		plain, _ := searchOf(t, input, &full, true)
		search.Options.Variations = len(early) <= 2
		plain.Options.Variations = search.Options.Variations
		search.Run(t.Context())
		plain.Run(t.Context())
		if !slices.Equal(early, slices.Sorted(slices.Values(full.keys))) {
			t.Fatalf("%s has the keys %v, not %v", input, full.keys, early)
		}
		if !slices.Equal(hunted.variations, full.variations) {
			t.Fatalf("%s gives\n%v\nafter a hunt, not\n%v", input, hunted.variations, full.variations)
		}
	}
	if restricted == 0 {
		t.Error("no key was found under a restriction")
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
