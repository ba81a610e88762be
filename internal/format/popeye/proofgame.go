package popeye

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// gameGoal returns ProofGame or AToB if the play is to reach the diagram, and else NoGoal.
func gameGoal(play *problem.Play) problem.GoalKind {
	for _, goal := range play.Goals() {
		if goal.Kind.IsDiagram() {
			return goal.Kind
		}
	}
	return problem.NoGoal
}

func isGame(s *problem.Stipulation) bool { return gameGoal(s.Play) != problem.NoGoal }

// isPlainGame reports whether s is a proof game in which the sides simply take turns.
func isPlainGame(s *problem.Stipulation) bool {
	turns := &s.Play.Turns
	return !s.Structured && isGame(s) && s.IsPlainHelp() && turns[0].Sequel == nil && turns[1].Sequel == nil
}

// checkGoals refuses a goal beside dia or a=>b, which give the diagram another meaning.
func checkGoals(play *problem.Play) error {
	game := gameGoal(play)
	for _, goal := range play.Goals() {
		if game != problem.NoGoal && goal.Kind != game {
			return errors.New(game.Sign() + " must be the only goal; for play after the game write dia4 & #1")
		}
	}
	return nil
}

// cutGameName splits pg12.0 or spg12.0 after the name, which is empty for any other text.
func cutGameName(text string) (name, length string) {
	for _, name := range []string{"pg", "spg"} {
		if length, found := strings.CutPrefix(strings.ToLower(text), name); found {
			return strings.ToUpper(name), length
		}
	}
	return "", ""
}

// parseNamedGame reads PG or SPG, which ask for an exact length, or without one for the least.
func parseNamedGame(name, length string) (*problem.Stipulation, error) {
	if length == "" {
		return &problem.Stipulation{
			Text: name, Shortest: true, Play: problem.GamePlay(problem.ProofGame, problem.MaxLength, false),
		}, nil
	}
	plies, err := parsePlies(length)
	if err != nil {
		return nil, err
	}
	return problem.ExactGame(name, plies).Stipulation(board.Orthodox)
}

// parseChain reads the two sides of a stipulation such as exact-dia2 & #1.
func parseChain(game, then string, g board.Geometry) (*problem.Stipulation, error) {
	s, err := parseStipulation(game, g)
	switch {
	case err != nil:
		return nil, err
	case !isPlainGame(s):
		return nil, errors.New("& can follow only dia, PG or a=>b, and not their series forms")
	case then == "" || strings.Contains(then, "&"):
		return nil, errors.New("& needs one stipulation after it, such as #1")
	}
	if s.Then, err = parseStipulation(then, g); err != nil {
		return nil, err
	}
	if isGame(s.Then) || s.Then.Retraction != nil {
		return nil, errors.New("a proof game cannot follow &, nor can a retractor")
	}
	// The side to move plays on, so a half move only makes the play longer.
	if s.Then.Play.Form == problem.Pass {
		s.Then.Starter, s.Then.Play = s.Then.Starter.Other(), s.Then.Play.Operands[0]
	}
	s.Text += " & " + s.Then.Text
	return s, nil
}

// changeGame gives a plain game another goal or length. Its text follows when the whole problem is known.
func changeGame(s *problem.Stipulation, goal problem.GoalKind, plies int) {
	d := &s.Demand
	d.Goal.Kind, d.CounterGoal.Kind, d.Plies, d.GameName = goal, goal, plies, ""
	s.Play = problem.GamePlay(goal, plies, d.Exact)
}

// setStipulation takes the stipulation of the diagram. If position B is still to come, the units
// read so far are position A.
func (p *parser) setStipulation(t token, s *problem.Stipulation) error {
	if p.Stipulation != nil {
		return refuse(t, "a second stipulation needs a twin or a problem of its own")
	}
	p.Stipulation, p.stipulationWord = s, t
	next := keyword(p.Language, p.in.peek().text)
	switch goal := gameGoal(s.Play); {
	case goal == problem.AToB:
		p.endPositionA()
	case goal != problem.ProofGame || !p.hasForsyth || next != "Forsyth" && next != "FEN":
	case p.Diagram == board.Start(board.OrthodoxArray).Diagram:
		p.endPositionA()
		p.Start, p.fen = nil, nil
	case !isPlainGame(s) || s.Shortest:
		return refuse(t, "a game from one position to another needs a length and the goal a=>b")
	default:
		p.note("the positions before and after the stipulation are read as in Jacobi: the start and the target of a=>b")
		p.endPositionA()
		changeGame(s, problem.AToB, s.Play.Length)
	}
	return nil
}

func (p *parser) endPositionA() {
	start := p.Diagram
	p.Start, p.Diagram = &start, board.Diagram{Geometry: start.Geometry}
	if imitators := condition.Imitator.In(p.Conditions); imitators != nil {
		p.startImitators = len(imitators.Squares)
	}
}

// settleImitators gives position B the imitators that follow the stipulation, if position A has its own.
func (p *parser) settleImitators() {
	if c := condition.Imitator.In(p.Conditions); p.startImitators > 0 && len(c.Squares) > p.startImitators {
		target := problem.Variant{
			Word: condition.TargetImitators, Arguments: problem.Arguments{Squares: c.Squares[p.startImitators:]},
		}
		c.Squares, c.Variants = slices.Clip(c.Squares[:p.startImitators]), append(c.Variants, target)
	}
}

// settleWhiteToPlay applies the option to games, where it does what it does in Popeye: it changes
// the side that starts a=>b, and takes half a move off dia.
func (p *parser) settleWhiteToPlay() error {
	if !p.Options.WhiteToPlay {
		return nil
	}
	all, applied := p.stipulations(), 0
	for _, s := range all {
		switch goal := gameGoal(s.Play); {
		case goal == problem.AToB && !s.Play.IsBattle():
			s.Starter = s.Starter.Other()
		case !isPlainGame(s):
			continue
		case s.Shortest || s.Play.Length == 1:
			return refuse(p.stipulationWord, "WhiteToPlay cannot take half a move off %s", s.Text)
		default:
			p.note("WhiteToPlay takes half a move off the game, as in Popeye")
			changeGame(s, goal, s.Play.Length-1)
		}
		applied++
	}
	p.Options.WhiteToPlay = applied == 0
	if applied > 0 && applied < len(all) {
		return refuse(p.stipulationWord, "WhiteToPlay cannot hold both for a proof game and for a twin that is none")
	}
	return nil
}

// checkGame refuses what only a proof game can have, and a game that lacks a position.
func (p *parser) checkGame(part *problem.Part) error {
	at, goal := p.stipulationWord, gameGoal(part.Stipulation.Play)
	switch {
	case goal == problem.NoGoal && hasUndefined(&part.Diagram):
		return refuse(at, "only a proof game can have undefined units, and %s is none", part.Stipulation.Text)
	case goal == problem.NoGoal && len(p.Constraints) > 0:
		return &problem.Refusal{Line: p.Constraints[0].Line, Cause: "only a proof game can have constraints"}
	case goal != problem.AToB:
	case p.Start == nil:
		return refuse(at, "a twin can ask for a=>b only if the diagram does")
	case p.Start.IsEmpty():
		return refuse(at, "a=>b needs position A before the stipulation")
	case hasUndefined(p.Start):
		return refuse(at, "position A cannot have undefined units")
	}
	return p.checkConstraints(part)
}

func hasUndefined(d *board.Diagram) bool {
	for _, unit := range d.Units() {
		if unit.Kind == board.AnyKind {
			return true
		}
	}
	return false
}
