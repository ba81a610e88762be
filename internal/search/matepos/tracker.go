package matepos

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
)

// tracker follows the line that an engine plays, and knows the mate positions that are in reach along it.
type tracker struct {
	*sharedState
	engine engine
	plies  []ply
	now    int
	router *router
}

// engine is what a tracker asks of the game that it follows.
type engine interface {
	describe(game.Move) orthodox.Description
	// Unmoved and Mobility are as in the kernel. Unmoved may give too many.
	Unmoved(ago int) uint64
	Mobility(ago int) [2]int
}

// Config says which mate positions to list, and with what means.
type Config struct {
	Aim game.Aim
	// Memory is about how many bytes the mate positions may take.
	Memory  int64
	Threads int
	// Eager enumerates wherever it can, whatever that costs. Tests need that for small positions.
	Eager bool
}

// sharedState is what the clones of a game share.
type sharedState struct {
	ctx    context.Context
	config Config
	holes  uint64
	tables *tableCache

	mu   sync.Mutex
	root *targetList
}

// ply is what the tracker knows of one position of the line. It is worked out when it is asked for,
// and stays valid while the moves up to it are the same.
type ply struct {
	move game.Move // zero for a pass
	side board.Side
	// updated says that the position is up to date.
	updated bool
	numberedPosition
	// What the move did: its unit and where that stood, the unit captured or maxUnits, and the rook in castling.
	mover, victim, rook uint8

	// The targets in reach within budget, if the list is set. Where it is not complete, none is known.
	list    *targetList
	budget  [2]int
	targets []target
	// indexed says that the targets are also filed: those with a move to spare for the side to move, and
	// the others under each unit that they want moved.
	indexed bool
	loose   []target
	tight   [maxUnits][]filed
	// wanted holds, by square of departure, where those moves may go.
	wanted [64]uint64
	own    []target
}

// positionBytes is about what a mate position takes during the enumeration, and in the lists of a line.
const positionBytes = 448

// newTracker fails for other goals than mate and stalemate, without the defender's king, and with more
// units than a game of chess has.
func newTracker(ctx context.Context, g game.Game, config Config) (tracker, bool) {
	aim := config.Aim
	root, units, hasKing := ply{updated: true, side: g.ToMove().Other()}, 0, false
	for sq := range board.Square(64) {
		piece := g.At(sq)
		if piece.IsEmpty() {
			continue
		}
		if units == maxUnits {
			return tracker{}, false
		}
		root.alive[piece.Side] |= 1 << units
		root.set(uint(units), piece.Kind, uint(sq))
		units++
		hasKing = hasKing || piece.Is(aim.Side.Other(), board.King)
	}
	s := &sharedState{ctx: ctx, config: config, tables: newTableCache()}
	return tracker{sharedState: s, plies: []ply{root}}, hasKing &&
		(aim.Goal == problem.Mate || aim.Goal == problem.Stalemate)
}

func (p *ply) set(u uint, kind board.Kind, sq uint) {
	p.kinds[u%maxUnits], p.places[u%maxUnits], p.unitAt[sq&63] = kind, uint8(sq), uint8(u)
	if kind == board.Pawn {
		p.places[u%maxUnits] += asPawn
	}
}

func (t *tracker) clone() tracker {
	c := tracker{sharedState: t.sharedState, plies: make([]ply, t.now+1), now: t.now}
	for i := range c.plies {
		c.plies[i].move, c.plies[i].side = t.plies[i].move, t.plies[i].side
	}
	c.plies[0].updated, c.plies[0].numberedPosition = true, t.plies[0].numberedPosition
	return c
}

func (t *tracker) deeper(m game.Move, side board.Side) {
	t.now++
	if t.now+1 >= len(t.plies) {
		t.plies = append(t.plies, ply{}, ply{})
	}
	if p := &t.plies[t.now]; p.move != m || !p.updated {
		p.move, p.side, p.updated, p.list = m, side, false, nil
		t.plies[t.now+1].updated = false
	}
}

// Aim implements game.Bounder.
func (t *tracker) Aim() game.Aim { return t.config.Aim }

func (t *tracker) update(at int) *ply {
	p := &t.plies[at]
	if p.updated {
		return p
	}
	before := t.update(at - 1)
	p.numberedPosition = before.numberedPosition
	p.updated, p.victim, p.rook = true, maxUnits, maxUnits
	if p.move == 0 {
		return p
	}
	m := t.engine.describe(p.move)
	p.mover = before.unitAt[m.From&63]
	switch v := before.unitAt[m.Victim&63] % maxUnits; {
	case before.square(uint(v)) != m.Victim:
	case before.alive[p.side&1^1]>>v&1 != 0:
		p.victim = v
		p.alive[p.side&1^1] &^= 1 << v
	case before.alive[p.side&1]>>v&1 != 0: // castling
		p.rook = v
		p.set(uint(v), board.Rook, m.To&56+rookFile(m.To))
	}
	p.set(uint(p.mover), m.Kind, m.To)
	return p
}

// rookFile returns where the rook goes when the king castles to a square.
func rookFile(king uint) uint {
	if king&7 == 2 {
		return 3
	}
	return 5
}

