package history

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// retraction is an attempt to take back a whole game.
type retraction struct {
	// nodes is how many are left. No choice depends on it, so more of them only lengthen the same search.
	nodes   int
	attempt int
	random  *rand.Rand
	denied  Denied
	homes   *homes
	// position is where the line has led.
	position unmove.Position
	line     []unmove.Unmove

	planner  planner
	searcher searcher
	before   unmove.Position
	spare    []unmove.Unmove
	array    [1]unmove.Array
}

// patience is the nodes after which a plan or a stage is given up.
func (r *retraction) patience() int { return min(10_000+1000*r.attempt, 300_000) }

func (r *retraction) arrays() unmove.Arrays {
	r.array[0] = r.homes.array
	return r.array[:]
}

func (r *retraction) takeBack(u unmove.Unmove) {
	r.position = r.position.Before(u)
	r.line = append(r.line, u)
}

func (r *retraction) wallsOf(p *unmove.Position) uint64 {
	return walls(pawnsOf(p), p.Unmoved, r.homes.bishops()&r.homes.filled(p))
}

// barriers adds to the walls all other pawns, for a stage in which none moves.
func (r *retraction) barriers() uint64 {
	p := &r.position
	return r.wallsOf(p) | p.Units[board.White].Pawns | p.Units[board.Black].Pawns
}

// closingBishops leaves out the homes that are shut and empty: others can cross them until the bishop is uncaptured.
func (r *retraction) closingBishops() uint64 {
	p, bishops := &r.position, r.homes.bishops()
	return bishops &^ (walls(pawnsOf(p), 0, bishops) &^ r.homes.filled(p))
}

// replans is how often an attempt goes on with a new plan from where a stage has failed.
const replans = 3

func (r *retraction) reachArray() bool {
	if !r.begin() {
		return false
	}
	for range 1 + replans {
		length := len(r.line)
		steps, ok := r.plan()
		if !ok || !r.spoilCastlings() {
			return false
		}
		if r.carryOutAll(steps) && r.openFormation() && r.restoreUnits() {
			return r.loseTempo() && r.finish()
		}
		if len(r.line) == length {
			break
		}
	}
	return false
}

func (r *retraction) carryOutAll(steps []step) bool {
	for i := range steps {
		r.recallKings()
		if !r.carryOut(&steps[i]) {
			return false
		}
	}
	return true
}

// begin takes back what must come before any plan. A position with many officers is seldom a knot.
func (r *retraction) begin() bool {
	pawns := pawnsOf(&r.position)
	officers := bits.OnesCount64(r.position.Occupied() &^ pawns[board.White] &^ pawns[board.Black])
	if r.attempt%2 == 0 || officers > 16 && r.attempt%8 != 7 {
		return r.release()
	}
	return (r.random.IntN(3) > 0 || r.release()) && r.untangle()
}

// release takes back random moves until the officers are free to go back. Later attempts take back some more, since
// the plan knows nothing of units that are in each other's way.
func (r *retraction) release() bool {
	extra := 0
	if r.attempt > 1 && r.random.IntN(2) == 0 {
		extra = r.random.IntN(min(r.attempt, 12))
	}
	var unmoves []unmove.Unmove
	for len(r.line) < 60 {
		p := &r.position
		if len(r.line) >= extra && r.isFree(p) || p.Units == r.homes.start.Units && p.ToMove == board.White {
			return true
		}
		unmoves = p.Unmoves(r.arrays(), unmoves[:0])
		r.random.Shuffle(len(unmoves), func(i, j int) { unmoves[i], unmoves[j] = unmoves[j], unmoves[i] })
		i := -1
		if r.attempt == 0 || r.random.IntN(3) == 0 {
			i = slices.IndexFunc(unmoves, func(u unmove.Unmove) bool { return isReversible(u) && r.isPromising(u) })
		} else if r.random.IntN(2) == 0 {
			i = slices.IndexFunc(unmoves, func(u unmove.Unmove) bool { return !isReversible(u) && r.isPromising(u) })
		}
		if i < 0 {
			i = slices.IndexFunc(unmoves, r.isPromising)
		}
		if i < 0 {
			return false
		}
		r.takeBack(unmoves[i])
	}
	return false
}

