package variant

import (
	"errors"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	define(Definition{
		Name: "makruk", Title: "Makruk", Surface: Unchequered, Aliases: []string{"thai", "ouk-chatrang", "cambodian"},
		Even: true,
		About: "Thai chess. The met steps diagonally, and the khon diagonally or straight forward. " +
			"A pawn has no double step, " +
			"and becomes a met on its sixth rank. There is no castling. Once no pawn is left, " +
			"the weaker side counts its moves, " +
			"and draws by making one beyond the limit of 64. A bare king counts anew, " +
			"from one more than the men on the board. " +
			"His limit is 8 against two rooks, 16 against one, 22 against two khons, 32 against two knights, " +
			"44 against one khon, and else 64.",
		Defaults: []string{
			"The count starts by itself when the last pawn goes. The weaker side is that with less material, or Black.",
			"A mate stands, whoever gives it. There is no fifty-move rule.",
			"Problems and tables ignore the count, unless it is asked for.",
		},
		Options: []Option{
			{Name: "counting", Values: usuallyOff, InPlay: "yes", About: "The count can draw the game."},
			{Name: "count", Values: []string{"0/0"},
				About: "The number of the last move that was counted, and the limit, as 7/16."},
		},
		Start: "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - -",
		HowMenMove: map[string]string{
			"S": "It steps one square diagonally, or one straight forward.",
			"M": fersMove,
			"P": shortPawnMove,
		},
		Men: []Man{
			king, rook, knight, {Letter: "S", Name: "khon", Walk: piece.Betza("FfW"), Value: 260},
			{Letter: "M", Name: "met", Walk: piece.Betza("F"), Value: 170}, makrukPawn(),
		},
		Setup: setUpMakruk,
	})
}

func makrukPawn() Man {
	m := shortPawn
	m.Stands = func(g board.Geometry, side board.Side, sq board.Square) bool {
		return advanceOf(g, side, sq) >= 2 && advanceOf(g, side, sq) < 5
	}
	return m
}

func setUpMakruk(p *Preset) error {
	p.NoCastling, p.Promotees = true, p.Kinds("M")
	for side := board.White; side <= board.Black; side++ {
		p.PromotionSquares[side] = p.Where(func(sq board.Square) bool { return advanceOf(p.Geometry, side, sq) >= 5 })
	}
	given, err := p.Option().Numbers("count", 2, 0, boardLimit+1)
	switch {
	case err != nil:
		return err
	case p.Option().On("counting"):
		count{p, p.Slots(1), p.Slots(1), p.Slots(1)}.setUp(uint64(given[0]), uint64(given[1]))
	case given[0]+given[1] > 0:
		return errors.New("the option count needs the option counting")
	}
	return nil
}

// count is Makruk's. Its stage is 0 while there are pawns, then 1 for the board count, and 2 against a bare king.
type count struct {
	*Preset
	stage, last, limit fairy.Slot
}

const boardLimit = 64

func (c count) setUp(last, limit uint64) {
	c.OnStart(func(g *fairy.Game) {
		c.begin(g)
		if limit > 0 && g.Get(c.stage) > 0 {
			g.Set(c.last, last)
			g.Set(c.limit, limit)
		}
	})
	c.Record(fairy.LastEffect, func(g *fairy.Game) {
		if g.Get(c.stage) > 0 && g.Played.Side == c.weaker(g) &&
			(g.Get(c.last) < g.Get(c.limit) || !g.InCheck(g.ToMove()) || g.CanMove()) {
			g.Set(c.last, g.Get(c.last)+1)
		}
		if !g.Played.Captured.IsEmpty() || g.Played.Unit.Kind == board.Pawn {
			c.begin(g)
		}
	})
	c.EndWhen(func(g *fairy.Game) (game.Result, bool) {
		return game.Draw("the count has run out"), g.Get(c.last) > g.Get(c.limit)
	})
	c.Records(func(g *fairy.Game, now *Position) {
		now.Options["count"] = fmt.Sprintf("%d/%d", g.Get(c.last), g.Get(c.limit))
	})
}

// begin starts a count if the position has reached a new stage.
func (c count) begin(g *fairy.Game) {
	stage, last, limit := uint64(1), 0, boardLimit
	switch weaker := c.weaker(g); {
	case !g.OfKind(g.Units(), board.Pawn).IsEmpty():
		return
	case g.Men(weaker).Count() == 1:
		stage, last, limit = 2, g.Units().Count(), c.limitAgainst(g, g.Men(weaker.Other()))
	}
	if stage > g.Get(c.stage) {
		g.Set(c.stage, stage)
		// A king who is bared with the count already past its limit draws by his next move, and no sooner.
		g.Set(c.last, uint64(min(last, limit)))
		g.Set(c.limit, uint64(limit))
	}
}

func (c count) limitAgainst(g *fairy.Game, men board.Set) int {
	for _, line := range [...]struct {
		letter     string
		men, limit int
	}{{"R", 2, 8}, {"R", 1, 16}, {"S", 2, 22}, {"N", 2, 32}, {"S", 1, 44}} {
		if g.OfKind(men, c.Opening.Kind(line.letter)).Count() >= line.men {
			return line.limit
		}
	}
	return boardLimit
}

func (c count) weaker(g *fairy.Game) board.Side {
	if c.material(g) < 0 {
		return board.White
	}
	return board.Black
}
