package variant_test

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func begin(t *testing.T, r compile.Request) *variant.Match {
	t.Helper()
	m, err := r.Begin()
	if err != nil {
		t.Fatalf("%+v: %v", r, err)
	}
	return m
}

// describe writes all of a position that a user could type.
func describe(m *variant.Match) compile.Request {
	now := m.Now()
	return compile.Request{Name: m.Name, FEN: m.FEN(now), Options: m.Words(now.Options)}
}

// Each game is played at random, with random options. The shortcuts must change nothing, Undo must restore all,
// a key must fix the moves, and at the start of a turn the written position must give them again.
func TestRandomGames(t *testing.T) {
	for _, d := range variant.Catalogue() {
		t.Run(d.Name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(scatter.Seed(), uint64(crc32.ChecksumIEEE([]byte(d.Name)))))
			for range scatter.Count(2) {
				r := compile.Request{Name: d.Name}
				for _, o := range d.Options {
					r.Options = append(r.Options, o.Name+"="+o.Values[rng.IntN(len(o.Values))])
				}
				playAtRandom(t, rng, r)
			}
		})
	}
}

func playAtRandom(t *testing.T, rng *rand.Rand, r compile.Request) {
	m := begin(t, r)
	r.Plain = true
	plain, seen := begin(t, r), map[game.Key][]string{}
	for turnStarts := true; len(m.Made) < 120; {
		key, now, moves := m.Key(), describe(m), spellings(m)
		if len(slices.Compact(slices.Clone(moves))) < len(moves) || !slices.Equal(moves, spellings(plain)) ||
			m.CanMove() != (len(moves) > 0) {
			t.Fatalf("%+v has %v, and without shortcuts %v", now, moves, spellings(plain))
		}
		if count := game.Perft(m.Game, 1); count != uint64(len(moves)) {
			t.Fatalf("%+v has %v, but counts %d", now, moves, count)
		}
		if before, ok := seen[key]; m.Key() != key || describe(m).FEN != now.FEN || ok && !slices.Equal(before, moves) {
			t.Fatalf("%+v is not restored, or has the key of another position", now)
		}
		seen[key] = moves
		if len(moves) == 0 {
			if game.ResultOf(m.Game) != game.ResultOf(plain.Game) || game.ResultOf(m.Game).Reason == "" {
				t.Fatalf("%+v ends in %v", now, game.ResultOf(m.Game))
			}
			return
		}
		if turnStarts {
			if again := spellings(begin(t, now)); !slices.Equal(again, moves) {
				t.Fatalf("%+v has %v, but %v when it is read", now, moves, again)
			}
		}
		side, move := m.ToMove(), moves[rng.IntN(len(moves))]
		before := scatter.Diagram(m)
		play(t, m, move)
		play(t, plain, move)
		if last := m.Last(); !scatter.Tells(&last, before, scatter.Diagram(m)) {
			t.Fatalf("%+v: the effects of %s give another board", now, move)
		}
		m.Game, turnStarts = m.Clone(), m.ToMove() != side
	}
}

func TestPerftEqualsPlain(t *testing.T) {
	for _, name := range []string{
		"makruk", "xiangqi", "seirawan", "antichess", "3check", "extinction", "courier", "pocketknight",
	} {
		rng := rand.New(rand.NewPCG(scatter.Seed(), uint64(crc32.ChecksumIEEE([]byte(name)))))
		for range scatter.Count(2) {
			m, plain := begin(t, compile.Request{Name: name}), begin(t, compile.Request{Name: name, Plain: true})
			for moves := m.Moves(nil); len(moves) > 0 && len(m.Made) < 150; moves = m.Moves(nil) {
				if got, want := game.Perft(m.Game, 2), game.Perft(plain.Game, 2); got != want {
					t.Fatalf("%+v has %d games of two moves, and without shortcuts %d", describe(m), got, want)
				}
				move := spellings(m)[rng.IntN(len(moves))]
				play(t, m, move)
				play(t, plain, move)
			}
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	for want, r := range map[string]compile.Request{
		`the game "shogi" is not supported; kelpie rules lists those that are`: {Name: "shogi"},
		`Chess has no options, and so not "series"`: {Name: "chess",
			Options: []string{"series=2"}},
		`Chess has no men in hand`: {Name: "chess",
			FEN: "k7/8/8/8/8/8/8/K7[N]"},
		`the field "3+3" of the FEN means nothing in Chess`: {Name: "chess",
			FEN: "k7/8/8/8/8/8/8/K7 w - - 3+3"},
		`'Q' on rank 1 is no piece`: {Name: "makruk",
			FEN: "k7/8/8/8/8/8/8/KQ6"},
		`Black has 0 kings, not one`: {Name: "chess",
			FEN: "8/8/8/8/8/8/8/K7"},
		`White is to move and can capture the king`: {Name: "chess",
			FEN: "k7/8/8/8/8/8/8/RK6"},
	} {
		if _, err := r.Begin(); err == nil || err.Error() != want {
			t.Errorf("%+v gives %v, not %s", r, err, want)
		}
	}
}

func FuzzRequest(f *testing.F) {
	for i, d := range variant.Catalogue() {
		f.Add(uint8(i), d.Start, "")
		for _, o := range d.Options {
			f.Add(uint8(i), d.Start, o.Name+"="+o.Values[0])
		}
	}
	f.Fuzz(func(t *testing.T, i uint8, position, option string) {
		all := variant.Catalogue()
		r := compile.Request{Name: all[int(i)%len(all)].Name, FEN: position}
		if option != "" {
			r.Options = []string{option}
		}
		if m, err := r.Begin(); err == nil && !slices.Equal(spellings(m), spellings(begin(t, describe(m)))) {
			t.Errorf("%+v is written as %+v, which has other moves", r, describe(m))
		}
	})
}
