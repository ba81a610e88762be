package api

import (
	"errors"
	"testing"
	"time"
)

func TestAStipulationInWrongJSONIsTheFaultOfTheRequest(t *testing.T) {
	p, wrong := visit(t, time.Minute), map[string]any{"moves": "two"}
	for route, field := range map[string]string{"fill": "stipulation", "stipulation": "changes"} {
		if _, err := call[any](p, route, map[string]any{"text": morphy, field: wrong}); !errors.Is(err, ErrUnreadable) {
			t.Errorf("%s gives %v", route, err)
		}
	}
}
