package api

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/past"
	"github.com/kelpie-chess/kelpie/internal/app/screen"
)

func TestLastMovesWithFairyUnitsAreOpen(t *testing.T) {
	request := typed{Text: "Pieces White Kc1 Gh2 Black Ka1 Pa2 Stipulation #1"}
	findings := itemsTold[past.Finding](visit(t, time.Minute), "retro", request)
	if findings[0].Answer != past.NotJudged {
		t.Errorf("legality is %+v", findings[0])
	}
	moves := findings[len(findings)-1].LastMoves
	if len(moves) == 0 || slices.ContainsFunc(moves, func(m past.LastMove) bool { return !m.Open }) {
		t.Errorf("the last moves are %+v", moves)
	}
}

func TestAGameEndsInTheDiagram(t *testing.T) {
	p := visit(t, time.Minute)
	for _, rules := range []string{"#1", "#1 Condition Chess960", "#1 Condition Madrasi", "-1 & #1 Condition Proca"} {
		text := "Forsyth rsbqkbsr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RSBQKBSR\nStipulation " + rules
		twin := typedTwin{typed: typed{Text: text}}
		legality := itemsTold[past.Finding](p, "retro", twin)[0]
		if legality.Answer != "legal" {
			t.Fatalf("%q is %+v", rules, legality)
		}
		alone, _, _ := twin.alone()
		if end, _, err := legality.Proof.End(alone.Diagram.Geometry); err != nil || *end != alone.Diagram {
			t.Errorf("the game of %q ends elsewhere (%v)", rules, err)
		}
	}
}

func TestALineMustStayOnTheBoard(t *testing.T) {
	request := map[string]any{"text": morphy, "start": []any{map[string]int{"Square": 200}}}
	_, err := call[screen.Picture](visit(t, time.Minute), "retroStep", request)
	if !errors.Is(err, past.ErrOffTheBoard) {
		t.Errorf("the error is %v", err)
	}
}

func TestAnUnprovedLastMoveIsOpenInEachLanguage(t *testing.T) {
	p := visit(t, time.Minute)
	for _, text := range []string{"Pieces White Kc1 Gh2 Black Ka1 Pa2", "Steine Weiss Kc1 Gh2 Dh5 Schwarz Ka1 Ba2"} {
		j, _ := p.service.jobs.find(ask[ticket](p, "retro", typed{Text: text}))
		<-j.ended
		moves := 0
		for _, item := range j.hear(0).Items {
			for _, move := range item.(past.Finding).LastMoves {
				moves++
				if !move.Open {
					t.Fatalf("%s: %s is said to be proved", text, move.Moves[0].Text)
				}
			}
		}
		if moves == 0 {
			t.Errorf("%s has no last moves", text)
		}
	}
}
