package strategy

import (
	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame"
)

// maxUnits is the most units of one side for which there can be strategies.
const maxUnits = 16

// placed is a unit on a square.
type placed struct {
	board.Piece
	square board.Square
}

func placedUnits(d *board.Diagram, side board.Side) (units []placed) {
	for sq, unit := range d.Units() {
		if unit.Side == side {
			units = append(units, placed{unit, sq})
		}
	}
	return units
}

// sideAnalysis is what one side has to do in one game.
type sideAnalysis struct {
	side  board.Side
	graph *proofgame.Graph
	// units are as at the start, and targets as in the diagram.
	units, targets []placed
	moves          int
	captures       int // as many as the other side has lost
	castlings      []proofgame.Castling

	pawnTables [board.AnyKind + 1][64]*pawnDistances

	plans []plan
	// free is the most free moves that a plan leaves, once its victims have made their way.
	free int
	// lossMoves gives the fewest moves for each unit to be on a square where it can have been captured.
	lossMoves      [maxUnits][64]uint8
	leastLossMoves [maxUnits]int // the least of those
	lossSquares    uint64        // all such squares
	victimSets     []victimSet
}

// far is the distance to a square that cannot be reached.
const far = assignment.Far

// never is the cost of what cannot be done. It exceeds the moves of any game.
const never = 1 << 12

func cost(moves uint8) int {
	if moves >= far {
		return never
	}
	return int(moves)
}

var promotions = [...]board.Kind{board.Queen, board.Rook, board.Bishop, board.Knight}

func (c *sideAnalysis) distances(kind board.Kind, to board.Square, capture bool) *proofgame.Distances {
	return c.graph.Towards(c.side, kind, to, capture)
}

func (c *sideAnalysis) fits(kind board.Kind, target placed) bool {
	return target.Kind == kind || target.Kind == board.AnyKind
}

// pawnDistances gives, by square of departure, the fewest moves and the fewest captures with which a
// pawn becomes some target. The two need not come from one route, so both are lower bounds.
type pawnDistances struct {
	moves, captures [64]uint8
}

func (c *sideAnalysis) pawnDistancesTo(target placed) *pawnDistances {
	if known := c.pawnTables[target.Kind][target.square]; known != nil {
		return known
	}
	j := new(pawnDistances)
	c.pawnTables[target.Kind][target.square] = j
	for sq := range j.moves {
		j.moves[sq], j.captures[sq] = far, far
	}
	for sq := range bitboard.Squares(proofgame.LastRank(c.side)) {
		for _, kind := range promotions {
			if c.fits(kind, target) {
				j.moves[sq] = min(j.moves[sq], c.distances(kind, target.square, false).From[sq])
			}
		}
		if j.moves[sq] < far {
			j.captures[sq] = 0
		}
	}
	if c.fits(board.Pawn, target) && bitboard.Of(target.square)&proofgame.LastRank(c.side) == 0 {
		j.moves[target.square], j.captures[target.square] = 0, 0
	}
	// Pawns only advance, so each rank follows from those beyond it.
	for rank := range 6 {
		for from := range bitboard.Squares(proofgame.Rank(board.Orthodox.HomeRank(c.side.Other()) -
			(rank+1)*c.side.Forward())) {
			quiet := c.graph.Quiet[c.side][board.Pawn][from]
			for to := range bitboard.Squares(quiet | c.graph.Captures[c.side][board.Pawn][from]) {
				j.moves[from] = min(j.moves[from], j.moves[to]+1)
				j.captures[from] = min(j.captures[from], j.captures[to]+uint8(^quiet>>to&1))
			}
		}
	}
	return j
}

// toBecome returns lower bounds on the moves and the captures that turn a unit into a target.
func (c *sideAnalysis) toBecome(kind board.Kind, from board.Square, target placed) (moves, captures int) {
	switch {
	case kind == board.Pawn:
		j := c.pawnDistancesTo(target)
		return cost(j.moves[from]), cost(j.captures[from])
	case c.fits(kind, target):
		return cost(c.distances(kind, target.square, false).From[from]), 0
	}
	return never, 0
}

// departure returns the square from which a unit is free to move, and the moves spent to get there.
func departure(unit placed, castles *proofgame.Castling) (board.Square, int) {
	switch {
	case castles == nil:
	case unit.square == castles.KingFrom:
		return castles.KingTo, 1
	case unit.square == castles.RookFrom:
		return castles.RookTo, 0
	}
	return unit.square, 0
}
