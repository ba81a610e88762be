package solve_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

var (
	battles          = strings.Fields("#2 #2 #3 #3 #3 #4 =2 =3 +3 x3 s#2 s#3 s=2 s+2 r#2 semi-r#3 exact-#3")
	battleOptions    = []string{"", "Variation", "Variation Try", "Variation SetPlay", "MaxSolutions 1"}
	battlePieces     = strings.Fields("G N LI PA VA CA Z EM PR L")
	battleConditions = strings.Fields(`Circe AntiCirce PWC Madrasi Andernach Patrol Take&MakeChess KoeKo Isardam
		AnnanChess EinsteinChess MarsCirce BlackMaximummer NoCapture MonochromeChess GridChess`)
)

// mostLines bounds the estimated number of lines in a random problem, so that the plain search is quick.
const mostLines = 300_000

// randomBattle returns a battle problem that is orthodox, or has a fairy piece, a condition, or both.
func randomBattle(rng *rand.Rand, hasPiece, hasCondition bool) string {
	stipulation := pick(rng, battles)
	for {
		s := scatter.Setup(rng, 4)
		if s.ToMove != board.White || s.Count(board.White) < 2 || lineCount(s, stipulation) > mostLines {
			continue
		}
		text := "Pieces " + scatter.Pieces(s.Geometry, s.At)
		if hasPiece {
			sq := board.Square(rng.IntN(s.Size()))
			if !s.At(sq).IsEmpty() {
				continue
			}
			text += fmt.Sprintf("%s %s%s", board.Side(rng.IntN(2)), pick(rng, battlePieces), s.Name(sq))
		}
		if hasCondition {
			text += "\nCondition " + pick(rng, battleConditions)
		}
		return fmt.Sprintf("%s\nStipulation %s\nOption NoWK NoBK %s", text, stipulation, pick(rng, battleOptions))
	}
}

// lineCount estimates the lines of a search that tries all attacks, and a few defences to each.
func lineCount(s *board.Setup, stipulation string) int {
	attacks := max(len(fairy.New(s).PseudoLegalMoves(nil)), 8)
	lines := 1
	for range stipulation[len(stipulation)-1] - '0' {
		lines *= 2 * attacks
	}
	return lines
}

func TestRandomBattlesEqualPlain(t *testing.T) {
	for i, name := range []string{"orthodox", "piece", "condition", "both"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(scatter.Seed(), uint64(i)))
			count, solved := scatter.Count(25), 0
			for compared, tries := 0, 0; compared < count; tries++ {
				if tries > 3*count {
					t.Fatalf("only %d of %d problems were accepted", compared, tries)
				}
				input := randomBattle(rng, i&1 != 0, i&2 != 0)
				want, verdicts := run(t, &solve.Solver{Threads: 1, Plain: true}, input)
				pruned := &solve.Solver{Threads: 1 + rng.IntN(2), Memory: 100 << (10 + rng.IntN(8))}
				if got, _ := run(t, pruned, input); got != want {
					t.Fatalf("%s\nwith %d threads and %d bytes gives\n%s\nnot\n%s",
						input, pruned.Threads, pruned.Memory, got, want)
				}
				if len(verdicts) > 0 {
					compared++
					solved += min(verdicts[0].Solutions, 1)
				}
			}
			t.Logf("%d of %d have a solution", solved, count)
			if solved < count/20 || solved == count {
				t.Error("one answer is too rare")
			}
		})
	}
}
