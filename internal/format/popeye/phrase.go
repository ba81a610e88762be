package popeye

import (
	"slices"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// Magazines print the name of a condition as a phrase: Mars Circe, Take & Make, Anti-Andernach chess.

// mostPhraseWords is the most words in the name of a condition or variant.
const mostPhraseWords = 5

// commonSpelling gives one spelling to the words that have several.
var commonSpelling = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("mummer", "mum", "transmuting", "transmuted", "patrouille", "patrol",
		"chromatic", "chrom", "chrome", "chrom", "immune", "immun", "center", "centre", "ized", "ised",
		"sentinelles", "sentinels", "duellist", "duelist", "clusive", "clusiv", "clusif", "clusiv", "ø", "o",
		"type+", "type", "martian", "mars", "colours", "colores", "-", "", "_", "", "(", "", ")", "", ".", "")
})

func isConjunction(text string) bool {
	return slices.Contains([]string{"&", "+", "and", "und", "et"}, strings.ToLower(text))
}

// folded spells a word without what print varies.
func folded(text string) string {
	if text != "+" && isConjunction(text) {
		return "&"
	}
	return commonSpelling().Replace(strings.ToLower(text))
}

// withoutChess drops the word for chess or retractor from the ends of a name, which may go without it.
func withoutChess(words []string) []string {
	words = slices.Clone(words)
	words[0] = strings.TrimPrefix(words[0], "echecs")
	for _, suffix := range []string{"chess", "schach", "retractor", "retraktor", "retracteur"} {
		words[len(words)-1] = strings.TrimSuffix(words[len(words)-1], suffix)
	}
	return words
}

type spelling struct {
	text       string
	definition *condition.Definition
}

// spellings holds the folded names of all conditions by their length, the English ones first.
var spellings = sync.OnceValue(func() map[int][]spelling {
	all := map[int][]spelling{}
	add := func(text string, d *condition.Definition) { all[len(text)] = append(all[len(text)], spelling{text, d}) }
	for _, lang := range languages {
		for _, d := range condition.Catalogue() {
			if d.When != nil || lang != problem.English && d.Names[lang] == d.English() {
				continue
			}
			text := withoutChess([]string{folded(d.Names[lang])})[0]
			add(text, d)
			if singular, plural := strings.CutSuffix(text, "s"); plural {
				add(singular, d)
			} else {
				add(text+"s", d)
			}
			if strings.Contains(text, "&") {
				add(strings.ReplaceAll(text, "&", ""), d)
			}
		}
	}
	add("exchangecirce", condition.Called("PWC"))
	return all
})

// isMadeOf reports whether the words, in some order, make up the text.
func isMadeOf(text string, words []string) bool {
	for i, word := range words {
		if rest, ok := strings.CutPrefix(text, word); ok && isMadeOf(rest, slices.Concat(words[:i], words[i+1:])) {
			return true
		}
	}
	return len(words) == 0
}

// conditionSpelt returns the condition whose whole name the words are, in their order or in any.
func conditionSpelt(words []string, anyOrder bool) *condition.Definition {
	// A single letter is a piece, as in Chameleon S B, and no plural.
	if slices.ContainsFunc(words, func(word string) bool { return len(word) == 1 && word != "&" }) {
		return nil
	}
	words = withoutChess(words)
	text := strings.Join(words, "")
	for _, s := range spellings()[len(text)] {
		if s.text == text || anyOrder && isMadeOf(s.text, words) {
			return s.definition
		}
	}
	return nil
}

// phrase is the words ahead on one line, up to a comma, with the place after each.
type phrase struct {
	tokens []token
	words  []string // folded
	ends   []place
}

func (p *parser) phraseAhead() (f phrase) {
	defer func(start place) { p.in.place = start }(p.in.place)
	for len(f.words) <= mostPhraseWords {
		t := p.in.take()
		if t.text == "" || len(t.text) > 2 && p.atEnd(t) || f.words != nil && strings.ContainsAny(t.gap, ",;") {
			break
		}
		if strings.EqualFold(t.text, "Chess") && p.in.peek().text == "960" {
			break
		}
		f.tokens, f.words, f.ends = append(f.tokens, t), append(f.words, folded(t.text)), append(f.ends, p.in.place)
		if p.in.endsLine() {
			break
		}
	}
	return f
}

// joined returns the first n words as one, for a message.
func (f phrase) joined(n int) token {
	t := f.tokens[0]
	for _, next := range f.tokens[1:n] {
		t.typed += " " + next.typed
	}
	return t
}

