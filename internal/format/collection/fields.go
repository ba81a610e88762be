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
	"unicode/utf16"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/olive"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Fields are those of an entry in Olive's files. A value is as package json decodes it, with numbers as json.Number.
type Fields map[string]any

// typedField holds a problem in Popeye's language where Olive's fields cannot. It then overrules those of the play.
const typedField = "popeye"

// notesField holds the lines of free text in and around an entry: a title, comments, or notes after EndProblem.
const notesField = "file-comments"

// lostField takes the messages of lose from a format's decoder to Entry.Lost.
const lostField = "\x00lost"

// readingField takes a note on how an entry was understood from a format's decoder to Problem.Notes.
const readingField = "\x00reading"

// lose names something in the text of an entry that no field holds.
func (f Fields) lose(what string) { f.Set(lostField, append(f.List(lostField), what)) }

// quotable are the texts that Olive reads without the quotes round them.
var quotable = []string{"stipulation", "solution", "intended-solutions"}

// Text returns a value that is no list or map, or else nothing.
func (f Fields) Text(name string) string {
	if slices.Contains(quotable, name) {
		return unquote(textOf(f[name]))
	}
	return textOf(f[name])
}

func textOf(value any) string {
	switch value := value.(type) {
	case string:
		return value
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
	if isEqual := reflect.DeepEqual(a, b); isEqual || name != "algebraic" {
		return isEqual
	}
	units := func(value any) []string {
		return slices.Sorted(
			slices.Values(strings.Split(strings.ToLower(strings.Join(Fields{name: value}.units(), ",")), ",")))
	}
	return slices.Equal(units(a), units(b))
}

func jsonOf(value any) string {
	var text strings.Builder
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	_ = out.Encode(value) // fields hold only what JSON can
	return escapeInvisible(strings.TrimSpace(text.String()))
}

func escapeInvisible(text string) string {
	if !strings.ContainsFunc(text, charset.IsInvisible) {
		return text
	}
	var out strings.Builder
	for _, c := range text {
		if !charset.IsInvisible(c) {
			out.WriteRune(c)
			continue
		}
		for _, half := range utf16.AppendRune(nil, c) {
			fmt.Fprintf(&out, `\u%04x`, half)
		}
	}
	return out.String()
}

// carry reads a field that is written as its name, a colon and JSON. It reports whether the text is a new field.
func (f *Fields) carry(text string) bool {
	escaped, value, _ := strings.Cut(text, ": ")
	name, err := url.QueryUnescape(escaped)
	if _, repeated := (*f)[name]; repeated || err != nil || !json.Valid([]byte(value)) {
		return false
	}
	in := json.NewDecoder(strings.NewReader(value))
	in.UseNumber()
	var decoded any
	_ = in.Decode(&decoded) // it is valid
	if *f == nil {
		*f = Fields{}
	}
	(*f)[name] = decoded
	return true
}

// carried is the inverse of carry.
func (f Fields) carried() (texts []string) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		texts = append(texts, url.QueryEscape(name)+": "+jsonOf(f[name]))
	}
	return texts
}

func joined(gap string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), gap)
}

// dateText returns a date that is a text, or a year, month and day.
func (f Fields) dateText() string {
	date := f.part("date")
	return cmp.Or(f.Text("date"), joined("-", date.Text("year"), date.Text("month"), date.Text("day")))
}

// The fields that are joined to the lines Origin and Award.
// The first two are the older and the newer place of the name.
var (
	originParts = []path{
		{"source"}, {"source", "name"}, {"source", "issue"}, {"source-id"}, {"source", "problemid"},
		{"date"}, {"source", "date"},
	}
	awardParts = []path{{"distinction"}, {"award", "distinction"}, {"award", "tourney", "name"}}
)

func (f Fields) textAt(p path) string {
	if p[len(p)-1] == "date" {
		return Fields{"date": f.at(p)}.dateText()
	}
	return textOf(f.at(p))
}

// printedAt is textAt for a reader, to whom a month and a day have two digits. Stored texts have the short form, and a
// change to it would pass for an edit.
func (f Fields) printedAt(p path) string {
	text := f.textAt(p)
	if _, hasParts := f.at(p).(map[string]any); !hasParts || !knownDate().MatchString(text) {
		return text
	}
	parts := strings.Split(text, "-")
	for i := 1; i < len(parts); i++ {
		if len(parts[i]) == 1 {
			parts[i] = "0" + parts[i]
		}
	}
	return strings.Join(parts, "-")
}

func textsOf(parts []path, text func(path) string) []string {
	texts := make([]string, len(parts))
	for i, p := range parts {
		texts[i] = text(p)
	}
	return texts
}

func (f Fields) line(parts []path) string { return joined(", ", textsOf(parts, f.textAt)...) }

// Credits returns the lines above the diagram.
func (f Fields) Credits() problem.Credits {
	bare := func(texts []string) []string {
		for i, text := range texts {
			texts[i] = unquoteName(text)
		}
		return texts
	}
	lines := func(parts []path) []string {
		all := strings.Split(joined(", ", bare(textsOf(parts, f.printedAt))...), "\n")
		return slices.DeleteFunc(all, func(line string) bool { return strings.TrimSpace(line) == "" })
	}
	return problem.Credits{
		Authors: bare(f.List("authors")), Origins: lines(originParts), Titles: f.List("title"),
		Awards: lines(awardParts),
	}
}

// units returns each as it is typed after Pieces, with its colour.
func (f Fields) units() (all []string) {
	for _, side := range sides {
		for _, unit := range f.unitsOf(side) {
			all = append(all, side.String()+" "+charset.OneLine(unquote(unit)))
		}
	}
	return all
}

