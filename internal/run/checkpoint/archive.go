package checkpoint

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"
)

// Archive knows where the results of earlier runs are. Its zero value is empty.
type Archive struct {
	tasks map[taskID]record

	mu sync.Mutex
	// recent holds the results of the frames that were last asked for, as threads write their tasks side by side.
	recent []unpacked
	err    error
}

type record struct {
	state State
	// total is the number of results of a Finished task.
	total  int
	pieces []piece
}

// piece is a run of a task's results, which begins at an index of a frame's.
type piece struct {
	frame
	index, first, count int
}

type unpacked struct {
	frame
	results []any
}

// Add takes in frames, which must stay readable. It returns how many of the bytes are whole ones.
func (a *Archive) Add(frames *io.SectionReader) (whole int64, err error) {
	if a.tasks == nil {
		a.tasks = map[taskID]record{}
	}
	for f := (frame{source: frames}); ; {
		var entries []entry
		next, err := f.read(&entries)
		if errors.Is(err, errTorn) {
			return f.offset, nil
		} else if err != nil {
			return f.offset, err
		}
		index := 0
		for _, e := range entries {
			r := a.tasks[e.Task]
			if e.Count > 0 {
				r.pieces = append(r.pieces, piece{f, index, e.First, e.Count})
			}
			r.state = max(r.state, e.State)
			if e.State == Finished {
				r.total = e.First + e.Count
			}
			a.tasks[e.Task], index = r, index+e.Count
		}
		f = next
	}
}

// recall emits the results of a task after those that are known, each once, until emit is false.
// It says how many are known then, and whether they are all.
func (a *Archive) recall(id taskID, known int, emit func(any) bool) (count int, finished bool) {
	r, count := a.tasks[id], known
	for _, p := range slices.SortedFunc(slices.Values(r.pieces), func(p, q piece) int {
		return cmp.Compare(p.first, q.first)
	}) {
		if p.first+p.count <= known {
			continue
		}
		results := a.resultsOf(p.frame)
		if p.first < 0 || p.first > count || p.index < 0 || p.count > len(results)-p.index {
			return count, false
		}
		for ; count < p.first+p.count; count++ {
			if !emit(results[p.index+count-p.first]) {
				return count, false
			}
		}
	}
	return count, r.state == Finished && count == r.total
}

func (a *Archive) resultsOf(f frame) []any {
	const mostRecent = 2
	a.mu.Lock()
	defer a.mu.Unlock()
	u, packed := unpacked{frame: f}, pack{}
	if i := slices.IndexFunc(a.recent, func(u unpacked) bool { return u.frame == f }); i >= 0 {
		u = a.recent[i]
		a.recent = slices.Delete(a.recent, i, i+1)
	} else if _, err := f.read(new([]entry), &packed); err != nil {
		a.err = err
	} else if u.results = packed.unpack(); u.results == nil {
		a.err = errDamaged
	}
	a.recent = slices.Insert(a.recent[:min(len(a.recent), mostRecent-1)], 0, u)
	return u.results
}

// Err says why some results could not be read after all. Their tasks have counted as not finished.
func (a *Archive) Err() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.err
}
