package matepos

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// filed is a target that stays in reach only if the unit under which it is filed goes to one of some squares.
type filed struct {
	squares uint64
	target  uint32
}

// step is a move as it bears on the targets.
type step struct {
	*ply   // after the move
	before *ply
	tables *tableCache
	// The moves that the mover's side and the attacker have left.
	budget, attackerBudget int
	attacker               board.Side
}

// follow lists in p.own the targets that are still in reach after a move, but stops when it has enough.
func (t *tracker) follow(before, p *ply, budget, attackerBudget, enough int) {
	s := step{p, before, t.tables, budget, attackerBudget, t.config.Aim.Side}
	p.own = p.own[:0]
	loose, tight := before.targets, []filed(nil)
	if before.indexed && p.rook == maxUnits {
		loose, tight = before.loose, before.tight[p.mover%maxUnits]
	}
	for i := 0; i < len(loose) && len(p.own) < enough; i++ {
		s.keep(&loose[i])
	}
	arrival := bitboard.Of(p.square(uint(p.mover)))
	for _, f := range tight {
		if f.squares&arrival == 0 {
			continue
		}
		if len(p.own) == enough {
			return
		}
		s.keep(&before.targets[f.target])
	}
}

// keep adds a target to those after the move, if it is still in reach.
func (s *step) keep(mate *target) {
	side, u, required := s.side&1, s.mover%maxUnits, &s.before.list.required[mate.position]
	own, other, captures, due := int(mate.costs[side]), int(mate.costs[side^1]), int(mate.captured), mate.due
	if r := required[u]; r > captured {
		d, from, to := s.tables.distancesFor(r), s.before.places[u]&127, s.places[u]&127
		own += int(d.moves[to]) - int(d.moves[from])
		if promotes := from >= asPawn && to < asPawn; promotes && r.survives() && d.kind != s.kinds[u] {
			return
		}
		due = due&^(1<<u) | uint32(min(d.moves[to], 1))<<u
	}
	if rook := s.rook % maxUnits; s.rook != maxUnits && required[rook] > captured {
		d, from, to := s.tables.distancesFor(required[rook]), s.before.places[rook]&127, s.places[rook]&127
		own += int(d.moves[to]) - int(d.moves[from])
		due = due&^(1<<rook) | uint32(min(d.moves[to], 1))<<rook
	}
	if own > s.budget || own >= far {
		return
	}
	if v := s.victim % maxUnits; s.victim != maxUnits {
		switch r := required[v]; {
		case r.survives():
			return
		case r == captured:
			captures--
		default:
			other -= int(s.tables.distancesFor(r).moves[s.places[v]&127])
		}
		due &^= 1 << v
	}
	if captures > s.attackerBudget {
		return
	}
	// The unit that gives the mate is in its place too soon, and must leave it and come back.
	if side == s.attacker && mate.last != maxUnits && due>>mate.last&1 == 0 && due != 0 && own+2 > s.budget {
		return
	}
	s.own = append(s.own, *mate)
	kept := &s.own[len(s.own)-1]
	kept.costs[side], kept.costs[side^1], kept.captured, kept.due = uint8(own), uint8(other), uint8(captures), due
}

// index files the targets of a ply by the moves that keep them in reach.
func (t *tracker) index(p *ply, side board.Side) {
	p.indexed, p.loose = true, p.loose[:0]
	for u := range unitsOf(p.alive[side]) {
		p.tight[u%maxUnits], p.wanted[p.square(u)] = p.tight[u%maxUnits][:0], 0
	}
	budget, attacks := p.budget[side], side == t.config.Aim.Side
	for i := range p.targets {
		mate := &p.targets[i]
		required, squares := &p.list.required[mate.position], bitboard.All
		if attacks && mate.captured > 0 && int(mate.captured) == budget {
			squares = p.capturesFor(mate, side)
		}
		switch {
		case int(mate.costs[side]) >= budget:
			for u := range unitsOf(mate.due & p.alive[side]) {
				u %= maxUnits
				if required[u] == captured {
					continue
				}
				d := t.tables.distancesFor(required[u])
				if u != uint(mate.last) || d.moves[p.places[u]&127] > 1 || mate.due&p.alive[side] == 1<<u {
					p.file(u, d.closer(p.places[u])&squares, i)
				}
			}
		case squares != bitboard.All:
			for u := range unitsOf(p.alive[side]) {
				p.file(u, squares, i)
			}
		default:
			p.loose = append(p.loose, *mate)
		}
	}
}

func (p *ply) file(u uint, squares uint64, target int) {
	if squares != 0 {
		p.tight[u%maxUnits] = append(p.tight[u%maxUnits], filed{squares, uint32(target)})
		p.wanted[p.square(u)] |= squares
	}
}

// capturesFor returns where the attacker could make one of the captures that a target needs, en passant too.
func (p *ply) capturesFor(mate *target, attacker board.Side) (squares uint64) {
	for v := range unitsOf(mate.due & p.alive[attacker&1^1]) {
		if p.list.required[mate.position][v%maxUnits] != captured {
			continue
		}
		squares |= withPassing(bitboard.Of(p.square(v)), p.kinds[v%maxUnits], attacker.Other())
	}
	return squares
}

// passingRank returns the rank from which a side captures en passant.
func passingRank(side board.Side) uint64 { return bitboard.Rank1 << (32 - 8*side) }
