package replay_test

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

func from(fen string) string { return `[FEN "` + fen + `"] ` }

var (
	// The ending and the put-back games of Salvadori and Galvin are from Variant Chess 56.
	// The other scores are model-labelled.
	xiangqiEnding = from("3akab2/9/4b1n2/p3p4/3n2pcp/P1P2N1R1/2C1P3P/N7B/9/2B1KA3 b - - 0 17")
	putBack       = "1 e3 2 d5 Nc6 3 Qf3 Qxd5 (e6) Qxd8+ (b8) 4 Kxd8 (d1) Kd7 Nf6 a5 "
	galvin        = putBack + "5 Ba6 Bxb7 (a7) Bxa8 (d8) Qf3 "
	checkersStart = "1 f6-e5 e3-d4 2 g7-f6 f2-e3 3 h8-g7 g1-f2 4 f6-g5 "
	tandem        = from("3k5/4P4/2r1P4/4P4/2r6/7R1/9/7R1/9/4K4 w")
	gates         = "r3k2r/8/8/8/8/8/8/R3K2R"
)

// dialects has scores as others write them, each with the same in kelpie's own way.
var dialects = []struct{ game, text, same string }{
	{"3check", from("4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0") + "1. Ra8# 1-0",
		from("4k3/8/8/8/8/8/8/R3K3 w - - 1+3") + "Ra8+"},
	{"antichess", from("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1") + "1. e3 *", "e3"},
	{"antichess", from("8/8/8/8/8/8/r7/R7 w - -") + "1. Rxa2# 0-1", from("8/8/8/8/8/8/r7/R7") + "Rxa2"},
	{"antichess", `[Variant "suicide"] e3`, `[Options "stalemate=fewer"] e3`},
	{"chess", `[Variant "normal"] e4`, "e4"},
	{"makruk", from("8/8/8/3k4/8/8/1S6/R3K3 b - 32 10 60") + "60... Kd6",
		`[Options "count=5/16"]` + from("8/8/8/3k4/8/8/1S6/R3K3 b") + "Kd6"},
	{"makruk", from("8/8/M~7/3k4/8/8/1S6/M3K3 w - - 0 1") + "*", from("8/8/M7/3k4/8/8/1S6/M3K3") + "*"},
	{"pocketknight", from("4k3/8/8/8/8/8/8/4K3/Nn w - - 0 1") + "N@a1", from("4k3/8/8/8/8/8/8/4K3[Nn]") + "N@a1"},
	{"seirawan", from(gates+"[Hh] w AEHeh - 0 1") + "O-O/He1", from(gates+"[Hh] w KQk -") + "e1g1h"},
	{"xiangqi", from("4k4/8R/9/9/9/9/9/9/9/rhEA1K3 r") + "*", from("4k4/8R/9/9/9/9/9/9/9/rnBA1K3 w") + "*"},
	{"xiangqi", "1.g3g4 b9c7 2.h0g2 (2.b0c2 a9b9) *", "g4g5 b10c8 h1g3"},
	{"xiangqi", `[Format "ICCS"] 1. H2-E2 H9-G7 2. E2-E6`, "h3e3 h10g8 e3e7"},
	{"xiangqi", "1. C2=5 H8+7 2.H2+3 r9.8 3. R1.2 p7+1 4. E7+9 A4+5 5. C5+4! n7+5 6. R2+6 C2-1",
		"h3e3 h10g8 h1g3 i10h10 i1h1 g7g6 c1a3 d10e9 e3e7 g8e7 h1h7 b8b9"},
	{"xiangqi", tandem + "1. +R=1 R-=2 2. R2+1", tandem + "h5i5 c8b8 h3h4"},
	{"xiangqi", tandem + "1. R-.1 +r+2 2. 25=6", tandem + "h3i3 c6c4 e8d8"},
	{"xiangqi", tandem + "1. -P=4", tandem + "e7f7"},
	{"xiangqi", xiangqiEnding + "17...Pg5 18 RxP", xiangqiEnding + "g6g5 h5g5"},
	{"chess", "1 e4 d5 2 PxP c6 3 dxP a6 4 PxP a5 5 PxR=Q", "e4 d5 exd5 c6 dxc6 a6 cxb7 a5 bxa8=Q"},
	{"chess", "1 e4 (1 0000 e5) (1 @@@@ d5) e5 2 Qh5 and mates", "e4 e5 Qh5"},
	{"chess", "1 f3 e5 2 g4 Qh4 (2...d5) mate", "f3 e5 g4 Qh4#"},
	{"checkers", checkersStart + "d4^f6^h8", checkersStart + "d4xf6xh8"},
	{"checkers", "1. 11-15 22-18 2. 15^22", "11-15 22-18 15x22"},
	{"marseillais", "1 a4/Ra3 e5/Qh4 2 Nf3/Nxh4", "a4 Ra3 e5 Qh4 Nf3 Nxh4"},
	{"marseillais", "1 e4/Be2 a6/a5 2 Nf3/O-O", "e4 Be2 a6 a5 Nf3 O-O"},
	{"progressive-putback", galvin + "Qxc6 (b6) mate", galvin + "Qxc6@b6#"},
	{"tic-tac-toe", "1 Oc2 Xa2 2 Oc1 xc3", "c2 a2 c1 c3"},
	{"othello", "1 Bf5 Wd6", "f5 d6"},
}

