package tablebase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase/sliced"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Store holds the tables of one game. One goroutine uses it at a time.
type Store struct {
	*Rules
	// Directory is where tables are looked for and saved, unless it is empty.
	Directory string
	// CacheBytes, unless it is zero, makes Directory a cache of that size for the tables of orthodox chess.
	CacheBytes int64
	// Memory is the most bytes for all tables together.
	Memory  int64
	Threads int
	// ReadOnly builds nothing: what is not saved is ErrMissing.
	ReadOnly bool
	Scope    task.Scope

	tables sync.Map
	used   atomic.Int64

	orthodox orthodoxTables
}

// ErrMissing says that a table has not been built.
var ErrMissing = sliced.ErrMissing

// Table reads or builds a table, and before it those that its play leads to.
func (s *Store) Table(ctx context.Context, m Material) (*Table, error) {
	if s.isSliced(ctx, m) {
		return s.slicedTable(ctx, m)
	}
	return s.table(ctx, m, nil)
}

func (s *Store) table(ctx context.Context, m Material, within []Material) (*Table, error) {
	if known, ok := s.tables.Load(m); ok {
		return known.(*Table), nil
	}
	if i := slices.Index(within, m); i >= 0 {
		return nil, &cycleError{within[i:]}
	}
	l := s.layOut(m)
	t, err := s.read(m, l)
	err = s.afterReading(s.Path(m), err)
	if errors.Is(err, ErrMissing) && !s.ReadOnly {
		if t, err = s.build(ctx, m, l, within); err == nil {
			err = s.afterSaving(s.save(t))
		}
	}
	if err != nil {
		return nil, err
	}
	s.used.Add(t.Bytes())
	s.tables.Store(m, t)
	return t, nil
}

// build is one task, whose results are the width of the codes and then blocks of them.
func (s *Store) build(ctx context.Context, m Material, l *layout, within []Material) (built *Table, err error) {
	const block = 1 << 20
	recalled := &Table{Material: m, layout: l}
	finished := task.Batch[[]byte]{
		Scope: s.stage(s.Scope, m, l), Paths: []task.Path{nil}, Workers: 1,
		Run: func(job task.Job[[]byte]) {
			recalled.codes = nil
			if built, err = s.buildGeneral(ctx, m, l, within); err != nil {
				job.Halt.Store(true)
				return
			}
			job.Emit([]byte{byte(built.width)})
			for codes := range slices.Chunk(built.codes, block) {
				job.Emit(codes)
			}
		},
		Deliver: func(codes []byte) bool {
			switch size := l.size() * int64(codes[0]); {
			case built != nil:
			case recalled.width > 0:
				recalled.codes = append(recalled.codes, codes...)
			case s.used.Load()+size > s.Memory:
				err = s.tooLarge(m, s.used.Load()+size, false)
			default:
				recalled.width, recalled.codes = int(codes[0]), make([]byte, 0, size)
			}
			return err == nil
		},
	}.Do(ctx)
	if err == nil && built == nil && finished == 0 {
		err = context.Cause(ctx)
	}
	return cmp.Or(built, recalled), err
}

func (s *Store) stage(scope task.Scope, m Material, l *layout) task.Scope {
	return scope.In(s.Rules, s.Name(m), l.size())
}

func (s *Store) tooLarge(m Material, bytes int64, atLeast bool) error {
	const megabyte = 1 << 20
	amount := "needs"
	if atLeast {
		amount = "needs more than"
	}
	return fmt.Errorf("the table %s %s %d MB, and -maxmem allows %d MB", s.Name(m), amount,
		(bytes+megabyte-1)/megabyte, s.Memory/megabyte)
}

// view looks material up in its table, or with the colours exchanged in that of its twin. The zero view finds nothing.
type view struct {
	table  *Table
	mirror *image
	// whites is the number of white units that the material has.
	whites int
}

func (s *Store) viewOf(ctx context.Context, m Material, within []Material) (v view, err error) {
	if v.mirror = s.recolouring(m); v.mirror != nil {
		men := m.men()
		for i := range men {
			if men[i].Side = men[i].Side.Opposite(); men[i].Side == board.Black {
				v.whites++
			}
		}
		copy(men, slices.Concat(men[v.whites:], men[:v.whites]))
	}
	v.table, err = s.table(ctx, m, within)
	return v, err
}

func (v view) value(at *squares, toMove board.Side) (value Value, found bool) {
	if v.table == nil {
		return drawn, false
	}
	if n := len(v.table.men); v.mirror != nil {
		var twin squares
		for i := range n {
			twin[i] = v.mirror[at[(i+v.whites)%n]]
		}
		value, found = view{table: v.table}.value(&twin, toMove.Other())
		return Value{value.Winner.Opposite(), value.Plies}, found
	}
	if !v.table.holds(at) {
		return drawn, false
	}
	place, _ := v.table.place(at, toMove)
	return v.table.at(place)
}

// Probe returns the value of a position. One that no table has a place for is worked out from those after it.
// With up to five orthodox men it builds only the slices that play can reach.
func (s *Store) Probe(ctx context.Context, g game.Game) (Value, error) {
	if v, found, err := s.probeOrthodox(ctx, g, 0); found || err != nil {
		return v, err
	}
	return s.probeWhole(ctx, g)
}

func (s *Store) probeWhole(ctx context.Context, g game.Game) (Value, error) {
	b := s.newBuilder(ctx, Material{}, &layout{}, nil)
	defer b.close()
	w := b.newWorker(g.Clone())
	place, v, stays := w.locate()
	if stays && b.ctx.Err() == nil && b.retrograde([]*worker{w}) {
		if c := b.cells.get(place); c&decided == 0 {
			v = drawn
		} else {
			v = (Value{g.ToMove(), int(c & number)})
			if c&wins == 0 {
				v.Winner = g.ToMove().Other()
			}
		}
	}
	return v, context.Cause(b.ctx)
}

// Lookup returns the value of a position if a table has it just as it stands.
func (s *Store) Lookup(ctx context.Context, g game.Game) (Value, bool) {
	if men, isBare, found := s.slicedMen(ctx, g); found && isBare {
		v, found, err := s.probeSlice(ctx, &men, g.ToMove())
		return v, found && err == nil
	}
	reader := s.newPositionReader()
	if !reader.isBare(g) || len(reader.units) == 0 || len(reader.units) > MostMen {
		return drawn, false
	}
	v, _ := s.viewOf(ctx, s.sort(reader.units), nil)
	return v.value(squaresOf(reader.units), g.ToMove())
}

func squaresOf(units []board.Placed) *squares {
	var at squares
	for i, u := range units {
		at[i] = u.Square
	}
	return &at
}
