package api

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

func init() { offer("suggest", (*Service).suggest) }

type suggestRequest struct {
	typed
	// Before is the text up to the word that is being typed.
	Before string `json:"before"`
}

// suggest lists the words that may come next, in the language of the whole text.
func (*Service) suggest(_ context.Context, r suggestRequest) ([]popeye.Suggestion, error) {
	return append([]popeye.Suggestion{}, popeye.Suggest(r.Before, popeye.ReadDraft(r.Text).Language)...), nil
}
