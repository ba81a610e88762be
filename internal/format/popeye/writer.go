package popeye

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// phrases are the words of a solution in one language.
type phrases struct {
	threat, zugzwang, but, refutes, finished, partial, interrupted, time string
}

var phrasebook = [...]phrases{
	problem.English: {"threat:", "zugzwang.", "but", "refutes.", "solution finished.", "Partial solution",
		"solving interrupted.", "Time"},
	problem.German: {"Drohung:", "Zugzwang.", "Aber", "Widerlegt.", "Loesung beendet.", "Partielle Loesung",
		"Bearbeitung abgebrochen.", "Zeit"},
	problem.French: {"menace:", "blocus.", "mais", "Refute.", "solution terminee.", "solution partielle",
		"solution interrompue.", "Temps"},
}

var doubts = [...][3]string{
	problem.DoubtfulLegal: {
		problem.English: "cannot decide if this move is legal or not.",
		problem.German:  "kann nicht entscheiden, ob dieser Zug legal ist.",
		problem.French:  "on ne peut pas determiner si ce coup est legal.",
	},
	problem.DoubtfulMate: {
		problem.English: "Can't decide whether this move is refuted",
		problem.German:  "Kann nicht entscheiden, ob dieser Zug widerlegt wird",
		problem.French:  "On ne peut pas decider si ce coup est refute",
	},
}

var coverings = [...]string{
	problem.English: "already occupied - old piece goes to the underworld.",
	problem.German:  "ist bereits besetzt - alter Stein geht in die Unterwelt.",
	problem.French:  "deja occupee - piece ancienne va dans l'au-dela.",
}

// Writer writes results as Popeye does. Each write is a number of whole lines.
type Writer struct {
	Out io.Writer
	// NoTimes leaves out the solving times, so that the output of two runs can be compared.
	NoTimes bool

	problem  *problem.Problem
	notation Notation
	words    *phrases
	spell    func(*problem.Step) string
	start    time.Time
	footer   string
	buffer   []byte
	// open says that a phase has begun, and written that it has lines which no empty one has closed.
	open, written bool
	tree, refuted bool
}

// Begin writes the heading and the diagram.
func (w *Writer) Begin(p *problem.Problem) error {
	w.problem, w.notation, w.words, w.start = p, NotationOf(p, p.Language), &phrasebook[p.Language], time.Now()
	w.footer = w.words.finished
	out := w.buffer
	for _, covered := range p.Underworld {
		out = fmt.Appendf(out, "%s %s\n", w.notation.Name(covered.Square), coverings[p.Language])
	}
	return w.flush(append(out, heading(p)...))
}

// Event writes the next piece of the result.
func (w *Writer) Event(event problem.Event) error {
	out := w.buffer
	switch e := event.(type) {
	case *problem.Part:
		if e.Label != "" {
			out = append(out, twinHeader(w.notation, e)...)
		}
	case problem.Phase:
		out = w.closePhase(out)
		w.open, w.tree = true, e.Tree
		if e.Assumption != "" {
			out = fmt.Appendf(w.startLine(out), "Codex: %s\n", e.Assumption)
		}
	case problem.MoveNumber:
		out = fmt.Appendf(w.startLine(out), "%3d  (", e.Number)
		out = append(append(w.appendStep(out, &e.Step), ' '), w.clock("   ")+")\n"...)
	case problem.Variation:
		out = w.appendVariation(out, &e)
	case problem.Line:
		out = w.beep(w.appendLine(w.startLine(out), &e))
	case problem.Array:
		out = fmt.Appendf(w.startLine(out), "Chess960 %s (%d)\n", compile.ArrayText(e.Number), e.Number)
	case problem.Completion:
		out = fmt.Appendf(w.startLine(out), "{%s}\n", CompletionText(w.notation, &e))
	case problem.Tally:
		out = fmt.Appendf(w.startLine(out), "games of %d half-moves: %d\n", e.Plies, e.Games)
	case problem.Analysis:
		out = appendAnalysis(w.startLine(out), &e)
	case problem.Close:
		w.refuted = false
		if w.tree {
			out = append(out, '\n')
		}
	case problem.Verdict:
		out = w.closePhase(out)
		for _, p := range e.Proofs {
			out = fmt.Appendf(w.startLine(out), "{possible: %s, by %s}\n", p.Claim, p.Game)
		}
		if e.Interrupted {
			w.footer = w.words.interrupted
		} else if e.Status >= problem.Partial && w.footer == w.words.finished {
			w.footer = w.words.partial
		}
	}
	return w.flush(out)
}

// End writes the footer. Front ends drop the last two lines that are not empty unless an empty one
// stands before it, so it has one even where Popeye's has none.
func (w *Writer) End() error {
	return w.flush(append(w.buffer, "\n"+w.footer+w.clock(" ")+"\n\n\n"...))
}

func (w *Writer) flush(out []byte) error {
	w.buffer = out[:0]
	if len(out) == 0 {
		return nil
	}
	_, err := w.Out.Write(out)
	return err
}

// startLine puts an empty line before the first line of a phase.
func (w *Writer) startLine(out []byte) []byte {
	if !w.written {
		w.written, out = true, append(out, '\n')
	}
	return out
}

// closePhase lets an empty line stand for a phase without play. Front ends find the second half of a
// duplex by counting them.
func (w *Writer) closePhase(out []byte) []byte {
	if w.open {
		out = w.startLine(out)
	}
	w.open, w.written, w.refuted = false, false, false
	return out
}

