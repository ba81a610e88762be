package strategy

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame"
)

// action is what a unit does at the end of one segment of its route.
type action uint8

const (
	stays      action = iota // it stands on the square in the diagram
	isCaptured               // it is captured there
	captures                 // it captures, and promotes if it is a pawn and the square is on the last rank
	promotes                 // it promotes without capturing
	castles                  // the king castles
	awaits                   // the rook stands still until then
)

// event names a capture for both sides: the square of the victim, and enPassant.
type event uint8

const enPassant event = 64

func (e event) square() board.Square { return board.Square(e &^ enPassant) }

// segment is a part of a unit's route: any number of quiet moves, then an action.
type segment struct {
	unit   uint8
	kind   board.Kind
	action action
	square board.Square
	event  event
}

// strategy is a route for every unit of a side: all its captures in order, its promotion, its
// castling and its end. Every game follows exactly one strategy of each side, so none is lost or
// found twice.
type strategy struct {
	segments []segment // those of a unit stand together
	castles  *proofgame.Castling
}

// capturePlan is the captures that a side makes and those that it suffers, each list in order of
// events. Two strategies fit together when one makes what the other suffers.
type capturePlan struct {
	made, suffered [maxUnits]event
}

func (s *strategy) capturePlan() (k capturePlan) {
	made, suffered := k.made[:0], k.suffered[:0]
	for _, l := range s.segments {
		switch l.action {
		case captures:
			made = append(made, l.event)
		case isCaptured:
			suffered = append(suffered, l.event)
		}
	}
	slices.Sort(made)
	slices.Sort(suffered)
	return k
}

// eventPool is the events from which a strategy may choose.
type eventPool struct {
	squares [2]uint64 // of the victims: captured as usual, and en passant
	left    [128]uint8
	// limited says that each may be chosen only as often as left says.
	limited bool
	key     game.Key // of the events that are left
}

var eventKeys = func() (keys [2 * enPassant]game.Key) {
	for e := range keys {
		keys[e] = game.KeyOf(1<<58 | uint64(e))
	}
	return keys
}()

func poolOf(events []event) (s eventPool) {
	s.limited = true
	for _, e := range events {
		s.put(e)
	}
	return s
}

func (s *eventPool) put(e event) {
	if s.limited {
		s.left[e]++
		s.key.Hi, s.key.Lo = s.key.Hi+eventKeys[e].Hi, s.key.Lo+eventKeys[e].Lo
		s.squares[e/enPassant] |= bitboard.Of(e.square())
	}
}

func (s *eventPool) take(e event) {
	if s.limited {
		s.left[e]--
		s.key.Hi, s.key.Lo = s.key.Hi-eventKeys[e].Hi, s.key.Lo-eventKeys[e].Lo
		if s.left[e] == 0 {
			s.squares[e/enPassant] &^= bitboard.Of(e.square())
		}
	}
}

// lister lists the strategies of a plan. It drops one only when the distances in the move graph
// show that it needs more moves or captures than the game has.
type lister struct {
	*sideAnalysis
	enemy *sideAnalysis
	// allows, if set, says whether a unit may end so.
	allows         func(unit int, end board.Square, isCaptured bool, kind board.Kind) bool
	made, suffered eventPool
	lossCosts      [maxUnits]int // the least moves of each unit to where it may be captured
	// visit gets a strategy that is valid only during the call. False ends the listing.
	visit func(*strategy) bool
	// effort is called for each segment that is listed, and may end the listing too.
	effort func() bool
	// deadEnds, if set, holds partial strategies that could not be completed, and the lister also looks ahead. It then
	// lists the same strategies with less effort. Tasks are split by effort, so their listers go without.
	deadEnds *[1 << 12]game.Key
	visited  int

	plan       *plan
	partial    strategy
	order      []uint8
	after      [maxUnits + 1]option // the least that the units from order[i] on need
	victimSets []victimSet
	stopped    bool
}

// budget is what a partial strategy has left.
type budget struct {
	moves, captures int
	victimSets      int // where in the lister's list those of the enemy start
}

// anyCaptures lets the lister choose all captures that the enemy might be able to take part in.
func (d *lister) anyCaptures() {
	fourth := func(side board.Side) uint64 { return proofgame.Rank(board.Orthodox.HomeRank(side) + 3*side.Forward()) }
	d.choose(eventPool{squares: [2]uint64{d.enemy.lossSquares, d.enemy.lossSquares & fourth(d.enemy.side)}},
		eventPool{squares: [2]uint64{d.lossSquares, d.lossSquares & fourth(d.side)}})
}

