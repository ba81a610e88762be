package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Twin is the play of one twin, as the themes see it.
type Twin struct {
	Label       string
	Stipulation *problem.Stipulation
	// Lines holds each line of the solutions, from the first move to an end.
	Lines []*Line
	// Phases holds the set play, the tries and the solutions of battle play, in that order, for each half of a
	// duplex. Other play has none.
	Phases []*Phase

	// forks is filled by allForks.
	forks []*fork
}

// Start is where some play begins.
type Start struct {
	// Begin returns a new game in the position of the diagram.
	Begin func() game.Game
	// Hero is the side that attacks, or in other play the side that begins.
	Hero board.Side
	// Setup tells the rights of the diagram, for an orthodox game that the general engine is to take over.
	Setup *board.Setup
}

// After returns a new game in which the moves have been played. A side passes where it is not the one to make the
// next move, as before a threat or in set play. It is nil if a move cannot be played.
func (s Start) After(moves ...*problem.Node) game.Game {
	g := s.Begin()
	for _, m := range moves {
		if !follow(g, m) {
			return nil
		}
	}
	return g
}

func follow(g game.Game, m *problem.Node) bool {
	if g.ToMove() != m.Side {
		g.Idle()
	}
	return game.Follow(g, &m.Move)
}

// Line is one line of a solution.
type Line struct {
	Start
	Stipulation *problem.Stipulation
	Moves       []*problem.Node

	// careers tells what each unit has done, and end is the game after the last move.
	careers *tracker
	end     game.Game
}

// AddLines adds each line of a tree of moves, those through threats too.
func (t *Twin) AddLines(start Start, first []*problem.Node) {
	var visit func(line, next []*problem.Node)
	visit = func(line, next []*problem.Node) {
		if next == nil && line != nil {
			t.Lines = append(t.Lines, &Line{Start: start, Stipulation: t.Stipulation, Moves: slices.Clone(line)})
		}
		for _, m := range next {
			visit(append(line, m), m.Next)
		}
	}
	visit(nil, first)
}

// IsTwoMover reports whether the attacker has two moves.
func IsTwoMover(battle *problem.Play) bool { return (battle.Depth()+1)/2 == 2 }

// PhaseKind tells the set play, a try and a solution apart.
type PhaseKind uint8

// The kinds of phase.
const (
	SetPlay PhaseKind = iota
	Try
	Solution
)

// Phase is one first move of battle play with all that follows it, or the set play. Play of more than three moves
// has only the variations of its written solution.
type Phase struct {
	Start
	Kind PhaseKind
	// First is the key or the try. It is nil in set play.
	First *problem.Node
	// Threats holds what the first move threatens.
	Threats []*problem.Node
	// Defences holds the moves that parry all threats and are met. Below each are all its continuations.
	Defences []*problem.Node
	// Refutations holds the moves that defeat a try, or in set play those that are not met.
	Refutations []*problem.Node
	// IsWritten says that the author gives this try.
	IsWritten bool
	// WrittenPlay holds the moves that he gives after the try, or as set play.
	WrittenPlay []*problem.Node
	// IsBlock says that every move is met in the set play.
	IsBlock bool

	// isThematic says that it takes part in a theme across phases.
	isThematic bool
	// twin is its label, where it is compared with the phases of other twins.
	twin string
}

// NewPhase sorts the play below a key or a try, as the solver gives it.
func NewPhase(start Start, first *problem.Node) *Phase {
	p := &Phase{Start: start, Kind: Solution, First: first}
	if first.Mark == problem.Try {
		p.Kind = Try
	}
	for _, m := range first.Next {
		switch {
		case m.Side == first.Side:
			p.Threats = append(p.Threats, m)
		case m.Mark == problem.Refutation:
			p.Refutations = append(p.Refutations, m)
		default:
			p.Defences = append(p.Defences, m)
		}
	}
	return p
}

// After returns a new game in which the first move, if there is one, and then these moves have been played.
func (p *Phase) After(moves ...*problem.Node) game.Game {
	if p.First != nil {
		moves = append([]*problem.Node{p.First}, moves...)
	}
	return p.Start.After(moves...)
}

// Solutions returns the phases that solve.
func (t *Twin) Solutions() (phases []*Phase) {
	for _, p := range t.Phases {
		if p.Kind == Solution {
			phases = append(phases, p)
		}
	}
	return phases
}
