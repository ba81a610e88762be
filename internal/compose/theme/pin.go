package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The themes of pins.
const (
	HalfPin   = "half-pin"
	Unpinning = "unpinning"
)

func init() {
	define(mutualTheme(HalfPin, (*fork).halfPins, func(_, _ exploit) bool { return true }),
		inSolutions(Unpinning, unpins))
}

// halfPins returns the defences that leave another unit pinned, which but for the pin would defeat the continuation.
func (k *fork) halfPins() (all []exploit) {
	g, side := k.Geometry(), k.ToMove()
	for _, v := range k.variations() {
		if v.defence.IsPass() || v.defence.From == k.King(side) || k.King(side) == board.NoSquare {
			continue
		}
		line := directionOf(g, k.King(side), v.defence.From)
		for other := range k.Men(side).Without(v.defence.From).All() {
			if directionOf(g, k.King(side), other) != line || !pinnersOf(k.Game, side, other).IsEmpty() {
				continue
			}
			if k.needsPin(v, other) {
				all = append(all, exploit{v, k, v.defence.From, other})
			}
		}
	}
	return all
}

// needsPin reports whether a defender is pinned after a variation, and would otherwise defeat it.
func (k *fork) needsPin(v branch, sq board.Square) (isNeeded bool) {
	isByPinned := func(p parry) bool { return p.from == sq }
	k.after(v.defence, func() {
		var pinners board.Set
		k.after(v.continuation, func() { pinners = pinnersOf(k.Game, v.defence.Side, sq) })
		for pinner := range pinners.All() {
			isBehind := between(k.Geometry(), pinner, k.King(v.defence.Side)).Has(v.defence.From)
			isNeeded = isNeeded || isBehind && k.parriesWithout(k.Game, pinner, v.continuation, isByPinned) != nil
		}
	})
	return isNeeded
}

// unpins finds a move that frees a pinned unit of either side, which at once leaves the line of the pin.
func unpins(f *Finder, k *fork) (found []string) {
	var shown []branch
	if k.before != nil {
		last := k.path[len(k.path)-1]
		for _, m := range slices.Concat(k.mainOf(k.threats), k.defences) {
			isMain := m.Side == last.Side || k.mainOf(m.Next) != nil
			if isMain && isFreed(k.before, last, m) {
				found = append(found, f.Spell(m))
			}
		}
	}
	for _, v := range k.variations() {
		if isFreed(k.Game, v.defence, v.continuation) {
			shown = append(shown, v)
		}
	}
	if shown != nil {
		found = append(found, f.spellVariations(shown...))
	}
	return found
}

// isFreed reports whether a pin forbade a move until the move before it, which has not captured the pinner.
func isFreed(before *fairy.Game, first, m *problem.Node) bool {
	if m.IsPass() || m.From == first.To {
		return false
	}
	for pinner := range pinnersOf(before, m.Side, m.From).All() {
		line := between(before.Geometry(), pinner, before.King(m.Side)).With(pinner)
		if first.To != pinner && !line.Has(m.To) && (first.From != pinner || !staysInLine(before, first, m)) {
			return true
		}
	}
	return false
}

// staysInLine reports whether a move keeps to the line between its king and a pinner that has just moved.
func staysInLine(before *fairy.Game, pinner, m *problem.Node) bool {
	line := between(before.Geometry(), pinner.To, before.King(m.Side)).With(pinner.To)
	return line.Has(m.From) && line.Has(m.To)
}
