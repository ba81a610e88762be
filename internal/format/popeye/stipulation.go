package popeye

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// errNoLength says that a stipulation is whole but for its length, which may be the next word.
var errNoLength = errors.New("the number of moves is missing")

// parseStipulation reads a traditional stipulation such as h#2.5 or 2->ser-s=4, in ASCII without spaces.
func parseStipulation(text string, g board.Geometry) (*problem.Stipulation, error) {
	rest := strings.ToLower(text)
	if asked := lastMovesForm().FindStringSubmatch(rest); asked != nil {
		rest = "-" + cmp.Or(asked[1], "1")
	}
	if isRetractor(rest) {
		return parseRetractor(rest, g)
	}
	if game, then, chained := strings.Cut(rest, "&"); chained {
		return parseChain(game, then, g)
	}
	if name, length := cutGameName(rest); name != "" {
		return parseNamedGame(name, length)
	}
	if length, found := strings.CutPrefix(rest, "series"); found {
		rest = "ser-#" + length
	}
	var d problem.Demand
	var err error
	rest, d.Exact = strings.CutPrefix(rest, "exact-")
	if before, after, found := strings.Cut(rest, "->"); found && !strings.HasPrefix(before, "-") {
		if d.Intro, err = parseLength(before); err != nil {
			return nil, err
		}
		if d.Intro == 0 {
			return nil, errors.New("the introductory series has no moves")
		}
		var exact bool
		rest, exact = strings.CutPrefix(after, "exact-")
		d.Exact = d.Exact || exact
	}
	d.Genre = problem.GenreAt(rest)
	if rest, err = cutGoals(&d, rest[len(d.Genre):], g); err != nil {
		return nil, err
	}
	if d.Plies, err = parsePlies(rest); err != nil {
		return nil, err
	}
	s, err := d.Stipulation(g)
	if err != nil {
		return nil, err
	}
	return s, checkGoals(s.Play)
}

// cutGoals reads the goal of a demand, after Black's own in brackets if the play is reciprocal.
func cutGoals(d *problem.Demand, text string, g board.Geometry) (rest string, err error) {
	rest = text
	if d.IsReciprocal() && strings.HasPrefix(rest, "(") {
		if d.CounterGoal, rest, err = cutGoal(rest[1:], g); err != nil {
			return "", err
		}
		var closed bool
		if rest, closed = strings.CutPrefix(rest, ")"); !closed {
			return "", errors.New("a ) is missing after Black's goal")
		}
	}
	d.Goal, rest, err = cutGoal(rest, g)
	d.CounterGoal = cmp.Or(d.CounterGoal, d.Goal)
	return rest, err
}

// parsePlies reads a length such as 3, 3.0 or 3.5 as half-moves.
func parsePlies(text string) (int, error) {
	if text == "" {
		return 0, errNoLength
	}
	text, half := strings.CutSuffix(strings.TrimSuffix(text, ".0"), ".5")
	moves, err := parseLength(text)
	if half {
		return 2*moves + 1, err
	}
	return 2 * moves, err
}

func parseLength(digits string) (int, error) {
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, fmt.Errorf("%q is not a number of moves", digits)
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n > problem.MaxLength {
		return 0, problem.ErrTooLong
	}
	return n, nil
}

// cutGoal reads the longest goal sign at the start of text, and its square if it has one.
func cutGoal(text string, g board.Geometry) (goal problem.Goal, rest string, err error) {
	for kind := problem.Mate; kind < problem.GoalKinds; kind++ {
		if strings.HasPrefix(text, kind.Sign()) && len(kind.Sign()) > len(goal.Kind.Sign()) {
			goal.Kind = kind
		}
	}
	if goal.Kind == problem.NoGoal {
		return goal, "", fmt.Errorf("expected a goal such as # or = at %q", text)
	}
	rest = text[len(goal.Kind.Sign()):]
	if goal.Kind.HasSquare() {
		if goal.Square, rest = g.CutSquare(rest); goal.Square == board.NoSquare {
			return goal, "", fmt.Errorf("the goal %s needs a square", goal.Kind.Sign())
		}
	}
	return goal, rest, nil
}
