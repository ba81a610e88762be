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
	}
	if agrees || j.isUnclear(o) || abs(o.lead) >= hopeless {
		return o, nil
	}
	if fortress := o.widened(0, 0, "without progress"); o.isWin() && j.isUnclear(fortress) {
		if grows, err := j.makesProgress(ctx, q, o); !grows {
			return fortress, err
		}
	}
	if q.isFault(found) {
		o, err = j.testOwnLine(ctx, q, o)
		j.record.hasFault = j.record.hasFault || q.intended != unclear && !j.isUnclear(o)
	}
	return o, err
}

func (j *Judge) isUnclear(o opinion) bool { return j.record.outcomeOf(o.claim()) == unclear }

// decidesVerdict reports whether an outcome would be the first fault of a written line, and so is worth more time.
func (j *Judge) decidesVerdict(q question, found outcome) bool {
	return q.intended != unclear && q.isFault(found) && !j.record.hasFault
}

// isFault reports whether an outcome speaks against the author. If he is silent, a solution needs as much care.
func (q question) isFault(found outcome) bool {
	return q.effort == Thorough && found != unclear && found != q.intended && (q.intended != unclear || found == works)
}

// deepen searches four times longer each time, until the score is steady. A fault gets the full time unless the lead is
// clear, and the first one four times that.
func (j *Judge) deepen(ctx context.Context, q question) (o opinion, err error) {
	const shortest, quarter, full, longest = 1, 16, 64, 256
	for share := int64(shortest); ; share *= 4 {
		before := o
		if o, err = j.analyse(ctx, q.Position, q.among, j.nodes(q.effort)*share/full); err != nil || o.isMate() {
			return o, err
		}
		found := j.record.outcomeOf(o.claim())
		isKept := found == j.record.outcomeOf(before.claim())
		isClear := o.isWin() && abs(o.lead) >= clearLead
		isSettled := found != unclear && share >= quarter && isKept && isSteady(before, o)
		switch {
		case o.isWin() && abs(o.lead) >= hopeless:
		case !q.isFault(found):
			if !isClear && !isSettled && share < full {
				continue
			}
		case j.decidesVerdict(q, found) && share < longest, share < full && (!isClear || !isSettled):
			continue
		case !isKept && q.intended != unclear:
			// A fault that only the last search shows may be gone in the next.
			o = o.widened(before.least, before.most, "and still moving")
		}
		return o, nil
	}
}

// isSteady allows a winning score to grow.
func isSteady(before, now opinion) bool {
	if now.isWin() {
		return (now.lead-before.lead)*now.least >= -drift
	}
	return abs(now.lead-before.lead) <= drift
}

// playout is so many searches, each after so many plies and with that part of the engine's time.
type playout struct {
	searches, plies int
	part            int64
}

// playOn follows the engine's own line, until it is told to stop or the game ends.
func (j *Judge) playOn(ctx context.Context, q question, o opinion, how playout, stop func(later opinion) bool) error {
	played := 0
	defer func() { q.takeBack(played) }()
	for range how.searches {
		for _, m := range o.line[:min(how.plies, len(o.line))] {
			q.Play(m)
			played++
		}
		if !q.CanMove() {
			end := proof(game.ChessResult(q.Game).Winner, "")
			stop(opinion{least: end.Least, most: end.Most, lead: mateLead * end.Least})
			return nil
		}
		var err error
		if o, err = j.analyse(ctx, q.Position, nil, j.nodes(q.effort)/how.part); err != nil || stop(o) {
			return err
		}
	}
	return nil
}

// makesProgress reports whether a winning score grows along its own line. In a fortress it stays as it is.
func (j *Judge) makesProgress(ctx context.Context, q question, o opinion) (grows bool, err error) {
	lead := abs(o.lead)
	needed := min(lead+max(progress, lead/3), hopeless)
	err = j.playOn(ctx, q, o, playout{searches: 16, plies: 4, part: 32}, func(later opinion) bool {
		grows = later.lead*o.least >= needed
		isThrownAway := later.least != o.least && later.most != o.least
		return grows || isThrownAway
	})
	return grows, err
}

// testOwnLine keeps an outcome only if it lasts along its own line, from where the engine sees further.
func (j *Judge) testOwnLine(ctx context.Context, q question, o opinion) (opinion, error) {
	found := j.record.outcomeOf(o.claim())
	how := playout{searches: 6, plies: 4, part: 32}
	if j.decidesVerdict(q, found) {
		how = playout{searches: 6, plies: 3, part: 3}
	}
	err := j.playOn(ctx, q, o, how, func(later opinion) bool {
		if j.record.outcomeOf(later.claim()) == found {
			return later.isWin() && abs(later.lead) >= hopeless
		}
		o = o.widened(later.least, later.most, "but not to the end of its own line")
		return true
	})
	return o, err
}
