package popeye

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// maxNesting limits how deeply the parts of a structured stipulation may be nested.
const maxNesting = 32

// errUnfinished says that a structured stipulation ends where more must follow.
var errUnfinished = errors.New("the structured stipulation is unfinished")

// structuredParser reads a structured stipulation by recursive descent. Each method returns the
// play and its caption; after the first error they all return harmless values.
type structuredParser struct {
	rest     string
	geometry board.Geometry
	nesting  int
	err      error
}

// parseStructured reads a structured stipulation such as 3a[#]d, without its side and in ASCII.
func parseStructured(starter board.Side, text string, g board.Geometry) (*problem.Stipulation, error) {
	p := &structuredParser{rest: strings.ToLower(strings.Join(strings.Fields(text), "")), geometry: g}
	play, caption := p.expression()
	switch {
	case p.err != nil:
		return nil, p.err
	case p.rest != "":
		return nil, fmt.Errorf("unexpected %q", p.rest)
	case play.IsGoal():
		return nil, errors.New("a goal needs a branch that leads to it, as in 1a[#]d")
	case play.Depth() > problem.MaxLength:
		return nil, problem.ErrTooLong
	}
	return &problem.Stipulation{Text: caption, Structured: true, Starter: starter, Play: play}, checkGoals(play)
}

func (p *structuredParser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
}

func (p *structuredParser) accept(sign string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, sign)
	return found
}

func (p *structuredParser) expect(sign string) {
	if p.rest == "" {
		p.fail(errUnfinished)
	} else if !p.accept(sign) {
		p.fail(fmt.Errorf("expected %s at %q", sign, p.rest))
	}
}

// enter counts a level of nesting, and returns the function that leaves it.
func (p *structuredParser) enter() func() {
	p.nesting++
	if p.nesting > maxNesting {
		p.fail(fmt.Errorf("the stipulation is nested too deeply: the limit is %d levels", maxNesting))
	}
	return func() { p.nesting-- }
}

func (p *structuredParser) expression() (*problem.Play, string) {
	left, caption := p.operand()
	form, sign := problem.Both, "&"
	if !p.accept(sign) {
		if form, sign = problem.Either, "|"; !p.accept(sign) {
			return left, caption
		}
	}
	defer p.enter()()
	right, more := p.expression()
	if left.IsGoal() != right.IsGoal() {
		p.fail(fmt.Errorf("%s cannot join a goal and a branch", sign))
	}
	return &problem.Play{Form: form, Operands: []*problem.Play{left, right}}, caption + sign + more
}

func (p *structuredParser) operand() (*problem.Play, string) {
	defer p.enter()()
	switch {
	case p.rest == "":
		p.fail(errUnfinished)
	case p.accept("("):
		play, caption := p.expression()
		p.expect(")")
		return play, "(" + caption + ")"
	case p.accept("!"):
		play, caption := p.operand()
		return problem.Negate(play), "!" + caption
	case p.accept("-"):
		play, caption := p.operand()
		if play.IsGoal() {
			p.fail(errors.New("- changes the side that starts a branch, and cannot stand before a goal"))
		}
		return problem.AfterPass(play), "-" + caption
	case charset.IsDigit(p.rest[0]) && p.rest[0] != '0':
		return p.branch()
	default:
		goal, rest, err := cutGoal(p.rest, p.geometry)
		if err == nil {
			p.rest = rest
			return &problem.Play{Form: problem.Reach, Goal: goal}, goal.Text(p.geometry)
		}
		p.fail(err)
	}
	return &problem.Play{}, ""
}

func (p *structuredParser) length() int {
	if p.rest == "" {
		p.fail(errUnfinished)
	}
	digits := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789"))]
	p.rest = p.rest[len(digits):]
	n, err := parseLength(digits)
	if err != nil {
		p.fail(err)
	}
	return n
}

