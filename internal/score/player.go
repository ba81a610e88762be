package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/variant"
)

// player makes the moves of a score on a board.
type player struct {
	*Game
	m       *variant.Match
	men     letters
	lenient bool
	numbering
	// turns has the turn to which each move made belongs, and then that of the next.
	turns []int
	// depth counts the open brackets.
	depth int
}

// closingWords may stand among the moves without brackets.
var closingWords = []string{"resigns", "resigned", "stalemate", "draw", "drawn", "agreed", "white", "black", "and", "wins", "won", "etc"}

func isProse(it item) bool {
	return it.sort == aWord && !looksLikeMove(it.text) && !slices.Contains(closingWords, strings.ToLower(it.text))
}

func (p *player) turn() int { return p.turns[len(p.turns)-1] }

// madeInTurn counts the moves that the side to move has made in its present turn.
func (p *player) madeInTurn() int { return len(p.turns) - 1 - slices.Index(p.turns, p.turn()) }

func (p *player) make(move game.Move) {
	side, turn := p.m.ToMove(), p.turn()
	if p.m.Make(move); p.m.ToMove() != side {
		turn++
	}
	p.turns = append(p.turns, turn)
}

// backTo takes back all but so many moves.
func (p *player) backTo(made int) {
	for len(p.m.Made) > made {
		p.m.TakeBack()
	}
	p.turns = p.turns[:made+1]
}

func (p *player) fault(line int, move, why string) *Fault {
	if move != "" {
		move = p.label(p.turn()) + move
	}
	return &Fault{Line: line, Move: move, Why: why, InNote: p.depth > 0}
}

// forgive returns a fault after which the game can go on, unless it is to go on.
func (p *player) forgive(f *Fault) *Fault {
	if f.Minor = true; !p.lenient {
		return f
	}
	p.Slips = append(p.Slips, f)
	return nil
}

// follow plays a line of moves up to its first fault.
func (p *player) follow(items []item) (fault *Fault) {
	for i := 0; i < len(items) && fault == nil; i++ {
		switch it := items[i]; it.sort {
		case aWord:
			if slices.Contains(closingWords, strings.ToLower(it.text)) {
				fault = p.closingWord(it, items[max(0, i-1)].text)
				break
			}
			if joined, ok := p.withBracket(items[i:]); ok {
				it.text = joined
				i++
			}
			fault = p.move(it)
		case aNumber:
			fault = p.number(it)
		case aGap:
			if p.madeInTurn() > 0 {
				fault = p.fault(it.line, "", p.shortTurn()+", and dots stand for the rest")
			}
		case aResult:
			fault = p.claim(it.line, it.text)
		case aNote:
			fault = p.note(it)
		case aFlaw:
			fault = p.fault(it.line, "", it.text)
		case aSemicolon, aTag:
		}
	}
	return fault
}

// withBracket joins Qxd5 (e6) and h8 (Q), where the bracket is a part of the move and not a note.
func (p *player) withBracket(items []item) (joined string, ok bool) {
	if len(items) < 2 || items[1].sort != aNote || len(items[1].note) != 1 {
		return "", false
	}
	bare, _ := cutSigns(items[0].text)
	joined = bare + "(" + items[1].note[0].text + ")" + strings.TrimPrefix(typeset.Replace(items[0].text), bare)
	_, _, err := resolve(p.m, joined, p.men)
	return joined, err == nil
}

func (p *player) move(it item) *Fault {
	// Othello is printed as f5d6c3, and without its passes.
	if squares := landings().FindAllString(strings.ToLower(it.text), -1); p.m.Fills && len(squares) > 1 && path().MatchString(strings.ToLower(it.text)) &&
		!strings.ContainsAny(it.text, "-x:") {
		for _, it.text = range squares {
			if fault := p.move(it); fault != nil {
				return fault
			}
		}
		return nil
	}
	if pass := p.forcedPass(); pass != 0 && !strings.EqualFold(it.text, "pass") {
		p.passUnwritten(pass)
	}
	move, slip, err := resolve(p.m, it.text, p.men)
	switch {
	case err != nil && isProse(it):
		return p.fault(it.line, "", fmt.Sprintf("%q is not a move; a comment goes in braces or brackets", it.text))
	case err != nil:
		return p.fault(it.line, it.text, err.Error()+p.turnHint())
	case slip != "":
		if fault := p.forgive(p.fault(it.line, it.text, slip)); fault != nil {
			return fault
		}
	}
	p.make(move)
	return nil
}

// forcedPass returns the pass of a side that has nothing else, or zero.
func (p *player) forcedPass() game.Move {
	if moves := p.m.Moves(nil); len(moves) == 1 && p.m.Spelling(moves[0]) == "pass" {
		return moves[0]
	}
	return 0
}

// passUnwritten makes a pass that the score leaves out, and which has no number where each move has its own.
func (p *player) passUnwritten(pass game.Move) {
	p.make(pass)
	p.counts = slices.Clone(p.counts)
	for i := range p.counts {
		if p.counts[i].singly {
			p.counts[i].first--
		}
	}
}

