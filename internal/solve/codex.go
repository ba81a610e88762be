package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/retro/standing"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// The Codex assumes of a diagram that each castling is allowed, and that en passant is not. Where no history
// bears out all that, each greatest set of assumptions that one does bear out is a part of the problem.

// assumption is such a set.
type assumption struct {
	// castlings has a bit for each side and wing.
	castlings uint8
	// step is the long step that must then have been last, if it can be answered.
	step *board.PawnStep
}

func castlingBit(side board.Side, wing board.Wing) uint8 { return 1 << (2*uint8(side) + uint8(wing)) }

func eachCastling(castlings uint8, visit func(board.Side, board.Wing)) {
	for i := range 4 {
		if castlings>>i&1 != 0 {
			visit(board.Side(i/2), board.Wing(i%2))
		}
	}
}

// codex works out the histories of the actual play of a part.
type codex struct {
	*phase
	// examiner is nil in Chess960 without an array, where only the array rules out rights.
	examiner *retro.Examiner
	// judge is nil under a fairy condition. The diagram is the position that it judges, without rights.
	judge   *standing.Judge
	diagram unmove.Position
	grounds
	granted uint8
	// steps are the long steps that could be captured en passant.
	steps []board.PawnStep
	depth int
}

func newCodex(p *phase, plain bool) (c *codex, err error) {
	if o := p.Options; o.Duplex || o.EnPassant != nil {
		return nil,
			errors.New("the option Codex works out the last move for one side, and excludes Duplex and EnPassant")
	}
	c = codexOf(p, defaultRetroDepth)
	return c, c.findExaminer(plain)
}

func codexOf(p *phase, defaultDepth int) *codex {
	c := &codex{phase: p, steps: answerableSteps(p.Phase), depth: cmp.Or(p.Options.RetroDepth, defaultDepth)}
	eachCastling(15, func(side board.Side, wing board.Wing) {
		if p.Setup.Castling.Allows(side, wing) {
			c.granted |= castlingBit(side, wing)
		}
	})
	return c
}

func (c *codex) findExaminer(plain bool) (err error) {
	if !c.Chess960 || c.Array != nil {
		c.examiner, err = examinerOf(c.Rules, c.Setup, plain)
	}
	if c.examiner != nil {
		c.examiner.Thorough = true
	}
	c.grounds = grounds{conditions: c.Conditions, showsGames: c.Options.RetroGames}
	c.judge, c.diagram = judgeOf(c.Conditions, c.Setup, c.showsGames)
	if c.examiner != nil && c.judge != nil {
		c.examiner.Consult(c.judge.Reasoner())
	}
	c.diagram.Unmoved = 0
	if c.judge != nil && (c.Options.ThoroughRetro || c.showsGames) {
		c.judge.BeThorough()
	}
	return err
}

// with returns the diagram in which these castlings are allowed.
func (c *codex) with(castlings uint8) *unmove.Position {
	p := c.diagram
	eachCastling(castlings, func(side board.Side, wing board.Wing) {
		p.Unmoved |= p.Of(side, board.King) | bitboard.Of(c.rookOf(side, wing))
	})
	return &p
}

func (c *codex) rookOf(side board.Side, wing board.Wing) board.Square {
	return c.Setup.Square(c.Setup.Castling.RookFiles[side][wing], c.Setup.HomeRank(side))
}

// stepIn returns the answerable long step that a move is, or nil.
func (c *codex) stepIn(m board.Move) *board.PawnStep {
	for i, step := range c.steps {
		if step.From == m.From && step.To == m.To && !m.IsCapture() {
			return &c.steps[i]
		}
	}
	return nil
}

