package solution

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

func (r *Result) addNode(n node) int32 {
	n.child, n.row, n.printed = None, int32(len(r.rows)), int32(len(r.nodes))
	r.nodes = append(r.nodes, n)
	id := int32(len(r.nodes) - 1)
	if n.parent != None && r.nodes[n.parent].child == None {
		r.nodes[n.parent].child = id
	}
	return id
}

func (r *Result) begin(array int) {
	units := compile.StartOf(r.problem, r.part, array)
	r.root = r.addNode(node{parent: None, start: &start{r.part, units}})
	r.above, r.last = nil, nil
}

func (r *Result) say(kind, text string) {
	r.rows = append(r.rows, row{kind: kind, before: text, node: r.root})
}

// add enters an event in the nodes and the rows.
func (r *Result) add(event problem.Event) {
	if problem.IsSolution(event) {
		r.found++
	}
	switch e := event.(type) {
	case *problem.Part:
		r.part = e
		r.begin(-1)
		if e.Label != "" {
			r.say("twin", popeye.TwinHeading(r.notation, e))
		}
	case problem.Phase:
		r.addPhase(e)
	case problem.Array:
		r.begin(e.Number)
		r.say("phase", fmt.Sprintf("Chess960 %s (%d)", compile.ArrayText(e.Number), e.Number))
	case problem.Completion:
		r.say("note", popeye.CompletionText(r.notation, &e))
	case problem.Line:
		r.last = r.addSteps(r.root, &e, r.last)
		r.rows = append(r.rows, row{kind: "line", node: r.last[len(r.last)-1], moves: int32(len(r.last))})
	case problem.EarlyKey:
		r.say("note", e.Number()+r.notation.Step(&e.Step)+" is proved to be a key")
	case problem.Variation:
		r.addVariation(&e)
	case problem.Tally:
		r.say("note", fmt.Sprintf("games of %d half-moves: %d", e.Plies, e.Games))
	case problem.Analysis:
		r.say("note", fmt.Sprintf("free moves: White %d, Black %d. %s", e.FreeMoves[board.White],
			e.FreeMoves[board.Black], strings.Join(e.Deductions, "; ")))
	case problem.Verdict:
		for _, note := range e.Notes {
			r.say("note", note)
		}
		r.say(e.Status.String(), fmt.Sprintf("%s (%.2f s)", e.Summary(), e.Elapsed.Seconds()))
	}
}

func (r *Result) addPhase(e problem.Phase) {
	r.begin(-1)
	var words []string
	if e.Set {
		words = append(words, "set play")
	} else if r.problem.Options.SetPlay {
		words = append(words, "actual play")
	}
	if e.Duplex {
		words = append(words, "duplex")
	}
	if e.Assumption != "" {
		words = append(words, "Codex: "+e.Assumption)
	}
	if words != nil {
		r.say("phase", strings.Join(words, ", "))
	}
}

func effectsOf(s *problem.Step) []board.Effect {
	if s.Retracted {
		return board.Reversed(s.AllEffects())
	}
	return slices.Clip(s.AllEffects())
}

// addSteps returns the nodes of a line. It shares those of the line before, as far as the two agree.
func (r *Result) addSteps(parent int32, line *problem.Line, before []int32) (nodes []int32) {
	const mark = "\x00"
	numbers := strings.Split(popeye.LineText(r.notation, line, func(*problem.Step) string { return mark }), mark)
	for i := range line.Steps {
		text := strings.TrimLeft(numbers[min(i, len(numbers)-1)], " ") + r.notation.Step(&line.Steps[i])
		if i < len(before) && r.nodes[before[i]].parent == parent && r.nodes[before[i]].text == text {
			parent = before[i]
		} else {
			parent = r.addNode(node{parent: parent, text: text, effects: effectsOf(&line.Steps[i])})
		}
		nodes = append(nodes, parent)
	}
	return nodes
}

func outlookOf(v *problem.Variation) string {
	switch v.Outlook {
	case problem.Threat:
		return "threat"
	case problem.Zugzwang:
		return "zugzwang"
	}
	return v.Basis
}

func (r *Result) addVariation(v *problem.Variation) {
	for len(r.above) > 0 && r.above[len(r.above)-1].ply >= v.Ply {
		r.above = r.above[:len(r.above)-1]
	}
	n := node{parent: r.root, text: v.Number() + r.notation.Step(&v.Step), effects: effectsOf(&v.Step)}
	if len(r.above) > 0 {
		up := r.above[len(r.above)-1]
		n.parent = up.node
		if v.Ply == up.ply+2 {
			n.effects = slices.Concat(up.idling, n.effects)
		}
	}
	entry := row{kind: "variation", depth: int32(len(r.above)), moves: 1}
	switch v.Mark {
	case problem.Position:
		n.text = "the diagram"
	case problem.Key:
		entry.kind, n.text = "key", n.text+"!"
	case problem.Try:
		entry.kind, n.text = "try", n.text+"?"
	case problem.Refutation, problem.Unanswered:
		entry.before, n.text = "but", n.text+"!"
	}
	entry.after = outlookOf(v)
	entry.node = r.addNode(n)
	r.above = append(r.above, variation{entry.node, v.Ply, slices.Clone(v.Idling)})
	if len(v.Forward) > 0 {
		forward := r.addSteps(entry.node, &problem.Line{Steps: v.Forward}, nil)
		r.nodes[forward[0]].text = "& " + r.nodes[forward[0]].text
		entry.node, entry.moves = forward[len(forward)-1], int32(1+len(forward))
	}
	r.rows = append(r.rows, entry)
}
