package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/column"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

type columnRequest struct {
	entryTexts
	// Tests holds for each text what check has told of its twins, if it has been tested.
	Tests [][]pastTest `json:"tests"`
	First int          `json:"first"`
	// Solutions is as for column.Solution.
	Solutions string `json:"solutions"`
	Paper     string `json:"paper"`
	Colour    bool   `json:"colour"`
}

type pastTest struct {
	Verdict  check.Verdict `json:"verdict"`
	Found    int           `json:"found"`
	Intended int           `json:"intended"`
}

// column is a job whose one item is the PDF, with what is missing from it.
func (s *Service) column(r columnRequest) (ticket, error) {
	const cell, solvingTime = 6, 10 * time.Second
	texts, err := r.all()
	if err != nil {
		return ticket{}, err
	}
	paper, isKnown := vector.Papers[r.Paper]
	if !isKnown {
		return ticket{}, errors.New("the paper is a4, a3 or letter")
	}
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		solver.MaxTime, solver.Progress = solvingTime, nil
		plates, lost := r.plates(ctx, j, solver, texts)
		if poll.Err(ctx) != nil {
			return errors.New("the export was stopped")
		}
		if plates == nil {
			return errors.New("kelpie can draw none of these problems")
		}
		pages := diagram.Album(plates, paper, cell)
		var out bytes.Buffer
		if err := vector.Write(&out, "pdf", 0, pages...); err != nil {
			return err
		}
		pdf := saved{File{"column.pdf", out.Bytes()}, append(lost, lackingLetters(pages)...)}
		j.add(pdf)
		return nil
	})
}

// plates leaves out the entries that cannot be read, and names them. The others keep their numbers.
func (r columnRequest) plates(
	ctx context.Context, j *job, solver *solve.Solver, texts []string,
) (plates []*diagram.Plate, lost []string) {
	lost = []string{}
	for i := 0; i < len(texts) && poll.Err(ctx) == nil; i++ {
		j.tell(func(n *news) { n.Done, n.Tasks = i, len(texts) })
		entries, number := entriesOf(texts[i]), max(r.First, 1)+i
		e := entries[0]
		if e.Problem == nil {
			lost = append(lost, fmt.Sprintf("diagram %d is left out: %s", number, e.Refusal.Cause))
			continue
		}
		if len(entries) > 1 {
			lost = append(lost, fmt.Sprintf("diagram %d shows only the first problem of its entry", number))
		}
		plate := column.Plate(e, number, r.resultsOf(i))
		plate.Solution = column.Solution(ctx, solver, e, r.Solutions)
		if r.Colour {
			for _, scene := range plate.Scenes {
				scene.Palette = diagram.Wood
			}
		}
		plates = append(plates, plate)
	}
	return plates, lost
}

func (r columnRequest) resultsOf(i int) (results []check.Result) {
	if i >= len(r.Tests) {
		return nil
	}
	for _, t := range r.Tests[i] {
		results = append(results, check.Result{Verdict: t.Verdict, Found: t.Found, Intended: t.Intended})
	}
	return results
}

func lackingLetters(pages []vector.Page) []string {
	var lacking []rune
	for _, page := range pages {
		lacking = append(lacking, page.Lacking()...)
	}
	if len(lacking) == 0 {
		return nil
	}
	slices.Sort(lacking)
	return []string{fmt.Sprintf("the font lacks %q, for which a sign stands", string(slices.Compact(lacking)))}
}
