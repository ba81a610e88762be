package kingfield

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// guided is Bounded with a list of mate positions. Every mate or stalemate within the budget of the diagram has the
// units of one of them, so play goes on only while both sides have the moves for their formations in the same one.
type guided struct {
	*Bounded
	list  *targetList
	bytes int64
	// played counts each side's moves since the diagram, and movers lists who made them. A pass is by Neutral.
	played [board.Neutral + 1]int
	movers []board.Side

	asked   bool
	targets *targets
	matcher matcher
	// credit is how many more steps matching may take. Without any, the king's field is the cheaper bound.
	credit int64
	// caches holds, by side, what its units and a budget have come to.
	caches [2][]prospect
	// scratch is a set of each side's formations, and partners one of the defender's.
	scratch  [2][]uint64
	partners []uint64
}

// prospect is a set of the defender's formations: those that he can take up, or that complete one that the attacker
// can.
type prospect struct {
	key game.Key
	// words is the set from the word start on, without the zeros at its ends.
	words []uint64
	start int
}

const (
	// positionBytes is about what a mate position takes until the list is complete.
	positionBytes = 160
	// These count the positions of the search without the list. Below the least it does not pay, and so many repay
	// following one mate position. An eager bound takes every search for a large one.
	leastSearch       = 1 << 12
	searchPerPosition = 24
	eagerSearch       = 1 << 19
	// Matching may take so many steps for each of those positions, and for each prospect that is asked for.
	stepsPerPosition = 24
	stepsPerProspect = 8
)

// WithMatePositions returns b with those that its position allows within so many moves, if the rules tell enough of
// them and they may pay. The list takes up to about so many bytes, and so does each clone.
func (b *Bounded) WithMatePositions(ctx context.Context, moves [2]int, bytes int64) game.Game {
	if !b.knowsFlaws() || max(moves[0], moves[1]) >= math.MaxUint8 {
		return b
	}
	search := float64(eagerSearch)
	if !b.eager {
		search = min(b.estimateSearch(moves), 1<<40)
	}
	if search < leastSearch {
		return b
	}
	r := request{sharedState: b.sharedState, rules: b.RuleSet, budget: moves}
	b.readUnits()
	r.prepare(&b.sides)
	room := min(bytes/positionBytes, int64(search/searchPerPosition))
	list := newTargetList(ctx, r, int64(search), room)
	return &guided{Bounded: b, list: list, bytes: bytes, credit: int64(search) * stepsPerPosition}
}

// knowsFlaws reports whether the enumerator can tell a flight. It needs the defender's king to stay on the board, as
// he does for mate, and the other king too where a step must not check.
func (b *Bounded) knowsFlaws() bool {
	return b.size <= 64 && b.Holes.IsEmpty() && b.Unknown.IsEmpty() && b.Steps &&
		(b.Stays || b.aim.Goal == problem.Mate) &&
		(!b.MayNotCheck || b.SafeEnemy && b.SureChecks[b.defender] && !b.KingsMayFall && !b.Losses)
}

// estimateSearch guesses the number of positions before the last move, from the moves on offer in a few random lines.
func (b *Bounded) estimateSearch(moves [2]int) float64 {
	const lines = 8
	rng := rand.New(rand.NewPCG(1, 1))
	var offered, turns [2]float64
	var buffer []game.Move
	for range lines {
		plies := 0
		for left := moves; left != [2]int{}; plies++ {
			side := b.ToMove() & 1
			if left[side] == 0 || left[side] < left[side^1]-1 {
				if b.InCheck(side) {
					break
				}
				b.Pass()
				continue
			}
			buffer = b.Moves(buffer[:0])
			if len(buffer) == 0 {
				break
			}
			left[side]--
			offered[side] += float64(len(buffer))
			turns[side]++
			b.Play(buffer[rng.IntN(len(buffer))])
		}
		for range plies {
			b.Undo()
		}
	}
	moves[b.attacker]--
	search := 1.0
	for side, count := range moves {
		// Moves mostly commute, and few units soon run out of positions.
		positions, mobility := 1.0, max(offered[side], 1)/max(turns[side], 1)
		for i := range count {
			positions *= max(min(mobility, 2), mobility/(1+0.6*float64(i)))
		}
		search *= min(positions, math.Pow(100, float64(b.Men(board.Side(side)).Count())))
	}
	return search
}

// Clone implements game.Game.
func (g *guided) Clone() game.Game {
	return &guided{
		Bounded: g.Bounded.Clone().(*Bounded), list: g.list, bytes: g.bytes, credit: g.credit,
		played: g.played, movers: slices.Clone(g.movers),
	}
}

func (g *guided) note(mover board.Side) {
	g.played[mover]++
	g.movers = append(g.movers, mover)
}

// Play implements game.Game.
func (g *guided) Play(m game.Move) {
	g.note(g.ToMove())
	g.Bounded.Play(m)
}

// Pass implements game.Game.
func (g *guided) Pass() {
	g.note(board.Neutral)
	g.Bounded.Pass()
}

