package charset

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

// lookUp knows only the code pages of single bytes, as the others would add much to what a browser must fetch.
func lookUp(name string) (encoding.Encoding, error) {
	bare := strings.NewReplacer("Code Page", "", " ", "", "-", "").Replace
	for _, codePage := range charmap.All {
		if strings.EqualFold(bare(fmt.Sprint(codePage)), bare(name)) {
			return codePage, nil
		}
	}
	return nil, errors.ErrUnsupported
}
