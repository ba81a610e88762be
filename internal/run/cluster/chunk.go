package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
	"golang.org/x/sync/errgroup"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
)

// A chunk is a workflow that does nothing but stay open, and so keeps its input. Each attempt at a batch writes
// a stream of frames, which is cut into chunks. The first that is not full ends it. Batch 0 is the job's subject.
const chunkBytes = 200 << 10

func storeChunk(ctx workflow.Context, _ []byte) error {
	return workflow.Await(ctx, func() bool { return false })
}

func chunkID(job string, serial, attempt, number int) string {
	return fmt.Sprintf("%s/%d/%d/%d", job, serial, attempt, number)
}

// stream writes one attempt. It keeps its first error for the end.
type stream struct {
	*Cluster
	ctx                     context.Context
	job                     string
	serial, attempt, number int
	rest                    []byte
	err                     error
}

func (s *stream) write(data []byte) error {
	for s.rest = append(s.rest, data...); len(s.rest) >= chunkBytes; s.rest = s.rest[chunkBytes:] {
		s.put(s.rest[:chunkBytes])
	}
	return nil
}

func (s *stream) close() error {
	if len(s.rest) > 0 {
		s.put(s.rest)
	}
	return s.err
}

func (s *stream) put(content []byte) {
	for s.err == nil {
		_, s.err = s.Client.ExecuteWorkflow(s.ctx, client.StartWorkflowOptions{
			ID: chunkID(s.job, s.serial, s.attempt, s.number), TaskQueue: s.queue(),
			WorkflowIDReusePolicy:                    enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
			WorkflowExecutionErrorWhenAlreadyStarted: true,
		}, chunkWorkflow, content)
		if s.number > 0 || !temporal.IsWorkflowExecutionAlreadyStartedError(s.err) {
			s.number++
			return
		}
		s.attempt, s.err = s.attempt+1, nil
	}
}

func isMissing(err error) bool {
	_, missing := errors.AsType[*serviceerror.NotFound](err)
	return missing
}

// eachChunk visits those of a batch in order, with the attempt of each.
func (c *Cluster) eachChunk(
	ctx context.Context, job string, serial int, visit func(id string, attempt int, content []byte) error,
) error {
	for attempt, number := 0, 0; ; {
		id := chunkID(job, serial, attempt, number)
		var content []byte
		history := c.Client.GetWorkflowHistory(ctx, id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
		if !history.HasNext() {
			return fmt.Errorf("the chunk %s has no history", id)
		}
		start, err := history.Next()
		if err == nil {
			err = converter.GetDefaultDataConverter().FromPayloads(
				start.GetWorkflowExecutionStartedEventAttributes().GetInput(), &content)
		}
		if err == nil {
			err = visit(id, attempt, content)
		}
		switch {
		case isMissing(err) && number == 0:
			return nil
		case err != nil && !isMissing(err):
			return err
		case len(content) < chunkBytes:
			attempt, number = attempt+1, 0
		default:
			number++
		}
	}
}

// eachBatch visits several at a time.
func eachBatch(ctx context.Context, from, to int, visit func(ctx context.Context, serial int) error) error {
	group, shared := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for serial := from; serial <= to && shared.Err() == nil; serial++ {
		group.Go(func() error { return visit(shared, serial) })
	}
	return errors.Join(group.Wait(), ctx.Err())
}

// streams returns the attempts at a batch.
func (c *Cluster) streams(ctx context.Context, job string, serial int) (all []*io.SectionReader, err error) {
	var attempts [][]byte
	err = c.eachChunk(ctx, job, serial, func(_ string, attempt int, content []byte) error {
		attempts = append(attempts, nil)[:attempt+1]
		attempts[attempt] = append(attempts[attempt], content...)
		return nil
	})
	for _, data := range attempts {
		all = append(all, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	}
	return all, err
}

func (c *Cluster) subject(ctx context.Context, job string) (*checkpoint.Subject, error) {
	streams, err := c.streams(ctx, job, 0)
	if err != nil {
		return nil, err
	} else if streams == nil {
		return nil, temporal.NewNonRetryableApplicationError("the problem of the job "+job+" is no longer stored", "",
			nil)
	}
	subject, _, err := checkpoint.ReadHead(streams[0])
	return subject, err
}

// archive gathers the results of so many batches.
func (c *Cluster) archive(ctx context.Context, job string, batches int) (*checkpoint.Archive, error) {
	archive := new(checkpoint.Archive)
	return archive, c.gather(ctx, archive, job, batches, func(int) bool { return true })
}

// gather adds some of so many batches to an archive.
func (c *Cluster) gather(
	ctx context.Context, archive *checkpoint.Archive, job string, batches int, isWanted func(serial int) bool,
) error {
	var mu sync.Mutex
	return eachBatch(ctx, 1, batches, func(ctx context.Context, serial int) error {
		if !isWanted(serial) {
			return nil
		}
		streams, err := c.streams(ctx, job, serial)
		mu.Lock()
		defer mu.Unlock()
		for i := 0; i < len(streams) && err == nil; i++ {
			_, err = archive.Add(streams[i])
		}
		return err
	})
}
