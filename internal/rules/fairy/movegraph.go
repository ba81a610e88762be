package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// MoveGraph is the move graph of a game, with the units that its sorts stand for.
type MoveGraph struct {
	movegraph.Graph
	// Sorts lists the units that can appear, without the attributes that no edge depends on.
	Sorts []Unit

	index [board.Neutral + 1][256][8]uint8
}

// Departure is the square on which a Fate puts a victim that changes places with its capturer.
const Departure = board.NoSquare - 1

// A graph that takes more steps to build would lead everywhere and bound nothing.
const maxSteps = 1 << 19

func sortOf(u Unit) Unit {
	return Unit{Side: u.Side, Kind: u.Kind, Attributes: u.Attributes & (board.Royal |
		board.Chameleon | board.AliceA | board.AliceB)}
}

func (c *MoveGraph) cell(u Unit) *uint8 {
	marks := 0
	if u.Has(board.Royal) {
		marks = 1
	}
	if u.Has(board.Chameleon) {
		marks |= 2
	}
	if u.Has(board.AliceB) {
		marks |= 4
	}
	return &c.index[u.Side][u.Kind][marks]
}

// Sort returns the index of a unit's sort, or -1 if no such unit can appear.
func (c *MoveGraph) Sort(u Unit) int { return int(*c.cell(u)) - 1 }

func (c *MoveGraph) enter(u Unit) int {
	if c.Sort(u) < 0 {
		c.Sorts = append(c.Sorts, sortOf(u))
		*c.cell(u) = uint8(len(c.Sorts))
	}
	return c.Sort(u)
}

// MoveGraph returns the graph for play from this position, or nil if some rule has not declared its edges,
// or only for proof games, if a unit can be neutral, new or converted, or if one is awaited whose sort is unknown.
func (g *Game) MoveGraph() *MoveGraph { return g.buildMoveGraph(nil, noNeutrals) }

// AnyMoveGraph is MoveGraph for a caller that knows that either side may take the edges of a neutral unit, that knows
// of offspring and conversions, and that can do with a blank one.
func (g *Game) AnyMoveGraph() *MoveGraph {
	if c := g.buildMoveGraph(nil, neutralsButKings); c != nil {
		return c
	}
	return g.blankMoveGraph()
}

// SteadyMoveGraph returns the graph by which a proof game is divided into tasks, given that of AnyMoveGraph.
// It may be nil.
func (g *Game) SteadyMoveGraph(c *MoveGraph) *MoveGraph {
	if g.unsteady && !c.Blank {
		return g.blankMoveGraph()
	}
	return c
}

// neutralUnits says with which of them the user of a graph can cope.
type neutralUnits uint8

const (
	noNeutrals neutralUnits = iota
	neutralsButKings
	allNeutrals
)

// buildMoveGraph returns the graph for play that may also have had further units.
func (g *Game) buildMoveGraph(further []Unit, admitted neutralUnits) *MoveGraph {
	if g.undeclared {
		return nil
	}
	return g.declaredMoveGraph(further, admitted)
}

// WalkGraph is MoveGraph with further units, for a caller that knows what the rules do without declaring it.
func (g *Game) WalkGraph(further []Unit) *MoveGraph { return g.declaredMoveGraph(further, noNeutrals) }

