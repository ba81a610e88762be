package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Stride is an edge of the move graph, with what can obstruct it.
type Stride struct {
	// Clear holds squares on which no unit stands but the mover and its victim.
	Clear board.Set
	// Victim is the square of the capture, or NoSquare.
	Victim board.Square
	Sort   int
	End    board.Square
	// Rook is set in castling: it is the square from which a unit goes to RookEnd, as one of the move graph's
	// Escorting edges
	// allows.
	Rook, RookEnd board.Square
}

// Strides lists the strides by sort and square. It returns nil unless each move is a walk or a castling, after
// which only the mover may change, and only its victim is gone.
func (g *Game) Strides(c *MoveGraph) [][][]Stride {
	if c.Losses || c.Returns || c.Escorts || c.Mixed || !g.bothPreserve(UsualManners) ||
		!g.sides[board.White].onlyWalks() || !g.sides[board.Black].onlyWalks() {
		return nil
	}
	steppers, all := g.steppers(c), make([][][]Stride, len(c.Sorts))
	for sort, u := range c.Sorts {
		all[sort] = make([][]Stride, g.Size())
		for sq := range g.everywhere.Minus(g.Holes).All() {
			all[sort][sq] = g.stridesOf(c, Node{u, sq}, &steppers[u.Side.Other()&1])
		}
	}
	return all
}

func (h *sideHooks) onlyWalks() bool {
	r := &h.declared
	return h.preserves(OwnWalks|UnitMoveLists) && len(r.borrowers)+len(r.leaps)+len(r.within) == 0 &&
		!r.exchanges && r.starts == nil
}

// steppers gives, by side and by the square crossed, where a unit can stand after a long step.
func (g *Game) steppers(c *MoveGraph) (ends [2][board.MaxSquares]board.Set) {
	if victim, arrivals := g.EnPassantOffer(g.toMove); victim != board.NoSquare {
		for sq := range arrivals.All() {
			ends[g.toMove.Other()&1][sq] = board.SetOf(victim)
		}
	}
	for _, u := range c.Sorts {
		for from, ways := range g.Table(u.Side, u.Kind).From {
			for _, w := range ways {
				if !w.Long {
					continue
				}
				g.follow(Node{u, board.Square(from)}.step(w.To), g.sides[u.Side].declared.movers, func(end Node) {
					for sq := range w.Crossed.All() {
						ends[u.Side][sq] = ends[u.Side][sq].With(end.Square)
					}
				})
			}
		}
	}
	return ends
}

func (g *Game) stridesOf(c *MoveGraph, p Node, steppers *[board.MaxSquares]board.Set) (strides []Stride) {
	h := &g.sides[p.Side]
	add := func(s Stride, end Node) {
		s.Sort, s.End, s.Clear = c.Sort(end.Unit), end.Square,
			s.Clear.With(end.Square).With(s.Victim).Without(p.Square).Without(s.Rook)
		if s.Sort >= 0 && s.End != board.NoSquare && !s.Clear.Meets(g.Holes) && !slices.Contains(strides, s) {
			strides = append(strides, s)
		}
	}
	for _, w := range g.Table(p.Side, p.Kind).From[p.Square] {
		take := func(victim board.Square) {
			s := Stride{Clear: w.Crossed.Minus(w.Hurdles).With(w.To), Victim: victim, Rook: board.NoSquare}
			g.follow(Step{Node{p.Unit, w.To}, p, victim, g}, h.declared.movers, func(end Node) { add(s, end) })
		}
		if h.barred[p.Square].Has(w.To) {
			continue
		}
		if w.Quiet {
			take(board.NoSquare)
		}
		if w.Captures {
			take(w.Victim)
		}
		if w.EnPassant {
			for victim := range steppers[w.Victim].All() {
				take(victim)
			}
		}
	}
	for wing := board.QueenSide; wing <= board.KingSide && !g.NoCastling && piece.IsKing(p.Kind); wing++ {
		kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(p.Side, wing)
		if p.Square != kingFrom || !g.HasRights(p.Side, wing) && !g.mayRenewRights() {
			continue
		}
		s := Stride{Victim: board.NoSquare, Rook: rookFrom, RookEnd: rookTo}
		for sq := min(kingFrom, kingTo, rookFrom, rookTo); sq <= max(kingFrom, kingTo, rookFrom, rookTo); sq++ {
			s.Clear = s.Clear.With(sq)
		}
		add(s, Node{p.Unit, kingTo})
		g.follow(p.step(kingTo), h.declared.movers, func(end Node) { add(s, end) })
	}
	return strides
}
