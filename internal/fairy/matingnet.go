package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// MatingNets returns empty squares, among them all on which a king of that side would be mated. The side
// has no king, and the caller's own effect must do nothing in the search for a defence.
func (g *Game) MatingNets(side board.Side) (nets board.Set) {
	side &= 1
	if !g.tuned || g.sides[side].checkers != nil || g.sides[side^1].seers != nil || g.judges[problem.Mate] != nil {
		return g.Vacant()
	}
	// Limits only take attacks away, so a check needs one of these.
	swept := g.sweptBy(side ^ 1)
	checks := swept.Minus(g.occupied)
	h := &g.sides[side]
	if !h.stepsFreely() || (g.Born|board.Royal).Has(h.eventful) {
		return checks
	}
	// A king that steps off a square leaves the board as it is now, so a square not swept is a flight.
	flights := g.Vacant()
	if !h.capturesEventful {
		flights = flights.Union(g.men[side^1])
	}
	flights = flights.Minus(swept)
	for sq := range checks.All() {
		if !g.tables[side][board.King].Fans[sq].Span.Meets(flights) {
			nets = nets.With(sq)
		}
	}
	return nets
}

// sweptBy returns the squares on which the walks of a side's units could capture.
func (g *Game) sweptBy(side board.Side) (swept board.Set) {
	units := g.Units()
	for men := g.men[side]; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		fan := &g.tables[side][g.Unit(from).Kind].Fans[from]
		_, captures := fan.Targets(g.occupied, units)
		swept = swept.Union(captures)
		for i := range fan.Odd {
			if w := &fan.Odd[i]; w.Captures && w.IsOpen(g.occupied) {
				swept = swept.With(w.Victim)
			}
		}
	}
	return swept
}

// stepsFreely reports whether nothing but self-check forbids a quiet move, and all have just one effect besides promotion.
func (h *sideHooks) stepsFreely() bool {
	always := 0
	for i := range h.effects {
		if h.effects[i].hook.always {
			always++
		}
	}
	return always == 2 && h.recasting.IsEmpty() && h.generators == nil && h.listers == nil && h.paralyses == nil && h.forbids == nil &&
		h.requires == nil && h.finals == nil && !h.mindsChecks() && h.selections == nil && h.mobilities == nil &&
		h.preludes == nil && !h.capturesOwn
}
