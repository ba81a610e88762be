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
