package replay_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
)

func begin(t testing.TB, name, fen string) *variant.Match {
	t.Helper()
	m, err := compile.Request{Name: name, FEN: fen, InPlay: true}.Begin()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRandomGamesAreReadAsWritten(t *testing.T) {
	rounds := uint64(2)
	if cases.Slow() {
		rounds = 20
	}
	for _, d := range variant.Catalogue() {
		t.Run(d.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range rounds {
				m, random := begin(t, d.Name, ""), rand.New(rand.NewPCG(seed, 2))
				var texts []string
				for moves := m.Moves(nil); len(moves) > 0 && len(m.Made) < 100; moves = m.Moves(nil) {
					move := moves[random.IntN(len(moves))]
					for _, text := range []string{replay.Short(m, move), m.Spelling(move)} {
						if got, err := replay.Read(m, text); got != move {
							t.Fatalf("%s is not read as %s in %s: %v", text, m.Spelling(move), m.FEN(m.Now()), err)
						}
					}
					// What is refused must be explained without harm to the position.
					if key := m.Key(); len(texts) > 0 {
						_, _ = replay.Read(m, texts[random.IntN(len(texts))])
						if m.Key() != key {
							t.Fatalf("reading has changed %s", m.FEN(m.Now()))
						}
					}
					texts = append(texts, replay.Short(m, move))
					m.Make(move)
				}
				var record replay.Record
				record.Tags.Set("Event", `a "quoted\" name]`)
				pgn := record.PGN(m, "")
				g := replayOne(t, pgn, replay.Settings{})
				if g.Fault != nil || !slices.Equal(g.Match.Keys(), m.Keys()) ||
					g.Tag("Event") != `a "quoted\" name]` || g.PGN() != pgn {
					t.Fatalf("%v in\n%s", g.Fault, pgn)
				}
			}
		})
	}
}

func TestShort(t *testing.T) {
	for _, c := range []struct{ game, fen, spelling, want string }{
		{"chess", "k7/8/8/8/8/8/8/KN3N2 w", "b1d2", "Nbd2"},
		{"chess", "k7/8/8/8/8/1N6/8/KN6 w", "b1d2", "N1d2"},
		{"chess", "k7/8/8/8/8/1N6/8/KN3N2 w", "b1d2", "Nb1d2"},
		{"chess", "k3r3/3P4/1K6/8/8/8/8/8 w", "d7e8q", "dxe8=Q#"},
		{"chess", "3k4/8/8/8/8/8/8/R3K3 w Q", "e1c1", "O-O-O+"},
		{"chess", "k7/8/8/3pP3/8/8/8/K7 w - d6", "e5d6", "exd6"},
		{"replacement", "k7/8/8/3p4/8/5Q2/8/K7 w", "f3d5@c6", "Qxd5@c6"},
		{"seirawan", "", "g1f3h", "Nf3/H"},
		{"seirawan", "k7/8/8/8/8/8/8/4K2R[H] w K -", "h1e1h", "O-O/Hh1+"},
		{"pocket-knight", "", "N@g5", "N@g5"},
		{"pocket-knight", "", "g1f3", "Nf3"},
		{"checkers", "", "f6-e5", "f6-e5"},
	} {
		t.Run(c.want, func(t *testing.T) {
			m := begin(t, c.game, c.fen)
			if got := replay.Short(m, m.Spelt(c.spelling)); got != c.want {
				t.Errorf("%s is written %s", c.spelling, got)
			}
		})
	}
}

