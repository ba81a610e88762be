package play

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// Tables keeps the endgame tables of the game that was last asked about.
type Tables struct {
	// Memory, Threads and Directory are those of a tablebase.Store.
	Memory    int64
	Threads   int
	Directory string

	mu    sync.Mutex
	rules string
	store *tablebase.Store
}

// TableAnswer is about an ending, or about the moves of a game.
type TableAnswer struct {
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

// Ask reports on the ending with some material. Without that it gives the values of the game's legal moves.
func (t *Tables) Ask(ctx context.Context, g *Game, material string) (out TableAnswer, err error) {
	// A table may need other options than a game that is played.
	options, err := g.m.ReadOptions(g.given.Options, false)
	if err != nil {
		return out, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	store, err := t.storeFor(g.m, options)
	if err != nil {
		return out, err
	}
	if material != "" {
		out, err = ending(ctx, store, material)
	} else {
		out, err = valuesOfMoves(ctx, store, g.m)
	}
	out.Caveats = caveatsOf(g.m, options)
	return out, err
}

func caveatsOf(m *variant.Match, inTables variant.Options) (caveats []string) {
	if m.Repeated != nil {
		caveats = append(caveats, "The tables count every repetition as a draw, unlike the game.")
	}
	for _, o := range m.Options {
		if m.Position.Options.On(o.Name) && !inTables.On(o.Name) {
			caveats = append(caveats, "The tables leave out this rule: "+o.About)
		}
	}
	return caveats
}

func valuesOfMoves(ctx context.Context, store *tablebase.Store, m *variant.Match) (out TableAnswer, err error) {
	values, over, err := store.Values(ctx, m.Now())
	for _, v := range values {
		out.Values = append(out.Values, moveValue{v.Move, v.For(m.ToMove())})
	}
	out.Report = over
	return out, err
}

func (t *Tables) storeFor(m *variant.Match, options variant.Options) (*tablebase.Store, error) {
	if name := fmt.Sprint(m.Title, options, m.Geometry()); name != t.rules {
		rules, err := tablebase.NewRules(m.Definition, options, m.Geometry(), false)
		if err != nil {
			return nil, err
		}
		t.rules = name
		t.store = &tablebase.Store{Rules: rules, Memory: t.Memory, Threads: t.Threads, Directory: t.Directory}
	}
	return t.store, nil
}

func ending(ctx context.Context, store *tablebase.Store, text string) (out TableAnswer, err error) {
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
		out.Tallies = append(out.Tallies, tally)
		out.FEN = cmp.Or(out.FEN, tally.FEN)
	}
	out.Report, err = store.Report(ctx, material, 5)
	return out, err
}
