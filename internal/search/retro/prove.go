package retro

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/proofnumber"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// This is a proof-number search. The attacker tries first what leaves the fewest defences, and the defender
// what looks cheapest to prove; either turns to another choice as soon as that looks better. The numbers only
// order the work.
//
// Legality is tested only where play ends. Any other position goes back as far as one after it does.

// node is a choice of the side that retracts.
type node struct {
	group []fairy.Unmove
	left  int
	// children are the choices after it that are still open, and best is the outcome of the others.
	children        []node
	preferred, best outcome
	// patience is how many retractions of the attacker are worth listing after a defence, or 0 for all.
	patience int
	// partial says that the spent retractions are not among the children.
	partial bool
	// Proof counts the positions that a win must still examine, and Disproof guesses the work of a loss.
	proofnumber.Numbers
	// mostProving is the child to work on next.
	mostProving int
	// size counts the nodes below.
	size int
	// work is what has been spent on it, in the nodes of a task.Notebook.
	work uint64
}

func leaf(group []fairy.Unmove, left int, disproof float64) node {
	return node{group: group, left: left, Numbers: proofnumber.Numbers{Proof: 1, Disproof: disproof}}
}

// nodeBytes is what a node takes with its unmove, and with room for the garbage collector.
const nodeBytes = 512

// defenceKey tells which defences in different positions are alike.
type defenceKey struct {
	move fairy.Move
	kind board.Kind
}

// settle works on a node until it has an outcome. Once the tree is too big it goes on depth first.
func (w *worker) settle(n *node) outcome {
	for !w.Halt.Load() {
		if o := w.advance(n, n.size >= w.room); o != open {
			return o
		}
	}
	return illegal
}

// advance expands one node below n, or if deep is set settles one of its children.
func (w *worker) advance(n *node, deep bool) (o outcome) {
	if len(n.group) > 1 {
		if n.children == nil {
			w.listUncaptures(n)
		}
		return w.descend(n, deep)
	}
	w.Retract(&n.group[0])
	defer w.Undo()
	key, before := w.keyAfter(&n.group[0]), w.nodes
	if o = w.recall(key, n.left); o != open {
		return o
	}
	if w.ToMove() != w.attacker {
		w.inHand[n.left] = key
	}
	if n.children == nil {
		w.nodes += generalNodes
		o = w.expand(n)
	} else {
		o = w.descend(n, deep)
	}
	n.work += w.nodes - before
	w.remember(key, n.left, o, n.work)
	return o
}

// A position that wins, or is illegal, is so with more retractions left too. So one that loses does with fewer.
// In the table Refuted holds the most with which it loses, and Proved twice the least for either other outcome,
// plus one if that is illegal.
const mostRemembered = transposition.Never/2 - 1

func (w *worker) recall(key game.Key, left int) outcome {
	switch known := w.Table.Lookup(key); {
	case left <= known.Refuted:
		return loses
	case known.Proved == transposition.Never || left < known.Proved/2:
		return open
	case known.Proved%2 == 0:
		return wins
	}
	return illegal
}

func (w *worker) remember(key game.Key, left int, o outcome, work uint64) {
	if o == open || left > mostRemembered || w.Halt.Load() {
		return
	}
	known := transposition.Bounds{Proved: 2 * left}
	switch o {
	case loses:
		known = transposition.Bounds{Refuted: left, Proved: transposition.Never}
	case illegal:
		known.Proved++
	}
	w.Table.Store(key, known, work)
	w.noteProof(key, known, work)
}

// listUncaptures lets the opponent of the side that retracts choose within a group.
func (w *worker) listUncaptures(n *node) {
	n.preferred, n.best = wins, illegal
	if w.ToMove() != w.attacker {
		n.preferred = loses
	}
	for i := range n.group {
		n.children = append(n.children, node{group: n.group[i : i+1], left: n.left, Numbers: n.Numbers})
	}
	w.backUp(n)
}

// expand examines the position that the retraction of a node has just given.
func (w *worker) expand(n *node) outcome {
	u := &n.group[0]
	if w.isSpent(n.left) && w.census() == (Fault{}) && w.lastsOut(&u.Before, n.left) {
		return loses
	}
	switch o := w.result(&u.Before, n.left); {
	case o != open:
		return o
	case w.ToMove() == w.attacker:
		o = w.listDefences(n)
		w.learn(n, o)
		return o
	}
	// A spent retraction does not win. Where the attacker picks the uncapture, it matters only if no other is legal.
	n.partial = w.freedom != nil && w.Type != Hoeg
	o := w.listAttacks(n)
	key, replies := defenceKey{u.Move, u.Start.Kind}, float64(len(n.children))+1
	if o == illegal {
		replies = usualReplies
	} else if o == open && n.children == nil {
		replies = float64(n.patience)
	}
	if old, known := w.replies[key]; known {
		replies = (old + replies) / 2
	}
	w.replies[key] = replies
	hasFewAttacks := n.children != nil && len(n.children) <= fewAttacks
	if o == open && hasFewAttacks && n.left >= leastForPendulum &&
		lastsForEver(w, &generalLine{w, []*fairy.Unmove{u}}, n.left) {
		return loses
	}
	return o
}

