// Package tablebase builds, stores and reads tables that give the value of every position with some material.
//
// The method is retrograde analysis, from the ends of the game backwards. Time and memory grow with the number of
// positions, which is about the number of squares to the power of the number of men, less the symmetries.
package tablebase

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Rules is a game as its tables see it: without castling, and with endless play drawn.
type Rules struct {
	*variant.Definition
	Options variant.Options
	board.Geometry
	// Plain asks for the reference: each move is played and kept, and no symmetry is used.
	Plain bool

	// blank is a game that can be arranged, and engine its rules if it is a form of chess.
	blank  game.Game
	engine *fairy.Game
	// places orders the kinds: the men of the game first.
	places [256]int
	// judgesRepetition says that the real game does not draw all endless play.
	judgesRepetition bool
	// hasCastling is true of the real game.
	hasCastling bool
}

// NewRules takes the board from the geometry, unless that is zero.
func NewRules(d *variant.Definition, options variant.Options, g board.Geometry, plain bool) (*Rules, error) {
	d = cmp.Or(d.Ending, d)
	p, err := d.Read("", options)
	if err != nil {
		return nil, err
	}
	if g != (board.Geometry{}) && g != p.Geometry {
		if !d.AnyBoard {
			return nil, fmt.Errorf("%s has a board of its own", d.Title)
		}
		p.Diagram = board.Diagram{Geometry: g}
	}
	p.Castling, p.Hand, p.Unmoved = board.Castling{}, nil, ""
	r := &Rules{Definition: d, Options: options, Geometry: p.Geometry, Plain: plain}
	for kind := range r.places {
		r.places[kind] = len(d.Men) + kind
	}
	for i, m := range d.Men {
		r.places[m.Kind] = i
	}
	m, err := d.Begin(p, plain)
	if err != nil {
		return nil, err
	}
	r.blank, r.engine, r.judgesRepetition = m.Game, fairy.Within(m.Game), m.Repeated != nil
	if r.engine != nil {
		r.hasCastling, r.engine.NoCastling = !r.engine.NoCastling, true
	}
	if _, ok := m.Game.(game.Arranger); !ok || d.Fills || m.TurnLength != nil || !r.newPositionReader().isBare(m.Game) {
		return nil, fmt.Errorf(
			"%s has no tables, for its positions are more than so many men on the board; try kelpie decide", d.Title)
	}
	return r, nil
}

// Begin starts a match whose positions can be probed.
func (r *Rules) Begin(p *variant.Position) (*variant.Match, error) {
	if p.Castling.King[board.White] || p.Castling.King[board.Black] {
		return nil, errors.New("tables have no castling")
	}
	m, err := r.Definition.Begin(p, r.Plain)
	if err == nil && fairy.Within(m.Game) != nil {
		fairy.Within(m.Game).NoCastling = true
	}
	return m, err
}

// String tells these rules from all others.
func (r *Rules) String() string {
	return strings.Join(append([]string{r.Title, fmt.Sprintf("%dx%d", r.Files, r.Ranks)}, r.Words(r.Options)...), " ")
}

// squaresOf returns where a table puts a unit. Play may take it elsewhere too.
func (r *Rules) squaresOf(p board.Piece) board.Set {
	stands := r.Man(p.Kind).Stands
	return r.Where(func(sq board.Square) bool {
		switch e := r.engine; {
		case e != nil && (e.Holes.Has(sq) || e.Promotes(p.Side, p.Kind, sq)):
			return false
		case stands != nil:
			return stands(r.Geometry, p.Side, sq)
		default:
			return e == nil || !piece.IsPawn(p.Kind) || e.FirstRankSteps > 0 ||
				!e.Promotes(p.Side.Other(), p.Kind, sq) || !e.Holes.IsEmpty()
		}
	})
}

// waysOf returns the ways of a unit by square, if the game has such.
func (r *Rules) waysOf(p board.Piece) [][]piece.Way {
	if r.engine == nil || r.Plain || p.Side == board.Neutral {
		return nil
	}
	return r.engine.Table(p.Side, p.Kind).From
}

// positionReader reads positions. Each goroutine has its own.
type positionReader struct {
	spare game.Game
	units []board.Placed
}

func (r *Rules) newPositionReader() *positionReader { return &positionReader{spare: r.blank.Clone()} }

// isBare lists the units of g, and reports whether they and the side to move are all that its position has.
func (s *positionReader) isBare(g game.Game) bool {
	var squares board.Set
	if engine := fairy.Within(g); engine != nil {
		squares = engine.Units()
	} else {
		squares = g.Geometry().Where(func(sq board.Square) bool { return !g.At(sq).IsEmpty() })
	}
	for s.units = s.units[:0]; !squares.IsEmpty(); squares = squares.Rest() {
		s.units = append(s.units, board.Placed{Piece: g.At(squares.First()), Square: squares.First()})
	}
	return s.spare.(game.Arranger).Arrange(s.units, g.ToMove()) && s.spare.Key() == g.Key()
}
