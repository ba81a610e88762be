package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/games/engine"
	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Standing is all that the page shows of a game.
type Standing struct {
	Moves  []string      `json:"moves"`
	Board  string        `json:"board"`
	FEN    string        `json:"fen"`
	ToMove string        `json:"toMove"`
	Status string        `json:"status"`
	State  []string      `json:"state"`
	Score  []string      `json:"score"`
	PGN    string        `json:"pgn"`
	Legal  []screen.Move `json:"legal"`
	// Movers has the side that made each of the moves.
	Movers []string `json:"movers"`
	Over   bool     `json:"over"`
	// Facts say in sentences what State says in the words of the command line.
	Facts []string `json:"facts"`
	controls
}

// Standing shows the game. If kelpie plays a side, the other side is told its own secret.
func (g *Game) Standing(kelpie string, turned bool) Standing {
	m, moves, now := g.m, g.given.Moves, g.m.Now()
	side := *cmp.Or(g.chooser, new(m.ToMove()))
	out := Standing{
		Moves: append([]string{}, moves...), FEN: m.FEN(now), ToMove: wording.Side(side), Over: g.IsOver(),
		State: append([]string{}, m.State(now)...), Board: screen.Board(sceneOf(m, now), turned),
		Movers: moversOf(m, len(moves)), controls: controlsOf(m, now, g.chooser), Facts: factsOf(m, now),
		Status: g.status(), Legal: g.legal(),
	}
	if len(moves) == 0 {
		out.State = append(out.State, m.Position.Dropped...)
	}
	if g.chooser == nil {
		out.Facts = append(out.Facts, secretsOf(m, now, kelpie)...)
	}
	out.Score = append([]string{}, moves[len(moves)-len(m.Made):]...)
	// A check sign, a short move or the options would give away a secret.
	if m.Secret == "" || out.Over {
		record := replay.Record{Counters: pgn.CountersOf(g.given.FEN)}
		out.Score = append([]string{}, record.Moves(m)...)
		out.PGN = record.PGN(m, "")
	}
	return out
}

func (g *Game) status() string {
	m := g.m
	switch result, over := m.Outcome(); {
	case g.chooser != nil:
		return g.chooser.String() + " chooses a royal man, unseen by the other player"
	case over:
		return replay.Verdict(result)
	case !m.Checkless && m.Secret == "" && m.InCheck(m.ToMove()):
		return m.ToMove().String() + " to move, in check"
	}
	return m.ToMove().String() + " to move"
}

func (g *Game) legal() []screen.Move {
	legal := []screen.Move{}
	if g.chooser != nil {
		for _, square := range engine.Eligible(&g.m.Position, *g.chooser) {
			legal = append(legal, screen.Move{Spelling: square, Text: square, To: square})
		}
	} else if !g.IsOver() {
		for _, move := range g.m.Moves(nil) {
			legal = append(legal, offer(g.m, move))
		}
	}
	return legal
}

func offer(m *variant.Match, move game.Move) screen.Move {
	offered := screen.Move{Spelling: m.Spelling(move), Text: m.Spelling(move)}
	if m.Secret == "" {
		offered.Text = replay.Short(m, move)
	}
	m.Play(move)
	from, to := lastSquares(m)
	m.Undo()
	offered.SetSquares(m.Geometry(), from, to)
	return offered
}

// lastSquares returns where the last move began and ended. Either may be NoSquare.
func lastSquares(m *variant.Match) (from, to board.Square) {
	last := m.Last()
	if last.Piece.IsEmpty() {
		return board.NoSquare, board.NoSquare
	}
	return screen.Squares(&last)
}

// moversOf names the side that made each of so many moves, of which the first may be the choices of royal men.
func moversOf(m *variant.Match, moves int) []string {
	movers := append([]string{}, []string{"white", "black"}[:moves-len(m.Made)]...)
	made := slices.Clone(m.Made)
	for range made {
		m.TakeBack()
	}
	for _, move := range made {
		movers = append(movers, wording.Side(m.ToMove()))
		m.Make(move)
	}
	return movers
}

// factsOf says in sentences what a position has beside its men.
func factsOf(m *variant.Match, now *variant.Position) []string {
	facts := []string{}
	say := func(format string, values ...any) { facts = append(facts, fmt.Sprintf(format, values...)) }
	if _, over := m.Outcome(); m.TurnLength != nil && !over {
		if left := m.TurnLength(m.Game, 0); left == 1 {
			say("1 move is left in this turn.")
		} else {
			say("%d moves are left in this turn.", left)
		}
	}
	for _, field := range now.Further {
		if white, black, ok := strings.Cut(field, "+"); ok {
			say("Checks still needed to win: White %s, Black %s.", white, black)
		}
	}
	if white, black, ok := strings.Cut(now.Options["purses"], "/"); ok {
		say("Guilders in the purse, before the income of the next turn: White %s, Black %s.", white, black)
	}
	if last, limit, ok := strings.Cut(now.Options["count"], "/"); ok && limit != "0" {
		say("The count stands at %s. The game is drawn when it passes %s.", last, limit)
	}
	for _, list := range []struct{ option, format string }{
		{"passing", "These pawns may be captured en passant: %s."},
		{"worn", "The ice is worn once on the ringed squares: %s."},
		{"moves", "Moves made by the pieces that will melt: %s."},
		{"clues", "The next moves must fit these clues: %s."},
	} {
		if value := now.Options[list.option]; value != "" && value != "-" {
			say(list.format, strings.NewReplacer("/", ", ", ":", " has ").Replace(value))
		}
	}
	if len(m.Made) == 0 {
		facts = append(facts, m.Position.Dropped...)
	}
	return facts
}

// secretsOf tells both royal men when the game is over. Before that it tells only kelpie's opponent his own.
func secretsOf(m *variant.Match, now *variant.Position, kelpie string) (facts []string) {
	if m.Secret == "" {
		return nil
	}
	_, over := m.Outcome()
	for i, square := range strings.Split(now.Options[m.Secret], "/") {
		if side := board.Side(i); over || kelpie == wording.Side(side.Other()) {
			facts = append(facts, fmt.Sprintf("%s's royal man stands on %s.", side, square))
		}
	}
	return facts
}
