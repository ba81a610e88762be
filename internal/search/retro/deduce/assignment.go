package deduce

// matching gives each of some sets a different man, by augmenting paths.
type matching struct {
	// holders has, for each man that is taken, the set that has him.
	holders [menPerSide]men
}

// add reports whether there is a man for one more set.
func (m *matching) add(set men) bool {
	var seen men
	return m.augment(set, &seen)
}

func (m *matching) augment(set men, seen *men) bool {
	for man := range set.all {
		if seen.has(man) {
			continue
		}
		*seen |= 1 << man
		if m.holders[man] == 0 || m.augment(m.holders[man], seen) {
			m.holders[man] = set
			return true
		}
	}
	return false
}

// assignment gives each row a different man at the least total cost. There are no more rows than men.
type assignment struct {
	rows    int
	columns men
	costs   [menPerSide][menPerSide]int
	// rowOf and manOf are the best assignment. The last entry of rowOf serves solve.
	rowOf [menPerSide + 1]int
	manOf [menPerSide]int
	// detours holds, for two men, the least extra cost of freeing the first when the second is free instead.
	detours [menPerSide][menPerSide]int
}

// solve returns the least cost, by the Hungarian method.
func (t *assignment) solve() (total int) {
	const root, infinite = menPerSide, 1 << 30
	var rowPrice [menPerSide]int
	var manPrice, slack, previous [menPerSide + 1]int
	var taken men
	for row := range t.rows {
		for man := range slack {
			slack[man] = infinite
		}
		t.rowOf[root] = row
		at, visited := root, men(0)
		for at == root || taken.has(at) {
			from, least, next := t.rowOf[at], infinite, 0
			for man := range (t.columns &^ visited).all {
				if cost := t.costs[from][man] - rowPrice[from] - manPrice[man]; cost < slack[man] {
					slack[man], previous[man] = cost, at
				}
				if slack[man] < least || slack[man] == least && !taken.has(man) {
					least, next = slack[man], man
				}
			}
			rowPrice[row] += least
			for man := range visited.all {
				rowPrice[t.rowOf[man]] += least
				manPrice[man] -= least
			}
			for man := range slack {
				slack[man] -= least
			}
			at, visited = next, visited|1<<next
		}
		taken |= 1 << at
		for ; at != root; at = previous[at] {
			t.rowOf[at] = t.rowOf[previous[at]]
		}
	}
	for man := range taken.all {
		t.manOf[t.rowOf[man]] = man
		total += t.costs[t.rowOf[man]][man]
	}
	return total
}

// findDetours runs the Floyd-Warshall algorithm on the exchanges that the best assignment allows.
// Every man must have a row.
func (t *assignment) findDetours() {
	for from := range t.columns.all {
		costs := &t.costs[t.rowOf[from]]
		for to := range menPerSide {
			t.detours[from][to] = costs[to] - costs[from]
		}
	}
	for via := range t.columns.all {
		for from := range t.columns.all {
			first := t.detours[from][via]
			if first > never/2 {
				continue
			}
			for to, second := range &t.detours[via] {
				t.detours[from][to] = min(t.detours[from][to], first+second)
			}
		}
	}
}

// columnsWithin returns the men that a row has in the assignments which cost at most so much more than the best.
func (t *assignment) columnsWithin(row, extra int) (found men) {
	own := t.manOf[row]
	for man := range t.columns.all {
		if t.costs[row][man]-t.costs[row][own]+t.detours[man][own] <= extra {
			found |= 1 << man
		}
	}
	return found
}
