package collection

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// The problem is Paul Morphy's.
const morphy = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n[Stipulation \"#2\"]\n"

func TestPGNKeepsItsTagsAndNotes(t *testing.T) {
	for text, wanted := range map[string][]string{
		"Title\n\n[Annotator \"?\"]\n" + morphy + "1. Ra6! $3 ; key\nbxa6 (1... Bc7 {any} 2. Rxa7#) 2. b7# *": {
			`[Annotator "?"]`, `[Result "1-0"]`,
			"{Title} 1. Ra6! $3 {key} 1... bxa6 (1... Bc7 {any} 2. Rxa7#) 2. b7# 1-0",
		},
		"[Date \"1856.03.??\"]\n[Result \"1-0\"]\n" + morphy + "1. Ra6 1-0": {`[Date "1856.03.??"]`, "1. Ra6 1-0"},
		strings.Replace(morphy, "0 1", "3 40", 1) + "40. Ra6 *":             {`w - - 3 40"]`, "40. Ra6 *"},
		"[White \"A\"]\n1. e4 {no problem} e5 0-1":                          {"1. e4 {no problem} 1... e5 0-1"},
		"[Variant \"Atomic\"]\n" + morphy + "1. Ra6 *": {
			`[Variant "Atomic"]`, `[FEN "kbK5`, "\n1. Ra6 *",
		},
		"[FEN \"k7/8/8/8/8/8/8/1R2K3 w\"][Stipulation \"=2\"] 1. Rb2 *": {`w - - 0 1"]`, "1. Rb2 *"},
		"[FEN \"k7/8/2K5/8/8/8/8/1R6 w\"][Stipulation \"=1\"] 1. Rb7 *": {"1. Rb7 1/2-1/2"},
	} {
		entries := all(t, text, "a.pgn")
		for _, f := range Formats {
			between := written(t, f, entries)
			again := all(t, between, "a."+f.Name)
			expectSame(t, again, entries, between)
			got := written(t, PGN, again)
			for _, want := range wanted {
				if !strings.Contains(got, want) {
					t.Errorf("by way of %s, %s is missing from\n%s", f.Name, want, got)
				}
			}
		}
	}
}

func TestAPGNDateIsAMapInOlive(t *testing.T) {
	text := written(t, Olive, all(t, "[Date \"1856.03.??\"]\n"+morphy+"*", "a.pgn"))
	if !strings.Contains(charset.OneLine(text), "date: month: 3 year: 1856") {
		t.Error(text)
	}
}

func TestLongFieldsKeepToTheLinesOfPGN(t *testing.T) {
	entries := all(t, morphy+"*", "a.pgn")
	entries[0].Fields.Set("comments", []string{strings.Repeat(`a "long" \ Ж `, 200)})
	entries[0].Fields.Set("authors", []string{strings.Repeat("Name", 100)})
	text := written(t, PGN, entries)
	for line := range strings.Lines(text) {
		if len(line) > 255 {
			t.Fatal(line)
		}
	}
	expectSame(t, all(t, text, "a.pgn"), entries, text)
}

func TestTheReleasesBareMovesAreNoEdit(t *testing.T) {
	const text = morphy + "[Field1 \"solution: \\\"1.Ra6! {key}  bxa6\\\"\"]\n\n1. Ra6 bxa6 *"
	if got := all(t, text, "a.pgn")[0].Fields.Text("solution"); got != "1.Ra6! {key}  bxa6" {
		t.Error(got)
	}
}

func TestTheReleasesCountersAreNoEdit(t *testing.T) {
	const position = "k7/8/8/8/8/8/8/K6R w - - "
	const text = `[FEN "` + position + `0 1"][Field1 "fen: \"` + position + `3 40\""] *`
	if got := all(t, text, "a.pgn")[0].Fields.Text("fen"); got != position+"3 40" {
		t.Error(got)
	}
}
