// Package game defines what a search may ask of the rules.
//
// Game is the least that an engine provides. The other interfaces are capabilities: each answers
// faster something that a search can also work out from Game alone.
package game

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Move is a move in the encoding of the Game that made it. It is never zero.
type Move uint64

// Game is a position under its rules, with the moves that led to it. One goroutine uses it at a time.
type Game interface {
	// Clone returns an independent copy.
	Clone() Game
	Geometry() board.Geometry
	At(board.Square) board.Piece
	ToMove() board.Side
	InCheck(board.Side) bool
	// Key identifies all that decides the further play.
	Key() Key

	// Moves appends the legal moves.
	Moves(buffer []Move) []Move
	// PseudoLegalMoves appends the moves that are legal but for leaving the mover in check, and the legal ones.
	PseudoLegalMoves(buffer []Move) []Move
	// CanMove reports whether the side to move is neither mated nor stalemated. After a pseudo-legal move,
	// capturing the king counts as a move if it leaves the capturer's own out of check.
	CanMove() bool

	Play(Move)
	// Pass hands over the turn, even in check. It ends any right to capture en passant.
	Pass()
	// Idle is Pass for a threat or a null move. Rules that look back then see no last move,
	// whereas in a series they still see the one before the Pass.
	Idle()
	// Undo takes back the last Play or Pass.
	Undo()
	// Last describes the last Play. After a Pass, and at the start, it is the zero Move.
	Last() board.Move
}

// GoalRules is a Game whose rules change what some goals mean.
type GoalRules interface {
	// Judge reports whether the last move has reached the goal, unless the usual meaning holds here.
	Judge(problem.GoalKind) (reached, judged bool)
}

// Annotator is a Game whose rules have more to show of the last ply than Last does.
type Annotator interface {
	// Doubt says what could not be decided of the last move. Such a move counts as legal.
	Doubt() problem.Doubt
	// Skipped names what the rules of this game and its clones have given up on, or is empty.
	Skipped() string
	// IdleEffects returns what has happened on the board in the Idle just made.
	IdleEffects() []board.Effect
}

// Origins is a Game whose units remember their diagram squares.
type Origins interface {
	// Origin returns the diagram square of the unit on sq, or NoSquare if there is none.
	Origin(sq board.Square) board.Square
}

// Find returns the capability of g or of a game that it wraps. It suits only those that
// belong to the rules, and so hold whatever the wrapper adds.
func Find[T any](g Game) (capability T) {
	for {
		if found, ok := g.(T); ok {
			return found
		}
		wrapper, ok := g.(interface{ Unwrap() Game })
		if !ok {
			return capability
		}
		g = wrapper.Unwrap()
	}
}

// Core returns the game within all wrappers.
func Core(g Game) Game {
	if wrapper, ok := g.(interface{ Unwrap() Game }); ok {
		return Core(wrapper.Unwrap())
	}
	return g
}

// GoalMoves narrows down the moves that can reach a goal.
type GoalMoves interface {
	// Candidates appends legal moves, among them all that reach the goal.
	Candidates(goal problem.Goal, buffer []Move) []Move
}

// HelpFilter narrows down the last move but one of help play.
type HelpFilter interface {
	// Preparations appends legal moves, among them all after which the opponent can reach the goal at once.
	Preparations(goal problem.Goal, buffer []Move) []Move
	// KeepPreparations drops from a list of legal moves some after which he cannot.
	KeepPreparations(goal problem.Goal, moves []Move) []Move
}

// SelfChecks narrows down the pseudo-legal moves that are illegal.
type SelfChecks interface {
	// SelfChecks appends some of PseudoLegalMoves, among them all that leave the mover in check.
	SelfChecks(buffer []Move) []Move
}

// SelfmateFilter knows a quick way out of a selfmate.
type SelfmateFilter interface {
	// CanAvoidChecking is true only if the side to move has a legal move that gives no check, or none that gives one.
	CanAvoidChecking() bool
	// SelfmateCandidates appends legal moves, among them all after which the opponent has moves and each gives check.
	SelfmateCandidates(buffer []Move) []Move
}

