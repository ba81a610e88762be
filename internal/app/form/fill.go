package form

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Changes has new values for some fields.
type Changes struct {
	// Stipulation has some of the Stipulation.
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

// Fill rewrites the words of the fields that change, and no others. The new text is among the fields.
func Fill(before string, c Changes) (_ Fields, err error) {
	text := popeye.WithFENCommand(before)
	if popeye.ReadOutline(text).IsNatch {
		return Fields{}, errors.New(wording.Sentence(natchIsLocked))
	}
	for _, rewrite := range slices.Concat(c.playRewritings(), c.optionRewritings()) {
		if text, err = rewrite(popeye.ReadOutline(text)); err != nil {
			return Fields{}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Credits)) {
		if text, err = collection.WithCredit(text, name, c.Credits[name]); err != nil {
			return Fields{}, err
		}
	}
	f := Read(text)
	// Options can exclude each other, which is no reason to spoil a problem.
	if c.Options != nil && f.Fault != nil && popeye.ReadDraft(before).Fault == nil {
		return Fields{}, errors.New(f.Fault.Cause)
	}
	return f, nil
}

func (c Changes) playRewritings() (all []rewriting) {
	if c.Stipulation != nil {
		all = append(all, func(o *popeye.Outline) (string, error) {
			sign, err := changedSign(o, o.Sign(), c.Stipulation)
			if err != nil {
				return "", err
			}
			return o.WithSign(sign)
		})
	}
	if c.Conditions != nil {
		all = append(all, func(o *popeye.Outline) (string, error) { return o.WithChoices(*c.Conditions) })
	}
	if c.Twins != nil || c.ZeroPosition != nil {
		all = append(all, func(o *popeye.Outline) (string, error) {
			twins, zero := o.StatedTwins()
			return o.WithTwins(*cmp.Or(c.Twins, &twins), *cmp.Or(c.ZeroPosition, &zero))
		})
	}
	return all
}

func (c Changes) optionRewritings() (all []rewriting) {
	for _, name := range slices.Sorted(maps.Keys(c.Options)) {
		all = append(all, func(o *popeye.Outline) (string, error) {
			if c.Options[name] == nil {
				return o.WithoutOption(name), nil
			}
			return o.WithOption(name, *c.Options[name])
		})
	}
	for _, rook := range slices.Sorted(maps.Keys(c.Castlings)) {
		all = append(all, func(o *popeye.Outline) (string, error) { return o.WithCastling(rook, c.Castlings[rook]) })
	}
	if c.LastStep != nil {
		all = append(all, func(o *popeye.Outline) (string, error) { return o.WithLastStep(*c.LastStep) })
	}
	return all
}
