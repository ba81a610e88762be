package board

// Side is White or Black.
type Side uint8

// The two sides, and an open one.
const (
	White Side = iota
	Black
	// AnySide is the side of a unit whose colour the diagram of a proof game leaves open.
	AnySide
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Forward returns the direction of the side's pawns along a file.
func (s Side) Forward() int { return 1 - 2*int(s) }

func (s Side) String() string {
	if s == White {
		return "White"
	}
	return "Black"
}

// Kind is what a unit is, whatever its side.
type Kind uint8

// The orthodox kinds. The zero Kind is no unit at all.
const (
	NoKind Kind = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
	// AnyKind is the kind of a unit that the diagram of a proof game leaves undefined.
	AnyKind
	// FirstFairy is the lowest of the kinds that package walk defines.
	FirstFairy
)

var kindNames = [...]string{"nothing", "pawn", "knight", "bishop", "rook", "queen", "king", "undefined", "fairy piece"}

func (k Kind) String() string { return kindNames[min(k, FirstFairy)] }

// IsFairy reports whether orthodox chess lacks the kind.
func (k Kind) IsFairy() bool { return k >= FirstFairy }

// Piece is a unit on the board. The zero Piece is an empty square.
type Piece struct {
	Side Side
	Kind Kind
}

// Admits reports whether unit may stand where a diagram shows p, which may be undefined or empty.
func (p Piece) Admits(unit Piece) bool {
	return p == unit || p.Kind == AnyKind && !unit.IsEmpty() && (p.Side == AnySide || p.Side == unit.Side)
}

// IsEmpty reports whether p is no unit.
func (p Piece) IsEmpty() bool { return p.Kind == NoKind }
