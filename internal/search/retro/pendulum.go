package retro

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

// A defence lasts for ever if it gives one of a set of positions in which each legal attack either fails at once, or
// can be answered by a return to the set. That is a pendulum, or a tempo that the defender never runs out of. By
// induction on the retractions that are left, no position of the set wins. None is illegal, since from each a line goes
// back without end, or to a legal position. So they lose at every length.
//
// The set is sought depth first, and a position counts as a member while it is examined. If it then fails, all that was
// added after it is dropped too. Nothing is stored before the first position holds, so no entry depends on a line.

const (
	// A set is sought only where so many retractions are left, and the attacker has few choices.
	leastForPendulum, fewAttacks = 3, 8
	// longestPendulum counts single retractions.
	longestPendulum = 16
)

// retroLine is a line of retractions U in either engine. Its methods speak of the position at its end.
type retroLine[U any] interface {
	Push(u *U)
	Pop()
	Key() game.Key
	// Result is the outcome if play ends here however many retractions are left, and else open.
	Result() outcome
	Choices() [][]U
	Uncaptures(u *U) bool
}

// pendulum is one search for such a set. To it, whatever it cannot prove wins.
type pendulum[U any] struct {
	*worker
	line    retroLine[U]
	members []game.Key
	// budget counts the positions that may still be examined.
	budget int
}

// lastsForEver is true only if the defence at the end of a line loses at every length. Then the table says so.
func lastsForEver[U any](w *worker, line retroLine[U], left int) bool {
	p := pendulum[U]{worker: w, line: line, budget: 32 << min(2*(left-leastForPendulum), 7)}
	if p.afterDefence(longestPendulum) != loses {
		return false
	}
	for _, key := range p.members {
		w.remember(key, mostRemembered, loses, generalNodes*uint64(len(p.members)))
	}
	return true
}

// afterDefence examines the position if some plies are left, and else only recognizes it.
func (p *pendulum[U]) afterDefence(plies int) outcome {
	key := p.line.Key()
	if slices.Contains(p.members, key) || p.recall(key, mostRemembered) == loses {
		return loses
	}
	if plies <= 0 || p.budget <= 0 {
		return wins
	}
	p.budget--
	if o := p.line.Result(); o != open {
		return o
	}
	attacks := p.line.Choices()
	if len(attacks) > fewAttacks {
		return wins
	}
	before := len(p.members)
	p.members = append(p.members, key)
	o := decide(len(attacks), wins, func(i int) outcome {
		return p.choose(attacks[i], loses, func() outcome { return p.afterAttack(plies - 1) })
	})
	if o != loses {
		p.members = p.members[:before]
	}
	return o
}

// afterAttack looks for a return to the set before it adds to it. An uncapture never returns.
func (p *pendulum[U]) afterAttack(plies int) outcome {
	if p.budget <= 0 {
		return wins
	}
	p.budget--
	if o := p.line.Result(); o != open {
		return o
	}
	defences := p.line.Choices()
	answer := func(plies int) outcome {
		return decide(len(defences), loses, func(i int) outcome {
			if p.line.Uncaptures(&defences[i][0]) {
				return wins
			}
			return p.choose(defences[i], wins, func() outcome { return p.afterDefence(plies) })
		})
	}
	if answer(0) == loses {
		return loses
	}
	return answer(plies - 1)
}

// choose lets the opponent of the side that retracts pick the uncapture.
func (p *pendulum[U]) choose(group []U, preferred outcome, judge func() outcome) outcome {
	return decide(len(group), preferred, func(i int) outcome {
		p.line.Push(&group[i])
		defer p.line.Pop()
		return judge()
	})
}

// anyLength stands for the retractions that are left, where play does not end for want of them.
const anyLength = 2

// generalLine is played on its worker's game.
type generalLine struct {
	w    *worker
	made []*fairy.Unmove
}

func (l *generalLine) last() *fairy.Unmove { return l.made[len(l.made)-1] }

func (l *generalLine) Push(u *fairy.Unmove) {
	l.w.Retract(u)
	l.made = append(l.made, u)
}

func (l *generalLine) Pop() {
	l.w.Undo()
	l.made = l.made[:len(l.made)-1]
}

func (l *generalLine) Key() game.Key { return l.w.keyAfter(l.last()) }

func (l *generalLine) Result() outcome { return l.w.result(&l.last().Before, anyLength) }

func (l *generalLine) Choices() [][]fairy.Unmove { return l.w.choices(l.w.unmoves(&l.last().Before)) }

func (l *generalLine) Uncaptures(u *fairy.Unmove) bool { return u.Move.Captures() }

// orthodoxLine is played on bitboards.
type orthodoxLine struct {
	s         *orthodoxSearch
	positions []unmove.Position
}

func (l *orthodoxLine) last() *unmove.Position { return &l.positions[len(l.positions)-1] }

func (l *orthodoxLine) Push(u *unmove.Unmove) { l.positions = append(l.positions, l.last().Before(*u)) }

func (l *orthodoxLine) Pop() { l.positions = l.positions[:len(l.positions)-1] }

func (l *orthodoxLine) Key() game.Key { return l.last().Key() }

func (l *orthodoxLine) Result() outcome { return l.s.resultOf(l.last(), anyLength) }

func (l *orthodoxLine) Choices() (groups [][]unmove.Unmove) {
	all := l.s.pushAllowed(l.last())
	defer l.s.pop(all)
	for rest := slices.Clone(all); len(rest) > 0; {
		choice := l.s.firstChoice(rest, l.last().ToMove != l.s.attacker)
		groups, rest = append(groups, choice), rest[len(choice):]
	}
	return groups
}

func (l *orthodoxLine) Uncaptures(u *unmove.Unmove) bool { return u.Victim != board.NoKind }
