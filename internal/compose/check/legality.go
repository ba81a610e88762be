package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// legalityDepth is how many moves a diagram is taken back, unless the problem says otherwise.
const legalityDepth = 3

// Unjudged says why the legality of a twin is not judged, or is empty.
func Unjudged(p *problem.Problem, part *problem.Part) string {
	d, c := &part.Diagram, part.Conditions
	switch {
	case p.Game != nil || c.Fairy != nil || d.Geometry != board.Orthodox || !compile.AllOrthodox(d):
		return "the Codex does not ask a fairy position to be legal"
	case slices.ContainsFunc(part.Stipulation.Play.Goals(), func(g problem.Goal) bool { return g.Kind.IsDiagram() }):
		return "the diagram is the end of the play"
	case !hasKings(d):
		return "the sides do not have one king each"
	}
	return ""
}

func hasKings(d *board.Diagram) bool { return compile.CheckKings(d, [2]bool{}) == nil }

// firstMover returns the side that is to move in the diagram.
func firstMover(p *problem.Problem, part *problem.Part) board.Side {
	if Unjudged(p, part) != "" {
		return part.Stipulation.Starter // it is of no concern, and fairy rules are dear to compile
	}
	if t, err := compile.TwinOf(p, part); err == nil {
		return t.Phases[0].Setup.ToMove
	}
	return part.Stipulation.Starter
}

// legality says why a diagram is proved illegal with the side that begins to move, and then why with the other.
type legality struct {
	side       board.Side
	own, other string
}

// examine judges a twin, in which a side begins.
func examine(ctx context.Context, p *problem.Problem, part *problem.Part, side board.Side, thorough bool) legality {
	l := legality{side: side}
	if Unjudged(p, part) != "" {
		return l
	}
	depth := cmp.Or(p.Options.RetroDepth, legalityDepth)
	faultOf := func(toMove board.Side) string {
		fault := solve.FaultOf(ctx, &part.Diagram, part.Conditions, toMove, depth)
		if fault == "" && thorough {
			return solve.ThoroughFaultOf(ctx, &part.Diagram, part.Conditions, toMove)
		}
		return fault
	}
	l.own = faultOf(side)
	if l.own != "" {
		l.other = faultOf(side.Other())
	}
	return l
}

// IsIllegal reports whether some twin is proved illegal with either side to move.
func IsIllegal(ctx context.Context, p *problem.Problem) bool {
	parts, _ := p.Parts()
	return slices.ContainsFunc(parts, func(part problem.Part) bool {
		return examine(ctx, p, &part, part.Stipulation.Starter, false).other != ""
	})
}

// IsIllegalAsStipulated reports whether some twin is proved illegal with the side to move that begins its play.
func IsIllegalAsStipulated(ctx context.Context, p *problem.Problem) bool {
	parts, _ := p.Parts()
	return slices.ContainsFunc(parts, func(part problem.Part) bool {
		return examine(ctx, p, &part, firstMover(p, &part), false).own != ""
	})
}

// judgeLegality comes after the search. By the Codex a diagram is legal if it is so with either side to move.
func (t *test) judgeLegality(l legality, p *problem.Problem, part *problem.Part) {
	switch {
	case l.other != "":
		t.Notes = append(t.Notes, "apart from its legality: "+t.summary())
		t.Verdict, t.Detail, t.Evidence = Illegal, l.own, ""
		if l.other != l.own {
			t.Detail = fmt.Sprintf("with %s to move, %s; with %s to move, %s", l.side, l.own, l.side.Other(), l.other)
		}
	case l.own != "" && t.part.Stipulation.Retraction == nil:
		note := fmt.Sprintf("by the Codex %s begins, since the diagram is illegal with %s to move (%s)", l.side.Other(),
			l.side, l.own)
		stipulated := t.Verdict
		if (stipulated == Unsolvable || stipulated == Refused || t.intent.Retro) && t.letOtherBegin(p, part) {
			if stipulated != t.Verdict {
				note += "; that changes the answer, which is otherwise: " + string(stipulated)
			}
			t.Notes = append(t.Notes, note)
		} else if stipulated != Refused {
			t.Notes = append(t.Notes, note+"; it was tested as stipulated")
		}
	}
}

// letOtherBegin takes the result with the other side to move, if the problem is then sound. That side may move before
// the stipulated play, or take over the stipulation.
func (t *test) letOtherBegin(p *problem.Problem, part *problem.Part) bool {
	o, s := &p.Options, *part.Stipulation
	if o.Duplex || o.HalfDuplex || o.WhiteToPlay || o.PostKeyPlay || t.isStudy() || s.Play.Form != problem.Branch {
		return false
	}
	before, reversed := *p, *p
	reversed.Options.HalfDuplex = true
	if isTree(s.Play) {
		longer := *s.Play
		longer.Length += 2
		s.Play, before.Options.PostKeyPlay = &longer, true
	} else {
		before.Options.WhiteToPlay = true
	}
	lengthened := *part
	lengthened.Stipulation = &s
	result := t.retest(t.ctx, &before, &lengthened)
	if result.Verdict != Sound {
		if other := t.retest(t.ctx, &reversed, part); result.Verdict.isGraverThan(other.Verdict) {
			result = other
		}
	}
	if result.Verdict.isGraverThan(Unread) {
		return false
	}
	t.Result, t.Plays, t.findings = result, nil, problem.Findings{}
	t.Detail = cmp.Or(t.Detail, "every first move of the defender is met")
	return true
}

// summary gives the verdict with its detail.
func (r *Result) summary() string {
	if r.Detail == "" {
		return string(r.Verdict)
	}
	return fmt.Sprintf("%s (%s)", r.Verdict, r.Detail)
}
