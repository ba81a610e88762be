package standing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/standing"
)

var orthodoxArray = unmove.ArraysNumbered(board.OrthodoxArray)

func position(t *testing.T, fen string) *unmove.Position {
	t.Helper()
	read, _, err := compile.Request{FEN: fen}.Retro()
	if err != nil {
		t.Fatal(err)
	}
	p, _ := unmove.PositionOf(&read.Setup)
	return &p
}

func judge(deadRule bool) *standing.Judge {
	j := standing.New(orthodoxArray)
	j.DeadRule, j.Nodes, j.Attempts, j.Games = deadRule, 1_000_000, 2, 10
	return j
}

// leadsTo takes a game back from a position, and reports whether that ends in the array.
func leadsTo(moves []board.Move, p unmove.Position) bool {
	for _, m := range slices.Backward(moves) {
		all := p.Unmoves(orthodoxArray, nil)
		i := slices.IndexFunc(all, func(u unmove.Unmove) bool {
			return u.From == m.From && u.To == m.To && u.Kind == m.Piece.Kind && u.Victim == m.Captured.Kind &&
				u.EnPassant == (m.IsCapture() && m.CapturedOn != m.To)
		})
		if i < 0 {
			return false
		}
		p = p.Before(all[i])
	}
	return p.ToMove == board.White && p.Units == orthodoxArray[0].Start().Units
}

func TestPosition(t *testing.T) {
	for _, c := range []struct {
		fen      string
		deadRule bool
		want     standing.Standing
		reason   string
	}{
		{"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", true, standing.Possible, ""},
		{"r3k3/p1p5/Q3K3/8/8/8/8/8 w q", true, standing.Impossible, "no last move"},
		{"r3k3/p1p5/Q3K3/8/8/8/8/8 w -", true, standing.Possible, ""},
		// Andrew Buchanan, 2001: Black's king would have been forced to capture the last unit.
		{"k7/8/2K5/8/8/8/8/8 w -", true, standing.Impossible, "dead position"},
		{"k7/8/2K5/8/8/8/8/8 w -", false, standing.Possible, ""},
		{"k7/8/2K5/8/8/8/8/8 b -", true, standing.Possible, ""},
	} {
		p := position(t, c.fen)
		f := judge(c.deadRule).Position(t.Context(), p)
		if f.Standing != c.want || !strings.Contains(f.Reason, c.reason) {
			t.Errorf("%s: %s %s", c.fen, f.Standing, f.Reason)
		}
		if f.Standing == standing.Possible && !leadsTo(f.Game.Moves, *p) {
			t.Errorf("%s: the game does not lead there", c.fen)
		}
	}
}

func TestNoBudgetProvesNothing(t *testing.T) {
	f := standing.New(orthodoxArray).Position(t.Context(), position(t, "r3k3/p1p5/Q3K3/8/8/8/8/8 w -"))
	if f.Standing != standing.Open {
		t.Error(f.Standing)
	}
}

// The counts are those of Miguel Ambrona's Deadpos, for problems by Andrew Buchanan.
func TestLastMovesUnderTheDeadRule(t *testing.T) {
	for fen, want := range map[string]int{
		"k7/8/2K5/8/8/8/8/8 b -":                        21,
		"k7/N7/2K5/8/8/8/8/8 b -":                       45,
		"k7/P7/B1K5/8/8/8/8/8 w -":                      1,
		"Bb1k1b2/bKp1p1p1/1pP1P1P1/1P6/p5P1/P7/8/8 w -": 1,
		"1Nk3K1/P1PN1B2/RBP1P3/2P1R1PQ/8/8/8/8 w -":     1,
		"8/8/2Q1N3/3B4/2PP4/3Nk2P/2P5/B2RK2R w -":       1,
	} {
		if got := slices.Collect(judge(true).LastMoves(t.Context(), position(t, fen))); len(got) != want {
			t.Errorf("%s: %d last moves, not %d", fen, len(got), want)
		}
	}
}