// A want with a space is a part of the error, and any other the spelling.
func TestRead(t *testing.T) {
	const promotion, putBack = "k3r3/3P4/8/8/8/8/8/K7 w", "k7/8/8/3p4/8/5Q2/8/K7 w"
	const gates, jumps = "k7/8/8/8/8/8/8/4K2R[HE] w K -", "8/8/8/2m1m3/8/2m1m3/3K4/8 w"
	for _, c := range []struct{ game, fen, texts, want string }{
		{"chess", "", "Nf3 nf3 Ng1-f3 Ng1–f3 g1f3 G1F3 g1-f3 Sf3 Cf3 ♘f3 Nf3!? Nf3+ Ngf3 N-f3", "g1f3"},
		{"chess", promotion, "dxe8=N dxe8N de8(N) de=N d:e8S d7e8n d7xe8=♘", "d7e8n"},
		{"chess", promotion, "dxe8", "ambiguous, and may be dxe8="},
		{"chess", promotion, "d8=K", "the pawn cannot become a king"},
		{"chess", "", "e4=Q", "no promotion"},
		{"chess", "k7/8/8/8/8/8/8/4K2R w K", "O-O 0-0 o-o e1g1 Ke1-g1", "e1g1"},
		{"chess", "k7/8/8/8/8/8/8/4K2R w -", "O-O", "lost the right"},
		{"chess", "k4r2/8/8/8/8/8/8/4K2R w K", "O-O", "would be in check on f1"},
		{"chess", "k3r3/8/8/8/8/8/8/4K2R w K", "O-O", "in check may not castle"},
		{"chess", "", "O-O", "blocked by the bishop on f1"},
		{"makruk", "", "O-O", "has no castling"},
		{"makruk", "", "Ec2 Sc2 Bc2", "c1c2"},
		{"makruk", "", "e5", "no pawn of White can go to e5"},
		{"chess", "k7/8/8/8/8/8/8/KN3N2 w", "Nd2", "may be Nbd2 or Nfd2"},
		{"chess", "k7/8/8/8/8/8/8/KN3N2 w", "Qd2", "White has no queen"},
		{"chess", "", "Nce2", "no knight on the c-file"},
		{"chess", "", "Bc4", "the bishop on f1 is blocked by the pawn on e2"},
		{"chess", "", "Nd2", "the pawn on d2 is White's own"},
		{"chess", "", "exd3", "nothing to capture on d3"},
		{"chess", "", "Nf6", "Black could play it"},
		{"chess", "", "Ni3 e9", "not on the board"},
		{"chess", "", "Zf3", "Z is no man"},
		{"chess", "", "hello", "not a move"},
		{"chess", "k7/8/8/8/8/8/8/KN5r w", "Nc3", "exposes White to check"},
		{"chess", "k7/8/8/8/8/8/1N6/K6r w", "Nc4", "leaves White in check"},
		{"chess", "k7/1Q6/1K6/8/8/8/8/8 b", "Kb8", "over: White wins"},
		{"antichess", "k7/8/8/3p4/4P3/8/8/K7 w", "e5", "capture is compulsory"},
		{"replacement", putBack, "Qxd5(e6) Qxd5@e6 Qxd5(Pe6) QxPd5(P@e6) Qxd5[+Pe6] f3d5@e6", "f3d5@e6"},
		{"replacement", putBack, "Qxd5(e8)", "cannot be put back on e8"},
		{"replacement", putBack, "Qxd5", "is ambiguous"},
		{"optional-replacement", putBack, "Qxd5", "f3d5"},
		{"seirawan", "", "Nf3/H Nf3H Nf3(H) Ng1-f3/H", "g1f3h"},
		{"seirawan", "", "Nf3", "g1f3"},
		{"seirawan", "", "e4/H", "no hawk can enter"},
		{"seirawan", gates, "O-O/He1 0-0/He1", "e1g1h"},
		{"seirawan", gates, "O-O/Eh1", "h1e1e"},
		{"seirawan", gates, "O-O/H", "is ambiguous"},
		{"pocket-knight", "", "N@g5 N*g5 n@g5 Ng5", "N@g5"},
		{"pocket-knight", "", "Nf3 Sf3 Ng1-f3", "g1f3"},
		{"pocket-knight", "", "N@f3 N*f3", "N@f3"},
		{"pocket-knight", "", "N@g7", "g7 is not empty"},
		{"chess", "", "N@g5", "no such man in hand"},
		{"switching", "", "b1~c1 c1~b1 Nb1<>Bc1 Bc1↔Nb1", "b1~c1"},
		{"xiangqi", "", "Hc3 Nc3", "b1c3"},
		{"xiangqi", "", "Ece3", "c1e3"},
		{"xiangqi", "", "Ge2", "e1e2"},
		{"xiangqi", "", "Cxb10", "b3b10"},
		{"checkers", "", "f6-e5 f6e5 11-15", "f6-e5"},
		{"checkers", "", "11-33", "no square has the number 33"},
		{"checkers", jumps, "d2xd2", "is ambiguous"},
		{"checkers", jumps, "d2xb4xd6xd2 d2:b4:d6:f4:d2", "d2xb4xd6xf4xd2"},
		{"checkers", jumps, "d2-c1", "capturing is compulsory"},
		{"othello", "", "F5 f5", "f5"},
		{"othello", "", "a1", "must outflank"},
	} {
		t.Run(c.game+" "+c.texts, func(t *testing.T) {
			m := begin(t, c.game, c.fen)
			for text := range strings.FieldsSeq(c.texts) {
				if move, err := replay.Read(m, text); err != nil &&
					(!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)) {
					t.Errorf("%s: %v", text, err)
				} else if err == nil && m.Spelling(move) != c.want {
					t.Errorf("%s is read as %s", text, m.Spelling(move))
				}
			}
		})
	}
}
