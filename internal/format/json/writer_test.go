package json

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/problem"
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
	if strings.Contains(second, "BBQNNRKR") || !strings.HasSuffix(second, `]}],"verdict":{"status":"complete","solutions":0,"cause":"too far"}}`+"\n") {
		t.Errorf("the second twin keeps something of the first:\n%s", second)
	}
}
