package solve

import (
	"context"
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/retro/standing"
)

// fairyGamePositions is the budget of the forward search for one game under a condition.
const fairyGamePositions = 40_000

// fairyJudge gives retractions their standing under a condition, or with fairy units.
type fairyJudge struct {
	examiner *retro.Examiner
	part     *problem.Part
	options  *problem.Options
	// positions is the budget for a game. So many attempts may still fail, and so many more games be found.
	positions, attempts, games int
}

func newFairyJudge(part *problem.Part, o *problem.Options) *fairyJudge {
	j := &fairyJudge{part: part, options: o, positions: fairyGamePositions, attempts: gameAttempts, games: mostGames}
	if o.RetroGames {
		j.positions, j.attempts, j.games = gamesFactor*fairyGamePositions, gamesFactor*gameAttempts, math.MaxInt
	}
	return j
}

// line judges some retractions, the last move first. A game must end with those moves. If forward play follows, the
// game must allow its first move, and bear out the rights that the conventions give it.
func (j *fairyJudge) line(
	ctx context.Context, retracted, forward []problem.Step,
) (found standing.Standing, text string) {
	possible := j.examiner.Before(new(fairy.RetroConstraints), retracted, func(later *fairy.RetroConstraints) {
		origin := j.origin()
		if len(forward) > 0 {
			j.grantRights(origin, later)
		}
		if steps, ok := j.find(ctx, origin, later, retracted, forward); ok {
			found, text = standing.Possible, popeye.GameText(board.Orthodox, steps)
		}
	})
	if !possible {
		return standing.Impossible, ""
	}
	return found, text
}

// openRights names the rights that the conventions give before some retractions, unless a game bears them out.
func (j *fairyJudge) openRights(ctx context.Context, retracted []problem.Step) (rights []string) {
	j.examiner.Before(new(fairy.RetroConstraints), retracted, func(later *fairy.RetroConstraints) {
		origin := j.origin()
		assumed := j.grantRights(origin, later)
		if assumed == nil {
			return
		}
		if _, ok := j.find(ctx, origin, later, retracted, nil); !ok {
			rights = assumed
		}
	})
	return rights
}

// origin returns the examiner's position, without any right.
func (j *fairyJudge) origin() *Stated {
	e := j.examiner
	s := &board.Setup{Diagram: board.Diagram{Geometry: board.Orthodox}, ToMove: e.ToMove()}
	for sq := range e.Units().All() {
		s.Put(sq, e.At(sq))
	}
	return &Stated{Setup: s}
}

// grantRights states and names the conventions: each castling that the position shows is allowed, and no capture
// en passant unless the last move is sure.
func (j *fairyJudge) grantRights(origin *Stated, later *fairy.RetroConstraints) (rights []string) {
	e := j.examiner
	origin.Castling = compile.SetupOf(&origin.Diagram, j.part.Conditions, j.options, origin.ToMove).Castling
	eachCastling(15, func(side board.Side, wing board.Wing) {
		if origin.Castling.Allows(side, wing) {
			rights = append(rights, castlingText(side, wing))
		}
	})
	if !e.AfterAnyLast(later, func() bool { return mayTakeEnPassant(e.Game) }) {
		return rights
	}
	if _, isSure := e.OnlyLastMove(*later, 1); !isSure {
		origin.DeniesEnPassant, rights = true, append(rights, "the last move need not be a double step")
	}
	return rights
}

// find seeks a game through the origin, in which the examiner stands, and charges it to the budget.
func (j *fairyJudge) find(
	ctx context.Context, origin *Stated, later *fairy.RetroConstraints, retracted, forward []problem.Step,
) (steps []problem.Step, ok bool) {
	if j.attempts <= 0 || j.games <= 0 {
		return nil, false
	}
	e, r := j.examiner, compile.GameRules(j.part.Conditions)
	if !compile.AllOrthodox(&j.part.Diagram) || !compile.AllOrthodox(&origin.Diagram) {
		return nil, false // the array is not known
	}
	r.Target = &origin.Diagram
	start, rights := startOf(r), fairy.Demanding(&origin.Castling, nil)
	g := estimatorOf(r, start, &origin.Diagram)
	if g == nil {
		return nil, false
	}
	played := movesOf(retracted)
	slices.Reverse(played)
	end := &Stated{Setup: &board.Setup{Diagram: j.part.Diagram, ToMove: retracted[0].Side.Other()}}
	witness := bound.Witness{
		Diagram: &origin.Diagram, Positions: j.positions,
		Allowed: func(m *board.Move) bool { return !e.HasUnmoved(later, m.From) && !e.HasUnmoved(&rights, m.From) },
		Suits: func(moves []board.Move) bool {
			if stepsTo(r, origin, start, moves) == nil || !isGame(r, start, slices.Concat(moves, played)) {
				return false
			}
			if len(forward) > 0 && forward[0].Side == origin.ToMove &&
				!isGame(r, start, slices.Concat(moves, movesOf(forward[:1]))) {
				return false
			}
			steps = stepsTo(r, end, start, slices.Concat(moves, played))
			return steps != nil
		},
	}
	if !witness.Find(ctx, g) {
		j.attempts--
		return nil, false
	}
	j.games--
	return steps, true
}

// isGame reports whether some moves are legal by the reference rules.
func isGame(r *compile.Rules, start *board.Setup, moves []board.Move) bool {
	g := r.NewGame(start, true)
	for i := range moves {
		if !game.Follow(g, &moves[i]) {
			return false
		}
	}
	return true
}
