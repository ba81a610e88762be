package anticipation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Transformation leads from a problem to a find: first the mirror or turn, then the shift.
type Transformation struct {
	// Symmetry is one of the names in symmetries, or empty.
	Symmetry string `json:"symmetry"`
	// Right and Up count the files and ranks of the shift.
	Right            int  `json:"right"`
	Up               int  `json:"up"`
	ColoursExchanged bool `json:"coloursExchanged"`
}

type symmetry struct {
	problem.Symmetry
	name string
}

// symmetries has the plainest first. Only a square board has more than the first four.
var symmetries = []symmetry{
	{},
	{problem.MirrorA1H1, "mirrored left to right"},
	{problem.MirrorA1A8, "mirrored top to bottom"},
	{problem.Rotate180, "turned by 180 degrees"},
	{problem.Rotate90, "turned anticlockwise"},
	{problem.Rotate270, "turned clockwise"},
	{problem.MirrorA8H1, "mirrored in the rising diagonal"},
	{problem.MirrorA1H8, "mirrored in the falling diagonal"},
}

func (t Transformation) String() string {
	var steps, words []string
	step := func(count int, forward, back string) {
		if count > 0 {
			steps = append(steps, fmt.Sprint(count, " ", forward))
		} else if count < 0 {
			steps = append(steps, fmt.Sprint(-count, " ", back))
		}
	}
	step(t.Right, "right", "left")
	step(t.Up, "up", "down")
	if t.Symmetry != "" {
		words = append(words, t.Symmetry)
	}
	if steps != nil {
		words = append(words, "shifted "+strings.Join(steps, " and "))
	}
	if t.ColoursExchanged {
		words = append(words, "colours exchanged")
	}
	return cmp.Or(strings.Join(words, ", "), "as it stands")
}

// image is a setting that is mirrored or turned, perhaps with its colours exchanged, but not yet shifted.
type image struct {
	symmetry
	exchanged bool
	// order is its place among the images of the setting.
	order   int
	of      *Setting
	diagram board.Diagram
	units   []unit
	play
}

func imagesOf(s *Setting) (images []*image) {
	possible := symmetries
	if s.geometry.Files != s.geometry.Ranks {
		possible = symmetries[:4]
	}
	for _, exchanged := range []bool{false, true} {
		for _, sym := range possible {
			im := &image{symmetry: sym, exchanged: exchanged, order: len(images), of: s}
			im.fill()
			images = append(images, im)
		}
	}
	return images
}

func (im *image) fill() {
	im.diagram.Geometry = im.of.geometry
	for _, u := range im.of.units {
		u = im.unit(u)
		im.diagram.Put(u.at.on(im.of.geometry), u.Piece)
	}
	im.units = unitsOf(&im.diagram)
	for _, m := range im.of.moves {
		im.moves = append(im.moves, im.move(m))
	}
	slices.SortFunc(im.moves, move.compare)
}

func (im *image) point(p point) point {
	if im.name == "" {
		return p
	}
	g := im.of.geometry
	return pointOf(g, im.Image(g, p.on(g)))
}

func (im *image) side(side board.Side) board.Side {
	if im.exchanged {
		return side.Opposite()
	}
	return side
}

func (im *image) unit(u unit) unit {
	if u.Kind != board.Hole {
		u.Side = im.side(u.Side)
	}
	u.at = im.point(u.at)
	return u
}

func (im *image) move(m move) move {
	m.side, m.from, m.to = im.side(m.side), im.point(m.from), im.point(m.to)
	return m
}

// has reports whether the image has such a unit once it is shifted.
func (im *image) has(u unit, shift point) bool {
	sq := u.at.minus(shift).on(im.diagram.Geometry)
	return sq != board.NoSquare && im.diagram.At(sq) == u.Piece
}

// turnsPawns reports whether pawns would have to run in another direction to play as before.
func (im *image) turnsPawns() bool {
	forward := im.point(point{0, 1}).minus(im.point(point{}))
	return forward != point{0, int8(im.side(board.White).Forward())} &&
		slices.ContainsFunc(im.units, func(u unit) bool { return u.Kind == board.Pawn })
}
