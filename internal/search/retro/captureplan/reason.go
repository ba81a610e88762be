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
			return fmt.Sprintf("%s has a promoted bishop on the %s squares, %s every promotion square that it could leave",
				side, colourNames[colour], cause)
		}
	}
	return ""
}

// explain says how far the search got before it failed, and with which material.
func (s *search) explain() string {
	verdict := "no order of captures brings the pawns to their files"
	if s.promoted != [2]int{} {
		verdict += " and lets enough of them promote"
	}
	switch {
	case s.ordered:
		verdict = "the captures that the pawns need cannot all be made on ranks and squares that pawn and victim can reach"
	case s.miscoloured != [2]bool{}:
		verdict = "every order of captures that gives the pawns and promotions has too few promotions on the colour " +
			"of the promoted bishops"
	}
	return fmt.Sprintf("%s (%s; %s)", verdict, s.account(board.White), s.account(board.Black))
}

// account lists the promotions that a side needs, and what it has to lose.
func (s *search) account(side board.Side) string {
	own := &s.start[side]
	var facts []string
	if s.promoted[side] > 0 {
		facts = append(facts, "needs "+counted(s.promoted[side], "promotion")+s.promotionSquares(side))
	}
	lost := "has lost " + counted(own.units()+len(s.buried[side]), "unit")
	if own.units() > 0 {
		lost += fmt.Sprintf(", at most %d of them as a pawn", own.spare)
		lost = strings.Replace(lost, "at most 0", "none", 1)
	}
	facts = append(facts, lost)
	text := side.String() + " " + strings.Join(facts, " and ")
	for _, o := range s.buried[side] {
		text += fmt.Sprintf(", and no pawn could reach the %s", o)
	}
	for _, o := range s.confined[side] {
		if s.ordered {
			text += fmt.Sprintf(", and the %s %s", o, o.limit())
		}
	}
	return text
}

func (o officer) limit() string {
	if o.kind == board.Bishop {
		return "kept to " + colourNames[colourOf(o.home)] + " squares"
	}
	return "was shut in"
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
