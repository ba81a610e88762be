package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// moveID is what makes a move the same in two phases: the same unit goes to the same square. It may capture in only
// one of them, and the first move may have put it elsewhere.
type moveID struct {
	kind, promotion board.Kind
	origin, to      board.Square
}

func (p *Phase) id(m *problem.Node) moveID {
	id := moveID{m.Piece.Kind, m.Promotion, m.From, m.To}
	switch first := p.First; {
	case p.twin != "":
		id.origin = board.NoSquare // the twinning may have moved the unit
	case first == nil || first == m || first.Side != m.Side:
	case first.Castles && m.From == first.RookTo:
		id.origin = first.RookFrom
	case m.From == first.To:
		id.origin = first.From
	}
	return id
}

// variation is a defence that has just one continuation, here called its mate.
type variation struct {
	defence, mate moveID
	moves         []*problem.Node
}

// variations returns those without duals.
func (p *Phase) variations() (all []variation) {
	for _, d := range p.Defences {
		if len(d.Next) == 1 {
			all = append(all, variation{p.id(d), p.id(d.Next[0]), []*problem.Node{d, d.Next[0]}})
		}
	}
	return all
}

// variation returns the one that begins with a defence, if that has no dual.
func (p *Phase) variation(defence moveID) (variation, bool) {
	return firstOf(p.variations(), func(v variation) bool { return v.defence == defence })
}

// variationTo returns the first that ends in a mate, and has no dual.
func (p *Phase) variationTo(mate moveID) (variation, bool) {
	return firstOf(p.variations(), func(v variation) bool { return v.mate == mate })
}

func firstOf(all []variation, fits func(variation) bool) (variation, bool) {
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return all[i], true
	}
	return variation{}, false
}

// has reports whether a move of any phase is among some of this one.
func (p *Phase) has(moves []*problem.Node, id moveID) bool {
	return slices.ContainsFunc(moves, func(m *problem.Node) bool { return p.id(m) == id })
}

// answers reports whether the mate follows the defence here, be it as a dual.
func (p *Phase) answers(v variation) bool {
	return slices.ContainsFunc(p.Defences, func(d *problem.Node) bool {
		return p.id(d) == v.defence && p.has(d.Next, v.mate)
	})
}

// only returns the move of a list that has just one.
func (p *Phase) only(moves []*problem.Node) (moveID, bool) {
	if len(moves) != 1 {
		return moveID{}, false
	}
	return p.id(moves[0]), true
}
