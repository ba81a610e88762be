package api

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/pgn"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

type plateRequest struct {
	typed
	Format string `json:"format"`
}

// drawPlate gives the diagram as a file.
func drawPlate(r plateRequest) (File, error) {
	p, err := r.whole()
	if err != nil {
		return File{}, err
	}
	if !slices.Contains(vector.Formats, r.Format) {
		return File{}, errors.New("the format is one of " + strings.Join(vector.Formats, ", "))
	}
	var out bytes.Buffer
	err = vector.Write(&out, r.Format, 300, diagram.PlateOf(p).Page(6))
	return File{"diagram." + r.Format, out.Bytes()}, err
}

type writtenFEN struct {
	FEN string `json:"fen"`
	// LacksAttributes says that some unit has one, which the notation cannot hold.
	LacksAttributes bool `json:"lacksAttributes"`
}

// writeFEN gives the position as a FEN, or in Forsyth notation if it has fairy pieces or neutrals.
func writeFEN(r edited) (out writtenFEN, err error) {
	d := r.draft()
	if d.Game != nil {
		return writtenFEN{FEN: d.GameFEN()}, nil
	}
	out.LacksAttributes = !d.Diagram.Where(func(sq board.Square) bool {
		return popeye.AttributeNames(d.Diagram.At(sq)) != nil
	}).IsEmpty()
	out.FEN = fen.Chess.Placement(&d.Diagram)
	if strings.Contains(out.FEN, "?") {
		out.FEN, err = d.Forsyth()
	} else if start := startOf(d); start != nil {
		out.FEN = pgn.CountersOf("").FEN(strings.Join(fen.Chess.Fields(start), " "))
	}
	return out, err
}

// startOf returns the diagram with the side to move and the rights, if play begins there.
func startOf(d *popeye.Draft) *board.Setup {
	if d.Fault != nil || d.Diagram.Geometry != board.Orthodox {
		return nil
	}
	part := problem.Part{Diagram: d.Diagram, Stipulation: d.Stipulation, Conditions: d.Conditions}
	twin, err := compile.TwinOf(d.Problem, &part)
	if err != nil || twin.ProofGame != nil {
		return nil
	}
	for _, phase := range twin.Phases {
		if !phase.Set && phase.Setup.Diagram == d.Diagram {
			return phase.Setup
		}
	}
	return nil
}
