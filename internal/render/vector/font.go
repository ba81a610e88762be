package vector

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// The fonts are cut down, as a browser must fetch them with the static build. Each is what fontTools makes with
//
//	pyftsubset FONT --unicodes='*' --no-hinting --layout-features= --notdef-outline --name-IDs='*'
//
// but for the symbols, of which only those of chess are kept: --unicodes=2654-265F,1FA00-1FA6F.
var (
	//go:embed fonts/NotoSerif-Regular.ttf
	regularFile []byte
	//go:embed fonts/NotoSerif-Bold.ttf
	boldFile []byte
	//go:embed fonts/NotoSansSymbols2-Regular.ttf
	symbolFile []byte

	regular, bold, symbols = faceOf(regularFile), faceOf(boldFile), faceOf(symbolFile)
)

// faceOf reads a font when it is first used, so that a run without drawings pays nothing.
func faceOf(file []byte) func() *sfnt.Font {
	return sync.OnceValue(func() *sfnt.Font {
		face, err := sfnt.Parse(file)
		if err != nil {
			panic(err)
		}
		return face
	})
}

// em is the size at which outlines are read.
const em = 1000

// glyph returns the outline and the advance of a character, for a size of 1.
func glyph(face *sfnt.Font, c rune) (path Path, advance float64) {
	var buffer sfnt.Buffer
	index, _ := face.GlyphIndex(&buffer, c)
	segments, _ := face.LoadGlyph(&buffer, index, fixed.I(em), nil)
	var pen Point
	for _, s := range segments {
		var p [3]Point
		for i, arg := range s.Args {
			p[i] = Point{float64(arg.X), float64(arg.Y)}.Times(1.0 / 64 / em)
		}
		segment := p[:1]
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path, pen = append(path, Contour{Start: p[0], Closed: true}), p[0]
			continue
		case sfnt.SegmentOpQuadTo:
			segment = []Point{pen.Plus(p[0].Times(2)).Times(1.0 / 3), p[1].Plus(p[0].Times(2)).Times(1.0 / 3), p[1]}
		case sfnt.SegmentOpCubeTo:
			segment = p[:]
		}
		path[len(path)-1].Segments, pen = append(path[len(path)-1].Segments, segment), segment[len(segment)-1]
	}
	return path, advanceOf(face, c)
}

func advanceOf(face *sfnt.Font, c rune) float64 {
	index, _ := face.GlyphIndex(nil, c)
	advance, _ := face.GlyphAdvance(nil, index, fixed.I(em), font.HintingNone)
	return float64(advance) / 64 / em
}

// Symbol returns the outline of a chess symbol, for a size of 1.
func Symbol(c rune) Path {
	path, _ := glyph(symbols(), c)
	return path
}

// Font is Noto Serif, which has the Latin, Greek and Cyrillic letters.
type Font struct {
	Size float64
	Bold bool
}

func (f Font) face() *sfnt.Font {
	if f.Bold {
		return bold()
	}
	return regular()
}

func isLacking(c rune) bool {
	index, _ := regular().GlyphIndex(nil, c)
	return index == 0 || c > 0xffff
}

// plain joins accents to their letters, and turns control characters into spaces.
func plain(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || c == 0xfffe || c == 0xffff {
			return ' '
		}
		return c
	}, norm.NFC.String(text))
}

// printable also puts a sign for each character that the font lacks.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if isLacking(c) {
			return unicode.ReplacementChar
		}
		return c
	}, plain(text))
}

// Lacking lists the characters that PNG and PDF cannot show.
func (all Items) Lacking() (found []rune) {
	for _, item := range all {
		switch item := item.(type) {
		case Text:
			found = append(found, slices.DeleteFunc([]rune(plain(item.Text)), func(c rune) bool {
				return !isLacking(c)
			})...)
		case Group:
			found = append(found, item.Lacking()...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Width measures a text.
func (f Font) Width(text string) (width float64) {
	for _, c := range printable(text) {
		width += advanceOf(f.face(), c) * f.Size
	}
	return width
}

// Wrap breaks a text at spaces, or within a word that is too long for a line.
func (f Font) Wrap(text string, width float64) (lines []string) {
	room := 0.0
	for word := range strings.FieldsSeq(text) {
		if needed := f.Width(" " + word); needed <= room {
			lines[len(lines)-1], room = lines[len(lines)-1]+" "+word, room-needed
			continue
		}
		room = -1
		for _, c := range word {
			if f.Width(string(c)) > room {
				lines, room = append(lines, ""), width
			}
			lines[len(lines)-1], room = lines[len(lines)-1]+string(c), room-f.Width(string(c))
		}
	}
	return lines
}

func (t Text) start() Point { return t.At.Minus(Point{t.Width(t.Text) * float64(t.Align), 0}) }

// Outline returns a text as a path.
func (t Text) Outline() (path Path) {
	at := t.start()
	for _, c := range printable(t.Text) {
		outline, advance := glyph(t.face(), c)
		path = append(path, outline.Map(func(p Point) Point { return at.Plus(p.Times(t.Size)) })...)
		at.X += advance * t.Size
	}
	return path
}
