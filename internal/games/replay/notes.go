package replay

import (
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/format/pgn"
)

// maxRetraced bounds the moves that all notes of a game go back over, for each must be made again.
const maxRetraced = 1000000

// note checks the lines of moves in a bracket, which semicolons part. Among words nobody can tell where a move
// belongs. What PGN cannot have as a variation is kept as a comment.
func (p *player) note(it pgn.Element) *Fault {
	comment := pgn.Element{Kind: pgn.Comment, Text: it.Text}
	if slices.ContainsFunc(it.Inner, func(e pgn.Element) bool { return e.Kind == pgn.Word && isProse(e.Text) }) {
		if movesIn(it.Inner) != nil {
			p.Unchecked = append(p.Unchecked, it.Line)
		}
		p.current.annotate(comment)
		return nil
	}
	whole := true
	for rest := it.Inner; len(rest) > 0; {
		end := 1
		// In a progressive game a semicolon also parts the series of one line.
		for end < len(rest) && (rest[end].Kind != pgn.Semicolon || continues(rest[:end], rest[end+1:])) {
			end++
		}
		kept, fault := p.variation(rest[:end])
		if fault != nil {
			return fault
		}
		rest, whole = rest[min(end+1, len(rest)):], whole && kept
	}
	if !whole {
		p.current.annotate(comment)
	}
	return nil
}

// continues reports whether some elements begin with the number after the last of a line.
func continues(line, next []pgn.Element) bool {
	for _, it := range slices.Backward(line) {
		if it.Kind == pgn.Number {
			return len(next) > 0 && next[0].Kind == pgn.Number && next[0].Number == it.Number+1
		}
	}
	return false
}

// variation plays a line from where it branches off, and then returns to the game.
// Kept says that it has become a variation of a move of the current line.
func (p *player) variation(items []pgn.Element) (kept bool, fault *Fault) {
	hasNullMove := slices.ContainsFunc(items, func(e pgn.Element) bool { return e.Kind == pgn.NullMove })
	if movesIn(items) == nil && !hasNullMove {
		return false, nil
	}
	branch := p.branchOf(items)
	*p.retraced += len(p.m.Made) - branch
	if *p.retraced > maxRetraced {
		why := fmt.Sprintf("the notes go back too far: the limit for a game is %d single moves in all", maxRetraced)
		return false, p.fault(items[0].Line, "", why)
	}
	restore := p.visit(branch)
	inner := *p
	inner.current, inner.base, inner.depth = &line{}, branch, p.depth+1
	fault = inner.follow(items)
	if fault != nil && (*p.retraced > maxRetraced || p.forgive(fault) != nil) {
		return false, fault
	}
	p.turns = inner.turns
	restore()
	at := branch - p.base
	if fault != nil || at < 0 || at >= len(p.current.plies) || len(inner.current.plies) == 0 {
		return false, nil
	}
	replaced := &p.current.plies[at]
	replaced.notes = append(replaced.notes, inner.current.asVariation())
	return true, nil
}

// visit takes back all but so many moves, until restore is called.
func (p *player) visit(made int) (restore func()) {
	later := slices.Clone(p.m.Made[made:])
	p.backTo(made)
	return func() {
		p.backTo(made)
		for _, move := range later {
			p.make(move)
		}
	}
}

// branchOf tells after how many moves a variation begins. Without a number it takes the place of the last move or
// turn, or else goes on from there.
func (p *player) branchOf(items []pgn.Element) int {
	made := len(p.m.Made)
	last := max(0, made-1)
	switch first := firstPlayed(items); first.Kind {
	case pgn.Number:
		for turn := p.turn(); turn >= p.turns[0]; turn-- {
			if p.fits(first, turn) {
				return p.startOf(turn)
			}
		}
		*p.retraced += made
	case pgn.NullMove:
	default:
		for _, at := range []int{last, p.startOf(p.turns[last]), made} {
			restore := p.visit(at)
			_, _, err := p.resolve(p.reader.At(p.m.Game), append(movesIn(items), "")[0])
			restore()
			if err == nil {
				return at
			}
		}
	}
	return last
}

// afterNullMove lets the other side move again, as a note does to show a threat, and plays the rest of the line.
func (p *player) afterNullMove(null pgn.Element, rest []pgn.Element) *Fault {
	switch {
	case p.depth == 0:
		return p.fault(null.Line, null.Text, "a null move may stand only in a note")
	case !isChess(p.m) || p.m.TurnLength != nil:
		return p.fault(null.Line, null.Text, "a null move is not supported in "+p.m.Title)
	case p.m.InCheck(p.m.ToMove()):
		return p.fault(null.Line, null.Text, "it leaves "+p.m.ToMove().String()+" in check")
	case len(p.current.plies) >= MaxMoves:
		return p.tooLong(null.Line)
	}
	p.write(0, null.Text)
	p.m.Idle()
	// A match cannot take back a null move, so the rest is played in a copy that begins after it.
	match, inner := *p.m, *p
	match.Made = nil
	inner.m, inner.turns, inner.base = &match, []int{p.turn() + 1}, -len(p.current.plies)
	fault := inner.follow(rest)
	inner.backTo(0)
	p.m.Undo()
	return fault
}
