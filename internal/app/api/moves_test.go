package api

import (
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/played"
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
		read := ask[played.Typed](p, "typedmoves", typedMovesRequest{typed: typed, Moves: solution})
		shown := ask[played.Solution](p, "moves", movesRequest{typed: typed, Lines: read.Lines})
		if shown.Solution != solution || len(read.Left)+len(shown.Faults) > 0 {
			t.Errorf("%s: %q, without %q and %q", text, shown.Solution, read.Left, shown.Faults)
		}
	}
}

func TestMovesOfALostTwinAreNamed(t *testing.T) {
	lines := []played.Line{{Start: "b false -1", Moves: []string{"Ra1-a6"}}}
	request := movesRequest{typed: typed{Text: morphy}, Lines: lines}
	shown := ask[played.Solution](visit(t, time.Minute), "moves", request)
	if len(shown.Faults) != 1 || len(shown.Lines) != 0 {
		t.Errorf("the faults are %q, and the lines %v", shown.Faults, shown.Lines)
	}
}
