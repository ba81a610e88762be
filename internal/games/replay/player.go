package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// player makes the moves of a score on a board.
type player struct {
	*Game
	m                  *variant.Match
	reader             *notation.Reader
	lenient, checkOnly bool
	// fromZero says that the score numbers the ranks from 0.
	fromZero bool
	numbering
	// turns has the turn to which each move made belongs, and then that of the next.
	turns []int
	// depth counts the open brackets.
	depth int
	// writing is the count by which the moves are written anew.
	writing count
	// current is the line that is being played, and base how many moves came before its first.
	current *line
	base    int
	// retraced counts the moves that have been gone back over for notes.
	retraced *int
}

// MaxMoves is the most single moves in a game, or in a variation with the moves that lead to it.
const MaxMoves = 20000

// closingWords may stand among the moves without brackets.
var closingWords = []string{
	"resigns", "resigned", "stalemate", "draw", "drawn", "agreed", "white", "black", "and", "wins", "won", "etc",
}

var vocabulary = pgn.Vocabulary{IsMove: notation.IsMove, IsProse: isProse}

func isProse(word string) bool {
	return !notation.IsMove(word) && !isClosingWord(word)
}

// isClosingWord is also true of "and mate", which tells of the moves to come.
func isClosingWord(word string) bool {
	return slices.Contains(closingWords, strings.ToLower(strings.TrimSuffix(word, " mate")))
}

// resolve is the function of that name, with the ranks as the score numbers them.
func (p *player) resolve(legal *notation.Position, text string) (move *notation.Move, slip string, err error) {
	if p.fromZero {
		text = notation.FromICCS(text)
	}
	return resolve(p.m, legal, text)
}

func (p *player) turn() int { return p.turns[len(p.turns)-1] }

// madeInTurn counts the moves that the side to move has made in its present turn.
func (p *player) madeInTurn() int { return len(p.turns) - 1 - p.startOf(p.turn()) }

// startOf counts the moves made before a turn.
func (p *player) startOf(turn int) int {
	made, _ := slices.BinarySearch(p.turns, turn)
	return made
}

// write adds a move that is about to be made to the current line.
func (p *player) write(move game.Move, text string) {
	number := p.writing.element(p.turn(), p.madeInTurn() == 0)
	p.current.plies = append(p.current.plies, notedPly{move: move, text: text, number: number})
}

