package history

import (
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/captureplan"
)

// step is an uncapture by a pawn, or an unpromotion, or both.
type step struct {
	unmove.Unmove
	side board.Side
	// ready is the pawns when they have made room for it, and after is the skeleton that it leaves.
	ready [2]uint64
	after skeleton
}

type planNode struct {
	step
	parent int32
	// captures counts the uncaptures so far, and byPawns those that have followed the guide.
	captures, byPawns int8
	// files are those of the next capture. An unpromotion can wait until a capture needs it.
	files uint8
}

// planKey leaves out the ranks. Otherwise the search would try all of them before another order of captures.
type planKey struct {
	columns [8]column
	surplus [2][classes]int8
	files   uint8
	byPawns int8
}

// planner is a best-first search on skeletons for the steps that leave no promoted officer, and each pawn on a file of
// its own and on the right side of its opponent. Officers can uncapture the missing pawns afterwards.
type planner struct {
	*retraction
	tree []planNode
	open queue
	seen map[planKey]bool
	// bishops are the homes that become walls when their pawns return.
	bishops uint64
	// preferred is the officers that can stand on any square, in the order in which they are chosen.
	preferred [3]class
	noise     int
	// guide, if there is one, names the files of the captures by pawns, the last one first.
	guide []captureplan.Capture
	// parent is the node that is being expanded, and parentWalls are its walls.
	parent      int32
	parentWalls uint64
}

const allFiles = 0xff

// skeleton counts as present the officers that must be uncaptured behind walls.
func (r *retraction) skeleton(p *unmove.Position) skeleton {
	s := skeleton{pawns: pawnsOf(p)}
	for side := board.White; side <= board.Black; side++ {
		for c, count := range inArray {
			s.surplus[side][c] = -count
		}
		for sq := range bitboard.Squares(p.Side(side) &^ s.pawns[side] &^ p.Units[side].King) {
			s.surplus[side][classOf(p.Units[side].KindAt(uint(sq)), sq)]++
		}
	}
	walls, taken := r.wallsOf(p), r.homes.filled(p)
	for home := range bitboard.Squares(r.homes.shut(walls) &^ taken) {
		owner := r.homes.owner(home)
		inside := p.Of(owner.Side, owner.Kind) & region(owner.Kind, bit(home), walls) &^ taken
		taken |= inside & -inside
		if inside == 0 && owner.Kind != board.King {
			s.surplus[owner.Side][classOf(owner.Kind, home)]++
		}
	}
	return s
}

// plan returns the steps from the present position.
func (r *retraction) plan() ([]step, bool) {
	root := r.skeleton(&r.position)
	if _, possible := root.estimate(); !possible {
		return nil, false
	}
	guide := r.guide(&root)
	steps, found := r.planBy(guide, root)
	if !found && guide != nil {
		return r.planBy(nil, root)
	}
	return steps, found
}

func (r *retraction) planBy(guide []captureplan.Capture, root skeleton) ([]step, bool) {
	p := &r.planner
	if p.seen == nil {
		p.retraction, p.seen = r, map[planKey]bool{}
	}
	clear(p.seen)
	p.tree, p.open = append(p.tree[:0], planNode{step: step{after: root}, files: allFiles}), append(p.open[:0], 0)
	p.bishops, p.noise = r.closingBishops(), 2+r.random.IntN(min(4*r.attempt+1, 24))
	p.guide = guide
	p.preferred = [3]class{rooks, queens, knights}
	r.random.Shuffle(3, func(i, j int) { p.preferred[i], p.preferred[j] = p.preferred[j], p.preferred[i] })
	for least := max(r.nodes-r.patience(), 0); len(p.open) > 0 && r.nodes > least; {
		p.parent = int32(p.open.pop())
		node := p.tree[p.parent]
		key := planKey{node.after.columns(), node.after.surplus, node.files, node.byPawns}
		if p.seen[key] {
			continue
		}
		p.seen[key] = true
		if node.after.isSorted() {
			return p.steps(), true
		}
		p.parentWalls = walls(node.after.pawns, r.position.Unmoved, p.bishops)
		if int(node.byPawns) < len(p.guide) {
			next := &p.guide[node.byPawns]
			node.files &= 1<<(next.From%8) | 1<<(next.To%8)
		}
		p.expand(&node, board.White)
		p.expand(&node, board.Black)
	}
	return nil, false
}

