package api

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
)

func init() { offer("sheet", (*Service).sheet) }

type sheetAnswer struct {
	// Verdict sums up Verdicts, which has one for each twin and each half of a duplex.
	Verdict  verdict    `json:"verdict"`
	Verdicts []verdict  `json:"verdicts"`
	Total    int        `json:"total"`
	Rows     []sheetRow `json:"rows"`
}

type sheetRow struct {
	Index int `json:"index"`
	// Kind is twin, phase, note, key, try, refutation or play.
	Kind  string      `json:"kind"`
	Depth int         `json:"depth"`
	Words []sheetWord `json:"words"`
	// Fold is open or closed if the row has variations under it.
	Fold string `json:"fold,omitempty"`
}

// sheetWord has a Node if it leads to a position.
type sheetWord struct {
	Text string `json:"text"`
	Node *int32 `json:"node,omitempty"`
}

var errNoSheet = errors.New("that job was not asked for short notation")

func (s *Service) sheet(_ context.Context, r rowsRequest) (sheetAnswer, error) {
	p, err := s.playOf(r.ticket)
	if err != nil {
		return sheetAnswer{}, err
	}
	defer p.mu.Unlock()
	if p.sheet == nil {
		return sheetAnswer{}, errNoSheet
	}
	page := sheetPage{sheet: p.sheet, request: r, answer: sheetAnswer{Rows: []sheetRow{}}}
	for twin := range p.sheet.Twins {
		page.addTwin(twin)
	}
	page.answer.Verdicts = p.sheet.verdicts()
	page.answer.Verdict = sumUp(page.answer.Verdicts)
	return page.answer, nil
}

// sheetPage goes through all rows, and makes those that are asked for.
type sheetPage struct {
	*sheet
	request rowsRequest
	answer  sheetAnswer
	// index counts the rows, folded or not.
	index int
}

func (p *sheetPage) addRow(build func() sheetRow) {
	if p.answer.Total >= p.request.From && len(p.answer.Rows) < rowsAtOnce {
		row := build()
		row.Index = p.index
		p.answer.Rows = append(p.answer.Rows, row)
	}
	p.answer.Total++
	p.index++
}

func (p *sheetPage) addText(kind, text string, node *int32) {
	p.addRow(func() sheetRow { return sheetRow{Kind: kind, Words: []sheetWord{{text, node}}} })
}

func (p *sheetPage) addTwin(twin int) {
	found := &p.Twins[twin]
	if found.Part.Label != "" {
		p.addText("twin", twinHeading(p.play.problem, &found.Part), &p.twins[twin].start)
	}
	for number := range found.Phases {
		p.addPhase(twin, number)
	}
	for _, note := range p.twins[twin].notes {
		p.addText("note", sentence(note), nil)
	}
}

func (p *sheetPage) addPhase(twin, number int) {
	phase, found := p.twins[twin].phases[number], &p.Twins[twin].Phases[number]
	if len(found.Trees)+len(found.Lines)+len(phase.earlyKeys) == 0 && found.Assumption == "" {
		return
	}
	followsSet := number > 0 && p.Twins[twin].Phases[number-1].Set && p.twins[twin].phases[number-1].hasPlay()
	if heading := phaseHeading(found.Phase, followsSet); heading != "" {
		p.addText("phase", heading, &phase.start)
	}
	p.addTrees(p.treeRows(twin, number))
	for i := range found.Lines {
		p.addRow(func() sheetRow {
			nodes := map[*problem.Step]int32{}
			p.pairLine(found.Lines[i].Steps, phase.ends[i], nodes)
			row := p.setter(twin).Line(found.Phase, &found.Lines[i])
			p.name(row, nodes)
			return sheetRowOf(row, nodes)
		})
	}
	for i := range phase.earlyKeys {
		p.addRow(func() sheetRow {
			row := p.setter(twin).Keys(found.Phase, phase.earlyKeys[i:i+1])[0]
			p.name(row, p.nodes)
			row.Words = append(row.Words, typeset.Word{Text: " is proved to be a key"})
			return sheetRowOf(row, p.nodes)
		})
	}
}

func (p *sheetPhase) hasPlay() bool { return p.treeMoves+len(p.ends) > 0 }

func twinHeading(p *problem.Problem, part *problem.Part) string {
	return withArrows(popeye.TwinHeading(popeye.NotationOf(p, p.Language).InPrint(), part))
}

func phaseHeading(phase problem.Phase, followsSet bool) string {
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
	return capital(strings.Join(words, ", "))
}

// addTrees folds the variations of a try at first, and no others. A folded try still shows its refutations.
func (p *sheetPage) addTrees(rows []typeset.Row) {
	var folded *typeset.Row
	for i, row := range rows {
		if folded != nil && row.Depth <= folded.Depth {
			folded = nil
		}
		if folded != nil && !(row.Mark == problem.Refutation && row.Depth == folded.Depth+1) {
			p.index++
			continue
		}
		fold := ""
		if folded == nil && i+1 < len(rows) && rows[i+1].Depth > row.Depth && rows[i+1].Mark != problem.Refutation {
			fold = "open"
			if isTry := row.Mark == problem.Try; isTry != slices.Contains(p.request.Toggled, p.index) {
				fold, folded = "closed", &rows[i]
			}
		}
		p.addRow(func() sheetRow {
			shown := sheetRowOf(row, p.nodes)
			shown.Fold = fold
			return shown
		})
	}
}

var rowKinds = [...]string{
	problem.Unmarked: "play", problem.Key: "key", problem.Try: "try", problem.Refutation: "refutation",
	problem.Unanswered: "refutation", problem.Position: "play",
}

func sheetRowOf(row typeset.Row, nodes map[*problem.Step]int32) sheetRow {
	out := sheetRow{Kind: rowKinds[row.Mark], Depth: row.Depth}
	for _, word := range row.Words {
		if word.Steps != nil {
			out.Words = append(out.Words, sheetWord{word.String(), new(nodes[word.Steps[0]])})
		} else if word.Text != "" {
			out.Words = append(out.Words, sheetWord{Text: word.Text})
		}
	}
	return out
}