func (w *Writer) appendStep(out []byte, step *problem.Step) []byte {
	if w.spell != nil {
		return append(out, w.spell(step)...)
	}
	if step.Retracted {
		return notation.AppendSigns(w.notation.AppendRetraction(out, &step.Move), step)
	}
	out = w.notation.AppendMove(out, &step.Move)
	if step.Doubt != problem.NoDoubt {
		return append(append(out, ' '), doubts[step.Doubt][w.problem.Language]...)
	}
	return notation.AppendSigns(out, step)
}

func (w *Writer) appendVariation(out []byte, v *problem.Variation) []byte {
	if v.Mark == problem.Position {
		if v.Check {
			w.written = true
			return append(out, " +\n"...)
		}
		if v.Outlook == problem.NoOutlook {
			return out
		}
		return append(w.appendOutlook(w.startLine(out), v), '\n')
	}
	out = w.startLine(out)
	if v.Mark == problem.Refutation && !w.refuted {
		w.refuted, out = true, append(out, "    "+w.words.but+"\n"...)
	}
	depth, number := v.Ply-1, (v.Ply+1)/2
	if v.Retracted {
		number = -number
	}
	for range max(1, 4*depth) {
		out = append(out, ' ')
	}
	out = appendMoveNumber(out, number)
	if depth%2 == 1 {
		out = append(out, ".."...)
	}
	out = w.appendForward(w.appendStep(out, &v.Step), v.Forward)
	switch v.Mark {
	case problem.Key:
		if v.Doubt == problem.NoDoubt {
			out = append(out, " !"...)
		}
		return w.beep(append(w.appendOutlook(out, v), '\n'))
	case problem.Refutation:
		out = append(out, " !"...)
	case problem.Try:
		out = append(out, " ?"...)
	case problem.Unanswered:
		out = append(out, "\n"+strings.Repeat(" ", 4*v.Ply)+w.words.refutes...)
	}
	return append(w.appendOutlook(out, v), '\n')
}

func (w *Writer) appendOutlook(out []byte, v *problem.Variation) []byte {
	switch v.Outlook {
	case problem.Threat:
		return w.notation.AppendEffects(append(out, " "+w.words.threat...), &board.Move{Effects: v.Idling})
	case problem.Zugzwang:
		return append(out, " "+w.words.zugzwang...)
	}
	if v.Basis != "" {
		return append(out, " {"+v.Basis+"}"...)
	}
	return out
}

// appendLine numbers the moves of the side that started, or would have but for a pass.
func (w *Writer) appendLine(out []byte, line *problem.Line) []byte {
	if line.Steps[0].Retracted {
		return w.appendRetroLine(out, line.Steps)
	}
	number, numbered := 1+(line.Passes+1)/2, line.Steps[0].Side
	switch {
	case line.Passes%2 == 1:
		out, numbered = fmt.Appendf(out, "%3d...", number-1), numbered.Other()
	case line.Passes > 0:
		out = fmt.Appendf(out, "%3d...  ...", number-1)
	}
	for i := range line.Steps {
		step := &line.Steps[i]
		if i > 0 && i == line.Introduction {
			number, numbered = 1, step.Side
		}
		if step.Side == numbered {
			out, number = appendMoveNumber(out, number), number+1
		}
		out = append(w.appendStep(out, step), ' ')
	}
	out[len(out)-1] = '\n'
	return out
}

// appendMoveNumber is the format "%3d.", at a tenth of its cost.
func appendMoveNumber(out []byte, number int) []byte {
	switch {
	case number < 0 || number > 99:
		return fmt.Appendf(out, "%3d.", number)
	case number > 9:
		return append(out, ' ', byte('0'+number/10), byte('0'+number%10), '.')
	}
	return append(out, ' ', ' ', byte('0'+number), '.')
}

// GameText writes the moves of a game, of which there is at least one, in English.
func GameText(g board.Geometry, steps []problem.Step) string {
	return LineText(Notation{Style: notation.Style{Geometry: g}}, &problem.Line{Steps: steps}, nil)
}

// LineText numbers the moves of a line, which are spelt as usual if spell is nil.
func LineText(n Notation, line *problem.Line, spell func(*problem.Step) string) string {
	w := Writer{problem: new(problem.Problem), notation: n, spell: spell}
	return charset.OneLine(string(w.appendLine(nil, line)))
}

// beep rings the bell at the end of the line just appended, if the option asks for it.
func (w *Writer) beep(out []byte) []byte {
	if beeps := w.problem.Options.Beeps; beeps > 0 {
		return append(append(out[:len(out)-1], bytes.Repeat([]byte{'\a'}, beeps)...), '\n')
	}
	return out
}

// clock returns the time since Begin, in Popeye's units.
func (w *Writer) clock(gap string) string {
	if w.NoTimes {
		return ""
	}
	return gap + w.words.time + " = " + durationText(time.Since(w.start))
}

func durationText(d time.Duration) string {
	ms := d.Milliseconds()
	switch seconds := ms / 1000; {
	case seconds >= 3600:
		return fmt.Sprintf("%d:%02d:%02d h:m:s", seconds/3600, seconds/60%60, seconds%60)
	case seconds >= 60:
		return fmt.Sprintf("%d:%02d.%03d m:s", seconds/60, seconds%60, ms%1000)
	}
	return fmt.Sprintf("%d.%03d s", ms/1000, ms%1000)
}
