// Package mine turns the positions that package mining finds into tested problems.
package mine

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/mining"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Search lists the sound problems of a material.
type Search struct {
	mining.Request
	// Shortest and Longest bound the plies. If Longest is 0, only the greatest length that has a problem is listed.
	Shortest, Longest int
	// Demand asks for themes. Themes has them named even without one.
	Demand theme.Demand
	Themes bool
	Solver *solve.Solver

	// Result is set by Mine.
	Result *mining.Result
	// Tested counts the diagrams that List has finished with, and Listed those that it has passed on.
	Tested, Listed int
	// LeftOut counts the others by the reason.
	LeftOut map[string]int
	// Reached is the length in plies that List has got to.
	Reached int
}

// Find is a sound problem.
type Find struct {
	*problem.Problem
	// Result has the solutions or keys as its Detail.
	check.Result
}

// ReadStipulation takes h#, h=, # or =, perhaps with a length as in h#6.5.
func (s *Search) ReadStipulation(text string) error {
	rest, isHelp := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "h")
	sign := strings.TrimRight(rest, "0123456789.,-")
	goals := map[string]problem.GoalKind{"#": problem.Mate, "=": problem.Stalemate}
	s.Help, s.Goal = isHelp, goals[sign]
	if s.Goal == problem.NoGoal {
		return fmt.Errorf("the stipulation %s cannot be mined; those that can are h#, h=, # and =", text)
	}
	if sign == rest {
		return nil
	}
	return s.ReadLength(rest[len(sign):])
}

// ReadLength takes a number of moves such as 6.5, a range such as 5-7, or all. It needs the stipulation.
func (s *Search) ReadLength(text string) (err error) {
	if text == "all" {
		s.Shortest, s.Longest = 1, problem.MaxLength
		return nil
	}
	least, most, isRange := strings.Cut(text, "-")
	if !isRange {
		most = least
	}
	s.Shortest, s.Longest = s.pliesOf(least), s.pliesOf(most)
	if s.Shortest < 1 || s.Longest < s.Shortest {
		return fmt.Errorf("%q is no length; write it as 5, 4-6 or all, and in help play also as 4.5", text)
	}
	return nil
}

// pliesOf returns less than 1 for what is no length.
func (s *Search) pliesOf(length string) int {
	whole, hasHalf := strings.CutSuffix(strings.Replace(length, ",", ".", 1), ".5")
	moves, err := strconv.Atoi(whole)
	switch {
	case err != nil || moves > problem.MaxLength || hasHalf && !s.Help:
		return 0
	case hasHalf:
		return 2*moves + 1
	case s.Help:
		return 2 * moves
	}
	return 2*moves - 1
}

// Mine works out all positions.
func (s *Search) Mine(ctx context.Context) (err error) {
	s.Result, err = mining.Mine(ctx, s.Request)
	return err
}

// Stipulation returns that of play with so many plies.
func (s *Search) Stipulation(plies int) *problem.Stipulation {
	goal := problem.Goal{Kind: s.Goal}
	d := problem.Demand{Goal: goal, CounterGoal: goal, Plies: plies + 1}
	if s.Help {
		d.Genre, d.Plies = "h", plies
	}
	stipulation, _ := d.Stipulation(board.Orthodox) // no mined play is too long, and its goal has no square
	return stipulation
}

// Problem sets a diagram under the rules, with a length in plies.
func (s *Search) Problem(d *board.Diagram, plies int) *problem.Problem {
	p := &problem.Problem{Diagram: *d, Stipulation: s.Stipulation(plies)}
	if s.Game.IsChess() {
		p.Conditions = s.Game.Conditions
	} else {
		p.Game = gameOf(s.Game, s.Options)
	}
	return p
}

func gameOf(d *variant.Definition, options variant.Options) *problem.Game {
	g := &problem.Game{Name: d.Name, Title: d.Title, Options: d.Words(options), Men: map[board.Kind]problem.Man{}}
	for _, m := range d.Men {
		g.Men[m.Kind] = problem.Man{Letter: m.Letter, Name: m.Name}
	}
	return g
}

// List follows Mine. It tests the diagrams as kelpie check does, the longest first, and passes on the sound ones
// until found returns false. It reports whether it has come to the end.
func (s *Search) List(ctx context.Context, found func(Find) bool) (isComplete bool, err error) {
	s.LeftOut = map[string]int{}
	checker := check.Checker{Solver: s.Solver, Themes: s.Themes || s.Demand != nil}
	intent := check.IntentOf(s.countFields())
	for plies, count := range slices.Backward(s.Result.Counts) {
		if s.Longest == 0 && s.Listed > 0 {
			break
		}
		if count == 0 || s.Longest > 0 && (plies > s.Longest || plies < s.Shortest) {
			continue
		}
		s.Reached = plies
		listed := map[string]*problem.Problem{}
		for d := range s.Result.Diagrams(plies) {
			f := Find{Problem: s.Problem(d, plies)}
			f.Result = checker.Check(ctx, f.Problem, intent)[0]
			reason := s.reasonAgainst(ctx, &f, listed)
			switch {
			case ctx.Err() != nil:
				return false, nil
			case f.Verdict == check.Refused:
				return false, fmt.Errorf("the solver refuses %s: %s", s.Placement(d), f.Detail)
			case reason != "":
				s.Tested++
				s.LeftOut[reason]++
				continue
			}
			s.Tested++
			s.Listed++
			if !found(f) {
				return false, nil
			}
		}
	}
	return true, nil
}

// reasonAgainst is empty for a problem that is to be listed.
func (s *Search) reasonAgainst(ctx context.Context, f *Find, listed map[string]*problem.Problem) string {
	switch {
	case f.Verdict != check.Sound:
		return string(f.Verdict)
	case !s.Demand.IsMet(f.Themes):
		return "without the theme"
	case !s.Game.Even && s.repeatsAnImage(ctx, f.Problem, listed):
		return "mirror image"
	}
	return ""
}

// Placement writes a diagram as the first field of a FEN.
func (s *Search) Placement(d *board.Diagram) string { return s.Game.Dialect().Placement(d) }
