package proofnumber

import "math"

// Numbers estimate the work of proving a node of an AND/OR graph, and of disproving it. Zero says that it is done.
type Numbers struct{ Proof, Disproof float64 }

// The numbers of decided nodes.
var (
	Proved    = Numbers{0, math.Inf(1)}
	Disproved = Numbers{math.Inf(1), 0}
)

// Kind says who chooses among the children of a node.
type Kind uint8

const (
	// Or is proved by one child: the attacker chooses.
	Or Kind = iota
	// And is proved by all its children: the defender chooses.
	And
)

// Leaf returns the numbers of a node that has so many moves, and is not yet expanded.
func (k Kind) Leaf(moves int) Numbers { return k.join(1, float64(moves)) }

// split returns the number that the chooser wants to bring to zero, and that of his opponent.
func (k Kind) split(n Numbers) (own, other float64) {
	if k == Or {
		return n.Proof, n.Disproof
	}
	return n.Disproof, n.Proof
}

func (k Kind) join(own, other float64) Numbers {
	if k == Or {
		return Numbers{own, other}
	}
	return Numbers{other, own}
}

// NoChild is the most proving child of a node that has none to choose.
const NoChild = -1

// Backup works out the numbers of a node from those of its children, and picks the most proving child. The chooser
// needs one child, so his number is the least of theirs. His opponent needs all, so his is their sum.
//
// It is a value, allocates nothing, and knows children only by the caller's indexes. So it serves a tree that is walked
// by playing and undoing moves as well as a graph that is stored.
type Backup struct {
	// LastOfEquals picks the last of equally good children, and not the first.
	LastOfEquals bool

	kind       Kind
	least, sum float64
	best       int
}

// NewBackup begins with no child.
func NewBackup(kind Kind) Backup { return Backup{kind: kind, least: math.Inf(1), best: NoChild} }

// Add counts a child.
func (b *Backup) Add(index int, child Numbers) {
	own, other := b.kind.split(child)
	b.sum += other
	if own < b.least || b.LastOfEquals && own == b.least {
		b.least, b.best = own, index
	}
}

// AddRepetition counts a child that is not picked, because the descent has passed it and would go round in a circle.
func (b *Backup) AddRepetition(child Numbers) {
	_, other := b.kind.split(child)
	b.sum += other
}

// Numbers returns those of the node.
func (b *Backup) Numbers() Numbers { return b.kind.join(b.least, b.sum) }

// MostProving returns the index of the child to descend into, or NoChild.
func (b *Backup) MostProving() int { return b.best }
