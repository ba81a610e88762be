package cli

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/kelpie-chess/kelpie/internal/app/api"
	"github.com/kelpie-chess/kelpie/internal/app/server"
)

const serveUsage = `Usage: kelpie serve [flags] [FILE]

Opens the app in a browser: compose, solve and step through problems, test and repair a collection, and play any game.
It needs no network, and answers only this computer. FILE is a collection to open; it is never changed. Ctrl-C ends it.

Example: kelpie serve examples/column.olv

`

func init() { offer("serve", "open the app in a browser", serveUsage, serveCommand) }

// usualPort is fixed, because a browser keeps the work of a page by its address.
const usualPort = 8960

// givenFile reads the file for the app. If its code page is unknown it stays as it is, so that the page can ask.
func (std Streams) givenFile(path string) (*api.File, error) {
	text, err := std.readTyped([]string{path})
	content := []byte(text)
	if err == nil && std.decoding.guessed.Load() && path != "-" {
		content, err = os.ReadFile(path)
	}
	return &api.File{Name: filepath.Base(path), Content: content}, err
}

func serveCommand(flags *flag.FlagSet, std Streams) Action {
	s := &api.Service{Program: program(), Patience: 10 * time.Second}
	port := flags.Int("port", usualPort, "the `number` of the port, or 0 for any that is free")
	quiet := flags.Bool("nobrowser", false, "only print the address")
	ready := solverFlags(flags, &s.Solver, "the most `seconds` for each problem")
	std.EncodingFlag(flags)
	return func(ctx context.Context, files []string) error {
		if len(files) > 1 {
			return Misuse("serve takes at most one file")
		}
		defer ready()()
		defer collectGarbageSeldom()()
		if len(files) == 1 {
			given, err := std.givenFile(files[0])
			if err != nil {
				return err
			}
			s.Given = given
		}
		listener, err := server.Listen(*port)
		if err != nil {
			return fmt.Errorf("%w; if kelpie is not there already, choose another with -port", err)
		}
		address := "http://" + listener.Addr().String() + "/"
		std.Say("%s is at %s", program(), address)
		if !*quiet {
			go browse(address)
		}
		return server.Serve(ctx, listener, s)
	}
}

// browse may fail in silence, as the address has been printed.
func browse(address string) {
	switch runtime.GOOS {
	case "windows":
		_ = exec.Command("rundll32", "url.dll,FileProtocolHandler", address).Run()
	case "darwin":
		_ = exec.Command("open", address).Run()
	default:
		_ = exec.Command("xdg-open", address).Run()
	}
}
