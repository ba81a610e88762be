package popeye

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Prose stands round a problem: a title, a mail, notes. It is passed over, but never a command within it.

const (
	// MaxTitleLines is the most lines of prose above the first problem.
	MaxTitleLines = 500
	// mostWordsJudged is how many words of a line decide whether it is prose.
	mostWordsJudged = 24
)

// decidingCommands are those that change what is solved.
var decidingCommands = []string{
	"Pieces", "Forsyth", "FEN", "InitialGameArray", "Stipulation", "SStipulation", "Play", "Condition", "Option",
	"Twin", "zeroposition", "Constraints", "Board", "Define", "Game",
}

// greetings come before a name, which may be that of a condition too: Dear Alice.
var greetings = strings.Fields(`dear hello hi thanks regards hallo liebe lieber cher chere bonjour salut
	from: to: cc: subject:`)

var (
	unitWord     = lazy.Regexp(`^\pL{1,2}([a-h][1-8])+$`)
	everydayWord = lazy.Regexp(`^[\pL'.:!?]+$`)
)

// longestWord is the most letters in an everyday word. As a count in the pattern it would slow the start of a run.
const longestWord = 40

// parserOf returns a parser of the first words of a line.
func parserOf(words []token, lang problem.Language) *parser {
	var text []rune
	for _, t := range words[:min(len(words), mostWordsJudged)] {
		text = append(text, []rune(" "+t.typed)...)
	}
	return newParser(&scanner{kept: text, err: io.EOF}, lang)
}

// readsAsCommand reports whether the words begin with a deciding command that understands what follows it.
func readsAsCommand(words []token, lang problem.Language) bool {
	word := keyword(lang, words[0].text)
	if len(words[0].text) < 3 || !slices.Contains(decidingCommands, word) || word == "Board" && len(words) == 1 {
		return false
	}
	if word == "Forsyth" && (len(words) == 1 || !strings.ContainsAny(words[1].text, "12345678")) {
		return false
	}
	p := parserOf(words, lang)
	command := p.in.take()
	start := p.in.offset
	if err := p.command(command); err != nil {
		return false
	}
	if word == "Twin" || word == "zeroposition" {
		return len(p.Twins) > 0 && len(p.Twins[0].Changes) > 0
	}
	return p.in.offset != start || word == "InitialGameArray" && len(words[0].text) > len("Initial")
}

// isDeciding reports whether a line is a deciding command, sound or not, rather than a sentence that begins like one.
func isDeciding(line []token, lang problem.Language) bool {
	word := keyword(lang, line[0].text)
	if len(line[0].text) < 3 || !slices.Contains(decidingCommands, word) {
		return false
	}
	if readsAsCommand(line, lang) {
		return true
	}
	everyday := slices.Contains([]string{"Play", "Game", "Board", "InitialGameArray"}, word)
	if everyday || len(line[0].text) < 4 && word != "FEN" {
		return false
	}
	if len(line) <= 2 {
		return true
	}
	second := line[1].text
	return isPlacement(line[1]) || len(second) > 2 && (colourWords.find(lang, second) != "" ||
		changeWords.find(lang, second) != "" || len(newParser(nil, lang).conditionsCalled(second)) == 1)
}

func inAnyLanguage(test func(problem.Language) bool) bool {
	return slices.ContainsFunc(languages[:], test)
}

// isMisspelt reports whether a word is a slip or two away from a command.
func isMisspelt(t token) bool {
	text := strings.ToLower(strings.TrimSuffix(shorten(t.text), ":"))
	isNear := func(word string) bool {
		word = strings.ToLower(word)
		slips := levenshtein.ComputeDistance(text, word)
		swapped := slices.Equal(slices.Sorted(slices.Values([]byte(text))), slices.Sorted(slices.Values([]byte(word))))
		return slips == 1 || slips == 2 && (swapped || len(word) > 7)
	}
	// The shortest commands are a slip away from everyday words: Best, Name, Prize.
	commands := slices.Concat(openingWords, commandWords, ownCommandWords, twinStartWords[1:])
	return len(text) > 3 && slices.ContainsFunc(commands, func(names [3]string) bool {
		return slices.ContainsFunc(names[:], func(word string) bool { return len(word) > 4 && isNear(word) })
	})
}

