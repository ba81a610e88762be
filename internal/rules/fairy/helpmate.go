package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// The last move but one of help play must mend what keeps the last from mating or stalemating. The last moves are
// therefore judged once, as if the helper had passed. Each that fails does so by a closed way or by a flight, and a
// quiet plain move of another unit than the king changes those only by leaving or filling one of a few squares.

// help is given by the moves that leave a square in departures, or end on one in arrivals.
type help struct{ departures, arrivals board.Set }

func (h help) isNone() bool { return h.departures.IsEmpty() && h.arrivals.IsEmpty() }

func (h help) includes(other help) bool {
	return other.departures.Minus(h.departures).IsEmpty() && other.arrivals.Minus(h.arrivals).IsEmpty()
}

func (h help) or(other help) help {
	return help{h.departures.Union(other.departures), h.arrivals.Union(other.arrivals)}
}

func (h help) and(other help) help {
	if h.isNone() || other.isNone() {
		return help{}
	}
	return help{h.departures.Union(other.departures), h.arrivals.Common(other.arrivals)}
}

// Preparations implements game.HelpFilter.
func (t Tuned) Preparations(goal problem.Goal, buffer []game.Move) []game.Move {
	return t.losingFreeSteps(goal.Kind, t.helpingMoves(goal, buffer), len(buffer))
}

// helpingMoves appends legal moves, among them all that give the help which the last move needs.
func (t Tuned) helpingMoves(goal problem.Goal, buffer []game.Move) []game.Move {
	side := t.toMove & 1
	needed, ok := t.helpFor(goal.Kind, side^1)
	if !ok {
		return t.Moves(buffer)
	}
	t.helpRate.cut += 2 * leastCut // the moves are not counted, and without a bound they are many
	h := &t.sides[side]
	if !h.preserves(anyLegalMove) || !t.walksOwnWays(h) || t.isBoundToCheck(side) {
		return t.LegalAmong(func(m Move) bool { return t.mayHelp(&needed, m) }, buffer)
	}
	moves, arrivals := t.Borrow(), needed.arrivals.Union(t.Units()).Union(h.changesOn)
	for men := t.men[side]; !men.IsEmpty(); men = men.Rest() {
		from, start := men.First(), len(moves)
		u, wanted := t.Unit(from), t.everywhere
		if !needed.departures.Has(from) && !u.Has(h.specialAttributes()) {
			wanted = arrivals.Union(t.promotesOn[side][u.Kind])
		}
		if moves = t.movesOnto(wanted, side, from, moves); len(moves) > start && t.isFrozen(side, from) {
			moves = moves[:start]
		}
	}
	moves = t.dropForbidden(side, moves, 0)
	buffer = t.publish(buffer, t.appendLegal(t.Borrow(), moves))
	t.Return(moves)
	return buffer
}

// KeepPreparations implements game.HelpFilter.
func (t Tuned) KeepPreparations(goal problem.Goal, moves []game.Move) []game.Move {
	side := t.toMove & 1
	if moves = t.losingFreeSteps(goal.Kind, moves, 0); len(moves) == 0 {
		return moves
	}
	needed, ok := t.helpFor(goal.Kind, side^1)
	if !ok {
		return moves
	}
	kept := slices.DeleteFunc(moves, func(m game.Move) bool {
		return !t.mayHelp(&needed, Move(m)) && t.IsPlain(Move(m))
	})
	t.helpRate.cut += len(moves) - len(kept)
	return kept
}

// helpRate counts the moves that helpFor has cut. Where they are too few to repay it, it is not asked for a while.
type helpRate struct{ asked, cut, rest int }

const (
	helpTrial = 1 << 8
	helpRest  = helpTrial * 32
	leastCut  = 6
)

// ask reports whether the next call is worth making, and counts it.
func (r *helpRate) ask() bool {
	if r.asked == helpTrial {
		if r.cut < helpTrial*leastCut {
			r.rest = helpRest
		}
		r.asked, r.cut = 0, 0
	}
	if r.rest > 0 {
		r.rest--
		return false
	}
	r.asked++
	return true
}

func (g *Game) mayHelp(needed *help, m Move) bool {
	return m.Captures() || m.Manner() != Ordinary || needed.departures.Has(m.From()) || needed.arrivals.Has(m.To())
}

// finale is what helpFor knows of the last move.
type finale struct {
	side board.Side
	// king is the opponent's, and helpers are his other units.
	king    board.Square
	helpers board.Set
	flights flights
	mates   bool
	// needed is the help that has been found so far.
	needed help
}

// mostArrivals is the most squares of arrival with which the help still rules out enough moves to repay its cost.
const mostArrivals = 24

