package proofgame

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// The bound in this file serves the help search. It loses nothing, because each of its tests counts
// only what every game to the diagram must do: a move captures at most one unit and, castling apart,
// moves one; each square of the diagram is filled by a unit of its own; and that unit gets there along
// edges of the graph, with no more captures than there are enemy units to spare. Checks and all
// obstructions but the walls are ignored, and units that are to be captured cost nothing.

// troop is the units of one side: set i holds those whose Kind has bit i.
type troop [3]uint64

func (t *troop) all() uint64 { return t[0] | t[1] | t[2] }

func (t *troop) toggle(sq board.Square, kind board.Kind) {
	for i := range t {
		t[i] ^= uint64(kind>>i&1) << (sq & 63)
	}
}

func (t *troop) kindOn(sq board.Square) board.Kind {
	return board.Kind(t[0]>>sq&1 | t[1]>>sq&1<<1 | t[2]>>sq&1<<2)
}

func (t *troop) pawns() uint64 { return t[0] &^ (t[1] | t[2]) }

// Harbour is a diagram on the orthodox board, prepared for the bound. It serves any number of starts.
type Harbour struct {
	diagram *board.Diagram
	defined [2]troop
	// owned holds the squares that each side must fill, and occupied adds those of either colour.
	owned    [2]uint64
	occupied uint64
	charts   map[[3]uint64]*seaChart
}

// NewHarbour prepares a diagram.
func NewHarbour(diagram *board.Diagram) *Harbour {
	h := &Harbour{diagram: diagram, charts: map[[3]uint64]*seaChart{}}
	for sq, unit := range diagram.Units() {
		if h.occupied |= bit(sq); unit.Side == board.AnySide {
			continue
		}
		if h.owned[unit.Side] |= bit(sq); unit.Kind != board.AnyKind {
			h.defined[unit.Side].toggle(sq, unit.Kind)
		}
	}
	return h
}

// settled returns the squares on which a side has the very unit that the diagram shows.
func (h *Harbour) settled(side board.Side, t *troop) uint64 {
	d := &h.defined[side&1]
	return d.all() &^ ((d[0] ^ t[0]) | (d[1] ^ t[1]) | (d[2] ^ t[2]))
}

// unfilled returns the squares that a side has yet to fill.
func (h *Harbour) unfilled(side board.Side, t *troop) uint64 {
	return h.owned[side&1] &^ (h.settled(side, t) | t.all()&^h.defined[side&1].all())
}

// mostPawnCaptures is as many as a pawn has moves.
const mostPawnCaptures = 6

// berth gives the moves in which a unit of one side fills one square of the diagram, by where it stands.
type berth struct {
	officer [board.King + 1][64]uint8
	// pawn is indexed by the most captures allowed, and includes the moves after a promotion.
	pawn [mostPawnCaptures + 1][64]uint8
}

// seaChart has the berths for one set of walls, by side and square.
type seaChart [2][64]*berth

func (h *Harbour) chart(walls uint64, barred [2]uint64) *seaChart {
	key := [3]uint64{walls, barred[0], barred[1]}
	if h.charts[key] == nil {
		c, g := new(seaChart), newGraph(walls, barred)
		for sq, shown := range h.diagram.Units() {
			for side := board.White; side <= board.Black; side++ {
				if shown.Side != side.Other() {
					c[side][sq] = newBerth(g, side, sq, shown)
				}
			}
		}
		h.charts[key] = c
	}
	return h.charts[key]
}

func newBerth(g *graph, side board.Side, target board.Square, shown board.Piece) *berth {
	b := new(berth)
	var nowhere [64]uint8
	for sq := range nowhere {
		nowhere[sq] = far
	}
	promoted := nowhere
	for kind := board.Knight; kind <= board.King; kind++ {
		b.officer[kind] = nowhere
		if unit := (board.Piece{Side: side, Kind: kind}); shown.Admits(unit) {
			b.officer[kind] = g.to(destination{Piece: unit, square: target}).from
		}
		for sq := range squares(lastRank(side)) {
			if kind != board.King {
				promoted[sq] = min(promoted[sq], b.officer[kind][sq])
			}
		}
	}
	for captures := range b.pawn {
		moves := &b.pawn[captures]
		if *moves = nowhere; shown.Admits(board.Piece{Side: side, Kind: board.Pawn}) {
			moves[target] = 0
		}
		follow := func(from board.Square, edges uint64, onward *[64]uint8) {
			for to := range squares(edges) {
				if bit(to)&lastRank(side) != 0 {
					onward = &promoted
				}
				moves[from] = min(moves[from], onward[to]+1)
			}
		}
		// A pawn only advances, so one pass from the far rank back finds all distances.
		for i := range board.Square(64) {
			from := i ^ 56*board.Square(side.Other())
			if follow(from, g.quiet[side][board.Pawn][from], moves); captures > 0 {
				follow(from, g.captures[side][board.Pawn][from], &b.pawn[captures-1])
			}
		}
	}
	return b
}

