package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// BlackCorrection is the theme of a defender that makes good the error of its random move, and commits another.
const BlackCorrection = "black-correction"

func init() { define(inForks(BlackCorrection, corrections)) }

// corrections leaves out parries of a check, which are never random, the set play, and tries that are not written.
func corrections(f *Finder, k *fork) (found []string) {
	if k.isHelp || k.InCheck(k.ToMove()) || k.kind != Solution && !k.isWritten {
		return nil
	}
	all := k.variations()
	for sq := range k.Men(k.ToMove()).All() {
		if !isOfficer(k.Unit(sq).Kind) {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(all), func(v branch) bool { return v.defence.From != sq })
		if shown := k.correctionIn(own); shown != nil {
			random, better := f.spellVariations(shown[0]), f.spellVariations(shown[1:]...)
			found = append(found, "random "+random+", corrected by "+better)
		}
	}
	return found
}

// correctionIn returns a random move among the variations of one piece, and then those with another continuation.
func (k *fork) correctionIn(all []branch) (best []branch) {
	// A quiet move is the best example of a random one.
	isForcing := func(v branch) bool { return v.defence.IsCapture() || v.defence.Check }
	quiet := slices.DeleteFunc(slices.Clone(all), isForcing)
	for _, random := range slices.Concat(quiet, all) {
		sq := random.defence.From
		others := slices.DeleteFunc(slices.Clone(all), func(v branch) bool {
			return isSameWay(v.continuation, random.continuation)
		})
		isBetter := best == nil || len(others) < len(best)-1
		if len(others) == 0 || !isBetter || random.continuation.To == random.defence.To ||
			!k.isGeneralError(sq, random.continuation) {
			continue
		}
		// One move alone is not random if it checks, or if lifting the piece allows the answers to all its moves.
		isAlone := len(all)-len(others) == 1
		isSecondary := func(v branch) bool { return !k.isGeneralError(sq, v.continuation) }
		if !isAlone || !random.defence.Check && slices.ContainsFunc(others, isSecondary) {
			best = append([]branch{random}, others...)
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
