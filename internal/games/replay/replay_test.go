package replay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
)

func replayAll(t testing.TB, text string, s replay.Settings) []*replay.Game {
	t.Helper()
	games, err := replay.Replay(strings.NewReader(text), s)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(games)
}

func replayOne(t testing.TB, text string, s replay.Settings) *replay.Game {
	t.Helper()
	all := replayAll(t, text, s)
	if len(all) != 1 {
		t.Fatalf("%d games are found in %s", len(all), text)
	}
	return all[0]
}

func played(t *testing.T, c cases.Case) *variant.Match {
	t.Helper()
	m := c.Begin(t)
	for _, text := range slices.Concat(append(c.Turns, c.Moves)...) {
		m.Make(m.Spelt(text))
	}
	return m
}

func TestCasesReplayInShortAlgebraic(t *testing.T) {
	for _, c := range cases.All(t) {
		if c.Kind == "replay" {
			t.Run(c.Name, func(t *testing.T) {
				m := played(t, c)
				if g := replayOne(t, new(replay.Record).PGN(m, ""), replay.Settings{}); g.Fault != nil ||
					g.Match.FEN(g.Match.Now()) != m.FEN(m.Now()) {
					t.Errorf("%v in\n%s", g.Fault, new(replay.Record).PGN(m, ""))
				}
			})
		}
	}
}

// The misprints are those of Variant Chess 56. Without a text, that of the case is written in the magazine's style.
func TestMisprints(t *testing.T) {
	const ending = "97...Kc5 98 Ra4 Kd5 99 Ke7 Ke5 100 Md6+ Kd5 101 Rf4 Kc6 102 Ke6 Kb5 103 Kd7 Kb6 104 " +
		"Rf5 Kb7 105 Mc7 Ka6"
	const series11 = "11 Kxg2 Be5 Bxf6 Bg5 Bd2 b3 "
	for _, c := range []struct{ name, text, right, printed, want string }{
		{"makruk-game-1", "", "19 Kd2", "19", "19 Nxe3: no knight of White can go to e3; Black could play it"},
		{"makruk-game-1", "", "19 Kd2", "19...", "White's move 19 is missing"},
		{"makruk-game-2", "", "Kxd6", "Kd6", "33...Kd6: it captures the knight on d6, but has no capture sign"},
		{"makruk-game-2", "", "68 Nxg4+", "68 Nxg4", "68 Nxg4: it gives check, but has no check sign"},
		{"makruk-ending-drawn-by-count", ending, "Md6+", "Me6+",
			"100 Me6+: the met on c7 cannot go to e6; perhaps Md6+"},
		{"makruk-ending-drawn-by-count", ending, "105", "106", "106 is out of step: White's move 105 is due"},
		{"progressive-leoncini-dipilato-series-1-to-10", "", "Bxg2+", "Bxb2+",
			"10 Bxb2+: the bishop on f3 cannot go to b2"},
		{"progressive-leoncini-dipilato-series-11", series11 + "Kg3 Nf2+", "Kg3", "Kg3 ...",
			"turn 11 has only 7 of its 11 moves"},
		{
			"progressive-self-stalemate", series11 + "Nf2+ 12 Kf5 Kg6 Kh5 Kh4 h5 d4 d3 stalemate",
			"Kf5 Kg6 Kh5 Kh4 h5 d4 d3", "d4 d3 Kf5 Kg5 Kh4 h5", "12 d4: it leaves Black in check",
		},
		{"seirawan-stalemate-resource", "5 Ec4+ Ka6 6 Ec6+ Kb7 7 Ed6+ Ka8 8 Exb5 stalemate", "Exb5", "Exb4",
			"cannot go to b4; perhaps Exb5"},
		{
			"seirawan-elephant-mates", "2...Kb4 3 Ee4+ Ka3 4 Ec4+ Ka2 5 Ec2+ Rb2 6 Ec3+ Ka1 7 Ea3+ Ra2 8 Eb3 mate",
			"Eb3", "Ec1", "8 Ec1 mate: the elephant on a3 cannot go to c1",
		},
		{"checkers-8x8-ending-1-line", "1 f6-e7 b8-a7 2 d8-c7 (2 e7-d6) a7-b8 3 c7-b6 c5xa7 4 e7-d6", "(2 e7", "(2 e5",
			"in a note, 2 e5-d6: Black has no man on e5"},
		{"checkers-8x8-ending-2-line", "", "1 b8-a7", "1 a8-b7", "1 a8-b7: Black has no man on a8"},
	} {
		t.Run(c.printed, func(t *testing.T) {
			source := cases.Named(t, c.name)
			m := played(t, source)
			if c.text == "" {
				c.text = strings.NewReplacer(". ", " ", "S", "E", "=M",
					"").Replace(strings.Join(new(replay.Record).Moves(m), " "))
			}
			s := replay.Settings{Request: compile.Request{Name: source.Game, FEN: m.FEN(&m.Position)}}
			if g := replayOne(t, c.text, s); g.Fault != nil || g.Match.FEN(g.Match.Now()) != m.FEN(m.Now()) ||
				!strings.Contains(c.text, c.right) {
				t.Fatalf("%v in %s", g.Fault, c.text)
			}
			if g := replayOne(t, strings.Replace(c.text, c.right, c.printed, 1), s); g.Fault == nil ||
				!strings.Contains(g.Fault.Error(), c.want) {
				t.Errorf("the fault is %v", g.Fault)
			}
		})
	}
}

