package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

func init() {
	offer("form", (*Service).form)
	offer("fill", (*Service).fill)
	offer("conditions", (*Service).conditions)
}

// formFields are those of a problem, in English whatever the language of its text.
type formFields struct {
	Text        string            `json:"text"`
	Stipulation stipulationParts  `json:"stipulation"`
	Conditions  []popeye.Choice   `json:"conditions"`
	Options     map[string]string `json:"options"`
	Castlings   []popeye.Castling `json:"castlings"`
	// LastStep is the double step that allows a capture en passant, and DoubleSteps are those that could.
	LastStep     string            `json:"lastStep"`
	DoubleSteps  []string          `json:"doubleSteps"`
	Twins        []popeye.Twin     `json:"twins"`
	TwinCaptions []string          `json:"twinCaptions"`
	ZeroPosition bool              `json:"zeroPosition"`
	Symmetries   []listItem        `json:"symmetries"`
	Units        []listItem        `json:"units"`
	OwnPieces    []listItem        `json:"ownPieces"`
	Credits      map[string]string `json:"credits"`
	// Fault says why the problem cannot be solved, and Locked why no field can be changed.
	Fault  *mistake `json:"fault,omitempty"`
	Locked string   `json:"locked,omitempty"`
}

const natchIsLocked = "The form cannot change a text in the format of Natch or Euclide."

func (*Service) form(_ context.Context, r typed) (formFields, error) { return formOf(r.Text), nil }

func formOf(text string) formFields {
	o := popeye.ReadOutline(withFENCommand(text))
	f := formFields{
		Text: text, Stipulation: stipulationPartsOf(o, o.Sign()), Conditions: o.Choices(), Options: o.StatedOptions(),
		Castlings: o.Castlings(), LastStep: o.LastStep(), DoubleSteps: o.DoubleSteps(), TwinCaptions: o.TwinCaptions(),
		Symmetries: symmetriesOf(o), Units: []listItem{}, OwnPieces: []listItem{}, Credits: collection.CreditsIn(o),
	}
	f.Twins, f.ZeroPosition = o.StatedTwins()
	n := popeye.NotationOf(o.Problem, problem.English)
	for sq, unit := range o.Diagram.Units() {
		f.Units = append(f.Units, listItem{Value: n.Name(sq), Label: sideName(unit.Side) + " " + n.KindName(unit.Kind)})
	}
	for _, own := range o.OwnPieces {
		f.OwnPieces = append(f.OwnPieces, listItem{Value: own.Letters, Label: own.Name})
	}
	if o.Fault != nil {
		f.Fault = &mistake{o.Fault.Line, o.Fault.Word, o.Fault.Cause}
	}
	if o.IsNatch {
		f.Locked = natchIsLocked
	}
	return f
}

// fillRequest changes the fields that it has, and leaves the others.
type fillRequest struct {
	typed
	// Stipulation has some of the stipulationParts.
	Stipulation json.RawMessage  `json:"stipulation,omitempty"`
	Conditions  *[]popeye.Choice `json:"conditions"`
	// Options gives each its arguments, or takes it away by null.
	Options map[string]*string `json:"options"`
	// Castlings says by the square of the rook whether it may castle.
	Castlings    map[string]bool   `json:"castlings"`
	LastStep     *string           `json:"lastStep"`
	Twins        *[]popeye.Twin    `json:"twins"`
	ZeroPosition *bool             `json:"zeroPosition"`
	Credits      map[string]string `json:"credits"`
}

// rewriting returns the text of an outline with one change.
type rewriting func(*popeye.Outline) (string, error)

func (*Service) fill(_ context.Context, r fillRequest) (_ formFields, err error) {
	text := withFENCommand(r.Text)
	if popeye.ReadOutline(text).IsNatch {
		return formFields{}, errors.New(natchIsLocked)
	}
	for _, rewrite := range slices.Concat(r.playRewritings(), r.optionRewritings()) {
		if text, err = rewrite(popeye.ReadOutline(text)); err != nil {
			return formFields{}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Credits)) {
		if text, err = collection.WithCredit(text, name, r.Credits[name]); err != nil {
			return formFields{}, err
		}
	}
	f := formOf(text)
	// Options can exclude each other, which is no reason to spoil a problem.
	if r.Options != nil && f.Fault != nil && popeye.ReadDraft(r.Text).Fault == nil {
		return formFields{}, errors.New(f.Fault.Cause)
	}
	return f, nil
}

func (r fillRequest) playRewritings() (all []rewriting) {
	if r.Stipulation != nil {
		all = append(all, func(o *popeye.Outline) (string, error) {
			sign, err := changedSign(o, o.Sign(), r.Stipulation)
			if err != nil {
				return "", err
			}
			return o.WithSign(sign)
		})
	}
	if r.Conditions != nil {
		all = append(all, func(o *popeye.Outline) (string, error) { return o.WithChoices(*r.Conditions) })
	}
	if r.Twins != nil || r.ZeroPosition != nil {
		all = append(all, func(o *popeye.Outline) (string, error) {
			twins, zero := o.StatedTwins()
			return o.WithTwins(*cmp.Or(r.Twins, &twins), *cmp.Or(r.ZeroPosition, &zero))
		})
	}
	return all
}

func (r fillRequest) optionRewritings() (all []rewriting) {
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		all = append(all, func(o *popeye.Outline) (string, error) {
			if r.Options[name] == nil {
				return o.WithoutOption(name), nil
			}
			return o.WithOption(name, *r.Options[name])
		})
	}
	for _, rook := range slices.Sorted(maps.Keys(r.Castlings)) {
		all = append(all, func(o *popeye.Outline) (string, error) { return o.WithCastling(rook, r.Castlings[rook]) })
	}
	if r.LastStep != nil {
		all = append(all, func(o *popeye.Outline) (string, error) { return o.WithLastStep(*r.LastStep) })
	}
	return all
}

// chosenConditions are given by either field, and answered with both.
type chosenConditions struct {
	// Words are in English, as they would follow the command Condition.
	Words  string          `json:"words"`
	Chosen []popeye.Choice `json:"chosen"`
}

func (*Service) conditions(_ context.Context, r chosenConditions) (_ chosenConditions, err error) {
	o := popeye.ReadOutline("")
	if r.Chosen != nil {
		if r.Words, err = o.SpellChoices(r.Chosen, problem.English); err != nil {
			return r, err
		}
	}
	r.Chosen, err = o.ReadChoices(r.Words)
	return r, err
}
