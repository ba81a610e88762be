package solve_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// stated returns the beginning of a problem in the game of a case.
func stated(c cases.Case, position string) string {
	return fmt.Sprintf("Game %s %s\nFEN %s\n", c.Game, strings.Join(c.Options, " "), position)
}

var squaresOfMove = regexp.MustCompile(`([a-p]\d+)(?:[-*x]([a-p]\d+))*`)

// route keeps of a move only where it begins and ends.
func route(move string) string {
	all := regexp.MustCompile(`[a-p]\d+`).FindAllString(strings.Split(move, "@")[0], -1)
	return all[0] + all[len(all)-1]
}

// routesIn gives the routes of the moves in each line, without what follows in brackets.
func routesIn(lines []string) (all []string) {
	for _, line := range lines {
		var routes []string
		for _, move := range squaresOfMove.FindAllString(regexp.MustCompile(`\[.*?\]`).ReplaceAllString(line, ""), -1) {
			routes = append(routes, route(move))
		}
		all = append(all, strings.Join(routes, " "))
	}
	return slices.Sorted(slices.Values(all))
}

func routesOf(moves []string) string {
	routes := make([]string, len(moves))
	for i, move := range moves {
		routes[i] = route(move)
	}
	return strings.Join(routes, " ")
}

func solveCase(t *testing.T, input string) []string {
	t.Helper()
	lines := playOf(t, &solve.Solver{Threads: 2, Memory: 1 << 28}, input)
	if lines != nil && strings.HasPrefix(lines[0], "refused") {
		t.Fatal(lines[0])
	}
	return routesIn(lines)
}

func TestMateCases(t *testing.T) {
	for _, c := range cases.All(t) {
		if c.Kind == "mate" && c.Confidence != "uncertain" {
			in := cases.Decode[struct{ Position, Stipulation string }](t, c.Input)
			got := solveCase(t, stated(c, in.Position)+"Stipulation "+in.Stipulation)
			if want := cases.Decode[struct{ Keys []string }](t, c.Expected).Keys; !slices.Equal(got, want) {
				t.Errorf("%s has the keys %v, not %v", c.Name, got, want)
			}
		}
	}
}

func TestProofGameCases(t *testing.T) {
	for _, c := range cases.All(t) {
		if c.Kind != "proofgame" {
			continue
		}
		in := cases.Decode[struct {
			Tokens      []string
			Target      string `json:"target_board"`
			Plies       int
			TurnLengths []int `json:"turn_lengths"`
			KingsHidden bool  `json:"kings_hidden"`
		}](t, c.Input)
		if in.KingsHidden {
			in.Target = strings.NewReplacer("M", "X", "m", "x").Replace(in.Target)
		}
		plies := in.Plies + len(in.TurnLengths)
		input := stated(c, in.Target) + fmt.Sprintf("Stipulation PG%d.%d", plies/2, plies%2*5)
		if in.Tokens != nil {
			input = "Game hap\nStipulation " + strings.Join(in.Tokens, " ")
		}
		want := cases.Decode[struct {
			Solutions int
			Games     [][]string
		}](t, c.Expected)
		if moves := slices.Concat(append(c.Turns, c.Moves)...); moves != nil {
			want.Games = append(want.Games, moves)
		}
		got := solveCase(t, input)
		if len(got) != want.Solutions || slices.ContainsFunc(want.Games, func(g []string) bool {
			return !slices.Contains(got, routesOf(g))
		}) {
			t.Errorf("%s has %q, not %+v", c.Name, got, want)
		}
	}
}

// numberOf returns that of a move in kelpie's order.
func numberOf(m *variant.Match, text string) int {
	last := func(move game.Move) *board.Move {
		m.Play(move)
		defer m.Undo()
		return new(m.Last())
	}
	moves := m.Moves(nil)
	slices.SortFunc(moves, func(a, b game.Move) int { return last(a).Compare(last(b)) })
	return 1 + slices.Index(moves, m.Spelt(text))
}

// Put-backs give these positions thousands and millions of mating series, so the search keeps to the beginning of the
// known one.
func TestMatingSeriesInPutBackChess(t *testing.T) {
	for _, name := range []string{"putback-galvin-mate", "putback-salvadori-black-mates"} {
		c := cases.Named(t, name)
		m, series := c.Begin(t), c.Turns[len(c.Turns)-1]
		for _, move := range slices.Concat(c.Turns[:len(c.Turns)-1]...) {
			m.Make(m.Spelt(move))
		}
		input, path := stated(c, m.FEN(m.Now())), []string{}
		for _, move := range series[:len(series)-3] {
			path = append(path, strconv.Itoa(numberOf(m, move)))
			m.Make(m.Spelt(move))
		}
		input += fmt.Sprintf("Stipulation exact-ser-#%d Option StartMoveNumber %[2]s UpToMoveNumber %[2]s",
			len(series), strings.Join(path, ":"))
		if got := solveCase(t, input); !slices.Contains(got, routesOf(series)) {
			t.Errorf("%s has %d series, but not %v", name, len(got), series)
		}
	}
}

// Salvadori's opponent had six moves, and needed only four.
func TestAPutBackMateIsFoundFromTheDiagram(t *testing.T) {
	c := cases.Named(t, "putback-salvadori-black-mates")
	m := c.Begin(t)
	for _, move := range slices.Concat(c.Turns[:len(c.Turns)-1]...) {
		m.Make(m.Spelt(move))
	}
	expectPlay(t, stated(c, m.FEN(m.Now()))+"Stipulation ser-#6 Option MaxSolutions 1",
		"1.Ra8*b8[+wNc6] 2.Qd6*h2[+wPe2] 3.b7*c6[+wNa3] 4.Qh2*h1[+wRb3] #")
}

func TestProofGamesUnderOtherRules(t *testing.T) {
	expectPlay(t, "Game othello\nFEN 8/8/8/3Wb3/3bWb2/5W2/8/8\nStipulation PG", "1.f5 f6 dia")
	expectPlay(t, "Game royal-bishop\nFEN rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR\nStipulation PG1.5",
		"1.e2-e4 e7-e5 2.Bf1-c4 dia")
	expectPlay(t, "Game rifle\nFEN rnbqkbnr/ppp1pppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR\nStipulation PG1.5",
		"1.e2-e4 d7-d5 2.e4*d5 dia")
	expectPlay(t, "Game melting melts_after=1\nFEN rnbqkbnr/pppppppp/8/8/8/5P2/PPPPPPPP/RNBQKB1R\nStipulation PG0.5",
		"1.Ng1-f3=P dia")
	expectPlay(t, "Game loch-ness\nFEN rnbqkbnr/pppp1ppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR\nStipulation PG1.0",
		"1.e2-e4 e7-e5[-bPe5] dia")
}