// Piloted is a game.Destined that is also a game.Pilot.
type Piloted struct {
	game.Game
	seeker   game.Seeker // or nil
	confined *Confined   // the Game, if it has constraints

	harbour   *Harbour
	chart     *seaChart
	castlings [2][]castlingMove
	plies     []muster

	memos  []musterMemo
	misses int
	matrix *costMatrix
}

// muster is the position as the bound sees it.
type muster struct {
	troops [2]troop
	// rights has bit i set while a side may play the ith of its castlings.
	rights [2]uint8
}

// Pilot returns g, which is in the position start, with the diagram as its destination. Only one
// goroutine may call it at a time.
func (h *Harbour) Pilot(g game.Game, start *board.Setup) *Piloted {
	walls, barred := findWalls(start, h.diagram)
	p := &Piloted{harbour: h, chart: h.chart(walls, barred), plies: make([]muster, 1)}
	p.use(g)
	for sq, unit := range start.Units() {
		p.now().troops[unit.Side].toggle(sq, unit.Kind)
	}
	for side := board.White; side <= board.Black; side++ {
		p.castlings[side] = slices.DeleteFunc(castlings(start, side), func(c castlingMove) bool { return c.path()&walls != 0 })
		p.now().rights[side] = 1<<len(p.castlings[side]) - 1
	}
	return p
}

func (p *Piloted) use(g game.Game) {
	p.Game = g
	p.seeker, _ = g.(game.Seeker)
	p.confined, _ = g.(*Confined)
}

func (p *Piloted) now() *muster { return &p.plies[len(p.plies)-1] }

// Clone implements game.Game.
func (p *Piloted) Clone() game.Game {
	clone := &Piloted{harbour: p.harbour, chart: p.chart, castlings: p.castlings, plies: slices.Clone(p.plies)}
	clone.use(p.Game.Clone())
	return clone
}

// Play implements game.Game.
func (p *Piloted) Play(code game.Move) {
	p.Game.Play(code)
	p.plies = append(p.plies, *p.now())
	now, m := p.now(), p.Last()
	if m.IsPass() {
		return
	}
	own, arriving := &now.troops[m.Piece.Side&1], m.Piece.Kind
	if m.Promotion != board.NoKind {
		arriving = m.Promotion
	}
	own.toggle(m.From, m.Piece.Kind)
	own.toggle(m.To, arriving)
	if m.IsCapture() {
		now.troops[m.Captured.Side&1].toggle(m.CapturedOn, m.Captured.Kind)
	}
	if m.Castles {
		own.toggle(m.RookFrom, board.Rook)
		own.toggle(m.RookTo, board.Rook)
	}
	for side, rights := range now.rights {
		for ; rights != 0; rights &= rights - 1 {
			i := bits.TrailingZeros8(rights)
			if c := &p.castlings[side][i]; (bit(c.kingFrom)|bit(c.rookFrom))&(bit(m.From)|bit(m.To)) != 0 {
				now.rights[side] &^= 1 << i
			}
		}
	}
}

// Pass implements game.Game.
func (p *Piloted) Pass() {
	p.Game.Pass()
	p.plies = append(p.plies, *p.now())
}

// Undo implements game.Game.
func (p *Piloted) Undo() {
	p.Game.Undo()
	p.plies = p.plies[:len(p.plies)-1]
}

// Arrived implements game.Destined.
func (p *Piloted) Arrived() bool {
	h, white, black := p.harbour, &p.now().troops[board.White], &p.now().troops[board.Black]
	return white.all()|black.all() == h.occupied && h.unfilled(board.White, white)|h.unfilled(board.Black, black) == 0 &&
		(p.confined == nil || p.confined.Arrived())
}

// captures returns the least and the most captures that each side has yet to make, and those of both
// together. The least and the most differ only where the diagram leaves colours open.
func (p *Piloted) captures() (least, most [2]int, total int) {
	h, now := p.harbour, p.now()
	for side := range 2 {
		most[side] = bits.OnesCount64(now.troops[side^1].all()) - bits.OnesCount64(h.owned[side^1])
	}
	open := bits.OnesCount64(h.occupied &^ (h.owned[0] | h.owned[1]))
	total = most[0] + most[1] - open
	return [2]int{most[0] - open, most[1] - open}, [2]int{min(most[0], total), min(most[1], total)}, total
}

