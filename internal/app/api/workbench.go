package api

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/played"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/compose/workbench"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// benchGame is a game from which a proof game is made.
type benchGame struct {
	// Condition has the fairy conditions. Array is empty outside Chess960, and NamesArray says that the problem does.
	Condition  string `json:"condition"`
	Array      string `json:"array"`
	NamesArray bool   `json:"namesArray"`
	// Moves are in any notation. An array that stands before them replaces the other.
	Moves string `json:"moves"`
}

const arrayLength = 8

func (g benchGame) read() (*workbench.Draft, error) {
	var request compile.Request
	if err := popeye.SetConditions(&request, g.Condition); err != nil {
		return nil, err
	}
	text := g.Moves
	if g.Array != "" && !workbench.NamesArray(text) {
		text = g.Array + ": " + text
	}
	if g.NamesArray && workbench.NamesArray(text) && !request.Conditions.Chess960 {
		text = strings.TrimSpace(text)
		array, moves := text[:arrayLength], strings.TrimPrefix(text[arrayLength:], ":")
		if err := popeye.SetConditions(&request, "Chess960 "+array+" "+g.Condition); err != nil {
			return nil, err
		}
		text = moves
	}
	return workbench.Read(text, request)
}

// of returns another game under the same rules.
func (g benchGame) of(other workbench.Game) benchGame {
	g.Array, g.Moves = other.Array(), other.Score().String()
	return g
}

type workbenchRequest struct {
	Game   benchGame `json:"game"`
	Turned bool      `json:"turned"`
	// At is the number of half-moves before the position that is meant, or is absent for the last.
	At *int `json:"at"`
	// Cut ends the game there, and Play is the spelling of a move that it is to end with.
	Cut  bool   `json:"cut"`
	Play string `json:"play"`
}

type workbenchAnswer struct {
	played.Position
	Game      benchGame `json:"game"`
	At        int       `json:"at"`
	HalfMoves []string  `json:"halfMoves"`
	// Slips names false signs and numbers in the moves of the request.
	Slips []string `json:"slips"`
	// Problem is the whole game as a problem in Popeye's language, if it has a move.
	Problem     string `json:"problem"`
	Stipulation string `json:"stipulation"`
	// Themes lists those that a search can be asked for.
	Themes []theme.Meaning `json:"themes"`
}

func showGame(r workbenchRequest) (out workbenchAnswer, err error) {
	draft, err := r.Game.read()
	if err != nil {
		return out, err
	}
	g, at := draft.Game, draft.Plies()
	if r.At != nil {
		at = min(max(*r.At, 0), at)
	}
	if r.Cut {
		g = g.Prefix(at)
	}
	rules := draft.Rules()
	if r.Play != "" {
		move := played.MoveSpelt(rules, g.Prefix(at).Position(), r.Play)
		if move == nil {
			return out, fmt.Errorf("%s is no legal move", r.Play)
		}
		g, at = g.Prefix(at).Then(move.Move), at+1
	}

	out = workbenchAnswer{Game: r.Game.of(g), At: at, HalfMoves: []string{}, Slips: append([]string{}, draft.Slips...)}
	out.Position = played.PositionOf(rules, g.Prefix(at).Position(), r.Turned)
	for _, name := range slices.Sorted(slices.Values(workbench.Themes)) {
		out.Themes = append(out.Themes, theme.MeaningOf(name))
	}
	for _, word := range g.Score().Words {
		if word.Steps != nil {
			out.HalfMoves = append(out.HalfMoves, word.Number+word.Text)
		}
	}
	out.Caption = "The array"
	if at > 0 {
		out.Caption = out.HalfMoves[at-1]
	}
	if g.Plies() > 0 {
		out.Problem, _ = collection.AsPopeye(g.Fields()) // Popeye's language has room for all of a proof game
		out.Stipulation = g.Problem().Stipulation.Text
	}
	return out, nil
}

type writtenGameRequest struct {
	typed
	Solution string `json:"solution"`
}

// writtenGame returns the solution of a proof game with its rules, so that the user can work on it.
func writtenGame(r writtenGameRequest) (benchGame, error) {
	p, err := r.whole()
	if err != nil {
		return benchGame{}, err
	}
	if p.Game != nil || !slices.Contains(p.Stipulation.Play.Goals(), problem.Goal{Kind: problem.ProofGame}) {
		return benchGame{}, errors.New("the problem is no proof game of chess")
	}
	c, english := p.Conditions, popeye.NotationOf(p, problem.English)
	g := benchGame{Moves: r.Solution}
	if c.Array != nil {
		g.Array, g.NamesArray = compile.ArrayText(*c.Array), true
	}
	fairy := strings.Join(popeye.ConditionWords(english, problem.Conditions{Fairy: c.Fairy}), " ")
	g.Condition = fairy
	if c.Chess960 && c.Array == nil {
		g.Condition = "Chess960 " + fairy
	}
	draft, err := g.read()
	if err != nil {
		return benchGame{}, err
	}
	g.Condition = fairy
	return g.of(draft.Game), nil
}

type arraysAnswer struct {
	Arrays []string `json:"arrays"`
}

// listArrays lists those of Chess960 by their numbers.
func listArrays(struct{}) (out arraysAnswer, _ error) {
	for number := range board.Arrays {
		out.Arrays = append(out.Arrays, compile.ArrayText(number))
	}
	return out, nil
}
