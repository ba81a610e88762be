package theme

import (
	"maps"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The themes of one unit that makes each move of a pattern.
const (
	KingStarFlight = "king-star-flight"
	KingYFlight    = "king-y-flight"
	KingCross      = "king-cross"
	KnightWheel    = "knight-wheel"
	Albino         = "albino"
	Pickaninny     = "pickaninny"
)

// wheel is a set of steps that one unit makes from one square, each in another line of play.
type wheel struct {
	name     string
	kind     board.Kind
	patterns [][]direction
	// suits says whether a move may take part.
	suits func(option) bool
	// answers is the least number of different continuations that the defences of battle play must have.
	answers int
}

func init() {
	anyMove := func(option) bool { return true }
	isDefence := func(o option) bool { return o.isDefence }
	isOf := func(side board.Side) func(option) bool { return func(o option) bool { return o.Side == side } }
	for _, w := range []wheel{
		{KingStarFlight, board.King, [][]direction{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}}, isDefence, 2},
		{KingCross, board.King, [][]direction{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}}, anyMove, 2},
		{KingYFlight, board.King, [][]direction{
			{{-1, 1}, {1, 1}, {0, -1}}, {{-1, -1}, {1, -1}, {0, 1}},
			{{1, -1}, {1, 1}, {-1, 0}}, {{-1, -1}, {-1, 1}, {1, 0}},
		}, isDefence, 2},
		{KnightWheel, board.Knight, [][]direction{
			{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}},
		}, anyMove, 8},
		{Albino, board.Pawn, [][]direction{{{-1, 1}, {0, 1}, {0, 2}, {1, 1}}}, isOf(board.White), 4},
		{Pickaninny, board.Pawn, [][]direction{{{-1, -1}, {0, -1}, {0, -2}, {1, -1}}}, isOf(board.Black), 4},
	} {
		define(Theme{Name: w.name, InTwin: w.find})
	}
}

// option is one of several moves between which the lines of play divide.
type option struct {
	*problem.Node
	isDefence bool
	// line shows the move. In battle play a defence has its continuation there.
	line []*problem.Node
}

func (w wheel) find(f *Finder, t *Twin) {
	forks := t.allForks()
	if len(forks) == 0 {
		return
	}
	g := forks[0].Geometry()
	if forks[0].isHelp {
		for _, options := range t.optionsByPly() {
			f.addEach(w.name, w.shownBy(f, g, options))
		}
		return
	}
	inForks(w.name, func(f *Finder, k *fork) []string {
		var defences, continuations []option
		for _, m := range k.replies(func(m fairy.Move) bool { return w.mayTurn(k, m.From()) }) {
			if m.Next != nil {
				defences = append(defences, option{m, true, []*problem.Node{m, m.Next[0]}})
			}
		}
		for _, threat := range k.mainOf(k.threats) {
			continuations = append(continuations, option{threat, false, []*problem.Node{threat}})
		}
		for _, v := range k.variations() {
			line := []*problem.Node{v.defence, v.continuation}
			continuations = append(continuations, option{v.continuation, false, line})
		}
		return append(w.shownBy(f, g, defences), w.shownBy(f, g, continuations)...)
	}).InTwin(f, t)
	if w.kind == board.Pawn {
		f.addEach(w.name, w.shownBy(f, g, t.firstMoves()))
	}
}

// mayTurn reports whether the defender on a square is of the right kind, and has enough moves.
func (w wheel) mayTurn(k *fork, sq board.Square) bool {
	return k.Unit(sq).Kind == w.kind && len(k.UnitMoves(k.ToMove(), sq, nil)) >= len(w.patterns[0])
}

func (f *Finder) addEach(name string, found []string) {
	for _, moves := range found {
		f.Add(name, "%s", moves)
	}
}

// firstMoves returns the keys and the tries.
func (t *Twin) firstMoves() (options []option) {
	for _, p := range t.Phases {
		if p.First != nil {
			options = append(options, option{p.First, false, []*problem.Node{p.First}})
		}
	}
	return options
}

// optionsByPly returns the moves that the solutions of help play have in each half-move.
func (t *Twin) optionsByPly() (all [][]option) {
	byPly := map[int][]option{}
	for _, l := range t.Lines {
		for _, m := range l.Moves {
			isDefence := m.Side != l.Moves[len(l.Moves)-1].Side
			byPly[m.Ply] = append(byPly[m.Ply], option{m, isDefence, []*problem.Node{m}})
		}
	}
	for _, ply := range slices.Sorted(maps.Keys(byPly)) {
		all = append(all, byPly[ply])
	}
	return all
}

func (w wheel) shownBy(f *Finder, g board.Geometry, options []option) (found []string) {
	options = slices.DeleteFunc(slices.Clone(options), func(o option) bool {
		return o.Piece.Kind != w.kind || !w.suits(o)
	})
	var homes board.Set
	for _, o := range options {
		homes = homes.With(o.From)
	}
	for home := range homes.All() {
		for _, pattern := range w.patterns {
			if text := w.spell(f, g, options, home, pattern); text != "" {
				found = append(found, text)
			}
		}
	}
	return found
}

// spell returns the lines that show a pattern from a square, or nothing if one is missing.
func (w wheel) spell(f *Finder, g board.Geometry, options []option, home board.Square, pattern []direction) string {
	var texts []string
	var answers []*problem.Node
	for _, step := range pattern {
		to := g.Step(home, step.files, step.ranks)
		i := slices.IndexFunc(options, func(o option) bool { return o.From == home && o.To == to })
		if i < 0 {
			return ""
		}
		texts = append(texts, f.Spell(options[i].line...))
		if options[i].isDefence {
			answers = append(answers, options[i].line[1:]...)
		}
	}
	if answers != nil && len(distinctWays(answers)) < w.answers {
		return ""
	}
	return strings.Join(texts, ", ")
}
