package problem

import (
	"encoding/gob"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Event is one value in the stream that is the result of a problem. For each Part the stream has
// the *Part, then its phases, then a Verdict. A phase is a Phase followed by its play.
type Event interface{ event() }

func (*Part) event()      {}
func (Phase) event()      {}
func (Variation) event()  {}
func (EarlyKey) event()   {}
func (Line) event()       {}
func (Close) event()      {}
func (MoveNumber) event() {}
func (Verdict) event()    {}
func (Array) event()      {}
func (Completion) event() {}
func (Analysis) event()   {}
func (Tally) event()      {}
func (Footnote) event()   {}

// A checkpoint stores the events of tasks under these names, and their fields under theirs.
func init() {
	for name, event := range map[string]Event{
		"variation": Variation{}, "line": Line{}, "close": Close{}, "number": MoveNumber{}, "footnote": Footnote{},
	} {
		gob.RegisterName(name, event)
	}
}

// Phase opens the set play or the actual play of one branch of the stipulation.
type Phase struct {
	Set bool
	// Duplex says that the sides have exchanged roles.
	Duplex bool
	// Tree says that the play comes as Variations, not as Lines.
	Tree bool
	// Assumption says in English what retro analysis has changed in the rights to castle and capture en passant.
	Assumption string
}

// Step is a move as a solution shows it.
type Step struct {
	board.Move
	// Side made the move, which may be a null move.
	Side  board.Side
	Check bool
	// Goals are those that the move reaches, if it ends the play.
	Goals []GoalKind
	// Violation marks a move that a reflex condition would force, so spoiling the play.
	Violation bool
	Doubt     Doubt
	// Retracted says that the move is taken back.
	Retracted bool
}

// Doubt is what the rules leave open about a move, because each answer rests on another without end.
type Doubt uint8

// The doubts.
const (
	NoDoubt       Doubt = iota
	DoubtfulLegal       // whether it is legal
	DoubtfulMate        // whether it can be answered
)

// Mark is what a variation is to the solution.
type Mark uint8

// The marks.
const (
	Unmarked Mark = iota
	Key
	Try
	Refutation // of the try above it
	Unanswered // a defence in post-key play that the attacker cannot meet
	Position   // no move: the diagram, where the defender starts
)

// Outlook is what an attacking move leaves the defender facing.
type Outlook uint8

// The outlooks. The threats follow as the next variations, two plies deeper.
const (
	NoOutlook Outlook = iota
	Threat
	Zugzwang
)

// Variation is a node of a tree of battle play. Nodes come in the order in which they are printed.
type Variation struct {
	Step
	// Ply counts half-moves from 1, passes included.
	Ply     int
	Mark    Mark
	Outlook Outlook
	// Idling is what happens on the board in the pass before a threat.
	Idling []board.Effect
	// Forward is the play that follows a retraction.
	Forward []Step
	// Basis says what the claim rests on, in a study.
	Basis string
}

// EarlyKey is a key that is proved before the full search. It comes after its Phase and before all Variations, and
// comes again among those unless a limit on the solutions is reached first. A search need not find any.
type EarlyKey struct{ Variation }

// Line is a whole line of help or series play.
type Line struct {
	// Passes counts the half-moves left out at the start, as in set play.
	Passes int
	Steps  []Step
	// Introduction is how many of the steps are introductory moves.
	Introduction int
	// Solution is false where the line differs from the one before only in a forced or reciprocal
	// ending, or is a Violation.
	Solution bool
}

// Close says that all of a solution or a try has been given.
type Close struct{}

// MoveNumber says that the search has begun on a first move, counted from 1.
type MoveNumber struct {
	Number int
	Step
}

// Array says from which Chess960 array the lines that follow start.
type Array struct {
	Number int
}

// Completion says how the games that follow complete the diagram, under AddPieces or ColorThePieces.
type Completion struct {
	// Added holds the units on squares that the diagram leaves empty.
	Added []board.Placed
	// Coloured holds the units of the diagram, if their colours were unknown.
	Coloured []board.Placed
}

// Tally stands for the games of one length where they are counted and not shown.
type Tally struct {
	Plies, Games int
}

// Analysis is what is deduced from the diagram of a proof game before any move is played.
type Analysis struct {
	Plies int
	// FreeMoves is, by Side, how many moves a side has beyond those that the diagram demands.
	FreeMoves [2]int
	// Deductions are sentences in English.
	Deductions []string
	// Arrays lists the Chess960 arrays still possible. It is nil in orthodox chess.
	Arrays []int
}

// Footnote is what a task tells its search. No writer gets it.
type Footnote struct {
	// Holds answers a question with yes.
	Holds bool
	// Skipped names what the rules have given up on.
	Skipped string
	// Retracted holds retractions before which some rights would give the forward play a solution.
	Retracted []Step
}

// IsSolution reports whether an event counts as one solution: a key, or a line that solves.
func IsSolution(event Event) bool {
	switch e := event.(type) {
	case Line:
		return e.Solution
	case Variation:
		return e.Mark == Key
	}
	return false
}
