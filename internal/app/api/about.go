package api

import (
	"context"
	"runtime"

	"github.com/kelpie-chess/kelpie/internal/format/manual"
)

func init() { offer("about", (*Service).about) }

type aboutAnswer struct {
	Program string        `json:"program"`
	Rules   []manual.Rule `json:"rules"`
	Given   *File         `json:"given,omitempty"`
	// Installed is false in the static build, which has no engine and no files.
	Installed bool `json:"installed"`
}

func (s *Service) about(context.Context, struct{}) (aboutAnswer, error) {
	return aboutAnswer{s.Program, manual.Rules(), s.Given, runtime.GOOS != "js"}, nil
}
