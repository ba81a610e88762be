package checkpoint

// wholeOf names the task under which a problem is stored that was solved in one piece.
func wholeOf(scope string) taskID { return idOf(scope+"whole", nil) }

// KeepWhole records all results of a problem. They go into one frame, so those of two attempts are never mixed.
func (r *Recorder) KeepWhole(scope string, results []any) {
	r.mu.Lock()
	r.entries = append(r.entries, entry{Task: wholeOf(scope), Count: len(results), State: Finished})
	for _, result := range results {
		r.results.add(result)
	}
	r.weight += len(results)
	isFull := r.weight >= frameWeight
	r.mu.Unlock()
	if isFull {
		_ = r.Flush() // the last one tells
	}
}

// HasWhole reports whether a problem was solved in one piece.
func (a *Archive) HasWhole(scope string) bool { return a.tasks[wholeOf(scope)].pieces != nil }

// Whole returns the results of such a problem, or nil.
func (a *Archive) Whole(scope string) []any {
	for _, p := range a.tasks[wholeOf(scope)].pieces {
		if results := a.resultsOf(p.frame); p.index >= 0 && p.count <= len(results)-p.index {
			return results[p.index:][:p.count]
		}
	}
	return nil
}
