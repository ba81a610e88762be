package theme

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

func init() {
	defineAcross("changed-mates", changedMates)
	defineAcross("transferred-mates", transferredMates)
	defineAcross("zagoruiko", zagoruiko)
	defineAcross("rukhlis", rukhlis)
	define(Theme{Name: "block", InTwin: block})
	defineAcross("mutate", mutate)
}

// change is a variation of one phase, and what has become of it in a later one.
type change struct{ before, after variation }

// changes returns the defences that have another mate in the later phase. Those with the same two mates count once.
func changes(earlier, later *Phase) (all []change) {
	for _, before := range earlier.variations() {
		after, ok := later.variation(before.defence)
		isKnown := func(c change) bool { return c.before.mate == before.mate && c.after.mate == after.mate }
		if ok && after.mate != before.mate && !slices.ContainsFunc(all, isKnown) {
			all = append(all, change{before, after})
		}
	}
	return all
}

// transfers returns the mates that leave a defence, and follow a new one in the later phase. Each counts once.
func transfers(earlier, later *Phase) (all []change) {
	for _, before := range earlier.variations() {
		after, ok := firstOf(later.variations(), func(v variation) bool {
			return v.mate == before.mate && !earlier.answers(v)
		})
		isKnown := func(c change) bool { return c.before.mate == before.mate }
		if ok && !later.answers(before) && !isReciprocal(earlier, later, change{before, after}) &&
			!slices.ContainsFunc(all, isKnown) {
			all = append(all, change{before, after})
		}
	}
	return all
}

// isReciprocal reports whether the two defences merely exchange their mates, which is a change and no transfer.
func isReciprocal(earlier, later *Phase, c change) bool {
	old, wasMet := earlier.variation(c.after.defence)
	now, isMet := later.variation(c.before.defence)
	return wasMet && isMet && old.mate == now.mate && old.mate != c.before.mate
}

func excerptsOf(earlier, later *Phase, all []change) []excerpt {
	both := []excerpt{{Phase: earlier}, {Phase: later}}
	for _, c := range all {
		both[0].thematic, both[1].thematic = append(both[0].thematic, c.before), append(both[1].thematic, c.after)
	}
	return both
}

// richest returns the phase of a two-mover that differs most from the solution. One difference is put down to chance,
// unless the phase is a solution, a complete set play, or the author gives that variation.
func (c comparison) richest(differences func(earlier, later *Phase) []change) (best []excerpt) {
	if !IsTwoMover(c.stipulation.Play) {
		return nil
	}
	most := 0
	for _, p := range c.others {
		all := differences(p, c.solution)
		isWritten := len(all) > 0 && !p.isCrude() && p.has(p.WrittenPlay, all[0].before.defence)
		isMeant := p.Kind == Solution || p.IsBlock || isWritten
		if len(all) > most && (len(all) > 1 || isMeant) {
			best, most = excerptsOf(p, c.solution, all), len(all)
		}
	}
	return best
}

func changedMates(c comparison) []excerpt { return c.richest(changes) }

// transferredMates falls back on YACPDB's wider sense, in which two mates gain a defence and may keep their old ones.
func transferredMates(c comparison) []excerpt {
	if strict := c.richest(transfers); strict != nil || !IsTwoMover(c.stipulation.Play) {
		return strict
	}
	phases := append(slices.Clone(c.others), c.solution)
	for i, later := range slices.Backward(phases) {
		for _, earlier := range phases[:i] {
			if all := gains(earlier, later); len(all) > 1 {
				return excerptsOf(earlier, later, all)
			}
		}
	}
	return nil
}

// gains returns the mates that a further defence forces in the later phase. Each counts once.
func gains(earlier, later *Phase) (all []change) {
	for _, after := range later.variations() {
		before, isOld := earlier.variationTo(after.mate)
		same, wasMet := earlier.variation(after.defence)
		isKnown := func(c change) bool { return c.after.mate == after.mate }
		if isOld && (!wasMet || same.mate != after.mate) && !isReciprocal(earlier, later, change{before, after}) &&
			!slices.ContainsFunc(all, isKnown) {
			all = append(all, change{before, after})
		}
	}
	return all
}

// block finds a diagram in which every move of the defender is already met.
func block(f *Finder, t *Twin) {
	for _, p := range t.Phases {
		if p.IsBlock {
			f.Add("block", "every move of %s is met in the set play", p.Hero.Other())
		}
	}
}

// mutate finds a block with a waiting key, after which some defence has a continuation that was not set.
func mutate(c comparison) []excerpt {
	if len(c.others) == 0 || !c.others[0].IsBlock || !c.solution.waits() {
		return nil
	}
	set := c.others[0]
	all := changes(set, c.solution)
	for _, d := range set.Defences {
		if after, ok := c.solution.variation(set.id(d)); all == nil && ok && d.Next != nil && !set.answers(after) {
			all = []change{{variation{moves: []*problem.Node{d, d.Next[0]}}, after}}
		}
	}
	if all == nil {
		return nil
	}
	return excerptsOf(set, c.solution, all)
}

// zagoruiko finds two defences whose mates differ from each other, and change across three phases.
func zagoruiko(c comparison) []excerpt {
	for first, second := range pairsOf(c.others) {
		var found [][3]variation
		for _, v := range c.solution.variations() {
			x, inFirst := first.variation(v.defence)
			y, inSecond := second.variation(v.defence)
			if inFirst && inSecond && x.mate != y.mate && x.mate != v.mate && y.mate != v.mate {
				found = append(found, [3]variation{x, y, v})
			}
		}
		for a, b := range pairsOf(found) {
			if a[0].mate != b[0].mate && a[1].mate != b[1].mate && a[2].mate != b[2].mate {
				return []excerpt{
					{first, []variation{a[0], b[0]}},
					{second, []variation{a[1], b[1]}},
					{c.solution, []variation{a[2], b[2]}},
				}
			}
		}
	}
	return nil
}

// rukhlis finds two mates that are changed, and return after two other defences.
func rukhlis(c comparison) []excerpt {
	for _, p := range c.others {
		moved := transfers(p, c.solution)
		for a, b := range pairsOf(changes(p, c.solution)) {
			var returned []variation
			for _, m := range moved {
				isOld := m.before.mate == a.before.mate || m.before.mate == b.before.mate
				if isOld && m.after.defence != a.before.defence && m.after.defence != b.before.defence {
					returned = append(returned, m.after)
				}
			}
			if len(returned) == 2 && a.after.mate != b.after.mate {
				both := excerptsOf(p, c.solution, []change{a, b})
				both[1].thematic = append(both[1].thematic, returned...)
				return both
			}
		}
	}
	return nil
}
