package popeye

import (
	"io"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// The limits on input. Nothing limits the number of problems.
const (
	// MaxProblemSize is the most characters in one problem. A longer one ends the input.
	MaxProblemSize = 1 << 20
	// MaxTwins is the most twins of one problem.
	MaxTwins = 5000
	// MaxConditions is the most conditions and options after one Condition.
	MaxConditions = 500
	// MaxStipulationSize is the most characters in one stipulation.
	MaxStipulationSize = 2000
	// MaxNumber is the greatest number that an option takes.
	MaxNumber = 1_000_000_000
)

// Reader reads problems one at a time: in Popeye's input language, in Jacobi's dialect of it, or from
// a file for Natch or Euclide.
type Reader struct {
	in       scanner
	lang     problem.Language
	langSure bool
	protocol string // stays in force for the problems that follow
	latex    string // likewise
	closed   bool   // whether the last problem read was declared to be the last
	opened   bool   // whether there has been a BeginProblem
	natch    bool   // whether the text ahead is in the format of Natch and Euclide
	answered bool   // whether Next has returned a problem or a refusal
	text     string // of the last problem, if it is in Popeye's language
	fenced   bool   // whether a block of Markdown is open
	assumed  bool   // whether the last problem has the game array for want of units
	prose    []rune // what the last call of Next passed over
}

// NewReader returns a Reader of UTF-8, UTF-16 or Windows-1252 text.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: scanner{place: place{line: 1}, source: charset.NewDecoder(r)}}
}

// Next returns the next problem as soon as its last word has arrived, and io.EOF after the last.
// After a *problem.Refusal it goes on with the following problem. Any other error ends the input.
func (r *Reader) Next() (*problem.Problem, error) {
	p, err := r.next()
	// What was read up to a failure may look whole, but is not.
	if failure := r.in.failure(); failure != nil {
		return nil, failure
	}
	if err == io.EOF && !r.answered {
		err = &problem.Refusal{Line: 1, Cause: "the input holds no problem"}
	}
	r.answered = true
	return p, err
}

// Text returns the last problem as it was typed, between an opening and a closing word. It is empty for a Natch file.
func (r *Reader) Text() string {
	if r.text == "" {
		return ""
	}
	return openingWords[0][r.lang] + "\n" + r.text + "\n" + closingWords.spell(r.lang, "EndProblem") + "\n"
}

// Prose returns the free text that the last call of Next passed over before it came to a problem, a refusal
// or io.EOF: a title above the first problem, or notes after an EndProblem.
func (r *Reader) Prose() string { return strings.TrimSpace(string(r.prose)) }

// passOver keeps the text before the current place as prose, which voids all earlier places.
func (r *Reader) passOver() {
	text := r.in.kept[:r.in.offset]
	r.prose = append(r.prose, text...)
	if countFences(string(text))%2 == 1 {
		r.fenced = !r.fenced
	}
	r.in.forget()
}

var (
	quoteMarks = lazy.Regexp(`(?m)^(?:[^\S\n]*>)+ ?`)
	fenceLine  = lazy.Regexp("(?m)^[> \t]*(?:```|~~~)")
)

func countFences(text string) int {
	if !strings.ContainsAny(text, "`~") {
		return 0
	}
	return len(fenceLine().FindAllString(text, -1))
}

func (r *Reader) keepText(start, end place) {
	r.text = string(r.in.kept[start.offset:end.offset])
	if strings.Contains(r.text, ">") {
		r.text = quoteMarks().ReplaceAllString(r.text, "")
	}
	r.text = strings.TrimSpace(r.text)
}

