package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/kelpie-chess/kelpie/internal/app/form"
	"github.com/kelpie-chess/kelpie/internal/app/play"
)

// allRoutes lists them. Those of docs/reference/api.md are public, and the others serve only the page.
func (s *Service) allRoutes() map[string]route {
	return map[string]route{
		"about": plain(s.about),

		// job*.go
		"watch": streaming(s.watch),
		"stop":  plain(s.stop),
		"share": streaming(s.makeShare),

		// editor*.go
		"read":    plain(read),
		"suggest": plain(suggest),
		"edit":    plain(edit),
		"paste":   plain(paste),
		"men":     plain(listMen),
		"fairies": plain(listFairies),
		"diagram": plain(drawPlate),
		"fen":     plain(writeFEN),

		// form.go
		"form":        plain(readForm),
		"fill":        plain(fill),
		"lists":       plain(formLists),
		"conditions":  plain(form.CompleteConditions),
		"stipulation": plain(changeStipulation),

		// solve.go
		"solve": plain(s.solve),
		"rows":  plain(s.rows),
		"sheet": plain(s.sheet),
		"step":  plain(s.step),
		"print": plain(s.print),

		// moves.go
		"moves":      cancellable(showMoves),
		"typedmoves": cancellable(readMoves),

		// workbench*.go
		"workbench":   plain(showGame),
		"writtengame": plain(writtenGame),
		"arrays":      plain(listArrays),
		"survey":      plain(s.survey),
		"soundgames":  plain(s.soundGames),

		// report*.go
		"report":    plain(s.report),
		"themes":    plain(s.themes),
		"retro":     plain(s.retro),
		"retroStep": plain(retroStep),

		// search*.go
		"search":        plain(s.search),
		"searchChoices": plain(listSearchChoices),
		"repair":        plain(s.repair),
		"drawVersion":   plain(drawVersion),
		"takeVersion":   plain(takeVersion),

		// collection*.go
		"open":   cancellable(open),
		"load":   plain(s.load),
		"split":  cancellable(split),
		"save":   cancellable(save),
		"cards":  plain(cards),
		"words":  plain(searchWords),
		"check":  plain(s.check),
		"column": plain(s.column),

		// play.go
		"games":       plain(listGames),
		"newgame":     plain(play.Begin),
		"problemgame": plain(problemGame),
		"gamerules":   plain(play.Match.Rules),
		"play":        cancellable(s.play),
		"midmove":     plain(midMove),
		"table":       cancellable(s.table),
	}
}

// route reads a request in JSON, and sends its answers.
type route func(ctx context.Context, body io.Reader, send func(answer any) error) error

// plain makes a route that answers soon, if only by starting a job.
func plain[Request, Answer any](serve func(Request) (Answer, error)) route {
	return cancellable(func(_ context.Context, request Request) (Answer, error) { return serve(request) })
}

// cancellable makes a route that gives up when nobody waits for its answer.
func cancellable[Request, Answer any](serve func(context.Context, Request) (Answer, error)) route {
	return streaming(func(ctx context.Context, request Request, send func(any) error) error {
		answer, err := serve(ctx, request)
		if err != nil {
			return err
		}
		return send(answer)
	})
}

// streaming makes a route that may send many answers.
func streaming[Request any](serve func(context.Context, Request, func(any) error) error) route {
	return func(ctx context.Context, body io.Reader, send func(any) error) error {
		var request Request
		if err := json.NewDecoder(body).Decode(&request); err != nil {
			return fmt.Errorf("%w: %w", ErrUnreadable, err)
		}
		return serve(ctx, request, send)
	}
}
