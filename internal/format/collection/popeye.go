package collection

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Popeye is its input language. Remarks give the intention, and carry the other fields.
var Popeye = &Format{
	Name: "popeye", Extensions: []string{"inp", "txt", "pop"}, decode: decodePopeye, encode: encodePopeye,
}

const popeyeBegin, popeyeEnd = "BeginProblem\n", "EndProblem\n"

// popeyeEntries tells note of the free text before each entry, and after the last.
func (c *codec) popeyeEntries(in io.Reader, note func(string)) iter.Seq2[*Entry, error] {
	return func(yield func(*Entry, error) bool) {
		for reader := popeye.NewReader(in); ; {
			p, err := reader.Next()
			note(reader.Prose())
			refusal, refused := errors.AsType[*problem.Refusal](err)
			if err != nil && !refused {
				if err != io.EOF {
					yield(nil, err)
				}
				return
			}
			own, carried := fieldsIn(p, reader.Text())
			e := &Entry{Problem: p, Refusal: refusal, Fields: c.merge(own, carried, reader.Text()), format: Popeye}
			if p != nil && reader.Text() == "" {
				e.Lost = []string{"of a file for Natch or Euclide only the problems are kept, not any other text"}
			}
			if refused {
				e.Line = refusal.Line
			} else {
				e.Line = p.Line
			}
			if !yield(e, nil) {
				return
			}
		}
	}
}

func decodePopeye(_ *codec, text string) (own, carried Fields, err error) {
	reader := popeye.NewReader(strings.NewReader(text))
	p, err := reader.Next()
	own, carried = fieldsIn(p, reader.Text())
	return own, carried, err
}

// fieldsIn describes a problem, which is nil if its text has been refused.
func fieldsIn(p *problem.Problem, text string) (own, carried Fields) {
	carried, taken, text := cutCarried(text)
	var remarks []string
	switch {
	case p == nil && text == "":
		return nil, nil
	case text == popeyeBegin+popeyeEnd:
		own = Fields{} // it has only carried fields
	case p == nil:
		var credits problem.Credits
		credits, remarks, _ = cutCaption(text)
		own = creditFields(credits)
		own.Set(typedField, text)
	default:
		if own = FieldsOf(p); !own.Describes(p) {
			own.Set(typedField, text)
		}
		remarks = without(slices.Concat(append([][]string{p.Remarks}, twinRemarks(p)...)...), taken)
	}
	own.setRemarks(remarks, carried.List("comments"))
	return own, carried
}

// without takes each of some remarks once out of all. The parser may have changed their spaces.
func without(all, some []string) (rest []string) {
	counts := map[string]int{}
	for _, remark := range some {
		counts[charset.OneLine(remark)]++
	}
	for _, remark := range all {
		if strings.HasPrefix(remark, fieldWord) && counts[charset.OneLine(remark)] > 0 {
			counts[charset.OneLine(remark)]--
		} else {
			rest = append(rest, remark)
		}
	}
	return rest
}

// creditListsOf gives the list to which each command adds its line.
func creditListsOf(credits *problem.Credits, remarks *[]string) map[string]*[]string {
	return map[string]*[]string{
		"Author": &credits.Authors, "Origin": &credits.Origins, "Award": &credits.Awards, "Title": &credits.Titles,
		"Remark": remarks,
	}
}

// cutCaption parts the lines of a problem's text that give credits and remarks from the others.
func cutCaption(text string) (credits problem.Credits, remarks []string, play string) {
	lang := popeye.LanguageOf(text)
	lists := creditListsOf(&credits, &remarks)
	var rest strings.Builder
	for line := range strings.Lines(text) {
		word, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		if list := lists[popeye.CommandCalled(lang, word)]; list != nil && len(word) > 2 {
			*list = append(*list, strings.TrimLeft(strings.TrimSpace(value), " ;.,")) // as the parser reads it
		} else {
			rest.WriteString(line)
		}
	}
	return credits, remarks, rest.String()
}

// noPlay is what a problem's text may have from its fields, though it says nothing: quotes, and a twin a that is none.
var noPlay = lazy.Regexp(`(?i)["']|ZeroPosition diagram\n`)

// playIn returns the words of a problem's text that decide it.
func playIn(text string) string {
	_, _, play := cutCaption(text)
	return charset.OneLine(noPlay().ReplaceAllString(play, ""))
}

// commandLines writes a command for each line of the texts.
func commandLines(command string, texts ...string) string {
	lines := noteLines(strings.Join(texts, "\n"))
	if lines == nil {
		return ""
	}
	return command + strings.Join(lines, "\n"+command) + "\n"
}

