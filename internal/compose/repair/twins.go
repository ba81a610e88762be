package repair

import (
	"context"
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Twins tries each twinning of the diagram, the gentler first, and keeps those whose play is new. A find is the problem
// with one more twin. If the problem as it is given is not sound, it is the new position by itself.
func (s *Survey) Twins(ctx context.Context) {
	ofUnits, ofBoard := twinnings(s.problem)
	singles := slices.Concat(ofUnits, ofBoard)
	var pairs [][2]int32
	for i := 0; s.Pairs && i < len(ofUnits); i++ {
		for j := range i {
			if areApart(ofUnits[j], ofUnits[i]) {
				pairs = append(pairs, [2]int32{int32(j), int32(i)})
			}
		}
	}
	finds := map[string][]*Find{}
	s.run(ctx, candidates{
		noun: "twinnings", total: len(singles) + len(pairs), perTask: versionsPerTask,
		at: func(i int) *Find {
			if i < len(singles) {
				return s.twinned(singles[i])
			}
			pair := pairs[i-len(singles)]
			return s.twinned(ofUnits[pair[0]], ofUnits[pair[1]])
		},
		accept: func(f *Find) bool { return s.keepsForce(f) && s.isFirstOfItsPlay(f, finds) },
	})
}

// keepsForce reports whether a twin has no more promoted force than the diagram, where the Codex asks that.
func (s *Survey) keepsForce(f *Find) bool {
	p := f.tested
	parts, _ := p.Parts()
	if check.Unjudged(p, &parts[0]) != "" {
		return true
	}
	before, after := solve.Promoted(&s.problem.Diagram, p.Conditions), solve.Promoted(&p.Diagram, p.Conditions)
	if after[board.White]+after[board.Black] > before[board.White]+before[board.Black] {
		s.Census.Promoted++
		return false
	}
	return true
}

// twinnings lists the changes to one or two units, and those to the whole diagram.
func twinnings(p *problem.Problem) (ofUnits, ofBoard []problem.Change) {
	bare := *p
	bare.Twins, bare.ZeroPosition, bare.Start = nil, false, nil
	v := &Version{Problem: &bare, plays: map[string][]*problem.Node{}}
	changesOf := func(edits ...iter.Seq[*Version]) (changes []problem.Change) {
		for _, some := range edits {
			for edited := range some {
				if edited != nil && edited.Problem.Diagram != p.Diagram && allMayStand(edited, &p.Diagram) {
					changes = append(changes, edited.lastChange)
				}
			}
		}
		return changes
	}
	ofUnits = changesOf(v.relocations(), v.removals(), v.additions(true), v.replacements(), v.additions(false),
		v.exchanges())
	return ofUnits, changesOf(v.shifts(), v.rotations(), v.substitutions(), v.colourChanges())
}

// allMayStand reports whether each unit that is not as in the diagram may stand on its square.
func allMayStand(v *Version, before *board.Diagram) bool {
	for sq, unit := range v.Problem.Diagram.Units() {
		if unit != before.At(sq) && !mayStand(before, unit, sq) {
			return false
		}
	}
	return true
}

func (v *Version) exchanges() iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		for from := range v.Problem.Diagram.Units() {
			for to := range v.Problem.Diagram.Units() {
				if from < to && !yield(v.changed(problem.Change{Kind: problem.ExchangeUnits, From: from, To: to})) {
					return
				}
			}
		}
	}
}

// substitutions turn all units of one kind into another, where there are several.
func (v *Version) substitutions() iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		counts := map[board.Kind]int{}
		for _, unit := range v.Problem.Diagram.Units() {
			counts[unit.Kind]++
		}
		var kinds []board.Kind
		for _, unit := range v.stock() {
			if !slices.Contains(kinds, unit.Kind) {
				kinds = append(kinds, unit.Kind)
			}
		}
		for _, old := range kinds {
			for _, kind := range kinds {
				if counts[old] > 1 && !yield(v.changed(problem.Change{Kind: problem.Substitute, Old: old, New: kind})) {
					return
				}
			}
		}
	}
}

func (v *Version) colourChanges() iter.Seq[*Version] {
	return slices.Values([]*Version{v.changed(problem.Change{Kind: problem.SwapColours})})
}

