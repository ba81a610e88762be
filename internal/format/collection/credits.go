package collection

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// A form shows what a text in Popeye's language says besides the play as named texts. A list has an item on each line.

// creditPaths gives the field of each name, and then the place that it has in older files.
var creditPaths = map[string][]path{
	"authors":   {{"authors"}},
	"title":     {{"title"}},
	"source":    {{"source", "name"}, {"source"}},
	"issue":     {{"source", "issue"}},
	"number":    {{"source", "problemid"}, {"source-id"}},
	"date":      {{"source", "date"}, {"date"}},
	"award":     {{"award", "distinction"}, {"distinction"}},
	"tourney":   {{"award", "tourney", "name"}},
	"judges":    {{"award", "judges"}},
	"keywords":  {{"keywords"}},
	"comments":  {{"comments"}},
	"solutions": {{"intended-solutions"}},
	"solution":  {{"solution"}},
}

var creditLists = []string{"authors", "title", "judges", "keywords", "comments"}

// otherPrefix begins the name of any other field, whose path follows with otherGap between its steps.
const otherPrefix, otherGap = "other:", " / "

// CreditsIn returns the named texts of a problem. Any further field that holds texts has a name that begins other:.
func CreditsIn(o *popeye.Outline) map[string]string {
	all, _ := captionFields(o)
	rest, texts := maps.Clone(all), map[string]string{}
	for name, paths := range creditPaths {
		texts[name] = ""
		for _, p := range slices.Backward(paths) {
			if text := all.linesAt(p); text != "" {
				texts[name] = text
				rest.put(p, nil)
			}
		}
	}
	rest.addOthers(texts, nil)
	return texts
}

func (f Fields) linesAt(p path) string {
	if items, isList := f.at(p).([]any); isList {
		return strings.Join(Fields{"items": items}.List("items"), "\n")
	}
	if slices.Contains(quotable, p[0]) {
		return f.Text(p[0])
	}
	return f.printedAt(p)
}

func (f Fields) addOthers(texts map[string]string, above path) {
	for name, value := range f {
		p := append(slices.Clone(above), name)
		items, _ := value.([]any)
		switch text := f.linesAt(path{name}); {
		case strings.EqualFold(name, "fen"): // the board shows it
		case strings.Contains(name, otherGap), len(items) > len(f.List(name)):
		case text != "":
			texts[otherPrefix+strings.Join(p, otherGap)] = text
		default:
			f.part(name).addOthers(texts, p)
		}
	}
}

// WithCredit returns the text of a problem with another text under one name. Only the lines of that field change.
func WithCredit(text, name, value string) (string, error) {
	all, _ := captionFields(popeye.ReadOutline(text))
	before, value := maps.Clone(all), plainLines(value)
	if err := all.setCredit(name, value); err != nil {
		return "", err
	}
	all = all.shaped()
	changed := slices.DeleteFunc(namesIn(before, all), func(field string) bool {
		return same(field, before[field], all[field])
	})
	for _, field := range changed {
		if command, lines := all.shownLines(field); command != "" {
			text = withLines(text, field, false, command, lines)
		}
		text = withLines(text, field, true, "Remark", nil)
	}
	_, shown := captionFields(popeye.ReadOutline(text))
	for _, field := range changed {
		if !same(field, all[field], shown[field]) {
			lines := prefixed(fieldWord, splitCarried(Fields{field: all[field]}.carried()))
			text = withLines(text, field, true, "Remark", lines)
		}
	}
	return text, nil
}

// plainLines gives a text the line ends and spaces with which it will be read.
func plainLines(text string) string {
	var lines []string
	for line := range charset.NewDecoder(strings.NewReader(text)).Lines() {
		lines = append(lines, strings.TrimRight(charset.PlainSpaces(line.Text), " \t"))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (f Fields) setCredit(name, value string) error {
	other, isOther := strings.CutPrefix(name, otherPrefix)
	paths := creditPaths[name]
	if isOther {
		paths = []path{strings.Split(other, otherGap)}
	}
	if paths == nil || slices.Contains(playFields, paths[0][0]) {
		return errors.New("there is no such field")
	}
	if name == "solutions" && (aSquare().MatchString(value) || strings.Contains(value, "\n")) {
		return errors.New("the number of solutions is one line without moves")
	}
	p := paths[0]
	if p[0] == "source" || p[0] == "award" {
		f.moveOlderCredits(p[0])
	}
	_, isList := f.at(p).([]any)
	holder := Fields{}
	holder.Set("value", value)
	if isList || slices.Contains(creditLists, name) {
		holder.Set("value", noteLines(value))
	}
	readsAsField := func(line string) bool { return isCarriedRemark(strings.TrimLeft(line, " ;.,")) }
	if name == "comments" && slices.ContainsFunc(noteLines(value), readsAsField) {
		return errors.New(`a comment cannot begin with the word "Field" and a name with a colon`)
	}
	f.put(p, holder["value"])
	return nil
}

// moveOlderCredits gives the parts of the source or the award the places that they have in newer files.
func (f Fields) moveOlderCredits(field string) {
	for _, name := range []string{"source", "number", "date", "award"} {
		newer, older := creditPaths[name][0], creditPaths[name][1]
		if text := f.textAt(older); newer[0] == field && text != "" && f.at(newer) == nil {
			f.put(older, nil)
			f.put(newer, text)
		}
	}
}

func prefixed(prefix string, lines []string) (all []string) {
	for _, line := range lines {
		all = append(all, prefix+line)
	}
	return all
}
