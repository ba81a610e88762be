package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	men := []Man{
		{Letter: "R", Name: "rat", Value: 450}, {Letter: "C", Name: "cat", Value: 200},
		{Letter: "W", Name: "wolf", Value: 250},
		{Letter: "D", Name: "dog", Value: 300}, {Letter: "P", Name: "leopard", Value: 400},
		{Letter: "T", Name: "tiger", Value: 750},
		{Letter: "L", Name: "lion", Value: 850}, {Letter: "E", Name: "elephant", Value: 900},
	}
	for i, m := range men {
		way, stands := piece.Betza("W"), isDryAndNoHome
		move, prey := "It steps one square along a rank or file, on land.", "It takes any animal up to the "+m.Name+"."
		switch m.Name {
		case "elephant":
			prey = "It takes any animal but the rat."
		case "rat":
			move = "It steps one square along a rank or file, on land or in the water."
			prey = "It takes the rat and the elephant, but not across the shore."
			stands = func(g board.Geometry, side board.Side, sq board.Square) bool { return sq != denOf(g, side) }
		case "tiger", "lion":
			move += " It also jumps straight across the water, unless a rat is in the way."
			way = sifted(piece.Betza("R"), func(g board.Geometry, _ board.Side, _ board.Square, w *piece.Way) bool {
				return w.Crossed.Minus(g.Where(func(sq board.Square) bool { return isWater(g, sq) })).IsEmpty()
			})
		}
		men[i] = m.confined(way, stands)
		men[i].Move = move + " " + prey
	}
	define(Definition{
		Name: "jungle", Title: "Jungle", Surface: Unchequered, Terrain: jungleTerrain, Aliases: []string{"dou-shou-qi"},
		About: "The animals are listed from the weakest. Each steps orthogonally and takes one that is no stronger, " +
			"but the rat takes the elephant " +
			"and not the reverse. Only rats enter the water, on the files b, c, e and f of the ranks 4 to 6, " +
			"and none captures across its shore. " +
			"Lion and tiger jump it, unless a rat is in the way. The dens are d1 and d9, " +
			"with traps on the three squares next to each. " +
			"An animal in an enemy trap can be taken by any. To enter the enemy's den wins, " +
			"as does taking all his animals.",
		Defaults: []string{"A player without a move loses."},
		Start:    "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L w", Men: men, Checkless: true, Setup: setUpJungle,
	})
}

func denOf(g board.Geometry, side board.Side) board.Square {
	return g.Square(g.Files/2, g.HomeRank(side))
}

func isWater(g board.Geometry, sq board.Square) bool { return g.File(sq)%3 != 0 && g.Rank(sq)/3 == 1 }

func jungleTerrain(g board.Geometry, sq board.Square) Terrain {
	if isWater(g, sq) {
		return Water
	}
	return map[int]Terrain{0: Den, 1: Trap}[min(stepsToDen(g, board.White, sq), stepsToDen(g, board.Black, sq))]
}

func isDryAndNoHome(g board.Geometry, side board.Side, sq board.Square) bool {
	return !isWater(g, sq) && sq != denOf(g, side)
}

// stepsToDen counts the orthogonal steps to a side's den.
func stepsToDen(g board.Geometry, side board.Side, sq board.Square) int {
	return abs(g.File(sq)-g.Files/2) + advanceOf(g, side, sq)
}

func setUpJungle(p *Preset) error {
	p.Opening.Travel = &Travel{}
	p.Commoners, p.NoCastling = true, true
	rat, elephant := p.Opening.Kind("R"), p.Opening.Kind("E")
	p.Rule(func(g *fairy.Game, side board.Side, m fairy.Move) string {
		switch hunter, prey := g.Unit(m.From()).Kind, g.Unit(m.To()).Kind; {
		case !m.Captures() || stepsToDen(p.Geometry, side, m.To()) == 1:
		case isWater(p.Geometry, m.From()) != isWater(p.Geometry, m.To()):
			return "there is no capture between water and land"
		case hunter == elephant && prey == rat:
			return "the elephant cannot take the rat"
		case hunter < prey && (hunter != rat || prey != elephant):
			return "an animal cannot take a stronger one"
		}
		return ""
	})
	p.EndWhen(func(g *fairy.Game) (game.Result, bool) {
		for _, side := range [...]board.Side{g.ToMove().Other(), g.ToMove()} {
			if g.Men(side).Has(denOf(p.Geometry, side.Other())) {
				return game.Result{Winner: side, Reason: "den entered"}, true
			}
		}
		return game.Result{}, false
	})
	p.stuckLoses("no move")
	p.Opening.Evaluate = func(in game.Game) int {
		const perStep = 8
		g := fairy.Within(in)
		lead := p.material(g)
		for sq := range g.Units().All() {
			side := g.Unit(sq).Side
			lead -= side.Forward() * perStep * stepsToDen(p.Geometry, side.Other(), sq)
		}
		return lead
	}
	return nil
}
