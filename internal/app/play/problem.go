package play

import (
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

var errNoGame = errors.New("a game cannot have neutral, undefined or specially marked units, or pieces that " +
	"the problem defines")

// DraftFrom describes the game that starts from the diagram of a problem, under its rules.
func DraftFrom(p *problem.Problem) (Draft, error) {
	draft := rulesOf(p)
	lettered, err := draft.lettered()
	if err != nil {
		return draft, err
	}
	request, err := lettered.request()
	if err != nil {
		return draft, err
	}
	d, start, err := request.Position()
	if err != nil {
		return draft, err
	}
	for _, unit := range p.Diagram.Units() {
		if unit.Side > board.Black || unit.Attributes != 0 && p.Game == nil || d.Man(unit.Kind).Name == "" {
			return draft, errNoGame
		}
	}
	if p.Game != nil && p.Game.FEN != "" {
		start.Diagram, start.ToMove = p.Diagram, p.Stipulation.Starter
	} else {
		start.Setup = *compile.SetupOf(&p.Diagram, p.Conditions, &p.Options, p.Stipulation.Starter)
		start.Hand, start.Unmoved = nil, ""
	}
	draft.FEN, draft.Options = d.FEN(start), append([]string{}, d.Words(start.Options)...)
	return draft, nil
}

// rulesOf returns a draft with the game, the conditions and the fairy pieces of a problem.
func rulesOf(p *problem.Problem) Draft {
	draft := Draft{Game: "chess", Fairies: []AddedPiece{}}
	if p.Game != nil {
		draft.Game, draft.FEN, draft.Options = p.Game.Name, p.Game.FEN, p.Game.Options
		return draft
	}
	draft.Condition = strings.Join(popeye.ConditionWords(popeye.NotationOf(p, problem.English), p.Conditions), ", ")
	for _, unit := range p.Diagram.Units() {
		if !unit.Kind.IsFairy() || unit.Kind >= piece.Kinds {
			continue
		}
		added := AddedPiece{Piece: piece.Letters(problem.English, unit.Kind)}
		if !slices.Contains(draft.Fairies, added) {
			draft.Fairies = append(draft.Fairies, added)
		}
	}
	return draft
}
