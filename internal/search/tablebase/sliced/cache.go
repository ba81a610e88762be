package sliced

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Settings may change between the calls of a Cache.
type Settings struct {
	// Path gives the file of some material. If it is nil, nothing is saved or looked for.
	Path    func(material string) string
	Memory  int64
	Threads int
	// ReadOnly builds nothing: what is not saved is ErrMissing.
	ReadOnly bool
	Scope    task.Scope
	// These say what an attempt to use a file means. After ErrMissing, what could not be read is built again.
	AfterReading func(path string, err error) error
	AfterSaving  func(err error) error
}

// Cache holds slices. If memory runs short, it keeps those that were used longest ago only packed, or only in their
// files. One goroutine uses it at a time.
type Cache struct {
	Settings
	entries map[key]*entry
	// used counts the bytes of the entries and of the builder, and clock the uses of entries.
	used, clock int64
	// archives holds the files that the present call has opened, and unsaved the slices that it has yet to add.
	archives     map[string]*archive
	unsaved      []*entry
	unsavedSince time.Time
}

// entry is a finished slice. If it has neither codes nor a packed form, it is in its file.
type entry struct {
	key
	codes   []Code
	packed  []byte
	isSaved bool
	lastUse int64
}

// ErrMissing says that a table has not been built.
var ErrMissing = errors.New("the table is missing")

// TooLargeError says that a slice cannot be built or read within the memory.
type TooLargeError struct {
	Material string
	Bytes    int64
}

func (e *TooLargeError) Error() string { return fmt.Sprintf("%s needs %d bytes", e.Material, e.Bytes) }

// Probe returns the value of a position without a right to capture en passant, and false if that is illegal.
// It builds only the slices to which play can lead.
func (c *Cache) Probe(ctx context.Context, men *Men, toMove board.Side) (code Code, isLegal bool, err error) {
	t := target{view: viewOf(men)}
	at := men.squares()
	if !t.isLegal(&at, toMove) {
		return 0, false, nil
	}
	t.codes, err = c.codes(ctx, t.key)
	if err = cmp.Or(err, c.save()); err != nil {
		return 0, true, err
	}
	return t.code(&at, toMove), true, nil
}

func (v *view) isLegal(at *squares, toMove board.Side) bool {
	var image squares
	for i, man := range v.order[:v.key.count] {
		image[i] = at[man] ^ v.mirror
	}
	if v.recoloured {
		toMove = toMove.Other()
	}
	return v.key.isLegal(&image, toMove)
}

// codes returns those of a slice, from wherever they are.
func (c *Cache) codes(ctx context.Context, k key) ([]Code, error) {
	e, err := c.entry(ctx, k)
	if err != nil {
		return nil, err
	}
	if e.codes == nil {
		if err := c.reserve(k, int64(k.size())); err != nil {
			return nil, err
		}
		if e.codes, err = c.unpack(e); err != nil {
			c.used -= int64(k.size())
			delete(c.entries, k)
			// The file may have been deleted since it was last open.
			if errors.Is(err, ErrMissing) {
				return c.codes(ctx, k)
			}
			return nil, err
		}
	}
	c.clock++
	e.lastUse = c.clock
	return e.codes, nil
}

// entry builds a slice unless it is known or saved.
func (c *Cache) entry(ctx context.Context, k key) (*entry, error) {
	if e := c.entries[k]; e != nil {
		return e, nil
	}
	stored, err := c.find(k)
	if err != nil {
		return nil, err
	}
	e := &entry{key: k, isSaved: stored != nil}
	if !e.isSaved {
		if c.ReadOnly {
			return nil, ErrMissing
		}
		if err := c.recallOrBuild(ctx, e); err != nil {
			return nil, err
		}
	}
	if c.entries == nil {
		c.entries = map[key]*entry{}
	}
	c.clock++
	c.entries[k], e.lastUse = e, c.clock
	return e, c.saveSoon(e)
}

// recallOrBuild is one task, whose results are the pieces of the packed slice.
func (c *Cache) recallOrBuild(ctx context.Context, e *entry) (err error) {
	if c.Scope.Scheduler == nil {
		return c.build(ctx, e)
	}
	const piece = 1 << 20
	var recalled []byte
	finished := task.Batch[[]byte]{
		Scope: c.Scope.In("slice", version, e.String()), Paths: []task.Path{nil}, Workers: 1,
		Run: func(job task.Job[[]byte]) {
			if err = c.build(ctx, e); err != nil {
				job.Halt.Store(true)
				return
			}
			for bytes := range slices.Chunk(c.pack(e), piece) {
				job.Emit(bytes)
			}
		},
		Deliver: func(bytes []byte) bool {
			recalled = append(recalled, bytes...)
			return true
		},
	}.Do(ctx)
	switch {
	case err != nil || e.codes != nil:
		return err
	case finished == 0:
		return cmp.Or(context.Cause(ctx), ErrMissing)
	}
	e.packed = recalled
	c.used += int64(len(recalled))
	return nil
}

// build needs only one of the slices that the exits lead to at a time.
func (c *Cache) build(ctx context.Context, e *entry) error {
	size, work := int64(e.size()), e.workBytes()
	if size+work > c.Memory {
		return &TooLargeError{e.material(), size + work}
	}
	exits := e.exits()
	for i := range exits {
		for _, next := range append([]exit{exits[i]}, exits[i].replies...) {
			if _, err := c.entry(ctx, next.key); err != nil {
				return err
			}
		}
	}
	if size >= largeSlice {
		if err := c.save(); err != nil {
			return err
		}
	}
	if err := c.reserve(e.key, size+work); err != nil {
		return err
	}
	defer func() { c.release(size + work - int64(len(e.codes))) }()
	b := newBuilder(ctx, e.key, c.Threads)
	for _, next := range exits {
		if err := c.load(ctx, &next); err != nil {
			return err
		}
		b.eachBlock(func(block int) { b.survey(&next, block) })
	}
	b.solve()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	e.codes = b.codes
	return nil
}

func (c *Cache) load(ctx context.Context, e *exit) (err error) {
	for i := range e.replies {
		if err := c.load(ctx, &e.replies[i]); err != nil {
			return err
		}
	}
	e.codes, err = c.codes(ctx, e.key)
	return err
}

// reserve makes room for the work on a slice.
func (c *Cache) reserve(k key, bytes int64) error {
	// A quarter is left for packing and for garbage. Making more room than is needed spares small slices a sort each.
	if room := c.Memory - c.Memory/4; c.used+bytes > room {
		if err := c.shrinkTo(room - max(bytes, c.Memory/8)); err != nil {
			return err
		}
	}
	if c.used+bytes > c.Memory {
		return &TooLargeError{k.material(), c.used + bytes}
	}
	c.used += bytes
	return nil
}

func (c *Cache) shrinkTo(bytes int64) error {
	if err := c.save(); err != nil {
		return err
	}
	var unpacked []*entry
	for _, e := range c.entries {
		if e.codes != nil {
			unpacked = append(unpacked, e)
		}
	}
	slices.SortFunc(unpacked, func(a, b *entry) int { return cmp.Compare(a.lastUse, b.lastUse) })
	var freed int64
	for _, e := range unpacked {
		if c.used-freed <= bytes {
			break
		}
		if !e.isSaved {
			c.pack(e)
		}
		freed += int64(len(e.codes))
		e.codes = nil
	}
	c.release(freed)
	return nil
}

// release collects large garbage at once, or else it would still be there beside what takes its room.
func (c *Cache) release(bytes int64) {
	const large = 64 << 20
	c.used -= bytes
	if bytes >= large {
		debug.FreeOSMemory()
	}
}
