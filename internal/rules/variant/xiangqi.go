package variant

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	general := Man{Letter: "K", Name: "general", Kind: board.King, Value: 300}.confined(piece.Betza("W"), inPalace)
	// Generals may not face each other, which is as if each gave check along the file.
	stare := sifted(piece.Betza("fcR"), func(g board.Geometry, side board.Side, _ board.Square, w *piece.Way) bool {
		return inPalace(g, side.Other(), w.To)
	})
	soldier := Man{Letter: "P", Name: "soldier", Kind: board.Pawn, Value: 120, Stands: isSoldiersPoint}
	define(Definition{
		Name: "xiangqi", Title: "Xiangqi", Surface: Points, Aliases: []string{"chinese"}, Even: true,
		About: "Chinese chess, in which White stands for Red. General and guard keep to the palace, " +
			"the elephant to its side of the river. " +
			"Horse and elephant can be blocked. The cannon captures over one man. A soldier steps forward, " +
			"and beyond the river also sideways. " +
			"The generals may not face each other on an open file. A player without a move loses.",
		Defaults: []string{"At the third repetition a side that has checked with every move loses. " +
			"Any other repetition draws: there is no rule on chasing."},
		Start: "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - -",
		HowMenMove: map[string]string{
			"K": "It steps one point along a rank or file, within the palace: the files d to f of its first three " +
				"ranks.",
			"A": "It steps one point diagonally, within the palace.",
			"B": "It goes exactly two points diagonally, if the point between is empty. It never crosses the " +
				"river, which lies between the ranks 5 and 6.",
			"N": "It goes one point along a rank or file, which must be empty, and then one diagonally outward.",
			"R": rookMove,
			"C": "It slides as the chariot does, but captures only by jumping over exactly one man of either side, " +
				"to the next man on the line.",
			"P": "It moves and captures one point forward, and beyond the river also one sideways. It never " +
				"promotes.",
		},
		OtherLetters: "EBHN", WXF: true,
		Men: []Man{
			general.walking(joined(general.Walk, stare)),
			Man{Letter: "A", Name: "guard", Value: 200}.confined(piece.Betza("F"), isGuardsPoint),
			Man{Letter: "B", Name: "elephant", Value: 200}.confined(piece.Betza("nA"), isElephantsPoint),
			{Letter: "N", Name: "horse", Walk: piece.Of(piece.Mao), Value: 400},
			{Letter: "R", Name: "chariot", Kind: board.Rook, Value: 900},
			{Letter: "C", Name: "cannon", Walk: piece.Of(piece.Pao), Value: 450},
			soldier.walking(sifted(piece.Betza("fsW"),
				func(g board.Geometry, side board.Side, from board.Square, w *piece.Way) bool {
					return g.File(from) == g.File(w.To) || advanceOf(g, side, from) >= river
				})),
		},
		Setup: setUpXiangqi,
	})
}

// river is the first rank of the far bank, counted from 0.
const river = 5

func inPalace(g board.Geometry, side board.Side, sq board.Square) bool {
	return advanceOf(g, side, sq) <= 2 && abs(g.File(sq)-4) <= 1
}

func isGuardsPoint(g board.Geometry, side board.Side, sq board.Square) bool {
	return inPalace(g, side, sq) && (g.File(sq)+advanceOf(g, side, sq))%2 == 1
}

func isElephantsPoint(g board.Geometry, side board.Side, sq board.Square) bool {
	rank := advanceOf(g, side, sq)
	return rank < river && rank%2 == 0 && (g.File(sq)+rank)%4 == 2
}

func isSoldiersPoint(g board.Geometry, side board.Side, sq board.Square) bool {
	rank := advanceOf(g, side, sq)
	return rank >= river || rank >= 3 && g.File(sq)%2 == 0
}

func setUpXiangqi(p *Preset) error {
	p.Opening.Travel = &Travel{}
	p.NoCastling, p.PromotionSquares = true, [2]board.Set{}
	p.ForbidCaptures(func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		return m.From() == g.King(side) && distance(p.Geometry, m.From(), m.To()) > 1
	})
	p.stuckLoses("stalemate")
	p.Opening.Repeated = judgePerpetualCheck
	return nil
}

func judgePerpetualCheck(m *Match, plies int) game.Result {
	cycle, alwaysChecks := m.Made[len(m.Made)-plies:], [2]bool{true, true}
	for range cycle {
		m.Undo()
	}
	for _, move := range cycle {
		side := m.ToMove()
		m.Play(move)
		alwaysChecks[side] = alwaysChecks[side] && m.InCheck(side.Other())
	}
	for side := board.White; side <= board.Black; side++ {
		if alwaysChecks[side] && !alwaysChecks[side.Other()] {
			return game.Result{Winner: side.Other(), Reason: "perpetual check"}
		}
	}
	return game.Draw("third repetition")
}
