package disk

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestTrimDeletesOnlyItsOwnFilesAndTheOldestFirst(t *testing.T) {
	folder, draft := t.TempDir(), ".kelpie-"+strings.Repeat("A", 26)
	for age, name := range []string{".kelpie-" + strings.Repeat("B", 26), "a.own", "b.own", "c.own", "letter", draft} {
		path, then := filepath.Join(folder, name), time.Now().Add(-time.Duration(age)*10*time.Hour)
		if Write(path, "ten bytes.") != nil || os.Chtimes(path, then, then) != nil {
			t.Fatal("cannot write", path)
		}
	}
	MarkUsed(filepath.Join(folder, "c.own"))
	Trim(folder, regexp.MustCompile(`\.own$`), 25)
	var left []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		left = append(left, entry.Name()[:min(9, len(entry.Name()))])
	}
	if got := strings.Join(left, " "); got != ".kelpie-B a.own c.own letter" {
		t.Errorf("left are %s", got)
	}
}

func TestTheCacheCanBeMovedOrSwitchedOff(t *testing.T) {
	for value, want := range map[string]string{"off": "", "elsewhere": "elsewhere"} {
		t.Setenv(CacheVariable, value)
		if got := CacheFolder(); got != want {
			t.Errorf("%s gives %q", value, got)
		}
	}
}