// list visits the strategies of a plan, and reports whether it came to their end.
func (d *lister) list(p *plan) bool {
	if !d.affordsLosses(p) {
		return true
	}
	if p.listing == nil {
		p.listing = d.newListing(p)
	}
	d.plan, d.partial.castles, d.order, d.stopped = p, p.castles, p.listing.order[:len(d.units)], false
	d.after[len(d.order)] = option{}
	for i, u := range slices.Backward(d.order) {
		moves := int(p.listing.moves[u])
		if p.ends[u] == captured {
			moves += d.lossCosts[u]
		}
		d.after[i] = option{0, d.after[i+1].moves + moves, d.after[i+1].captures + int(p.listing.captures[u])}
	}
	d.victimSets = append(d.victimSets[:0], d.enemy.victimSets...)
	d.route(0, budget{moves: d.moves, captures: d.captures})
	return !d.stopped
}

// listing is the order in which the units of a plan get their routes, and the least that each needs but to be captured.
type listing struct {
	order, moves, captures [maxUnits]uint8
	keys                   [maxUnits]game.Key // of the units from order[i] on, with their ends
}

func (d *lister) newListing(p *plan) *listing {
	l := new(listing)
	var urgency [maxUnits]int
	for u, unit := range d.units {
		from, spent := departure(unit, p.castles)
		l.order[u], l.moves[u], urgency[u] = uint8(u), uint8(spent), 1
		if p.ends[u] != captured {
			moves, captures := d.toBecome(unit.Kind, from, d.targets[p.ends[u]])
			l.moves[u], l.captures[u], urgency[u] = uint8(spent+moves), uint8(captures), 2*captures
		}
	}
	// Pawns that must capture have the fewest choices, and the units that are captured the next fewest.
	slices.SortStableFunc(l.order[:len(d.units)], func(a, b uint8) int { return cmp.Compare(urgency[b], urgency[a]) })
	var key game.Key
	for i, u := range slices.Backward(l.order[:len(d.units)]) {
		from, spent := departure(d.units[u], p.castles)
		key = game.KeyOfAll(key.Hi, key.Lo, uint64(u)|uint64(uint8(p.ends[u]))<<8|uint64(from)<<16|uint64(spent)<<24)
		l.keys[i] = key
	}
	return l
}

// affordsLosses reports whether a plan leaves its victims the moves to squares on which they may be captured.
func (d *lister) affordsLosses(p *plan) bool {
	free := d.moves - p.moves
	for lost := p.lost; lost != 0; lost &= lost - 1 {
		free -= d.lossCosts[bits.TrailingZeros16(lost)%maxUnits]
	}
	return free >= 0
}

// choose sets the captures that the side may make and suffer.
func (d *lister) choose(made, suffered eventPool) {
	d.made, d.suffered = made, suffered
	for u := range d.units {
		d.lossCosts[u] = d.toBeCaptured(u)
	}
}

func (d *lister) toBeCaptured(u int) int {
	if !d.suffered.limited {
		return d.leastLossMoves[u]
	}
	least := uint8(far)
	for sq := range bitboard.Squares(d.suffered.squares[0] | d.suffered.squares[1]) {
		least = min(least, d.lossMoves[u][sq])
	}
	return cost(least)
}

// route lists the routes of the units from order[i] on.
func (d *lister) route(i int, b budget) {
	if d.stopped || b.moves < d.after[i].moves || b.captures < d.after[i].captures {
		return
	}
	if i == len(d.order) {
		if b.captures == 0 {
			d.visited++
			d.stopped = !d.visit(&d.partial)
		}
		return
	}
	if d.deadEnds == nil || b.captures == 0 && d.plan.ends[d.order[i]] != captured {
		d.begin(i, b)
		return
	}
	key, before := d.restKey(i, b), d.visited
	slot := &d.deadEnds[key.Lo%uint64(len(d.deadEnds))]
	if *slot == key {
		return
	}
	d.begin(i, b)
	if d.visited == before && !d.stopped {
		*slot = key
	}
}

// restKey stands for all that decides whether the units from order[i] on can get routes.
func (d *lister) restKey(i int, b budget) game.Key {
	key := d.plan.listing.keys[i].With(game.KeyOf(uint64(b.moves)<<8 | uint64(b.captures)))
	if d.made.limited {
		return key.With(d.made.key).With(game.Key{Hi: d.suffered.key.Lo, Lo: d.suffered.key.Hi})
	}
	for j, r := range d.victimSets[b.victimSets:] {
		key = key.With(game.KeyOf(1<<59 | uint64(j)<<32 | uint64(r.victims)<<16 | uint64(r.free)))
	}
	return key
}

// begin lists the routes of unit order[i], and after each those of the rest.
func (d *lister) begin(i int, b budget) {
	u := d.order[i]
	unit, segments := d.units[u], len(d.partial.segments)
	from, spent := departure(unit, d.plan.castles)
	if c := d.plan.castles; c != nil && (unit.square == c.KingFrom || unit.square == c.RookFrom) {
		d.partial.segments = append(d.partial.segments, segment{
			unit: u, kind: unit.Kind, action: awaits - action(spent), square: from,
		})
	}
	b.moves -= spent
	d.extend(i, unit.Kind, from, b)
	d.partial.segments = d.partial.segments[:segments]
}

