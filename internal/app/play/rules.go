package play

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/manual"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Rules explain a game to a player.
type Rules struct {
	About string `json:"about"`
	// Changes tells of the options that are in force.
	Changes    []string       `json:"changes"`
	Conditions []manual.Offer `json:"conditions"`
	// Defaults are the rules that the sources leave open, as kelpie reads them.
	Defaults []string   `json:"defaults"`
	Men      []manRules `json:"men"`
}

type manRules struct {
	Letter string `json:"letter"`
	Name   string `json:"name"`
	Move   string `json:"move"`
	// White and Black are its figures.
	White string `json:"white"`
	Black string `json:"black"`
	// Diagram shows its moves. It is empty for a man that has none of its own.
	Diagram string `json:"diagram"`
}

// Rules returns those under which the match is played.
func (match Match) Rules() (Rules, error) {
	match.Moves = nil
	g, err := match.Resume()
	if err != nil {
		return Rules{}, err
	}
	m := g.m
	out := Rules{About: m.About, Changes: changedRulesOf(m), Defaults: append([]string{}, m.Defaults...)}
	out.Conditions = conditionsOf(m)
	figures := diagram.MenOf(m.Definition)
	for _, man := range m.Men {
		figure := func(side board.Side) string {
			return figures.Page(man.Name, board.Piece{Side: side, Kind: man.Kind}).SVG()
		}
		out.Men = append(out.Men, manRules{
			Letter: man.Letter, Name: man.Name, Move: cmp.Or(man.Move, manual.Walk(man.Kind)),
			White: figure(board.White), Black: figure(board.Black), Diagram: drawReach(m, man),
		})
	}
	return out, nil
}

// conditionsOf lists those that the user has added.
func conditionsOf(m *variant.Match) []manual.Offer {
	return slices.DeleteFunc(manual.Offers(), func(o manual.Offer) bool {
		inForce := func(w manual.Word) bool { return m.Conditions.Find(w.Name) != nil }
		return m.Condition == "" || !inForce(o.Word) && !slices.ContainsFunc(o.OneSided, inForce)
	})
}

func changedRulesOf(m *variant.Match) []string {
	changes := []string{}
	for _, o := range m.Options {
		switch value := m.Position.Options[o.Name]; {
		case value == o.Values[0] || o.Name == m.Secret || slices.Contains(positionOptions, o.Name):
		case value == "yes":
			changes = append(changes, o.About)
		default:
			changes = append(changes, o.About+" Here: "+value+".")
		}
	}
	return changes
}
