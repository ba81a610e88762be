package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
)

// Search looks for sound games. It grows a beam of games that are unique after each half-move, and begins again
// with a wider beam until it has enough. So it misses a game that only a later castling or the like makes unique.
type Search struct {
	Bench
	Demands
	// Most is how many games of each length are wanted. It is at least 1.
	Most int
	// Seed decides among games that look equally good.
	Seed uint64
	// Found, if set, gets each game as soon as it is proved sound.
	Found func(Find)
}

// Find is a sound game.
type Find struct {
	Game   Game            `json:"-"`
	Text   string          `json:"game"`
	Array  string          `json:"array,omitempty"`
	Plies  int             `json:"plies"`
	Themes []theme.Finding `json:"themes,omitempty"`
	// Changes counts the moves of a version that the draft lacks, and one more for another array.
	Changes int `json:"changes,omitempty"`
}

// Outcome is the result of a search.
type Outcome struct {
	// Finds are ranked: the longer first, then those with more themes, then those with fewer changes.
	Finds []Find `json:"games"`
	// Tested counts the games that the solver was given.
	Tested int `json:"tested"`
	// Exhausted says that no other game was left to try, and Interrupted that time or a signal ended the search.
	Exhausted   bool `json:"exhausted"`
	Interrupted bool `json:"interrupted"`
}

// Continuations adds from least to most half-moves to the draft, from any array that it fits.
func (s Search) Continuations(ctx context.Context, d *Draft, least, most int) (Outcome, error) {
	if least < 1 || least > most {
		return Outcome{}, errors.New("the least depth must lie between 1 and the depth")
	}
	if most > problem.MaxLength-d.Plies() {
		return Outcome{}, problem.ErrTooLong
	}
	return s.run(ctx, plan{roots: d.readings, least: d.Plies() + least, most: d.Plies() + most})
}

// Versions finds games as long as the draft, with its moves in any order, but for so many changes.
func (s Search) Versions(ctx context.Context, d *Draft, changes int) (Outcome, error) {
	if d.Plies() == 0 {
		return Outcome{}, errors.New("a game without moves has no versions")
	}
	p := plan{least: d.Plies(), most: d.Plies(), original: &d.Game, changes: changes}
	for _, array := range slices.Sorted(maps.Keys(d.rules.starts)) {
		if g := (Game{d.rules, array, d.moves}); array == d.array || changes > 0 && g.Position() != nil {
			p.roots = append(p.roots, g.Prefix(0))
		}
	}
	return s.run(ctx, p)
}

// plan says which games are sought.
type plan struct {
	roots []Game
	// least and most bound their half-moves.
	least, most int
	// original is nil unless they are its versions, with at most so many changes.
	original *Game
	changes  int
}

func (p *plan) changesIn(g Game) (count int) {
	if p.original == nil {
		return 0
	}
	if g.array != p.original.array {
		count++
	}
	left := p.original.moveNames()
	for _, name := range g.moveNames() {
		if i := slices.Index(left, name); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else {
			count++
		}
	}
	return count
}

func (s Search) run(ctx context.Context, p plan) (Outcome, error) {
	wanted, err := s.under(p.roots[0].rules)
	if err != nil {
		return Outcome{}, err
	}
	b := &beam{Search: s, plan: p, wanted: wanted, judged: map[string]bool{}, found: map[int]int{}}
	b.Finds = []Find{}
	if p.original != nil {
		b.judged[p.original.name()] = true
	}
	for round := 0; ctx.Err() == nil && b.err == nil && !b.hasEnough(p.most) && !b.Exhausted; round++ {
		b.grow(ctx, round)
	}
	b.Interrupted = ctx.Err() != nil && !b.hasEnough(p.most)
	slices.SortStableFunc(b.Finds, func(x, y Find) int {
		return cmp.Or(y.Plies-x.Plies, len(y.ThemeNames())-len(x.ThemeNames()), x.Changes-y.Changes)
	})
	return b.Outcome, b.err
}

// ThemeNames names each of its themes once.
func (f Find) ThemeNames() (names []string) {
	for _, t := range f.Themes {
		names = append(names, t.Theme)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (f Find) String() string {
	text := fmt.Sprintf("PG %s  %s", problem.LengthText(f.Plies), f.Text)
	for _, name := range f.ThemeNames() {
		text += " {" + name + "}"
	}
	return text
}
