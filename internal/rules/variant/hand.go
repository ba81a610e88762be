package variant

import (
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// hands counts, in a slot for each side and kind, the men that wait beside the board.
type hands struct {
	*Preset
	first fairy.Slot
	kinds []board.Kind
}

// keepHands fills the hands from the position. They may hold the kinds with these letters.
func keepHands(p *Preset, letters string) (hands, error) {
	h := hands{p, p.Slots(2 * len(letters)), p.Kinds(letters)}
	for _, unit := range p.Opening.Position.Hand {
		if !slices.Contains(h.kinds, unit.Kind) {
			return h, fmt.Errorf("in %s no %s can be in hand", p.Opening.Title, p.Opening.Man(unit.Kind).Name)
		}
	}
	p.OnStart(func(g *fairy.Game) {
		for _, unit := range p.Opening.Position.Hand {
			h.add(g, unit.Side, unit.Kind, 1)
		}
	})
	p.Opening.Travel = &Travel{Reserves: h.kinds, Waiting: h.count}
	p.Records(func(g *fairy.Game, now *Position) { now.Hand = h.all(g) })
	p.Opening.Evaluate = func(in game.Game) int {
		g := fairy.Within(in)
		lead := p.material(g)
		for _, unit := range h.all(g) {
			// A little less than on the board, so that the men come into play.
			lead += unit.Side.Forward() * (p.Opening.Man(unit.Kind).Value - pawn.Value/4)
		}
		return lead
	}
	return h, nil
}

func (h hands) slot(side board.Side, i int) fairy.Slot { return h.first + fairy.Slot(2*i+int(side)) }

func (h hands) add(g *fairy.Game, side board.Side, kind board.Kind, n int) {
	s := h.slot(side, slices.Index(h.kinds, kind))
	g.Set(s, uint64(int(g.Get(s))+n))
}

func (h hands) count(g *fairy.Game, side board.Side, kind board.Kind) int {
	return int(g.Get(h.slot(side, slices.Index(h.kinds, kind))))
}

// held appends the kinds that a side has in hand.
func (h hands) held(g *fairy.Game, side board.Side, kinds []board.Kind) []board.Kind {
	for i, kind := range h.kinds {
		if g.Get(h.slot(side, i)) > 0 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// kindsHeld counts the kinds that a side has in hand.
func (h hands) kindsHeld(g *fairy.Game, side board.Side) (count int) {
	for i := range h.kinds {
		count += int(min(1, g.Get(h.slot(side, i))))
	}
	return count
}

func (h hands) all(g *fairy.Game) (units []board.Piece) {
	for side := board.White; side <= board.Black; side++ {
		for i, kind := range h.kinds {
			units = append(units, slices.Repeat([]board.Piece{{Side: side, Kind: kind}},
				int(g.Get(h.slot(side, i))))...)
		}
	}
	return units
}

// allowDrops lets a side put a man from its hand on an empty square, as a move.
func (h hands) allowDrops() {
	drop := h.Drops(func(g *fairy.Game) { h.add(g, g.Played.Side, g.Played.Unit.Kind, -1) })
	h.AllowDrops(h.held)
	h.Spells(func(g *fairy.Game, usual string) string {
		if g.Played.Manner() == drop {
			return h.Opening.Man(g.Played.Unit.Kind).Letter + "@" + h.Name(g.Played.To())
		}
		return usual
	})
}
