package history

import (
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// openFormation takes some pawns back, if that opens ways home. They are sorted by now.
// The formation is found by hill climbing.
func (r *retraction) openFormation() bool {
	now := pawnsOf(&r.position)
	best, least := now, r.cutOff(now)
	for i := 0; i < 200 && least > 0; i++ {
		side, file := board.Side(r.random.IntN(2)), bitboard.FileA<<r.random.IntN(8)
		pawn := now[side] & file
		for steps := r.random.IntN(5); steps > 0 && pawn&pawnRanks[side] == 0; steps-- {
			pawn = bitboard.Ahead(pawn, side.Other())
		}
		formation := best
		formation[side] = formation[side]&^file | pawn
		if formation == best {
			continue
		}
		if count := r.cutOff(formation); count <= least {
			best, least = formation, count
		}
	}
	return r.search(r.retreat(best, 0))
}

// cutOff counts the officers that these pawns keep from every empty home, and the homes that they keep empty.
func (r *retraction) cutOff(pawns [2]uint64) (count int) {
	r.nodes -= 8
	p := &r.position
	filled := r.homes.filled(p)
	fixed := pawns[board.White] | pawns[board.Black] | walls(pawns, p.Unmoved, r.homes.bishops())&filled
	for side := board.White; side <= board.Black; side++ {
		for kind := board.Bishop; kind <= board.King; kind++ {
			closed, away := fixed, p.Of(side, kind)&^filled
			if kind == board.King {
				closed |= bitboard.Beside(bitboard.Ahead(pawns[side.Other()], side.Other()))
			}
			closed &^= away
			for home := range bitboard.Squares(r.homes.start.Of(side, kind) &^ filled) {
				squares := region(kind, bit(home), closed)
				if squares&(middleRanks|p.Of(side, kind)&^filled) == 0 {
					count++
				}
				away &^= squares
			}
			if away != 0 {
				count++
			}
		}
	}
	return count
}
