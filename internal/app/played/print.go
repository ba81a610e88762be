package played

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/solution"
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
)

// enteredPlay gives played lines the form of a search's findings, so that they are printed alike.
type enteredPlay struct {
	problem *problem.Problem
	answer  *Solution
	twins   []problem.Findings
	// nodes has the number of each move in the Places of the answer.
	nodes map[*problem.Step]int32
}

func (e *enteredPlay) add(start *Start, lines []Line) {
	set := problem.PhasePlay{Phase: problem.Phase{Set: true, Duplex: start.opening.Duplex}}
	actual := problem.PhasePlay{Phase: problem.Phase{Duplex: start.opening.Duplex}}
	for _, line := range lines {
		if line.Start != start.Key {
			continue
		}
		w := start.walk(spellerOf(e.problem), line.Moves)
		e.keep(line, w)
		phase := &actual
		if line.isSetPlay() {
			phase = &set
		}
		if w.nodes != nil && start.isBattle() {
			e.addVariation(phase, w, line.IsTry)
		} else if w.nodes != nil {
			e.addLine(phase, w)
		}
	}
	markTries(actual.Trees)
	for _, phase := range []problem.PhasePlay{set, actual} {
		if phase.Trees == nil && phase.Lines == nil {
			continue
		}
		if e.twins == nil || e.twins[len(e.twins)-1].Part.Label != start.part.Label {
			e.twins = append(e.twins, problem.Findings{Part: *start.part})
		}
		twin := &e.twins[len(e.twins)-1]
		twin.Phases = append(twin.Phases, phase)
	}
}

// keep notes how much of a line could be played.
func (e *enteredPlay) keep(line Line, w *lineWalk) {
	a := e.answer
	if rest := strings.Fields(strings.Join(line.Moves[len(w.moves):], " ")); len(rest) > 0 {
		fault := strings.TrimSpace(fmt.Sprintf("%s %s can no longer be played.", wording.Label(w.start.part), rest[0]))
		if !slices.Contains(a.Faults, fault) {
			a.Faults = append(a.Faults, fault)
		}
	}
	if w.nodes != nil {
		a.Lines = append(a.Lines, Line{line.Start, w.moves, line.IsTry})
	}
}

// place enters the position after one of the moves of a walk.
func (e *enteredPlay) place(step *problem.Step, w *lineWalk, move int) {
	end := 0
	for count := 0; count <= move; end++ {
		if w.moves[end] != passSpelling {
			count++
		}
	}
	e.nodes[step] = int32(len(e.answer.Places))
	e.answer.Places = append(e.answer.Places, Line{Start: w.start.Key, Moves: w.moves[:end]})
}

func (e *enteredPlay) addLine(phase *problem.PhasePlay, w *lineWalk) {
	line := problem.Line{Passes: w.nodes[0].Ply - 1, Steps: make([]problem.Step, len(w.nodes))}
	for i, n := range w.nodes {
		line.Steps[i] = n.Step
		e.place(&line.Steps[i], w, i)
	}
	phase.Lines = append(phase.Lines, problem.ArrayLine{Line: line, Array: w.start.opening.Array})
}

func (e *enteredPlay) addVariation(phase *problem.PhasePlay, w *lineWalk, isTry bool) {
	siblings := &phase.Trees
	var parent *problem.Node
	for i, n := range w.nodes {
		known := slices.IndexFunc(*siblings, func(s *problem.Node) bool {
			return s.Ply == n.Ply && s.Compare(&n.Move) == 0
		})
		if known >= 0 {
			n = (*siblings)[known]
		} else {
			*siblings = append(*siblings, n)
			e.place(&n.Step, w, i)
		}
		switch {
		case n.IsThreat:
			parent.Outlook = problem.Threat
		case n.Ply == 1 && isTry:
			n.Mark = problem.Try
		case n.Ply == 1 && n.Role != problem.Defend:
			n.Mark = cmp.Or(n.Mark, problem.Key)
		}
		parent, siblings = n, &n.Next
	}
}

// markTries puts the tries first, and takes a defence that has no answer for the refutation of its try.
func markTries(first []*problem.Node) {
	slices.SortStableFunc(first, func(a, b *problem.Node) int { return cmp.Compare(b.Mark, a.Mark) })
	for _, try := range first {
		for _, defence := range try.Next {
			if try.Mark == problem.Try && !defence.IsThreat && defence.Next == nil && defence.Goals == nil {
				defence.Mark = problem.Refutation
			}
		}
		slices.SortStableFunc(try.Next, func(a, b *problem.Node) int { return cmp.Compare(a.Mark, b.Mark) })
	}
}

func (e *enteredPlay) print() {
	e.answer.Solution = typeset.PlayText(e.problem, e.twins)
	for _, twin := range e.twins {
		if twin.Part.Label != "" {
			e.addHeading("twin", solution.TwinHeading(e.problem, &twin.Part))
		}
		setter := typeset.TwinOf(e.problem, &twin.Part)
		for i, phase := range twin.Phases {
			e.addHeading("phase", solution.PhaseHeading(phase.Phase, i > 0 && twin.Phases[i-1].Set))
			for _, row := range setter.Trees(phase.Phase, phase.Trees) {
				e.addRow(row)
			}
			for _, line := range phase.Lines {
				e.addRow(setter.Line(phase.Phase, &line))
			}
		}
	}
}

func (e *enteredPlay) addHeading(kind, text string) {
	if a := e.answer; text != "" {
		words := []solution.SheetWord{{Text: text}}
		a.Rows = append(a.Rows, solution.SheetRow{Index: len(a.Rows), Kind: kind, Words: words})
	}
}

func (e *enteredPlay) addRow(row typeset.Row) {
	a, shown := e.answer, solution.SheetRowOf(row, e.nodes)
	shown.Index = len(a.Rows)
	a.Rows = append(a.Rows, shown)
	for _, word := range row.Words {
		for _, step := range word.Steps {
			place := a.Places[e.nodes[step]]
			if a.Current == solution.None && place.Start == a.At.Start && slices.Equal(place.Moves, a.At.Moves) {
				a.Current, a.Caption = e.nodes[word.Steps[0]], word.Number+word.Text
			}
		}
	}
}
