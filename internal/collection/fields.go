package collection

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Fields are those of an entry in Olive's files. A value is as package json decodes it, with numbers as json.Number.
type Fields map[string]any

// typedField holds a problem in Popeye's language where Olive's fields cannot. It then overrules those of the play.
const typedField = "popeye"

// Text returns a value that is no list or map, or else nothing.
func (f Fields) Text(name string) string { return textOf(f[name]) }

func textOf(value any) string {
	switch value.(type) {
	case nil, []any, map[string]any:
		return ""
	}
	return fmt.Sprint(value)
}

// List returns the texts of a list. A single text is a list too.
func (f Fields) List(name string) (texts []string) {
	values, ok := f[name].([]any)
	if !ok {
		values = []any{f[name]}
	}
	for _, value := range values {
		if text := textOf(value); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (f Fields) part(name string) Fields {
	part, _ := f[name].(map[string]any)
	return part
}

// Set gives a field a text, a list of texts or other fields, unless that is empty.
func (f Fields) Set(name string, value any) {
	delete(f, name)
	switch v := value.(type) {
	case string:
		if v != "" {
			f[name] = v
		}
	case []string:
		for _, text := range v {
			list, _ := f[name].([]any)
			f[name] = append(list, text)
		}
	case Fields:
		if len(v) > 0 {
			f[name] = map[string]any(v)
		}
	}
}

// same compares two values of a field. The order and case of the pieces do not count.
func same(name string, a, b any) bool {
	if name != "algebraic" {
		return reflect.DeepEqual(a, b)
	}
	units := func(value any) []string {
		return slices.Sorted(slices.Values(strings.Split(strings.ToLower(strings.Join(Fields{name: value}.units(), ",")), ",")))
	}
	return slices.Equal(units(a), units(b))
}

func jsonOf(value any) string {
	var text strings.Builder
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	_ = out.Encode(value) // fields hold only what JSON can
	return strings.TrimSpace(text.String())
}

// carry reads a field that is written as its name, a colon and JSON.
func (f *Fields) carry(text string) {
	name, value, _ := strings.Cut(text, ": ")
	in := json.NewDecoder(strings.NewReader(value))
	in.UseNumber()
	var decoded any
	if name, err := url.QueryUnescape(name); err == nil && in.Decode(&decoded) == nil {
		if *f == nil {
			*f = Fields{}
		}
		(*f)[name] = decoded
	}
}

// carried is the inverse of carry.
func (f Fields) carried() (texts []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		texts = append(texts, url.QueryEscape(name)+": "+jsonOf(f[name]))
	}
	return texts
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func joined(gap string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), gap)
}

// dateText returns a date that is a text, or a year, month and day.
func (f Fields) dateText() string {
	date := f.part("date")
	return cmp.Or(f.Text("date"), joined("-", date.Text("year"), date.Text("month"), date.Text("day")))
}

// Credits returns the lines above the diagram.
func (f Fields) Credits() problem.Credits {
	lines := func(text string) []string {
		return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	}
	source, award := f.part("source"), f.part("award")
	origin := joined(", ", f.Text("source"), source.Text("name"), source.Text("issue"), f.Text("source-id"), source.Text("problemid"), f.dateText(), source.dateText())
	return problem.Credits{
		Authors: f.List("authors"), Origins: lines(origin), Titles: f.List("title"),
		Awards: lines(joined(", ", f.Text("distinction"), award.Text("distinction"), award.part("tourney").Text("name"))),
	}
}

// units returns each as it is typed after Pieces, with its colour.
func (f Fields) units() (all []string) {
	for _, colour := range []string{"White", "Black", "Neutral"} {
		for _, unit := range f.part("algebraic").List(strings.ToLower(colour)) {
			all = append(all, colour+" "+oneLine(unit))
		}
	}
	return all
}

var (
	studyForm = lazy.Regexp(`(?i)^([+=])\s*black to move$`)
	// Older files name only the square that the pawn has crossed.
	oldEnPassant = lazy.Regexp(`(?i)^EnPassant ([a-h])([36])$`)
)

// commands returns the play in Popeye's language.
func (f Fields) commands() (lines []string) {
	var options, conditions []string
	stipulation := oneLine(f.Text("stipulation"))
	if study := studyForm().FindStringSubmatch(stipulation); study != nil {
		stipulation, options = study[1], []string{"FirstToMove Black"}
	}
	for _, item := range f.List("options") {
		item = oneLine(item)
		if old := oldEnPassant().FindStringSubmatch(item); old != nil {
			item = "EnPassant " + strings.ReplaceAll(map[string]string{"3": "_2_3_4", "6": "_7_6_5"}[old[2]], "_", old[1])
		}
		if popeye.IsOption(item) {
			options = append(options, item)
		} else {
			conditions = append(conditions, item)
		}
	}
	add := func(command string, words ...string) {
		if text := joined(" ", words...); text != "" {
			lines = append(lines, command+" "+text)
		}
	}
	add("Stipulation", stipulation)
	add("Option", options...)
	add("Condition", conditions...)
	add("Pieces", withoutRepeatedColours(f.units())...)
	twins := f.part("twins")
	for _, label := range slices.SortedFunc(maps.Keys(twins), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }) {
		add(map[bool]string{true: "ZeroPosition", false: "Twin"}[strings.EqualFold(label, "a")], oneLine(twins.Text(label)))
	}
	return lines
}

