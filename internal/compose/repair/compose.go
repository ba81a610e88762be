package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// composer is a search for the settings of a scheme. It goes by the number of units, and ends with the first number
// that gives a sound setting.
type composer struct {
	*Search
	Freedom
	// text is the intended play, if the scheme lacks some unit without which it cannot be followed.
	text *intention.Text
	// bases are the forms of the scheme to which kings and other units are added.
	bases []base
	// kings are those that are missing, and box holds the other units, the lightest first.
	kings, box []board.Piece
	// lifted holds the free units, which may be put back even if the box has none such.
	lifted []board.Piece
	// texts says how the addition of each unit is written.
	texts map[board.Placed]string
	// surplus and promoted count the promoted force of the scheme, by the men of one set and by retro analysis.
	surplus, promoted [2]int
}

type base struct {
	*Version
	units int
	// lost counts the intended moves that cannot yet be played.
	lost int
}

// setting is a base with its kings and some more units.
type setting struct {
	base  *base
	added []board.Placed
	// faults counts those that are known, and weight is that of all its units.
	faults, weight int
}

// MostAdded is the most units that may be added or free.
const MostAdded = 8

// Compose searches for the sound settings of a scheme that have the fewest units, and hands them to Found.
// Without intended play, any play will do that has the intended number of solutions. It ends with ctx.
func (s *Search) Compose(ctx context.Context, p *problem.Problem, intent check.Intent, f Freedom) error {
	c := &composer{Search: s, Freedom: f}
	if err := c.begin(ctx, p, intent); err != nil {
		return err
	}
	fewest := slices.MinFunc(c.bases, func(a, b base) int { return a.units - b.units }).units + len(c.kings)
	most := c.bases[0].units + len(c.kings) + c.mostAdded()
	if f.Lighter {
		most = min(most, s.original.Units()+len(c.kings)-countKings(c.lifted))
	}
	var parents []setting
	for units := fewest; units <= most && s.Sound+s.Likely == 0; units++ {
		s.Extent.Units, s.Extent.IsWhole = units, false
		// The settings that got only their kings were tried in full, but some may have been dropped as parents.
		s.Extent.IsDirected = !s.Plain && units > fewest && c.mostAdded() > 0
		parents = c.level(ctx, units, parents, units == most)
		if units == most {
			s.Extent.Gap = s.Scope.Gap()
		}
		if !s.goesOn(ctx) || s.Extent.Gap != "" {
			break
		}
		s.Extent.IsWhole = true
	}
	return nil
}

func countKings(units []board.Piece) int {
	return len(units) - len(slices.DeleteFunc(slices.Clone(units), piece.IsRoyal))
}

// mostAdded is how many units a base may get besides its kings.
func (c *composer) mostAdded() int { return c.Add + len(c.lifted) - countKings(c.lifted) }

// begin follows the intended play, and makes the bases.
func (c *composer) begin(ctx context.Context, p *problem.Problem, intent check.Intent) error {
	switch {
	case p.Game != nil || p.Stipulation.Retraction != nil:
		return errors.New("composing a retractor, or a problem in a named game, is not supported")
	case isStudy(p) || p.Stipulation.Play.IsGame():
		return errors.New(
			"composing a study or a proof game is not supported; the search for repairs finds versions of them")
	case c.Add < 0 || c.Add+len(c.Free) > MostAdded:
		return fmt.Errorf("at most %d units may be added or free", MostAdded)
	case intent.Err != nil:
		return intent.Err
	case intent.Unread != nil && len(intent.Twins) == 0:
		return fmt.Errorf("the intended play is not understood on %s", intent.Unread[0])
	}
	v := &Version{Problem: p, plays: map[string][]*problem.Node{}, sameBoard: true, array: -1}
	c.prepare(v, intent.Count)
	c.whole.Scope = c.Scope.Whole()
	for side := board.White; side <= board.Black; side++ {
		if lacks(p, side) {
			c.kings = append(c.kings, board.Piece{Side: side, Kind: board.King})
		}
	}
	if err := c.readPlay(ctx, v, intent); err != nil {
		return err
	}
	c.surplus, c.promoted = surplus(&p.Diagram), promotedIn(p)
	for _, sq := range c.Free {
		unit := p.Diagram.At(sq)
		if unit.IsEmpty() {
			return fmt.Errorf("there is no unit on %s to set free", p.Diagram.Name(sq))
		} else if piece.IsRoyal(unit) {
			c.kings = append(c.kings, unit)
		}
		v, c.lifted = v.lift(sq), append(c.lifted, unit)
	}
	c.fillBox()
	return c.makeBases(ctx, v)
}