// touchedBy lists the squares that a change to units concerns.
func touchedBy(c problem.Change) []board.Square {
	switch c.Kind {
	case problem.AddUnit:
		return []board.Square{c.To}
	case problem.RemoveUnit:
		return []board.Square{c.From}
	}
	return []board.Square{c.From, c.To}
}

func areApart(a, b problem.Change) bool {
	return !slices.ContainsFunc(touchedBy(a), func(sq board.Square) bool { return slices.Contains(touchedBy(b), sq) })
}

// twinned makes a candidate of changes that are known to apply.
func (s *Survey) twinned(changes ...problem.Change) *Find {
	var twin problem.Twin
	for _, c := range changes {
		if c.Kind == problem.AddUnit && !s.problem.Diagram.At(c.To).IsEmpty() {
			twin.Changes = append(twin.Changes, problem.Change{Kind: problem.RemoveUnit, From: c.To})
		}
		twin.Changes = append(twin.Changes, c)
	}
	whole := *s.problem
	whole.Twins = append(slices.Clip(whole.Twins), twin)
	parts, _ := whole.Parts()
	part := &parts[len(parts)-1]
	f := &Find{Problem: &whole, tested: whole.Alone(part), twinning: changes}
	f.Change = popeye.TwinText(popeye.NotationOf(&whole, problem.English), part)
	if !s.IsSound {
		f.Problem = f.tested
	}
	return f
}

// imageUnder returns where a twinning takes each square of the board.
func imageUnder(g board.Geometry, c problem.Change) func(board.Square) board.Square {
	return func(sq board.Square) board.Square {
		switch c.Kind {
		case problem.Transform:
			return c.Symmetry.Image(g, sq)
		case problem.Shift:
			return g.Step(sq, g.File(c.To)-g.File(c.From), g.Rank(c.To)-g.Rank(c.From))
		}
		return sq
	}
}

// signaturesOf gives those of all solutions, as a change to the board moves them.
func (s *Survey) signaturesOf(plays []Play, c problem.Change) (all []string) {
	for _, play := range plays {
		for _, solution := range play.solutions(isBattle(s.problem.Stipulation)) {
			all = append(all, signatures(solution, imageUnder(s.problem.Diagram.Geometry, c))...)
		}
	}
	return all
}

// repeats reports whether a twin has a solution of the given problem, be it shifted or mirrored with the board.
func (s *Survey) repeats(twinning []problem.Change, plays []Play) bool {
	if twinning == nil {
		return false
	}
	given := slices.Concat(s.signaturesOf(s.Plays, problem.Change{}), s.signaturesOf(s.Plays, twinning[0]))
	return slices.ContainsFunc(s.signaturesOf(plays, problem.Change{}), func(own string) bool {
		return slices.Contains(given, own)
	})
}

// isFirstOfItsPlay enters a twin under the signatures of its solutions, unless an earlier find has just the same ones.
// It is then noted in that find.
func (s *Survey) isFirstOfItsPlay(f *Find, finds map[string][]*Find) bool {
	own := s.signaturesOf(f.Plays, problem.Change{})
	if earlier := withAll(finds, own); earlier != nil {
		earlier.Alike = append(earlier.Alike, f.Change)
		s.Census.Repeating++
		return false
	}
	for _, signature := range own {
		finds[signature] = append(finds[signature], f)
	}
	if !isBattle(s.problem.Stipulation) {
		f.OldMoves = f.Plays[0].mostShared(s.Plays)
	}
	f.Plays = slices.Concat(s.Plays, f.Plays)
	return true
}

// withAll returns the first find that has each solution, by either of its two signatures, or nil.
func withAll(finds map[string][]*Find, own []string) *Find {
	var common []*Find
	for i := 0; i < len(own); i += 2 {
		with := slices.Concat(finds[own[i]], finds[own[i+1]])
		if i == 0 {
			common = with
		}
		common = slices.DeleteFunc(slices.Clone(common), func(f *Find) bool { return !slices.Contains(with, f) })
	}
	if len(common) == 0 {
		return nil
	}
	return common[0]
}