// historiesOf returns none if these castlings cannot all be allowed. Where the last move must then be an answerable
// long step, it returns one for each that is left.
func (c *codex) historiesOf(ctx context.Context, castlings uint8) []assumption {
	usual, rights, possible := []assumption{{castlings: castlings}}, c.Setup.Castling, true
	eachCastling(^castlings, func(side board.Side, wing board.Wing) { rights.Rook[side][wing] = false })
	eachCastling(castlings&3, func(_ board.Side, white board.Wing) {
		eachCastling(castlings&^3, func(_ board.Side, black board.Wing) {
			possible = possible && !rights.Excludes[white][black]
		})
	})
	later := fairy.Demanding(&rights, nil)
	if !possible || c.examiner != nil && c.examiner.Examine(later, c.depth+1) != (retro.Fault{}) ||
		c.judge != nil && c.judge.Refute(ctx, c.with(castlings)) != "" {
		return nil
	}
	if c.steps == nil {
		return usual
	}
	if c.examiner != nil {
		if last, isSure := c.examiner.OnlyLastMove(later, c.depth); isSure && c.stepIn(last) != nil {
			return []assumption{{castlings, c.stepIn(last)}}
		}
	}
	if c.judge == nil {
		return usual
	}
	var forced []assumption
	for last := range c.judge.LastMoves(ctx, c.with(castlings)) {
		if c.stepIn(last) == nil {
			return usual
		}
		forced = append(forced, assumption{castlings, c.stepIn(last)})
	}
	return forced
}

// prove seeks a game that bears out a history: one with its castlings, and with its long step or none that can be
// answered as the last move.
func (c *codex) prove(ctx context.Context, h assumption) standing.Finding {
	switch {
	case c.judge == nil:
		return standing.Finding{}
	case c.steps == nil:
		return c.judge.Position(ctx, c.with(h.castlings))
	}
	return c.judge.After(ctx, c.with(h.castlings), func(m board.Move) bool { return c.stepIn(m) == h.step })
}

// claimOf says what a history assumes by convention.
func (c *codex) claimOf(h assumption) string {
	var claims []string
	eachCastling(h.castlings, func(side board.Side, wing board.Wing) {
		claims = append(claims, castlingText(side, wing))
	})
	for i := range c.steps {
		if step := &c.steps[i]; h.step == nil {
			claims = append(claims, "the last move need not be "+c.stepText(step))
		} else if h.step == step {
			claims = append(claims, "the last move can be "+c.stepText(step))
		}
	}
	return strings.Join(claims, ", ")
}

func (c *codex) stepText(step *board.PawnStep) string {
	return c.Setup.Name(step.From) + "-" + c.Setup.Name(step.To)
}

var wingNames = [...]string{"long", "short"}

func castlingText(side board.Side, wing board.Wing) string {
	return fmt.Sprintf("%s may castle %s", side, wingNames[wing])
}

// ground notes, of each history that is not the only one left by proof, whether a game bears it out.
func (c *codex) ground(ctx context.Context, all []assumption) {
	for _, h := range all {
		// A forward problem takes the legality of its diagram for granted.
		isForced := len(all) == 1 && h.castlings == 0 && h.step != nil
		if claim := c.claimOf(h); claim != "" && (!isForced || c.showsGames) {
			if f := c.prove(ctx, h); f.Standing == standing.Possible || !isForced {
				c.add(claim, f)
			}
		}
	}
}

