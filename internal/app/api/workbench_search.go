package api

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/compose/workbench"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

type surveyRequest struct {
	Game benchGame `json:"game"`
	// Known counts the half-moves that need no test, and Rivals has the games that rival the last of them.
	Known  int      `json:"known"`
	Rivals []string `json:"rivals"`
	// The limit is for each question about a half-move.
	limit
}

// surveyedMove is an item of a survey.
type surveyedMove struct {
	workbench.HalfMove
	Sound workbench.Answer `json:"sound"`
}

// benchOf returns the means of a job, and takes its limit of time from the solver, which must have none.
func benchOf(ctx context.Context, solver *solve.Solver) (workbench.Bench, context.Context, context.CancelFunc) {
	bench, most := workbench.Bench{Solver: solver}, solver.MaxTime
	solver.MaxTime, solver.Progress = 0, nil
	if most == 0 {
		return bench, ctx, func() {}
	}
	ctx, cancel := context.WithTimeout(ctx, most)
	return bench, ctx, cancel
}

// survey tests the half-moves of a game in turn.
func (s *Service) survey(r surveyRequest) (ticket, error) {
	draft, err := r.Game.read()
	if err != nil {
		return ticket{}, err
	}
	known := workbench.Surveyed{Plies: min(max(r.Known, 0), draft.Plies())}
	for _, moves := range r.Rivals {
		other := r.Game
		other.Moves = moves
		rival, err := other.read()
		if err == nil { // a rival only saves time
			known.Rivals = append(known.Rivals, rival.Game)
		}
	}
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		bench, ctx, cancel := benchOf(ctx, solver)
		defer cancel()
		limit := cmp.Or(r.within(0), 10*time.Second)
		return bench.SurveyAfter(ctx, draft.Game, known, limit, func(h workbench.HalfMove) {
			j.tell(func(n *news) {
				n.Items = append(n.Items, surveyedMove{h, h.Sound()})
				n.Done, n.Tasks = h.Ply, draft.Plies()
			})
		})
	})
}

type soundGamesRequest struct {
	Game benchGame `json:"game"`
	// Depth is the number of half-moves to add. Without it versions are sought, with at most so many Changes.
	Depth   int `json:"depth"`
	Changes int `json:"changes"`
	Most    int `json:"most"`
	// Theme, if any, must be shown, and Needed demands that each fairy condition is.
	Theme  string `json:"theme"`
	Needed bool   `json:"needed"`
}

// soundGame is an item of a search. The last has only an Ending: enough, exhausted or stopped.
type soundGame struct {
	Game   *benchGame `json:"game,omitempty"`
	Text   string     `json:"text,omitempty"`
	Themes []string   `json:"themes,omitempty"`
	Ending string     `json:"ending,omitempty"`
}

// soundGames searches for continuations or versions of a game.
func (s *Service) soundGames(r soundGamesRequest) (ticket, error) {
	draft, err := r.Game.read()
	if err != nil {
		return ticket{}, err
	}
	if r.Most < 1 || r.Depth < 0 || r.Changes < 0 {
		return ticket{}, errors.New("at least one game must be asked for, and no number may be negative")
	}
	search := workbench.Search{Most: r.Most, Demands: workbench.Demands{Needed: r.Needed}}
	if r.Theme != "" {
		search.Themes = []string{r.Theme}
	}
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) (err error) {
		bench, ctx, cancel := benchOf(ctx, solver)
		defer cancel()
		search.Bench = bench
		search.Found = func(f workbench.Find) {
			found := soundGame{Game: new(r.Game.of(f.Game)), Text: f.Text}
			for _, name := range f.ThemeNames() {
				found.Themes = append(found.Themes, theme.MeaningOf(name).Title)
			}
			j.add(found)
		}
		var outcome workbench.Outcome
		if r.Depth > 0 {
			outcome, err = search.Continuations(ctx, draft, r.Depth, r.Depth)
		} else {
			outcome, err = search.Versions(ctx, draft, r.Changes)
		}
		if err == nil {
			j.add(soundGame{Ending: endingOf(outcome)})
		}
		return err
	})
}

func endingOf(outcome workbench.Outcome) string {
	switch {
	case outcome.Interrupted:
		return "stopped"
	case outcome.Exhausted:
		return "exhausted"
	}
	return "enough"
}
