package intention

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// The limits of a text.
const (
	maxNesting = 100
	// maxWords counts moves, numbers, signs, brackets and other words outside comments.
	maxWords  = 100000
	maxNumber = problem.MaxLength
)

// reader builds the tree by the numbers of the moves, so that the layout of the text does not count.
type reader struct {
	Text
	text   string
	tokens []token
	at     int
	line
	outer []line
	// openers holds the text from each bracket that is still open.
	openers []Passage
	twin    string
	// variation is the label that the next labelled variation would have.
	variation string
	// section is the label of the first moves that follow.
	section Label
	// coming holds what has been said of the next move before it is written.
	coming Node
	// unreadFrom is where the last unread passage begins, and unreadEnd is the token after it.
	unreadFrom, unreadEnd int
	// commaReplies says that a comma stands between a move and its reply, and not between parallel moves.
	commaReplies bool
}

// line is the play that leads to the next move.
type line struct {
	path []*Node
	// ply is that of the next move, or noPly if only a number can start one.
	ply int
	// numbered says that a number or a word has given the ply.
	numbered bool
	// joins says that the next move is parallel to the last.
	joins bool
	// base is the ply at which the forward play of a retractor begins.
	base int
}

const noPly = -1

// thirdSquare matches the further squares of a move, which the YACPDB's format puts into a comment after the signs.
var thirdSquare = lazy.Regexp(`((?: [+#=!?])*) \{([-*][a-h][1-8][^ {}]*)\}`)

// commaPairs matches a text that begins like 1.Kc5,Bg1 2.Kb6,Bh2.
var commaPairs = lazy.Regexp(`^\W*1\.\s*[^\s,]+\s*,\s*[^\s,]+[\s.]+2\.\s*[^\s,]+\s*,`)

var (
	comment = lazy.Regexp(`\{[^}]*\}`)
	// colouredUnit matches the bRd7 of a twin in which one unit takes the place of another.
	colouredUnit = lazy.Regexp(`^[wbs][a-w]*[A-Z]`)
	arrayNumber  = lazy.Regexp(`[(\[](.*)[)\]]`)
)

// Read accounts for every word of a text. What it does not know is in Unread.
func Read(text string) Text {
	if strings.Contains(text, " {") {
		text = thirdSquare().ReplaceAllString(text, "$2$1")
	}
	r := reader{Text: Text{Twins: map[string][]*Node{}}, text: plain(text)}
	r.Plain = r.text
	r.commaReplies = commaPairs().MatchString(r.text)
	if r.tokens = scan(r.text); len(r.tokens) > maxWords {
		return Text{Err: fmt.Errorf("the solution is too long: the limit is %d words and brackets", maxWords)}
	}
	for ; r.at < len(r.tokens); r.at++ {
		r.token(r.tokens[r.at])
		if len(r.outer) > maxNesting {
			return Text{Err: fmt.Errorf("the solution is nested too deeply: the limit is %d brackets", maxNesting)}
		}
	}
	r.Unread = append(r.Unread, r.openers...)
	return r.Text
}

func (r *reader) peek(ahead int) token {
	if i := r.at + ahead; i >= 0 && i < len(r.tokens) {
		return r.tokens[i]
	}
	return token{}
}

// last returns the move that was read last in this line, or one that is in no tree.
func (r *reader) last() *Node {
	if len(r.path) == 0 {
		return &Node{Ply: noPly, Texts: []string{""}, Signs: make([]notation.Signs, 1), prints: make([]print, 1)}
	}
	return r.path[len(r.path)-1]
}

func (r *reader) token(t token) {
	switch t.kind {
	case number:
		r.number(t)
	case word:
		r.word(t)
	case sign:
		r.sign(t.text)
	case label:
		r.label(t)
	case opener:
		r.open()
	case closer:
		if depth := len(r.outer); depth > 0 {
			r.line, r.outer = r.outer[depth-1], r.outer[:depth-1]
			r.openers = r.openers[:depth-1]
		} else {
			r.unread()
		}
	case comma:
		isBeforeReply := r.commaReplies && t.text == "," && r.last().Ply%2 == 0 && !r.last().mates()
		r.joins = len(r.path) > 0 && !r.numbered && !isBeforeReply
	case stop, end:
		r.joins = false
	}
}

