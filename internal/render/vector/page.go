// Package vector holds pages of shapes and text, and writes them as SVG, PNG or PDF. It knows nothing of chess.
package vector

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"strconv"
	"strings"
)

// Page is measured in millimetres.
type Page struct {
	Size  Point
	Title string
	Items
}

// Item is a Shape, Text, Picture or Group.
type Item interface {
	placed(at Point, scale float64) Item
}

// Items are painted in their order.
type Items []Item

// Add puts more on top.
func (all *Items) Add(more ...Item) { *all = append(*all, more...) }

// Placed returns a copy that is scaled, and then has its origin at a point.
func (all Items) Placed(at Point, scale float64) Items {
	moved := make(Items, len(all))
	for i, item := range all {
		moved[i] = item.placed(at, scale)
	}
	return moved
}

// Colour paints nothing while it is zero.
type Colour = color.NRGBA

// The inks.
var (
	Black = RGB(0x000000)
	White = RGB(0xffffff)
)

// RGB returns an opaque colour.
func RGB(hex uint32) Colour {
	return Colour{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// ParseColour reads six hexadecimal digits, perhaps after a #.
func ParseColour(text string) (Colour, error) {
	digits := strings.TrimPrefix(text, "#")
	hex, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return Colour{}, fmt.Errorf("expected a colour such as b58863, not %q", text)
	}
	return RGB(uint32(hex)), nil
}

// Faded returns a colour that lets some of the ground through.
func Faded(c Colour, opacity float64) Colour {
	c.A = uint8(opacity * 255)
	return c
}

// Shape is a path that is filled, and then drawn with a round pen.
type Shape struct {
	Path      Path
	Fill, Ink Colour
	Pen       float64
}

func (s Shape) placed(at Point, scale float64) Item {
	s.Path, s.Pen = s.Path.Map(func(p Point) Point { return at.Plus(p.Times(scale)) }), s.Pen*scale
	return s
}

// Align is the share of a text's width that lies left of its point.
type Align float64

// The alignments.
const (
	Left, Centred, Right Align = 0, 0.5, 1
)

// Text is one line, whose baseline passes through At.
type Text struct {
	Text string
	At   Point
	Font
	Align
	Fill Colour
}

func (t Text) placed(at Point, scale float64) Item {
	t.At, t.Size = at.Plus(t.At.Times(scale)), t.Size*scale
	return t
}

// Picture is an image, stretched over a box.
type Picture struct {
	Image image.Image
	Box
}

func (p Picture) placed(at Point, scale float64) Item {
	return Picture{p.Image, p.moved(at, scale)}
}

func (b Box) moved(at Point, scale float64) Box {
	return Box{at.Plus(b.Min.Times(scale)), at.Plus(b.Max.Times(scale))}
}

// Group holds items that belong together.
type Group struct {
	Items
	// Role and Name let a script find the group in SVG, as data-ROLE="NAME".
	Role, Name string
	// Window, if not nil, hides what lies outside it. Only PDF has windows and images.
	Window *Box
}

func (g Group) placed(at Point, scale float64) Item {
	g.Items = g.Placed(at, scale)
	if g.Window != nil {
		g.Window = new(g.Window.moved(at, scale))
	}
	return g
}

// Papers gives the sizes of sheets, upright.
var Papers = map[string]Point{"a4": {210, 297}, "a3": {297, 420}, "letter": {215.9, 279.4}}

// Formats names those of Write.
var Formats = []string{"svg", "png", "pdf"}

// Write writes pages in a format. Only a PDF may have several, and only a PNG has dots.
func Write(out io.Writer, format string, dotsPerInch float64, pages ...Page) error {
	switch {
	case format == "pdf":
		return writePDF(out, pages)
	case len(pages) != 1:
		return fmt.Errorf("a file of %s holds one page, not %d", strings.ToUpper(format), len(pages))
	case format == "png":
		return writePNG(out, pages[0], dotsPerInch)
	}
	_, err := io.WriteString(out, pages[0].SVG())
	return err
}
