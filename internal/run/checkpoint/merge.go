package checkpoint

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// Merger holds the shares of one run.
type Merger struct {
	// Subject is that of the first share, and nil before it.
	Subject *Subject
	archive Archive
	files   []*os.File
	present map[int]bool
}

// Add takes in a share, unless it is foreign or damaged. It may be of a run that still goes on.
func (m *Merger) Add(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	m.files = append(m.files, file)
	if err := m.add(file); err != nil {
		return fmt.Errorf("%s is left out: %w", path, err)
	}
	return nil
}

func (m *Merger) add(file *os.File) error {
	content, err := contentOf(file)
	if err != nil {
		return err
	}
	s, frames, err := ReadHead(content)
	switch {
	case err != nil:
		return err
	case s.Command != "solve" && s.Command != "check" && s.Command != "compose":
		return fmt.Errorf("it was made by kelpie %s, which has no shares", s.Command)
	case m.Subject == nil:
	case s.differs(m.Subject) != nil:
		return fmt.Errorf("it is foreign to the first share: %w", s.differs(m.Subject))
	case s.Limit != m.Subject.Limit || s.Themes != m.Subject.Themes:
		return errors.New("it is foreign to the first share: it was made with another -maxtime or other themes")
	}
	// A damaged share gives nothing, not even the frames before the damage.
	if _, err := new(Archive).Add(frames); err != nil {
		return err
	}
	if m.Subject == nil {
		m.Subject, m.present = s, map[int]bool{}
	}
	m.present[s.Share.Number] = true
	_, err = m.archive.Add(frames)
	return err
}

// Missing names the shares that have not been added, as "shares 2, 5-7 of 8", or is empty.
func (m *Merger) Missing() string {
	var numbers []int
	for n := 1; n <= m.Subject.Share.Of; n++ {
		if !m.present[n] {
			numbers = append(numbers, n)
		}
	}
	return m.named(numbers)
}

func (m *Merger) named(numbers []int) string {
	var runs []string
	for i := 0; i < len(numbers); i++ {
		first := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		runs = append(runs, fmt.Sprint(numbers[first]))
		if i > first {
			runs[len(runs)-1] += fmt.Sprint("-", numbers[i])
		}
	}
	if runs == nil {
		return ""
	}
	noun := "share"
	if len(numbers) > 1 {
		noun = "shares"
	}
	return fmt.Sprintf("%s %s of %d", noun, strings.Join(runs, ", "), m.Subject.Share.Of)
}

// Scope returns that in which the shares are told as one run. It serves one thread.
func (m *Merger) Scope() task.Scope {
	of, unfinished := m.Subject.Share.Of, map[int]bool{}
	k := &Checkpointer{Archive: &m.archive}
	k.Takes = func(stage *task.Stage, leaf Leaf) bool {
		if owner := ownerOf(stage, leaf, of); m.present[owner] {
			unfinished[owner] = true
		}
		return false
	}
	k.Lacks = func() string {
		defer clear(unfinished)
		var lacks []string
		if missing := m.Missing(); missing != "" {
			lacks = append(lacks, "the lack of "+missing)
		}
		if len(unfinished) > 0 && of == 0 {
			return "the end of the checkpoint"
		} else if len(unfinished) > 0 {
			lacks = append(lacks, "the unfinished "+m.named(slices.Sorted(maps.Keys(unfinished))))
		}
		return strings.Join(lacks, " and ")
	}
	return task.Scope{Scheduler: k, Idle: true}
}

// Close lets go of the files, and says why some results could not be read.
func (m *Merger) Close() error {
	for _, file := range m.files {
		_ = file.Close() // it was only read
	}
	return m.archive.Err()
}