func (r *reader) number(t token) {
	r.coming.AfterAny = r.coming.AfterAny && r.base+t.ply == r.ply
	if t.text == "-" {
		r.base, r.coming.Retracted = 0, true
	}
	r.ply, r.numbered, r.joins = r.base+t.ply, true, false
	switch next := r.peek(1); {
	case t.text == passDots && next.kind == number:
		r.pass()
	case next.kind == number || next.kind == end:
		r.unread()
	}
}

// open begins a threat, or else an alternative to the last move.
func (r *reader) open() {
	last, next := r.last(), r.peek(1)
	r.outer = append(r.outer, r.line)
	span := Span{r.peek(0).from, max(next.to, r.peek(0).to)}
	r.openers = append(r.openers, Passage{r.text[span.From:span.To], r.peek(0).line, r.twin, span})
	r.path, r.ply, r.numbered = slices.Clone(r.path), max(last.Ply, 0), true
	_, signs := notation.CutSigns(next.text)
	switch {
	case next.kind != word:
	case signs.Mate && !last.mates() && last.Ply%2 == 0:
		r.ply += 2
	case r.peek(-1).to == r.peek(0).from && r.peek(2).kind == closer && len(r.path) > 0:
		r.joins = true
	}
}

func (r *reader) sign(text string) {
	if text == "⨀" {
		r.last().Outlook = problem.Zugzwang
		return
	}
	_, signs := notation.CutSigns(text)
	r.mark(signs, text)
}

// goalSign reads a word such as x, z! or dia.
func (r *reader) goalSign(text string) {
	further := signsOf(text)
	if strings.Trim(further, "!?") != "" {
		text = strings.TrimSuffix(text, further)
	}
	r.mark(notation.Signs{}, text)
	r.sign(further)
}

// mark adds the signs of the present token to the last move.
func (r *reader) mark(s notation.Signs, written string) {
	n := r.last()
	p := &n.prints[len(n.prints)-1]
	if written != "" {
		p.signs = append(p.signs, written)
	}
	if p.To == r.peek(-1).to && n.Line == r.peek(0).line {
		p.To = r.peek(0).to
	}
	own := &n.Signs[len(n.Signs)-1]
	own.Check, own.Mate, own.EnPassant = own.Check || s.Check, own.Mate || s.Mate, own.EnPassant || s.EnPassant
	own.Marks = cmp.Or(own.Marks, s.Marks)
	// Neither !? nor the ?!? of reflex play says whether a move works.
	if !strings.Contains(s.Marks, "!?") {
		n.Bad = n.Bad || strings.Contains(s.Marks, "?")
		n.Good = n.Good || strings.Contains(s.Marks, "!") && !strings.Contains(s.Marks, "?")
	}
}

// label tells the label of a variation, which goes on from the moves before it, from that of a twin or a solution.
func (r *reader) label(t token) {
	name, next := strings.ToLower(t.text), r.peek(1)
	goesOn := len(r.path) > 0 && (next.kind == number && next.ply > r.path[0].Ply ||
		next.kind == word && isMove(next.text) && r.twin == "")
	isNumber := isDigits(name) || isNumeral(name) && (len(name) > 1 || r.twin == "" && r.variation != name)
	switch {
	case goesOn && (name == "a" || name == r.variation || isNumber && r.path[0].Ply%2 == 0):
		r.variation = string(rune(name[0] + 1))
		r.ply, r.numbered, r.joins = r.path[0].Ply+1, true, false
	case isNumber:
		r.Several = r.Several || len(r.path) > 0
		r.line = line{}
	default:
		r.twin, r.variation, r.section, r.line = name, "", NoLabel, line{}
		if r.Twins[name] == nil {
			r.Twins[name] = []*Node{}
		}
		r.heading(t.line)
	}
}