// helpFor returns the help without which no move of a side reaches a goal. It fails if that may be too many moves.
func (g *Game) helpFor(goal problem.GoalKind, side board.Side) (needed help, ok bool) {
	king := g.king[side^1]
	f := finale{side: side, king: king, helpers: g.men[side^1].Without(king), mates: goal == problem.Mate}
	if !f.mates && !isImmobility(goal) || g.judges[goal] != nil || !g.isFinalePlain(side) || !g.helpRate.ask() {
		return needed, false
	}
	var d demands
	// Otherwise the helper might make a flight illegal by setting up a battery.
	if g.sides[side^1].preserves(FreeChecks) {
		f.flights, _ = g.flightsOf(side ^ 1)
		g.demandFlights(&d, side)
	}
	var targets board.Set
	for i := range d.others[:d.count] {
		targets = targets.With(d.others[i].target)
	}
	if f.mates {
		var lines kingLines
		g.noteWays(&lines, side, g.men[side], king, g.occupied)
		d.demandCheck(&lines, king)
		targets = targets.With(king)
	}
	f.needed = g.helpToLines(&f, targets)
	for men := g.men[side]; f.needed.arrivals.Count() <= mostArrivals; men = men.Rest() {
		if men.IsEmpty() {
			return help{f.needed.departures.With(king), f.needed.arrivals}, true
		}
		g.addHelpToUnit(&f, &d, men.First())
	}
	return needed, false
}

// isFinalePlain reports whether, after any quiet plain move of the opponent, a side has no moves but those of its ways
// and leaps, and checks by ways alone.
func (g *Game) isFinalePlain(side board.Side) bool {
	h, helper := &g.sides[side], &g.sides[side^1]
	listed := h.preserves(OwnWalks) || h.shortcuts.Leap != nil && g.IsSingleRule()
	return listed && g.walksOwnWays(h) && !h.capturesOwn && h.oddlySeen.IsEmpty() &&
		helper.preserves(NoRecords) && !g.mayAnyMoveHaveEffects(helper) &&
		g.king[side^1] != board.NoSquare && g.isGeometric(side^1) && !g.men[side].Meets(g.men[side^1]) &&
		!g.HasRights(side, board.QueenSide) && !g.HasRights(side, board.KingSide)
}

// helpToLines returns the help that lets the last move open a way to a target which it could not open now.
// With any other, the demands on the last move stay as they are, except that one flight may be blocked.
func (g *Game) helpToLines(f *finale, targets board.Set) (needed help) {
	vacated := g.occupied.Without(f.king)
	for men := g.men[f.side]; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		sight := g.sights[f.side][g.Unit(from).Kind]
		for seen := sight.Victims[from].Common(targets); !seen.IsEmpty(); seen = seen.Rest() {
			ways, occupied := sight.Attacks(from, seen.First()), vacated.With(seen.First())
			for i := range ways {
				blockers, missing := ways[i].Obstacles(occupied)
				if blockers.Rest().Rest().IsEmpty() && missing.Rest().Rest().IsEmpty() {
					needed = needed.or(help{blockers.Common(f.helpers), missing})
				}
			}
		}
	}
	return needed
}

// addHelpToUnit adds the help without which no move of the unit on from reaches the goal.
func (g *Game) addHelpToUnit(f *finale, d *demands, from board.Square) {
	h, table := &g.sides[f.side], g.tables[f.side][g.Unit(from).Kind]
	_, quiet := g.arrivalsOf(d, f.side, from, board.Set{})
	captures := quiet
	if !h.preserves(PlainCaptures | LostVictims) {
		_, captures = g.arrivalsOf(d, f.side, from, g.everywhere) // the helper may put a victim on any square
	}
	takesKing := !h.preserves(AttacksAreMoves)
	if !takesKing {
		captures = captures.Without(f.king)
	}
	if !h.preserves(OwnWalks) {
		g.addHelpToLeap(f, from, h.shortcuts.Leap(g.Unit(from), f.side, from))
	}
	if fan := &table.Fans[from]; !fan.Span.Meets(captures) && !fan.Overruns {
		return
	}
	ways := table.From[from]
	for i := range ways {
		w := &ways[i]
		if !captures.Has(w.To) && w.Victim == w.To {
			continue
		}
		opening := g.helpToOpen(f, w, g.occupied)
		if f.needed.includes(opening) {
			continue
		}
		if w.Quiet && quiet.Has(w.To) {
			g.addHelpToMove(f, Quiet(from, w.To), opening.and(g.helpToEmpty(f, w.To)))
		}
		if w.Captures && w.Victim == f.king && takesKing {
			f.needed = f.needed.or(opening)
		} else if w.Captures {
			g.addHelpToMove(f, Capture(from, w.To, w.Victim), opening.and(g.helpToOffer(f, w.Victim)))
		}
	}
}

