// Package wording puts messages and names into the words of the app's page.
package wording

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// commandLineWords name commands, flags and options, which help in a terminal and mean nothing on the page.
var commandLineWords = strings.NewReplacer(
	"; kelpie why says more", "",
	"; kelpie rules lists those that are", "",
	"; kelpie rules lists them", "",
	"; give one with -stipulation", "",
	": install stockfish, or give -engine or -syzygy", "",
	"add the option NoWK", "choose the option “White needs no king”",
	"add the option NoBK", "choose the option “Black needs no king”",
	"-maxmem allows", "kelpie may use",
	"need -game chess960", "need Chess960",
	"by the time limit or an interrupt", "before its end",
	"by an interrupt or the time limit", "before its end",
	"by an interrupt", "before its end",
	"stopped by MaxSolutions", "stopped by the limit on solutions",
)

// stateOfSearch matches the status and the progress in the summary of a verdict.
var stateOfSearch = lazy.Regexp(`^partial: | after \d+ of \d+ tasks \([^)]*\)`)

// ForPage rewords a message of the command line for those who have no commands and no flags.
func ForPage(message string) string {
	return popeye.WithArrows(commandLineWords.Replace(stateOfSearch().ReplaceAllString(message, "")))
}

var lineOfFault = lazy.Regexp(`(^|: )line \d+: `)

// WithoutLine leaves out where in the text a fault is, which the form and the text show.
func WithoutLine(message string) string { return lineOfFault().ReplaceAllString(message, "$1") }

// ErrorForPage returns the same error if its words are fit for the page.
func ErrorForPage(err error) error {
	if err == nil || ForPage(err.Error()) == err.Error() {
		return err
	}
	return errors.New(ForPage(err.Error()))
}

// endOfGame matches the sign after the last move of a proof game, or of a game from A to B.
var endOfGame = lazy.Regexp(`((?:[a-z]\d|0-0)\S*(?: [+#]| ep\.)*) (?:dia|a=>b)\b`)

// RowForPage rewords the test of a twin.
func RowForPage(row check.Row) check.Row {
	row.Detail = endOfGame().ReplaceAllString(ForPage(WithoutLine(row.Detail)), "$1")
	row.Notes = Each(row.Notes, ForPage)
	row.Remarks = slices.Clone(row.Remarks)
	for i, remark := range row.Remarks {
		row.Remarks[i].Subject = ForPage(remark.Subject)
		row.Remarks[i].Detail = ForPage(WithoutLine(remark.Detail))
	}
	return row
}

// Each rewords a list, and leaves the original as it is.
func Each(texts []string, reword func(string) string) []string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = reword(text)
	}
	return all
}

// Fault says where a text is wrong, and why.
type Fault struct {
	Line  int    `json:"line"`
	Word  string `json:"word"`
	Cause string `json:"cause"`
	// Empty says that no word is wrong, and that the board has no men yet.
	Empty bool `json:"empty,omitempty"`
}

// FaultOf returns nil if nothing was refused.
func FaultOf(d *popeye.Draft) *Fault {
	if d.Fault == nil {
		return nil
	}
	isEmpty := d.Fault.Word == "" && d.Diagram.IsEmpty()
	return &Fault{d.Fault.Line, d.Fault.Word, ForPage(d.Fault.Cause), isEmpty}
}

// Capital begins a text with a capital letter.
func Capital(text string) string {
	// A square or a move keeps its small letter.
	if len(text) < 3 || strings.ContainsAny(text[:3], "0123456789") || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// Sentence makes a whole sentence of a message.
func Sentence(text string) string { return Capital(strings.TrimRight(ForPage(text), ". ")) + "." }

// Label is such as "b)", and is empty in a problem without twins.
func Label(part *problem.Part) string {
	if part.Label == "" {
		return ""
	}
	return part.Label + ")"
}

// Side is the name of a side in requests and answers.
func Side(side board.Side) string { return strings.ToLower(side.String()) }