// naming is one way to read the start of a phrase as the name of a condition.
type naming struct {
	definition *condition.Definition
	// variant is one that stands before the name, as in Strict Circe.
	variant string
	words   int
}

// naming returns what the first n words name, if anything.
func (f phrase) naming(n int) (naming, bool) {
	words := f.words[:n]
	if d := conditionSpelt(words, false); d != nil {
		return naming{definition: d, words: n}, true
	}
	// In Madrasi White Maximummer the colour goes with what follows it.
	for from := 1; from < n; from++ {
		if f.nameFrom(from) > n {
			return naming{}, false
		}
	}
	if d := conditionSpelt(words, true); d != nil {
		return naming{definition: d, words: n}, true
	}
	for split := 1; split < n; split++ {
		if d := conditionSpelt(words[split:], false); d != nil {
			if variant := leadingVariant(d, strings.Join(words[:split], "")); variant != "" {
				return naming{d, variant, n}, true
			}
		}
	}
	return naming{}, false
}

// nameFrom returns the end of the longest name that begins with that word, or 0.
func (f phrase) nameFrom(from int) int {
	for end := len(f.words); end > from; end-- {
		if conditionSpelt(f.words[from:end], false) != nil {
			return end
		}
	}
	return 0
}

// baseOf returns the condition of which d is a short form, or else d.
func baseOf(d *condition.Definition) *condition.Definition {
	if name, _, _ := strings.Cut(d.Means, " "); name != "" {
		return condition.Called(name)
	}
	return d
}

// leadingVariant returns the variant of d with that folded name, if it may stand before d. RexInclusive and
// the types may not, since there they belong to the condition before.
func leadingVariant(d *condition.Definition, text string) string {
	if strings.HasPrefix(text, "rex") || strings.HasPrefix(text, "type") {
		return ""
	}
	for _, v := range variantsOf(d) {
		if v.Takes == nil && slices.ContainsFunc(v.Names[:], func(name string) bool { return folded(name) == text }) {
			return v.English()
		}
	}
	return ""
}

// readPhrase reads a condition whose name is not in Popeye's spelling, if one comes next.
// Popeye's is the condition that the first word alone stands for, or nil.
func (p *parser) readPhrase(popeyes *condition.Definition, all *problem.Conditions) (found bool, err error) {
	f := p.phraseAhead()
	if popeyes != nil && len(f.words) < 2 {
		return false, nil
	}
	var best naming
	reach := -1
	for n := 1; n <= len(f.words); n++ {
		name, ok := f.naming(n)
		if !ok || popeyes != nil && (n == 1 || p.keepsPopeyesReading(f, name)) {
			continue
		}
		if end := p.reachOf(f, name); end > reach {
			best, reach = name, end
		}
	}
	if best.definition == nil {
		p.noteHalfName(f, popeyes)
		return false, nil
	}
	if popeyes != nil && p.reachOf(f, naming{definition: popeyes, words: 1}) >= reach {
		return false, nil
	}
	if popeyes != nil && f.nameFrom(1) == best.words {
		second, base := conditionSpelt(f.words[1:best.words], false), baseOf(best.definition)
		if baseOf(popeyes) != base || baseOf(second) != base {
			p.note("%s is read as one condition; for two, put a comma between them", f.joined(best.words))
		}
	}
	return true, p.readNamed(f, best, all)
}

// keepsPopeyesReading reports whether the words of a name are also a whole name and then another, or a command.
func (p *parser) keepsPopeyesReading(f phrase, name naming) bool {
	defer func(start place) { p.in.place = start }(p.in.place)
	for i := 1; i < name.words; i++ {
		word := f.tokens[i].text
		if keyword(p.Language, word) == "" && (len(p.Twins) == 0 || changeWords.find(p.Language, word) == "") {
			continue
		}
		p.in.place = f.ends[i]
		if next := p.in.peek().text; colourWords.find(p.Language, next) != "" ||
			strings.ContainsAny(next, "0123456789") {
			return true
		}
	}
	first := conditionSpelt(f.words[:1], false)
	abbreviated := name.words == 2 && len(p.conditionsCalled(f.tokens[1].text)) == 1 && f.words[1] != "chess"
	if first == nil || !abbreviated && conditionSpelt(f.words[1:name.words], false) == nil {
		return false
	}
	if baseOf(first) != baseOf(name.definition) {
		p.note("%s is read as two conditions, as in Popeye; as one it is %s",
			f.joined(name.words), strings.TrimSpace(name.definition.Names[p.Language]+" "+name.variant))
	}
	return true
}

