package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// exploit is a variation in which the unit that moves from one square puts the unit on another out of action.
type exploit struct {
	branch
	fork          *fork
	mover, victim board.Square
}

// mutualOf returns the pairs of exploits in which two units have changed roles.
func mutualOf(all []exploit, isPair func(a, b exploit) bool) (pairs [][2]exploit) {
	for i, a := range all {
		for _, b := range all[i+1:] {
			isKnown := slices.ContainsFunc(pairs, func(p [2]exploit) bool {
				return isPair(p[0], b) && a.mover == p[0].mover && a.victim == p[0].victim ||
					isPair(p[0], a) && b.mover == p[0].mover && b.victim == p[0].victim
			})
			if !isKnown && a.mover == b.victim && b.mover == a.victim && isPair(a, b) {
				pairs = append(pairs, [2]exploit{a, b})
			}
		}
	}
	return pairs
}

// mutualTheme makes a theme of two such exploits. Battle play has both at one fork, and help play in two solutions.
func mutualTheme(name string, exploitsOf func(*fork) []exploit, isPair func(a, b exploit) bool) Theme {
	theme := inForks(name, func(f *Finder, k *fork) (found []string) {
		if k.isHelp {
			return nil
		}
		for _, p := range mutualOf(exploitsOf(k), isPair) {
			found = append(found, f.spellVariations(p[0].branch, p[1].branch))
		}
		return found
	})
	theme.InProblem = func(f *Finder, twins []*Twin) {
		var all []exploit
		for _, t := range twins {
			for _, k := range t.forks {
				if k.isHelp {
					all = append(all, exploitsOf(k)...)
				}
			}
		}
		for _, p := range mutualOf(all, isPair) {
			f.Add(name, "%s", f.spellVariations(p[0].branch, p[1].branch))
		}
	}
	return theme
}
