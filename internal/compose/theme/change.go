package theme

import "slices"

func init() {
	defineAcross("changed-mates", func(c comparison) []excerpt { return c.richest(changes) })
	defineAcross("transferred-mates", func(c comparison) []excerpt { return c.richest(transfers) })
	defineAcross("zagoruiko", zagoruiko)
	defineAcross("rukhlis", rukhlis)
	defineAcross("block", func(c comparison) []excerpt {
		if c.block() == nil {
			return nil
		}
		return []excerpt{{Phase: c.solution}}
	})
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
		if ok && !later.answers(before) && !slices.ContainsFunc(all, isKnown) {
			all = append(all, change{before, after})
		}
	}
	return all
}

func excerptsOf(earlier, later *Phase, all []change) []excerpt {
	both := []excerpt{{Phase: earlier}, {Phase: later}}
	for _, c := range all {
		both[0].thematic, both[1].thematic = append(both[0].thematic, c.before), append(both[1].thematic, c.after)
	}
	return both
}

// richest returns the phase of a two-mover that differs most from the solution. One difference is mere chance, unless
// the author gives the phase.
func (c comparison) richest(differences func(earlier, later *Phase) []change) (best []excerpt) {
	if !IsTwoMover(c.Stipulation.Play) {
		return nil
	}
	most := 0
	for _, p := range c.others {
		all := differences(p, c.solution)
		if len(all) > most && (len(all) > 1 || p.IsWritten || p.IsBlock || p.Kind == Solution) {
			best, most = excerptsOf(p, c.solution, all), len(all)
		}
	}
	return best
}

// block returns the set play if it meets every move, and the key threatens nothing.
func (c comparison) block() *Phase {
	if len(c.others) == 0 || !c.others[0].IsBlock || !c.solution.waits() {
		return nil
	}
	return c.others[0]
}

// mutate finds a block in which a set mate no longer works after the key, and another takes its place.
func mutate(c comparison) []excerpt {
	set := c.block()
	if set == nil {
		return nil
	}
	if all := changes(set, c.solution); all != nil {
		return excerptsOf(set, c.solution, all)
	}
	return nil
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