// result is ending, for a position that may be illegal.
func (w *worker) result(later *fairy.RetroConstraints, left int) outcome {
	if w.census() != (Fault{}) {
		return illegal
	}
	o := w.ending(later, left)
	if o == loses && !w.goesBack(later, w.Depth) {
		return illegal
	}
	return o
}

// usualReplies is what an untried or illegal defence is taken to leave. With a lower guess the defender would list the
// replies to one defence after another, which costs more than it saves.
const usualReplies = 28

// firstPatience is how many replies to a defence are listed before the defender thinks of another.
const firstPatience = 32

// effort guesses the work of refuting a retraction of the attacker, against that of listing them all. It follows
// what recent ones have come to. A guess that is too low would make the defender try everything by turns.
func (w *worker) effort(left int) float64 {
	return cmp.Or(w.efforts[left], math.Pow(usualReplies, float64(min(left, 100)-2)))
}

func (w *worker) learn(n *node, o outcome) {
	const killerWork, ownWork, memory = 0.08, 0.25, 32
	work := killerWork
	if o == open {
		work = ownWork + n.Disproof
	}
	w.efforts[n.left] = min(w.effort(n.left)+(work-w.effort(n.left))/memory, math.MaxFloat32)
}

func (w *worker) listDefences(n *node) outcome {
	later, left := &n.group[0].Before, n.left-1
	if w.hasSpentDefence(later, left) {
		return loses
	}
	groups, each := w.choices(w.unmoves(later)), w.effort(left)
	n.children, n.preferred, n.best = make([]node, len(groups)), loses, illegal
	for i, group := range groups {
		replies := cmp.Or(w.replies[defenceKey{group[0].Move, group[0].Start.Kind}], usualReplies)
		n.children[i] = leaf(group, left, 1+2*each*replies)
		if len(groups) > 1 && len(group) == 1 && left > 1 {
			n.children[i].patience = firstPatience
		}
	}
	return w.conclude(n)
}

func (w *worker) listAttacks(n *node) outcome {
	var all []fairy.Unmove
	w.UnmovesExcept(w.past, &n.group[0].Before, func() bool { return n.partial && w.isSpent(n.left) },
		func(u fairy.Unmove) bool {
			all = append(all, u)
			return len(all) != n.patience
		})
	each := w.effort(n.left)
	if n.patience > 0 && len(all) == n.patience {
		// Another defence may leave fewer. If this one is taken up again, it is listed further.
		n.patience *= 3
		n.Disproof = 1 + each*float64(n.patience)
		return open
	}
	n.patience = 0
	groups := w.choices(all)
	n.preferred, n.best = wins, illegal
	if n.left == 1 && w.Type != Hoeg {
		groups, n.best = nil, w.finish(slices.Concat(groups...))
	}
	n.children = make([]node, len(groups))
	for i, group := range groups {
		n.children[i] = leaf(group, n.left, each)
	}
	return w.conclude(n)
}

// descend works on the most proving child.
func (w *worker) descend(n *node, deep bool) outcome {
	next := n.mostProving
	o := w.advance(&n.children[next], deep)
	for deep && o == open && !w.Halt.Load() {
		o = w.advance(&n.children[next], deep)
	}
	if o == n.preferred {
		return o
	}
	if o != open {
		n.children = slices.Delete(n.children, next, next+1)
		if o != illegal {
			n.best = o
		}
	}
	return w.conclude(n)
}

// conclude works out the numbers of a node, or its outcome if no child is left.
func (w *worker) conclude(n *node) outcome {
	switch {
	case len(n.children) > 0:
	case n.best != illegal || !n.partial:
		return n.best
	case w.lastsOut(&n.group[0].Before, n.left):
		return loses // that line begins with a spent retraction
	default:
		n.partial = false
		return w.listAttacks(n)
	}
	w.backUp(n)
	return open
}

func (w *worker) backUp(n *node) {
	kind := proofnumber.And
	if n.preferred == wins {
		kind = proofnumber.Or
	}
	backup := proofnumber.NewBackup(kind)
	backup.LastOfEquals = w.assists && kind == proofnumber.Or // to keep out of the way of the task's owner
	n.size = cap(n.children)
	for i := range n.children {
		n.size += n.children[i].size
		backup.Add(i, n.children[i].Numbers)
	}
	n.Numbers, n.mostProving = backup.Numbers(), backup.MostProving()
}
