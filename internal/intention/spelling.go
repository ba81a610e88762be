package intention

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Speller tells which moves a text may stand for.
type Speller struct{ popeye.Notation }

var (
	effects = regexp.MustCompile(`[\[(].*`)
	links   = strings.NewReplacer("x", "", "*", "", ":", "", "-", "", "=", "", "@", "", "+", "")
	figures = strings.NewReplacer("♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "S", "♙", "", "♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "S", "♟", "")
)

// Meanings returns the numbers of the moves that fit a text best: as Popeye writes them, then by the letters of the text's
// language, then by those of any, and last in any case.
func (s Speller) Meanings(text string, moves []board.Move) (best []int) {
	text = figures.Replace(text)
	bare, takes := effects.ReplaceAllString(text, ""), strings.ContainsAny(text, "x*:")
	word, least := links.Replace(bare), math.MaxInt
	for i := range moves {
		m := &moves[i]
		rank := s.rank(word, m)
		switch {
		case rank < 0:
			continue
		case m.IsCapture() != takes && !strings.HasSuffix(word, "~"):
			rank = 3*rank + 2
		case m.Effects != nil && strings.TrimSuffix(s.Move(m), " ep.") != text && !namesEffects(text[len(bare):], s.Geometry, m):
			rank = 3*rank + 1
		default:
			rank *= 3
		}
		if rank < least {
			least, best = rank, best[:0]
		}
		if rank == least {
			best = append(best, i)
		}
	}
	return best
}

// namesEffects reports whether a note such as (Pd7) gives the square of the move's last effect.
func namesEffects(note string, g board.Geometry, m *board.Move) bool {
	return strings.HasPrefix(note, "(") && strings.Contains(note, g.Name(m.Effects[len(m.Effects)-1].To))
}

// rank is negative for a move that a word does not fit.
func (s Speller) rank(word string, m *board.Move) int {
	if m.Castles {
		if strings.Map(zeroForO, word) == "000"[:3-int(m.Wing)] {
			return 0
		}
	}
	if m.Effects != nil || m.Before != nil {
		if own, _, _ := strings.Cut(s.Move(m), "["); strings.EqualFold(links.Replace(strings.TrimSuffix(own, " ep.")), word) {
			return 0
		}
	}
	languages := []problem.Language{s.Language, problem.English, problem.German}
	for i, lang := range languages {
		if s.fits(word, m, lang, func(letters string) string { return letters }) {
			return min(i, 1)
		}
	}
	lower := links.Replace(strings.ToLower(word))
	if slices.ContainsFunc(languages, func(lang problem.Language) bool { return s.fits(lower, m, lang, strings.ToLower) }) {
		return 2
	}
	return -1
}

func zeroForO(c rune) rune {
	if c == 'O' || c == 'o' {
		return '0'
	}
	return c
}

func (s Speller) fits(word string, m *board.Move, lang problem.Language, cased func(string) string) bool {
	s.Language = lang
	from, to := s.Name(m.From), s.Name(m.To)
	ends := []string{to, s.Name(m.CapturedOn) + to}
	if m.Piece.Kind == board.Pawn && m.IsCapture() {
		ends = append(ends, to[:1])
	}
	for _, mover := range append(s.names(m.Piece), "") {
		rest, ok := strings.CutPrefix(word, cased(mover))
		for _, origin := range [...]string{from, from[:1], from[1:], ""} {
			rest, named := strings.CutPrefix(rest, origin)
			// Only a pawn, or a move by both its squares, needs no letter.
			if !ok || !named || mover == "" && origin != from && m.Piece.Kind != board.Pawn || m.Castles && origin != from {
				continue
			}
			if rest == "~" || slices.ContainsFunc(ends, func(end string) bool { return s.endsIn(rest, end, m, cased) }) {
				return true
			}
		}
	}
	return false
}

func (s Speller) endsIn(rest, end string, m *board.Move, cased func(string) string) bool {
	rest, ok := strings.CutPrefix(rest, end)
	if !ok || rest == "" {
		return ok
	}
	kinds := []board.Kind{m.Promotion}
	for _, e := range m.Effects {
		if e.Action == board.Changed {
			kinds = append(kinds, e.New.Kind)
		}
	}
	return slices.ContainsFunc(kinds, func(kind board.Kind) bool {
		return kind != board.NoKind && slices.ContainsFunc(s.names(board.Piece{Side: m.Piece.Side, Kind: kind}), func(name string) bool { return strings.EqualFold(cased(name), rest) })
	})
}

// names lists the ways to write a unit. N is a knight too, where no nightrider has the move.
func (s Speller) names(unit board.Piece) []string {
	letters := s.Letters(unit.Kind)
	marked, _, _ := strings.Cut(s.Move(&board.Move{Piece: unit, To: 1}), s.Name(0)+"-")
	names := []string{cmp.Or(marked, letters), letters}
	if unit.Kind == board.Knight && s.Language == problem.English {
		names = append(names, "N", "S")
	}
	return names
}
