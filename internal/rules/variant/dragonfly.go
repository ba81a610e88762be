package variant

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	const rules = "A captured piece changes sides, and may be dropped on any empty square as a move: N@d4. " +
		"A captured pawn is gone. " +
		"A pawn has no double step. It promotes only to a piece in the opponent's hand, and takes it from him."
	const checks = "A pawn gives check on the last rank even when it could not promote."
	hex := grid(glinskiGrid)
	edges, corners := bothWays(offset{0, 2}, offset{1, 1}, offset{1, -1}), bothWays(offset{2, 0}, offset{1, 3},
		offset{1, -3})
	leaps := bothWays(offset{1, 5}, offset{1, -5}, offset{2, 4}, offset{2, -4}, offset{3, 1}, offset{3, -1})
	define(Definition{
		Name: "dragonfly", Title: "Dragonfly",
		About: "Christian Freeling, 1983. " + rules +
			" The king castles two squares either way, but not with a dropped rook.",
		Defaults: []string{checks},
		Start:    "rbbknnr/ppppppp/7/7/7/PPPPPPP/RBBKNNR[] w KQkq -", Men: []Man{king, rook, bishop, knight, shortPawn},
		HowMenMove: map[string]string{"P": shortPawnMove},
		Setup:      func(p *Preset) error { return cmp.Or(p.castleTwoSquares(3, 6), setUpDragonfly(p)) },
	}, Definition{
		Name: "hexagonal-dragonfly", Title: "Hexagonal Dragonfly", Surface: Hexagons,
		About: "Dragonfly on 61 hexagons, with Glinski's moves. Each file is numbered from White's edge, " +
			"so a has 5 cells and e has 9. " + rules,
		Defaults: []string{
			"The cells of the array between those that the source names, " +
				"and Black's array as the mirror image of White's.",
			"A pawn promotes on the last cell of a file. There is no castling.", checks,
		},
		Start: "4k4/3b1n3/2b1p1n2/1r1p1p1r1/ppp3ppp/9/2PPPPP2/1P5P1/PRBBKNNRP[] w - -",
		HowMenMove: map[string]string{
			"K": "It steps to any of the six cells next to it, or to the nearest cell on any of the six diagonals.",
			"R": "It slides any distance through the sides of the cells, in six directions.",
			"B": "It slides any distance along the six diagonals, which leave a cell by its corners and keep to " +
				"one colour.",
			"N": "It leaps two cells as a rook and then one more after a turn of 60 degrees, over any men.",
			"P": "It steps one cell up its file, and captures on the two cells that touch its own to the left and " +
				"right of that.",
		},
		Men: []Man{
			king.walking(hex.leap(edges, corners)), rook.walking(hex.slide(edges)), bishop.walking(hex.slide(corners)),
			knight.walking(hex.leap(leaps)),
			pawn.walking(divergent(hex.leap([]offset{{0, 2}}), hex.leap([]offset{{1, 1}, {-1, 1}}))),
		},
		Setup: func(p *Preset) error {
			p.NoCastling, p.Holes = true, p.Where(func(sq board.Square) bool {
				return glinskiGrid(p.Geometry, sq, offset{}) != sq
			})
			p.PromotionSquares[board.White] = p.Where(func(sq board.Square) bool {
				return glinskiGrid(p.Geometry, sq, offset{0, 2}) == board.NoSquare
			})
			return setUpDragonfly(p)
		},
	})
}

// glinskiGrid is a hexagon of hexagons with upright files. A step counts its ranks in half cells.
func glinskiGrid(g board.Geometry, from board.Square, o offset) board.Square {
	inset := func(file int) int { return abs(file - g.Files/2) }
	file := g.File(from) + o.files
	if rank := (2*g.Rank(from) + inset(g.File(from)) + o.ranks - inset(file)) / 2; rank < g.Ranks-inset(file) {
		return g.Square(file, rank)
	}
	return board.NoSquare
}

func setUpDragonfly(p *Preset) error {
	h, err := keepHands(p, "RBN")
	if err != nil {
		return err
	}
	h.allowDrops()
	// Any piece may yet be captured and dropped.
	p.Opening.Travel.Waiting = func(g *fairy.Game, side board.Side, kind board.Kind) int {
		return h.count(g, side, kind) + h.count(g, side.Other(), kind) + g.OfKind(g.Units(), kind).Count()
	}
	p.Promotees = h.kinds
	p.OnCapture(fairy.VictimStored, func(g *fairy.Game) bool {
		if kind := g.Played.Captured.Kind; slices.Contains(h.kinds, kind) {
			h.add(g, g.Played.Side, kind, 1)
		}
		return true
	})
	p.Promotion(fairy.PawnPromotion, func(fairy.UnitTest) fairy.UnitTest {
		return func(g *fairy.Game, side board.Side, sq board.Square) bool {
			kinds := h.held(g, side.Other(), nil)
			if kinds != nil {
				g.PromoteAmong(sq, kinds)
				g.RevokeRight(sq)
				h.add(g, side.Other(), g.Unit(sq).Kind, -1)
			}
			return kinds != nil
		}
	})
	p.Explains(func(g *fairy.Game, m fairy.Move) string {
		if side := g.ToMove(); g.Promotes(side, g.Unit(m.From()).Kind, m.To()) && h.held(g, side.Other(), nil) == nil {
			return "a pawn promotes only to a piece in the opponent's hand, which is empty"
		}
		return ""
	})
	return nil
}
