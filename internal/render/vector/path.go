package vector

import "math"

// Point is a place on a page, whose Y grows downwards.
type Point struct{ X, Y float64 }

// Plus adds two vectors.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus subtracts one.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times scales one.
func (p Point) Times(f float64) Point { return Point{p.X * f, p.Y * f} }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Turned turns it clockwise about the origin.
func (p Point) Turned(degrees float64) Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// Box is an upright rectangle.
type Box struct{ Min, Max Point }

// Size returns its width and height.
func (b Box) Size() Point { return b.Max.Minus(b.Min) }

// Centre returns its middle.
func (b Box) Centre() Point { return b.Min.Plus(b.Max).Times(0.5) }

// Grown moves each edge outwards.
func (b Box) Grown(by float64) Box { return Box{b.Min.Minus(Point{by, by}), b.Max.Plus(Point{by, by})} }

// Path returns its outline.
func (b Box) Path() Path {
	return Polygon(b.Min, Point{b.Max.X, b.Min.Y}, b.Max, Point{b.Min.X, b.Max.Y})
}

// Contour is a stroke of the pen. Each segment is the end of a line, or the two controls and the end of a curve.
type Contour struct {
	Start    Point
	Segments [][]Point
	Closed   bool
}

// Path is filled by the nonzero rule.
type Path []Contour

// Line joins points.
func Line(points ...Point) Path {
	c := Contour{Start: points[0]}
	for _, p := range points[1:] {
		c.Segments = append(c.Segments, []Point{p})
	}
	return Path{c}
}

// Polygon also joins the last to the first.
func Polygon(points ...Point) Path {
	p := Line(points...)
	p[0].Closed = true
	return p
}

// Circle is made of four curves.
func Circle(centre Point, radius float64) Path {
	const control = 0.5523
	c := Contour{Start: Point{1, 0}, Closed: true}
	for turn := 0.0; turn < 360; turn += 90 {
		c.Segments = append(c.Segments, []Point{
			Point{1, control}.Turned(turn), Point{control, 1}.Turned(turn), Point{0, 1}.Turned(turn),
		})
	}
	return Path{c}.Map(func(p Point) Point { return centre.Plus(p.Times(radius)) })
}

// Map returns a copy with each point moved.
func (p Path) Map(move func(Point) Point) Path {
	moved := make(Path, len(p))
	for i, c := range p {
		moved[i] = c.mapped(move)
	}
	return moved
}

// mapped keeps all points in one array, as a board has thousands of segments.
func (c Contour) mapped(move func(Point) Point) Contour {
	count := 0
	for _, segment := range c.Segments {
		count += len(segment)
	}
	points, segments := make([]Point, count), make([][]Point, len(c.Segments))
	for i, segment := range c.Segments {
		segments[i], points = points[:len(segment)], points[len(segment):]
		for j, point := range segment {
			segments[i][j] = move(point)
		}
	}
	return Contour{move(c.Start), segments, c.Closed}
}

// corners gives a contour as straight lines.
func (c Contour) corners() []Point {
	const pieces = 12
	points := []Point{c.Start}
	for _, segment := range c.Segments {
		for i, from := 1.0, points[len(points)-1]; len(segment) == 3 && i < pieces; i++ {
			t, u := i/pieces, 1-i/pieces
			points = append(points,
				from.Times(u*u*u).Plus(segment[0].Times(3*u*u*t)).Plus(segment[1].Times(3*u*t*t)).Plus(
					segment[2].Times(t*t*t)))
		}
		points = append(points, segment[len(segment)-1])
	}
	if c.Closed {
		points = append(points, c.Start)
	}
	return points
}

// Bounds returns the least box that holds a path.
func (p Path) Bounds() Box {
	if len(p) == 0 {
		return Box{}
	}
	b := Box{p[0].Start, p[0].Start}
	for _, c := range p {
		for _, at := range c.corners() {
			b = Box{Point{min(b.Min.X, at.X), min(b.Min.Y, at.Y)}, Point{max(b.Max.X, at.X), max(b.Max.Y, at.Y)}}
		}
	}
	return b
}

// area is positive for a contour that runs clockwise.
func (c Contour) area() (sum float64) {
	points := c.corners()
	for i, p := range points[1:] {
		sum += points[i].X*p.Y - p.X*points[i].Y
	}
	return sum / 2
}

// Silhouette leaves out the holes of a glyph.
func (p Path) Silhouette() (outer Path) {
	total := 0.0
	for _, c := range p {
		total += c.area()
	}
	for _, c := range p {
		if c.area()*total > 0 {
			outer = append(outer, c)
		}
	}
	return outer
}
