package collection

import (
	"strings"
	"testing"
)

func TestLongFieldsFitPopeyesLines(t *testing.T) {
	long := strings.Repeat("a lông comment ", 40) + strings.Repeat("é", 300)
	entry := "algebraic: {white: [Ke6, Rh1], black: [Ke8]}\nstipulation: '#1'\nid: 7\n" +
		"comments: [" + long + "]\nsolution: 1.Rh8# {" + long + "}\n"
	want := all(t, entry, "a.olv")
	text := written(t, Popeye, want)
	for line := range strings.Lines(text) {
		if len(line) > 255 {
			t.Errorf("a line has %d bytes: %.40s", len(line), line)
		}
	}
	expectSame(t, all(t, text, ""), want, text)

	unwrapped := "Remark " + long + "\nRemark Solution: 1.Rh8# {" + long + "}\nRemark Field id: 7\n" +
		"Stipulation #1\nPieces White Ke6 Rh1 Black Ke8\n"
	expectSame(t, all(t, unwrapped, ""), want, unwrapped)
}

func TestADateIsPrintedWithTwoDigitsAndStoredAsBefore(t *testing.T) {
	const play = "algebraic: {white: [Ke6, Rh1], black: [Ke8]}\nstipulation: '#1'\n"
	for fields, want := range map[string]string{
		"source: {name: Schach, date: {year: 2009, month: 7, day: 8}}\n": "Schach, 2009-07-08",
		"source: Schach\ndate: {year: 2009, month: 11}\n":                "Schach, 2009-11",
		"source: Schach\ndate: 1973-4\n":                                 "Schach, 1973-4",
	} {
		if got := all(t, fields+play, "a.olv")[0].Fields.Credits().Origins[0]; got != want {
			t.Errorf("%s is printed as %s", fields, got)
		}
	}
	stored := "Origin Schach, 2009-7\nRemark Field date: {\"month\":7,\"year\":2009}\n" +
		"Remark Field source: \"Schach\"\nStipulation #1\nPieces White Ke6 Rh1 Black Ke8\n"
	expectSame(t, all(t, stored, ""), all(t, "source: Schach\ndate: {year: 2009, month: 7}\n"+play, "a.olv"), stored)
}
