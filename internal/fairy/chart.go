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
	Legs  [][][]Leg
	index [board.Neutral + 1][256][4]uint8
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
	Escorting        // a rook castles with its king, whose move it is
	BeingTaken       // the unit is captured
)

// A chart with more sorts, or that takes more steps to draw, would lead everywhere and bound nothing.
const (
	maxSorts = 64
	maxSteps = 1 << 19
)

func sortOf(u Unit) Unit {
	return Unit{Side: u.Side, Kind: u.Kind, Attributes: u.Attributes & (board.Royal | board.Chameleon)}
}

func (c *Chart) cell(u Unit) *uint8 {
	marks := 0
	if u.Has(board.Royal) {
		marks = 1
	}
	if u.Has(board.Chameleon) {
		marks |= 2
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
func (g *Game) Chart() *Chart {
	if g.uncharted || g.men[board.White].Meets(g.men[board.Black]) {
		return nil
	}
	c, steps := new(Chart), 0
	for sq := range g.Units().All() {
		c.enter(g.Unit(sq))
	}
	for sort := 0; sort < len(c.Sorts); sort++ {
		u := c.Sorts[sort]
		if u.Side == board.Neutral || g.Table(u.Side, u.Kind) == nil ||
			g.sides[u.Side].capturesOwn && g.sides[u.Side].roads.victims != nil {
			return nil
		}
		legs := make([][]Leg, g.Size())
		for sq := range g.everywhere.Minus(g.Holes).All() {
			g.survey(Post{u, sq}, func(by Cause, p Post) {
				if steps++; p.Square == board.NoSquare || g.Holes.Has(p.Square) || len(c.Sorts) > maxSorts {
					return
				}
				to := c.enter(p.Unit)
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
func (g *Game) survey(p Post, leg func(Cause, Post)) {
	roads := &g.sides[p.Side].roads
	g.trips(p, func(t Trip) {
		by := OwnMove
		if t.Captures() {
			by = OwnCapture
		}
		g.follow(t, roads.movers, func(end Post) { leg(by, end) })
	})
	for wing := board.QueenSide; wing <= board.KingSide && !g.NoCastling; wing++ {
		// Only an effect can renew a right.
		if !g.HasRights(p.Side, wing) && !g.sides[board.White].isEventful() && !g.sides[board.Black].isEventful() {
			continue
		}
		castle := func(by Cause, to board.Square) {
			leg(by, Post{p.Unit, to})
			g.follow(p.step(to), roads.movers, func(end Post) { leg(by, end) })
		}
		switch kingFrom, kingTo, rookFrom, rookTo := g.CastlingSquares(p.Side, wing); {
		case p.Square == kingFrom && walk.IsKing(p.Kind):
			castle(OwnMove, kingTo)
		case p.Square == rookFrom && (p.Kind == g.Standard[board.Rook] || p.Kind == g.Unit(rookFrom).Kind && g.HasRights(p.Side, wing)):
			castle(Escorting, rookTo)
		}
	}
	for _, fate := range g.sides[p.Side.Other()].roads.victims {
		fate(p, func(reborn Post) { g.mayPromote(reborn, func(end Post) { leg(BeingTaken, end) }) })
	}
}

// trips gives the moves of a post on any board.
func (g *Game) trips(p Post, trip func(Trip)) {
	roads := &g.sides[p.Side].roads
	for _, captures := range []bool{false, true} {
		starts := board.SetOf(p.Square)
		if roads.starts != nil {
			starts = roads.starts(p, captures)
		}
		for start := range starts.All() {
			for _, w := range cmp.Or(roads.within[p.Kind], g.Table(p.Side, p.Kind)).From[start] {
				switch t := p.step(w.To); {
				case !captures && w.Quiet:
					trip(t)
				case captures && w.Captures:
					t.Victim = w.Victim
					trip(t)
					// The victim of a capture en passant has gone one or two ranks further.
					for ranks := 1; w.EnPassant && ranks <= 2; ranks++ {
						for _, up := range []int{-1, 1} {
							if t.Victim = g.Step(w.Victim, 0, up*ranks); t.Captures() {
								trip(t)
							}
						}
					}
				}
			}
		}
	}
	for _, moves := range roads.moves {
		moves(p, trip)
	}
}

// follow takes a trip through the effects on the mover. A pawn may promote before and after each.
func (g *Game) follow(t Trip, roads []staged[Road], end func(Post)) {
	g.mayPromote(t.Post, func(p Post) {
		if len(roads) == 0 {
			end(p)
			return
		}
		t := t
		t.Post = p
		roads[0].hook(t, func(next Post) {
			t := t
			if t.Post = next; next.Square != board.NoSquare {
				g.follow(t, roads[1:], end)
			}
		})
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
