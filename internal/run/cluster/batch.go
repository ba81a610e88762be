// Package cluster runs a job on workers that share nothing but a Temporal server.
//
// A job goes in rounds. A planner runs the problem on the results so far, without searching, and lists the tasks that
// are missing. Workers do those in batches, and leave what they find in chunks. Results are stored under the identity
// of their task, and a job is finished only when the planner misses nothing. So a batch that goes astray costs a
// round, and never a solution.
package cluster

import "github.com/kelpie-chess/kelpie/internal/search/task"

// batch is a run of tasks, numbered on from the first of the round's first stage through those that follow.
type batch struct {
	From, To int
	// In a batch of parts, Place is the number of a task, Parent is that or a part of it, and From and To count its
	// parts.
	Parent *task.Path `json:",omitempty"`
	Place  int        `json:",omitempty"`
	// A batch with Questions has those in place of its one task.
	Questions []task.Path `json:",omitempty"`
	// Resumes says that its one task has been interrupted, and Whole that it then had no questions for others.
	Resumes, Whole bool `json:",omitempty"`
}

func (b batch) size() int { return b.To - b.From }

// first is the number of its first task.
func (b batch) first() int {
	if b.Parent != nil {
		return b.Place
	}
	return b.From
}

func tasksIn(batches []batch) (count int) {
	for _, b := range batches {
		count += b.size()
	}
	return count
}

// divide cuts batches into about so many of equal size, or leaves them if they are more.
func divide(batches []batch, wanted int) (divided []batch) {
	total := tasksIn(batches)
	for _, b := range batches {
		parts := min(b.size(), max(1, wanted*b.size()/max(1, total)))
		for i := range parts {
			part := b
			part.From, part.To = b.From+b.size()*i/parts, b.From+b.size()*(i+1)/parts
			divided = append(divided, part)
		}
	}
	return divided
}
