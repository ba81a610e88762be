package orthodox

import (
	"math"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Most of a test for soundness is spent on attacks that fail, and its length depends on which refutation is chosen
// for each. The rating in this file guesses which defence refutes with the smallest proof. It is a weighted sum of
// features, most of which are known without playing the move.

// LikelyDefences implements game.LeafSolver.
func (g *Game) LikelyDefences(killer game.Move, buffer []game.Move) []game.Move {
	p := g.position()
	if p.checkers() != 0 {
		return buffer
	}
	var s selection
	s.arriveOn(p.them)
	p.addChecks(&s)
	s.to[board.Pawn] |= p.lastRank()
	s.to[arriving(killer)] |= bitboard.Of(arrival(killer))
	return p.moves(buffer, &s)
}

// RateMateDefences implements game.LeafSolver.
func (g *Game) RateMateDefences(moves []game.Move, ratings []int32, attacks int) {
	g.rater.rate(g.position(), moves, ratings, &mateWeights[min(max(attacks-2, 0), len(mateWeights)-1)])
}

// RateSelfmateDefences implements game.LeafSolver.
func (g *Game) RateSelfmateDefences(moves []game.Move, ratings []int32) {
	g.rater.rate(g.position(), moves, ratings, &selfmateWeights)
}

// byKind has a number for each kind of unit.
type byKind [8]int32

var (
	material = byKind{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}
	// logarithms holds 8 log2(n+1). The size of a proof is a product of numbers of moves.
	logarithms = func() (table [128]int32) {
		for n := range table {
			table[n] = int32(8 * math.Log2(float64(n+1)))
		}
		return table
	}()
)

func size(set uint64) int32 { return int32(bits.OnesCount64(set)) }

func logarithm(n int32) int32 { return logarithms[min(n, 127)&127] }

// ifIn returns the weight if the set holds sq.
func ifIn(set uint64, sq uint, weight int32) int32 { return weight & int32(ifHas(set, sq)) }

// centrality is 0 in a corner and 6 in the centre.
func centrality(sq uint) int32 { return int32(min(sq&7, 7-sq&7) + min(sq>>3, 7-sq>>3)) }

func distance(a, b uint) int32 {
	files, ranks := int32(a&7)-int32(b&7), int32(a>>3)-int32(b>>3)
	return max(files, -files, ranks, -ranks)
}

// defenceRater holds what the ratings of the moves in one position have in common.
type defenceRater struct {
	*position // with the defender to move
	*weights

	attacks            [64]uint64 // of each of the attacker's units
	attacked           uint64
	mobility, material int32 // the attacker's
	ourField           uint64
	theirField         uint64
	checks             selection
	list               []game.Move
}

func (r *defenceRater) rate(p *position, moves []game.Move, ratings []int32, w *weights) {
	r.position, r.weights = p, w
	r.survey()
	from, leaving := uint(noKing), int32(0)
	for i, m := range moves {
		if departure(m) != from {
			from = departure(m)
			leaving = r.rateDeparture(from)
		}
		to, kind := arrival(m), arriving(m)
		rating := leaving + r.rateSquare(kind, to) + ifIn(r.attacked, to, w.enPrise[kind]) +
			ifIn(r.ourField, to, w.blocks)
		replies := r.mobility
		if p.them&bitboard.Of(to) != 0 {
			rating += r.rateCapture(to)
			replies -= size(r.attacks[to] &^ p.them)
		}
		if m&promotion != 0 {
			rating += w.promotes[kind]
		}
		if ifHas(r.checks.to[kind], to)|ifHas(r.checks.from, from) != 0 {
			ratings[i] = rating + r.rateCheck(m, replies)
		} else {
			ratings[i] = rating + w.replies*logarithm(replies)
		}
	}
}

// survey finds what the attacker's units attack, through the defender's king.
func (r *defenceRater) survey() {
	p := r.position
	r.attacked, r.mobility, r.material, r.ourField, r.theirField = 0, 0, 0, 0, 0
	r.checks = selection{}
	p.addChecks(&r.checks)
	if p.ourKing != noKing {
		r.ourField = kingAttacks[p.ourKing&63]
	}
	if p.theirKing != noKing {
		r.theirField = kingAttacks[p.theirKing&63]
	}
	lifted := p.occupied() &^ (1 << p.ourKing)
	for units := p.them; units != 0; units &= units - 1 {
		sq := bitboard.Lowest(units)
		kind := p.kindAt(sq)
		attacks := Attacks(board.Piece{Side: board.Side(p.side ^ 1), Kind: kind}, sq, lifted)
		r.attacks[sq&63] = attacks
		r.attacked |= attacks
		r.mobility += size(attacks &^ p.them)
		r.material += material[kind&7]
	}
}

func (r *defenceRater) rateDeparture(from uint) int32 {
	kind := r.kindAt(from) & 7
	return r.mover[kind] + ifIn(r.attacked, from, r.flees[kind]) + ifIn(r.ourField, from, r.unblocks) -
		r.rateSquare(kind, from)
}

// rateSquare says how well a defender of that kind stands on sq.
func (r *defenceRater) rateSquare(kind board.Kind, sq uint) int32 {
	p := r.position
	switch kind {
	case board.King:
		flights := kingAttacks[sq&63] &^ r.attacked &^ (p.us &^ (1 << p.ourKing))
		return r.kingFlights*logarithm(size(flights)) + r.kingCentre*centrality(sq) +
			r.kingDistance*min(distance(sq, uint(p.theirKing&63)), 4)
	case board.Pawn:
		rank := (sq>>3 ^ 7*uint(p.side)) & 7
		return r.pawnRank[rank] + r.threatens*size(pawnAttacks[p.side&1][sq&63]&p.them&^p.pawns)
	}
	attacks := attacksOf(kind, sq, p.occupied()) &^ p.us
	rating := r.reach*size(attacks) + r.besieges*size(attacks&r.theirField) +
		r.threatens*size(attacks&p.them&^p.pawns)
	if attacks&r.checks.to[kind&7]&^r.attacked != 0 {
		rating += r.preparesCheck[kind&7]
	}
	return rating
}

func (r *defenceRater) rateCapture(to uint) int32 {
	victim := r.kindAt(to) & 7
	rating := r.captures[victim] + r.share*(16*material[victim]/max(r.material, 1)) +
		r.guards*size(r.attacks[to&63]&r.ourField)
	if victim == board.Pawn {
		rating += r.victimRank * int32((to>>3^7*uint(r.side^1))&7)
	}
	if material[victim] == r.material {
		rating += r.bares
	}
	return rating
}

// rateCheck rates a move that may be a check. If it is none, the attacker has about so many replies.
func (r *defenceRater) rateCheck(m game.Move, replies int32) int32 {
	var next position
	r.play(m, &next)
	checkers := next.checkers()
	if checkers == 0 {
		return r.replies * logarithm(replies)
	}
	r.list = next.moves(r.list[:0], &allMoves)
	if len(r.list) == 0 {
		return r.mates
	}
	rating := r.check[arriving(m)] + r.replies*logarithm(replies) +
		r.parries*(logarithm(replies)-logarithm(int32(len(r.list))))
	for _, parry := range r.list {
		if checkers&bitboard.Of(arrival(parry)) != 0 {
			if next.attackers(next.them, arrival(parry), next.side, next.occupied()) != 0 {
				return rating + r.checkerTraded[arriving(m)]
			}
			return rating + r.checkerLost[arriving(m)]
		}
	}
	return rating
}
