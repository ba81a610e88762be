// Package compile is the only place that turns rules and a position into a game. The rules are those of chess or
// Chess960, with any conditions and fairy pieces, or those of a named game. A Twin has the games of one part of a
// problem, and a Request is a game as a user names it. The orthodox kernel plays what it can, and the general engine
// all else. Compiling searches nothing: its cost is that of drawing the walks of the units on the board.
package compile

import (
	"cmp"
	"errors"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Twin is a part of a problem, checked and ready to be played.
type Twin struct {
	Phases []*Phase
	// Notes name the options that do not apply.
	Notes []string
	// ProofGame is nil unless the part is a proof game, and in a named game.
	ProofGame *ProofGame
}

// TwinOf compiles a part of a problem. For a retractor see RetractorRules.
func TwinOf(p *problem.Problem, part *problem.Part) (t Twin, err error) {
	s, o := part.Stipulation, &p.Options
	if err := checkStudy(s, o); err != nil {
		return t, err
	}
	switch {
	case p.Game != nil:
		return namedTwin(p, part)
	case s.Retraction != nil:
		return t, errors.New("the play of a retractor cannot be followed yet")
	case hasDiagramGoal(s) && o.Codex:
		return t, errors.New("the option Codex does not apply to a proof game")
	case hasDiagramGoal(s):
		return proofGameTwin(p, part)
	case s.Then != nil:
		return t, errors.New("only a proof game can have a second stipulation chained to it")
	}
	t.Phases, t.Notes, err = rulesOf(p, part).Phases(part, o)
	if err == nil && p.Histories != nil {
		t.Phases = rulesOf(p, part).PhasesAfter(part, o, p.Histories)
	}
	t.Notes = append(t.Notes, idleProofOptions(p)...)
	if o.NoForwardDefence || o.MaxRetractions > 0 || (o.RetroDepth > 0 || o.RetroGames) && !o.Codex {
		t.Notes = append(t.Notes, "options for retractors ignored: this is none")
	}
	return t, err
}

// RetractorRules returns the rules under which the moves of a retractor are taken back.
func RetractorRules(p *problem.Problem, part *problem.Part) (*Rules, error) {
	r := rulesOf(p, part)
	r.defender = board.Black
	return r, cmp.Or(checkDefined(&part.Diagram), checkRetractor(part.Stipulation, &p.Options))
}
