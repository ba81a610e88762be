package retro

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// A first retraction is split as a first move of battle play is: costly entries of the table are kept as lemmas, and a
// halted task asks about each attack against the defence in hand. Neither can change a verdict.
//
// A question's path is a first choice, an unmove within it, and then places in the lists of unmoves.

// The nodes that stand for the work on one position. A node of battle play takes about a microsecond.
const generalNodes, orthodoxNodes = 128, 8

// notes is what a worker keeps for a task.Notebook.
type notes struct {
	// notebook is nil if nobody keeps lemmas.
	notebook *task.Notebook
	// nodes is the work of the job in hand.
	nodes uint64
	// inHand goes by the retractions that are left, and names the position after the defence that was last worked on.
	inHand []game.Key
}

func (w *worker) noteProof(key game.Key, known transposition.Bounds, nodes uint64) {
	// Where the rules have given up on something, the verdict must say so, and a lemma would not.
	if w.notebook != nil && w.Skipped() == "" {
		forward.NoteLemma(w.notebook, key, known, nodes, w.nodes)
	}
}

// showOrAnswer does a job, which is a first retraction or a question below one.
func (w *worker) showOrAnswer(choices [][]fairy.Unmove, path task.Path) {
	moves, left, isQuestion := path.AsQuestion()
	group := choices[moves[0]]
	switch {
	case len(group) == 0:
	case isQuestion:
		w.follow(&group[moves[1]], moves[2:], func(attack *fairy.Unmove) {
			won := w.judge(attack, left) == wins
			if w.notebook != nil && !w.assists {
				w.notebook.Decides = won && !w.opponentDecides(true)
				w.listOpen(attack, moves, left)
			}
		})
	case w.assists:
		w.judgeChoice(group, w.Length)
	default:
		w.show(group)
		for i := 0; i < len(group) && w.notebook != nil; i++ {
			w.listOpen(&group[i], task.Path{moves[0], i}, w.Length)
		}
	}
}

// follow retracts along a path, and calls visit with its last unmove, which is not yet made.
func (w *worker) follow(u *fairy.Unmove, path task.Path, visit func(*fairy.Unmove)) {
	if len(path) == 0 {
		visit(u)
		return
	}
	w.Retract(u)
	defer w.Undo()
	w.follow(&w.unmoves(&u.Before)[path[0]], path[1:], visit)
}

// listOpen names the questions below an attack whose search has been halted. Near the end they are too small.
func (w *worker) listOpen(attack *fairy.Unmove, path task.Path, left int) {
	const leastLeft = 3
	if !w.Halt.Load() || w.ctx.Err() != nil || left < leastLeft {
		return
	}
	w.Retract(attack)
	defer w.Undo()
	for d, defence := range w.unmoves(&attack.Before) {
		w.Retract(&defence)
		if w.keyAfter(&defence) == w.inHand[left-1] {
			for a, next := range w.unmoves(&defence.Before) {
				if w.Type != Pacific || !next.Move.Captures() {
					question := task.Question(slices.Concat(path, task.Path{d, a}), left-1)
					w.notebook.Open = append(w.notebook.Open, question)
				}
			}
		}
		w.Undo()
	}
}

// keyAfter names, for the table, the position that a retraction has just given.
func (w *worker) keyAfter(u *fairy.Unmove) game.Key {
	if w.orthodox != nil {
		p := w.orthodox.positionAfter(u)
		return p.Key()
	}
	return w.Key().With(u.Before.Key()).With(game.KeyOf(1 << 53))
}
