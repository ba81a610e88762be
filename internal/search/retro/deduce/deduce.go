// Package deduce proves positions of orthodox chess and Chess960 illegal without taking moves back. It finds the units
// that have never moved, the routes round them, and the homes from which each unit can have come, until nothing
// changes. Then it asks what the pawns can have captured, and whether the number of moves fits the side to move.
//
// A unit is what stands on a square of the diagram. A man is one of the sixteen with which a side began.
package deduce

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// Men are numbered by file, first the officers and then the pawns.
const (
	files      = 8
	firstPawn  = files
	menPerSide = 2 * files
)

// men is a set of one side's men.
type men uint16

const allOfficers men = 1<<firstPawn - 1

func (m men) has(man int) bool { return m>>man&1 != 0 }
func (m men) count() int       { return bits.OnesCount16(uint16(m)) }
func (m men) first() int       { return bits.TrailingZeros16(uint16(m)) }

func (m men) all(yield func(int) bool) {
	for m != 0 && yield(m.first()) {
		m &= m - 1
	}
}

// analysis is what is known of every game that leads to a position.
type analysis struct {
	*unmove.Position
	array *unmove.Array
	// fixed holds the units that have stood on their squares since the start.
	fixed uint64
	// origins holds, for each unit, the men that it can be.
	origins [64]men
	// traced holds the pawns on their third rank whose homes are known, and barred the moves that they rule out.
	traced uint64
	barred [64]uint64
	sides  [2]army
}

// army is what is known of one side.
type army struct {
	// missing counts the captured men, and mayBeMissing holds those that can be among them.
	missing      int
	mayBeMissing men
	// pawnBarred holds, for each direction, the squares on which a pawn cannot have arrived in that way.
	pawnBarred [directions]uint64
	routes
}

// maxCases limits the cases into which Refute splits a position.
const maxCases = 24

// Refute returns the reason why no game from the array leads to the position. It is empty unless that is proved.
func Refute(p *unmove.Position, array *unmove.Array) (reason string) {
	a := analysis{Position: p, array: array}
	for side := range bothSides {
		a.sides[side].missing = menPerSide - bits.OnesCount64(p.Side(side))
		if a.sides[side].missing < 0 {
			return fmt.Sprintf("%s has more than %d units", side, menPerSide)
		}
	}
	for sq := range bitboard.Squares(p.Occupied()) {
		a.origins[sq] = ^men(0)
	}
	if p.Stepped != 0 {
		sq := bitboard.First(p.Stepped)
		a.origins[sq] = 1 << (firstPawn + sq%files)
	}
	cases := maxCases
	return a.refute(&cases)
}

// refute splits into cases by the homes of the pawns on their third rank, since each home bars other routes.
func (a *analysis) refute(cases *int) string {
	*cases--
	if reason := a.deduce(); reason != "" {
		return reason
	}
	open := a.thirdRankPawns() &^ a.traced
	if open == 0 {
		return a.checkHistory()
	}
	sq := bitboard.First(open)
	var reasons []string
	for man := range a.origins[sq].all {
		if *cases <= 0 {
			return ""
		}
		supposed := *a
		supposed.origins[sq] = 1 << man
		reason := supposed.refute(cases)
		if reason == "" {
			return ""
		}
		reasons = append(reasons, reason)
	}
	return a.joinCases(sq, reasons)
}

// checkHistory applies the tests that teach nothing unless they refute the position.
func (a *analysis) checkHistory() string {
	for side := range bothSides {
		if !a.kingCanHaveEntered(side) {
			return a.describe(a.King(side)) + " cannot have got past the pawns, in whatever order they left home"
		}
	}
	for side := range bothSides {
		if reason := a.checkOrder(side); reason != "" {
			return reason
		}
	}
	return a.checkCaptures()
}

// joinCases words the reasons for each home of a pawn.
func (a *analysis) joinCases(pawn board.Square, reasons []string) string {
	var cases []string
	areAlike := true
	for man := range a.origins[pawn].all {
		reason, home := reasons[len(cases)], homeOf(a.At(pawn).Side, man)
		areAlike = areAlike && reason == reasons[0]
		cases = append(cases, fmt.Sprintf("if the pawn on %s came from %s, %s", name(pawn), name(home), reason))
	}
	if areAlike {
		return reasons[0]
	}
	return strings.Join(cases, "; ")
}

// deduce applies the deductions until none of them opens the way for another.
func (a *analysis) deduce() string {
	for isFirst := true; ; isFirst = false {
		fixed, traced := a.fixed, a.traced
		a.tracePawns()
		if reason := a.findFixed(); reason != "" {
			return reason
		}
		if !isFirst && a.fixed == fixed && a.traced == traced {
			return ""
		}
		for side := range bothSides {
			a.findRoutes(side)
		}
		for side := range bothSides {
			if reason := a.findOrigins(side); reason != "" {
				return reason
			}
		}
	}
}

func bothSides(yield func(board.Side) bool) { _ = yield(board.White) && yield(board.Black) }

func homeOf(side board.Side, man int) board.Square { return board.Square(man ^ 56*int(side)) }

// rank returns the squares of a rank, counted from 0 at a side's own first.
func rank(side board.Side, n int) uint64 { return bitboard.Rank1 << (files * (n ^ 7*int(side))) }

func name(sq board.Square) string { return board.Orthodox.Name(sq) }

// names lists some squares.
func names(squares uint64) string {
	var list []string
	for sq := range bitboard.Squares(squares) {
		list = append(list, name(sq))
	}
	last := len(list) - 1
	if last < 1 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:last], ", ") + " and " + list[last]
}

var kindNames = [...]string{
	board.Pawn: "pawn", board.Knight: "knight", board.Bishop: "bishop",
	board.Rook: "rook", board.Queen: "queen", board.King: "king",
}

// describe names the unit on a square.
func (a *analysis) describe(sq board.Square) string {
	unit := a.At(sq)
	return fmt.Sprintf("%s's %s on %s", unit.Side, kindNames[unit.Kind], name(sq))
}
