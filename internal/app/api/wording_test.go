package api

import (
	"regexp"
	"testing"
	"time"
)

func TestThePageHearsNothingOfTheCommandLine(t *testing.T) {
	p := visit(t, time.Minute)
	commandLine := regexp.MustCompile(`kelpie rules|add the option|tasks|interrupt|partial|-->`)
	refused := ask[reading](p, "read", typed{Text: "Game nosuch Stipulation #1"})
	twinned := ask[reading](p, "read", typed{Text: "Pieces White Kb6 Rh1 Black Ka8 Stipulation #1 Twin Move h1 h2"})
	for _, text := range []string{
		refused.Fault.Cause, twinned.Printed[1],
		forPage("partial: 0 solutions found, stopped by an interrupt after 0 of 20 tasks (first moves)"),
	} {
		if commandLine.MatchString(text) {
			t.Errorf("the page is told %q", text)
		}
	}
	if got := twinned.Caption[1]; got != "b) wRh1-->h2" {
		t.Errorf("the caption of version 1 is %q", got)
	}
}
