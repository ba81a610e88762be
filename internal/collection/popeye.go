package collection

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/lazy"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Popeye is its input language. Remarks give the intention, and carry the other fields.
var Popeye = &Format{Name: "popeye", Extensions: []string{"inp", "txt", "pop"}, decode: decodePopeye, encode: encodePopeye}

const popeyeBegin, popeyeEnd = "BeginProblem\n", "EndProblem\n"

var (
	solutionRemark = lazy.Regexp(`(?i)^(?:solution|l(?:oe|ö)sung)\s*:\s*(.*)`)
	countRemark    = lazy.Regexp(`(?i)^(?:solutions|l(?:oe|ö)sungen)\s*:\s*(\d[\d.]*)$`)
	carriedRemark  = lazy.Regexp(`(?m)^(?:Remark|Bemerkung|Remarque) Field (\S+: .*)\n`)
	remarkWords    = map[string]string{"AnfangProblem": "Bemerkung", "DebutProbleme": "Remarque"}
)

func popeyeEntries(in io.Reader) iter.Seq2[*Entry, error] {
	return func(yield func(*Entry, error) bool) {
		for reader := popeye.NewReader(in); ; {
			p, err := reader.Next()
			refusal, refused := errors.AsType[*problem.Refusal](err)
			if err != nil && !refused {
				if err != io.EOF {
					yield(nil, err)
				}
				return
			}
			e := &Entry{Problem: p, Refusal: refusal, Fields: Popeye.merge(fieldsIn(p, reader.Text()))}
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

func decodePopeye(text string) (own, carried Fields, err error) {
	reader := popeye.NewReader(strings.NewReader(text))
	p, err := reader.Next()
	own, carried = fieldsIn(p, reader.Text())
	return own, carried, err
}

// fieldsIn describes a problem, which is nil if its text has been refused.
func fieldsIn(p *problem.Problem, text string) (own, carried Fields) {
	for _, line := range carriedRemark().FindAllStringSubmatch(text, -1) {
		carried.carry(line[1])
	}
	if text = carriedRemark().ReplaceAllString(text, ""); p == nil && text == "" {
		return nil, nil
	} else if p == nil {
		return Fields{typedField: text}, carried
	}
	if own = FieldsOf(p); !own.Describes(p) {
		own.Set(typedField, text)
	}
	var solution, comments []string
	for _, remark := range slices.Concat(append([][]string{p.Remarks}, twinRemarks(p)...)...) {
		if found := solutionRemark().FindStringSubmatch(remark); found != nil {
			solution = append(solution, found[1])
		} else if found := countRemark().FindStringSubmatch(remark); found != nil {
			own.Set("intended-solutions", found[1])
		} else if !carriedRemark().MatchString("Remark " + remark + "\n") {
			comments = append(comments, remark)
		}
	}
	own.Set("solution", strings.Join(solution, "\n"))
	own.Set("comments", comments)
	return own, carried
}

// twinRemarks gives a solution that stands in a twin its label.
func twinRemarks(p *problem.Problem) (all [][]string) {
	parts, _ := p.Parts()
	for _, part := range parts {
		remarks := slices.Clone(part.Remarks)
		if i := slices.IndexFunc(remarks, solutionRemark().MatchString); i >= 0 {
			remarks[i] = solutionRemark().ReplaceAllString(remarks[i], "Solution: "+part.Label+") $1")
		}
		all = append(all, remarks)
	}
	return all
}

func encodePopeye(own, carried Fields) string {
	var out strings.Builder
	add := func(command string, texts ...string) {
		for _, text := range texts {
			for line := range strings.Lines(text) {
				if line = strings.TrimSpace(line); line != "" {
					out.WriteString(command + line + "\n")
				}
			}
		}
	}
	if typed := own.Text(typedField); typed != "" {
		opening, rest, _ := strings.Cut(typed, "\n")
		add(cmp.Or(remarkWords[opening], "Remark")+" Field ", carried.carried()...)
		return opening + "\n" + out.String() + rest
	}
	credits := own.Credits()
	add("Author ", credits.Authors...)
	add("Origin ", credits.Origins...)
	add("Award ", credits.Awards...)
	add("Title ", credits.Titles...)
	add("Remark ", own.List("comments")...)
	add("Remark Solutions: ", own.Text("intended-solutions"))
	add("Remark Solution: ", own.Text("solution"))
	add("Remark Field ", carried.carried()...)
	add("", own.commands()...)
	return popeyeBegin + out.String() + popeyeEnd
}

// chain joins English problems by NextProblem, as Popeye reads no further than the first EndProblem.
func (w *Writer) chain(text string) string {
	body, english := strings.CutPrefix(text, popeyeBegin)
	body, english = strings.TrimSuffix(body, popeyeEnd), english && strings.HasSuffix(body, popeyeEnd)
	wasOpen := w.open
	switch w.open = english; {
	case english && wasOpen:
		return "NextProblem\n\n" + body
	case english:
		return popeyeBegin + body
	case wasOpen:
		return popeyeEnd + "\n" + text
	}
	return text
}