var scores = []struct {
	game, text string
	// moves is how many stand on the board at the end, and want a part of the fault, or else of the ending.
	moves int
	want  string
}{
	{"chess", "1.e4 e5 2.Bc4 {the\nbishop} 2...Nc6 3.Qh5!? $1 Nf6?? 4.Qxf7 mate 1-0", 7, "White wins (checkmate)"},
	{"chess", "1 e2-e4, e7-e5; 2 Ng1-f3, Nb8-c6; a comment\n3 Bf1-b5 +- Black resigns.", 5, "1-0 by the score"},
	{"chess", "1. e4 e5 2. Sf3 Sc6 3. Lb5 a6 4. L:c6 dc ½–½", 8, "1/2-1/2 by"},
	{"chess", "1. e4 e5 2. Re2 Cf6 3. Rd3 Fc5 4. De2", 7, "Black is to move"},
	{"chess", "\xff\xfe1\x00 \x00e\x004\x00", 1, "Black is to move"},
	{"chess", "1 e2\x96e4 1\x85e5", 2, "White is to move"},
	{"chess", "e2e4 d7d5 e4d5 d8d5 b1c3 d5e5", 6, "in check"},
	{"chess", "1 e4 a6 2 e5 d5 3 exd6 e.p. cxd6e.p.", 5, "3...cxd6e.p.: it is no capture en passant"},
	{"chess", "1 e4 e5 (1...c5 2 Nf3 (2 c3 d5) d6; 1...e6 2 d4) (c6) 2 Nf3 [1 d4] (2...Nc6) (not 2 Qh7 though) Nc6",
		4, "none"},
	{"chess", "1 e4 e5\n(1...c5 2 Nf4) 2 Nf3", 2, "line 2: in a note, 2 Nf4: no knight"},
	{"chess", "1. e4 e5 2. Nf3 Nc6 (2... -- 3. Nxe5 (3. d4) Z0 4. d4) 3. Bb5 *", 5, "none"},
	{"chess", "1. e4 e5 2. Nf3 Nc6 (2... -- 3. Nxe6)", 3, "in a note, 3 Nxe6"},
	{"chess", "1. e4 --", 1, "only in a note"},
	{"chess", "1. e4 f6 2. Qh5+ g6 (2... --)", 3, "leaves Black in check"},
	{"chess", "Ruy Lopez de Segura, 1560\n\n1 e4 e5", 2, "none"},
	{"chess", "1 e4 2 d4", 1, "Black's move 1 is missing"},
	{"chess", "2 e4", 0, "2 is out of step"},
	{"chess", "1 e4 e5 2 Nxf3", 2, "captures nothing"},
	{"chess", "1 e4+", 0, "gives no check"},
	{"chess", "1 e4 f6 2 Qh5#", 2, "not mate, for Black has g6"},
	{"chess", "1 f3 e5 2 g4 Qh4# 3 a3", 4, "the game is over"},
	{"chess", "1 f3 e5 2 g4 Qh4+ 1-0", 4, "on the board it is 0-1"},
	{"chess", "1 e4 stalemate", 1, "not stalemate"},
	{"chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", 8, "third repetition"},
	{"chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 0-1", 8, "0-1 by the score"},
	{"chess", "1 Nc3 Nh6 2 Nd5 Rg8 3 Nxe7 Nf5 4 Nxg8 Ne7 5 Nxe7 Nc6 6 Nxc6 Rb8 7 Rxb8", 12,
		"7 Rxb8: no rook of White can go to b8; perhaps Nxb8"},
	{"chess", "1 e4 better was", 1, `"better" is not a move`},
	{"chess", "1 e4 (e5", 1, "( is not closed"},
	{"chess", "1 e4 {e5", 1, "{ is not closed"},
	{"chess", "1 e4 )", 1, ") has no partner"},
	{"chess", `[Result "0-1"] 1 e4 1-0`, 1, "in the tag as 0-1"},
	{"chess", `[FEN "k7/8/8/8/8/8/8/K6R b"] 1 Kb8 Rh7 2 Ka8`, 3, "none"},
	{"chess", `[FEN "k7/8/8/8/8/8/8/K6R b"] 40 Kb8`, 0, "Black's move 40"},
	{"chess", `[Variant "checkers"] [Options "numbers"] 1. 11-15 22-18 2. 15x22 25x18`, 4, "Black is to move"},
	{"replacement", "1 e4 d5 2 exd5 (a6) Qxd5(h3) 3 Nc3", 5, "none"},
	{"othello", "f5d6c3", 3, "White is to move"},
	{"othello", "1 f5 2 d6 3 c3", 3, "White is to move"},
	{"othello", "1 d3 c3 2 b3 b2 3 f5 a3 4 a1 c1 5... e3", 10, "none"},
	{"progressive-italian", "1 e4; 2 e5, f6; 3 Bc4, Bb3, f3 (3 d4 d5 d6; 4 Bxd6) 4 a5", 7, "none"},
	{"progressive-italian", "1. e4 e5 f6 2. Bc4 Bb3 f3 a5", 7, "none"},
	{"progressive-italian", "1 e4 2 e5 3 d4", 2, "turn 2 has only 1 of its 2 moves"},
	{"progressive-italian", "1 e4 2 e5 f6 d6 3 d4", 3, "move 1 of White's turn"},
	{"avalanche", "1 e4/a6 Nf6/h3 2 Nc3/a5", 6, "Black is to move"},
}

