package score_test

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/score"
	"github.com/kelpie-chess/kelpie/internal/variant"
)

func TestEveryGameReadsItsShortMoves(t *testing.T) {
	for _, d := range variant.Catalogue() {
		t.Run(d.Name, func(t *testing.T) {
			m, err := variant.Request{Name: d.Name, InPlay: true}.Begin()
			if err != nil {
				t.Fatal(err)
			}
			random := rand.New(rand.NewPCG(1, 2))
			for moves := m.Moves(nil); len(moves) > 0 && len(m.Made) < 120; moves = m.Moves(nil) {
				move := moves[random.IntN(len(moves))]
				for _, text := range []string{score.Short(m, move), m.Spelling(move)} {
					if got, err := score.Read(m, text); got != move {
						t.Fatalf("%s is not read as %s in %s: %v", text, m.Spelling(move), m.FEN(m.Now()), err)
					}
				}
				m.Make(move)
			}
		})
	}
}
