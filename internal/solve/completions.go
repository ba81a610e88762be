package solve

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/bound"
	"github.com/kelpie-chess/kelpie/internal/search/proofgame/strategy"
)

// The sharp searches need a whole diagram with its colours, so a long game is split into cases by branch and bound.
// A case gives each unit a colour, and has an undefined white or black unit on each square that is added. The last
// position of a game fits just one case. A part of a case is dropped only if the bound, which allows for all that is
// still open, refutes it. A fairy game is split by colours alone, since its bound takes long to set up for each case.

const (
	// leastSplitPlies is the length below which one search for all cases is quicker.
	leastSplitPlies = 8
	// After so many diagrams the split is given up.
	mostDiagrams, mostFairyDiagrams = 30_000, 500
)

// diagramCase is a diagram, with the starts that may lead to it.
type diagramCase struct {
	diagram board.Diagram
	starts  []int
}

// splitter lists the cases of an incomplete diagram.
type splitter struct {
	*finder
	play *problem.Play
	// games holds the game from each start.
	games []game.Game
	cases []diagramCase
	// budget is how many more diagrams may be tested. Below zero the cases are not all there.
	budget int
}

// findIncomplete finds the games to an incomplete diagram, case by case if that pays.
func (f *finder) findIncomplete(play *problem.Play, starts []int, last bool) obstacle {
	cases := f.split(play, starts)
	if cases == nil {
		return f.searchStarts(play, starts, last)
	}
	for i := 0; i < len(cases) && !f.over() && !f.stoppedBefore(play); i++ {
		f.searchCase(play, &cases[i], i)
	}
	return obstacle{}
}

// split returns nil if there are no cases or too many, or the game is none to split.
func (f *finder) split(play *problem.Play, starts []int) []diagramCase {
	if f.Plain || !play.IsGame() || play.Length == 0 || play.Length < leastSplitPlies && !f.Eager ||
		f.phase.Options.MoveNumbers || f.proof.IsFairy && len(starts) > 1 {
		return nil
	}
	s := &splitter{finder: f, play: play, budget: mostDiagrams}
	for _, start := range starts {
		s.games = append(s.games, f.phase.Dress(f.proof.NewGame(f.phase.Phase, f.starts, start, false)))
	}
	if f.proof.IsFairy {
		if !f.proof.Uncoloured || !keepsColours(s.games[0]) {
			return nil
		}
		s.budget = mostFairyDiagrams
	}
	if whole := s.narrowed(f.proof.Diagram, starts, f.proof.Missing); whole.starts != nil {
		s.colour(whole, 0)
	}
	if s.budget < 0 {
		return nil
	}
	return s.cases
}

// keepsColours reports whether the move graph shows that every unit of a fairy game is white or black, and stays so.
func keepsColours(g game.Game) bool {
	tuned, ok := g.(fairy.Tuned)
	if !ok {
		return false
	}
	graph := tuned.AnyMoveGraph()
	return graph != nil && !graph.Blank && !graph.Mixed &&
		!slices.ContainsFunc(graph.Sorts, func(u fairy.Unit) bool { return u.Side > board.Black })
}

// colour gives both colours in turn to each unit without one, from a square on.
func (s *splitter) colour(c diagramCase, from board.Square) {
	for sq, unit := range c.diagram.Units() {
		if sq < from || unit.Side != board.AnySide || !s.proof.Uncoloured || unit.Kind == board.Hole {
			continue
		}
		for _, unit.Side = range [...]board.Side{board.White, board.Black} {
			c.diagram.Put(sq, unit)
			if next := s.narrowed(c.diagram, c.starts, s.proof.Missing); next.starts != nil {
				s.colour(next, sq+1)
			}
		}
		return
	}
	s.add(c, 0, s.proof.Missing)
}

// add lists a case as it is, and with up to so many more units from a square on.
func (s *splitter) add(c diagramCase, from board.Square, missing int) {
	if missing == 0 || s.proof.IsFairy {
		s.list(c)
		return
	}
	s.list(s.narrowed(c.diagram, c.starts, 0))
	for sq := from; int(sq) < c.diagram.Size(); sq++ {
		for side := board.White; side <= board.Black && c.diagram.At(sq).IsEmpty(); side++ {
			more := c.diagram
			more.Put(sq, board.Piece{Side: side, Kind: board.AnyKind})
			if next := s.narrowed(more, c.starts, missing-1); next.starts != nil {
				s.add(next, sq+1, missing-1)
			}
		}
	}
}

// list keeps a case unless its kings rule it out. In chess a side never gains a king, nor loses one.
func (s *splitter) list(c diagramCase) {
	if c.starts != nil && (s.proof.IsFairy || compile.CheckLastKings(&c.diagram, s.phase.Options.NoKing) == nil) {
		s.cases = append(s.cases, c)
	}
}

// narrowed returns a case with those of the starts that the bound leaves, if so many units may yet be added.
func (s *splitter) narrowed(diagram board.Diagram, starts []int, missing int) diagramCase {
	c := diagramCase{diagram: diagram}
	s.budget--
	if s.budget < 0 || poll.Err(s.ctx) != nil {
		s.budget = -1
		return c
	}
	target := bound.NewIncompleteTarget(&diagram, missing)
	for _, start := range starts {
		var g game.Bounder
		if s.proof.IsFairy {
			g = bound.NewFairy(s.games[start].(fairy.Tuned), &diagram).Lacking(missing)
		} else {
			g = target.Bound(s.games[start], s.starts[start])
		}
		moves, limited := forward.Allowance(s.play, s.games[start].ToMove(), g.Aim())
		if !limited || g.MayArrive(moves) {
			c.starts = append(c.starts, start)
		}
	}
	return c
}

// searchCase searches a case as a proof game of its own, whose games count with those of the others.
func (f *finder) searchCase(play *problem.Play, c *diagramCase, number int) {
	proof, wholePhase, starts, target := f.proof, f.phase, f.starts, f.target
	defer func() { f.proof, f.phase, f.starts, f.target, f.fairyBound = proof, wholePhase, starts, target, nil }()

	part, narrow := *proof.Part, *proof
	part.Diagram = c.diagram
	narrow.ProofGame = &compile.ProofGame{Part: &part, IsFairy: proof.IsFairy}
	f.starts = nil
	var possible []int
	for i, start := range c.starts {
		possible, f.starts = append(possible, i), append(f.starts, starts[start])
		if proof.Arrays != nil {
			narrow.Arrays = append(narrow.Arrays, proof.Arrays[start])
		}
	}
	f.proof, f.named = &narrow, -1
	f.phase = &phase{Phase: wholePhase.Phase, scope: wholePhase.scope.In("length", play.Length, "case", number)}
	if proof.IsFairy {
		narrow.Missing = proof.Missing
	} else {
		f.target = bound.NewTarget(&part.Diagram)
	}

	f.emptyTable()
	if f.isStrategic(play) {
		examined := strategy.Examine(f.ctx,
			strategy.Question{Starts: f.starts, Diagram: &part.Diagram, Plies: play.Length})
		if f.stoppedBefore(play) || examined.Impossible != "" {
			return
		}
		if !examined.Loose {
			f.playStrategies(examined, play, f.phase.scope.In("strategies", play.Length))
			return
		}
		possible = examined.Possible
	}
	f.searchStarts(play, possible, false)
}
