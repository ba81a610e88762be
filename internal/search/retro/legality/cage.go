package legality

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// A cage is a group of units that can never all get back to the array, whatever the others do.
//
// The search follows only the group. Any other unit is outside: it may give its side a tempo or shield a king at any
// time, and is never in the way. So the sides need not alternate, and only a check that cannot be shielded counts.
// Every history of the position is then also one of the group, whichever units are left outside, and whenever.

// group holds the units that are followed. It may lack kings, and has no side to move.
type group struct {
	unmove.Position
	// victims is how many more captures each side can take back, or plenty.
	victims [2]int8
}

const (
	// plenty stands for any number of victims from there on.
	plenty = 6
	// cageNodes limits the search of one group.
	cageNodes = 3000
)

// outcome is that of the search of a group.
type outcome uint8

const (
	undecided outcome = iota
	released
	closed
)

// cages finds the cages of games from some arrays.
type cages struct {
	// homes goes by kind, and holds White's squares in any of the arrays.
	homes [board.King + 1]uint64
	// castlings holds, by wing, the files on which king and rook can have started.
	castlings [2][][2]uint
	// outcomes shorten later searches, and so are kept only within one examination.
	outcomes map[group]outcome
	// nodes counts the groups that have been expanded.
	nodes int
}

func newCages(arrays unmove.Arrays) *cages {
	c := &cages{outcomes: map[group]outcome{}}
	c.homes[board.Pawn] = bitboard.Rank1 << 8
	for _, a := range arrays {
		king := slices.Index(a[:], board.King)
		for file, kind := range a {
			c.homes[kind] |= 1 << file
			wing, files := board.QueenSide, [2]uint{uint(king), uint(file)}
			if file > king {
				wing = board.KingSide
			}
			if kind == board.Rook && !slices.Contains(c.castlings[wing], files) {
				c.castlings[wing] = append(c.castlings[wing], files)
			}
		}
	}
	return c
}

func (c *cages) begin() {
	c.nodes = 0
	if len(c.outcomes) > 0 {
		c.outcomes = map[group]outcome{}
	}
}

// find returns the units away from home in some cage of a position, or none.
func (c *cages) find(p *unmove.Position) (caged uint64) {
	whole := group{Position: unmove.Position{Units: p.Units, Unmoved: p.Unmoved}}
	for side := board.White; side <= board.Black; side++ {
		whole.victims[side] = int8(min(plenty, UnitsPerSide-bits.OnesCount64(p.Side(side.Other()))))
	}
	// Groups that stand apart are searched apart, or their states would multiply.
	for stuck := c.trim(&whole); stuck != 0; {
		part := stuck & -stuck
		for grown := uint64(0); grown != part; {
			grown, part = part, bitboard.Around(bitboard.Around(part))&stuck
		}
		stuck &^= part
		g := whole
		g.keep(bitboard.Around(bitboard.Around(part)) | c.atHome(&g))
		switch c.search(g) {
		case closed:
			return part & g.Occupied()
		case undecided:
			if caged = c.findSmall(&g); caged != 0 {
				return caged
			}
		case released:
		}
	}
	return 0
}

// findSmall looks, in a group that has too many states, for one or two kings or officers that the pawns and the
// bishops at home shut in.
func (c *cages) findSmall(g *group) (caged uint64) {
	walls := g.Units[board.White].Pawns | g.Units[board.Black].Pawns | g.Unmoved |
		c.atHome(g)&(g.Of(board.White, board.Bishop)|g.Of(board.Black, board.Bishop))
	others := g.Occupied() &^ walls
	var choices []uint64
	for sq := range bitboard.Indices(others) {
		choices = append(choices, bitboard.Of(sq))
	}
	// Knights jump over the others, and so are seldom in their way.
	others &^= g.Units[board.White].Knights | g.Units[board.Black].Knights
	for first := range bitboard.Indices(others) {
		for second := range bitboard.Indices(others & (bitboard.Of(first) - 1)) {
			choices = append(choices, bitboard.Of(first)|bitboard.Of(second))
		}
	}
	for _, chosen := range choices {
		small := *g
		small.keep(walls | chosen)
		if c.search(small) == closed {
			return chosen
		}
	}
	return 0
}

func cageFault(caged uint64) Fault {
	var names []string
	for sq := range bitboard.Squares(caged) {
		names = append(names, board.Orthodox.Name(sq))
	}
	return Because(Cage, "no retractions release what stands on "+strings.Join(names, ", ")+
		", even with tempo moves for both sides")
}

