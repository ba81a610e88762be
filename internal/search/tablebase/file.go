package tablebase

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase/sliced"
)

// A file is gzip, and so has a checksum. It holds the lines of header, a byte for the width, and the codes.
const magic, version = "kelpie table ", "1"

func (s *Store) header(m Material, l *layout) string {
	return fmt.Sprintf("%s%s\n%s\n%s\n%d places, %d symmetries\n", magic, version, s.Rules, s.Name(m), l.size(),
		len(l.images))
}

// Path returns the file of a whole table. The number in its name stands for the rules.
func (s *Store) Path(m Material) string { return s.pathOf(s.Name(m)) }

func (s *Store) pathOf(material string) string {
	return filepath.Join(s.Directory, fmt.Sprintf("%s-%s-%08x.ktb", s.Definition.Name, material,
		crc32.ChecksumIEEE([]byte(s.String()))))
}

// isKept is false for the reference, whose places are others.
func (s *Store) isKept() bool { return s.Directory != "" && !s.Plain }

func (s *Store) save(t *Table) error {
	if !s.isKept() {
		return nil
	}
	if err := os.MkdirAll(s.Directory, 0o777); err != nil {
		return err
	}
	return disk.Replace(s.Path(t.Material), func(file io.Writer) error {
		out, _ := gzip.NewWriterLevel(file, gzip.BestSpeed)
		_, err := io.Copy(out, io.MultiReader(strings.NewReader(s.header(t.Material, t.layout)),
			bytes.NewReader([]byte{byte(t.width)}), bytes.NewReader(t.codes)))
		return cmp.Or(err, out.Close())
	})
}

func (s *Store) read(m Material, l *layout) (*Table, error) {
	if !s.isKept() {
		return nil, ErrMissing
	}
	file, err := os.Open(s.Path(m))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	t, err := s.decode(file, m, l)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path(m), err)
	}
	return t, nil
}

func (s *Store) decode(file io.Reader, m Material, l *layout) (*Table, error) {
	damaged := sliced.ErrDamaged
	in, err := gzip.NewReader(file)
	if err != nil {
		return nil, damaged
	}
	want := s.header(m, l)
	head := make([]byte, len(want)+1)
	_, err = io.ReadFull(in, head)
	t := &Table{Material: m, layout: l, width: int(head[len(want)])}
	switch size := l.size() * int64(t.width); {
	case bytes.HasPrefix(head, []byte(magic)) && !bytes.HasPrefix(head, []byte(magic+version+"\n")):
		return nil, sliced.ErrLater
	case err != nil || string(head[:len(want)]) != want || t.width < 1 || t.width > 2:
		return nil, damaged
	case s.used.Load()+size > s.Memory:
		return nil, s.tooLarge(m, s.used.Load()+size, false)
	default:
		t.codes = make([]byte, size)
	}
	// The checksum is tested when the end is read.
	if _, err := io.ReadFull(in, t.codes); err != nil {
		return nil, damaged
	}
	if n, err := in.Read(head); n > 0 || err != io.EOF {
		return nil, damaged
	}
	return t, nil
}