// readsAsArguments reports whether all the words could follow a deciding command.
func readsAsArguments(words []token, lang problem.Language) bool {
	commands := []string{"Condition", "Option", "Pieces", "Game", "Board"}
	return len(words) > 0 && slices.ContainsFunc(commands, func(command string) bool {
		if command == "Condition" || command == "Pieces" {
			command = commandWords.spell(lang, command)
		}
		p := parserOf(append([]token{{typed: command}}, words...), lang)
		return p.command(p.in.take()) == nil && (p.in.peek().text == "" || p.boardWord.text != "")
	})
}

// isProse reports whether a line can be no part of a problem, not even with a slip in its first word.
func isProse(line []token) bool {
	line = line[:min(len(line), mostWordsJudged)]
	first := line[0]
	units := slices.DeleteFunc(slices.Clone(line), func(t token) bool { return !unitWord().MatchString(t.text) })
	if isMisspelt(first) || slices.ContainsFunc(line, isPlacement) || 2*len(units) >= len(line) {
		return false
	}
	return !inAnyLanguage(func(lang problem.Language) bool {
		if word := keyword(lang, first.text); word != "" && word != "Test" && !strings.EqualFold(first.text, "A") {
			p := parserOf(line, lang)
			err := p.command(p.in.take())
			if next := p.in.peek().text; len(first.text) > 2 ||
				err == nil && (next == "" || keyword(lang, next) != "") {
				return true
			}
		}
		for i := range line {
			if readsAsCommand(line[i:], lang) {
				return true
			}
		}
		mayBeCommand := len(line) > 1 && len(line[1].text) > 2 &&
			!slices.Contains(greetings, strings.ToLower(first.text))
		return readsAsArguments(line, lang) || mayBeCommand && readsAsArguments(line[1:], lang)
	})
}

// skipTitle passes over the prose above the first problem. Above BeginProblem, a fence or a quotation that
// is all but deciding commands. Elsewhere it is only what can be nothing else.
func (r *Reader) skipTitle() {
	in := &r.in
	start, sure := in.place, in.place
	proseSoFar, quotes := true, 0
	for range MaxTitleLines + 1 {
		here, t := in.place, in.peek()
		if t.text == "" {
			break
		}
		if r.beginsProblem() {
			return
		}
		line := in.takeLine()
		if t.quotes > quotes || t.isFence() {
			sure, proseSoFar = here, true
		}
		quotes = t.quotes
		ends := slices.ContainsFunc(line, func(t token) bool {
			return isCommand(t, len("ASuivre"), "EndProblem", "NextProblem")
		})
		if !ends && isHeading(line) && !isProse(line) {
			proseSoFar = false // only BeginProblem can show that it is a title
			continue
		}
		if ends || isMisspelt(t) && len(t.text) > len("Authors") || inAnyLanguage(func(lang problem.Language) bool {
			return isDeciding(line, lang) || isMisspelt(t) && readsAsArguments(line[1:], lang)
		}) {
			in.place = sure
			return
		}
		if proseSoFar = proseSoFar && (t.isFence() || isProse(line)); proseSoFar {
			sure = in.place
		} else if isCommand(t, 2, decidingCommands...) && slices.ContainsFunc(line, marksProblem) {
			in.place = sure
			return
		}
	}
	in.place = start
}

// isHeading reports whether a line goes on in everyday words, whatever its first word: For the club, Twin peaks.
func isHeading(line []token) bool {
	line = line[:min(len(line), mostWordsJudged)]
	if len(line) < 2 || !isEverydayWord(line[1].text) {
		return false
	}
	for i, t := range line {
		if isPlacement(t) || unitWord().MatchString(t.text) ||
			inAnyLanguage(func(lang problem.Language) bool { return readsAsCommand(line[i:], lang) }) {
			return false
		}
	}
	return !inAnyLanguage(func(lang problem.Language) bool { return resemblesArgument(line[1].text, lang) })
}

func isEverydayWord(text string) bool {
	return utf8.RuneCountInString(text) <= longestWord && everydayWord().MatchString(text)
}

