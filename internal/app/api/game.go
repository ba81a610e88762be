package api

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/games/engine"
	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func init() { offer("play", (*Service).play) }

// match is all of a game. The server keeps nothing of it.
type match struct {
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

func (r match) request() (compile.Request, error) {
	request := compile.Request{Name: r.Game, FEN: r.FEN, Options: r.Options, Pieces: r.Pieces, InPlay: true}
	err := popeye.SetConditions(&request, r.Condition)
	return request, err
}

// resume plays the moves. While royal men are still to be chosen, it also returns who is to choose.
func (r match) resume() (m *variant.Match, chooser *board.Side, err error) {
	request, err := r.request()
	if err != nil {
		return nil, nil, err
	}
	if m, err = request.Begin(); err != nil {
		return nil, nil, err
	}
	moves := r.Moves
	if len(moves) > mostMoves {
		return nil, nil, fmt.Errorf("a game has at most %d moves", mostMoves)
	}
	if m.Secret != "" && !slices.ContainsFunc(r.Options, func(word string) bool {
		return strings.HasPrefix(strings.ToLower(word), m.Secret+"=")
	}) {
		for side := board.White; side <= board.Black; side++ {
			if len(moves) == 0 {
				return m, &side, nil
			}
			p, err := engine.Confide(m.Definition, &m.Position, side, moves[0])
			if err == nil {
				m, err = m.Begin(p, false)
			}
			moves = moves[1:]
			if err != nil {
				return nil, nil, err
			}
		}
	}
	for _, text := range moves {
		move := m.Spelt(text)
		if move == 0 {
			return nil, nil, fmt.Errorf("%q is no legal move", text)
		}
		m.Make(move)
	}
	return m, nil, nil
}

type playRequest struct {
	match
	Turned bool `json:"turned"`
	// Opponent is the side that kelpie plays, if any. The other side may be told its own secret.
	Opponent string `json:"opponent"`
	// With a limit, kelpie makes one more move.
	limit
}

type standing struct {
	Moves  []string `json:"moves"`
	Board  string   `json:"board"`
	FEN    string   `json:"fen"`
	ToMove string   `json:"toMove"`
	Status string   `json:"status"`
	State  []string `json:"state"`
	Score  []string `json:"score"`
	PGN    string   `json:"pgn"`
	Legal  []choice `json:"legal"`
	// Movers has the side that made each of the moves.
	Movers []string `json:"movers"`
	Over   bool     `json:"over"`
	// Facts say in sentences what State says in the words of the command line.
	Facts []string `json:"facts"`
	playControls
}

// choice is a legal move. One that puts a man on the board has no From, and a pass no To either.
type choice struct {
	Spelling string `json:"spelling"`
	Text     string `json:"text"`
	From     string `json:"from"`
	To       string `json:"to"`
}

func (s *Service) play(ctx context.Context, r playRequest) (out standing, err error) {
	m, chooser, err := r.resume()
	if err != nil {
		return out, err
	}
	if _, over := m.Outcome(); r.Seconds > 0 && !over {
		move, err := s.think(ctx, m, chooser, r.within(time.Minute))
		if err != nil {
			return out, err
		}
		r.Moves, r.Seconds = append(r.Moves, move), 0
		return s.play(ctx, r)
	}
	now, side := m.Now(), *cmp.Or(chooser, new(m.ToMove()))
	out = standing{Moves: append([]string{}, r.Moves...), FEN: m.FEN(now), ToMove: sideName(side),
		State: append([]string{}, m.State(now)...), Legal: []choice{}}
	if len(r.Moves) == 0 {
		out.State = append(out.State, m.Position.Dropped...)
	}
	result, over := m.Outcome()
	out.Board, out.Status, out.Over = onScreen(sceneOfMatch(m, now), r.Turned), side.String()+" to move", over
	out.Score = append([]string{}, r.Moves[len(r.Moves)-len(m.Made):]...)
	out.Movers, out.playControls = moversOf(m, len(r.Moves)), controlsOf(m, now, chooser)
	out.Facts = factsOfMatch(m, now)
	if chooser == nil {
		out.Facts = append(out.Facts, secretsOf(m, now, r.Opponent)...)
	}
	// A check sign, a short move or the options would give away a secret.
	if m.Secret == "" || over {
		record := replay.Record{Counters: pgn.CountersOf(r.FEN)}
		out.Score, out.PGN = append([]string{}, record.Moves(m)...), record.PGN(m, "")
	}
	switch {
	case chooser != nil:
		out.Status = side.String() + " chooses a royal man, unseen by the other player"
		for _, square := range engine.Eligible(&m.Position, side) {
			out.Legal = append(out.Legal, choice{Spelling: square, Text: square, To: square})
		}
	case over:
		out.Status = replay.Verdict(result)
	default:
		if !m.Checkless && m.Secret == "" && m.InCheck(side) {
			out.Status += ", in check"
		}
		for _, move := range m.Moves(nil) {
			out.Legal = append(out.Legal, choiceOf(m, move))
		}
	}
	return out, nil
}

// moversOf names the side that made each of so many moves, of which the first may be the choices of royal men.
func moversOf(m *variant.Match, moves int) []string {
	movers := append([]string{}, []string{"white", "black"}[:moves-len(m.Made)]...)
	made := slices.Clone(m.Made)
	for range made {
		m.TakeBack()
	}
	for _, move := range made {
		movers = append(movers, sideName(m.ToMove()))
		m.Make(move)
	}
	return movers
}

func (s *Service) think(
	ctx context.Context, m *variant.Match, chooser *board.Side, most time.Duration,
) (string, error) {
	leave, err := s.jobs.admit()
	if err != nil {
		return "", err
	}
	defer leave()
	engine := engine.New(rand.Uint64())
	engine.Time = most
	if chooser == nil {
		if chosen := engine.Choose(ctx, m); ctx.Err() == nil {
			return m.Spelling(chosen.Move), nil
		}
		return "", ctx.Err()
	}
	drawn := engine.Draw(m.Definition, &m.Position, *chooser)
	if drawn == nil {
		return "", fmt.Errorf("%s has no man that may be royal", chooser)
	}
	return strings.Split(drawn.Position.Options[m.Secret], "/")[*chooser], nil
}

// squaresOf returns where a move begins and ends. Either may be NoSquare.
func squaresOf(m *board.Move) []board.Square {
	switch {
	case m.Piece.IsEmpty():
		return []board.Square{board.NoSquare, board.NoSquare}
	case m.From == m.To && !m.IsCapture() && !m.Castles:
		return []board.Square{board.NoSquare, m.To}
	}
	return []board.Square{m.From, m.To}
}

func choiceOf(m *variant.Match, move game.Move) choice {
	c := choice{Spelling: m.Spelling(move), Text: m.Spelling(move)}
	if m.Secret == "" {
		c.Text = replay.Short(m, move)
	}
	m.Play(move)
	last := m.Last()
	m.Undo()
	for i, name := range []*string{&c.From, &c.To} {
		if sq := squaresOf(&last)[i]; sq != board.NoSquare {
			*name = m.Geometry().Name(sq)
		}
	}
	return c
}
