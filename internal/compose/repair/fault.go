package repair

import (
	"context"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// unplayable is the number of defects of a position in which play cannot begin.
const unplayable = 1 << 30

// mostCooks is how many of a setting are replayed on those with a unit more.
const mostCooks = 40

// faults are what is known to be wrong with a setting.
type faults struct {
	// defects counts those of the intended play. Cooks are sought only if there are none.
	defects int
	cooks   []cook
}

func isPlayable(p *problem.Problem) bool {
	parts, err := p.Parts()
	return err == nil && !slices.ContainsFunc(parts, func(part problem.Part) bool {
		_, err := compile.TwinOf(p, &part)
		return err != nil
	})
}

// kingless returns a version that may be played before its kings are placed.
func (v *Version) kingless() *Version {
	other := *v
	other.Problem = new(*v.Problem)
	for side := board.White; side <= board.Black; side++ {
		other.Problem.Options.NoKing[side] = v.Problem.Options.NoKing[side] || lacks(v.Problem, side)
	}
	return &other
}

// follow gives a version the play of a text. It counts as defects the moves and the victims that are missing.
func (t *tester) follow(ctx context.Context, v *Version, text intention.Text) (defects int) {
	v.plays = map[string][]*problem.Node{}
	parts, err := v.Problem.Parts()
	if err != nil {
		return unplayable
	}
	for i := range parts {
		in, err := intention.Follow(ctx, t.ByCodex(ctx, v.Problem, &parts[i]), &parts[i], text)
		if err != nil {
			return unplayable
		}
		v.adopt(parts[i].Label, in)
		for _, fault := range in.Faults {
			defects += 2 * lostMove * countWritten(fault.Node)
		}
		for _, phase := range in.Phases {
			if phase.Purpose == intention.Solution {
				defects += lostMove * missingVictims(in, phase.First)
			}
		}
		if in.Plays == nil && in.Faults == nil && len(text.Firsts(parts[i].Label)) > 0 {
			return unplayable
		}
	}
	return min(defects, unplayable)
}

func countWritten(n *intention.Node) int {
	count := 1
	for _, next := range n.Next {
		count += countWritten(next)
	}
	return count
}

// missingVictims counts the moves that are written as captures, and take nothing.
func missingVictims(in *intention.Intention, moves []*problem.Node) (count int) {
	for _, m := range moves {
		source := in.Source[m]
		if source != nil && !m.IsCapture() && !m.Random && len(source.Texts) == 1 &&
			strings.ContainsAny(source.Texts[0], "x*:") {
			count++
		}
		// The answer to several moves need not capture after each.
		if m.Mark != problem.Try && !m.Random && !m.Listed {
			count += missingVictims(in, m.Next)
		}
	}
	return count
}

// defects counts those of the intended play in a setting, until there are more than enough.
func (c *composer) defects(ctx context.Context, t *tester, v *Version, enough int) int {
	if c.text != nil {
		if defects := t.follow(ctx, v, *c.text); defects > 0 {
			return defects
		}
	}
	if len(v.plays) == 0 && !isPlayable(v.Problem) {
		return unplayable
	}
	r := t.replay(ctx, v)
	defer r.close()
	return r.defects(enough)
}

// faultsOf finds the faults of a setting, in a way that does not depend on what a thread has learnt.
func (c *composer) faultsOf(ctx context.Context, t *tester, v *Version) (f faults) {
	if f.defects = c.defects(ctx, t, v, unplayable); f.defects > 0 || len(v.plays) == 0 {
		return f
	}
	r := t.replay(ctx, v)
	defer r.close()
	if f.cooks = r.unintended(mostCooks); f.cooks == nil {
		checker := t.Checker
		checker.ManyCooks = true
		results := checker.Check(ctx, v.Problem, check.Intent{Text: v.text(), Count: t.count})
		f.cooks = cooksOf(&results[len(results)-1])
	}
	return f
}

// run does a job. It emits the settings that are sound, or worth another unit.
func (c *composer) run(ctx context.Context, t *tester, j *job, isLast bool, emit func(outcome)) {
	v := c.versionOf(j.setting)
	if j.units == nil {
		emit(c.tryFirst(ctx, t, j.setting, v, isLast))
		return
	}
	var known faults
	if !t.Plain {
		known = c.faultsOf(ctx, t, v)
	}
	d, tried := &v.Problem.Diagram, 0
	for i, unit := range j.units {
		for sq := range board.Square(d.Size()) {
			index := i*board.MaxSquares + int(sq)
			if !d.At(sq).IsEmpty() || !mayStand(d, unit, sq) || poll.Err(ctx) != nil {
				continue
			}
			s := j.candidate(index)
			child := c.versionOf(s)
			if !c.allows(s, child) {
				continue
			}
			tried++
			o := c.try(ctx, t, child, known, isLast || c.isFull(s))
			if o.Promise == sound || o.Promise == unclear || o.Faults > 0 {
				o.Index, o.Tried, tried = index, tried, 0
				emit(o)
			}
		}
	}
	emit(outcome{Tried: tried})
}

func (c *composer) isFull(s setting) bool { return len(s.added) == len(c.kings)+c.mostAdded() }

// allows reports whether the units of a setting are to be had, and are light enough.
func (c *composer) allows(s setting, v *Version) bool {
	lifted := slices.Clone(c.lifted)
	for _, unit := range s.added[len(c.kings):] {
		if i := slices.Index(lifted, unit.Piece); i >= 0 {
			lifted = slices.Delete(lifted, i, i+1)
		} else if !slices.Contains(c.Box, unit.Piece) {
			return false
		}
	}
	if exceeds(surplus(&v.Problem.Diagram), c.surplus) {
		return false
	}
	missing := len(c.kings) - countKings(c.lifted)
	return !c.Lighter || v.Units()-missing < c.original.Units() || v.weight() < c.original.weight()
}

// tryFirst tests a setting that has got only its kings. One that loses more of the play than its base is dropped.
func (c *composer) tryFirst(ctx context.Context, t *tester, s setting, v *Version, isLast bool) (o outcome) {
	if !c.allows(s, v) {
		return o
	}
	isLast = isLast || c.isFull(s)
	o = c.try(ctx, t, v, faults{defects: (s.base.lost + 1) * lostMove}, isLast)
	if o.Faults > 0 && !t.Plain {
		found := c.faultsOf(ctx, t, v)
		o.Faults = 1 + found.defects + len(found.cooks)
	}
	o.Tried = 1
	return o
}

// try tests a setting whose parent has known faults. Unless it is the last of its line, it is worth another unit if it
// has met the first of those, or under -plain in any case. That loses the settings in which two units meet a fault only
// together, as the summary says. All else that is dropped here would fail the full test too.
func (c *composer) try(ctx context.Context, t *tester, v *Version, known faults, isLast bool) (o outcome) {
	left := 0
	switch {
	case t.Plain && (c.text != nil && t.follow(ctx, v, *c.text) > 0 || !isPlayable(v.Problem)):
	case t.Plain:
		o = c.test(ctx, t, v)
	default:
		var isWorth bool
		if left, isWorth = c.faultsLeft(ctx, t, v, known, isLast); !isWorth {
			return o
		}
		if left == 0 {
			o = c.test(ctx, t, v)
		}
	}
	if !isLast && o.Promise != sound && o.Promise != unclear {
		o.Faults = 1 + left
	}
	return o
}

// faultsLeft replays the faults of its parent on a setting, and the intended play. It counts those that it has.
func (c *composer) faultsLeft(
	ctx context.Context, t *tester, v *Version, known faults, isLast bool,
) (left int, isWorth bool) {
	if c.text != nil {
		if left = t.follow(ctx, v, *c.text); left > 0 {
			return left, !isLast && left < known.defects
		}
	}
	if len(v.plays) == 0 {
		return 0, isPlayable(v.Problem)
	}
	r := t.replay(ctx, v)
	defer r.close()
	if len(known.cooks) > 0 && r.works(known.cooks[0]) || r.err != nil {
		return 0, false
	}
	others := known.cooks[min(1, len(known.cooks)):]
	if isLast {
		return 0, !slices.ContainsFunc(others, r.works) && r.defects(0) == 0
	}
	enough := lostMove - 1
	if known.defects > 0 {
		enough = known.defects - 1
	}
	if left = r.defects(enough); left > enough {
		return left, false
	}
	for _, other := range others {
		if r.works(other) {
			left++
		}
	}
	return left, true
}

// test is the full one, with the promoted force and the themes.
func (c *composer) test(ctx context.Context, t *tester, v *Version) outcome {
	if !t.Plain {
		r := t.replay(ctx, v)
		defer r.close()
		if r.isShort() || r.isCooked() {
			return outcome{Promise: cookedAnew}
		}
	}
	if t.screenText(ctx, v) != untested {
		return outcome{Promise: spoilt}
	}
	o := t.test(ctx, v, 0)
	if o.Promise != sound {
		return o
	}
	if c.Themes != nil {
		checker := t.Checker
		checker.Themes = true
		o.Results = checker.Check(ctx, v.Problem, check.Intent{Text: v.text(), Count: t.count})
	}
	if !c.Themes.IsMet(check.ThemesOf(o.Results)) || c.gainsPromotedForce(v) {
		return outcome{Promise: cookedAnew}
	}
	return o
}

// gainsPromotedForce reports whether retro analysis finds promoted force in a setting that it does not find in the
// scheme with the same kings.
func (c *composer) gainsPromotedForce(v *Version) bool {
	found := promotedIn(v.Problem)
	if !exceeds(found, c.promoted) {
		return false
	}
	scheme := *c.original.Problem
	for _, king := range c.kings {
		if at := v.Problem.Diagram.Find(king); scheme.Diagram.Find(king) == nil && scheme.Diagram.At(at[0]).IsEmpty() {
			scheme.Diagram.Put(at[0], king)
		}
	}
	return exceeds(found, promotedIn(&scheme))
}
