package repair

import (
	"context"
	"slices"
	"strconv"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// replay plays known lines on the games of a version. What it cannot decide is no fault.
type replay struct {
	ctx     context.Context
	tester  *tester
	version *Version
	parts   []problem.Part
	// openings holds those of each twin, from when they are first needed.
	openings [][]compile.Opening
	// err says why the version cannot be played.
	err error
	// follower is the only one, as it has the solver's table, and opened is its opening.
	follower *forward.Follower
	opened   *compile.Opening
	release  func() bool
	// captures counts those of the intended play, and isUnsure says that some of that has not been followed.
	captures int
	isUnsure bool
}

func (t *tester) replay(ctx context.Context, v *Version) *replay {
	r := &replay{ctx: ctx, tester: t, version: v, release: func() bool { return false }}
	r.parts, r.err = v.played().Parts()
	r.openings = make([][]compile.Opening, len(r.parts))
	return r
}

func (r *replay) close() { r.release() }

// open turns the follower to the opening of a twin that suits, and is false unless there is just one.
func (r *replay) open(twin int, suits func(*compile.Opening) bool) bool {
	if r.openings[twin] == nil && r.err == nil {
		r.openings[twin], r.err = r.tester.openings(r.ctx, r.version, &r.parts[twin])
	}
	var found *compile.Opening
	for i := range r.openings[twin] {
		if o := &r.openings[twin][i]; suits(o) {
			if found != nil {
				return false
			}
			found = o
		}
	}
	if found != nil && found != r.opened {
		r.release()
		r.opened = found
		r.follower, r.release = r.tester.Follower(r.ctx, *found, false)
	}
	return found != nil
}

// openFor opens the half of a twin in which a move comes first.
func (r *replay) openFor(twin int, first *problem.Node) bool {
	return r.open(twin, func(o *compile.Opening) bool {
		return !r.version.Problem.Options.Duplex || o.Setup.ToMove == first.Side
	})
}

func (r *replay) isTree() bool { return r.opened.Play.IsBattle() && !r.opened.Play.IsSeries() }

// works reports whether a cook or a dual is one in this version too.
func (r *replay) works(c cook) bool {
	twin := slices.IndexFunc(r.parts, func(p problem.Part) bool { return p.Label == c.twin })
	meant := r.version.plays[c.twin]
	if twin < 0 || meant == nil || !r.open(twin, func(o *compile.Opening) bool { return o.Duplex == c.Duplex }) {
		return false
	}
	if mayBeMeant(meant, c.Steps, r.isTree()) || r.isTree() && !mayBeMeant(meant, c.Steps[:len(c.Steps)-1], true) {
		return false
	}
	return r.solves(c.Steps, len(c.Steps) > 1) && poll.Err(r.ctx) == nil
}

// mayBeMeant reports whether a line may be one of the intended ones, or begin with one. Promotions may count as the
// same, and outside a tree so do all defences.
func mayBeMeant(meant []*problem.Node, steps []problem.Step, tree bool) bool {
	return len(meant) == 0 || len(steps) == 0 || slices.ContainsFunc(meant, func(m *problem.Node) bool {
		isSame := m.To == steps[0].To && (m.Loose || m.From == steps[0].From) || m.Role == problem.Defend && !tree
		return isSame && mayBeMeant(m.Next, steps[1:], tree)
	})
}

// solves plays a line, and reports whether the play then succeeds. In a tree, a dual counts only at full length.
func (r *replay) solves(steps []problem.Step, isDual bool) (solves bool) {
	f, counts := r.follower, true
	check.Enter(f, &steps[0], func(game.Move) {
		counts = len(steps) > 1 || !isDual || !r.isTree() || f.IsFullLength()
	}, func() {
		if len(steps) > 1 {
			solves = r.solves(steps[1:], isDual)
		} else {
			solves = counts && (f.Reached() || (r.isTree() || f.Left() <= 2) && f.Holds())
		}
	})
	return solves
}

// hasLearntCook reports whether the cook of some earlier version works.
func (r *replay) hasLearntCook() bool {
	learnt := r.tester.learntFor(r.version)
	i := slices.IndexFunc(learnt, r.works)
	if i > 0 {
		c := learnt[i]
		copy(learnt[1:], learnt[:i])
		learnt[0] = c
	}
	return i >= 0
}

// lostMove is how many defects a move counts for that cannot be played. That is more than all others together.
const lostMove = 1 << 12

// defects counts what is wrong with the intended play. It stops once there are more than enough.
func (r *replay) defects(enough int) int {
	count := r.lineDefects(enough)
	if count < lostMove {
		count += r.refutations(enough - count)
	}
	return count
}

// lineDefects counts the intended moves that cannot be played, and the replies to those that should end the play.
func (r *replay) lineDefects(enough int) (count int) {
	for twin := range r.parts {
		r.captures = 0
		count += r.measure(twin, enough-count, r.defectsOf)
		// An intended move that now takes a unit makes it other play.
		if r.captures > countCaptures(r.version.plays[r.parts[twin].Label]) {
			count += lostMove
		}
	}
	if r.err != nil {
		return unplayable
	}
	return count
}

// refutations counts those of the intended keys.
func (r *replay) refutations(enough int) (count int) {
	for twin := range r.parts {
		count += r.measure(twin, enough-count, r.refutationsOf)
	}
	return count
}

// measure sums the defects of the first moves of a twin.
func (r *replay) measure(twin, enough int, defectsOf func(*problem.Node, int) int) (count int) {
	for _, first := range r.version.plays[r.parts[twin].Label] {
		if count <= enough && r.openFor(twin, first) {
			count += defectsOf(first, enough-count)
		} else {
			r.isUnsure = true
		}
	}
	return count
}

// defectsOf plays a move and all that follow it.
func (r *replay) defectsOf(m *problem.Node, enough int) (count int) {
	f := r.follower
	after := func() {
		if last := f.Game().Last(); last.IsCapture() {
			r.captures++
		}
		if m.Next == nil && !f.Reached() && f.Left() <= 1 && !f.Holds() {
			count = 1 + min(len(f.Game().Moves(nil)), mostReplies)
		}
		for _, next := range m.Next {
			if count <= enough {
				count += r.defectsOf(next, enough-count)
			}
		}
	}
	if !r.enter(m, after) {
		return lostMove * countMoves([]*problem.Node{m})
	}
	return count
}

// mostReplies is where more replies to a move that should mate say nothing more.
const mostReplies = 9

// enter calls after with a move played. It is false if the move is lost, and calls nothing if it may be one of several.
func (r *replay) enter(m *problem.Node, after func()) bool {
	f := r.follower
	if !m.Loose && check.Enter(f, &m.Step, func(game.Move) {}, after) {
		return true
	}
	// The move may now come from another square, or need a choice that it did not.
	_, more := f.Advance()
	defer f.Undo()
	if more && f.Game().ToMove() != m.Side {
		if !f.Idle() {
			return false
		}
		defer f.Undo()
		return r.enter(m, after)
	}
	if !more {
		return false
	}
	g := f.Game()
	like := slices.DeleteFunc(g.Moves(nil), func(code game.Move) bool {
		g.Play(code)
		defer g.Undo()
		return !isLike(m, new(g.Last()))
	})
	if len(like) == 1 {
		f.Play(like[0])
		defer f.Undo()
		after()
	}
	mayBeThere := len(like) > 0 || m.IsPass() || m.Before != nil
	r.isUnsure = r.isUnsure || mayBeThere && len(like) != 1
	return mayBeThere
}

// isLike reports whether the text of an intended move may stand for another.
func isLike(m *problem.Node, other *board.Move) bool {
	if m.Castles {
		return other.Castles
	}
	return other.To == m.To && (m.Promotion == board.NoKind || other.Promotion == m.Promotion) &&
		(m.Loose && other.Piece.Kind == m.Piece.Kind || !m.Loose && other.From == m.From)
}

// refutationsOf counts the defences that a key does not meet.
func (r *replay) refutationsOf(key *problem.Node, enough int) (count int) {
	if !r.isTree() || key.Role != problem.Attack {
		return 0
	}
	f := r.follower
	r.enter(key, func() {
		if f.Reached() || f.Holds() {
			return
		}
		role, more := f.Advance()
		defer f.Undo()
		if more && role == problem.Defend && enough > 0 {
			count = min(len(f.Moves())-len(f.Successes()), mostReplies)
		}
		count = max(count, 1)
	})
	return count
}

// quickPlies is the length up to which a follower finds solutions sooner than a search that is set up for them.
const quickPlies = 4

// unintended returns up to so many keys of short battle play, or lines of short help play, that are not intended.
// They are cooks or duals, as it looks only at twins whose intended solutions are all written.
func (r *replay) unintended(most int) (cooks []cook) {
	for twin := range r.parts {
		label := r.parts[twin].Label
		meant := r.version.plays[label]
		if meant == nil || len(cooks) == most || !r.openFor(twin, meant[0]) || !r.isQuick() ||
			r.opened.Play.Form != problem.Branch || r.opened.Play.IsGame() || !r.areAllWritten(meant) {
			continue
		}
		r.eachSolution(nil, func(steps []problem.Step) bool {
			if !mayBeMeant(meant, steps, r.isTree()) && poll.Err(r.ctx) == nil {
				cooks = append(cooks, cook{label, check.Cook{Duplex: r.opened.Duplex, Steps: slices.Clone(steps)}})
			}
			return len(cooks) < most
		})
	}
	return cooks
}

// isQuick allows a tree one more half-move, as no tables of mates are set up for it.
func (r *replay) isQuick() bool {
	depth := r.opened.Play.Depth()
	return depth <= quickPlies || r.isTree() && depth == quickPlies+1
}

// isShort reports whether the attacker in some twin needs fewer moves than he has.
func (r *replay) isShort() bool {
	for twin := range r.parts {
		meant := r.version.plays[r.parts[twin].Label]
		if meant == nil || r.parts[twin].Stipulation.Shortest || !r.openFor(twin, meant[0]) || !r.isTree() ||
			r.opened.Play.Form != problem.Branch || r.opened.Play.Depth() <= quickPlies {
			continue
		}
		role, more := r.follower.Advance()
		isShort := more && role == problem.Attack && !r.follower.IsFullLength()
		r.follower.Undo()
		if isShort && r.opened.Play.Shortened() != nil {
			return poll.Err(r.ctx) == nil
		}
	}
	return false
}

func (r *replay) areAllWritten(meant []*problem.Node) bool {
	count := r.tester.count
	return !r.version.Problem.Options.Duplex && (count == "" || count == strconv.Itoa(len(meant)))
}

// eachSolution yields the keys, or the lines in which both sides help, that go on from some steps.
func (r *replay) eachSolution(steps []problem.Step, yield func([]problem.Step) bool) (goesOn bool) {
	f := r.follower
	if len(steps) > 0 && (r.isTree() || f.Reached()) {
		return yield(steps)
	}
	role, more := f.Advance()
	defer f.Undo()
	if !more || role == problem.Defend || r.isTree() != (role == problem.Attack) {
		return true
	}
	return !slices.ContainsFunc(f.Moves(), func(code game.Move) bool {
		f.Play(code)
		defer f.Undo()
		return f.Holds() && !r.eachSolution(append(steps, f.Step()), yield)
	})
}

// isCooked reports whether the cook of an earlier version works, or a new one is found quickly.
func (r *replay) isCooked() bool {
	if r.hasLearntCook() {
		return true
	}
	found := r.unintended(1)
	r.tester.learn(r.version, found)
	return found != nil
}

func countMoves(moves []*problem.Node) (count int) {
	for _, m := range moves {
		count += 1 + countMoves(m.Next)
	}
	return count
}
