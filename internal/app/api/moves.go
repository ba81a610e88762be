package api

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/app/played"
)

type movesRequest struct {
	typed
	Lines []played.Line `json:"lines"`
	// At leads to the position that is to be shown.
	At played.Line `json:"at"`
}

// showMoves shows a solution that the user is entering on the board.
func showMoves(ctx context.Context, r movesRequest) (played.Solution, error) {
	p, err := r.whole()
	if err != nil {
		return played.Solution{}, err
	}
	return played.Show(ctx, p, r.Lines, r.At, r.Turned)
}

type typedMovesRequest struct {
	typed
	Moves string `json:"moves"`
	// Start is the key of the twin that is meant if the moves name none.
	Start string `json:"start"`
}

func readMoves(ctx context.Context, r typedMovesRequest) (played.Typed, error) {
	p, err := r.whole()
	if err != nil {
		return played.Typed{}, err
	}
	return played.Read(ctx, p, r.Moves, r.Start)
}
