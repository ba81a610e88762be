package played

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// Line is a line of an intended solution, as the user has played it.
type Line struct {
	// Start is the key of a Start.
	Start string `json:"start"`
	// Moves are spelt in long notation. An empty one is the pass before a threat or before set play.
	Moves []string `json:"moves"`
	IsTry bool     `json:"isTry,omitempty"`
}

const passSpelling = ""

func (l Line) isSetPlay() bool { return len(l.Moves) > 0 && l.Moves[0] == passSpelling }

// Start is a twin, or a half of its duplex, or one of its Chess960 arrays.
type Start struct {
	Key   string `json:"key"`
	Label string `json:"label"`

	part    *problem.Part
	opening compile.Opening
}

// startKey is the same for a problem without twins and for its first twin, so that adding one loses no moves.
func startKey(part *problem.Part, o *compile.Opening) string {
	return fmt.Sprint(cmp.Or(part.Label, "a"), " ", o.Duplex, " ", o.Array)
}

func startsOf(ctx context.Context, p *problem.Problem) (all []Start, err error) {
	parts, err := p.Parts()
	if err != nil {
		return nil, err
	}
	var refusal error
	for i := range parts {
		part := &parts[i]
		if part.Stipulation.Retraction != nil {
			refusal = errors.New("retractions cannot be played on the board; solve the problem and use its solution")
			continue
		}
		openings, err := compile.Openings(ctx, p, part)
		refusal = cmp.Or(refusal, err)
		for _, o := range openings {
			if !o.Set {
				all = append(all, Start{startKey(part, &o), startLabel(part, &o), part, o})
			}
		}
	}
	if all == nil {
		return nil, cmp.Or(refusal, errors.New("the problem has no play"))
	}
	return all, nil
}

func startLabel(part *problem.Part, o *compile.Opening) string {
	label := wording.Label(part)
	if o.Duplex {
		label += " Duplex"
	}
	if o.Array >= 0 {
		label += " " + compile.ArrayText(o.Array)
	}
	return cmp.Or(strings.TrimSpace(label), "As stipulated")
}

func (s *Start) isStudy() bool { return s.part.Stipulation.Study != problem.NoStudy }

// isBattle reports whether the play is written as variations, and not as whole lines.
func (s *Start) isBattle() bool {
	return s.isStudy() || s.opening.Play.IsBattle() && !s.opening.Play.IsSeries()
}

// lineWalk plays one line as the stipulation has it.
type lineWalk struct {
	*forward.Follower
	start   *Start
	speller *notation.Reader
	// moves has the spellings so far, and nodes the moves without the passes.
	moves []string
	nodes []*problem.Node
	// ply and side are those of the last move.
	ply  int
	side board.Side
}

// walk plays as many of the moves as it can. It does not end with a pass.
func (s *Start) walk(speller *notation.Reader, moves []string) *lineWalk {
	g, play := s.opening.Begin(), s.opening.Play
	if s.isStudy() {
		play = &problem.Play{Form: problem.Branch, Length: problem.MaxLength}
	}
	w := &lineWalk{start: s, speller: speller, moves: []string{}, ply: s.opening.Passes, side: g.ToMove().Other()}
	w.Follower = forward.NewFollower(g, play, nil, new(poll.Flag))
	for _, spelling := range moves {
		if !w.play(spelling) {
			break
		}
	}
	if last := len(w.moves) - 1; last >= 0 && w.moves[last] == passSpelling {
		return s.walk(speller, w.moves[:last])
	}
	return w
}

func (w *lineWalk) play(spelling string) bool {
	role, more := w.Advance()
	var move *notation.Move
	if more && spelling != passSpelling {
		move = moveAmong(w.legal(), spelling)
	}
	switch {
	case move != nil:
		w.Play(move.Code)
		w.addNode(role)
	case more && spelling == passSpelling && w.mayPass(role) && w.Idle():
	default:
		w.Undo()
		return false
	}
	w.moves = append(w.moves, spelling)
	return true
}

func (w *lineWalk) addNode(role problem.Role) {
	step := w.Step()
	w.ply++
	if step.Side == w.side {
		w.ply++
	}
	w.side = step.Side
	n := problem.NewNode(step, w.ply)
	n.Role, n.IsThreat = role, len(w.nodes) > 0 && w.moves[len(w.moves)-1] == passSpelling
	w.nodes = append(w.nodes, n)
}

func (w *lineWalk) legal() *notation.Position { return w.speller.Among(w.Game(), w.Moves()) }

// mayPass reports whether set play or a threat may follow.
func (w *lineWalk) mayPass(role problem.Role) bool {
	play := w.start.opening.Play
	if len(w.moves) > 0 {
		return role == problem.Defend && w.start.isBattle() && !slices.Equal(w.moves, []string{passSpelling})
	}
	return role != problem.Defend && !play.IsGame() && !w.start.isStudy()
}

// offer lists the next moves, and says whose they are. It is the last use of a walk.
func (w *lineWalk) offer(b *Position) {
	isReached := w.Reached()
	role, more := w.Advance()
	switch {
	case isReached:
		b.Status = "The line reaches the goal."
	case !more:
		b.Status = "The stipulation allows no further move, and the line has not reached the goal."
	default:
		b.Status = statusOf(w.Game())
		b.Legal = append(b.Legal, offeredMoves(w.legal())...)
		w.offerAfterPass(b, role)
	}
}

func (w *lineWalk) offerAfterPass(b *Position, role problem.Role) {
	side := w.Game().ToMove()
	if !w.mayPass(role) || !w.Idle() {
		return
	}
	_, more := w.Advance()
	if !more || w.Game().ToMove() == side {
		return
	}
	for _, move := range offeredMoves(w.legal()) {
		move.AfterPass = true
		b.Legal = append(b.Legal, move)
	}
	what := "a threat"
	if len(w.moves) == 0 {
		what = "set play"
	}
	b.Status += fmt.Sprintf(" For %s, move %s instead.", what, w.Game().ToMove())
}
