package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The themes of checks.
const (
	BatteryPlay = "battery-play"
	CrossChecks = "cross-checks"
)

func init() {
	define(Theme{Name: BatteryPlay, InTwin: batteryPlay}, inSolutions(CrossChecks, crossChecks))
}

// firesBattery reports whether a move checks by opening the line of a unit that stood behind it.
func firesBattery(g *fairy.Game, m *problem.Node) bool {
	defer backTo(g, g.Depth())
	if m.IsPass() || m.Castles || !follow(g, m) {
		return false
	}
	for rear := range checkersOf(g, m.Side.Other()).Without(m.To).All() {
		if g.WayBetween(m.Side, rear, g.King(m.Side.Other())).Has(m.From) {
			return true
		}
	}
	return false
}

// firings returns a move of the attacker that fires a battery for the threat and for each defence, unless another kind
// of move serves as well. In a selfmate it also returns such mates.
func (k *fork) firings() (moves []*problem.Node) {
	add := func(choice []*problem.Node) {
		isOther := func(m *problem.Node) bool { return !firesBattery(k.Game, m) }
		if choice != nil && !slices.ContainsFunc(choice, isOther) {
			moves = append(moves, choice[0])
		}
	}
	if len(k.path) == 1 && firesBattery(k.before, k.path[0]) {
		moves = append(moves, k.path[0])
	}
	add(k.threats)
	for _, defence := range k.defences {
		if defence.Next == nil {
			add([]*problem.Node{defence})
		} else {
			k.after(defence, func() { add(defence.Next) })
		}
	}
	return moves
}

// batteryPlay asks for two different moves that fire a battery: after one key, or in all solutions of help play.
func batteryPlay(f *Finder, t *Twin) {
	var keys []*problem.Node
	firings := map[*problem.Node][]*problem.Node{}
	for _, k := range t.allForks() {
		if k.kind != Solution {
			break
		}
		var key *problem.Node
		if !k.isHelp && k.path != nil {
			key = k.path[0]
		}
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		firings[key] = append(firings[key], k.firings()...)
	}
	for _, key := range keys {
		if moves := distinctWays(firings[key]); len(moves) > 1 {
			f.Add(BatteryPlay, "%s", f.list(moves...))
		}
	}
}

// crossChecks finds the checks that are met by a check, without capture of the checking unit.
func crossChecks(f *Finder, k *fork) []string {
	var shown []branch
	for _, v := range k.variations() {
		k.after(v.defence, func() {
			m := v.continuation
			checkers := checkersOf(k.Game, m.Side)
			takesChecker := m.IsCapture() && checkers.Has(m.CapturedOn)
			if checkers.IsEmpty() || takesChecker || !follow(k.Game, m) {
				return
			}
			if k.InCheck(v.defence.Side) {
				shown = append(shown, v)
			}
		})
	}
	if shown == nil {
		return nil
	}
	return []string{f.spellVariations(shown...)}
}