// withoutRepeatedColours keeps a colour where it changes, or where attributes begin or end.
func withoutRepeatedColours(units []string) (words []string) {
	last := ""
	for _, unit := range units {
		colour, rest, _ := strings.Cut(unit, " ")
		if colour == last && !strings.Contains(rest, " ") {
			unit = rest
		}
		if last, words = colour, append(words, unit); strings.Contains(rest, " ") {
			last = ""
		}
	}
	return words
}

// Problem returns the problem that the fields describe.
func (f Fields) Problem() (*problem.Problem, error) {
	text := f.Text(typedField)
	switch {
	case text != "":
	case f.units() == nil:
		return nil, errors.New("the entry has no pieces")
	case f.Text("stipulation") == "":
		return nil, errors.New("the entry has no stipulation")
	default:
		text = popeyeBegin + strings.Join(f.commands(), "\n") + "\n" + popeyeEnd
	}
	p, err := popeye.NewReader(strings.NewReader(text)).Next()
	if err != nil {
		return nil, err
	}
	p.Credits = f.Credits()
	return p, nil
}

// FieldsOf describes a problem, as far as Olive's fields can.
func FieldsOf(p *problem.Problem) Fields {
	f, n := Fields{}, popeye.NotationOf(p, problem.English)
	var units [board.Neutral + 1][]string
	for _, u := range inPrintingOrder(&p.Diagram) {
		units[u.Side] = append(units[u.Side], popeye.UnitWord(n, u.Piece, u.Square))
	}
	algebraic, twins, source, award := Fields{}, Fields{}, Fields{}, Fields{}
	for _, side := range []board.Side{board.White, board.Black, board.Neutral} {
		algebraic.Set(strings.ToLower(side.String()), units[side])
	}
	for i := range p.Twins {
		if p.ZeroPosition {
			twins.Set(problem.TwinLabel(i), popeye.TwinWords(n, &p.Twins[i]))
		} else {
			twins.Set(problem.TwinLabel(i+1), popeye.TwinWords(n, &p.Twins[i]))
		}
	}
	stipulation, options := p.Stipulation.Text, append(popeye.OptionWords(p), popeye.ConditionWords(n, p.Conditions)...)
	if i := slices.Index(options, "FirstToMove Black"); i >= 0 && p.Stipulation.Study != problem.NoStudy {
		stipulation, options = stipulation+" black to move", slices.Delete(options, i, i+1)
	}
	source.Set("name", strings.Join(p.Credits.Origins, "\n"))
	award.Set("distinction", strings.Join(p.Credits.Awards, "\n"))
	for name, value := range map[string]any{
		"algebraic": algebraic, "stipulation": stipulation, "options": options, "twins": twins,
		"authors": p.Credits.Authors, "source": source, "award": award, "title": p.Credits.Titles,
	} {
		f.Set(name, value)
	}
	return f
}

// inPrintingOrder lists kings first and pawns last.
func inPrintingOrder(d *board.Diagram) (units []board.Placed) {
	for sq, unit := range d.Units() {
		units = append(units, board.Placed{Piece: unit, Square: sq})
	}
	place := func(u board.Placed) int { return int(board.King-u.Kind) & math.MaxUint8 }
	slices.SortStableFunc(units, func(a, b board.Placed) int { return place(a) - place(b) })
	return units
}

// Describes reports whether the fields give all the play of a problem.
func (f Fields) Describes(p *problem.Problem) bool {
	again, err := f.Problem()
	if err != nil {
		return false
	}
	essence := func(p problem.Problem) problem.Problem {
		p.Language, p.Credits, p.Remarks, p.Line, p.Notes, p.Twins = 0, problem.Credits{}, nil, 0, nil, slices.Clone(p.Twins)
		p.Conditions = p.Conditions.Spelt()
		for i := range p.Twins {
			changes := slices.Clone(p.Twins[i].Changes)
			for j := range changes {
				changes[j].Line, changes[j].Conditions = 0, changes[j].Conditions.Spelt()
			}
			p.Twins[i].Changes = changes
		}
		return p
	}
	return reflect.DeepEqual(essence(*p), essence(*again))
}

const fixedSpace = "\u00a0"

// plainSpaces replaces the non-breaking spaces of a text, unless it is in quotes.
func plainSpaces(text string) string {
	if strings.HasPrefix(text, `"`) {
		return text
	}
	return strings.ReplaceAll(text, fixedSpace, " ")
}
