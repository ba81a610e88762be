package cluster

import (
	"context"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// round is tasks that are missing. Their numbers begin in the named stage.
type round struct {
	Stage   string
	Batches []batch `json:"Bundles"`
	// Workers is their number, as last reported.
	Workers int
}

// planner is the scheduler that notes what an archive lacks. It serves one thread.
type planner struct {
	checkpoint.Checkpointer
	round
	// passed counts the tasks of the round before the stage in hand.
	passed int
	// awaited is the label of the stages whose results are needed before any other is begun.
	awaited *string
	end     func()
	// plansTrial says that this is the first round of a job that has a trial.
	plansTrial bool
}

func (w *Worker) plan(ctx context.Context, job string, batches int, hasTrial bool) (round, error) {
	defer beat(ctx)()
	subject, err := w.subject(ctx, job)
	if err != nil {
		return round{}, err
	}
	p := &planner{plansTrial: hasTrial && batches == 0}
	if p.Archive, err = w.archive(ctx, job, batches); err != nil {
		return round{}, err
	}
	var run context.Context
	run, p.end = context.WithCancel(ctx)
	defer p.end()
	p.Takes = p.miss
	w.Perform(run, subject, task.Scope{Scheduler: p, Idle: true})
	if ctx.Err() != nil {
		return round{}, ctx.Err()
	}
	p.Workers = w.countWorkers(ctx)
	return p.round, p.Err()
}

// Schedule implements task.Scheduler.
func (p *planner) Schedule(ctx context.Context, stage *task.Stage) bool {
	if p.awaited != nil && stage.Label != *p.awaited {
		p.end()
		return false
	}
	finished := p.Checkpointer.Schedule(ctx, stage)
	if p.Batches != nil && !stage.Required {
		p.passed += len(stage.Paths)
	}
	return finished
}

// Gap ends the round with the twin, if later stages had to wait.
func (p *planner) Gap() string {
	if p.awaited != nil {
		p.end()
	}
	return ""
}

func (p *planner) miss(stage *task.Stage, leaf checkpoint.Leaf) (takes bool) {
	if p.Batches == nil {
		p.Stage = stage.Name
	}
	if stage.MayEndEarly {
		p.awaited = &stage.Label
	}
	b := batch{From: p.passed + leaf.Place}
	if leaf.Parent != nil {
		b = batch{From: leaf.Child, Parent: leaf.Parent, Place: b.From}
	}
	switch last := len(p.Batches) - 1; {
	case last >= 0 && p.Batches[last].Parent == b.Parent && p.Batches[last].To == b.From:
		p.Batches[last].To++
	case len(p.Batches) == mostBatches:
		p.end()
	default:
		b.To = b.From + 1
		p.Batches = append(p.Batches, b)
	}
	return false
}
