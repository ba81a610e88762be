package solution

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
)

// Sheet is a stretch of the result in short notation.
type Sheet struct {
	// Verdict sums up Verdicts, which has one for each twin and each half of a duplex.
	Verdict  Verdict    `json:"verdict"`
	Verdicts []Verdict  `json:"verdicts"`
	Total    int        `json:"total"`
	Rows     []SheetRow `json:"rows"`
}

// SheetRow is a line of moves, a heading or a note.
type SheetRow struct {
	Index int `json:"index"`
	// Kind is twin, phase, note, key, try, refutation or play.
	Kind  string      `json:"kind"`
	Depth int         `json:"depth"`
	Words []SheetWord `json:"words"`
	// Fold is open or closed if the row has variations under it.
	Fold string `json:"fold,omitempty"`
}

// SheetWord has a Node if it leads to a position.
type SheetWord struct {
	Text string `json:"text"`
	Node *int32 `json:"node,omitempty"`
}

var errNoSheet = errors.New("that job was not asked for short notation")

// Sheet returns the rows in view, and the verdicts.
func (r *Result) Sheet(view View) (Sheet, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sheet == nil {
		return Sheet{}, errNoSheet
	}
	page := sheetPage{sheet: r.sheet, view: view, answer: Sheet{Rows: []SheetRow{}}}
	for twin := range r.sheet.Twins {
		page.addTwin(twin)
	}
	page.answer.Verdicts = r.sheet.verdicts()
	page.answer.Verdict = sumUp(page.answer.Verdicts)
	return page.answer, nil
}

// sheetPage goes through all rows, and makes those that are asked for.
type sheetPage struct {
	*sheet
	view   View
	answer Sheet
	// index counts the rows, folded or not.
	index int
}

func (p *sheetPage) addRow(build func() SheetRow) {
	if p.answer.Total >= p.view.From && len(p.answer.Rows) < rowsAtOnce {
		row := build()
		row.Index = p.index
		p.answer.Rows = append(p.answer.Rows, row)
	}
	p.answer.Total++
	p.index++
}

func (p *sheetPage) addText(kind, text string, node *int32) {
	p.addRow(func() SheetRow { return SheetRow{Kind: kind, Words: []SheetWord{{text, node}}} })
}

func (p *sheetPage) addTwin(twin int) {
	found := &p.Twins[twin]
	if found.Part.Label != "" {
		p.addText("twin", TwinHeading(p.result.problem, &found.Part), &p.twins[twin].start)
	}
	for number := range found.Phases {
		p.addPhase(twin, number)
	}
	for _, note := range p.twins[twin].notes {
		p.addText("note", wording.Sentence(note), nil)
	}
}

func (p *sheetPage) addPhase(twin, number int) {
	phase, found := p.twins[twin].phases[number], &p.Twins[twin].Phases[number]
	if len(found.Trees)+len(found.Lines)+len(phase.earlyKeys) == 0 && found.Assumption == "" {
		return
	}
	followsSet := number > 0 && p.Twins[twin].Phases[number-1].Set && p.twins[twin].phases[number-1].hasPlay()
	if heading := PhaseHeading(found.Phase, followsSet); heading != "" {
		p.addText("phase", heading, &phase.start)
	}
	play, tries := splitOffTries(p.treeRows(twin, number))
	p.addTrees(play)
	for i := range found.Lines {
		p.addRow(func() SheetRow {
			nodes := map[*problem.Step]int32{}
			p.pairLine(found.Lines[i].Steps, phase.ends[i], nodes)
			row := p.setter(twin).Line(found.Phase, &found.Lines[i])
			p.name(row, nodes)
			return SheetRowOf(row, nodes)
		})
	}
	for i := range phase.earlyKeys {
		p.addRow(func() SheetRow {
			row := p.setter(twin).Keys(found.Phase, phase.earlyKeys[i:i+1])[0]
			p.name(row, p.nodes)
			row.Words = append(row.Words, typeset.Word{Text: " is proved to be a key"})
			return SheetRowOf(row, p.nodes)
		})
	}
	if len(tries) > 0 {
		p.addText("phase", "Tries", nil)
		p.addTrees(tries)
	}
}

// splitOffTries lets the key stand first, as a long list of tries would push it out of sight.
func splitOffTries(rows []typeset.Row) (play, tries []typeset.Row) {
	isTry := false
	for _, row := range rows {
		if row.Depth == 0 && row.Mark != problem.Refutation {
			isTry = row.Mark == problem.Try
		}
		if isTry {
			tries = append(tries, row)
		} else {
			play = append(play, row)
		}
	}
	return play, tries
}

func (p *sheetPhase) hasPlay() bool { return p.treeMoves+len(p.ends) > 0 }

// TwinHeading says how a twin differs.
func TwinHeading(p *problem.Problem, part *problem.Part) string {
	return popeye.WithArrows(popeye.TwinHeading(popeye.NotationOf(p, p.Language).InPrint(), part))
}

// PhaseHeading is empty for a phase that needs none.
func PhaseHeading(phase problem.Phase, followsSet bool) string {
	var words []string
	if phase.Duplex {
		words = append(words, "duplex")
	}
	if phase.Set {
		words = append(words, "set play")
	} else if followsSet {
		words = append(words, "actual play")
	}
	if phase.Assumption != "" {
		words = append(words, "by the Codex: "+phase.Assumption)
	}
	return wording.Capital(strings.Join(words, ", "))
}

// addTrees folds the variations of a try at first, and no others. A folded try still shows its refutations.
func (p *sheetPage) addTrees(rows []typeset.Row) {
	var folded *typeset.Row
	for i, row := range rows {
		if folded != nil && row.Depth <= folded.Depth {
			folded = nil
		}
		if folded != nil && (row.Mark != problem.Refutation || row.Depth != folded.Depth+1) {
			p.index++
			continue
		}
		fold := ""
		if folded == nil && i+1 < len(rows) && rows[i+1].Depth > row.Depth && rows[i+1].Mark != problem.Refutation {
			fold = "open"
			if isTry := row.Mark == problem.Try; isTry != slices.Contains(p.view.Toggled, p.index) {
				fold, folded = "closed", &rows[i]
			}
		}
		p.addRow(func() SheetRow {
			shown := SheetRowOf(row, p.nodes)
			shown.Fold = fold
			return shown
		})
	}
}

var rowKinds = [...]string{
	problem.Unmarked: "play", problem.Key: "key", problem.Try: "try", problem.Refutation: "refutation",
	problem.Unanswered: "refutation", problem.Position: "play",
}

// SheetRowOf gives each move of a row the node of its position.
func SheetRowOf(row typeset.Row, nodes map[*problem.Step]int32) SheetRow {
	out := SheetRow{Kind: rowKinds[row.Mark], Depth: row.Depth}
	for _, word := range row.Words {
		if word.Steps != nil {
			out.Words = append(out.Words, SheetWord{word.String(), new(nodes[word.Steps[0]])})
		} else if word.Text != "" {
			out.Words = append(out.Words, SheetWord{Text: word.Text})
		}
	}
	return out
}
