package solo

import "math/bits"

// shares gives, by subset of the captures, the least net cost of some units that make just those.
type shares [1 << mostCaptures]int16

const dear = 1 << 10

// market prices the ends. Whatever the prices, the units together need their sum, plus what each unit needs net
// of the price of its best end. Those of the cheapest assignment make that bound tight.
type market struct {
	// prices has dear subtracted for an end that is no longer open.
	prices [mostUnits]int16
	sum    int
	units  [mostUnits]shares
}

// price returns the least moves that the stance needs.
func (w *soloist) price(p *part, s *stance, limit int, m *market) int {
	var open [mostUnits]int
	x, targets := &w.matrix, p.ends-len(p.losses)
	ends := uint32(s.losses)<<targets | (1<<targets - 1)
	for left := s.settled; left != 0; left &= left - 1 {
		ends &^= 1 << bits.OnesCount64(p.targets&^p.walls&(left&-left-1))
	}
	x.Rows, x.Columns = 0, s.count
	for end := range p.ends {
		if m.prices[end] = -dear; ends>>end&1 != 0 {
			open[x.Rows], x.Rows = end, x.Rows+1
		}
	}
	for j, u := range s.units[:s.count] {
		least := p.least(u)
		if s.captures == 0 {
			least = p.at(u, 0)
		}
		for i, end := range open[:x.Rows] {
			x.Cost[i][j] = least[end&(mostUnits-1)]
		}
	}
	if needs := x.Cheapest(); needs > limit {
		return needs
	}
	m.sum = 0
	for i, end := range open[:x.Rows] {
		m.prices[end] = int16(x.Price(i))
		m.sum += x.Price(i)
	}
	all := nobody
	for j, u := range s.units[:s.count] {
		p.share(m, u, s.captures, &m.units[j])
		all.join(&m.units[j], s.captures)
	}
	return m.sum + int(all[s.captures])
}

var nobody = func() (s shares) {
	for i := range s[1:] {
		s[i+1] = dear
	}
	return s
}()

func (p *part) share(m *market, u post, captures subset, s *shares) {
	for made := captures; ; made = (made - 1) & captures {
		s[made] = p.net(m, u, made)
		if made == 0 {
			return
		}
	}
}

func (p *part) net(m *market, u post, made subset) int16 {
	least := int16(dear)
	for end, moves := range p.at(u, made)[:p.ends] {
		least = min(least, int16(moves)-m.prices[end&(mostUnits-1)])
	}
	return least
}

// join adds other units.
func (s *shares) join(other *shares, captures subset) {
	for made := captures; ; made = (made - 1) & captures {
		least := s[made] + other[0]
		for part := made; part != 0; part = (part - 1) & made {
			least = min(least, s[made&^part]+other[part])
		}
		if s[made] = min(least, dear); made == 0 {
			return
		}
	}
}

func (p *part) affords(m *market, others *shares, u post, captures subset, left int) bool {
	for made := captures; ; made = (made - 1) & captures {
		if m.sum+int(others[captures&^made]+p.net(m, u, made)) <= left {
			return true
		}
		if made == 0 {
			return false
		}
	}
}
