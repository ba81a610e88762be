package collection

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// playFields are those that decide the problem.
var playFields = []string{"algebraic", "stipulation", "options", "twins", typedField}

// path names a field, or a field within fields.
type path []string

func (f Fields) at(p path) any {
	for _, name := range p[:len(p)-1] {
		f = f.part(name)
	}
	return f[p[len(p)-1]]
}

// put sets a value, or deletes it if it is nil. It copies the maps on the way, as others may share them.
func (f Fields) put(p path, value any) {
	if len(p) > 1 {
		if f.at(p) == nil && value == nil && f.part(p[0]) == nil {
			return
		}
		part := Fields{}
		maps.Copy(part, f.part(p[0]))
		part.put(p[1:], value)
		f.Set(p[0], part)
	} else {
		f[p[0]] = value
		if value == nil || value == "" {
			delete(f, p[0])
		}
	}
}

func namesIn(all ...Fields) (names []string) {
	for _, f := range all {
		names = slices.AppendSeq(names, maps.Keys(f))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// held returns what the format's own places show in a text.
func (c *codec) held(text string) Fields {
	own, _, _ := c.decode(c, text)
	delete(own, lostField)
	delete(own, readingField)
	return own.shaped()
}

// merge joins the fields in the format's own places with those that it carries, of which a null takes one away.
// It is a three-way merge: where the own fields differ from what would be written for the carried ones, someone
// has edited them, and that edit is made to the carried ones too. The text is that from which both were
// read, or empty.
func (c *codec) merge(own, carried Fields, text string) Fields {
	own = own.shaped()
	if carried == nil {
		return own
	}
	all := Fields{}
	maps.Copy(all, own)
	maps.Copy(all, carried)
	maps.DeleteFunc(all, func(name string, _ any) bool { value, ok := carried[name]; return ok && value == nil })
	e := edits{format: c.Format, all: all, own: own, held: own}
	// Most often the entry's text is as kelpie wrote it, and need not be read a second time.
	if written := c.encode(c, all, carried); !c.isAsWritten(text, written, own, carried) {
		e.held = c.held(written)
	}
	settled := e.settlePlay(carried)
	for _, name := range namesIn(own, e.held) {
		if !slices.Contains(settled, name) && !c.showsSame(name, own, e.held) {
			e.apply(name)
		}
	}
	return all.shaped()
}

// isAsWritten reports whether a text is the one that is written for its fields. Popeye's may have the units in another
// order, if they are read from it alone.
func (f *Format) isAsWritten(text, written string, own, carried Fields) bool {
	if f != Popeye || own[typedField] != nil || carried[typedField] != nil || carried["algebraic"] != nil {
		return text == written
	}
	withoutUnits := func(text string) string {
		above, rest, _ := strings.Cut(text, "\nPieces ")
		_, below, _ := strings.Cut(rest, "\n")
		return above + "\n" + below
	}
	return withoutUnits(text) == withoutUnits(written)
}

var moveNumber = lazy.Regexp(`\d+\.+|\s+`)

// showsSame passes over what is no edit: quotes that Olive strips, and the numbering and layout of moves.
func (f *Format) showsSame(name string, a, b Fields) bool {
	switch {
	case name == "solution" && f != Popeye:
		return a.Text(name) == b.Text(name) ||
			moveNumber().ReplaceAllString(a.Text(name), "") == moveNumber().ReplaceAllString(b.Text(name), "")
	case slices.Contains(quotable, name):
		return charset.OneLine(a.Text(name)) == charset.OneLine(b.Text(name))
	}
	return same(name, a[name], b[name])
}

// edits changes all the fields of an entry as its text was changed from held to own.
type edits struct {
	format         *Format
	all, own, held Fields
}

// settlePlay deals with a problem that the format's own places do not describe, and names the fields so settled.
func (e edits) settlePlay(carried Fields) []string {
	if e.format != Popeye {
		if carried["algebraic"] != nil && e.own["algebraic"] == nil && e.own["solution"] == nil {
			// No position was written, so none has been deleted, nor any moves.
			return []string{"algebraic", "options", "solution", "fen"}
		}
		return nil
	}
	_, known := carried[typedField]
	typed := e.own.Text(typedField)
	if typed == "" && e.held[typedField] == nil {
		return nil
	}
	if !known || typed == "" || playIn(typed) != playIn(encodePopeye(nil, e.all, nil)) {
		for _, name := range playFields {
			e.all.put(path{name}, e.own[name])
		}
	}
	return playFields
}

func (e edits) apply(name string) {
	_, isList := e.own[name].([]any)
	switch {
	case e.format == Popeye && name == "source":
		e.editLine(originParts, e.own.part(name).Text("name"))
	case e.format == Popeye && name == "award":
		e.editLine(awardParts, e.own.part(name).Text("distinction"))
	case name == "source":
		e.editSource()
	case name == "options" && e.format != Popeye:
		e.editOptions()
	case name == "pgn", name == "epd", name == "twins":
		e.editParts(path{name})
	case isList:
		e.all[name] = restored(e.own.List(name), e.all.List(name))
	default:
		e.all.put(path{name}, e.own[name])
	}
}

// editParts changes only those values of a map that were edited.
func (e edits) editParts(p path) {
	own, _ := e.own.at(p).(map[string]any)
	held, _ := e.held.at(p).(map[string]any)
	if e.format == Popeye && len(own) != len(held) {
		e.all.put(p, e.own.at(p)) // the twins have new letters
		return
	}
	for _, name := range namesIn(own, held) {
		if !same(name, own[name], held[name]) {
			e.all.put(append(slices.Clone(p), name), own[name])
		}
	}
}

// editSource deals with a format that has a place for the name of a source, and another for its date.
func (e edits) editSource() {
	own, held := e.own.part("source"), e.held.part("source")
	older := e.all.part("source") == nil && (e.all["source"] != nil || e.all["date"] != nil)
	if own.Text("name") != held.Text("name") && older {
		e.all.put(path{"source"}, own["name"])
	} else if own.Text("name") != held.Text("name") {
		e.all.put(path{"source", "name"}, own["name"])
	}
	switch {
	case own.dateText() == held.dateText():
	case older || e.all["date"] != nil:
		e.all.put(path{"date"}, own.dateText())
	case own["date"] != nil && e.all.part("source").part("date") != nil:
		e.editParts(path{"source", "date"})
	default:
		e.all.put(path{"source", "date"}, own["date"])
	}
}

// editOptions keeps the options of a kind that a FEN does not show.
func (e edits) editOptions() {
	kind := func(option string) string {
		word, _, _ := strings.Cut(unquote(option), " ")
		return strings.ToLower(word)
	}
	shown := slices.Concat(e.own.List("options"), e.held.List("options"))
	kept := slices.DeleteFunc(e.all.List("options"), func(option string) bool {
		return slices.ContainsFunc(shown, func(other string) bool { return kind(other) == kind(option) })
	})
	e.all.Set("options", append(kept, e.own.List("options")...))
}

// editLine shares out a line of credits among the fields from which it was joined, going from its end.
// A field whose text is still there stays as it is, and the first takes what is left.
func (e edits) editLine(parts []path, line string) {
	name := parts[1]
	if e.all.textAt(parts[0]) != "" || e.all.part(name[0]) == nil && e.all["date"] != nil && name[0] == "source" {
		name = parts[0]
	}
	surplus := strings.Count(line, ", ") - strings.Count(e.all.line(parts), ", ")
	for _, p := range slices.Backward(parts) {
		text := e.all.textAt(p)
		if text == "" || slices.Equal(p, name) {
			continue
		}
		if rest, kept := strings.CutSuffix(", "+line, ", "+text); kept {
			line = strings.TrimPrefix(rest, ", ")
			continue
		}
		cut := strings.LastIndex(", "+line, ", ")
		last, isDate := line[cut:], p[len(p)-1] == "date"
		if surplus < 0 || isDate && !knownDate().MatchString(last) || !strings.ContainsFunc(last, unicode.IsDigit) {
			e.all.put(p, nil)
			surplus++
			continue
		}
		e.all.put(p, last)
		line = line[:max(cut-2, 0)]
	}
	e.all.put(name, line)
}

// restored returns the edited lines of a list, with each item that is untouched as it was, be it of several lines.
func restored(lines, items []string) (list []any) {
	byFirstLine := map[string]string{}
	for _, item := range items {
		if own := noteLines(item); own != nil {
			byFirstLine[charset.OneLine(own[0])] = item
		}
	}
	for len(lines) > 0 {
		item := byFirstLine[charset.OneLine(lines[0])]
		count := len(noteLines(item))
		if count == 0 || count > len(lines) ||
			charset.OneLine(item) != charset.OneLine(strings.Join(lines[:count], " ")) {
			item, count = lines[0], 1
		}
		list, lines = append(list, item), lines[count:]
	}
	return list
}
