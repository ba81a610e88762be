package fairy

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
)

// Chart holds all that can become of each unit, whatever else stands on the board. Bounds count moves on it.
type Chart struct {
	// Sorts lists the units that can appear, without what roads do not look at.
	Sorts []Unit
	// Legs goes by sort and square.
	Legs [][][]Leg
	// Losses says that a move may remove other units than its victim, and Returns that a victim may come back.
	Losses, Returns bool
	// Strays says that a capturer may end on another square than its victim's, en passant apart.
	Strays bool
	// Escorts says that other moves than orthodox castling may take a second unit along.
	Escorts bool
	// Mixed says that units may change sides, or be captured by their own.
	Mixed bool
	index [board.Neutral + 1][256][8]uint8
}

// Leg leads to any of some squares, as one sort.
type Leg struct {
	To   board.Set
	Sort int
	By   Cause
}

// Cause says whose move a leg takes.
type Cause uint8

// The causes.
const (
	OwnMove    Cause = iota
	OwnCapture       // the unit captures
	Escorting        // the move of another unit takes it along, as in castling
	BeingTaken       // the unit is captured
)

// A chart with more sorts, or that takes more steps to draw, would lead everywhere and bound nothing.
const (
	maxSorts = 64
	maxSteps = 1 << 19
)

func sortOf(u Unit) Unit {
	return Unit{Side: u.Side, Kind: u.Kind, Attributes: u.Attributes & (board.Royal | board.Chameleon | board.AliceA | board.AliceB)}
}

