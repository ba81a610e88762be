// Package sliced builds, keeps and reads the tables of orthodox chess with up to five men.
//
// A slice holds all positions with some material and with the pawns on given squares. No move leads back into a slice,
// so each is worked out by itself, after those to which its captures and pawn moves lead. The retrograde analysis works
// on 64 positions at once: a word is a bitboard of the black king's squares, with all other men standing still.
package sliced

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// MostMen is the most units in a slice.
const MostMen = 5

// Men is a position, in any order. The entries that it does not need are empty.
type Men [MostMen]board.Placed

// key names a slice. It lists the white king, the other officers, the black king and the pawns.
// Only the pawns have squares. Stored slices depend on this order.
type key struct {
	men             Men
	count, officers int
}

// Exclusive or with these mirrors a square.
const mirrorFiles, mirrorRanks = 0o07, 0o70

// view finds the positions of some men in the slice that holds them, or their mirror images.
type view struct {
	key key
	// order gives, for each man of the key, his number among the men that were asked for.
	order      [MostMen]int
	mirror     board.Square
	recoloured bool
}

// viewOf chooses the image in which White has more men, or else the stronger, and then the pawns come first.
func viewOf(men *Men) view {
	var strength [2]int
	for _, man := range men {
		if !man.IsEmpty() {
			strength[man.Side] += 1<<20 + 1<<(2*man.Kind)
		}
	}
	var best view
	for _, mirror := range [...]board.Square{0, mirrorFiles, mirrorRanks, mirrorRanks | mirrorFiles} {
		recoloured := mirror&mirrorRanks != 0
		if lead := strength[board.White] - strength[board.Black]; lead != 0 && recoloured != (lead < 0) {
			continue
		}
		v := imageOf(*men, mirror, recoloured)
		if best.key.count == 0 || slices.CompareFunc(v.key.men[:], best.key.men[:], compareMen) < 0 {
			best = v
		}
	}
	return best
}

func imageOf(men Men, mirror board.Square, recoloured bool) view {
	v := view{mirror: mirror, recoloured: recoloured}
	for i := range men {
		man := &men[i]
		if man.IsEmpty() {
			continue
		}
		if recoloured {
			man.Side = man.Side.Other()
		}
		man.Square ^= mirror
		if man.Kind != board.Pawn {
			man.Square = 0
			v.key.officers++
		}
		v.order[v.key.count] = i
		v.key.count++
	}
	order := v.order[:v.key.count]
	slices.SortFunc(order, func(a, b int) int { return compareMen(men[a], men[b]) })
	for i, man := range order {
		v.key.men[i] = men[man]
	}
	return v
}

func compareMen(a, b board.Placed) int { return cmp.Compare(sortOrder(a), sortOrder(b)) }

func sortOrder(man board.Placed) int {
	group := int(man.Side)
	if man.Kind == board.Pawn {
		group += 3
	} else if man.Is(board.Black, board.King) {
		group = 2
	}
	return group<<16 - int(man.Kind)<<8 + int(man.Square)
}

// squares holds where each man stands.
type squares [MostMen]board.Square

// captured is the square of a man who has left the board.
const captured = 64

func (men *Men) squares() (at squares) {
	for i, man := range men {
		at[i] = man.Square
	}
	return at
}

// index returns the place of a position among the codes of the slice, and the symmetry that took it there.
func (v *view) index(at *squares, toMove board.Side) (place int, turn symmetry) {
	k := &v.key
	for _, man := range v.order[:k.officers] {
		place = place<<6 | int(at[man]^v.mirror)
	}
	shift := 6 * (k.officers - 1)
	home := k.homes()[place>>shift&63]
	if v.recoloured {
		toMove = toMove.Other()
	}
	block := int(toMove)*len(k.kingSquares()) + home.block
	return block<<shift | home.turn.ofSquares(place)&(1<<shift-1), home.turn
}

func (k *key) hasPawns() bool { return k.count > k.officers }

func (k *key) blackKing() int { return k.officers - 1 }

// blockShift is the logarithm of the words in a block, which holds the positions with the white king on one square.
func (k *key) blockShift() int { return 6 * (k.officers - 2) }

// words counts those for one side to move.
func (k *key) words() int { return len(k.kingSquares()) << k.blockShift() }

// size counts the codes: first those with White to move, and then those with Black to move.
func (k *key) size() int { return 2 * 64 * k.words() }

// position is the inverse of index for a word. It leaves out the black king.
func (k *key) position(word int, at *squares) (occupied uint64) {
	for man := k.officers - 2; man > 0; man-- {
		at[man] = board.Square(word & 63)
		occupied |= 1 << (word & 63)
		word >>= 6
	}
	at[0] = k.kingSquares()[word]
	for man := k.officers; man < k.count; man++ {
		at[man] = k.men[man].Square
		occupied |= 1 << (at[man] & 63)
	}
	return occupied | 1<<(at[0]&63)
}

// material is as KRPvKR.
func (k *key) material() string {
	var sides [2]string
	for kind := board.King; kind >= board.Pawn; kind-- {
		for _, man := range k.men {
			if man.Kind == kind {
				sides[man.Side] += string(" PNBRQK"[kind])
			}
		}
	}
	return sides[board.White] + "v" + sides[board.Black]
}

// String is the material and the squares of the pawns, as KPvKP-c6-h5.
func (k key) String() string {
	name := k.material()
	for _, pawn := range k.men[k.officers:k.count] {
		name += string([]byte{'-', 'a' + byte(pawn.Square%8), '1' + byte(pawn.Square/8)})
	}
	return name
}
