package mining

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

func (w *worker) arrange(at *tablebase.Squares, toMove board.Side) bool {
	w.units = placed(w.men, at, w.units[:0])
	return w.game.(game.Arranger).Arrange(w.units, toMove)
}

// sift marks the places that hold no legal position, or the mirror image of an earlier one. From is even.
func (w *worker) sift(from, to uint32) {
	var cursor tablebase.Cursor
	for place := from; place < to; place += 2 {
		low := w.firstCell(&cursor, place)
		high := w.firstCell(&cursor, place+1)
		w.words[place/2].Store(uint32(low) | uint32(high)<<16)
	}
}

func (w *worker) firstCell(cursor *tablebase.Cursor, place uint32) cell {
	at, side, occupied := &cursor.At, w.sideAt(place), w.Seek(cursor, place)
	if occupied.Count() < len(w.men) {
		return void
	}
	if w.Decider(at) < 0 {
		if own, _ := w.Place(at, side); own != place {
			return void
		}
	}
	switch {
	case w.isOrthodox:
		return w.note(w.orthodoxCell(at, occupied.Bits(), side))
	case w.arrange(at, side):
		return unseen
	}
	return void
}

func (w *worker) survey(from, to uint32) {
	var cursor tablebase.Cursor
	for place := from; place < to; place++ {
		if w.get(place) != unseen {
			continue
		}
		occupied := w.Seek(&cursor, place)
		w.arrange(&cursor.At, w.sideAt(place))
		p := prospect{at: &cursor.At}
		c := w.look(&p)
		w.keep(place, 0)
		w.set(place, c|w.reconcile(place, occupied, &p))
	}
}

// prospect serves the look at the moves of one position.
type prospect struct {
	// at is nil if the position has no place. Otherwise steps gets the ends of its legal steps.
	at    *tablebase.Squares
	steps [tablebase.MostMen]board.Set
	// leftOut holds moves that do not count.
	leftOut []game.Move
	// promoted holds what earlier promotions have led to: see afterPromotion.
	promoted []game.Key
}

// outcome is where a move leads: to a target in this table if it stays, and else to a known value.
type outcome struct {
	value
	target uint32
	stays  bool
}

var deadEnd = outcome{value: value{plies: never}}

// isGoal judges the position as the solver does.
func (w *worker) isGoal(canMove bool) bool {
	if w.game.ToMove() != board.Black {
		return false
	}
	if w.general != nil {
		if reached, judged := w.general.Judge(w.Goal); judged {
			return reached
		}
	}
	return !canMove && w.game.InCheck(board.Black) == (w.Goal == problem.Mate)
}

// look returns the first cell of the present position. It pushes the targets of the moves that stay and are no steps.
func (w *worker) look(p *prospect) cell {
	side, start := w.game.ToMove(), len(w.moves)
	w.moves = w.game.Moves(w.moves)
	end := len(w.moves)
	defer func() { w.moves = w.moves[:start] }()
	switch isGoal := w.isGoal(end > start); {
	case isGoal && w.Help:
		return cellOf(0, 1)
	case isGoal:
		return cellOf(0, 0)
	case end == start:
		return cellOf(never, 0)
	}
	c, stays := w.blank(side), 0
	for i := start; i < end; i++ {
		switch move := w.moves[i]; {
		case w.noteStep(p, fairy.Move(move)):
			stays++
		case !slices.Contains(p.leftOut, move):
			if o := w.follow(p, move); o.stays {
				w.targets = append(w.targets, o.target)
				stays++
			} else {
				c = w.withExit(c, side, o.value)
			}
		}
	}
	if w.defends(side) {
		if stays > int(countMask) {
			w.stop(errors.New("a position has too many moves to be mined"))
		}
		c |= cell(stays) & countMask
	}
	return w.note(c)
}

// noteStep reports whether a move is a step within the table.
func (w *worker) noteStep(p *prospect, m fairy.Move) bool {
	if p.at == nil || w.general == nil || w.Plain || !w.general.IsStep(m) {
		return false
	}
	man := slices.Index(p.at[:], m.From())
	if !w.Allows(man, m.To()) || p.steps[man].Has(m.To()) {
		return false
	}
	p.steps[man] = p.steps[man].With(m.To())
	return true
}

