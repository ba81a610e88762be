package deduce

import (
	"context"
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// NoSequence is the reason why a Sequencer refutes a position.
const NoSequence = "in no order can the pawns have moved, captured and promoted so that every unit and every victim " +
	"had a way from its home"

// Sequencer takes back the moves of the pawns in every order, from skeleton to skeleton. That is far dearer than
// Refute. It remembers its answers, and one goroutine uses it at a time.
type Sequencer struct {
	// Spent counts the skeletons of all searches.
	Spent int

	array    unmove.Array
	seeds    [2]maphash.Seed
	refuted  map[skeletonKey]bool
	homes    map[frame]*[2]homeRanges
	captures map[[2]uint64]*captureNeeds
}

// skeletonKey is a hash of 128 bits, which does not depend on the order of the rovers.
type skeletonKey [2]uint64

// captureNeeds holds, for each number of captures by White's pawns, the fewest that Black's then need.
type captureNeeds [menPerSide + 1]int

// homeRanges says where the officers of a side can ever have been, round the units that have not yet moved.
type homeRanges struct {
	original [files]uint64
	promoted [board.King + 1]uint64
}

// NewSequencer returns one for the games from an array.
func NewSequencer(array *unmove.Array) *Sequencer {
	return &Sequencer{
		array: *array, seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, refuted: map[skeletonKey]bool{},
		homes: map[frame]*[2]homeRanges{}, captures: map[[2]uint64]*captureNeeds{},
	}
}

func bitCount(squares uint64) int { return bits.OnesCount64(squares) }

// Refutes reports whether no series of skeletons leads back to the array. It gives up after so many of them.
func (q *Sequencer) Refutes(ctx context.Context, p *unmove.Position, nodes int) bool {
	if bitCount(p.Side(board.White)) > menPerSide || bitCount(p.Side(board.Black)) > menPerSide {
		return true
	}
	root := skeletonOf(p)
	key := q.keyOf(&root)
	if isRefuted, isKnown := q.refuted[key]; isKnown {
		return isRefuted
	}
	search := sequence{Sequencer: q, ctx: ctx, limit: q.Spent + nodes, seen: map[skeletonKey]bool{}}
	if search.escapes(&root) {
		q.refuted[key] = false
		return false
	}
	for key := range search.seen {
		q.refuted[key] = true
	}
	return true
}

func (q *Sequencer) keyOf(s *skeleton) (key skeletonKey) {
	for i, seed := range q.seeds {
		key[i] = maphash.Comparable(seed, s.frame)
		for _, r := range s.rovers {
			r.ranges[board.NoKind] = uint64(r.side)
			key[i] += maphash.Comparable(seed, r.ranges)
		}
	}
	return key
}

// needsOf counts the captures of both sides. Of two pawns that have passed each other, one has left its file.
func (q *Sequencer) needsOf(pawns [2]uint64) *captureNeeds {
	if known := q.captures[pawns]; known != nil {
		return known
	}
	var passed [][2]uint64
	for file := range files {
		white, black := pawns[board.White]&(bitboard.FileA<<file), pawns[board.Black]&(bitboard.FileA<<file)
		if white != 0 && black != 0 && white > black&-black {
			passed = append(passed, [2]uint64{1 << (bits.Len64(white) - 1), black & -black})
		}
	}
	needs := new(captureNeeds)
	for i := range needs {
		needs[i] = never
	}
	for choice := range 1 << len(passed) {
		var swerved uint64
		for i, pair := range passed {
			swerved |= pair[choice>>i&1]
		}
		black := capturesOf(board.Black, pawns[board.Black], swerved)
		for white := capturesOf(board.White, pawns[board.White], swerved); white < len(needs); white++ {
			needs[white] = min(needs[white], black)
		}
	}
	q.captures[pawns] = needs
	return needs
}

// capturesOf returns the fewest with which some pawns have come from different homes, if some have left their files.
func capturesOf(side board.Side, pawns, swerved uint64) int {
	t := costTable{columns: ^allOfficers}
	for sq := range bitboard.Squares(pawns) {
		for file := range files {
			shift := max(file-int(sq%files), int(sq%files)-file)
			if shift == 0 && swerved&bitboard.Of(sq) != 0 {
				shift = 2
			}
			if shift >= bitboard.RankOf(sq, side) {
				shift = never
			}
			t.costs[t.rows][firstPawn+file] = shift
		}
		t.rows++
	}
	return t.solve()
}

func (q *Sequencer) homeRangesOf(f *frame) *[2]homeRanges {
	home := f.atHome()
	if known := q.homes[home]; known != nil {
		return known
	}
	all, open := new([2]homeRanges), ^home.walls()
	for side := range bothSides {
		for man, kind := range q.array {
			start := bitboard.Of(homeOf(side, man)) & open
			all[side].original[man] = home.rangeFrom(board.Piece{Side: side, Kind: kind}, start, start, 0)
		}
		seventh := rank(side, 6) & open
		promotions := (advance(side, straight, seventh) | guardedByPawns(side, seventh)) & open
		for kind := board.Knight; kind <= board.Queen; kind++ {
			all[side].promoted[kind] = home.rangeFrom(board.Piece{Side: side, Kind: kind}, promotions, promotions, 0)
		}
	}
	q.homes[home] = all
	return all
}

// haveOrigins reports whether each rover of a side can be a different man, if so many of them may be promoted.
func (q *Sequencer) haveOrigins(s *skeleton, side board.Side, promotions int) bool {
	home := &q.homeRangesOf(&s.frame)[side]
	var m matching
	for i := range s.rovers {
		r := &s.rovers[i]
		if r.side != side {
			continue
		}
		var origins men
		for man, kind := range q.array {
			if r.ranges[kind]&home.original[man] != 0 {
				origins |= 1 << man
			}
		}
		for kind, squares := range r.ranges {
			if squares&home.promoted[kind] != 0 {
				origins |= (1<<promotions - 1) << firstPawn
			}
		}
		if !m.add(origins) {
			return false
		}
	}
	return true
}

// hasMaterial reports whether there are enough men for the units, and enough missing ones for the pawns to capture.
func (q *Sequencer) hasMaterial(s *skeleton) bool {
	return bitCount(s.pawns[board.White]) <= files && bitCount(s.pawns[board.Black]) <= files &&
		q.needsOf(s.pawns)[menPerSide-s.count(board.Black)] <= menPerSide-s.count(board.White)
}

// sequence is one depth-first search.
type sequence struct {
	*Sequencer
	ctx   context.Context
	limit int
	seen  map[skeletonKey]bool
}

// escapes reports whether a skeleton that is new leads back to the array, or the search has given up.
func (q *sequence) escapes(s *skeleton) bool {
	if !q.hasMaterial(s) {
		return false
	}
	q.Spent++
	if q.Spent > q.limit || poll.Err(q.ctx) != nil {
		return true
	}
	if !s.spread() {
		return false
	}
	key := q.keyOf(s)
	if q.seen[key] || q.refuted[key] {
		return false
	}
	q.seen[key] = true
	for side := range bothSides {
		if !q.haveOrigins(s, side, files-bitCount(s.pawns[side])) {
			return false
		}
	}
	if s.pawns == s.atHome().pawns && q.haveOrigins(s, board.White, 0) && q.haveOrigins(s, board.Black, 0) {
		return true
	}
	return q.unpromotes(s, true) || q.retractsPawns(s) || q.unpromotes(s, false)
}

func (q *sequence) retractsPawns(s *skeleton) bool {
	// The pawns that are furthest from home go first, since those that get there shut units out.
	for n := 6; n > 1; n-- {
		for side := range bothSides {
			for to := range bitboard.Squares(s.pawns[side] & rank(side, n)) {
				lifted := *s
				lifted.pawns[side] &^= bitboard.Of(to)
				if q.retracts(&lifted, side, to) {
					return true
				}
			}
		}
	}
	return false
}

// unpromotes tries the officers of the sides that must have promoted, or else of those that need not.
func (q *sequence) unpromotes(s *skeleton, must bool) bool {
	for side := range bothSides {
		if bitCount(s.pawns[side]) == files || q.haveOrigins(s, side, 0) == must {
			continue
		}
		for i, r := range s.rovers {
			if r.side != side || r.ranges[board.King] != 0 || slices.Contains(s.rovers[:i], r) {
				continue
			}
			lifted := *s
			lifted.rovers = slices.Concat(s.rovers[:i], s.rovers[i+1:])
			lifted.locked &^= r.squares()
			for to := range bitboard.Squares(r.squares() & rank(side, 7)) {
				if q.retracts(&lifted, side, to) {
					return true
				}
			}
		}
	}
	return false
}

// retracts tries each move of a pawn to a square, from which it has been lifted. A pawn that is captured en passant
// counts as captured on the square that it crossed.
func (q *sequence) retracts(s *skeleton, side board.Side, to board.Square) bool {
	enemy, target := side.Other(), bitboard.Of(to)
	open := ^s.closedTo(board.Piece{Side: side, Kind: board.Pawn}, s.standingKing(enemy))
	sources := retreat(side, straight, target)
	if bitboard.RankOf(to, side) == 3 {
		sources |= retreat(side, straight, sources&^s.walls())
	}
	for from := range bitboard.Squares(sources & open) {
		if q.escapesBefore(*s, side, from) {
			return true
		}
	}
	if s.count(enemy) == menPerSide {
		return false
	}
	victim := rover{side: enemy}
	for kind := board.Knight; kind <= board.Queen; kind++ {
		victim.ranges[kind] = target
	}
	withOfficer, withPawn := *s, *s
	withOfficer.rovers = append(slices.Clip(s.rovers), victim)
	withPawn.pawns[enemy] |= target
	for from := range bitboard.Squares(guardedByPawns(enemy, target) & open) {
		if q.escapesBefore(withOfficer, side, from) ||
			bitboard.RankOf(to, side) < 7 && q.escapesBefore(withPawn, side, from) {
			return true
		}
	}
	return false
}

// escapesBefore puts a pawn back on the square from which it moved. The other king was not then in check.
func (q *sequence) escapesBefore(s skeleton, side board.Side, from board.Square) bool {
	s.pawns[side] |= bitboard.Of(from)
	s.rovers = slices.Clone(s.rovers)
	for i := range s.rovers {
		if r := &s.rovers[i]; r.side != side {
			r.ranges[board.King] &^= guardedByPawns(side, s.pawns[side])
		}
	}
	return q.escapes(&s)
}
