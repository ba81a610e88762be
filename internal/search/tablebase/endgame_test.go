package tablebase_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

func storeFor(t testing.TB, d *variant.Definition, g board.Geometry, plain bool) *tablebase.Store {
	t.Helper()
	options, _ := d.ReadOptions(nil, false)
	rules, err := tablebase.NewRules(d, options, g, plain)
	if err != nil {
		t.Fatal(err)
	}
	return &tablebase.Store{Rules: rules, Memory: 1 << 30, Threads: 2}
}

// gameOf takes a name, or conditions after "chess ".
func gameOf(t testing.TB, name string) *variant.Definition {
	t.Helper()
	d, err := variant.Called(name)
	if text, ok := strings.CutPrefix(name, "chess "); ok {
		var conditions problem.Conditions
		conditions, err = popeye.ParseConditions(text)
		d, _, _ = compile.Request{Condition: text, Conditions: conditions, Pieces: []string{"G"}}.Position()
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func tableOf(t testing.TB, s *tablebase.Store, material string) (*tablebase.Table, error) {
	t.Helper()
	m, err := s.ReadMaterial(material)
	if err != nil {
		return nil, err
	}
	return s.Table(t.Context(), m)
}

func summaryOf(t testing.TB, s *tablebase.Store, material string) tablebase.Summary {
	t.Helper()
	table, err := tableOf(t, s, material)
	if err != nil {
		t.Fatal(err)
	}
	return table.Summary(s.Geometry, 0)
}

func TestKnownEndings(t *testing.T) {
	s := storeFor(t, gameOf(t, "chess"), board.Geometry{}, false)
	for material, want := range map[string][2]int{
		"KQvK": {10, 0}, "KRvK": {16, 0}, "KPvK": {28, 80}, "KBNvK": {33, 0}, "KQvKR": {35, 0}, "KRvKB": {29, 5},
		"KRvKN": {40, 18},
	} {
		if len(material) == 4 || cases.Slow() {
			if got := summaryOf(t, s, material); [2]int{
				(got.ToMove[board.White].Longest + 1) / 2, int(got.Zugzwangs),
			} != want {
				t.Errorf("%s has %+v, not the longest mate and zugzwangs %v", material, got, want)
			}
		}
	}
}

func TestCasesWithMaterial(t *testing.T) {
	for _, c := range cases.All(t) {
		if c.Kind != "table-fact" {
			continue
		}
		in := cases.Decode[struct {
			Material  any
			BoardSize string `json:"board_size"`
		}](t, c.Input)
		material, ok := in.Material.(string)
		if !ok || material == "KNM v K" && !cases.Slow() {
			continue
		}
		var g board.Geometry
		if c.Game == "checkers" {
			material, g = "KK v K", board.Geometry{Files: int(in.BoardSize[0] - '0'), Ranks: int(in.BoardSize[2] - '0')}
		}
		got := summaryOf(t, storeFor(t, gameOf(t, c.Game), g, false), material).ToMove[board.White]
		for name, want := range cases.Decode[map[string]any](t, c.Expected) {
			n, known := map[string]int64{
				"legal_positions": got.Positions, "positions": got.Positions, "wins": got.Wins, "draws": got.Draws,
				"losses":             got.Losses,
				"longest_mate_moves": int64(got.Longest+1) / 2, "longest_win_plies": int64(got.Longest),
			}[name]
			if name != "example_of_longest" && (!known || float64(n) != want) {
				t.Errorf("%s has %s %d, not %v", c.Name, name, n, want)
			}
		}
	}
}

func movesIn(t *testing.T, name, fen string) string {
	t.Helper()
	d := gameOf(t, name)
	options, _ := d.ReadOptions(nil, false)
	p, err := d.Read(fen, options)
	if err != nil {
		t.Fatal(err)
	}
	text, err := storeFor(t, d, p.Geometry, false).ReportMoves(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestCasesWithPositions(t *testing.T) {
	winning := regexp.MustCompile(`(?m)^(\S+) wins`)
	for _, c := range cases.All(t) {
		if c.Kind != "table-fact" || c.Confidence == "uncertain" || !bytes.Contains(c.Input, []byte("position")) ||
			c.Game == "checkers" {
			continue
		}
		want := cases.Decode[struct {
			Result   string
			Winning  []string `json:"winning_moves"`
			Orthodox []string `json:"winning_moves_in_orthodox_chess"`
		}](t, c.Expected)
		for name, moves := range map[string][]string{c.Game: want.Winning, "chess": want.Orthodox} {
			if name == "chess" && moves == nil {
				continue
			}
			var got []string
			text := movesIn(t, name, cases.Decode[struct{ Position string }](t, c.Input).Position)
			for _, line := range winning.FindAllStringSubmatch(text, -1) {
				got = append(got, line[1])
			}
			slices.Sort(got)
			if !slices.Equal(got, moves) ||
				!strings.Contains(text, "White to move "+strings.TrimPrefix(want.Result, "white ")) {
				t.Errorf("%s in %s has\n%s", c.Name, name, text)
			}
		}
	}
	if text := movesIn(t, "checkers", "1m1m/4/4/4/4/M1M1 b"); !strings.HasSuffix(text,
		"Black to move loses in 17 moves (34 plies)\n") {
		t.Errorf("the small game of checkers has\n%s", text)
	}
}

// Steps, symmetries and recolouring must change no total, and each value must follow from those of its moves.
func TestShortcutsChangeNoValue(t *testing.T) {
	all := [][2]string{
		{"antichess", "PvP"}, {"antichess", "NNvB"}, {"xiangqi", "KPvKA"}, {"jungle", "RvE"}, {"chess Circe", "KvKR"},
	}
	if cases.Slow() {
		all = append(all, [][2]string{
			{"switching", "KvKR"}, {"chess", "KvKP"}, {"circular", "KQvK"}, {"loch-ness", "KQvK"},
			{"chess AnnanChess", "KRvK"}, {"chess BlackMaximummer", "KvKQ"},
			{"rifle", "KQvK"}, {"sniper", "KvKP"}, {"makruk", "KPvK"}, {"strozewski", "KvKQ"}, {"courier", "KvKR"},
			{"3check", "KvK"}, {"chess ", "KGvK"},
			{"chess AntiCirce", "KPvK"}, {"chess Take&MakeChess", "KQvK"}, {"chess EinsteinChess", "KQvK"},
			{"chess PointReflection", "KRvK"},
			{"chess GridChess", "KRvK"}, {"chess ChineseChess", "KRvK"}, {"hexagonal-dragonfly", "KvK"},
		}...)
	}
	for _, c := range all {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			t.Parallel()
			d := gameOf(t, c[0])
			s, plain := storeFor(t, d, board.Geometry{}, false), storeFor(t, d, board.Geometry{}, true)
			got, want := summaryOf(t, s, c[1]), summaryOf(t, plain, c[1])
			if diff := cmp.Diff(want.ToMove, got.ToMove,
				cmpopts.IgnoreFields(tablebase.Tally{}, "Example")); diff != "" {
				t.Error(diff)
			}
			checkAtRandom(t, s, c[1])
		})
	}
}

func checkAtRandom(t *testing.T, s *tablebase.Store, material string) {
	men, _ := s.ReadMaterial(material)
	rng := rand.New(rand.NewPCG(scatter.Seed(), 7))
	probe := func(m *variant.Match) tablebase.Value {
		v, err := s.Probe(t.Context(), m.Game)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	for tried := 0; tried < scatter.Count(40); {
		p := &variant.Position{Options: s.Options}
		p.Geometry, p.ToMove = s.Geometry, board.Side(rng.IntN(2))
		for _, man := range men {
			if sq := board.Square(rng.IntN(s.Size())); !man.IsEmpty() &&
				(man.Kind != board.Pawn || s.Rank(sq)%(s.Ranks-1) != 0) {
				p.Put(sq, man)
			}
		}
		m, err := s.Begin(p)
		if err != nil || !m.CanMove() {
			continue
		}
		tried++
		best, side := math.MinInt, m.ToMove()
		for _, move := range m.Moves(nil) {
			m.Play(move)
			v := probe(m)
			m.Undo()
			v.Plies++
			best = max(best, v.Worth(side))
		}
		if v := probe(m); v.Worth(side) != best {
			t.Fatalf("%s has %+v, but its best move is worth %d", s.FEN(p), v, best)
		}
	}
}

func TestEnPassantCounts(t *testing.T) {
	const position = "8/8/8/8/Pp6/8/8/8 b - "
	if with, without := movesIn(t, "antichess", position+"a3"), movesIn(t, "antichess",
		position+"-"); !strings.HasPrefix(with, "b4a3 loses in 1 move") || with == without {
		t.Errorf("with the right:\n%swithout it:\n%s", with, without)
	}
	if text := movesIn(t, "antichess", "8/8/8/8/1p6/8/P7/8 w"); !strings.Contains(text,
		"a2a4 wins in 1 move (2 plies)") {
		t.Error(text)
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string][2]string{
		"KQRvKRN needs 61440 MB": {"chess", "KQRvKRN"}, "Black has 0 kings": {"chess", "KvQ"},
		"Z is no man":      {"chess", "KZvK"},
		"written as KQvKR": {"chess", "KQ"},
		"grow in number":   {"chess Sentinelles", "KvK"},
	} {
		if _, err := tableOf(t, storeFor(t, gameOf(t, c[0]), board.Geometry{}, false), c[1]); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v", c, err)
		}
	}
	for _, name := range []string{"othello", "marseillais", "royal-bishop"} {
		d := gameOf(t, name)
		options, _ := d.ReadOptions(nil, false)
		if _, err := tablebase.NewRules(d, options, board.Geometry{}, false); err == nil {
			t.Errorf("%s has tables", name)
		}
	}
}

// A table that is looked for under another name would be built again.
func TestFileNamesStay(t *testing.T) {
	for name, want := range map[string]string{
		"chess": "chess-KvK-adfc4626.ktb", "antichess": "antichess-KvK-d01dc3c4.ktb",
		"checkers": "checkers-KvK-6d261f4b.ktb", "xiangqi": "xiangqi-KvK-89f1cd2e.ktb",
	} {
		s := storeFor(t, gameOf(t, name), board.Geometry{}, false)
		if m, err := s.ReadMaterial("KvK"); err != nil || s.Path(m) != want {
			t.Errorf("%s has become %s (%v)", want, s.Path(m), err)
		}
	}
}

// The samples are those of each version of the format.
func TestStoredTablesOpen(t *testing.T) {
	for name, material := range map[string]string{"chess": "KRvK", "checkers": "KKvM"} {
		built, stored := storeFor(t, gameOf(t, name), board.Geometry{}, false), storeFor(t, gameOf(t, name),
			board.Geometry{}, false)
		stored.Directory, stored.ReadOnly = "testdata/1", true
		if got, want := summaryOf(t, stored, material), summaryOf(t, built, material); !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as %+v, not %+v", material, got, want)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	s := storeFor(t, gameOf(t, "antichess"), board.Geometry{}, false)
	s.Directory = t.TempDir()
	table, _ := tableOf(t, s, "KvK")
	whole, err := os.ReadFile(s.Path(table.Material))
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(whole)
	flipped[len(flipped)-6] ^= 1
	for i, content := range [][]byte{whole, flipped, whole[:len(whole)/2], nil} {
		again := &tablebase.Store{Rules: s.Rules, Directory: s.Directory, Memory: s.Memory, ReadOnly: true}
		if err := os.WriteFile(s.Path(table.Material), content, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := again.Table(t.Context(), table.Material); (err == nil) != (i == 0) {
			t.Errorf("file %d gives %v", i, err)
		}
	}
}

func FuzzMaterial(f *testing.F) {
	s := storeFor(f, gameOf(f, "chess"), board.Geometry{}, false)
	f.Add("K+R vs. ks")
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := s.ReadMaterial(text); err == nil {
			if again, _ := s.ReadMaterial(s.Name(m)); again != m {
				t.Errorf("%q is named %s", text, s.Name(m))
			}
		}
	})
}

func BenchmarkTable(b *testing.B) {
	for b.Loop() {
		summaryOf(b, storeFor(b, gameOf(b, "chess"), board.Geometry{}, false), "KQvKR")
	}
}
