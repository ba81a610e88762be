package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// bySquares rewrites a move whose meaning depends on the side to move, as C2=5 and Xa2 do. Any other stays as it is.
func bySquares(m *variant.Match, legal *notation.Position, text string) (string, error) {
	if side, _ := legal.CutMark(text); side == m.ToMove().Other() {
		return "", fmt.Errorf("%s is %s's %s, and %s is to move", text[:1], side, m.Men[0].Name, m.ToMove())
	}
	if !m.WXF {
		return text, nil
	}
	bare, _ := notation.CutSigns(text)
	w, ok := notation.ScanWXF(bare)
	if !ok {
		return text, nil
	}
	squares, err := wxfSquares(m, legal, w)
	return squares + strings.TrimPrefix(notation.Plain(text), bare), err
}

// wxfSquares spells the legal move that is meant, or else one that is illegal.
func wxfSquares(m *variant.Match, legal *notation.Position, w notation.WXF) (string, error) {
	g, kind := m.Geometry(), inOwnLetters(legal).Kind(w.Letter)
	if kind == board.NoKind {
		return "", fmt.Errorf("%s is no man of %s", w.Letter, m.Title)
	}
	men := wxfMen(m, w, kind)
	switch name := m.Man(kind).Name; {
	case men == nil && w.Order != 0:
		return "", fmt.Errorf("%s has no such %s among several on one file", m.ToMove(), name)
	case men == nil:
		return "", fmt.Errorf("%s has no %s on his file %d, which is %s", m.ToMove(), name, w.File,
			notation.Place{File: wxfFile(m, w.File) + 1})
	}
	var spellings []string
	for _, from := range men {
		if to := wxfArrival(m, w, from); to != board.NoSquare && to != from {
			spellings = append(spellings, g.Name(from)+g.Name(to))
		}
	}
	meant := movesWhere(legal, func(move *notation.Move) bool { return slices.Contains(spellings, move.Spelling) })
	switch {
	case len(meant) > 1:
		return "", fmt.Errorf("%w, and may be %s", notation.ErrAmbiguous, choices(legal, meant))
	case len(meant) == 1:
		return meant[0].Spelling, nil
	case spellings == nil:
		return "", fmt.Errorf("%s has no such move", manOn(m, men[0]))
	}
	return spellings[0], nil
}

// wxfFile returns the file with a number, which counts from the right of the side to move.
func wxfFile(m *variant.Match, number int) int {
	if m.ToMove() == board.White {
		return m.Geometry().Files - number
	}
	return number - 1
}

// wxfMen returns the squares of the men that may be meant.
func wxfMen(m *variant.Match, w notation.WXF, kind board.Kind) (men []board.Square) {
	g, side := m.Geometry(), m.ToMove()
	for file := range g.Files {
		if w.File != 0 && file != wxfFile(m, w.File) {
			continue
		}
		var fromFront []board.Square
		for sq := g.Square(file, g.HomeRank(side.Other())); sq != board.NoSquare; sq = g.Step(sq, 0, -side.Forward()) {
			if m.At(sq).Is(side, kind) {
				fromFront = append(fromFront, sq)
			}
		}
		switch count := len(fromFront); {
		case w.Order == 0:
			men = append(men, fromFront...)
		case count < 2:
		case w.Order == notation.Rear:
			men = append(men, fromFront[count-1])
		case w.Order == notation.Middle:
			men = append(men, fromFront[1:count-1]...)
		case w.Order <= count:
			men = append(men, fromFront[w.Order-1])
		}
	}
	return men
}

// slantSteps has, for each man that changes its file as it advances, the files and ranks of a move added up.
var slantSteps = map[string]int{"guard": 2, "horse": 3, "elephant": 4}

// wxfArrival returns the square that a man would reach, or NoSquare.
func wxfArrival(m *variant.Match, w notation.WXF, from board.Square) board.Square {
	g, forward := m.Geometry(), w.Forward*m.ToMove().Forward()
	files := wxfFile(m, w.Number) - g.File(from)
	steps, slants := slantSteps[m.Man(m.At(from).Kind).Name]
	switch ranks := steps - max(files, -files); {
	case forward == 0:
		return g.Step(from, files, 0)
	case !slants:
		return g.Step(from, 0, forward*w.Number)
	case ranks > 0:
		return g.Step(from, files, forward*ranks)
	}
	return board.NoSquare
}
