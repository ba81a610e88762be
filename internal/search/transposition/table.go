// Package transposition is the transposition table: the facts that searches have proved, for all threads to share. A
// lookup reads one cache line.
//
// An entry is two words: 96 bits of key and 32 of data. The first word is stored XORed with the second, so an entry
// torn between two writers matches no key, and no lock is needed (lockless hashing, after Hyatt and Mann). Entries may
// be lost at any time, which costs time and never changes a result.
package transposition

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// Never is the Proved of a position with no known solution. Lengths are less than it.
const Never = 1<<10 - 1

// Bounds is what is known of a position, in half-moves.
type Bounds struct {
	Refuted int // there is no solution this short
	Proved  int // there is one at most this long
}

// The data in the second word, from the lowest bit: Refuted, Proved, work and age.
const (
	provedShift = 10
	workShift   = 20
	ageShift    = 26
	sixBits     = 1<<6 - 1
	keyBits     = ^uint64(1<<32 - 1)
)

type entry struct{ check, data atomic.Uint64 }

// bucket fills one cache line.
type bucket [4]entry

const (
	bucketBytes = 64
	firstShift  = 10 // the first slab has 1<<firstShift buckets
)

// Table grows on demand up to its limit. A nil *Table stores nothing.
type Table struct {
	// Slab i > 0 holds as many buckets as all before it, so doubling moves only half the entries
	// and leaves no garbage. The last is shorter if the limit is no power of two (linear hashing).
	slabs [64][]bucket
	size  atomic.Uint64 // in buckets
	limit uint64        // in buckets
	age   uint64
	salt  game.Key

	_         [bucketBytes]byte // keeps what is written often off the line that is read always
	evictions atomic.Uint64
	growing   sync.Mutex
	claims    [1 << 12]atomic.Uint32
}

// New returns a table that will use at most so many bytes, or nil if that is too few to be useful.
func New(bytes int64) *Table {
	if bytes < bucketBytes<<firstShift {
		return nil
	}
	t := &Table{limit: uint64(bytes) / bucketBytes}
	t.slabs[0] = make([]bucket, 1<<firstShift)
	t.size.Store(1 << firstShift)
	return t
}

// Forget makes all entries unreachable and first to be replaced, without touching them.
// No search may be running.
func (t *Table) Forget() {
	if t != nil {
		t.age++
		t.salt = game.KeyOf(1<<61 | t.age)
		t.evictions.Store(0)
	}
}

// Room returns the most memory that the entries may take.
func (t *Table) Room() int64 {
	if t == nil {
		return 0
	}
	return int64(t.limit) * bucketBytes
}

// Bytes returns the memory that the entries take at present.
func (t *Table) Bytes() int64 {
	if t == nil {
		return 0
	}
	return int64(t.size.Load()) * bucketBytes
}

// place returns the index of a key's bucket in a table of that size.
func place(lo, size uint64) uint64 {
	mask := ^uint64(0) >> (bits.LeadingZeros64(size-1) & 63)
	index := lo & mask
	if index >= size {
		index &= mask >> 1
	}
	return index
}

func (t *Table) bucket(index uint64) *bucket {
	slab := bits.Len64(index>>firstShift) & 63
	start := uint64(1) << slab >> 1 << firstShift
	return &t.slabs[slab][index-start]
}

// Prefetch brings the entries of the keys into the cache. Their loads overlap, which those of one Lookup after another
// do not.
func (t *Table) Prefetch(keys []game.Key) {
	if t != nil {
		size := t.size.Load()
		for _, key := range keys {
			t.bucket(place(key.Lo^t.salt.Lo, size))[0].data.Load()
		}
	}
}

// Lookup returns what is known of a position.
func (t *Table) Lookup(key game.Key) Bounds {
	if t != nil {
		key = key.With(t.salt)
		b := t.bucket(place(key.Lo, t.size.Load()))
		for i := range b {
			if data := b[i].data.Load(); b[i].check.Load()^data == key.Lo && (data^key.Hi)&keyBits == 0 {
				return Bounds{int(data & Never), int(data >> provedShift & Never)}
			}
		}
	}
	return Bounds{0, Never}
}

