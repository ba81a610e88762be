package collection

import (
	"maps"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// CarriedField is one that remarks hold, because Popeye's language has no command for it.
type CarriedField struct {
	Name string
	// Value is for a reader, and is empty if the remarks say that the entry lacks the field.
	Value string
	// FirstLine and LastLine count from 1.
	FirstLine, LastLine int
}

// GivesPlay reports whether the field says something of the position or the rules.
func (f CarriedField) GivesPlay() bool { return f.Name == "fen" || slices.Contains(playFields, f.Name) }

// CarriedIn finds the fields in Popeye's text.
func CarriedIn(text string) (all []CarriedField) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for _, run := range carriedRuns(remarksOn(lines)) {
		var one Fields
		one.carry(run.field)
		for name, value := range one {
			all = append(all, CarriedField{name, inWords(value), run.from + 1, run.to})
		}
	}
	return all
}

// inWords writes a value on one line, without the signs of JSON.
func inWords(value any) string {
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, inWords(item))
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, name+": "+inWords(value[name]))
		}
	default:
		return charset.OneLine(unquote(textOf(value)))
	}
	return strings.Join(parts, ", ")
}