func (g *Game) declaredMoveGraph(further []Unit, admitted neutralUnits) *MoveGraph {
	neutrals := admitted != noNeutrals
	if g.IsAwaiting() || !neutrals && g.HasNeutrals() {
		return nil
	}
	// An effect on the mover is not declared for a mover that has just been converted.
	changesMovers := g.sides[board.White].declared.movers != nil || g.sides[board.Black].declared.movers != nil
	if !neutrals && (g.spawns || g.converts || g.unsteady) || g.converts && changesMovers {
		return nil
	}
	c := new(MoveGraph)
	c.Losses, c.Escorts, c.Converts = g.losses, g.escorts != nil, g.converts
	c.LostBy, c.Strays, c.Drifts = g.lostBy, g.swapsKings, g.swapsKings
	if g.spawns {
		c.Offspring = make(movegraph.Nodes, movegraph.MaxSorts)
	}
	c.Mixed = g.converts || g.sides[board.White].capturesOwn || g.sides[board.Black].capturesOwn
	for sq := range g.Units().All() {
		c.enter(g.Unit(sq))
	}
	for _, u := range further {
		c.enter(u)
	}
	s := &graphBuilder{effectTracer: newEffectTracer(g), graph: c, squares: g.everywhere.Minus(g.Holes), swaps: true}
	for sort := 0; sort < len(c.Sorts); sort++ {
		u := c.Sorts[sort]
		// A new unit is on neither board of Alice, and there is no sort for that.
		if g.spawns && u.Attributes&(board.AliceA|board.AliceB) != 0 {
			return nil
		}
		s.neutral = u.Side == board.Neutral
		if s.neutral && (!neutrals || u.IsRoyal() && admitted != allNeutrals) {
			return nil
		}
		edges := make([][]movegraph.Edge, g.Size())
		for s.side = board.White; s.side <= board.Black; s.side++ {
			if u.Is(s.side) && !s.addSort(u.For(s.side), edges) {
				return nil
			}
		}
		c.Edges = append(c.Edges, edges)
	}
	c.Swaps, c.Puts, c.Lifts = c.Returns && s.swaps, 1, 1
	if c.Returns {
		c.Puts++
	}
	for _, more := range [...]bool{c.Strays, c.Drifts, c.Escorts} {
		if more {
			c.Puts, c.Lifts = c.Puts+1, c.Lifts+1
		}
	}
	if c.Losses {
		c.Lifts = g.Size()
	}
	if g.spawns {
		c.Puts, c.Offspring = c.Puts+1, c.Offspring[:len(c.Sorts)]
	}
	if c.Converts {
		c.Puts = g.Size()
	}
	c.Exchanges = g.exchanges && len(g.escorts) == 1 && c.Puts == 2 && c.Lifts == 2
	return c
}

// blankMoveGraph needs no declared edges, since the kinds of the hooks tell what it says. Whoever generates a move,
// Carry makes it, and OnArrival and Record promise to change no other square. Any other effect makes it nil.
func (g *Game) blankMoveGraph() *MoveGraph {
	c := &MoveGraph{Sorts: []Unit{{Side: board.Neutral, Kind: board.AnyKind}}}
	c.Graph = movegraph.Graph{
		Edges: [][][]movegraph.Edge{make([][]movegraph.Edge, g.Size())},
		Blank: true, Puts: 1, Lifts: 1,
		Losses: true, Returns: true, Strays: true, Drifts: true, Escorts: true, Mixed: true,
	}
	for side := board.White; side <= board.Black; side++ {
		h := &g.sides[side]
		if !h.preserves(OnlyMoverChanges) {
			return nil
		}
		if !h.preserves(OwnWalks|UnitMoveLists) || g.overruns(side) {
			c.Lifts = 2
		}
	}
	anywhere := []movegraph.Edge{
		{To: g.everywhere, By: movegraph.OwnMove},
		{To: g.everywhere, By: movegraph.OwnCapture},
		{To: g.everywhere, By: movegraph.Escorting},
	}
	for sq := range c.Edges[0] {
		c.Edges[0][sq] = anywhere
	}
	for side := range c.index {
		for kind := range c.index[side] {
			c.index[side][kind] = [...]uint8{1, 1, 1, 1, 1, 1, 1, 1}
		}
	}
	return c
}

// graphBuilder adds the edges of one sort after another. A neutral unit has those of a white one and a black one.
type graphBuilder struct {
	*effectTracer
	graph   *MoveGraph
	squares board.Set
	steps   int
	swaps   bool

	// These describe the node in hand.
	side    board.Side
	neutral bool
	edges   []movegraph.Edge
}

// addSort adds the edges of a unit on each square. It is false if there can be no graph.
func (s *graphBuilder) addSort(u Unit, edges [][]movegraph.Edge) bool {
	c, h := s.graph, &s.sides[u.Side]
	if s.Table(u.Side, u.Kind) == nil || h.capturesOwn && h.declared.victims != nil {
		return false
	}
	c.Overruns = c.Overruns || s.Table(u.Side, u.Kind).Overruns() || h.declared.borrowers != nil && s.overruns(u.Side)
	c.Strays = c.Strays || c.Overruns
	for sq := range s.squares.All() {
		s.edges = append(s.edges[:0], edges[sq]...)
		s.addNode(Node{u, sq})
		if len(c.Sorts) > movegraph.MaxSorts || s.steps > maxSteps {
			return false
		}
		edges[sq] = slices.Clone(s.edges)
	}
	return true
}

