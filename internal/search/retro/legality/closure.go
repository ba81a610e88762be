package legality

// ranks is the number of priorities in a closure.
const ranks = 40

// closure is a best-first search over all states that can be reached backwards. If it runs out of states before one
// escapes, no game leads to any of them: a game would enter the set somewhere, and so give a way out.
type closure[State comparable] struct {
	seen map[State]bool
	// waiting goes by rank. The lowest is taken first, and within it the latest.
	waiting [ranks][]State
}

func newClosure[State comparable](root State) *closure[State] {
	c := &closure[State]{seen: map[State]bool{}}
	c.add(root, 0)
	return c
}

func (c *closure[State]) add(s State, rank int) {
	if !c.seen[s] {
		c.seen[s], rank = true, min(rank, ranks-1)
		c.waiting[rank] = append(c.waiting[rank], s)
	}
}

// next returns a state that is yet to be expanded, if there is one.
func (c *closure[State]) next() (s State, ok bool) {
	for rank := range c.waiting {
		if n := len(c.waiting[rank]); n > 0 {
			s, c.waiting[rank] = c.waiting[rank][n-1], c.waiting[rank][:n-1]
			return s, true
		}
	}
	return s, false
}
