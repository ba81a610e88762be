package orthodox

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Replies implements game.ReplyCounter. It disregards pins.
func (g *Game) Replies() (others, flights int) {
	p := g.position()
	return int(p.mobility()), p.countFlights()
}

// Flights implements game.ReplyCounter.
func (g *Game) Flights(side board.Side) int {
	p := g.position()
	if side == board.Side(p.side) {
		return p.countFlights()
	}
	var passed position
	p.pass(&passed)
	return passed.countFlights()
}

func (p *position) countFlights() int {
	if p.ourKing == noKing {
		return 0
	}
	return bits.OnesCount64(p.flights(^uint64(0)))
}
