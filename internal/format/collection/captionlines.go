package collection

import (
	"maps"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// captionLine is a line of the credits or a remark, with the field that it shows or carries.
type captionLine struct {
	popeye.Prose
	field   string
	carries bool
}

var fieldOfCommand = map[string]string{"Author": "authors", "Origin": "source", "Award": "award", "Title": "title"}

// captionLines leaves out the remarks of twins, but for their solutions, which get their labels.
func captionLines(o *popeye.Outline) (lines []captionLine) {
	prose, labelled := o.Prose(), ""
	carried, carries := carriedIn(prose)
	known := noteLines(strings.Join(carried.List("comments"), "\n"))
	for i, p := range prose {
		line := captionLine{Prose: p}
		switch shown := (Fields{}); {
		case p.Command != "Remark":
			line.field = fieldOfCommand[p.Command]
		case carries[i] != "":
			line.field, line.carries = carries[i], true
		default:
			shown.setRemarks([]string{p.Text}, known)
			line.field = append(namesIn(shown), "solution")[0]
			if at := slices.Index(known, p.Text); at >= 0 {
				known = slices.Delete(known, at, at+1)
			}
		}
		if p.Twin != "" && line.field != "solution" {
			continue
		}
		if p.Twin != labelled {
			line.Text, labelled = withTwinLabel(p.Text, p.Twin), p.Twin
		}
		lines = append(lines, line)
	}
	return lines
}

// carriedIn returns the fields that remarks carry, and for each line the name of the field that it is part of.
func carriedIn(prose []popeye.Prose) (all Fields, names []string) {
	remarks := make([]string, len(prose))
	for i, p := range prose {
		if p.Command == "Remark" {
			remarks[i] = p.Text
		}
	}
	all, names = Fields{}, make([]string, len(prose))
	for _, run := range slices.Backward(carriedRuns(remarks)) { // the first of a name holds
		var one Fields
		if !one.carry(run.field) {
			continue
		}
		maps.Copy(all, one)
		for i := run.from; i < run.to; i++ {
			names[i] = namesIn(one)[0]
		}
	}
	return all, names
}

// captionFields returns all fields but those of the play, and those of them that the plain lines show.
func captionFields(o *popeye.Outline) (all, shown Fields) {
	var credits problem.Credits
	var remarks []string
	lists := creditListsOf(&credits, &remarks)
	for _, line := range captionLines(o) {
		if !line.carries && line.Text != "" {
			*lists[line.Command] = append(*lists[line.Command], line.Text)
		}
	}
	carried, _ := carriedIn(o.Prose())
	maps.DeleteFunc(carried, func(name string, _ any) bool { return slices.Contains(playFields, name) })
	shown = creditFields(credits)
	shown.setRemarks(remarks, carried.List("comments"))
	if len(carried) == 0 {
		return shown.shaped(), shown.shaped()
	}
	return (&codec{Format: Popeye}).merge(shown, carried, ""), shown.shaped()
}

// withLines replaces the lines that show a field, or those that carry it.
func withLines(text, field string, carries bool, command string, lines []string) string {
	o := popeye.ReadOutline(text)
	var old []popeye.Prose
	for _, line := range captionLines(o) {
		if line.field == field && line.carries == carries {
			old = append(old, line.Prose)
		}
	}
	return o.WithProse(old, command, lines)
}
