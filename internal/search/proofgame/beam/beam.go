// Package beam looks for proof games by beam search. It proves nothing: what it finds is a game, and what it misses
// may still exist.
//
// It needs no bound, and so works under every condition. Random games show how the rules move and change units, and
// give a price for each step. Positions are ranked by the cheapest assignment of their units to the squares of the
// diagram, and a share of the beam goes to novel positions. A run that fails is followed by a wider one, in which the
// squares that stayed wrong weigh more. All chance is seeded, and all effort is counted in nodes.
package beam

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// Question asks for games on the 8x8 board in which the sides alternate.
type Question struct {
	Starts []*board.Setup
	// Begin returns the game from a start, or nil if none arrives. It is called only for likely starts.
	// If the game is a game.Bounder, the beam keeps no position that the bound refutes.
	Begin   func(start int) game.Targeted
	Diagram *board.Diagram
	Plies   int
}

// Game is a solution.
type Game struct {
	Start int
	Moves []board.Move
}

// Search is a series of runs.
type Search struct {
	Question
	// Nodes counts the moves that were played.
	Nodes int

	random    *rand.Rand
	sorts     *sorts
	games     map[int]*reader
	estimator *estimator
	// handicaps grow for the starts that have failed.
	handicaps []int
	width     int
	// hopeless counts the starts that are known to have no game.
	hopeless int
}

const (
	firstWidth = 16
	mostWidth  = 1 << 13
	// The sample has so many random games of so many plies.
	sampleGames, samplePlies = 24, 40
)

// New returns a search that has made no run yet.
func New(q Question) *Search {
	return &Search{
		Question: q, random: rand.New(rand.NewPCG(1, 2)), sorts: newSorts(&q.Starts[0].Diagram, q.Diagram),
		games: map[int]*reader{}, handicaps: make([]int, len(q.Starts)), width: firstWidth,
	}
}

// Run makes the next run, and returns its games. An earlier run may have found them too.
func (s *Search) Run(ctx context.Context) []Game {
	if s.estimator == nil {
		s.estimator = newEstimator(s.sample(ctx), &s.Starts[0].Diagram, s.Diagram)
	}
	s.estimator.reprice(s.random)
	r := run{Search: s, ctx: ctx}
	r.play(s.likeliestStarts(2 + s.width/8))
	if len(r.found) == 0 {
		s.width = min(s.width*3/2, mostWidth)
	}
	if len(r.found) == 0 && r.missEstimate < math.MaxInt {
		s.estimator.learn(&r.miss)
		s.handicaps[r.missStart] += move / 2
	}
	return r.found
}

// IsHopeless reports whether no start has a game.
func (s *Search) IsHopeless() bool { return s.hopeless == len(s.Starts) }

// game returns nil for a start from which no game arrives.
func (s *Search) game(start int) *reader {
	r, known := s.games[start]
	if known {
		return r
	}
	if g := s.Begin(start); g != nil {
		r = &reader{Targeted: g, sorts: s.sorts, engine: fairy.Within(g)}
		r.bound, _ = g.(game.Bounder)
	} else {
		s.hopeless++
	}
	s.games[start] = r
	return r
}

// sample plays random games from the starts that have most in common with the diagram.
func (s *Search) sample(ctx context.Context) *sample {
	target := s.sorts.ofDiagram(s.Diagram)
	starts := s.bestStarts(4, func(_ int, p *placement) (wrong int) {
		for sq, sort := range target {
			if sort != 0 && p[sq] != sort {
				wrong++
			}
		}
		return wrong
	})
	taken := &sample{sorts: s.sorts}
	for i := 0; i < sampleGames && len(starts) > 0 && poll.Err(ctx) == nil; i++ {
		s.Nodes += taken.playOut(s.game(starts[i%len(starts)]), samplePlies, s.random)
	}
	return taken
}

func (s *Search) likeliestStarts(count int) []int {
	var m matching
	return s.bestStarts(count, func(start int, p *placement) int {
		if start%64 == 0 {
			s.estimator.match(&m, p)
		}
		s.estimator.update(&m, p)
		s.Nodes += 2
		return s.estimator.estimate(&m, [2]int{s.Plies, s.Plies}) + s.handicaps[start]
	})
}

func (s *Search) bestStarts(count int, price func(start int, p *placement) int) []int {
	starts, prices := make([]int, len(s.Starts)), make([]int, len(s.Starts))
	for start, setup := range s.Starts {
		p := s.sorts.ofDiagram(&setup.Diagram)
		starts[start], prices[start] = start, price(start, &p)
	}
	slices.SortStableFunc(starts, func(a, b int) int { return cmp.Compare(prices[a], prices[b]) })
	var best []int
	for _, start := range starts {
		if len(best) < count && s.game(start) != nil {
			best = append(best, start)
		}
	}
	return best
}
