// Package disktest keeps tests out of the user's cache.
package disktest

import (
	"log"
	"os"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/disk"
)

// OwnCache is the tests of a package, with a cache folder that lasts as long as they do.
type OwnCache struct{ *testing.M }

// Run returns the exit status.
func (m OwnCache) Run() int {
	folder, err := os.MkdirTemp("", "kelpie-cache")
	if err == nil {
		defer func() { _ = os.RemoveAll(folder) }()
		err = os.Setenv(disk.CacheVariable, folder)
	}
	if err != nil {
		log.Print(err)
		return 1
	}
	return m.M.Run()
}