func TestScores(t *testing.T) {
	for _, c := range scores {
		t.Run(c.text[:min(len(c.text), 60)], func(t *testing.T) {
			g := replayOne(t, c.text, replay.Settings{Request: compile.Request{Name: c.game}})
			if g.Match == nil {
				t.Fatal(g.Fault)
			}
			got := g.Ending()
			if g.Fault != nil {
				got = g.Fault.Error()
			}
			if len(g.Match.Made) != c.moves || !strings.Contains(got, c.want) {
				t.Errorf("after %d moves: %s", len(g.Match.Made), got)
			}
		})
	}
}

func TestLenientGoesOn(t *testing.T) {
	g := replayOne(t, "1 e4 d5 3 d5 (3 Ke3) (or 3 e5) Qd5 4 Nc3 Qa9", replay.Settings{Lenient: true})
	if len(g.Slips) != 4 || len(g.Unchecked) != 1 || g.Fault == nil || g.Fault.Move != "4...Qa9" ||
		len(g.Match.Made) != 5 {
		t.Errorf("%v, %v, %v", g.Slips, g.Unchecked, g.Fault)
	}
}

func TestAFaultSpoilsOneGame(t *testing.T) {
	const text = "1 e4 (e5\n[Variant \"none\"]\n*\n[Event \"x]\n1 e4 *\n1 d4 1-0\n[Variant \"Makruk\"]\n1 e4 ; 1 e5\n"
	var lines []int
	for _, g := range replayAll(t, text, replay.Settings{}) {
		if g.Fault == nil {
			lines = append(lines, g.Line)
		}
	}
	if !slices.Equal(lines, []int{6, 7}) {
		t.Errorf("the games at %v replay", lines)
	}
}

