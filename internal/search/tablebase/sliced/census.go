package sliced

import (
	"cmp"
	"context"
	"encoding/binary"
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Census takes what is to be reported of a table. It is shown at least one image of each position in question.
type Census struct {
	// These count by the side to move, with mirror images. Like men are not told apart.
	Positions, Wins, Losses [2]int64
	// LongWin is shown each win that is at least as long as all of that side before it.
	LongWin func(men *Men, toMove board.Side, c Code)
	// Zugzwang is shown the mutual ones, with their codes by the side to move.
	Zugzwang func(men *Men, codes [2]Code)

	longest [2]Code
}

// Count builds all slices of some material, whose squares do not matter, and takes their census.
// Like men must be next to each other.
func (c *Cache) Count(ctx context.Context, men Men, census *Census) error {
	err := eachPlacing(&men, 0, func(v view) error {
		codes, err := c.codes(ctx, v.key)
		if err == nil {
			census.add(&target{v, codes}, men)
		}
		return cmp.Or(err, context.Cause(ctx))
	})
	// A slice has each position once for each order of its like officers.
	for like, i := int64(1), 1; i < len(men); i++ {
		like++
		if men[i].Piece != men[i-1].Piece || men[i].Kind <= board.Pawn {
			like = 1
		}
		for side := range 2 {
			census.Positions[side] /= like
			census.Wins[side] /= like
			census.Losses[side] /= like
		}
	}
	return cmp.Or(err, c.save())
}

// eachPlacing puts the pawns from some man on in all ways, but for mirror images.
// The furthest come first, so that the slices of a promotion are needed together.
func eachPlacing(men *Men, man int, visit func(view) error) error {
	if man == len(men) {
		if own, mirrored := pawnsOf(men); cmp.Or(cmp.Compare(own[0], mirrored[0]),
			cmp.Compare(own[1], mirrored[1])) > 0 {
			return nil
		}
		return visit(viewOf(men))
	}
	pawn := &men[man]
	if pawn.Kind != board.Pawn {
		return eachPlacing(men, man+1, visit)
	}
	for sq := board.Square(55); sq >= 8; sq-- {
		pawn.Square = sq
		if pawn.Side == board.Black {
			pawn.Square ^= mirrorRanks
		}
		isFree := true
		for _, other := range men[:man] {
			// Like pawns are placed in one order only.
			if other.Kind == board.Pawn && other.Square == pawn.Square ||
				other.Piece == pawn.Piece && other.Square < pawn.Square {
				isFree = false
			}
		}
		if isFree {
			if err := eachPlacing(men, man+1, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// pawnsOf returns each side's pawns, and their mirror images.
func pawnsOf(men *Men) (own, mirrored [2]uint64) {
	for _, man := range men {
		if man.Kind == board.Pawn {
			own[man.Side] |= 1 << man.Square
			mirrored[man.Side] |= 1 << (man.Square ^ mirrorFiles)
		}
	}
	return own, mirrored
}

// images counts the positions for which each one of a block stands.
func (k *key) images(block int) int64 {
	if k.hasPawns() {
		if own, mirrored := pawnsOf(&k.men); own == mirrored {
			return 1
		}
		return 2
	}
	if sq := triangle[block]; sq/8 == sq%8 {
		return 4
	}
	return 8
}

func (c *Census) add(t *target, men Men) {
	k := &t.key
	// sides gives the side that is to move in the slice, by that in the material that was asked for.
	sides := [2]board.Side{board.White, board.Black}
	if t.recoloured {
		sides = [2]board.Side{board.Black, board.White}
	}
	var at squares
	with := func(king board.Square) *Men {
		at[k.blackKing()] = king
		for i, man := range t.order[:k.count] {
			men[man].Square = at[i] ^ t.mirror
		}
		return &men
	}
	for word := range k.words() {
		if bits.OnesCount64(k.position(word, &at)) != k.count-1 {
			continue
		}
		var codes [2]*[64]Code
		var wins, losses [2]uint64
		images, both := k.images(word>>k.blockShift()), bitboard.All
		for i, side := range sides {
			legal := k.legal(&at, side)
			both &= legal
			codes[i] = (*[64]Code)(t.codes[(int(side)*k.words()+word)*64:])
			wins[i], losses[i] = winsAndLosses(codes[i])
			c.Wins[i] += images * int64(bits.OnesCount64(wins[i]))
			c.Losses[i] += images * int64(bits.OnesCount64(losses[i]))
			c.Positions[i] += images * int64(bits.OnesCount64(legal))
			for sq := range bitboard.Squares(wins[i]) {
				if code := codes[i][sq&63]; code >= c.longest[i] {
					c.longest[i] = code
					c.LongWin(with(sq), board.Side(i), code)
				}
			}
		}
		for sq := range bitboard.Squares(both & (losses[0] | losses[1]) &^ (wins[0] | wins[1])) {
			c.Zugzwang(with(sq), [2]Code{codes[0][sq], codes[1][sq]})
		}
	}
}

// winsAndLosses looks at eight codes at a time.
func winsAndLosses(codes *[64]Code) (wins, losses uint64) {
	// Multiplying by gather takes the lowest bits of the eight bytes into the highest byte.
	const lowest, lowSeven, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0102040810204080
	var decided uint64
	for first := 0; first < 64; first += 8 {
		eight := binary.LittleEndian.Uint64(codes[first:])
		notZero := (eight&lowSeven + lowSeven | eight) >> 7 & lowest
		decided |= notZero * gather >> 56 << first
		losses |= eight & lowest * gather >> 56 << first
	}
	return decided &^ losses, losses
}
