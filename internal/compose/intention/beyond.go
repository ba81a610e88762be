package intention

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// followBeyond plays moves that are in no tree: the endings of reciprocal play, the play of a chained stipulation,
// and any others that come after the stipulated ones.
func (w *attempt) followBeyond(n *Node, ply int, b branch) outcome {
	if len(w.Game().Moves(nil)) == 0 {
		return w.fail(n, 0, true)
	}
	beyond := *w
	beyond.isInEnding = false
	plays := []*problem.Play{freePlay}
	switch then, endings := w.part.Stipulation.Then, endingsOf(w.opening.Play); {
	case w.chainedAt > 0 || w.isInEnding:
	case then != nil && w.Reached():
		plays, beyond.chainedAt, ply = []*problem.Play{then.Play}, len(w.path), n.Ply-1
	case endings != nil:
		plays, beyond.isInEnding = endings, true
	}
	var all []outcome
	for _, play := range plays {
		beyond.Follower, beyond.isFree = forward.NewFollower(w.Game(), play, nil, new(poll.Flag)), play == freePlay
		all = append(all, beyond.follow([]*Node{n}, ply, b))
	}
	out := bestOf(all)
	out.moves = nil
	return out
}

// endingsOf returns the two ways in which reciprocal play must be able to end, or nil.
func endingsOf(p *problem.Play) []*problem.Play {
	isOther := func(ending *problem.Play) bool { return !ending.IsHelp() || ending.Depth() > shortSearch }
	if p.Form == problem.Both && !slices.ContainsFunc(p.Operands, isOther) {
		return p.Operands
	}
	for child := range p.Children() {
		if endings := endingsOf(child); endings != nil {
			return endings
		}
	}
	return nil
}

func isTry(m *problem.Node) bool { return m.Mark == problem.Try }

// faultInEnding tests the move just played in an ending of reciprocal play.
func (w *attempt) faultInEnding(m *problem.Node) string {
	if !w.isInEnding || isTry(m) || slices.ContainsFunc(w.path, isTry) || w.Holds() {
		return ""
	}
	return "does not meet the stipulation"
}

// faultInChain tests the move just played in a chained stipulation, whose play is in no tree.
func (w *attempt) faultInChain(n *Node, m *problem.Node) string {
	if w.chainedAt == 0 || w.isFree {
		return ""
	}
	tried := slices.IndexFunc(w.path[w.chainedAt:], isTry)
	followsTry := tried >= 0 && w.chainedAt+tried == len(w.path)-1
	isRefutation := m.Role == problem.Defend && followsTry && (n.Good || n.Refutes)
	switch {
	case m.Role == problem.Defend && !isRefutation:
	case w.Left() > shortSearch, tried >= 0 && !isRefutation, isTry(m) && m.Role != problem.Attack:
		w.Unverified = true
	case isRefutation && w.Holds():
		return "is no refutation"
	case isTry(m) && w.Holds():
		return "is marked as a try, but it works"
	case !isRefutation && !isTry(m) && !w.Holds():
		return "does not meet the second stipulation"
	}
	return ""
}
