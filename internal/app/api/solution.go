package api

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// play keeps the result of a problem, so that the page need hold only the rows that it shows.
type play struct {
	problem  *problem.Problem
	notation popeye.Notation

	mu    sync.Mutex
	nodes []node
	rows  []row
	found int
	// part is the twin under way, and root the node at which its present lines begin.
	part *problem.Part
	root int32
	// above lists the variations over the next, and last the nodes of the line before.
	above []variation
	last  []int32
	// sheet is nil unless the result is wanted in short notation.
	sheet *sheet
}

// node is a position: a start, or what a move has made of its parent.
type node struct {
	parent, child, row int32
	// printed is the node that stands for this one where equal variations are merged.
	printed int32
	text    string
	start   *start
	effects []board.Effect
}

// none is the parent of a start, and the child of a last move.
const none = -1

type start struct {
	*problem.Part
	units *board.Diagram
}

// row is a line of the result. Its moves are the last so many up to a node.
type row struct {
	kind, before, after string
	depth, node, moves  int32
}

type variation struct {
	node int32
	ply  int
	// idling happens in the pass before a threat.
	idling []board.Effect
}

// mostNodes bounds the memory of one result.
const mostNodes = 2_000_000

func newPlay(p *problem.Problem) *play {
	return &play{problem: p, notation: popeye.NotationOf(p, p.Language)}
}

func (p *play) isFull() bool {
	return len(p.nodes) > mostNodes || p.sheet != nil && p.sheet.moves > mostSheetMoves
}

func (p *play) addNode(n node) int32 {
	n.child, n.row, n.printed = none, int32(len(p.rows)), int32(len(p.nodes))
	p.nodes = append(p.nodes, n)
	id := int32(len(p.nodes) - 1)
	if n.parent != none && p.nodes[n.parent].child == none {
		p.nodes[n.parent].child = id
	}
	return id
}

func (p *play) begin(array int) {
	p.root, p.above, p.last = p.addNode(node{
		parent: none, start: &start{p.part, compile.StartOf(p.problem, p.part, array)},
	}), nil, nil
}

func (p *play) say(kind, text string) {
	p.rows = append(p.rows, row{kind: kind, before: text, node: p.root})
}

// add takes the next event.
func (p *play) add(event problem.Event) {
	if problem.IsSolution(event) {
		p.found++
	}
	switch e := event.(type) {
	case *problem.Part:
		p.part = e
		p.begin(-1)
		if e.Label != "" {
			p.say("twin", popeye.TwinHeading(p.notation, e))
		}
	case problem.Phase:
		p.addPhase(e)
	case problem.Array:
		p.begin(e.Number)
		p.say("phase", fmt.Sprintf("Chess960 %s (%d)", compile.ArrayText(e.Number), e.Number))
	case problem.Completion:
		p.say("note", popeye.CompletionText(p.notation, &e))
	case problem.Line:
		p.last = p.addSteps(p.root, &e, p.last)
		p.rows = append(p.rows, row{kind: "line", node: p.last[len(p.last)-1], moves: int32(len(p.last))})
	case problem.EarlyKey:
		p.say("note", e.Number()+p.notation.Step(&e.Step)+" is proved to be a key")
	case problem.Variation:
		p.addVariation(&e)
	case problem.Tally:
		p.say("note", fmt.Sprintf("games of %d half-moves: %d", e.Plies, e.Games))
	case problem.Analysis:
		p.say("note", fmt.Sprintf("free moves: White %d, Black %d. %s", e.FreeMoves[board.White],
			e.FreeMoves[board.Black], strings.Join(e.Deductions, "; ")))
	case problem.Verdict:
		for _, note := range e.Notes {
			p.say("note", note)
		}
		p.say(e.Status.String(), fmt.Sprintf("%s (%.2f s)", e.Summary(), e.Elapsed.Seconds()))
	}
}

func (p *play) addPhase(e problem.Phase) {
	p.begin(-1)
	var words []string
	if e.Set {
		words = append(words, "set play")
	} else if p.problem.Options.SetPlay {
		words = append(words, "actual play")
	}
	if e.Duplex {
		words = append(words, "duplex")
	}
	if e.Assumption != "" {
		words = append(words, "Codex: "+e.Assumption)
	}
	if words != nil {
		p.say("phase", strings.Join(words, ", "))
	}
}

func effectsOf(s *problem.Step) []board.Effect {
	if s.Retracted {
		return board.Reversed(s.AllEffects())
	}
	return slices.Clip(s.AllEffects())
}

// addSteps returns the nodes of a line. It shares those of the line before, as far as the two agree.
func (p *play) addSteps(parent int32, line *problem.Line, before []int32) (nodes []int32) {
	const mark = "\x00"
	numbers := strings.Split(popeye.LineText(p.notation, line, func(*problem.Step) string { return mark }), mark)
	for i := range line.Steps {
		text := strings.TrimLeft(numbers[min(i, len(numbers)-1)], " ") + p.notation.Step(&line.Steps[i])
		if i < len(before) && p.nodes[before[i]].parent == parent && p.nodes[before[i]].text == text {
			parent = before[i]
		} else {
			parent = p.addNode(node{parent: parent, text: text, effects: effectsOf(&line.Steps[i])})
		}
		nodes = append(nodes, parent)
	}
	return nodes
}

func (p *play) addVariation(v *problem.Variation) {
	for len(p.above) > 0 && p.above[len(p.above)-1].ply >= v.Ply {
		p.above = p.above[:len(p.above)-1]
	}
	n := node{parent: p.root, text: v.Number() + p.notation.Step(&v.Step), effects: effectsOf(&v.Step)}
	if len(p.above) > 0 {
		up := p.above[len(p.above)-1]
		n.parent = up.node
		if v.Ply == up.ply+2 {
			n.effects = slices.Concat(up.idling, n.effects)
		}
	}
	r := row{kind: "variation", depth: int32(len(p.above)), moves: 1}
	switch v.Mark {
	case problem.Position:
		n.text = "the diagram"
	case problem.Key:
		r.kind, n.text = "key", n.text+"!"
	case problem.Try:
		r.kind, n.text = "try", n.text+"?"
	case problem.Refutation, problem.Unanswered:
		r.before, n.text = "but", n.text+"!"
	}
	r.after = [...]string{problem.NoOutlook: v.Basis, problem.Threat: "threat", problem.Zugzwang: "zugzwang"}[v.Outlook]
	r.node = p.addNode(n)
	p.above = append(p.above, variation{r.node, v.Ply, slices.Clone(v.Idling)})
	if len(v.Forward) > 0 {
		forward := p.addSteps(r.node, &problem.Line{Steps: v.Forward}, nil)
		p.nodes[forward[0]].text = "& " + p.nodes[forward[0]].text
		r.node, r.moves = forward[len(forward)-1], int32(1+len(forward))
	}
	p.rows = append(p.rows, r)
}

// position returns the units at a node, and its twin.
func (p *play) position(id int32) (board.Diagram, *problem.Part) {
	n := &p.nodes[id]
	if n.start != nil {
		return *n.start.units, n.start.Part
	}
	units, part := p.position(n.parent)
	units.Apply(n.effects)
	return units, part
}