// noteHalfName notes a first word that is half a name, and may have been meant with the condition after it.
func (p *parser) noteHalfName(f phrase, d *condition.Definition) {
	if d == nil {
		return
	}
	name, typed := d.Names[p.Language], len(f.tokens[0].text)
	endsWord := typed < len(name) && name[typed] >= 'A' && name[typed] <= 'Z'
	if endsWord && f.nameFrom(1) > 0 && conditionSpelt(f.words[:1], false) == nil {
		p.note("%s is read as the condition %s", f.tokens[0], name)
	}
}

// reachOf returns the offset up to which a condition and its parameters would be read.
func (p *parser) reachOf(f phrase, name naming) int {
	defer func(start place, notes []string) { p.in.place, p.Notes = start, notes }(p.in.place, p.Notes)
	defer func(o *Outline) { p.outline = o }(p.outline)
	p.outline = nil
	_ = p.readNamed(f, name, new(problem.Conditions)) // a fault shows when the condition is read in earnest
	return p.in.offset
}

func (p *parser) readNamed(f phrase, name naming, all *problem.Conditions) error {
	p.in.place = f.ends[name.words-1]
	if err := p.readCondition(f.joined(name.words), name.definition, all); err != nil || name.variant == "" {
		return err
	}
	p.addVariant(all, name.definition, name.variant)
	return nil
}

// addVariant gives a variant to a condition that has been read.
func (p *parser) addVariant(all *problem.Conditions, d *condition.Definition, word string) {
	c := all.Find(baseOf(d).English())
	c.Variants = append(c.Variants, problem.Variant{Word: word})
	if p.outline != nil {
		p.outline.choice.Variants = append(p.outline.choice.Variants, Choice{Name: word})
	}
}

// readEarlyType reads a type that stands before the parameters, as in Olive's MagicSquares type+2 c3.
func (p parameters) readEarlyType(d *condition.Definition) string {
	if d.Takes == nil || !strings.HasPrefix(strings.ToLower(p.Peek()), "type") {
		return ""
	}
	var names []condition.Names
	for _, v := range variantsOf(d) {
		names = append(names, v.Names)
	}
	if i := p.readVariant(names); i >= 0 {
		return names[i].English()
	}
	return ""
}

func variantsOf(d *condition.Definition) []condition.Variant {
	if d.Variants != nil {
		return d.Variants
	}
	return baseOf(d).Variants
}

// readVariant reads one of the variants, in Popeye's spelling or as a phrase, and returns its index or -1.
func (p parameters) readVariant(variants []condition.Names) int {
	if len(variants) == 0 {
		return -1
	}
	var spelt []string
	for _, names := range variants {
		spelt = append(spelt, names[p.Language])
	}
	f, index, words := p.phraseAhead(), -1, 1
	if found := expansions(slices.Values(spelt), p.Peek()); len(found) == 1 && f.words != nil {
		index = slices.Index(spelt, found[0])
	}
	for n := 1; n <= len(f.words); n++ {
		if i := p.variantSpelt(variants, f.words[:n]); i >= 0 && (n > 1 || index < 0) {
			index, words = i, n
		}
	}
	if index < 0 {
		return -1
	}
	// In Circe Einstein Chess the second word begins another condition.
	if end := f.nameFrom(0); end > words {
		if p.variantSpelt(variants, f.words[:words]) < 0 || len(p.conditionsCalled(f.tokens[words].text)) != 1 ||
			strings.EqualFold(f.tokens[words].text, "Chess") {
			return -1
		}
		p.note("%s is read as a variant of %s, as in Popeye; for the condition, write %s", f.joined(words),
			p.name, conditionSpelt(f.words[:end], false).Names[p.Language])
	}
	p.in.place = f.ends[words-1]
	return index
}

// variantSpelt returns the index of the variant that the words name, after the word type or not, or -1.
func (p parameters) variantSpelt(variants []condition.Names, words []string) int {
	text := strings.Join(words, "")
	texts := []string{text, strings.TrimPrefix(text, "type"), strings.TrimPrefix(text, "typ"), text + "usiv"}
	return slices.IndexFunc(variants, func(names condition.Names) bool {
		return slices.Contains(texts, folded(names[p.Language])) || slices.Contains(texts, folded(names.English()))
	})
}