// readPlay gives the scheme its intended play, or keeps the text for the settings in which it can be followed.
func (c *composer) readPlay(ctx context.Context, v *Version, intent check.Intent) error {
	parts, err := v.Problem.Parts()
	if err != nil {
		return err
	}
	text := intent.ByTwin(parts)
	if len(text.Twins) == 0 && c.Lighter {
		solution, _ := c.Solution(ctx, v.Problem, 100)
		if text = intention.Read(solution); len(text.Twins) == 0 {
			return errors.New("a problem that is to be lighter needs a solution, or intended play")
		}
	}
	if strays := text.Strays(parts); len(strays) > 0 {
		return fmt.Errorf("the intended play has a part %s), but the scheme has no such twin", strays[0])
	}
	if intent.Unread != nil {
		c.Extent.Notes = append(c.Extent.Notes, fmt.Sprintf("the play is not understood on %s", intent.Unread[0]))
	}
	if text.Several && c.count == "" && len(parts) == 1 && len(text.Twins[""]) > 1 {
		c.Extent.Notes = append(c.Extent.Notes, "several keys are taken as intended only if their number is given")
	}
	followed := v.kingless()
	if c.whole.follow(ctx, followed, text) > 0 {
		c.text = &text
		c.Extent.Notes = append(c.Extent.Notes,
			"the intended play cannot be played in the scheme, so a setting must bring what it lacks")
		return nil
	}
	v.plays = followed.plays
	return nil
}

func (c *composer) fillBox() {
	if c.Box == nil {
		c.Box = c.original.stock()
	}
	c.texts = map[board.Placed]string{}
	empty := &Version{Problem: new(*c.original.Problem)}
	empty.Problem.Diagram = board.Diagram{Geometry: empty.Problem.Diagram.Geometry}
	for _, unit := range slices.Concat(c.Box, c.lifted, c.kings) {
		if !piece.IsRoyal(unit) && !slices.Contains(c.box, unit) {
			c.box = append(c.box, unit)
		}
		for sq := range board.Square(empty.Problem.Diagram.Size()) {
			added := empty.changed(problem.Change{Kind: problem.AddUnit, To: sq, Unit: unit})
			c.texts[board.Placed{Piece: unit, Square: sq}] = added.Changes[0]
		}
	}
	slices.SortStableFunc(c.box, func(a, b board.Piece) int { return weightOf(a) - weightOf(b) })
}

// makeBases takes units off the scheme, and shifts and turns it, as far as that loses no more of the play.
func (c *composer) makeBases(ctx context.Context, scheme *Version) error {
	lostIn := func(v *Version) int { return c.defects(ctx, c.whole, v.kingless(), unplayable) / lostMove }
	lost, forms := lostIn(scheme), []*Version{scheme}
	if c.Lighter {
		forms = append(forms, scheme.lightened(0, mostLifted, func(v *Version) bool { return lostIn(v) <= lost })...)
		// A lighter unit may take the place of one that the play needs.
		forms = append(forms, scheme.lightened(0, 1, func(v *Version) bool { return lostIn(v) > lost })...)
		c.Extent.IsLightened = true
	}
	shift, turn := c.Shift, c.Turn
	switch {
	case !shift && !turn:
	case !scheme.mayTurn():
		return errors.New("a scheme with twins cannot be shifted or turned")
	case c.text != nil:
		return errors.New("a scheme can be shifted or turned only if it has all the units that its play needs")
	}
	seen := map[identity]bool{}
	for _, form := range forms {
		lost := lostIn(form)
		for _, v := range form.placings(shift, turn) {
			if !seen[v.identity()] && (v == form || lostIn(v) <= lost) {
				seen[v.identity()] = true
				c.bases = append(c.bases, base{v, v.Units(), lost})
			}
		}
	}
	return nil
}

func promotedIn(p *problem.Problem) (most [2]int) {
	parts, _ := p.Parts()
	for i := range parts {
		if part := &parts[i]; check.Unjudged(p, part) == "" {
			counts := solve.Promoted(&part.Diagram, part.Conditions)
			most = [2]int{max(most[0], counts[0]), max(most[1], counts[1])}
		}
	}
	return most
}

// job is a task: to put each of some units on each square of a setting, or to test it as it is if there are none.
type job struct {
	setting
	units []board.Piece
}

// fewParents is the number below which each is split into several tasks, so that all threads have work.
const fewParents = 200