// guide picks a capture plan where promotions leave little choice. It goes without one now and then, since a plan
// does not foresee how the officers get about.
func (r *retraction) guide(s *skeleton) (captures []captureplan.Capture) {
	white, _, _ := s.material(board.White)
	black, _, _ := s.material(board.Black)
	if white+black < 4 && r.attempt%4 != 3 || r.attempt%4 == 2 {
		return nil
	}
	skipped := r.random.IntN(min(r.attempt+1, 30))
	r.nodes -= 200 * (skipped + 1)
	for plan := range captureplan.Plans(&r.position, &r.homes.array, r.patience()/4) {
		captures = slices.Clone(plan.Captures)
		if skipped == 0 {
			break
		}
		skipped--
	}
	if captures == nil {
		r.nodes -= r.patience() / 4
	}
	slices.Reverse(captures)
	return captures
}

func (st *step) follows(c *captureplan.Capture) bool {
	return st.side == c.Side && st.From%8 == c.From%8 && st.To%8 == c.To%8 &&
		(st.Victim == board.Pawn) == (c.Victim == board.Pawn)
}

func (p *planner) steps() (steps []step) {
	for i := p.parent; i != 0; i = p.tree[i].parent {
		steps = append(steps, p.tree[i].step)
	}
	slices.Reverse(steps)
	return steps
}

func (p *planner) expand(node *planNode, side board.Side) {
	s := &node.after
	squares := uint64(node.files) * bitboard.FileA
	for pawn := range bitboard.Squares(s.pawns[side] & squares) {
		p.uncaptureByPawn(*s, side, bit(pawn), squares)
	}
	if promoted, _, _ := s.material(side); promoted > 0 {
		for to := range bitboard.Squares(firstRanks[side.Other()] & squares) {
			p.unpromote(s, side, to, node.files)
		}
	}
}

// uncaptureByPawn adds the uncaptures of a pawn, where it stands and further back.
func (p *planner) uncaptureByPawn(s skeleton, side board.Side, pawn, squares uint64) {
	_, sparePawns, _ := s.material(side.Other())
	for ; pawn&pawnRanks[side] == 0; pawn = bitboard.Ahead(pawn, side.Other()) {
		for from := range bitboard.Squares(bitboard.Beside(bitboard.Ahead(pawn, side.Other())) & squares) {
			u := unmove.Unmove{From: from, To: bitboard.First(pawn), Kind: board.Pawn, Victim: board.Pawn}
			if sparePawns > 0 {
				p.addPawn(s, step{Unmove: u, side: side}, allFiles)
			}
			u.Victim = p.victim(&s, side.Other(), u.To)
			if u.Victim != board.NoKind {
				p.addPawn(s, step{Unmove: u, side: side}, allFiles)
			}
		}
		if !s.stepBack(pawn) {
			return
		}
	}
}

// choices lists the officers for a square. The bishop comes first, because it fits fewer squares.
func (p *planner) choices(sq board.Square) [4]class {
	return [4]class{classOf(board.Bishop, sq), p.preferred[0], p.preferred[1], p.preferred[2]}
}

// victim chooses an officer to be uncaptured: one of the array, or else a promoted one.
func (p *planner) victim(s *skeleton, side board.Side, sq board.Square) board.Kind {
	for _, c := range p.choices(sq) {
		if s.surplus[side][c] < 0 && p.isOpen(kindOf[c], sq, 0) {
			return kindOf[c]
		}
	}
	if _, sparePawns, _ := s.material(side); sparePawns > 0 {
		return board.Knight
	}
	return board.NoKind
}

