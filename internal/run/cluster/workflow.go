package cluster

import (
	"fmt"
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// Temporal allows a workflow 2,000 pending activities, 51,200 events and 50 MB of history, and a payload 2 MB.
// A batch takes at most 8 events and a kilobyte or so, and results never pass through the workflow.
const (
	// MostWidth is the most batches that are out at once.
	MostWidth = 1000
	// mostBatches is the most in one payload.
	mostBatches = 2000
	// A run ends after so many events, and so many more for each batch of the width, as it must wait for them all.
	leastEvents, eventsByWidth = 4000, 24
)

// Pace says how a job is shared out.
type Pace struct {
	// Width is how many batches the tasks are divided into, and the most that are out at once.
	Width int
	// Slice is the time after which a worker hands back the rest of its batch.
	Slice time.Duration
	// Trial is how long each problem is tried whole before it is split, or 0 if none is.
	Trial time.Duration `json:",omitempty"`
}

// coordinator is the workflow of a job, and all that one run of it passes to the next.
type coordinator struct {
	Job string
	Pace
	Status
	Round round
	// Stalls counts the rounds that were the same as the one before, which LastPlan describes.
	Stalls   int
	LastPlan string
	// Tried counts the batches of the trial, once that is over.
	Tried int `json:",omitempty"`

	out []*sentBatch
}

// sentBatch is a batch that is out.
type sentBatch struct {
	batch
	serial     int
	cancel     workflow.CancelFunc
	isNeedless bool
}

const (
	statusKey = "status"
	forever   = 10 * 365 * 24 * time.Hour
)

func runJob(ctx workflow.Context, c *coordinator) error {
	// A worker that has died is missed within a slice, where slices are short.
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: forever, HeartbeatTimeout: min(max(c.Slice, 3*heartbeat), 30*time.Second),
		WaitForCancellation: true,
		RetryPolicy:         &temporal.RetryPolicy{MaximumInterval: 30 * time.Second},
	})
	for c.State == Running {
		if c.isOld(ctx) {
			if len(c.Round.Batches) > mostBatches {
				c.Round.Batches = nil // the planner finds them again
			}
			return workflow.NewContinueAsNewError(ctx, jobWorkflow, c)
		}
		var err error
		if len(c.Round.Batches) == 0 {
			err = c.plan(ctx)
		} else {
			err = c.dispatch(ctx)
		}
		if ctx.Err() != nil {
			c.State = Cancelled
		} else if err != nil {
			c.State, c.Cause = Failed, err.Error()
		}
	}
	// A closed workflow would be deleted after a day or so, and with it the way to the results.
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	c.publishStatus(ctx)
	return workflow.Await(ctx, func() bool { return false })
}

func (c *coordinator) isOld(ctx workflow.Context) bool {
	return workflow.GetInfo(ctx).GetCurrentHistoryLength() > leastEvents+eventsByWidth*c.Width
}

// publishStatus keeps the status where it can be read without a worker.
func (c *coordinator) publishStatus(ctx workflow.Context) {
	c.Left = tasksIn(c.Round.Batches)
	c.Out, c.Needless = 0, nil
	if len(c.out) < c.Width && len(c.out) <= c.Round.Workers {
		c.Out = len(c.out)
	}
	for _, o := range c.out {
		c.Left += o.size()
		if o.isNeedless {
			c.Needless = append(c.Needless, o.serial)
		}
	}
	_ = workflow.UpsertMemo(ctx, map[string]any{statusKey: c.Status}) // it fails only for a value that is no JSON
}

