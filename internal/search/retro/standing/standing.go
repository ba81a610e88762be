// Package standing says of a position or a retraction in orthodox chess or Chess960 that it is possible, with a game;
// that it is impossible, with a reason; or that the question is open.
//
// It only puts the questions to packages legality, history and dead, and each costs at most their budgets.
package standing

import (
	"context"
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/history"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// Standing is what has been proved.
type Standing uint8

// The standings.
const (
	Open Standing = iota
	Possible
	Impossible
)

func (s Standing) String() string { return [...]string{"open", "possible", "impossible"}[s] }

// Finding is a standing with its proof.
type Finding struct {
	Standing Standing
	// Reason belongs to what is impossible, and Game to what is possible.
	Reason string
	Game   history.Game
}

// Judge answers the questions about one diagram, on one goroutine. When a context ends, all questions are open.
type Judge struct {
	// DeadRule applies the law that no move is played from a dead position.
	DeadRule bool
	// Nodes is the budget of the search for one game, and Attempts is how many such searches may still fail.
	Nodes, Attempts int
	// Games is how many more games may be found.
	Games int

	arrays   unmove.Arrays
	reasoner *legality.Reasoner
	games    map[unmove.Position]Finding
	lives    map[unmove.Position]Standing
}

// New returns a judge for games that start from one of the arrays. It seeks no game until it is given a budget.
func New(arrays unmove.Arrays) *Judge {
	return &Judge{
		arrays: arrays, reasoner: legality.New(arrays),
		games: map[unmove.Position]Finding{}, lives: map[unmove.Position]Standing{},
	}
}

// Reasoner returns the judge's own, for others who ask about the same positions on the same goroutine.
func (j *Judge) Reasoner() *legality.Reasoner { return j.reasoner }

// BeThorough lets the reasoner spend seconds. It comes before the first question.
func (j *Judge) BeThorough() { j.reasoner.BeThorough() }

// fault says why no game leads to a position, if the reasoner knows. It ignores the dead rule.
func (j *Judge) fault(ctx context.Context, p *unmove.Position) string {
	if fault := j.reasoner.Examine(ctx, p); fault != (legality.Fault{}) {
		return fault.String()
	}
	// The reasoner takes no move back where both sides look free, though a pin may leave one of them none.
	if j.isStart(p) || slices.ContainsFunc(p.Unmoves(j.arrays, nil), func(u unmove.Unmove) bool {
		before := p.Before(u)
		return j.reasoner.Examine(ctx, &before) == (legality.Fault{})
	}) {
		return ""
	}
	return legality.Closed.String()
}

// find seeks a game that leads to a position. It ignores the dead rule.
func (j *Judge) find(ctx context.Context, p *unmove.Position) Finding {
	f, isKnown := j.games[*p]
	if isKnown || j.Attempts <= 0 || j.Games <= 0 {
		return f
	}
	if game, found := history.Find(ctx, p, j.arrays, j.Nodes); found {
		f = Finding{Standing: Possible, Game: game}
		j.Games--
	} else {
		j.Attempts--
	}
	j.games[*p] = f
	return f
}

func (j *Judge) isStart(p *unmove.Position) bool {
	return p.ToMove == board.White && p.Stepped == 0 &&
		slices.ContainsFunc(j.arrays, func(a unmove.Array) bool { return a.Start().Units == p.Units })
}

// Refute says why a position is impossible, or is empty.
func (j *Judge) Refute(ctx context.Context, p *unmove.Position) string {
	if reason := j.fault(ctx, p); reason != "" || j.isStart(p) || j.life(ctx, p) == Possible {
		return reason
	}
	for range j.LastMoves(ctx, p) {
		return ""
	}
	return "dead position: " + p.ToMove.Other().String() + " has no last move from a position in which a mate was " +
		"still possible"
}

// Position judges a position.
func (j *Judge) Position(ctx context.Context, p *unmove.Position) Finding {
	if reason := j.Refute(ctx, p); reason != "" {
		return Finding{Standing: Impossible, Reason: reason}
	}
	if j.life(ctx, p) == Possible {
		return j.find(ctx, p)
	}
	return j.After(ctx, p, func(board.Move) bool { return true })
}

// LastMoves yields those that are not proved impossible.
func (j *Judge) LastMoves(ctx context.Context, p *unmove.Position) iter.Seq[board.Move] {
	return func(yield func(board.Move) bool) {
		for _, u := range p.Unmoves(j.arrays, nil) {
			m := u.Move(p.ToMove.Other())
			_, ok := j.Origin(ctx, p, []board.Move{m})
			if ok && !yield(m) {
				return
			}
		}
	}
}

// After judges whether the last move can be one of those that suit.
func (j *Judge) After(ctx context.Context, p *unmove.Position, suits func(board.Move) bool) Finding {
	best := Finding{Standing: Impossible, Reason: "no retraction: no such last move is possible"}
	for m := range j.LastMoves(ctx, p) {
		if !suits(m) {
			continue
		}
		if best = j.Line(ctx, p, []board.Move{m}, 0); best.Standing == Possible || j.Attempts <= 0 {
			break
		}
	}
	return best
}

// Origin returns the position before some retractions, the last move first. It fails if that is proved impossible.
func (j *Judge) Origin(ctx context.Context, p *unmove.Position, retracted []board.Move) (unmove.Position, bool) {
	for origin := range j.origins(ctx, p, retracted) {
		return origin, true
	}
	return *p, false
}

// Line judges some retractions, the last move first, before which some kings and rooks had never moved.
// Its game ends with those moves.
func (j *Judge) Line(ctx context.Context, p *unmove.Position, retracted []board.Move, unmoved uint64) Finding {
	f := Finding{Standing: Impossible, Reason: "no retraction: the position before is impossible"}
	for origin, isAlive := range j.origins(ctx, p, retracted) {
		origin.Unmoved |= unmoved
		if j.fault(ctx, &origin) != "" {
			continue
		}
		f = Finding{}
		if !isAlive {
			continue
		}
		if f = j.find(ctx, &origin); f.Standing == Possible {
			played := slices.Clone(retracted)
			slices.Reverse(played)
			f.Game.Moves = slices.Concat(f.Game.Moves, played)
			break
		}
	}
	return f
}

// origins yields the position before some retractions unless it is refuted, and whether the dead rule surely allows
// them. Where that depends on the rights before the last move, there is a position for each set of rights.
func (j *Judge) origins(
	ctx context.Context, p *unmove.Position, retracted []board.Move,
) iter.Seq2[unmove.Position, bool] {
	return func(yield func(unmove.Position, bool) bool) {
		before, ok := j.back(ctx, *p, retracted[:1])
		if !ok {
			return
		}
		// Whatever leads to a living position is alive, so only the last move can break the rule.
		for living, isAlive := range j.living(ctx, p, &before) {
			origin, ok := j.back(ctx, living, retracted[1:])
			if ok && !yield(origin, isAlive) {
				return
			}
		}
	}
}

// back takes moves back. It fails if one cannot have been played, or if a position on the way is refuted.
func (j *Judge) back(ctx context.Context, p unmove.Position, retracted []board.Move) (unmove.Position, bool) {
	for i := range retracted {
		all := p.Unmoves(j.arrays, nil)
		found := slices.IndexFunc(all, func(u unmove.Unmove) bool { return isMove(u, &retracted[i]) })
		if found < 0 {
			return p, false
		}
		p = p.Before(all[found])
		if j.fault(ctx, &p) != "" {
			return p, false
		}
	}
	return p, true
}

func isMove(u unmove.Unmove, m *board.Move) bool {
	own := u.Move(m.Piece.Side)
	return own.From == m.From && own.To == m.To && own.Piece.Kind == m.Piece.Kind && own.Castles == m.Castles &&
		own.Captured.Kind == m.Captured.Kind && (!m.IsCapture() || own.CapturedOn == m.CapturedOn) &&
		(!m.Castles || own.RookFrom == m.RookFrom)
}