// Idle implements game.Game.
func (g *guided) Idle() {
	g.note(board.Neutral)
	g.Bounded.Idle()
}

// Undo implements game.Game.
func (g *guided) Undo() {
	last := len(g.movers) - 1
	g.played[g.movers[last]]--
	g.movers = g.movers[:last]
	g.Bounded.Undo()
}

// isListed reports whether the list is in use, and holds all mate positions within so many more moves.
func (g *guided) isListed(moves [2]int) bool {
	if !g.asked {
		g.asked, g.targets = true, g.list.complete()
		if g.targets != nil {
			g.allocate()
		}
	}
	return g.targets != nil && g.credit > 0 && !g.IsAwaiting() &&
		g.played[0]+moves[0] <= g.list.budget[0] && g.played[1]+moves[1] <= g.list.budget[1]
}

func (g *guided) allocate() {
	words := g.targets.words
	prospects := min(max(g.bytes/int64(2*(8*words[g.defender]+48)), 16), 1<<15)
	for side := range g.caches {
		g.caches[side] = make([]prospect, 1<<(bits.Len64(uint64(prospects))-1))
		g.scratch[side] = make([]uint64, words[side])
	}
	g.partners = make([]uint64, words[g.defender])
}

// MayArrive implements game.Bounder.
func (g *guided) MayArrive(moves [2]int) bool {
	if !g.isListed(moves) {
		return g.Bounded.MayArrive(moves)
	}
	g.readUnits()
	return g.prospectOf(g.attacker, moves).meets(g.prospectOf(g.defender, moves))
}

// Approaches implements game.Bounder. A unit that is captured stays in its side's state, and is counted among those
// that can still be captured, since the opponent's prospect is that before the move.
func (g *guided) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	side := g.ToMove() & 1
	if !g.isListed(moves) || moves[side] == 0 || side == g.attacker && moves[side] == 1 && moves[side^1] == 0 {
		return g.Bounded.Approaches(moves, buffer)
	}
	g.readUnits()
	other := g.prospectOf(side^1, moves)
	moves[side]--
	return g.movesAfterWhich(func() bool { return other.meets(g.prospectOf(side, moves)) }, buffer)
}

func (p *prospect) meets(other *prospect) bool {
	for i := max(p.start, other.start); i < min(p.start+len(p.words), other.start+len(other.words)); i++ {
		if p.words[i-p.start]&other.words[i-other.start] != 0 {
			return true
		}
	}
	return false
}

// prospectOf returns the prospect of a side as it was last read. It lasts until the next one of that side.
func (g *guided) prospectOf(side board.Side, moves [2]int) *prospect {
	state, b, spare := &g.sides[side&1], g.budgetOf(side, moves), math.MaxUint8
	if side == g.defender && g.aim.Goal != problem.Mate && g.Defends {
		spare = g.mostCaptures(moves)
	}
	key := state.key.With(game.KeyOf(1<<33 | uint64(b.moves)<<16 | uint64(spare)<<8 | uint64(b.rebirths)))
	cache := g.caches[side&1]
	p := &cache[key.Lo&uint64(len(cache)-1)]
	g.credit += stepsPerProspect
	if p.key == key {
		return p
	}
	set := g.formationsInReach(side, b, spare)
	if side == g.attacker {
		set = g.partnersOf(set)
	}
	p.key, p.start = key, 0
	for len(set) > 0 && set[len(set)-1] == 0 {
		set = set[:len(set)-1]
	}
	for p.start < len(set) && set[p.start] == 0 {
		p.start++
	}
	p.words = append(p.words[:0], set[p.start:]...)
	return p
}

// formationsInReach returns all formations if like units can take them up in too many ways to try.
func (g *guided) formationsInReach(side board.Side, b budget, spare int) []uint64 {
	m, nodes := &g.matcher, g.sides[side&1].nodes
	m.trie, m.found, m.spare = &g.targets.tries[side&1], g.scratch[side&1], spare
	m.layers, m.distances, m.steps = m.layers[:0], m.distances[:0], 8*len(m.vertices)
	for _, n := range nodes {
		r := g.reach(n)
		m.layers, m.distances = append(m.layers, r.layers[b.rebirths]), append(m.distances, r.tables[b.rebirths])
	}
	clear(m.found)
	allowed := m.steps
	m.visit(0, 1<<len(nodes)-1, b.moves)
	g.credit -= int64(allowed - m.steps)
	if m.steps < 0 {
		for i := range m.found {
			m.found[i] = math.MaxUint64
		}
	}
	return m.found
}

func (g *guided) partnersOf(formations []uint64) []uint64 {
	clear(g.partners)
	for i, word := range formations {
		for bit := range bitboard.Indices(word) {
			partners := g.targets.partners[i<<6|int(bit)]
			g.credit -= int64(len(partners) / 8) // so many take as long as a step
			for _, partner := range partners {
				g.partners[partner>>6] |= 1 << (partner & 63)
			}
		}
	}
	return g.partners
}
