package forward

import (
	"math"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// restriction says which moves the attacker may play. The defender is never restricted.
type restriction struct {
	// flights and replies are the most that a move may leave to the king, and to the other units.
	flights, replies int
	// forcing allows only checks and threats of a win in one.
	forcing bool
	// weight is that of the lesser terms in a sum of proof numbers. Few moves transpose often, and then count less.
	weight float32
}

const (
	unrestricted = iota
	// weakSums has no restriction either. It suits play in which most defences transpose.
	weakSums
	firstRestricted
)

const anyNumber = math.MaxInt

// ladder has the restrictions in the order in which they are tried, each until it is disproved.
var ladder = []restriction{
	unrestricted: {flights: anyNumber, replies: anyNumber, weight: 1},
	weakSums:     {flights: anyNumber, replies: anyNumber, weight: 0.1},
	{flights: anyNumber, replies: anyNumber, forcing: true, weight: 1},
	{flights: 0, replies: 2, weight: 0.5},
	{flights: 1, replies: anyNumber, weight: 0.5},
	{flights: 2, replies: anyNumber, weight: 0.5},
	{flights: 3, replies: anyNumber, weight: 0.5},
}

// lastPlies is how many half-moves are left to the full search, and so to a game.LeafSolver.
const lastPlies = 4

// inMoves returns the half-moves of an attack in so many moves that ends with the same side as one in left.
func inMoves(moves, left int) int { return 2*moves - left%2 }

// expand adds the edges of the present position. One that decides the node is the last.
func (d *dfpn) expand(t *turn, left int) {
	attacks := t.role == problem.Attack
	if two := inMoves(2, left); attacks && d.leafSolver != nil && d.attackWinsIn(t, two, 0) {
		d.edges = append(d.edges, edge{numbers: provedIn(two - 1)})
		return
	}
	moves := d.open(t)
	defer d.close(moves)
	if len(moves) == 0 {
		d.edges = append(d.edges, edge{numbers: disproved})
	}
	for _, m := range moves {
		d.nodes++
		d.Play(m)
		var n numbers
		if attacks {
			n = d.rateAttack(t, left-1)
		} else {
			n = d.rateDefence(t, left-1)
		}
		d.Undo()
		if attacks && n == disproved {
			continue
		}
		d.edges = append(d.edges, edge{m, n})
		if attacks && n.isProved() || !attacks && n == disproved {
			return
		}
	}
}

// rateAttack returns the first numbers after the attacking move just played. It follows attackSucceeds.
// The proof number is about the count of the defences that need an answer of their own.
func (d *dfpn) rateAttack(t *turn, left int) numbers {
	switch {
	case d.reaches(t):
		return provedIn(0)
	case !d.mayGoOn(t):
		return disproved
	case d.endsInSequel(t, 0):
		return provedIn(0)
	}
	rule := &ladder[d.rung]
	others, flights := d.replies()
	if flights > rule.flights || others > rule.replies {
		return disproved
	}
	proof := float32(10+7*others+20*flights) / 10
	switch {
	case d.InCheck(d.ToMove()):
		proof = max(0.5, float32(others+flights))
	case d.threatensAtOnce(t, left-1):
		proof = float32(min(20+others, 10+7*others)+10*flights) / 10
	case rule.forcing:
		return disproved
	}
	return numbers{proof, 10 / proof}
}

func (d *dfpn) threatensAtOnce(attacker *turn, left int) bool {
	d.Idle()
	defer d.Undo()
	return d.attackWinsIn(attacker, inMoves(1, left), 0)
}

// rateDefence returns the first numbers after the defence just played. It follows defenceFails.
func (d *dfpn) rateDefence(t *turn, left int) numbers {
	attacker := t.other
	switch {
	case d.reaches(t):
		return provedIn(0)
	case !d.mayGoOn(t):
		return disproved
	case d.endsInSequel(t, 0):
		return provedIn(0)
	case d.cannotMate(attacker) || attacker.aimed && d.isOutOfReach(attacker, left):
		return disproved
	case d.attackWinsIn(attacker, inMoves(1, left), 0):
		return provedIn(inMoves(1, left))
	case left <= lastPlies:
		if d.attackWinsIn(attacker, left, 0) {
			return provedIn(left)
		}
		return disproved
	}
	index, known := d.graph.find(d.Key().With(attacker.salt), left, d.rung)
	if index != 0 {
		return known
	}
	others, flights := d.replies()
	n := numbers{2, float32(1 + others + flights)}
	if d.counter != nil {
		n.proof = float32(2+3*d.counter.Flights(d.ToMove().Other())) / 2
	}
	n.proof = max(n.proof, known.proof)
	return n
}

// replies counts the moves of the side to move. Without a game.ReplyCounter the flights are among the others.
func (d *dfpn) replies() (others, flights int) {
	if d.counter != nil {
		return d.counter.Replies()
	}
	start := len(d.stack)
	d.stack = d.Moves(d.stack)
	others, d.stack = len(d.stack)-start, d.stack[:start]
	return others, 0
}
