package api

import (
	"testing"
	"time"
)

func TestTheQuestionChangesOnlyWithWhatIsSolved(t *testing.T) {
	p := visit(t, time.Minute)
	question := func(text string) string { return ask[reading](p, "read", typed{Text: text}).Question }
	const units = "Pieces White Kb6 Rh1 Black Ka8\n"
	for text, isSame := range map[string]bool{
		units + "\n Stipulation  #1 \n":                true,
		"Author A\n" + units + "Stipulation #1\nRem b": true,
		units + "Stipulation #2":                       false,
		units + "Stipulation #1\nAuthor A\rOption Try": false,
	} {
		if isSame != (question(text) == question(units+"Stipulation #1")) {
			t.Errorf("%q has the question %q", text, question(text))
		}
	}
}