func (r *Reader) next() (*problem.Problem, error) {
	r.text, r.prose = "", nil
	if !r.answered {
		if r.natch = r.startsAsNatch(); !r.natch {
			r.skipTitle()
			r.passOver()
		}
	}
	if r.natch {
		if p, err := r.natchProblem(); err != io.EOF {
			return p, err
		}
		r.natch = false
	}
	for line := 0; ; {
		if r.closed {
			if err := r.skipTrailer(); err != nil {
				return nil, err
			}
		}
		r.in.forget()
		r.in.bounded = false
		t := r.in.peek()
		if t.text == "" {
			return nil, io.EOF
		}
		if r.in.leavesQuotation(t) || t.isFence() {
			r.closed, r.in.quotes = true, 0
			continue
		}
		r.in.bounded = true
		if t.startsLine {
			r.in.quotes = t.quotes
		}
		if line == 0 {
			line = t.line
		}
		if lang, ok := r.opening(t); ok {
			r.in.take()
			r.lang, r.langSure, r.opened = lang, true, true
		} else if r.langSure && endsProblem(keyword(r.lang, t.text)) {
			r.close() // an empty problem
			line = 0
		} else {
			return r.problem(line)
		}
	}
}

// opening reports whether t is BeginProblem in some language, and in which.
func (r *Reader) opening(t token) (problem.Language, bool) {
	if r.langSure && len(t.text) < 3 {
		return 0, false
	}
	return openingLanguage(t.text)
}

func openingLanguage(text string) (problem.Language, bool) {
	for _, lang := range languages {
		if openingWords.find(lang, text) != "" {
			return lang, true
		}
	}
	return 0, false
}

// problem reads up to the end of a problem. If the language is not known it tries each in turn,
// which is safe because no two have the same word for the stipulation.
func (r *Reader) problem(line int) (*problem.Problem, error) {
	candidates := languages[:]
	if r.langSure {
		candidates = []problem.Language{r.lang}
	}
	start, furthest := r.in.place, place{offset: -1}
	var refusal error
	for _, lang := range candidates {
		r.in.place = start
		p := newParser(&r.in, lang)
		p.Line, p.Protocol, p.LaTeX, p.unopened = line, r.protocol, r.latex, !r.opened
		var err error
		if fault := crash.Catch(func() { err = p.read() }); fault != nil {
			err = &problem.Refusal{Line: line, Cause: fault.Error()}
		}
		if err == nil {
			if !r.answered && r.Prose() != "" {
				p.note("the text above line %d is taken for a title, and is not read", line)
			}
			r.lang, r.langSure, r.protocol, r.latex = lang, true, p.Protocol, p.LaTeX
			r.assumed = p.assumedArray
			r.keepText(start, r.in.place)
			r.close()
			return p.Problem, nil
		}
		if r.in.offset > furthest.offset {
			r.lang, furthest, refusal = lang, r.in.place, err
		}
	}
	r.in.place = furthest
	r.keepText(start, r.skipProblem())
	return nil, refusal
}

// close reads the word that ends a problem, if there is one.
func (r *Reader) close() {
	next := r.in.peek()
	if word := closingWords.find(r.lang, next.text); word != "" {
		r.in.take()
		r.closed = word == "EndProblem"
	} else if keyword(r.lang, next.text) != "BeginProblem" {
		r.closed = true // by the end of a quotation or fence
	}
}

// skipProblem passes over the rest of a refused problem. An abbreviation that may be a piece or a
// colour, such as n or Wei, counts as its end only on a line of its own.
func (r *Reader) skipProblem() (end place) {
	for {
		here := r.in.place
		t := r.in.take()
		switch word := keyword(r.lang, t.text); word {
		case "BeginProblem":
			r.in.place = here
			return here
		case "EndProblem", "NextProblem":
			if len(t.text) > 2 && colourWords.find(r.lang, t.text) == "" || t.startsLine && r.in.endsLine() {
				r.closed = word == "EndProblem"
				return here
			}
		case "Author", "Award", "Origin", "Title", "Remark", "Protocol":
			if len(t.text) > 3 || t.startsLine && len(t.text) == 3 {
				r.in.restOfLine()
			}
		}
		if t.text == "" {
			return here
		}
	}
}
