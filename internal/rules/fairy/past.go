package fairy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Past is a move graph with its edges reversed: it says from where each node can have come.
type Past struct {
	*MoveGraph
	// known holds, by sort, the squares on which a game can have such a unit.
	known []board.Set
	// origins goes by whether the move captures, and by the sort and square in which its unit ends.
	origins [2][][][]origin
	// victims goes by sort and square, and lists the victims that can be reborn so.
	victims [][][]Node
	// measured goes by side, kind and square. It is nil for most rules.
	measured [2][][]measuredWays
}

type origin struct {
	Node
	// by is the side that makes the move. A neutral unit has the origins of both.
	by     board.Side
	victim board.Square
	// victimSorts has a bit for each sort that the victim can have been.
	victimSorts uint64
}

// ForwardOnly says that a rule with edges of its own cannot be run backwards by them.
func (r Rules) ForwardOnly() { r.memories++ }

// RecallKind is Recall for a rule that only paralyses, for the reply, the units of the kind that has just moved.
// Unlike any other memory it can be run backwards.
func (b *RuleSet) RecallKind() {
	b.Recall(func(g *Game) uint64 { return uint64(g.Played.Unit.Kind)<<1 | uint64(g.Played.Side) })
	b.recallsKind, b.memories = true, b.memories-1
}

// mindsLastKind is false only if the last move paralyses no unit of a side.
func (b *RuleSet) mindsLastKind(side board.Side) bool {
	return b.recallsKind && !b.sides[side&1].preserves(NoParalysis)
}

// CheckBackwards returns an error that names a rule which cannot be run backwards. Under such a rule nothing is known
// to be preserved, not even the kings, and so no position can be called illegal.
func (b *RuleSet) CheckBackwards() error {
	if b.forwardOnly != "" {
		return fmt.Errorf("%s cannot be run backwards yet", b.forwardOnly)
	}
	return nil
}

// KeepsKings is true only if rules that can be run backwards leave each side its one king. No pawn may then become
// one, and every move that would capture one must be check, or be illegal.
func (b *RuleSet) KeepsKings() bool {
	if b.KingsMayFall || slices.ContainsFunc(slices.Concat(b.Promotees, b.FurtherPromotees), piece.IsKing) {
		return false
	}
	return b.KingsAreSpared || b.bothPreserve(SelfCheckBan|AttacksAreMoves)
}

// Past returns the past of games from an array, whose units may also be those on the board now.
func (g *Game) Past(array *board.Diagram) (*Past, error) {
	if err := g.CheckBackwards(); err != nil {
		return nil, err
	}
	seeds := g.seeds(array)
	g.Suppose()
	defer g.Undo()
	// What a capturer becomes may depend on where its victim can have stood, so the graph grows until that is known.
	var stood [256]board.Set
	asked := false
	g.rights, g.standing = ^rights(0), func(kind board.Kind, sq board.Square) bool {
		asked = true
		return stood[kind].Has(sq)
	}
	defer func() { g.standing = nil }()
	for {
		p, before := g.pastOf(seeds), stood
		if p == nil || len(g.kinds) > 64 {
			return nil, errors.New("so many kinds of units cannot be run backwards yet")
		}
		for sort, u := range p.Sorts {
			if !u.IsRoyal() || p.Returns {
				stood[u.Kind] = stood[u.Kind].Union(p.known[sort])
			}
		}
		if !asked || stood == before {
			g.reverseEdges(p)
			p.measured = [...][][]measuredWays{g.measureWays(board.White), g.measureWays(board.Black)}
			return p, nil
		}
	}
}

// pastOf returns a move graph with all that can come of some nodes, or nil.
func (g *Game) pastOf(seeds []Node) *Past {
	units := make([]Unit, len(seeds))
	for i, p := range seeds {
		units[i] = p.Unit
	}
	graph := g.buildMoveGraph(units, allNeutrals)
	if graph == nil {
		return nil
	}
	p := &Past{MoveGraph: graph, known: make([]board.Set, len(graph.Sorts))}
	for seeds = slices.Clone(seeds); len(seeds) > 0; {
		node := seeds[len(seeds)-1]
		seeds = seeds[:len(seeds)-1]
		// A king that is not royal could come only of the capture of one.
		if sort := graph.Sort(node.Unit); !p.known[sort].Has(node.Square) &&
			(node.IsRoyal() || !piece.IsKing(node.Kind)) {
			p.known[sort] = p.known[sort].With(node.Square)
			for _, edge := range graph.Edges[sort][node.Square] {
				for to := range edge.To.Minus(p.known[edge.Sort]).All() {
					seeds = append(seeds, Node{graph.Sorts[edge.Sort], to})
				}
			}
		}
	}
	return p
}

// seeds returns the nodes of the array, and of the fairy and neutral units that may have stood in it.
// Any neutral officer may have been a neutral pawn.
func (g *Game) seeds(array *board.Diagram) (seeds []Node) {
	for sq, piece := range array.Units() {
		piece.Attributes |= g.Born
		seeds = append(seeds, Node{sortOf(g.UnitOf(piece, sq)), sq})
	}
	var unusual []Unit
	for at := range g.Units().All() {
		u := sortOf(g.Unit(at))
		if u.Side == board.Neutral || u.Kind.IsFairy() || u.Has(board.Chameleon) ||
			u.IsRoyal() != (u.Kind == board.King) {
			unusual = append(unusual, u)
		}
	}
	if g.HasNeutrals() {
		unusual = append(unusual, sortOf(g.NewUnit(board.Neutral, g.Standard[board.Pawn])))
	}
	for _, u := range unusual {
		for sq := range g.everywhere.All() {
			if !piece.IsPawn(u.Kind) || g.Rank(sq)%(g.Ranks-1) != 0 {
				seeds = append(seeds, Node{u, sq})
			}
		}
	}
	return seeds
}

