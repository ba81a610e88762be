// Package variant holds the named games. A chess game is a preset of the general engine, and any other brings a
// small game.Game of its own. Each is a Definition in a file of its own, or of its family.
package variant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Definition is all that kelpie knows of one game.
type Definition struct {
	// Name is what a user types, in small letters. Title is what a text calls the game.
	Name, Title string
	Aliases     []string
	// About gives the rules that differ from chess.
	// Defaults lists those that the sources leave open, as kelpie reads them.
	About    string
	Defaults []string
	Options  []Option
	// Start is the first position, as a FEN. It gives the board, unless AnyBoard lets each position do that.
	Start    string
	AnyBoard bool
	// Men are those of chess if nil.
	Men []Man
	// HowMenMove gives, by letter, the Move of each man that does not move as in chess.
	HowMenMove map[string]string
	// OtherLetters lists pairs of capitals: one that a FEN of another program may have, and the game's own.
	OtherLetters string
	// WXF says that moves may also be written as players of Xiangqi do.
	WXF bool
	// Checkless says that the game knows no check.
	Checkless bool
	// In a proof game EitherStarts lets each side begin, and CountsMoves makes the length count single moves, not
	// turns.
	EitherStarts, CountsMoves bool
	// Fills says that each move adds a unit and none leaves, so that the diagram of a proof game gives its length.
	Fills bool
	// TopDown says that a FEN or a diagram begins with the first rank.
	TopDown bool
	// Clues names the option that takes the place of a stipulation. It has a word for each move, parted by slashes.
	Clues string
	// Secret names the option that each player chooses, and hides from the other.
	Secret string
	// TwoBoards says that units are on Alice's board A or B. The last field of a FEN lists those on B.
	TwoBoards bool
	// Surface and Terrain, which may be nil, are for drawings.
	Surface
	Terrain func(board.Geometry, board.Square) Terrain

	// Even says that the hooks of a chess game treat all squares alike, and both sides. Its tables then use symmetry.
	Even bool

	// Conditions are the fairy conditions that a chess game has.
	Conditions problem.Conditions
	// Condition and Pieces are what a user has added to chess, in his words. Ending is then the game of its tables,
	// which start from two kings and know only the men that he has named.
	Condition string
	Pieces    []string
	Ending    *Definition
	// Setup adds the hooks of a chess game. Its error says why the position or an option has no meaning.
	Setup func(*Preset) error
	// Open begins a game that is not chess.
	Open func(*Opening) (game.Game, error)

	tables *sync.Map
}

// Man is a kind of unit in a game.
type Man struct {
	// Letter is a capital. A FEN has the small letter for Black, unless BlackLetter gives another.
	Letter, BlackLetter, Name string
	// Move says in whole sentences how the man moves and captures.
	Move string
	// Kind may be left out for a man with a Walk that needs nothing else of any kind.
	Kind board.Kind
	// Walk replaces that of the kind.
	Walk piece.Drawing
	// Value is what the man is worth in play, in hundredths of a pawn.
	Value int
	// Brought says that a condition brings the kind, and decides whether pawns promote to it.
	Brought bool
	// Stands reports whether the man can ever be on a square. If it is nil he can be anywhere.
	Stands func(g board.Geometry, side board.Side, sq board.Square) bool
}

// The men of chess.
var (
	pawn = Man{Letter: "P", Name: "pawn", Kind: board.Pawn, Value: 100,
		Move: "It steps one square forward, or two from its second rank, and captures one square diagonally forward."}
	knight = Man{Letter: "N", Name: "knight", Kind: board.Knight, Value: 300,
		Move: "It leaps two squares along a rank or file and one to the side, over any men."}
	bishop = Man{Letter: "B", Name: "bishop", Kind: board.Bishop, Value: 320,
		Move: "It slides any distance along a diagonal."}
	rook  = Man{Letter: "R", Name: "rook", Kind: board.Rook, Value: 500, Move: rookMove}
	queen = Man{Letter: "Q", Name: "queen", Kind: board.Queen, Value: 900,
		Move: "It slides any distance along a rank, file or diagonal."}
	king = Man{Letter: "K", Name: "king", Kind: board.King, Value: 300, Move: kingMove}

	// shortPawn has no double step.
	shortPawn = pawn.walking(piece.Betza("fmWfcF"))

	chessMen = []Man{king, queen, rook, bishop, knight, pawn}
)

