package notation

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Reader knows what the letters of a text stand for.
type Reader struct {
	Style
	// Fairies lists the fairy kinds in use. Their letters mean nothing else, so that N is then no knight.
	Fairies []board.Kind
	// Others are tried in turn on a text that names no move in the letters of the Style.
	Others []*LetterSet
	// AnyCase forgives small letters for capitals, and the reverse, after that.
	AnyCase bool

	// match is nil but in a game that is replayed or played.
	match *variant.Match
}

// ReaderOf returns the reader of a match, with the letters of its game.
func ReaderOf(m *variant.Match) *Reader {
	men := make(map[board.Kind]problem.Man, len(m.Men))
	for _, man := range m.Men {
		men[man.Kind] = problem.Man{Letter: man.Letter, Name: man.Name}
	}
	return &Reader{Style: Style{Geometry: m.Geometry(), Game: &problem.Game{Title: m.Title, Men: men}}, match: m}
}

// HasLetters reports whether moves are written with the letters of the men, as they are not in checkers.
func (r *Reader) HasLetters() bool { return r.match == nil || r.match.Open == nil }

// printed gives further letters that magazines use for men with these names.
var printed = map[string][2]string{
	"khon": {"E", "B"}, "met": {"Q"}, "general": {"G"}, "elephant": {"E"}, "horse": {"H"}, "knight": {"S"},
	"soldier": {"S"},
}

// names lists the ways to write a kind. Some may be empty.
func (r *Reader) names(kind board.Kind) [4]string {
	all := [4]string{latin(r.Letters(kind))}
	if i := r.chessMan(kind); i >= 0 {
		all[1] = Figurines.Men[i]
	}
	var further [2]string
	switch {
	case r.Game != nil:
		further = printed[r.Game.Men[kind].Name]
	case kind == board.Knight && r.Language == problem.English && (all[0] == "S" || all[0] == "N"):
		further = [2]string{"S", "N"}
	}
	for i, letter := range further {
		if letter != "" && !r.isTaken(letter) {
			all[2+i] = letter
		}
	}
	return all
}

// isTaken reports whether a letter is the proper one of a man of the game, or of a fairy kind in use.
func (r *Reader) isTaken(letter string) bool {
	if r.Game != nil {
		for kind := range r.Game.Men {
			if r.Letters(kind) == letter {
				return true
			}
		}
	}
	return slices.ContainsFunc(r.Fairies, func(kind board.Kind) bool { return r.Letters(kind) == letter })
}

func (r *Reader) kinds() []board.Kind {
	if r.Game != nil {
		return slices.Sorted(maps.Keys(r.Game.Men))
	}
	return append([]board.Kind{board.Pawn, board.Knight, board.Bishop, board.Rook, board.Queen, board.King},
		r.Fairies...)
}

// calls reports whether a name, in either case and with any marks, is one of a kind.
func (r *Reader) calls(name string, kind board.Kind) bool {
	if kind == board.NoKind || name == "" {
		return false
	}
	names := r.names(kind)
	unmarked := strings.TrimLeftFunc(name, func(c rune) bool { return c >= 'a' && c <= 'z' })
	return slices.ContainsFunc(names[:], func(own string) bool {
		return own != "" && (strings.EqualFold(own, name) || own == unmarked)
	})
}

// Kind returns the kind with a name, or NoKind.
func (r *Reader) Kind(name string) board.Kind {
	for _, kind := range r.kinds() {
		if r.calls(name, kind) {
			return kind
		}
	}
	return board.NoKind
}

// origin reads the head of a move as a unit and the place that it leaves: R, Rd, R2, nRd or dR.
func (r *Reader) origin(head string, unit board.Piece) (from Place, ok bool) {
	marks := string(r.appendMarks(nil, unit))
	for _, name := range r.names(unit.Kind) {
		if name == "" {
			continue
		}
		before, after, found := strings.Cut(head, name)
		if before == marks {
			before = ""
		}
		if from, rest := cutPlace(before + after); found && rest == "" && (before == "" || after == "") {
			return from, true
		}
	}
	// A pawn needs no letter.
	from, rest := cutPlace(head)
	return from, rest == "" && r.isPawn(unit.Kind)
}

// Mover returns the kind that a text names, and what it says of the departure.
// The kind is NoKind if the text has no letter and may mean any, or has one that is unknown.
func (r *Reader) Mover(w *Written) (board.Kind, Place) {
	var from Place
	if len(w.Path) > 1 || w.Manner == Random && w.Path != nil {
		from = w.Path[0].Place
	}
	if w.Head == "" && (from.IsSquare() || w.Manner == Other || w.Manner == Castling) {
		return board.NoKind, from
	}
	for _, kind := range r.kinds() {
		// In Russian, Kp is the king and not a knight on the p-file.
		if origin, ok := r.origin(w.Head, board.Piece{Kind: kind}); ok && (origin.File <= r.Files || r.isPawn(kind)) {
			return kind, cmp.Or(from, origin)
		}
	}
	return board.NoKind, from
}

