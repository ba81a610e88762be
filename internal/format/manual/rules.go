package manual

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// Rule is an entry for a list in which one can search. Its JSON is a public format.
type Rule struct {
	// Kind is condition, attribute, piece or game.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Spellings are what the input has in English, German and French.
	Spellings []string `json:"spellings"`
	About     string   `json:"about"`
}

// Rules lists all that can be named in a problem.
func Rules() (all []Rule) {
	for s, kind := range [...]string{conditions: "condition", attributes: "attribute", pieces: "piece", games: "game"} {
		list := listed(section(s))
		if section(s) == attributes {
			list = typedAttributes(list)
		}
		for _, e := range list {
			about := strings.ReplaceAll(strings.Join(append([]string{e.about}, e.facts()...), " "), "`", "")
			all = append(all, Rule{kind, e.name, e.spellings[:], about})
		}
	}
	return all
}

// typedAttributes has an entry for each word that may stand before a piece. The manual's own entries differ:
// some explain two attributes together, and others explain special units.
func typedAttributes(explained []entry) (all []entry) {
	for _, names := range notation.AttributeWords {
		name := names[problem.English]
		for _, e := range explained {
			if slices.Contains(strings.Split(e.name, " and "), name) {
				all = append(all, entry{section: attributes, name: name, spellings: names, about: e.about})
			}
		}
	}
	slices.SortFunc(all, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return all
}
