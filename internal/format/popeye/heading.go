package popeye

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// heading returns all that stands above the first twin header or solution.
func heading(p *problem.Problem) string {
	var out strings.Builder
	out.WriteString(remarkLines(p.Remarks))
	if !p.Options.NoBoard {
		width, c := diagramWidth(p.Diagram.Geometry), &p.Credits
		n, d := NotationOf(p, p.Language), condition.Dressed(p.Conditions, &p.Diagram)
		out.WriteString("\n")
		// Each award replaces the one before it.
		out.WriteString(centred(width, slices.Concat(c.Authors, c.Origins, c.Awards[max(0, len(c.Awards)-1):],
			c.Titles)))
		out.WriteString(positionA(p) + positionText(p, condition.InPositionB(p.Conditions), d, caption(p)))
		conditions, sketch := n.Conditions(withAlice(p.Conditions, d)), condition.Sketched(p.Conditions, d.Geometry)
		if i := slices.Index(conditions, n.Word("GridChess")); i >= 0 && p.Options.SuppressGrid && sketch.Shape != "" {
			conditions[i] += "  " + n.Word(sketch.Shape)
		}
		out.WriteString(centred(width, append(gameLines(p.Game), conditions...)) +
			exclusiveCastlingLine(p) + centred(width, roleLines(p)))
		if p.Options.WriteGrid {
			out.WriteString("\n" + gridText(sketch))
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
	return positionText(p, p.Conditions, condition.Dressed(p.Conditions, p.Start), "") + "\n" + arrow + "\n"
}

// positionText returns a diagram with its caption, its count and the lists of its attributes.
func positionText(p *problem.Problem, c problem.Conditions, d *board.Diagram, caption string) string {
	sketch := condition.Sketched(c, d.Geometry)
	if p.Options.SuppressGrid {
		sketch.Divides = nil
	}
	return "\n" + diagramText(NotationOf(p, p.Language), d, sketch) + withCount(caption, d) +
		centred(diagramWidth(d.Geometry), attributeLines(p.Language, d, c))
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

// caption gives the stipulation with its restrictions.
func caption(p *problem.Problem) string {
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
	return left
}

func withCount(left string, d *board.Diagram) string {
	count := fmt.Sprintf("%d + %d", d.Count(board.White), d.Count(board.Black))
	if n := d.Count(board.Neutral); n > 0 {
		count += fmt.Sprintf(" + %dn", n)
	}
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

// Caption returns the lines that a printed diagram needs under it: the game, conditions, attributes and some options.
func Caption(p *problem.Problem) []string {
	d := condition.Dressed(p.Conditions, &p.Diagram)
	lines := append(gameLines(p.Game), NotationOf(p, p.Language).InPrint().Conditions(withAlice(p.Conditions, d))...)
	for _, line := range attributeLines(p.Language, d, p.Conditions) {
		if !strings.HasPrefix(line, "Alice") {
			lines = append(lines, line)
		}
	}
	return append(lines, roleLines(p)...)
}

// SolutionCount is the line under a diagram that has several solutions.
func SolutionCount(lang problem.Language, count int) string {
	words := [...]string{problem.English: "solutions", problem.German: "Lösungen", problem.French: "solutions"}
	return fmt.Sprint(count, " ", words[lang])
}

// roleLines name the options that change what the sides must do.
func roleLines(p *problem.Problem) (lines []string) {
	for _, name := range []string{"Duplex", "HalfDuplex", "Quodlibet"} {
		if *switchCalled(&p.Options, name) {
			lines = append(lines, optionWords.spell(p.Language, name))
		}
	}
	return lines
}
