package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// mostNotes bounds those on the text of one twin.
const mostNotes = 10

// report notes something in the text. What does not become the detail of the verdict is kept as a note.
func (t *test) report(v Verdict, text string) {
	if t.Verdict == Unread || t.Verdict == Misprint {
		if v.isGraverThan(t.Verdict) {
			t.note(t.Detail)
		}
	}
	t.find(v, "%s", text)
	if t.Detail != text {
		t.note(text)
	}
}

func (t *test) note(text string) {
	if len(t.Notes) < mostNotes && !slices.Contains(t.Notes, text) {
		t.Notes = append(t.Notes, text)
	}
}

// misprint reports what is wrong at a move, unless unread words may have changed its meaning.
func (t *test) misprint(n *intention.Node, text string) { t.misprintOf(n, text, "") }

// misprintOf is misprint where it may be known what is meant.
func (t *test) misprintOf(n *intention.Node, text, meant string) {
	t.mark(Mark{n.Span(), text, meant})
	verdict := Misprint
	if n.Unsure {
		verdict = Unread
	}
	t.report(verdict, placed(n, text))
}

func placed(n *intention.Node, text string) string {
	return fmt.Sprintf("%s (line %d of the solution)", text, n.Line)
}

// checkMoves reports a solution whose first move cannot be played.
// A fairy move that is not found may be one that is written in another way.
func (t *test) checkMoves() {
	for i := range t.Faults {
		f := &t.Faults[i]
		t.Departs = true
		if len(f.Before) > 0 || f.Unreadable {
			continue
		}
		if text, isSure := t.explain(f); isSure {
			t.find(Unsolvable, "%s", text)
		}
	}
}

// checkText reports all else that is wrong or unread in the written solution. It comes after the search.
func (t *test) checkText() {
	found, wasSound := t.Detail, t.Verdict == Sound
	for _, passage := range t.intent.Unread {
		if passage.Twin == "" || passage.Twin == cmp.Or(t.part.Label, "a") {
			t.report(Unread, "not understood on "+passage.String())
			t.mark(Mark{Span: passage.Span, Cause: notUnderstood})
		}
	}
	if t.followError != nil {
		t.report(Unread, "the written solution cannot be followed: "+t.followError.Error())
	}
	for _, f := range slices.Concat(t.Faults, t.OtherFaults) {
		if len(t.Notes) < mostNotes {
			t.reportFault(&f)
		}
	}
	for _, slip := range t.Slips {
		t.misprintOf(slip.Node, slip.Text, slip.Meant)
	}
	for _, label := range t.strays {
		t.report(Misprint, fmt.Sprintf("the solution has a part %s), but the problem has no such twin", label))
	}
	for _, n := range t.unplaced {
		t.misprint(n, "the line that begins with "+n.String()+" is right in no twin")
	}
	t.checkRetractions()
	t.checkHeadings()
	t.checkClaims()
	t.checkSideLines()
	t.checkVariationCount()
	if t.Unverified {
		t.Notes = append(t.Notes, "not verified: whether the early moves and the tries of the second stipulation "+
			"do what is written; only their legality and signs are checked")
	}
	if t.Verdict == Unread && wasSound {
		t.Notes = append(t.Notes, "the search finds "+found)
	}
}

func (t *test) reportFault(f *intention.Fault) {
	if f.Unreadable {
		t.report(Unread, "not understood on "+intention.Passage{Text: f.Node.String(), Line: f.Node.Line}.String())
		t.mark(Mark{Span: f.Node.Span(), Cause: notUnderstood})
		return
	}
	text, isSure := t.explain(f)
	switch {
	case text == t.Detail:
		t.mark(Mark{Span: f.Node.Span(), Cause: text})
	case isRetroTry(f):
	case isSure:
		correction := t.correction(f)
		if correction.clause != "" {
			text, _, _ = strings.Cut(text, "; perhaps ")
		}
		t.misprintOf(f.Node, text+correction.clause, correction.meant)
	default:
		t.report(Unread, placed(f.Node, "the written solution cannot be followed: "+text))
		t.mark(Mark{Span: f.Node.Span(), Cause: "the solution cannot be followed: " + text})
	}
}

// isRetroTry reports whether a try is a castling or a capture en passant that only the history of the position forbids.
func isRetroTry(f *intention.Fault) bool {
	if !f.Node.Bad {
		return false
	}
	p, w := f.Position, notation.Scan(f.Node.Texts[0])
	rank, forward := 0, 1
	if p.ToMove == board.Black {
		rank, forward = p.Ranks-1, -1
	}
	stands := func(kind board.Kind, side board.Side, file, rank int) bool {
		if file < 0 || file >= p.Files || rank < 0 || rank >= p.Ranks {
			return false
		}
		unit := p.At(p.Square(file, rank))
		return unit.Kind == kind && unit.Side == side
	}
	if w.Manner != notation.Castling {
		return f.Node.Signs[0].EnPassant &&
			(w.To().Rank == 0 || stands(board.Pawn, p.ToMove.Other(), w.To().File-1, w.To().Rank-1-forward))
	}
	corner := 0
	if w.Wing == board.KingSide {
		corner = p.Files - 1
	}
	return stands(board.King, p.ToMove, p.Files/2, rank) && stands(board.Rook, p.ToMove, corner, rank)
}

// correction names the moves that may be meant: those that win, or else those that differ by one letter.
func (t *test) correction(f *intention.Fault) (s suggestion) {
	if f.Over || t.isStudy() {
		return s
	}
	w, release := t.walker(&intention.Play{Opening: f.Opening}, t.isWarm())
	defer release()
	w.along(f.Before, func() {
		role, more := w.Advance()
		defer w.Undo()
		if more && w.Game().ToMove() != f.Position.ToMove && w.Idle() {
			defer w.Undo()
			role, more = w.Advance()
			defer w.Undo()
		}
		switch {
		case !more:
		case role == problem.Attack && len(f.Before) > 0 && isTree(f.Opening.Play):
			_, likely := w.winners()
			s = w.suggest(likely, f.Node)
		default:
			s = w.suggest(w.lookAlikes(f.Node.Texts[0]), f.Node)
		}
	})
	return s
}

// along calls visit at the end of a line.
func (w *walker) along(line []*problem.Node, visit func()) {
	if len(line) == 0 {
		visit()
		return
	}
	w.path = append(w.path, line[0])
	Enter(w.Follower, &line[0].Step, ignoreMove, func() { w.along(line[1:], visit) })
	w.path = w.path[:len(w.path)-1]
}

// lookAlikes returns the legal moves whose short or long notation differs from a text in one letter.
func (w *walker) lookAlikes(text string) (steps []problem.Step) {
	if written := notation.Scan(text); written.Manner == notation.Random || !written.To().IsSquare() {
		return nil // the other letter would complete a square, and not correct it
	}
	unsigned := strings.NewReplacer("x", "", "*", "", ":", "", "-", "", "=", "", "N", "S")
	text = unsigned.Replace(text)
	isNear := func(other string) bool {
		other = unsigned.Replace(other)
		differences := 0
		for i := range min(len(text), len(other)) {
			if text[i] != other[i] {
				differences++
			}
		}
		return len(text) == len(other) && differences == 1
	}
	legal := w.Among(w.Game(), w.Moves())
	for i := range legal.Moves {
		if m := &legal.Moves[i]; isNear(legal.Short(m)) || isNear(legal.Move(&m.Move)) {
			w.Play(m.Code)
			steps = append(steps, w.Step())
			w.Undo()
		}
	}
	return steps
}
