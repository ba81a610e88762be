package popeye

import (
	"slices"
	"strings"
)

// revision replaces a stretch of the text.
type revision struct {
	from, to int
	text     string
}

// revised makes revisions that overlap in spaces at most. A line that they leave empty goes too.
func (o *Outline) revised(all ...revision) string {
	const cut = "\uFEFF" // no text that has been decoded holds it
	slices.SortStableFunc(all, func(a, b revision) int { return a.from - b.from })
	var marked, out strings.Builder
	done := 0
	for _, r := range all {
		marked.WriteString(string(o.text[done:max(done, r.from)]))
		if r.text == "" {
			marked.WriteString(cut)
		}
		marked.WriteString(r.text)
		done = max(done, r.to)
	}
	marked.WriteString(string(o.text[done:]))
	for line := range strings.Lines(marked.String()) {
		if !strings.Contains(line, cut) {
			out.WriteString(line)
			continue
		}
		words := strings.TrimLeft(line, " \t")
		if rest := strings.TrimLeft(words, cut+" \t,;"); strings.TrimSpace(rest) != "" {
			out.WriteString(line[:len(line)-len(words)] + strings.ReplaceAll(rest, cut, ""))
		}
	}
	return out.String()
}

// removal takes out a passage with the gap before it.
func (o *Outline) removal(p passage) revision {
	from := p.from
	for from > 0 && strings.ContainsRune(" \t,;&", o.text[from-1]) {
		from--
	}
	if o.startsLine(from) {
		from = p.from
	}
	return revision{from, p.to, ""}
}

// linesAt puts whole lines at an offset between two commands.
func (o *Outline) linesAt(at int, lines ...string) revision {
	text, end := strings.Join(lines, "\n"), at
	for end < len(o.text) && (o.text[end] == ' ' || o.text[end] == '\t') {
		end++
	}
	if o.startsLine(at) {
		return revision{at, at, text + "\n"}
	}
	if end == len(o.text) || o.text[end] != '\n' {
		text += "\n"
	}
	return revision{at, end, "\n" + text}
}

func (o *Outline) startsLine(at int) bool { return at == 0 || o.text[at-1] == '\n' }

// endOfPlay is where a command that bears on the play is added: after the others, and before any closing remarks.
func (o *Outline) endOfPlay() int {
	for _, c := range slices.Backward(o.commands) {
		if !slices.Contains(proseCommands, c.command) {
			return c.to
		}
	}
	return o.endOfCommands()
}

func (o *Outline) endOfCommands() int {
	if len(o.commands) == 0 {
		return o.parser.start.offset
	}
	return o.commands[len(o.commands)-1].to
}

// withoutItems removes options or conditions, and each command that has no others.
func (o *Outline) withoutItems(items []passage) (all []revision) {
	var stated []passage
	for _, option := range o.options {
		stated = append(stated, option.passage)
	}
	for _, c := range o.conditions {
		stated = append(stated, c.passage)
	}
	for i, c := range o.commands {
		within := func(all []passage) []passage {
			return slices.DeleteFunc(slices.Clone(all), func(p passage) bool {
				return p.from < c.from || p.from >= c.to
			})
		}
		leaving := within(items)
		goesOn := i+1 < len(o.commands) && o.commands[i+1].command == ""
		if len(leaving) > 0 && len(leaving) == len(within(stated)) && !goesOn && o.endsWithItem(c, leaving) {
			leaving = []passage{c}
		}
		for _, p := range leaving {
			all = append(all, o.removal(p))
		}
	}
	return all
}

// endsWithItem reports whether no unread words follow the items of a command.
func (o *Outline) endsWithItem(c passage, items []passage) bool {
	return slices.ContainsFunc(items, func(p passage) bool {
		rest := o.typed(min(p.to, c.to), c.to)
		return rest == "" || isConjunction(rest) || strings.EqualFold(rest, "Chess")
	})
}