func (p *structuredParser) branch() (*problem.Play, string) {
	play := &problem.Play{Form: problem.Branch, Length: p.length()}
	caption := fmt.Sprint(play.Length)
	if p.accept(":") {
		play.MinLength, play.Length = play.Length, p.length()
		caption += fmt.Sprint(":", play.Length)
		if play.MinLength > play.Length {
			p.fail(fmt.Errorf("in %s the least length exceeds the greatest", caption))
		}
	}
	first, second := &play.Turns[0], &play.Turns[1]
	switch {
	case p.accept("s"):
		play.Length, play.MinLength = 2*play.Length-1, max(0, 2*play.MinLength-1)
		caption += "s" + p.seriesAttachments(first, second)
	case p.accept("h"):
		caption += "h" + p.attachments(first) + p.secondTurn("h", second)
	case p.accept("a"):
		first.Role, second.Role = problem.Attack, problem.Defend
		caption += "a" + p.attachments(first) + p.secondTurn("d", second)
	default:
		p.expect("d")
		first.Role, second.Role = problem.Defend, problem.Attack
		caption += "d" + p.attachments(first)
		p.expect("a")
		caption += "a" + p.attachments(second)
	}
	if first.Goal == nil && first.Sequel == nil && second.Goal == nil && second.Sequel == nil {
		if p.rest == "" {
			p.fail(errUnfinished)
		}
		p.fail(fmt.Errorf("the branch %s leads to no goal", caption))
	}
	return play, caption
}

func (p *structuredParser) secondTurn(letter string, t *problem.Turn) string {
	caption := letter
	if p.accept("?+?") {
		t.Right, caption = problem.WhenInCheck, "?+?"+letter
	}
	p.expect(letter)
	return caption + p.attachments(t)
}

// attachments reads the goals, forks and constraints that follow the letter of a turn.
func (p *structuredParser) attachments(t *problem.Turn) string {
	forks, constraints := p.forksAndConstraints(t)
	return forks + constraints
}

// seriesAttachments is attachments for a series, where a constraint that is a goal must hold after
// each move, and any other before it.
func (p *structuredParser) seriesAttachments(mover, idle *problem.Turn) string {
	forks, constraints := p.forksAndConstraints(mover)
	idle.Right = problem.Never
	switch {
	case mover.Constraint == nil:
	case !mover.Constraint.IsGoal():
		idle.Constraint, mover.Constraint = mover.Constraint, nil
	case mover.Goal != nil:
		// It binds the last move too. Negated twice, it adds no sign to that move.
		mover.Goal = problem.Join(problem.Both, mover.Goal, problem.Negate(problem.Negate(mover.Constraint)))
	default:
		return constraints + forks
	}
	return forks + constraints
}

func (p *structuredParser) forksAndConstraints(t *problem.Turn) (forks, constraints string) {
	for {
		switch {
		case p.accept("["):
			forks += "[" + p.fork(t) + "]"
			p.expect("]")
		case p.accept("{"):
			play, text := p.expression()
			p.expect("}")
			if t.Constraint != nil && t.Constraint.IsGoal() != play.IsGoal() {
				p.fail(errors.New("the constraints of one move must be all goals or all branches"))
			}
			t.Constraint = problem.Join(problem.Both, t.Constraint, play)
			constraints += "{" + text + "}"
		default:
			return forks, constraints
		}
	}
}

func (p *structuredParser) fork(t *problem.Turn) (caption string) {
	forced, unwritten := p.accept(">"), p.accept("/")
	play, caption := p.expression()
	play.Unwritten = unwritten
	if unwritten {
		caption = "/" + caption
	}
	switch {
	case play.IsGoal() && forced:
		p.fail(errors.New("> needs a branch, not a goal: for goals there is the option GoalIsEnd"))
	case play.IsGoal():
		t.Goal = problem.Join(problem.Either, t.Goal, play)
	default:
		// What the defender can do after an attack, he must.
		forced = forced || t.Role == problem.Attack && play.Turns[0].Role != problem.Defend
		t.Sequel, t.Forced = problem.Join(problem.Either, t.Sequel, play), t.Forced || forced
	}
	if forced {
		return ">" + caption
	}
	return caption
}
