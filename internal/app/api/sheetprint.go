package api

import (
	"context"
	"errors"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
)

func init() { offer("print", (*Service).print) }

type printRequest struct {
	ticket
	// The text gives the credits, which may have changed since the search began.
	typed
	// Form is text, latex or intention.
	Form string `json:"form"`
}

type printAnswer struct {
	Text string `json:"text"`
}

func (s *Service) print(_ context.Context, r printRequest) (printAnswer, error) {
	p, err := s.playOf(r.ticket)
	if err != nil {
		return printAnswer{}, err
	}
	defer p.mu.Unlock()
	switch {
	case p.sheet == nil:
		return printAnswer{}, errNoSheet
	case sumUp(p.sheet.verdicts()).Status == searching:
		return printAnswer{}, errors.New("the search has not ended")
	case r.Form == "intention":
		return printAnswer{typeset.PlayText(p.problem, p.sheet.Twins)}, nil
	case r.Form != "latex":
		return printAnswer{typeset.ScreenText(p.problem, p.sheet.Twins)}, nil
	}
	credited := *p.problem
	credited.Credits = popeye.ReadDraft(r.Text).Credits
	return printAnswer{typeset.ScreenLaTeX(&credited, p.sheet.Twins)}, nil
}
