package api

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// searchChoices holds what a search can be told about a problem.
type searchChoices struct {
	// Box holds the kinds that may be added, and Units those of the diagram, which may be set free.
	Box       []unitChoice    `json:"box"`
	Units     []unitChoice    `json:"units"`
	Themes    []theme.Meaning `json:"themes"`
	MostAdded int             `json:"mostAdded"`
	// Solution is the written one.
	Solution string `json:"solution"`
}

type unitChoice struct {
	// Value is the word for the route search.
	Value  string `json:"value"`
	Side   string `json:"side"`
	Name   string `json:"name"`
	Figure string `json:"figure"`
}

func listSearchChoices(r typed) (searchChoices, error) {
	e := entryOf(r.Text)
	if e.Problem == nil {
		return searchChoices{}, errors.New(e.Refusal.Cause)
	}
	p := e.Problem
	out := searchChoices{Units: []unitChoice{}, MostAdded: repair.MostAdded, Solution: e.Fields.Text("solution")}
	notation := popeye.NotationOf(p, problem.English)
	men := diagram.OfProblem(p, p.Conditions, &p.Diagram).Men
	choice := func(value string, unit board.Piece) unitChoice {
		name := unit.Side.String() + " " + strings.ToLower(notation.KindName(unit.Kind))
		return unitChoice{value, unit.Side.String(), name, men.Page(name, unit).SVG()}
	}
	for _, side := range []board.Side{board.White, board.Black, board.Neutral} {
		for _, kind := range kindsToAdd(&p.Diagram, side) {
			word := strings.ToLower(side.String()[:1]) + notation.Letters(kind)
			out.Box = append(out.Box, choice(word, board.Piece{Side: side, Kind: kind}))
		}
		for sq, unit := range p.Diagram.Units() {
			if unit.Side == side && unit.Kind != board.Hole {
				out.Units = append(out.Units, choice(p.Diagram.Name(sq), unit))
			}
		}
	}
	for _, name := range theme.Names() {
		out.Themes = append(out.Themes, theme.MeaningOf(name))
	}
	return out, nil
}

// kindsToAdd lists the orthodox kinds and those of the diagram. Neutral ones are offered if the diagram has any.
func kindsToAdd(d *board.Diagram, side board.Side) []board.Kind {
	kinds := []board.Kind{board.Queen, board.Rook, board.Bishop, board.Knight, board.Pawn}
	isOffered := side != board.Neutral
	for _, unit := range d.Units() {
		if unit.Kind == board.Hole {
			continue
		}
		isOffered = isOffered || unit.Side == side
		if !piece.IsKing(unit.Kind) && !slices.Contains(kinds, unit.Kind) {
			kinds = append(kinds, unit.Kind)
		}
	}
	if !isOffered {
		return nil
	}
	return kinds
}