// targetsAt brings the targets of a ply up to date for a budget. They come from those of the ply before, or are
// enumerated afresh where those took too much memory.
func (t *tracker) targetsAt(at int, budget [2]int) *ply {
	p := t.update(at)
	if p.serves(budget[0], budget[1]) {
		return p
	}
	p.budget, p.indexed = budget, false
	if at == 0 {
		p.list = t.rootTargets(budget)
		p.targets = p.list.targets
		return p
	}
	before := t.targetsBefore(at, budget)
	switch {
	case before.list.complete && p.move == 0:
		p.list, p.own = before.list, append(p.own[:0], before.targets...)
		p.targets = p.own
	case before.list.complete:
		p.list = before.list
		t.follow(before, p, budget[p.side&1], budget[t.config.Aim.Side&1], math.MaxInt)
		p.targets = p.own
	case p.move == 0 || before.list.room.Load() >= 0:
		p.list = before.list
	default:
		p.list = t.newTargetList(at, budget)
		if p.list != notEnumerated {
			p.list.enumerate(t.ctx)
		}
		p.targets = p.list.targets
	}
	return p
}

// targetsBefore is targetsAt for the ply before, whose budget includes the move from there.
func (t *tracker) targetsBefore(at int, budget [2]int) *ply {
	white, black := budget[board.White], budget[board.Black]
	if p := &t.plies[at]; p.move != 0 {
		white, black = white+int(p.side^1), black+int(p.side)
	}
	if before := &t.plies[at-1]; before.updated && before.serves(white, black) {
		return before
	}
	return t.targetsAt(at-1, [2]int{white, black})
}

// serves reports whether the targets are known for a budget of at least so many moves.
func (p *ply) serves(white, black int) bool {
	return p.list != nil && p.budget[board.White] >= white && p.budget[board.Black] >= black
}

var notEnumerated = new(targetList)

func (t *tracker) rootTargets(budget [2]int) *targetList {
	t.mu.Lock()
	list := t.root
	if list == nil || list == notEnumerated || list.budget[0] < budget[0] || list.budget[1] < budget[1] {
		list = t.newTargetList(0, budget)
		t.root = list
		// The other threads may be waiting for a task.
		for ; list != notEnumerated && list.workers < t.config.Threads-1; list.workers++ {
			go list.assist(t.ctx)
		}
	}
	t.mu.Unlock()
	if list != notEnumerated {
		list.enumerate(t.ctx)
	}
	return list
}

// The enumeration may cost a share of what the search without it would. Below the least it does not pay.
const (
	enumerationShare = 1.0 / 16
	leastSearch      = 1 << 13
)

func (t *tracker) newTargetList(at int, budget [2]int) *targetList {
	attacker := t.config.Aim.Side & 1
	search := 1.0
	for side, mobility := range t.engine.Mobility(t.now - at) {
		moves := budget[side]
		if side == int(attacker) {
			moves--
		}
		// Moves mostly commute, and few units soon run out of positions.
		units := float64(bits.OnesCount32(t.plies[at].alive[side]))
		positions := 1.0
		for i := range moves {
			positions *= max(2, max(float64(mobility), 4*units)/float64(i+1)*1.5)
		}
		search *= min(positions, math.Pow(100, units))
	}
	if t.config.Eager {
		search = math.Inf(1)
	}
	if search < leastSearch {
		return notEnumerated
	}
	list := &targetList{request: request{
		numberedPosition: t.plies[at].numberedPosition, tableCache: t.tables,
		stalemate: t.config.Aim.Goal == problem.Stalemate,
		attacker:  attacker, defender: attacker.Other(), budget: budget, castling: t.engine.Unmoved(t.now - at),
		holes: t.holes,
	}}
	list.stepsLeft.Store(int64(min(search*enumerationShare, 1<<40)))
	room := t.config.Memory / positionBytes
	if at > 0 {
		room /= int64(t.config.Threads) // each thread lists its own
	}
	list.room.Store(room)
	return list
}

// MayArrive implements game.Bounder. It looks only for one target, since the table may yet spare the search the rest.
func (t *tracker) MayArrive(moves [2]int) bool {
	if p := t.update(t.now); p.list == nil && p.move != 0 {
		if before := t.targetsBefore(t.now, moves); before.list.complete {
			t.follow(before, p, moves[p.side&1], moves[t.config.Aim.Side&1], 1)
			return len(p.own) > 0
		}
	}
	p := t.targetsAt(t.now, moves)
	return !p.list.complete || slices.ContainsFunc(p.targets, func(mate target) bool {
		return int(mate.costs[0]) <= moves[0] && int(mate.costs[1]) <= moves[1] &&
			int(mate.captured) <= moves[t.config.Aim.Side&1]
	})
}

// leastRouted is the least number of moves left that repays the test of the routes.
const leastRouted = 2

// wanted returns, by square of departure, where the side to move may go, or nil if anywhere. It fails if no mate
// position is in reach. A mate position that leaves a side no move to spare needs one that shortens a distance.
func (t *tracker) wanted(side board.Side, moves [2]int) (*[64]uint64, bool) {
	p := t.targetsAt(t.now, moves)
	if !p.list.complete {
		return nil, true
	}
	if !p.indexed {
		if t.router == nil {
			t.router = &router{tables: t.tables}
		}
		if p.budget[0]+p.budget[1] >= leastRouted {
			t.router.dropBlocked(p, side)
		}
		t.index(p, side&1)
	}
	if len(p.targets) == 0 {
		return nil, false
	}
	if len(p.loose) > 0 {
		return nil, true
	}
	return &p.wanted, true
}
