package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/format/textboard"
	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/lazy"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Draft is the game that a composer has typed.
type Draft struct {
	Game
	// Board draws its last position.
	Board string
	// Slips names the false or missing signs and numbers beside moves that are clear all the same.
	Slips []string
	// readings has the game from each array that its moves fit. The first is Game.
	readings []Game
}

// Fits counts the arrays from which the moves can be played, of those that were left open.
func (d *Draft) Fits() int { return len(d.readings) }

var (
	leadingArray = lazy.Regexp(`^\s*([KQRBNS]{8})\b:?`)
	closingGoal  = lazy.Regexp(`\sdia\s*$`)
)

// NamesArray reports whether a Chess960 array stands before the moves of a text.
func NamesArray(text string) bool { return leadingArray().MatchString(text) }

// Read takes one game, which may have no moves. A Chess960 array may stand before the moves, or in the request.
// The problem names the array only if the condition does.
func Read(text string, request compile.Request) (*Draft, error) {
	if found := leadingArray().FindStringSubmatchIndex(text); found != nil {
		request.Name = cmp.Or(request.Name, variant.Chess960)
		request.Options = append(slices.Clip(request.Options), variant.ArrayOption+"="+text[found[2]:found[3]])
		text = text[:found[2]] + text[found[1]:]
	}
	scores := slices.Collect(replay.Games(closingGoal().ReplaceAllString(text, "")))
	if len(scores) > 1 {
		return nil, fmt.Errorf("line %d: a second game begins, but the workbench takes one", scores[1].Line)
	}
	score := cmp.Or(append(scores, &pgn.Game{Line: 1})...)
	request.Name = cmp.Or(score.Tags.Get("Variant"), request.Name)
	if words := score.Tags.Get("Condition"); words != "" {
		if err := popeye.SetConditions(&request, words); err != nil {
			return nil, err
		}
	}
	if len(request.Pieces) > 0 || score.Tags.Get("Pieces") != "" {
		return nil, errors.New("the workbench does not support fairy pieces")
	}
	played, err := playFromEachArray(score, request)
	if err != nil {
		return nil, err
	}
	return draftOf(played, request.Conditions)
}

// playFromEachArray returns the games with the fewest slips. If there is none, the fault is the one that comes latest.
func playFromEachArray(score *pgn.Game, request compile.Request) (games []*replay.Game, err error) {
	requests := []compile.Request{request}
	namesStart := len(request.Options) > 0 || score.Tags.Get("FEN")+score.Tags.Get("Options") != ""
	if !namesStart {
		requests = request.EachArray()
	}
	furthest := -1
	for _, r := range requests {
		played := replay.Play(score, replay.Settings{Request: r, CheckOnly: true, Lenient: true})
		switch {
		case played.Match == nil:
			return nil, errors.New(played.Fault.Why)
		case played.Fault == nil:
			games = append(games, played)
		case len(played.Match.Made) > furthest:
			furthest, err = len(played.Match.Made), played.Fault
		}
	}
	switch {
	case games != nil:
		best := slices.MinFunc(games, func(a, b *replay.Game) int { return len(a.Slips) - len(b.Slips) })
		return slices.DeleteFunc(games, func(g *replay.Game) bool { return len(g.Slips) > len(best.Slips) }), nil
	case len(requests) > 1:
		return nil, fmt.Errorf("the moves fit no array; from the one that they fit longest: %w", err)
	}
	return nil, err
}

func draftOf(games []*replay.Game, c problem.Conditions) (*Draft, error) {
	first := games[0].Match
	if !first.IsChess() {
		return nil, errors.New("the workbench supports chess and Chess960, but not " + first.Title)
	}
	if len(first.Made) > problem.MaxLength {
		return nil, problem.ErrTooLong
	}
	c.Chess960 = first.Conditions.Chess960
	r, err := newRules(c)
	if err != nil {
		return nil, err
	}
	view := textboard.View{Dialect: first.Dialect()}
	d := &Draft{Board: view.Draw(&first.Now().Diagram)}
	for _, slip := range games[0].Slips {
		d.Slips = append(d.Slips, slip.Error())
	}
	for _, played := range games {
		g, err := r.gameOf(played.Match)
		if err != nil {
			return nil, err
		}
		d.readings = append(d.readings, g)
	}
	d.Game = d.readings[0]
	return d, nil
}

// gameOf takes the moves of a match back, and returns them.
func (r *rules) gameOf(m *variant.Match) (Game, error) {
	g, end := Game{r, -1, make([]board.Move, len(m.Made))}, game.DiagramOf(m.Game)
	for i := range slices.Backward(g.moves) {
		g.moves[i] = m.Last()
		m.TakeBack()
	}
	if r.Chess960 {
		g.array = arrayOf(m.Game)
	}
	if r.starts[g.array] == nil || m.ToMove() != board.White || !g.reaches(&end) {
		return g, errors.New("a proof game must start from the game array, and the sides must move in turn")
	}
	return g, nil
}

// arrayOf returns the number of the array on the first rank, or -1.
func arrayOf(start game.Game) int {
	var kinds [8]board.Kind
	for file := range kinds {
		kinds[file] = start.At(board.Square(file)).Kind
	}
	for number := range board.Arrays {
		if board.Array(number) == kinds {
			return number
		}
	}
	return -1
}
