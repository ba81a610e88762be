// Package manual explains the fairy rules and the games, for the command and for the reference in the docs.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

type section int

const (
	conditions section = iota
	attributes
	pieces
	games
)

var titles = [...]string{
	conditions: "Conditions", attributes: "Attributes and special units", pieces: "Pieces", games: "Games",
}

type entry struct {
	section
	name string
	// spellings are what the input has in English, German and French: names, or a piece's letters.
	spellings condition.Names
	about     string
	variants  []condition.Variant
	// A game has other names, and details in place of the facts on spelling.
	aliases, details []string
	// derived marks a one-sided form, which the entry of its condition names.
	derived bool
}

func entries() (all []entry) {
	all = append(all, entry{
		name: "Chess960", spellings: condition.Names{"Chess960", "Chess960", "Chess960"},
		about: "The officers start in any of 960 arrays, which may follow as letters or as a number. " +
			"Castling ends on the usual squares. Rebirth is on the home squares of the array.",
	}, entry{
		// The catalogue has no rule for it, since check is defined by it.
		section: attributes, name: "Royal", spellings: notation.AttributeWords[0],
		about: "The unit takes the part of a king: it can be checked and mated.",
	})
	for _, d := range condition.Catalogue() {
		e := entry{name: d.English(), spellings: d.Names, about: d.About, variants: d.Variants, derived: d.IsOwn()}
		switch {
		case d.When != nil:
			e.section = attributes
		case d.Means != "":
			e.about = strings.TrimSpace("Short for " + d.Means + ". " + d.About)
		case d.OneSided:
			e.about += fmt.Sprintf(" It has the one-sided forms White%s and Black%[1]s.", d.English())
		}
		all = append(all, e)
	}
	for kind := board.FirstFairy; kind < piece.Kinds; kind++ {
		e := entry{section: pieces, name: piece.Name(kind), about: Walk(kind)}
		for lang := range e.spellings {
			e.spellings[lang] = piece.Letters(problem.Language(lang), kind)
		}
		all = append(all, e)
	}
	for _, d := range variant.Catalogue() {
		all = append(all, gameEntry(d))
	}
	slices.SortStableFunc(all, func(a, b entry) int {
		return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
	})
	return all
}

func listed(s section) []entry {
	return slices.DeleteFunc(entries(), func(e entry) bool { return e.section != s || e.derived })
}

// List names all that is supported.
func List() string {
	var out strings.Builder
	for s, title := range titles {
		var names []string
		for _, e := range listed(section(s)) {
			if e.section == pieces {
				e.name += " (" + e.spellings.English() + ")"
			}
			names = append(names, e.name+",")
		}
		fmt.Fprintf(&out, "%s\n%s\n", title, strings.TrimSuffix(wrap(names), ",\n")+"\n")
	}
	return out.String() + "kelpie rules NAME explains one of them.\n"
}

// Explain describes the rules with that name, or else the one whose name begins so.
func Explain(name string) (string, error) {
	var exact, begun []entry
	for _, e := range entries() {
		names := slices.Concat(e.spellings[:], e.aliases, []string{e.name})
		if e.section == pieces {
			names = []string{e.spellings.English(), e.name}
		}
		switch {
		case slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) }):
			exact = append(exact, e)
		case slices.ContainsFunc(names, func(n string) bool {
			return strings.HasPrefix(strings.ToLower(n), strings.ToLower(name))
		}):
			begun = append(begun, e)
		}
	}
	if exact == nil && len(begun) != 1 {
		return "", unknown(name, begun)
	}
	if exact == nil {
		exact = begun
	}
	var texts []string
	for _, e := range exact {
		text := e.name + "\n" + wrap(strings.Fields(e.about))
		for _, fact := range e.facts() {
			text += wrap(strings.Fields(strings.ReplaceAll(fact, "`", "")))
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "\n"), nil
}

func unknown(name string, begun []entry) error {
	if begun == nil {
		return fmt.Errorf("no rule is called %q; kelpie rules lists them", name)
	}
	var names []string
	for _, e := range begun {
		names = append(names, e.name)
	}
	return fmt.Errorf("%q may stand for %s", name, strings.Join(names, ", "))
}

// facts are the sentences on how an entry is typed.
func (e *entry) facts() (facts []string) {
	s := e.spellings
	switch {
	case e.section == games:
		return e.details
	case e.section == pieces:
		facts = append(facts, "Letters: "+spelt(s)+".")
	case s[problem.German] != s.English() || s[problem.French] != s.English():
		facts = append(facts, fmt.Sprintf("German: %s. French: %s.", s[problem.German], s[problem.French]))
	}
	var words []string
	for _, v := range e.variants {
		words = append(words, spelt(v.Names))
	}
	if words != nil {
		facts = append(facts, "Variants: "+strings.Join(words, ", ")+".")
	}
	return facts
}

// spelt gives all three languages only where they differ.
func spelt(names condition.Names) string {
	if len(slices.Compact(slices.Clone(names[:]))) == 1 {
		return names.English()
	}
	return strings.Join(names[:], "/")
}

// wrap sets words in indented lines that fit a terminal.
func wrap(words []string) string {
	const width = 78
	var out strings.Builder
	line := " "
	for _, word := range words {
		if len(line) > 1 && len(line)+len(word) > width {
			out.WriteString(line + "\n")
			line = " "
		}
		line += " " + word
	}
	return out.String() + line + "\n"
}

// Reference returns the page of the docs that explains every rule.
func Reference() string {
	var out strings.Builder
	out.WriteString("# Fairy rules\n\n`kelpie rules NAME` prints any entry of this page. " +
		"Words with slashes are English/German/French.\n" +
		"The page is generated: `go test ./internal/format/manual -update`.\n\n" +
		"Where rules are combined, a check or an observation can depend on itself. " +
		"An orphan may paralyse the very unit\n" +
		"from which it borrows its walk. Nothing counts as its own reason: " +
		"while kelpie decides whether a unit observes a\n" +
		"square, or a side is in check, the same question in the same position has the answer no. " +
		"If one question leads to\n" +
		"more than 65,536 others, or to a chain of more than 256, kelpie gives it up, " +
		"and the verdict is partial and says why.\n")
	escape := strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`)
	for s, title := range titles[:games] {
		fmt.Fprintf(&out, "\n## %s\n\n| Name | Rule |\n|---|---|\n", title)
		for _, e := range listed(section(s)) {
			fmt.Fprintf(&out, "| %s | %s |\n", e.name,
				escape.Replace(strings.Join(append([]string{e.about}, e.facts()...), " ")))
		}
	}
	return out.String()
}
