package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// A last move must check, take the king's flights, or spoil waiting moves. Each of these demands leaves a unit
// a set of squares, which tables give, and only the moves to the squares that are in all the sets are generated.
// That loses none, because the sets take every way of the mover as open, and hold all moves that have effects.

// demand is met by a plain move only if that leaves a square in departures, ends on one in arrivals, or ends where
// the mover could attack the target, if there is one.
type demand struct {
	departures, arrivals board.Set
	target               board.Square
}

// demands are those on one move.
type demands struct {
	// check counts only if checks is set. It binds the moves that change the mover or bring back the victim, too.
	check  demand
	checks bool
	// discreet says that a way to the mover's king may meet the others, as a neutral mover can open one.
	discreet bool
	count    int
	others   [8]demand
}

// add drops a demand for which there is no room.
func (d *demands) add(departures, arrivals board.Set, target board.Square) {
	if d.count < len(d.others) {
		added := &d.others[d.count]
		added.departures, added.arrivals, added.target = departures, arrivals, target
		d.count++
	}
}

// demandCheck asks for a check, unless a way to the king may be open already.
func (d *demands) demandCheck(lines *kingLines, king board.Square) {
	d.check.departures, d.check.arrivals, d.check.target = lines.screens, lines.hurdles, king
	d.checks = !lines.open && king != board.NoSquare
}

// demandFlights asks a side to take each sure flight of the opponent's king.
func (g *Game) demandFlights(d *demands, side board.Side) {
	f, ok := g.flightsOf(side ^ 1)
	if !ok {
		return
	}
	own := g.king[side]
	var lines kingLines
	free := g.unguarded(&lines, side, f.open(g.occupied, g.men[side], own))
	d.discreet = f.discreet && own != board.NoSquare
	for ; !free.IsEmpty(); free = free.Rest() {
		to, departures, arrivals := free.First(), lines.screens, lines.hurdles
		if d.discreet {
			var checks kingLines
			occupied := g.occupied.Without(g.king[side^1]).With(to)
			g.noteWays(&checks, side^1, g.men[side^1].Without(g.king[side^1]), own, occupied)
			if checks.note(g.tables[side^1][board.King].Attacks(to, own), occupied) || checks.open {
				continue
			}
			departures, arrivals = departures.Union(checks.screens).With(own), arrivals.Union(checks.hurdles)
		}
		if !f.captures {
			arrivals = arrivals.With(to)
		}
		d.add(departures, arrivals, to)
	}
}

// unguarded returns those of the squares to which no way of a side would lead if the opponent's king stood there, and
// adds to the lines what might open one.
func (g *Game) unguarded(lines *kingLines, side board.Side, squares board.Set) board.Set {
	occupied := g.occupied.Without(g.king[side&1^1])
	for men := g.men[side&1]; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		sight := g.sights[side&1][g.Unit(from).Kind]
		for targets := sight.Victims[from].Common(squares); !targets.IsEmpty(); targets = targets.Rest() {
			target := targets.First()
			if lines.note(sight.Attacks(from, target), occupied.With(target)) {
				squares = squares.Without(target)
			}
		}
	}
	return squares
}

// arrivalsOf returns squares, among them all on which a move of the unit on from meets the demands, and all on
// which it meets the check and fails just one other. It may capture on the squares in prey.
func (g *Game) arrivalsOf(d *demands, side board.Side, from board.Square, prey board.Set) (all, allButOne board.Set) {
	h, u := &g.sides[side&1], g.Unit(from)
	if u.Side != side && u.IsRoyal() || u.Has(h.effectsOf) {
		return g.everywhere, g.everywhere
	}
	attackers := g.sights[side&1][u.Kind].Attackers
	all, allButOne = g.everywhere, g.everywhere
	for i := range d.others[:d.count] {
		if other := &d.others[i]; !other.departures.Has(from) {
			met := other.arrivals
			if other.target != board.NoSquare {
				met = met.Union(attackers[other.target])
			}
			all, allButOne = all.Common(met), allButOne.Common(met).Union(all)
		}
	}
	changing := h.changesOn
	if u.Has(h.changesOf) {
		changing = g.everywhere
	}
	checking := g.everywhere
	if c := &d.check; d.checks && !c.departures.Has(from) {
		checking = c.arrivals.Union(attackers[c.target]).Union(changing.Common(g.attackers[side&1][c.target]))
	}
	free, special := changing, g.promotesOn[side&1][u.Kind].With(g.king[side&1^1])
	if u.Side != side && d.discreet {
		free = free.Union(g.sights[side&1^1][u.Kind].Attackers[g.king[side&1]])
	}
	if !h.preserves(PlainCaptures | OwnWalks) {
		special = special.Union(prey)
	} else if !h.preserves(LostVictims) {
		free, special = free.Union(prey), special.Union(prey.Common(g.men[side&1]))
	}
	return all.Union(free).Common(checking).Union(special), allButOne.Union(free).Common(checking).Union(special)
}

// movesMeeting appends generated moves of a side that walks its own ways, among them all that meet the demands.
// A test that is not nil drops some more.
func (g *Game) movesMeeting(d *demands, side board.Side, test func(Move) bool, moves []Move) []Move {
	first := len(moves)
	for men := g.men[side&1]; !men.IsEmpty(); men = men.Rest() {
		from, start := men.First(), len(moves)
		wanted, _ := g.arrivalsOf(d, side, from, g.prey(side, from))
		if moves = g.movesOnto(wanted, side, from, moves); len(moves) == start {
			continue
		}
		if test != nil {
			moves = Keep(moves, start, test)
		}
		if len(moves) > start && g.isFrozen(side, from) {
			moves = moves[:start]
		}
	}
	return g.dropForbidden(side, moves, first)
}

// movesToTryFor is movesToTry, less some that fail the demands.
func (g *Game) movesToTryFor(d *demands, side board.Side, moves []Move) []Move {
	if d.count == 0 || !g.walksOwnWays(&g.sides[side&1]) {
		return g.movesToTry(side, moves)
	}
	if g.isBoundToCheck(side) && g.isGeometric(side.Other()) {
		lines := g.kingLinesOf(side.Other())
		d.demandCheck(&lines, g.king[side&1^1])
	}
	return g.movesMeeting(d, side, nil, moves)
}
