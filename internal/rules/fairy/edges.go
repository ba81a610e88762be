package fairy

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// reach holds the moves of a node on any board.
type reach struct {
	// quiet and takes hold the arrivals, and direct those of takes on which the victim may stand.
	quiet, takes, direct board.Set
	// overruns lists the other captures.
	overruns []Move
}

func (g *Game) reachOf(p Node) reach {
	r := g.reachAlone(p, board.Set{})
	if g.sides[p.Side].declared.exchanges {
		r.quiet, r.takes, r.direct = g.everywhere, g.everywhere, g.everywhere
	}
	return r
}

// reachAlone is reachOf without the exchanges of two units, and without the walks that cross some walls.
func (g *Game) reachAlone(p Node, walls board.Set) (r reach) {
	declared, kinds := &g.sides[p.Side].declared, []board.Kind{p.Kind}
	if slices.ContainsFunc(declared.borrowers, func(borrows func(Node) bool) bool { return borrows(p) }) {
		kinds = g.kinds
	}
	for _, kind := range kinds {
		table := cmp.Or(declared.within[kind], g.Table(p.Side, kind))
		starts := [2]board.Set{board.SetOf(p.Square), board.SetOf(p.Square)}
		if walker := (Node{p.As(kind), p.Square}); declared.starts != nil {
			starts = [2]board.Set{declared.starts(walker, false), declared.starts(walker, true)}
		}
		for start := range starts[0].Union(starts[1]).All() {
			g.addWays(&r, table.From[start], walls, starts[0].Has(start), starts[1].Has(start))
		}
	}
	for _, leaps := range declared.leaps {
		r.quiet, r.direct = r.quiet.Union(leaps(p)), r.direct.Union(leaps(p))
	}
	r.takes, r.overruns = r.takes.Union(r.direct), Distinct(r.overruns, 0)
	return r
}

func (g *Game) addWays(r *reach, ways []piece.Way, walls board.Set, quiet, captures bool) {
	for i := range ways {
		w := &ways[i]
		if w.Crossed.Minus(w.Hurdles).Meets(walls) {
			continue
		}
		if w.Quiet && quiet {
			r.quiet = r.quiet.With(w.To)
		}
		if !w.Captures || !captures {
			continue
		}
		if w.To == w.Victim {
			r.direct = r.direct.With(w.To)
			if !w.EnPassant {
				continue
			}
		}
		for victim := range g.victimsOf(w).Without(w.To).All() {
			r.takes, r.overruns = r.takes.With(w.To), append(r.overruns, Capture(0, w.To, victim))
		}
		if g.victimsOf(w).Has(w.To) {
			r.direct = r.direct.With(w.To)
		}
	}
}

// victimsOf returns where a way may capture. The victim of a capture en passant has gone one or two ranks further.
func (g *Game) victimsOf(w *piece.Way) board.Set {
	if !w.EnPassant {
		return board.SetOf(w.Victim)
	}
	return board.SetOf(w.Victim, g.Step(w.Victim, 0, -2), g.Step(w.Victim, 0, -1), g.Step(w.Victim, 0, 1),
		g.Step(w.Victim, 0, 2))
}

// each gives the moves that arrive on some squares: the quiet ones, and then the captures by victim.
func (r *reach) each(p Node, g *Game, arrivals board.Set, visit func(Step)) {
	for to := range r.quiet.Common(arrivals).All() {
		visit(p.step(to))
	}
	if !r.takes.Meets(arrivals) {
		return
	}
	captures := append(g.Borrow(), r.overruns...)
	for to := range r.direct.All() {
		captures = append(captures, Capture(0, to, to))
	}
	if r.overruns != nil {
		slices.Sort(captures)
	}
	for _, m := range captures {
		if arrivals.Has(m.To()) {
			visit(Step{Node{p.Unit, m.To()}, p, m.Victim(), g})
		}
	}
	g.Return(captures)
}

// trips gives the moves of a node on any board.
func (g *Game) trips(p Node, visit func(Step)) {
	r := g.reachOf(p)
	r.each(p, g, g.everywhere, visit)
}

// effectTracer takes moves through the effects on the mover. It keeps its lists from one to the next.
type effectTracer struct {
	*Game
	found, former []Node
	find          func(Node)
}

func newEffectTracer(g *Game) *effectTracer {
	d := &effectTracer{Game: g}
	d.find = func(p Node) {
		if p.Square != board.NoSquare {
			d.found = append(d.found, p)
		}
	}
	return d
}

// follow gives the ends of one move.
func (g *Game) follow(t Step, effects []staged[Transition], end func(Node)) {
	for _, p := range newEffectTracer(g).ends(t, effects) {
		end(p)
	}
}

// ends returns the nodes in which a move may end, until the next call. A pawn promotes at its stage, and may
// after any later effect.
func (d *effectTracer) ends(t Step, effects []staged[Transition]) []Node {
	d.found = append(d.found[:0], t.Node)
	for ; len(effects) > 0 && effects[0].stage < PawnPromotion; effects = effects[1:] {
		d.take(t, effects[0].hook)
	}
	for _, p := range d.turnOver() {
		must := p.Side == t.Start.Side && d.sides[p.Side&1].preserves(UsualPromotion) &&
			len(d.Promotees) > 0 && !slices.Contains(d.Promotees, p.Kind)
		if !must || !d.Promotes(p.Side, p.Kind, p.Square) {
			d.find(p)
		}
		d.promote(p)
	}
	for _, effect := range effects {
		d.take(t, effect.hook)
		d.promoteFound()
	}
	return d.found
}

// turnOver returns what has been found, and starts anew.
func (d *effectTracer) turnOver() []Node {
	d.former, d.found = d.found, d.former[:0]
	return d.former
}

func (d *effectTracer) take(t Step, effect Transition) {
	for _, p := range d.turnOver() {
		effect(t.at(p), d.find)
	}
}

func (d *effectTracer) promoteFound() {
	for _, p := range d.turnOver() {
		d.find(p)
		d.promote(p)
	}
}

func (d *effectTracer) promote(p Node) {
	if p.Side == board.Neutral || !d.Promotes(p.Side, p.Kind, p.Square) {
		return
	}
	for _, kind := range d.Promotees {
		promoted := Node{p.As(kind), p.Square}
		d.find(promoted)
		for _, more := range d.sides[p.Side].declared.promotions {
			more(promoted, d.find)
		}
	}
}
