package game

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
)

// The searches know only sides that alternate. The views in this file and in series.go give them a game of
// several moves a turn in that form.

// TurnLength gives the most moves in the turn that is so many ahead. For 0 that is what is left of the present one.
type TurnLength func(g Game, ahead int) int

// view is a game that keeps its own side to move.
type view struct {
	Game
	// plies holds, for each ply of the view, how many the game has made in it.
	plies []int
	side  board.Side
}

func (v *view) clone() view { return view{v.Clone(), slices.Clone(v.plies), v.side} }

func (v *view) Unwrap() Game { return v.Game }

func (v *view) ToMove() board.Side { return v.side }

func (v *view) Key() Key { return v.Game.Key().With(KeyOf(1<<48 | uint64(v.side))) }

func (v *view) note(plies int) {
	v.plies = append(v.plies, plies)
	v.side = v.side.Other()
}

func (v *view) Play(m Move) {
	v.Game.Play(m)
	v.note(1)
}

func (v *view) Undo() {
	last := len(v.plies) - 1
	for range v.plies[last] {
		v.Game.Undo()
	}
	v.plies, v.side = v.plies[:last], v.side.Other()
}

// isMidTurn reports whether the side that has just moved in the view has yet to finish in the game.
func (v *view) isMidTurn() bool { return v.side != v.Game.ToMove() }

// InCheck counts a check only at the end of a turn.
func (v *view) InCheck(side board.Side) bool { return !v.isMidTurn() && v.Game.InCheck(side) }

// Result implements EndRules.
func (v *view) Result() Result { return ResultOf(v.Game) }

// Arrived implements Targeted, if the game does.
func (v *view) Arrived() bool {
	targeted, ok := v.Game.(Targeted)
	return ok && targeted.Arrived()
}

// turns is the view in which a move is a whole turn.
// Its digits, in a mixed radix, number the single moves in their lists.
type turns struct {
	view
	ctx     context.Context
	length  TurnLength
	skipped *atomic.Bool
	// made holds the turn of each ply, or zero for a pass. Singles is a stack of lists.
	made, singles []Move
}

// mostSingles limits the single moves that are played to list the turns of one position.
const mostSingles = 1 << 24

// InTurns returns the view in which a move is a whole turn. It keeps the bound of g, and its diagram to reach.
func InTurns(ctx context.Context, g Game, length TurnLength) Game {
	t := &turns{view: view{Game: g, side: g.ToMove()}, ctx: ctx, length: length, skipped: new(atomic.Bool)}
	if _, ok := g.(Bounder); ok {
		return boundedTurns{t}
	}
	return t
}

func (t *turns) Clone() Game {
	return &turns{t.clone(), t.ctx, t.length, t.skipped, slices.Clone(t.made), nil}
}

func (t *turns) Moves(buffer []Move) []Move { return t.list(buffer, nil, nil) }

// PseudoLegalMoves has no illegal turn, as the goals that would need one are refused.
func (t *turns) PseudoLegalMoves(buffer []Move) []Move { return t.Moves(buffer) }

// Candidates implements GoalMoves.
func (t *turns) Candidates(goal problem.Goal, buffer []Move) []Move {
	if goal.Kind != problem.Mate {
		return t.Moves(buffer)
	}
	return t.list(buffer, nil, func() bool { return t.Game.InCheck(t.side.Other()) && !t.CanMove() })
}

// list appends the turns along which goesOn holds after each move, and at whose end wanted does. Either may be nil.
// A turn also ends where its side has no move left.
func (t *turns) list(buffer []Move, goesOn, wanted func() bool) []Move {
	singles := 0
	var extend func(code, radix uint64)
	extend = func(code, radix uint64) {
		start := len(t.singles)
		if t.Game.ToMove() == t.side {
			t.singles = t.Game.Moves(t.singles)
		}
		count := uint64(len(t.singles) - start)
		if count == 0 && singles > 0 && (wanted == nil || wanted()) {
			buffer = append(buffer, Move(code+1))
		}
		for i := range count {
			singles++
			if singles > mostSingles || bits.Len64(radix)+bits.Len64(count) > 63 ||
				singles%1024 == 0 && poll.Err(t.ctx) != nil {
				t.skipped.Store(true)
			}
			if t.skipped.Load() {
				break
			}
			t.Game.Play(t.singles[start+int(i)])
			if goesOn == nil || goesOn() {
				extend(code+i*radix, radix*count)
			}
			t.Game.Undo()
		}
		t.singles = t.singles[:start]
	}
	extend(0, 1)
	return buffer
}

// each plays the single moves of a turn, and calls after for each.
func (t *turns) each(turn Move, after func()) (played int) {
	side, start := t.Game.ToMove(), len(t.singles)
	for code := uint64(turn) - 1; t.Game.ToMove() == side; played++ {
		t.singles = t.Game.Moves(t.singles[:start])
		count := uint64(len(t.singles) - start)
		if count == 0 {
			break
		}
		t.Game.Play(t.singles[start+int(code%count)])
		code /= count
		after()
	}
	t.singles = t.singles[:start]
	return played
}

func (t *turns) Play(m Move) {
	t.note(t.each(m, func() {}))
	t.made = append(t.made[:len(t.plies)-1], m)
}

// Pass is Idle, for only that tells the rules that a turn has gone by.
func (t *turns) Pass() { t.Idle() }

// Idle hands over the turn, unless the game has ended in the middle of the last.
func (t *turns) Idle() {
	plies := 0
	if !t.isMidTurn() && t.CanMove() {
		plies = 1
		t.Game.Idle()
	}
	t.note(plies)
	t.made = append(t.made[:len(t.plies)-1], 0)
}

func (t *turns) Last() board.Move {
	last := len(t.plies) - 1
	if last < 0 || t.made[last] == 0 {
		return board.Move{}
	}
	for range t.plies[last] {
		t.Game.Undo()
	}
	var moves []board.Move
	t.each(t.made[last], func() { moves = append(moves, t.Game.Last()) })
	m := moves[len(moves)-1]
	m.Before = moves[:len(moves)-1]
	return m
}

// Doubt implements Annotator.
func (t *turns) Doubt() problem.Doubt { return problem.NoDoubt }

// IdleEffects implements Annotator.
func (t *turns) IdleEffects() []board.Effect { return nil }

// Skipped implements Annotator.
func (t *turns) Skipped() string {
	if t.skipped.Load() {
		return "a turn that can be played in too many ways"
	}
	return ""
}

// boundedTurns turns the allowance of turns into one of single moves.
type boundedTurns struct{ *turns }

func (t boundedTurns) Clone() Game { return boundedTurns{t.turns.Clone().(*turns)} }

func (t boundedTurns) Aim() Aim { return t.Game.(Bounder).Aim() }

// MayArrive is also asked in the middle of a turn, which then counts as one of its side's.
func (t boundedTurns) MayArrive(left [2]int) bool {
	var moves [2]int
	for ahead, side := 0, t.Game.ToMove(); left[0]+left[1] > 0; ahead, side = ahead+1, side.Other() {
		if left[side] > 0 {
			moves[side] += t.length(t.Game, ahead)
			left[side]--
		}
	}
	return t.Game.(Bounder).MayArrive(moves)
}

func (t boundedTurns) Approaches(left [2]int, buffer []Move) []Move {
	return t.list(buffer, func() bool {
		after := left
		if t.Game.ToMove() != t.side {
			after[t.side]--
		}
		return t.MayArrive(after)
	}, nil)
}