func (g *Game) reverseEdges(p *Past) {
	for range p.Sorts {
		for i := range p.origins {
			p.origins[i] = append(p.origins[i], make([][]origin, g.Size()))
		}
		p.victims = append(p.victims, make([][]Node, g.Size()))
	}
	for sort, u := range p.Sorts {
		for sq := range p.known[sort].Minus(g.Holes).All() {
			start := Node{u, sq}
			for side := board.White; side <= board.Black; side++ {
				if u.Is(side) {
					g.trips(Node{u.For(side), sq}, func(t Step) { g.addOrigins(p, start, t) })
				}
			}
			for _, edge := range p.Edges[sort][sq] {
				for to := range edge.To.All() {
					if list := &p.victims[edge.Sort][to]; edge.By == movegraph.BeingTaken &&
						!slices.Contains(*list, start) {
						*list = append(*list, start)
					}
				}
			}
		}
	}
}

// addOrigins enters a trip under each node in which it can end. If a rule asks what is taken, each kind gets its turn.
// The trip of a neutral unit is that of one of the moving side, and no rule that runs backwards gives it a colour.
func (g *Game) addOrigins(p *Past, start Node, t Step) {
	origins, stood := p.origins[0], g.standing
	if t.Captures() {
		origins = p.origins[1]
		// Where no walk overruns its victim this is en passant, which needs a long step to that square.
		if !p.Strays && t.Victim != t.Square && !slices.ContainsFunc(g.kinds, func(kind board.Kind) bool {
			return !g.tables[t.Side^1][kind].LongStarts(t.Victim).IsEmpty()
		}) {
			return
		}
	}
	defer func() { g.standing = stood }()
	for _, victim := range g.kinds {
		victimSorts := ^uint64(0)
		g.standing = func(kind board.Kind, sq board.Square) bool {
			if victimSorts == ^uint64(0) {
				victimSorts = p.sortsOf(victim)
			}
			return kind == victim && stood(kind, sq)
		}
		g.follow(t, g.sides[t.Side].declared.movers, func(end Node) {
			if start.Side == board.Neutral {
				end.Side = board.Neutral
			}
			if p.Sort(end.Unit) < 0 {
				return // it ends in a hole
			}
			list := &origins[p.Sort(end.Unit)][end.Square]
			// Those of one node are neighbours in the list.
			for i := len(*list) - 1; i >= 0 && (*list)[i].Node == start; i-- {
				if o := &(*list)[i]; o.victim == t.Victim && o.by == t.Side {
					o.victimSorts |= victimSorts
					return
				}
			}
			*list = append(*list, origin{start, t.Side, t.Victim, victimSorts})
		})
		if victimSorts == ^uint64(0) {
			return
		}
	}
}

func (p *Past) sortsOf(kind board.Kind) (sorts uint64) {
	for sort, u := range p.Sorts {
		if u.Kind == kind {
			sorts |= 1 << sort
		}
	}
	return sorts
}

// Knows reports whether a game can bring such a unit to a square.
func (p *Past) Knows(u Unit, sq board.Square) bool {
	return p.Sort(u) >= 0 && p.known[p.Sort(u)].Has(sq)
}

// MovesAsUsual reports whether no rule adds a move or an effect to those of the walks, or shifts promotion.
func (g *Game) MovesAsUsual() bool {
	usual := NewRuleSet(&g.Start)
	return g.bothPreserve(UsualEdges) && g.PromotionSquares == usual.PromotionSquares &&
		g.Standard == usual.Standard &&
		!g.sides[board.White].capturesOwn && !g.sides[board.Black].capturesOwn
}

// HasOrthodoxUnits reports whether no fairy unit is on the board or can come of a promotion, and no king can.
func (g *Game) HasOrthodoxUnits() bool {
	return g.KeepsKings() && !slices.ContainsFunc(g.kinds, board.Kind.IsFairy)
}

// ChecksAsUsual reports whether check is what it is in orthodox chess. If moves and units are so too, then every game
// is also an orthodox one.
func (g *Game) ChecksAsUsual() bool {
	return g.bothPreserve(ofMoves|ofSights|UsualCheck|SelfCheckBan|AttacksAreMoves) && g.Holes.IsEmpty()
}

// RestrictsChoice reports whether some rule makes a move illegal that the rules of check would allow.
func (g *Game) RestrictsChoice() bool { return !g.bothPreserve(ofLegality) }

// DemandedStep returns the end of the long step that later play demands as the last move, if there is one.
func (g *Game) DemandedStep(h *RetroConstraints) (to board.Square, isDemanded bool) {
	all, allowed := uint64(1)<<len(g.kinds)-1, 0
	for _, step := range h.steps {
		if step.allowed {
			to, allowed = step.to, allowed+1
		}
	}
	return to, allowed == 1 && h.barred&all == all
}
