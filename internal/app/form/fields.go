// Package form shows the text of a problem as the fields of the app's form, and rewrites it when a field changes.
package form

import (
	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Fields are those of a problem, in English whatever the language of its text.
type Fields struct {
	Text        string            `json:"text"`
	Stipulation Stipulation       `json:"stipulation"`
	Conditions  []popeye.Choice   `json:"conditions"`
	Options     map[string]string `json:"options"`
	Castlings   []popeye.Castling `json:"castlings"`
	// LastStep is the double step that allows a capture en passant, and DoubleSteps are those that could.
	LastStep     string            `json:"lastStep"`
	DoubleSteps  []string          `json:"doubleSteps"`
	Twins        []popeye.Twin     `json:"twins"`
	TwinCaptions []string          `json:"twinCaptions"`
	ZeroPosition bool              `json:"zeroPosition"`
	Symmetries   []Item            `json:"symmetries"`
	Units        []Item            `json:"units"`
	OwnPieces    []Item            `json:"ownPieces"`
	Credits      map[string]string `json:"credits"`
	// Fault says why the problem cannot be solved, and Locked why no field can be changed.
	Fault  *wording.Fault `json:"fault,omitempty"`
	Locked string         `json:"locked,omitempty"`
}

const natchIsLocked = "the form cannot change a text in the format of Natch or Euclide"

// Read takes the fields from a text, which may have faults.
func Read(text string) Fields {
	o := popeye.ReadOutline(popeye.WithFENCommand(text))
	f := Fields{
		Text: text, Stipulation: stipulationOf(o, o.Sign()), Conditions: o.Choices(), Options: o.StatedOptions(),
		Castlings: o.Castlings(), LastStep: o.LastStep(), DoubleSteps: o.DoubleSteps(), TwinCaptions: o.TwinCaptions(),
		Symmetries: symmetriesOf(o), Units: []Item{}, OwnPieces: []Item{}, Credits: collection.CreditsIn(o),
	}
	f.Twins, f.ZeroPosition = o.StatedTwins()
	n := popeye.NotationOf(o.Problem, problem.English)
	for sq, unit := range o.Diagram.Units() {
		f.Units = append(f.Units, Item{Value: n.Name(sq), Label: wording.Side(unit.Side) + " " + n.KindName(unit.Kind)})
	}
	for _, own := range o.OwnPieces {
		f.OwnPieces = append(f.OwnPieces, Item{Value: own.Letters, Label: own.Name})
	}
	f.Fault = wording.FaultOf(o.Draft)
	if o.IsNatch {
		f.Locked = wording.Sentence(natchIsLocked)
	}
	return f
}

// Conditions are given by either field, and answered with both.
type Conditions struct {
	// Words are in English, as they would follow the command Condition.
	Words  string          `json:"words"`
	Chosen []popeye.Choice `json:"chosen"`
}

// CompleteConditions fills in the field that is not given.
func CompleteConditions(c Conditions) (_ Conditions, err error) {
	o := popeye.ReadOutline("")
	if c.Chosen != nil {
		if c.Words, err = o.SpellChoices(c.Chosen, problem.English); err != nil {
			return c, err
		}
	}
	c.Chosen, err = o.ReadChoices(c.Words)
	return c, err
}