func TestNotesAreWrittenAsPGN(t *testing.T) {
	const position = `[SetUp "1"] [FEN "k7/8/8/8/8/8/8/K6R b - - 3 40"] `
	for text, want := range map[string]string{
		"{a} 1 e4!? $3 {b} e5± (1...c5 2 Sf3 (2 c3) d6; 1...e6) 2 Sf3": "{a} 1. e4!? $3 {b} 1... e5 $16 " +
			"(1... c5 2. Nf3 (2. c3) 2... d6) (1... e6) 2. Nf3 *",
		"1 e4 e5 2 Nf3 [1 d4] (2...Nc6) (not 2 Qh7) Black resigns": "1. e4 (1. d4) 1... e5 2. Nf3 {2...Nc6} " +
			"{not 2 Qh7} {Black} {resigns} 1-0",
		"1 e4 e5 (1...-- 2 d4 (2 c3))":                 "1. e4 e5 (1... -- 2. d4 (2. c3)) *",
		"1 f3 e5 2 g4 Qh4# *":                          "1. f3 e5 2. g4 Qh4# 0-1",
		position + "Kb8 Rh7":                           `b - - 3 40"] 40... Kb8 41. Rh7 *`,
		`[FEN "k7/8/8/8/8/8/8/K6R b"] 7...Kb8 8 Rh7 *`: `b - - 0 7"] [SetUp "1"] 7... Kb8 8. Rh7 *`,
	} {
		g := replayOne(t, text, replay.Settings{})
		if g.Fault != nil {
			t.Fatalf("%s: %v", text, g.Fault)
		}
		written := g.PGN()
		if !strings.HasSuffix(strings.Join(strings.Fields(written), " "), want) {
			t.Errorf("%s is written as\n%s", text, written)
		}
		if again := replayOne(t, written, replay.Settings{}); again.Fault != nil || again.PGN() != written {
			t.Errorf("%v in\n%s", again.Fault, written)
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"1 e4 " + strings.Repeat("(1 d4 ", 50000):                 "nested too deeply: the limit is 100",
		"1 e4 (" + strings.Repeat("-- ", replay.MaxMoves+1) + ")": "the limit is 20000 single moves",
	} {
		if g := replayOne(t, text, replay.Settings{}); g.Fault == nil || !strings.Contains(g.Fault.Why, want) {
			t.Errorf("the fault is %v", g.Fault)
		}
	}
}

func TestEveryGameReadsItsFENWithCounters(t *testing.T) {
	for _, d := range variant.Catalogue() {
		m := begin(t, d.Name, "")
		record := replay.Record{Counters: pgn.Counters{Move: 9}}
		m.Make(m.Moves(nil)[0])
		text := record.PGN(m, "")
		g := replayOne(t, text, replay.Settings{})
		if g.Fault != nil || len(strings.Fields(g.Tag("FEN"))) < 6 || g.Match.Key() != m.Key() {
			t.Errorf("%v in\n%s", g.Fault, text)
		}
	}
}

func FuzzReplay(f *testing.F) {
	games := variant.Catalogue()
	for _, c := range scores {
		d, _ := variant.Called(c.game)
		f.Add(c.text, uint8(slices.Index(games, d)), false)
	}
	for _, c := range dialects {
		d, _ := variant.Called(c.game)
		f.Add(c.text, uint8(slices.Index(games, d)), false)
	}
	f.Add("1 O-O/He1 N@g5 b1~c1 Qxd5(e6) d4xf6xh8 h8(Q)", uint8(0), true)
	f.Fuzz(func(t *testing.T, text string, game uint8, lenient bool) {
		name := games[int(game)%len(games)].Name
		for word := range strings.FieldsSeq(text[:min(len(text), 60)]) {
			m := begin(t, name, "")
			if move, err := replay.Read(m, word); err == nil && !slices.Contains(m.Moves(nil), move) {
				t.Fatalf("%s is read as an illegal move", word)
			}
		}
		for _, g := range replayAll(t, text, replay.Settings{Request: compile.Request{Name: name}, Lenient: lenient}) {
			if g.Fault != nil {
				if g.Fault.Line < 1 || g.Fault.Why == "" {
					t.Fatalf("a fault says %v", g.Fault)
				}
			} else if again := replayOne(t, g.PGN(), replay.Settings{}); again.Fault != nil ||
				again.Match.Key() != g.Match.Key() {
				t.Fatalf("%v in\n%s", again.Fault, g.PGN())
			}
		}
	})
}
