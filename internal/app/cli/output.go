package cli

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/kelpie-chess/kelpie/internal/compose/movetext"

	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
)

// outputFlags let a command write a collection.
type outputFlags struct {
	path, format string
	force        bool
}

func (o *outputFlags) flags(flags *flag.FlagSet, what string) {
	flags.StringVar(&o.path, "o", "", "the `file` for "+what+"; its extension gives the format")
	flags.StringVar(&o.format, "to", "", "the `format`: olive, popeye, pgn or epd")
	flags.BoolVar(&o.force, "force", false, "replace the file if it exists")
}

func (o *outputFlags) check() (*collection.Format, error) {
	format := collection.Called(cmp.Or(o.format, filepath.Ext(o.path)))
	if format == nil {
		return nil, errors.New("name a format with -to: olive, popeye, pgn or epd")
	}
	return format, checkFree(o.path, o.force)
}

func checkFree(path string, force bool) error {
	if _, err := os.Lstat(path); err == nil && !force {
		return fmt.Errorf("%s exists, and is left as it is; -force replaces it", path)
	}
	return nil
}

// write leaves any old file whole if fill fails.
func (o *outputFlags) write(format *collection.Format, std Streams, fill func(*collection.Writer) error) error {
	write := func(out io.Writer) error {
		buffered := bufio.NewWriter(out)
		w := &collection.Writer{Out: buffered, Format: format, Player: movetext.Player{}}
		err := fill(w)
		return cmp.Or(err, w.Close(), buffered.Flush())
	}
	if o.path == "" {
		return write(std.out)
	}
	return disk.Replace(o.path, func(file io.Writer) error {
		if err := write(file); err != nil {
			return err
		}
		return std.checkNoGuess(o.path)
	})
}

// writeAll is write for entries that are at hand. It returns the first error.
func (o *outputFlags) writeAll(format *collection.Format, std Streams, entries []collection.Fields) error {
	return o.write(format, std, func(w *collection.Writer) (err error) {
		for _, fields := range entries {
			err = cmp.Or(err, w.Write(fields))
		}
		return err
	})
}