func (c *coordinator) plan(ctx workflow.Context) error {
	const mostStalls = 3
	c.publishStatus(ctx)
	if c.Round.Stage == trialStage {
		c.Tried = c.Batches
	}
	c.Round = round{}
	planning := workflow.ExecuteActivity(ctx, planActivity, c.Job, c.Batches, c.Trial > 0)
	if err := planning.Get(ctx, &c.Round); err != nil {
		return err
	}
	if len(c.Round.Batches) == 0 {
		c.State = Finished
		return nil
	}
	plan := fmt.Sprint(c.Round.Stage, c.Round.Batches[0].first(), tasksIn(c.Round.Batches), c.Done)
	c.Stalls++
	if plan != c.LastPlan {
		c.Stalls, c.LastPlan = 0, plan
	} else if c.Stalls == mostStalls {
		return fmt.Errorf("the workers cannot finish the stage %s; a study may lack memory or its engine there",
			c.Round.Stage)
	}
	width := c.Width
	if c.Round.Stage == trialStage {
		// Its tasks are all short, so a few batches even out the load, and a lone worker needs only one.
		width = min(width, 1+batchesPerWorker*(c.Round.Workers-1))
	}
	c.Round.Batches = divide(c.Round.Batches, width)
	return nil
}

// dispatch keeps batches out until there are no more, or the run is old.
func (c *coordinator) dispatch(ctx workflow.Context) (failure error) {
	// Temporal hands out waiting activities in any order, and a worker that has to go back loses its table.
	// So there is only one more of them than there are workers.
	mayGoOut := func() bool {
		return slices.ContainsFunc(c.Round.Batches, c.isReady) && len(c.out) < c.Width && ctx.Err() == nil &&
			failure == nil && !c.isOld(ctx)
	}
	isTimed := false
	for returns := workflow.NewSelector(ctx); ; returns.Select(ctx) {
		for mayGoOut() && len(c.out) <= c.Round.Workers {
			own, cancel := workflow.WithCancel(ctx)
			next := slices.IndexFunc(c.Round.Batches, c.isReady)
			c.Batches++
			o := &sentBatch{batch: c.Round.Batches[next], serial: c.Batches, cancel: cancel}
			c.Round.Batches = slices.Delete(c.Round.Batches, next, next+1)
			e := assignment{Job: c.Job, Serial: c.Batches, Stage: c.Round.Stage, Batch: o.batch, Slice: c.Slice,
				Patience: c.Slice, Tried: c.Tried}
			if o.Resumes || o.Questions != nil {
				for _, other := range c.out {
					e.Pending = append(e.Pending, other.serial)
				}
			}
			c.out = append(c.out, o)
			if e.Stage == trialStage {
				e.Patience = c.Trial
			} else if len(c.Round.Batches) > 0 || o.size() > 1 {
				// To split a task wastes what was done of it, so that waits while there is other work.
				e.Patience *= 4
			}
			returns.AddFuture(workflow.ExecuteActivity(own, workActivity, e), func(future workflow.Future) {
				var r report
				c.out = slices.DeleteFunc(c.out, func(other *sentBatch) bool { return other == o })
				if err := future.Get(ctx, &r); err == nil {
					c.take(o, r)
				} else if !temporal.IsCanceledError(err) {
					failure = err
				}
			})
		}
		// While none comes back, nobody tells of new workers.
		if sent := c.Batches; mayGoOut() && !isTimed {
			isTimed = true
			returns.AddFuture(workflow.NewTimer(ctx, max(c.Slice, heartbeat)), func(workflow.Future) {
				isTimed = false
				if c.Batches == sent {
					c.Round.Workers = 2 * len(c.out)
				}
			})
		}
		c.publishStatus(ctx)
		if len(c.out) == 0 {
			return failure
		}
	}
}

func (c *coordinator) take(b *sentBatch, r report) {
	c.Done, c.Round.Workers = c.Done+r.Done, r.Workers
	if b.isNeedless {
		return
	} else if r.Deciding != nil {
		c.dropQuestions(b.From, r.Deciding)
	}
	c.Round.Batches = append(divide(r.Rest, c.Width-len(c.out)-len(c.Round.Batches)), c.Round.Batches...)
	if !r.Cut {
		return
	}
	isNeedless := func(other batch) bool { return other.first() > b.first() }
	c.Round.Batches = slices.DeleteFunc(c.Round.Batches, isNeedless)
	for _, o := range c.out {
		if isNeedless(o.batch) {
			o.cancel()
		}
	}
}
