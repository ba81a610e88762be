package api

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/app/form"
)

func readForm(r typed) (form.Fields, error) { return form.Read(r.Text), nil }

func formLists(struct{}) (form.Lists, error) { return form.AllLists(), nil }

type fillRequest struct {
	typed
	form.Changes
}

func fill(r fillRequest) (form.Fields, error) {
	fields, err := form.Fill(r.Text, r.Changes)
	return fields, blameRequest(err)
}

type stipulationRequest struct {
	typed
	Sign    string          `json:"sign"`
	Changes json.RawMessage `json:"changes,omitempty"`
}

func changeStipulation(r stipulationRequest) (form.Stipulation, error) {
	parts, err := form.ChangeStipulation(r.Text, r.Sign, r.Changes)
	return parts, blameRequest(err)
}

// blameRequest marks a fault in the JSON of a stipulation, which only the form decodes.
func blameRequest(err error) error {
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return err
}
