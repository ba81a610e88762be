package popeye

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// proseCommands take the rest of their line. They are in the order in which they are written.
var proseCommands = []string{"Author", "Origin", "Award", "Title", "Remark"}

// Prose is a line of the credits, or a remark.
type Prose struct {
	// Command is its English name.
	Command, Text string
	// Twin is the label of the twin in which a remark stands, if it does.
	Twin string

	passage passage
}

// Prose returns the credits and remarks in the order of the text.
func (o *Outline) Prose() (all []Prose) {
	add := func(c passage, twin string) {
		p := o.trial(string(o.text[c.from:c.to]), o.Language)
		p.in.take()
		all = append(all, Prose{c.command, p.in.restOfLine(), twin, c})
	}
	for _, c := range o.commandsCalled(proseCommands...) {
		add(c, "")
	}
	for _, c := range o.twinRemarks {
		index := slices.IndexFunc(o.twins, func(t statedTwin) bool { return c.from < t.to })
		add(c, o.twinLabel(index))
	}
	return all
}

func (o *Outline) twinLabel(index int) string {
	if o.parser.ZeroPosition {
		return problem.TwinLabel(index)
	}
	return problem.TwinLabel(index + 1)
}

// noteRemark records a remark of a twin, whose word has just been read.
func (p *parser) noteRemark(word token, afterWord int) {
	if p.outline != nil {
		p.outline.twinRemarks = append(p.outline.twinRemarks, passage{"Remark", afterWord - word.length(), p.in.offset})
	}
}

// WithProse replaces some lines by those of one command. They stand where the first of the old ones did.
func (o *Outline) WithProse(old []Prose, command string, texts []string) string {
	var lines []string
	for _, text := range texts {
		lines = append(lines, commandWords.spell(o.Language, command)+" "+strings.TrimSpace(text))
	}
	var all []revision
	for _, line := range old {
		if len(lines) > 0 && line.Twin == "" && o.startsLine(line.passage.from) {
			all = append(all, revision{line.passage.from, line.passage.to, strings.Join(lines, "\n")})
			lines = nil
		} else {
			all = append(all, o.removal(line.passage))
		}
	}
	if len(lines) == 0 {
		return o.revised(all...)
	}
	if len(all) > 0 {
		return ReadOutline(o.revised(all...)).WithProse(nil, command, texts)
	}
	return o.revised(o.linesAt(o.placeOfProse(command), lines...))
}

// placeOfProse puts credits above the problem, and remarks below it.
func (o *Outline) placeOfProse(command string) int {
	if command == "Remark" {
		return o.endOfCommands()
	}
	earlier := o.commandsCalled(proseCommands[:slices.Index(proseCommands, command)+1]...)
	if len(earlier) == 0 {
		return o.parser.start.offset
	}
	return earlier[len(earlier)-1].to
}