var (
	studyForm = lazy.Regexp(`(?i)^([+=])\s*black to move$`)
	// Older files name only the square that the pawn has crossed.
	oldEnPassant = lazy.Regexp(`(?i)^EnPassant ([a-h])([36])$`)
)

// play is what the fields say besides the units, in snippets of Popeye's language.
type play struct {
	stipulation, options, conditions, zeroPosition string
	twins                                          []string
}

func (f Fields) play() (p play) {
	var options, conditions []string
	p.stipulation = charset.OneLine(f.Text("stipulation"))
	if study := studyForm().FindStringSubmatch(p.stipulation); study != nil {
		p.stipulation, options = study[1], []string{"FirstToMove Black"}
	}
	for _, item := range f.List("options") {
		item = charset.OneLine(unquote(item))
		if old := oldEnPassant().FindStringSubmatch(item); old != nil && old[2] == "3" {
			item = fmt.Sprintf("EnPassant %[1]s2%[1]s3%[1]s4", old[1])
		} else if old != nil {
			item = fmt.Sprintf("EnPassant %[1]s7%[1]s6%[1]s5", old[1])
		}
		if popeye.IsOption(item) {
			options = append(options, item)
		} else {
			conditions = append(conditions, item)
		}
	}
	p.options, p.conditions = joined(" ", options...), joined(" ", conditions...)
	twins := f.part("twins")
	inOrder := func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(strings.ToLower(a), strings.ToLower(b)))
	}
	for _, label := range slices.SortedFunc(maps.Keys(twins), inOrder) {
		switch change := charset.OneLine(unquote(twins.Text(label))); {
		case change == "":
		case olive.IsFirstLabel(label) && theDiagram().MatchString(change):
		case olive.IsFirstLabel(label) && p.zeroPosition == "":
			p.zeroPosition = change
		default:
			p.twins = append(p.twins, change)
		}
	}
	return p
}

// theDiagram is what people write for a first twin that changes nothing.
var theDiagram = lazy.Regexp(`(?i)^\(?(?:(?:as |see )?(?:in )?(?:the )?diag(?:ram(?:m[ae]?)?)?|диаграмма)\.?\)?$`)

// Problem returns the problem that the fields describe.
func (f Fields) Problem() (p *problem.Problem, err error) {
	if typed := f.Text(typedField); typed != "" {
		p, err = popeye.NewReader(strings.NewReader(typed)).Next()
	} else {
		p, err = f.build()
	}
	if err != nil {
		return nil, err
	}
	p.Credits = f.Credits()
	return p, nil
}

var sides = []board.Side{board.White, board.Black, board.Neutral}

func (f Fields) unitsOf(side board.Side) []string {
	return f.part("algebraic").List(strings.ToLower(side.String()))
}

func (f Fields) build() (*problem.Problem, error) {
	b, play := popeye.NewBuilder(), f.play()
	b.Stipulation(play.stipulation)
	b.Options(play.options)
	b.Conditions(play.conditions)
	count := 0
	for _, side := range sides {
		for _, unit := range f.unitsOf(side) {
			b.Unit(side, unquote(unit))
			count++
		}
	}
	b.ZeroPosition(play.zeroPosition)
	for _, twin := range play.twins {
		b.Twin(twin)
	}
	switch {
	case count == 0:
		return nil, errors.New("the entry has no pieces")
	case play.stipulation == "":
		return nil, errors.New("the entry has no stipulation")
	}
	return b.Problem()
}

// FieldsOf describes a problem, as far as Olive's fields can.
func FieldsOf(p *problem.Problem) Fields {
	f, n := creditFields(p.Credits), popeye.NotationOf(p, problem.English)
	var units [board.Neutral + 1][]string
	for _, u := range inPrintingOrder(&p.Diagram) {
		units[u.Side] = append(units[u.Side], popeye.UnitWord(n, u.Piece, u.Square))
	}
	algebraic, twins := Fields{}, Fields{}
	for _, side := range sides {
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
	f.Set("algebraic", algebraic)
	f.Set("stipulation", stipulation)
	f.Set("options", options)
	f.Set("twins", twins)
	return f
}

func creditFields(c problem.Credits) Fields {
	f := Fields{}
	f.Set("authors", c.Authors)
	f.Set("title", c.Titles)
	f.put(path{"source", "name"}, strings.Join(c.Origins, "\n"))
	f.put(path{"award", "distinction"}, strings.Join(c.Awards, "\n"))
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
		p.Language, p.Credits, p.Remarks, p.Line, p.Notes, p.Twins = 0, problem.Credits{}, nil, 0, nil,
			slices.Clone(p.Twins)
		p.Conditions, p.Stipulation, p.Starred = p.Conditions.Spelt(), withoutDemand(p.Stipulation), false
		for i := range p.Twins {
			changes := slices.Clone(p.Twins[i].Changes)
			for j := range changes {
				changes[j].Line, changes[j].Conditions = 0, changes[j].Conditions.Spelt()
				changes[j].Stipulation = withoutDemand(changes[j].Stipulation)
			}
			p.Twins[i].Changes = changes
		}
		return p
	}
	return reflect.DeepEqual(essence(*p), essence(*again))
}

// withoutDemand leaves the text and the play of a stipulation, which are all that a solver sees.
func withoutDemand(s *problem.Stipulation) *problem.Stipulation {
	if s == nil {
		return nil
	}
	bare := *s
	bare.Demand = problem.Demand{}
	return &bare
}
