package api

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/play"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func TestEveryListedGameBeginsAndHasItsRules(t *testing.T) {
	p := visit(t, time.Minute)
	for _, listed := range ask[play.List](p, "games", struct{}{}).Games {
		begun := ask[play.Beginning](p, "newgame", play.Draft{Game: listed.Name}).Match
		d, _ := variant.Called(listed.Name)
		for _, man := range ask[play.Rules](p, "gamerules", begun).Men {
			if man.Move == "" || man.White == man.Black || (man.Diagram == "") != d.Fills {
				t.Errorf("%s does not show its %s", listed.Name, man.Name)
			}
		}
	}
}

func TestANewGameLeavesNothingToChance(t *testing.T) {
	p := visit(t, time.Minute)
	draft := play.Draft{Game: "chess960", Fairies: []play.AddedPiece{{Piece: "N", Replaces: "rook"}, {Piece: "G"}}}
	begun := ask[play.Beginning](p, "newgame", draft)
	r := begun.Match
	if len(r.Options) != 1 || !slices.Equal(r.Pieces, []string{"A=N", "G=G"}) || strings.Count(r.FEN, "A") != 2 {
		t.Errorf("the game is %+v", r)
	}
	if now := ask[play.Standing](p, "play", r); now.Board != begun.Board || len(now.Facts) > 0 {
		t.Errorf("it begins at %s, with %v", now.FEN, now.Facts)
	}
}

func TestAProblemBecomesAGame(t *testing.T) {
	p := visit(t, time.Minute)
	for text, want := range map[string]string{
		"Pieces White Ke1 Rh1 Ga2 Black Ka8 Stipulation h#2 Condition Circe": "k7/8/8/8/8/8/G7/4K2R b K -",
		"Game makruk\nPieces White Ke1 Rh1 Black Ka8 Stipulation #2":         "k7/8/8/8/8/8/8/4K2R w - -",
		"Game pocketknight\nFEN k7/8/8/8/8/8/8/4K3[N] w\nStipulation #2":     "k7/8/8/8/8/8/8/4K3[N] w - -",
	} {
		draft := ask[play.Draft](p, "problemgame", typed{Text: text})
		if now := ask[play.Standing](p, "play", ask[play.Beginning](p, "newgame", draft).Match); now.FEN != want {
			t.Errorf("%s begins at %s", text, now.FEN)
		}
	}
	neutral := typed{Text: "Pieces White Ke1 Neutral Rh1 Black Ka8 Stipulation #2"}
	if _, err := call[play.Draft](p, "problemgame", neutral); err == nil {
		t.Error("a neutral rook is dropped in silence")
	}
}

func TestTheStateOfAGameIsSaidInWords(t *testing.T) {
	p := visit(t, time.Minute)
	for _, c := range []struct{ game, fen, moves, fact string }{
		{"3check", "", "e2e4 f7f6 d1h5", "Checks still needed to win: White 2, Black 3."},
		{"makruk", "k7/8/8/8/8/8/8/4K2R b", "a8b8", "The count stands at 4. The game is drawn when it passes 16."},
		{"progressive-italian", "", "e2e4 e7e5 d7d6", "3 moves are left in this turn."},
		{"taxi", "", "g1f3", "White 16, Black 16."},
		{"melting", "", "g1f3", "f3 has 1."},
		{"thin-ice", "", "e2e4", "ringed squares: e3."},
	} {
		match := play.Match{Game: c.game, FEN: c.fen, Moves: strings.Fields(c.moves)}
		facts := ask[play.Standing](p, "play", match).Facts
		if len(facts) != 1 || !strings.HasSuffix(facts[0], c.fact) {
			t.Errorf("%s says %q", c.game, facts)
		}
	}
}

func TestAnAnswerDoesNotShowKelpiesSecret(t *testing.T) {
	p := visit(t, time.Minute)
	var answers []string
	for _, royal := range []string{"b8", "d8"} {
		r := playRequest{Match: play.Match{Game: "mysterious-royal", Moves: []string{"f1", royal}}, Opponent: "black"}
		now := ask[play.Standing](p, "play", r)
		now.Moves = nil
		text, _ := json.Marshal(now)
		answers = append(answers, string(text))
	}
	if answers[0] != answers[1] || !strings.Contains(answers[0], "White's royal man stands on f1.") {
		t.Errorf("the answers are\n%s\n%s", answers[0], answers[1])
	}
}

func TestTablesSayWhichRulesTheyLeaveOut(t *testing.T) {
	p := visit(t, time.Minute)
	for game, want := range map[string]int{"chess": 0, "makruk": 1, "xiangqi": 1} {
		r := tableRequest{Match: play.Match{Game: game}, Material: "KvK"}
		if caveats := ask[play.TableAnswer](p, "table", r).Caveats; len(caveats) != want {
			t.Errorf("%s has the caveats %q", game, caveats)
		}
	}
}

func TestHolesInTheIceAreDrawn(t *testing.T) {
	match := play.Match{Game: "thin-ice", Options: []string{"holes=e4"}}
	now := ask[play.Standing](visit(t, time.Minute), "play", match)
	if !strings.Contains(now.Board, `data-unit="e4"`) {
		t.Error("e4 looks like any square")
	}
}

func TestEveryGameIsPlayedByItsChoices(t *testing.T) {
	p, rng := visit(t, time.Minute), rand.New(rand.NewPCG(scatter.Seed(), 0))
	for _, d := range variant.Catalogue() {
		r := playRequest{Match: play.Match{Game: d.Name}}
		for ply := range 6 {
			now := ask[play.Standing](p, "play", r)
			if len(now.Legal) == 0 {
				if ply < 3 {
					t.Errorf("%s has no move after %v", d.Name, now.Moves)
				}
				break
			}
			for _, c := range now.Legal {
				for _, square := range []string{c.From, c.To} {
					if square != "" && !strings.Contains(now.Board, `data-square="`+square+`"`) {
						t.Errorf("%s: %s needs %s, which is not drawn", d.Name, c.Spelling, square)
					}
				}
			}
			r.Moves, r.Seconds = append(now.Moves, now.Legal[rng.IntN(len(now.Legal))].Spelling), 0
			if ply == 0 {
				r.Seconds = 0.005
			}
		}
	}
}

func TestPlayAndTableTakeConditions(t *testing.T) {
	p := visit(t, time.Minute)
	game := play.Match{Game: "chess960", Options: []string{"array=518"}, Condition: "Circe"}
	game.Moves = []string{"e2e4", "d7d5", "e4d5"}
	now := ask[play.Standing](p, "play", playRequest{Match: game})
	if !strings.HasPrefix(now.FEN, "rnbqkbnr/pppppppp/8/3P4/") || !strings.Contains(now.PGN, `[Condition "Circe"]`) {
		t.Errorf("the game stands at %s, with the score\n%s", now.FEN, now.PGN)
	}
	for _, condition := range []string{"Circe", "Madrasi"} {
		r := tableRequest{Match: play.Match{Game: "chess", Condition: condition}, Material: "KvK"}
		report := ask[play.TableAnswer](p, "table", r).Report
		if !strings.HasPrefix(report, "KvK in Chess "+condition) {
			t.Errorf("under %s the report is %s", condition, report)
		}
	}
}
