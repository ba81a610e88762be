package syzygy

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// The values are those of the generator's own CityHash, with the words of each joined by exclusive or.
func TestCityHashHasTheGeneratorsValues(t *testing.T) {
	data := make([]byte, 30000)
	for i := range data {
		data[i] = byte(i*i/7 + i)
	}
	for n, want := range map[int]uint64{
		32: 0x3f709863b403e74d, 64: 0x9ce648d6dfd87d14, 128: 0xe5f3a3fdfd584a30,
		160: 0xc382cf3811b2677b, 256: 0x885a7eddf1f39534, 288: 0xe845fc6b64292eea,
		896: 0x99ccf5c4f066ec6, 928: 0x852e50c87267ea01, 1200: 0x3d99cd6f59f6bbf5,
		20480: 0xcef92801962ad72e, 29984: 0xe36a9b17278a3df0,
	} {
		if low, high := cityCRC128(data[:n]); low^high != want {
			t.Errorf("%d bytes have the short hash %#x", n, low^high)
		}
	}
	for n, want := range map[int]uint64{
		64: 0xd8e31266c758c05a, 192: 0x77c209a0f7f6cb2a, 256: 0x30e2b212a6c32329, 320: 0x7b49940c0f3d9fd8,
	} {
		if sum := cityCRC256(data[:n]); sum[0]^sum[1]^sum[2]^sum[3] != want {
			t.Errorf("%d bytes have the long hash %#x", n, sum)
		}
	}
}

func TestOneFlippedByteIsRefusedAndAWholeFileRemembered(t *testing.T) {
	content := rookFile(nil)
	path, cache := filepath.Join(t.TempDir(), "KRvK.rtbw"), t.TempDir()
	_, g := randomPosition(rand.New(rand.NewPCG(1, 1)), board.Piece{Kind: board.Rook})
	for _, step := range []struct {
		what, cache   string
		flip, refused bool
		changed       int64
	}{
		{what: "a whole file without a cache"},
		{what: "a whole file with a cache that cannot be made", cache: filepath.Join(path, "cache")},
		{what: "a flipped byte", cache: cache, flip: true, refused: true},
		{what: "the same file again", cache: cache, refused: true},
		{what: "the mended file", cache: cache, flip: true},
		{what: "a verified file, which is not read again", cache: cache, flip: true},
		{what: "a file that has changed since", cache: cache, changed: 1, refused: true},
	} {
		if step.flip {
			content[len(content)-20] ^= 1
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, time.Time{}, time.Unix(1e9+10*step.changed, 0)); err != nil {
			t.Fatal(err)
		}
		tables := openWithCache(t, filepath.Dir(path), step.cache)
		_, err := tables.Result(g)
		tables.Close()
		if (err != nil) != step.refused || err != nil && !strings.Contains(err.Error(), path+" is damaged") {
			t.Errorf("%s gives %v", step.what, err)
		}
	}
}

func openWithCache(t *testing.T, directory, cache string) *Tables {
	tables, err := Open(directory)
	if err != nil {
		t.Fatal(err)
	}
	tables.Cache = cache
	return tables
}

func TestTheRecordOfVersion1Stays(t *testing.T) {
	info, _ := fs.Stat(fstest.MapFS{"file": {Data: make([]byte, 208), ModTime: time.Unix(17e8, 0)}}, "file")
	want, err := os.ReadFile("testdata/1/record")
	if got := recordOf("/tables/KRvK.rtbw", info); err != nil || string(got) != string(want) {
		t.Errorf("the record is %s (%v)", got, err)
	}
}
