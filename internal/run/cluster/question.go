package cluster

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// A first move of battle play is interrupted when a worker is idle, and names the questions that are open below it.
// These go out in batches of their own, and leave lemmas. Then the first move is resumed with those.

// batchesPerWorker is enough to even out the load. More would spend their time on the way.
const batchesPerWorker = 4

// deal shares out the questions of a task between at most so many batches, the most urgent first.
func deal(questions []task.Path, place, most int) []batch {
	batches := make([]batch, min(len(questions), most))
	for i, question := range questions {
		b := &batches[i%len(batches)]
		b.From, b.To, b.Questions = place, place+1, append(b.Questions, question)
	}
	return batches
}

// asksBelow reports whether a batch has questions about the play after some moves of the task in a place.
func (b batch) asksBelow(place int, moves task.Path) bool {
	return b.Questions != nil && b.From == place && len(b.Questions[0]) > len(moves) &&
		slices.Equal(b.Questions[0][:len(moves)], moves)
}

// isReady reports whether a batch may go out. A task is not resumed before its questions are answered.
func (c *coordinator) isReady(b batch) bool {
	if !b.Resumes {
		return true
	}
	isAwaited := func(other batch) bool { return other.asksBelow(b.From, nil) }
	return !slices.ContainsFunc(c.Round.Batches, isAwaited) &&
		!slices.ContainsFunc(c.out, func(o *sentBatch) bool { return !o.isNeedless && isAwaited(o.batch) })
}

// dropQuestions gives up those that the answer to one has made needless. A batch that is out is not cancelled, as its
// worker would lose its table. It sees in the status that it may stop.
func (c *coordinator) dropQuestions(place int, answered task.Path) {
	moves, _, _ := answered.AsQuestion()
	isNeedless := func(b batch) bool { return b.asksBelow(place, moves[:len(moves)-1]) }
	c.Round.Batches = slices.DeleteFunc(c.Round.Batches, isNeedless)
	for _, o := range c.out {
		o.isNeedless = o.isNeedless || isNeedless(o.batch)
	}
}
