package api

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func TestEveryGameIsPlayedByItsChoices(t *testing.T) {
	p, rng := visit(t, time.Minute), rand.New(rand.NewPCG(scatter.Seed(), 0))
	for _, d := range variant.Catalogue() {
		r := playRequest{match: match{Game: d.Name}}
		for ply := range 6 {
			now := ask[standing](p, "play", r)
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
	game := match{Game: "chess960", Options: []string{"array=518"}, Condition: "Circe"}
	game.Moves = []string{"e2e4", "d7d5", "e4d5"}
	now := ask[standing](p, "play", playRequest{match: game})
	if !strings.HasPrefix(now.FEN, "rnbqkbnr/pppppppp/8/3P4/") || !strings.Contains(now.PGN, `[Condition "Circe"]`) {
		t.Errorf("the game stands at %s, with the score\n%s", now.FEN, now.PGN)
	}
	for _, condition := range []string{"Circe", "Madrasi"} {
		r := tableRequest{match: match{Game: "chess", Condition: condition}, Material: "KvK"}
		if report := ask[tableAnswer](p, "table", r).Report; !strings.HasPrefix(report, "KvK in Chess "+condition) {
			t.Errorf("under %s the report is %s", condition, report)
		}
	}
}
