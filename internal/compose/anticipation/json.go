package anticipation

import (
	"encoding/json"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

type settingJSON struct {
	File        string   `json:"file"`
	Entry       int      `json:"entry"`
	Line        int      `json:"line"`
	Twin        string   `json:"twin,omitempty"`
	Authors     []string `json:"authors,omitempty"`
	Source      []string `json:"source,omitempty"`
	Stipulation string   `json:"stipulation"`
	Conditions  string   `json:"conditions,omitempty"`
	Units       []string `json:"units"`
	Marked      []string `json:"marked"`
	Moves       int      `json:"moves"`
}

type differenceJSON struct {
	Problem string `json:"problem,omitempty"`
	Found   string `json:"found,omitempty"`
}

// MarshalJSON gives all that Text shows, with the squares of the differences.
func (f *Find) MarshalJSON() ([]byte, error) {
	inProblem, inFound := f.Marked()
	differences, own, other := []differenceJSON{}, f.Problem.notation(), f.Found.notation()
	for _, d := range f.Differences {
		differences = append(differences, differenceJSON{unitText(own, d.Problem), unitText(other, d.Found)})
	}
	return json.Marshal(struct {
		Problem        settingJSON      `json:"problem"`
		Found          settingJSON      `json:"found"`
		Likeness       string           `json:"likeness"`
		Transformation Transformation   `json:"transformation"`
		CommonUnits    int              `json:"commonUnits"`
		Differences    []differenceJSON `json:"differences"`
		SharedMoves    []string         `json:"sharedMoves"`
		Notes          []string         `json:"notes"`
	}{
		f.Problem.asJSON(inProblem), f.Found.asJSON(inFound), f.Likeness(), f.Transformation, f.CommonUnits,
		differences, f.SharedMoves(), f.Notes(),
	})
}

func (s *Setting) asJSON(marked []board.Square) settingJSON {
	out, n := settingJSON{
		File: s.File, Entry: s.Number, Line: s.Line, Twin: s.Twin, Authors: s.Credits.Authors,
		Source: s.Credits.Origins, Stipulation: s.Stipulation, Conditions: s.Conditions(), Marked: []string{},
		Moves: len(s.moves),
	}, s.notation()
	for _, u := range s.units {
		out.Units = append(out.Units, unitText(n, board.Placed{Piece: u.Piece, Square: u.at.on(s.geometry)}))
	}
	for _, sq := range marked {
		out.Marked = append(out.Marked, s.geometry.Name(sq))
	}
	return out
}
