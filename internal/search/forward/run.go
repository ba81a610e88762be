package forward

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Search is one phase of one problem, ready to run.
type Search struct {
	Game game.Game
	Play *problem.Play
	// Passes counts the half-moves left out before Play, which the numbering includes.
	Passes  int
	Options *problem.Options
	// Phase says whether this is set play or a duplex.
	Phase problem.Phase
	// AsLines asks for Lines even in battle play.
	AsLines bool
	// Reacher is the side that is to reach the goal.
	Reacher board.Side
	// Table may be nil. It must hold no facts from other rules, stipulations or options.
	Table   *transposition.Table
	Threads int
	Scope   task.Scope
	// Emit gets the events one at a time, not always on the calling goroutine. So does Progress.
	Emit     func(problem.Event)
	Progress func(problem.Progress)
	// Admits, if set, has the last word on each Line, which is neither shown nor counted without it.
	Admits func(problem.Line) bool
	// Spent, if set, gets the nodes of each task, on the goroutine that has searched them.
	Spent func(nodes uint64)
	// MostNodes, if above zero, stops help play when a thread has searched so many.
	MostNodes uint64
}

// Report is how a Search ended.
type Report struct {
	Solutions int
	// Cut names the option that ended the search early, or what the rules have given up on.
	Cut string
	// Reached is how far the last stage got. It is finished unless Cut or the context say otherwise.
	Reached problem.Progress
	// Stopped says that the context ended before the search.
	Stopped bool
	Nodes   uint64
}

type run struct {
	Search
	Report
	ctx       context.Context
	stop      func()
	searchers []*searcher
	found     int // in the branch at hand
	// footnote sums up those of the tasks.
	footnote problem.Footnote
	// early holds the keys that the hunt has proved, and the solution has not yet come to.
	early []problem.Variation
}

// Run solves the play and emits its solution.
func (search Search) Run(ctx context.Context) Report {
	r := &run{Search: search, ctx: ctx, searchers: make([]*searcher, search.Threads+1)} // the last splits tasks
	r.ctx, r.stop = context.WithCancel(ctx)
	defer r.stop()
	var c compiler
	_, c.hasLeafSolver = search.Game.(game.LeafSolver)
	if bounder, ok := search.Game.(game.Bounder); ok {
		c.aim = new(bounder.Aim())
	}
	r.solve(c.compile(search.Play, search.Game.ToMove(), true))
	for _, s := range r.searchers {
		if s != nil {
			r.Nodes += s.nodes
		}
	}
	r.Cut = cmp.Or(r.Cut, r.footnote.Skipped, r.skipped())
	return r.Report
}

func (r *run) skipped() string {
	if annotator := game.Find[game.Annotator](r.Game); annotator != nil {
		return annotator.Skipped()
	}
	return ""
}

func (r *run) over() bool { return r.Stopped || r.Cut != "" }

// solve shows play at the root of the stipulation.
func (r *run) solve(p *plan) {
	before := r.Solutions
	switch p.Form {
	case problem.Branch:
		r.solveBranch(p)
	case problem.Pass:
		if !r.Game.InCheck(r.Game.ToMove()) {
			r.Game.Pass()
			r.Passes++
			r.solveOperand(p, 0)
			r.Passes--
			r.Game.Undo()
		}
	case problem.Either:
		r.solveOperand(p, 0)
		if r.Solutions == before && !r.over() {
			r.solveOperand(p, 1)
		}
	case problem.Both:
		if r.ask(r.Scope.Whole(), func(s *searcher) bool { return s.holds(p) }) {
			r.solveOperand(p, 0)
			if !r.over() {
				r.solveOperand(p, 1)
			}
		}
	default:
		if r.ask(r.Scope, func(s *searcher) bool { return s.holds(p) }) {
			r.Solutions++
		}
	}
}

func (r *run) solveOperand(p *plan, i int) {
	outer := r.Scope
	r.Scope = outer.In("operand", i)
	r.solve(p.operands[i])
	r.Scope = outer
}

func (r *run) solveBranch(p *plan) {
	r.Phase.Tree = p.IsBattle() && !p.IsSeries() && !r.AsLines
	r.found = 0
	r.Emit(r.Phase)
	start := p.first.other
	if start.constraint != nil && !r.ask(r.Scope.In("constraint").Whole(), func(s *searcher) bool {
		return s.holds(start.constraint)
	}) {
		r.ask(r.Scope.In("violation"), func(s *searcher) bool { s.showViolation(start); return false })
		return
	}
	switch p.first.role {
	case problem.Help:
		r.solveHelp(p)
	case problem.Defend:
		r.solveDefence(p)
	case problem.Attack:
		keys := stage{
			Scope: r.Scope.In("keys"), Label: "first moves", Paths: r.split(r.searcher(0), p.first, p.Length, nil, 1),
		}
		keys.Paths = r.huntKeys(p, keys.Paths)
		r.runStage(keys, true, func(s *searcher) { r.showKeysOrAnswer(s, p) })
		r.keepEarlyKeys()
	}
}

// solveDefence shows battle play in which the defender starts. It has one solution or none.
func (r *run) solveDefence(p *plan) {
	if r.ask(r.Scope.In("defences"), func(s *searcher) bool {
		s.within++
		if r.Phase.Set {
			s.showSetPlay(p)
			return false
		}
		s.showPostKey(p)
		return s.holds(p)
	}) {
		r.Solutions++
	}
}

// helpSplit is how many moves deep help play is split: enough for many more tasks than cores.
const helpSplit = 2