// turnHint says whose move it is where a turn has several, for the score may have lost count.
func (p *player) turnHint() string {
	if p.m.TurnLength == nil || len(p.m.Moves(nil)) == 0 {
		return ""
	}
	return fmt.Sprintf(" (this is move %d of %s's turn)", p.madeInTurn()+1, p.m.ToMove())
}

func (p *player) shortTurn() string {
	made := p.madeInTurn()
	if p.m.TurnLength == nil {
		return fmt.Sprintf("%s's turn is not finished", p.m.ToMove())
	}
	return fmt.Sprintf("%s has only %d of its %d moves", p.name(p.turn(), p.m.ToMove()), made, made+p.m.TurnLength(p.m.Game, 0))
}

func (p *player) number(it item) *Fault {
	if p.madeInTurn() > 0 && !p.fits(it, p.turn()) && len(p.m.Moves(nil)) > 0 {
		return p.fault(it.line, "", p.shortTurn())
	}
	if p.accept(it, p.turn()) {
		return nil
	}
	if pass := p.forcedPass(); pass != 0 {
		p.passUnwritten(pass)
		return p.number(it)
	}
	side := p.m.ToMove()
	if !p.counts[0].singly && p.counts[0].fits(it, p.turn()+1) {
		return p.fault(it.line, "", p.name(p.turn(), side)+" is missing")
	}
	fault := p.fault(it.line, "", fmt.Sprintf("the number %d is out of step: %s is due", it.number, p.name(p.turn(), side)))
	p.restart(it, p.turn())
	return p.forgive(fault)
}

func (p *player) closingWord(it item, before string) *Fault {
	switch strings.ToLower(it.text) {
	case "stalemate":
		if len(p.m.Moves(nil)) > 0 || p.m.InCheck(p.m.ToMove()) {
			return p.forgive(p.fault(it.line, "", "it is not stalemate"))
		}
	case "resigns", "resigned":
		loser := p.m.ToMove()
		for side := board.White; side <= board.Black; side++ {
			if strings.EqualFold(before, side.String()) {
				loser = side
			}
		}
		if p.Result == "" && p.depth == 0 {
			p.Result = results[loser.Other()]
		}
	}
	return nil
}

// claim checks a result against the board and the tag. A repetition need not have ended the game, so it contradicts nothing.
func (p *player) claim(line int, result string) *Fault {
	if p.depth == 0 {
		p.Result = result
	}
	if len(p.m.Moves(nil)) == 0 && result != unfinished {
		if r := game.ResultOf(p.m.Game); results[r.Winner] != result {
			return p.forgive(p.fault(line, "", fmt.Sprintf("the result is given as %s, but on the board it is %s: %s", result, results[r.Winner], Verdict(r))))
		}
	}
	if tag := resultWords[p.Tag("Result")]; p.depth == 0 && tag != "" && tag != result {
		return p.forgive(p.fault(line, "", fmt.Sprintf("the result is given as %s, but in the tag as %s", result, tag)))
	}
	return nil
}

// note checks the lines of moves in a bracket, which semicolons part. Among words nobody can tell where a move belongs.
func (p *player) note(it item) *Fault {
	if slices.ContainsFunc(it.note, isProse) {
		if movesIn(it.note) != nil {
			p.Unchecked = append(p.Unchecked, it.line)
		}
		return nil
	}
	for rest := it.note; len(rest) > 0; {
		end := 1
		// In a progressive game a semicolon also parts the series of one line.
		for end < len(rest) && (rest[end].sort != aSemicolon || continues(rest[:end], rest[end+1:])) {
			end++
		}
		if fault := p.variation(rest[:end]); fault != nil {
			return fault
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return nil
}

// continues reports whether some items begin with the number after the last of a line.
func continues(line, next []item) bool {
	for _, it := range slices.Backward(line) {
		if it.sort == aNumber {
			return len(next) > 0 && next[0].sort == aNumber && next[0].number == it.number+1
		}
	}
	return false
}

// variation plays a line from where it branches off, and then returns to the game.
func (p *player) variation(items []item) *Fault {
	if movesIn(items) == nil {
		return nil
	}
	made, numbers := slices.Clone(p.m.Made), p.numbering
	restore := func() {
		for _, move := range made[len(p.m.Made):] {
			p.make(move)
		}
	}
	branch := max(0, len(made)-1)
	for _, at := range p.branchings(items[0]) {
		p.backTo(at)
		_, _, err := resolve(p.m, movesIn(items)[0], p.men)
		if restore(); err == nil || items[0].sort == aNumber {
			branch = at
			break
		}
	}
	p.backTo(branch)
	p.depth++
	fault := p.follow(items)
	p.depth--
	if fault != nil && p.forgive(fault) != nil {
		return fault
	}
	p.backTo(branch)
	restore()
	p.numbering = numbers
	return nil
}

// branchings lists after how many moves a variation may begin, the likeliest first. Without a number it takes
// the place of the last move or turn, or else goes on from there.
func (p *player) branchings(first item) []int {
	made := len(p.m.Made)
	if first.sort != aNumber {
		last := max(0, made-1)
		return []int{last, slices.Index(p.turns, p.turns[last]), made}
	}
	for turn := p.turn(); turn >= 0; turn-- {
		if p.fits(first, turn) {
			return []int{slices.Index(p.turns, turn)}
		}
	}
	return nil
}
