//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
)

var seed = int(scatter.Seed())

// source makes the random inputs of the wide benchmark.
type source struct{ *rand.Rand }

func newSource() *source { return &source{rand.New(rand.NewPCG(uint64(seed), 22))} }

func draw(n int, input func(*source) string) (all []string) {
	for s := newSource(); len(all) < n; {
		all = append(all, input(s))
	}
	return all
}

// repeated has only so many different inputs, as one hard problem more would be taken for growth.
func repeated(n, different int, input func(*source) string) []string {
	return slices.Repeat(draw(different, input), n/different+1)[:n]
}

// setup scatters men, who have the letters of a FEN, over the inner ranks so that no king is in check.
func (s *source) setup(men string) *board.Setup {
	for {
		setup, squares := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}}, s.Perm(48)
		for i, letter := range men {
			man := board.Piece{Kind: board.Kind(strings.IndexRune(" PNBRQK", unicode.ToUpper(letter)))}
			if unicode.IsLower(letter) {
				man.Side = board.Black
			}
			setup.Put(board.Square(8+squares[i]), man)
		}
		if g, ok := orthodox.New(setup); ok && !g.InCheck(board.White) && !g.InCheck(board.Black) {
			return setup
		}
	}
}

func (s *source) position(men string) string { return fen.Chess.Fields(s.setup(men))[0] }

func scattered(men, stipulation string) func(*source) string {
	return func(s *source) string { return "FEN " + s.position(men) + " Stipulation " + stipulation }
}

// game plays so many random single moves, and starts again if the game ends before.
func (s *source) game(plies int) (score, position string) {
	m, err := compile.Request{Name: "chess"}.Begin()
	if err != nil {
		panic(err)
	}
	for ply := range plies {
		moves := m.Moves(nil)
		move := moves[s.IntN(len(moves))]
		if ply%2 == 0 {
			score += fmt.Sprintf("%d.", ply/2+1)
		}
		score += replay.Short(m, move) + " "
		m.Make(move)
		if _, over := m.Outcome(); over {
			return s.game(plies)
		}
	}
	return score, m.FEN(m.Now())
}

func afterGame(plies int) func(*source) string {
	return func(s *source) string {
		_, position := s.game(plies)
		return position
	}
}

type twomover struct {
	setup    *board.Setup
	solution []string
}

func (p twomover) popeye() string {
	return "FEN " + fen.Chess.Fields(p.setup)[0] + " Stipulation #2 Option Variation NoBoard"
}

func (p twomover) olive() string {
	var men [2][]string
	for sq := range board.Square(64) {
		if man := p.setup.At(sq); !man.IsEmpty() {
			men[man.Side] = append(men[man.Side], string(" PSBRQK"[man.Kind])+board.Orthodox.Name(sq))
		}
	}
	return fmt.Sprintf("---\nalgebraic:\n  white: [%s]\n  black: [%s]\nstipulation: '#2'\nsolution: |\n  %s\n",
		strings.Join(men[board.White], ", "), strings.Join(men[board.Black], ", "), strings.Join(p.solution, "\n  "))
}

var (
	lineOfPlay = regexp.MustCompile(`(?m)\b[12]\.[.A-Za-h].*$`)
	mateInOne  = regexp.MustCompile(`(?m)^\s*1\.[^.].*#`)
)

// twomovers draws positions until so many have so many keys, and no mate in one.
func (b *bench) twomovers(n, keys int) (all []twomover) {
	for s, solver := newSource(), (&kelpie.Solver{Threads: 1}); len(all) < n; {
		var out strings.Builder
		p := twomover{setup: s.setup("KQRBNPkbpp")}
		if b.solveByAPI(solver, p.popeye(), &out)[0].Solutions == keys && !mateInOne.MatchString(out.String()) {
			p.solution = lineOfPlay.FindAllString(out.String(), -1)
			all = append(all, p)
		}
	}
	return all
}
