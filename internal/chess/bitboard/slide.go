package bitboard

import "math/bits"

// RookAttacks returns the squares that rooks attack from any of a set on the 8x8 board.
func RookAttacks(from, occupied uint64) uint64 {
	return slide(from, ^occupied, 1, ^FileA, ^FileH) | slide(from, ^occupied, 8, All, All)
}

// BishopAttacks is RookAttacks for bishops.
func BishopAttacks(from, occupied uint64) uint64 {
	return slide(from, ^occupied, 9, ^FileA, ^FileH) | slide(from, ^occupied, 7, ^FileH, ^FileA)
}

// CountSlides counts the moves of some rooks and bishops to the wanted squares, and returns all that they attack.
// They stand on occupied squares, so no two reach a square from the same direction.
func CountSlides(rooks, bishops, occupied, wanted uint64) (count int, attacked uint64) {
	east, west := rays(rooks, ^occupied, 1, ^FileA, ^FileH)
	north, south := rays(rooks, ^occupied, 8, All, All)
	northEast, southWest := rays(bishops, ^occupied, 9, ^FileA, ^FileH)
	northWest, southEast := rays(bishops, ^occupied, 7, ^FileH, ^FileA)
	for _, ray := range [...]uint64{east, west, north, south, northEast, southWest, northWest, southEast} {
		count, attacked = count+bits.OnesCount64(ray&wanted), attacked|ray
	}
	return count, attacked
}

// slide returns the squares attacked both ways along one line.
func slide(from, empty uint64, step uint, upMask, downMask uint64) uint64 {
	up, down := rays(from, empty, step, upMask, downMask)
	return up | down
}

// rays returns the squares attacked each way along one line, by a Kogge-Stone fill.
// The masks hold the squares that a step up, and a step down, can enter.
func rays(from, empty uint64, step uint, upMask, downMask uint64) (uint64, uint64) {
	step &= 15
	up, down, upFree, downFree := from, from, empty&upMask, empty&downMask
	up, down = up|upFree&(up<<step), down|downFree&(down>>step)
	upFree, downFree = upFree&(upFree<<step), downFree&(downFree>>step)
	up, down = up|upFree&(up<<(2*step)), down|downFree&(down>>(2*step))
	upFree, downFree = upFree&(upFree<<(2*step)), downFree&(downFree>>(2*step))
	up, down = up|upFree&(up<<(4*step)), down|downFree&(down>>(4*step))
	return up << step & upMask, down >> step & downMask
}
