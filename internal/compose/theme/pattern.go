package theme

// In these themes a move returns in another phase with another function. Capitals stand for the attacker's moves, and
// small letters for the defender's.
func init() {
	defineAcross("reversal", reversal)
	defineAcross("le-grand", leGrand)
	defineAcross("pseudo-le-grand", pseudoLeGrand)
	defineAcross("dombrovskis", dombrovskis)
	defineAcross("vladimirov", vladimirov)
	defineAcross("banny", banny)
	defineAcross("barnes", barnes)
	defineAcross("rudenko", rudenko)
}

func (p *Phase) threat() (moveID, bool) { return p.only(p.Threats) }

func (p *Phase) firstMove() (moveID, bool) {
	if p.First == nil {
		return moveID{}, false
	}
	return p.id(p.First), true
}

// exchange finds the variations in which each of two phases has as its mate what the other has in some function.
func (c comparison) exchange(function func(*Phase) (moveID, bool), sameDefence bool) []excerpt {
	b, ok := function(c.solution)
	if !ok {
		return nil
	}
	for _, p := range c.others {
		a, ok := function(p)
		if !ok || a == b {
			continue
		}
		var same, different []change
		for _, before := range p.variations() {
			for _, after := range c.solution.variations() {
				switch {
				case before.mate != b || after.mate != a:
				case before.defence == after.defence:
					same = append(same, change{before, after})
				default:
					different = append(different, change{before, after})
				}
			}
		}
		if sameDefence && same != nil {
			return excerptsOf(p, c.solution, same[:1])
		}
		if !sameDefence && same == nil && different != nil {
			return excerptsOf(p, c.solution, different[:1])
		}
	}
	return nil
}

// reversal finds 1.A? a 2.B and 1.B! a 2.A.
func reversal(c comparison) []excerpt { return c.exchange((*Phase).firstMove, true) }

// leGrand finds 1.X? (2.A) a 2.B and 1.Y! (2.B) a 2.A.
func leGrand(c comparison) []excerpt { return c.exchange((*Phase).threat, true) }

// pseudoLeGrand finds 1.X? (2.A) a 2.B and 1.Y! (2.B) b 2.A.
func pseudoLeGrand(c comparison) []excerpt { return c.exchange((*Phase).threat, false) }

// dombrovskis finds 1.X? (2.A) a!, 1.Y? (2.B) b!, and after the key a 2.A and b 2.B.
func dombrovskis(c comparison) []excerpt { return c.paradox((*Phase).threat, false) }

// vladimirov finds 1.A? a!, 1.B? b!, and after the key a 2.A and b 2.B.
func vladimirov(c comparison) []excerpt { return c.paradox((*Phase).firstMove, false) }

// banny finds 1.A? a!, 1.B? b!, and after the key a 2.B and b 2.A.
func banny(c comparison) []excerpt { return c.paradox((*Phase).firstMove, true) }

// paradox finds two tries that have A and B in some function, and fail to a and b, while the solution has a 2.A and
// b 2.B, or crosswise a 2.B and b 2.A.
func (c comparison) paradox(function func(*Phase) (moveID, bool), crosswise bool) []excerpt {
	type try struct {
		*Phase
		move   moveID
		answer variation
	}
	var tries []try
	for _, p := range c.others {
		move, hasMove := function(p)
		refutation, isUnique := p.only(p.Refutations)
		if answer, isMet := c.solution.variation(refutation); hasMove && isUnique && isMet {
			tries = append(tries, try{p, move, answer})
		}
	}
	for a, b := range pairsOf(tries) {
		x, y := a.answer, b.answer
		if crosswise {
			x, y = y, x
		}
		if a.move != b.move && x.mate == a.move && y.mate == b.move {
			return []excerpt{{Phase: a.Phase}, {Phase: b.Phase}, {c.solution, []variation{a.answer, b.answer}}}
		}
	}
	return nil
}

// barnes finds three phases of which one threatens A and B, one only A, and one only B.
func barnes(c comparison) []excerpt {
	for first, second := range pairsOf(c.others) {
		if splits(first, second, c.solution) || splits(second, first, c.solution) || splits(c.solution, first, second) {
			return []excerpt{{Phase: first}, {Phase: second}, {Phase: c.solution}}
		}
	}
	return nil
}

// splits reports whether two phases have one each of the two threats of another.
func splits(double, one, other *Phase) bool {
	a, hasA := one.threat()
	b, hasB := other.threat()
	return len(double.Threats) == 2 && hasA && hasB && a != b &&
		double.has(double.Threats, a) && double.has(double.Threats, b)
}

// rudenko finds the two threats of a try as the mates of two variations of the solution.
func rudenko(c comparison) []excerpt {
	for _, p := range c.others {
		if len(p.Threats) != 2 {
			continue
		}
		a, hasA := c.solution.variationTo(p.id(p.Threats[0]))
		b, hasB := c.solution.variationTo(p.id(p.Threats[1]))
		if hasA && hasB {
			return []excerpt{{Phase: p}, {c.solution, []variation{a, b}}}
		}
	}
	return nil
}
