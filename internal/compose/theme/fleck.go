package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// Fleck is the theme of three or more threats, each of which is the only one left after some move of the defender.
const Fleck = "fleck"

func init() { define(inSolutions(Fleck, fleck)) }

func fleck(f *Finder, k *fork) []string {
	threats := distinctWays(k.threats)
	if len(threats) < 3 || k.isHelp {
		return nil
	}
	for _, threat := range threats {
		if _, isKnown := k.trialOf(k.Game, threat); !isKnown {
			return nil
		}
	}
	separated := make([]branch, len(threats))
	for _, reply := range k.replies(func(fairy.Move) bool { return true }) {
		left := distinctWays(reply.Next)
		for i, threat := range threats {
			if len(left) == 1 && isSameWay(left[0], threat) && separated[i].defence == nil {
				separated[i] = branch{reply, left[0]}
			}
		}
	}
	if slices.Contains(separated, branch{}) {
		return nil
	}
	return []string{f.spellVariations(separated...)}
}