// jobs lists the tasks for the settings with so many units.
func (c *composer) jobs(units int, parents []setting) (jobs []job) {
	for i := range c.bases {
		if b := &c.bases[i]; b.units+len(c.kings) == units {
			for _, s := range c.withKings(setting{base: b}, c.kings) {
				jobs = append(jobs, job{setting: s})
			}
		}
	}
	// The fewer faults a setting has, the likelier it is that one unit ends them.
	slices.SortStableFunc(parents, func(a, b setting) int { return cmp.Or(a.faults-b.faults, a.weight-b.weight) })
	size := len(c.box)
	if len(parents) < fewParents {
		size = 2
	}
	for _, parent := range parents {
		for some := range slices.Chunk(c.box, size) {
			jobs = append(jobs, job{parent, some})
		}
	}
	return jobs
}

// withKings places kings on all empty squares.
func (c *composer) withKings(s setting, kings []board.Piece) (all []setting) {
	if len(kings) == 0 {
		return []setting{s}
	}
	d := &s.base.Problem.Diagram
	for sq := range board.Square(d.Size()) {
		if d.At(sq).IsEmpty() && !slices.ContainsFunc(s.added, func(p board.Placed) bool { return p.Square == sq }) {
			all = append(all, c.withKings(s.with(board.Placed{Piece: kings[0], Square: sq}), kings[1:])...)
		}
	}
	return all
}

func (s setting) with(unit board.Placed) setting {
	return setting{base: s.base, added: append(slices.Clip(s.added), unit)}
}

// candidate returns the setting that has a number within a job.
func (j *job) candidate(index int) setting {
	if j.units == nil {
		return j.setting
	}
	return j.with(board.Placed{Piece: j.units[index/board.MaxSquares], Square: board.Square(index % board.MaxSquares)})
}

func (c *composer) versionOf(s setting) *Version {
	v := *s.base.Version
	v.Problem, v.Changes = new(*v.Problem), slices.Clip(v.Changes)
	for _, unit := range s.added {
		v.Problem.Diagram.Put(unit.Square, unit.Piece)
		v.Changes = append(v.Changes, c.texts[unit])
	}
	return &v
}

// mostParents bounds the memory for the settings that wait for another unit.
const mostParents = 500_000

// level tests the settings with so many units, and returns those that are worth one more.
func (c *composer) level(ctx context.Context, units int, parents []setting, isLast bool) (next []setting) {
	jobs, scope := c.jobs(units, parents), c.Scope.In("settings", units)
	if !isLast { // every share needs all the parents of the next level
		scope = scope.Whole()
	}
	type key struct {
		base  *base
		added [MostAdded + 2]board.Placed
	}
	met := map[key]bool{}
	deliver := func(o outcome) {
		c.Tried += o.Tried
		if o.Promise != sound && o.Promise != unclear && (o.Faults == 0 || c.Sound > 0) {
			return
		}
		s := jobs[o.Task].candidate(o.Index)
		k := key{base: s.base}
		copy(k.added[:], s.added)
		slices.SortFunc(k.added[:len(s.added)], func(a, b board.Placed) int { return cmp.Compare(a.Square, b.Square) })
		if met[k] {
			return
		}
		v := c.versionOf(s)
		switch {
		case c.seen[v.identity()]:
		case o.Promise == sound:
			c.writePlay(ctx, v)
			c.enter(v, o)
		case o.Promise == unclear:
			c.Open++
		case len(next) == mostParents:
			c.Extent.IsCrowded = true
			return
		default:
			s.faults, s.weight = o.Faults, v.weight()
			next = append(next, s)
		}
		met[k] = true
	}
	c.inParallel(ctx, stage{
		scope: scope, label: fmt.Sprintf("settings with %d units", units), tasks: len(jobs), deliver: deliver,
		run: func(ctx context.Context, t *tester, task int, emit func(outcome)) {
			c.run(ctx, t, &jobs[task], isLast, emit)
		},
	})
	return next
}

// writePlay gives a sound setting the play that was known only as a text, or not at all.
func (c *composer) writePlay(ctx context.Context, v *Version) {
	ctx = context.WithoutCancel(ctx)
	t := newTester(check.Checker{Solver: &solve.Solver{Threads: 1, Memory: c.Memory / 4}}, c.count)
	if c.text != nil {
		t.follow(ctx, v, *c.text)
	}
	if parts, _ := v.Problem.Parts(); len(v.plays) < len(parts) {
		solution, _ := t.Solution(ctx, v.Problem, 100)
		t.follow(ctx, v, intention.Read(solution))
	}
}
