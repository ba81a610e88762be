package api

import (
	"errors"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// versionRequest has a problem, and a version that the route search has found for it.
type versionRequest struct {
	typed
	Version string `json:"version"`
	// LastTwin asks for the drawing of that twin, in place of the diagram.
	LastTwin bool `json:"lastTwin"`
}

func (r versionRequest) entries() (original, version *collection.Entry, err error) {
	original, version = entryOf(r.Text), entryOf(r.Version)
	for _, e := range []*collection.Entry{original, version} {
		if e.Problem == nil {
			return nil, nil, e.Refusal
		}
	}
	return original, version, nil
}

func drawVersion(r versionRequest) (screen.Picture, error) {
	original, version, err := r.entries()
	if err != nil {
		return screen.Picture{}, err
	}
	shown := shownPart(version.Problem, r.LastTwin)
	svg := screen.Board(changed(original.Problem, shown), r.Turned)
	return screen.Picture{Board: svg, Count: diagram.Count(&shown.Diagram)}, nil
}

// changed rings the squares on which a version differs.
func changed(original, version *problem.Problem) *diagram.Scene {
	scene := diagram.OfProblem(version, version.Conditions, condition.Dressed(version.Conditions, &version.Diagram))
	for sq := range board.Square(version.Diagram.Size()) {
		if version.Diagram.At(sq) != original.Diagram.At(sq) {
			scene.Marked = append(scene.Marked, sq)
		}
	}
	return scene
}

// takeVersion gives a version the credits and remarks that the problem has now, which may be newer than the search.
func takeVersion(r versionRequest) (typed, error) {
	original, version, err := r.entries()
	if err != nil {
		return typed{}, err
	}
	text, lost := collection.AsPopeye(repair.Credited(version.Fields, original.Fields))
	if len(lost) > 0 {
		return typed{}, errors.New("the version cannot be written without a loss: " + strings.Join(lost, "; "))
	}
	return typed{Text: text}, nil
}
