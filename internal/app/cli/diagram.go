package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/column"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/games/tour"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const diagramUsage = `Usage: kelpie diagram [-o FILE] [flags] [FILE...]
       kelpie diagram [-o FILE] [-game NAME] [-fen FEN] [flags]
       kelpie diagram [-o FILE] -tour [FILE]

Draws a problem, a position or a tour as SVG, PNG or PDF. A collection becomes pages, with the solutions at the end.

Examples: kelpie diagram -o morphy.png -arrow a1a6 examples/twomover.inp
          kelpie diagram -o column.pdf examples/column.olv
          kelpie diagram -o start.svg -game xiangqi

`

func init() { offer("diagram", "draw problems as SVG, PNG or PDF", diagramUsage, diagramCommand) }

// diagramSettings are the flags of the diagram command.
type diagramSettings struct {
	pageFlags
	*compile.Request
	solver                             solve.Solver
	number, first                      int
	cell                               float64
	solutions                          string
	arrows, marks                      []string
	tour, names, colour, turned, tests bool
}

func (s *diagramSettings) flags(flags *flag.FlagSet) {
	s.pageFlags.flags(flags)
	s.Request, s.cell, s.dots, s.solver.MaxTime, s.solver.Memory = gameFlags(flags), 6, 300, 10*time.Second,
		solve.DefaultMemory
	choiceFlag(flags, "format", "the `format`, if the file's extension does not give it", vector.Formats,
		func(name string) { s.format = name })
	choiceFlag(flags, "solutions", "the `source` of a collection's solutions (default: written, or else solved)",
		[]string{"written", "solved", "none"}, func(name string) { s.solutions = name })
	timeFlag(flags, "the most `seconds` for solving each problem (default 10)", &s.solver.MaxTime)
	numberFlag(flags, "cell", "the size of a cell in `millimetres`", &s.cell, 2, 100)
	numberFlag(flags, "dpi", "the `dots` to the inch of a PNG", &s.dots, 20, 2400)
	flags.IntVar(&s.number, "n", 0, "draw only the problem with this `number`")
	flags.IntVar(&s.first, "first", 0, "the `number` that is printed above the first problem (default 1)")
	flags.BoolVar(&s.tests, "check", false, "test each problem, and print C+ under those that prove sound")
	flags.Func("arrow", "an arrow between two `squares`, as e2e4; may be repeated", func(text string) error {
		s.arrows = append(s.arrows, text)
		return nil
	})
	flags.Func("mark", "`squares` to ring, as d4e5; may be repeated", func(text string) error {
		s.marks = append(s.marks, text)
		return nil
	})
	flags.BoolVar(&s.tour, "tour", false, "draw a knight's tour, typed as for kelpie tours verify")
	flags.BoolVar(&s.names, "coordinates", false, "name the files and ranks")
	flags.BoolVar(&s.colour, "colour", false, "use the colours of wood")
	flags.BoolVar(&s.turned, "turned", false, "show the board from the other side")
}

func diagramCommand(flags *flag.FlagSet, std Streams) Action {
	var s diagramSettings
	s.flags(flags)
	std.collectionFlags(flags)
	return func(ctx context.Context, files []string) error {
		isPosition := false
		flags.Visit(func(f *flag.Flag) { isPosition = isPosition || slices.Contains(gameFlagNames, f.Name) })
		if isPosition && (len(files) > 0 || s.tour) || s.tour && len(files) > 1 {
			return Misuse("give files, a position or one tour")
		}
		var pages []vector.Page
		var err error
		switch {
		case s.tour:
			pages, err = s.tourPages(files, std)
		case isPosition:
			pages, err = s.positionPages()
		default:
			pages, err = s.pages(s.plates(ctx, files, std, std.Fail))
		}
		if err == nil {
			err = s.write(std, pages)
		}
		return err
	}
}

func (s *diagramSettings) tourPages(files []string, std Streams) ([]vector.Page, error) {
	text, err := std.readTyped(files)
	if err != nil {
		return nil, err
	}
	t, err := tour.Read(text, tour.Board{})
	if err != nil {
		return nil, err
	}
	return []vector.Page{diagram.Tour(t, s.cell)}, nil
}

