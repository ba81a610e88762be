package api

import (
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/workbench"
)

func TestTypedMovesAreWrittenAsTheyWereMeant(t *testing.T) {
	p := visit(t, time.Minute)
	const rook = "Pieces White Kb6 Rh1 Black Ka8 "
	for text, solution := range map[string]string{
		rook + "Stipulation #2": "1.Rh2! (2.Rh8#)\n  1...Kb8 2.Rh8#",
		"Pieces White Kb6 Rh1 Black Ka8 Pg7 Stipulation #3": "1.Rh2! threat:\n  2.Rc2\n    2...g6 3.Rc8#\n" +
			"    2...g5 3.Rc8#/Rc7\n  1...Kb8 2.Rh8#",
		rook + "Stipulation h#2":                                       "1.Kb8 Rh2 2.Ka8 Rh8#\n1.Kb8 Rh3 2.Ka8 Rh8#",
		rook + "Stipulation h#1":                                       "Set play:\n1...Rh8#\n1.Kb8 Rh8#",
		rook + "Stipulation ser-h#2":                                   "1.Kb8 2.Ka8 Rh8#",
		rook + "Stipulation +":                                         "1.Rh2!\n  1...Kb8 2.Rh8#",
		rook + "Stipulation #1 Twin Move h1 g1":                        "a)\n1.Rh8#!\nb) wRh1-->g1\n1.Rg8#!",
		"Pieces White Kh8 Black Kf7 Ra1 Stipulation h#1 Option Duplex": "1.Kh7 Rh1#",
	} {
		typed := typed{Text: text}
		read := ask[typedMovesAnswer](p, "typedmoves", typedMovesRequest{typed: typed, Moves: solution})
		shown := ask[movesAnswer](p, "moves", movesRequest{typed: typed, Lines: read.Lines})
		if shown.Solution != solution || len(read.Left)+len(shown.Faults) > 0 {
			t.Errorf("%s: %q, without %q and %q", text, shown.Solution, read.Left, shown.Faults)
		}
	}
}

func TestMovesOfALostTwinAreNamed(t *testing.T) {
	lines := []playedLine{{Start: "b false -1", Moves: []string{"Ra1-a6"}}}
	request := movesRequest{typed: typed{Text: morphyText}, Lines: lines}
	shown := ask[movesAnswer](visit(t, time.Minute), "moves", request)
	if len(shown.Faults) != 1 || len(shown.Lines) != 0 {
		t.Errorf("the faults are %q, and the lines %v", shown.Faults, shown.Lines)
	}
}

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
		all, _ := call[struct{ Items []surveyedMove }](p, "watch", ask[ticket](p, "survey", request))
		var tested []surveyedMove
		for _, heard := range all {
			tested = append(tested, heard.Items...)
		}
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
