package anticipation

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Nearness says how many differences a near position may have.
type Nearness int

// Usual allows more differences the more units agree.
const Usual Nearness = -1

// allows returns the most differences beside so many common units. Two more units than that must agree.
func (n Nearness) allows(common int) int {
	const usualMost = 6
	if n == Usual {
		return max(0, min(usualMost, common-3, common/2))
	}
	return max(0, min(int(n), common-2))
}

// mostLost is how many of its units a position may lack in a near one.
func (n Nearness) mostLost(units int) (lost int) {
	for lost < n.allows(units-lost-1) {
		lost++
	}
	return lost
}

// Index holds the entries of collections, by pairs of units and by sequences of two moves. Neither changes in a shift.
// Several searches may run at once, while nothing is added.
type Index struct {
	nearness Nearness
	settings []*Setting
	pairs    map[uint64][]posting
	// sequences is a hash table of fixed size. Most are rare, and a list for each would be slow to build.
	sequences [1 << bucketBits][]sequencePosting
}

const bucketBits = 14

func bucket(key uint64) uint64 { return mix(key, 0) >> (64 - bucketBits) }

type sequencePosting struct {
	key     uint64
	setting int32
	at      point
}

// posting says which setting has a pair, and on which square that begins.
type posting struct {
	occupied uint64
	setting  int32
	at       point
	// units is the size of the setting, and mostLost is as in Nearness.
	units, mostLost uint8
}

// NewIndex returns an empty one.
func NewIndex(n Nearness) *Index {
	return &Index{nearness: n, pairs: map[uint64][]posting{}}
}

// Add makes an entry one that can be found.
func (x *Index) Add(e *Entry) {
	for _, s := range e.Settings {
		if len(s.units) == 0 {
			continue
		}
		lost, occupied := x.nearness.mostLost(len(s.units)), occupancy(s.units, point{})
		number := int32(len(x.settings))
		// By the pigeonhole principle a near position has one of these disjoint pairs whole, so none is missed.
		// Units that stand far apart make the rarer pairs.
		for i, u := range s.units[:lost+1] {
			key := pairKey(u, s.units[len(s.units)-1-lost+i])
			x.pairs[key] = append(x.pairs[key], posting{occupied, number, u.at, uint8(len(s.units)), uint8(lost)})
		}
		for _, q := range s.sequences {
			key := q.key()
			x.sequences[bucket(key)] = append(x.sequences[bucket(key)], sequencePosting{key, number, q[0].from})
		}
		x.settings = append(x.settings, s)
	}
}

func (p point) code() uint64 { return uint64(uint8(p.file))<<8 | uint64(uint8(p.rank)) }

// wrapped numbers the squares of a torus of 8x8, on which any board and any shift can be laid.
func (p point) wrapped() int { return int(p.rank&7)<<3 | int(p.file&7) }

// occupancy is a bitboard of shifted units on that torus.
func occupancy(units []unit, shift point) (occupied uint64) {
	for _, u := range units {
		occupied |= 1 << u.at.plus(shift).wrapped()
	}
	return occupied
}

// mix is a step of multiplicative hashing. A collision only adds a candidate.
func mix(a, b uint64) uint64 { return a*0x9e3779b97f4a7c15 + b }

func pairKey(a, b unit) uint64 {
	code := func(p board.Piece) uint64 { return uint64(p.Attributes)<<16 | uint64(p.Side)<<8 | uint64(p.Kind) }
	return mix(mix(code(a.Piece), code(b.Piece)), b.at.minus(a.at).code())
}

func (q sequence) key() uint64 {
	back := point{}.minus(q[0].from)
	return mix(q[0].shifted(back).code(), q[1].shifted(back).code())
}

// search keeps the best find in each entry.
type search struct {
	*Index
	tried map[alignment]struct{}
	best  map[*Entry]*Find
}

// alignment lays an image of the problem over a setting.
type alignment struct {
	image *image
	other *Setting
	shift point
}

// Search returns the entries with a near position or the same play, the nearest first. An entry does not find itself.
func (x *Index) Search(e *Entry) []*Find {
	s := search{x, map[alignment]struct{}{}, map[*Entry]*Find{}}
	for _, setting := range e.Settings {
		for _, im := range imagesOf(setting) {
			s.byPosition(im)
			s.byPlay(im)
		}
	}
	return slices.SortedFunc(maps.Values(s.best), func(a, b *Find) int {
		return cmp.Or(a.compare(b), cmp.Compare(a.Found.File, b.Found.File), a.Found.Number-b.Found.Number)
	})
}

func (s *search) byPosition(im *image) {
	// Each unit more in the image is a difference, and so is each square that only the other setting occupies.
	mostMore := s.nearness.allows(len(im.units))
	var shifted [64]uint64
	for i := range int8(len(shifted)) {
		shifted[i] = occupancy(im.units, point{i % 8, i / 8})
	}
	for i, a := range im.units {
		for _, b := range im.units[i:] {
			for _, p := range s.pairs[pairKey(a, b)] {
				shift := p.at.minus(a.at)
				if bits.OnesCount64(p.occupied&^shifted[shift.wrapped()]) > int(p.mostLost) ||
					len(im.units)-int(p.units) > mostMore {
					continue
				}
				if at := (alignment{im, s.settings[p.setting], shift}); at.losesAtMost(int(p.mostLost)) {
					s.try(at)
				}
			}
		}
	}
}

func (a alignment) losesAtMost(units int) bool {
	for _, u := range a.other.units {
		if !a.image.has(u, a.shift) {
			if units == 0 {
				return false
			}
			units--
		}
	}
	return true
}

func (s *search) byPlay(im *image) {
	for _, q := range im.of.sequences {
		q = sequence{im.move(q[0]), im.move(q[1])}
		key := q.key()
		for _, p := range s.sequences[bucket(key)] {
			if p.key != key {
				continue
			}
			at := alignment{im, s.settings[p.setting], p.at.minus(q[0].from)}
			if isSamePlay(&im.play, &at.other.play, at.other.shared(&im.play, at.shift)) {
				s.try(at)
			}
		}
	}
}

func (s *search) try(at alignment) {
	own, other := at.image.of.Entry, at.other.Entry
	if _, again := s.tried[at]; again || own.File == other.File && own.Number == other.Number {
		return
	}
	s.tried[at] = struct{}{}
	f := at.find(s.nearness)
	if best := s.best[other]; (f.IsNear || f.IsSamePlay) && (best == nil || f.compare(best) < 0) {
		s.best[other] = f
	}
}