// Store adds to what is known of a position. The nodes that the proof took decide how long it is kept.
func (t *Table) Store(key game.Key, known Bounds, nodes uint64) { t.store(key, known, nodes, true) }

// Value returns what StoreValue has put under a key, or 0.
func (t *Table) Value(key game.Key) int {
	known := t.Lookup(key)
	return known.Refuted | (known.Proved^Never)<<provedShift
}

// StoreValue puts a number of 20 bits under a key that is not used for Bounds, in place of any other.
func (t *Table) StoreValue(key game.Key, value int, nodes uint64) {
	t.store(key, Bounds{value & Never, value>>provedShift ^ Never}, nodes, false)
}

func (t *Table) store(key game.Key, known Bounds, nodes uint64, merges bool) {
	if t == nil {
		return
	}
	key = key.With(t.salt)
	size, age := t.size.Load(), t.age&sixBits
	b := t.bucket(place(key.Lo, size))
	work := uint64(min(bits.Len64(nodes)+1, sixBits))
	victim, least := &b[0], uint64(sixBits+1)
	for i := range b {
		data := b[i].data.Load()
		worth := data >> workShift & sixBits
		if b[i].check.Load()^data == key.Lo && (data^key.Hi)&keyBits == 0 {
			if merges {
				known = Bounds{max(known.Refuted, int(data&Never)), min(known.Proved, int(data>>provedShift&Never))}
			}
			victim, least, work = &b[i], 0, max(work, worth)
			break
		}
		if data>>ageShift&sixBits != age {
			worth = 0
		}
		if worth < least {
			victim, least = &b[i], worth
		}
	}
	data := key.Hi&keyBits | age<<ageShift | work<<workShift | uint64(known.Proved)<<provedShift | uint64(known.Refuted)
	victim.data.Store(data)
	victim.check.Store(key.Lo ^ data)
	if least > 0 && size < t.limit && t.evictions.Add(1) >= size/32 {
		t.grow(size)
	}
}

// grow doubles the table, or takes it to its limit. Other threads carry on meanwhile, and at worst miss an entry.
func (t *Table) grow(size uint64) {
	if !t.growing.TryLock() {
		return
	}
	defer t.growing.Unlock()
	if t.size.Load() != size {
		return
	}
	slab := make([]bucket, min(size, t.limit-size))
	adviseHugePages(slab)
	t.slabs[bits.Len64(size>>firstShift)] = slab
	t.size.Store(size + uint64(len(slab)))
	for index := range slab {
		old := t.bucket(uint64(index))
		for i := range old {
			if data, check := old[i].data.Load(), old[i].check.Load(); (check^data)&size != 0 {
				slab[index][i].data.Store(data)
				slab[index][i].check.Store(check)
				old[i].data.Store(0)
			}
		}
	}
	t.evictions.Store(0)
}

// Claim marks a piece of work as under way, unless it is already. Threads use it to keep out of
// each other's way. It is a hint: two pieces may share a mark.
func (t *Table) Claim(work uint64) bool {
	slot, mark := &t.claims[work%uint64(len(t.claims))], uint32(work>>32)|1
	return slot.Load() != mark && slot.Swap(mark) != mark
}

// Release ends a Claim.
func (t *Table) Release(work uint64) {
	t.claims[work%uint64(len(t.claims))].CompareAndSwap(uint32(work>>32)|1, 0)
}

// Reserve gives up to three quarters of the table's memory to another use, until giveBack is called. It returns
// how many bytes that is. No search may be running.
func (t *Table) Reserve() (bytes int64, giveBack func()) {
	if t == nil {
		return 0, func() {}
	}
	whole := t.limit
	kept := max(t.size.Load(), whole/4)
	// A short slab must be the last, so the table stops at a power of two meanwhile.
	t.limit = max(t.size.Load(), 1<<(bits.Len64(kept)-1))
	return int64(whole-kept) * bucketBytes, func() { t.limit = whole }
}