// isFree reports whether there is no check, and each side has an officer that can go back.
func (r *retraction) isFree(p *unmove.Position) bool {
	if p.Stepped != 0 || isCheck(p) {
		return false
	}
	for _, u := range p.Unmoves(r.arrays(), nil) {
		if !isReversible(u) {
			continue
		}
		before := p.Before(u)
		r.nodes -= 4
		r.spare = before.Unmoves(r.arrays(), r.spare[:0])
		if !isCheck(&before) && slices.ContainsFunc(r.spare, isReversible) {
			return true
		}
	}
	return false
}

func (r *retraction) isPromising(u unmove.Unmove) bool {
	r.nodes -= 4
	before := r.position.Before(u)
	s := r.skeleton(&before)
	if _, possible := s.estimate(); !possible {
		return false
	}
	r.spare = before.Unmoves(r.arrays(), r.spare[:0])
	return len(r.spare) > 0
}

// spoilCastlings moves a king or a rook for each denied castling of which both stand at home.
func (r *retraction) spoilCastlings() bool {
	for _, pair := range r.denied.pairs(&r.homes.start) {
		spoils := func(u unmove.Unmove) bool { return touched(u)&pair != 0 }
		if pair&^r.homes.filled(&r.position) != 0 || slices.ContainsFunc(r.line, spoils) {
			continue
		}
		if !r.search(stage{
			cost: func(*unmove.Position) int { return 0 },
			ends: func(_ *unmove.Position, u unmove.Unmove) bool { return isReversible(u) && spoils(u) },
		}) {
			return false
		}
	}
	return true
}

// recallKings brings a king back from the enemy's half if the way is open, before more pawns close it.
func (r *retraction) recallKings() {
	p := &r.position
	for side := board.White; side <= board.Black; side++ {
		enemy, king := side.Other(), board.Piece{Side: side, Kind: board.King}
		pawns := p.Units[side].Pawns | p.Units[enemy].Pawns |
			bitboard.Beside(bitboard.Ahead(p.Units[enemy].Pawns, enemy))
		camp := (firstRanks[side] | pawnRanks[side]) &^ pawns
		if bitboard.RankOf(p.King(side), side) < 3 || region(board.King, p.Units[side].King, pawns)&camp == 0 {
			continue
		}
		cost := func(p *unmove.Position) int { return 2 * route(p, king, p.Units[side].King, camp, pawns) }
		r.search(stage{cost: cost})
	}
}

// carryOut brings home the officers that a step would shut out, makes room for it, and takes it back.
func (r *retraction) carryOut(st *step) bool {
	p, bishops := &r.position, r.closingBishops()
	due := r.homes.shut(walls(st.after.pawns, p.Unmoved, bishops)) &^ r.homes.shut(r.wallsOf(p))
	if !r.bringHome(due, false) || !r.search(r.retreat(st.ready, due)) {
		return false
	}
	walls, promotee := r.barriers(), board.Piece{Side: st.side, Kind: st.Promotion}
	return r.search(stage{
		cost: func(p *unmove.Position) int {
			moves := obstacles(p, st)
			if st.Promotion != board.NoKind {
				moves += route(p, promotee, p.Of(st.side, st.Promotion)&^(due&r.homes.filled(p)), bit(st.To), walls)
			}
			return 2*moves + r.homeward(p, due, due, walls)
		},
		ends: func(p *unmove.Position, u unmove.Unmove) bool {
			return u == st.Unmove && p.ToMove != st.side && due&^r.homes.filled(p) == 0
		},
	})
}

// obstacles counts the unit on the square to which a pawn is to go back, and the checks that would forbid that.
func obstacles(p *unmove.Position, st *step) int {
	own, enemy := p.Units[st.side], st.side.Other()
	own.Pawns |= bit(st.From)
	occupied := p.Occupied() | bit(st.From) | bit(st.To)
	if st.Victim == board.NoKind {
		occupied &^= bit(st.To)
	}
	checkers := own.Attackers(st.side, uint(p.King(enemy)), occupied) &^ bit(st.To)
	return 2*bits.OnesCount64(p.Occupied()&bit(st.From)) + bits.OnesCount64(checkers)
}

