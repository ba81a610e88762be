package anticipation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/format/textboard"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
)

// Place says where the entry stands.
func (e *Entry) Place() string {
	return fmt.Sprintf("%s, entry %d (line %d)", e.File, e.Number, e.Line)
}

func (s *Setting) place() string {
	if s.Twin == "" {
		return s.Place()
	}
	return s.Place() + ", twin " + s.Twin
}

func (s *Setting) heading() string {
	c := s.Credits
	var authors []string
	for _, name := range c.Authors {
		authors = append(authors, problem.GivenNameFirst(name))
	}
	words := slices.Concat([]string{strings.Join(authors, " & ")}, c.Origins, c.Awards, c.Titles,
		[]string{s.Stipulation, s.Conditions()})
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	return charset.OneLine(s.place() + ": " + strings.Join(words, ", "))
}

// Likeness says in a few words what was found.
func (f *Find) Likeness() string {
	switch {
	case !f.IsNear:
		return "same play"
	case len(f.Differences) == 0 && f.IsSamePlay:
		return "same position and play"
	case len(f.Differences) == 0:
		return "same position"
	case f.IsSamePlay:
		return "near position, same play"
	}
	return "near position"
}

// Notes name what differs besides the units.
func (f *Find) Notes() []string {
	notes := []string{}
	note := func(what, own, other string) {
		if !strings.EqualFold(own, other) {
			notes = append(notes, charset.OneLine(
				fmt.Sprintf("%s: %s instead of %s", what, cmp.Or(other, "none"), cmp.Or(own, "none"))))
		}
	}
	size := func(g board.Geometry) string { return fmt.Sprintf("%dx%d", g.Files, g.Ranks) }
	note("another stipulation", f.Problem.Stipulation, f.Found.Stipulation)
	if f.Problem.Fault == "" && f.Found.Fault == "" {
		note("other conditions", f.Problem.Conditions(), f.Found.Conditions())
	} else {
		notes = append(notes, "only the diagram of an entry was read, so the conditions are not compared")
	}
	note("another board", size(f.Problem.geometry), size(f.Found.geometry))
	if f.image.turnsPawns() {
		notes = append(notes, "the pawns run in another direction")
	}
	return notes
}

// SharedMoves returns the moves that both solutions have, as they are played in the find.
func (f *Find) SharedMoves() []string {
	texts, n, g := []string{}, f.Found.notation(), f.Found.geometry
	for _, m := range f.sharedMoves {
		texts = append(texts, n.Move(&board.Move{
			Piece: board.Piece{Side: m.side, Kind: m.kind}, From: m.from.on(g), To: m.to.on(g), Promotion: m.promotion,
		}))
	}
	return texts
}

func unitText(n popeye.Notation, u board.Placed) string {
	if u.IsEmpty() {
		return ""
	}
	return strings.ToLower(u.Side.String()) + " " + popeye.UnitWord(n, u.Piece, u.Square)
}

// summary has the counts, and then the notes.
func (f *Find) summary() []string {
	counts := fmt.Sprintf("units that agree: %d; differences: %d", f.CommonUnits, len(f.Differences))
	if own, other := len(f.Problem.moves), len(f.Found.moves); own > 0 && other > 0 {
		counts += fmt.Sprintf("; moves that agree: %d, of %d and %d", len(f.sharedMoves), own, other)
	}
	return append([]string{f.Likeness() + "; " + f.Transformation.String(), counts}, f.Notes()...)
}

// Text shows the problem on the left and the find on the right, with a star after each unit that differs.
func (f *Find) Text() string {
	lines := []string{"Problem: " + f.Problem.heading(), "Found:   " + f.Found.heading()}
	for _, line := range f.summary() {
		lines = append(lines, "  "+line)
	}
	if f.IsSamePlay && !f.IsNear {
		lines = append(lines, "  the moves that agree: "+strings.Join(f.SharedMoves(), " "))
	}
	inProblem, inFound := f.Marked()
	lines = append(lines, sideBySide(f.Problem.draw(inProblem), f.Found.draw(inFound))...)
	return strings.Join(lines, "\n") + "\n"
}

func (s *Setting) draw(marked []board.Square) []string {
	d, n := &s.Problem().Diagram, s.notation()
	view := textboard.View{Spell: func(sq board.Square) string {
		u := d.At(sq)
		text := n.Letters(u.Kind)
		switch {
		case u.IsEmpty():
			text = "."
		case u.Kind == board.Hole:
			text = "#"
		case u.Side == board.Black:
			text = strings.ToLower(text)
		case u.Side == board.Neutral:
			text = "n" + text
		}
		if slices.Contains(marked, sq) {
			return text + "*"
		}
		return text + " "
	}}
	return strings.Split(strings.TrimSuffix(view.Draw(d), "\n"), "\n")
}

func sideBySide(left, right []string) (lines []string) {
	width, height := 0, max(len(left), len(right))
	for _, line := range left {
		width = max(width, len(line))
	}
	left = append(make([]string, height-len(left)), left...)
	right = append(make([]string, height-len(right)), right...)
	for i := range height {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%-*s     %s", width, left[i], right[i]), " "))
	}
	return lines
}

// Plates returns the problem and the find, with a ring round each unit that differs.
func (f *Find) Plates() []*diagram.Plate {
	plate := func(s *Setting, marked []board.Square) *diagram.Plate {
		p := diagram.PlateOf(s.Problem())
		p.Scenes[0].Marked, p.Caption = marked, append(p.Caption, s.place())
		return p
	}
	inProblem, inFound := f.Marked()
	own, other := plate(f.Problem, inProblem), plate(f.Found, inFound)
	other.Caption = append(other.Caption, f.summary()...)
	return []*diagram.Plate{own, other}
}
