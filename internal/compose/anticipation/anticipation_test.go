package anticipation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/movetext"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

func entry(t *testing.T, file, white, black, rest string) *Entry {
	t.Helper()
	text := "---\nalgebraic: {white: [" + white + "], black: [" + black + "]}\n" + rest + "\n"
	return Read(t.Context(), func(yield func(check.Tested) bool) {
		for e, err := range collection.Read(strings.NewReader(text), "a.olv", movetext.Player{}) {
			if err != nil {
				t.Fatal(err)
			}
			yield(check.Tested{File: file, Entry: e})
		}
	}, true)[0]
}

func TestWhatIsFound(t *testing.T) {
	const help = "stipulation: h#2\n"
	problem := entry(t, "new", "Kb1, Rc2, Sd1, Pb2", "Ke5, Bf6, Pe6", help+"solution: 1.Kd5 Rc7 2.Be5 Se3")
	for _, c := range []struct{ name, white, black, rest, want string }{
		{"a copy", "Kb1, Rc2, Sd1, Pb2", "Ke5, Bf6, Pe6", help, "same position; as it stands"},
		{"a mirror", "Kh2, Rg3, Sf2, Ph3", "Ke6, Bd7, Pe7", help,
			"same position; mirrored left to right, shifted 1 right and 1 up"},
		{"other colours", "Ke4, Bf3, Pe3", "Kb8, Rc7, Sd8, Pb7", help,
			"same position; mirrored top to bottom, colours exchanged"},
		{"a turn", "Kh2, Rg3, Sh4, Pg2", "Kd5, Bc6, Pc5", help, "the pawns run in another direction"},
		{"two changes", "Kh1, Rc2, Sd1, Pb2", "Ke5, Bf6, Pe6, Pa7", help, "differences: 2"},
		{"three changes", "Kh1, Qc2, Sd1, Pb2", "Ke5, Bf6, Pe6, Pa7", help, ""},
		{"two changes and other play", "Kh1, Rc2, Sd1, Pb2", "Ke5, Bf6, Pe6, Pa7",
			help + "solution: 1.a6 b3 2.a5 b4", ""},
		{"the play", "Kb1, Rf2, Se1", "Kd5, Bc6, Qh8, Pa4", help + "solution: 1.Ke5 Rf7 2.Bd5 Sd3",
			"same play; mirrored left to right"},
		{"most of the play", "Kb1, Rf2, Se1", "Kd5, Bc6, Qh8, Pa4", help + "solution: 1.Ke5 Rf7 2.Bd5 Sf3", ""},
		{"a twin", "Kb1, Rc2, Sd1, Pb2", "Ke5, Bf6, Ph6", help + "twins: {b: Move h6 e6}", "twin b"},
		{"a condition", "Kb1, Rc2, Sd1, Pb2", "Ke5, Bf6, Pe6", help + "options: [Circe]",
			"other conditions: Circe instead of none"},
		{"a study", "Kb1, Rc2, Sd1, Pb2", "Ke5, Bf6, Pe6", "stipulation: + black to move", "+ black to move instead"},
		{"an unknown stipulation", "Kb1, Rc2, Sd1, Pb2", "Ke5, Bf6, Pe6", "stipulation: Who wins?",
			"another stipulation: Who wins? instead of h#2"},
	} {
		index := NewIndex(Usual)
		index.Add(problem)
		index.Add(entry(t, "old", c.white, c.black, c.rest))
		got := ""
		for _, f := range index.Search(problem) {
			got += f.Text()
		}
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: want %q in\n%s", c.name, c.want, got)
		}
	}
}

func entryOf(number int, d *board.Diagram) *Entry {
	e := &Entry{Number: number}
	e.Settings = []*Setting{{Entry: e, geometry: d.Geometry, units: unitsOf(d)}}
	return e
}

