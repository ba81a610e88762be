package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Where moves are plain and check is a matter of open ways, the legal arrivals of a unit are found as one set,
// by pins and checkers. No move is then played, and for a count none is listed.

// hasLegalSets reports whether the rules leave a side's moves to its walks and to the usual ban on self-check.
// They may still forbid captures, add drops, and give effects to the moves of units with certain attributes.
func (g *Game) hasLegalSets(side board.Side) bool {
	const plain = OwnWalks | NoParalysis | UsualCheck | SelfCheckBan | AnyPosition | checksDoNotMatter |
		SomePlainMoves | PlainCaptures | LostVictims
	h, enemy := &g.sides[side], &g.sides[side^1]
	onlyDrops := h.hand != nil && len(h.listers) == 1
	return h.preserves(plain) && enemy.preserves(WalkSight|EveryAttack) && enemy.oddlySeen.IsEmpty() &&
		len(h.generators) == 0 && (len(h.listers) == 0 || onlyDrops) && len(h.forbids) == h.narrowForbids &&
		h.changesOn.IsEmpty() && len(h.awaited) == 0 && h.turn == nil && !h.digs && !h.capturesOwn
}

// usesLegalSets reports whether the moves of the side to move are found by sets in this position.
func (g *Game) usesLegalSets() bool {
	return g.tuned && g.sides[g.toMove&1].legalSets && !g.HasNeutrals() && !g.hasHoles()
}

// pins is what the safety of a side's king demands of its other units.
type pins struct {
	// safe holds the squares on which a unit may arrive, unless it is one of the tied ones.
	safe board.Set
	// tied holds the units whose departure matters to a way to the king: pinned ones, and hurdles.
	tied board.Set
}

// pinsWithout returns the pins once the unit on from, if any, has left its square. An arrival closes an open way
// if it takes the attacker or fills a square that must be empty. It opens one if it fills the last missing hurdle.
func (g *Game) pinsWithout(side board.Side, from board.Square) pins {
	p, king, by := pins{safe: g.everywhere}, g.king[side&1], side&1^1
	if king == board.NoSquare {
		return p
	}
	occupied := g.occupied.Without(from)
	for men := g.men[by].Common(g.attackers[by][king&squareMask]); !men.IsEmpty(); men = men.Rest() {
		attacker := men.First()
		ways := g.tables[by][g.Unit(attacker).Kind].Attacks(attacker, king)
		for i := range ways {
			w := &ways[i]
			switch blockers, missing := w.Obstacles(occupied); {
			case !blockers.Rest().IsEmpty() || !missing.Rest().IsEmpty(): // one move cannot open this way
			case !blockers.IsEmpty():
				p.tied = p.tied.Union(blockers)
			case !missing.IsEmpty():
				p.safe, p.tied = p.safe.Minus(missing), p.tied.Union(w.Hurdles)
			default:
				p.safe, p.tied = p.safe.Common(w.Crossed.Minus(w.Hurdles).With(attacker)), p.tied.Union(w.Hurdles)
			}
		}
	}
	return p
}

// legalAmong returns those of a unit's arrivals to which an ordinary move is legal.
func (g *Game) legalAmong(arrivals board.Set, p *pins, side board.Side, from board.Square) board.Set {
	switch by := side&1 ^ 1; {
	case from == g.king[side&1]:
		occupied := g.occupied.Without(from)
		for left := arrivals; !left.IsEmpty(); left = left.Rest() {
			if to := left.First(); g.Reaches(by, g.men[by].Without(to), to, occupied.With(to)) {
				arrivals = arrivals.Without(to)
			}
		}
	case p.tied.Has(from):
		arrivals = arrivals.Common(g.pinsWithout(side, from).safe)
	default:
		arrivals = arrivals.Common(p.safe)
	}
	for _, forbids := range g.sides[side&1].forbids {
		for left := arrivals.Common(g.occupied); !left.IsEmpty(); left = left.Rest() {
			if to := left.First(); forbids(g, side, Capture(from, to, to)) {
				arrivals = arrivals.Without(to)
			}
		}
	}
	return arrivals
}

// isIrregular reports whether a set of arrivals cannot tell all moves of a unit's walk, or whether they are legal.
// The squares are those on which a pawn may be captured en passant.
func (g *Game) isIrregular(fan *piece.Fan, from board.Square, crossed board.Set) bool {
	return fan.Irregular || fan.EnPassant.Meets(crossed) || fan.Odd != nil && from == g.king[g.toMove&1]
}

// appendBySets appends the legal moves apart from Prefer and Select, in the order of their generation.
func (g *Game) appendBySets(legal []Move) []Move {
	side := g.toMove & 1
	h, p, prey, king := &g.sides[side], g.pinsWithout(side, board.NoSquare), g.men[side^1], g.king[side^1]
	_, crossed := g.EnPassantOffer(side)
	for men := g.men[side]; !men.IsEmpty(); men = men.Rest() {
		from := men.First()
		u := g.Unit(from)
		fan := &g.tables[side][u.Kind].Fans[from]
		arrivals, long := fan.Arrivals(g.occupied, prey)
		if g.isIrregular(fan, from, crossed) || u.Has(h.specialAttributes()) || arrivals.Has(king) ||
			arrivals.Union(long).Meets(g.promotesOn[side][u.Kind]) {
			legal = g.appendLegalOf(legal, g.UnitMoves(side, from, g.Borrow()))
			continue
		}
		arrivals = g.legalAmong(arrivals, &p, side, from)
		for to := arrivals.Common(prey); !to.IsEmpty(); to = to.Rest() {
			legal = append(legal, Capture(from, to.First(), to.First()))
		}
		for to := arrivals.Minus(prey); !to.IsEmpty(); to = to.Rest() {
			legal = append(legal, Quiet(from, to.First()))
		}
		if !long.IsEmpty() {
			for to := g.legalAmong(long, &p, side, from); !to.IsEmpty(); to = to.Rest() {
				legal = append(legal, Quiet(from, to.First()).In(LongStep))
			}
		}
		if g.castlers(side).Has(from) && piece.IsKing(u.Kind) {
			legal = g.appendLegalOf(legal, g.dropForbidden(side, g.Castlings(side, from, g.Borrow()), 0))
		}
	}
	return g.appendDrops(side, p.safe, legal)
}

// appendLegalOf is appendLegal for a few moves in a borrowed list, which it returns.
func (g *Game) appendLegalOf(legal, moves []Move) []Move {
	if len(moves) > 0 {
		legal = g.appendLegal(legal, moves)
	}
	g.Return(moves)
	return legal
}
