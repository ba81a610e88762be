package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// CacheVariable names the variable of the environment that moves the cache, or with the value "off" switches it off.
const CacheVariable = "KELPIE_CACHE"

// CacheFolder returns the folder for files that only save time, or is empty if there is to be none.
func CacheFolder() string {
	if chosen := os.Getenv(CacheVariable); chosen == "off" {
		return ""
	} else if chosen != "" {
		return chosen
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "kelpie")
}

// MarkUsed puts a file last among those that Trim deletes.
func MarkUsed(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }

var draftName = lazy.Regexp(`^\.kelpie-[A-Z2-7]{26}$`)

// Trim deletes the least recently used of the files with such names, until the rest take at most so many bytes.
// It also deletes the drafts that a killed run has left. It needs no lock: a reader either has a whole file or none.
func Trim(folder string, names *regexp.Regexp, limit int64) {
	const abandoned = 24 * time.Hour
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		switch info, err := entry.Info(); {
		case err != nil || !info.Mode().IsRegular():
		case names.MatchString(info.Name()):
			files = append(files, info)
		case draftName().MatchString(info.Name()) && time.Since(info.ModTime()) > abandoned:
			_ = os.Remove(filepath.Join(folder, info.Name()))
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		limit -= file.Size()
		if limit < 0 {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}