// scatter puts units, mostly pawns, on the squares of the lower left corner.
func scatter(random *rand.Rand, d *board.Diagram, units, width int) *board.Diagram {
	for range units {
		kind := board.Kind(max(int(board.Pawn), random.IntN(9)-2))
		d.Put(d.Square(random.IntN(width), random.IntN(width)),
			board.Piece{Side: board.Side(random.IntN(2)), Kind: kind})
	}
	return d
}

func TestTheIndexMissesNoNearPosition(t *testing.T) {
	random, g := rand.New(rand.NewPCG(1, 2)), board.Geometry{Files: 4, Ranks: 4}
	var entries []*Entry
	for len(entries) < 24 {
		d := scatter(random, &board.Diagram{Geometry: g}, 1+len(entries)/2, 4)
		for range 3 {
			entries = append(entries, entryOf(len(entries), d))
			scatter(random, d, 2, 4)
		}
	}
	for _, nearness := range []Nearness{Usual, 0, 3} {
		index, total := NewIndex(nearness), 0
		for i, e := range entries {
			var got, want []int
			for _, f := range index.Search(e) {
				got = append(got, f.Found.Number)
			}
			for _, other := range entries[:i] {
				if isNearInAnyWay(e.Settings[0], other.Settings[0], nearness) {
					want = append(want, other.Number)
				}
			}
			if !slices.Equal(slices.Sorted(slices.Values(got)), want) {
				t.Errorf("nearness %d, entry %d: got %v, want %v", nearness, i, got, want)
			}
			total += len(want)
			index.Add(e)
		}
		if total == 0 && nearness != 0 {
			t.Errorf("nearness %d: nothing is near", nearness)
		}
	}
}

func isNearInAnyWay(s, other *Setting, n Nearness) bool {
	for _, im := range imagesOf(s) {
		for i := range int8(49) {
			if (alignment{im, other, point{i%7 - 3, i/7 - 3}}).find(n).IsNear {
				return true
			}
		}
	}
	return false
}

// improvise gives a setting a solution of ten moves, along lines or by a knight's leap.
func improvise(random *rand.Rand, s *Setting) {
	steps := []point{{0, 1}, {1, 0}, {1, 1}, {-1, 1}, {0, -2}, {-2, 0}, {-2, -2}, {1, 2}, {-2, 1}}
	for len(s.moves) < 10 {
		u := s.units[random.IntN(len(s.units))]
		m := move{side: u.Side, kind: u.Kind, from: u.at, to: u.at.plus(steps[random.IntN(len(steps))])}
		if m.to.on(s.geometry) == board.NoSquare {
			continue
		}
		if len(s.moves) > 0 {
			s.sequences = append(s.sequences, sequence{s.moves[len(s.moves)-1], m})
		}
		s.moves = append(s.moves, m)
	}
	slices.SortFunc(s.moves, move.compare)
}

// BenchmarkAmong100000 looks for a mirrored and shifted copy with two changes.
func BenchmarkAmong100000(b *testing.B) {
	random := rand.New(rand.NewPCG(3, 4))
	original := scatter(random, &board.Diagram{Geometry: board.Orthodox}, 18, 7)
	entries := []*Entry{entryOf(0, original)}
	for len(entries) < 100000 {
		d := scatter(random, &board.Diagram{Geometry: board.Orthodox}, 5+random.IntN(24), 8)
		entries = append(entries, entryOf(len(entries), d))
	}
	changed := &board.Diagram{Geometry: board.Orthodox}
	for sq, unit := range original.Units() {
		changed.Put(changed.Square(6-changed.File(sq), changed.Rank(sq)+1), unit)
	}
	problem := entryOf(-1, scatter(random, changed, 2, 8))
	for _, e := range append(entries, problem) {
		improvise(random, e.Settings[0])
	}
	var index *Index
	build := func() {
		index = NewIndex(Usual)
		for _, e := range entries {
			index.Add(e)
		}
	}
	build()
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			build()
		}
	})
	b.Run("search", func(b *testing.B) {
		for b.Loop() {
			if finds := index.Search(problem); len(finds) != 1 || finds[0].Found.Number != 0 {
				b.Fatalf("%d finds", len(finds))
			}
		}
	})
}
