package command

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/solve"
	"github.com/kelpie-chess/kelpie/internal/typeset"
)

// latexFile also writes the results to the file that the LaTeX command names.
type latexFile struct {
	solve.Writer
	letters *typeset.Letters
	name    string
	text    strings.Builder
	// document is nil while no file is named.
	document *typeset.Writer
}

// use goes on in the named file, or in none. It replaces only a file that kelpie has written.
func (l *latexFile) use(name string) error {
	if name == l.name {
		return nil
	}
	if l.name, l.document = name, nil; name == "" {
		return nil
	}
	if old, err := os.ReadFile(name); err == nil && len(old) > 0 && !bytes.HasPrefix(old, []byte(typeset.LaTeXMark)) {
		return fmt.Errorf("%s was not written by kelpie, and is left as it is", name)
	}
	l.text.Reset()
	l.document = &typeset.Writer{Out: &l.text, Form: typeset.LaTeX, Letters: l.letters}
	return nil
}

func (l *latexFile) Begin(p *problem.Problem) error {
	if l.document != nil {
		_ = l.document.Begin(p) // it only keeps the problem
	}
	return l.Writer.Begin(p)
}

func (l *latexFile) Event(event problem.Event) error {
	if l.document != nil {
		_ = l.document.Event(event)
	}
	return l.Writer.Event(event)
}

// save writes a whole document after each problem.
func (l *latexFile) save() error {
	if l.document == nil {
		return nil
	}
	_ = l.document.End()
	return disk.Write(l.name, l.text.String()+typeset.LaTeXEnd)
}
