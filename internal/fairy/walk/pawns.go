package walk

import "github.com/kelpie-chess/kelpie/internal/board"

// IsPawn reports whether a kind is a pawn of some sort, and so promotes.
func IsPawn(kind board.Kind) bool { return kind == board.Pawn }

// IsReversed reports whether a kind of pawn runs towards its own first rank.
func IsReversed(board.Kind) bool { return false }

// IsKing reports whether a kind is royal without saying so.
func IsKing(kind board.Kind) bool { return kind == board.King }

// isSided reports whether a kind has other ways for Black than for White.
func isSided(kind board.Kind) bool { return IsPawn(kind) }

// pawnSteps returns how far a pawn may advance from where it stands.
func (o origin) pawnSteps() int {
	switch (o.Rank(o.from) - o.HomeRank(o.side)) * o.side.Forward() {
	case 0:
		if o.FirstRankSteps == 0 && o.Unstuck.Has(o.from) {
			return 1
		}
		return o.FirstRankSteps
	case 1:
		return 2
	}
	return 1
}

func pawn(o origin) (ways []Way) {
	forward := o.side.Forward()
	line := straight(steps{{0, forward}}).upTo(o.pawnSteps())(o)[0]
	for i, to := range line {
		ways = append(ways, Way{Crossed: board.SetOf(line[:i]...), To: to, Victim: to, Quiet: true, Long: i > 0})
	}
	for _, files := range []int{-1, 1} {
		if to := o.Step(o.from, files, forward); to != board.NoSquare && len(line) > 0 {
			ways = append(ways, Way{To: to, Victim: to, Captures: true, EnPassant: true})
		}
	}
	return ways
}
