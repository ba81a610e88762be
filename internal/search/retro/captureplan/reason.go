package captureplan

import (
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

func counted(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (o officer) String() string {
	return fmt.Sprintf("%s from %s", strings.ToLower(o.kind.String()), board.Orthodox.Name(o.home))
}

func (g *goal) explainExcess(side board.Side) string {
	return fmt.Sprintf("%s has %s and %s, but began with 8 pawns",
		side, counted(g.pawns[side], "pawn"), counted(g.promoted[side], "promoted officer"))
}

// barredPromotion looks for a promotion that the walls forbid, however many captures there are.
func (g *goal) barredPromotion(side board.Side) (reason string) {
	const cause = "but the units that never moved keep the pawns from"
	own, seventh := &g.start[side], g.exits[side]&rankSquares(pawnRank(side.Other()))
	open := (seventh<<8 | seventh>>8 | diagonalNeighbours(seventh)) & rankSquares(lastRank(side)) &^ g.walls
	if g.promoted[side] > 0 && open == 0 {
		return fmt.Sprintf("%s has a promoted officer, %s the last rank", side, cause)
	}
	if barred := uint64(own.owed) << (8 * lastRank(side)) &^ open; barred != 0 {
		name := board.Orthodox.Name(bitboard.First(barred))
		return fmt.Sprintf("%s's bishop on %s can only have been promoted there, %s that square", side, name, cause)
	}
	for colour, squares := range colours {
		if own.bishops[colour] > 0 && open&squares&^g.gated == 0 {
			return fmt.Sprintf(
				"%s has a promoted bishop on the %s squares, %s every promotion square that it could leave",
				side, colourNames[colour], cause)
		}
	}
	return ""
}

// explain says why an exhausted search has failed, and with which material.
func (s *search) explain() string {
	verdict := "no order of captures gives these pawns"
	if s.promoted != [2]int{} {
		verdict += " and promotions"
	}
	switch {
	case s.ordered:
		verdict = "the pawns cannot meet their victims on the squares where they would have to capture"
	case s.miscoloured != [2]bool{}:
		verdict = "no order of captures lets the pawns promote on the colours of the promoted bishops"
	default:
		verdict += s.deficit()
	}
	return fmt.Sprintf("%s (%s; %s)", verdict, s.account(board.White), s.account(board.Black))
}

// deficit says how many more victims one side's pawns would need, if a short search can tell.
func (s *search) deficit() string {
	const most, nodes = 4, 2000
	var doubts [2]bool
	for extra := 1; extra <= most; extra++ {
		var sides []string
		for side := board.White; side <= board.Black; side++ {
			if doubts[side] {
				continue
			}
			richer := *s.goal
			richer.start[side.Other()].free += int8(extra)
			trial := search{goal: &richer, nodes: nodes}
			if trial.run() {
				sides = append(sides, side.String())
			}
			doubts[side] = !trial.isExhausted()
		}
		if sides != nil {
			const format = ", as %s's pawns would need %s to capture"
			return fmt.Sprintf(format, strings.Join(sides, "'s or "), counted(extra, "more officer"))
		}
	}
	return ""
}

// account lists the promotions that a side needs, and what it has to lose.
func (s *search) account(side board.Side) string {
	own, text := &s.start[side], side.String()
	if s.promoted[side] > 0 {
		text += " needs " + counted(s.promoted[side], "promotion") + s.promotionSquares(side) + " and"
	}
	lost := own.units() + len(s.buried[side])
	text += " has lost " + counted(lost, "unit")
	switch {
	case lost == int(own.spare):
	case own.spare == 0:
		text += " but no pawn"
	default:
		text += " but at most " + counted(int(own.spare), "pawn")
	}
	var limits []string
	for _, o := range s.buried[side] {
		limits = append(limits, fmt.Sprintf("no pawn could reach the %s", o))
	}
	if s.ordered {
		for _, o := range s.confined[side] {
			limits = append(limits, fmt.Sprintf("the %s %s", o, o.limit()))
		}
	}
	if limits != nil {
		text += ", where " + strings.Join(limits, " and ")
	}
	return text
}

func (o officer) limit() string {
	if o.kind == board.Bishop {
		return "kept to " + colourNames[colourOf(o.home)] + " squares"
	}
	return "was shut in by units that never moved"
}

func (s *search) promotionSquares(side board.Side) string {
	own := &s.start[side]
	var places []string
	for colour, count := range own.bishops {
		if count > 0 && (s.ordered || s.miscoloured[side]) {
			places = append(places, fmt.Sprintf("%d on %s squares", count, colourNames[colour]))
		}
	}
	for file := range files {
		if own.owed>>file&1 != 0 {
			places = append(places, "1 on "+board.Orthodox.Name(square(file, lastRank(side))))
		}
	}
	if places == nil {
		return ""
	}
	return ", with " + strings.Join(places, " and ") + ","
}
