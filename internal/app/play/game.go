// Package play sets up, shows and continues the games of the app. It keeps no game, as each request brings its Match.
package play

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/games/engine"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Match is all of a game, as the page stores it.
type Match struct {
	Game    string   `json:"game"`
	FEN     string   `json:"fen"`
	Options []string `json:"options"`
	// Condition and Pieces are as the flags -condition and -piece.
	Condition string   `json:"condition"`
	Pieces    []string `json:"pieces"`
	// Moves are spelt by their squares. In a game with a secret, the first two are the squares of the royal men.
	Moves []string `json:"moves"`
}

const mostMoves = 5000

func (match Match) request() (compile.Request, error) {
	request := compile.Request{
		Name: match.Game, FEN: match.FEN, Options: match.Options, Pieces: match.Pieces, InPlay: true,
	}
	err := popeye.SetConditions(&request, match.Condition)
	return request, err
}

// Game is a match whose moves have been played.
type Game struct {
	given Match
	m     *variant.Match
	// chooser is the side that has still to choose its royal man, if any.
	chooser *board.Side
}

// Resume plays the moves.
func (match Match) Resume() (*Game, error) {
	request, err := match.request()
	if err != nil {
		return nil, err
	}
	g := &Game{given: match}
	if g.m, err = request.Begin(); err != nil {
		return nil, err
	}
	if len(match.Moves) > mostMoves {
		return nil, fmt.Errorf("a game has at most %d moves", mostMoves)
	}
	moves, err := g.chooseRoyalMen(match.Moves)
	if err != nil {
		return nil, err
	}
	for _, text := range moves {
		move := g.m.Spelt(text)
		if move == 0 {
			return nil, fmt.Errorf("%q is no legal move", text)
		}
		g.m.Make(move)
	}
	return g, nil
}

// chooseRoyalMen takes the first moves as the secrets of the two sides, unless an option gives them.
func (g *Game) chooseRoyalMen(moves []string) (rest []string, err error) {
	givesSecret := func(word string) bool { return strings.HasPrefix(strings.ToLower(word), g.m.Secret+"=") }
	if g.m.Secret == "" || slices.ContainsFunc(g.given.Options, givesSecret) {
		return moves, nil
	}
	for side := board.White; side <= board.Black; side++ {
		if len(moves) == 0 {
			g.chooser = &side
			break
		}
		start, err := engine.Confide(g.m.Definition, &g.m.Position, side, moves[0])
		if err != nil {
			return nil, err
		}
		if g.m, err = g.m.Begin(start, false); err != nil {
			return nil, err
		}
		moves = moves[1:]
	}
	return moves, nil
}

// IsOver reports whether the game has a result.
func (g *Game) IsOver() bool {
	_, over := g.m.Outcome()
	return over
}

// Reply returns the game after one more move, which kelpie chooses within a time.
func (g *Game) Reply(ctx context.Context, most time.Duration) (*Game, error) {
	move, err := g.think(ctx, most)
	if err != nil {
		return nil, err
	}
	next := g.given
	next.Moves = append(slices.Clip(next.Moves), move)
	return next.Resume()
}

func (g *Game) think(ctx context.Context, most time.Duration) (spelling string, err error) {
	m, player := g.m, engine.New(rand.Uint64())
	player.Time = most
	if g.chooser == nil {
		chosen := player.Choose(ctx, m)
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		return m.Spelling(chosen.Move), nil
	}
	drawn := player.Draw(m.Definition, &m.Position, *g.chooser)
	if drawn == nil {
		return "", fmt.Errorf("%s has no man that may be royal", g.chooser)
	}
	return strings.Split(drawn.Position.Options[m.Secret], "/")[*g.chooser], nil
}
