package patience

import (
	"fmt"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

const (
	// never is the distance to a home that is walled off.
	never = 100
	// detour is what it is guessed to cost if pawns must first make way.
	detour = 5
	// pocket is what it is guessed to cost if a piece must get past the homes of earlier ones before they are taken.
	pocket = 2
	// margin is the number of pawn moves that a side likes to have to spare.
	margin = 4
	// mostTables keeps the distance tables to about 20 megabytes.
	mostTables = 1 << 14
)

// terrain is what pieces must go round: the walls for good, and the pawns for now.
type terrain struct{ walls, pawns uint64 }

// distanceTable holds the moves from each square to each home, by side and place.
type distanceTable [2][8][64]uint8

func (t terrain) distanceTable() *distanceTable {
	table := new(distanceTable)
	for side := board.White; side <= board.Black; side++ {
		for place := range order {
			table[side][place] = t.distances(side, place)
		}
	}
	return table
}

// distances guesses the moves to a home. Only never is certain, and it depends on the walls alone.
func (t terrain) distances(side board.Side, place int) (distances [64]uint8) {
	kind, home := order[place], homeOf(side, place)
	for sq := range distances {
		distances[sq] = never
	}
	distances[home] = 0
	if t.walls&bitboard.Of(home) != 0 {
		return distances
	}
	var earlier uint64
	for i := range groups[kind].first {
		earlier |= bitboard.Of(homeOf(side, i))
	}
	measure(&distances, kind, home, ^t.walls, 0, detour)
	measure(&distances, kind, home, ^(t.walls | t.pawns), earlier, 0)
	if kind != board.Knight {
		for sq := range bitboard.Squares(^region(kind, bitboard.Of(home), ^(t.walls | earlier))) {
			if distances[sq] != never {
				distances[sq] += pocket
			}
		}
	}
	return distances
}

// measure lowers distances to the moves over free squares, plus a penalty. Some squares are taken by the last move.
func measure(distances *[64]uint8, kind board.Kind, home board.Square, free, taken uint64, penalty uint8) {
	for front, moves := bitboard.Of(home), penalty+1; front != 0; moves++ {
		free &^= front
		front, taken = reach(kind, front, free&^taken), 0
		for sq := range bitboard.Squares(front) {
			distances[sq] = min(distances[sq], moves)
		}
	}
}

// ways returns the moves that each piece of a side needs, with the homes of a pair shared out in the better way.
func (table *distanceTable) ways(p *Position, side board.Side) (ways [8]int) {
	for i, sq := range p.pieces[side] {
		ways[i] = int(table[side][i][sq])
	}
	for i := 2; i < len(order); i += 2 {
		one, other := int(table[side][i+1][p.pieces[side][i]]), int(table[side][i][p.pieces[side][i+1]])
		if one+other < ways[i]+ways[i+1] {
			ways[i], ways[i+1] = one, other
		}
	}
	return ways
}

// estimator keeps the distance tables.
type estimator struct {
	tables map[terrain]*distanceTable
	// The last table serves most positions.
	terrain terrain
	last    *distanceTable
}

func (s *estimator) tableOf(p *Position) *distanceTable {
	_, home := p.squares()
	t := terrain{p.walls(home), p.pawns[board.White] | p.pawns[board.Black]}
	if t == s.terrain {
		return s.last
	}
	if s.terrain, s.last = t, s.tables[t]; s.last == nil {
		if s.tables == nil || len(s.tables) == mostTables {
			s.tables = map[terrain]*distanceTable{}
		}
		s.last = t.distanceTable()
		s.tables[t] = s.last
	}
	return s.last
}

// estimate guesses the work left, and counts the pieces that can never get home.
func (table *distanceTable) estimate(p *Position) (work, lost int) {
	for side := board.White; side <= board.Black; side++ {
		ways := table.ways(p, side)
		for i, way := range ways {
			switch {
			case way == never:
				lost++
				ways[i] = 0
			case order[i] == board.Knight:
				// Knights come last, and pawns do not shut them out.
				work += way
			default:
				work += 2 * way
			}
		}
		work += p.shortfall(side, &ways)
	}
	return work + never*lost, lost
}

// shortfall guesses how many pawn moves a side lacks. Each kind that is home makes a pawn retreat in every cycle, but
// each bishop needs a pawn to stay out until it is home itself. This proves nothing, as a blocked pawn need not move.
func (p *Position) shortfall(side board.Side, ways *[8]int) int {
	rooksOut, bishopsOut := min(ways[2], 1)+min(ways[3], 1), min(ways[4], 1)+min(ways[5], 1)
	if bishopsOut == 0 {
		return 0
	}
	// These are the cycles until each kind is home.
	king := ways[0]
	queen := max(king, ways[1])
	rooks := max(queen+max(rooksOut-1, 0), ways[2]+ways[3])
	bishops := max(rooks+bishopsOut-1, ways[4]+ways[5])
	forced, spare := 3*bishops-king-queen-rooks, -bishopsOut
	for sq := range bitboard.Squares(p.pawns[side] &^ pawnHomes[side]) {
		spare += (int(sq/8) - bits.TrailingZeros64(pawnHomes[side])/8) * side.Forward()
	}
	return max(forced+margin-spare, 0)
}

// Obstacle names a piece that can never get home, or is empty.
func (p *Position) Obstacle() string {
	_, home := p.squares()
	walls := p.walls(home)
	for side := board.White; side <= board.Black; side++ {
		for i, sq := range p.pieces[side] {
			name, homes := nameOf(board.Piece{Side: side, Kind: order[i]}), p.homesInReach(side, i, walls)
			if homes == 0 {
				return fmt.Sprintf("the %s on %s is walled off from home by men that can never move", name,
					squareName(sq))
			}
			if first := groups[order[i]].first; first < i && bits.OnesCount64(homes) == 1 &&
				homes == p.homesInReach(side, first, walls) {
				return fmt.Sprintf("both %ss are walled off from %s by men that can never move",
					name, squareName(board.Square(bits.TrailingZeros64(homesOf(side, order[i])&^homes))))
			}
		}
	}
	return ""
}
