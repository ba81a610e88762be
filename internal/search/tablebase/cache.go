package tablebase

import (
	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

var cachedName = lazy.Regexp(`^chess-K[QRBNP]*vK[QRBNP]*-.*[0-9a-f]{8}.*\.ktb$`)

// afterReading returns what an attempt to read a file means. What a cache cannot give is built again.
func (s *Store) afterReading(path string, err error) error {
	switch {
	case s.CacheBytes == 0:
		return err
	case err != nil:
		return ErrMissing
	}
	disk.MarkUsed(path)
	return nil
}

// afterSaving returns what an attempt to save a file means. A cache that cannot be written only costs time.
func (s *Store) afterSaving(err error) error {
	if s.CacheBytes == 0 {
		return err
	}
	disk.Trim(s.Directory, cachedName(), s.CacheBytes)
	return nil
}
