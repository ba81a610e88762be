package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// walker follows intended moves, and asks the search about them.
type walker struct {
	*forward.Follower
	*test
	play *intention.Play
	path []*problem.Node
}

func (t *test) walker(play *intention.Play, warm bool) (w *walker, release func() bool) {
	f, release := t.checker.Follower(t.ctx, play.Opening, warm)
	return &walker{Follower: f, test: t, play: play}, release
}

// walk calls visit with a walker at the start of each intended play that passes a test.
func (t *test) walk(warm bool, wanted func(*problem.Play) bool, visit func(*walker)) {
	for i := range t.Plays {
		if play := &t.Plays[i]; !t.isStudy() && wanted(play.Play) && !t.isOver() {
			w, release := t.walker(play, warm)
			visit(w)
			release()
		}
	}
}

// Enter plays a step on a follower, after a pass if it is a threat. It calls before ahead of the move, and then after.
// It reports false if there is no such move.
func Enter(f *forward.Follower, step *problem.Step, before func(game.Move), after func()) bool {
	_, more := f.Advance()
	defer f.Undo()
	if more && f.Game().ToMove() != step.Side {
		if !f.Idle() {
			return false
		}
		defer f.Undo()
		return Enter(f, step, before, after)
	}
	code := game.Move(0)
	if more {
		code = f.Find(&step.Move)
	}
	if code != 0 {
		before(code)
		f.Play(code)
		after()
		f.Undo()
	}
	return code != 0
}

// each visits the moves and all that follow them, as far as after says.
func (w *walker) each(
	moves []*problem.Node, before func(*problem.Node, game.Move), after func(*problem.Node) bool,
) {
	for _, m := range moves {
		if poll.Err(w.ctx) != nil || w.isOver() {
			return
		}
		w.path = append(w.path, m)
		Enter(w.Follower, &m.Step, func(code game.Move) { before(m, code) }, func() {
			if after(m) {
				w.each(m.Next, before, after)
			}
		})
		w.path = w.path[:len(w.path)-1]
	}
}

// fails is true only if the search has finished and the last move does not work.
func (w *walker) fails() bool { return !w.Holds() && w.ctx.Err() == nil }

// checkHelpLines judges the end of each line. One that stops long before the goal is left to the search.
func (t *test) checkHelpLines() {
	t.walk(false, func(p *problem.Play) bool { return !isTree(p) }, func(w *walker) {
		w.each(w.play.First, func(*problem.Node, game.Move) {}, func(m *problem.Node) bool {
			if (m.Next == nil && w.Left() <= 3 || m.Role == problem.Attack && w.Left() <= 2 || w.IsBarred()) &&
				w.fails() {
				t.find(Unsolvable, "%s", w.failure())
				return false
			}
			return true
		})
	})
}

// refute says why a key fails, or is empty.
func (t *test) refute(key Cook) (why string) {
	t.walk(false, isTree, func(w *walker) {
		w.each(w.play.First, func(*problem.Node, game.Move) {}, func(m *problem.Node) bool {
			if key.begins(Cook{w.play.Duplex, []problem.Step{m.Step}}) && w.fails() {
				why = w.failure()
			}
			return false
		})
	})
	return why
}

// next describes the move just played, as the one after the path.
func (w *walker) next() *problem.Node {
	return problem.NewNode(w.Step(), w.path[len(w.path)-1].Ply+1)
}

// failure says why the play does not succeed after the path.
func (w *walker) failure() string {
	line := w.Spell(w.path...)
	if w.IsBarred() {
		return line + " fails, for the reflex condition then forces a move that ends the play"
	}
	role, more := w.Advance()
	defer w.Undo()
	if !more {
		return line + w.shortfall()
	}
	moves := w.Moves()
	for _, m := range moves {
		w.Play(m)
		defence, refutes := w.next(), role == problem.Defend && !w.Holds()
		w.Undo()
		if refutes {
			return line + " is refuted by " + w.Spell(defence)
		}
	}
	if len(moves) == 0 {
		return fmt.Sprintf("%s leaves %s no move", line, w.Game().ToMove())
	}
	return line + " cannot be continued to a solution"
}

// shortfall says what is missing at the end of the play.
func (w *walker) shortfall() string {
	g, goals := w.Game(), w.part.Stipulation.Play.Goals()
	replies, checks := game.Describe(g, g.Moves(nil)), g.InCheck(g.ToMove())
	reply := func() string {
		return fmt.Sprintf("%s has %s", g.ToMove(),
			w.Spell(problem.NewNode(problem.Step{Move: replies[0]}, w.path[len(w.path)-1].Ply+1)))
	}
	switch goal := goals[0].Kind; {
	case w.Left() > 0 && checks:
		return " gives check before the end of the series"
	case goal == problem.Mate && !checks:
		return " is no mate: it gives no check"
	case goal == problem.Mate && len(replies) > 0:
		return " is no mate: " + reply()
	case goal == problem.Stalemate && checks:
		return " is no stalemate: it gives check"
	case goal == problem.Stalemate && len(replies) > 0:
		return " is no stalemate: " + reply()
	case goal.IsDiagram():
		var wrong []string
		for sq := range board.Square(g.Geometry().Size()) {
			shown := w.part.Diagram.At(sq)
			if w.problem.Options.ColorThePieces {
				shown.Side = board.AnySide
			}
			if !shown.Admits(g.At(sq)) {
				wrong = append(wrong, w.Name(sq))
			}
		}
		return " does not reach the diagram, which differs on " + strings.Join(wrong, ", ")
	default:
		return " does not reach the goal " + goal.Sign()
	}
}

