package strategy

import (
	"math"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// A task is a start and a span of the leader's plans. A single plan splits into spans of its strategies, and a
// single strategy into spans of its partners. A single pair splits by its opening. These are their indexes in a path.
const (
	planLevel = 1 + 2*iota
	strategyLevel
	partnerLevel
	openingLevel
)

// span counts from 0, in the order of listing.
type span struct{ from, to int }

var allOfThem = span{0, math.MaxInt32}

func spanAt(path task.Path, level int) span {
	if level >= len(path) {
		return allOfThem
	}
	return span{path[level], path[level+1]}
}

// listSome visits a span of the strategies of a span of the plans.
func (d *lister) listSome(plans, strategies span, visit func(*strategy) bool) {
	d.visit = visit
	if strategies != allOfThem {
		count := 0
		d.visit = func(s *strategy) bool {
			count++
			return (count <= strategies.from || visit(s)) && count < strategies.to
		}
	}
	for i := plans.from; i < min(plans.to, len(d.plans)) && d.list(&d.plans[i]); i++ {
		continue
	}
}

const (
	// tasksWanted is about how many tasks a case is split into, where it has the plans for that.
	tasksWanted = 2048
	// leastKept is how many it should have for a checkpoint or shares. Hard games often have only a few plans.
	leastKept = 128
	mostParts = 8
)

// Each part lists the strategies before its own again.
// So tasks are split beforehand only where that takes little effort.
const littleEffort, greatEffort = 1 << 12, 1 << 24

func (c *Case) tasks(areKept bool) (paths []task.Path) {
	for i, start := range c.Possible {
		paths = append(paths, divide(task.Path{start}, span{0, c.plans[i]}, max(1, tasksWanted/len(c.Possible)))...)
	}
	splitters := map[int]*splitter{}
	for before := 0; areKept && before < len(paths) && len(paths) < leastKept; {
		var finer []task.Path
		for _, path := range paths {
			if splitters[path[0]] == nil {
				splitters[path[0]] = c.newSplitter(c.question.Starts[path[0]], littleEffort)
			}
			if parts := splitters[path[0]].split(path); parts != nil {
				finer = append(finer, parts...)
			} else {
				finer = append(finer, path)
			}
		}
		before, paths = len(paths), finer
	}
	return paths
}

func divide(prefix task.Path, s span, most int) (paths []task.Path) {
	size := s.to - s.from
	for parts, i := min(size, most), 0; i < parts; i++ {
		paths = append(paths, append(slices.Clip(prefix), s.from+size*i/parts, s.from+size*(i+1)/parts))
	}
	return paths
}

// splitter counts strategies, as far as some effort goes.
type splitter struct {
	first, second *lister
	effort, spent int
	inventory     *inventory
	plies         int
	// splitsPairs is for a task that has proved heavy, since the parts of a pair repeat some of each other's work.
	splitsPairs bool
}

func (c *Case) newSplitter(start *board.Setup, effort int) *splitter {
	s := &splitter{effort: effort, inventory: newInventory(&c.question, start), plies: c.question.Plies}
	s.first, s.second = s.inventory.listers()
	s.first.effort = func() bool { s.spent++; return s.spent < s.effort }
	s.second.effort = s.first.effort
	return s
}

func (s *splitter) split(path task.Path) []task.Path {
	for s.spent = 0; s.spent < s.effort; {
		level, count := len(path)-2, 0
		switch last := spanAt(path, level); {
		case last.to-last.from > 1 && level < openingLevel:
			return divide(path[:level], last, mostParts)
		case last.to == last.from || level >= partnerLevel && !s.splitsPairs:
			return nil
		case level >= partnerLevel:
			return s.splitPair(path)
		}
		countOne := func(*strategy) bool { count++; return true }
		s.first.listSome(spanAt(path, planLevel), spanAt(path, strategyLevel), func(leader *strategy) bool {
			if level == planLevel {
				return countOne(leader)
			}
			s.second.oppose(s.first, leader)
			s.second.listSome(allOfThem, allOfThem, countOne)
			return true
		})
		path = append(slices.Clip(path), 0, count)
	}
	return nil
}
