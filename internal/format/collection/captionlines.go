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
	carried := carriedIn(prose)
	known := noteLines(strings.Join(carried.List("comments"), "\n"))
	for i, p := range prose {
		line := captionLine{Prose: p}
		name, _ := carriedAt(prose, i)
		switch shown := (Fields{}); {
		case p.Command != "Remark":
			line.field = fieldOfCommand[p.Command]
		case name != "":
			line.field, line.carries = name, true
		case strings.HasPrefix(p.Text, "Field "+continued) && lines != nil && lines[len(lines)-1].carries:
			line.field, line.carries = lines[len(lines)-1].field, true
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
			line.Text, labelled = solutionRemark().ReplaceAllString(p.Text, "Solution: "+p.Twin+") $1"), p.Twin
		}
		lines = append(lines, line)
	}
	return lines
}

// carriedAt returns the field that begins with a remark, if one does.
func carriedAt(prose []popeye.Prose, at int) (name string, carried Fields) {
	field, ok := strings.CutPrefix(prose[at].Text, "Field ")
	if !ok || prose[at].Command != "Remark" || strings.HasPrefix(field, continued) {
		return "", nil
	}
	for _, next := range prose[at+1:] {
		more, goesOn := strings.CutPrefix(next.Text, "Field "+continued)
		if !goesOn {
			break
		}
		field += more
	}
	if key, _, _ := strings.Cut(field, ": "); strings.Contains(key, " ") || !carried.carry(field) {
		return "", nil
	}
	return namesIn(carried)[0], carried
}

func carriedIn(prose []popeye.Prose) Fields {
	all := Fields{}
	for i := range slices.Backward(prose) {
		_, carried := carriedAt(prose, i)
		maps.Copy(all, carried)
	}
	return all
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
	carried := carriedIn(o.Prose())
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