func (w *worker) follow(p *prospect, move game.Move) outcome {
	side := w.game.ToMove()
	w.game.Play(move)
	defer w.game.Undo()
	if w.game.ToMove() == side {
		w.stop(fmt.Errorf("in %s a side may move twice running, so it cannot be mined", w.Game.Title))
	}
	o := w.locate()
	if g := w.general; g != nil && g.Promotes(g.Played.Side, g.Played.Unit.Kind, g.Played.To()) {
		return w.afterPromotion(p, o)
	}
	return o
}

// locate finds the present position in this table, or else its value in another.
func (w *worker) locate() outcome {
	if w.ctx.Err() != nil {
		return deadEnd
	}
	units, isBare := w.read(w.game)
	switch {
	case len(units) > len(w.men):
		w.stop(fmt.Errorf("in %s the men grow in number, so it cannot be mined", w.Game.Title))
		return deadEnd
	case w.ignoresCastling && slices.ContainsFunc(units, func(u board.Placed) bool { return w.isRook(u.Piece) }):
		w.stop(errRook)
		return deadEnd
	case !isBare || len(units) == 0:
		return w.locateExtra()
	}
	t := w.tableOf(w.rules.MaterialOf(units))
	if t == nil {
		return deadEnd
	}
	var at tablebase.Squares
	for i, u := range units {
		at[i] = u.Square
	}
	if !t.Holds(&at) {
		return w.locateExtra()
	}
	side := w.game.ToMove()
	place, _ := t.Place(&at, side)
	switch c := t.get(place); {
	case c == void:
		// Some rules let a side stay in check.
		return w.locateExtra()
	case t == w.table:
		return outcome{target: place, stays: true}
	default:
		return outcome{value: w.valueOf(c, side)}
	}
}

// tableOf returns nil if the build has stopped.
func (w *worker) tableOf(m tablebase.Material) *table {
	if m == w.material {
		return w.table
	}
	t, known := w.others[m]
	if !known {
		w.nested.Lock()
		defer w.nested.Unlock()
		var err error
		if t, err = w.workOut(w.ctx, m, w.within); err != nil {
			w.stop(err)
			t = nil
		}
		w.others[m] = t
	}
	return t
}

// locateExtra surveys the present position if it is new.
func (w *worker) locateExtra() outcome {
	key := w.game.Key()
	w.lock.Lock()
	n, known := w.numbers[key]
	if !known {
		n = w.newExtra()
		w.numbers[key] = n
	}
	w.lock.Unlock()
	if !known {
		w.surveyExtra(n, new(prospect))
	}
	return outcome{target: n, stays: true}
}

// newExtra needs the lock.
func (w *worker) newExtra() uint32 {
	w.extras = append(w.extras, extra{toMove: w.game.ToMove()})
	return w.size() + uint32(len(w.extras)) - 1
}

// mostDepth limits a line of extras, each of which takes room on the stack.
const mostDepth = 200_000

func (w *worker) surveyExtra(n uint32, p *prospect) {
	if w.depth == mostDepth {
		w.stop(fmt.Errorf("in %s the past decides too much for mining", w.Game.Title))
	}
	if !w.reserve(extraBytes) {
		return
	}
	start := len(w.targets)
	w.depth++
	c := w.look(p)
	w.depth--
	w.keep(n, start)
	w.lock.Lock()
	defer w.lock.Unlock()
	w.extras[n-w.size()].cell = c | listed
}

// keep pops the targets from start on, and makes them links.
func (w *worker) keep(from uint32, start int) {
	for _, to := range w.targets[start:] {
		w.links = append(w.links, link{to, from, 1})
	}
	w.targets = w.targets[:start]
}

// reconcile links the differences between the steps of the walks and the legal ones. If no step is legal, it returns
// listed instead.
func (w *worker) reconcile(place uint32, occupied board.Set, p *prospect) cell {
	if p.steps == [tablebase.MostMen]board.Set{} {
		return listed
	}
	side := w.sideAt(place)
	for man, unit := range w.men {
		var walked board.Set
		if unit.Side == side {
			walked = w.Arrivals(man, p.at[man], occupied)
		}
		after := *p.at
		for ends := walked.Union(p.steps[man]).Minus(walked.Common(p.steps[man])); !ends.IsEmpty(); ends = ends.Rest() {
			after[man] = ends.First()
			l := link{from: place, moves: 1}
			if walked.Has(after[man]) {
				l.moves = -1
			}
			// No step is taken back from a place that is void.
			if l.to, _ = w.Place(&after, side.Other()); w.get(l.to) != void {
				w.links = append(w.links, l)
			}
		}
	}
	return 0
}