// homeward estimates the moves that fill the due homes. An officer on a reserved home of its own stays there.
func (r *retraction) homeward(p *unmove.Position, due, reserved, walls uint64) (moves int) {
	if due == 0 {
		return 0
	}
	filled := r.homes.filled(p)
	for home := range bitboard.Squares(due &^ filled) {
		owner := r.homes.owner(home)
		moves += route(p, owner, p.Of(owner.Side, owner.Kind)&^(filled&reserved), bit(home), walls|p.Unmoved)
	}
	return moves
}

// uncapture has an officer leave a victim on one of the squares, while the due homes stay filled.
// A pawn is left by a knight, which no pawn can shut out from its home.
func (r *retraction) uncapture(victim board.Piece, squares, due uint64) bool {
	side, walls, last := victim.Side.Other(), r.barriers(), board.King
	if victim.Kind == board.Pawn {
		last = board.Knight
	}
	return r.search(stage{
		cost: func(p *unmove.Position) int {
			moves := noRoute
			for kind := board.Knight; kind <= last && moves > 0; kind++ {
				checks := attacks(kind, p.Units[victim.Side].King, p.Occupied())
				officer := board.Piece{Side: side, Kind: kind}
				moves = min(moves, route(p, officer, p.Of(side, kind)&^walls, squares&^checks, walls))
			}
			return 2*moves + r.homeward(p, due, due, walls)
		},
		ends: func(p *unmove.Position, u unmove.Unmove) bool {
			return u.Victim == victim.Kind && bit(u.To)&squares != 0 && p.ToMove != side &&
				u.Kind != board.Pawn && u.Kind <= last
		},
	})
}

// restoreUnits brings the officers home, and uncaptures what is missing. The pawns come last, since open files help.
func (r *retraction) restoreUnits() bool {
	p, start := &r.position, &r.homes.start
	stables := start.Units[board.White].Knights | start.Units[board.Black].Knights
	others := allHomes &^ stables
	if !r.bringHome(others, true) || !r.supplyKnights(others) {
		return false
	}
	halves, targets := [2]uint64{bitboard.All >> 32, ^(bitboard.All >> 32)}, pawnsOf(p)
	for side := board.White; side <= board.Black; side++ {
		for targets[side]&^halves[side] != 0 {
			targets[side] = targets[side]&halves[side] | bitboard.Ahead(targets[side]&^halves[side], side.Other())
		}
	}
	if !r.search(r.retreat(targets, others)) {
		return false
	}
	for i := range 16 {
		side, file := board.Side(i%2), bitboard.FileA<<(i/2)
		pawn := board.Piece{Side: side, Kind: board.Pawn}
		if p.Units[side].Pawns&file == 0 && !r.uncapture(pawn, file&halves[side]&^allHomes, others) {
			return false
		}
	}
	return r.bringHome(allHomes, true)
}

func (r *retraction) supplyKnights(due uint64) bool {
	for side := board.White; side <= board.Black; side++ {
		for bits.OnesCount64(r.position.Units[side].Knights) < 2 {
			if !r.uncapture(board.Piece{Side: side, Kind: board.Knight}, ^allHomes, due) {
				return false
			}
		}
	}
	return true
}

// bringHome fills homes, one of each side at a time, and uncaptures the officers that are missing for that.
func (r *retraction) bringHome(homes uint64, planIsDone bool) bool {
	if homes&^r.homes.filled(&r.position) == 0 {
		return true
	}
	mayUncastle := planIsDone && (r.attempt == 0 || r.random.IntN(2) == 0)
	var due uint64
	for _, file := range r.homeOrder() {
		next := homes & (bitboard.FileA << file)
		if next == 0 {
			continue
		}
		reserved := due | next
		if planIsDone {
			reserved = homes
		}
		if !r.supply(next, due, reserved) {
			return false
		}
		walls := r.barriers()
		if !r.search(stage{
			cost: func(p *unmove.Position) int {
				return 2*r.homeward(p, next, reserved, walls) + r.homeward(p, due, reserved, walls)
			},
			allows: func(_ *unmove.Position, u unmove.Unmove) bool { return u.Castles && mayUncastle },
		}) {
			return false
		}
		due |= next
	}
	return true
}

