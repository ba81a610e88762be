package captureplan

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// entry is a pawn on a file, or a capture between two files. It has a side and a rank, which for a capture are the
// captor's side and the rank on which it lands. A capture also has a direction.
type entry uint8

const (
	black     entry = 1
	rightward entry = 2
	rankShift       = 2
)

func (e entry) side() board.Side      { return board.Side(e & black) }
func (e entry) isRightward() bool     { return e&rightward != 0 }
func (e entry) rank() int             { return int(e >> rankShift) }
func (e entry) onRank(rank int) entry { return e&(black|rightward) | entry(rank)<<rankShift }

// list holds a few entries in one word, with their number in its top bits, so that a state is cheap to copy and hash.
type list uint64

const (
	entryBits   = 5
	entryMask   = 1<<entryBits - 1
	capacity    = 12
	lengthShift = entryBits * capacity
	allEntries  = list(1)<<lengthShift - 1
	// lowBits has the lowest bit of every entry.
	lowBits = allEntries / entryMask
)

func (l list) length() int    { return int(l >> lengthShift) }
func (l list) at(i int) entry { return entry(l >> (entryBits * i) & entryMask) }

func (l list) with(i int, e entry) list { return l ^ list(l.at(i)^e)<<(entryBits*i) }

func (l list) inserted(i int, e entry) list {
	before := list(1)<<(entryBits*i) - 1
	after := l & allEntries &^ before
	return l&before | list(e)<<(entryBits*i) | after<<entryBits | list(l.length()+1)<<lengthShift
}

func (l list) appended(e entry) list { return l.inserted(l.length(), e) }

func (l list) without(i int) list {
	before := list(1)<<(entryBits*i) - 1
	after := l & allEntries >> entryBits &^ before
	return l&before | after | list(l.length()-1)<<lengthShift
}

func (l list) withoutRanks() list { return l & (^allEntries | lowBits*list(black|rightward)) }

// count returns how many entries have the side and the direction of e.
func (l list) count(e entry) int {
	differences := l ^ lowBits*list(e)
	used := list(1)<<(entryBits*l.length()) - 1
	return bits.OnesCount64(uint64(lowBits & used &^ differences &^ (differences >> 1)))
}
