// Package anticipation searches collections for problems with the same or a near position, or with the same play.
package anticipation

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Entry is what is kept of a problem in a collection.
type Entry struct {
	File         string
	Number, Line int
	Credits      problem.Credits
	// Settings has one for each twin. It is empty if the entry could not be read.
	Settings []*Setting
	// Fault says why the entry, or some of it, could not be read.
	Fault string

	game      *problem.Game
	ownPieces []problem.OwnPiece
}

// Setting is one twin of an entry.
type Setting struct {
	*Entry
	// Twin is empty in a problem without twins.
	Twin, Stipulation string

	conditions problem.Conditions
	geometry   board.Geometry
	// units are in the order of their squares.
	units []unit
	play
}

// point is a file and a rank, or a step by so many. It may lie off the board.
type point struct{ file, rank int8 }

func pointOf(g board.Geometry, sq board.Square) point {
	return point{int8(g.File(sq)), int8(g.Rank(sq))}
}

func (p point) plus(q point) point  { return point{p.file + q.file, p.rank + q.rank} }
func (p point) minus(q point) point { return point{p.file - q.file, p.rank - q.rank} }

func (p point) on(g board.Geometry) board.Square { return g.Square(int(p.file), int(p.rank)) }

type unit struct {
	board.Piece
	at point
}

func unitsOf(d *board.Diagram) []unit {
	units := make([]unit, 0, board.MaxSquares)
	for sq, piece := range d.Units() {
		units = append(units, unit{piece, pointOf(d.Geometry, sq)})
	}
	return slices.Clone(units)
}

// Problem returns the twin for showing. Its stipulation is only a text.
func (s *Setting) Problem() *problem.Problem {
	p := &problem.Problem{
		Credits: s.Credits, Game: s.game, OwnPieces: s.ownPieces, Conditions: s.conditions,
		Stipulation: &problem.Stipulation{Text: s.Stipulation}, Diagram: board.Diagram{Geometry: s.geometry},
	}
	for _, u := range s.units {
		p.Diagram.Put(u.at.on(s.geometry), u.Piece)
	}
	return p
}

func (s *Setting) notation() popeye.Notation { return popeye.NotationOf(s.Problem(), problem.English) }

// Conditions names all that makes its rules differ from those of chess.
func (s *Setting) Conditions() string {
	words := popeye.ConditionWords(s.notation(), s.conditions.Spelt())
	if s.game != nil {
		words = append(append(words, s.game.Name), s.game.Options...)
	}
	for _, own := range s.ownPieces {
		words = append(words, strings.TrimSpace(own.Name+" "+own.Betza))
	}
	slices.Sort(words)
	return strings.Join(words, ", ")
}
