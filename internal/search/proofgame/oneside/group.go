package oneside

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// A side's units are parted into two groups. What the side can play, each group can play with the other absent,
// so the side needs at least the moves of both. A group has so few positions that its need is known exactly.

// queenSide holds the squares on which the first group starts.
const queenSide = 0x0f0f0f0f0f0f0f0f

// subGoal is what some units have still to do.
type subGoal struct {
	// targets holds the squares of the diagram that they fill.
	targets          uint64
	captures, losses subset
}

// group is some units that are no walls, with their sub-goal.
type group struct {
	subGoal
	units    [mostUnits]node
	count    int
	occupied uint64
	unitsKey game.Key
}

// groupOf returns the group of the units on some squares.
func (p *part) groupOf(units []node, squares uint64, d subGoal) group {
	s := group{subGoal: d, unitsKey: game.KeyOfAll(1<<49, d.targets)}
	for _, u := range units {
		if u.bit()&squares&^p.walls != 0 {
			s.units[s.count] = u
			s.count++
			s.occupied |= u.bit()
			s.unitsKey = s.unitsKey.With(p.keys[u])
		}
	}
	return s
}

func (p *part) keyOf(s *group) game.Key {
	return s.unitsKey.With(p.captureKeys[s.captures]).With(p.lossKeys[s.losses])
}

func (s *group) find(u node) int { return slices.Index(s.units[:s.count], u) }

func (p *part) shift(s *group, j int, to node) {
	from := s.units[j]
	s.units[j] = to
	s.occupied ^= from.bit() ^ to.bit()
	s.unitsKey = s.unitsKey.With(p.keys[from]).With(p.keys[to])
}

func (p *part) isDone(s *group) bool {
	return s.occupied == s.targets && s.captures|s.losses == 0 &&
		!slices.ContainsFunc(s.units[:s.count], func(u node) bool { return !p.isRight(u) })
}

// ends has a bit for each end of the part that a sub-goal takes.
func (p *part) ends(d *subGoal) uint32 {
	all := p.targets &^ p.walls
	ends := uint32(d.losses) << bits.OnesCount64(all)
	for left := d.targets; left != 0; left &= left - 1 {
		ends |= 1 << bits.OnesCount64(all&(left&-left-1))
	}
	return ends
}

// lose returns the group without a unit, or is false if that may not be captured where it stands.
func (p *part) lose(s *group, j int) (next group, ok bool) {
	u := s.units[j]
	losses, ok := p.losses.without(s.losses, u.square())
	if !ok || p.royal[u>>6] {
		return next, false
	}
	next = *s
	next.count--
	next.units[j] = s.units[next.count]
	next.occupied &^= u.bit()
	next.unitsKey = s.unitsKey.With(p.keys[u])
	next.losses = losses
	return next, true
}

// anyLoss reports whether the test holds after the loss of some unit.
func (p *part) anyLoss(s *group, test func(group) bool) bool {
	for j := 0; s.losses != 0 && j < s.count; j++ {
		if next, ok := p.lose(s, j); ok && test(next) {
			return true
		}
	}
	return false
}

// after returns the group after a stride of one of its units. A rook that castles has yet to be moved.
func (p *part) after(s *group, j int, st *stride) group {
	next := *s
	if st.victim != 0 {
		next.captures, _ = p.captures.without(s.captures, st.victimSquare())
	}
	p.shift(&next, j, st.to)
	return next
}

// anyStride reports whether the test holds for a stride after which the Lagrangian bound lets the group finish in so
// many more moves. The test gets the unit, the stride and that bound.
func (p *part) anyStride(s *group, m *lagrangian, left int, test func(j int, st *stride, least int) bool) bool {
	var victims uint64
	for i, sq := range p.captures {
		victims |= uint64(s.captures>>i&1) << sq
	}
	barred, later := s.occupied|p.walls, noUnits
	var room [32]route
	for j := s.count - 1; j >= 0; j-- {
		routes, strides := p.routesOf(s, j, m, &later, left+1, room[:0]), p.strides[s.units[j]]
		later.join(&m.units[j], s.captures)
		if len(routes) == 0 && p.castlers&s.units[j].bit() == 0 {
			continue
		}
		for i := range strides {
			st := &strides[i]
			if st.clear&barred != 0 || st.victim&^victims != 0 {
				continue
			}
			least := 0
			if st.rook == noNode {
				least = p.leastAfter(routes, st, s.captures)
			}
			if least <= left && test(j, st, least) {
				return true
			}
		}
	}
	return false
}
