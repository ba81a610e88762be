package strategy

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// placements returns those of both sides after each ply of the game.
func (r *record) placements(p *pairSearch, s *inventory) (all [][2]placement) {
	add := func() { all = append(all, [2]placement{p.states[0].pack(), p.states[1].pack()}) }
	add()
	for ply, m := range r.moves {
		us, them := &p.states[m.Piece.Side], &p.states[m.Piece.Side.Other()]
		us.play(move{unitOf(s.sides[us.side], r.origins[ply][0]), m.From, m.To, m.Castles ||
			m.IsCapture() || m.Promotion != board.NoKind})
		if m.IsCapture() {
			victim := unitOf(s.sides[them.side], r.origins[ply][1])
			them.leave(victim)
			them.mobile &^= 1 << victim
		}
		add()
	}
	return all
}

// refutedMoves counts the moves of a side to empty squares after which a pattern does not let it finish.
func refutedMoves(p *patterns, pattern []uint64, left int, occupied uint64) (refuted int) {
	before := p.us.totals
	for _, m := range p.us.moves(nil, occupied) {
		st := p.us.play(m)
		after := p.us.pack()
		q := probe{patterns: p}
		q.set(&after, left-1)
		if !m.does && p.us.canSpend() && !q.affords(pattern) {
			refuted++
		}
		p.us.takeBack(m, st, &before)
	}
	return refuted
}

func TestPatternsAllowEveryPositionOfAPlayedGame(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(scatter.Seed(), 7))
	facts := transposition.New(16 << 20)
	var checked, refuted, shielded int
	for range scatter.Count(150) {
		r := randomGame(rng, 8+rng.IntN(30))
		s := newInventory(&r.Question, r.Starts[0])
		if s.unfit {
			continue
		}
		b := &breadthFirst{pairSearch: &pairSearch{table: facts, halt: new(atomic.Bool)}, plies: r.Plies}
		for side, c := range s.sides {
			own, _ := r.strategyOf(c)
			b.states[side].load(c, &own, false)
		}
		s.settle(&b.states[0], &b.states[1])
		played := r.placements(b.pairSearch, s)
		b.start = played[0]
		for side := range b.states {
			b.reopen()
			us, them := &b.states[side], &b.states[side^1]
			p, first := newPatterns(us, them, rng.IntN(4) > 0), r.Plies
			for ply := r.Plies; ply >= 0; ply -= 3 {
				opponent := b.listOpponent(them, played[ply][them.side:them.side+1], ply, 300)
				if opponent == nil {
					break
				}
				p.opponent, first = opponent, ply
			}
			p.fill(b.mover)
			for ply := first; ply <= r.Plies; ply++ {
				_, pattern := p.ofColumns(ply, played[ply][them.side:them.side+1])
				left := b.left(ply)
				if b.mover(ply) != us.side {
					left = b.left(ply + 1)
				}
				occupied := us.unpack(&played[ply][side], left) | them.occupiedIn(&played[ply][them.side])
				q := probe{patterns: p}
				q.set(&played[ply][side], left)
				if q.addDetours(pattern, groupCost{}).free > us.free || !q.affords(pattern) {
					t.Fatalf("%s cannot finish from ply %d: %s", us.side, ply, r)
				}
				checked++
				if unshielded, _ := p.parts(pattern, len(p.classes)-1); q.spareMoves(unshielded) < 0 {
					shielded++
				}
				if b.mover(ply) != us.side {
					refuted += refutedMoves(p, pattern, left, occupied)
				}
			}
		}
	}
	t.Log(checked, refuted, shielded)
	if checked < 300 || refuted < 5 || shielded < 5 {
		t.Errorf("only %d positions were checked, %d with a shield, and %d others refuted", checked, shielded, refuted)
	}
}