// ErrUnreadable is the error of a text that has not the form of a move.
var ErrUnreadable = errors.New("this is not a move")

// Scan is the function of that name, but knows the games that have no letters.
func (r *Reader) Scan(text string) Written {
	if r.HasLetters() {
		return Scan(text)
	}
	_, squares := r.CutMark(text)
	w := Scan(withoutCarets(strings.ToLower(squares)))
	numbers := numbersIn(w.Bare)
	if numbers == nil && !w.isPath() {
		return Scan(text)
	}
	for _, number := range numbers {
		w.Path = append(w.Path, Stop{Place: darkSquare(r.Geometry, number)})
	}
	w.Manner, w.Terse, w.Takes = Other, true, strings.ContainsAny(w.Bare, "x:")
	return w
}

// CutMark takes the letter of a side's mark or disc off a move such as Xa2. Without one the side is Neutral.
func (r *Reader) CutMark(text string) (side board.Side, rest string) {
	if r.match == nil || !r.match.Fills || text == "" {
		return board.Neutral, text
	}
	rest = strings.TrimPrefix(text[1:], "@")
	for side, letter := range []string{r.match.Men[0].Letter, r.match.Men[0].BlackLetter} {
		if strings.EqualFold(letter, text[:1]) && beginsWithSquare(strings.ToLower(rest)) {
			return board.Side(side), rest
		}
	}
	return board.Neutral, text
}

// darkSquare counts them from the top left, as players of checkers do. Past the last it is off the board.
func darkSquare(g board.Geometry, number int) Place {
	left := number
	for rank := g.Ranks - 1; rank >= 0; rank-- {
		for file := range g.Files {
			if !g.IsLight(g.Square(file, rank)) {
				left--
			}
			if left == 0 {
				return Place{file + 1, rank + 1}
			}
		}
	}
	return Place{File: g.Files + 1, Rank: number}
}

// Validate says why a text can be no move in any position, or is nil.
func (r *Reader) Validate(w *Written) error {
	if w.Manner == Unreadable || w.Note != "" && strings.IndexByte("@([=", w.Note[0]) < 0 {
		return ErrUnreadable
	}
	kind, from := r.Mover(w)
	names := []string{w.Victim, w.Promotion, w.Enters}
	if name, _ := cutUnit(w.Head); kind == board.NoKind && w.Head != "" {
		if name == "" {
			return ErrUnreadable
		}
		return r.noMan(name)
	}
	for _, name := range names {
		if name != "" && r.Kind(name) == board.NoKind {
			return r.noMan(name)
		}
	}
	for _, stop := range append([]Stop{{Place: from}, {Place: w.Gate}, {Place: w.PutBack}}, w.Path...) {
		switch {
		case stop.File <= r.Files && stop.Rank <= r.Ranks:
		case charset.IsDigit(w.Bare[0]):
			return fmt.Errorf("no square has the number %d", stop.Rank)
		default:
			return fmt.Errorf("%s is not on the board", stop.Place)
		}
	}
	return nil
}

func (r *Reader) noMan(name string) error {
	if r.Game == nil {
		return fmt.Errorf("%s is no man of this problem", name)
	}
	return fmt.Errorf("%s is no man of %s", name, r.Game.Title)
}

// GuessLetters takes the set that explains most capitals of some moves, if that is more than its own letters do.
func (r *Reader) GuessLetters(moves []string) {
	counts := map[rune]int{}
	for _, text := range moves {
		for _, c := range text {
			counts[c]++
		}
	}
	best, most := r.Style, r.explains(counts)
	for _, set := range LetterSets {
		r.Style = r.In(set)
		if count := r.explains(counts); count > most {
			best, most = r.Style, count
		}
	}
	r.Style = best
}

func (r *Reader) explains(counts map[rune]int) (sum int) {
	known := map[rune]bool{}
	for _, kind := range r.kinds() {
		names := r.names(kind)
		// A Cyrillic letter counts as it is, for it tells the language.
		names[0] = r.Letters(kind)
		for _, c := range strings.Join(names[:], "") {
			// Castling has the letter of the Dutch pawn.
			if !known[c] && c != 'O' {
				known[c] = true
				sum += counts[c]
			}
		}
	}
	return sum
}
