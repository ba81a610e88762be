package captureplan

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// A column lists the pawns of a file from the first rank up, without those that have never moved. A pawn that walks
// in to promote stays in the list, on its last rank. Each pawn has advanced no further than it had to, which loses no
// game, since it can make up for that whenever it is needed.

// advanced moves a pawn up to a rank. It fails if the pawn is beyond it, or cannot get there.
func (g *goal) advanced(file int, column list, i, rank int) (list, bool) {
	pawn := column.at(i)
	if (rank-pawn.rank())*pawn.side().Forward() < 0 {
		return column, false
	}
	return g.makeRoom(file, column.with(i, pawn.onRank(rank)), i)
}

// makeRoom advances the neighbours of a pawn until the ranks agree with the order of the column.
func (g *goal) makeRoom(file int, column list, i int) (list, bool) {
	for side := board.White; side <= board.Black; side++ {
		step, rank := side.Forward(), column.at(i).rank()
		for j := i + step; j >= 0 && j < column.length(); j += step {
			pawn := column.at(j)
			if (pawn.rank()-rank)*step > 0 {
				break
			}
			if rank != lastRank(side) {
				rank += step
			}
			if pawn.side() != side || !g.canStand(side, file, rank) {
				return column, false
			}
			column = column.with(j, pawn.onRank(rank))
		}
	}
	return column, true
}

func (g *goal) canStand(side board.Side, file, rank int) bool {
	if rank == lastRank(side) {
		return g.canWalkIn(side, file)
	}
	return g.walls>>square(file, rank)&1 == 0
}

// promotions returns how many pawns of each side must walk in for a column to become that of the diagram.
// It fails if straight steps cannot do that.
func (g *goal) promotions(file int, column list, ranked bool) (count [2]int, ok bool) {
	target := g.columns[file]
	for side := board.White; side <= board.Black; side++ {
		count[side] = column.count(entry(side)) - target.count(entry(side))
		if count[side] < 0 || count[side] > 0 && !g.canWalkIn(side, file) {
			return count, false
		}
	}
	for i := range count[board.Black] {
		if column.at(i).side() != board.Black {
			return count, false
		}
	}
	for i := range target.length() {
		pawn, wanted := column.at(count[board.Black]+i), target.at(i)
		if pawn.side() != wanted.side() || ranked && (wanted.rank()-pawn.rank())*pawn.side().Forward() < 0 {
			return count, false
		}
	}
	return count, true
}