// checkVariations looks for duals after the key. Without written variations, one full line must be free of them.
func (t *test) checkVariations() {
	if t.isStudy() {
		t.checkMainLines()
		return
	}
	if t.Verdict.isGraverThan(Unread) {
		return
	}
	if t.Plays == nil {
		t.takeKeysAsIntended()
	}
	t.walk(len(t.findings.Phases) == 1, isTree, func(w *walker) {
		tested := false
		w.each(w.play.First, func(m *problem.Node, code game.Move) {
			aside := slices.ContainsFunc(w.path, func(m *problem.Node) bool {
				return m.IsThreat || m.Role == problem.Attack && m.Listed && m != w.path[0]
			})
			if m.Role == problem.Attack && len(w.path) > 1 && !aside && w.IsFullLength() {
				tested = true
				w.reportDuals(m, code)
			}
		}, func(m *problem.Node) bool {
			// A random move is written with the exceptions to it.
			return !m.Random && (m.Role != problem.Attack || !w.fails())
		})
		w.each(w.play.First, func(*problem.Node, game.Move) {}, func(m *problem.Node) bool {
			if !tested && m.Role == problem.Attack && !w.hasCleanLine() && w.ctx.Err() == nil {
				t.find(Dual, "after %s every line of full length has one", w.Spell(m))
			}
			return false
		})
	})
}

// takeKeysAsIntended serves a problem whose text gives none.
func (t *test) takeKeysAsIntended() {
	openings, _ := compile.Openings(t.ctx, t.problem, t.part)
	for _, key := range solutionsIn(t.findings) {
		for _, o := range openings {
			if o.Duplex == key.Duplex && isTree(o.Play) && !t.problem.Options.Codex {
				first := problem.NewNode(key.Steps[0], 1)
				first.Role = problem.Attack
				t.Plays = append(t.Plays, intention.Play{Opening: o, First: []*problem.Node{first}})
			}
		}
	}
	t.assignParts()
}

// winners returns the attacker's moves that work. A promotion counts once if its piece must be captured at once,
// and on the last move if it is to a queen, or to a rook or bishop instead.
func (w *walker) winners() (codes []game.Move, steps []problem.Step) {
	for _, code := range w.Successes() {
		w.Play(code)
		step := w.Step()
		isMinor := slices.ContainsFunc(steps, func(s problem.Step) bool {
			isLesser := s.Promotion == board.Queen && (step.Promotion == board.Rook || step.Promotion == board.Bishop)
			return differInPromotion(&s, &step) && (w.Reached() && isLesser || w.mustCapture(&step))
		})
		if !isMinor {
			codes, steps = append(codes, code), append(steps, step)
		}
		w.Undo()
	}
	return codes, steps
}

// mustCapture reports whether every reply to the promotion just played captures its piece.
func (w *walker) mustCapture(promotion *problem.Step) bool {
	replies := game.Describe(w.Game(), w.Game().Moves(nil))
	return len(replies) > 0 &&
		!slices.ContainsFunc(replies, func(reply board.Move) bool { return !capturesPromoted(&reply, promotion) })
}

func (w *walker) reportDuals(m *problem.Node, code game.Move) {
	codes, steps := w.winners()
	isCaptured := slices.ContainsFunc(m.Next, func(n *problem.Node) bool { return capturesPromoted(&n.Move, &m.Step) })
	// Of the promotions that count once, the written one need not be the one that is listed.
	written := slices.Index(codes, code)
	if written < 0 {
		written = slices.IndexFunc(steps, func(s problem.Step) bool { return differInPromotion(&s, &m.Step) })
	}
	if written < 0 || w.ctx.Err() != nil {
		return
	}
	others := slices.DeleteFunc(slices.Delete(steps, written, written+1), func(s problem.Step) bool {
		return isCaptured && differInPromotion(&s, &m.Step)
	})
	if len(others) == 0 {
		return
	}
	other := others[0]
	before, dual := w.path[:len(w.path)-1], Cook{Duplex: w.play.Duplex}
	for _, m := range before {
		dual.Steps = append(dual.Steps, m.Step)
	}
	dual.Steps = append(dual.Steps, other)
	w.Cooks = append(w.Cooks, dual)
	w.find(Dual, "after %s also %s", w.Spell(before...), w.Spell(problem.NewNode(other, m.Ply)))
}

// hasCleanLine reports whether the attack just played can go on to the full length with only one move at each turn.
func (w *walker) hasCleanLine() bool {
	if w.Reached() {
		return w.Left() <= 1
	}
	role, more := w.Advance()
	defer w.Undo()
	if !more || role == problem.Help {
		return true
	}
	moves := w.Moves()
	if role == problem.Attack {
		moves = nil
		if w.IsFullLength() {
			moves, _ = w.winners()
		}
		if len(moves) != 1 {
			return false
		}
	}
	return slices.ContainsFunc(moves, func(m game.Move) bool {
		w.Play(m)
		defer w.Undo()
		return poll.Err(w.ctx) == nil && w.hasCleanLine()
	})
}