func inGame(name string) replay.Settings {
	return replay.Settings{Request: compile.Request{Name: name}}
}

func TestDialects(t *testing.T) {
	state := func(t *testing.T, game, text string) string {
		g := replayOne(t, text, inGame(game))
		if g.Fault != nil {
			t.Fatalf("%v in %s", g.Fault, text)
		}
		now := g.Match.Now()
		return g.Match.FEN(now) + " " + strings.Join(g.Match.Words(now.Options), " ")
	}
	for _, c := range dialects {
		t.Run(c.game, func(t *testing.T) {
			want := state(t, c.game, c.same)
			if got := state(t, c.game, c.text); got != want {
				t.Errorf("%s gives %s, not %s", c.text, got, want)
			}
			if written := replayOne(t, c.text, inGame(c.game)).PGN(); state(t, "chess", written) != want {
				t.Errorf("%s is written as another game:\n%s", c.text, written)
			}
		})
	}
}

func TestWhatAFENGivesInVainIsNoted(t *testing.T) {
	for text, want := range map[string]string{
		from("k7/8/8/8/8/8/8/4K2R w K"):                                      "Makruk has no castling",
		`[Options "counting=no"]` + from("k7/8/8/8/8/8/8/4K2R w - 32 10 60"): "count is dropped",
	} {
		g := replayOne(t, text+"*", inGame("makruk"))
		if g.Fault != nil || !strings.Contains(strings.Join(g.Dropped(), ""), want) {
			t.Errorf("%s has the fault %v and the notes %q", text, g.Fault, g.Dropped())
		}
	}
}

func TestFaultsInDialects(t *testing.T) {
	for _, c := range []struct{ game, text, want string }{
		{"chess", "1 e4 d5 2 c4 f5\n3 PxP", "line 2: 3 PxP: it is ambiguous, and may be"},
		{"chess", "1 e4 d5 2 PxN", "no pawn of White can capture any knight"},
		{"xiangqi", tandem + "\n1. R2=1", "line 2: 1 R2=1: it is ambiguous, and may be"},
		{"xiangqi", "1. C3=5", "White has no cannon on his file 3, which is the g-file"},
		{"xiangqi", "1. +C=5", "no such cannon among several on one file"},
		{"xiangqi", "1. H2+4", "g1"},
		{"xiangqi", "1. R1-1", "the chariot on i1 has no such move"},
		{"xiangqi", "1. h2e2 h9g7 2. h0h5", "2 h0h5"},
		{"tic-tac-toe", "1 Oc2 Oa2", "O is White's mark, and Black is to move"},
		{"progressive-putback", putBack + "5 Nf3 Nd4 Nxc6 (d6) Bb5 Nxb8 (d8) mate",
			"not mate, for Black has Rxb8@c6"},
		{"makruk", from("rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w DEde - 0 1") + "*", "not supported"},
		{"makruk", from("8/8/8/3k4/8/8/1S6/R3K3 b - 33 10 60") + "*", "not the limit and the count"},
	} {
		if g := replayOne(t, c.text, inGame(c.game)); g.Fault == nil || !strings.Contains(g.Fault.Error(), c.want) {
			t.Errorf("%s has the fault %v, without %q", c.text, g.Fault, c.want)
		}
	}
}