// caption returns the commands that give the credits and remarks.
func (f Fields) caption(lang problem.Language) (text string) {
	for _, field := range strings.Fields("authors source award title comments intended-solutions solution") {
		command, lines := f.shownLines(field)
		text += commandLines(popeye.CommandWord(lang, command)+" ", lines...)
	}
	return text
}

// shownLines returns the command that shows a field, if there is one, and what follows it on each line.
func (f Fields) shownLines(field string) (command string, lines []string) {
	each := func(texts ...string) []string { return noteLines(strings.Join(texts, "\n")) }
	switch field {
	case "authors":
		return "Author", each(f.List(field)...)
	case "source":
		return "Origin", each(f.line(originParts))
	case "award":
		return "Award", each(f.line(awardParts))
	case "title":
		return "Title", each(f.List(field)...)
	case "comments":
		return "Remark", wrapRemarks(f.List(field)...)
	case "intended-solutions":
		return "Remark", prefixed("Solutions: ", each(f.Text(field)))
	case "solution":
		return "Remark", prefixed("Solution: ", wrapRemarks(f.Text(field)))
	}
	return "", nil
}

// commands writes the play. It goes by the fields, so that it can write a problem that kelpie refuses.
func (f Fields) commands() string {
	play := f.play()
	twins := append([]string{play.zeroPosition}, play.twins...)
	if slices.ContainsFunc(twins, hasSign) {
		f.spellOut(twins)
	}
	return commandLines("Stipulation ", play.stipulation) +
		commandLines("Option ", play.options) +
		commandLines("Condition ", play.conditions) +
		commandLines("Pieces ", joined(" ", withoutRepeatedColours(f.units())...)) +
		commandLines("ZeroPosition ", twins[0]) +
		commandLines("Twin ", twins[1:]...)
}

func hasSign(twin string) bool { return strings.ContainsAny(charset.Plain(twin), "-+>") }

// spellOut replaces twins in short, such as Ra1-a2, by the words that Popeye itself can read.
func (f Fields) spellOut(twins []string) {
	if twins[0] == "" {
		twins = twins[1:]
	}
	p, err := f.build()
	if err != nil || len(p.Twins) != len(twins) {
		return
	}
	n := popeye.NotationOf(p, problem.English)
	isOther := func(c problem.Change) bool { return c.Kind > problem.RemoveUnit }
	for i, twin := range p.Twins {
		if hasSign(twins[i]) && twin.Remarks == nil && !slices.ContainsFunc(twin.Changes, isOther) {
			twins[i] = popeye.TwinWords(n, &twin)
		}
	}
}

// withoutRepeatedColours keeps a colour where it changes, or where attributes begin or end.
func withoutRepeatedColours(units []string) (words []string) {
	last := ""
	for _, unit := range units {
		colour, rest, _ := strings.Cut(unit, " ")
		if colour == last && !strings.Contains(rest, " ") {
			unit = rest
		}
		last, words = colour, append(words, unit)
		if strings.Contains(rest, " ") {
			last = ""
		}
	}
	return words
}

func encodePopeye(c *codec, own, carried Fields) string {
	typed := own.Text(typedField)
	lang := popeye.LanguageOf(typed)
	caption := own.caption(lang)
	fields := commandLines(popeye.CommandWord(lang, "Remark")+" "+fieldWord, splitCarried(carried.carried())...)
	if typed == "" {
		return popeyeBegin + caption + fields + own.commands() + popeyeEnd
	}
	// The fields overrule the credits in the text, but a refused problem may have been stored without any.
	inText, _, err := decodePopeye(c, typed)
	if inText.caption(lang) == caption || err != nil && caption == "" {
		caption = ""
	} else {
		_, _, typed = cutCaption(typed)
	}
	opening, rest, _ := strings.Cut(typed, "\n")
	return opening + "\n" + caption + fields + rest
}

// chain joins English problems by NextProblem, as Popeye reads no further than the first EndProblem.
func (w *Writer) chain(text string) string {
	body, english := strings.CutPrefix(text, popeyeBegin)
	body, english = strings.TrimSuffix(body, popeyeEnd), english && strings.HasSuffix(body, popeyeEnd)
	wasOpen := w.open
	w.open = english
	switch {
	case english && wasOpen:
		return "NextProblem\n\n" + body
	case english:
		return popeyeBegin + body
	case wasOpen:
		return popeyeEnd + "\n" + text
	}
	return text
}
