package study

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
)

// These are in centipawns.
const (
	// drift is the most by which a steady score changes from one search to the next.
	drift = 20
	// clearLead needs no second search, unless it speaks against the author.
	clearLead = 600
	// progress is the least by which a winning score must grow, and hopeless a lead that need not.
	progress, hopeless = 100, 2000
)

// question is a position for the engine.
type question struct {
	*Position
	// among holds the moves to search, or is nil for all.
	among  []game.Move
	effort Effort
	// intended is what the author says of it.
	intended outcome
}

// Best asks the engine for the best of some moves, or of all.
func (j *Judge) Best(
	ctx context.Context, p *Position, among []game.Move, effort Effort,
) (c Claim, best game.Move, err error) {
	j.turnTo(p)
	if known, ok := j.record.values[p.Key()]; ok && among == nil && known.Engine != "" {
		return known.Claim, known.Move, nil
	}
	o, err := j.consult(ctx, question{p, among, effort, j.record.intendedOffLine(p, among)})
	if err != nil {
		return c, 0, err
	}
	return o.claim(), o.best(), nil
}

// consult returns the engine's opinion, less what a score alone cannot show.
func (j *Judge) consult(ctx context.Context, q question) (opinion, error) {
	o, err := j.deepen(ctx, q)
	if err != nil || o.isMate() {
		return o, err
	}
	found := j.record.outcomeOf(o.claim())
	agrees := found != unclear && found == q.intended
	if winner := slowWinner(q.Position, o.line, !agrees); winner != 0 && !o.isWin() {
		o = o.widened(winner, winner, "in an ending that may take over fifty moves to win")
		found = j.record.outcomeOf(o.claim())
	}
	switch {
	case agrees || found == unclear:
		return o, nil
	case o.isWin() && j.record.outcomeOf(o.widened(0, 0, "").claim()) == unclear:
		return j.testProgress(ctx, q, o)
	case !o.isWin() && q.isFault(found):
		return j.testDraw(ctx, q, o)
	}
	return o, nil
}

// isFault reports whether an outcome speaks against the author. If he is silent, a solution needs as much care.
func (q question) isFault(found outcome) bool {
	return q.effort == Thorough && found != unclear && found != q.intended && (q.intended != unclear || found == works)
}

// deepen searches four times longer each time, until the score is steady. A fault gets the longest search,
// unless the lead is clear as well.
func (j *Judge) deepen(ctx context.Context, q question) (o opinion, err error) {
	var before opinion
	for part := int64(64); part >= 1; part /= 4 {
		before = o
		if o, err = j.analyse(ctx, q.Position, q.among, j.nodes(q.effort)/part); err != nil || o.isMate() {
			return o, err
		}
		found := j.record.outcomeOf(o.claim())
		isClear := o.isWin() && abs(o.lead) >= clearLead
		isSettled := part <= 4 && found == j.record.outcomeOf(before.claim()) && isSteady(before, o)
		switch {
		case found == unclear:
		case q.isFault(found):
			if isClear && (isSettled || abs(o.lead) >= hopeless) {
				return o, nil
			}
		case isClear || isSettled:
			return o, nil
		}
	}
	// A fault that only the last search shows may be gone in the next.
	if found := j.record.outcomeOf(o.claim()); q.intended != unclear && q.isFault(found) &&
		found != j.record.outcomeOf(before.claim()) {
		o = o.widened(before.least, before.most, "and still moving")
	}
	return o, nil
}

// isSteady allows a winning score to grow.
func isSteady(before, now opinion) bool {
	if now.isWin() {
		return (now.lead-before.lead)*now.least >= -drift
	}
	return abs(now.lead-before.lead) <= drift
}

// playOn follows the engine's own line, and searches again every few plies, until it is told to stop or the game ends.
func (j *Judge) playOn(
	ctx context.Context, q question, o opinion, searches int, stop func(later opinion) bool,
) error {
	const stride, part = 4, 32
	played := 0
	defer func() { q.takeBack(played) }()
	for range searches {
		for _, m := range o.line[:min(stride, len(o.line))] {
			q.Play(m)
			played++
		}
		if !q.CanMove() {
			end := proof(game.ChessResult(q.Game).Winner, "")
			stop(opinion{least: end.Least, most: end.Most, lead: mateLead * end.Least})
			return nil
		}
		var err error
		if o, err = j.analyse(ctx, q.Position, nil, j.nodes(q.effort)/part); err != nil || stop(o) {
			return err
		}
	}
	return nil
}

// testProgress keeps a win only if its score grows along its own line. In a fortress it stays as it is.
func (j *Judge) testProgress(ctx context.Context, q question, o opinion) (opinion, error) {
	const searches = 16
	lead := abs(o.lead)
	needed := min(lead+max(progress, lead/3), hopeless)
	if lead >= hopeless {
		return o, nil
	}
	grows := false
	err := j.playOn(ctx, q, o, searches, func(later opinion) bool {
		grows = later.lead*o.least >= needed
		isThrownAway := later.least != o.least && later.most != o.least
		return grows || isThrownAway
	})
	if !grows {
		o = o.widened(0, 0, "without progress")
	}
	return o, err
}

// testDraw keeps a draw only if it lasts along its own line.
func (j *Judge) testDraw(ctx context.Context, q question, o opinion) (opinion, error) {
	const searches = 6
	found := j.record.outcomeOf(o.claim())
	err := j.playOn(ctx, q, o, searches, func(later opinion) bool {
		if j.record.outcomeOf(later.claim()) == found {
			return false
		}
		o = o.widened(later.least, later.most, "but not to the end of its own line")
		return true
	})
	return o, err
}
