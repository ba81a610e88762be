package api

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"
)

func packed(content string) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return out.Bytes()
}

func loadFile(p page, r loadRequest) (texts []string, failure string) {
	answers, err := call[loading](p, "load", r)
	if err != nil {
		return nil, err.Error()
	}
	entries, failure := itemsOf[converted](p, answers[0].ticket)
	for _, e := range entries {
		if e.Text != "" {
			texts = append(texts, e.Text)
		}
	}
	return texts, failure
}

func TestAFileThatIsNoCollectionIsRefused(t *testing.T) {
	const letter = "Dear Anna,\n\nthank you for the problem. The pieces are lovely.\n\nYours, Sam\n"
	p := visit(t, time.Minute)
	for _, c := range []struct{ name, content, cause string }{
		{"a.olv", " \n", "empty"},
		{"a.olv", "%PDF-1.4\n", "PDF"},
		{"a.pgn", "\x89PNG\r\n\x1a\n\x00", "picture"},
		{"a", "\x7fELF\x02\x01\x01\x00\x00", "not a text file"},
		{"a.txt", letter, "no position"},
		{"a.olv", letter, "no position"},
		{"a.pgn", letter, "no position"},
		{"a.epd", letter, "no position"},
		{"a.yml", "name: build\non: push\n", "no position"},
		{"a.pgn", "[White \"Anna\"]\n\n1. e4 e5 *\n", "no position"},
		{"a.inp", "Pieces White Kb6 Rh1 Black Ka8\nCondition Unheard\n", ""},
	} {
		texts, failure := loadFile(p, loadRequest{Name: c.name, Packed: packed(c.content)})
		if !strings.Contains(failure, c.cause) || (texts == nil) != (c.cause != "") {
			t.Errorf("%s with %q gives %q and %q", c.name, c.content, texts, failure)
		}
	}
}

func TestAnUnreadEntryIsSavedWhole(t *testing.T) {
	const fen = "k7/8/1K6/8/8/8/8/7R w - -"
	p := visit(t, time.Minute)
	for _, c := range []struct{ format, before, broken string }{
		{"olive", "---\nalgebraic: {white: [Kb6, Rh1], black: [Ka8]}\nstipulation: '#1'\n---\n# a note\n",
			"algebraic: {white: [Kb6\nauthors: [Broken]\n"},
		{"pgn", "[FEN \"" + fen + " 0 1\"]\n[Stipulation \"#1\"]\n\n*\n\n", "[Field \"odd\"]\n\n1. Rh8# *\n"},
		{"epd", fen + " dm 1;\n# a note\n", "k7/8/1K6/8/8/8/8/7R\n"},
	} {
		texts, failure := loadFile(p, loadRequest{Name: "a." + c.format, Packed: packed(c.before + c.broken)})
		if len(texts) != 2 || cardOf(texts[1]).Unread == nil || cardOf(texts[1]).Fault == "" {
			t.Fatalf("%s gives %q and %q", c.format, texts, failure)
		}
		if lost := convertEntry(entryOf(texts[1])).Lost; lost != nil || entryOf(texts[1]).Fields["popeye"] != nil {
			t.Errorf("%s gives %q, and loses %q", c.format, texts[1], lost)
		}
		slices.Reverse(texts)
		for _, detour := range []string{"olive", "popeye", "pgn", "epd"} {
			file := ask[saved](p, "save", saveRequest{entryTexts{Texts: texts}, detour})
			again, _ := loadFile(p, loadRequest{Name: file.Name, Packed: packed(string(file.Content))})
			got := string(ask[saved](p, "save", saveRequest{entryTexts{Texts: again}, c.format}).Content)
			if len(again) != 2 || !strings.Contains(got, c.broken) ||
				strings.Contains(got, "a note") != strings.Contains(c.before, "a note") {
				t.Errorf("%s by way of %s is saved as\n%s", c.format, detour, got)
			}
		}
	}
}

func TestTheCodePageIsAskedFor(t *testing.T) {
	p := visit(t, time.Minute)
	r := loadRequest{Name: "a.inp", Packed: packed("Author Dvo\xf8\xe1k\n" + morphy)}
	if asked := ask[loading](p, "load", r); asked.Job != "" || asked.CodePages[1].Sample != "Dvořák" {
		t.Fatalf("the answer is %+v", asked)
	}
	r.Encoding = "windows-1250"
	if texts, _ := loadFile(p, r); !strings.Contains(texts[0], "Dvořák") {
		t.Errorf("the texts are %q", texts)
	}
}

func TestATextOfTwoProblemsHasNoVerdictOfOne(t *testing.T) {
	p := visit(t, time.Minute)
	two := morphy + "NextProblem\nPieces White Kb6 Rh1 Rg2 Black Ka8\nStipulation #1\n"
	list, _ := json.Marshal(append(ask[opened](p, "split", splitRequest{Text: two}).Texts, two))
	request := checkRequest{entryTexts: entryTexts{Packed: packed(string(list))}, Single: true}
	entries, _ := itemsOf[[]checkedTwin](p, ask[ticket](p, "check", request))
	var verdicts []string
	for _, twins := range entries {
		verdicts = append(verdicts, string(twins[0].Verdict))
	}
	if !slices.Equal(verdicts, []string{"sound", "cooked", "refused"}) {
		t.Errorf("the verdicts are %q", verdicts)
	}
}

func TestAnEmptyBoardDoesNotBecomeTheGameArray(t *testing.T) {
	const empty = "Author Anna\nStipulation #2\n"
	file := ask[saved](visit(t, time.Minute), "save", saveRequest{entryTexts{Texts: []string{empty}}, "olive"})
	if c := cardOf(empty); c.Count != "(0+0)" || c.Fault == "" || bytes.Contains(file.Content, []byte("Ke1")) {
		t.Errorf("the card has %s and %q, and the file is\n%s", c.Count, c.Fault, file.Content)
	}
	if c := cardOf("InitialGameArray\n" + empty); c.Count != "(16+16)" || c.Fault != "" {
		t.Errorf("the card of the array has %s and %q", c.Count, c.Fault)
	}
}

func TestAColumnHasCPlusOnlyWhereEachTwinIsSound(t *testing.T) {
	sound, likely := pastTest{Verdict: "sound"}, pastTest{Verdict: "likely sound"}
	r := columnRequest{Tests: [][]pastTest{{sound}, {sound, likely}, nil, nil}, First: 17, Solutions: "none"}
	plates, lost := r.plates(t.Context(), new(job), nil, []string{morphy, morphy, "Stipulation #2x", morphy})
	var got []string
	for _, plate := range plates {
		got = append(got, plate.Number+" "+plate.Count)
	}
	if !slices.Equal(got, []string{"17. C+  (3+4)", "18. (3+4)", "20. (3+4)"}) || len(lost) != 1 {
		t.Errorf("the plates are %q, and lost is %q", got, lost)
	}
}
