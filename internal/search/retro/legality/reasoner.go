// Package legality proves positions of orthodox chess and Chess960 illegal.
//
// A position is refuted as it stands by a census of its material, by the lack of a capture plan, by deductions, or by a
// cage. Where play is tight, moves are taken back until both sides are free, and each earlier position is judged
// likewise. All limits count nodes, and one that is reached proves nothing.
package legality

import (
	"context"
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/captureplan"
	"github.com/kelpie-chess/kelpie/internal/search/retro/deduce"
)

// The limits of one examination.
const (
	// closureNodes counts the earlier positions that pass the census, and the states of their cages.
	closureNodes = 20_000
	// arrayNodes takes its place for each one of several arrays.
	arrayNodes = 200
	// planNodesPerNode is how many nodes of a capture plan count as one node of a closure.
	planNodesPerNode  = 50
	nodesPerDeduction = 20
	// firstEffort is that for the position which is asked about. Earlier ones get 1.
	firstEffort = 8
)

// mostRemembered is how many results are held before they are all dropped.
const mostRemembered = 1 << 16

// Reasoner judges the positions of games from some arrays. One goroutine uses it at a time.
// What it remembers of earlier calls saves time but no nodes, so an answer depends on the position alone.
type Reasoner struct {
	all *origin
	// each has an origin for each array, if there are several.
	each       []origin
	cages      *cages
	examined   map[unmove.Position]Fault
	plans      captureplan.Refuter
	deductions int
	// sequencer is nil unless the reasoner is thorough.
	sequencer *deduce.Sequencer
	unmoves   []unmove.Unmove
}

// origin is a set of arrays, of which a game has started from one.
type origin struct {
	arrays   unmove.Arrays
	censuses []Census
	nodes    int
}

type question struct {
	unmove.Position
	*origin
}

// New returns a reasoner for games from any of the arrays.
func New(arrays unmove.Arrays) *Reasoner {
	r := &Reasoner{
		all: &origin{arrays: arrays, nodes: closureNodes}, cages: newCages(arrays),
		examined: map[unmove.Position]Fault{},
	}
	for i := range arrays {
		census := CensusOf(&arrays[i])
		if !slices.Contains(r.all.censuses, census) {
			r.all.censuses = append(r.all.censuses, census)
		}
		if len(arrays) > 1 {
			r.each = append(r.each, origin{arrays[i : i+1], []Census{census}, arrayNodes})
		}
	}
	return r
}

// Count looks for a fault in the material of a position. It is quick, and safe for several goroutines.
func (r *Reasoner) Count(p *unmove.Position) Fault { return r.all.count(p) }

func (o *origin) count(p *unmove.Position) (fault Fault) {
	for _, census := range o.censuses {
		if fault = census.Fault(p); fault.Reason == "" {
			break
		}
	}
	return fault
}

// Examine tries all means to prove a position illegal. It proves nothing after ctx has ended.
func (r *Reasoner) Examine(ctx context.Context, p *unmove.Position) Fault {
	fault, isKnown := r.examined[*p]
	if isKnown {
		return fault
	}
	fault = r.examineArrays(ctx, p)
	if len(r.examined) >= mostRemembered {
		clear(r.examined)
	}
	if poll.Err(ctx) == nil {
		r.examined[*p] = fault
	}
	return fault
}

// begin starts the count of nodes afresh, and drops all that would let a search get further with them.
func (r *Reasoner) begin() {
	r.cages.begin()
	r.plans.Begin()
	r.deductions = 0
}

func (r *Reasoner) examineArrays(ctx context.Context, p *unmove.Position) Fault {
	r.begin()
	fault := r.examine(ctx, question{*p, r.all})
	if fault.Reason != "" || r.each == nil {
		return fault
	}
	for i := range r.each {
		own := r.examine(ctx, question{*p, &r.each[i]})
		if own.Reason == "" {
			return own
		}
		if fault.Reason == "" && r.each[i].arrays[0].Fits(p) {
			example := "from " + fen.ArrayText(r.each[i].arrays[0]) + ", " + own.explanation()
			fault = Because(own.Reason, "no array leads here; "+example)
		}
	}
	return fault
}

// ExamineWithoutCheck draws only the conclusions that do not rest on check. They hold under any condition that only
// forbids moves.
func (r *Reasoner) ExamineWithoutCheck(p *unmove.Position) (fault Fault) {
	// The capture plan minds check only for a king that has never moved.
	free := unmove.Position{Units: p.Units, ToMove: p.ToMove}
	if fault = r.Count(&free); fault.Reason != "" {
		return fault
	}
	r.begin()
	for i := range r.all.arrays {
		reason := r.refutePlan(&free, &r.all.arrays[i], firstEffort)
		if reason == "" {
			return Fault{}
		}
		fault = Because(PawnStructure, reason)
	}
	return fault
}

// Arrays returns those from which a game is not proved unable to reach the position.
func (r *Reasoner) Arrays(ctx context.Context, p *unmove.Position) (left unmove.Arrays) {
	r.begin()
	if r.examine(ctx, question{*p, r.all}).Reason != "" {
		return nil
	}
	if r.each == nil {
		return r.all.arrays
	}
	for i := range r.each {
		if r.examine(ctx, question{*p, &r.each[i]}).Reason == "" {
			left = append(left, r.each[i].arrays[0])
		}
	}
	return left
}

// Castlings returns the rooks that are not proved to have lost their right to castle, each taken by itself.
func (r *Reasoner) Castlings(ctx context.Context, p *unmove.Position) (rooks uint64) {
	for side := board.White; side <= board.Black; side++ {
		for left := p.Of(side, board.Rook) & seenBy(side, 0xff); left != 0; left &= left - 1 {
			rook, demanding := left&-left, *p
			demanding.Unmoved |= rook | p.Units[side].King
			if p.Units[side].King&seenBy(side, 0xff) != 0 && r.Examine(ctx, &demanding).Reason == "" {
				rooks |= rook
			}
		}
	}
	return rooks
}

