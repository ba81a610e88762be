package legality

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/search/retro/deduce"
)

const (
	// thoroughFactor multiplies the nodes of a closure.
	thoroughFactor = 10
	// sequenceNodes counts the skeletons for one position, and allSequenceNodes those for all.
	sequenceNodes    = 150_000
	allSequenceNodes = 600_000
)

// BeThorough makes the reasoner spend seconds on a position, as a composed retro may need. A closure then goes further,
// applies the deductions to every position, and tries the moves of the pawns in every order where play is free.
// It comes before the first question, and changes nothing if there are several arrays.
func (r *Reasoner) BeThorough() {
	if r.each == nil {
		r.all.nodes, r.sequencer = thoroughFactor*closureNodes, deduce.NewSequencer(&r.all.arrays[0])
	}
}

func (r *Reasoner) isThorough() bool { return r.sequencer != nil }

// hasNoSequence reports whether a thorough reasoner finds no order for the moves of the pawns.
func (r *Reasoner) hasNoSequence(ctx context.Context, q *question) bool {
	return r.isThorough() &&
		r.sequencer.Refutes(ctx, &q.Position, min(sequenceNodes, allSequenceNodes-r.sequencer.Spent))
}
