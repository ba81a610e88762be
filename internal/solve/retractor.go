package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// defaultRetroDepth is how many moves a position must go back, unless the problem says otherwise.
const defaultRetroDepth = 2

func retroDepth(o *problem.Options) int { return cmp.Or(o.RetroDepth, defaultRetroDepth) }

// retractorType returns the type that the conditions name.
func retractorType(c problem.Conditions) (found retro.Type, err error) {
	for _, t := range retro.Defensive {
		if c.Find(string(t)) == nil {
			continue
		}
		if found != retro.Help {
			return found, fmt.Errorf("a retractor cannot be both %s and %s", found, t)
		}
		found = t
	}
	return found, nil
}

// examinerOf returns one for the units of s and its side to move.
func examinerOf(r *compile.Rules, s *board.Setup, plain bool) (*retro.Examiner, error) {
	if plain || !r.IsEmpty() || !compile.AllOrthodox(&s.Diagram) {
		return ownExaminerOf(r, s, plain)
	}
	g, err := gameToRetract(r, s, plain)
	if err != nil {
		return nil, err
	}
	return orthodoxExaminer().For(g), nil
}

// ownExaminerOf works out the past from the units of s. That gives the order of uncaptures in which retractors
// print their solutions, and by which checkpoints number their tasks.
func ownExaminerOf(r *compile.Rules, s *board.Setup, plain bool) (*retro.Examiner, error) {
	array, err := r.GameArray()
	if err != nil {
		return nil, err
	}
	g, err := gameToRetract(r, s, plain)
	if err != nil {
		return nil, err
	}
	return retro.NewExaminer(g, array)
}

func gameToRetract(r *compile.Rules, s *board.Setup, plain bool) (*fairy.Game, error) {
	if s.Geometry != board.Orthodox {
		return nil, errors.New("moves can be taken back only on the 8x8 board")
	}
	b, err := r.RuleSet(s)
	if err != nil {
		return nil, err
	}
	g := b.Begin()
	if !plain {
		fairy.Tune(g)
	}
	return g, nil
}

// orthodoxExaminer is that of the game array. It lends its past, which is dear to work out, to orthodox positions.
var orthodoxExaminer = sync.OnceValue(func() *retro.Examiner {
	r := compile.GameRules(problem.Conditions{})
	array, _ := r.GameArray()
	b, _ := r.RuleSet(compile.SetupOf(array, r.Conditions, new(problem.Options), board.White))
	e, _ := retro.NewExaminer(b.Begin(), array)
	return e
})

// retractor has a search for each side that may make the first retraction.
type retractor struct {
	*Solver
	searches []retro.Retractor
	problem  *problem.Problem
	part     *problem.Part
}

func (s *Solver) newRetractor(p *problem.Problem, part *problem.Part) (genre, error) {
	searches, err := retractorsOf(p, part, s.Plain)
	return retractor{s, searches, p, part}, err
}

// retractorsOf returns those searches, without what the solver adds.
func retractorsOf(p *problem.Problem, part *problem.Part, plain bool) (all []retro.Retractor, err error) {
	s, o := part.Stipulation, &p.Options
	t, err := retractorType(part.Conditions)
	if err != nil {
		return nil, err
	}
	if t != retro.Help && (!s.Retraction.GoesOn || s.Retraction.First == board.Black) {
		return nil, fmt.Errorf("in a %s retractor White retracts first, and forward play follows, as in -3 & #1", t)
	}
	r, err := compile.RetractorRules(p, part)
	if err != nil {
		return nil, err
	}
	model := retro.Retractor{
		Type: t, Length: s.Retraction.Length, Starter: s.Starter, Depth: retroDepth(o), Options: o, Plain: plain,
	}
	firsts := []board.Side{s.Retraction.First}
	if s.Retraction.GoesOn {
		for model.Forward = s.Play; model.Forward.Form == problem.Pass; {
			model.Forward, model.Starter = model.Forward.Operands[0], model.Starter.Other()
		}
	}
	switch {
	case firsts[0] != board.AnySide:
	case t != retro.Help:
		firsts[0] = board.White
	case s.Retraction.GoesOn:
		firsts[0] = model.Starter ^ board.Side(model.Length+1)&1 // the last to retract plays on
	default:
		firsts = []board.Side{board.White, board.Black}
	}
	for _, first := range firsts {
		setup := compile.SetupOf(&part.Diagram, part.Conditions, o, first.Other())
		if err := r.Check(setup, o.NoKing); err != nil {
			return nil, err
		}
		if model.Examiner, err = ownExaminerOf(r, setup, plain); err != nil {
			return nil, err
		}
		if t != retro.Help {
			model.DeadRule = bitboardArrays(r, setup)
		}
		if !plain {
			model.Arrays = model.DeadRule
		}
		all = append(all, model)
	}
	return all, nil
}

// bitboardArrays returns the array of a defensive retractor that is orthodox chess or Chess960, and else nil.
func bitboardArrays(r *compile.Rules, s *board.Setup) unmove.Arrays {
	_, hasKings := unmove.PositionOf(s)
	_, isPlayable := orthodox.New(s)
	// Its one fairy condition is its type.
	if !hasKings || !isPlayable || len(r.Fairy) > 1 || r.Target != nil || s.Castling.Excludes != [2][2]bool{} {
		return nil
	}
	if r.Chess960 {
		return unmove.ArraysNumbered(*r.Array)
	}
	return unmove.ArraysNumbered(board.OrthodoxArray)
}

func (s retractor) solve(ctx context.Context, scope task.Scope, emit func(problem.Event)) problem.Verdict {
	all := s.searches
	verdict := problem.Verdict{RetroDepth: all[0].Depth}
	if most := all[0].Options.MaxRetractions; most > 0 && all[0].Type != retro.Help {
		verdict.Status, verdict.Restrictions = problem.Restricted, []string{fmt.Sprint("MaxRetractions ", most)}
	}
	var faults []string
	lines := newLineJudge(ctx, s.problem, s.part)
	verdict.Reasoned = lines.judge != nil
	for i, r := range all {
		fairy.Heed(ctx, r.Game)
		var fault string
		if found := r.Examine(fairy.RetroConstraints{}, 1); found != (retro.Fault{}) {
			fault = found.String()
		} else if r.Type == retro.Help {
			fault, r.Judge = lines.refute(r.Examiner), lines
		}
		if fault != "" {
			emit(problem.Phase{Tree: r.Type != retro.Help})
			faults = append(faults, fault)
			continue
		}
		s.freshTable(s.Memory)
		r.Table, r.Threads, r.Progress = s.table, s.threads(), s.Progress
		r.Scope, r.Emit = scope.In("retractor", i), emit
		report := r.Run(ctx)
		verdict.Solutions += report.Solutions
		if noteStop(ctx, &verdict, report.Report) || report.Cut != "" {
			verdict.Status, verdict.RetractionsExhausted = problem.Partial, report.Exhausted
			break
		}
	}
	if len(faults) == len(all) {
		verdict.Cause = "the diagram is illegal: " + faults[0]
	}
	lines.enter(&verdict)
	return verdict
}
