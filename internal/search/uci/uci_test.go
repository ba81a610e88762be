package uci

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

// The test program is its own engine, which behaves as this variable says.
const behaviour = "KELPIE_TEST_ENGINE"

func TestMain(m *testing.M) {
	how := os.Getenv(behaviour)
	if how == "" {
		os.Exit(m.Run())
	}
	lines := 3
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		switch command, _, _ := strings.Cut(in.Text(), " "); {
		case command == "uci" && how != "mute":
			fmt.Println("id  name\tMock {1}\r\n\n option name  hash type spin\noption name MultiPV type spin\n uciok ")
		case in.Text() == "setoption name MultiPV value 1":
			lines = 1
		case command == "isready":
			fmt.Println("readyok")
		case command != "go" || how == "hangs":
		case how == "dies":
			os.Exit(3)
		case how == "vague":
			fmt.Println("bestmove e2e4")
		case how == "bounds":
			fmt.Println("info score cp 5 lowerbound\ninfo score cp 9 upperbound\nbestmove e2e4 ponder e7e5")
		case how == "strays":
			fmt.Println("info score cp 5 pv h2h4\nbestmove h2h4")
		case lines == 1:
			fmt.Println("info depth 1 score cp 20 pv d2d4\n info\tdepth 2  score  mate -3 nodes 9 pv e2e4 e7e5\r\n" +
				"info depth 3 score cp 5 lowerbound pv a2a3\ninfo multipv 2 score cp -900 pv g2g4\n" +
				"info string " + strings.Repeat("score cp 700 ", 9000) + "\nbestmoves follow\nbestmove e2e4")
		}
	}
}

func TestEngines(t *testing.T) {
	for how, want := range map[string]string{
		"works":  "Mock 1 true false {{0 -3 0 0 0 0 [e2e4 e7e5]} {5 0 1 0 0 0 [a2a3]}}",
		"bounds": "{{9 0 -1 0 0 0 [e2e4]} {9 0 -1 0 0 0 []}}", "strays": "does not keep to the moves",
		"dies":  "has ended before it answered",
		"hangs": "has not answered within",
		"mute":  "has not answered within", "vague": "has given no score",
	} {
		t.Setenv(behaviour, how)
		patience := time.Minute
		if how == "mute" {
			patience = 300 * time.Millisecond
		}
		e, err := Start(t.Context(), os.Args[0], patience)
		got := ""
		if err == nil {
			if how == "hangs" {
				e.Patience = 100 * time.Millisecond
			}
			got = fmt.Sprint(e.Name, " ", e.Set("Hash", 1), e.Set("Other", 1))
			var score Analysis
			score, err = e.Analyse(t.Context(), "8/8/8/8/8/8/8/8 w", []string{"e2e4", "a2a3"}, Limit{})
			if err == nil {
				got += fmt.Sprint(" ", score)
				e.Close()
			}
		}
		if !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("an engine that %s gives %s, %v", how, got, err)
		}
	}
	if _, err := Start(t.Context(), filepath.Join(t.TempDir(), "none"), time.Second); err == nil ||
		!strings.Contains(err.Error(), "cannot be started") {
		t.Errorf("a missing engine gives %v", err)
	}
}

var infos = map[string]*Score{
	"info score cp -7":                          {Centipawns: -7},
	"info pv e2e4 a7a8q score cp +7 multipv 1":  {Centipawns: 7, Line: []string{"e2e4", "a7a8q"}},
	"info score lowerbound cp 7":                {Centipawns: 7, Bound: AtLeast},
	"info score cp 7 wdl 16 979 5 upperbound":   {Centipawns: 7, Bound: AtMost, Wins: 16, Draws: 979, Losses: 5},
	"info score mate 2 string lowerbound":       {Mate: 2},
	"info novel 3 score cp 1 wdl 1 2":           {Centipawns: 1},
	"info score cp 1 pv e2e4 refutation d2d4":   {Centipawns: 1, Line: []string{"e2e4"}},
	"info string score cp 900":                  nil,
	"info score cp 900 pv e2e4 multipv 2":       nil,
	"info score cp":                             nil,
	"info score cp 99999999999999999999":        nil,
	"info score mate 0":                         nil,
	"information score cp 3":                    nil,
	"info depth 3 currmove e2e4 currmovenumber": nil,
}

func TestInfoIsReadByItsWords(t *testing.T) {
	for line, want := range infos {
		if got, ok := parseInfo(strings.Fields(line)); ok != (want != nil) || ok && !reflect.DeepEqual(got, *want) {
			t.Errorf("%q gives %+v, %v", line, got, ok)
		}
	}
}

func FuzzInfo(f *testing.F) {
	for line := range infos {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		(&Engine{options: map[string]bool{}}).readIdentity(strings.Fields(line))
		s, ok := parseInfo(strings.Fields(line))
		again, still := parseInfo(strings.Fields(line + " string score cp 1 lowerbound pv a2a3"))
		if ok != still || !reflect.DeepEqual(s, again) || min(s.Wins, s.Draws, s.Losses) < 0 {
			t.Errorf("%q gives %+v, and with a string %+v", line, s, again)
		}
	})
}
