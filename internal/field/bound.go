// Package field bounds fairy play for mate or stalemate by the king's field.
//
// In the final position some unit must check, for mate, and each neighbour of the king must be
// guarded or blocked. The bound asks whether, for some square that the king can reach, the two sides have
// the moves for that. It loses nothing, because it grants them more than any game does: units travel by the
// chart, through each other, and attack as if every line were open and every hurdle in place.
package field

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// With more moves than these the bound seldom cuts, and is not asked.
const (
	maxMoves   = 8
	maxAttacks = 4
)

// Bounded is a fairy game that is also a game.Bounder.
type Bounded struct {
	fairy.Tuned
	*survey
	armies     [2]army
	formations int
	// likely is where the king could last be caught.
	likely board.Square
	eager  bool
	// tallies goes by the moves of the attacker and of the victim.
	tallies [maxAttacks + 1][maxMoves + 1]tally
}

// tally counts how often the bound has cut. Where that is too seldom to repay it, it rests for a while.
type tally struct{ asked, cut, rest int }

const (
	trial      = 1 << 11
	leastCuts  = trial / 4
	restLength = trial * 16
)

func (t *tally) note(passed bool) bool {
	if t.asked++; !passed {
		t.cut++
	}
	if t.asked == trial {
		if t.cut < leastCuts {
			t.rest = restLength
		}
		t.asked, t.cut = 0, 0
	}
	return passed
}

// Bound fails if the rules do not allow the bound, or there is no chart. Each clone takes up to about so many bytes.
// An eager bound is asked even where it does not pay, as tests need.
func Bound(g fairy.Tuned, chart *fairy.Chart, aim game.Aim, bytes int64, eager bool) (*Bounded, bool) {
	victim := aim.Side.Other()
	siege, ok := g.SiegeOf(victim)
	if !ok || g.Redefines(aim.Goal) || g.King(victim) == board.NoSquare || !siege.Steps && aim.Goal != problem.Mate {
		return nil, false
	}
	if chart == nil || !keepsArmies(chart) {
		return nil, false
	}
	for _, u := range chart.Sorts {
		switch {
		case !u.IsRoyal():
		case u.Side == victim && (u.Kind != board.King || u.Has(board.Chameleon)):
			return nil, false
		case u.Kind != board.King && siege.Discreet:
			// The king could give check from a square that this one does not guard.
			siege.Steps = false
		}
	}
	formations := max(bytes/int64(2*48*g.Size()), 16)
	return &Bounded{Tuned: g, survey: newSurvey(g, chart, siege, aim), formations: 1 << (bits.Len64(uint64(formations)) - 1), eager: eager}, true
}

// keepsArmies reports whether no unit can change sides, or become or cease to be royal.
func keepsArmies(c *fairy.Chart) bool {
	for sort, u := range c.Sorts {
		for _, legs := range c.Legs[sort] {
			if slices.ContainsFunc(legs, func(l fairy.Leg) bool {
				return c.Sorts[l.Sort].Side != u.Side || c.Sorts[l.Sort].IsRoyal() != u.IsRoyal()
			}) {
				return false
			}
		}
	}
	return true
}

// Clone implements game.Game.
func (b *Bounded) Clone() game.Game {
	return &Bounded{Tuned: b.Tuned.Clone().(fairy.Tuned), survey: b.survey, formations: b.formations, eager: b.eager}
}

// Aim implements game.Bounder.
func (b *Bounded) Aim() game.Aim { return b.aim }

// muster reads both armies off the board, and returns the tally for a budget, or nil if the bound is not to be asked.
func (b *Bounded) muster(moves [2]int) *tally {
	if moves[b.attacker] > maxAttacks || moves[b.victim] > maxMoves || b.King(b.victim) == board.NoSquare {
		return nil
	}
	t := &b.tallies[moves[b.attacker]][moves[b.victim]]
	if t.rest > 0 && !b.eager {
		t.rest--
		return nil
	}
	for side := range b.armies {
		a := &b.armies[side]
		if a.formations == nil {
			a.formations = make([]formation, b.formations)
		}
		a.posts, a.king, a.key = a.posts[:0], -1, game.Key{}
		for men := b.Men(board.Side(side)); !men.IsEmpty(); men = men.Rest() {
			sq := men.First()
			if sq == b.King(board.Side(side)) {
				a.king = len(a.posts)
			}
			p := post{uint8(b.Sort(b.Unit(sq))), sq}
			a.posts, a.key = append(a.posts, p), a.key.With(b.keys[p.sort][sq])
		}
	}
	return t
}