// isOpen reports whether an officer can get from a square to the middle of the board, or to one of the others.
func (p *planner) isOpen(kind board.Kind, sq board.Square, others uint64) bool {
	goals, walls := middleRanks|others, p.parentWalls
	if bit(sq)&allHomes != 0 {
		walls |= p.tree[p.parent].after.occupied()
	}
	return walls&bit(sq) == 0 && region(kind, bit(sq), walls)&goals != 0
}

func (p *planner) unpromote(s *skeleton, side board.Side, to board.Square, files uint8) {
	u := unmove.Unmove{To: to, Kind: board.Pawn}
	for _, c := range p.choices(to) {
		if s.surplus[side][c] > 0 && p.isOpen(kindOf[c], to, p.position.Of(side, kindOf[c])) {
			u.Promotion = kindOf[c]
			break
		}
	}
	if u.Promotion == board.NoKind {
		return
	}
	behind, file := bitboard.Ahead(bit(to), side.Other()), uint8(1)<<(to%8)
	u.From = bitboard.First(behind)
	if s.occupied()&(uint64(file)*bitboard.FileA) == 0 && p.tree[p.parent].files == allFiles {
		p.addPawn(*s, step{Unmove: u, side: side}, allFiles)
	}
	for _, pair := range [2]uint8{file | file<<1, file | file>>1} {
		if pair != file && pair&^files == 0 {
			p.addPawn(*s, step{Unmove: u, side: side}, pair)
		}
	}
	u.Victim = p.victim(s, side.Other(), to)
	if u.Victim == board.NoKind {
		return
	}
	for u.From = range bitboard.Squares(bitboard.Beside(behind) & (uint64(files) * bitboard.FileA)) {
		p.addPawn(*s, step{Unmove: u, side: side}, allFiles)
	}
}

// addPawn adds a step for each place in the column that the arriving pawn can take.
func (p *planner) addPawn(s skeleton, st step, files uint8) {
	square, side := bit(st.From), st.side
	for ok := s.vacate(square); ok; ok = s.pass(square, side) {
		st.ready, st.after = s.pawns, s
		st.apply()
		p.add(&st, files)
	}
}

func (st *step) apply() {
	s, enemy := &st.after, st.side.Other()
	s.pawns[st.side] ^= bit(st.From)
	if st.Promotion == board.NoKind {
		s.pawns[st.side] ^= bit(st.To)
	} else {
		s.surplus[st.side][classOf(st.Promotion, st.To)]--
	}
	if st.Victim == board.Pawn {
		s.pawns[enemy] ^= bit(st.To)
	} else if st.Victim != board.NoKind {
		s.surplus[enemy][classOf(st.Victim, st.To)]++
	}
}

func (p *planner) add(st *step, files uint8) {
	captures, byPawns := p.tree[p.parent].captures, p.tree[p.parent].byPawns
	if st.Victim != board.NoKind {
		captures++
	}
	if st.Victim != board.NoKind && int(byPawns) < len(p.guide) {
		if !st.follows(&p.guide[byPawns]) {
			return
		}
		byPawns++
	}
	p.nodes--
	walls := walls(st.after.pawns, p.position.Unmoved, p.bishops)
	if walls != p.parentWalls {
		p.shutIn(&st.after, p.homes.shut(walls))
	}
	cost, possible := st.after.estimate()
	if !possible {
		return
	}
	// Walls hinder the officers, so they had better come late.
	rank := 4*cost + 8*int(captures) + 3*bits.OnesCount64(walls) + p.random.IntN(p.noise)
	p.open.push(rank, len(p.tree))
	p.tree = append(p.tree, planNode{*st, p.parent, captures, byPawns, files})
}

// shutIn counts as present the officers whose homes are shut, because no pawn can uncapture them any more.
func (p *planner) shutIn(s *skeleton, shut uint64) {
	var inside [2][classes]int8
	for home := range bitboard.Squares(shut) {
		if owner := p.homes.owner(home); owner.Kind != board.King {
			c := classOf(owner.Kind, home)
			inside[owner.Side][c]++
			s.surplus[owner.Side][c] = max(s.surplus[owner.Side][c], inside[owner.Side][c]-inArray[c])
		}
	}
}
