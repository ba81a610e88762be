package tablebase

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// worker is one goroutine's share in a build.
type worker struct {
	*builder
	*positionReader
	game   game.Game
	engine *fairy.Game
	placed []board.Placed
	// moves and targets are stacks, as extras are surveyed on the way.
	moves   []game.Move
	targets []uint32
	found   []link
	sources []source
	others  map[Material]view
	depth   int
}

func (b *builder) newWorker(g game.Game) *worker {
	return &worker{builder: b, positionReader: b.newPositionReader(), game: g, engine: fairy.Within(g),
		others: map[Material]view{}}
}

func (w *worker) arrange(l *layout, at *squares, toMove board.Side) bool {
	w.placed = l.placing(at, w.placed[:0])
	return w.game.(game.Arranger).Arrange(w.placed, toMove)
}

// arrangePlace fails for a place that holds no legal position, or the mirror image of an earlier one.
func (w *worker) arrangePlace(l *layout, place uint32) bool {
	var at squares
	if l.position(place, &at).Count() != len(l.men) {
		return false
	}
	own, _ := l.place(&at, l.sideAt(place))
	return own == place && w.arrange(l, &at, l.sideAt(place))
}

// sift marks the places that have no position of their own.
func (w *worker) sift(from, to uint32) {
	for place := from; place < to; place++ {
		if !w.arrangePlace(w.layout, place) {
			w.cells.set(place, void)
		}
	}
}

// prospect is what the moves of a position come to at first sight.
type prospect struct {
	// best is the value of the best move that leaves the table, if one does.
	best   Value
	leaves bool
	// stays counts the others, and steps holds the ends of those that are steps.
	stays int
	steps [MostMen]board.Set
}

// look plays the moves of the position. Without squares it knows no steps.
// It pushes the targets of the other moves that stay.
func (w *worker) look(at *squares, p *prospect) {
	side, start := w.game.ToMove(), len(w.moves)
	if w.moves = w.game.Moves(w.moves); len(w.moves) == start {
		p.best, p.leaves = Value{Winner: game.ResultOf(w.game).Winner}, true
	}
	for i, end := start, len(w.moves); i < end; i++ {
		if m := fairy.Move(w.moves[i]); at != nil && w.engine != nil && w.engine.IsStep(m) {
			if man := slices.Index(at[:], m.From()); w.allows(man, m.To()) && !p.steps[man].Has(m.To()) {
				p.steps[man], p.stays = p.steps[man].With(m.To()), p.stays+1
				continue
			}
		}
		w.game.Play(w.moves[i])
		target, v, stays := w.locate()
		w.game.Undo()
		if stays {
			w.targets, p.stays = append(w.targets, target), p.stays+1
		} else {
			v.Plies++
			if !p.leaves || v.Worth(side) > p.best.Worth(side) {
				p.best, p.leaves = v, true
			}
		}
	}
	w.moves = w.moves[:start]
}

func (l *layout) allows(man int, sq board.Square) bool {
	i := min(man, len(l.groups)-1)
	for l.groups[i].first > man {
		i--
	}
	return l.groups[i].allowed.Has(sq)
}

// cellOf begins the cell of a position.
func (w *worker) cellOf(p *prospect, side board.Side) cell {
	switch {
	case p.stays >= int(number):
		w.stop(errors.New("a position has too many moves for a table"))
	case !p.leaves:
	case p.best.Winner == board.Neutral:
		// The drawing move is never struck off.
		return cell(p.stays + 1)
	case p.best.Winner == side || p.stays == 0:
		return w.note(decidedAs(p.best.Winner == side, p.best.Plies))
	default:
		return leaves | cell(p.stays)
	}
	return cell(p.stays)
}

