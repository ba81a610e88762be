package check

import (
	"context"
	"maps"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// question is what a stipulation asks besides its play.
type question struct {
	// addition is nil unless a unit is to be added.
	addition *addition
	// asksCount says that the number of solutions is asked for, and answer is the author's, or 0.
	asksCount bool
	answer    int
}

var (
	additionForm = lazy.Regexp(`(?i)^add (?:an? |one |the )?(?:(white|black) )?` +
		`(piece|unit|man|pawn|knight|bishop|rook|queen|king)(?: (?:on|at) ([a-h][1-8]))?[ ,;.:]+` +
		`(?:and |then |for |& )*(.+)$`)
	howManyForm = lazy.Regexp(`(?i)^(.+?)[ ,;.:(]+how many(?: solutions| ways)?\??\)?$`)
	answerForm  = lazy.Regexp(`(?i)^[\s"{]*(\d+)(?: solutions| ways)?[ !}"\r]*(?:\n|$)`)
)

// questionOf takes the question out of an entry that is refused for its stipulation. It returns the entry with the play
// alone, or as it was.
func questionOf(e *collection.Entry) (*collection.Entry, question) {
	if e.Problem != nil || e.Fields == nil {
		return e, question{}
	}
	var q question
	play := strings.Join(strings.Fields(e.Fields.Text("stipulation")), " ")
	if match := additionForm().FindStringSubmatch(play); match != nil {
		q.addition = &addition{strings.ToLower(match[1]), strings.ToLower(match[2]), strings.ToLower(match[3])}
		play = strings.Replace(match[4], " and ", " & ", 1)
	} else if match := howManyForm().FindStringSubmatch(play); match != nil {
		q.asksCount, play = true, match[1]
		if answer := answerForm().FindStringSubmatch(e.Fields.Text("solution")); answer != nil {
			q.answer, _ = strconv.Atoi(answer[1])
		}
	} else {
		return e, q
	}
	plain := *e
	plain.Fields = maps.Clone(e.Fields)
	plain.Fields.Set("stipulation", play)
	p, err := plain.Fields.Problem()
	if err != nil || p.Game != nil || p.Twins != nil || p.Stipulation.Study != problem.NoStudy {
		return e, question{}
	}
	plain.Problem, plain.Refusal = p, nil
	return &plain, q
}

// checkQuestion is Check for a stipulation that may ask a question.
func (c Checker) checkQuestion(ctx context.Context, e *collection.Entry, q question) []Result {
	intent := IntentOfEntry(e)
	if q.asksCount {
		intent = Intent{Retro: intent.Retro}
	}
	intent.question = q
	results := c.Check(ctx, e.Problem, intent)
	if q.asksCount {
		results[0].Notes = append(results[0].Notes, "not verified: the moves of the written solution")
	}
	return results
}

// countSolutions answers "How many?". Where the defender begins, each defence counts with each answer to it.
func (t *test) countSolutions() {
	p := *t.problem
	p.Options.Variations, p.Options.NoThreats = p.Options.PostKeyPlay, p.Options.PostKeyPlay
	var ok bool
	if t.findings, ok = t.solve("count", p, mostLines); !ok {
		t.find(Refused, "%s", t.findings.Verdict.Cause)
		return
	}
	v := &t.findings.Verdict
	if t.Complete = v.Status == problem.Complete; !t.Complete {
		t.find(NotFinished, "%s", v.Summary())
		return
	}
	found := solutionsIn(t.findings)
	if p.Options.PostKeyPlay && v.Solutions > 0 {
		found = answeredDefences(t.findings)
	}
	t.Found, t.Intended = len(found), t.intent.answer
	switch {
	case t.Found == 0:
		t.find(Unsolvable, "there is no solution")
	case t.Intended > 0 && t.Found > t.Intended:
		t.find(Cooked, "the answer is %d, not %d: %s", t.Found, t.Intended, t.spell(found))
	case t.Found < t.Intended:
		t.find(Unsolvable, "the answer is %d, not %d: %s", t.Found, t.Intended, t.spell(found))
	case t.Verdict == Sound:
		t.Detail = "the answer is " + strconv.Itoa(t.Found) + ": " + t.spell(found)
	}
}

func answeredDefences(f problem.Findings) (all []Cook) {
	var visit func(duplex bool, nodes []*problem.Node)
	visit = func(duplex bool, nodes []*problem.Node) {
		for _, n := range nodes {
			if n.Ply < 2 {
				visit(duplex, n.Next)
				continue
			}
			for _, answer := range n.Next {
				all = append(all, Cook{duplex, []problem.Step{n.Step, answer.Step}})
			}
		}
	}
	for _, phase := range f.Phases {
		visit(phase.Duplex, phase.Trees)
	}
	return all
}

// CanTest reports whether an entry has a problem, or a stipulation that asks a question about one.
func CanTest(e *collection.Entry) bool {
	plain, _ := questionOf(e)
	return plain.Problem != nil
}