// homeOrder lists the files. The rooks come first, because they have to pass the others.
func (r *retraction) homeOrder() []int {
	turns := [...]int{board.Rook: 0, board.King: 2, board.Queen: 2, board.Bishop: 4, board.Knight: 6}
	var turnOf [8]int
	for file, kind := range r.homes.array {
		turnOf[file] = turns[kind] + r.random.IntN(min(2+r.attempt/2, 5))
	}
	files := []int{0, 7, 1, 6, 2, 5, 3, 4}
	slices.SortStableFunc(files, func(a, b int) int { return turnOf[a] - turnOf[b] })
	return files
}

// supply uncaptures an officer for each of the homes that none can reach.
func (r *retraction) supply(homes, due, reserved uint64) bool {
	p := &r.position
	for home := range bitboard.Squares(homes &^ r.homes.filled(p)) {
		owner := r.homes.owner(home)
		squares := region(owner.Kind, bit(home), r.wallsOf(p))
		if p.Of(owner.Side, owner.Kind)&squares&^(r.homes.filled(p)&reserved&^bit(home)) != 0 {
			continue
		}
		squares = region(owner.Kind, bit(home), r.barriers())
		if owner.Kind == board.King || !r.uncapture(owner, squares&^due, due) {
			return false
		}
	}
	return true
}

func isPawnStep(u unmove.Unmove) bool {
	return u.Kind == board.Pawn && u.Victim == board.NoKind && u.Promotion == board.NoKind
}

// retreat is the stage that takes the pawns straight back to the targets, while the due homes stay filled.
func (r *retraction) retreat(targets [2]uint64, due uint64) stage {
	walls := r.wallsOf(&r.position)
	return stage{
		cost: func(p *unmove.Position) (cost int) {
			officers := p.Occupied() &^ p.Units[board.White].Pawns &^ p.Units[board.Black].Pawns
			for side := board.White; side <= board.Black; side++ {
				moves, way, ok := retreats(p.Units[side].Pawns, targets[side], side)
				if !ok {
					return -1
				}
				inTheWay := way&officers | bitboard.Beside(bitboard.Ahead(way, side))&p.Units[side.Other()].King
				cost += 3*moves + 2*bits.OnesCount64(inTheWay)
			}
			return cost + r.homeward(p, due, due, walls)
		},
		allows: func(_ *unmove.Position, u unmove.Unmove) bool { return isPawnStep(u) },
	}
}

// parityCost is high if the shortest way to the array would leave Black to move.
func (r *retraction) parityCost(p *unmove.Position, officerMoves int) int {
	white, _, _ := retreats(p.Units[board.White].Pawns, pawnRanks[board.White], board.White)
	black, _, _ := retreats(p.Units[board.Black].Pawns, pawnRanks[board.Black], board.Black)
	return (white + black + officerMoves + int(p.ToMove)) % 2 * 6
}

// loseTempo mends the parity by a single step or a triangulation, while the pawns still leave room for one.
func (r *retraction) loseTempo() bool {
	walls := r.wallsOf(&r.position)
	return r.search(stage{
		cost: func(p *unmove.Position) int {
			moves := r.homeward(p, allHomes, allHomes, walls)
			return moves + r.parityCost(p, moves)
		},
		allows: func(_ *unmove.Position, u unmove.Unmove) bool { return isPawnStep(u) },
	})
}

// finish takes the pawns home when the officers are there.
func (r *retraction) finish() bool {
	st := r.retreat(pawnRanks, 0)
	pawnCost := st.cost
	st.cost = func(p *unmove.Position) int {
		moves := r.homeward(p, allHomes, allHomes, r.wallsOf(p))
		return pawnCost(p) + 2*moves + r.parityCost(p, moves)
	}
	return r.search(st)
}
