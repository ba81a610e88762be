package solo

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/assignment"
	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/table"
)

// soloist plays solos. One goroutine uses it at a time.
type soloist struct {
	ctx    context.Context
	facts  *table.Table
	matrix assignment.Matrix
	nodes  uint64
	// At this many nodes the soloist gives up, and takes every solo as possible.
	limit uint64
}

func newSoloist(ctx context.Context, facts *table.Table) *soloist {
	return &soloist{ctx: ctx, facts: facts, limit: math.MaxUint64}
}

func (w *soloist) gaveUp() bool { return w.nodes >= w.limit }

// plays reports whether the side can finish its solo within so many moves.
func (w *soloist) plays(p *part, s *stance, left int) bool {
	home := p.isHome(s)
	if home && s.playing == s.count && s.captures|s.losses == 0 {
		return true
	}
	key := s.key.With(p.captureKeys[s.captures]).With(p.lossKeys[s.losses])
	// The table counts from 1.
	if known := w.facts.Lookup(key); left < known.Refuted || left >= known.Proved-1 {
		return left >= known.Refuted
	}
	if w.nodes%1024 == 0 && w.ctx.Err() != nil {
		w.limit = 0
	}
	if w.gaveUp() {
		return true
	}
	w.nodes++
	var m market
	start, needs := w.nodes, w.price(p, s, left, &m)
	if needs <= left && (home && w.changesWing(p, s, left) || w.loses(p, s, left) || w.isEscorted(p, s, left) || left > 0 && w.moves(p, s, left, &m)) {
		if !w.gaveUp() {
			w.facts.Store(key, table.Bounds{Proved: left + 1}, w.nodes-start)
		}
		return true
	}
	w.facts.Store(key, table.Bounds{Refuted: min(max(needs, left+1), table.Never-1), Proved: table.Never}, w.nodes-start)
	return false
}

func (w *soloist) changesWing(p *part, s *stance, left int) bool {
	if s.playing == s.count {
		return false
	}
	next := p.secondWing(s)
	return w.plays(p, &next, left)
}

// loses tries the loss of each unit that stands on a grave.
func (w *soloist) loses(p *part, s *stance, left int) bool {
	for j := 0; s.losses != 0 && j < s.playing; j++ {
		u := s.units[j]
		if losses, ok := p.losses.without(s.losses, u.square()); ok && !p.royal[u>>6] {
			next := *s
			next.losses = losses
			if p.remove(&next, j); w.plays(p, &next, left) {
				return true
			}
		}
	}
	return false
}

// isEscorted lets a rook castle with a king of the other wing, who pays for the move.
func (w *soloist) isEscorted(p *part, s *stance, left int) bool {
	for i := 0; s.split && i < len(p.castlings); i++ {
		st := &p.castlings[i]
		if rook := slices.Index(s.units[:s.playing], st.rook); rook >= 0 && st.rook != st.rookTo && (st.clear|st.from.bit())&(s.occupied|p.walls) == 0 {
			next := *s
			if p.shift(&next, rook, st.rookTo); w.plays(p, &next, left) {
				return true
			}
		}
	}
	return false
}

// moves tries the strides that the market does not rule out.
func (w *soloist) moves(p *part, s *stance, left int, m *market) bool {
	var victims uint64
	for i, sq := range p.captures {
		victims |= uint64(s.captures>>i&1) << sq
	}
	// after holds the shares of the units after each, and before those of the units before.
	var after [mostUnits]shares
	after[max(0, s.count-1)] = nobody
	for j := s.count - 1; j > 0; j-- {
		after[j-1] = after[j]
		after[j-1].join(&m.units[j], s.captures)
	}
	before := nobody
	for j, u := range s.units[:s.playing] {
		others := &after[j]
		others.join(&before, s.captures)
		before.join(&m.units[j], s.captures)
		for i := range p.strides[u] {
			st := &p.strides[u][i]
			if st.clear&(s.occupied|p.walls) != 0 || st.victim&^victims != 0 {
				continue
			}
			captures := s.captures
			if st.victim != 0 {
				captures, _ = p.captures.without(captures, board.Square(bits.TrailingZeros64(st.victim)))
			}
			if st.rook == noPost && !p.affords(m, others, st.to, captures, left-1) {
				continue
			}
			next := *s
			if next.captures = captures; st.rook != noPost {
				if rook := slices.Index(s.units[:s.playing], st.rook); rook >= 0 {
					p.shift(&next, rook, st.rookTo)
				} else if !s.split || s.occupied&st.rook.bit() != 0 {
					continue
				}
			}
			if p.shift(&next, j, st.to); w.plays(p, &next, left-1) {
				return true
			}
		}
	}
	return false
}
