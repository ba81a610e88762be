package study

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
)

func positionOf(t *testing.T, text string) *Position {
	t.Helper()
	s, err := fen.Parse(text)
	if err != nil || !CanJudge(s) {
		t.Fatalf("%s cannot be judged: %v", text, err)
	}
	return Begin(s, false)
}

func moveOf(p *Position, spelling string) game.Move {
	moves := p.Moves(nil)
	return moves[slices.Index(p.Spellings(moves), spelling)]
}

func newJudge(t *testing.T) *Judge {
	j := &Judge{Memory: 1 << 26, Threads: 1, Time: 200 * time.Millisecond}
	t.Cleanup(j.Close)
	return j
}

func TestProofsComeFromTheRulesAndTheTables(t *testing.T) {
	j := newJudge(t)
	for position, want := range map[string]Claim{
		"R3k3/8/4K3/8/8/8/8/8 b":   {Least: 1, Most: 1, Basis: "proof: checkmate"},
		"k7/2Q5/1K6/8/8/8/8/8 b":   {Basis: "proof: stalemate"},
		"4k3/8/8/8/8/8/r7/4K3 w":   {Least: -1, Most: -1, Basis: "proof: kelpie's tables"},
		"4k3/8/8/8/8/8/3r4/4K3 w":  {Basis: "proof: kelpie's tables"},
		"4k3/8/8/8/8/8/8/R3K3 w Q": {}, // no table has castling
	} {
		got, known, err := j.Proof(t.Context(), positionOf(t, position))
		if err != nil || got != want || known != (want.Basis != "") {
			t.Errorf("%s gives %+v, %v, not %+v", position, got, err, want)
		}
	}
}

func TestATrialFindsCooksAndRefutations(t *testing.T) {
	trial := Trial{Judge: newJudge(t), Aim: problem.ToDraw, Hero: board.White}
	p := positionOf(t, "4k3/8/8/8/8/8/3r4/4K3 w")
	others, err := trial.Others(t.Context(), p, []game.Move{moveOf(p, "e1f1")}, nil)
	if err != nil || len(others) != 1 || others[0].Move != moveOf(p, "e1d2") {
		t.Errorf("the other draws are %+v, %v", others, err)
	}
	trial.Aim, trial.Hero = problem.ToWin, board.Black
	if m, err := trial.Refutation(t.Context(), p); err != nil || m != moveOf(p, "e1d2") {
		t.Errorf("the refutation is %v, %v", m, err)
	}
}

func TestThePositionFollowsItsRights(t *testing.T) {
	p := positionOf(t, "r3k3/8/8/8/1p6/8/P7/R3K2R w KQq")
	for _, c := range [][2]string{{"a2a4", "b KQq a3"}, {"a8a7", "w KQ -"}, {"e1g1", "b - -"}} {
		p.Play(moveOf(p, c[0]))
		if got := strings.Join(fen.Chess.Fields(p.Setup())[1:], " "); got != c[1] {
			t.Errorf("after %s the FEN ends in %s, not %s", c[0], got, c[1])
		}
	}
}

func TestStockfishGivesEvidenceAndNoProof(t *testing.T) {
	j := newJudge(t)
	cases.NeedProgram(t, "stockfish")
	c, err := j.Value(t.Context(), positionOf(t, "6k1/5ppp/8/8/8/8/8/R3K3 w"), Thorough)
	if err != nil || c.Least != 1 || c.Score != "White mates in 1" || !strings.HasPrefix(c.Basis, "evidence: ") {
		t.Errorf("%+v, %v", c, err)
	}
}
