package api

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/render/diagram"
	"github.com/kelpie-chess/kelpie/internal/render/vector"
)

func init() { offer("diagram", (*Service).drawPlate) }

type plateRequest struct {
	typed
	Format string `json:"format"`
}

// drawPlate gives the diagram as a file.
func (*Service) drawPlate(_ context.Context, r plateRequest) (File, error) {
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
