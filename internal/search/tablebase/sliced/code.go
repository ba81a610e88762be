package sliced

// Code is the value of a position for the side to move. It is 0 for a draw or an illegal position, and else one more
// than the plies to the mate. These are odd in a win and even in a loss. With five men the longest win takes 127 moves,
// so a byte is just enough.
type Code = uint8

// While a slice is built, an undecided position has the code of its best exit, or 0 if it has none. No exit loses in 0
// plies, so that code is free to stand for one that draws.
const drawingExit Code = 1

// IsWin is false for a draw and a loss.
func IsWin(c Code) bool { return c != 0 && c%2 == 0 }

func isLoss(c Code) bool { return c%2 == 1 }

// exitTo gives the code of an exit by that of the position after it, and worth orders the codes of exits.
var exitTo, worth = func() (exitTo [256]Code, worth [256]int16) {
	for c := 1; c < 256; c++ {
		exitTo[c-1], worth[c] = Code(c), int16(c)
		if IsWin(Code(c)) {
			worth[c] = int16(1000 - c)
		}
	}
	// A win too long for a code is never the best move. All that matters is that it does not lose.
	exitTo[255], worth[drawingExit] = drawingExit, 500
	return exitTo, worth
}()