// The moves that several games share.
const (
	kingMove      = "It steps one square in any direction."
	rookMove      = "It slides any distance along a rank or file."
	fersMove      = "It steps one square diagonally."
	shortPawnMove = "It steps one square forward, never two, and captures one square diagonally forward."
)

// walking returns the man with another walk, which the game must put in words.
func (m Man) walking(w piece.Drawing) Man {
	m.Walk, m.Move = w, ""
	return m
}

const chessStart = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"

// defined is filled while the package is initialised, and never changes afterwards.
var defined []*Definition

func define(definitions ...Definition) {
	for _, d := range definitions {
		defined = append(defined, d.completed())
	}
}

func (d Definition) completed() *Definition {
	if d.Men == nil {
		d.Men = chessMen
	}
	d.Start, d.Men, d.tables = cmp.Or(d.Start, chessStart), slices.Clone(d.Men), new(sync.Map)
	for i := range d.Men {
		d.Men[i].Move = cmp.Or(d.HowMenMove[d.Men[i].Letter], d.Men[i].Move)
		if d.Men[i].Kind == board.NoKind {
			d.Men[i].Kind = board.FirstOwn + board.Kind(i)
		}
	}
	return &d
}

// Catalogue lists all games by name.
func Catalogue() []*Definition {
	return slices.SortedFunc(slices.Values(defined), func(a, b *Definition) int {
		return strings.Compare(a.Name, b.Name)
	})
}

var looseSpelling = strings.NewReplacer("-", "", "_", "", " ", "", "'", "")

// Called returns the game with that name, title or alias, in any case, with or without hyphens and the word chess.
func Called(name string) (*Definition, error) {
	loose := func(s string) string { return strings.TrimSuffix(looseSpelling.Replace(strings.ToLower(s)), "chess") }
	for _, d := range defined {
		if name != "" && slices.ContainsFunc(append([]string{d.Name, d.Title}, d.Aliases...), func(s string) bool {
			return loose(s) == loose(name)
		}) {
			return d, nil
		}
	}
	return nil, fmt.Errorf("the game %q is not supported; kelpie rules lists those that are", name)
}

// Man returns the man of a kind, or the zero Man.
func (d *Definition) Man(kind board.Kind) Man {
	if i := slices.IndexFunc(d.Men, func(m Man) bool { return m.Kind == kind }); i >= 0 {
		return d.Men[i]
	}
	return Man{}
}

// Kind returns the kind with a letter, in either case, or NoKind.
func (d *Definition) Kind(letter string) board.Kind {
	if i := slices.IndexFunc(d.Men, func(m Man) bool {
		return strings.EqualFold(m.Letter, letter) || strings.EqualFold(cmp.Or(m.BlackLetter, m.Letter), letter)
	}); i >= 0 {
		return d.Men[i].Kind
	}
	return board.NoKind
}

// Dialect returns the game's FEN.
func (d *Definition) Dialect() (f fen.Dialect) {
	for _, m := range d.Men {
		f.Letters[board.White] += m.Letter
		f.Letters[board.Black] += cmp.Or(m.BlackLetter, strings.ToLower(m.Letter))
		f.Kinds = append(f.Kinds, m.Kind)
	}
	// X is a unit that the diagram of a proof game leaves undefined.
	if !strings.ContainsAny(f.Letters[0]+f.Letters[1], "Xx") {
		f.Letters, f.Kinds = [2]string{f.Letters[0] + "X", f.Letters[1] + "x"}, append(f.Kinds, board.AnyKind)
	}
	f.TopDown, f.EarlySteps = d.TopDown, !d.IsOrthodox()
	f.InRoles = func(units *board.Diagram) *board.Diagram { return condition.InRoles(d.Conditions, units) }
	if placement, _, _ := strings.Cut(strings.Fields(d.Start)[0], "["); !d.AnyBoard {
		if start, err := f.Diagram(placement); err == nil {
			f.Geometry = start.Geometry
			f.UsualHomes = hasUsualHomes(start)
		}
	}
	if d.IsChess() {
		f.UsualHomes = !d.Conditions.Chess960
	}
	return f
}

func hasUsualHomes(start *board.Diagram) bool {
	usual := board.OrthodoxCastling(start)
	return usual.King == [2]bool{true, true} && usual.Rook == [2][2]bool{{true, true}, {true, true}}
}

// Dress returns a unit as the conditions of the game make it.
func (d *Definition) Dress(unit board.Piece) board.Piece {
	alone := board.Diagram{Geometry: board.Orthodox}
	alone.Put(0, unit)
	return condition.Dressed(d.Conditions, &alone).At(0)
}
