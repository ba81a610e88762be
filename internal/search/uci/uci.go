// Package uci asks a chess engine for its scores.
package uci

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Engine is a running program. One goroutine uses it at a time.
type Engine struct {
	Name string
	// Patience is how long an answer may be overdue.
	Patience time.Duration

	path    string
	process *exec.Cmd
	in      io.WriteCloser
	lines   chan string
	options map[string]bool
}

// Limit ends a search at whichever comes first.
type Limit struct {
	Nodes int64
	Time  time.Duration
}

// Analysis is the outcome of a search.
type Analysis struct {
	// Score is the last exact one, or a bound if the engine has given nothing else.
	Score
	// Latest differs from it if the search ended with a bound, while the score was moving.
	Latest Score
}

// longestLine is the most bytes in a line of output.
const longestLine = 1 << 20

// Start runs a program, which is looked for on the PATH, and waits so long for each answer.
func Start(ctx context.Context, path string, patience time.Duration) (*Engine, error) {
	e := &Engine{Name: filepath.Base(path), Patience: patience, path: path, process: exec.Command(path),
		lines: make(chan string, 64), options: map[string]bool{}}
	e.in, _ = e.process.StdinPipe() // these fail only after Start
	out, _ := e.process.StdoutPipe()
	if err := e.process.Start(); err != nil {
		return nil, fmt.Errorf("the engine %s cannot be started: %w", path, err)
	}
	go func() {
		defer close(e.lines)
		scanner := bufio.NewScanner(out)
		scanner.Buffer(nil, longestLine)
		for scanner.Scan() {
			e.lines <- scanner.Text()
		}
	}()
	if err := e.ask(ctx, "uci", "uciok", 0, e.readIdentity); err != nil {
		return nil, err
	}
	e.Set("MultiPV", 1)
	e.Set("UCI_ShowWDL", true)
	e.Set("UCI_AnalyseMode", true)
	e.Set("OwnBook", false)
	return e, nil
}

func (e *Engine) readIdentity(words []string) {
	if len(words) < 3 || words[1] != "name" {
		return
	}
	switch words[0] {
	case "id":
		e.Name = strings.Join(strings.FieldsFunc(strings.Join(words[2:], " "), func(c rune) bool {
			return !unicode.IsGraphic(c) || strings.ContainsRune(" {}", c)
		}), " ")
	case "option":
		if end := slices.Index(words, "type"); end > 2 {
			e.options[strings.ToLower(strings.Join(words[2:end], " "))] = true
		}
	}
}

// Set gives an option a value, and reports whether the engine has it.
func (e *Engine) Set(name string, value any) bool {
	has := e.options[strings.ToLower(name)]
	if has {
		e.send(fmt.Sprint("setoption name ", name, " value ",
			strings.NewReplacer("\n", " ", "\r", " ").Replace(fmt.Sprint(value))))
	}
	return has
}

// NewGame makes the engine forget its earlier searches.
func (e *Engine) NewGame() { e.send("ucinewgame") }

// send ignores a failure, which shows as soon as an answer is due.
func (e *Engine) send(command string) { _, _ = io.WriteString(e.in, command+"\n") }

// ask reads up to the line that begins with a word. After an error the engine is closed.
func (e *Engine) ask(
	ctx context.Context, command, last string, takes time.Duration, each func(words []string),
) (err error) {
	e.send(command)
	for overdue := time.After(takes + e.Patience); err == nil; {
		select {
		case line, alive := <-e.lines:
			if !alive {
				err = fmt.Errorf("the engine %s has ended before it answered", e.path)
			} else if words := strings.Fields(line); len(words) > 0 {
				each(words)
				if words[0] == last {
					return nil
				}
			}
		case <-overdue:
			err = fmt.Errorf("the engine %s has not answered within %v, and was stopped", e.path, takes+e.Patience)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	e.Close()
	return err
}

// Analyse searches among some moves, or all.
func (e *Engine) Analyse(ctx context.Context, fen string, among []string, limit Limit) (a Analysis, err error) {
	if err := e.ask(ctx, "isready", "readyok", 0, func([]string) {}); err != nil {
		return a, err
	}
	command := fmt.Sprintf("position fen %s\ngo nodes %d movetime %d",
		fen, max(1, limit.Nodes), max(1, limit.Time.Milliseconds()))
	if among != nil {
		command += " searchmoves " + strings.Join(among, " ")
	}
	scored := false
	err = e.ask(ctx, command, "bestmove", limit.Time, func(words []string) {
		if s, ok := parseInfo(words); ok {
			if !scored || s.Bound == Exact || a.Bound != Exact {
				a.Score = s
			}
			a.Latest, scored = s, true
		} else if words[0] == "bestmove" && len(a.Line) == 0 {
			a.Line = leadingMoves(words[1:])
		}
	})
	switch {
	case err != nil:
		return a, err
	case !scored:
		err = fmt.Errorf("the engine %s has given no score", e.path)
	case among != nil && len(a.Line) > 0 && !slices.Contains(among, a.Line[0]):
		err = fmt.Errorf("the engine %s does not keep to the moves that it is given (searchmoves)", e.path)
	default:
		return a, nil
	}
	e.Close()
	return a, err
}

// Close ends the program.
func (e *Engine) Close() {
	_, _ = e.in.Close(), e.process.Process.Kill()
	_ = e.process.Wait()
	for range e.lines {
	}
}