// resemblesArgument reports whether a word is a colour, change, option or condition, but for a slip.
func resemblesArgument(text string, lang problem.Language) bool {
	var words []string
	for _, list := range []iter.Seq[string]{
		colourWords.in(lang), changeWords.in(lang), optionWords.in(lang), conditionWords(lang, false),
	} {
		words = slices.AppendSeq(words, list)
	}
	text = strings.ToLower(text)
	word := strings.ToLower(nearest(words, text))
	slips := levenshtein.ComputeDistance(text, word)
	return len(text) > 3 && (strings.HasPrefix(word, text) || slips == 1 || slips == 2 && len(word) > 6)
}

func marksProblem(t token) bool { return isPlacement(t) || isCommand(t, 3, "Stipulation") }

// beginsProblem reports whether BeginProblem comes next, and not its first letters in a sentence.
func (r *Reader) beginsProblem() bool {
	defer func(start place) { r.in.place = start }(r.in.place)
	t := r.in.take()
	lang, ok := openingLanguage(t.text)
	if !ok || len(t.text) >= len(openingWords[0][lang]) {
		return ok
	}
	next := r.in.peek().text
	return keyword(lang, next) != "" && (len(t.text) > 2 && len(next) > 2 || !r.answered && t.line == 1)
}

// skipTrailer passes over the text between the end of one problem and the beginning of the next.
// People keep notes there, but a deciding command was probably meant to count.
func (r *Reader) skipTrailer() error {
	var first token
	var position, stipulation bool
	r.closed, r.protocol, r.latex, r.in.bounded = false, "", "", false
	r.in.forget()
	for opensBlock, quotes := false, r.in.quotes; r.in.peek().text != "" && !r.beginsProblem(); r.passOver() {
		t := r.in.peek()
		opensBlock = opensBlock || t.quotes > quotes
		if opensBlock && (isCommand(t, 3, "FEN") ||
			isCommand(t, 4, "Author", "Origin", "Title", "Pieces", "Forsyth", "Stipulation")) {
			r.langSure = false
			break
		}
		line := []token{r.in.take()}
		for !r.in.endsLine() && !r.beginsProblem() && r.in.peek().text != "" {
			line = append(line, r.in.take())
		}
		opensBlock, quotes = t.isFence() && !r.fenced, t.quotes
		if len(line) > 1 && keyword(r.lang, t.text) == "NextProblem" && len(t.text) > len("Next") {
			line = line[1:]
		}
		if !isDeciding(line, r.lang) && !readsAsCommand(line, problem.English) {
			continue
		}
		if first.text == "" {
			first = line[0]
		}
		for _, t := range line {
			position = position || isCommand(t, 3, "Pieces", "Forsyth", "FEN")
			stipulation = stipulation || isCommand(t, 3, "Stipulation", "SStipulation")
		}
	}
	switch {
	case first.text == "":
		return nil
	case position && stipulation:
		return &problem.Refusal{Line: first.line, Cause: fmt.Sprintf(
			"this problem stands after the end of the input and is not solved; end the one before it with %s",
			closingWords.spell(r.lang, "NextProblem"))}
	}
	return refuse(first, "%s stands after the end of the problem, which is read without it; move it before the end",
		first)
}

// noteSwallowed notes a command that stands in the free text of another, where it has no effect.
func (p *parser) noteSwallowed(command token, text string) {
	if !hasLongKeyword(p.Language, text) {
		return
	}
	in := scanner{kept: []rune(text), err: io.EOF}
	words := in.takeLine()
	for i, t := range words[:min(len(words), mostWordsJudged)] {
		// A remark before a command is the usual way to switch it off.
		if i == 0 && keyword(p.Language, command.text) == "Remark" && isCommand(t, 3, decidingCommands...) {
			return
		}
		ends := len(t.text) >= len("ASuivre") && endsProblem(keyword(p.Language, t.text))
		if ends || len(t.text) > 3 && readsAsCommand(words[i:], p.Language) {
			p.note("%s on line %d is part of the text after %s; as a command it needs a line of its own",
				t, command.line, command)
			return
		}
	}
}

// hasLongKeyword looks for one of over three letters. It spares the many remarks of a collection a full reading.
func hasLongKeyword(lang problem.Language, text string) bool {
	for typed := range strings.FieldsFuncSeq(text, isSeparator) {
		word := charset.Plain(strings.TrimLeft(typed, ">"))
		if len(word) > 3 && keyword(lang, word) != "" {
			return true
		}
	}
	return false
}
