package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// BlackCorrection is the theme of a defender that makes good the error of its random move, and commits another.
const BlackCorrection = "black-correction"

func init() { define(inForks(BlackCorrection, corrections)) }

func corrections(f *Finder, k *fork) (found []string) {
	if k.isHelp {
		return nil
	}
	for sq := range k.Men(k.ToMove()).Without(k.King(k.ToMove())).All() {
		moves := slices.DeleteFunc(slices.Clone(k.defences), func(m *problem.Node) bool { return m.From != sq })
		if shown := k.correctionBy(sq, moves); shown != nil {
			found = append(found, "random "+f.spellVariations(shown[0])+", corrected by "+f.spellVariations(shown[1:]...))
		}
	}
	return found
}

// correctionBy returns a random move of a unit, and then the moves that prevent its continuation and allow another.
func (k *fork) correctionBy(sq board.Square, moves []*problem.Node) []variation {
	var best []variation
	mostRandom := 0
	for _, random := range moves {
		for _, general := range random.Next {
			shown, randoms := []variation{{random, general}}, 0
			for _, m := range moves {
				switch {
				case slices.ContainsFunc(m.Next, func(next *problem.Node) bool { return isSameWay(next, general) }):
					randoms++
				case m.Next != nil && !slices.ContainsFunc(random.Next, func(next *problem.Node) bool {
					return isSameWay(next, m.Next[0])
				}):
					shown = append(shown, variation{m, m.Next[0]})
				}
			}
			if len(shown) > 1 && randoms > mostRandom && k.isGeneralError(sq, general) {
				best, mostRandom = shown, randoms
			}
		}
	}
	return best
}

// isGeneralError reports whether a continuation works once a unit is lifted off the board, and not while it stays.
func (k *fork) isGeneralError(sq board.Square, continuation *problem.Node) bool {
	if _, fails := k.outcome(k.Game, continuation); !fails {
		return false
	}
	k.SupposeAway(board.SetOf(sq))
	defer k.Undo()
	works, _ := k.outcome(k.Game, continuation)
	return works
}
