package captureplan

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// Plan is a history of the pawns that ends in the diagram. A pawn is named by its side and the file it started on.
//
// First officers take the pawns that are marked TakenAtHome. Then come the captures by pawns, with straight steps
// between them. Last, each pawn walks straight to its Square. Officers take whatever else is missing, at any time.
// The plan does not say what a pawn becomes, but enough promotions are on the colours that the bishops need.
type Plan struct {
	Captures []Capture
	Pawns    [2][8]Fate
}

// Capture is a capture by a pawn.
type Capture struct {
	Side     board.Side
	Pawn     int
	From, To board.Square
	// Victim is board.Pawn, or the kind of a missing officer that could reach only some squares, such as a bishop.
	// It is board.NoKind for any other officer, which may be a promoted one.
	Victim board.Kind
	// VictimPawn names the victim if it is a pawn.
	VictimPawn int
}

// Fate says how and where a pawn ends.
type Fate struct {
	End    End
	Square board.Square
}

// End is what becomes of a pawn.
type End uint8

// The ends of a pawn.
const (
	Stands End = iota
	Promotes
	TakenByPawn
	TakenAtHome
)
