package api

import (
	"context"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/play"
	"github.com/kelpie-chess/kelpie/internal/games/clicks"
)

func listGames(struct{}) (play.List, error) { return play.Games(), nil }

func problemGame(r typed) (play.Draft, error) {
	p, err := r.whole()
	if err != nil {
		return play.Draft{}, err
	}
	return play.DraftFrom(p)
}

type playRequest struct {
	play.Match
	Turned bool `json:"turned"`
	// Opponent is the side that kelpie plays, if any. The other side may be told its own secret.
	Opponent string `json:"opponent"`
	// With a limit, kelpie makes one more move.
	limit
}

func (s *Service) play(ctx context.Context, r playRequest) (play.Standing, error) {
	g, err := r.Resume()
	if err != nil {
		return play.Standing{}, err
	}
	if r.Seconds > 0 && !g.IsOver() {
		leave, err := s.jobs.admit()
		if err != nil {
			return play.Standing{}, err
		}
		defer leave()
		if g, err = g.Reply(ctx, r.within(time.Minute)); err != nil {
			return play.Standing{}, err
		}
	}
	return g.Standing(r.Opponent, r.Turned), nil
}

type midMoveRequest struct {
	play.Match
	Turned bool            `json:"turned"`
	Clicks []clicks.Target `json:"clicks"`
}

type midMoveAnswer struct {
	Board string `json:"board"`
}

func midMove(r midMoveRequest) (midMoveAnswer, error) {
	g, err := r.Resume()
	if err != nil {
		return midMoveAnswer{}, err
	}
	svg, err := g.MidMove(r.Clicks, r.Turned)
	return midMoveAnswer{svg}, err
}

type tableRequest struct {
	play.Match
	// With Material the answer is about that ending, and else about the moves of the match.
	Material string `json:"material"`
}

func (s *Service) table(ctx context.Context, r tableRequest) (play.TableAnswer, error) {
	g, err := r.Resume()
	if err != nil {
		return play.TableAnswer{}, err
	}
	leave, err := s.jobs.admit()
	if err != nil {
		return play.TableAnswer{}, err
	}
	defer leave()
	return s.tables.Ask(ctx, g, r.Material)
}
