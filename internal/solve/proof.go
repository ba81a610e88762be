package solve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/proofgame"
)

// proof is what a proof game asks beyond its phases.
type proof struct {
	*problem.Part
	// arrays numbers the starts. It is nil in an A-to-B game, whose one start is that of the phase.
	arrays      []int
	constraints []problem.Constraint
	compiled    *proofgame.Constraints
}

func hasDiagramGoal(s *problem.Stipulation) bool {
	return slices.ContainsFunc(s.Play.Goals(), func(g problem.Goal) bool { return g.Kind.IsDiagram() })
}

func prepareProof(p *problem.Problem, part *problem.Part) (j job, err error) {
	j.proof = &proof{Part: part, constraints: p.Constraints}
	// The phases are those of a problem whose diagram is the start.
	opening := *part
	switch {
	case !slices.ContainsFunc(part.Stipulation.Play.Goals(), func(g problem.Goal) bool { return g.Kind == problem.AToB }):
		j.proof.arrays = arraysOf(part.Conditions)
		opening.Diagram = board.Start(j.proof.arrays[0]).Diagram
	case p.Start == nil:
		return j, errors.New("the goal a=>b needs two positions")
	default:
		opening.Diagram = *p.Start
	}
	if opening.Diagram.Geometry != board.Orthodox || part.Diagram.Geometry != board.Orthodox {
		return j, errors.New("proof games are played on the 8x8 board")
	}
	if part.Conditions.Fairy != nil {
		return j, errors.New("fairy conditions in proof games are not supported yet")
	}
	if err := cmp.Or(checkOrthodox(&opening.Diagram), checkOrthodox(&part.Diagram)); err != nil {
		return j, err
	}
	if j.phases, j.notes, err = phasesOf(rulesOf(p, part), &opening, &p.Options); err != nil {
		return j, err
	}
	if err := checkKings(&part.Diagram, mayLackKing(&part.Diagram, p.Options.NoKing)); err != nil {
		return j, err
	}
	actual := j.phases[len(j.phases)-1]
	if err := checkProofStipulation(part.Stipulation, actual.play); err != nil {
		return j, err
	}
	if p.Options.NextLengths > 0 && !part.Stipulation.Shortest {
		j.notes = append(j.notes, "option NextLength ignored: it applies only to a proof game without a length")
	}
	if p.Options.Analysis && !suitsStrategies(actual, actual.play) {
		j.notes = append(j.notes, "option Analysis ignored: it applies only to an ordinary game, searched in full")
	}
	j.proof.compiled, err = proofgame.Compile(p.Constraints, actual.setup)
	return j, err
}

func checkOrthodox(d *board.Diagram) error {
	for sq, unit := range d.Units() {
		if unit.Kind.IsFairy() {
			return fmt.Errorf("fairy pieces in proof games are not supported yet: the %s on %s", walk.Name(unit.Kind), d.Name(sq))
		}
	}
	return nil
}

// mayLackKing allows for a king among the undefined units.
func mayLackKing(d *board.Diagram, allowed [2]bool) [2]bool {
	for _, unit := range d.Units() {
		for side := board.White; side <= board.Black; side++ {
			allowed[side] = allowed[side] || unit.Admits(board.Piece{Side: side, Kind: board.King})
		}
	}
	return allowed
}

func checkProofStipulation(s *problem.Stipulation, play *problem.Play) error {
	for _, goal := range s.Play.Goals() {
		if goal.Kind.NeedsIdentity() {
			return fmt.Errorf("the goal %s cannot be part of a proof game", goal.Kind.Sign())
		}
	}
	if s.Then == nil {
		return nil
	}
	if !isHelp(play) || s.Then.Then != nil || hasDiagramGoal(s.Then) {
		return errors.New("a chain is a proof game in which the sides cooperate, then one stipulation that is no proof game")
	}
	return nil
}

func isHelp(p *problem.Play) bool { return p.Form == problem.Branch && !p.IsBattle() }

// isGame reports whether in p the sides just alternate until the last move reaches the diagram.
func isGame(p *problem.Play) bool {
	if !isHelp(p) || p.IsSeries() {
		return false
	}
	last, other := p.Turns[(p.Length+1)%2], p.Turns[p.Length%2]
	return last.Goal != nil && last.Goal.Goal.Kind.IsDiagram() && last.Sequel == nil && last.Constraint == nil && other == problem.Turn{}
}

// starts returns the positions from which the play of a phase may start.
func (g *proof) starts(p *phase) []*board.Setup {
	if g.arrays == nil {
		return []*board.Setup{p.setup}
	}
	starts := make([]*board.Setup, len(g.arrays))
	for i, number := range g.arrays {
		starts[i] = setupOf(&board.Start(number).Diagram, problem.Conditions{Chess960: true, Array: &number}, p.options, p.setup.ToMove)
	}
	return starts
}

// namesArrays reports whether solutions say from which array they start.
func (g *proof) namesArrays() bool { return g.Conditions.Chess960 && g.arrays != nil }

func (g *proof) restrictions() (names []string) {
	for _, c := range g.constraints {
		names = append(names, c.Text)
	}
	return names
}

// idleProofOptions notes what a problem that is no proof game asks for in vain.
func idleProofOptions(p *problem.Problem) (notes []string) {
	o := &p.Options
	for _, asked := range []struct {
		name string
		on   bool
	}{
		{"option FindCook", o.FindCook}, {"option CountOnly", o.CountOnly}, {"option Analysis", o.Analysis},
		{"option NextLength", o.NextLengths > 0}, {"Constraints", len(p.Constraints) > 0},
	} {
		if asked.on {
			notes = append(notes, asked.name+" ignored: this is no proof game")
		}
	}
	return notes
}
