package oneside

import "math/bits"

// subsetCosts gives, by subset of the captures, the least reduced cost of some units that make just those.
type subsetCosts [1 << mostCaptures]int16

const infinite = 1 << 10

// lagrangian is a Lagrangian relaxation of the assignment of units to ends. It puts a dual price on each end. As every
// end is taken once, the units together need at least what each pays for its cheapest end, less the sum of the prices.
// The prices come from the Hungarian method, which makes that bound tight. The captures are then dealt out exactly.
// Package bound has a cheaper relaxation, and says why it cannot use this one.
type lagrangian struct {
	prices row
	// ends has a bit for each open end.
	ends uint32
	// sum is the negative sum of the prices of the open ends.
	sum   int
	units [mostUnits]subsetCosts
	// before holds, for each unit, the costs of all those before it. Listing the routes uses it up.
	before [mostUnits]subsetCosts
}

// lowerBound returns the least moves that a group needs by the distances alone.
// Within the limit it also sets the relaxation.
func (w *search) lowerBound(p *part, s *group, limit int, m *lagrangian) int {
	var open [mostUnits]int
	x := &w.matrix
	x.Rows, x.Columns = 0, s.count
	m.ends = p.ends(&s.subGoal)
	for ends := m.ends; ends != 0; ends &= ends - 1 {
		open[x.Rows] = bits.TrailingZeros32(ends)
		x.Rows++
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
	top := 0
	for i := range x.Rows {
		top = max(top, x.Price(i))
	}
	m.sum, m.prices = 0, nowhere
	for i, end := range open[:x.Rows] {
		m.prices[end] = uint8(min(top-x.Price(i), far))
		m.sum -= int(m.prices[end])
	}
	all := noUnits
	for j, u := range s.units[:s.count] {
		p.reducedCosts(m, u, s.captures, &m.units[j])
		m.before[j] = all
		all.join(&m.units[j], s.captures)
	}
	return m.sum + int(all[s.captures])
}

var noUnits = func() (s subsetCosts) {
	for i := range s[1:] {
		s[i+1] = infinite
	}
	return s
}()

// reducedCosts fills in what one unit pays for each subset of the captures.
func (p *part) reducedCosts(m *lagrangian, u node, captures subset, s *subsetCosts) {
	for made := captures; ; made = (made - 1) & captures {
		s[made] = p.reducedCost(m, u, made)
		if made == 0 {
			return
		}
	}
}

func (p *part) reducedCost(m *lagrangian, u node, made subset) int16 {
	return p.at(u, made).leastWith(&m.prices)
}

// join adds other units, by a min-plus convolution over the subsets.
func (s *subsetCosts) join(other *subsetCosts, captures subset) {
	const all = 1<<mostCaptures - 1
	for made := captures; made != 0; made = (made - 1) & captures {
		least := s[made&all] + other[0]
		for part := made; part != 0; part = (part - 1) & made {
			least = min(least, s[made&^part&all]+other[part&all])
		}
		s[made&all] = min(least, infinite)
	}
	s[0] = min(s[0]+other[0], infinite)
}

// route is an end that one unit may take and the captures that it makes on the way, with the least that the other
// units and the prices then add.
type route struct {
	made subset
	end  uint8
	rest int16
}

// routesOf appends the routes with which a unit lets the group finish in so many moves, and is not idle.
// Later holds the costs of the units after it.
func (p *part) routesOf(s *group, j int, m *lagrangian, later *subsetCosts, moves int, routes []route) []route {
	others := &m.before[j]
	others.join(later, s.captures)
	for made := s.captures; ; made = (made - 1) & s.captures {
		if rest := m.sum + int(others[s.captures&^made]); rest+int(m.units[j][made]) <= moves {
			distances := p.at(s.units[j], made)
			for ends := m.ends; ends != 0; ends &= ends - 1 {
				end := bits.TrailingZeros32(ends) & (mostUnits - 1)
				if priced := rest + int(m.prices[end]); priced+max(1, int(distances[end])) <= moves {
					routes = append(routes, route{made, uint8(end), int16(priced)})
				}
			}
		}
		if made == 0 {
			return routes
		}
	}
}

// leastAfter returns the least moves that a group needs after a stride of a unit with these routes.
func (p *part) leastAfter(routes []route, st *stride, captures subset) int {
	var taken subset
	if st.victim != 0 {
		left, _ := p.captures.without(captures, st.victimSquare())
		taken = captures &^ left
	}
	least := int16(infinite)
	for _, r := range routes {
		if r.made&taken == taken {
			least = min(least, r.rest+int16(p.at(st.to, r.made&^taken)[r.end&(mostUnits-1)]))
		}
	}
	return int(least)
}
