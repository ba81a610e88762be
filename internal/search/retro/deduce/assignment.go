package deduce

import "github.com/kelpie-chess/kelpie/internal/assignment"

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

// costTable gives each row a different man at the least total cost. There are no more rows than men.
type costTable struct {
	rows    int
	columns men
	costs   [menPerSide][menPerSide]int
	// rowOf and manOf are the best assignment.
	rowOf, manOf [menPerSide]int
	// detours holds, for two men, the least extra cost of freeing the first when the second is free instead.
	detours [menPerSide][menPerSide]int
}

// solve returns the least cost, or never if some row must go without a man.
func (t *costTable) solve() int {
	var m assignment.Matrix
	var manIn [menPerSide]int
	m.Rows, m.Columns = t.rows, 0
	for man := range t.columns.all {
		for row := range t.rows {
			m.Cost[row][m.Columns] = uint8(min(t.costs[row][man], assignment.Far))
		}
		manIn[m.Columns] = man
		m.Columns++
	}
	total := m.Cheapest()
	if total == assignment.Impossible {
		return never
	}
	for column, man := range manIn[:m.Columns] {
		if row := m.RowOf(column); row >= 0 {
			t.rowOf[man], t.manOf[row] = row, man
		}
	}
	return total
}

// findDetours runs the Floyd-Warshall algorithm on the exchanges that the best assignment allows.
// Every man must have a row.
func (t *costTable) findDetours() {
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
func (t *costTable) columnsWithin(row, extra int) (found men) {
	own := t.manOf[row]
	for man := range t.columns.all {
		if t.costs[row][man]-t.costs[row][own]+t.detours[man][own] <= extra {
			found |= 1 << man
		}
	}
	return found
}