func (c *Chart) cell(u Unit) *uint8 {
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
func (c *Chart) Sort(u Unit) int { return int(*c.cell(u)) - 1 }

func (c *Chart) enter(u Unit) int {
	if c.Sort(u) < 0 {
		c.Sorts = append(c.Sorts, sortOf(u))
		*c.cell(u) = uint8(len(c.Sorts))
	}
	return c.Sort(u)
}

// Chart returns the chart for play from this position, or nil if some rule has not told its roads.
// A neutral unit may be moved by either side, which legs cannot say.
func (g *Game) Chart() *Chart { return g.chartWith(nil) }

// chartWith is Chart for play that may also have had further units.
func (g *Game) chartWith(further []Unit) *Chart {
	if g.uncharted || g.men[board.White].Meets(g.men[board.Black]) {
		return nil
	}
	c, steps := &Chart{Losses: g.losses, Escorts: g.escorts != nil, Mixed: g.sides[board.White].capturesOwn || g.sides[board.Black].capturesOwn}, 0
	for sq := range g.Units().All() {
		c.enter(g.Unit(sq))
	}
	for _, u := range further {
		c.enter(u)
	}
	for sort := 0; sort < len(c.Sorts); sort++ {
		u := c.Sorts[sort]
		if u.Side == board.Neutral || g.Table(u.Side, u.Kind) == nil ||
			g.sides[u.Side].capturesOwn && g.sides[u.Side].roads.victims != nil {
			return nil
		}
		legs := make([][]Leg, g.Size())
		c.Strays = c.Strays || g.Table(u.Side, u.Kind).Overruns() || g.sides[u.Side].roads.loans != nil
		for sq := range g.everywhere.Minus(g.Holes).All() {
			g.survey(Post{u, sq}, &c.Strays, func(by Cause, p Post) {
				if steps++; p.Square == board.NoSquare || g.Holes.Has(p.Square) || len(c.Sorts) > maxSorts {
					return
				}
				to := c.enter(p.Unit)
				c.Mixed, c.Returns = c.Mixed || p.Side != u.Side, c.Returns || by == BeingTaken
				i := slices.IndexFunc(legs[sq], func(l Leg) bool { return l.Sort == to && l.By == by })
				if i < 0 {
					i, legs[sq] = len(legs[sq]), append(legs[sq], Leg{Sort: to, By: by})
				}
				legs[sq][i].To = legs[sq][i].To.With(p.Square)
			})
			if len(c.Sorts) > maxSorts || steps > maxSteps {
				return nil
			}
		}
		c.Legs = append(c.Legs, legs)
	}
	return c
}

// survey gives all that one move can make of a post.
func (g *Game) survey(p Post, strays *bool, leg func(Cause, Post)) {
	roads := &g.sides[p.Side].roads
	g.trips(p, func(t Trip) {
		by := OwnMove
		if t.Captures() {
			by = OwnCapture
		}
		if roads.movers == nil && !g.Promotes(t.Side, t.Kind, t.Square) {
			leg(by, t.Post)
			return
		}
		arrival := t.Square
		g.follow(t, roads.movers, func(end Post) {
			*strays = *strays || by == OwnCapture && end.Square != arrival
			leg(by, end)
		})
	})
	for wing := board.QueenSide; wing <= board.KingSide && !g.NoCastling; wing++ {
		if !g.HasRights(p.Side, wing) && !g.mayRenewRights() {
			continue
		}
		castle := func(by Cause, to board.Square) {
			leg(by, Post{p.Unit, to})
			g.follow(p.step(to), roads.movers, func(end Post) { leg(by, end) })
		}
		switch kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(p.Side, wing); {
		case p.Square == kingFrom && (walk.IsKing(p.Kind) || roads.loans != nil):
			castle(OwnMove, kingTo)
		case p.Square == rookFrom && (p.Kind == g.Standard[board.Rook] || p.Kind == g.Unit(rookFrom).Kind && g.HasRights(p.Side, wing)):
			castle(Escorting, rookTo)
		}
	}
	for _, escort := range g.escorts {
		for to := range escort(p).All() {
			for _, movers := range [...][]staged[Road]{nil, g.sides[board.White].roads.movers, g.sides[board.Black].roads.movers} {
				g.follow(p.step(to), movers, func(end Post) { leg(Escorting, end) })
			}
		}
	}
	for _, fate := range g.sides[p.Side.Other()].roads.victims {
		fate(p, func(reborn Post) { g.mayPromote(reborn, func(end Post) { leg(BeingTaken, end) }) })
	}
}

// trips gives the moves of a post on any board.
func (g *Game) trips(p Post, trip func(Trip)) {
	roads, kinds := &g.sides[p.Side].roads, []board.Kind{p.Kind}
	if slices.ContainsFunc(roads.loans, func(borrows func(Post) bool) bool { return borrows(p) }) {
		kinds = g.kinds
	}
	var quiet board.Set
	var captures [board.MaxSquares]board.Set // arrivals, by victim
	for _, kind := range kinds {
		table, starts := cmp.Or(roads.within[kind], g.Table(p.Side, kind)), [2]board.Set{board.SetOf(p.Square), board.SetOf(p.Square)}
		if walker := (Post{p.As(kind), p.Square}); roads.starts != nil {
			starts = [2]board.Set{roads.starts(walker, false), roads.starts(walker, true)}
		}
		for start := range starts[0].Union(starts[1]).All() {
			for i := range table.From[start] {
				w := &table.From[start][i]
				if w.Quiet && starts[0].Has(start) {
					quiet = quiet.With(w.To)
				}
				if w.Captures && starts[1].Has(start) {
					for victim := range g.victimsOf(w).All() {
						captures[victim] = captures[victim].With(w.To)
					}
				}
			}
		}
	}
	for _, leaps := range roads.leaps {
		for to := range leaps(p).All() {
			quiet, captures[to] = quiet.With(to), captures[to].With(to)
		}
	}
	for to := range quiet.All() {
		trip(p.step(to))
	}
	for victim := range board.Square(g.Size()) {
		for to := range captures[victim].All() {
			trip(Trip{Post{p.Unit, to}, p, victim, g})
		}
	}
}

// victimsOf returns where a way may capture. The victim of a capture en passant has gone one or two ranks further.
func (g *Game) victimsOf(w *walk.Way) board.Set {
	if !w.EnPassant {
		return board.SetOf(w.Victim)
	}
	return board.SetOf(w.Victim, g.Step(w.Victim, 0, -2), g.Step(w.Victim, 0, -1), g.Step(w.Victim, 0, 1), g.Step(w.Victim, 0, 2))
}

// follow takes a trip through the effects on the mover. A pawn promotes at its stage, and may after any later effect.
func (g *Game) follow(t Trip, roads []staged[Road], end func(Post)) {
	if len(roads) > 0 && roads[0].stage < Promoting {
		roads[0].hook(t, func(next Post) { g.follow(t.at(next), roads[1:], end) })
		return
	}
	must := t.Side == t.Start.Side && g.sides[t.Side&1].promoters == nil && len(g.Promotees) > 0 && !slices.Contains(g.Promotees, t.Kind)
	g.mayPromote(t.Post, func(p Post) {
		if !must || p != t.Post || !g.Promotes(p.Side, p.Kind, p.Square) {
			g.followOn(t.at(p), roads, end)
		}
	})
}

func (g *Game) followOn(t Trip, roads []staged[Road], end func(Post)) {
	if len(roads) == 0 {
		end(t.Post)
		return
	}
	roads[0].hook(t, func(next Post) {
		if next.Square != board.NoSquare {
			g.mayPromote(next, func(p Post) { g.followOn(t.at(p), roads[1:], end) })
		}
	})
}

func (g *Game) mayPromote(p Post, end func(Post)) {
	if end(p); p.Side == board.Neutral || !g.Promotes(p.Side, p.Kind, p.Square) {
		return
	}
	for _, kind := range g.Promotees {
		promoted := Post{p.As(kind), p.Square}
		end(promoted)
		for _, more := range g.sides[p.Side].roads.promotions {
			more(promoted, end)
		}
	}
}

// mayRenewRights is false where no effect could put a king or rook on its home square anew.
func (g *Game) mayRenewRights() bool {
	return g.sides[board.White].isEventful() || g.sides[board.Black].isEventful()
}

// MayYetCastle is false only if a side never will. Neutral stands for either side.
func (g *Game) MayYetCastle(side board.Side) bool {
	if side == board.Neutral {
		return g.MayYetCastle(board.White) || g.MayYetCastle(board.Black)
	}
	return g.escorts != nil || !g.NoCastling && (g.HasRights(side, board.QueenSide) || g.HasRights(side, board.KingSide) || g.mayRenewRights())
}

// IsAwaiting reports whether a unit that is off the board may come back with a later move.
func (g *Game) IsAwaiting() bool {
	return slices.ContainsFunc(g.sides[g.toMove&1].awaited, func(s Slot) bool { return g.memos[s] != 0 })
}

// MostFills returns the most squares on which so many moves can put another unit than stands there now.
func (g *Game) MostFills(moves int) int {
	switch {
	case g.uncharted || g.IsAwaiting():
		return g.Size()
	case g.escorts != nil:
		return 3 * moves
	case g.mayRenewRights():
		return 2 * moves
	}
	return moves + 2
}
