package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// man is a unit as the page names it. One without letters is none.
type man struct {
	Side       string   `json:"side"`
	Letters    string   `json:"letters"`
	Attributes []string `json:"attributes,omitempty"`
}

var sides = map[string]board.Side{"white": board.White, "black": board.Black, "neutral": board.Neutral}

type menRequest struct {
	typed
	// Fairy gives the letters of more pieces.
	Fairy      string   `json:"fairy"`
	Attributes []string `json:"attributes"`
}

type figure struct {
	man
	Name   string `json:"name"`
	Figure string `json:"figure"`
}

// mostChessmen bounds a row of the palette.
const mostChessmen = 24

// listMen lists those that can be put on the board, a row for each side.
func listMen(r menRequest) (rows [][]figure, err error) {
	d := popeye.ReadDraft(r.Text)
	letters := strings.Fields("K Q R B S P " + r.Fairy)
	letters = letters[:min(len(letters), mostChessmen)]
	colours := []board.Side{board.White, board.Black, board.Neutral}
	if d.Game != nil {
		game, err := variant.Called(d.Game.Name)
		if err != nil {
			return nil, err
		}
		letters, colours = strings.Split(game.Dialect().Letters[board.White][:len(game.Men)], ""), colours[:2]
		r.Attributes = nil
	}
	for _, side := range colours {
		row := []figure{}
		for _, name := range letters {
			if f, ok := figureOf(d, man{wording.Side(side), name, r.Attributes}); ok {
				f.Name = f.Side + " " + f.Name
				row = append(row, f)
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// figureOf draws a man as the diagram would, if he were added to it.
func figureOf(d *popeye.Draft, m man) (figure, bool) {
	unit, ok := d.Unit(sides[m.Side], m.Letters, m.Attributes)
	if !ok {
		return figure{}, false
	}
	name := popeye.NotationOf(d.Problem, problem.English).KindName(unit.Kind)
	drawing := diagram.OfProblem(d.Problem, d.Conditions, &d.Diagram, unit.Kind).Men.Page(name, unit)
	return figure{m, name, drawing.SVG()}, true
}

// listFairies lists every fairy piece, and the undefined unit of proof games, in white.
func listFairies(r typed) (all []figure, err error) {
	d := popeye.ReadDraft(r.Text)
	english := popeye.NotationOf(&problem.Problem{}, problem.English)
	for kind := board.AnyKind; kind < piece.Kinds; kind++ {
		if f, ok := figureOf(d, man{Side: "white", Letters: english.Letters(kind)}); ok {
			all = append(all, f)
		}
	}
	slices.SortFunc(all, func(a, b figure) int {
		return cmp.Or(rarity(a)-rarity(b), strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	return all, nil
}

// usualFairies has the letters of the fairy pieces that composers use most.
var usualFairies = strings.Fields("G N LI L LE PA VA MA CA Z EM PR AM RH BH RL BL")

// rarity puts the usual pieces first, and those that are named by numbers last.
func rarity(f figure) int {
	if place := slices.Index(usualFairies, f.Letters); place >= 0 {
		return place
	}
	if strings.ContainsAny(f.Name, "0123456789") {
		return len(usualFairies) + 1
	}
	return len(usualFairies)
}

// fairiesOf returns the English letters of the fairy pieces that a problem of chess has or defines.
func fairiesOf(d *popeye.Draft) []string {
	letters := []string{}
	if d.Game != nil {
		return letters
	}
	for _, own := range d.OwnPieces {
		if own.Letters != "" {
			letters = append(letters, own.Letters)
		}
	}
	for _, unit := range d.Diagram.Units() {
		if unit.Kind >= board.FirstFairy && unit.Kind < piece.Kinds {
			letters = append(letters, piece.Letters(problem.English, unit.Kind))
		}
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}