// heading takes the words that repeat how a twin is made, unless they are all its moves.
func (r *reader) heading(line int) {
	ahead := 1
	for t := r.peek(1); t.kind != number && t.kind != label && t.kind != end; t = r.peek(ahead) {
		if t.line != r.peek(ahead-1).line && !r.continuesHeading(t) {
			break
		}
		if t.kind == word && meaningOf(strings.TrimSuffix(t.text, ":")) > saysMate {
			break
		}
		ahead++
	}
	after := r.peek(ahead)
	first := r.peek(1)
	isKey := first.kind == word && isMove(first.text) && !colouredUnit().MatchString(first.text) &&
		(after.kind == end || after.kind == label)
	if !isKey {
		if ahead > 1 {
			span := Span{first.from, r.peek(ahead - 1).to}
			text := comment().ReplaceAllString(r.text[span.From:span.To], " ")
			r.Headings = append(r.Headings, Passage{strings.TrimSpace(text), line, r.twin, span})
		}
		r.at += ahead - 1
	}
}

// continuesHeading reports whether a token begins a line as each further condition of a twin does in Popeye's text.
func (r *reader) continuesHeading(t token) bool {
	const indent = "\n   "
	return t.kind == word && strings.HasSuffix(r.text[:t.from], indent) && !isMove(t.text) &&
		meaningOf(strings.TrimRight(t.text, ":")) == unknown
}

func (r *reader) word(t token) {
	bare, signs := notation.CutSigns(t.text)
	switch {
	case t.text == "Chess960":
	case isGoalSign(t.text) && !r.numbered:
		r.goalSign(t.text)
	case r.isPromotion(bare):
		r.promote(bare, signs)
	case (r.ply != noPly || r.joins) && (isMove(t.text) || isRoleExchange(bare)):
		r.move(bare, signs)
	case r.ply != noPly && r.isUnit(t.text) && (r.peek(1).text == "~" || meaningOf(r.peek(1).text) == saysAny):
		r.at++
		r.move(t.text+"~", signs)
		r.last().prints[len(r.last().prints)-1].From = t.from
	case bare == "~" && r.leavesNoGap():
		// No move is missing, so the sign belongs to the square before it.
		r.last().Texts[len(r.last().Texts)-1] += "~"
	case bare == "~":
		r.anyMove()
	case (t.text == "--" || t.text == "Z0" || t.text == "..." && r.numbered) && r.ply != noPly:
		r.pass()
	case t.text == "&" && r.last().Retracted:
		r.base = r.last().Ply + 2 - r.last().Ply%2
		r.ply = r.base
	case t.text == "*" && r.peek(1).kind == number:
		r.line = line{}
	case span(t.text, "-:*&>=_.") == len(t.text):
	case isArray(strings.TrimSuffix(t.text, ":")):
		r.coming.Array, r.line = strings.TrimSuffix(t.text, ":"), line{}
		if match := arrayNumber().FindStringSubmatch(r.text[t.from:t.to]); match != nil {
			r.coming.ArrayNumber = match[1]
		}
	case r.count(t.text):
	case isNumeral(strings.TrimSuffix(t.text, ":")) && t.text[0] < 'a' && r.peek(1).kind == number:
		r.label(token{text: strings.TrimSuffix(t.text, ":")})
	case len(t.text) <= 2 && isThemeLetter(t.text) && r.peek(-1).kind != number && len(r.path) > 0 &&
		meaningOf(t.text) == unknown && r.peek(-1).line == t.line:
	default:
		r.commentary(meaningOf(strings.TrimRight(bare, ":-")), signs)
	}
}

// isUnit tells the B of "B any".
func (r *reader) isUnit(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return !unicode.IsLower(first) && utf8.RuneCountInString(text) <= 2 && isMove(text+"~")
}

// leavesNoGap reports whether what follows this word goes on directly from the last move.
func (r *reader) leavesNoGap() bool {
	next := r.peek(1)
	return len(r.path) > 0 && !r.numbered && !r.joins && (next.text == "/" || next.kind == number && next.ply == r.ply)
}