// locate finds the position after a move in this table, or else its value in another.
func (w *worker) locate() (target uint32, v Value, stays bool) {
	if poll.Err(w.ctx) != nil {
		return 0, drawn, false
	}
	bare := w.isBare(w.game)
	if n := len(w.units); n > len(w.men) && len(w.men) > 0 || n > MostMen {
		w.stop(fmt.Errorf("in %s the men grow in number, so there are no tables", w.Title))
		return 0, drawn, false
	}
	if bare && len(w.units) > 0 {
		m := w.sort(w.units)
		at := squaresOf(w.units)
		if member := w.component.memberOf(m); member != nil {
			if member.holds(at) {
				return w.component.locateMember(member, at, w.game.ToMove()), v, true
			}
		} else if m != w.material {
			if v, found := w.other(m).value(at, w.game.ToMove()); found {
				return 0, v, false
			}
		} else if w.holds(at) {
			target, _ = w.place(at, w.game.ToMove())
			return target, v, true
		}
	}
	return w.surveyExtra(), v, true
}

func (w *worker) other(m Material) view {
	v, known := w.others[m]
	if !known {
		var err error
		w.nested.Lock()
		defer w.nested.Unlock()
		if v, err = w.viewOf(w.ctx, m, w.within); err != nil {
			// The material may have been looked for with the colours exchanged, but a component needs it as it is.
			if cycle, found := errors.AsType[*cycleError](err); found {
				err = &cycleError{slices.Concat(cycle.materials, []Material{m})}
			}
			w.stop(err)
		}
		w.others[m] = v
	}
	return v
}

// mostDepth limits a line of extras, each of which takes room on the stack.
const mostDepth = 100_000

// surveyExtra returns the number of the present position, and surveys it if it is new.
func (w *worker) surveyExtra() uint32 {
	key, side := w.game.Key(), w.game.ToMove()
	w.lock.Lock()
	n, known := w.numbers[key]
	if !known {
		n = uint32(w.size()) + uint32(len(w.extras))
		w.numbers[key], w.extras = n, append(w.extras, extra{toMove: side})
	}
	w.lock.Unlock()
	if known || !w.reserve(extraBytes) {
		return n
	}
	w.depth++
	if w.depth > mostDepth {
		w.stop(fmt.Errorf("in %s the past decides too much for a table; try kelpie decide", w.Title))
	}
	var p prospect
	start := len(w.targets)
	w.look(nil, &p)
	w.depth--
	w.keep(n, start)
	e := extra{side, w.cellOf(&p, side) | listed, p.best.Plies}
	w.lock.Lock()
	defer w.lock.Unlock()
	w.extras[n-uint32(w.size())] = e
	return n
}

// keep pops the targets from start on, and makes them links.
func (w *worker) keep(from uint32, start int) {
	for _, to := range w.targets[start:] {
		w.found = append(w.found, link{to, from, 1})
	}
	w.targets = w.targets[:start]
}

func (w *worker) survey(from, to uint32) {
	var at squares
	before := len(w.found)
	for place := from; place < to; place++ {
		if w.cells.get(place) != void {
			var p prospect
			occupied, side := w.position(place, &at), w.sideAt(place)
			w.arrange(w.layout, &at, side)
			w.look(&at, &p)
			w.keep(place, 0)
			w.cells.set(place, w.cellOf(&p, side)|w.reconcile(place, &at, occupied, &p))
		}
	}
	w.reserve(int64(len(w.found)-before) * linkBytes)
}

// reconcile links the differences between the steps of a position's walks and those that are legal. If it takes fewer
// links to list the legal ones, it does that and returns listed.
func (w *worker) reconcile(place uint32, at *squares, occupied board.Set, p *prospect) cell {
	side, start, legal := w.sideAt(place), len(w.found), 0
	add := func(man int, ends board.Set, moves int32) {
		for after := *at; !ends.IsEmpty(); ends = ends.Rest() {
			after[man] = ends.First()
			// No step is taken back from a place that is void.
			if to, _ := w.place(&after, side.Other()); w.cells.get(to) != void {
				w.found = append(w.found, link{to, place, moves})
			}
		}
	}
	for man, piece := range w.men {
		var walked board.Set
		if piece.Side == side {
			walked = ends(w.steps[man].from[at[man]], occupied)
		}
		add(man, walked.Minus(p.steps[man]), -1)
		add(man, p.steps[man].Minus(walked), 1)
		legal += p.steps[man].Count()
	}
	if len(w.found)-start < legal {
		return 0
	}
	w.found = w.found[:start]
	for man := range w.men {
		add(man, p.steps[man], 1)
	}
	return listed
}
