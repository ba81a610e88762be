package check

import (
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/study"
)

// mainLine follows the lines of a study that are not in brackets.
type mainLine struct {
	study.Trial
	*test
	at     *study.Position
	path   []*problem.Node
	passed []game.Key
	// engine names the one on whose score the last failure rests, if any.
	engine string
}

// studyOf returns nil if the study is not one for the judge.
func (t *test) studyOf(play *intention.Play) *mainLine {
	if !t.checker.Judges(play.Opening) {
		return nil
	}
	at := study.Begin(play.Setup, t.part.Conditions.Chess960)
	trial := study.Trial{
		Judge: t.checker.Studies, Aim: t.part.Stipulation.Study, Hero: HeroOf(play.Opening), Effort: study.Thorough,
	}
	return &mainLine{Trial: trial, test: t, at: at}
}

// HeroOf returns the side that must win or draw a study.
func HeroOf(o compile.Opening) board.Side { return o.Setup.ToMove ^ board.Side(o.Passes%2) }

// each plays the main moves in turn, as far as visit says. It is called before the move, with its code.
func (l *mainLine) each(
	moves []*problem.Node, visit func(m *problem.Node, siblings []game.Move, code game.Move) bool,
) {
	var codes []game.Move
	for _, m := range moves {
		codes = append(codes, game.Code(l.at, &m.Move))
	}
	l.passed = append(l.passed, l.at.Key())
	for i, m := range moves {
		l.path = append(l.path, m)
		if !m.Aside && codes[i] != 0 && poll.Err(l.ctx) == nil && !l.isOver() && visit(m, codes, codes[i]) {
			l.at.Play(codes[i])
			l.each(m.Next, visit)
			l.at.Undo()
		}
		l.path = l.path[:len(l.path)-1]
	}
	l.passed = l.passed[:len(l.passed)-1]
}

// learnMainLines has the judge value the main lines from their ends backwards, before the first moves are searched.
func (t *test) learnMainLines() {
	if !t.isStudy() {
		return
	}
	for i := range t.Plays {
		if l := t.studyOf(&t.Plays[i]); l != nil {
			l.Forget()
			l.learn(t.Plays[i].First)
		}
	}
}

func (l *mainLine) learn(moves []*problem.Node) {
	for _, m := range moves {
		code := game.Code(l.at, &m.Move)
		if m.Aside || code == 0 {
			continue
		}
		l.at.Play(code)
		l.learn(m.Next)
		if m.Side == l.Hero && poll.Err(l.ctx) == nil && !l.isOver() {
			l.note(study.Claim{}, l.Learn(l.ctx, l.at))
		}
		l.at.Undo()
	}
}

// note is false if a source has failed.
func (l *mainLine) note(c study.Claim, err error) bool {
	if err != nil && l.ctx.Err() == nil {
		l.find(Refused, "%v", err)
	}
	if c.Engine != "" {
		l.Evidence, l.Complete = c.Engine, false
	}
	return err == nil
}

func (l *mainLine) after(code game.Move, ply int) *problem.Node {
	l.at.Play(code)
	defer l.at.Undo()
	return problem.NewNode(problem.Step{
		Move: l.at.Last(), Side: l.at.ToMove().Other(), Check: l.at.InCheck(l.at.ToMove()),
	}, ply)
}

// failure says why a move of the hero does not work, or is empty.
func (l *mainLine) failure(m *problem.Node, code game.Move) string {
	l.at.Play(code)
	defer l.at.Undo()
	c, err := l.Decide(l.ctx, l.at)
	l.engine = c.Engine
	switch line := l.Spell(l.path...); {
	case !l.note(c, err) || c.Achieves(l.Aim, l.Hero):
		return ""
	case c.IsOpen(l.Aim, l.Hero):
		l.find(NotFinished, "it is not clear whether %s works (%s)", line, c.Basis)
		return ""
	default:
		if defence, err := l.Refutation(l.ctx, l.at); err == nil && defence != 0 {
			if c.Engine != "" {
				later := l.laterFailure(m, defence)
				// The hero may have had a better move on the way, so this stays a doubt.
				l.engine = c.Engine
				if later != "" {
					return later
				}
			}
			return fmt.Sprintf("%s is refuted by %s (%s)", line, l.Spell(l.after(defence, m.Ply+1)), c.Basis)
		}
		return fmt.Sprintf("%s fails (%s)", line, c.Basis)
	}
}