// search takes back the moves of a group until none of its units is stuck.
func (c *cages) search(root group) outcome {
	if c.trim(&root) == 0 {
		return released
	}
	result, isKnown := c.outcomes[root]
	if isKnown {
		return result
	}
	states, limit := newClosure(root), c.nodes+cageNodes
	result = closed
	for g, ok := states.next(); ok && result == closed; g, ok = states.next() {
		if c.outcomes[g] == closed || c.hasFrozenUnit(&g) {
			continue
		}
		c.nodes++
		if c.nodes > limit {
			result = undecided
		}
		c.retract(&g, func(before group) {
			if result != closed || states.seen[before] {
				return
			}
			if c.trim(&before) == 0 || c.outcomes[before] == released {
				result = released
			}
			states.add(before, bits.OnesCount64(before.Occupied()&^c.atHome(&before)))
		})
	}
	if len(c.outcomes) >= mostRemembered {
		clear(c.outcomes)
	}
	c.outcomes[root] = result
	if result == closed {
		for g := range states.seen {
			c.outcomes[g] = closed
		}
	}
	return result
}

func (c *cages) atHome(g *group) (squares uint64) {
	for side := board.White; side <= board.Black; side++ {
		for kind := board.Pawn; kind <= board.King; kind++ {
			squares |= g.Of(side, kind) & seenBy(side, c.homes[kind])
		}
	}
	return squares
}

func (g *group) keep(squares uint64) {
	for side := range g.Units {
		u := &g.Units[side]
		*u = orthodox.Units{
			Pawns: u.Pawns & squares, Knights: u.Knights & squares, Diagonal: u.Diagonal & squares,
			Straight: u.Straight & squares, King: u.King & squares,
		}
	}
	g.Unmoved &= squares
}

// checkers returns the units that give check to a side, when some squares are occupied.
func (g *group) checkers(side board.Side, occupied uint64) uint64 {
	if g.Units[side].King == 0 {
		return 0
	}
	return g.Units[side^1].Attackers(side.Other(), bitboard.Lowest(g.Units[side].King), occupied)
}

// pins returns the units that fill the one square between a side's king and a line piece, of which neither is free.
// While those two stay, that square must be filled.
func (g *group) pins(side board.Side) (squares uint64) {
	king := g.Units[side].King
	if king == 0 {
		return 0
	}
	if _, isFree := roam(&g.Position, side, bitboard.Lowest(king)); isFree {
		return 0
	}
	for sq := range bitboard.Indices(bitboard.Around(king) & g.Occupied() &^ king) {
		for pinner := range bitboard.Indices(g.checkers(side, ^bitboard.Of(sq)) &^ g.checkers(side, bitboard.All)) {
			if _, isFree := roam(&g.Position, side.Other(), pinner); !isFree {
				squares |= bitboard.Of(sq)
			}
		}
	}
	return squares
}

// trim leaves outside the units that are free, and those far from any that is stuck. It returns the squares of the
// stuck units away from home, and those to which they can go.
func (c *cages) trim(g *group) (stuck uint64) {
	var inCheck, pinned uint64
	for side := board.White; side <= board.Black; side++ {
		if checkers := g.checkers(side, bitboard.All); checkers != 0 {
			inCheck |= checkers | g.Units[side].King
		}
		pinned |= g.pins(side)
	}
	home := c.atHome(g)
	for occupied := uint64(0); occupied != g.Occupied(); {
		occupied, stuck = g.Occupied(), inCheck
		for side := board.White; side <= board.Black; side++ {
			for sq := range bitboard.Indices(g.Side(side) &^ g.Units[side].Pawns &^ inCheck) {
				if reach, isFree := roam(&g.Position, side, sq); isFree && pinned&bitboard.Of(sq) != 0 {
					stuck |= bitboard.Of(sq) &^ home
				} else if isFree {
					g.keep(^bitboard.Of(sq))
				} else if home&bitboard.Of(sq) == 0 {
					stuck |= reach
				}
			}
		}
	}
	for side := board.White; side <= board.Black; side++ {
		for sq := range bitboard.Indices(g.Units[side].Pawns &^ home) {
			if pawnOrigins(side, sq)&^g.Occupied() == 0 {
				stuck |= bitboard.Of(sq)
			}
		}
	}
	g.keep(bitboard.Around(bitboard.Around(stuck)) | home)
	return stuck
}

// hasFrozenUnit reports whether a unit away from home belongs to some that all block each other's retractions.
// None of those can have been the last of them to move.
func (c *cages) hasFrozenUnit(g *group) bool {
	frozen := g.Occupied()
	for before := uint64(0); before != frozen; {
		before = frozen
		for side := board.White; side <= board.Black; side++ {
			for sq := range bitboard.Indices(g.Side(side) & frozen &^ g.Unmoved) {
				kind := g.Units[side].KindAt(sq)
				origins := promotionOrigins(side, kind, sq) | attacks(side, kind, sq, bitboard.All)
				if kind == board.Pawn {
					origins = pawnOrigins(side, sq)
				}
				mayHaveCastled := kind == board.King && bitboard.Of(sq)&seenBy(side, castledKings) != 0
				if origins&^frozen != 0 || mayHaveCastled {
					frozen &^= bitboard.Of(sq)
				}
			}
		}
	}
	return frozen&^c.atHome(g) != 0
}
