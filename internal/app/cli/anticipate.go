package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/anticipation"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
)

const anticipationsUsage = `Usage: kelpie anticipations [flags] PROBLEMS COLLECTION...
       kelpie anticipations [flags] -self COLLECTION...

Searches collections for the same or a near position, and for the same play, under mirrors, turns, shifts and
exchange of colours. Each problem of the first file is looked for in the other files.

Examples: kelpie anticipations new.inp column.olv album.pgn
          kelpie anticipations -self -o doubles.pdf column.olv

`

func init() {
	offer("anticipations", "search collections for the same position or play", anticipationsUsage, anticipationsCommand)
}

// anticipationSettings are the flags of the anticipations command.
type anticipationSettings struct {
	pageFlags
	nearness           anticipation.Nearness
	most               int
	limit              time.Duration
	self, noPlay, json bool
}

func (s *anticipationSettings) flags(flags *flag.FlagSet) {
	s.pageFlags.flags(flags)
	flags.Lookup("o").Usage = "also draw the finds in this SVG, PDF or PNG `file`"
	s.nearness, s.dots = anticipation.Usual, 300
	flags.Func("near", "the most `differences` of a near position (default: up to 6, by its size)",
		func(text string) error {
			count, err := strconv.ParseUint(text, 10, 8)
			if err != nil {
				return errors.New("expected a number from 0 to 255")
			}
			s.nearness = anticipation.Nearness(count)
			return nil
		})
	flags.IntVar(&s.most, "max", 10, "the most `finds` to show for each problem, or 0 for all")
	timeFlag(flags, "the most `seconds` for reading and searching", &s.limit)
	flags.BoolVar(&s.self, "self", false, "compare all entries of the files with each other")
	flags.BoolVar(&s.noPlay, "noplay", false, "compare only the positions, which reads large files sooner")
	flags.BoolVar(&s.json, "json", false, "write JSON Lines: an object for each find, and one that sums up")
}

// anticipationTally says how far a search got.
type anticipationTally struct {
	Problems int `json:"problems"`
	Searched int `json:"searched"`
	Entries  int `json:"entries"`
	// WithPlay counts the entries whose play was compared.
	WithPlay int  `json:"withPlay"`
	Finds    int  `json:"finds"`
	Shown    int  `json:"shown"`
	Complete bool `json:"complete"`
	// These name the entries that were not read, or only in part.
	Unread      []string `json:"unread,omitempty"`
	DiagramOnly []string `json:"diagramOnly,omitempty"`
	PartialPlay []string `json:"partialPlay,omitempty"`
}

func anticipationsCommand(flags *flag.FlagSet, std Streams) Action {
	var s anticipationSettings
	s.flags(flags)
	std.collectionFlags(flags)
	return func(ctx context.Context, files []string) error {
		if !s.self && len(files) < 2 {
			return Misuse("name the problem's file and then the collections, or give -self")
		}
		if s.most < 0 {
			return Misuse("-max cannot be negative")
		}
		if err := checkFree(s.path, s.force); err != nil {
			return err
		}
		ctx, cancel := withLimit(ctx, s.limit)
		defer cancel()
		tally := anticipationTally{Complete: true}
		read := func(files []string, withPlay bool) []*anticipation.Entry {
			return tally.readable(std, anticipation.Read(ctx, std.entries(files, func(err error) {
				tally.Complete = false
				std.Fail(err)
			}), withPlay))
		}
		var problems, entries []*anticipation.Entry
		if s.self {
			problems = read(files, !s.noPlay)
			entries = problems
		} else if problems = read(files[:1], !s.noPlay); len(problems) > 0 {
			entries = read(files[1:], slices.ContainsFunc(problems, (*anticipation.Entry).HasPlay))
		}
		plates, err := s.search(ctx, std, problems, entries, &tally)
		if err == nil {
			err = s.sumUp(std, &tally)
		}
		if err == nil && plates != nil {
			const cell = 7
			err = s.write(std, diagram.Pairs(plates, s.paper, cell))
		}
		return err
	}
}

// readable returns the entries that have a position, and names each that lacks anything.
func (t *anticipationTally) readable(std Streams, entries []*anticipation.Entry) []*anticipation.Entry {
	return slices.DeleteFunc(entries, func(e *anticipation.Entry) bool {
		switch {
		case e.Settings == nil:
			t.Unread, t.Complete = append(t.Unread, e.Place()), false
			std.Fail(fmt.Errorf("%s is not searched: %s", e.Place(), e.Fault))
		case e.Fault != "":
			t.DiagramOnly = append(t.DiagramOnly, e.Place())
			std.Complain("note: of %s only the diagram is searched: %s", e.Place(), e.Fault)
		case e.HasPartialPlay():
			t.PartialPlay = append(t.PartialPlay, e.Place())
		}
		return e.Settings == nil
	})
}

func (s *anticipationSettings) search(
	ctx context.Context, std Streams, problems, entries []*anticipation.Entry, tally *anticipationTally,
) (plates []*diagram.Plate, err error) {
	tally.Problems, tally.Entries = len(problems), len(entries)
	index := anticipation.NewIndex(s.nearness)
	for _, e := range entries {
		if e.HasPlay() {
			tally.WithPlay++
		}
		if !s.self {
			index.Add(e)
		}
	}
	for _, p := range problems {
		// The first problem takes no time, and so is still looked for in what has been read.
		if ctx.Err() != nil && tally.Searched > 0 {
			break
		}
		finds := index.Search(p)
		if s.self {
			index.Add(p) // only now, so that each pair is found once
		}
		tally.Searched++
		tally.Finds += len(finds)
		if s.most > 0 {
			finds = finds[:min(s.most, len(finds))]
		}
		tally.Shown += len(finds)
		for _, f := range finds {
			if s.path != "" {
				plates = append(plates, f.Plates()...)
			}
			if !s.json {
				std.Say("%s", f.Text())
			} else if err := json.NewEncoder(std.out).Encode(f); err != nil {
				return nil, err
			}
		}
	}
	tally.Complete = tally.Complete && ctx.Err() == nil
	return plates, nil
}

func (s *anticipationSettings) sumUp(std Streams, t *anticipationTally) error {
	if !t.Complete {
		std.Fail(ErrRefused)
	}
	if s.json {
		return json.NewEncoder(std.out).Encode(map[string]any{"summary": t})
	}
	count := func(what string, n int) {
		if n > 0 {
			std.Say("%s: %d.", what, n)
		}
	}
	count("Entries that could not be read", len(t.Unread))
	count("Entries of which only the diagram could be read", len(t.DiagramOnly))
	count("Entries whose solution could not all be followed (-json names them)", len(t.PartialPlay))
	count("Finds that are not shown (see -max)", t.Finds-t.Shown)
	if t.Finds == 0 && s.path != "" {
		std.Say("There is nothing to draw in %s.", s.path)
	}
	ending := ""
	if !t.Complete {
		ending = " The search is NOT complete."
	}
	std.Say("Finds: %d. Problems searched for: %d of %d. Entries compared: %d by position, %d of them by play too.%s",
		t.Finds, t.Searched, t.Problems, t.Entries, t.WithPlay, ending)
	return nil
}
