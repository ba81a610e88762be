package popeye

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// heading returns all that stands above the first twin header or solution.
func heading(p *problem.Problem) string {
	var out strings.Builder
	out.WriteString(remarkLines(p.Remarks))
	if !p.Options.NoBoard {
		width, c := diagramWidth(p.Diagram.Geometry), &p.Credits
		out.WriteString("\n")
		// Each award replaces the one before it.
		out.WriteString(centred(width, slices.Concat(c.Authors, c.Origins, c.Awards[max(0, len(c.Awards)-1):], c.Titles)))
		out.WriteString(positionA(p) + "\n" + diagramText(p.Language, &p.Diagram) + captionLine(p))
		out.WriteString(centred(width, NotationOf(p, p.Language).Conditions(p.Conditions)) + exclusiveCastlingLine(p))
		for _, name := range []string{"Duplex", "HalfDuplex", "Quodlibet"} {
			if *switchCalled(&p.Options, name) {
				out.WriteString(centred(width, []string{optionWords.spell(p.Language, name)}))
			}
		}
	}
	if p.ZeroPosition {
		out.WriteString("\n" + twinStartWords.spell(p.Language, "zeroposition") + "\n\n")
		if p.Options.Duplex {
			out.WriteString("\n")
		}
	}
	return out.String()
}

// positionA returns the first diagram of an A-to-B game and the side that starts, or "" if there is none.
func positionA(p *problem.Problem) string {
	if p.Start == nil {
		return ""
	}
	starter := p.Stipulation.Starter
	if p.Options.HalfDuplex {
		starter = starter.Other()
	}
	arrow := centred(diagramWidth(p.Start.Geometry), []string{"=> (" + sideName(p.Language, starter) + " ->)"})
	return "\n" + diagramText(p.Language, p.Start) + withCount("", p.Start) + "\n" + arrow + "\n"
}

func remarkLines(remarks []string) string {
	if len(remarks) == 0 {
		return ""
	}
	return strings.Join(remarks, "\n") + "\n"
}

func diagramWidth(g board.Geometry) int { return 4*g.Files + 5 }

// centred counts bytes, as Popeye does, so that the two headings are the same for any name.
func centred(width int, lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(strings.Repeat(" ", max(0, width-len(line))/2) + line + "\n")
	}
	return out.String()
}

func diagramText(lang problem.Language, d *board.Diagram) string {
	edge := "+--"
	for file := range d.Files {
		edge += "-" + string(rune('a'+file)) + "--"
	}
	edge += "-+\n"
	spacer := "|" + strings.Repeat(" ", diagramWidth(d.Geometry)-2) + "|\n"
	var out strings.Builder
	out.WriteString(edge + spacer)
	for rank := d.Ranks - 1; rank >= 0; rank-- {
		fmt.Fprintf(&out, "%-2d", rank+1)
		for file := range d.Files {
			switch unit := d.At(d.Square(file, rank)); {
			case unit.IsEmpty():
				out.WriteString("  . ")
			case unit.Side == board.AnySide:
				out.WriteString("  " + uncolouredSign + " ")
			case unit.Side == board.White:
				fmt.Fprintf(&out, "%3s ", pieceLetter(lang, unit.Kind))
			default:
				fmt.Fprintf(&out, "%3s ", "-"+pieceLetter(lang, unit.Kind))
			}
		}
		fmt.Fprintf(&out, "%3d\n%s", rank+1, spacer)
	}
	return out.String() + edge
}

// captionLine gives the stipulation with its restrictions on the left, and the count of units on the right.
func captionLine(p *problem.Problem) string {
	o := &p.Options
	s := *p.Stipulation
	if s.Structured && o.HalfDuplex {
		s.Starter = s.Starter.Other()
	}
	left := "  " + stipulationText(p.Language, &s)
	if o.MaxThreat != nil {
		left += "/" + strconv.Itoa(*o.MaxThreat)
	} else if o.MaxFlights != nil {
		left += "/"
	}
	if o.MaxFlights != nil {
		left += "/" + strconv.Itoa(*o.MaxFlights)
	}
	if o.NonTrivial != nil {
		left += fmt.Sprintf(";%d,%d", o.NonTrivial.Extra, o.NonTrivial.Length)
	}
	return withCount(left, &p.Diagram)
}

func withCount(left string, d *board.Diagram) string {
	count := fmt.Sprintf("%d + %d", d.Count(board.White), d.Count(board.Black))
	if n := d.Count(board.AnySide); n > 0 {
		count = fmt.Sprintf(" %s + %d%s", count, n, uncolouredSign)
	}
	return fmt.Sprintf("%s%*s\n", left, max(0, diagramWidth(d.Geometry)-2-len(left)), count)
}

func stipulationText(lang problem.Language, s *problem.Stipulation) string {
	if s.Structured {
		return sideName(lang, s.Starter) + " " + s.Text
	}
	return s.Text
}

func exclusiveCastlingLine(p *problem.Problem) string {
	g, pairs := p.Diagram.Geometry, ""
	for white, row := range p.Options.ExclusiveCastling {
		for black, excluded := range row {
			if excluded {
				pairs += " " + g.Name(corner(g, board.White, white)) + g.Name(corner(g, board.Black, black))
			}
		}
	}
	if pairs == "" {
		return ""
	}
	return optionWords.spell(p.Language, "CastlingMutuallyExclusive") + pairs + "\n"
}
