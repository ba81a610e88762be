package task

// Lemma is something costly that a task has proved on its way, in the search's own spelling. It is true whatever
// becomes of the task, and spares a later run the proof. It is no result, and decides no verdict.
type Lemma string

// CostlyNodes is some tenths of a second of search. A proof of that size is worth keeping in any run.
const CostlyNodes = 1 << 18

// Notebook takes the lemmas of one job.
type Notebook struct {
	// LeastNodes is what a proof must have cost to be worth keeping.
	LeastNodes uint64
	Note       func(Lemma)
	// Nodes is what the job had searched at its last lemma.
	Nodes uint64
	// Open is set by a job that was halted. It lists questions that others could answer side by side, the most urgent
	// first. All begin alike, and differ in their last move.
	Open []Path
	// Decides is set by a question whose answer makes the others of its list needless.
	Decides bool
}

// Question returns the path that asks about the position after some moves, with so many half-moves left. It is run like
// a task, but has no results, only lemmas. It is never stored with them, so its meaning may change between versions.
func Question(moves Path, left int) Path { return append(moves[:len(moves):len(moves)], -1-left) }

// AsQuestion undoes Question. The path of a task is all moves.
func (p Path) AsQuestion() (moves Path, left int, isQuestion bool) {
	if last := len(p) - 1; last >= 0 && p[last] < 0 {
		return p[:last], -1 - p[last], true
	}
	return p, 0, false
}
