package popeye

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Suggestion is a word that may come next in a text.
type Suggestion struct {
	Word string `json:"word"`
	// Kind is command, option, condition, variant, colour, attribute, piece, stipulation, game or twin.
	Kind string `json:"kind"`
	// Name says in English what a sign or some letters stand for.
	Name  string `json:"name,omitempty"`
	About string `json:"about,omitempty"`
}

var usualStipulations = [][2]string{
	{"#2", "mate in 2"}, {"#3", "mate in 3"}, {"=2", "stalemate in 2"}, {"h#2", "helpmate in 2"},
	{"h#2.5", "helpmate in 2, White begins"}, {"h#3", "helpmate in 3"}, {"h=2", "helpstalemate in 2"},
	{"s#2", "selfmate in 2"}, {"r#2", "reflexmate in 2"}, {"hs#3", "helpselfmate in 3"},
	{"ser-#5", "series mate in 5"}, {"ser-h#5", "series helpmate in 5"}, {"ser-s#5", "series selfmate in 5"},
	{"PG4.0", "proof game in 4"}, {"a=>b4", "from A to B in 4"}, {"+", "White wins"}, {"=", "White draws"},
}

// Suggest returns the words of a language that may follow the beginning of a text, the most special first.
func Suggest(before string, lang problem.Language) []Suggestion {
	d := ReadDraft(before)
	d.Language = lang
	o := outlineOf(d, before)
	p, commands := o.parser, o.commands
	for _, twin := range o.twins {
		commands = append(commands, twin.passage)
	}
	if len(commands) == 0 || o.afterProblem() != "" {
		return p.commandSuggestions()
	}
	last := commands[len(commands)-1]
	words := strings.FieldsFunc(o.argumentsOf(last), isSeparator)
	startsLine := strings.HasSuffix(strings.TrimRight(before, " \t"), "\n")
	isInProse := slices.ContainsFunc(o.creditsAndRemarks(), func(c passage) bool { return c.to == len(o.text) })
	switch {
	case isInProse:
		return nil
	case startsLine:
		return append(p.commandSuggestions(), p.suggestionsAfter(last.command, words)...)
	}
	return p.suggestionsAfter(last.command, words)
}

func (p *parser) suggestions(kind string, lists ...vocabulary) (all []Suggestion) {
	for word := range slices.Concat(lists...).in(p.Language) {
		all = append(all, Suggestion{Word: word, Kind: kind})
	}
	return all
}

func (p *parser) commandSuggestions() []Suggestion {
	if len(p.Twins) > 0 {
		return p.suggestions("command", twinStartWords[:1], closingWords)
	}
	all := p.suggestions("command", commandWords, ownCommandWords, twinStartWords, closingWords)
	return append(all, Suggestion{Word: "FEN", Kind: "command"})
}

// suggestionsAfter returns what may follow a command or a twin's change, and the words that it has so far.
func (p *parser) suggestionsAfter(command string, words []string) (all []Suggestion) {
	switch command {
	case "Option":
		return p.suggestions("option", optionWords, ownOptionWords)
	case "Condition", "condition":
		return append(p.variantsAfter(words), p.conditionSuggestions()...)
	case "Pieces", "add":
		return p.pieceSuggestions(len(words) > 0)
	case "Twin", "zeroposition":
		return p.twinSuggestions(words)
	}
	if len(words) > 0 {
		return nil
	}
	switch command {
	case "Stipulation", "stipulation":
		for _, s := range usualStipulations {
			all = append(all, Suggestion{Word: s[0], Kind: "stipulation", Name: s[1]})
		}
	case "Game":
		for _, d := range variant.Catalogue() {
			all = append(all, Suggestion{Word: d.Name, Kind: "game", Name: d.Title})
		}
	case "rotate", "mirror":
		symmetries := symmetriesOf(p.Diagram.Geometry)
		for i, word := range symmetries {
			if (problem.Symmetry(i) >= problem.MirrorA1H1) == (command == "mirror") {
				all = append(all, Suggestion{Word: word, Kind: "twin"})
			}
		}
	}
	return all
}

func (p *parser) twinSuggestions(words []string) []Suggestion {
	changes := p.suggestions("twin", changeWords)
	for i, word := range slices.Backward(words) {
		change := changeWords.find(p.Language, word)
		if change == "" {
			continue
		}
		arguments := p.suggestionsAfter(change, words[i+1:])
		if i == len(words)-1 && arguments != nil {
			return arguments
		}
		return append(arguments, changes...)
	}
	return changes
}

func (p *parser) conditionSuggestions() []Suggestion {
	all := p.suggestions("condition", otherConditions[:1])
	for _, d := range condition.Catalogue() {
		if d.When == nil {
			all = append(all, Suggestion{Word: d.Names[p.Language], Kind: "condition", About: d.About})
		}
	}
	return all
}

// variantsAfter returns those of the last condition among some words.
func (p *parser) variantsAfter(words []string) (all []Suggestion) {
	var variants []condition.Variant
	for _, word := range words {
		spelt := func(v condition.Variant) bool { return strings.EqualFold(v.Names[p.Language], word) }
		found := p.conditionsCalled(word)
		if len(found) != 1 || slices.ContainsFunc(variants, spelt) {
			continue
		}
		variants = nil
		if d := p.definitionOf(found[0]); d != nil {
			variants = variantsOf(d)
		}
	}
	for _, v := range variants {
		all = append(all, Suggestion{Word: v.Names[p.Language], Kind: "variant"})
	}
	return all
}

func (p *parser) pieceSuggestions(hasColour bool) []Suggestion {
	all := p.suggestions("colour", colourWords[:3])
	if !hasColour {
		return all
	}
	if p.game != nil {
		for _, man := range p.game.Men {
			all = append(all, Suggestion{Word: man.Letter, Kind: "piece", Name: man.Name})
		}
		return all
	}
	for _, own := range p.OwnPieces {
		if own.Letters != "" {
			all = append(all, Suggestion{Word: own.Letters, Kind: "piece", Name: own.Name})
		}
	}
	for kind := board.Pawn; kind < piece.Kinds; kind++ {
		if kind != board.AnyKind {
			all = append(all, Suggestion{Word: pieceLetter(p.Language, kind), Kind: "piece", Name: piece.Name(kind)})
		}
	}
	return append(all, p.suggestions("attribute", attributeWords)...)
}
