package tablebase

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase/sliced"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// orthodoxTables is what a Store has of the tables that package sliced builds.
type orthodoxTables struct {
	cache    sliced.Cache
	isSliced map[Material]bool
	counted  map[Material]*Table
	reader   *positionReader
}

// isSliced reports whether the table of some material is left to package sliced. It is not if a file or a checkpoint
// has it whole, in format 1.
func (s *Store) isSliced(ctx context.Context, m Material) bool {
	is, known := s.orthodox.isSliced[m]
	if !known {
		is = s.isOrthodox() && isOrthodox(m.men()) && !s.isKeptWhole(ctx, m)
		if s.orthodox.isSliced == nil {
			s.orthodox.isSliced, s.orthodox.counted = map[Material]bool{}, map[Material]*Table{}
		}
		s.orthodox.isSliced[m] = is
	}
	return is
}

func (r *Rules) isOrthodox() bool {
	return r.IsOrthodox() && !r.Plain && r.Geometry == board.Geometry{Files: 8, Ranks: 8}
}

func isOrthodox(men []board.Piece) bool {
	var kings [2]int
	for _, man := range men {
		if !man.IsOrthodox() {
			return false
		}
		if man.Kind == board.King {
			kings[man.Side]++
		}
	}
	return len(men) <= sliced.MostMen && kings == [2]int{1, 1}
}

func (s *Store) isKeptWhole(ctx context.Context, m Material) bool {
	if s.isKept() {
		if _, err := os.Stat(s.Path(m)); err == nil {
			return true
		}
	}
	return s.Scope.Scheduler != nil && s.Scope.IsBegun(func(scope task.Scope) {
		task.Batch[[]byte]{Scope: s.stage(scope, m, s.layOut(m)), Paths: []task.Path{nil}, Workers: 1}.Do(ctx)
	})
}

// slices returns the cache, with the present settings.
func (s *Store) slices() *sliced.Cache {
	c := &s.orthodox.cache
	c.Settings = sliced.Settings{
		Memory: s.Memory - s.used.Load(), Threads: s.Threads, ReadOnly: s.ReadOnly, Scope: s.Scope,
		AfterReading: s.afterReading, AfterSaving: s.afterSaving,
	}
	if s.isKept() {
		c.Path = func(material string) string { return strings.TrimSuffix(s.pathOf(material), "ktb") + "2.ktb" }
	}
	return c
}

func (s *Store) explain(err error) error {
	if large, ok := errors.AsType[*sliced.TooLargeError](err); ok {
		m, _ := s.ReadMaterial(large.Material)
		return s.tooLarge(m, large.Bytes+s.used.Load(), false)
	}
	return err
}

func valueOf(c sliced.Code, toMove board.Side) Value {
	switch {
	case c == 0:
		return drawn
	case sliced.IsWin(c):
		return Value{toMove, int(c) - 1}
	}
	return Value{toMove.Other(), int(c) - 1}
}

// slicedMen returns the men of a game if they have a slice, and whether its position is just those.
func (s *Store) slicedMen(ctx context.Context, g game.Game) (men sliced.Men, isBare, found bool) {
	if !s.isOrthodox() {
		return men, false, false
	}
	if s.orthodox.reader == nil {
		s.orthodox.reader = s.newPositionReader()
	}
	isBare = s.orthodox.reader.isBare(g)
	units := s.orthodox.reader.units
	if len(units) > len(men) || !s.isSliced(ctx, s.sort(units)) {
		return men, false, false
	}
	for _, u := range units {
		if rank := s.Rank(u.Square); u.Kind == board.Pawn && (rank == 0 || rank == s.Ranks-1) {
			return men, false, false
		}
	}
	copy(men[:], units)
	return men, isBare, true
}

func (s *Store) probeSlice(ctx context.Context, men *sliced.Men, toMove board.Side) (v Value, found bool, err error) {
	c, isLegal, err := s.slices().Probe(ctx, men, toMove)
	return valueOf(c, toMove), isLegal, s.explain(err)
}

// probeOrthodox works out a position with a right to capture en passant from those after it.
func (s *Store) probeOrthodox(ctx context.Context, g game.Game, depth int) (best Value, found bool, err error) {
	men, isBare, found := s.slicedMen(ctx, g)
	// Each such right in a row takes another pawn. Any more are of some other kind.
	if !found || depth > sliced.MostMen {
		return drawn, false, nil
	}
	side := g.ToMove()
	if isBare {
		return s.probeSlice(ctx, &men, side)
	}
	g = g.Clone()
	moves := g.Moves(nil)
	if len(moves) == 0 {
		return Value{Winner: game.ResultOf(g).Winner}, true, nil
	}
	for i, move := range moves {
		g.Play(move)
		v, found, err := s.probeOrthodox(ctx, g, depth+1)
		if !found && err == nil && depth == 0 {
			v, err = s.probeWhole(ctx, g)
		} else if !found {
			return drawn, false, err
		}
		if err != nil {
			return drawn, false, err
		}
		g.Undo()
		if v.Winner != board.Neutral {
			v.Plies++
		}
		if i == 0 || v.Worth(side) > best.Worth(side) {
			best = v
		}
	}
	return best, true, nil
}

// census is the summary of a table that is kept in slices. It has the places of its examples, so that they are the
// same as in a whole table.
type census struct {
	toMove    [2]Tally
	examples  [2]uint32
	zugzwangs map[uint32][2]board.Side
}

func (s *Store) slicedTable(ctx context.Context, m Material) (*Table, error) {
	if t := s.orthodox.counted[m]; t != nil {
		return t, nil
	}
	c := &census{zugzwangs: map[uint32][2]board.Side{}}
	t := &Table{Material: m, layout: s.layOut(m), census: c}
	placeOf := func(men *sliced.Men) uint32 {
		place, _ := t.place(squaresOf(men[:]), board.White)
		return place
	}
	counts := sliced.Census{
		LongWin: func(men *sliced.Men, side board.Side, code sliced.Code) {
			if place, plies := placeOf(men), valueOf(code, side).Plies; plies > c.toMove[side].Longest ||
				place < c.examples[side] {
				c.toMove[side].Longest, c.examples[side] = plies, place
			}
		},
		Zugzwang: func(men *sliced.Men, codes [2]sliced.Code) {
			c.zugzwangs[placeOf(men)] = [2]board.Side{
				valueOf(codes[board.White], board.White).Winner, valueOf(codes[board.Black], board.Black).Winner,
			}
		},
	}
	var men sliced.Men
	copy(men[:], t.placing(new(squares), nil))
	if err := s.slices().Count(ctx, men, &counts); err != nil {
		return nil, s.explain(err)
	}
	for side := range c.toMove {
		tally := &c.toMove[side]
		tally.Positions, tally.Wins, tally.Losses = counts.Positions[side], counts.Wins[side], counts.Losses[side]
		tally.Draws = tally.Positions - tally.Wins - tally.Losses
	}
	s.orthodox.counted[m] = t
	return t, nil
}

func (c *census) summary(l *layout, g board.Geometry, examples int) Summary {
	s := Summary{ToMove: c.toMove, Zugzwangs: int64(len(c.zugzwangs))}
	for side := range s.ToMove {
		if s.ToMove[side].Wins > 0 {
			s.ToMove[side].Example = l.setup(g, c.examples[side], board.Side(side))
		}
	}
	for _, place := range slices.Sorted(maps.Keys(c.zugzwangs))[:min(examples, len(c.zugzwangs))] {
		s.Examples = append(s.Examples, Zugzwang{l.setup(g, place, board.White), c.zugzwangs[place]})
	}
	return s
}