// count reads a number without a dot: that of a move, of an array, or of the solutions.
func (r *reader) count(text string) bool {
	n, err := strconv.Atoi(text)
	if err != nil {
		n = countsInWords[strings.ToLower(text)]
	}
	next := r.peek(1)
	switch {
	case n < 1 || n > maxNumber || next.kind != word:
		return false
	case meaningOf(strings.TrimSuffix(next.text, ":")) == saysSolutions:
		r.Count = n
	case err == nil && isMove(next.text):
		r.number(token{ply: 2 * (n - 1)})
	default:
		return false
	}
	return true
}

// isArray tells eight capitals that begin a game of Chess960: three pairs, a king and a queen.
func isArray(text string) bool {
	const files = 8
	if utf8.RuneCountInString(text) != files || strings.ContainsFunc(text, func(c rune) bool {
		return !unicode.IsUpper(c) || strings.Count(text, string(c)) > 2
	}) {
		return false
	}
	letters := []rune(text)
	slices.Sort(letters)
	return len(slices.Compact(letters)) == 5
}

// isPromotion tells the S of c1/S, and the R of e8=Q/R.
func (r *reader) isPromotion(bare string) bool {
	return r.joins && bare != "" && utf8.RuneCountInString(bare) <= 2 && r.peek(-1).kind == comma &&
		!strings.ContainsFunc(bare, func(c rune) bool { return !unicode.IsUpper(c) })
}

func (r *reader) promote(name string, signs notation.Signs) {
	last := r.last()
	pawn := last.Texts[len(last.Texts)-1]
	if before := notation.Scan(pawn).Promotion; before != "" {
		r.move(strings.TrimSuffix(pawn, before)+name, signs)
		last.prints[len(last.prints)-1].isAbridged = true
		return
	}
	last.Texts[len(last.Texts)-1], r.joins = pawn+"/"+name, false
	last.prints[len(last.prints)-1].To = r.peek(0).to
	r.mark(signs, signsOf(r.peek(0).text))
}

func (r *reader) anyMove() {
	if r.joins || r.ply == noPly || r.peek(-1).kind == opener && r.peek(1).kind == closer {
		r.joins = false
		return
	}
	if !r.coming.AfterAny {
		r.pass()
		r.coming.AfterAny = true
	}
}

// pass leaves out the move of the next ply.
func (r *reader) pass() {
	if r.numbered {
		r.backTo(r.ply)
	}
	r.ply, r.numbered = r.ply+1, true
}

func (r *reader) backTo(ply int) {
	for len(r.path) > 0 && r.last().Ply >= ply {
		r.path = r.path[:len(r.path)-1]
	}
}

func (r *reader) commentary(m meaning, signs notation.Signs) {
	last := r.last()
	// A word that ends a line of moves speaks of them.
	looksBack := len(r.path) > 0 && last.Line == r.peek(0).line && !strings.HasSuffix(r.peek(0).text, ":") &&
		(r.peek(1).line != last.Line || r.peek(1).kind == closer)
	switch m {
	case unknown:
		r.unread()
	case remark:
	case saysThreat:
		last.Outlook, r.ply, r.numbered = problem.Threat, last.Ply+2, true
	case saysZugzwang:
		last.Outlook = problem.Zugzwang
	case saysBut:
		r.but()
	case saysOr, saysAnd:
		r.joins = len(r.path) > 0
		r.Several = r.Several || m == saysOr && r.joins && r.peek(1).kind == number && r.peek(1).ply <= r.path[0].Ply
	case saysAny:
		r.anyMove()
	case saysCheck, saysMate:
		signs.Check, signs.Mate = m == saysCheck, m == saysMate
		if last.Line == r.peek(0).line && r.peek(-1).kind != opener && last.Ply+1 == r.ply {
			r.mark(signs, "")
		}
	case saysSet:
		r.line = line{ply: 1, numbered: true}
	case saysTry:
		r.coming.Bad, r.ply, r.numbered = !looksBack, 0, true
	case saysKey, saysSolutions:
		r.Several = r.Several || m == saysSolutions
		// In "побочное решение" the second word is part of the first.
		if meaningOf(r.peek(-1).text) != saysCook && !looksBack {
			r.section, r.coming.Bad, r.line = NoLabel, false, line{}
			r.coming.Label = Intended
		}
	case saysCook:
		if looksBack {
			r.path[0].Label = Cook
		} else {
			r.section, r.coming.Label, r.ply, r.numbered = Cook, Cook, 0, true
		}
	case saysDual:
		if looksBack {
			last.Label = Dual
		} else {
			r.coming.Label, r.ply, r.numbered, r.joins = Dual, max(last.Ply, 0), true, false
		}
	}
}

