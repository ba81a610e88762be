package study

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Tables have shown wins of over fifty moves in these endings, which an engine may score as draws. The stronger side
// comes first, and BB stands for bishops on both colours.
var (
	// mostlyWon are won in general, or so often that a level score says nothing.
	mostlyWon = strings.Fields(`BBvN NNvP QvBB QvBN QvNN RBvNN RBvBN RBvBB RNvNN BBNvR BNNvR NNNvN NNNvB BNNvN BNNvB
		RRvBB RRvBN RRvNN RRNvRR RRBvRR QvRP`)
	// sometimesWon are drawn in general.
	sometimesWon = strings.Fields(`RBvR BNvN QPvQ RNvBN RNvBB RRvRB RRvRN QNvRR QBvRR QNvQ QBvQ QRvQ NNvPP`)
)

// slowWinner returns 1 or -1 if a line stays in an ending that White or Black may win slowly, and else 0.
// Its first plies do not count, as a unit may be about to fall.
func slowWinner(p *Position, line []game.Move, rareWinsToo bool) (winner int) {
	const unsettled = 6
	if len(line) == 0 {
		return slowWinnerOf(p.Setup(), rareWinsToo)
	}
	isOver := p.reaches(line, func(plies int) bool {
		if winner == 0 && plies >= min(unsettled, len(line)) {
			winner = slowWinnerOf(p.Setup(), rareWinsToo)
		}
		return plies <= unsettled && !p.CanMove()
	})
	if isOver {
		return 0
	}
	return winner
}

func slowWinnerOf(s *board.Setup, rareWinsToo bool) int {
	for _, side := range []board.Side{board.White, board.Black} {
		strong, weak := forceOf(s, side), forceOf(s, side.Other())
		if strong == "BB" && !hasBishopPair(s, side) {
			continue
		}
		// A pawn more seldom saves the weaker side.
		for _, ending := range []string{strong + "v" + weak, strong + "v" + strings.TrimSuffix(weak, "P")} {
			if slices.Contains(mostlyWon, ending) || rareWinsToo && slices.Contains(sometimesWon, ending) {
				return side.Forward()
			}
		}
	}
	return 0
}

func forceOf(s *board.Setup, side board.Side) string {
	var force strings.Builder
	for i, kind := range []board.Kind{board.Queen, board.Rook, board.Bishop, board.Knight, board.Pawn} {
		force.WriteString(strings.Repeat("QRBNP"[i:i+1], len(s.Find(board.Piece{Side: side, Kind: kind}))))
	}
	return force.String()
}

// hasBishopPair is for a side with two bishops.
func hasBishopPair(s *board.Setup, side board.Side) bool {
	b := s.Find(board.Piece{Side: side, Kind: board.Bishop})
	return (s.File(b[0])+s.Rank(b[0])+s.File(b[1])+s.Rank(b[1]))%2 == 1
}