// Approaches implements game.Pilot.
func (p *Piloted) Approaches(moves [2]int, buffer []game.Move) []game.Move {
	side := p.ToMove()
	if least, _, total := p.captures(); p.seeker != nil && (least[side] >= moves[side] || total >= moves[0]+moves[1]) {
		return p.seeker.Candidates(problem.Goal{Kind: problem.Capture}, buffer)
	}
	return p.Moves(buffer)
}

// jointMoves is the least play for which an assignment of both sides together costs less than the search.
const jointMoves = 3

// MayArrive implements game.Pilot. The cheap tests come first.
func (p *Piloted) MayArrive(moves [2]int) bool {
	h, now := p.harbour, p.now()
	least, most, total := p.captures()
	if most[0] < 0 || most[1] < 0 || least[0] > moves[0] || least[1] > moves[1] || total > moves[0]+moves[1] {
		return false
	}
	var fills [2]int // a move fills one square, and a castling two
	for side := board.White; side <= board.Black; side++ {
		fills[side] = moves[side] + min(int(now.rights[side]), moves[side], 1)
		if t := &now.troops[side]; bits.OnesCount64(h.unfilled(side, t)) > fills[side] ||
			bits.OnesCount64(t.pawns()) < bits.OnesCount64(h.defined[side].pawns()) {
			return false
		}
	}
	if bits.OnesCount64(h.occupied&^(now.troops[0].all()|now.troops[1].all())) > fills[0]+fills[1] ||
		p.confined != nil && !p.confined.mayKeep(moves) {
		return false
	}
	// The side that has just moved is the likelier to have strayed.
	mover := p.ToMove().Other()
	if p.needs(mover, most[mover]) > moves[mover] || p.needs(mover.Other(), most[mover.Other()]) > moves[mover.Other()] {
		return false
	}
	return h.occupied == h.owned[0]|h.owned[1] || moves[0]+moves[1] < jointMoves || p.bothFit(most, moves[0]+moves[1])
}

// Obstacle says why MayArrive is false.
func (p *Piloted) Obstacle(moves [2]int) string {
	least, most, _ := p.captures()
	if most[0] < 0 || most[1] < 0 {
		return "the diagram has more units of a side than the start"
	}
	for side := board.White; side <= board.Black; side++ {
		switch needed := max(least[side], p.needs(side, most[side])); {
		case needed >= unassignable:
			return fmt.Sprintf("%s's units cannot all reach their squares", side)
		case needed > moves[side]:
			return fmt.Sprintf("%s has too few moves: at least %d needed", side, needed)
		}
	}
	if p.confined != nil && !p.confined.mayKeep(moves) {
		return "there are too few moves for the constraints"
	}
	return "there are too few moves to fill the squares of the diagram"
}

// musterMemo remembers a result of needs. It holds the whole question, so it cannot answer another.
type musterMemo struct {
	troop    troop
	question uint32
	needs    int32
}

// The memos start few, since most Chess960 arrays are done with after a few questions.
const (
	fewestMemos = 1 << 6
	mostMemos   = 1 << 16
)

// needs returns the least moves in which a side fills its squares, given so many captures.
func (p *Piloted) needs(side board.Side, captures int) int {
	now := p.now()
	t := &now.troops[side]
	if p.misses >= len(p.memos) && len(p.memos) < mostMemos {
		p.memos, p.misses = make([]musterMemo, max(fewestMemos, 4*len(p.memos))), 0
	}
	question := 1<<31 | uint32(captures)<<3 | uint32(now.rights[side])<<1 | uint32(side)
	hash := game.Fold(game.Fold(t[0]^0x9216d5d98979fb1b, t[1]^0xd1310ba698dfb5ac)^uint64(question), t[2]^0x2ffd72dbd01adfb7)
	memo := &p.memos[hash&uint64(len(p.memos)-1)]
	if memo.question == question && memo.troop == *t {
		return int(memo.needs)
	}
	p.misses++
	needs := unassignable
	if p.pawnsFit(side, captures) {
		var room [16]recruit
		for castling := -1; castling < len(p.castlings[side]) && needs > 1; castling++ {
			if castling < 0 || now.rights[side]>>castling&1 != 0 {
				units, open, moves := p.enlist(room[:0], side, castling, captures)
				needs = min(needs, moves+p.assign(units, p.harbour.owned[side]&open))
			}
		}
	}
	*memo = musterMemo{*t, question, int32(needs)}
	return needs
}

