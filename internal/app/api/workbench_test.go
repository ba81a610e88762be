package api

import (
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/workbench"
)

func TestASurveyTakesNoRivalOnTrust(t *testing.T) {
	p := visit(t, time.Minute)
	for _, c := range []struct {
		moves, rival string
		known        int
		sound        workbench.Answer
	}{
		{"1.e4 e5 2.d4 a6", "1.d4 e5 2.e4", 3, workbench.No},
		{"1.e4 e5", "1.e4", 1, workbench.Yes},
		{"1.e4 e5", "1.d4", 1, workbench.Yes},
		{"1.e4 e5", "no moves", 1, workbench.Yes},
	} {
		request := surveyRequest{Game: benchGame{Moves: c.moves}, Known: c.known, Rivals: []string{c.rival}}
		tested := itemsTold[surveyedMove](p, "survey", request)
		if len(tested) != 1 || tested[0].Sound != c.sound {
			t.Errorf("%s beside %s: %+v", c.moves, c.rival, tested)
		}
	}
}

func TestAProblemNamesItsArrayOnlyOnRequest(t *testing.T) {
	p := visit(t, time.Minute)
	for _, namesArray := range []bool{false, true} {
		game := benchGame{Condition: "Circe", Array: "NRBQKBNR", NamesArray: namesArray}
		made := ask[workbenchAnswer](p, "workbench", workbenchRequest{Game: game, Play: "Sa1-b3"})
		request := writtenGameRequest{typed{Text: made.Problem}, "NRBQKBNR: 1.Sb3"}
		if again := ask[benchGame](p, "writtengame", request); again != made.Game || again.NamesArray != namesArray {
			t.Errorf("%+v has become %+v", made.Game, again)
		}
	}
}
