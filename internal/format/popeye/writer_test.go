package popeye

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

func TestHeadingsOfGames(t *testing.T) {
	const edge = "---h---+\n"
	for text, want := range map[string][]string{
		positionsA + "Stipulation a=>b1.5" + positionsB + "Option Duplex Condition Chess960": {
			"8   .   .   .   .   .   .   .  -K   8",
			edge + "                              1 + 1\n\n            => (Black ->)\n\n\n+---a",
			"7   .   .   .   .   .   .   .  -K   7",
			edge + "  a=>b1.5                     1 + 1\n              Chess960\n               Duplex\n",
		},
		positionsA + "Condition Imitator d4 Stipulation a=>b1.5" + positionsB + "Condition Imitator f3": {
			"4   .   .   .   I   .   .   .   .   4", "3   .   .   .   .   .   .   .   .   3", "=> (Black ->)",
			"4   .   .   .   .   .   .   .   .   4", "3   .   .   .   .   .   I   .   .   3",
		},
		"Steine Weiss Ka1 Forderung a=>b1 Steine Weiss Ka2 Option HalbDuplex": {"\n            => (Weiss ->)\n"},
		"Forsyth 8/8/8/8/8/8/8/?Xx5 Stipulation PG 2 & #1": {
			"1   ?   X  -X   .   .   .   .   .   1",
			edge + "  PG2.0 & #1             1 + 1 + 1?\n",
		},
	} {
		rest := heading(mustRead(t, text))
		for _, part := range want {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Errorf("%q is missing from\n%s", part, heading(mustRead(t, text)))
			}
		}
	}
}

func TestWritesTheResultOfAGame(t *testing.T) {
	p := mustRead(t, sampleGame+"Stipulation PG1 & +1 Option NoBoard Twin Condition Chess960 Add Undefined a3")
	parts, _ := p.Parts()
	step := func(side board.Side, kind board.Kind, from, to board.Square, goals ...problem.GoalKind) problem.Step {
		return problem.Step{
			Move: board.Move{Piece: board.Piece{Side: side, Kind: kind}, From: from, To: to}, Side: side, Goals: goals,
		}
	}
	var out strings.Builder
	w := &Writer{Out: &out, NoTimes: true}
	if err := w.Begin(p); err != nil {
		t.Fatal(err)
	}
	for _, event := range []problem.Event{
		&parts[1], problem.Phase{},
		problem.Analysis{
			Plies: 2, FreeMoves: [2]int{0, 1}, Deductions: []string{"nothing was captured"}, Arrays: []int{0, 230},
		},
		problem.Array{Number: 230},
		problem.Line{Solution: true, Steps: []problem.Step{
			step(board.White, board.Pawn, 12, 28), step(board.Black, board.Pawn, 53, 37, problem.ProofGame),
			step(board.White, board.Queen, 3, 39, problem.Check),
		}},
		problem.Tally{Plies: 2, Games: 7}, problem.Verdict{},
	} {
		if err := w.Event(event); err != nil {
			t.Fatal(err)
		}
	}
	const want = "\nb) Chess960  +?a3  \n" + `
analysis for 2 half-moves:
  free moves: White 0, Black 1
  - nothing was captured
  arrays still possible: 2 of 960
    BBQNNRKR (0) NRBQKBNR (230)

Chess960 NRBQKBNR (230)
  1.e2-e4 f7-f5 dia   2.Qd1-h5 +
games of 2 half-moves: 7
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}