func (s *diagramSettings) positionPages() ([]vector.Page, error) {
	d, p, err := s.Position()
	if err != nil {
		return nil, err
	}
	plate := &diagram.Plate{Scenes: []*diagram.Scene{diagram.OfGame(d, &p.Diagram)}, Heading: []string{d.Title},
		Count: diagram.Count(&p.Diagram)}
	plate.Stipulation = p.ToMove.String() + " to move"
	if len(p.Hand) > 0 {
		plate.Caption = d.State(p)[:1]
	}
	plate.Caption = append(plate.Caption, s.Options...)
	return s.pages([]*diagram.Plate{plate})
}

// plates leaves out the entries that cannot be read, and tells fail of them. The others keep their numbers.
func (s *diagramSettings) plates(
	ctx context.Context, files []string, std Streams, fail func(error),
) (plates []*diagram.Plate) {
	var entries []*collection.Entry
	count := 0
	for e := range std.entries(files, fail) {
		count++
		switch {
		case s.number != 0 && count != s.number:
		case e.Problem == nil:
			fail(fmt.Errorf("%s: %w", e.File, e.Refusal))
		default:
			std.tellReadings(e)
			plate := s.plate(ctx, e, max(s.first, 1)+count-1, std)
			entries, plates = append(entries, e.Entry), append(plates, plate)
		}
	}
	if len(plates) == 1 && s.first == 0 && entries[0].Fields.Text("number") == "" {
		plates[0].Number = ""
	}
	for i := 0; i < len(plates) && len(plates) > 1; i++ {
		plates[i].Solution = column.Solution(ctx, &s.solver, entries[i], s.solutions)
	}
	return plates
}

// plate tests a problem if that is asked for, and says why it gets no C+.
func (s *diagramSettings) plate(ctx context.Context, e check.Tested, number int, std Streams) *diagram.Plate {
	var results []check.Result
	if s.tests {
		results = s.test(ctx, e.Entry)
	}
	if i := slices.IndexFunc(results, func(r check.Result) bool { return r.Verdict != check.Sound }); i >= 0 {
		std.Complain("%s: line %d: note: no C+, as the verdict is %s", e.File, e.Line, results[i].Verdict)
	}
	return column.Plate(e.Entry, number, results)
}

func (s *diagramSettings) test(ctx context.Context, e *collection.Entry) []check.Result {
	ctx, cancel := withLimit(ctx, s.solver.MaxTime)
	defer cancel()
	return check.Checker{Solver: &s.solver}.Check(ctx, e.Problem, check.IntentOfEntry(e))
}

func (s *diagramSettings) pages(plates []*diagram.Plate) ([]vector.Page, error) {
	for _, plate := range plates {
		for _, scene := range plate.Scenes {
			scene.Names, scene.Turned = s.names, s.turned
			if s.colour {
				scene.Palette = diagram.Wood
			}
		}
	}
	switch {
	case len(plates) == 0:
		return nil, errors.New("there is no problem to draw")
	case len(plates) == 1:
		err := s.annotate(plates[0].Scenes[0])
		return []vector.Page{plates[0].Page(s.cell)}, err
	case s.arrows != nil || s.marks != nil:
		return nil, errors.New("arrows and marks are for one problem; choose it with -n")
	}
	return diagram.Album(plates, s.paper, s.cell), nil
}

func (s *diagramSettings) annotate(scene *diagram.Scene) error {
	cells := scene.Board()
	for i, list := range append(s.arrows, s.marks...) {
		var squares []board.Square
		for rest := strings.NewReplacer("-", "", ",", "").Replace(list); rest != ""; {
			var sq board.Square
			if sq, rest = scene.CutSquare(rest); !cells.Has(sq) {
				return fmt.Errorf("%q has a square that is not on the board", list)
			}
			squares = append(squares, sq)
		}
		switch {
		case i >= len(s.arrows):
			scene.Marked = append(scene.Marked, squares...)
		case len(squares) != 2:
			return fmt.Errorf("an arrow has two squares, as e2e4, unlike %q", list)
		default:
			scene.Arrows = append(scene.Arrows, diagram.Arrow{From: squares[0], To: squares[1]})
		}
	}
	return nil
}
