package play

import (
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// manReach is where a white man goes from a square, with black men on the hurdles.
type manReach struct {
	from                     board.Square
	hurdles, quiet, captures board.Set
}

// drawReach shows a man on the square from which it has most moves, and of those on the most central.
func drawReach(m *variant.Match, man variant.Man) string {
	if m.Fills {
		return ""
	}
	units := board.Diagram{Geometry: m.Geometry()}
	scene := diagram.OfGame(m.Definition, &units)
	scene.Palette, scene.TwoBoards = diagram.Wood, false
	cells := scene.Board()
	var best manReach
	most := 0.0
	for _, c := range cells.Cells {
		if man.Stands != nil && !man.Stands(units.Geometry, board.White, c.Square) {
			continue
		}
		reach := reachOf(m, man.Kind, c.Square)
		offCentre := c.Centre.Minus(cells.Bounds().Centre()).Length()
		worth := float64(reach.quiet.Union(reach.captures).Count()) * (1 + math.Exp(-offCentre)/board.MaxSquares)
		if worth > most {
			best, most = reach, worth
		}
	}
	if most == 0 {
		return ""
	}
	for sq := range best.hurdles.All() {
		units.Put(sq, board.Piece{Side: board.Black, Kind: board.Pawn})
	}
	units.Put(best.from, board.Piece{Kind: man.Kind})
	return scene.ReachPage("The moves of the "+man.Name, screen.Cell, best.quiet, best.captures).SVG()
}

func reachOf(m *variant.Match, kind board.Kind, from board.Square) manReach {
	if g := fairy.Within(m.Game); g != nil {
		return reachByWays(g.Geometry(), g.Table(board.White, kind), from)
	}
	return reachByPlay(m.Clone(), kind, from)
}

// reachByWays reads the table from which the engine makes the moves of a kind.
func reachByWays(g board.Geometry, table *piece.Table, from board.Square) manReach {
	reach := manReach{from: from}
	if table == nil {
		return reach
	}
	ways := table.From[from]
	if table.Hops {
		reach.hurdles = hurdlesFor(g, ways, from)
	}
	for _, w := range ways {
		if !w.IsOpen(reach.hurdles) {
			continue
		}
		if w.Quiet && !reach.hurdles.Has(w.To) {
			reach.quiet = reach.quiet.With(w.To)
		}
		if w.Captures {
			reach.captures = reach.captures.With(w.Victim)
		}
	}
	return reach
}

// hurdlesFor picks a few that show how a man hops.
func hurdlesFor(g board.Geometry, ways []piece.Way, from board.Square) (hurdles board.Set) {
	for _, sq := range []board.Square{g.Step(from, 0, 2), g.Step(from, -2, 0), g.Step(from, 2, -2)} {
		if sq != board.NoSquare {
			hurdles = hurdles.With(sq)
		}
	}
	hops := slices.DeleteFunc(slices.Clone(ways), func(w piece.Way) bool { return w.Hurdles.IsEmpty() })
	if len(hops) == 0 || slices.ContainsFunc(hops, func(w piece.Way) bool { return w.IsOpen(hurdles) }) {
		return hurdles
	}
	return hops[0].Hurdles
}

// reachByPlay serves checkers. The man moves alone, and then with an enemy on each square that it can step to.
func reachByPlay(g game.Game, kind board.Kind, from board.Square) manReach {
	reach, arranger := manReach{from: from}, game.Find[game.Arranger](g)
	lone := board.Placed{Piece: board.Piece{Kind: kind}, Square: from}
	visit := func(see func(board.Move), units ...board.Placed) {
		if arranger == nil || !arranger.Arrange(units, board.White) {
			return
		}
		for _, move := range g.Moves(nil) {
			g.Play(move)
			see(g.Last())
			g.Undo()
		}
	}
	visit(func(step board.Move) { reach.quiet = reach.quiet.With(step.To) }, lone)
	for sq := range reach.quiet.All() {
		visit(func(jump board.Move) {
			if jump.IsCapture() {
				reach.captures = reach.captures.With(jump.To)
			}
		}, lone, board.Placed{Piece: board.Piece{Side: board.Black, Kind: kind}, Square: sq})
	}
	return reach
}
