package repair

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/search/study"
)

// screen comes before the full test. It drops a version only if the intended play is lost, or if a known cook still
// works, which the full test would find too. It returns untested for one that it lets pass.
func (t *tester) screen(ctx context.Context, v *Version) promise {
	if !t.Plain && !isStudy(v.Problem) {
		r := t.replay(ctx, v)
		defer r.close()
		// The cheaper comes first: a cook of short play, and otherwise the intended lines.
		isLong := v.Problem.Stipulation.Play.Depth() > quickPlies
		switch {
		case r.err != nil, isLong && r.lineDefects(0) > 0:
			return spoilt
		case slices.ContainsFunc(v.cooks, r.works):
			return stillCooked
		case !isLong && r.lineDefects(0) > 0:
			return spoilt
		case r.isShort():
			return stillCooked
		case r.refutations(0) > 0:
			return spoilt
		case r.isCooked():
			return cookedAnew
		case !r.isUnsure:
			return untested
		}
	}
	return t.screenText(ctx, v)
}

// followed is the intended play of a twin, on the board of a version.
type followed struct {
	part  *problem.Part
	plays []intention.Play
}

// keptPlay reads the play as it would be written, and reports whether the version keeps it.
func (t *tester) keptPlay(ctx context.Context, v *Version) (twins []followed, isKept bool) {
	p := v.played()
	parts, err := p.Parts()
	if err != nil {
		return nil, false
	}
	text := v.text()
	for i := range parts {
		meant := v.plays[parts[i].Label]
		if meant == nil {
			continue
		}
		in, err := intention.Follow(ctx, t.ByCodex(ctx, p, &parts[i]), &parts[i], text)
		if err != nil || in.Faults != nil || in.Plays == nil || hasNewCaptures(in, meant) {
			return nil, false
		}
		twins = append(twins, followed{&parts[i], in.Plays})
	}
	return twins, true
}

// screenText follows the play, and then screens a study.
func (t *tester) screenText(ctx context.Context, v *Version) promise {
	twins, isKept := t.keptPlay(ctx, v)
	if !isKept {
		return spoilt
	}
	for _, twin := range twins {
		if t.Plain || twin.part.Stipulation.Study == problem.NoStudy {
			continue
		}
		for _, play := range twin.plays {
			own := slices.DeleteFunc(slices.Concat(v.cooks, t.learntFor(v)), func(c cook) bool {
				return c.twin != twin.part.Label || c.Duplex != play.Duplex
			})
			if found := t.screenStudy(ctx, twin.part, play, own); found != untested {
				return found
			}
		}
	}
	return untested
}

// screenStudy rests on short looks by the engine, and so may drop a version that a longer one would keep.
func (t *tester) screenStudy(ctx context.Context, part *problem.Part, play intention.Play, cooks []cook) promise {
	if !t.Judges(play.Opening) {
		return untested
	}
	trial, at := beginStudy(t.Studies, part, play)
	aim, hero := trial.Aim, trial.Hero
	trial.Expect(at, aim, hero)
	after := func(m *board.Move) (c study.Claim, legal bool) {
		if !game.Follow(at, m) {
			return c, false
		}
		defer at.Undo()
		c, err := trial.Decide(ctx, at)
		return c, err == nil
	}
	fails := func(c study.Claim) bool { return !c.Achieves(aim, hero) && !c.IsOpen(aim, hero) }
	key := &play.First[0].Move
	for _, trial.Effort = range []study.Effort{study.Glance, study.Brief} {
		for _, cook := range cooks {
			if m := &cook.Steps[0].Move; m.Compare(key) != 0 {
				if c, legal := after(m); legal && c.Achieves(aim, hero) {
					return stillCooked
				}
			}
		}
		if c, legal := after(key); legal && fails(c) {
			return spoilt
		}
		if at.ToMove() != hero {
			continue
		}
		others, _ := trial.Others(ctx, at, []game.Move{game.Code(at, key)}, nil)
		if len(play.First) == 1 && slices.ContainsFunc(others, func(a study.Answer) bool {
			return a.Achieves(aim, hero)
		}) {
			return stillCooked
		}
	}
	return untested
}

// hasNewCaptures reports whether an intended move now takes a unit, which would make it other play.
func hasNewCaptures(in *intention.Intention, meant []*problem.Node) bool {
	captures := 0
	for _, play := range in.Plays {
		captures += countCaptures(movesOf(play.First))
	}
	return captures > countCaptures(meant)
}

func countCaptures(moves []*problem.Node) (count int) {
	for _, m := range moves {
		if m.IsCapture() {
			count++
		}
		count += countCaptures(m.Next)
	}
	return count
}
