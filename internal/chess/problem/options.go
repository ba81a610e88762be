package problem

import (
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// Options adjust what is solved and what is shown. They hold for all twins.
type Options struct {
	// What is shown.
	NoBoard           bool
	SetPlay           bool
	Variations        bool
	NoThreats         bool
	NoShortVariations bool
	MatesIn1          bool // show defences that reach the goal of self play early
	Refutations       int  // show tries with at most so many refutations
	NoTrivialTries    bool
	MoveNumbers       bool
	Beeps             int
	SuppressGrid      bool // leave the lines of a grid out of the diagram
	WriteGrid         bool // add a board with the numbers of the grid's cells

	// What is asked.
	Duplex      bool
	HalfDuplex  bool
	WhiteToPlay bool
	PostKeyPlay bool
	Quodlibet   bool
	GoalIsEnd   bool
	NullMoves   bool

	// For proof games.
	FindCook    bool // stop at the second game
	CountOnly   bool // count the games without showing them
	Analysis    bool // show the deductions before the search
	NextLengths int  // after the shortest games, those of so many further lengths
	// AddPieces is the most units that the diagram may lack, and ColorThePieces says that its colours are unknown.
	AddPieces      int
	ColorThePieces bool

	// For retros.
	Codex            bool // work out the rights to castle and capture en passant
	NoForwardDefence bool
	RetroGames       bool // show the games that prove retractions and rights
	RetroDepth       int  // how many moves each position must go back, or 0 for the default
	// DeadRule is what is left of Codex once the rights have been worked out, and ThoroughRetro spends seconds on
	// these. No input sets them.
	DeadRule, ThoroughRetro bool

	// What the diagram does not show.
	NoKing            [2]bool // by Side
	NoCastling        []board.Square
	ExclusiveCastling [2][2]bool // as board.Castling.Excludes
	EnPassant         *board.PawnStep

	// Limits that stop the search early and make it partial.
	MaxSolutions         int
	MaxTime              time.Duration
	StopOnShortSolutions bool
	StartMove            []int // move numbers, one for each ply from the first
	UpToMove             []int
	// EnoughKeys, if above zero, takes the place of MaxSolutions where so many keys are proved early, and the full
	// search would be long. No input sets it.
	EnoughKeys int

	// Limits that leave lines out and make the search restricted.
	MaxThreat       *int // in moves
	MaxFlights      *int
	NonTrivial      *NonTrivial
	KeepMatingPiece bool
	MaxRetractions  int // that White may leave to Black in a defensive retractor, or 0 for any number
}

// NonTrivial limits the defences that the attacker cannot meet quickly.
type NonTrivial struct {
	// Extra is how many such defences a line may hold beyond one at each move.
	Extra int
	// Length is the number of moves within which a trivial defence is met.
	Length int
}
