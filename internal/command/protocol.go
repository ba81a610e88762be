package command

import (
	"fmt"
	"io"
	"os"
)

// protocol copies the output to the file that the Protocol command names.
type protocol struct {
	out  io.Writer
	name string
	file *os.File
	// failure is kept until the file is closed, so that a full disk does not cost the solution on screen.
	failure error
}

func (p *protocol) Write(text []byte) (int, error) {
	if p.file != nil && p.failure == nil {
		_, p.failure = p.file.Write(text)
	}
	return p.out.Write(text)
}

// use appends further output to the named file, or to none.
func (p *protocol) use(name string, in input) error {
	if name == p.name {
		return nil
	}
	failure := p.close()
	if p.name = name; name == "" {
		return failure
	}
	if isSameFile(name, in) {
		return fmt.Errorf("%s is the input file", name)
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	p.file = file
	return failure
}

func isSameFile(name string, in input) bool {
	read, readErr := in.Stat()
	named, namedErr := os.Stat(name)
	return readErr == nil && namedErr == nil && os.SameFile(read, named)
}

func (p *protocol) close() error {
	if p.file == nil {
		return nil
	}
	err := p.file.Close()
	if p.failure != nil {
		err = p.failure
	}
	p.file, p.failure = nil, nil
	return err
}
