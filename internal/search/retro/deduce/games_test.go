package deduce

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove/unmovetest"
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
		for p, last := range unmovetest.Game(rng, number, 40<<(i%5)) {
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

// Any heap of units gets the same answer with the colours changed. Only the limited search for victims may differ.
func TestColoursDoNotMatter(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 4))
	refuted, positions := 0, scatter.Count(2000)
	for range positions {
		array := unmove.Array(board.Array(rng.IntN(960)))
		var p, mirror unmove.Position
		for i := range 2 + rng.IntN(36) {
			side, kind, sq := board.Side(i%2), board.King, rng.IntN(64)
			if i > 1 {
				kind = board.Kind(max(int(board.Pawn), rng.IntN(9)-3))
			}
			for p.Occupied()>>sq&1 != 0 {
				sq = rng.IntN(64)
			}
			p.Units[side].Toggle(kind, 1<<sq)
			mirror.Units[side.Other()].Toggle(kind, 1<<(sq^56))
		}
		mirror.ToMove = board.Black
		reason, other := Refute(&p, &array), Refute(&mirror, &array)
		if (reason == "") != (other == "") && !strings.Contains(reason+other, "missing units") {
			t.Fatalf("%s from %v: %q, but %q", fen.Chess.Fields(p.Setup()), array, reason, other)
		}
		if reason != "" {
			refuted++
		}
	}
	if refuted < positions/10 || refuted > positions*9/10 {
		t.Errorf("%d of %d positions are refuted", refuted, positions)
	}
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
