package solo

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/game"
)

// stance is a side in its solo: the units that are no walls, and what they have still to do.
//
// In a split solo the units of one wing play first, as if the others were absent, and then those. What a side can
// play, each wing can play alone, and the positions of the two then add up instead of multiplying.
type stance struct {
	// The first so many units play now, and occupy these squares.
	units            [mostUnits]post
	playing, count   int
	occupied         uint64
	key              game.Key
	captures, losses subset
	split            bool
	// settled holds the squares of the diagram that the first wing has filled.
	settled uint64
}

const everywhere = ^uint64(0)

// stanceOf returns the stance in which the units on these squares play first.
func (p *part) stanceOf(units []post, captures, losses subset, wing uint64) stance {
	s := stance{captures: captures, losses: losses, split: wing != everywhere}
	for _, u := range units {
		if u.bit()&wing&^p.walls != 0 {
			s.units[s.count], s.count, s.occupied, s.key = u, s.count+1, s.occupied|u.bit(), s.key.With(p.keys[u])
		}
	}
	if s.playing = s.count; !s.split {
		return s
	}
	waiting := game.KeyOf(1 << 50)
	for _, u := range units {
		if u.bit()&^wing&^p.walls != 0 {
			s.units[s.count], s.count, waiting = u, s.count+1, waiting.With(p.keys[u])
		}
	}
	s.key = s.key.With(game.KeyOfAll(waiting.Hi, waiting.Lo))
	return s
}

// secondWing returns the stance after the playing units have settled where they stand.
func (p *part) secondWing(s *stance) stance {
	next := p.stanceOf(s.units[s.playing:s.count], s.captures, s.losses, everywhere)
	next.split, next.settled, next.key = true, s.occupied, next.key.With(game.KeyOfAll(1<<49, s.occupied))
	return next
}

func (p *part) shift(s *stance, j int, to post) {
	s.occupied, s.key, s.units[j] = s.occupied^s.units[j].bit()^to.bit(), s.key.With(p.keys[s.units[j]]).With(p.keys[to]), to
}

func (p *part) remove(s *stance, j int) {
	s.occupied, s.key = s.occupied&^s.units[j].bit(), s.key.With(p.keys[s.units[j]])
	copy(s.units[j:], s.units[j+1:s.count])
	s.playing, s.count = s.playing-1, s.count-1
}

// isHome reports whether each playing unit fills a square of the diagram.
func (p *part) isHome(s *stance) bool {
	return s.occupied&^(p.targets&^s.settled) == 0 && !slices.ContainsFunc(s.units[:s.playing], func(u post) bool { return !p.isRight(u) })
}
