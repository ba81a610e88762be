package orthodox

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// weights says what each feature of a defence adds to its rating.
type weights struct {
	mover         byKind // a unit of this kind moves
	flees         byKind // it leaves an attacked square
	enPrise       byKind // it goes to an attacked square
	promotes      byKind
	captures      byKind // by the victim
	preparesCheck byKind // it could check next from a square that is not attacked
	check         byKind
	checkerTraded byKind // the checking unit can be captured, but is guarded
	checkerLost   byKind // it can be captured for nothing
	pawnRank      [8]int32

	replies, parries int32 // the logarithm of the attacker's moves, and what a check takes off it
	mates, bares     int32 // the attacker is mated, or left with a bare king
	share            int32 // each sixteenth of the attacker's material that is captured
	guards           int32 // each neighbour of the defender's king that the victim guards
	victimRank       int32 // each rank that a captured pawn has reached
	blocks, unblocks int32 // the unit goes next to its king, or leaves such a square
	reach            int32 // each square that an officer attacks
	besieges         int32 // each of those that is next to the attacker's king
	threatens        int32 // each officer that the unit attacks
	kingFlights      int32 // the logarithm of the king's flights
	kingCentre       int32
	kingDistance     int32 // between the kings
}

const (
	pawn, knight, bishop = board.Pawn, board.Knight, board.Bishop
	rook, queen, king    = board.Rook, board.Queen, board.King
)

// The weights were fitted, by softmax regression, to the measured sizes of the proofs after each defence in positions
// from some ninety problems. Those for mate are for two, three, and more attacking moves.
var mateWeights = [...]weights{{
	mover:         byKind{pawn: -34, knight: -15, bishop: -10, rook: -32, queen: 5, king: 59},
	flees:         byKind{pawn: 38, knight: -18, bishop: 41, rook: 57, queen: -40, king: 6},
	enPrise:       byKind{pawn: -5, knight: -24, bishop: 4, rook: -9, queen: 4, king: 93},
	promotes:      byKind{knight: -18, bishop: 19, rook: 59, queen: 66},
	captures:      byKind{pawn: -21, knight: 94, bishop: 172, rook: 163, queen: 230},
	preparesCheck: byKind{knight: 42, bishop: -65, rook: -11, queen: -11},
	check:         byKind{pawn: -26, knight: -98, bishop: -209, rook: -161, queen: -232, king: -51},
	checkerTraded: byKind{pawn: 100, knight: 32, bishop: 102, rook: -68, queen: -10},
	checkerLost:   byKind{pawn: -57, knight: -12, bishop: 11, rook: 6, queen: -32, king: -39},
	pawnRank:      [8]int32{1: 29, 2: -24, 3: -6, 4: -19, 5: 18, 6: 5},
	replies:       -9, parries: 28, mates: 3000, bares: 3000, share: 15, guards: 47, victimRank: 28, blocks: -17,
	unblocks: 19, reach: 1, besieges: 9, threatens: 10, kingFlights: 12, kingCentre: -19, kingDistance: 7,
}, {
	mover:         byKind{pawn: 19, knight: -26, bishop: -32, rook: -15, queen: 4, king: 43},
	flees:         byKind{pawn: 12, knight: 43, bishop: 52, rook: 69, queen: -93, king: 19},
	enPrise:       byKind{pawn: -6, knight: -27, bishop: 3, rook: -7, queen: 25, king: 14},
	promotes:      byKind{knight: -75, bishop: -13, rook: 53, queen: 54},
	captures:      byKind{pawn: -14, knight: 156, bishop: 212, rook: 240, queen: 226},
	preparesCheck: byKind{knight: 194, bishop: 29, rook: 25, queen: 13},
	check:         byKind{pawn: 180, knight: 337, bishop: 160, rook: 220, queen: 135, king: 184},
	checkerTraded: byKind{pawn: 84, knight: -73, bishop: 107, rook: -41, queen: -36},
	checkerLost:   byKind{pawn: -40, knight: -89, bishop: -85, rook: -92, queen: -38, king: 26},
	pawnRank:      [8]int32{1: 50, 2: 8, 3: -9, 4: -12, 6: -31},
	replies:       -16, parries: 23, mates: 3000, bares: 3000, share: 25, guards: 17, victimRank: 28, blocks: -21,
	unblocks: 17, reach: -2, besieges: 24, threatens: 52, kingFlights: 6, kingCentre: -22, kingDistance: -6,
}, {
	mover:         byKind{pawn: 31, knight: -8, bishop: -65, rook: 70, queen: 57, king: -53},
	flees:         byKind{pawn: -7, knight: 95, bishop: 79, rook: 117, queen: 9},
	enPrise:       byKind{pawn: 4, knight: -106, bishop: 21, rook: -97, queen: -80, king: 22},
	promotes:      byKind{knight: -138, bishop: -121, rook: 73, queen: 192},
	captures:      byKind{pawn: 4, knight: 174, bishop: 159, rook: 257, queen: 198},
	preparesCheck: byKind{knight: 260, bishop: 78, rook: 140, queen: 139},
	check:         byKind{pawn: 158, knight: 353, bishop: 181, rook: 274, queen: 222, king: 235},
	checkerTraded: byKind{pawn: 95, knight: 15, bishop: 165, rook: -25, queen: -76},
	checkerLost:   byKind{pawn: -124, knight: -99, bishop: -37, rook: -143, queen: -325, king: 13},
	pawnRank:      [8]int32{1: 33, 2: 12, 3: -19, 4: 24, 5: -48, 6: -67},
	replies:       -15, parries: 17, mates: 3000, bares: 3000, share: 40, guards: 0, victimRank: 25, blocks: 2,
	unblocks: -24, reach: 3, besieges: 71, threatens: 99, kingFlights: 3, kingCentre: -22,
	kingDistance: -25,
}}

var selfmateWeights = weights{
	mover:         byKind{pawn: 48, knight: -41, bishop: -15, rook: 13, queen: 2, king: -32},
	flees:         byKind{pawn: -19, knight: 19, bishop: 2, rook: 32, queen: -27, king: -66},
	enPrise:       byKind{pawn: 18, knight: 37, bishop: 32, rook: -26, queen: 42, king: -152},
	promotes:      byKind{knight: -169, bishop: -109, rook: 67, queen: 48},
	captures:      byKind{pawn: -42, knight: 95, bishop: 165, rook: 144, queen: 185},
	preparesCheck: byKind{knight: 281, bishop: 152, rook: 77, queen: 105},
	check:         byKind{pawn: 187, knight: 431, bishop: 140, rook: 138, queen: 112},
	checkerTraded: byKind{pawn: -22, knight: -34, bishop: -118, rook: -71, queen: -77},
	checkerLost:   byKind{pawn: 13, knight: -128, bishop: -98, rook: 19, queen: -131},
	pawnRank:      [8]int32{1: 41, 2: -32, 3: 11, 4: -2, 5: 21, 6: -13},
	replies:       -7, parries: 31, mates: -435, bares: -51, share: 44, guards: 18, victimRank: 31, blocks: 4,
	unblocks: -50, reach: 7, besieges: 55, threatens: 28, kingFlights: 6, kingCentre: -29,
	kingDistance: -54,
}