// answerableSteps returns the long steps that the diagram allows as last move, and that could be captured en passant.
func answerableSteps(p *compile.Phase) (steps []board.PawnStep) {
	s := p.Setup
	for to, unit := range s.Units() {
		if unit.Side == s.ToMove || p.IsOrthodox() && !hasPawnBeside(s, to) {
			continue
		}
		for rank := range s.Ranks {
			step := board.PawnStep{From: s.Square(s.File(to), rank), To: to}
			if length := rank - s.Rank(to); length*length <= 1 || !piece.HasStepped(&s.Diagram, step) {
				continue
			}
			o := *p.Options
			o.EnPassant = &step
			after := compile.SetupOf(&s.Diagram, p.Conditions, &o, s.ToMove)
			if len(p.NewGame(after, false).Moves(nil)) != len(p.NewGame(s, false).Moves(nil)) {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// hasPawnBeside reports whether a pawn of the side to move stands beside a square.
func hasPawnBeside(s *board.Setup, sq board.Square) bool {
	return s.File(sq) > 0 && s.At(sq-1).Is(s.ToMove, board.Pawn) ||
		s.File(sq) < s.Files-1 && s.At(sq+1).Is(s.ToMove, board.Pawn)
}

// histories returns the greatest ones, or none if the diagram is illegal with that side to move.
func (c *codex) histories(ctx context.Context) (greatest []assumption) {
	// A set comes after all that include it.
	for castlings := int(c.granted); castlings >= 0; castlings-- {
		if uint8(castlings)&^c.granted != 0 {
			continue
		}
		isIncluded := func(h assumption) bool {
			return slices.ContainsFunc(greatest, func(more assumption) bool {
				return h.castlings&^more.castlings == 0 && (more.step == nil || h.step == more.step)
			})
		}
		if isIncluded(assumption{castlings: uint8(castlings)}) {
			continue
		}
		greatest = append(greatest, slices.DeleteFunc(c.historiesOf(ctx, uint8(castlings)), isIncluded)...)
	}
	return greatest
}

// rightsOf sets out the rights of a history, and says how they differ from the usual ones.
func (c *codex) rightsOf(h assumption) problem.History {
	var changes []string
	rights := c.Options.History()
	rights.EnPassant, rights.NoCastling = h.step, slices.Clone(rights.NoCastling)
	eachCastling(c.granted&^h.castlings, func(side board.Side, wing board.Wing) {
		rights.NoCastling = append(rights.NoCastling, c.rookOf(side, wing))
		changes = append(changes, fmt.Sprintf("%s may not castle %s", side, wingNames[wing]))
	})
	if h.step != nil {
		changes = append(changes, "the last move was "+c.stepText(h.step))
	}
	rights.Assumption = strings.Join(changes, ", ")
	return rights
}

// strategy returns the rights of retro strategy, if some castlings of White and Black exclude each other.
func (c *codex) strategy(all []assumption) (rights problem.History, conflict bool) {
	var possible uint8
	for _, h := range all {
		possible |= h.castlings
	}
	rights = c.rightsOf(assumption{castlings: possible})
	rights.Assumption = "the castling that is played first rules out the other"
	eachCastling(possible&3, func(_ board.Side, white board.Wing) {
		eachCastling(possible&^3, func(_ board.Side, black board.Wing) {
			both := castlingBit(board.White, white) | castlingBit(board.Black, black)
			if !slices.ContainsFunc(all, func(h assumption) bool { return h.castlings&both == both }) {
				rights.ExclusiveCastling[white][black], conflict = true, true
			}
		})
	})
	return rights, conflict
}

// partsOf returns the rights in each part, or those of retro strategy if that is needed for a solution.
func (s *Solver) partsOf(
	ctx context.Context, scope task.Scope, c *codex, part *problem.Part, o *problem.Options, all []assumption,
) (parts []problem.History) {
	for _, h := range all {
		parts = append(parts, c.rightsOf(h))
	}
	strategy, conflict := c.strategy(all)
	if !conflict {
		return parts
	}
	for i, p := range scoped(c.PhasesAfter(part, o, parts)) {
		p.scope = scope.In("history", i)
		if !p.Set && !s.isSolved(ctx, p) {
			return []problem.History{strategy}
		}
	}
	return parts
}

// applyCodex replaces the phases of a twin by those of each part, or by those of retro strategy.
func (t *twin) applyCodex(ctx context.Context, scope task.Scope) {
	c := t.codex
	if c.examiner != nil {
		defer c.examiner.Heed(ctx)()
	}
	all := c.histories(ctx)
	if len(all) == 0 {
		t.notes = append(t.notes, fmt.Sprintf("option Codex ignored: the diagram is illegal with %s to move",
			c.Setup.ToMove))
		return
	}
	c.ground(ctx, all)
	parts := t.partsOf(ctx, scope, c, t.part, t.options, all)
	t.phases, t.parts = scoped(c.PhasesAfter(t.part, t.options, parts)), len(parts)
}

// Rights is what the Codex says of castling and en passant in a twin.
type Rights struct {
	// Parts has one history, or one for each part of a partial retro analysis.
	Parts []problem.History
	// Usual says that there are no parts because no right is in question, or the other side must begin.
	Usual bool
	// Doubts are the histories in which one convention is reversed, where retro analysis has not decided it.
	Doubts []problem.History
	// Dispels reports whether a game shows that a doubt need not hold. That is dear, so it is asked only where needed.
	Dispels func(context.Context, problem.History) bool
}

// rightsDepth is how many moves RightsOf takes back, unless the problem says otherwise.
const rightsDepth = 4

// RightsOf works out the rights in a twin. It finds no parts where no right is in question, where the problem states
// the last move or is a duplex, and where the rules cannot be run backwards.
func (s *Solver) RightsOf(ctx context.Context, scope task.Scope, p *problem.Problem, part *problem.Part) (r Rights) {
	if p.Game != nil || p.Options.Duplex || p.Options.EnPassant != nil {
		return r
	}
	if !mayHaveRights(part) {
		return Rights{Usual: true}
	}
	compiled, err := compile.TwinOf(p, part)
	if err != nil || compiled.ProofGame != nil {
		return r
	}
	c := codexOf(&phase{Phase: compiled.Phases[len(compiled.Phases)-1]}, rightsDepth)
	if c.granted == 0 && c.steps == nil {
		return Rights{Usual: true}
	}
	if c.findExaminer(s.Plain) != nil || c.examiner == nil && c.judge == nil {
		return r
	}
	if c.examiner != nil {
		defer c.examiner.Heed(ctx)()
	}
	if c.judge != nil {
		c.judge.DeadRule = p.Options.Codex // other forward problems are no retros
	}
	all := c.histories(ctx)
	r.Parts, r.Usual = s.partsOf(ctx, scope, c, part, &p.Options, all), all == nil
	if len(all) == 1 {
		r.Doubts = c.doubts(ctx, all[0])
		r.Dispels = func(ctx context.Context, doubt problem.History) bool {
			if c.judge != nil && doubt.EnPassant == all[0].step {
				return c.judge.Position(ctx, c.with(all[0].castlings)).Standing == standing.Possible
			}
			return c.prove(ctx, all[0]).Standing == standing.Possible
		}
	}
	return r
}

// mayHaveRights is false only if no unit stands as castling or en passant needs in orthodox chess.
func mayHaveRights(part *problem.Part) bool {
	d := &part.Diagram
	if !part.Conditions.IsEmpty() || d.Geometry != board.Orthodox {
		return true
	}
	for side := board.White; side <= board.Black; side++ {
		if d.At(d.Square(4, d.HomeRank(side))).Is(side, board.King) {
			return true
		}
	}
	for sq := d.Square(0, 3); sq < d.Square(7, 4); sq++ {
		if left, right := d.At(sq), d.At(sq+1); left.Side != right.Side && piece.IsPawn(left.Kind) &&
			piece.IsPawn(right.Kind) {
			return true
		}
	}
	return false
}

// doubts returns the histories that differ from one by a side's castling, or by a long step that may have been last.
func (c *codex) doubts(ctx context.Context, h assumption) (all []problem.History) {
	for _, own := range []uint8{3, 3 << 2} {
		if h.castlings&own != 0 {
			all = append(all, c.rightsOf(assumption{h.castlings &^ own, h.step}))
		}
	}
	for i := 0; i < len(c.steps) && h.step == nil; i++ {
		stepped := c.with(0)
		stepped.Stepped = bitboard.Of(c.steps[i].To)
		later := fairy.Demanding(new(board.Castling), &c.steps[i])
		if (c.examiner == nil || c.examiner.Examine(later, c.depth+1) == (retro.Fault{})) &&
			(c.judge == nil || c.judge.Refute(ctx, stepped) == "") {
			all = append(all, c.rightsOf(assumption{h.castlings, &c.steps[i]}))
		}
	}
	return all
}

func (s *Solver) isSolved(ctx context.Context, p *phase) bool {
	s.freshTable(s.Memory)
	run := s.searchOf(p, p.Begin(s.Plain), func(problem.Event) {})
	return s.run(ctx, run).Solutions > 0
}
