package api

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/format/manual"
)

func init() { offer("about", (*Service).about) }

type aboutAnswer struct {
	Program string        `json:"program"`
	Rules   []manual.Rule `json:"rules"`
	Given   *File         `json:"given,omitempty"`
}

func (s *Service) about(context.Context, struct{}) (aboutAnswer, error) {
	return aboutAnswer{s.Program, manual.Rules(), s.Given}, nil
}
