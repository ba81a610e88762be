package popeye

import (
	"errors"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

var studies = map[string]problem.Study{
	"+": problem.ToWin, "win": problem.ToWin, "=": problem.ToDraw, "draw": problem.ToDraw,
}

// readStipulation gathers the words of a stipulation and hands them to its parser.
func (p *parser) readStipulation(command token, structured bool) (*problem.Stipulation, error) {
	if structured {
		return p.readStructured(command)
	}
	t, err := p.argument(command, "a goal and a length, such as #2")
	if err != nil {
		return nil, err
	}
	for len(t.text) <= MaxStipulationSize && p.continuesStipulation(t.text, p.in.peek()) {
		next := p.in.take()
		if isDecimal(next) {
			next.text = "." + next.text // a decimal comma
		}
		t = t.joined(next)
	}
	if len(t.text) > MaxStipulationSize {
		return nil, refuseLongStipulation(t)
	}
	if study := studies[strings.ToLower(t.text)]; study != problem.NoStudy {
		return problem.StudyOf(study), nil
	}
	s, err := parseStipulation(p.cutMarks(t.text), p.Diagram.Geometry)
	if err != nil {
		return nil, refuseStipulation(t, err)
	}
	return s, nil
}

// continuesStipulation reports whether next belongs to text, as in h# 2, h #2, h#2,5, h#2 ½ and PG 2 & #1.
func (p *parser) continuesStipulation(text string, next token) bool {
	if isRetractor(text) {
		if strings.HasPrefix(next.text, "->") {
			return true
		}
		text = strings.Replace(text, "->", "&", 1)
	}
	text = text[strings.LastIndex(text, "&")+1:]
	switch {
	case next.text == "":
		return false
	case lastMovesStart().MatchString(text):
		return !next.startsLine
	case text == "":
		return len(next.text) < 3 || keyword(p.Language, next.text) == ""
	case next.text == ".5", isDecimal(next), next.text[0] == '&', strings.HasSuffix(text, "=>"):
		return true
	case charset.IsDigit(next.text[0]):
		s, err := parseStipulation(text, p.Diagram.Geometry)
		return errors.Is(err, errNoLength) || err == nil && s.Shortest
	}
	return !next.startsLine && strings.IndexAny(next.text, "#=") == 0 && !strings.ContainsAny(text, "#=")
}

// isDecimal reports whether the word is what follows a decimal comma.
func isDecimal(t token) bool {
	return t.gap == "," && (t.text[0] == '5' || t.text == "0" || strings.HasPrefix(t.text, "0&"))
}

// joined returns the word with the next one attached.
func (t token) joined(next token) token {
	t.text += next.text
	t.typed += next.gap + next.typed
	return t
}

// cutMarks obeys the marks that magazines print after a length: * for set play, v for tries.
// They are options, which hold for all twins, so a twin cannot have them.
func (p *parser) cutMarks(text string) string {
	bare := strings.TrimRight(text, "*v")
	if len(p.Twins) > 0 || bare == "" || !charset.IsDigit(bare[len(bare)-1]) {
		return text
	}
	if strings.Contains(text[len(bare):], "*") {
		p.Options.SetPlay, p.Starred = true, true
	}
	if strings.Contains(text[len(bare):], "v") {
		p.Options.Refutations = max(p.Options.Refutations, 1)
	}
	return bare
}

func (p *parser) readStructured(command token) (*problem.Stipulation, error) {
	const what = "the side that starts and its play"
	t, err := p.argument(command, what)
	if err != nil {
		return nil, err
	}
	starter, ok := sideCalled(colourWords.find(p.Language, t.text))
	if !ok {
		return nil, refuse(t, "expected %s or %s, the side that starts, but found %s",
			sideName(p.Language, board.White), sideName(p.Language, board.Black), t)
	}
	if t, err = p.argument(command, what); err != nil {
		return nil, err
	}
	for ; len(t.text) <= MaxStipulationSize; t = t.joined(p.in.take()) {
		next := p.in.peek()
		if strings.IndexAny(next.text, "&|[{") == 0 {
			continue
		}
		s, err := parseStructured(starter, t.text, p.Diagram.Geometry)
		if err == nil {
			return s, nil
		}
		if !errors.Is(err, errUnfinished) || next.text == "" ||
			len(next.text) > 2 && keyword(p.Language, next.text) != "" {
			return nil, refuseStipulation(t, err)
		}
	}
	return nil, refuseLongStipulation(t)
}

func refuseStipulation(t token, err error) error {
	return refuse(t, "stipulation %s: %v", t, err)
}

func refuseLongStipulation(t token) error {
	return refuse(t, "the stipulation is too long: the limit is %d characters", MaxStipulationSize)
}

// stipulations returns that of the diagram and those of the twins.
func (p *parser) stipulations() []*problem.Stipulation {
	all := []*problem.Stipulation{p.Stipulation}
	for _, twin := range p.Twins {
		for _, c := range twin.Changes {
			if c.Kind == problem.NewStipulation {
				all = append(all, c.Stipulation)
			}
		}
	}
	return all
}
