package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Intent is what the author says of his problem.
type Intent struct {
	intention.Text
	// Count is the number of solutions or their pattern, such as 2 or 2.1.1.1, or empty.
	Count string
	// Flaw is the keyword by which the entry is marked as unsound, or empty.
	Flaw string
	// Retro says that the entry has a keyword by which it relies on retro analysis.
	Retro bool
	question
}

var (
	flawKeyword = lazy.Regexp(`(?i)^(?:cook(?:ed|s)?|unsound|incorrect|duals?|no solution|unsolvable|insoluble|` +
		`short ?mate|short solution|nebenl(?:oe|ö)sig|unl(?:oe|ö)sbar|inkorrekt|d[ée]moli)$`)
	retroKeyword = lazy.Regexp(`(?i)\b(?:r[eé]tro(?:\b|anal)|can'?t ?castler?\b|pra\b|a posteriori\b)`)
	// countLine is a keyword, or a line of the solution or of a comment, that says only how many solutions there are.
	countLine = lazy.Regexp(`(?im)^[ \t"{(]*((?:\d+|two|three|four|zwei|drei|vier|deux|trois) ` + solutionsWord +
		`)[ \t\r"}):!]*$`)
)

// IntentOf reads it from the fields of an entry.
func IntentOf(f collection.Fields) Intent {
	in := Intent{Text: intention.Read(f.Text("solution")), Count: f.Text("intended-solutions")}
	keywords := f.List("keywords")
	if i := slices.IndexFunc(keywords, flawKeyword().MatchString); i >= 0 {
		in.Flaw = keywords[i]
	}
	in.Retro = slices.ContainsFunc(keywords, retroKeyword().MatchString)
	// In an entry that is marked as unsound, such a line may count the cooks too.
	if in.Count == "" && in.Flaw == "" {
		heading, _, _ := strings.Cut(f.Text("solution"), "\n")
		lines := slices.Concat(keywords, f.List("comments"), []string{heading})
		if match := countLine().FindStringSubmatch(strings.Join(lines, "\n")); match != nil {
			in.Count = match[1]
		}
	}
	if in.Count == "" && in.Flaw == "" && in.Text.Count > 0 {
		in.Count = strconv.Itoa(in.Text.Count)
	}
	return in
}

// Intend makes a line, if one is given, the solution of an entry. It need not have numbers.
func Intend(f collection.Fields, line string) {
	if line != "" && len(intention.Read(line).Twins) == 0 {
		line = "1." + line
	}
	f.Set("solution", cmp.Or(line, f.Text("solution")))
}

// noteFlaw says so if an entry that is marked as unsound has no fault in any twin.
func (in Intent) noteFlaw(results []Result) {
	if in.Flaw != "" && !slices.ContainsFunc(results, func(r Result) bool { return r.Verdict.isGraverThan(Unread) }) {
		results[0].Notes = append(results[0].Notes, "the entry is marked "+in.Flaw+", but no such fault is found")
	}
}
