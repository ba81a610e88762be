package forward

// A series with few units comes to the same positions at every length, so its last few lengths cost much alike. It is
// then cheaper to search the full length first. Where that finds nothing at all, the table rules out the shorter ones.

// The search looks at most so many half-moves ahead, if a move more has at most multiplied the nodes by slowGrowth.
const (
	mostAhead  = 6
	slowGrowth = 3
	// roomPerNode leaves the table room for all that the longer search will store.
	roomPerNode = 1 << 10
)

// growth follows the nodes of one length after another. It decides only the order of the work.
type growth struct{ total, last, previous uint64 }

// lookAhead is called before each length. It returns how many half-moves more the search should try first.
func (r *run) lookAhead(g *growth, p *plan, length int) int {
	var total uint64
	for _, s := range r.searchers {
		if s != nil {
			total += s.nodes
		}
	}
	g.total, g.last, g.previous = total, total-g.total, g.last
	if !p.IsSeries() || p.first.aimed || r.found > 0 || r.MostNodes > 0 || p.Length-length > mostAhead ||
		g.last >= slowGrowth*g.previous || g.last*roomPerNode >= uint64(r.Table.Room()) {
		return 0
	}
	return p.Length - length
}
