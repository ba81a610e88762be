package study

import (
	"os"
	"path/filepath"

	"github.com/kelpie-chess/kelpie/internal/disk"
)

// CacheBytes is the most that the tables in the cache take together.
const CacheBytes = 1 << 30

// NoEngine, as the Engine of a judge, leaves him only the proofs.
const NoEngine = "none"

// NewJudge returns the judge that every interface starts with: it has the user's Syzygy tables and cache.
func NewJudge() *Judge {
	j := &Judge{Syzygy: os.Getenv("KELPIE_SYZYGY")}
	if folder := disk.CacheFolder(); folder != "" {
		j.Cache = filepath.Join(folder, "study-tables")
	}
	return j
}

// Another returns a judge with the same settings, for another goroutine.
func (j *Judge) Another() *Judge {
	return &Judge{
		Syzygy: j.Syzygy, Tables: j.Tables, Cache: j.Cache, Engine: j.Engine,
		Time: j.Time, Patience: j.Patience, Memory: j.Memory, Threads: j.Threads,
	}
}

// Several returns up to so many judges who share the memory and give this one's verdicts, as an engine has only one
// thread. There are none if one judge does better: his proofs, or the user's larger tables, may need all the memory.
func (j *Judge) Several(most int) (judges []*Judge) {
	// A smaller hash table would change the scores.
	count := min(int64(most), j.Memory/max(leastMemory, hashShare*j.hashBytes()))
	if count < 2 || j.Tables != "" || j.program() == "" {
		return nil
	}
	for range count {
		other := j.Another()
		other.Memory /= count
		judges = append(judges, other)
	}
	return judges
}
