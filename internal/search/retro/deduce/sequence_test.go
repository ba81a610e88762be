package deduce

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

func TestEveryGameHasASequence(t *testing.T) {
	eachPosition(scatter.Count(20), func(p unmove.Position, array unmove.Array) {
		if NewSequencer(&array).Refutes(t.Context(), &p, 300) {
			t.Fatalf("%s from %v", fen.Chess.Fields(p.Setup()), array)
		}
	})
}

// The position is by T. R. Dawson.
func TestSequenceRefutesCastling(t *testing.T) {
	array := unmove.Array(board.Array(board.OrthodoxArray))
	for text, want := range map[string]bool{
		// Only the rook on h8 can have been promoted on h1, after h2xg3 has locked the others in.
		"K3k2r/1p2p1p1/p1p1p3/2Q1Np2/3n1P2/4PRP1/PPPPRrP1/n2bqB2 w k -": true,
		"K3k2r/1p2p1p1/p1p1p3/2Q1Np2/3n1P2/4PRP1/PPPPRrP1/n2bqB2 w - -": false,
	} {
		s, err := fen.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		p, _ := unmove.PositionOf(s)
		if got := NewSequencer(&array).Refutes(t.Context(), &p, 100_000); got != want {
			t.Errorf("%s: refuted is %v", text, got)
		}
	}
}