// overruns reports whether any kind may capture on another square than that of its arrival.
func (b *RuleSet) overruns(side board.Side) bool {
	return slices.ContainsFunc(b.kinds, func(kind board.Kind) bool { return b.Table(side, kind).Overruns() })
}

// addMove adds edges that end with a unit on any of some squares.
// Declared effects see a neutral unit as one of the moving side.
// One that would change its colour may spare it, and one that would make it neutral may give it to that side.
func (s *graphBuilder) addMove(by movegraph.Cause, u Unit, squares board.Set) {
	if s.neutral {
		s.addEdge(by, u.For(board.Neutral), squares)
		switch u.Side {
		case s.side:
			return
		case board.Neutral:
			u.Side = s.side
		}
	}
	s.addEdge(by, u, squares)
}

func (s *graphBuilder) addEdge(by movegraph.Cause, u Unit, squares board.Set) {
	c := s.graph
	s.steps++
	if !squares.Meets(s.squares) || len(c.Sorts) > movegraph.MaxSorts {
		return
	}
	c.Mixed = c.Mixed || u.Side != s.side
	c.Returns = c.Returns || by == movegraph.BeingTaken
	s.edges = movegraph.AddEdge(s.edges, movegraph.Edge{To: squares.Common(s.squares), Sort: c.enter(u), By: by})
}

func (s *graphBuilder) addMoves(by movegraph.Cause, ends []Node) {
	for _, p := range ends {
		s.addMove(by, p.Unit, board.Set{}.With(p.Square))
	}
}

// addNode adds all that one move can make of a node.
func (s *graphBuilder) addNode(p Node) {
	declared, c := &s.sides[p.Side].declared, s.graph
	s.addWalks(p, s.reachOf(p))
	s.addCastling(p)
	for _, escort := range s.escorts {
		for to := range escort(p).All() {
			s.takeAlong(movegraph.Escorting, p.step(to), s.sides[board.White].declared.movers)
			s.takeAlong(movegraph.Escorting, p.step(to), s.sides[board.Black].declared.movers)
		}
	}
	for _, fate := range s.sides[p.Side.Other()].declared.victims {
		s.found = s.found[:0]
		fate(p, s.findReborn)
		s.addMoves(movegraph.BeingTaken, s.found)
	}
	if c.Converts && !s.neutral && !p.IsRoyal() {
		s.addEdge(movegraph.Conversion, p.For(p.Side.Other()), board.SetOf(p.Square))
	}
	for _, fate := range declared.offspring {
		fate(p, s.addOffspring)
	}
}

// addWalks adds the moves that a node makes itself, but for castling.
func (s *graphBuilder) addWalks(p Node, r reach) {
	declared, c := &s.sides[p.Side].declared, s.graph
	// Only where an effect or a promotion may follow need the moves be taken one by one.
	eventful := s.promotesOn[p.Side][p.Kind]
	if declared.movers != nil {
		eventful = s.everywhere
	}
	s.addMove(movegraph.OwnMove, p.Unit, r.quiet.Minus(eventful))
	s.addMove(movegraph.OwnCapture, p.Unit, r.takes.Minus(eventful))
	r.each(p, s.Game, eventful, func(t Step) {
		by, elsewhere := movegraph.OwnMove, &c.Drifts
		if t.Captures() {
			by, elsewhere = movegraph.OwnCapture, &c.Strays
		}
		ends := s.ends(t, declared.movers)
		*elsewhere = *elsewhere || slices.ContainsFunc(ends, func(end Node) bool { return end.Square != t.Square })
		s.addMoves(by, ends)
	})
}