// bothFit reports whether the units of both sides can fill all squares within so many moves in all.
// To need but one assignment, it lets king and rook each castle without the other, the rook for free.
func (p *Piloted) bothFit(captures [2]int, moves int) bool {
	var room [64]recruit
	units, open := room[:0], p.harbour.occupied
	for side := board.White; side <= board.Black; side++ {
		var castled [64]uint64
		var castlers uint64
		for i, c := range p.castlings[side] {
			if p.now().rights[side]>>i&1 != 0 {
				castled[c.kingFrom] |= bit(c.kingTo)
				castled[c.rookFrom] |= bit(c.rookTo)
				castlers |= bit(c.kingFrom) | bit(c.rookFrom)
			}
		}
		t, first := &p.now().troops[side], len(units)
		settled := p.harbour.settled(side, t) &^ castlers
		units, open = appendRecruits(units, side, t, t.all()&^settled, captures[side]), open&^settled
		for i := first; i < len(units); i++ {
			units[i].castled = castled[units[i].square]
		}
	}
	return p.assign(units, open) <= moves
}

// recruit is a unit to be assigned a square, with the most captures that it can make.
type recruit struct {
	board.Piece
	square   board.Square
	captures uint8
	// castled holds the squares on which castling may put it.
	castled uint64
}

func appendRecruits(units []recruit, side board.Side, t *troop, on uint64, captures int) []recruit {
	for sq := range squares(on) {
		units = append(units, recruit{Piece: board.Piece{Side: side, Kind: t.kindOn(sq)}, square: sq, captures: uint8(min(captures, mostPawnCaptures))})
	}
	return units
}

// enlist appends the units of a side, after the given castling unless that is negative, and returns the
// moves that this takes. A unit that stands where the diagram shows its like is left out, and its
// square is not open: if it went on and another took its place, that other could go the whole way
// in no more moves and captures.
func (p *Piloted) enlist(units []recruit, side board.Side, castling, captures int) (all []recruit, open uint64, moves int) {
	t := p.now().troops[side]
	if castling >= 0 {
		c := &p.castlings[side][castling]
		t.toggle(c.kingFrom, board.King)
		t.toggle(c.rookFrom, board.Rook)
		units = append(units,
			recruit{Piece: board.Piece{Side: side, Kind: board.King}, square: c.kingTo},
			recruit{Piece: board.Piece{Side: side, Kind: board.Rook}, square: c.rookTo})
		moves++
	}
	settled := p.harbour.settled(side, &t)
	return appendRecruits(units, side, &t, t.all()&^settled, captures), ^settled, moves
}

func (p *Piloted) emptyMatrix(columns int) *costMatrix {
	if p.matrix == nil {
		p.matrix = new(costMatrix)
	}
	p.matrix.rows, p.matrix.columns = 0, columns
	return p.matrix
}

// assign returns the least moves in which some of the units fill the squares.
func (p *Piloted) assign(units []recruit, targets uint64) int {
	m := p.emptyMatrix(len(units))
	for target := range squares(targets) {
		row := &m.cost[m.rows]
		m.rows++
		for i, u := range units {
			switch b := p.chart[u.Side][target]; {
			case b == nil:
				row[i] = far
			case u.Kind == board.Pawn:
				row[i] = b.pawn[u.captures][u.square]
			default:
				row[i] = b.officer[u.Kind][u.square]
				for rest := u.castled; rest != 0; rest &= rest - 1 {
					onward := b.officer[u.Kind][lowest(rest)]
					if u.Kind == board.King {
						onward++
					}
					row[i] = min(row[i], onward)
				}
			}
		}
	}
	return m.cheapest()
}

// pawnsFit reports whether the pawns of a side reach the pawns' squares with so many captures in all.
func (p *Piloted) pawnsFit(side board.Side, captures int) bool {
	t := &p.now().troops[side]
	settled := p.harbour.settled(side, t)
	pawns := t.pawns() &^ settled
	m := p.emptyMatrix(bits.OnesCount64(pawns))
	for target := range squares(p.harbour.defined[side].pawns() &^ settled) {
		row, b := m.cost[m.rows][:0], p.chart[side][target]
		m.rows++
		for sq := range squares(pawns) {
			least := uint8(far)
			for n := mostPawnCaptures; n >= 0 && b.pawn[n][sq] < far; n-- {
				least = uint8(n)
			}
			row = append(row, least)
		}
	}
	return m.cheapest() <= captures
}