// LeafSolver decides the last plies of play for mate, without calls through an interface.
type LeafSolver interface {
	// MayMate is false only if the side can never mate, however play goes.
	MayMate(board.Side) bool
	MatesInOne() bool
	// MatesInTwo reports whether the side to move mates in at most two moves against any defence.
	MatesInTwo() bool
	// MustMate reports whether the side to move has moves, and all of them mate.
	MustMate() bool
	// SelfmatesInOne reports whether some move leads to MustMate.
	SelfmatesInOne() bool
	// SelfmatesInTwo reports whether the side to move compels mate in at most two moves.
	SelfmatesInTwo() bool
	// HelpmatesInOne reports whether some move leads to MatesInOne.
	HelpmatesInOne() bool
	// LikelyDefences appends the legal checks, captures and promotions, the killer if it is legal, and a few others.
	// In check, where all moves are few, it appends none.
	LikelyDefences(killer Move, buffer []Move) []Move
	// RateMateDefences and RateSelfmateDefences are MoveOrderer.RateDefences for these two kinds of play. The
	// attacker has so many moves left.
	RateMateDefences(moves []Move, ratings []int32, attacks int)
	RateSelfmateDefences(moves []Move, ratings []int32)
}

// MoveOrderer guesses which moves of battle play to try first. A guess never changes a result.
type MoveOrderer interface {
	// RateAttacks and RateDefences give each move a rating, the highest to the most promising.
	RateAttacks(moves []Move, ratings []int32)
	RateDefences(moves []Move, ratings []int32)
}

// ReplyCounter counts moves without listing them. The counts only guide a search, and need not be exact.
type ReplyCounter interface {
	// Replies counts the moves of the side to move: those of its other units, and those of its king.
	Replies() (others, flights int)
	// Flights counts the moves that a side's king would have.
	Flights(board.Side) int
}

// MoveCounter counts the legal moves exactly, and faster than it could list them.
type MoveCounter interface {
	CountMoves() int
}

// Aim is a goal and the side that reaches it. A diagram may be reached by either.
type Aim struct {
	Goal problem.GoalKind
	Side board.Side
}

// IsMetBy reports whether a side's reaching a goal fulfils the aim.
func (a Aim) IsMetBy(goal problem.GoalKind, side board.Side) bool {
	return a == Aim{goal, side} || a.Goal.IsDiagram() && goal.IsDiagram()
}

// Bounder knows how far a game is from its aim. Its methods take the most moves that each side may still make.
type Bounder interface {
	Aim() Aim
	// MayArrive is false only if no play within those moves reaches the aim.
	MayArrive(moves [2]int) bool
	// Approaches appends legal moves, among them all that begin such play.
	Approaches(moves [2]int, buffer []Move) []Move
}

// Adaptive is a Bounder that is sharper than the one by which tasks are made, or grows so as the search goes on.
type Adaptive interface {
	// Steady returns the bound by which tasks are made.
	Steady() Bounder
}

// SteadyOf returns the bound by which the tasks of a Bounder are made.
func SteadyOf(b Bounder) Bounder {
	if adaptive, ok := b.(Adaptive); ok {
		return adaptive.Steady()
	}
	return b
}

// Perft counts the sequences of so many legal moves.
func Perft(g Game, depth int) uint64 {
	if depth == 0 {
		return 1
	}
	counter, _ := g.(MoveCounter)
	return perft(g, counter, depth, make([]Move, 0, 256*depth))
}

func perft(g Game, counter MoveCounter, depth int, buffer []Move) (count uint64) {
	if depth == 1 && counter != nil {
		return uint64(counter.CountMoves())
	}
	moves := g.Moves(buffer)
	if depth == 1 {
		return uint64(len(moves))
	}
	for _, m := range moves {
		g.Play(m)
		count += perft(g, counter, depth-1, moves[len(moves):])
		g.Undo()
	}
	return count
}

// Among returns the one of some moves that a description stands for, or zero. What it captures may differ.
func Among(g Game, moves []Move, m *board.Move) Move {
	for _, code := range moves {
		g.Play(code)
		last := g.Last()
		g.Undo()
		if last.Compare(m) == 0 && last.Wing == m.Wing {
			return code
		}
	}
	return 0
}