// addOffspring notes a new unit. That of a neutral unit may be neutral too.
func (s *graphBuilder) addOffspring(p Node) {
	c, sides := s.graph, []board.Side{p.Side}
	if s.neutral {
		sides = append(sides, board.Neutral)
	}
	for _, side := range sides {
		c.Mixed = c.Mixed || side != s.side
		if sort := c.enter(s.NewUnit(side, p.Kind)); sort < len(c.Offspring) {
			c.Offspring[sort] = c.Offspring[sort].With(p.Square)
		}
	}
}

// findReborn adds the edges of a reborn victim, and finds what it may be promoted to there.
func (s *graphBuilder) findReborn(p Node) {
	squares := s.squares
	if p.Square != Departure {
		s.swaps, squares = false, board.SetOf(p.Square)
	}
	s.addMove(movegraph.BeingTaken, p.Unit, squares)
	for squares = squares.Common(s.promotesOn[p.Side&1][p.Kind]); !squares.IsEmpty(); squares = squares.Rest() {
		s.promote(Node{p.Unit, squares.First()})
	}
}

// takeAlong adds the edges of one of two units that move together. Each effect may act on it, or on the other alone.
func (s *graphBuilder) takeAlong(by movegraph.Cause, t Step, movers []staged[Transition]) {
	s.addMove(by, t.Unit, board.SetOf(t.Square))
	for acting := range 1 << len(movers) {
		var room [4]staged[Transition]
		some := room[:0]
		for i, effect := range movers {
			if acting>>i&1 != 0 {
				some = append(some, effect)
			}
		}
		s.addMoves(by, s.ends(t, some))
	}
}

func (s *graphBuilder) addCastling(p Node) {
	declared := &s.sides[p.Side].declared
	for wing := board.QueenSide; wing <= board.KingSide && !s.NoCastling; wing++ {
		if !s.HasRights(p.Side, wing) && !s.mayRenewRights() {
			continue
		}
		switch kingFrom, kingTo, rookFrom, rookTo := s.CastlingSquares(p.Side, wing); {
		case p.Square == kingFrom && (piece.IsKing(p.Kind) || declared.borrowers != nil):
			s.takeAlong(movegraph.OwnMove, p.step(kingTo), declared.movers)
		case p.Square == rookFrom && (p.Kind == s.Standard[board.Rook] ||
			p.Kind == s.Unit(rookFrom).Kind && s.HasRights(p.Side, wing)):
			s.takeAlong(movegraph.Escorting, p.step(rookTo), declared.movers)
		}
	}
}

// mayRenewRights is false where no effect could put a king or rook on its home square anew.
func (g *Game) mayRenewRights() bool {
	return !g.bothPreserve(PlainMoves)
}

// MayYetCastle is false only if a side never will. Neutral stands for either side.
func (g *Game) MayYetCastle(side board.Side) bool {
	if side == board.Neutral {
		return g.MayYetCastle(board.White) || g.MayYetCastle(board.Black)
	}
	return g.escorts != nil || !g.NoCastling && (g.HasRights(side, board.QueenSide) ||
		g.HasRights(side, board.KingSide) || g.mayRenewRights())
}

// CapturesFrom returns the squares on which a node can arrive by a capture, before any effect takes it further.
func (g *Game) CapturesFrom(p Node) board.Set { return g.reachOf(p).takes }

// CrossedTo returns, by square, where a pawn of a side that has arrived there by a long step can be taken en passant.
func (g *Game) CrossedTo(side board.Side) []board.Set {
	crossed := make([]board.Set, g.Size())
	for _, kind := range g.kinds {
		for _, table := range [...]*piece.Table{g.Table(side, kind), g.sides[side].declared.within[kind]} {
			if table == nil {
				continue
			}
			for _, ways := range table.From {
				for i := range ways {
					if w := &ways[i]; w.Long {
						crossed[w.To] = crossed[w.To].Union(w.Crossed)
					}
				}
			}
		}
	}
	return crossed
}

// MostFills returns the most squares on which so many moves can put another unit than stands there now.
func (g *Game) MostFills(moves int) int {
	switch {
	case g.undeclared || g.converts || g.IsAwaiting():
		return g.Size()
	case g.spawns:
		return 4 * moves
	case g.escorts != nil:
		return 3 * moves
	case g.mayRenewRights():
		return 2 * moves
	}
	return moves + 2
}
