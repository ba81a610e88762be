package solution

import (
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
)

// sheet keeps a result as it is printed. Its moves are set in short notation only when they are to be shown.
type sheet struct {
	result *Result
	problem.Collector
	// twins goes with the Twins of the Collector.
	twins []*sheetTwin
	// nodes has the position after each move of a tree.
	nodes map[*problem.Step]int32
	moves int
}

// mostSheetMoves bounds the memory of a sheet, which unlike the nodes holds each line in full.
const mostSheetMoves = 1_000_000

type sheetTwin struct {
	setter *typeset.Twin
	start  int32
	phases []*sheetPhase
	notes  []string
	isOver bool
	// isCut says that the search was stopped because the result had no more room.
	isCut bool
}

type sheetPhase struct {
	start int32
	// ends has the last position of each line.
	ends []int32
	// earlyKeys are proved, and are not yet among the trees.
	earlyKeys []*problem.Node
	solutions int
	// trees holds their rows, or is nil if they have grown since they were set.
	trees     []typeset.Row
	treeMoves int
}

// add takes the event that the result has just taken.
func (s *sheet) add(event problem.Event) {
	_ = s.Event(event) // a Collector has no errors
	if _, isPart := event.(*problem.Part); isPart {
		s.twins = append(s.twins, &sheetTwin{start: s.result.root})
	}
	twin := s.twins[len(s.twins)-1]
	switch e := event.(type) {
	case problem.Phase:
		twin.phases = append(twin.phases, &sheetPhase{start: s.result.root})
	case problem.Tally, problem.Analysis:
		twin.notes = append(twin.notes, s.result.rows[len(s.result.rows)-1].before)
	case problem.Line, problem.Variation, problem.EarlyKey:
		s.addPlay(twin.phases[len(twin.phases)-1], event)
	case problem.Verdict:
		twin.isOver, twin.isCut = true, e.Interrupted && s.result.isFull()
		twin.notes = append(twin.notes, e.Notes...)
		for _, proof := range e.Proofs {
			twin.notes = append(twin.notes, fmt.Sprintf("%s: %s", proof.Claim, proof.Game))
		}
		for _, phase := range twin.phases {
			phase.trees = nil
		}
	}
}

func (s *sheet) addPlay(phase *sheetPhase, event problem.Event) {
	r := s.result
	if problem.IsSolution(event) {
		phase.solutions++
	}
	switch e := event.(type) {
	case problem.Line:
		s.moves += len(e.Steps)
		phase.ends = append(phase.ends, r.last[len(r.last)-1])
	case problem.EarlyKey:
		key := problem.NewNode(e.Step, e.Ply)
		key.Mark = problem.Key
		s.nodes[&key.Step] = r.addNode(node{parent: r.root, effects: effectsOf(&key.Step)})
		phase.earlyKeys = append(phase.earlyKeys, key)
	case problem.Variation:
		s.moves++
		phase.trees, phase.treeMoves = nil, phase.treeMoves+1
		n := s.newestNode()
		s.nodes[&n.Step] = r.above[len(r.above)-1].node
		s.pairLine(n.Forward, r.rows[len(r.rows)-1].node, s.nodes)
		if e.Mark == problem.Key {
			phase.earlyKeys = slices.DeleteFunc(phase.earlyKeys, func(key *problem.Node) bool {
				return key.Compare(&e.Move) == 0
			})
		}
	}
}

func (s *sheet) newestNode() *problem.Node {
	phases := s.Twins[len(s.Twins)-1].Phases
	nodes := phases[len(phases)-1].Trees
	for len(nodes[len(nodes)-1].Next) > 0 {
		nodes = nodes[len(nodes)-1].Next
	}
	return nodes[len(nodes)-1]
}

// pairLine enters the position after each step of a line that ends at a node.
func (s *sheet) pairLine(steps []problem.Step, end int32, nodes map[*problem.Step]int32) {
	for i := range slices.Backward(steps) {
		nodes[&steps[i]], end = end, s.result.nodes[end].parent
	}
}

func (s *sheet) setter(twin int) *typeset.Twin {
	if s.twins[twin].setter == nil {
		s.twins[twin].setter = typeset.TwinOf(s.result.problem, &s.Twins[twin].Part)
	}
	return s.twins[twin].setter
}

// mostMovesUnderWay bounds the trees that are set anew each time they grow. Larger ones show only their keys.
const mostMovesUnderWay = 5000

// treeRows returns the battle play of a phase.
func (s *sheet) treeRows(twin, number int) []typeset.Row {
	phase, found := s.twins[twin].phases[number], &s.Twins[twin].Phases[number]
	if phase.trees != nil || found.Trees == nil {
		return phase.trees
	}
	if s.twins[twin].isOver || phase.treeMoves <= mostMovesUnderWay {
		phase.trees = s.setter(twin).Trees(found.Phase, found.Trees)
	} else {
		phase.trees = s.setter(twin).Keys(found.Phase, found.Trees)
	}
	for _, row := range phase.trees {
		s.name(row, s.nodes)
	}
	return phase.trees
}

// name gives the positions of a row the short names of their moves.
func (s *sheet) name(row typeset.Row, nodes map[*problem.Step]int32) {
	for _, word := range row.Words {
		for _, step := range word.Steps {
			n := &s.result.nodes[nodes[step]]
			n.text, n.printed = word.Number+word.Text, nodes[word.Steps[0]]
		}
	}
}