func (p *player) make(move game.Move) {
	side, turn := p.m.ToMove(), p.turn()
	p.m.Make(move)
	if p.m.ToMove() != side {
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

func (p *player) tooLong(line int) *Fault {
	return p.fault(line, "", fmt.Sprintf("the game is too long: the limit is %d single moves", MaxMoves))
}

// forgive returns a fault after which the game can go on, unless it is to go on.
func (p *player) forgive(f *Fault) *Fault {
	f.Minor = true
	if !p.lenient {
		return f
	}
	p.Slips = append(p.Slips, f)
	return nil
}

// follow plays a line of moves up to its first fault.
func (p *player) follow(items []pgn.Element) (fault *Fault) {
	for i := 0; i < len(items) && fault == nil; i++ {
		switch it := items[i]; it.Kind {
		case pgn.Word:
			if isClosingWord(it.Text) {
				p.current.annotate(pgn.Element{Kind: pgn.Comment, Text: it.Text})
				fault = p.closingWord(it, items[max(0, i-1)].Text)
				break
			}
			if joined, ok := p.withBracket(items[i:]); ok {
				it.Text = joined
				i++
			}
			fault = p.move(it)
		case pgn.Number:
			fault = p.number(it)
		case pgn.Gap:
			if p.madeInTurn() > 0 {
				fault = p.fault(it.Line, "", p.shortTurn()+", and dots stand for the rest")
			}
		case pgn.Result:
			if p.depth > 0 {
				p.current.annotate(pgn.Element{Kind: pgn.Comment, Text: it.Text})
			}
			fault = p.claim(it.Line, it.Text)
		case pgn.Comment, pgn.Glyph:
			p.current.annotate(it)
		case pgn.NullMove:
			return p.afterNullMove(it, items[i+1:])
		case pgn.Variation:
			fault = p.note(it)
		case pgn.Flaw:
			fault = p.fault(it.Line, "", it.Text)
		case pgn.Semicolon:
		}
	}
	return fault
}

// withBracket joins Qxd5 (e6) and h8 (Q), where the bracket is a part of the move and not a note.
func (p *player) withBracket(items []pgn.Element) (joined string, ok bool) {
	if len(items) < 2 || items[1].Kind != pgn.Variation || len(items[1].Inner) != 1 ||
		items[1].Inner[0].Kind != pgn.Word {
		return "", false
	}
	bare, _ := notation.CutSigns(items[0].Text)
	joined = bare + "(" + items[1].Inner[0].Text + ")" + strings.TrimPrefix(notation.Plain(items[0].Text), bare)
	_, _, err := p.resolve(p.reader.At(p.m.Game), joined)
	return joined, err == nil
}

func (p *player) move(it pgn.Element) *Fault {
	// Othello is printed as f5d6c3, and without its passes.
	if w := p.reader.Scan(it.Text); p.m.Fills && w.Manner == notation.Other && len(w.Path) > 1 &&
		!strings.ContainsAny(w.Bare, "-x:") {
		for _, stop := range w.Path {
			it.Text = stop.String()
			if fault := p.move(it); fault != nil {
				return fault
			}
		}
		return nil
	}
	if len(p.m.Made) >= MaxMoves {
		return p.tooLong(it.Line)
	}
	if pass := p.forcedPass(); pass != 0 && !strings.EqualFold(it.Text, "pass") {
		p.passUnwritten(pass)
	}
	legal := p.reader.At(p.m.Game)
	move, slip, err := p.resolve(legal, it.Text)
	switch {
	case err != nil && isProse(it.Text):
		return p.fault(it.Line, "", fmt.Sprintf("%q is not a move; a comment goes in braces or brackets", it.Text))
	case err != nil:
		return p.fault(it.Line, it.Text, err.Error()+p.turnHint())
	case slip != "":
		if fault := p.forgive(p.fault(it.Line, it.Text, slip)); fault != nil {
			return fault
		}
	}
	if !p.checkOnly {
		_, signs := notation.CutSigns(it.Text)
		p.write(move.Code, inOwnLetters(legal).Standard(move))
		p.current.mark(signs.Marks)
	}
	p.make(move.Code)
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
	p.write(pass, Short(p.m, pass))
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
	return fmt.Sprintf("%s has only %d of its %d moves", p.name(p.turn(), p.m.ToMove()), made,
		made+p.m.TurnLength(p.m.Game, 0))
}

func (p *player) number(it pgn.Element) *Fault {
	if p.madeInTurn() > 0 && !p.fits(it, p.turn()) && len(p.m.Moves(nil)) > 0 {
		return p.fault(it.Line, "", p.shortTurn())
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
		return p.fault(it.Line, "", p.name(p.turn(), side)+" is missing")
	}
	why := fmt.Sprintf("the number %d is out of step: %s is due", it.Number, p.name(p.turn(), side))
	fault := p.fault(it.Line, "", why)
	p.restart(it, p.turn())
	return p.forgive(fault)
}

func (p *player) closingWord(it pgn.Element, before string) *Fault {
	switch strings.ToLower(it.Text) {
	case "stalemate":
		if len(p.m.Moves(nil)) > 0 || p.m.InCheck(p.m.ToMove()) {
			return p.forgive(p.fault(it.Line, "", "it is not stalemate"))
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

// claim checks a result against the board and the tag.
// A repetition need not have ended the game, so it contradicts nothing.
func (p *player) claim(line int, result string) *Fault {
	if p.depth == 0 {
		p.Result = result
	}
	if len(p.m.Moves(nil)) == 0 && result != pgn.Unfinished {
		if r := game.ResultOf(p.m.Game); results[r.Winner] != result {
			return p.forgive(p.fault(line, "", fmt.Sprintf("the result is given as %s, but on the board it is %s: %s",
				result, results[r.Winner], Verdict(r))))
		}
	}
	if tag := pgn.ResultOf(p.Tag("Result")); p.depth == 0 && tag != "" && tag != result {
		return p.forgive(p.fault(line, "", fmt.Sprintf("the result is given as %s, but in the tag as %s", result, tag)))
	}
	return nil
}
