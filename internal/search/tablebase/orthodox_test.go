package tablebase

import (
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase/sliced"
)

func chessStore(t *testing.T) *Store {
	t.Helper()
	chess, _ := variant.Called("chess")
	rules, err := NewRules(chess, nil, board.Geometry{}, false)
	if err != nil {
		t.Fatal(err)
	}
	return &Store{Rules: rules, Memory: 1 << 30, Threads: 2}
}

func TestSlicesAgreeWithTheGeneralBuilder(t *testing.T) {
	materials := "KvK KRvK KvKP"
	if cases.Slow() {
		materials += " KQvKR KNNvK KBvKP KPvKP KPPvK"
	}
	s, general := chessStore(t), chessStore(t)
	for name := range strings.FieldsSeq(materials) {
		t.Run(name, func(t *testing.T) { compareBuilders(t, s, general, name) })
	}
}

func compareBuilders(t *testing.T, s, general *Store, name string) {
	m, _ := s.ReadMaterial(name)
	whole, err := general.table(t.Context(), m, nil)
	if err != nil {
		t.Fatal(err)
	}
	inSlices, err := s.Table(t.Context(), m)
	if err != nil || inSlices.census == nil {
		t.Fatalf("%s has no slices: %v", name, err)
	}
	if got, want := inSlices.Summary(s.Geometry, 99), whole.Summary(s.Geometry, 99); !reflect.DeepEqual(got, want) {
		t.Errorf("%s has %+v, not %+v", name, got, want)
	}
	for place := range uint32(whole.size()) {
		if want, isLegal := whole.at(place); isLegal {
			var at squares
			var men sliced.Men
			whole.position(place, &at)
			whole.placing(&at, men[:0])
			if got, found, err := s.probeSlice(t.Context(), &men, whole.sideAt(place)); got != want || !found {
				t.Fatalf("%v with %s to move has %v, not %v (%v)", men, whole.sideAt(place), got, want, err)
			}
		}
	}
}

func probeFEN(t *testing.T, s *Store, fen string) (Value, error) {
	t.Helper()
	p, err := s.Read(fen, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := s.Begin(p)
	if err != nil {
		t.Fatal(err)
	}
	return s.Probe(t.Context(), m.Game)
}

const pawnOnSixth = "4k3/8/3KP3/8/8/8/8/8 w"

func TestAProbeKeepsJustTheSlicesThatPlayReaches(t *testing.T) {
	s, again := chessStore(t), chessStore(t)
	s.Directory = t.TempDir()
	again.Directory, again.ReadOnly = s.Directory, true
	want, err := probeFEN(t, s, pawnOnSixth)
	if got, _ := probeFEN(t, again, pawnOnSixth); err != nil || got != want || want.Winner != board.White {
		t.Errorf("%v is read as %v (%v)", want, got, err)
	}
	const earlier = "4k3/8/3K4/4P3/8/8/8/8 w"
	if _, err := probeFEN(t, again, earlier); !errors.Is(err, ErrMissing) {
		t.Errorf("an earlier slice gives %v", err)
	}
	if _, err := probeFEN(t, s, earlier); err != nil {
		t.Fatal(err)
	}
	again = &Store{Rules: s.Rules, Directory: s.Directory, Memory: s.Memory, ReadOnly: true}
	for _, fen := range []string{earlier, pawnOnSixth} {
		if _, err := probeFEN(t, again, fen); err != nil {
			t.Errorf("%s gives %v", fen, err)
		}
	}
}

func TestLittleMemoryChangesNoValue(t *testing.T) {
	roomy := chessStore(t)
	m, _ := roomy.ReadMaterial("KPvK")
	want, _ := roomy.Report(t.Context(), m, 5)
	for _, directory := range []string{"", t.TempDir()} {
		s := &Store{Rules: roomy.Rules, Directory: directory, Memory: 280 << 10}
		if got, err := s.Report(t.Context(), m, 5); got != want || err != nil {
			t.Errorf("%v:\n%s", err, got)
		}
	}
}

func TestStoredSlicesOpenUnlessDamaged(t *testing.T) {
	const name = "/chess-KRvK-adfc4626.2.ktb"
	whole, err := os.ReadFile("testdata/2" + name)
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(whole)
	flipped[len(flipped)/2] ^= 1
	rules := chessStore(t).Rules
	m, _ := rules.ReadMaterial("KRvK")
	want, _ := chessStore(t).Report(t.Context(), m, 5)
	for i, content := range [][]byte{whole, flipped, whole[:len(whole)/2], nil} {
		directory := t.TempDir()
		if err := os.WriteFile(directory+name, content, 0o600); err != nil {
			t.Fatal(err)
		}
		report := func(cacheBytes int64) (string, error) {
			s := &Store{Rules: rules, Directory: directory, Memory: 1 << 30, CacheBytes: cacheBytes}
			s.ReadOnly = cacheBytes == 0
			return s.Report(t.Context(), m, 5)
		}
		if got, err := report(0); i == 0 && got != want || i > 0 && !errors.Is(err, sliced.ErrDamaged) {
			t.Errorf("file %d gives %v:\n%s", i, err, got)
		}
		// A cache mends the file.
		for _, cacheBytes := range []int64{1 << 30, 0} {
			if got, err := report(cacheBytes); got != want {
				t.Errorf("file %d gives %v in a cache:\n%s", i, err, got)
			}
		}
	}
}

// The slice before a double step must agree with the position after it, which is worked out from its moves.
func TestSlicesCountEnPassant(t *testing.T) {
	s, rng, decisive := chessStore(t), rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		p := &variant.Position{}
		p.Geometry = s.Geometry
		kings := rng.Perm(64)
		p.Put(board.Square(kings[0]), board.Piece{Side: board.White, Kind: board.King})
		p.Put(board.Square(kings[1]), board.Piece{Side: board.Black, Kind: board.King})
		p.Put(8, board.Piece{Side: board.White, Kind: board.Pawn})
		p.Put(25, board.Piece{Side: board.Black, Kind: board.Pawn})
		m, err := s.Begin(p)
		if err != nil || slices.Contains(kings[:2], 8) || slices.Contains(kings[:2], 25) || !m.CanMove() {
			continue
		}
		moves, _, err := s.Values(t.Context(), p)
		v, _ := s.Probe(t.Context(), m.Game)
		if err != nil || v.Worth(board.White) != moves[0].Worth(board.White) {
			t.Fatalf("%s has %v, but its moves have %v (%v)", s.FEN(p), v, moves, err)
		}
		if moves[0].Move == "a2a4" {
			decisive++
		}
	}
	if decisive == 0 {
		t.Error("the double step is never best")
	}
}
