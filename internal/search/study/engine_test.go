package study

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/uci"
)

// script makes the test program an engine. Each line is "text>answer", and the first whose text occurs in the commands
// since the last search gives the score.
const script = "KELPIE_TEST_SCRIPT"

func init() {
	if os.Getenv(script) == "" {
		return
	}
	asked := ""
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		asked += in.Text() + " "
		switch command, _, _ := strings.Cut(in.Text(), " "); command {
		case "uci":
			fmt.Println("id name Mock\nuciok")
		case "isready":
			fmt.Println("readyok")
		case "go":
			for rule := range strings.Lines(os.Getenv(script)) {
				if text, answer, _ := strings.Cut(rule, ">"); strings.Contains(asked, text) {
					fmt.Println("info score " + answer + "\nbestmove 0000")
					break
				}
			}
			asked = ""
		}
	}
	os.Exit(0)
}

// scripted gives searches of 1,000, 4,000, 16,000 and 64,000 nodes, and 2,000 along a line.
func scripted(t *testing.T, aim problem.Study, rules ...string) Trial {
	t.Setenv(script, strings.Join(rules, "\n"))
	j := newJudge(t)
	j.Engine, j.Time = os.Args[0], 64*time.Millisecond
	return Trial{Judge: j, Aim: aim, Hero: board.White, Effort: Thorough}
}

func TestTheBoundsComeFromTheEnginesChances(t *testing.T) {
	level := uci.Score{Centipawns: 20, Wins: 24, Draws: 973, Losses: 3}
	for _, c := range []struct {
		score, latest uci.Score
		least, most   int
	}{
		{score: level},
		{score: uci.Score{Centipawns: 95, Wins: 450, Draws: 550}, most: 1},
		{score: uci.Score{Centipawns: -95, Losses: 450, Draws: 550}, least: -1},
		{score: uci.Score{Centipawns: 250, Wins: 999, Draws: 1}, least: 1, most: 1},
		{score: uci.Score{Wins: 300, Draws: 400, Losses: 300}, least: -1, most: 1},
		{score: uci.Score{Centipawns: 20}},
		{score: uci.Score{Centipawns: 250}, most: 1},
		{score: uci.Score{Centipawns: -450}, least: -1, most: -1},
		{score: uci.Score{Mate: -2}, least: -1, most: -1},
		{score: uci.Score{Bound: uci.AtLeast}, most: 1},
		{score: uci.Score{Centipawns: 900, Bound: uci.AtMost}, least: -1, most: 1},
		{score: level, latest: uci.Score{Centipawns: 500, Bound: uci.AtLeast}, most: 1},
		{score: level, latest: uci.Score{Centipawns: -500, Bound: uci.AtMost}, least: -1},
		{score: level, latest: uci.Score{Centipawns: 25, Bound: uci.AtLeast}},
	} {
		a := uci.Analysis{Score: c.score, Latest: c.latest}
		white, black := opinionOf(a, board.White), opinionOf(a, board.Black)
		if white.least != c.least || white.most != c.most || black.least != -c.most || black.most != -c.least {
			t.Errorf("%+v gives %+v and %+v", a, white, black)
		}
	}
}

func TestAScoreAloneDecidesLittle(t *testing.T) {
	const rooks, bishops = "r3k3/pp6/8/8/8/8/PP6/R3K3 b", "8/8/5K2/3b4/1b6/4N3/8/k7 b"
	for _, c := range []struct {
		position string
		rules    []string
		want     string
	}{
		{rooks, []string{">cp 0 pv e8e7"}, "0 0 +0.0"},
		{rooks, []string{" b >cp 500 pv e8e7", ">cp -500 pv e1e2"}, "-1 0 -5.0 without progress"},
		{rooks, []string{" b >cp 500 pv e8e7", ">cp -900 pv e1e2"}, "-1 -1 -5.0"},
		{rooks, []string{"nodes 64000>mate 9", "nodes 16000>cp 35", ">cp 0"}, "-1 -1 Black mates in 9"},
		{rooks, []string{" b >cp 0 pv e8e7", ">cp -500"}, "-1 0 +0.0 but not to the end of its own line"},
		{bishops, []string{">cp 0"}, "-1 0 +0.0 in an ending that may take over fifty moves to win"},
		{"8/8/5K2/2b5/1b6/4N3/8/k7 b", []string{">cp 0"}, "0 0 +0.0"},
	} {
		trial, p := scripted(t, problem.ToDraw, c.rules...), positionOf(t, c.position)
		trial.Expect(p, trial.Aim, trial.Hero)
		claim, _, err := trial.Best(t.Context(), p, nil, Thorough)
		if got := fmt.Sprint(claim.Least, claim.Most, " ", claim.Score); err != nil || got != c.want {
			t.Errorf("%s with %q gives %s, %v", c.position, c.rules, got, err)
		}
	}
}