// MayArrive implements game.Bounder. Most positions have passed Approaches already, and so are not tallied.
func (b *Bounded) MayArrive(moves [2]int) bool { return b.muster(moves) == nil || b.mayCatch(moves) }

func (b *Bounded) budgetOf(side board.Side, moves [2]int) budget {
	if b.reborn[side&1] {
		return budget{moves[side&1], min(moves[side&1^1], many)}
	}
	return budget{moves: moves[side&1]}
}

// mayCatch is MayArrive for the armies as they are mustered.
func (b *Bounded) mayCatch(moves [2]int) bool {
	victims, own := &b.armies[b.victim&1], b.budgetOf(b.victim, moves)
	c := chase{Bounded: b, attack: b.budgetOf(b.attacker, moves)}
	c.needs = b.armies[b.attacker&1].formation(b.survey, c.attack)
	king := victims.posts[victims.king]
	if own.moves == 0 && own.rebirths == 0 && !b.Discreet {
		var blocks mask
		for _, p := range victims.posts {
			blocks |= mask(b.bit[king.square][p.square&(board.MaxSquares-1)])
		}
		return c.needsOn(king.square).has(blocks)
	}
	rings := b.scope(king).squares[own.rebirths]
	squares := within(rings, own.moves).Minus(c.needs.dead)
	if squares.IsEmpty() {
		return false
	}
	blocks := victims.formation(b.survey, own)
	if squares.Has(b.likely) && c.catchesOn(b.likely, blocks, own, rings) {
		return true
	}
	for squares = squares.Without(b.likely); !squares.IsEmpty(); squares = squares.Rest() {
		if c.catchesOn(squares.First(), blocks, own, rings) {
			b.likely = squares.First()
			return true
		}
	}
	return false
}

// chase is the attacker's side of one question.
type chase struct {
	*Bounded
	attack budget
	needs  *formation
}

func (c *chase) needsOn(king board.Square) *family {
	f := &c.needs.families[king]
	if !c.needs.known.Has(king) {
		*f = c.armies[c.attacker&1].cover(c.survey, c.attack, king, -1).rest(c.aim.Goal == problem.Mate)
		if c.needs.known = c.needs.known.With(king); !f.has(neighbours) {
			c.needs.dead = c.needs.dead.With(king)
		}
	}
	return f
}

func (c *chase) catchesOn(king board.Square, blocks *formation, own budget, rings []board.Set) bool {
	needs := c.needsOn(king)
	if needs.has(0) || !needs.has(neighbours) {
		return needs.has(0)
	}
	if !blocks.known.Has(king) {
		own.moves -= slices.IndexFunc(rings, func(ring board.Set) bool { return ring.Has(king) })
		c.block(king, blocks, own)
	}
	return needs.meets(&blocks.families[king]) || c.Discreet && c.mayBeChecked(blocks.batteries[king])
}

// block works out what the victim can do with the moves that his king has left him.
func (c *chase) block(king board.Square, blocks *formation, spare budget) {
	victims := &c.armies[c.victim&1]
	blocks.known, blocks.families[king] = blocks.known.With(king), family(victims.cover(c.survey, spare, king, victims.king)[:4])
	if !c.Discreet {
		return
	}
	if blocks.batteries == nil {
		blocks.batteries = make([]board.Set, c.size)
	}
	var targets board.Set
	for _, p := range victims.posts {
		targets = targets.Union(within(c.offers(p, king).batteries, spare.moves))
	}
	blocks.batteries[king] = targets
}

// mayBeChecked reports whether the attacker's king can get to one of the squares.
func (c *chase) mayBeChecked(targets board.Set) bool {
	a := &c.armies[c.attacker&1]
	return a.king >= 0 && !targets.IsEmpty() && targets.Meets(within(c.scope(a.posts[a.king]).squares[c.attack.rebirths], c.attack.moves))
}

// Approaches implements game.Bounder. A unit that is captured stays in its army, where it can only help.
func (b *Bounded) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	side := b.ToMove() & 1
	if side == b.attacker && moves[side] == 1 && moves[side^1] == 0 {
		return b.Candidates(problem.Goal{Kind: b.aim.Goal}, buffer)
	}
	moves[side] = max(moves[side]-1, 0)
	t := b.muster(moves)
	if t == nil {
		return b.Moves(buffer)
	}
	a, i := &b.armies[side], 0
	return b.LegalAmong(func(m fairy.Move) bool {
		if a.posts[i].square != m.From() {
			i = slices.IndexFunc(a.posts, func(p post) bool { return p.square == m.From() })
		}
		a.shift(b.survey, i, m.To())
		wanted := t.note(b.mayCatch(moves))
		a.shift(b.survey, i, m.From())
		return wanted
	}, buffer)
}
