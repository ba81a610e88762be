package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const tableUsage = `Usage: kelpie table [-game NAME] [flags] MATERIAL
       kelpie table [-game NAME] [flags] -fen FEN

Works out every position with some material, and reports the totals, the longest wins and the mutual zugzwangs.
With a FEN it gives the value of each move there. Tables have no castling, and endless play is a draw.

Examples: kelpie table -dir tables KQvKR
          kelpie table -game makruk -fen "7k/8/6K1/2S5/8/8/8/8 w"
          kelpie table -condition Circe -piece G KRvKG

`

func init() { offer("table", "work out an ending for all positions", tableUsage, tableCommand) }

// tableSettings are the flags of the table command.
type tableSettings struct {
	*compile.Request
	store     tablebase.Store
	board     board.Geometry
	zugzwangs uint
	limit     time.Duration
	keep      checkpointFlags
}

func (s *tableSettings) flags(flags *flag.FlagSet) {
	s.Request, s.store.Memory, s.store.Threads = gameFlags(flags), solve.DefaultMemory, runtime.GOMAXPROCS(0)
	engineFlags(flags, &s.store.Threads, &s.Plain)
	s.keep.flags(flags)
	memoryFlag(flags, &s.store.Memory)
	timeFlag(flags, "the most `seconds`", &s.limit)
	flags.StringVar(&s.store.Directory, "dir", "", "the `directory` in which to keep tables, and to look for them")
	flags.UintVar(&s.zugzwangs, "zugzwangs", 5, "the most mutual zugzwangs to list, as a `number`")
	boardFlag(flags, "the `size` of the board, as 4x6, in a game that has many", &s.board)
}

func tableCommand(flags *flag.FlagSet, std Streams) Action {
	var s tableSettings
	s.flags(flags)
	return func(ctx context.Context, rest []string) error {
		if len(rest) == 0 == (s.FEN == "") {
			return Misuse("table needs either material such as KQvKR, or -fen")
		}
		// Dropped slices are collected before the whole program outgrows -maxmem. The limit is soft, and does not
		// count the program's code.
		debug.SetMemoryLimit(max(s.store.Memory-2*headroom, 2*headroom))
		ctx, cancel := withLimit(ctx, s.limit)
		defer cancel()
		material := strings.Join(rest, " ")
		name := cmp.Or(s.Name, variant.Chess)
		detail := fmt.Sprintf("%s %q %q %q %s", name, s.Options, s.Condition, s.FEN, material)
		return s.keep.run(std, checkpoint.Subject{Command: "table", Plain: s.Plain, Detail: detail}, nil,
			func(std Streams) error {
				s.store.Scope = std.scope
				text, err := s.report(ctx, material)
				if err == nil {
					_, err = io.WriteString(std.out, text)
				} else if ctx.Err() != nil {
					err = errors.New("stopped by the time limit or an interrupt, before the table was finished")
				}
				return err
			})
	}
}

func (s *tableSettings) report(ctx context.Context, material string) (string, error) {
	d, position, err := s.Position()
	if err != nil {
		return "", err
	}
	s.store.Rules, err = tablebase.NewRules(d, position.Options, cmp.Or(s.board, position.Geometry), s.Plain)
	if err != nil {
		return "", err
	}
	if s.FEN != "" {
		return s.store.ReportMoves(ctx, position)
	}
	m, err := s.store.ReadMaterial(material)
	if err != nil {
		return "", err
	}
	return s.store.Report(ctx, m, int(min(s.zugzwangs, math.MaxInt32)))
}
