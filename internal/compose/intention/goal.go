package intention

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// goalSigned returns the goal with a sign. That of the goal "any move" is left to the random move.
func goalSigned(sign string) (goal problem.GoalKind, ok bool) {
	for goal = problem.Mate; goal < problem.GoalKinds; goal++ {
		if goal.Sign() == sign && goal != problem.AnyMove {
			return goal, true
		}
	}
	return goal, false
}

// isGoalSign allows further signs after it, as in z! and x#.
func isGoalSign(word string) bool {
	_, ok := goalSigned(strings.TrimSuffix(word, signsOf(word)))
	return ok
}

func goalsOf(s *problem.Stipulation) []problem.Goal {
	if s == nil {
		return nil
	}
	return append(s.Play.Goals(), goalsOf(s.Then)...)
}

// claimedBy returns the goal that some signs claim, if they say more than check, mate or stalemate.
// Outside the stipulations that use them, x and z name themes, ## is mate, and != is a good move that stalemates.
func (f *follower) claimedBy(signs string) (goal problem.Goal, ok bool) {
	sign := strings.TrimRight(signs, "!?")
	for _, goal := range f.goals {
		own := goal.Kind.Sign()
		if own != "#" && own != "=" && own != "+" && (own == sign || own == sign+"!" && strings.HasPrefix(signs, own)) {
			return goal, true
		}
	}
	goal.Kind, ok = goalSigned(sign)
	if !ok || f.isStudy() || goal.Kind == problem.Victory {
		return goal, false
	}
	if !unicode.IsLetter(rune(sign[0])) {
		return goal, goal.Kind == problem.DoubleStalemate || goal.Kind == problem.Win
	}
	isLettered := func(g problem.Goal) bool { return !notation.SpeaksOfCheck(g.Kind) }
	return goal, sign != signs || slices.ContainsFunc(f.goals, isLettered)
}

// reaches reports whether the move just played reaches a goal, even if the play does not end there.
func (w *attempt) reaches(goal problem.Goal, m *problem.Node) bool {
	if slices.Contains(m.Goals, goal.Kind) {
		return true
	}
	// Other goals need a square, or a game that was set up for them.
	canJudge := slices.Contains(w.goals, goal) || notation.SpeaksOfCheck(goal.Kind) || goal.Kind == problem.Capture
	play := &problem.Play{Form: problem.Reach, Goal: goal}
	return canJudge && forward.NewFollower(w.Game(), play, nil, new(poll.Flag)).Holds()
}

// falseGoal says what is wrong with the signs for the goal after the move just played, or is empty.
func (w *attempt) falseGoal(n *Node, i int, m *problem.Node) string {
	saysMate, saysStalemate := n.signs(i).Mate, strings.Trim(n.signs(i).Marks, "!?") == "="
	for _, signs := range n.print(i).signs {
		goal, ok := w.claimedBy(signs)
		if !ok {
			continue
		}
		if !w.reaches(goal, m) {
			return "does not reach the goal " + goal.Kind.Sign()
		}
		saysMate = saysMate && !strings.Contains(signs, "#")
		saysStalemate = saysStalemate && !strings.Contains(signs, "=")
	}
	// In a study the sign says that it is drawn, and after a promotion without its piece that any will do.
	isOpen := m.Promotion != board.NoKind && notation.Scan(n.Texts[i]).Promotion == ""
	switch {
	case saysStalemate && !w.isStudy() && !isOpen && !w.isStalemate(m):
		return "is no stalemate"
	case saysMate && !w.isMate(m):
		return "is no mate"
	}
	return ""
}

func (w *attempt) isMate(m *problem.Node) bool {
	return hasGoal(m, problem.Mate, problem.AutoMate, problem.DoubleMate, problem.CounterMate, problem.Victory) ||
		m.Check && len(w.Game().Moves(nil)) == 0 || w.reaches(problem.Goal{Kind: problem.Mate}, m)
}

func (w *attempt) isStalemate(m *problem.Node) bool {
	return hasGoal(m, problem.Stalemate, problem.DoubleStalemate, problem.AutoStalemate) ||
		!m.Check && len(w.Game().Moves(nil)) == 0
}

func hasGoal(m *problem.Node, goals ...problem.GoalKind) bool {
	return slices.ContainsFunc(m.Goals, func(goal problem.GoalKind) bool { return slices.Contains(goals, goal) })
}
