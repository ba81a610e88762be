package retro

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/retro/legality"
)

// In orthodox chess the outcomes that worker.judge defines are worked out on bitboards, depth first. The attacker
// deepens his play a retraction at a time. The defender tries first what has refuted last (the killer), and then what
// leaves the fewest replies. That only orders the work.

// orthodoxSearch is one thread's state. Its positions are those that a retraction has just given.
type orthodoxSearch struct {
	*worker
	material *legality.Reasoner
	kernel   *orthodox.Game
	// kernelProvers goes by the side that starts the forward play.
	kernelProvers [2]*forward.Prover
	// noCastling holds the squares of the option of that name.
	noCastling uint64
	// lists holds the unmoves of the positions on the present line, one list after another.
	lists []unmove.Unmove
	// killers goes by the retractions that are left.
	killers [][2]unmove.Unmove
}

func newOrthodoxSearch(w *worker) *orthodoxSearch {
	s := &orthodoxSearch{
		worker: w, material: legality.New(w.Arrays), kernel: new(orthodox.Game),
		killers: make([][2]unmove.Unmove, w.Length+1),
	}
	start := w.Arrays[0].Start()
	s.kernel.Load(&start.Units, board.White, 0, 0)
	for side := board.White; side <= board.Black; side++ {
		s.kernelProvers[side] = forward.NewProver(s.kernel, w.Forward, side, w.Table, w.Halt)
	}
	for _, sq := range w.Options.NoCastling {
		s.noCastling |= bitboard.Of(sq)
	}
	return s
}

// judgeGeneral judges a retraction from the present position of the general engine.
func (s *orthodoxSearch) judgeGeneral(u *fairy.Unmove, left int) outcome {
	s.Retract(u)
	p := s.positionAfter(u)
	s.Undo()
	return s.judgePosition(&p, left)
}

// positionAfter returns the position that a retraction has just given in the general engine.
func (w *worker) positionAfter(u *fairy.Unmove) unmove.Position {
	p := unmove.Position{ToMove: w.ToMove()}
	for sq := range w.Units().All() {
		unit := w.Unit(sq)
		p.Units[unit.Side].Toggle(unit.Kind, bitboard.Of(sq))
		if w.HasUnmoved(&u.Before, sq) {
			p.Unmoved |= bitboard.Of(sq)
		}
	}
	if u.Move.Captures() && u.Move.Victim() != u.Move.To() {
		p.Stepped = bitboard.Of(u.Move.Victim())
	}
	return p
}

// push lists the unmoves of a position. The list is valid until it is popped.
func (s *orthodoxSearch) push(p *unmove.Position) []unmove.Unmove {
	first := len(s.lists)
	s.lists = p.Unmoves(s.Arrays, s.lists)
	return s.lists[first:]
}

func (s *orthodoxSearch) pop(list []unmove.Unmove) { s.lists = s.lists[:len(s.lists)-len(list)] }

// pushAllowed is push without the uncaptures that a Pacific retractor forbids.
func (s *orthodoxSearch) pushAllowed(p *unmove.Position) []unmove.Unmove {
	all := s.push(p)
	if s.Type != Pacific {
		return all
	}
	quiet := slices.DeleteFunc(all, func(u unmove.Unmove) bool { return u.Victim != board.NoKind })
	s.pop(all[len(quiet):])
	return quiet
}

// firstChoice returns the unmoves at the head of a list that make one choice for the side that retracts.
func (s *orthodoxSearch) firstChoice(list []unmove.Unmove, attacks bool) []unmove.Unmove {
	size := 1
	for s.opponentDecides(attacks) && size < len(list) && isSameChoice(list[0], list[size]) {
		size++
	}
	return list[:size]
}

func isSameChoice(a, b unmove.Unmove) bool {
	return a.From == b.From && a.To == b.To && a.Kind == b.Kind && a.Castles == b.Castles
}

// judgeUncaptures lets the opponent of the side that retracts pick within a choice.
func (s *orthodoxSearch) judgeUncaptures(p *unmove.Position, choice []unmove.Unmove, left int) outcome {
	preferred := loses
	if p.ToMove == s.attacker {
		preferred = wins
	}
	return decide(len(choice), preferred, func(i int) outcome {
		before := p.Before(choice[i])
		return s.judgePosition(&before, left)
	})
}

// resultOf is worker.result.
func (s *orthodoxSearch) resultOf(p *unmove.Position, left int) outcome {
	if s.Halt.Load() || !s.passesCensus(p) {
		return illegal
	}
	attacked := p.ToMove == s.attacker
	switch {
	case attacked && s.solves(p, s.Starter):
		return wins
	case attacked && (left == 1 || s.exceedsLimit(p)), s.isStart(p),
		!attacked && !s.Options.NoForwardDefence && s.solves(p, s.Starter.Other()):
		if s.hasPast(p, s.Depth) {
			return loses
		}
		return illegal
	}
	return open
}

