package sliced

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kelpie-chess/kelpie/internal/disk"
)

// A file is a zip archive of the slices of some material that have been built so far. Its comment gives the version.
// Each member has the name of its slice, and is that slice packed: its codes in gzip, and so with a checksum.
const magic, version = "kelpie table ", "2"

// ErrDamaged and ErrLater say why a file cannot be read.
var (
	ErrDamaged = errors.New("the file is damaged; delete it, and it will be built again")
	ErrLater   = errors.New("the table is from a later version of kelpie")
)

// archive is an open file. That of a missing file has no members.
type archive struct {
	file    *os.File
	members map[string]*zip.File
}

func openArchive(path string) (*archive, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrMissing
	} else if err != nil {
		return nil, err
	}
	a := &archive{file: file, members: map[string]*zip.File{}}
	if err := a.list(); err != nil {
		a.close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return a, nil
}

func (a *archive) list() error {
	info, err := a.file.Stat()
	if err != nil {
		return err
	}
	in, err := zip.NewReader(a.file, info.Size())
	if err != nil || !strings.HasPrefix(in.Comment, magic) {
		return ErrDamaged
	} else if in.Comment != magic+version {
		return ErrLater
	}
	for _, member := range in.File {
		a.members[member.Name] = member
	}
	return nil
}

func (a *archive) close() { _ = a.file.Close() }

func (c *Cache) open(path string) (*archive, error) {
	a, err := openArchive(path)
	if err = c.AfterReading(path, err); errors.Is(err, ErrMissing) {
		return &archive{}, nil
	}
	return a, err
}

// find returns the member that holds a slice, or nil.
func (c *Cache) find(k key) (*zip.File, error) {
	if c.Path == nil {
		return nil, nil
	}
	path := c.Path(k.material())
	if c.archives[path] == nil {
		a, err := c.open(path)
		if err != nil {
			return nil, err
		}
		if c.archives == nil {
			c.archives = map[string]*archive{}
		}
		c.archives[path] = a
	}
	return c.archives[path].members[k.String()], nil
}

var packers = sync.Pool{New: func() any {
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return packer
}}

func (c *Cache) pack(e *entry) []byte {
	if e.packed == nil {
		var out bytes.Buffer
		packer := packers.Get().(*gzip.Writer)
		defer packers.Put(packer)
		packer.Reset(&out)
		packer.Name = e.String()
		// Writing to memory cannot fail.
		_, _ = packer.Write(e.codes)
		_ = packer.Close()
		e.packed = bytes.Clone(out.Bytes())
		c.used += int64(len(e.packed))
	}
	return e.packed
}

func (c *Cache) unpack(e *entry) ([]Code, error) {
	if e.packed != nil {
		return decode(bytes.NewReader(e.packed), e.key)
	}
	member, err := c.find(e.key)
	if member == nil {
		return nil, cmp.Or(err, ErrMissing)
	}
	if packed, err := member.OpenRaw(); err == nil {
		if codes, err := decode(packed, e.key); err == nil {
			return codes, nil
		}
	}
	path := c.Path(e.material())
	delete(c.archives[path].members, member.Name)
	return nil, c.AfterReading(path, fmt.Errorf("%s: %w", path, ErrDamaged))
}

func decode(packed io.Reader, k key) ([]Code, error) {
	in, err := gzip.NewReader(packed)
	if err != nil || in.Name != k.String() {
		return nil, ErrDamaged
	}
	codes := make([]Code, k.size())
	if _, err := io.ReadFull(in, codes); err != nil {
		return nil, ErrDamaged
	}
	// The checksum is tested when the end is read.
	if n, err := in.Read(make([]byte, 1)); n > 0 || err != io.EOF {
		return nil, ErrDamaged
	}
	return codes, nil
}

// largeSlice is the size from which a slice takes so long to build that nothing waits to be saved, before it or after.
const largeSlice = 64 << 20

// saveSoon lets slices gather, as a file is written anew each time. A build that is killed loses only the last few.
func (c *Cache) saveSoon(e *entry) error {
	const interval = 10 * time.Second
	if e.isSaved || c.Path == nil {
		return nil
	}
	if len(c.unsaved) == 0 {
		c.unsavedSince = time.Now()
	}
	c.unsaved = append(c.unsaved, e)
	if time.Since(c.unsavedSince) < interval && e.size() < largeSlice {
		return nil
	}
	return c.save()
}

// save closes all files, and adds the new slices to theirs.
func (c *Cache) save() error {
	for _, a := range c.archives {
		a.close()
	}
	c.archives = nil
	if len(c.unsaved) == 0 {
		return nil
	}
	byPath := map[string][]*entry{}
	for _, e := range c.unsaved {
		path := c.Path(e.material())
		byPath[path] = append(byPath[path], e)
	}
	c.unsaved = nil
	for path, added := range byPath {
		if err := c.AfterSaving(c.saveTo(path, added)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cache) saveTo(path string, added []*entry) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := disk.Replace(path, func(file io.Writer) error { return c.extend(file, path, added) }); err != nil {
		return err
	}
	for _, e := range added {
		c.used -= int64(len(e.packed))
		e.packed, e.isSaved = nil, true
	}
	return nil
}

// extend writes the slices that a file has now, and some more.
func (c *Cache) extend(file io.Writer, path string, added []*entry) error {
	old, err := c.open(path)
	if err != nil {
		return err
	}
	defer old.close()
	out := zip.NewWriter(file)
	for _, e := range added {
		delete(old.members, e.String())
		packed := c.pack(e)
		member, err := out.CreateRaw(&zip.FileHeader{
			Name: e.String(), CRC32: crc32.ChecksumIEEE(packed),
			CompressedSize64: uint64(len(packed)), UncompressedSize64: uint64(len(packed)),
		})
		if err != nil {
			return err
		}
		if _, err := member.Write(packed); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old.members)) {
		if err := out.Copy(old.members[name]); err != nil {
			return err
		}
	}
	return cmp.Or(out.SetComment(magic+version), out.Close())
}
