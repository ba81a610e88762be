package syzygy

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// checksumBytes end a file.
const checksumBytes = 16

// checksumOf hashes each 16 MB of so many bytes, and then those hashes.
func checksumOf(in io.Reader, size int64) ([]byte, error) {
	var sums []byte
	for chunk := make([]byte, min(size, 1<<24)); size > 0; size -= int64(len(chunk)) {
		chunk = chunk[:min(size, int64(len(chunk)))]
		if _, err := io.ReadFull(in, chunk); err != nil {
			return nil, err
		}
		for _, sum := range cityCRC256(chunk) {
			sums = binary.LittleEndian.AppendUint64(sums, sum)
		}
	}
	low, high := cityCRC128(sums)
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, low), high), nil
}

// recordOf is what the cache holds of a file whose checksum was right. The first line has the version.
func recordOf(path string, info fs.FileInfo) []byte {
	return fmt.Appendf(nil, "kelpie verified syzygy 1\n%q\n%d bytes, changed at %d\n", path, info.Size(),
		info.ModTime().UnixNano())
}

// verify tests the checksum of a file whose head has been read, unless the cache says that this was done.
func (all *Tables) verify(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	path, err := filepath.Abs(file.Name())
	if err != nil {
		return err
	}
	record, kept := recordOf(path, info), filepath.Join(all.Cache, fmt.Sprintf("%x", sha256.Sum256([]byte(path))))
	if all.Cache != "" {
		if known, err := os.ReadFile(kept); err == nil && bytes.Equal(known, record) {
			return nil
		}
	}
	size := info.Size() - checksumBytes
	sum, err := checksumOf(io.NewSectionReader(file, 0, size), size)
	if err != nil {
		return fmt.Errorf("the Syzygy table %s cannot be read: %w", file.Name(), err)
	}
	if !bytes.Equal(sum, (&cursor{file, size}).bytes(checksumBytes)) {
		return damaged(file.Name())
	}
	// A record that is missing or torn only means that the file is verified again.
	if all.Cache != "" && os.MkdirAll(all.Cache, 0o777) == nil {
		_ = os.WriteFile(kept, record, 0o666)
	}
	return nil
}