// addHelpToLeap takes the leap that a rule may add as always allowed.
func (g *Game) addHelpToLeap(f *finale, from, to board.Square) {
	switch to {
	case board.NoSquare, from:
	case f.king:
		// To capture the king is to have given check, which the helper's move must have parried.
	default:
		g.addHelpToMove(f, Quiet(from, to), g.helpToEmpty(f, to))
		g.addHelpToMove(f, Capture(from, to, to), g.helpToOffer(f, to))
	}
}

// helpToEmpty returns the help after which a square is empty.
func (g *Game) helpToEmpty(f *finale, sq board.Square) help {
	if !g.occupied.Has(sq) {
		return help{arrivals: g.everywhere}
	}
	return help{departures: f.helpers.Common(board.Set{}.With(sq))}
}

// helpToOffer returns the help after which a square holds a victim.
func (g *Game) helpToOffer(f *finale, sq board.Square) help {
	if f.helpers.Has(sq) {
		return help{arrivals: g.everywhere}
	}
	return help{arrivals: board.Set{}.With(sq).Minus(g.occupied)}
}

// helpToOpen returns the help that a way needs. For one that is open, that is any move.
func (g *Game) helpToOpen(f *finale, w *piece.Way, occupied board.Set) help {
	blockers, missing := w.Obstacles(occupied)
	switch {
	case !blockers.Rest().IsEmpty() || !missing.Rest().IsEmpty() || !blockers.Minus(f.helpers).IsEmpty():
		return help{}
	case !missing.IsEmpty():
		return help{arrivals: missing}
	case !blockers.IsEmpty():
		return help{departures: blockers}
	}
	return help{arrivals: g.everywhere}
}

// addHelpToMove adds that part of the help which makes a move possible with which it may also reach the goal.
func (g *Game) addHelpToMove(f *finale, m Move, possible help) {
	h, u := &g.sides[f.side], g.Unit(m.From())
	promotes := g.Promotes(f.side, u.Kind, m.To())
	switch {
	case f.needed.includes(possible):
	case u.Has(h.specialAttributes()), h.changesOn.Has(m.To()), m.overruns(),
		m.Captures() && !h.preserves(PlainCaptures),
		promotes && (u.IsRoyal() || len(g.Promotees) == 0 || !h.preserves(UsualPromotion)):
		f.needed = f.needed.or(possible)
	case promotes:
		for _, kind := range g.Promotees {
			f.needed = f.needed.or(g.helpToPlainMove(f, m, kind, possible))
		}
	default:
		f.needed = f.needed.or(g.helpToPlainMove(f, m, u.Kind, possible))
	}
}

// helpToPlainMove narrows the help for a mover that arrives as a kind, and whose victim may at most return.
func (g *Game) helpToPlainMove(f *finale, m Move, kind board.Kind, needed help) help {
	after, own := g.occupiedAfter(m), g.king[f.side]
	if f.mates {
		if needed = needed.and(g.helpToAttack(f, m, kind, f.king, after)); needed.isNone() {
			return needed
		}
	}
	if own == m.From() {
		own = m.To()
	}
	// A victim that returns may block one flight.
	returns := m.Captures() && !g.sides[f.side].preserves(LostVictims)
	allButOne := needed
	men := g.men[f.side].Without(m.From()).With(m.To())
	for open := f.flights.open(after, men, own).Minus(g.dugBy(f.side, m)); !open.IsEmpty(); open = open.Rest() {
		flight := open.First()
		taken := g.helpToAttack(f, m, kind, flight, after.Without(f.king).With(flight))
		if !g.occupied.Has(flight) && flight != m.To() {
			taken.arrivals = taken.arrivals.With(flight)
		}
		needed, allButOne = needed.and(taken), allButOne.and(taken).or(needed)
		if allButOne.isNone() || needed.isNone() && !returns {
			return help{}
		}
	}
	if returns {
		return allButOne
	}
	return needed
}

// helpToAttack returns the help that opens a way to a target after a plain move.
func (g *Game) helpToAttack(f *finale, m Move, kind board.Kind, target board.Square, occupied board.Set) (needed help) {
	sights := &g.sights[f.side]
	ways := sights[kind].Attacks(m.To(), target)
	for men := g.men[f.side].Common(g.attackers[f.side][target]).Without(m.From()); ; men = men.Rest() {
		for i := range ways {
			needed = needed.or(g.helpToOpen(f, &ways[i], occupied))
		}
		if men.IsEmpty() || needed.arrivals == g.everywhere {
			return needed
		}
		ways = sights[g.Unit(men.First()).Kind].Attacks(men.First(), target)
	}
}