// solveHelp shows the solutions of each length in turn, the shortest first.
func (r *run) solveHelp(p *plan) {
	depth := max(helpSplit, len(r.Options.StartMove), len(r.Options.UpToMove))
	var nodes growth
	for length := shortestLength(p.Length, p.MinLength); length <= p.Length && !r.over(); length += 2 {
		lines := stage{Scope: r.Scope.In("lines", length), Transposes: true, Paths: []task.Path{nil}}
		lines.Label = fmt.Sprintf("lines of %d half-moves", length)
		if p.IsSeries() {
			lines.Label = fmt.Sprintf("series of %d moves", (length+1)/2)
		}
		if length > 1 || length == 1 && p.first.other.sequel == nil {
			lines.Paths = r.split(r.searcher(0), p.first, length, nil, depth)
			lines.Split = func(path task.Path) []task.Path { return r.splitAgain(p.first, length, path) }
		}
		ahead := r.lookAhead(&nodes, p, length)
		r.runStage(lines, length == p.Length, func(s *searcher) {
			s.ahead = ahead
			s.showHelpFrom(p.first.other, length)
		})
		if r.Options.StopOnShortSolutions && r.found > 0 && length < p.Length && !r.over() {
			r.Cut = "StopOnShortSolutions"
		}
	}
}

// searcher returns a worker's searcher, at the start of the branch in hand.
func (r *run) searcher(worker int) *searcher {
	s := r.searchers[worker]
	if s == nil {
		s = &searcher{
			options: r.Options, table: r.Table, shared: r.Threads > 1 && r.Table != nil, reacher: r.Reacher,
			killers: make([]game.Move, r.Play.Depth()+1), mostNodes: r.MostNodes, stop: r.stop,
		}
		if r.Options.NonTrivial != nil {
			s.spare = r.Options.NonTrivial.Extra
		}
		s.keepsRecent = r.Table != nil && r.Play.Depth() > 4
		r.searchers[worker] = s
	}
	if s.Game == nil || s.leadingPasses != r.Passes {
		s.use(r.Game.Clone())
		s.pathMoves = nil
	}
	s.output = output{
		tree: r.Phase.Tree, ply: r.Passes, leadingPasses: r.Passes, steps: s.steps, pathMoves: s.pathMoves,
	}
	return s
}

// ask runs one task, with the help of all threads, and returns its answer.
func (r *run) ask(scope task.Scope, question func(*searcher) bool) bool {
	r.footnote.Holds = false
	r.runStage(stage{Scope: scope, Label: "variations", Paths: []task.Path{nil}}, false, func(s *searcher) {
		if question(s) {
			s.emit(problem.Footnote{Holds: true})
		}
	})
	return r.footnote.Holds && !r.over()
}

// stage is a batch that lacks all but its place and its tasks.
type stage = task.Batch[problem.Event]

// A line that waits for its turn takes about a kilobyte. With many solutions threads gain only if many may wait.
const (
	roomPerResult = 8 << 10
	mostResults   = 1 << 15
)

// runStage runs the tasks of one stage on all threads.
func (r *run) runStage(batch stage, last bool, show func(*searcher)) {
	if r.over() {
		return
	}
	if r.Phase.Set {
		batch.Label = "set play, " + batch.Label
	}
	batch.Progress = func(done int) {
		r.Reached = problem.Progress{Stage: batch.Label, Done: done, Tasks: len(batch.Paths)}
		if r.Progress != nil {
			r.Progress(r.Reached)
		}
	}
	batch.Progress(0)
	batch.Workers, batch.Assist, batch.Deliver = r.Threads, r.Table != nil, r.deliver
	batch.Backlog = int(min(r.Table.Room()/roomPerResult, mostResults))
	if r.Table != nil && !batch.Transposes {
		batch.Learn = func(lemma task.Lemma) { Learn(r.Table, lemma) }
	}
	numbered := last && r.Options.MoveNumbers && !r.Phase.Set
	batch.Run = func(job task.Job[problem.Event]) {
		s := r.searcher(job.Worker)
		s.halt, s.only, s.emit = job.Halt, job.Path, job.Emit
		s.notes = notes{notebook: job.Notebook, nodesBefore: s.nodes}
		if job.Emit == nil { // this thread only assists the owner of the task
			s.emit = func(problem.Event) {}
		}
		s.numbered = numbered && len(job.Path) > 0 && slices.Max(append(task.Path{0}, job.Path[1:]...)) == 0
		before := s.nodes
		show(s)
		if r.Spent != nil {
			r.Spent(s.nodes - before)
		}
		if r.skipped() != "" {
			s.emit(problem.Footnote{Skipped: r.skipped()}) // a resumed run must know
		}
	}
	done := batch.Do(r.ctx)
	r.Reached.Done = done
	r.Stopped = done < len(batch.Paths) && r.Cut == ""
}

// deliver counts the solutions as they go out, in their fixed order.
func (r *run) deliver(event problem.Event) bool {
	if note, ok := event.(problem.Footnote); ok {
		r.footnote = problem.Footnote{
			Holds: r.footnote.Holds || note.Holds, Skipped: cmp.Or(r.footnote.Skipped, note.Skipped),
		}
		return true
	}
	if line, ok := event.(problem.Line); ok && r.Admits != nil && !r.Admits(line) {
		return true
	}
	r.Emit(event)
	if _, closes := event.(problem.Close); closes && r.Options.MaxSolutions > 0 && r.found >= r.Options.MaxSolutions {
		r.Cut = "MaxSolutions"
		return false
	}
	if problem.IsSolution(event) {
		r.noteKey(event)
		r.found++
		r.Solutions++
	}
	return true
}
