package manual

import (
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func gameEntry(d *variant.Definition) entry {
	e := entry{section: games, name: d.Name, spellings: condition.Names{d.Title, d.Name, d.Name}, aliases: d.Aliases,
		about: d.Title + ". " + d.About}
	for _, rule := range d.Defaults {
		e.details = append(e.details, "Default, as the sources leave it open: "+rule)
	}
	for _, m := range d.Men {
		e.details = append(e.details, fmt.Sprintf("%s, the %s: %s", m.Letter, m.Name, m.Move))
	}
	e.details = append(e.details, "Start: `"+d.Start+"`")
	for _, o := range d.Options {
		usual := fmt.Sprintf("Usually `%s`", o.Values[0])
		if o.InPlay != "" {
			usual += fmt.Sprintf(", but `%s` in play and replay", o.InPlay)
		}
		if len(o.Values) > 2 || len(o.Values) == 2 && o.Values[0] != "yes" && o.Values[0] != "no" {
			usual += "; it may be " + strings.Join(o.Values, ", ")
		}
		e.details = append(e.details, fmt.Sprintf("Option `%s`: %s %s.", o.Name, o.About, usual))
	}
	if d.Aliases != nil {
		e.details = append(e.details, "Also called "+strings.Join(d.Aliases, ", ")+".")
	}
	return e
}

// GameReference returns the page of the docs that explains every game.
func GameReference() string {
	var out strings.Builder
	out.WriteString("# Rules of the games\n\nWhat is not said is as in chess. " +
		"A man captures as it moves, unless its line says otherwise.\n" +
		"`kelpie rules NAME` prints any entry of this page.\n" +
		"The page is generated: `go test ./internal/format/manual -update`.\n")
	for _, e := range listed(games) {
		fmt.Fprintf(&out, "\n## %s\n\n%s\n\n- %s\n", e.name, e.about, strings.Join(e.details, "\n- "))
	}
	return out.String()
}
