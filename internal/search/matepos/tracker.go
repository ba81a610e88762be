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
	// wary says that mate positions often do not pay in this kind of play.
	wary   bool
	payoff payoff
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
	// Compelled says that the play ends only where every move of the attacker reaches the aim, as in a selfmate.
	Compelled bool
	// Parries says that a side moves only when in check, which makes the search smaller than its budget suggests.
	Parries [2]bool
	// Budget is the most moves of each side in the whole play.
	Budget [2]int
	// Memory is about how many bytes the mate positions may take.
	Memory  int64
	Threads int
	// Eager enumerates wherever it can, whatever that costs. Tests need that for small positions.
	Eager bool
}

func (c *Config) isHelpSelf() bool {
	return c.Compelled && c.Budget[c.Aim.Side&1] > 1 && c.Parries == [2]bool{}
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
	// played counts the moves of each side up to here.
	played [2]int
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
	wary := !config.Eager && (config.isHelpSelf() || config.Parries != [2]bool{})
	return tracker{sharedState: s, plies: []ply{root}, wary: wary}, hasKing &&
		(aim.Goal == problem.Mate || aim.Goal == problem.Stalemate)
}

func (p *ply) set(u uint, kind board.Kind, sq uint) {
	p.kinds[u%maxUnits], p.places[u%maxUnits], p.unitAt[sq&63] = kind, uint8(sq), uint8(u)
	if kind == board.Pawn {
		p.places[u%maxUnits] += asPawn
	}
}

func (t *tracker) clone() tracker {
	c := tracker{sharedState: t.sharedState, plies: make([]ply, t.now+1), now: t.now, wary: t.wary}
	for i := range c.plies {
		c.plies[i].move, c.plies[i].side, c.plies[i].played = t.plies[i].move, t.plies[i].side, t.plies[i].played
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
		before := &t.plies[t.now-1]
		p.played[0], p.played[1] = before.played[0], before.played[1]
		if m != 0 {
			p.played[side&1]++
		}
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

// pays reports whether to follow mate positions at all. In helpselfmates and parry series they are often too many, so
// they are enumerated at once, and the search is spared the tracker if that fails.
func (t *tracker) pays() bool { return !t.wary || t.rootTargets(t.config.Budget).complete }

// The enumeration may cost a share of what the search without it would. Below the least it does not pay.
const (
	enumerationShare = 1.0 / 16
	leastSearch      = 1 << 13
	// A wary tracker halves the share, and wants each mate position to stand against so many nodes. It always tries
	// the few steps that cost next to nothing.
	nodesPerPosition           = 600
	leastSteps, leastPositions = 1 << 13, 64
)

// parryGrowth is about how much each move of a side that only parries adds to the search.
const parryGrowth = 1.1

// searchSize estimates the nodes of the search without mate positions.
func (t *tracker) searchSize(at int, budget [2]int) float64 {
	// Units gain moves as play goes on. The estimate is lower where mate positions help less.
	search, leastMoves := 1.0, 4.0
	if t.config.isHelpSelf() {
		leastMoves = 2
	}
	for side, mobility := range t.engine.Mobility(t.now - at) {
		moves := budget[side]
		// The last move is found without a search, and so is the one that compels it.
		if side == int(t.config.Aim.Side) || t.config.isHelpSelf() {
			moves--
		}
		// Moves mostly commute, and few units soon run out of positions.
		units := float64(bits.OnesCount32(t.plies[at].alive[side]))
		positions := 1.0
		for i := range moves {
			if t.config.Parries[side] {
				positions *= parryGrowth
			} else {
				positions *= max(2, max(float64(mobility), leastMoves*units)/float64(i+1)*1.5)
			}
		}
		search *= min(positions, math.Pow(100, units))
	}
	return search
}

func (t *tracker) newTargetList(at int, budget [2]int) *targetList {
	attacker, search := t.config.Aim.Side&1, t.searchSize(at, budget)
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
		holes: t.holes, compelled: t.config.Compelled && t.config.Aim.Goal == problem.Mate,
	}}
	steps, room := min(search*enumerationShare, 1<<40), t.config.Memory/positionBytes
	if t.wary {
		steps, room = max(leastSteps, steps/2), int64(min(float64(room), max(leastPositions, search/nodesPerPosition)))
	}
	list.stepsLeft.Store(int64(steps))
	if at > 0 {
		room /= int64(t.config.Threads) // each thread lists its own
	}
	list.room.Store(room)
	return list
}

// goesWithout reports whether mate positions have been given up for the whole search, so that no ply need be updated.
func (t *tracker) goesWithout(white, black int) bool {
	root, played := &t.plies[0], &t.plies[t.now].played
	return root.serves(white+played[0], black+played[1]) && !root.list.complete && root.list.room.Load() >= 0
}

func (t *tracker) isPaused() bool { return t.wary && t.payoff.isPaused() }

// MayArrive implements game.Bounder. It looks only for one target, since the table may yet spare the search the rest.
func (t *tracker) MayArrive(moves [2]int) bool {
	if t.goesWithout(moves[0], moves[1]) || t.isPaused() {
		return true
	}
	if p := t.update(t.now); p.list == nil && p.move != 0 {
		if before := t.targetsBefore(t.now, moves); before.list.complete {
			t.follow(before, p, moves[p.side&1], moves[t.config.Aim.Side&1], 1)
			t.payoff.cut += 1 - len(p.own)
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
	if t.goesWithout(moves[0], moves[1]) || t.isPaused() {
		return nil, true
	}
	p := t.targetsAt(t.now, moves)
	if !p.list.complete {
		return nil, true
	}
	if !p.indexed {
		if t.router == nil {
			t.router = &router{tables: t.tables, eager: t.config.Eager}
		}
		if p.budget[0]+p.budget[1] >= leastRouted {
			t.router.dropBlocked(p, side)
		}
		t.index(p, side&1)
	}
	if len(p.loose) > 0 {
		return nil, true
	}
	t.payoff.cut++
	return &p.wanted, len(p.targets) > 0
}
