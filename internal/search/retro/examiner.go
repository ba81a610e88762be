// Package retro plays backwards: it tests the legality of positions, and solves retractors.
//
// A position is called illegal only by package legality, or because no line of unmoves leads out. Help retractors
// are searched depth first, and defensive ones by proof-number search. Time grows exponentially with the retractions.
package retro

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// Examiner takes back moves from one position, and judges the legality of those that it reaches. It calls
// a position illegal only with proof. One goroutine uses it at a time.
type Examiner struct {
	*fairy.Game
	past  *fairy.Past
	array *board.Diagram
	// usual says that material is counted as in orthodox chess, and isOrthodox that nothing differs from that.
	usual, isOrthodox bool
	arrayCensus       legality.Census
	// reasoner is made when it is first needed.
	reasoner *legality.Reasoner
	ctx      context.Context
	// recent holds, by depth and side, the retractions that last went back. They are tried first.
	recent [8][2][2]fairy.Unmove
	// Thorough makes LastMoves and OnlyLastMove judge each earlier position by Reason, which is much dearer.
	Thorough bool
	// After Halt is set the answers mean nothing.
	Halt *poll.Flag
}

// NewExaminer takes over a game that may have started from the array. The error names what cannot be run backwards.
func NewExaminer(g *fairy.Game, array *board.Diagram) (*Examiner, error) {
	past, err := g.Past(array)
	if err != nil {
		return nil, err
	}
	return newExaminer(g, array, past), nil
}

// For returns an examiner of another game with the same rules and kinds, without working out their past again.
func (e *Examiner) For(g *fairy.Game) *Examiner { return newExaminer(g, e.array, e.past) }

// Heed makes the examiner give up when ctx ends. It then proves nothing.
func (e *Examiner) Heed(ctx context.Context) (release func() bool) {
	e.ctx = ctx
	fairy.Heed(ctx, e.Game)
	return context.AfterFunc(ctx, func() { e.Halt.Store(true) })
}

func newExaminer(g *fairy.Game, array *board.Diagram, past *fairy.Past) *Examiner {
	g.Unplay()
	e := &Examiner{Game: g, past: past, array: array, usual: isUsual(g), Halt: new(poll.Flag)}
	officers := officersOf(array)
	e.ctx, e.arrayCensus = context.Background(), legality.CensusOf(&officers)
	e.isOrthodox = e.usual && g.HasOrthodoxUnits() && g.ChecksAsUsual() && !g.RestrictsChoice()
	return e
}

// Copy returns an examiner of the same position for another goroutine.
func (e *Examiner) Copy() *Examiner {
	c := *e
	c.Game, c.reasoner = e.Clone().(*fairy.Game), nil
	return &c
}

// isArray reports whether the position needs no move before it. Any unit of the array may have been neutral.
func (e *Examiner) isArray() bool {
	if e.ToMove() != board.White || e.Units().Count() != 2*unitsPerSide {
		return false
	}
	array := *e.array
	for sq := range e.Men(board.White).Common(e.Men(board.Black)).All() {
		if !array.At(sq).IsEmpty() {
			array.Put(sq, e.At(sq))
		}
	}
	return game.Shows(e.Game, &array)
}

// goesBack looks, from a position that has passed the census, for a line of so many retractions that passes it too.
func (e *Examiner) goesBack(later *fairy.RetroConstraints, depth int) (found bool) {
	if depth == 0 || e.isArray() || e.Halt.Load() {
		return true
	}
	recent := &e.recent[depth%len(e.recent)][e.ToMove()]
	try := func(u fairy.Unmove) bool {
		if found = e.isLegal(&u, depth-1); found && u.Move != recent[0].Move {
			recent[0], recent[1] = u, recent[0]
		}
		return !found
	}
	for i := 0; i < len(recent) && !found && e.IsTuned(); i++ {
		e.UnmovesLike(e.past, later, &recent[i], try)
	}
	if !found {
		e.Unmoves(e.past, later, try)
	}
	// Where the rules have left a question open, the lack of a line proves nothing.
	return found || e.Skipped() != ""
}

// isLegal is false only if the position before a move is illegal.
func (e *Examiner) isLegal(u *fairy.Unmove, depth int) bool {
	e.Retract(u)
	defer e.Undo()
	return e.census() == (Fault{}) && e.goesBack(&u.Before, depth)
}

// mayBeLast is isLegal for the last move, which a thorough examiner looks into further.
func (e *Examiner) mayBeLast(u *fairy.Unmove, depth int) bool {
	if !e.isLegal(u, depth) {
		return false
	}
	e.Retract(u)
	defer e.Undo()
	return !e.Thorough || e.Reason(&u.Before) == (Fault{})
}

// unmoves lists the moves that can have led here, whatever the position before them is like.
func (e *Examiner) unmoves(later *fairy.RetroConstraints) (all []fairy.Unmove) {
	e.Unmoves(e.past, later, func(u fairy.Unmove) bool {
		all = append(all, u)
		return true
	})
	return all
}

// LastMoves returns the moves that can have led here from a position which goes back so many more.
func (e *Examiner) LastMoves(later fairy.RetroConstraints, depth int) (steps []problem.Step) {
	for _, u := range e.unmoves(&later) {
		if e.mayBeLast(&u, depth) {
			steps = append(steps, e.step(&u))
		}
	}
	return steps
}

// OnlyLastMove returns the move that must have led here, if LastMoves would find just one, and that captures nothing.
func (e *Examiner) OnlyLastMove(later fairy.RetroConstraints, depth int) (last board.Move, isSure bool) {
	e.Unmoves(e.past, &later, func(u fairy.Unmove) bool {
		if !e.mayBeLast(&u, depth) {
			return true
		}
		step := e.step(&u)
		isSure = !step.IsCapture() && (!isSure || step.From == last.From && step.To == last.To)
		last = step.Move
		return isSure
	})
	// Where the rules have left a question open, other last moves may be missing.
	return last, isSure && e.Skipped() == "" && !e.Halt.Load()
}

// step describes a move that is yet to be retracted.
func (e *Examiner) step(u *fairy.Unmove) problem.Step {
	e.Retract(u)
	e.Replay(u)
	step := problem.Step{Move: e.Last(), Side: e.Played.Side, Check: e.InCheck(e.ToMove()), Retracted: true}
	e.Undo()
	e.Undo()
	return step
}

// Examine tries to prove the position illegal, by Reason and by so many retractions.
func (e *Examiner) Examine(later fairy.RetroConstraints, depth int) Fault {
	if fault := e.stray(); fault != (Fault{}) {
		return fault
	}
	if fault := e.Reason(&later); fault != (Fault{}) {
		return fault
	}
	for back := 1; back <= depth; back++ {
		switch {
		case e.goesBack(&later, back):
		case back > 1:
			const format = "every line of retractions ends after at most %[2]d"
			return legality.Counted(legality.NoRetraction, format, 0, back-1)
		default:
			return legality.NoLastMove(e.ToMove(), e.InCheck)
		}
	}
	return Fault{}
}
