package play

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// List has the games that can be played.
type List struct {
	Games []listedGame `json:"games"`
}

type listedGame struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about"`
	// IsChess says that the game takes conditions and fairy pieces.
	IsChess bool     `json:"isChess"`
	Options []option `json:"options"`
}

type option struct {
	Name  string `json:"name"`
	About string `json:"about"`
	// Control is switch, choice, number or text.
	Control string   `json:"control"`
	Values  []string `json:"values"`
	// Usual is what holds if the option is left out. For a text it may be a few words on that.
	Usual string `json:"usual"`
	// OfPosition says that the option describes a position, and so goes with a FEN.
	OfPosition bool `json:"ofPosition"`
}

var positionOptions = []string{"count", "holes", "moved", "moves", "passing", "turn", "worn"}

// Games lists them by their titles.
func Games() (out List) {
	for _, d := range variant.Catalogue() {
		listed := listedGame{Name: d.Name, Title: d.Title, About: d.About, IsChess: d.IsChess()}
		listed.Options = []option{}
		for _, o := range d.Options {
			listed.Options = append(listed.Options, optionOf(d, o))
		}
		out.Games = append(out.Games, listed)
	}
	slices.SortFunc(out.Games, func(a, b listedGame) int { return strings.Compare(a.Title, b.Title) })
	return out
}

func optionOf(d *variant.Definition, o variant.Option) option {
	out := option{Name: o.Name, About: o.About, Control: "text", Values: o.Values,
		Usual: cmp.Or(o.InPlay, o.Values[0]), OfPosition: slices.Contains(positionOptions, o.Name)}
	switch _, err := strconv.Atoi(out.Usual); {
	case slices.Contains(o.Values, "yes"):
		out.Control = "switch"
	case len(o.Values) > 1:
		out.Control = "choice"
	case err == nil:
		out.Control = "number"
	case o.Name == d.Secret:
		out.Usual = "Chosen in secret"
	case o.Name == variant.ArrayOption:
		out.Usual = "Drawn by lot"
	case out.Usual == "-":
		out.Usual = "None"
	}
	return out
}
