package api

import (
	"regexp"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
)

func TestTheQuestionChangesOnlyWithWhatIsSolved(t *testing.T) {
	p := visit(t, time.Minute)
	question := func(text string) string { return ask[reading](p, "read", typed{Text: text}).Question }
	const units = "Pieces White Kb6 Rh1 Black Ka8\n"
	for text, isSame := range map[string]bool{
		units + "\n Stipulation  #1 \n":                             true,
		"Author A\n" + units + "Stipulation #1\nRem b":              true,
		units + "Stipulation #1 Remark Solution: 1.Rh8#":            true,
		units + "Stipulation #1\nRemark Field date: 1":              true,
		units + "Stipulation #1 Option Duplex":                      false,
		units + "Stipulation #1\nRemark Field options: [\"Circe\"]": false,
		units + "Stipulation #2":                                    false,
		units + "Stipulation #1\nAuthor A\rOption Try":              false,
	} {
		if isSame != (question(text) == question(units+"Stipulation #1")) {
			t.Errorf("%q has the question %q", text, question(text))
		}
	}
}

func TestAUnitThatLooksLikeACreditIsInTheQuestion(t *testing.T) {
	p := visit(t, time.Minute)
	question := func(text string) string { return ask[reading](p, "read", typed{Text: text}).Question }
	// Or is a piece here, although it begins a line and abbreviates Origin.
	for _, begun := range []string{"Pieces White Kb6\nOr ", "Pieces White Kb6 Rh1h2\nStip #1\nTwin\nremo "} {
		if question(begun+"h1") == question(begun+"h2") {
			t.Errorf("the square after %q is not in the question", begun)
		}
	}
}

func TestFieldsAreGivenInWords(t *testing.T) {
	text := "Stip #1\r\nRemark Field keywords: [\"Pin\",\"Ec\r\nRemark Field &: ho\"]"
	fields := ask[reading](visit(t, time.Minute), "read", typed{Text: text}).Fields
	if len(fields) != 1 || fields[0] != (carriedField{"keywords", "Pin, Echo", 2, 3}) {
		t.Errorf("the fields are %+v", fields)
	}
}

func TestThePageHearsNothingOfTheCommandLine(t *testing.T) {
	p := visit(t, time.Minute)
	commandLine := regexp.MustCompile(`kelpie rules|add the option|tasks|interrupt|partial|-->`)
	refused := ask[reading](p, "read", typed{Text: "Game nosuch Stipulation #1"})
	twinned := ask[reading](p, "read", typed{Text: "Pieces White Kb6 Rh1 Black Ka8 Stipulation #1 Twin Move h1 h2"})
	for _, text := range []string{
		refused.Fault.Cause, twinned.Printed[1],
		wording.ForPage("partial: 0 solutions found, stopped by an interrupt after 0 of 20 tasks (first moves)"),
	} {
		if commandLine.MatchString(text) {
			t.Errorf("the page is told %q", text)
		}
	}
	if got := twinned.Caption[1]; got != "b) wRh1-->h2" {
		t.Errorf("the caption of version 1 is %q", got)
	}
}
