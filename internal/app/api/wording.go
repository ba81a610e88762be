package api

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// withArrows sets the signs of twinning as a magazine does.
var withArrows = strings.NewReplacer("<-->", "↔", "-->", "→", " ==> ", "→").Replace

var commandLineWords = strings.NewReplacer(
	"; kelpie why says more", "",
	"; kelpie rules lists those that are", "",
	"; kelpie rules lists them", "",
	"; give one with -stipulation", "",
	": install stockfish, or give -engine or -syzygy", "",
	"kelpie repair finds", "the search for repairs finds",
	"add the option NoWK", "choose the option “White needs no king”",
	"add the option NoBK", "choose the option “Black needs no king”",
	"the verdict is not sound", "they are tested only once the problem is proved sound",
	"-maxmem allows", "kelpie may use",
	"need -game chess960", "need Chess960",
	"by the time limit or an interrupt", "before its end",
	"by an interrupt or the time limit", "before its end",
	"by an interrupt", "before its end",
	"stopped by MaxSolutions", "stopped by the limit on solutions",
)

// stateOfSearch matches the status and the progress in the summary of a verdict.
var stateOfSearch = lazy.Regexp(`^partial: | after \d+ of \d+ tasks \([^)]*\)`)

// forPage rewords a message of the command line for those who have no commands and no flags.
func forPage(message string) string {
	return withArrows(commandLineWords.Replace(stateOfSearch().ReplaceAllString(message, "")))
}

var lineOfFault = lazy.Regexp(`(^|: )line \d+: `)

// withoutLine leaves out where in the text a fault is, which the form and the text show.
func withoutLine(message string) string { return lineOfFault().ReplaceAllString(message, "$1") }

// errorForPage returns the same error if its words are fit for the page.
func errorForPage(err error) error {
	if err == nil || forPage(err.Error()) == err.Error() {
		return err
	}
	return errors.New(forPage(err.Error()))
}

func rowForPage(row check.Row) check.Row {
	row.Detail, row.Notes = forPage(withoutLine(row.Detail)), each(row.Notes, forPage)
	row.Remarks = slices.Clone(row.Remarks)
	for i, remark := range row.Remarks {
		row.Remarks[i].Subject, row.Remarks[i].Detail = forPage(remark.Subject), forPage(withoutLine(remark.Detail))
	}
	return row
}

func each(texts []string, reword func(string) string) []string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = reword(text)
	}
	return all
}
