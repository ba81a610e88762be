package retro

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// Type says who decides what a retraction uncaptures.
type Type string

// The types. In a help retractor the sides cooperate.
const (
	Help    Type = ""
	Proca   Type = "Proca"
	Hoeg    Type = "Hoeg"
	Klan    Type = "Klan"
	Pacific Type = "Pacific"
)

// Defensive lists the types that are conditions.
var Defensive = []Type{Proca, Hoeg, Klan, Pacific}

// Retractor is a problem that starts in the position of its examiner.
// The side that is not to move there retracts first.
type Retractor struct {
	*Examiner
	Type Type
	// Length counts the first side's retractions, or in a help retractor those of both.
	Length int
	// Forward is the play after them, which Starter begins. It is nil where only the last moves are asked for.
	Forward *problem.Play
	Starter board.Side
	// Depth is how many moves each position must go back.
	Depth   int
	Options *problem.Options
	// Arrays is set, to the one from which games start, if a defensive retractor can be played on bitboards.
	Arrays unmove.Arrays
	// DeadRule is set, to that array, if a defensive retractor may take back no move into a dead position.
	DeadRule unmove.Arrays
	// Judge must be set in a help retractor, and in no other.
	Judge Judge
	// Table may be nil. Plain leaves out all ordering and shortcuts.
	Table    *transposition.Table
	Plain    bool
	Threads  int
	Scope    task.Scope
	Emit     func(problem.Event)
	Progress func(problem.Progress)

	// label names a pass before the full search, and shown is set if there are several passes.
	label string
	shown *shownKeys
}

// Judge has the last word on the history that a help retractor supposes. Any goroutine may call it.
type Judge interface {
	// Admits is false if a line is impossible. The lines come in order.
	Admits(problem.Line) bool
	// Rights returns, for the position before some retractions, the rooks that are proved unable to castle, and the
	// pawn whose double step must have been the last move, if there is one.
	Rights(retracted []problem.Step) (moved, stepped uint64)
	// Assume notes that the result rests on the conventions for all other rights there.
	Assume(retracted []problem.Step)
}

// worker is one thread's state.
type worker struct {
	Retractor
	notes
	ctx      context.Context
	attacker board.Side
	// forward is the game with the capabilities that forward play may use, and provers goes by its starter.
	forward game.Game
	provers [2]*forward.Prover
	// freedom is nil unless it can tell that a position is spent.
	freedom *fairy.Freedom
	// killers are the defences that have last given a spent position.
	killers [2]fairy.Unmove
	// replies holds how many retractions each defence has lately left the attacker.
	replies map[defenceKey]float64
	// efforts goes by the retractions that are left.
	efforts []float64
	// room is how many nodes a tree may have.
	room int
	// orthodox is nil unless Arrays is set.
	orthodox *orthodoxSearch
	// retracted holds the retractions of a help retractor, during its forward play.
	retracted []problem.Step
	// assists says that another worker owns the task.
	assists bool
}

// pass shows each first retraction, as a task. So many solutions have been shown before.
func (r Retractor) pass(ctx context.Context, choices [][]fairy.Unmove, solutions int) forward.Report {
	report := forward.Report{Solutions: solutions}
	paths, workers := make([]task.Path, len(choices)), make([]*worker, r.Threads)
	for i := range paths {
		paths[i] = task.Path{i}
	}
	var room int64
	var skipped string
	if r.Type != Help {
		bytes, giveBack := r.Table.Reserve()
		defer giveBack()
		room = bytes / nodeBytes / int64(r.Threads)
	}
	report.Reached = problem.Progress{Stage: cmp.Or(r.label, "first retractions"), Tasks: len(paths)}
	var learn func(task.Lemma)
	if r.Type != Help && r.Table != nil && !r.Plain {
		learn = func(lemma task.Lemma) { forward.Learn(r.Table, lemma) }
	}
	report.Reached.Done = task.Batch[problem.Event]{
		Scope: r.Scope, Label: report.Reached.Stage, Paths: paths, Workers: r.Threads,
		Assist: r.Type != Help && r.Table != nil, Learn: learn,
		Run: func(job task.Job[problem.Event]) {
			if w := workers[job.Worker]; w == nil || w.Halt != job.Halt {
				workers[job.Worker] = r.newWorker(ctx, &job)
			}
			w := workers[job.Worker]
			w.Emit, w.assists, w.room = job.Emit, job.Emit == nil, int(room)
			w.notebook, w.nodes = job.Notebook, 0
			w.showOrAnswer(choices, job.Path)
			if !w.assists && r.Skipped() != "" {
				job.Emit(problem.Footnote{Skipped: r.Skipped()})
			}
		},
		Deliver: func(event problem.Event) bool {
			if note, ok := event.(problem.Footnote); ok {
				skipped = cmp.Or(note.Skipped, skipped)
				if note.Retracted != nil {
					r.Judge.Assume(note.Retracted)
				}
				return true
			}
			if line, ok := event.(problem.Line); ok && !r.Judge.Admits(line) {
				return true
			}
			for _, shown := range r.shown.filter(event) {
				r.Emit(shown)
				if problem.IsSolution(shown) {
					report.Solutions++
				}
			}
			if _, closes := event.(problem.Close); closes && r.Options.MaxSolutions > 0 &&
				report.Solutions >= r.Options.MaxSolutions {
				report.Cut = "MaxSolutions"
			}
			return report.Cut == ""
		},
		Progress: func(done int) {
			if r.Progress != nil {
				r.Progress(problem.Progress{Stage: report.Reached.Stage, Done: done, Tasks: len(paths)})
			}
		},
	}.Do(ctx)
	report.Stopped = report.Reached.Done < len(paths) && report.Cut == ""
	report.Cut = cmp.Or(report.Cut, skipped, r.Skipped())
	return report
}

