package api

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

func init() { offer("table", (*Service).table) }

// tables keeps those of the game that was last asked about.
type tables struct {
	mu    sync.Mutex
	rules string
	store *tablebase.Store
}

type tableRequest struct {
	match
	// With Material the answer is about that ending, and else about the moves of the match.
	Material string `json:"material"`
}

type tableAnswer struct {
	Report string `json:"report,omitempty"`
	// FEN is the position of the longest win.
	FEN string `json:"fen,omitempty"`
	// Tallies has the figures of the report, by the side to move.
	Tallies []tableTally `json:"tallies,omitempty"`
	// Caveats name the rules of play that the tables leave out.
	Caveats []string `json:"caveats,omitempty"`
	// Values has those of the moves, the best first.
	Values []moveValue `json:"values,omitempty"`
}

type tableTally struct {
	ToMove string `json:"toMove"`
	Wins   int64  `json:"wins"`
	Draws  int64  `json:"draws"`
	Losses int64  `json:"losses"`
	// Longest counts the moves of the longest win, and FEN is a position with it.
	Longest int    `json:"longest"`
	FEN     string `json:"fen"`
}

type moveValue struct {
	Spelling string `json:"spelling"`
	Value    string `json:"value"`
}

func (s *Service) table(ctx context.Context, r tableRequest) (out tableAnswer, err error) {
	m, _, err := r.resume()
	if err != nil {
		return out, err
	}
	leave, err := s.jobs.admit()
	if err != nil {
		return out, err
	}
	defer leave()
	s.tables.mu.Lock()
	defer s.tables.mu.Unlock()
	store, err := s.storeFor(r.match, m)
	if err != nil {
		return out, err
	}
	if r.Material != "" {
		out, err = ending(ctx, store, r.Material)
	} else {
		out, err = valuesOfMoves(ctx, store, m)
	}
	out.Caveats = caveatsOf(r.match, m)
	return out, err
}

func caveatsOf(r match, m *variant.Match) (caveats []string) {
	if m.Repeated != nil {
		caveats = append(caveats, "The tables count every repetition as a draw, unlike the game.")
	}
	inTables, _ := m.ReadOptions(r.Options, false)
	for _, o := range m.Options {
		if m.Position.Options.On(o.Name) && !inTables.On(o.Name) {
			caveats = append(caveats, "The tables leave out this rule: "+o.About)
		}
	}
	return caveats
}

func valuesOfMoves(ctx context.Context, store *tablebase.Store, m *variant.Match) (out tableAnswer, err error) {
	values, over, err := store.Values(ctx, m.Now())
	for _, v := range values {
		out.Values = append(out.Values, moveValue{v.Move, v.For(m.ToMove())})
	}
	out.Report = over
	return out, err
}

// storeFor takes the options as a table needs them, which may differ from those of play.
func (s *Service) storeFor(r match, m *variant.Match) (*tablebase.Store, error) {
	options, err := m.ReadOptions(r.Options, false)
	if err != nil {
		return nil, err
	}
	if name := fmt.Sprint(m.Title, options, m.Geometry()); name != s.tables.rules {
		rules, err := tablebase.NewRules(m.Definition, options, m.Geometry(), false)
		if err != nil {
			return nil, err
		}
		s.tables.rules = name
		s.tables.store = &tablebase.Store{
			Rules: rules, Memory: s.Solver.Memory / mostJobs, Threads: cmp.Or(s.Solver.Threads, runtime.GOMAXPROCS(0)),
		}
		if s.Solver.Studies != nil {
			s.tables.store.Directory = s.Solver.Studies.Tables
		}
	}
	return s.tables.store, nil
}

func ending(ctx context.Context, store *tablebase.Store, text string) (out tableAnswer, err error) {
	material, err := store.ReadMaterial(text)
	if err != nil {
		return out, err
	}
	table, err := store.Table(ctx, material)
	if err != nil {
		return out, err
	}
	for side, t := range table.Summary(store.Geometry, 0).ToMove {
		tally := tableTally{ToMove: board.Side(side).String(), Wins: t.Wins, Draws: t.Draws, Losses: t.Losses}
		if t.Example != nil {
			tally.Longest, tally.FEN = (t.Longest+1)/2, store.FEN(&variant.Position{Setup: *t.Example})
		}
		out.Tallies, out.FEN = append(out.Tallies, tally), cmp.Or(out.FEN, tally.FEN)
	}
	out.Report, err = store.Report(ctx, material, 5)
	return out, err
}
