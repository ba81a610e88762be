package json

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func TestProofGame(t *testing.T) {
	p, err := popeye.NewReader(strings.NewReader(`Pieces White Ka1 Stipulation ser-a=>b1 Pieces Undefined a2
		Condition Chess960 230 Constraint a1 AtMost 1`)).Next()
	if err != nil {
		t.Fatal(err)
	}
	parts, _ := p.Parts()
	game := problem.Line{Solution: true, Steps: []problem.Step{{
		Move: board.Move{Piece: board.Piece{Kind: board.King}, To: 8}, Goals: []problem.GoalKind{problem.AToB},
	}}}
	var out strings.Builder
	w := &Writer{Out: &out, NoTimes: true}
	if err = w.Begin(p); err != nil {
		t.Fatal(err)
	}
	for _, event := range []problem.Event{
		&parts[0], problem.Phase{},
		problem.Analysis{Plies: 1, FreeMoves: [2]int{2, 3}, Deductions: []string{"no capture"}, Arrays: []int{}},
		problem.Array{Number: 0}, game, problem.Tally{Plies: 1, Games: 1}, game, problem.Verdict{Solutions: 2},
		&parts[0], problem.Phase{}, game, problem.Verdict{Cause: "too far"},
	} {
		if err = w.Event(event); err != nil {
			t.Fatal(err)
		}
	}
	first, second, _ := strings.Cut(out.String(), "\n")
	if !json.Valid([]byte(first)) || !json.Valid([]byte(second)) {
		t.Fatalf("not one object a line:\n%s", &out)
	}
	for _, want := range []string{
		`"conditions":["Chess960"],"array":{"number":230,"pieces":"NRBQKBNR"},"constraints":["a1 AtMost 1"]`,
		`"start":{"files":8,"ranks":8,"units":[{"side":"white","kind":"king","square":"a1"}]}`,
		`{"side":"undefined","kind":"undefined","square":"a2"}`,
		`{"solution":true,"array":{"number":0,"pieces":"BBQNNRKR"},"moves"`,
		`"analyses":[{"plies":1,"freeMoves":{"black":3,"white":2},"deductions":["no capture"],"arrays":[]}]`,
		`"tallies":[{"plies":1,"games":1}],"verdict":{"status":"complete","solutions":2}}`,
	} {
		if !strings.Contains(first, want) {
			t.Errorf("%s is missing from\n%s", want, first)
		}
	}
	if strings.Contains(second, "BBQNNRKR") ||
		!strings.HasSuffix(second, `]}],"verdict":{"status":"complete","solutions":0,"cause":"too far"}}`+"\n") {
		t.Errorf("the second twin keeps something of the first:\n%s", second)
	}
}

func TestFairyUnitsAndEffects(t *testing.T) {
	for input, wants := range map[string][]string{
		"Define Wizard WZ FC\nPieces White Ka1 WZh1 Neutral Chameleon Sb3 Black Kh8 Pc5 Condition Circe Hole " +
			"h4 Stipulation x1": {
			`"ownPieces":[{"name":"Wizard","letters":"WZ","betza":"FC"}]`,
			`{"side":"white","kind":"Wizard","square":"h1"},` +
				`{"side":"neutral","kind":"knight","square":"b3","attributes":["Chameleon"]}`,
			`"holes":["h4"]`,
			`"side":"white","kind":"knight","neutral":true,"attributes":["Chameleon"],"from":"b3","to":"c5"`,
			`"effects":[{"action":"removed","before":{"side":"black","kind":"pawn","square":"c5"}},{"action":"moved"`,
			`{"action":"added","after":{"side":"black","kind":"pawn","square":"c7"}}]`,
		},
		"Pieces White Ka1 Black Kh8 Condition MessignyChess Stipulation zh81": {
			`{"action":"exchanged","before":{"side":"white","kind":"king","square":"a1"},` +
				`"with":{"side":"black","kind":"king","square":"h8"}}`,
		},
		"Pieces White Ka1 Black Kh8 Pb3 Condition MarsCirce Stipulation x1 Twin Add Black Pe2": {
			`"from":"a1","via":"e1","to":"e2"`,
		},
		"Pieces White Ka1 Black Kh8 Condition Imitator d4 Stipulation x1": {`"imitators":["d4"]`},
		"Pieces White Ka1 Black Kh8 Condition Imitator d4 Stipulation a=>b0.5 " +
			"Pieces White Ka1 Black Kh7 Condition Imitator d3": {`"imitators":["d4"]`, `"imitators":["d3"]`},
		"Pieces Black Kh8 Ra1 White Ka1 Condition GhostChess Stipulation x1": {
			`"hidden":[{"side":"black","kind":"rook","square":"a1"}]`,
		},
	} {
		p, err := popeye.NewReader(strings.NewReader(input)).Next()
		var out strings.Builder
		if err == nil {
			err = (&solve.Solver{Threads: 1, Plain: true}).Solve(t.Context(), p, &Writer{Out: &out, NoTimes: true})
		}
		if err != nil {
			t.Fatal(input, err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s is missing from\n%s", want, &out)
			}
		}
	}
}

func TestEarlyKeysAreWrittenAtOnce(t *testing.T) {
	p, err := popeye.NewReader(strings.NewReader("Pieces White Ka1 Black Kh8 Stipulation #9")).Next()
	if err != nil {
		t.Fatal(err)
	}
	parts, _ := p.Parts()
	key := problem.Variation{Ply: 1, Mark: problem.Key}
	key.Move = board.Move{Piece: board.Piece{Kind: board.King}, To: 8}
	early := problem.EarlyKey{Variation: key}
	for _, noTimes := range []bool{false, true} {
		var out strings.Builder
		w := &Writer{Out: &out, NoTimes: noTimes}
		write := func(events ...problem.Event) {
			for _, event := range events {
				if err := w.Event(event); err != nil {
					t.Fatal(err)
				}
			}
		}
		if err = w.Begin(p); err != nil {
			t.Fatal(err)
		}
		write(&parts[0], problem.Phase{Set: true, Tree: true}, problem.Phase{Tree: true}, early)
		if strings.Contains(out.String(), `"earlyKeys":[{"text":"Ka1-a2"`) == noTimes {
			t.Errorf("with NoTimes %t the output so far is\n%s", noTimes, &out)
		}
		write(early, key, problem.Close{}, problem.Phase{Tree: true}, early, problem.Verdict{})
		if !json.Valid([]byte(out.String())) || strings.Count(out.String(), `"variations":[`) != 3 {
			t.Errorf("the phases are not whole:\n%s", &out)
		}
	}
}