// but makes the next move the answer to the last try.
func (r *reader) but() {
	r.coming.Refutes, r.ply, r.numbered, r.joins = true, 1, true, false
	for _, n := range r.path {
		if n.Bad || n == r.path[0] {
			r.ply = n.Ply + 1
		}
	}
}

// unread quotes a token, with those before it on its line that were not read either.
func (r *reader) unread() {
	const longestGap = 2
	t := r.peek(0)
	if count := len(r.Unread); count == 0 || r.Unread[count-1].Line != t.line || r.at > r.unreadEnd+longestGap {
		r.Unread, r.unreadFrom = append(r.Unread, Passage{Line: t.line, Twin: r.twin}), t.from
	}
	r.Unread[len(r.Unread)-1].Text = strings.TrimSpace(r.text[r.unreadFrom:t.to])
	r.Unread[len(r.Unread)-1].Span = Span{r.unreadFrom, t.to}
	r.unreadEnd, r.ply, r.joins = r.at+1, noPly, false
}

func (r *reader) move(bare string, signs notation.Signs) {
	last, t := r.last(), r.peek(0)
	written := signsOf(t.text)
	isCounterMate := strings.HasPrefix(written, problem.CounterMate.Sign())
	if last.mates() && !r.numbered && !isCounterMate {
		// After a mate comes another mate, or the defence of the next variation.
		r.joins = r.joins || signs.Mate
		if next := r.peek(1); next.kind == number && next.ply == last.Ply && last.Ply > 0 && !signs.Mate &&
			r.peek(-1).text != "/" {
			r.ply, r.joins = last.Ply-1, false
		}
	}
	// "But" may list several refutations.
	if r.joins || last.Refutes && last.Good && signs.Marks == "!" && !r.numbered {
		r.Several = r.Several || len(r.path) == 1 && !last.Bad && meaningOf(r.peek(-1).text) == saysOr
	} else {
		last = r.add()
	}
	last.append(bare, notation.Signs{}, print{Span: Span{t.from, t.to}})
	r.mark(signs, written)
	r.ply, r.numbered, r.joins = last.Ply+1, false, false
	if r.ply > 2*maxNumber {
		r.ply = noPly
	}
}

// signsOf returns those at the end of a word.
func signsOf(word string) string { return word[len(strings.TrimRight(word, signRunes)):] }

func (r *reader) add() *Node {
	n := new(r.coming)
	r.coming = Node{}
	n.Ply, n.Line, n.Aside = r.ply, r.peek(0).line, len(r.outer) > 0
	n.Unsure = r.Unread != nil && r.Unread[len(r.Unread)-1].Twin == r.twin
	n.Retracted = n.Retracted || !r.numbered && r.last().Retracted && r.base == 0
	r.backTo(n.Ply)
	if len(r.path) > 0 {
		parent := r.last()
		parent.Next, parent.Bad = append(parent.Next, n), parent.Bad || n.Refutes
	} else {
		if r.section == Cook {
			n.Label = Cook
		}
		r.Twins[r.twin], r.variation = append(r.Twins[r.twin], n), ""
	}
	r.path = append(r.path, n)
	return n
}