func (r *Reasoner) examine(ctx context.Context, q question) Fault {
	if !q.fits() {
		return Because(Deduction, "the castling rights fit no array")
	}
	if fault := q.count(&q.Position); fault.Reason != "" {
		return fault
	}
	return r.prove(ctx, q)
}

func (q *question) fits() bool {
	return q.Unmoved == 0 || slices.ContainsFunc(q.arrays, func(a unmove.Array) bool { return a.Fits(&q.Position) })
}

func (q *question) isStart() bool {
	const homeRanks = 0xffff_0000_0000_ffff
	return q.ToMove == board.White && q.Stepped == 0 && q.Occupied() == homeRanks &&
		slices.ContainsFunc(q.arrays, func(a unmove.Array) bool { return a.Start().Units == q.Units })
}

// prove examines a position that has passed the census.
func (r *Reasoner) prove(ctx context.Context, q question) Fault {
	if q.isStart() {
		return Fault{}
	}
	if !r.hasLastMove(q) {
		return NoLastMove(q.ToMove, func(side board.Side) bool { return q.Checkers(side) != 0 })
	}
	if fault := r.refute(&q, firstEffort, true); fault.Reason != "" {
		return fault
	}
	if tightness(&q.Position) == 0 && r.hasNoSequence(ctx, &q) {
		return Because(Deduction, deduce.NoSequence)
	}
	if tightness(&q.Position) == 0 || !r.closes(ctx, q) {
		return Fault{}
	}
	return r.explainClosure(q)
}

// explainClosure adds to Closed one last move that is refuted at once, if there is such a one.
func (r *Reasoner) explainClosure(q question) Fault {
	const mostTried = 8
	tried := 0
	for _, u := range q.Unmoves(q.arrays, nil) {
		before := question{q.Before(u), q.origin}
		if tried == mostTried || before.count(&before.Position).Reason != "" || !r.hasLastMove(before) {
			continue
		}
		tried++
		if fault := r.refute(&before, 1, true); fault.Reason != "" {
			return Because(NoRetraction, Closed.text+"; before "+describe(u)+", for one, "+fault.explanation())
		}
	}
	return Closed
}

func (r *Reasoner) hasLastMove(q question) bool {
	r.unmoves = q.Unmoves(q.arrays, r.unmoves[:0])
	return slices.ContainsFunc(r.unmoves, func(u unmove.Unmove) bool {
		before := q.Before(u)
		return q.count(&before).Reason == ""
	})
}

// refute judges a position as it stands. The effort multiplies the nodes of its capture plan.
func (r *Reasoner) refute(q *question, effort int, deduces bool) Fault {
	if len(q.arrays) == 1 {
		if reason := r.refutePlan(&q.Position, &q.arrays[0], effort); reason != "" {
			return Because(PawnStructure, reason)
		}
	}
	if len(q.arrays) == 1 && deduces {
		r.deductions++
		if reason := deduce.Refute(&q.Position, &q.arrays[0]); reason != "" {
			return Because(Deduction, reason)
		}
	}
	if caged := r.cages.find(&q.Position); caged != 0 {
		return cageFault(caged)
	}
	return Fault{}
}

// refutePlan searches the longer, the more units and promotions there are. With victims to spare it refutes little.
func (r *Reasoner) refutePlan(p *unmove.Position, a *unmove.Array, effort int) (reason string) {
	census := CensusOf(a)
	load := bits.OnesCount64(p.Occupied()) + census.Promoted(p, board.White) + census.Promoted(p, board.Black)
	switch {
	case load < 22:
		return r.plans.Refute(p, a, 600*effort)
	case load < 28:
		return r.plans.Refute(p, a, 4000*effort)
	}
	return r.plans.Refute(p, a, 200_000)
}

// spent counts the nodes of all cages, capture plans and deductions.
func (r *Reasoner) spent() int {
	return r.cages.nodes + r.plans.Spent/planNodesPerNode + r.deductions*nodesPerDeduction
}

// structure is what no reversible move changes.
type structure struct {
	whitePawns, blackPawns uint64
	units                  int
}

// closes reports whether no line of retractions leads to the array, or to a position in which both sides are free and
// that cannot be refuted.
func (r *Reasoner) closes(ctx context.Context, root question) bool {
	search, limit := newClosure(root.Position), r.spent()+root.nodes
	// Where the deductions have let one position pass, they seldom refute another with the same structure.
	passed := map[structure]bool{}
	for p, ok := search.next(); ok; p, ok = search.next() {
		q := question{p, root.origin}
		if q.count(&p).Reason != "" {
			continue
		}
		limit--
		if q.isStart() || r.spent() > limit || poll.Err(ctx) != nil {
			return false
		}
		r.unmoves = p.Unmoves(q.arrays, r.unmoves[:0])
		isFree := tightness(&p) == 0
		s := structure{p.Units[board.White].Pawns, p.Units[board.Black].Pawns, bits.OnesCount64(p.Occupied())}
		if len(r.unmoves) == 0 || q != root && r.refute(&q, 1, isFree || r.isThorough() || !passed[s]).Reason != "" {
			continue
		}
		if isFree && r.hasNoSequence(ctx, &q) {
			continue
		}
		if isFree {
			return false
		}
		passed[s] = true
		for _, u := range r.unmoves {
			if before := p.Before(u); !search.seen[before] {
				search.add(before, tightness(&before))
			}
		}
	}
	return true
}
