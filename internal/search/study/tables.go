package study

import (
	"context"
	"errors"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
)

// Tables of so many men take no time to build, and a fraction of a second.
const quickMen, builtMen = 3, 4

// leastMemory suffices for the tables of four men.
const leastMemory = 128 << 20

// needsEngine reports whether a study is too large for the tables that are built, and an engine is there to judge it.
func (j *Judge) needsEngine(p *Position) bool { return menOf(p.start) > builtMen && j.program() != "" }

// menToBuild spares a small memory the tables that an engine can stand in for.
func (j *Judge) menToBuild(p *Position) int {
	if j.Memory < leastMemory && j.needsEngine(p) {
		return quickMen
	}
	return builtMen
}

// menInOwnTables is the most that one of kelpie's own tables can have. Only the user keeps larger ones than it builds.
func (j *Judge) menInOwnTables() int {
	if j.Tables == "" {
		return builtMen
	}
	return tablebase.MostMen
}

// ownProof asks kelpie's tables, and builds one that is missing if it has at most so many men.
func (j *Judge) ownProof(ctx context.Context, s *board.Setup, menToBuild int) (c Claim, known bool, err error) {
	if menOf(s) > j.menInOwnTables() {
		return c, false, nil
	}
	if j.store == nil {
		chess, _ := variant.Called("chess")
		rules, _ := tablebase.NewRules(chess, nil, board.Geometry{}, false)
		j.store = &tablebase.Store{Rules: rules, Directory: j.Tables, Memory: j.Memory, Threads: j.threads()}
		if j.Tables == "" {
			j.store.Directory, j.store.CacheBytes = j.Cache, CacheBytes
		}
	}
	s.Castling = board.Castling{}
	m, err := j.store.Begin(&variant.Position{Setup: *s})
	if err != nil {
		return c, false, err
	}
	j.store.ReadOnly = menOf(s) > menToBuild
	v, err := j.store.Probe(ctx, m.Game)
	if errors.Is(err, tablebase.ErrMissing) {
		return c, false, nil
	}
	j.used.OwnTables = true
	return proof(v.Winner, "kelpie's tables"), err == nil, err
}
