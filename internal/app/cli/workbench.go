package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/workbench"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const workbenchUsage = `Usage: kelpie workbench [flags] [MOVES | FILE]

Turns a game into a proof game, and says after each half-move whether it is unique, is shortest, and determines its
Chess960 array. With -depth or -versions it searches for sound games instead. Ctrl-C ends the search.
Without an argument it reads standard input, and "" is a game of no moves. An array may stand before the moves.
The exit status is 0 if the game is proved sound or the search finds one that is, and otherwise 1.

Examples: kelpie workbench "1.e4 e5 2.Sf3 Sc6 3.Bc4"
          kelpie workbench -game chess960 -condition Circe -needed -depth 14 -max 1 -o circe.olv ""

`

func init() { offer("workbench", "compose a proof game", workbenchUsage, workbenchCommand) }

// composer is one run of the workbench command.
type composer struct {
	workbench.Search
	std                      Streams
	request                  *compile.Request
	output                   outputFlags
	keep                     checkpointFlags
	depth, minDepth, changes uint
	versions, json           bool
	testTime                 time.Duration
}

func workbenchCommand(flags *flag.FlagSet, std Streams) Action {
	c := &composer{std: std, request: gameFlags(flags), testTime: 10 * time.Second}
	c.Solver = &solve.Solver{Memory: solve.DefaultMemory}
	c.flags(flags)
	std.EncodingFlag(flags)
	return func(ctx context.Context, args []string) error {
		format, err := c.output.check()
		if err != nil && c.output.path+c.output.format != "" {
			return Misuse("%w", err)
		}
		if err := c.checkFlags(flags); err != nil {
			return Misuse("%w", err)
		}
		draft, err := c.read(args)
		if err != nil {
			return err
		}
		for _, slip := range draft.Slips {
			std.Complain("note: %s", slip)
		}
		subject := checkpoint.Subject{Command: "workbench", Plain: c.Plain, Detail: fmt.Sprintln(
			c.request.Condition, draft.Game, draft.Array(), draft.Fits(),
			c.depth, c.minDepth, c.versions, c.changes, c.Demands, c.Most, c.Seed)}
		return c.keep.run(std, subject, nil, func(std Streams) error {
			c.std, c.Scope = std, std.scope
			return c.run(ctx, draft, format)
		})
	}
}

func (c *composer) flags(flags *flag.FlagSet) {
	flags.UintVar(&c.depth, "depth", 0, "search for sound continuations of this `number` of half-moves")
	flags.UintVar(&c.minDepth, "mindepth", 0, "also show shorter ones, from this `number` of half-moves")
	flags.BoolVar(&c.versions, "versions", false, "search for sound versions: other orders, moves and arrays")
	flags.UintVar(&c.changes, "changes", 2,
		"the greatest `number` of new moves in a version; a new array counts as one")
	flags.Func("keep", "`moves` that a game must have, as \"Sf3 e7-e5\"; may be repeated", func(text string) error {
		c.Keep = append(c.Keep, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
		return nil
	})
	flags.Func("theme", "`themes` that a game must show, joined by and, or and not: "+
		strings.Join(workbench.Themes, ", "), func(text string) error {
		c.Themes = append(c.Themes, text)
		_, err := workbench.ParseDemand(text)
		return err
	})
	flags.BoolVar(&c.Needed, "needed", false, "demand that each fairy condition is needed")
	flags.IntVar(&c.Most, "max", 3, "stop after this `number` of games of the full length")
	flags.Uint64Var(&c.Seed, "seed", 0, "another `number` leads the search to other games")
	flags.BoolVar(&c.json, "json", false, "write JSON Lines")
	SecondsFlag(flags, "testtime", "the most `seconds` for one question about a half-move (default 10)", &c.testTime)
	timeFlag(flags, "the most `seconds` for the whole run", &c.MaxTime)
	memoryFlag(flags, &c.Memory)
	engineFlags(flags, &c.Threads, &c.Plain)
	c.output.flags(flags, "the problems")
	c.keep.flags(flags)
}

func (c *composer) searches() bool { return c.depth > 0 || c.versions }

func (c *composer) checkFlags(flags *flag.FlagSet) (err error) {
	flags.Visit(func(f *flag.Flag) {
		switch f.Name {
		case "keep", "theme", "needed", "max", "seed":
			if !c.searches() {
				err = fmt.Errorf("-%s needs -depth or -versions", f.Name)
			}
		case "changes":
			if !c.versions {
				err = errors.New("-changes needs -versions")
			}
		}
	})
	switch {
	case c.depth > 0 && c.versions:
		return errors.New("give either -depth or -versions")
	case c.minDepth > c.depth:
		return errors.New("-mindepth needs a -depth that is at least as great")
	case max(c.depth, c.changes) > problem.MaxLength:
		return problem.ErrTooLong
	case c.Most < 1:
		return errors.New("-max must be at least 1")
	case c.json && c.output.path == "" && c.output.format != "":
		return errors.New("with -json, -to needs -o")
	}
	return err
}

// read takes the arguments for moves, unless the only one names a file.
func (c *composer) read(args []string) (*workbench.Draft, error) {
	text := strings.Join(args, " ")
	if _, err := os.Stat(text); err != nil && len(args) > 0 && text != "-" {
		draft, err := workbench.Read(text, *c.request)
		if err != nil && text != "" && !strings.Contains(text, " ") && !strings.HasPrefix(text, "1.") {
			err = fmt.Errorf("%s is no file, and no game: %w", text, err)
		}
		return draft, err
	}
	var failure error
	for in := range c.std.inputs(args, func(err error) { failure = err }) {
		text, failure = replay.ReadText(in)
	}
	if failure != nil {
		return nil, failure
	}
	return workbench.Read(text, *c.request)
}

func (c *composer) run(ctx context.Context, draft *workbench.Draft, format *collection.Format) error {
	ctx, cancel := withLimit(ctx, c.MaxTime)
	defer cancel()
	c.MaxTime = 0
	results := c.std
	if format != nil && c.output.path == "" {
		c.std.out = c.std.err
	}
	if bar := newProgressBar(c.std.err); bar != nil {
		c.std.out, c.Progress = bar.above(c.std.out), bar.update
		results.out = bar.above(results.out)
		go bar.run(ctx)
	}
	work := c.survey
	if c.searches() {
		work = c.search
	}
	games, isSound, err := work(ctx, draft)
	if format != nil && games != nil {
		var entries []collection.Fields
		for _, g := range games {
			entries = append(entries, g.Fields())
		}
		err = cmp.Or(err, c.output.writeAll(format, results, entries))
	}
	if err == nil && !isSound {
		return ErrRefused
	}
	return err
}

// tell writes a value as JSON under a name, or else its text.
func (c *composer) tell(name string, value any, text string) {
	if c.json {
		line, _ := json.Marshal(map[string]any{name: value}) // plain values cannot fail
		text = string(line)
	}
	c.std.Say("%s", text)
}

func (c *composer) survey(ctx context.Context, d *workbench.Draft) (_ []workbench.Game, isSound bool, err error) {
	if d.Plies() == 0 {
		return nil, false, errors.New("there are no moves; type a game, or search for one with -depth")
	}
	input, _ := collection.AsPopeye(d.Fields())
	text := d.Board + "\n" + strings.TrimSpace(input) + "\n\n"
	if d.Fits() > 1 {
		text += fmt.Sprintf(
			"The moves fit %d arrays, of which %s is the first. To choose one, type it before them.\n\n",
			d.Fits(), d.Array())
	}
	c.tell("problem", map[string]any{"popeye": input, "game": d.String(), "fits": d.Fits()},
		text+halfMoveRow("half-move", "unique", "shortest", arrayHeading(d)))
	var last workbench.HalfMove
	shown := map[workbench.Difference]bool{}
	err = c.Survey(ctx, d.Game, c.testTime, func(h workbench.HalfMove) {
		text := halfMoveRow(h.Move, h.Unique, h.Shortest, h.DeterminesArray)
		for _, rival := range h.Rivals {
			if !shown[rival.Differs] {
				text += fmt.Sprintf("\n    This game differs in %s: %s", rival.Differs, rival.Game)
			}
			shown[rival.Differs] = true
		}
		c.tell("halfMove", h, text)
		last = h
	})
	if err != nil {
		return nil, false, err
	}
	c.tell("sound", last.Sound(), map[workbench.Answer]string{
		workbench.Yes:  "The problem is sound.",
		workbench.No:   "The problem is cooked.",
		workbench.Open: "Whether the problem is sound was not settled in time; see -testtime and -maxtime.",
	}[last.Sound()])
	return []workbench.Game{d.Game}, last.Sound() == workbench.Yes, nil
}

func arrayHeading(d *workbench.Draft) workbench.Answer {
	if c := d.Problem().Conditions; c.Chess960 && c.Array == nil {
		return "determines its array"
	}
	return ""
}

func halfMoveRow(move string, unique, shortest, array workbench.Answer) string {
	return strings.TrimSpace(fmt.Sprintf("%-24s %-12s %-12s %s", move, unique, shortest, array))
}

func (c *composer) search(ctx context.Context, d *workbench.Draft) (games []workbench.Game, found bool, err error) {
	c.Found = func(f workbench.Find) { c.tell("found", f, "found: "+f.String()) }
	var outcome workbench.Outcome
	if c.versions {
		outcome, err = c.Versions(ctx, d, int(c.changes))
	} else {
		outcome, err = c.Continuations(ctx, d, int(cmp.Or(c.minDepth, c.depth)), int(c.depth))
	}
	text := ""
	for i, f := range outcome.Finds {
		games = append(games, f.Game)
		text += fmt.Sprintf("%4d. %s\n", i+1, f)
	}
	if err != nil {
		return games, false, err
	}
	text = "By length and themes:\n" + text
	if len(games) < 2 {
		text = ""
	}
	text += fmt.Sprintf("Sound games found: %d.", len(games))
	switch {
	case outcome.Interrupted:
		text += " The search was stopped, and there may be more."
	case outcome.Exhausted:
		text += " No other game that was asked for is unique after each new half-move, and sound."
	}
	c.tell("outcome", outcome, text)
	return games, games != nil, nil
}
