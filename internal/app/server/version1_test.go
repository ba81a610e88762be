package server

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// expect posts a request, and demands an answer that is like the pattern. The answer of watch is a list of its lines.
func (p page) expect(route, request, pattern string) map[string]any {
	p.Helper()
	status, body := p.post(route, []byte(request), nil)
	var lines []any
	for decoder := json.NewDecoder(bytes.NewReader(body)); decoder.More(); {
		var line any
		if err := decoder.Decode(&line); err != nil {
			p.Fatalf("%s: %v", route, err)
		}
		lines = append(lines, line)
	}
	var want any
	if err := json.Unmarshal([]byte(pattern), &want); err != nil {
		p.Fatalf("the pattern of %s: %v", route, err)
	}
	got := lines[0]
	if route == "watch" {
		got = lines
	}
	if status != http.StatusOK || !isLike(got, want) {
		p.Fatalf("%s %s\nanswers %d %.3000s\nand not %s", route, request, status, body, pattern)
	}
	answer, _ := got.(map[string]any)
	return answer
}

// isLike lets an object have more fields than the pattern, a list more items, and a string more text.
// In a pattern, null stands for any number.
func isLike(got, pattern any) bool {
	switch want := pattern.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		for name := range want {
			ok = ok && isLike(fields[name], want[name])
		}
		return ok
	case []any:
		items, ok := got.([]any)
		for _, item := range items {
			if len(want) > 0 && isLike(item, want[0]) {
				want = want[1:]
			}
		}
		return ok && len(want) == 0
	case nil:
		_, ok := got.(float64)
		return ok
	case string:
		text, ok := got.(string)
		return ok && strings.Contains(text, want)
	}
	return got == pattern
}

// The requests and answers are written out, so that a renamed field in Go cannot pass unseen.
func TestVersion1KeepsItsRoutesAndFields(t *testing.T) {
	p := visit(t)
	const mate = `"Author Ann\nPieces White Kb6 Rh1 Black Ka8\nStipulation #1\nTwin Move h1 g1\n"`
	const cooked = `"Pieces White Kb6 Rh1 Rg2 Black Ka8\nStipulation #1\n"`
	p.expect("about", `{}`, `{"program": "",
		"rules": [{"kind": "condition", "name": "Circe", "spellings": ["Circe"], "about": "reborn"}]}`)

	p.expect("read", `{"text": `+mate+`, "turned": true}`, `{"text": `+mate+`, "credits": "Ann", "board": "<svg",
		"count": "(2+1)", "game": "", "caption": ["#1"], "notes": [], "more": false}`)
	p.expect("read", `{"text": "Stipulation #1\nCondition Cirse"}`,
		`{"fault": {"line": 2, "word": "Cirse", "cause": "Circe"}}`)
	for change, want := range map[string]string{
		`"from": "b6", "to": "c7"`: `{"text": "Kc7", "count": "(2+1)"}`,
		`"from": "h1"`:             `{"count": "(1+1)"}`,
		`"condition": "Circe"`:     `{"text": "Condition Circe"}`,
		`"to": "z9"`:               `{"error": "no square"}`,
		`"clear": true`:            `{"text": "Twin Move h1 g1", "credits": "Ann", "count": "(0+0)"}`,
		`"man": {"side": "black", "letters": "G", "attributes": ["Royal"]}, "to": "d4"`: `{"text": "Royal Gd4"}`,
	} {
		p.expect("edit", `{"text": `+mate+`, `+change+`}`, want)
	}
	p.expect("men", `{"text": "", "fairy": "G"}`,
		`[[{"side": "white", "letters": "G", "name": "white grasshopper", "figure": "<svg"}]]`)
	p.expect("diagram", `{"text": `+mate+`, "format": "pdf"}`, `{"name": ".pdf", "content": "JVBER"}`)

	file := base64.StdEncoding.EncodeToString([]byte("k7/8/1K6/8/8/8/8/7R w - - dm 1;\n"))
	p.expect("open", `{"name": "a.epd", "content": "`+file+`"}`, `{"texts": ["Stipulation #1"], "lost": []}`)
	p.expect("save", `{"texts": [`+mate+`], "format": "olive"}`, `{"name": ".olv", "content": "LS0t"}`)

	start := func(route, request string) string {
		return fmt.Sprintf(`{"job": %q`, p.expect(route, request, `{"job": ""}`)["job"])
	}
	job := start("solve", `{"text": `+cooked+`, "seconds": 60}`)
	p.expect("watch", job+`}`, `[{"over": true, "stage": "", "done": null, "tasks": null, "found": 2, "rows": 3}]`)
	p.expect("rows", job+`, "from": 0, "toggled": []}`, `{"total": 3, "verdict": {"before": "complete: 2 solutions"},
		"rows": [{"index": 0, "kind": "key", "depth": 0, "node": 2, "before": "", "after": "",
			"moves": [{"node": 2, "text": "8#"}]}]}`)
	p.expect("step", job+`, "node": 2, "turned": false}`,
		`{"board": "<svg", "count": "(3+1)", "text": "8#", "parent": null, "child": null, "row": 0}`)
	p.expect("stop", job+`}`, `{}`)
	p.expect("rows", job+`, "from": 0}`, `{"total": 3}`)
	p.expect("watch", start("check", `{"texts": [`+mate+`], "seconds": 60}`)+`}`,
		`[{"items": [[{"twin": "b", "verdict": "sound", "record": "complete: sound"}]]}]`)
	p.expect("watch", start("repair", `{"text": `+cooked+`, "line": "1.Rh8#"}`)+`}`,
		`[{"items": [{"changes": "-wRg2", "text": "Stipulation", "board": "<svg", "place": null}]}]`)

	const game = `{"game": "chess", "fen": "k7/8/1K6/8/8/8/8/7R w - - 0 1", "options": [], `
	p.expect("play", game+`"moves": ["h1h2", "a8b8"], "turned": true}`, `{"moves": ["h1h2", "a8b8"], "board": "<svg",
		"fen": "1k6/8/1K6/8/8/8/7R/8 w", "toMove": "white", "status": "", "state": [], "score": ["1. Rh2", "Kb8"],
		"pgn": "1. Rh2 Kb8", "legal": [{"spelling": "h2h8", "text": "Rh8#", "from": "h2", "to": "h8"}]}`)
	p.expect("play", game+`"moves": [], "seconds": 0.1}`, `{"moves": ["h1"], "toMove": "black"}`)
	p.expect("table", game+`"moves": []}`, `{"values": [{"spelling": "h1h8", "value": ""}]}`)
	p.expect("table", game+`"moves": [], "material": "KRvK"}`, `{"report": "KRvK", "fen": "/"}`)
}
