package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Cluster is a Temporal namespace, as one version of kelpie uses it.
type Cluster struct {
	Client client.Client
	// Queue begins the name of the task queue.
	Queue, Version string
}

// queue keeps the workers of other versions away from a job.
func (c *Cluster) queue() string { return fmt.Sprintf("%s-%s-%d", c.Queue, c.Version, task.Scheme) }

// State is that of a job.
type State string

// The states.
const (
	Running   State = "running"
	Finished  State = "finished"
	Cancelled State = "cancelled"
	Failed    State = "failed"
)

// Status is how far a job has got. It is stored as JSON.
type Status struct {
	State State
	// Cause says why it has failed.
	Cause string `json:",omitempty"`
	// Done counts the tasks of all rounds, and Left those of this one. Batches counts those sent out.
	Done, Left int
	Batches    int `json:"Bundles"`
	// Out counts the batches that are out, if more could be. Needless has the serials of those that may stop.
	Out      int   `json:",omitempty"`
	Needless []int `json:",omitempty"`
}

// Submit starts a job, and returns its name.
func (c *Cluster) Submit(ctx context.Context, subject checkpoint.Subject, pace Pace) (string, error) {
	first := &coordinator{
		Job: "kelpie-" + strings.ToLower(rand.Text()[:12]), Pace: pace, Status: Status{State: Running},
	}
	out := &stream{Cluster: c, ctx: ctx, job: first.Job}
	if err := cmp.Or(out.write(subject.Head()), out.close()); err != nil {
		return "", err
	}
	_, err := c.Client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: first.Job, TaskQueue: c.queue(), Memo: map[string]any{statusKey: first.Status},
	}, jobWorkflow, first)
	return first.Job, err
}

// Status also names the task queue of the job.
func (c *Cluster) Status(ctx context.Context, job string) (s Status, queue string, err error) {
	described, err := c.Client.DescribeWorkflow(ctx, job, "")
	if isMissing(err) || err == nil && described.WorkflowType.Name != jobWorkflow {
		return s, "", fmt.Errorf("there is no job %s", job)
	} else if err != nil {
		return s, "", err
	}
	err = described.GetMemoValue(statusKey, &s)
	if status := described.Status; s.State == Running && status != enums.WORKFLOW_EXECUTION_STATUS_RUNNING &&
		status != enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW {
		s.State, s.Cause = Failed, "its workflow was ended from outside"
	}
	return s, described.TaskQueueName, err
}

// Workers counts those that have lately asked a queue for work.
func (c *Cluster) Workers(ctx context.Context, queue string) (int, error) {
	described, err := c.Client.DescribeTaskQueue(ctx, queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	return len(described.GetPollers()), err
}

// Cancel stops a job. What it has found can still be fetched.
func (c *Cluster) Cancel(ctx context.Context, job string) error {
	if s, _, err := c.Status(ctx, job); err != nil || s.State != Running {
		return err
	}
	return c.Client.CancelWorkflow(ctx, job, "")
}

// Forget ends a job and its chunks, which Temporal then deletes in its own time.
func (c *Cluster) Forget(ctx context.Context, job string) error {
	s, _, err := c.Status(ctx, job)
	if err != nil {
		return err
	} else if s.State == Running {
		return fmt.Errorf("the job %s is running; cancel it first", job)
	}
	end := func(id string) error {
		if err := c.Client.TerminateWorkflow(ctx, id, "", "forgotten"); !isMissing(err) {
			return err
		}
		return nil
	}
	err = eachBatch(ctx, 0, s.Batches, func(ctx context.Context, serial int) error {
		return c.eachChunk(ctx, job, serial, func(id string, _ int, _ []byte) error { return end(id) })
	})
	if err != nil {
		return err
	}
	return end(job)
}

// Fetch returns a job's subject, and the scope in which one thread can tell what has been found so far.
func (c *Cluster) Fetch(ctx context.Context, job string) (*checkpoint.Subject, task.Scope, error) {
	s, _, err := c.Status(ctx, job)
	if err != nil {
		return nil, task.Scope{}, err
	}
	subject, err := c.subject(ctx, job)
	if err != nil {
		return nil, task.Scope{}, err
	}
	k, gap := new(fetcher), ""
	k.Takes = func(*task.Stage, checkpoint.Leaf) bool {
		gap = fmt.Sprintf("tasks that the %s job has not done", s.State)
		return false
	}
	k.Lacks = func() (lacks string) {
		lacks, gap = gap, ""
		return lacks
	}
	k.Archive, err = c.archive(ctx, job, s.Batches)
	return subject, task.Scope{Scheduler: k, Idle: true}, err
}
