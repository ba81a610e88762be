package popeye

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// retractorForm takes apart -7&=1, -1w->h#2 and -1(w+b). German and French initials stand for the colours too.
var retractorForm = lazy.Regexp(`^-(\d+)(?:([wbsn])|\(([wbsn])\+([wbsn])\))?(?:(&|->)(.*))?$`)

// lastMovesForm is the question "Last move?" or "Last 18 single moves?", without its spaces.
var lastMovesForm = lazy.Regexp(`^last(?:move|(\d+)(?:single|half-?)moves)\??$`)

// lastMovesStart is the beginning of that question.
var lastMovesStart = lazy.Regexp(`(?i)^last(?:\d+(?:single|half)?)?$`)

func isRetractor(text string) bool {
	return len(text) > 1 && text[0] == '-' && charset.IsDigit(text[1])
}

func parseRetractor(text string, g board.Geometry) (*problem.Stipulation, error) {
	parts := retractorForm().FindStringSubmatch(text)
	if parts == nil {
		return nil, errors.New("a retractor is written as -7 & #1, -1w & h#2, -1(w+b) & h#1 or -2")
	}
	count, err := parseLength(parts[1])
	if err != nil {
		return nil, err
	}
	r := &problem.Retraction{Length: count, First: board.AnySide}
	caption := fmt.Sprint(-count)
	if who := parts[2] + parts[3]; who != "" {
		r.First = board.Black
		if who == "w" {
			r.First = board.White
		}
		if parts[4] != "" {
			r.Length *= 2
			if (who == "w") == (parts[4] == "w") {
				return nil, errors.New("the brackets must name White and Black")
			}
		}
		caption = fmt.Sprint(-r.Length, strings.ToLower(r.First.String()[:1]))
	}
	if count == 0 || r.Length > problem.MaxLength {
		return nil, fmt.Errorf("a retractor takes back from 1 to %d moves", problem.MaxLength)
	}
	s := &problem.Stipulation{Play: &problem.Play{Form: problem.Reach, Goal: problem.Goal{Kind: problem.AnyMove}}}
	if r.GoesOn = parts[5] != ""; r.GoesOn {
		if parts[6] == "" || isRetractor(parts[6]) {
			return nil, errors.New(parts[5] + " needs forward play after it, such as #1")
		}
		if s, err = parseStipulation(parts[6], g); err != nil {
			return nil, err
		}
		if isGame(s) {
			return nil, errors.New("a proof game cannot follow a retraction")
		}
		caption += " & " + s.Text
	}
	s.Text, s.Retraction = caption, r
	return s, nil
}

// appendForward writes the play that follows retractions.
func (w *Writer) appendForward(out []byte, steps []problem.Step) []byte {
	if len(steps) == 0 {
		return out
	}
	line := w.appendLine(nil, &problem.Line{Steps: steps})
	return append(append(out, " & "...), strings.TrimSpace(string(line))...)
}

// appendRetroLine numbers the retractions of the side that makes the first.
func (w *Writer) appendRetroLine(out []byte, steps []problem.Step) []byte {
	i := 0
	for ; i < len(steps) && steps[i].Retracted; i++ {
		if i > 0 {
			out = append(out, ' ')
		}
		if i%2 == 0 {
			out = fmt.Appendf(out, "%3d.", -1-i/2)
		}
		out = w.appendStep(out, &steps[i])
	}
	return append(w.appendForward(out, steps[i:]), '\n')
}
