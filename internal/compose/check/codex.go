package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// ByCodex returns a twin Alone, with the rights under which it is tested.
func (c Checker) ByCodex(ctx context.Context, p *problem.Problem, part *problem.Part) *problem.Problem {
	c.Scope = task.Scope{}
	t := test{checker: c, ctx: ctx, problem: Alone(p, part), part: part}
	t.applyCodex()
	return t.problem
}

// AsTested is ByCodex with the side to begin that the intent chooses. It also gives the intended play, or nil.
func (c Checker) AsTested(
	ctx context.Context, p *problem.Problem, part *problem.Part, intent Intent,
) (*problem.Problem, *intention.Intention) {
	c.Scope = task.Scope{}
	t := c.newTest(ctx, p, part, intent)
	return t.problem.Alone(t.part), t.Intention
}

// applyCodex gives the problem the rights that retro analysis leaves it, for the search and the written play alike.
func (t *test) applyCodex() {
	o := &t.problem.Options
	if t.part.Stipulation.Retraction == nil {
		defer func() { o.RetroDepth, o.RetroGames = 0, false }() // the solver would call them ignored
	}
	if t.checker.NoCodex && !o.Codex {
		return
	}
	o.ThoroughRetro = t.checker.thorough
	t.rights = t.checker.RightsOf(t.ctx, t.checker.Scope.In("rights").Whole(), t.problem, t.part)
	parts := t.rights.Parts
	switch len(parts) {
	case 0:
		if !t.rights.Usual {
			return // the solver says why the option Codex does not apply
		}
	case 1:
		*o = *o.After(parts[0])
	default:
		t.problem.Histories = parts
	}
	o.DeadRule, o.Codex = o.Codex, false
}

// needsThoroughAnalysis reports whether a retro has a fault that may be due to its rights or its side to move.
func (t *test) needsThoroughAnalysis(p *problem.Problem) bool {
	hasFault := t.Verdict == Misprint || t.Verdict.isGraverThan(Unread) && t.Verdict != Illegal
	return hasFault && t.intent.Retro && !t.checker.NoCodex && !t.checker.Hasty && t.ctx.Err() == nil &&
		t.part.Stipulation.Retraction == nil && !t.isStudy() && Unjudged(p, t.part) == ""
}

// excuseCastlings drops the faults of castlings that the author marks with a question mark, and the Codex forbids.
func (t *test) excuseCastlings() {
	isExcused := func(f intention.Fault) bool {
		if !f.Node.Bad || f.Position == nil || len(f.Node.Texts) != 1 {
			return false
		}
		text := strings.NewReplacer("O", "0", "o", "0", "-", "").Replace(f.Node.Texts[0])
		wing, castles := map[string]board.Wing{"000": board.QueenSide, "00": board.KingSide}[text]
		s := f.Position
		rook := s.Square(s.Castling.RookFiles[s.ToMove&1][wing], s.HomeRank(s.ToMove))
		return castles && slices.ContainsFunc(t.rights.Parts, func(h problem.History) bool {
			return slices.Contains(h.NoCastling, rook)
		})
	}
	if t.rights.Parts != nil {
		t.Faults, t.OtherFaults = slices.DeleteFunc(t.Faults, isExcused), slices.DeleteFunc(t.OtherFaults, isExcused)
	}
}

// assignParts moves each written solution to a part of the retro analysis in which it works, if there is one.
func (t *test) assignParts() {
	if t.problem.Histories == nil || t.isStudy() {
		return
	}
	openings, _ := compile.Openings(t.ctx, t.problem, t.part)
	var plays []*intention.Play
	for i := range t.Plays {
		plays = append(plays, &t.Plays[i])
	}
	for i := range t.Phases {
		if t.Phases[i].Purpose == intention.Solution {
			plays = append(plays, &t.Phases[i].Play)
		}
	}
	for _, play := range plays {
		for _, o := range slices.Concat([]compile.Opening{play.Opening}, openings) {
			if o.Set == play.Set && t.worksIn(o, play.First) {
				play.Opening = o
				break
			}
		}
	}
}

// worksIn reports whether the first key, or the first line of other play, leads to a solution.
func (t *test) worksIn(o compile.Opening, first []*problem.Node) (works bool) {
	f, release := t.checker.Follower(t.ctx, o, false)
	defer release()
	enterLine(f, first, isTree(o.Play), func() { works = f.Holds() })
	return works
}

