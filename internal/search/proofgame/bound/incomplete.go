package bound

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The bounds in this file serve a diagram that may lack some units. They lose nothing, because each square that the
// diagram does show must still be filled by a unit of its own, with no more captures than if none were lacking.
// Only two counts are eased: for each missing unit, one capture less is due, and one square less must be emptied.

// NewIncompleteTarget prepares a diagram that may lack so many units.
func NewIncompleteTarget(diagram *board.Diagram, missing int) *Target {
	h := NewTarget(diagram)
	h.missing = missing
	return h
}

// isCompletedBy reports whether all squares are occupied, by the right kinds where the colour is open, and whether
// no more units stand elsewhere than may be missing.
func (h *Target) isCompletedBy(white, black *men) bool {
	all, open := white.all()|black.all(), h.uncoloured.all()
	for i, kinds := range h.uncoloured {
		if (white[i]|black[i])&open != kinds {
			return false
		}
	}
	return h.occupied&^all == 0 && bits.OnesCount64(all&^h.occupied) <= h.missing
}

// Incomplete is a Fairy whose diagram may lack some units. It does not embed the Fairy, so that it applies only those
// of its tests that hold for such a diagram.
type Incomplete struct {
	fairy.Tuned
	whole   *Fairy
	missing int
}

// Lacking returns c for a diagram that may lack so many units.
func (c *Fairy) Lacking(missing int) *Incomplete { return &Incomplete{c.Tuned, c, missing} }

// Clone implements game.Game.
func (p *Incomplete) Clone() game.Game { return p.whole.Clone().(*Fairy).Lacking(p.missing) }

// Arrived implements game.Targeted.
func (p *Incomplete) Arrived() bool { return game.Completes(p, p.whole.diagram, p.missing) }

// Aim implements game.Bounder.
func (p *Incomplete) Aim() game.Aim { return game.Aim{Goal: problem.ProofGame} }

func (p *Incomplete) margins(moves [2]int) margins {
	p.whole.readPosition()
	m := p.whole.margins(moves[0] + moves[1])
	m.lifts += p.missing
	return m
}

// Approaches implements game.Bounder.
func (p *Incomplete) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	m := p.margins(moves)
	return p.LegalWhere(p.whole.frozenUnits(&m), m.allow, buffer)
}

// MayArrive implements game.Bounder.
func (p *Incomplete) MayArrive(moves [2]int) bool {
	c := p.whole
	if !p.margins(moves).suffice() {
		return false
	}
	if c.Blank || c.IsAwaiting() {
		return true
	}
	if !c.mayFill(moves, c.EnPassantVictim() != board.NoSquare, steadyCount) {
		return false
	}
	if c.joint {
		return p.mayFillWith(board.Neutral, moves[0]+moves[1], moves)
	}
	// The side that has just moved is the likelier to have strayed.
	mover := c.ToMove().Other()
	return p.mayFillWith(mover, moves[mover], moves) && p.mayFillWith(mover.Other(), moves[mover.Other()], moves)
}

// mayFillWith reports whether a side, or both as Neutral, can make its captures and fill its squares in so many moves.
func (p *Incomplete) mayFillWith(side board.Side, own int, moves [2]int) bool {
	c := p.whole
	return (c.Losses || c.spare(side)-p.missing <= own) && c.needs(c.termsOf(side, moves)) <= own
}

// Obstacle implements Estimator.
func (p *Incomplete) Obstacle(moves [2]int) string { return p.whole.Obstacle(moves) }

// Estimate implements Estimator.
func (p *Incomplete) Estimate() (moves, captures int, possible bool) {
	moves, captures, _ = p.whole.Estimate()
	return moves, max(0, captures-p.missing), p.MayArrive([2]int{problem.MaxLength, problem.MaxLength})
}