// laterFailure says where the line breaks down, if the engine's refutation of a move is the author's own defence.
func (l *mainLine) laterFailure(m *problem.Node, defence game.Move) (why string) {
	l.each(m.Next, func(next *problem.Node, _ []game.Move, code game.Move) bool {
		if next.Side != l.Hero {
			return code == defence
		}
		if why == "" {
			why = l.failure(next, code)
		}
		return false
	})
	return why
}

// fails reports why a move of the hero does not work, and is false if it does or may.
func (l *mainLine) fails(m *problem.Node, code game.Move) bool {
	why := l.failure(m, code)
	if why != "" {
		l.findOn(l.engine, Unsolvable, "%s", why)
	}
	return why != ""
}

// refuteInStudy reports why a key fails, and is false if the judge cannot say.
func (t *test) refuteInStudy(key Cook) (refuted bool) {
	for i := range t.Plays {
		if l := t.studyOf(&t.Plays[i]); l != nil {
			l.each(t.Plays[i].First, func(m *problem.Node, _ []game.Move, code game.Move) bool {
				if key.Steps[0].Compare(&m.Move) == 0 {
					refuted = l.fails(m, code)
				}
				return false
			})
		}
	}
	return refuted
}

// checkMainLines looks for refutations and duals after the first move.
func (t *test) checkMainLines() {
	for i := range t.Plays {
		l := t.studyOf(&t.Plays[i])
		if l == nil {
			t.Notes = append(t.Notes,
				"only the first move is tested: under these rules there is no judge of the main line")
			return
		}
		l.each(t.Plays[i].First, func(m *problem.Node, given []game.Move, code game.Move) bool {
			if len(l.path) == 1 && m.Side == l.Hero && t.findings.Verdict.Status == problem.Partial {
				// A key may be refuted although other first moves are unclear.
				return !l.fails(m, code)
			}
			if m.Side != l.Hero || len(l.path) == 1 {
				return t.Verdict != Unsolvable
			}
			if l.fails(m, code) {
				return false
			}
			l.reportDuals(m, given)
			return true
		})
	}
}

func (l *mainLine) reportDuals(m *problem.Node, given []game.Move) {
	others, err := l.Others(l.ctx, l.at, given, l.passed)
	l.note(study.Claim{}, err)
	for _, other := range others {
		l.note(other.Claim, nil)
		text := fmt.Sprintf("after %s also %s (%s)", l.Spell(l.path[len(l.path)-2]),
			l.Spell(l.after(other.Move, m.Ply)), other.Basis)
		if other.IsOpen(l.Aim, l.Hero) {
			l.find(NotFinished, "it is not clear whether there is a dual: %s", text)
		} else {
			l.findOn(other.Engine, Dual, "%s", text)
			if !strings.HasSuffix(l.Detail, text) {
				l.Notes = append(l.Notes, "dual "+text)
			}
		}
	}
}

// zugzwangs finds the positions of the main lines in which the hero would fail if he had the move.
func (l *mainLine) zugzwangs(first []*problem.Node, finder *theme.Finder) {
	l.each(first, func(m *problem.Node, _ []game.Move, code game.Move) bool {
		l.at.Play(code)
		defer l.at.Undo()
		passed := l.at.Passed()
		if m.Side != l.Hero || passed == nil || !l.at.CanMove() {
			return true
		}
		waits, err := l.Value(l.ctx, passed, study.Brief)
		if err != nil || waits.Achieves(l.Aim, l.Hero) || waits.IsOpen(l.Aim, l.Hero) {
			return err == nil
		}
		if c, err := l.Value(l.ctx, l.at, study.Brief); err == nil && c.Achieves(l.Aim, l.Hero) {
			finder.Add(theme.MutualZugzwang, "after %s (%s)", l.Spell(m), waits.Basis)
		}
		return true
	})
}
