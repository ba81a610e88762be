package syzygy

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

func ownTables(t *testing.T) func(*board.Setup) Result {
	chess, _ := variant.Called("chess")
	rules, _ := tablebase.NewRules(chess, nil, board.Geometry{}, false)
	store := &tablebase.Store{Rules: rules, Memory: 1 << 30, Threads: 2}
	return func(s *board.Setup) Result {
		m, err := rules.Begin(&variant.Position{Setup: *s})
		if err != nil {
			t.Fatal(err)
		}
		v, err := store.Probe(t.Context(), m.Game)
		if err != nil {
			t.Fatal(err)
		}
		return Win * Result(cmp.Compare(v.Worth(s.ToMove), 0))
	}
}

func randomPosition(rng *rand.Rand, men ...board.Piece) (*board.Setup, game.Game) {
	for {
		s := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}, ToMove: board.Side(rng.IntN(2))}
		for _, man := range append(men, board.Piece{Kind: board.King},
			board.Piece{Side: board.Black, Kind: board.King}) {
			square := rng.IntN(64)
			if man.Kind == board.Pawn {
				square = 8 + rng.IntN(48)
			}
			s.Put(board.Square(square), man)
		}
		if g, ok := orthodox.New(s); ok && len(unitsOf(g)) == len(men)+2 && !g.InCheck(s.ToMove.Other()) {
			return s, g
		}
	}
}

// rookFile makes a KRvK.rtbw from kelpie's own table, with a code of one bit in blocks of 512 values.
// Without a result, all positions are drawn.
func rookFile(result func(*board.Setup) Result) []byte {
	t, men := &table{hasSingle: true}, []byte{6, 4, 14}
	p := &part{men: men}
	const blocks = (threeUnlike + 511) / 512
	t.groupMen(p, 0, [2]int{0, 15})
	file, data := []byte("\x71\xe8\x23\x5d\x01\x00\x66\x44\xee\x00"), make([]byte, 2*64*blocks)
	for n := 0; n < 2*64*64*64 && result != nil; n++ {
		squares, side := []int{n & 63, n >> 6 & 63, n >> 12 & 63}, board.Side(n>>18)
		s := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}, ToMove: side}
		for i, man := range men {
			s.Put(board.Square(squares[i]), board.Piece{Side: board.Side(man >> 3), Kind: board.Kind(man & 7)})
		}
		if g, ok := orthodox.New(s); ok && triangle[squares[0]] >= 0 && len(unitsOf(g)) == 3 &&
			!g.InCheck(side.Other()) && result(s) != Draw {
			i := t.index(p, squares)
			data[int64(side)*64*blocks+i/8] |= 128 >> (i % 8)
		}
	}
	for _, decided := range []Result{Win, Loss} {
		file = append(file, 0, 6, 9, 0, blocks, 0, 0, 0, 1, 1, 0, 0, 2, 0, byte(Draw-Loss), 0xf0, 0xff,
			byte(decided-Loss), 0xf0, 0xff)
	}
	for i := range 2 * blocks {
		file = append(file, byte(i%blocks), 0, 0, 0, 0, 1)
	}
	file = append(file, bytes.Repeat([]byte{0xff, 1}, 2*blocks)...)
	file = slices.Concat(file, make([]byte, -len(file)&63), data)
	sum, _ := checksumOf(bytes.NewReader(file), int64(len(file)))
	return append(file, sum...)
}

func TestAFileIsReadAndItsDamageNoticed(t *testing.T) {
	result := ownTables(t)
	whole := rookFile(result)
	flipped := slices.Clone(whole)
	for i := len(whole) - 8000; i < len(whole); i += 3 {
		flipped[i] ^= 0xff
	}
	for i, content := range [][]byte{
		whole, flipped, whole[:len(whole)-64], whole[:20], slices.Concat([]byte("PK"), whole[2:]),
	} {
		directory, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
		if err := os.WriteFile(filepath.Join(directory, "KRvK.rtbw"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		tables := openWithCache(t, directory, "")
		var err error
		for n := 0; n < 300 && err == nil; n++ {
			s, g := randomPosition(rng, board.Piece{Side: board.Side(n % 2), Kind: board.Rook})
			var got Result
			if got, err = tables.CheckedResult(g); err == nil && got != result(s) {
				t.Fatalf("file %d gives %d in %v", i, got, fen.Chess.Fields(s))
			}
		}
		tables.Close()
		if (err == nil) != (i == 0) || err != nil && !strings.Contains(err.Error(), "damaged") {
			t.Errorf("file %d gives %v", i, err)
		}
	}
}

func TestRealTablesAgreeWithOurOwn(t *testing.T) {
	if os.Getenv("KELPIE_SYZYGY") == "" {
		t.Skip("needs the tables of up to four men in KELPIE_SYZYGY")
	}
	tables := openWithCache(t, os.Getenv("KELPIE_SYZYGY"), "")
	defer tables.Close()
	result := ownTables(t)
	rng := rand.New(rand.NewPCG(scatter.Seed(), 3))
	for range scatter.Count(10_000) {
		man := func() board.Piece {
			return board.Piece{Side: board.Side(rng.IntN(2)), Kind: board.Pawn + board.Kind(rng.IntN(5))}
		}
		s, g := randomPosition(rng, []board.Piece{man(), man()}[rng.IntN(2):]...)
		got, err := tables.CheckedResult(g)
		distance, failure := tables.Distance(g)
		if err != nil || failure != nil || got != result(s) || cmp.Compare(distance, 0) != cmp.Compare(got, Draw) {
			t.Fatalf("%v gives %d and %d, %v, %v", fen.Chess.Fields(s), got, distance, err, failure)
		}
	}
}
