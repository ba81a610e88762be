package solve

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/retro/standing"
)

// lineJudge is the retro.Judge of a help retractor or a last-move problem.
type lineJudge struct {
	mu sync.Mutex
	grounds
	ctx context.Context
	// judge is nil under a fairy condition, where byRules takes its place.
	judge    *standing.Judge
	byRules  *fairyJudge
	diagram  unmove.Position
	notation popeye.Notation
	// claimed holds the claims that are among the grounds.
	claimed map[string]bool
}

func newLineJudge(ctx context.Context, p *problem.Problem, part *problem.Part) *lineJudge {
	l := &lineJudge{
		grounds: grounds{conditions: part.Conditions, showsGames: p.Options.RetroGames}, ctx: ctx,
		notation: popeye.NotationOf(p, problem.English), claimed: map[string]bool{},
	}
	l.judge, l.diagram = judgeOf(part.Conditions, &board.Setup{Diagram: part.Diagram}, l.showsGames)
	l.byRules = newFairyJudge(part, &p.Options)
	return l
}

// refute says why the diagram is impossible with the examiner's side to move, or is empty. The lines that follow are
// for that side.
func (l *lineJudge) refute(e *retro.Examiner) string {
	if l.judge == nil {
		l.byRules.examiner = e.Copy()
		return ""
	}
	l.diagram.ToMove = e.ToMove()
	return l.judge.Refute(l.ctx, &l.diagram)
}

func movesOf(steps []problem.Step) (moves []board.Move) {
	for _, step := range steps {
		moves = append(moves, step.Move)
	}
	return moves
}

// claim notes some retractions, and the rights before them, among the grounds.
func (l *lineJudge) claim(retracted []problem.Step, rights []string, f standing.Finding) {
	if text := l.claimText(retracted, rights); !l.claimed[text] {
		l.claimed[text] = true
		l.add(text, f)
	}
}

func (l *lineJudge) claimText(retracted []problem.Step, rights []string) string {
	text := popeye.LineText(l.notation, &problem.Line{Steps: retracted}, nil)
	if rights != nil {
		text += ", and before that " + strings.Join(rights, ", ")
	}
	return text
}

// admitsByRules is Admits under a fairy condition.
func (l *lineJudge) admitsByRules(retracted, forward []problem.Step, rights []string) bool {
	found, game := l.byRules.line(l.ctx, retracted, forward)
	switch text := l.claimText(retracted, rights); {
	case found == standing.Open:
		l.claim(retracted, rights, standing.Finding{})
	case found == standing.Possible && l.showsGames:
		if proof := (problem.Proof{Claim: text, Game: game}); !slices.Contains(l.proofs, proof) {
			l.proofs = append(l.proofs, proof)
		}
	}
	return found != standing.Impossible
}

// Admits implements retro.Judge. The castlings of the forward play must be possible too.
func (l *lineJudge) Admits(line problem.Line) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	var retracted []problem.Step
	var unmoved uint64
	var rights []string
	for _, step := range line.Steps {
		switch {
		case step.Retracted:
			retracted = append(retracted, step)
		case step.Castles:
			unmoved |= bitboard.Of(step.From) | bitboard.Of(step.RookFrom)
			rights = append(rights, castlingText(step.Side, step.Wing))
		}
	}
	forward := line.Steps[len(retracted):]
	if l.judge == nil {
		return l.admitsByRules(retracted, forward, rights)
	}
	if l.playsOn(retracted, forward) {
		return false
	}
	f := l.judge.Line(l.ctx, &l.diagram, movesOf(retracted), unmoved)
	if f.Standing != standing.Impossible {
		l.claim(retracted, rights, f)
	}
	return f.Standing != standing.Impossible
}

// origin is the position before some retractions, with what is proved of its rights.
type origin struct {
	unmove.Position
	// castlings are not refuted, and moved holds the rooks of those that are.
	castlings []standing.Castling
	moved     uint64
	// steppers are the pawns whose double step may have been last, and forced is the one whose step must have been.
	steppers, forced uint64
}

func (l *lineJudge) originOf(retracted []problem.Step) (o origin, possible bool) {
	if l.judge == nil {
		return o, false
	}
	if o.Position, possible = l.judge.Origin(l.ctx, &l.diagram, movesOf(retracted)); !possible {
		return o, false
	}
	for _, c := range l.judge.Castlings(&o.Position) {
		with := o.Position
		with.Unmoved |= c.Units
		if l.judge.Refute(l.ctx, &with) == "" {
			o.castlings = append(o.castlings, c)
		} else {
			o.moved |= c.Units & o.Of(c.Side, board.Rook)
		}
	}
	o.steppers = standing.Steppers(&o.Position)
	if o.steppers == 0 {
		return o, true
	}
	lasts := slices.Collect(l.judge.LastMoves(l.ctx, &o.Position))
	var stepped uint64
	for _, m := range lasts {
		if standing.IsDoubleStep(m, o.steppers) {
			stepped |= bitboard.Of(m.To)
		}
	}
	o.steppers = stepped
	if len(lasts) == 1 {
		o.steppers, o.forced = 0, stepped
	}
	return o, true
}

// Rights implements retro.Judge.
func (l *lineJudge) Rights(retracted []problem.Step) (moved, stepped uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	o, _ := l.originOf(retracted)
	return o.moved, o.forced
}

// Assume implements retro.Judge.
func (l *lineJudge) Assume(retracted []problem.Step) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.judge == nil {
		if rights := l.byRules.openRights(l.ctx, retracted); rights != nil {
			l.claim(retracted, rights, standing.Finding{})
		}
		return
	}
	o, possible := l.originOf(retracted)
	if !possible || o.castlings == nil && o.steppers == 0 {
		return
	}
	var rights []string
	for _, c := range o.castlings {
		o.Unmoved |= c.Units
		rights = append(rights, castlingText(c.Side, c.Wing))
	}
	for pawn := range bitboard.Squares(o.steppers) {
		rights = append(rights, "the last move need not be "+stepText(&o.Position, pawn))
	}
	f := l.judge.After(l.ctx, &o.Position, func(m board.Move) bool { return !standing.IsDoubleStep(m, o.steppers) })
	if f.Standing == standing.Impossible {
		f = standing.Finding{} // the rights exclude each other, and the forward play has not been split into parts
	}
	l.claim(retracted, rights, f)
}