// extend lists the rest of the route of unit order[i], which is now of that kind on that square.
func (d *lister) extend(i int, kind board.Kind, from board.Square, b budget) {
	if d.stopped = d.stopped || !d.effort(); d.stopped {
		return
	}
	u := d.order[i]
	spare := b.moves - d.after[i+1].moves
	reachable := ^uint64(0)
	if end := d.plan.ends[u]; end == captured {
		d.lose(i, kind, from, b)
	} else {
		target := d.targets[end]
		moves, needed := d.toBecome(kind, from, target)
		if moves > spare || needed > b.captures-d.after[i+1].captures {
			return
		}
		if d.fits(kind, target) {
			way := d.distances(kind, target.square, false)
			d.finish(i, segment{kind: kind, action: stays, square: target.square}, cost(way.From[from]), b)
			if kind != board.Pawn && spare > 0 {
				reachable = way.Within[min(spare-1, far-1)]
			}
		}
	}
	if spare <= 0 {
		return
	}
	if b.captures > d.after[i+1].captures {
		for sq := range bitboard.Squares(d.made.squares[0] & reachable) {
			if d.deadEnds == nil || d.movesVia(u, kind, from, sq) <= spare {
				d.capture(i, segment{kind: kind, action: captures, square: sq, event: event(sq)}, from, b)
			}
		}
		for sq := range bitboard.Squares(d.made.squares[1]) {
			if kind == board.Pawn {
				behind := board.Orthodox.Step(sq, 0, d.side.Forward())
				d.capture(i, segment{kind: kind, action: captures, square: behind, event: event(sq) | enPassant}, from,
					b)
			}
		}
	}
	if kind == board.Pawn {
		for sq := range bitboard.Squares(proofgame.LastRank(d.side)) {
			if b := b; d.spend(&b, i, d.distances(kind, sq, false).From[from]) {
				d.arrive(i, segment{kind: kind, action: promotes, square: sq}, b)
			}
		}
	}
}

// movesVia returns a lower bound on the rest of a unit's route, if it captures next on the given square.
func (d *lister) movesVia(u uint8, kind board.Kind, from, sq board.Square) int {
	moves := cost(d.distances(kind, sq, true).From[from])
	if end := d.plan.ends[u]; end != captured && moves < never {
		onward, _ := d.toBecome(kind, sq, d.targets[end])
		moves += onward
	}
	return moves
}

func (d *lister) spend(b *budget, i int, moves uint8) bool {
	b.moves -= cost(moves)
	return b.moves >= d.after[i+1].moves
}

func (d *lister) capture(i int, l segment, from board.Square, b budget) {
	b.captures--
	if !d.spend(&b, i, d.distances(l.kind, l.square, true).From[from]) {
		return
	}
	held := len(d.victimSets)
	if !d.made.limited {
		d.victimSets, b.victimSets = d.enemy.afterCapture(d.victimSets, b.victimSets, l.event.square()), held
	}
	if len(d.victimSets) > b.victimSets {
		d.made.take(l.event)
		d.arrive(i, l, b)
		d.made.put(l.event)
	}
	d.victimSets = d.victimSets[:held]
}

// arrive adds a segment after which the route goes on.
func (d *lister) arrive(i int, l segment, b budget) {
	l.unit = d.order[i]
	d.partial.segments = append(d.partial.segments, l)
	if l.kind == board.Pawn && bitboard.Of(l.square)&proofgame.LastRank(d.side) != 0 {
		for _, kind := range promotions {
			d.extend(i, kind, l.square, b)
		}
	} else {
		d.extend(i, l.kind, l.square, b)
	}
	d.partial.segments = d.partial.segments[:len(d.partial.segments)-1]
}

func (d *lister) lose(i int, kind board.Kind, from board.Square, b budget) {
	u := d.order[i]
	for way, squares := range d.suffered.squares {
		// Only a pawn's first move can be answered en passant.
		if way == 1 && (kind != board.Pawn || from != d.units[u].square) {
			return
		}
		for sq := range bitboard.Squares(squares) {
			if d.lossMoves[u][sq] >= far || kind == board.Pawn && bitboard.Of(sq)&proofgame.LastRank(d.side) != 0 {
				continue
			}
			moves := cost(d.distances(kind, sq, false).From[from])
			if b.moves-moves < d.after[i+1].moves {
				continue
			}
			e := event(sq) | event(way)*enPassant
			d.suffered.take(e)
			d.finish(i, segment{kind: kind, action: isCaptured, square: sq, event: e}, moves, b)
			d.suffered.put(e)
		}
	}
}

// finish adds the last segment of a route, and goes on to the next unit.
func (d *lister) finish(i int, l segment, moves int, b budget) {
	u := d.order[i]
	b.moves -= moves
	if b.moves < d.after[i+1].moves || d.allows != nil && !d.allows(int(u), l.square, l.action == isCaptured, l.kind) {
		return
	}
	l.unit = u
	d.partial.segments = append(d.partial.segments, l)
	d.route(i+1, b)
	d.partial.segments = d.partial.segments[:len(d.partial.segments)-1]
}
