package condition

import (
	"fmt"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// strictness holds the variants that make an obligation stricter.
var strictness = []Variant{{Names: Names{"ultra", "Ultra", "ultra"}}, {Names: Names{"exact", "exakt", "exact"}}}

func strictCaption(c Stated, t Text) []string {
	if form := c.LastOf("", "ultra", "exact"); form != "" {
		return []string{t.Word(c.Name) + "  " + t.Word(form)}
	}
	return []string{t.Word(c.Name)}
}

// obliged is the Setup of a condition that makes a side choose among its best moves by some measure.
func obliged(measure func(fairy.Rules, Stated) fairy.Measure) func(fairy.Rules, Stated) error {
	return func(r fairy.Rules, c Stated) error {
		return oblige(r, c, measure(r, c), c.LastOf("", "ultra", "exact"))
	}
}

// forbidden is the measure of a move that the ultra form of an obligation never allows.
const forbidden = math.MinInt + 1

// prefer is Rules.Prefer, with an error that names the obligation which a side has already.
func prefer(r fairy.Rules, c Stated, measure fairy.Measure) error {
	for _, side := range r.Sides() {
		if rival := c.obligations[side]; rival != "" {
			return fmt.Errorf("it cannot be combined with %s, as each says which moves %s must choose", rival, side)
		}
		c.obligations[side] = c.Name
	}
	r.Prefer(measure)
	return nil
}

func oblige(r fairy.Rules, c Stated, measure fairy.Measure, strictness string) error {
	if err := prefer(r, c, homeFirst(c, measure)); err != nil {
		return err
	}
	switch strictness {
	case "ultra":
		obligeUltra(r, measure)
	case "exact":
		obligeExactly(r, measure)
	}
	return nil
}

// obligeUltra measures against all generated moves, legal or not, and binds checks as well.
func obligeUltra(r fairy.Rules, measure fairy.Measure) {
	r.List(fairy.WholeMove, func(next fairy.Lister) fairy.Lister {
		return func(g *fairy.Game, side board.Side, moves []fairy.Move) []fairy.Move {
			start := len(moves)
			moves = next(g, side, moves)
			best := max(highest(g, side, moves[start:], measure), forbidden+1)
			return fairy.Keep(moves, start, func(m fairy.Move) bool { return measure(g, side, m) == best })
		}
	})
	// Which moves there are may itself depend on who observes whom. Such a question ignores the obligation.
	r.Limit(fairy.Threat, r.Inquiries(1).Unnested(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		moves := g.SideMoves(side, g.Borrow())
		fallsShort := len(moves) == 0 || measure(g, side, m) != measure(g, side, moves[0])
		g.Return(moves)
		return fallsShort
	}))
}

// obligeExactly measures against all generated moves too, but leaves check, mate and stalemate as they are.
func obligeExactly(r fairy.Rules, measure fairy.Measure) {
	r.Select(func(g *fairy.Game, side board.Side, legal []fairy.Move) []fairy.Move {
		moves := g.SideMoves(side, g.Borrow())
		best := highest(g, side, moves, measure)
		g.Return(moves)
		return fairy.Keep(legal, 0, func(m fairy.Move) bool { return measure(g, side, m) == best })
	})
	r.Mobility(func(fairy.SideTest) fairy.SideTest {
		return func(g *fairy.Game, side board.Side) bool {
			moves := g.SideMoves(side, g.Borrow())
			found := slices.ContainsFunc(moves, func(m fairy.Move) bool { return g.IsLegal(side, m) })
			g.Return(moves)
			return found
		}
	})
}

func highest(g *fairy.Game, side board.Side, moves []fairy.Move, measure fairy.Measure) int {
	best := math.MinInt
	for _, m := range moves {
		best = max(best, measure(g, side, m))
	}
	return best
}

// merit is the measure of an obligation that a move either meets or does not.
func merit(met bool) int {
	if met {
		return 1
	}
	return 0
}

// A ruler measures the board without dividing.
type ruler struct{ files, ranks [256]int8 }

func rulerOf(g board.Geometry) *ruler {
	r := new(ruler)
	for sq := range board.Square(g.Size()) {
		r.files[sq], r.ranks[sq] = int8(g.File(sq)), int8(g.Rank(sq))
	}
	return r
}

func (r *ruler) step(from, to board.Square) (files, ranks int) {
	return int(r.files[to] - r.files[from]), int(r.ranks[to] - r.ranks[from])
}

// squared returns the square of the distance between two squares.
func (r *ruler) squared(from, to board.Square) int {
	files, ranks := r.step(from, to)
	return files*files + ranks*ranks
}