func (r Retractor) newWorker(ctx context.Context, job *task.Job[problem.Event]) *worker {
	r.Examiner = r.Copy()
	r.Halt = job.Halt
	w := &worker{Retractor: r, ctx: ctx, attacker: r.ToMove().Other(), forward: r.Game, freedom: freedomOf(&r),
		replies: map[defenceKey]float64{}}
	w.efforts, w.inHand = make([]float64, r.Length+1), make([]game.Key, r.Length+1)
	if r.IsTuned() {
		w.forward = fairy.Tuned{Game: r.Game}
	}
	for side := board.White; side <= board.Black && r.Forward != nil; side++ {
		w.provers[side] = forward.NewProver(w.forward, r.Forward, side, r.Table, r.Halt)
	}
	if r.Arrays != nil {
		w.orthodox = newOrthodoxSearch(w)
	}
	return w
}

// ordered sorts unmoves as moves are, and then by what they uncapture and what their unit was.
func (w *worker) ordered(all []fairy.Unmove) []fairy.Unmove {
	steps, order := make([]problem.Step, len(all)), make([]int, len(all))
	for i := range all {
		steps[i], order[i] = w.step(&all[i]), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return steps[a].Compare(&steps[b].Move) })
	sorted := make([]fairy.Unmove, len(all))
	for i, j := range order {
		sorted[i] = all[j]
	}
	return sorted
}

// choices groups the unmoves among which the side that retracts chooses. Within a group its opponent does.
func (w *worker) choices(all []fairy.Unmove) (groups [][]fairy.Unmove) {
	opponentDecides := w.opponentDecides(w.ToMove() != w.attacker)
	for i, u := range all {
		same := -1
		if opponentDecides {
			same = slices.IndexFunc(groups, func(group []fairy.Unmove) bool {
				other := &group[0]
				return other.Start == u.Start && other.End == u.End &&
					(other.Move.Manner() == fairy.Castling) == (u.Move.Manner() == fairy.Castling)
			})
		}
		switch {
		case same >= 0:
			groups[same] = append(groups[same], u)
		case w.Type != Pacific || !u.Move.Captures():
			groups = append(groups, all[i:i+1:i+1])
		}
	}
	return groups
}

// opponentDecides reports whether the uncapture of the attacker, or else of the defender, is picked by the other.
func (w *worker) opponentDecides(attacks bool) bool {
	return w.Type == Hoeg || w.Type == Klan && !attacks
}

func (w *worker) show(group []fairy.Unmove) {
	if w.Type == Help {
		w.showHelp(&group[0], nil)
	} else {
		w.showKey(group)
	}
}

// showHelp shows the lines that go on with a retraction.
func (w *worker) showHelp(u *fairy.Unmove, steps []problem.Step) {
	steps = append(slices.Clip(steps), w.step(u))
	w.Retract(u)
	defer w.Undo()
	switch {
	case w.Halt.Load() || w.census() != (Fault{}):
	case len(steps) < w.Length:
		for _, next := range w.ordered(w.unmoves(&u.Before)) {
			w.showHelp(&next, steps)
		}
	case w.Forward == nil:
		if w.goesBack(&u.Before, w.Depth) {
			w.Emit(problem.Line{Steps: steps, Solution: true})
			w.Emit(problem.Close{})
		}
	default:
		w.retracted = steps
		for _, line := range w.forwardLines(&u.Before, w.Starter) {
			w.Emit(problem.Line{Steps: slices.Concat(steps, line.Steps), Solution: line.Solution})
			w.Emit(problem.Close{})
		}
	}
}
