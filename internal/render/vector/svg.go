package vector

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"strconv"
)

// SVG returns the page as a document, in which all text is escaped.
func (p Page) SVG() string {
	var out bytes.Buffer
	fmt.Fprintf(&out,
		`<svg xmlns="http://www.w3.org/2000/svg" width="%smm" height="%smm" viewBox="0 0 %[1]s %[2]s"`+
			` role="img" aria-label="%s"`+
			` stroke-linejoin="round" stroke-linecap="round" font-family="'Noto Serif', Georgia, serif">`+"\n",
		number(p.Size.X), number(p.Size.Y), escaped(p.Title))
	p.writeSVG(&out)
	out.WriteString("</svg>\n")
	return out.String()
}

func escaped(text string) string { return html.EscapeString(plain(text)) }

func number(x float64) string { return string(appendNumber(nil, x)) }

// appendNumber writes x with at most two decimals. It works in whole hundredths, as a board has thousands of numbers.
func appendNumber(out []byte, x float64) []byte {
	hundredths := int64(math.Round(x * 100))
	if hundredths < 0 {
		out = append(out, '-')
		hundredths = -hundredths
	}
	out = strconv.AppendInt(out, hundredths/100, 10)
	if hundredths%100 != 0 {
		out = append(out, '.', '0'+byte(hundredths/10%10))
	}
	if hundredths%10 != 0 {
		out = append(out, '0'+byte(hundredths%10))
	}
	return out
}

func paint(name string, c Colour) string {
	if c.A == 0 {
		return " " + name + `="none"`
	}
	text := fmt.Sprintf(` %s="#%02x%02x%02x"`, name, c.R, c.G, c.B)
	if c.A < 255 {
		text += fmt.Sprintf(` %s-opacity="%s"`, name, number(float64(c.A)/255))
	}
	return text
}

func (all Items) writeSVG(out *bytes.Buffer) {
	for _, item := range all {
		switch item := item.(type) {
		case Shape:
			out.WriteString(`<path d="`)
			out.Write(item.Path.appendData(out.AvailableBuffer()))
			out.WriteString(`"` + paint("fill", item.Fill))
			if item.Pen > 0 {
				out.WriteString(paint("stroke", item.Ink) + ` stroke-width="` + number(item.Pen) + `"`)
			}
			out.WriteString("/>\n")
		case Text:
			weight := ""
			if item.Bold {
				weight = ` font-weight="bold"`
			}
			fmt.Fprintf(out, `<text x="%s" y="%s" font-size="%s"%s%s%s>%s</text>`+"\n", number(item.At.X),
				number(item.At.Y), number(item.Size),
				map[Align]string{Centred: ` text-anchor="middle"`, Right: ` text-anchor="end"`}[item.Align],
				weight, paint("fill", item.Fill), escaped(item.Text))
		case Group:
			out.WriteString("<g")
			if item.Role != "" {
				fmt.Fprintf(out, ` data-%s="%s"`, item.Role, escaped(item.Name))
			}
			out.WriteString(">\n")
			item.writeSVG(out)
			out.WriteString("</g>\n")
		}
	}
}

func (p Path) appendData(out []byte) []byte {
	add := func(command byte, points ...Point) {
		for _, at := range points {
			out = appendNumber(append(out, command), at.X)
			out = appendNumber(append(out, ' '), at.Y)
			command = ' '
		}
	}
	for _, c := range p {
		add('M', c.Start)
		for _, segment := range c.Segments {
			add("L?C"[len(segment)-1], segment...)
		}
		if c.Closed {
			out = append(out, 'Z')
		}
	}
	return out
}