func enterLine(f *forward.Follower, moves []*problem.Node, keyOnly bool, atEnd func()) {
	if len(moves) == 0 {
		atEnd()
		return
	}
	next := moves[0].Next
	if keyOnly {
		next = nil
	}
	Enter(f, &moves[0].Step, func(game.Move) {}, func() { enterLine(f, next, keyOnly, atEnd) })
}

// runByCodex is the whole test. A hasty one is of a version, whose legality is the concern of whoever made it.
func (t *test) runByCodex(p *problem.Problem, part *problem.Part) {
	if t.checker.Hasty || t.checker.NoCodex {
		t.run()
		t.weigh()
		return
	}
	// Legality comes first, since the search may take all the time there is.
	legality := examine(t.ctx, p, t.part, firstMover(t.problem, t.part), t.checker.thorough)
	t.run()
	t.weigh()
	t.weighRights(p, part)
	t.judgeLegality(legality, p, part)
}

// retest tests the twin again, with the rights as given. It is not finished unless it is done in time.
func (t *test) retest(ctx context.Context, p *problem.Problem, part *problem.Part) Result {
	again := Checker{Solver: t.checker.Solver, NoCodex: true}.newTest(ctx, p, part, t.intent)
	again.strays = t.strays
	again.run()
	again.weigh()
	if ctx.Err() != nil {
		return Result{Verdict: NotFinished}
	}
	return again.Result
}

// comparisonTime limits each test under other rights, which is made only for a note.
const comparisonTime = time.Second

// weighRights notes what the Codex has done to the verdict, and which undecided rights the verdict rests on.
func (t *test) weighRights(p *problem.Problem, part *problem.Part) {
	if t.rights.Parts == nil || t.Verdict == Refused || t.Verdict == NotFinished {
		return
	}
	under := func(h problem.History) (other Result, differs bool) {
		ctx, cancel := context.WithTimeout(t.ctx, comparisonTime)
		defer cancel()
		changed := *p
		changed.Options = *p.Options.After(h)
		changed.Options.DeadRule, changed.Options.Codex = p.Options.Codex, false
		other = t.retest(ctx, &changed, part)
		return other, other.Verdict != NotFinished && (other.Verdict != t.Verdict || other.Found != t.Found)
	}
	if assumed := t.assumptions(); assumed != "" {
		note := "by the Codex " + assumed
		if other, differs := under(p.Options.History()); differs {
			note += "; that changes the answer, which is otherwise: " + other.summary()
		}
		t.Notes = append(t.Notes, note)
	}
	isFault, open := t.Verdict.isGraverThan(NotFinished), ""
	for _, h := range t.rights.Doubts {
		other, differs := under(h)
		doubt := "it is neither proved nor disproved that " + h.Assumption
		outcome := "; if so, the verdict is " + other.summary()
		if other.Verdict == NotFinished {
			outcome = "; there was no time to test whether that matters"
		}
		decides := isFault && open == "" && other.Verdict != t.Verdict && t.reliesOn(h)
		matters := differs && isFault != other.Verdict.isGraverThan(NotFinished) ||
			isFault && other.Verdict == NotFinished
		switch {
		case !decides && !matters, t.rights.Dispels(t.ctx, h):
		case decides:
			open = doubt + outcome
		default:
			t.Notes = append(t.Notes, doubt+outcome)
		}
	}
	if open != "" {
		t.Notes = append(t.Notes, "without that assumption: "+t.summary())
		t.Verdict, t.Detail, t.Complete, t.Cooks = NotFinished, open, false, nil
	}
}

// reliesOn reports whether the author may have proved a history by a deeper retro analysis than that made here:
// the entry is marked as a retro, or its key captures en passant.
func (t *test) reliesOn(h problem.History) bool {
	isEnPassantKey := func(f intention.Fault) bool {
		return len(f.Before) == 0 && len(f.Node.Signs) > 0 && f.Node.Signs[0].EnPassant
	}
	return t.intent.Retro || h.EnPassant != nil && slices.ContainsFunc(t.Faults, isEnPassantKey)
}

// assumptions says how the rights differ from the usual ones, or is empty.
func (t *test) assumptions() string {
	parts := t.rights.Parts
	if len(parts) == 1 {
		return parts[0].Assumption
	}
	text := "the parts of a partial retro analysis make one solution:"
	for i, h := range parts {
		text += fmt.Sprintf(" (%d) %s", i+1, cmp.Or(h.Assumption, "the usual rights"))
	}
	return text
}
