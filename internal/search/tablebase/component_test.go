package tablebase_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kelpie-chess/kelpie"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// smallBoard leaves the squares from e5 to h8, and e1, on which a game begins.
const smallBoard = " Hole a5a6a7a8b5b6b7b8c5c6c7c8d5d6d7d8" +
	"a1b1c1d1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4"

func TestMaterialsThatComeBack(t *testing.T) {
	all := [][2]string{{"ChameleonChess", "KPvK"}, {"Alice", "KQvK"}}
	if cases.Slow() {
		all = append(all, [][2]string{{"ChameleonChess", "KQvK"}, {"Alice", "KPvK"}}...)
	}
	for _, c := range all {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			d := gameOf(t, "chess "+c[0]+smallBoard)
			s, plain := storeFor(t, d, board.Geometry{}, false), storeFor(t, d, board.Geometry{}, true)
			s.Directory = t.TempDir()
			got, want := summaryOf(t, s, c[1]), summaryOf(t, plain, c[1])
			if diff := cmp.Diff(want.ToMove, got.ToMove,
				cmpopts.IgnoreFields(tablebase.Tally{}, "Example")); diff != "" {
				t.Error(diff)
			}
			white := got.ToMove[board.White]
			if white.Example == nil {
				t.Fatal("White never wins")
			}
			for moves := (white.Longest+1)/2 - 1; moves <= (white.Longest+1)/2; moves++ {
				text := fmt.Sprintf("FEN %s Stipulation #%d Condition %s Option NoThreat MaxSolutions 1",
					fen.Chess.Fields(white.Example)[0], moves, c[0]+smallBoard)
				if moves > 0 && hasSolution(t, text) != (2*moves > white.Longest) {
					t.Errorf("the table mates in %d plies, and the solver differs on %s", white.Longest, text)
				}
			}
			checkAtRandom(t, &tablebase.Store{Rules: s.Rules, Directory: s.Directory, Memory: s.Memory, ReadOnly: true},
				c[1])
		})
	}
}

func hasSolution(t *testing.T, text string) bool {
	p, err := kelpie.NewReader(strings.NewReader(text)).Next()
	if err != nil {
		t.Fatal(err)
	}
	verdicts, err := (&kelpie.Solver{Threads: 1, MaxMemory: 32 << 20}).Solve(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return verdicts[0].Solutions > 0
}
