// Package json writes results as JSON Lines, one object for each twin.
//
// An object is written piece by piece as its solutions are found, so it needs no more memory for a
// million of them than for one.
package json

import (
	"encoding/json"
	"io"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Version is raised when a field changes its meaning or goes. Fields may be added without that.
const Version = 1

// Writer writes the results of one problem after another.
type Writer struct {
	Out io.Writer
	// NoTimes leaves out the solving times, so that the output of two runs can be compared.
	NoTimes bool

	count   int
	problem *problem.Problem
	buffer  []byte
	// lists holds the arrays still open, by the ply of the variation that owns each. The two
	// outermost, the phases and the play of a phase, have the plies twinList and phaseList.
	lists []int
	// filled says that the innermost open array has an element.
	filled bool
	// beforePlay says that a phase is open and its variations are not. Its list of early keys may be.
	beforePlay, hasEarlyKeys bool

	array      *array             // from which the lines now start
	completion problem.Completion // of the diagram, by those lines
	// These arrive among the lines of a phase, and are held back until its list is closed.
	tallies  []tally
	analyses []analysis
}

const (
	twinList  = -2
	phaseList = -1
)

// Begin starts on the next problem.
func (w *Writer) Begin(p *problem.Problem) error {
	w.count++
	w.problem = p
	return nil
}

// End finishes a problem. Its twins are whole already.
func (w *Writer) End() error { return nil }

// Refuse writes the object for a problem of which nothing was solved.
func (w *Writer) Refuse(line int, cause string) error {
	w.count++
	w.add(struct {
		header
		Verdict verdict `json:"verdict"`
	}{header{Version, w.count, line}, verdict{Status: problem.Refused.String(), Cause: cause}})
	w.buffer = append(w.buffer, '\n')
	return w.flush()
}

// Event writes the next piece of the result.
func (w *Writer) Event(event problem.Event) error {
	g := popeye.NotationOf(w.problem, problem.English)
	if _, early := event.(problem.EarlyKey); w.beforePlay && !early {
		w.beginPlay()
	}
	switch e := event.(type) {
	case *problem.Part:
		w.open(newTwin(header{Version, w.count, w.problem.Line}, w.problem, e), "phases", twinList)
	case problem.Phase:
		w.closeTo(phaseList)
		w.array, w.completion = nil, problem.Completion{}
		w.beginPhase(e)
	case problem.EarlyKey:
		w.addEarlyKey(newMove(g, &e.Step))
	case problem.Variation:
		w.closeTo(e.Ply)
		w.open(newVariation(g, &e), "then", e.Ply)
	case problem.Line:
		w.add(newLine(g, &e, w.array, &w.completion))
	case problem.Completion:
		w.completion = e
	case problem.Array:
		w.array = newArray(e.Number)
	case problem.Tally:
		w.tallies = append(w.tallies, tally(e))
	case problem.Analysis:
		w.analyses = append(w.analyses, newAnalysis(&e))
	case problem.Verdict:
		w.closeTo(phaseList)
		w.buffer, w.lists, w.filled = append(w.buffer, ']'), w.lists[:0], false
		if len(w.analyses) > 0 {
			w.field("analyses", w.analyses)
		}
		if len(w.tallies) > 0 {
			w.field("tallies", w.tallies)
		}
		w.analyses, w.tallies = nil, nil
		w.field("verdict", newVerdict(w.problem, &e, w.NoTimes))
		w.buffer = append(w.buffer, "}\n"...)
	}
	return w.flush()
}

// beginPhase opens a phase, but not yet its variations, since early keys may come first.
func (w *Writer) beginPhase(p problem.Phase) {
	object := phase{Set: p.Set, Duplex: p.Duplex, Assumption: p.Assumption}
	if !p.Tree {
		w.open(object, "lines", phaseList)
		return
	}
	w.add(object)
	w.buffer, w.beforePlay, w.hasEarlyKeys = w.buffer[:len(w.buffer)-1], true, false
}

// addEarlyKey leaves the key out where times are, because which keys come early depends on the number of threads.
func (w *Writer) addEarlyKey(key move) {
	if w.NoTimes || !w.beforePlay {
		return
	}
	if !w.hasEarlyKeys {
		w.buffer, w.filled, w.hasEarlyKeys = append(w.buffer, `,"earlyKeys":[`...), false, true
	}
	w.add(key)
}

// beginPlay opens the variations of a phase.
func (w *Writer) beginPlay() {
	if w.hasEarlyKeys {
		w.buffer = append(w.buffer, ']')
	}
	w.buffer = append(w.buffer, `,"variations":[`...)
	w.lists, w.filled, w.beforePlay = append(w.lists, phaseList), false, false
}

// add appends a value to the innermost open array, if there is one.
func (w *Writer) add(value any) {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // the types of this package always encode
	}
	if w.filled {
		w.buffer = append(w.buffer, ',')
	}
	w.buffer, w.filled = append(w.buffer, encoded...), len(w.lists) > 0
}

// field adds a field to the twin, whose arrays are all closed.
func (w *Writer) field(name string, value any) {
	w.buffer = append(w.buffer, `,"`+name+`":`...)
	w.add(value)
}

// open adds an object, and leaves it open in a last field that is an array.
func (w *Writer) open(object any, field string, ply int) {
	w.add(object)
	w.buffer = append(w.buffer[:len(w.buffer)-1], `,"`+field+`":[`...)
	w.lists, w.filled = append(w.lists, ply), false
}

// closeTo closes the objects of that ply and deeper.
func (w *Writer) closeTo(ply int) {
	for w.lists[len(w.lists)-1] >= ply {
		w.buffer, w.lists, w.filled = append(w.buffer, "]}"...), w.lists[:len(w.lists)-1], true
	}
}

func (w *Writer) flush() error {
	if len(w.buffer) == 0 {
		return nil
	}
	_, err := w.Out.Write(w.buffer)
	w.buffer = w.buffer[:0]
	return err
}
