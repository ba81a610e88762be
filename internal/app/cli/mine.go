package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/mine"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const mineUsage = `Usage: kelpie mine [-stipulation h#] [flags] MATERIAL

Works out every position with some material, counts by length those that have just one solution, and lists the
longest sound problems. The stipulation is h#, h=, # or =. Ctrl-C ends the list.

Examples: kelpie mine KPvK
          kelpie mine -stipulation h=4 -solutions 2 -o found.olv KRvKN
          kelpie mine -condition Circe KBvKN

`

func init() { offer("mine", "list the sound problems of a small material", mineUsage, mineCommand) }

// miner is one run of the mine command.
type miner struct {
	mine.Search
	Streams
	rules               *compile.Request
	stipulation, length string
	most                uint
	limit               time.Duration
	json                bool
	output              outputFlags
}

func mineCommand(flags *flag.FlagSet, std Streams) Action {
	m := &miner{Streams: std, rules: gameFlags(flags)}
	m.Memory, m.Threads = solve.DefaultMemory, runtime.GOMAXPROCS(0)
	engineFlags(flags, &m.Threads, &m.Plain)
	memoryFlag(flags, &m.Memory)
	timeFlag(flags, "the most `seconds`", &m.limit)
	m.output.flags(flags, "the problems")
	flags.StringVar(&m.stipulation, "stipulation", "h#", "the `stipulation`: h#, h=, # or =, perhaps with a length")
	flags.StringVar(&m.length, "length", "", "the `moves`: 5, 4.5, 4-6 or all (default: the longest)")
	flags.IntVar(&m.Solutions, "solutions", 1, "the `number` of solutions or keys")
	flags.UintVar(&m.most, "max", 0, "stop after this `number` of problems")
	flags.BoolVar(&m.Themes, "themes", false, "name the themes of each problem")
	flags.BoolVar(&m.json, "json", false, "write JSON Lines: the counts, each problem, and a summary")
	flags.Func("theme", "list only problems with these `themes`, joined by and, or and not", m.Demand.Add)
	return func(ctx context.Context, rest []string) error {
		format, err := m.prepare(rest)
		if err != nil {
			return Misuse("%w", err)
		}
		ctx, cancel := withLimit(ctx, m.limit)
		defer cancel()
		return m.run(ctx, format)
	}
}

// prepare reads the command line. The format is nil if nothing is to be saved.
func (m *miner) prepare(material []string) (*collection.Format, error) {
	if len(material) == 0 || m.rules.FEN != "" {
		return nil, errors.New("mine needs material such as KPvKN, and takes no FEN")
	}
	m.Material = strings.Join(material, " ")
	d, position, err := m.rules.Position()
	if err = cmp.Or(err, m.ReadStipulation(m.stipulation)); err != nil {
		return nil, err
	}
	m.Game, m.Options = d, position.Options
	switch {
	case m.length != "" && m.Longest > 0:
		err = errors.New("the length is given twice")
	case m.length != "":
		err = m.ReadLength(m.length)
	}
	switch {
	case err != nil || m.output.path+m.output.format == "":
		return nil, err
	case m.output.path == "":
		return nil, errors.New("-to needs a file, named by -o")
	}
	return m.output.check()
}

func (m *miner) run(ctx context.Context, format *collection.Format) error {
	debug.SetMemoryLimit(m.Memory + headroom)
	if err := m.Mine(ctx); ctx.Err() != nil {
		return errors.New("stopped by the time limit or an interrupt, before all positions were worked out")
	} else if err != nil {
		return err
	}
	m.Solver = &solve.Solver{Threads: m.Threads, Plain: m.Plain, Memory: m.Memory / 4}
	m.showCounts()
	var entries []collection.Fields
	var unsaved error
	isComplete, err := m.List(ctx, func(f mine.Find) bool {
		m.show(f)
		if format != nil {
			var fields collection.Fields
			fields, unsaved = m.Fields(context.WithoutCancel(ctx), f)
			entries = append(entries, fields)
		}
		return unsaved == nil && m.Listed != int(m.most)
	})
	if err = cmp.Or(err, unsaved); err != nil {
		return err
	}
	if entries != nil {
		err = m.output.writeAll(format, m.Streams, entries)
	}
	m.conclude(isComplete)
	if err == nil && (m.Listed == 0 || ctx.Err() != nil) {
		return ErrRefused
	}
	return err
}

func (m *miner) sayJSON(object map[string]any) {
	text, _ := json.Marshal(object) // it has only texts and numbers
	m.Say("%s", text)
}

func (m *miner) showCounts() {
	rows, counts := "", []map[string]any{}
	for plies, count := range m.Result.Counts {
		if count > 0 {
			text := m.Stipulation(plies).Text
			rows += fmt.Sprintf("%-7s %10d\n", text, count)
			counts = append(counts, map[string]any{"stipulation": text, "positions": count})
		}
	}
	if m.json {
		m.sayJSON(map[string]any{"type": "counts", "material": m.Result.Material, "rules": m.Game.Title,
			"solutions": m.Solutions, "symmetries": m.Result.Symmetries, "counts": counts})
		return
	}
	what, images := "key", "with"
	if m.Help {
		what = "solution"
	}
	if m.Solutions > 1 {
		what += "s"
	}
	if m.Result.Symmetries > 1 {
		images = "without"
	}
	m.Say("%s in %s: positions with %d %s and no shorter play, %s mirror images, legal or not\n%s",
		m.Result.Material, m.Game.Title, m.Solutions, what, images, cmp.Or(rows, "none\n"))
}

func (m *miner) show(f mine.Find) {
	themes := []string{}
	for _, found := range f.Themes {
		if !slices.Contains(themes, found.Theme) {
			themes = append(themes, found.Theme)
		}
	}
	board, stipulation := m.Placement(&f.Diagram), f.Result.Stipulation
	if m.json {
		m.sayJSON(map[string]any{"type": "problem", "board": board, "stipulation": stipulation, "solution": f.Detail,
			"themes": themes, "notes": append([]string{}, f.Result.Notes...)})
		return
	}
	m.Say("%s  %s  %s", board, stipulation, f.Detail)
	if len(themes) > 0 {
		m.Say("  themes: %s", strings.Join(themes, ", "))
	}
	for _, note := range f.Result.Notes {
		m.Say("  note: %s", note)
	}
}

func (m *miner) conclude(isComplete bool) {
	if m.json {
		m.sayJSON(map[string]any{"type": "summary", "complete": isComplete, "tested": m.Tested, "listed": m.Listed,
			"leftOut": m.LeftOut})
		return
	}
	text := fmt.Sprintf("Listed: %d of %d tested.", m.Listed, m.Tested)
	for _, reason := range slices.Sorted(maps.Keys(m.LeftOut)) {
		text += fmt.Sprintf(" Left out as %s: %d.", reason, m.LeftOut[reason])
	}
	if isComplete {
		m.Say("%s The list is complete.", text)
	} else {
		m.Say("%s The list was stopped in %s.", text, m.Stipulation(m.Reached).Text)
	}
}
