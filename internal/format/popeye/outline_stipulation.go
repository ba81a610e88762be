package popeye

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

var stipulationCommands = []string{"Stipulation", "SStipulation", "Play"}

// Sign returns the stipulation as it is typed, such as h#2, even if it is at fault.
func (o *Outline) Sign() string {
	stated := o.commandsCalled(stipulationCommands...)
	switch s := o.parser.Stipulation; {
	case len(stated) == 0:
		return ""
	case s != nil && (s.Structured || stated[0].command == "Play"):
		return signOf(s)
	}
	return o.argumentsOf(stated[0])
}

// optionMarks are what magazines print after the length in place of an option.
var optionMarks = map[string]string{"SetPlay": "*", "Try": "v"}

// signWithout returns the sign without the mark of an option.
func (o *Outline) signWithout(option string) string {
	sign, mark := o.Sign(), optionMarks[option]
	if mark == "" || o.parser.Stipulation == nil {
		return sign
	}
	bare := o.trial("", o.Language).cutMarks(sign)
	return bare + strings.ReplaceAll(sign[len(bare):], mark, "")
}

func signOf(s *problem.Stipulation) string {
	if s.Structured {
		return s.Starter.String() + " " + s.Text
	}
	return s.Text
}

// ReadSign reads a stipulation alone. A structured one begins with the side that starts.
func (o *Outline) ReadSign(sign string) (*problem.Stipulation, error) {
	sign = oneLine(sign)
	command := "Stipulation"
	first, _, _ := strings.Cut(sign, " ")
	if strings.EqualFold(first, "White") || strings.EqualFold(first, "Black") {
		command = "SStipulation"
	}
	p := o.trial(sign, problem.English)
	err := p.finished(p.run(command, token{text: command, typed: "the stipulation"}))
	return p.Stipulation, err
}

// spellSign returns the words of a stipulation, after the command or change that they need.
func (o *Outline) spellSign(sign string) (command, words string, err error) {
	s, err := o.ReadSign(sign)
	switch {
	case err != nil:
		return "", "", err
	case s.Structured:
		return "SStipulation", sideName(o.Language, s.Starter) + " " + s.Text, nil
	}
	return "Stipulation", oneLine(sign), nil
}

// WithSign returns the text with another stipulation.
func (o *Outline) WithSign(sign string) (string, error) {
	command, words, err := o.spellSign(sign)
	if err != nil {
		return "", err
	}
	line, stated := commandWords.spell(o.Language, command)+" "+words, o.commandsCalled(stipulationCommands...)
	s, _ := o.ReadSign(sign) // it has been spelt
	goal := gameGoal(s.Play)
	if goal == problem.AToB && o.parser.Start == nil {
		return o.withPositionB(stated, line)
	}
	if len(stated) == 0 {
		return o.revisedAndExtended(nil, []string{line}), nil
	}
	if stated[0].command == command {
		word, _, _ := strings.Cut(o.typed(stated[0].from, stated[0].to), " ")
		line = word + " " + words
	}
	all := []revision{{stated[0].from, stated[0].to, line}}
	// In Jacobi's dialect a proof game, too, may have two positions.
	old, err := o.ReadSign(o.Sign())
	keepsBoth := goal == problem.AToB || goal == problem.ProofGame && err == nil && gameGoal(old.Play) == goal
	if o.parser.Start != nil && !keepsBoth {
		all = append(all, o.withoutPositionA(stated[0].from)...)
	}
	return o.revised(all...), nil
}

// withPositionB makes the diagram position A, and a copy of it position B.
func (o *Outline) withPositionB(stated []passage, line string) (string, error) {
	var all []revision
	for _, c := range stated {
		all = append(all, o.removal(c))
	}
	return ReadDraft(o.revisedAndExtended(all, []string{line})).WithUnits(&o.Diagram)
}

// withoutPositionA takes out the units before an offset. They stay as remarks if they differ from the diagram.
func (o *Outline) withoutPositionA(end int) (all []revision) {
	position := o.commandsCalled("Pieces", "Forsyth", "FEN", "InitialGameArray")
	if !slices.ContainsFunc(position, func(c passage) bool { return c.from > end }) {
		return nil
	}
	for _, c := range position {
		switch {
		case c.from > end:
		case *o.parser.Start == o.parser.Diagram:
			all = append(all, o.removal(c))
		default:
			remark := commandWords.spell(o.Language, "Remark") + " " + o.typed(c.from, c.to)
			r := o.linesAt(c.to, remark)
			all = append(all, revision{c.from, r.to, strings.TrimPrefix(r.text, "\n")})
		}
	}
	return all
}
