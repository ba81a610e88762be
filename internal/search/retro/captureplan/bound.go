package captureplan

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

func (g *goal) computeBounds(p *unmove.Position) {
	var surplus [2]int
	for file := files - 1; file >= 0; file-- {
		white, black := p.Units[board.White].Pawns&(bitboard.FileA<<file),
			p.Units[board.Black].Pawns&(bitboard.FileA<<file)
		// Two pawns face each other on a file until a capture changes it, and one capture changes two files at most.
		// So many captures are needed for the files from this one on.
		g.repairs[file] = g.repairs[file+1]
		if bits.OnesCount64(white) != 1 || bits.OnesCount64(black) != 1 || white > black {
			g.repairs[file] = 1 + g.repairs[file+2]
		}
		for side, pawns := range [...]uint64{white, black} {
			// Pawns beyond the number of the files on one hand have come from the other hand, each by a capture.
			// shortage is the number that the right hand needs, and flow sums these captures from this file on.
			g.shortage[side][file] = surplus[side]
			onRight := surplus[side] + files - 1 - file
			leftShortage := g.pawns[side] - onRight - (file + 1)
			g.flow[side][file] = g.flow[side][file+1] + max(0, surplus[side], leftShortage)
			surplus[side] += bits.OnesCount64(pawns) - 1
		}
	}
}

// affords reports whether enough missing units are left for the captures that must still be made.
func (g *goal) affords(st *state) bool {
	file, undecided, total := int(st.file), int(st.undecided), 0
	for side := board.White; side <= board.Black; side++ {
		leaving := st.right.count(entry(side) | rightward)
		// A victim is taken from the stock on the file where it falls.
		victims := st.stocks[side.Other()].units() - leaving - st.left.count(entry(side)|rightward)
		lacking := max(0, g.shortage[side][file]-leaving+st.right.count(entry(side)))
		if lacking > undecided || victims < lacking+g.flow[side][file+1] {
			return false
		}
		total += victims
	}
	untouched := file + 1
	if undecided+st.right.length() > 0 {
		untouched++
	}
	flow := g.flow[board.White][file+1] + g.flow[board.Black][file+1]
	return total >= undecided+max(flow, g.repairs[untouched])
}
