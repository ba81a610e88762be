package theme

import (
	"maps"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// The themes in which moves or units change roles from line to line.
const (
	Zilahi           = "zilahi"
	CyclicZilahi     = "cyclic-zilahi"
	CycleOfMoves     = "cycle-of-moves"
	CycleOfFunctions = "cycle-of-functions"
)

func init() {
	define(Theme{Name: Zilahi, InProblem: zilahi}, Theme{Name: CyclicZilahi, InProblem: cyclicZilahi},
		Theme{Name: CycleOfMoves, InProblem: cycleOfMoves}, Theme{Name: CycleOfFunctions, InProblem: cycleOfFunctions})
}

// pairing says that in a line one move or unit has the first of two roles, and another the second.
type pairing[T comparable] struct {
	first, second T
	line          *Line
}

// pairings is a directed graph, which has each edge once.
type pairings[T comparable] []pairing[T]

func (all pairings[T]) find(first, second T) int {
	return slices.IndexFunc(all, func(p pairing[T]) bool { return p.first == first && p.second == second })
}

func (all pairings[T]) with(first, second T, l *Line) pairings[T] {
	if first == second || all.find(first, second) >= 0 {
		return all
	}
	return append(all, pairing[T]{first, second, l})
}

// cycle returns the lines of one cycle AB, BC, CA of three or more, or nil.
func (all pairings[T]) cycle() []*Line {
	from := map[T]pairings[T]{}
	for _, p := range all {
		from[p.first] = append(from[p.first], p)
	}
	for _, start := range all {
		// A breadth-first search for the way back.
		paths := map[T][]*Line{start.second: {start.line}}
		for queue := []T{start.second}; len(queue) > 0; queue = queue[1:] {
			for _, p := range from[queue[0]] {
				path := append(slices.Clone(paths[p.first]), p.line)
				switch {
				case p.second == start.first && len(path) > 2:
					return path
				case p.second != start.first && paths[p.second] == nil:
					paths[p.second], queue = path, append(queue, p.second)
				}
			}
		}
	}
	return nil
}

// matersAndVictims pairs the unit that ends a line by mate or stalemate with each one that its side has lost.
// Tries are left out.
func matersAndVictims(twins []*Twin) (all pairings[identity]) {
	for _, l := range thematicLines(twins...) {
		mater := l.careers.movers[len(l.Moves)-1]
		if mater == nil || l.Moves[0].Mark == problem.Try || l.end.CanMove() {
			continue
		}
		for _, c := range l.careers.all {
			if c.original && c.captor != nil && c.captor.Side != l.last().Side {
				all = all.with(mater.identity, c.identity, l)
			}
		}
	}
	return all
}

func zilahi(f *Finder, twins []*Twin) {
	all := matersAndVictims(twins)
	for i, p := range all {
		if j := all.find(p.second, p.first); j > i {
			f.Add(Zilahi, "%s", f.spellLines(p.line, all[j].line))
		}
	}
}

func cyclicZilahi(f *Finder, twins []*Twin) {
	if lines := matersAndVictims(twins).cycle(); lines != nil {
		f.Add(CyclicZilahi, "%s", f.spellLines(lines...))
	}
}

// cycleOfMoves pairs each move with the next of its side, at the same point of each line.
func cycleOfMoves(f *Finder, twins []*Twin) {
	byPly := map[int]pairings[route]{}
	for _, l := range thematicLines(twins...) {
		for i, m := range l.Moves {
			later := l.Moves[i+1:]
			next := slices.IndexFunc(later, func(n *problem.Node) bool { return n.Side == m.Side })
			if next >= 0 && l.isWilled(m.Side) {
				byPly[m.Ply] = byPly[m.Ply].with(routeOf(m), routeOf(later[next]), l)
			}
		}
	}
	for _, ply := range slices.Sorted(maps.Keys(byPly)) {
		if lines := byPly[ply].cycle(); lines != nil {
			f.Add(CycleOfMoves, "%s", f.spellLines(lines...))
			return
		}
	}
}

// functions returns the units that make the first move, are captured by it, make the second move, and so on.
func (l *Line) functions() (units []*career) {
	for i, m := range l.Moves {
		units = append(units, l.careers.movers[i], l.careers.victim(m))
	}
	return units
}

// cycleOfFunctions pairs the units of a side by any two functions. Among the many variations of contested play such a
// cycle comes by chance.
func cycleOfFunctions(f *Finder, twins []*Twin) {
	lines := slices.DeleteFunc(thematicLines(twins...), (*Line).isContested)
	if len(lines) < 3 {
		return
	}
	var functions [][]*career
	most := 0
	for _, l := range lines {
		functions, most = append(functions, l.functions()), max(most, 2*len(l.Moves))
	}
	for second := range most {
		for first := range second {
			var all pairings[identity]
			for i, units := range functions {
				if second < len(units) && areAllies(units[first], units[second]) {
					all = all.with(units[first].identity, units[second].identity, lines[i])
				}
			}
			if cycle := all.cycle(); cycle != nil {
				f.Add(CycleOfFunctions, "%s", f.spellLines(cycle...))
				return
			}
		}
	}
}

func areAllies(a, b *career) bool { return a != nil && b != nil && a.Side == b.Side }