func (s *orthodoxSearch) judgePosition(p *unmove.Position, left int) outcome {
	if o := s.resultOf(p, left); o != open {
		return o
	}
	if p.ToMove == s.attacker {
		return s.defend(p, left-1)
	}
	key := p.Key()
	o := s.recall(key, left)
	if o != open {
		return o
	}
	if left >= leastForPendulum && lastsForEver(s.worker, &orthodoxLine{s, []unmove.Position{*p}}, left) {
		return loses
	}
	s.inHand[left] = key
	// A win, or the end of all lines, stands with more retractions too.
	for length := 1; ; length++ {
		if o = s.recall(key, length); o == open {
			before := s.nodes
			o = s.attack(p, length)
			s.remember(key, length, o, s.nodes-before)
		}
		if o != loses || length == left {
			return o
		}
	}
}

// attack returns the outcome of the attacker's best choice.
func (s *orthodoxSearch) attack(p *unmove.Position, left int) outcome {
	all := s.pushAllowed(p)
	defer s.pop(all)
	s.nodes += orthodoxNodes
	if left == 1 {
		return s.attackLast(p, all)
	}
	choices := s.orderedChoices(p, all, true)
	if s.assists {
		slices.Reverse(choices) // to keep out of the way of the task's owner
	}
	return decide(len(choices), wins, func(i int) outcome { return s.judgeUncaptures(p, choices[i].unmoves, left) })
}

// attackLast judges the last retraction. Only forward play can make it win, so for the rest it is enough to know
// whether any is legal.
func (s *orthodoxSearch) attackLast(p *unmove.Position, all []unmove.Unmove) outcome {
	for rest := all; len(rest) > 0; {
		choice := s.firstChoice(rest, true)
		rest = rest[len(choice):]
		for _, u := range choice {
			before := p.Before(u)
			if s.maySolve(&before, s.Starter) && s.judgeUncaptures(p, choice, 1) == wins {
				return wins
			}
		}
	}
	if slices.ContainsFunc(all, func(u unmove.Unmove) bool { return s.isPossible(p, u, s.Depth) }) {
		return loses
	}
	return illegal
}

// defend returns the outcome of the defender's best choice.
func (s *orthodoxSearch) defend(p *unmove.Position, left int) outcome {
	all := s.pushAllowed(p)
	defer s.pop(all)
	killers, best := &s.killers[left], illegal
	tried := *killers
	refutes := func(choice []unmove.Unmove) bool {
		o := s.judgeUncaptures(p, choice, left)
		if o != illegal {
			best = o
		}
		if o == loses && choice[0] != killers[0] {
			killers[0], killers[1] = choice[0], killers[0]
		}
		return o == loses
	}
	// Far from the end, a defence that leaves few replies saves more than it costs to find.
	if left > 1 {
		tried = [2]unmove.Unmove{}
	}
	for _, killer := range tried {
		for rest := all; len(rest) > 0; {
			choice := s.firstChoice(rest, false)
			if choice[0] == killer && refutes(choice) {
				return loses
			}
			rest = rest[len(choice):]
		}
	}
	for _, c := range s.orderedChoices(p, all, false) {
		if !slices.Contains(tried[:], c.unmoves[0]) && refutes(c.unmoves) {
			return loses
		}
	}
	return best
}

type ratedChoice struct {
	unmoves []unmove.Unmove
	replies int
}

// orderedChoices returns the choices in a list, first those that leave the opponent the fewest retractions.
func (s *orthodoxSearch) orderedChoices(p *unmove.Position, all []unmove.Unmove, attacks bool) []ratedChoice {
	choices := make([]ratedChoice, 0, len(all))
	for len(all) > 0 {
		c := ratedChoice{unmoves: s.firstChoice(all, attacks)}
		for _, u := range c.unmoves {
			before := p.Before(u)
			replies := s.pushAllowed(&before)
			c.replies += len(replies)
			s.pop(replies)
		}
		choices, all = append(choices, c), all[len(c.unmoves):]
	}
	slices.SortStableFunc(choices, func(a, b ratedChoice) int { return cmp.Compare(a.replies, b.replies) })
	return choices
}

// exceedsLimit is worker.leavesTooMany.
func (s *orthodoxSearch) exceedsLimit(p *unmove.Position) bool {
	room := s.Options.MaxRetractions
	if room == 0 {
		return false
	}
	all := s.pushAllowed(p)
	defer s.pop(all)
	for i := 0; len(all)-i > room && room >= 0; i++ {
		if s.isPossible(p, all[i], s.Depth) {
			room--
		}
	}
	return room < 0
}
