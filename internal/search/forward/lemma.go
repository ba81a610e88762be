package forward

import (
	"encoding/binary"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/task"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// A lemma of battle play is an entry of the table that took long to prove. A run that learns the lemmas of an earlier
// one passes over those proofs, at any depth below the first move.
type lemma struct {
	Key             game.Key
	Refuted, Proved uint16
}

// notes is what a searcher keeps for a task.Notebook.
type notes struct {
	// notebook is nil if nobody keeps lemmas.
	notebook *task.Notebook
	// nodesBefore were searched in earlier jobs.
	nodesBefore uint64
	// interrupted lists the attacker's positions whose search the halt has cut short, the deepest first.
	interrupted []openNode
}

type openNode struct {
	key  game.Key
	left int
}

// smallestShare keeps the lemmas of a long job few. A cheap proof is kept only if it is one part in so many of the job.
const smallestShare = 2048

// noteProof is told of each search of an attacker's position when it ends, and of the nodes that it took.
func (s *searcher) noteProof(key game.Key, left int, known transposition.Bounds, nodes uint64) {
	if s.halt.Load() {
		s.interrupted = append(s.interrupted, openNode{key, left})
		return
	}
	// Where the rules have given up on something, the verdict must say so, and a lemma would not.
	if s.annotator != nil && s.annotator.Skipped() != "" {
		return
	}
	NoteLemma(s.notebook, key, known, nodes, s.nodes-s.nodesBefore)
}

// NoteLemma keeps an entry of the table, if the nodes that it took are many beside those of its job so far.
func NoteLemma(notebook *task.Notebook, key game.Key, known transposition.Bounds, nodes, jobNodes uint64) {
	if nodes < max(notebook.LeastNodes, min(jobNodes/smallestShare, task.CostlyNodes)) {
		return
	}
	spelt, _ := binary.Append(nil, binary.LittleEndian, lemma{key, uint16(known.Refuted), uint16(known.Proved)})
	notebook.Nodes = jobNodes
	notebook.Note(task.Lemma(spelt))
}

// Learn puts a lemma into a table, as one of the last entries to be replaced.
func Learn(t *transposition.Table, spelt task.Lemma) {
	const nodes = 1 << 24
	var l lemma
	if _, err := binary.Decode([]byte(spelt), binary.LittleEndian, &l); err == nil {
		t.Store(l.Key, transposition.Bounds{Refuted: int(l.Refuted), Proved: int(l.Proved)}, nodes)
	}
}
