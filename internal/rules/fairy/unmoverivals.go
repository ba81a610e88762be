package fairy

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Under an obligation such as Maximummer most candidate unmoves fail by a rival, which is a legal move that measures
// more. Where the measure depends on the way alone, a table finds most rivals before the position is even set up.

// MeasuresWays says that the measure given to Prefer depends, for a move of a unit's own walk, on nothing but that
// unit's kind and the way that it takes. A false statement loses solutions.
func (r Rules) MeasuresWays() { r.each(func(h *sideHooks) { h.measuresWays = true }) }

// measuredWays holds those of one kind from one square.
type measuredWays struct {
	// ways begins with the highest measure.
	ways []measuredWay
	// quiet and captures hold the highest measure of a move, by Move.Victim.
	quiet, captures []int
}

type measuredWay struct {
	piece.Way
	measure int
}

// measureWays returns a side's ways by kind and square, or nil if the rules do not let them tell of rivals.
func (g *Game) measureWays(side board.Side) [][]measuredWays {
	h, enemy := &g.sides[side], &g.sides[side^1]
	if !h.measuresWays || !h.hasSteadyRivals() || !enemy.oddlySeen.IsEmpty() ||
		!h.preserves(UsualCheck|SelfCheckBan|AnyPosition|checksDoNotMatter|NoSelection) ||
		!h.preserves(NoParalysis) && !g.recallsKind {
		return nil
	}
	all := make([][]measuredWays, int(slices.Max(g.kinds))+1)
	for _, kind := range g.kinds {
		all[kind] = make([]measuredWays, g.Size())
		for from := range g.everywhere.All() {
			all[kind][from] = g.measureWaysOf(Node{Unit{Side: side, Kind: kind}, from})
		}
	}
	return all
}

func (g *Game) measureWaysOf(n Node) measuredWays {
	g.Suppose()
	defer g.Undo()
	g.Put(n.Square, n.Unit)
	lowest := []int{math.MinInt}
	t := measuredWays{quiet: slices.Repeat(lowest, g.Size()), captures: slices.Repeat(lowest, g.Size())}
	add := func(way piece.Way, m Move, highest []int) {
		way.Quiet, way.Captures = !m.Captures(), m.Captures()
		measure := g.sides[n.Side].measure(g, n.Side, m)
		highest[m.Victim()] = max(highest[m.Victim()], measure)
		t.ways = append(t.ways, measuredWay{way, measure})
	}
	for _, way := range g.tables[n.Side][n.Kind].From[n.Square] {
		if way.Quiet {
			add(way, Quiet(n.Square, way.To), t.quiet)
		}
		if way.Captures {
			add(way, Capture(n.Square, way.To, way.Victim), t.captures)
		}
	}
	slices.SortStableFunc(t.ways, func(a, b measuredWay) int { return cmp.Compare(b.measure, a.measure) })
	return t
}

// hasSteadyRivals is true only if the last move affects the quiet moves and plain captures of a side by nothing but
// the paralysis of one kind.
func (h *sideHooks) hasSteadyRivals() bool {
	return h.preserves(OwnWalks|UnitMoveLists|NoBans) && h.preservesButOnce(NoParalysis)
}

// measuredWays returns those of the side that retracts, if they serve in this position.
func (g *Game) measuredWays(past *Past, side board.Side) [][]measuredWays {
	if !g.tuned || g.hasHoles() || g.men[board.White].Meets(g.men[board.Black]) {
		return nil
	}
	return past.measured[side&1]
}

// earlier is the position before a candidate that only shifts a unit and restores its victim. It is not set up.
type earlier struct {
	*retraction
	occupied board.Set
	// enemies lacks the victim.
	enemies board.Set
	victim  Node
	king    board.Square
	// measure is at least that of the candidate.
	measure int
}

// sureRivals returns the kind of a unit that has a rival to a candidate, or NoKind. The candidate is outdone if it
// fails after every last move. That move can paralyse one kind, so the rivals must be of two, or of the mover's own.
func (r *retraction) sureRivals(u *Unmove, like Move) (kind board.Kind, isOutdone bool) {
	start, victim := u.Start, u.restores[victimSlot]
	own := &r.measured[start.Kind][start.Square]
	e := earlier{
		retraction: r, occupied: r.occupied.Without(u.End).With(start.Square), enemies: r.men[r.side&1^1],
		victim: victim, king: r.king[r.side&1], measure: own.quiet[u.End],
	}
	if like.Captures() {
		e.occupied, e.measure = e.occupied.With(u.End), own.captures[u.End]
	}
	if start.IsRoyal() {
		e.king = start.Square
	}
	if e.hasQuietRival(start) {
		return start.Kind, true
	}
	kind = board.NoKind
	for men := r.men[r.side&1].Without(u.End); !men.IsEmpty(); men = men.Rest() {
		n := Node{r.Unit(men.First()), men.First()}
		if n.Kind == kind || !e.hasQuietRival(n) {
			continue
		}
		if kind != board.NoKind || n.Kind == start.Kind || !r.mindsLastKind(r.side) {
			return n.Kind, true
		}
		kind = n.Kind
	}
	return kind, false
}

// isMereShift reports whether a candidate changes no square but two, by a way of its mover's walk.
func (r *retraction) isMereShift(u *Unmove, like Move) bool {
	victim := u.restores[victimSlot]
	if like.Captures() && (victim.Square != u.End || victim.Side != r.side.Other() || r.past.Strays) {
		return false
	}
	return u.restores[rebirthSlot].Square == board.NoSquare && u.Start.Square != u.End && !r.past.Returns &&
		u.ended.Side == r.side && u.Start.Side == r.side && u.ended.IsRoyal() == u.Start.IsRoyal()
}

// hasQuietRival is true only if a unit, unless it is paralysed, has a legal quiet move that measures more. A plain
// move is legal if no way then leads to its king, as in foresee.
func (e *earlier) hasQuietRival(n Node) bool {
	ways := e.measured[n.Kind][n.Square].ways
	for i := 0; i < len(ways) && ways[i].measure > e.measure; i++ {
		w := &ways[i]
		if !w.Quiet || w.Long || e.occupied.Has(w.To) || !w.IsOpen(e.occupied) {
			continue
		}
		king := e.king
		if king == n.Square {
			king = w.To
		}
		if !e.isExposed(king, e.occupied.Without(n.Square).With(w.To)) &&
			e.isPlain(e.side, n.Unit, Quiet(n.Square, w.To)) {
			return true
		}
	}
	return false
}

func (e *earlier) isExposed(king board.Square, occupied board.Set) bool {
	if king == board.NoSquare {
		return true // whatever is royal there, it is left to the rules
	}
	by, v := e.side&1^1, e.victim
	return v.Square != board.NoSquare && e.sights[by][v.Kind].Reaches(v.Square, king, occupied) ||
		e.Reaches(by, e.enemies, king, occupied)
}

// mayHaveRival is false only if the unit on a square of the present position has no move that measures more.
func (r *retraction) mayHaveRival(from board.Square, measure int) bool {
	kind := r.Unit(from).Kind
	if r.measured == nil || r.stepper != board.NoSquare || r.rights != 0 && piece.IsKing(kind) {
		return true // en passant and castling are no ways
	}
	ways, prey := r.measured[kind][from].ways, r.prey(r.side, from)
	for i := 0; i < len(ways) && ways[i].measure > measure; i++ {
		w := &ways[i]
		if (w.Quiet && !r.Game.occupied.Has(w.To) || w.Captures && prey.Has(w.Victim)) && w.IsOpen(r.Game.occupied) {
			return true
		}
	}
	return false
}
