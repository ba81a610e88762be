package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(
		Definition{
			Names: same("Madrasi"),
			About: "A unit that is observed by an enemy of its own kind is paralysed: it cannot move, " +
				"capture or check, but still paralyses. Kings are exempt unless RexInclusive follows.",
			Variants: rex, Examples: []string{"", "RexInclusive"}, OneSided: true,
			Caption: captionWithout("RexExclusive"),
			Setup: func(r fairy.Rules, c Stated) error {
				like := byItsLike(c)
				r.Shorten(fairy.Shortcuts{Ties: like.ties})
				if like.kingsToo {
					r.Paralyse(fairy.Guard, like.holds)
				} else {
					r.Preserving(fairy.KingSteps).Paralyse(fairy.Guard, like.holds)
				}
				return nil
			},
		},
		Definition{
			Names: same("Isardam"),
			About: "No move may leave a unit observed by an enemy of its own kind. " +
				"Kings are exempt unless RexInclusive follows. " +
				"An attack on the king is check only if the capture would keep this rule. " +
				"With TypeB check is as usual.",
			Variants: append(types("AB"), rex...), Examples: []string{"", "TypeB", "RexInclusive"}, OneSided: true,
			Caption: func(c Stated, t Text) []string {
				line := t.Word(c.Name)
				if c.LastOf("TypeA", "TypeB") == "TypeB" {
					line += " " + t.Word("TypeB")
				}
				if c.RexInclusive(false) {
					line += " " + t.Word("RexInclusive")
				}
				return []string{line}
			},
			Setup: func(r fairy.Rules, c Stated) error {
				byItsLike(c).forbid(r, c.LastOf("TypeA", "TypeB") == "TypeA")
				return nil
			},
		},
		Definition{
			Names: Names{"EiffelChess", "EiffelSchach", "EchecsEiffel"},
			About: "A pawn paralyses the enemy knights that it observes, a knight bishops, a bishop rooks, " +
				"a rook queens and a queen pawns. " +
				"A paralysed unit cannot move, capture or check, but still paralyses.",
			OneSided: true,
			Setup: func(r fairy.Rules, _ Stated) error {
				r.Preserving(fairy.KingSteps).Paralyse(fairy.Guard, byItsJunior.holds)
				r.Shorten(fairy.Shortcuts{Ties: byItsJunior.ties})
				return nil
			},
		},
		Definition{
			Names: same("Leffie"),
			About: "No move may leave a knight observed by an enemy pawn, a bishop by a knight, a rook by a bishop, " +
				"a queen by a rook or a pawn by a queen. " +
				"An attack on the king is check only if the capture would keep this rule.",
			OneSided: true,
			Setup: func(r fairy.Rules, _ Stated) error {
				byItsJunior.forbid(r, true)
				return nil
			},
		})
}

// paralysers says by which walk an enemy must observe a unit of each kind to paralyse it.
type paralysers struct {
	walks    [256]board.Kind
	kingsToo bool
}

func byItsLike(c Stated) *paralysers {
	p := &paralysers{kingsToo: c.RexInclusive(false)}
	for kind := range p.walks {
		p.walks[kind] = board.Kind(kind)
	}
	return p
}

var byItsJunior = &paralysers{kingsToo: true, walks: [256]board.Kind{
	board.Knight: board.Pawn, board.Bishop: board.Knight, board.Rook: board.Bishop, board.Queen: board.Rook,
	board.Pawn: board.Queen,
}}

func (p *paralysers) holds(g *fairy.Game, side board.Side, sq board.Square) bool {
	u := g.Unit(sq)
	kind := p.walks[u.Kind]
	return kind != board.NoKind && (p.kingsToo || !u.IsRoyal()) && g.ObservedLike(side.Other(), sq, kind, fairy.Line)
}

// ties returns the squares of an enemy that paralyses a unit, and those between the two.
func (p *paralysers) ties(g *fairy.Game, side board.Side, sq board.Square) (none board.Set) {
	u := g.Unit(sq)
	if !p.kingsToo && u.IsRoyal() {
		return none
	}
	for from := range g.OfKind(g.Men(side.Other()).Without(sq), p.walks[u.Kind]).All() {
		if way := g.WayBetween(side.Other(), from, sq); !way.IsEmpty() {
			return way
		}
	}
	return none
}

func (p *paralysers) holdsNowhere(g *fairy.Game) bool {
	for side := board.White; side <= board.Black; side++ {
		for sq := range mayBeObservedBy(g, side, &p.walks).All() {
			if p.holds(g, side, sq) {
				return false
			}
		}
	}
	return true
}

// holdsNowhereIn is holdsNowhere for a position that is only supposed.
func (p *paralysers) holdsNowhereIn(g *fairy.Game, s *fairy.Supposed) bool {
	men := &s.Men
	occupied := men[board.White].Union(men[board.Black])
	for side := board.White; side <= board.Black; side++ {
		for units := men[side]; !units.IsEmpty(); units = units.Rest() {
			sq := units.First()
			u := s.Unit(g, sq)
			kind := p.walks[u.Kind]
			if kind == board.NoKind || !p.kingsToo && u.IsRoyal() {
				continue
			}
			t := g.Table(side^1, kind)
			for enemies := men[side^1].Common(t.Attackers[sq]); !enemies.IsEmpty(); enemies = enemies.Rest() {
				if from := enemies.First(); s.Unit(g, from).Kind == kind && t.Reaches(from, sq, occupied) {
					return false
				}
			}
		}
	}
	return true
}

// forbid makes illegal the moves that leave a unit paralysed. With threatsToo, such a capture is no threat either.
func (p *paralysers) forbid(r fairy.Rules, threatsToo bool) {
	r.Require(p.holdsNowhere)
	r.Shorten(fairy.Shortcuts{
		Allows: p.holdsNowhereIn,
		AllowsStep: func(g *fairy.Game, m fairy.Move, kind board.Kind, step fairy.Move) bool {
			return p.holdsNowhereIn(g, g.SupposedAfter(m, kind).AfterReply(g, step))
		},
	})
	if !threatsToo {
		return
	}
	// The threats that the effects of the capture ask about are taken as they stand, or there would be no end.
	r.Limit(fairy.Threat, r.Inquiries(1).Unnested(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		if g.IsMereShift(side, m) {
			return !p.holdsNowhereIn(g, g.SupposedAfter(m, g.Unit(m.From()).Kind))
		}
		return !g.Try(side, m, nil)
	}))
}

// mayBeObservedBy returns units of a side, among them all that an enemy observes by the walk which
// is given for their kind.
func mayBeObservedBy(g *fairy.Game, side board.Side, walks *[256]board.Kind) (found board.Set) {
	by := side&1 ^ 1
	if !g.SeesByWays(by) {
		return g.Men(side)
	}
	for men := g.Men(side); !men.IsEmpty(); men = men.Rest() {
		sq := men.First()
		kind := walks[g.Unit(sq).Kind]
		if t := g.Table(by, kind); t != nil {
			for enemies := g.Men(by).Common(t.Attackers[sq]); !enemies.IsEmpty(); enemies = enemies.Rest() {
				if from := enemies.First(); g.Unit(from).Kind == kind && t.Reaches(from, sq, g.Occupied()) {
					found = found.With(sq)
				}
			}
		}
	}
	return found
}
