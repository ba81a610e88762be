package theme

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// Table sets the phases of a two-mover side by side, in short notation. Its JSON is a public format.
type Table struct {
	Phases []Column `json:"phases"`
	Rows   []Row    `json:"rows"`
}

// Column is the head and the foot of one phase.
type Column struct {
	// Kind is set, try or solution.
	Kind     string   `json:"kind"`
	Move     string   `json:"move,omitempty"`
	Threats  []string `json:"threats,omitempty"`
	Zugzwang bool     `json:"zugzwang,omitempty"`
	// Refutations is empty in set play.
	Refutations []string `json:"refutations,omitempty"`
}

// Row holds the defences that fare alike in every phase.
type Row struct {
	Defences []string `json:"defences"`
	// Mates has a text for each phase: the mates joined by a slash, "!" for a refutation, or nothing.
	Mates []string `json:"mates"`
}

// Tables returns that of a two-mover, or one for each half of a duplex. It shows the author's tries, and those that
// take part in a theme, so the themes must have been sought.
func (f *Finder) Tables(t *Twin) (tables []Table) {
	if t.Phases == nil || !IsTwoMover(t.Stipulation.Play) {
		return nil
	}
	for _, hero := range []board.Side{t.Phases[0].Hero, t.Phases[0].Hero.Other()} {
		phases := slices.DeleteFunc(slices.Clone(t.Phases), func(p *Phase) bool {
			return p.Hero != hero || p.Kind == Try && !p.IsWritten && !p.isThematic ||
				p.Kind == SetPlay && p.Defences == nil
		})
		if len(phases) > 0 {
			tables = append(tables, f.table(phases))
		}
	}
	return tables
}

func (f *Finder) table(phases []*Phase) Table {
	table := Table{Phases: make([]Column, len(phases)), Rows: []Row{}}
	var rows []Row
	places := map[moveID]int{}
	// The solution comes last, and gives the rows their order and their names.
	for i, p := range slices.Backward(phases) {
		table.Phases[i] = f.column(p)
		for _, d := range slices.Concat(p.Defences, p.Refutations) {
			if p.Kind == SetPlay && d.Mark == problem.Refutation {
				continue
			}
			if _, known := places[p.id(d)]; !known {
				places[p.id(d)] = len(rows)
				rows = append(rows, Row{f.shortNames(p.After(), d), make([]string, len(phases))})
			}
			rows[places[p.id(d)]].Mates[i] = strings.Join(f.shortNames(p.After(d), d.Next...), "/") + d.Mark.Sign()
		}
	}
	for _, row := range rows {
		if i := slices.IndexFunc(table.Rows, func(r Row) bool { return slices.Equal(r.Mates, row.Mates) }); i >= 0 {
			table.Rows[i].Defences = append(table.Rows[i].Defences, row.Defences...)
		} else {
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

func (f *Finder) column(p *Phase) Column {
	c := Column{Kind: [...]string{SetPlay: "set", Try: "try", Solution: "solution"}[p.Kind]}
	if p.First != nil {
		c.Move, c.Zugzwang = f.shortNames(p.Begin(), p.First)[0], p.waits()
		c.Threats, c.Refutations = f.shortNames(p.After(), p.Threats...), f.shortNames(p.After(), p.Refutations...)
	}
	return c
}

// shortNames writes some moves of one side, after a pass if it is not that side's turn.
func (f *Finder) shortNames(g game.Game, moves ...*problem.Node) (names []string) {
	if len(moves) == 0 {
		return nil
	}
	if g.ToMove() != moves[0].Side {
		g.Idle()
	}
	position := f.At(g)
	for _, m := range moves {
		if found := position.Find(&m.Move); found != nil {
			names = append(names, position.Short(found)+notation.CloseSigns(&m.Step))
		} else {
			names = append(names, f.Step(&m.Step))
		}
	}
	return names
}

// The text of a table has so many phases side by side, and so many defences on a line.
const phasesAcross, defencesAcross = 5, 3

// String lays the table out as text.
func (t Table) String() string {
	var text strings.Builder
	for from := 0; from < len(t.Phases); from += phasesAcross {
		var block strings.Builder
		out := tabwriter.NewWriter(&block, 0, 0, 2, ' ', 0)
		// A Builder does not fail.
		_, _ = out.Write([]byte(t.cells(from, min(from+phasesAcross, len(t.Phases)))))
		_ = out.Flush()
		for line := range strings.Lines(block.String()) {
			text.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
	}
	return text.String()
}

// cells gives some of the phases, with tabs between the cells.
func (t Table) cells(from, to int) string {
	var text strings.Builder
	first, threats := "", ""
	for _, c := range t.Phases[from:to] {
		first, threats = first+"\t"+c.heading(), threats+"\t"+c.outlook()
	}
	text.WriteString(first + "\n")
	if strings.TrimSpace(threats) != "" {
		text.WriteString("threat" + threats + "\n")
	}
	for _, row := range t.Rows {
		row.write(&text, row.Mates[from:to])
	}
	return text.String()
}

func (c Column) heading() string {
	return map[string]string{"set": "set", "try": "1." + c.Move + "?", "solution": "1." + c.Move + "!"}[c.Kind]
}

func (c Column) outlook() string {
	if c.Zugzwang {
		return "zugzwang"
	}
	return strings.Join(c.Threats, "/")
}

// write gives the mates beside the first defences, and writes nothing if there are none.
func (r Row) write(out *strings.Builder, mates []string) {
	if strings.Join(mates, "") == "" {
		return
	}
	number := "1..."
	for defences := range slices.Chunk(r.Defences, defencesAcross) {
		fmt.Fprintf(out, "%s%s\t%s\n", number, strings.Join(defences, "/"), strings.Join(mates, "\t"))
		number, mates = "    ", make([]string, len(mates))
	}
}
