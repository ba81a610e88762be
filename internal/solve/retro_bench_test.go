package solve_test

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/solve"
)

func BenchmarkRetractors(b *testing.B) {
	for name, input := range map[string]string{
		"Proca": "Pieces White Kc1 Bg3 Black Ka1 Pa3 Stipulation -4 & #1 Condition Proca",
		"Klan":  "Pieces White Kf4 Sd2 Pb4 Black Kh5 Bc8 Pg7 Stipulation -3 & #1 Condition Klan Option MaxSolutions 5",
		// Bojan Basic, Champagne 2020, cut short.
		"Basic": "FEN 7r/2PK4/4NkP1/5N2/8/8/8/8 Stipulation -4 & =1 " +
			"Condition Proca FrankfurtChess WhiteDisparate WhiteMaximummer",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(b, &solve.Solver{Threads: 1, Memory: 1 << 28}, input)
			}
		})
	}
}
