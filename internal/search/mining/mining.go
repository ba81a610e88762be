// Package mining finds every position of a small material that has a given number of solutions and no shorter one.
//
// The method is retrograde analysis: a breadth-first search backwards from the mates or stalemates, which keeps for
// each position the length of its play and the number of its solutions. The materials that captures and promotions
// lead to are worked out first. Places, symmetries and steps are those of package tablebase.
package mining

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// MostSolutions is the most that can be asked for.
const MostSolutions = int(countMask) - 1

// Request says what to mine.
type Request struct {
	Game    *variant.Definition
	Options variant.Options
	// Material is written as KPvKN.
	Material string
	// Help asks for help play, and else it is direct. White reaches the Goal, which is mate or stalemate.
	Help bool
	Goal problem.GoalKind
	// Solutions is the number of lines in help play, and of keys in direct play.
	Solutions int
	// Memory is the most bytes for all tables together.
	Memory  int64
	Threads int
	// Plain asks for the reference: each move is played and kept, and no symmetry is used.
	Plain bool
}

// search holds the tables of one request.
type search struct {
	Request
	rules *tablebase.Rules
	// engine is nil in a game that is no form of chess. It is only asked about the rules.
	engine *fairy.Game
	// homes holds the units that have a right to castle if the diagram has them on their squares.
	homes board.Diagram
	// ignoresCastling holds as long as no rook has been seen.
	ignoresCastling bool
	isOrthodox      bool
	// many stands for all numbers of solutions that are more than was asked for.
	many int

	tables sync.Map
	used   atomic.Int64
}

var errRook = errors.New("a rook has come")

// Mine works out all positions of the material.
func Mine(ctx context.Context, r Request) (*Result, error) {
	result, err := mine(ctx, r, true)
	if errors.Is(err, errRook) {
		return mine(ctx, r, false)
	}
	return result, err
}

func mine(ctx context.Context, r Request, mayIgnoreCastling bool) (*Result, error) {
	rules, err := tablebase.NewRules(r.Game, r.Options, board.Geometry{}, r.Plain)
	if err != nil {
		return nil, fmt.Errorf("mining needs tables: %w", err)
	}
	m, err := rules.ReadMaterial(r.Material)
	if err != nil {
		return nil, err
	}
	s := &search{Request: r, rules: rules, engine: fairy.Within(rules.NewGame()), many: r.Solutions + 1}
	s.isOrthodox = r.Game.IsOrthodox() && !r.Plain
	if err := s.check(m); err != nil {
		return nil, err
	}
	if err := s.allowCastling(m, mayIgnoreCastling && !r.Plain); err != nil {
		return nil, err
	}
	t, err := s.workOut(ctx, m, nil)
	if err != nil {
		return nil, err
	}
	if s.engine != nil && s.engine.Skipped() != "" {
		return nil, fmt.Errorf("the rules could not be followed everywhere: %s", s.engine.Skipped())
	}
	return s.resultOf(t), nil
}

// check refuses what cannot be mined exactly, or is too large.
func (s *search) check(m tablebase.Material) error {
	switch d := s.Game; {
	case s.Solutions < 1 || s.Solutions > MostSolutions:
		return fmt.Errorf("the number of solutions must be from 1 to %d", MostSolutions)
	case s.Goal != problem.Mate && s.Goal != problem.Stalemate:
		return fmt.Errorf("the goal %s cannot be mined", s.Goal.Sign())
	case d.Checkless && s.Goal == problem.Mate:
		return fmt.Errorf("%s has no check, and so no mate", d.Title)
	case d.Conditions.Chess960:
		return errors.New("positions of Chess960 cannot be mined; apart from castling they are those of chess")
	case s.engine != nil && s.engine.Identifies():
		return fmt.Errorf("%s cannot be mined, as its play depends on where each unit stood in the diagram", d.Title)
	}
	// A problem knows only the fairy pieces of its diagram, and its pawns promote to no others.
	for _, man := range s.Game.Men {
		isThere := slices.ContainsFunc(m.Men(), func(p board.Piece) bool { return p.Kind == man.Kind })
		if s.Game.IsChess() && man.Kind.IsFairy() && !man.Brought && !isThere {
			return fmt.Errorf("the material has no %s", man.Name)
		}
	}
	places := s.rules.Places(m)
	if places > math.MaxInt32 {
		return fmt.Errorf("%s has %d positions to work out, and the limit is %d", s.rules.Name(m), places,
			math.MaxInt32)
	}
	if places = s.placesWithPromotions(m, map[tablebase.Material]bool{}); cellBytes*places > s.Memory {
		return fmt.Errorf("%s has %d positions to work out, which need %d MB, and -maxmem allows %d MB",
			s.rules.Name(m), places, cellBytes*places>>20+1, s.Memory>>20)
	}
	return nil
}

func (s *search) placesWithPromotions(m tablebase.Material, seen map[tablebase.Material]bool) int64 {
	if seen[m] {
		return 0
	}
	seen[m] = true
	places := s.rules.Places(m)
	for man, p := range m.Men() {
		if s.engine == nil || !piece.IsPawn(p.Kind) {
			continue
		}
		for _, kind := range s.engine.Promotees {
			units := placed(m.Men(), new(tablebase.Squares), nil)
			units[man].Kind = kind
			places += s.placesWithPromotions(s.rules.MaterialOf(units), seen)
		}
	}
	return places
}

// workOut builds the table of a material, unless that is done. Within lists those that wait for it.
func (s *search) workOut(ctx context.Context, m tablebase.Material, within []tablebase.Material) (*table, error) {
	if known, ok := s.tables.Load(m); ok {
		return known.(*table), nil
	}
	if slices.Contains(within, m) {
		return nil, fmt.Errorf("in %s play can leave the material %s and come back to it, which cannot be mined",
			s.Game.Title, s.rules.Name(m))
	}
	t, err := s.build(ctx, m, within)
	if err == nil {
		s.tables.Store(m, t)
	}
	return t, err
}

func placed(men []board.Piece, at *tablebase.Squares, buffer []board.Placed) []board.Placed {
	for i, p := range men {
		buffer = append(buffer, board.Placed{Piece: p, Square: at[i]})
	}
	return buffer
}
