package kingfield

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

func (s *sharedState) budgetOf(side board.Side, moves [2]int) budget {
	if s.reborn[side&1] {
		return budget{moves[side&1], min(moves[side&1^1], many)}
	}
	return budget{moves: moves[side&1]}
}

// mayTrap is MayArrive for the sides as they were last read.
func (b *Bounded) mayTrap(moves [2]int) bool {
	defenders, own := &b.sides[b.defender&1], b.budgetOf(b.defender, moves)
	q := query{Bounded: b, attack: b.budgetOf(b.attacker, moves)}
	q.needs = b.sides[b.attacker&1].analysis(b.sharedState, q.attack)
	king := defenders.nodes[defenders.king]
	if own.moves == 0 && own.rebirths < many && !b.MayNotCheck && b.returns[king.sort][king.square].IsEmpty() {
		return q.trapsStill(king.square, own.rebirths == 1)
	}
	rings := b.reach(king).squares[own.rebirths]
	squares := within(rings, own.moves).Minus(q.needs.dead)
	if squares.IsEmpty() {
		return false
	}
	blocks := defenders.analysis(b.sharedState, own)
	if squares.Has(b.likely) && q.trapsOn(b.likely, blocks, own, rings) {
		return true
	}
	for squares = squares.Without(b.likely); !squares.IsEmpty(); squares = squares.Rest() {
		if q.trapsOn(squares.First(), blocks, own, rings) {
			b.likely = squares.First()
			return true
		}
	}
	return false
}

// query is the attacker's part of one call of mayTrap.
type query struct {
	*Bounded
	attack budget
	needs  *analysis
}

func (q *query) needsOn(king board.Square) *family {
	f := &q.needs.families[king]
	if !q.needs.known.Has(king) {
		*f = q.sides[q.attacker&1].cover(q.sharedState, q.attack, king, -1).rest(q.aim.Goal == problem.Mate)
		q.needs.known = q.needs.known.With(king)
		if !f.has(neighbours) {
			q.needs.dead = q.needs.dead.With(king)
		}
	}
	return f
}

// trapsStill is for a defender who has no move left. One of his units may yet be reborn.
func (q *query) trapsStill(king board.Square, reborn bool) bool {
	var blocks mask
	var returns board.Set
	bit, needs := &q.bit[king], q.needsOn(king)
	for _, n := range q.sides[q.defender&1].nodes {
		blocks |= mask(bit[n.square%board.MaxSquares])
		if reborn {
			returns = returns.Union(q.returns[n.sort][n.square])
		}
	}
	for returns = returns.Common(q.field[king]); !returns.IsEmpty(); returns = returns.Rest() {
		if needs.has(blocks | mask(bit[returns.First()%board.MaxSquares])) {
			return true
		}
	}
	return needs.has(blocks)
}

func (q *query) trapsOn(king board.Square, blocks *analysis, own budget, rings []board.Set) bool {
	needs := q.needsOn(king)
	if needs.has(0) || !needs.has(neighbours) {
		return needs.has(0)
	}
	if !blocks.known.Has(king) {
		own.moves -= slices.IndexFunc(rings, func(ring board.Set) bool { return ring.Has(king) })
		q.block(king, blocks, own)
	}
	return needs.meets(&blocks.families[king]) || q.MayNotCheck && q.mayBeChecked(blocks.batteries[king])
}

// block works out what the defender can do with the moves that his king has left him.
func (q *query) block(king board.Square, blocks *analysis, spare budget) {
	defenders := &q.sides[q.defender&1]
	blocks.known = blocks.known.With(king)
	blocks.families[king] = family(defenders.cover(q.sharedState, spare, king, defenders.king)[:4])
	if !q.MayNotCheck {
		return
	}
	if blocks.batteries == nil {
		blocks.batteries = make([]board.Set, q.size)
	}
	var targets board.Set
	for _, n := range defenders.nodes {
		targets = targets.Union(within(q.effects(n, king).batteries, spare.moves))
	}
	blocks.batteries[king] = targets
}

// mayBeChecked reports whether the attacker's king can get to one of the squares.
func (q *query) mayBeChecked(targets board.Set) bool {
	attackers := &q.sides[q.attacker&1]
	return attackers.king >= 0 && !targets.IsEmpty() &&
		targets.Meets(within(q.reach(attackers.nodes[attackers.king]).squares[q.attack.rebirths], q.attack.moves))
}
