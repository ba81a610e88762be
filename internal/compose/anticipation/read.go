package anticipation

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"strings"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/crash"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Read takes in entries until they or the context end. With play it follows their solutions, on all cores.
func Read(ctx context.Context, entries iter.Seq[check.Tested], withPlay bool) (all []*Entry) {
	const waiting = 256
	jobs := make(chan func(), waiting)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for job := range jobs {
				job()
			}
		})
	}
	for source := range entries {
		if ctx.Err() != nil {
			break
		}
		e := &Entry{File: source.File, Number: source.Number, Line: source.Line}
		all = append(all, e)
		jobs <- func() {
			if err := crash.Catch(func() { e.read(ctx, source.Entry, withPlay) }); err != nil {
				e.Fault = err.Error()
			}
		}
	}
	close(jobs)
	workers.Wait()
	return all
}

func (e *Entry) read(ctx context.Context, source *collection.Entry, withPlay bool) {
	p := source.Problem
	if p == nil {
		e.Fault, e.Credits = source.Refusal.Cause, source.Fields.Credits()
		if bare, err := diagramOf(source.Fields); err == nil {
			e.add(&problem.Part{Diagram: bare.Diagram}, source.Fields.Text("stipulation"))
		}
		return
	}
	e.Credits, e.game, e.ownPieces = p.Credits, p.Game, p.OwnPieces
	parts, err := p.Parts()
	if err != nil {
		e.Fault = err.Error()
		e.add(&problem.Part{Diagram: p.Diagram, Conditions: p.Conditions}, p.Stipulation.Text)
		return
	}
	var text intention.Text
	if withPlay {
		text = check.IntentOfEntry(source).ByTwin(parts)
	}
	for i := range parts {
		s := e.add(&parts[i], parts[i].Stipulation.Text)
		if asked := parts[i].Stipulation; asked == p.Stipulation && asked.Study != problem.NoStudy {
			// Only the field says that Black is to move.
			s.Stipulation = cmp.Or(source.Fields.Text("stipulation"), asked.Text)
		}
		if withPlay {
			s.follow(ctx, p, &parts[i], text)
		}
	}
}

func (e *Entry) add(part *problem.Part, stipulation string) *Setting {
	s := &Setting{
		Entry: e, Twin: part.Label, Stipulation: stipulation, conditions: part.Conditions,
		geometry: part.Diagram.Geometry, units: unitsOf(&part.Diagram),
	}
	e.Settings = append(e.Settings, s)
	return s
}

// diagramOf reads only the units, since a problem that kelpie cannot solve may anticipate all the same.
func diagramOf(f collection.Fields) (*problem.Problem, error) {
	const anyStipulation = "#1"
	if fen := strings.Fields(f.Text("fen")); len(fen) > 0 {
		b := popeye.NewBuilder()
		b.FEN(fen[0])
		b.Stipulation(anyStipulation)
		return b.Problem()
	}
	return collection.Fields{"algebraic": f["algebraic"], "stipulation": anyStipulation}.Problem()
}
