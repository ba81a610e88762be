package fairy_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/scatter"
)

func TestTunedEqualsPlain(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 2))
	for kind := board.FirstFairy; kind < walk.Kinds; kind++ {
		for range scatter.Count(10) {
			s := scatter.Fairy(rng, 8, kind)
			s.Castling = board.OrthodoxCastling(&s.Diagram)
			plain := fairy.New(s)
			tuned, ok := fairy.Tune(fairy.New(s))
			if ok == walk.IsMimic(kind) {
				t.Fatalf("tuned is %v with the %s", ok, walk.Name(kind))
			} else if !ok {
				break
			}
			for range 30 {
				moves, candidates := plain.Moves(nil), tuned.Candidates(problem.Goal{Kind: problem.Mate}, nil)
				agrees := slices.Equal(tuned.Moves(nil), moves) && tuned.CanMove() == (len(moves) > 0)
				for _, m := range moves {
					plain.Play(m)
					agrees = agrees && (!plain.InCheck(plain.ToMove()) || slices.Contains(candidates, m))
					plain.Undo()
				}
				for _, m := range candidates {
					agrees = agrees && slices.Contains(moves, m)
				}
				if !agrees {
					t.Fatalf("they differ with %s to move in %s", plain.ToMove(), scatter.Pieces(plain.Geometry(), plain.At))
				}
				if len(moves) == 0 {
					break
				}
				m := moves[rng.IntN(len(moves))]
				plain.Play(m)
				tuned.Play(m)
			}
		}
	}
}
