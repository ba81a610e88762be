package movegraph

import "slices"

// MostPrice is the highest price of an edge.
const MostPrice = 7

// Cheapest returns the least price of a path from the start to each node, by Dial's algorithm. Price is asked about an
// edge and the sort that it leaves, and bars the edge if it is negative. Far stands for that price or more.
func (g *Graph) Cheapest(start Nodes, price func(sort int, e *Edge) int, far uint8) Table {
	const buckets = MostPrice + 1
	sorts := len(g.Edges)
	table, reached, waiting := slices.Repeat(Table{NewRow(far)}, sorts), make(Nodes, sorts), make(Nodes, buckets*sorts)
	copy(waiting, start)
	for paid, dearest := 0, 0; paid <= dearest && paid < int(far); {
		grown := false
		for sort := range sorts {
			// What a bucket holds from an earlier round has been reached.
			fresh := waiting[paid%buckets*sorts+sort].Minus(reached[sort])
			reached[sort], grown = reached[sort].Union(fresh), grown || !fresh.IsEmpty()
			table[sort].Put(fresh.Bits(), paid)
			for ; !fresh.IsEmpty(); fresh = fresh.Rest() {
				edges := g.Edges[sort][fresh.First()]
				for i := range edges {
					if more := price(sort, &edges[i]); more >= 0 {
						bucket := &waiting[(paid+more)%buckets*sorts+edges[i].Sort]
						*bucket, dearest = bucket.Union(edges[i].To), max(dearest, paid+more)
					}
				}
			}
		}
		if !grown {
			paid++
		}
	}
	return table
}
