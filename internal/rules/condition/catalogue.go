package condition

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// defined is filled while the package is initialised, and never changes afterwards.
var defined []*Definition

func define(definitions ...Definition) {
	for i := range definitions {
		d := &definitions[i]
		defined = append(defined, d)
		if d.OneSided {
			defined = append(defined, d.oneSided(board.White, "White", "Weiss", "Blanc"),
				d.oneSided(board.Black, "Black", "Schwarz", "Noir"))
		}
	}
}

func (d *Definition) oneSided(side board.Side, colour ...string) *Definition {
	form := *d
	for lang := range form.Names {
		form.Names[lang] = colour[lang] + d.Names[lang]
	}
	form.Sides, form.OneSided, form.twoSided = []board.Side{side}, false, d
	form.About = "As " + d.English() + ", but it binds only the moves and checks of " + side.String() + "."
	return &form
}

// forEachSide returns the two one-sided conditions that Popeye knows by these names.
// In About, SIDE stands for the side.
func forEachSide(white, black Names, d Definition) []Definition {
	forms := []Definition{d, d}
	for side, names := range []Names{white, black} {
		forms[side].Names, forms[side].Sides = names, []board.Side{board.Side(side)}
		forms[side].About = strings.ReplaceAll(d.About, "SIDE", board.Side(side).String())
	}
	return forms
}

// Catalogue lists all rules, in the order in which they are set up and printed.
var Catalogue = sync.OnceValue(func() []*Definition {
	for _, id := range ids {
		if id.Definition() == nil {
			panic("no condition is called " + id.name)
		}
	}
	places := map[string]int{}
	for i, name := range strings.Fields(printingOrder) {
		places[name] = i - len(printingOrder)
	}
	byPlace := map[int][]*Definition{}
	for _, d := range defined {
		place := places[cmp.Or(d.twoSided, d).English()]
		if d.When != nil {
			place = 1
		}
		byPlace[place] = append(byPlace[place], d)
	}
	all := make([]*Definition, 0, len(defined))
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		all = append(all, byPlace[place]...)
	}
	return all
})

// Called returns the condition with that English name, or nil.
func Called(name string) *Definition {
	for _, d := range defined {
		if d.English() == name && d.When == nil {
			return d
		}
	}
	return nil
}

// Word returns the names of a condition or variant, given its English one.
func Word(english string) Names {
	// A short name is never printed, and PWC is a variant too.
	if d := Called(english); d != nil && d.Means == "" {
		return d.Names
	}
	for _, d := range defined {
		if v := d.variant(english); v != nil {
			return v.Names
		}
	}
	return same(english)
}

func (d *Definition) variant(english string) *Variant {
	if i := slices.IndexFunc(d.Variants, func(v Variant) bool { return v.English() == english }); i >= 0 {
		return &d.Variants[i]
	}
	return nil
}
