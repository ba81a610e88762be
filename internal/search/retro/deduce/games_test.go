package deduce

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// eachPosition visits positions of random games: the early ones, those after a castling or promotion, and some others.
func eachPosition(games int, visit func(p unmove.Position, array unmove.Array)) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 3))
	for i := range games {
		number := board.OrthodoxArray
		if i%2 == 1 {
			number = rng.IntN(960)
		}
		ply := 0
		for p, last := range scatter.Game(rng, number, 40<<(i%5)) {
			ply++
			if last.Castles || last.Promotion != board.NoKind || last.IsCapture() || rng.IntN(min(ply, 20)) == 0 {
				visit(p, board.Array(number))
			}
		}
	}
}

func TestNoPositionOfAGameIsRefuted(t *testing.T) {
	eachPosition(scatter.Count(300), func(p unmove.Position, array unmove.Array) {
		// Without its rights, a position has more histories, and other deductions apply.
		for _, p := range []unmove.Position{p, {Units: p.Units, ToMove: p.ToMove}} {
			if reason := Refute(&p, &array); reason != "" {
				t.Fatalf("%s from %v: %s", fen.Chess.Fields(p.Setup()), array, reason)
			}
		}
	})
}

func BenchmarkRefute(b *testing.B) {
	var positions []unmove.Position
	var arrays []unmove.Array
	eachPosition(50, func(p unmove.Position, array unmove.Array) {
		positions, arrays = append(positions, p), append(arrays, array)
	})
	for i := 0; b.Loop(); i = (i + 1) % len(positions) {
		Refute(&positions[i], &arrays[i])
	}
}
