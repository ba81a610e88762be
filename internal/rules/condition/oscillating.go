package condition

import (
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

var idOscillatingKings = [2]ID{id("WhiteOscillatingKings"), id("BlackOscillatingKings")}

var oscillatingNames = [2]Names{
	{"WhiteOscillatingKings", "WeisseOszillierendeKoenige", "BlancRoisOscillant"},
	{"BlackOscillatingKings", "SchwarzeOszillierendeKoenige", "NoirRoisOscillant"},
}

func init() {
	define(forEachSide(oscillatingNames[board.White], oscillatingNames[board.Black], Definition{
		About: "After each move by SIDE the kings change places. With TypeB the mover must also be out of check " +
			"before they do. " +
			"With TypeC they do so only after a move that gives check.",
		Variants: types("ABC"), Examples: []string{"", "TypeB", "TypeC"},
		Setup: func(r fairy.Rules, c Stated) error { return oscillate(r, c, oscillation(c)) },
		Caption: func(c Stated, t Text) []string {
			switch {
			case oscillation(c) == "TypeA":
				return []string{t.Word(c.Name)}
			case oscillation(c) == "TypeB":
				return []string{t.Word(c.Name) + "    " + t.Word("TypeB")}
			case !swapsBothWays(c):
				return []string{t.Word(c.Name) + "  " + t.Word("TypeC")}
			case c.is(idOscillatingKings[board.Black]) && !c.with(idSwappingKings):
				return []string{t.Word("SwappingKings")}
			}
			return nil
		},
	})...)
	define(Definition{
		Names: Names{"SwappingKings", "TauschKoenige", "RoisEchanges"},
		About: "After each move that gives check the kings change places. " +
			"This is TypeC of the oscillating kings for both sides, unless one side is given a type of its own.",
		Setup: func(r fairy.Rules, c Stated) error {
			var sides []board.Side
			for side, form := range idOscillatingKings {
				if !c.with(form) {
					sides = append(sides, board.Side(side))
				}
			}
			return oscillate(r.For(sides...), c, "TypeC")
		},
	})
}

func oscillation(c Stated) string { return c.LastOf("TypeA", "TypeB", "TypeC") }

// swapsBothWays reports whether the conditions together come to SwappingKings.
func swapsBothWays(c Stated) bool {
	for _, form := range idOscillatingKings {
		if own := form.In(c.All); own == nil && !c.with(idSwappingKings) ||
			own != nil && oscillation(Stated{Condition: *own}) != "TypeC" {
			return false
		}
	}
	return true
}

func movesKings(c problem.Condition) bool {
	stated := Stated{Condition: c}
	return stated.is(idSwappingKings) || slices.ContainsFunc(idOscillatingKings[:], stated.is)
}

func oscillate(r fairy.Rules, c Stated, variant string) error {
	if c.find(deposesKings) != nil {
		return errors.New("it needs one royal unit on each side")
	}
	exchange := func(g *fairy.Game) bool {
		g.ExchangeKings("[" + board.ExchangeOfUnits)
		return true
	}
	// Another condition may lend a walk, or change a king where he arrives.
	if !slices.ContainsFunc(c.All.Fairy, func(other problem.Condition) bool { return !movesKings(other) }) {
		r.DeclareKingsExchange()
		r.DeclareUnsteady()
	}
	switch variant {
	case "TypeB":
		r.OnMove(fairy.KingsAndHurdles, func(g *fairy.Game) bool {
			// The capture of a king is tried only to tell check, for which self-check does not count.
			return g.Played.Captured.IsRoyal() || !g.InCheck(g.Played.Side) && exchange(g)
		})
	case "TypeC":
		r.OnCheck(fairy.KingsAndHurdles, exchange)
	default:
		r.OnMove(fairy.KingsAndHurdles, exchange)
	}
	return nil
}
