package study

import (
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// outcome says whether the hero gets what he needs.
type outcome int

const (
	fails outcome = iota - 1
	unclear
	works
)

// record is what the judge knows of the study in hand.
type record struct {
	// start is its FEN.
	start string
	// aim is NoStudy if the judge has not been told.
	aim  problem.Study
	hero board.Side
	// values holds the positions after the hero's moves in the author's line, each with the best defence.
	values map[game.Key]Answer
	// hasFault says that a score against the author has passed its tests.
	hasFault bool
}

// Forget drops what the judge and its engine have learnt, so that no verdict depends on the studies before it.
func (j *Judge) Forget() {
	j.record = record{}
	if j.engine != nil {
		j.engine.NewGame()
	}
}

func (j *Judge) turnTo(p *Position) {
	if start := fenOf(p.start); start != j.record.start {
		j.Forget()
		j.record.start = start
	}
}

// Expect tells the judge the stipulation, so that the engine spends no time on what makes no difference to it.
func (j *Judge) Expect(p *Position, aim problem.Study, hero board.Side) {
	if j.record.aim != problem.NoStudy && (j.record.aim != aim || j.record.hero != hero) {
		j.Forget()
	}
	j.turnTo(p)
	j.record.aim, j.record.hero = aim, hero
}

// outcomeOf takes any single result to work, if the aim is not known.
func (r *record) outcomeOf(c Claim) outcome {
	switch {
	case r.aim == problem.NoStudy && c.Least == c.Most:
		return works
	case r.aim == problem.NoStudy || c.IsOpen(r.aim, r.hero):
		return unclear
	case c.Achieves(r.aim, r.hero):
		return works
	}
	return fails
}

// intendedOffLine is what the author implies of play that is not in his line: whoever has left it has erred.
func (r *record) intendedOffLine(p *Position, among []game.Move) outcome {
	switch {
	case r.values == nil:
		return unclear
	case among == nil && p.ToMove() == r.hero:
		return works
	}
	return fails
}

// Learn values the position after a move of the hero in the author's line. The later ones must come first, so that
// both the record and the engine's hash table know the end of the line.
func (t Trial) Learn(ctx context.Context, p *Position) error {
	t.Expect(p, t.Aim, t.Hero)
	if _, known := t.record.values[p.Key()]; known || t.program() == "" {
		return nil
	}
	c, known, err := t.Prove(ctx, p, nil)
	value := Answer{Claim: c}
	if !known && err == nil {
		value, err = t.bestDefence(ctx, p)
	}
	if err != nil {
		return err
	}
	if t.record.values == nil {
		t.record.values = map[game.Key]Answer{}
	}
	t.record.values[p.Key()] = value
	return nil
}

// bestDefence trusts the record above the engine, which sees less far.
func (t Trial) bestDefence(ctx context.Context, p *Position) (Answer, error) {
	var answered []Answer
	var rest []game.Move
	for _, m := range p.Moves(nil) {
		p.Play(m)
		if c, ok := t.rejoins(p); ok {
			answered = append(answered, Answer{m, c})
		} else {
			rest = append(rest, m)
		}
		p.Undo()
	}
	// The search of all moves comes first, as it leaves the position's true score in the hash table.
	o, err := t.consult(ctx, question{p, nil, t.Effort, works})
	if err != nil || t.record.outcomeOf(o.claim()) == works || o.isMate() {
		return Answer{o.best(), o.claim()}, err
	}
	if rest != nil {
		if !slices.Contains(rest, o.best()) {
			if o, err = t.consult(ctx, question{p, rest, t.Effort, works}); err != nil {
				return Answer{}, err
			}
		}
		o = t.allowForTransposition(p, o)
		answered = append(answered, Answer{o.best(), o.claim()})
	}
	worst := slices.MinFunc(answered, func(a, b Answer) int {
		return int(t.record.outcomeOf(a.Claim) - t.record.outcomeOf(b.Claim))
	})
	if worst.Engine == "" {
		// One proved continuation is no proof of the whole.
		o.least, o.most, o.score = worst.Least, worst.Most, "the line leads to a proved result"
		worst.Claim = o.claim()
	}
	return worst, nil
}

// rejoins returns the value of the hero's best move into the author's line, if he has one that does not fail.
func (t Trial) rejoins(p *Position) (best Claim, found bool) {
	for _, m := range p.Moves(nil) {
		p.Play(m)
		value, known := t.record.values[p.Key()]
		p.Undo()
		if result := t.record.outcomeOf(value.Claim); known && (result == works || result == unclear && !found) {
			best, found = value.Claim, true
		}
	}
	return best, found
}

// allowForTransposition doubts a refutation in the course of which the hero can get back into the author's line.
func (t Trial) allowForTransposition(p *Position, o opinion) opinion {
	p.reaches(o.line, func(int) bool {
		c, found := t.rejoins(p)
		if found && t.record.outcomeOf(o.claim()) == fails && !o.isMate() {
			o = o.widened(c.Least, c.Most, "but play can return to the author's line")
		}
		return found
	})
	return o
}

// otherByEngine returns the best of some moves of the hero, if it works or may. It passes over a win in which the
// engine's own line comes back to a position that has been passed, as that only loses time.
func (t Trial) otherByEngine(
	ctx context.Context, p *Position, among []game.Move, passed []game.Key,
) (other Answer, found bool, err error) {
	t.Expect(p, t.Aim, t.Hero)
	for len(among) > 0 {
		o, err := t.consult(ctx, question{p, among, t.Effort, t.record.intendedOffLine(p, among)})
		if err != nil || o.best() == 0 || t.record.outcomeOf(o.claim()) == fails {
			return other, false, err
		}
		if t.Aim != problem.ToWin || !p.reaches(o.line, func(int) bool { return slices.Contains(passed, p.Key()) }) {
			return Answer{o.best(), o.claim()}, true, nil
		}
		among = slices.DeleteFunc(among, func(m game.Move) bool { return m == o.best() })
	}
	return other, false, nil
}
