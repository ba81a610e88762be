// Package workbench helps to compose a proof game. It turns a game into a problem, says where the game stops being
// unique, and searches for sound continuations and versions. All that it calls sound has been proved by the solver.
package workbench

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// rules are conditions with the starts that they allow.
type rules struct {
	problem.Conditions
	// starts has the game before its first move by the number of its array, which is -1 outside Chess960.
	starts map[int]func() game.Game
}

func newRules(c problem.Conditions) (*rules, error) {
	r := &rules{Conditions: c, starts: map[int]func() game.Game{}}
	p := r.problemOf(board.Start(board.OrthodoxArray).Diagram, 2)
	openings, err := compile.Openings(context.Background(), p, partOf(p))
	for _, o := range openings {
		r.starts[o.Array] = sync.OnceValue(o.Begin)
	}
	return r, err
}

func (r *rules) hidesArray() bool { return r.Chess960 && r.Array == nil }

// problemOf asks for the games of exactly so many half-moves, from 1 to problem.MaxLength.
func (r *rules) problemOf(d board.Diagram, plies int) *problem.Problem {
	stipulation, _ := problem.ExactGame("PG", plies).Stipulation(d.Geometry)
	return &problem.Problem{Diagram: d, Stipulation: stipulation, Conditions: r.Conditions}
}

func partOf(p *problem.Problem) *problem.Part {
	return &problem.Part{Diagram: p.Diagram, Stipulation: p.Stipulation, Conditions: p.Conditions}
}

// Game is some legal moves from an array. It never changes.
type Game struct {
	rules *rules
	array int
	moves []board.Move
}

// Plies counts the half-moves.
func (g Game) Plies() int { return len(g.moves) }

func (g Game) start() game.Game { return g.rules.starts[g.array]().Clone() }

// Prefix returns the first half-moves.
func (g Game) Prefix(plies int) Game { return Game{g.rules, g.array, g.moves[:plies]} }

// Then adds a move, which must be legal.
func (g Game) Then(m board.Move) Game { return Game{g.rules, g.array, append(slices.Clip(g.moves), m)} }

// Position returns the position after the moves, or nil if one of them is illegal.
func (g Game) Position() game.Game {
	position := g.start()
	for i := range g.moves {
		if !game.Follow(position, &g.moves[i]) {
			return nil
		}
	}
	return position
}

func (g Game) reaches(d *board.Diagram) bool {
	position := g.Position()
	return position != nil && game.DiagramOf(position) == *d
}

// moveName tells a move from the others of its position, whatever it captures.
func moveName(m *board.Move) string {
	return fmt.Sprint(m.Piece.Side, m.From, m.To, m.Promotion, m.Castles, m.Strays, m.End, m.Choices)
}

func (g Game) moveNames() (names []string) {
	for i := range g.moves {
		names = append(names, moveName(&g.moves[i]))
	}
	return names
}

// name tells a game from all others under its rules.
func (g Game) name() string { return fmt.Sprint(g.array, g.moveNames()) }

func (g Game) isSame(other Game) bool {
	return g.array == other.array && slices.EqualFunc(g.moves, other.moves, func(a, b board.Move) bool {
		return a.Compare(&b) == 0
	})
}

// Problem asks for the games that reach the same diagram in as many moves. The game must have a move.
func (g Game) Problem() *problem.Problem {
	return g.rules.problemOf(game.DiagramOf(g.Position()), g.Plies())
}

// Rules returns a problem that has the conditions of the game, even before its first move.
func (g Game) Rules() *problem.Problem { return g.rules.problemOf(game.DiagramOf(g.start()), 2) }

// fromItsArray returns the problem with the array named.
func (g Game) fromItsArray() *problem.Problem {
	p := g.Problem()
	if p.Conditions.Chess960 {
		p.Conditions.Array = &g.array
	}
	return p
}

// nodes returns the moves as a line, in which each leads to the next.
func (g Game) nodes() (line []*problem.Node) {
	position := g.start()
	for i := range g.moves {
		side := position.ToMove()
		game.Follow(position, &g.moves[i])
		step := problem.Step{Move: position.Last(), Side: side, Check: position.InCheck(position.ToMove())}
		line = append(line, problem.NewNode(step, i+1))
		if i > 0 {
			line[i-1].Next = []*problem.Node{line[i]}
		}
	}
	return line
}

// Array spells the array of a Chess960 game, and is empty in any other.
func (g Game) Array() string {
	if g.array < 0 {
		return ""
	}
	return compile.ArrayText(g.array)
}

// Score returns the moves in short notation.
func (g Game) Score() typeset.Row {
	if g.Plies() == 0 {
		return typeset.Row{}
	}
	return typeset.Score(g.Problem(), g.start(), g.nodes()[0])
}

// String writes the game as Read takes it, after its array if the problem does not name that.
func (g Game) String() string {
	text := cmp.Or(g.Score().String(), "no moves")
	if g.rules.hidesArray() {
		return g.Array() + ": " + text
	}
	return text
}

// Fields describes the problem with its solution, as an entry of a collection. The game must have a move.
func (g Game) Fields() collection.Fields {
	f := collection.FieldsOf(g.Problem())
	f.Set("solution", g.String())
	return f
}

// Themes returns those that the game shows. It must have a move.
func (g Game) Themes() []theme.Finding {
	p := g.Problem()
	finder := &theme.Finder{Speller: intention.SpellerOf(p, problem.English)}
	line := &theme.Line{Start: theme.Start{Begin: g.start}, Stipulation: p.Stipulation, Moves: g.nodes()}
	finder.Twin(context.Background(), &theme.Twin{Stipulation: p.Stipulation, Lines: []*theme.Line{line}})
	finder.Together()
	return finder.Found()
}