func TestTheEndOfTheLineIsKnownAtItsStart(t *testing.T) {
	// The engine sees the win only after 1.a3 Ke7 2.a4, and takes 1...Kd7 for a draw in the second case.
	for other, want := range map[string]int{"cp -700 pv e8d7": 1, "cp 0 pv e8d7": 0} {
		trial := scripted(t, problem.ToWin, "/P7/8/1P6/>cp -700", "searchmoves>"+other, ">cp 0 pv e8e7")
		p := positionOf(t, "r3k3/pp6/8/8/8/8/PP6/R3K3 w")
		for _, m := range []string{"a2a3", "e8e7", "a3a4"} {
			p.Play(moveOf(p, m))
		}
		end := trial.Learn(t.Context(), p)
		p.takeBack(2)
		start := trial.Learn(t.Context(), p)
		c, defence, err := trial.Best(t.Context(), p, nil, Thorough)
		if c.Least != want || c.Most != want || c.Engine != "Mock" || want == 0 && defence != moveOf(p, "e8d7") {
			t.Errorf("with %s the key gives %+v: %v, %v, %v", other, c, end, start, err)
		}
	}
}

func TestTheFirstFaultGetsALongerSearch(t *testing.T) {
	trial := scripted(t, problem.ToWin, "nodes 256000>cp -700", ">cp 0")
	p := positionOf(t, "r3k3/pp6/8/8/8/8/PP6/R3K3 b")
	if err := trial.Learn(t.Context(), p); err != nil {
		t.Fatal(err)
	}
	if c, _, err := trial.Best(t.Context(), p, nil, Thorough); err != nil || c.Least != 1 {
		t.Errorf("%+v, %v", c, err)
	}
}

func TestAWinThatComesBackToTheLineIsNoDual(t *testing.T) {
	for line, want := range map[string]bool{"a1b1 e8e7 b1a1 e7e8": false, "a1b1 e8e7 b1c1 e7e8": true} {
		trial := scripted(t, problem.ToWin, "a1b1>cp 3000 pv "+line, ">cp 0 pv a2a3")
		p := positionOf(t, "r3k3/pp6/8/8/8/8/PP6/R3K3 w")
		_, found, err := trial.otherByEngine(t.Context(), p, p.Moves(nil), []game.Key{p.Key()})
		if err != nil || found != want {
			t.Errorf("%s gives %v, %v", line, found, err)
		}
	}
}

func TestStockfishFindsNoDrawAgainstTwoBishopsAndRepeatsItself(t *testing.T) {
	cases.NeedProgram(t, "stockfish")
	j, p := newJudge(t), positionOf(t, "8/8/5K2/3b4/1b6/8/8/k2N4 w")
	j.Time = 10 * time.Millisecond
	var runs [2]string
	for i := range runs {
		j.Forget()
		j.Expect(p, problem.ToDraw, board.White)
		for _, m := range p.Moves(nil) {
			p.Play(m)
			c, _, err := j.Best(t.Context(), p, nil, Thorough)
			p.Undo()
			if err != nil || c.Achieves(problem.ToDraw, board.White) {
				t.Errorf("%+v, %v", c, err)
			}
			runs[i] += c.Score
		}
	}
	if runs[0] != runs[1] {
		t.Errorf("the scores differ: %q", runs)
	}
}

func TestAClaimDoesNotDependOnTheCache(t *testing.T) {
	cache := t.TempDir()
	for _, c := range []struct {
		memory int64
		basis  string
	}{
		{leastMemory / 2, "evidence: Mock"}, {leastMemory, "proof: kelpie's tables"}, // from an empty cache
		{leastMemory / 2, "evidence: Mock"}, {leastMemory, "proof: kelpie's tables"},
	} {
		trial := scripted(t, problem.ToWin, ">cp -2500")
		trial.Cache, trial.Memory = cache, c.memory
		p := positionOf(t, "8/8/4k3/4r3/8/8/1n6/K5Q1 w")
		p.Play(moveOf(p, "a1b2"))
		if claim, err := trial.Decide(t.Context(), p); err != nil || !strings.HasPrefix(claim.Basis, c.basis) {
			t.Errorf("with %d MB the claim is %+v, %v", c.memory>>20, claim, err)
		}
	}
}
