package api

import (
	"context"
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

func init() { offer("retroStep", (*Service).retroStep) }

// retroLine holds all that is needed to draw its positions, so that it outlasts its job.
type retroLine struct {
	// Array is that from which a game of Chess960 starts.
	Array string         `json:"array,omitempty"`
	Start []board.Placed `json:"start"`
	Moves []retroMove    `json:"moves"`
}

type retroMove struct {
	// Number is such as "1." or "1...", and is empty for a retraction.
	Number  string         `json:"number"`
	Text    string         `json:"text"`
	Effects []board.Effect `json:"effects"`
}

// lastMove is a line of one retraction.
type lastMove struct {
	retroLine
	// Open says that it is neither proved nor disproved.
	Open bool `json:"open"`
}

func (a *retroAnalysis) line(start *board.Diagram, steps []problem.Step) *retroLine {
	line := &retroLine{Moves: []retroMove{}}
	for sq, unit := range condition.Dressed(a.problem.Conditions, start).Units() {
		line.Start = append(line.Start, board.Placed{Piece: unit, Square: sq})
	}
	notation := popeye.NotationOf(a.problem, a.problem.Language)
	for i, step := range steps {
		move := retroMove{Text: notation.Step(&step), Effects: step.AllEffects()}
		if step.Retracted {
			move.Effects = board.Reversed(move.Effects)
		} else {
			move.Number = problem.PlyNumber(1 + i + int(steps[0].Side))
		}
		line.Moves = append(line.Moves, move)
	}
	return line
}

// game is a line from the start of the game. The array counts only if the problem is in Chess960 and names none.
func (a *retroAnalysis) game(array int, steps []problem.Step) *retroLine {
	c := a.problem.Conditions
	if c.Chess960 && c.Array == nil {
		c.Array = &array
	}
	start, _ := compile.GameRules(c).GameArray()
	line := a.line(start, steps)
	if c.Chess960 {
		line.Array = compile.ArrayText(*c.Array)
	}
	return line
}

// lastMoves solves the diagram as a last-move problem, for each side in turn.
func (a *retroAnalysis) lastMoves(ctx context.Context, solver *solve.Solver, longer bool) {
	for side := board.White; side <= board.Black; side++ {
		p := *a.problem
		p.Stipulation = popeye.ReadDraft("Stipulation " + [...]string{"-1b", "-1w"}[side]).Stipulation
		p.Options = problem.Options{NoKing: p.Options.NoKing, RetroDepth: p.Options.RetroDepth, RetroGames: longer}
		found, err := solver.Find(ctx, task.Scope{}, &p)
		if cause := causeOfRefusal(found, err); cause != "" {
			a.tell(retroFinding{Topic: "last moves", Answer: notJudged, Reason: cause})
			return
		}
		a.tell(a.lastMovesFound(side, &found[0]))
	}
}

// causeOfRefusal is empty if the problem was solved. It names no line, as the user has not typed this problem.
func causeOfRefusal(found []problem.Findings, err error) string {
	if refusal, ok := errors.AsType[*problem.Refusal](err); ok {
		return refusal.Cause
	}
	switch {
	case err != nil:
		return err.Error()
	case found[0].Verdict.Status == problem.Refused:
		return found[0].Verdict.Cause
	}
	return ""
}

func (a *retroAnalysis) lastMovesFound(toMove board.Side, found *problem.Findings) retroFinding {
	f := retroFinding{Topic: "last moves", ToMove: toMove.String(), Answer: "complete", Reason: found.Verdict.Cause}
	if found.Verdict.Status == problem.Partial {
		f.Answer, f.Reason = "not finished", forPage("the search was stopped by "+found.Verdict.Cause)
	}
	english := popeye.NotationOf(a.problem, problem.English)
	for _, phase := range found.Phases {
		for _, line := range phase.Lines {
			claim := popeye.LineText(english, &problem.Line{Steps: line.Steps}, nil)
			open := slices.Contains(found.Verdict.Open, claim)
			f.LastMoves = append(f.LastMoves, lastMove{*a.line(&a.problem.Diagram, line.Steps), open})
		}
	}
	return f
}

type retroStepRequest struct {
	typedTwin
	retroLine
}

type drawnPosition struct {
	Board string `json:"board"`
	Count string `json:"count"`
}

// retroStep draws the position at the end of a line.
func (*Service) retroStep(_ context.Context, r retroStepRequest) (drawnPosition, error) {
	p, _, err := r.alone()
	if err != nil {
		return drawnPosition{}, err
	}
	units, last, err := r.end(p.Diagram.Geometry)
	if err != nil {
		return drawnPosition{}, err
	}
	scene := diagram.OfProblem(p, p.Conditions, units)
	showEffects(scene, last)
	return drawnPosition{onScreen(scene, r.Turned), diagram.Count(units)}, nil
}

var errOffTheBoard = errors.New("the line does not fit the board")

// end returns the units after all moves, and the effects of the last.
func (l *retroLine) end(g board.Geometry) (units *board.Diagram, last []board.Effect, err error) {
	isOff := func(sq board.Square) bool { return sq != board.NoSquare && int(sq) >= g.Size() }
	units = &board.Diagram{Geometry: g}
	for _, unit := range l.Start {
		if isOff(unit.Square) || unit.Square == board.NoSquare {
			return nil, nil, errOffTheBoard
		}
		units.Put(unit.Square, unit.Piece)
	}
	for _, move := range l.Moves {
		last = move.Effects
		if slices.ContainsFunc(last, func(e board.Effect) bool { return isOff(e.From) || isOff(e.To) }) {
			return nil, nil, errOffTheBoard
		}
		units.Apply(last)
	}
	return units, last, nil
}
