package intention

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/poll"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/forward"
)

// outcome is what has become of some moves of the text, and of all that follow them.
type outcome struct {
	moves  []*problem.Node
	faults []Fault
	slips  []Slip
	// found counts the moves that could be played, and goals the lines that end in their goal.
	found, goals int
}

func (o *outcome) worth() int { return o.found + 4*o.goals - 2*len(o.slips) - 1000*len(o.faults) }

func (o *outcome) isFlawless() bool {
	return o.faults == nil && !slices.ContainsFunc(o.slips, func(s Slip) bool { return s.capture == nil })
}

func (o *outcome) add(other outcome) {
	o.moves, o.faults = append(o.moves, other.moves...), append(o.faults, other.faults...)
	o.slips = append(o.slips, other.slips...)
	o.found, o.goals = o.found+other.found, o.goals+other.goals
}

// attempt plays a text from one opening.
type attempt struct {
	*follower
	*forward.Follower
	opening compile.Opening
	path    []*problem.Node
	// isFree says that no stipulation bounds the play.
	isFree bool
	// chainedAt is the length of the path at which a chained stipulation has begun, or 0.
	chainedAt int
	// isInEnding says that one of the two endings of reciprocal play has begun.
	isInEnding bool
}

// branch says which of so many parallel moves has been taken.
type branch struct{ index, count int }

var freePlay = &problem.Play{Form: problem.Branch, Length: problem.MaxLength}

func (f *follower) attempt(o compile.Opening, n *Node, isSet bool) outcome {
	w := attempt{follower: f, opening: o, isFree: f.isStudy()}
	if w.isFree {
		o.Play = freePlay
	}
	w.Follower = forward.NewFollower(o.Begin(), o.Play, nil, new(poll.Flag))
	if isSet {
		if _, more := w.Advance(); !more || !w.Idle() {
			return w.fail(n, 0, false)
		}
	}
	return w.follow([]*Node{n}, n.Ply-1, branch{})
}

// follow plays the nodes that come after a ply.
func (w *attempt) follow(nodes []*Node, ply int, b branch) (out outcome) {
	if nodes == nil {
		return out
	}
	role, more := w.Advance()
	defer w.Undo()
	var legal *notation.Position
	for _, n := range nodes {
		switch {
		case !more && (w.isFree || w.Left() > 0 && !w.Reached()):
			out.add(w.fail(n, 0, true))
		case !more:
			out.add(w.followBeyond(n, ply, b))
		case n.Ply > ply+1 && (role == problem.Defend || w.isFree || n.AfterAny):
			out.add(w.threat(n, b))
		default:
			if legal == nil {
				legal = w.Among(w.Game(), w.Moves())
			}
			out.add(w.play(n, role, legal, b))
		}
	}
	count := 0
	for _, m := range out.moves {
		if m.Mark != problem.Try {
			count++
		}
	}
	for _, m := range out.moves {
		m.Listed = m.Listed || count > 1
	}
	return out
}

// threat plays a node after a pass. If it is to follow any move, and does not follow a pass, one move will do.
func (w *attempt) threat(n *Node, b branch) (out outcome) {
	if w.Idle() {
		out = w.follow([]*Node{n}, n.Ply-1, b)
		w.Undo()
		for _, m := range out.moves {
			m.IsThreat = true
		}
	} else {
		out.slips = []Slip{{Node: n, Text: n.String() + " is no threat, for the check must be answered first"}}
	}
	if !n.AfterAny || out.isFlawless() && w.isBattle() && w.works(out.moves) {
		return out
	}
	role, anyMove := problem.Help, &Node{Texts: []string{"~"}, Ply: n.Ply - 1, Line: n.Line, Next: []*Node{n}}
	if w.isBattle() && !w.isFree {
		role = problem.Defend
	}
	var all []outcome
	for _, code := range w.Moves() {
		all = append(all, w.enter(anyMove, 0, role, code, b, true))
	}
	if all == nil {
		return out
	}
	return random(all, role == problem.Defend)
}

// works reports whether the first of some threats succeeds, as far as a short search can tell.
func (w *attempt) works(threats []*problem.Node) bool {
	if w.isFree || w.Left() > shortSearch || threats == nil || !w.Idle() {
		return true
	}
	defer w.Undo()
	w.Advance()
	defer w.Undo()
	w.Play(w.Find(&threats[0].Move))
	defer w.Undo()
	return w.Holds()
}

// shortSearch is the most half-moves that are searched to tell what a text means.
const shortSearch = 5

// play tries each of a node's parallel moves, or only the partner of the one that was taken before.
func (w *attempt) play(n *Node, role problem.Role, legal *notation.Position, b branch) (out outcome) {
	n = asOneMove(withHunters(n, legal), legal)
	switch count := len(n.Texts); count {
	case 1:
		return w.choose(n, 0, role, legal, b)
	case b.count:
		return w.choose(n, b.index, role, legal, b)
	default:
		var all []outcome
		for i := range count {
			all = append(all, w.choose(n, i, role, legal, branch{i, count}))
		}
		return merge(all, n)
	}
}

// asOneMove joins the parts of a node where the rules write a single move with commas or a slash.
func asOneMove(n *Node, legal *notation.Position) *Node {
	if len(n.Texts) == 1 {
		return n
	}
	var text string
	switch {
	case slices.ContainsFunc(legal.Moves, func(m notation.Move) bool { return m.Before != nil }):
		text = strings.Join(n.Texts, ",")
	case slices.ContainsFunc(legal.Moves, func(m notation.Move) bool {
		return m.Effects != nil && strings.Contains(legal.Move(&m.Move), "/"+n.Texts[1])
	}):
		text = strings.Join(n.Texts, "/")
	default:
		return n
	}
	return n.joined(0, len(n.Texts)-1, text)
}

// withHunters takes e8=R/B for one move, where a pawn may become such a hunter.
func withHunters(n *Node, legal *notation.Position) *Node {
	for i := 1; i < len(n.Texts); i++ {
		if !n.print(i).isAbridged {
			continue
		}
		name := "/" + notation.Scan(n.Texts[i]).Promotion
		meanings, _ := legal.Meanings(n.Texts[i-1] + name)
		if meanings != nil && strings.HasSuffix(legal.Letters(meanings[0].Promotion), name) {
			n = n.joined(i-1, i, n.Texts[i-1]+name)
		}
	}
	return n
}

// merge joins the play after parallel moves. A capture sign that they share need be true after only one of them.
func merge(all []outcome, parallel *Node) (out outcome) {
	for _, o := range all {
		out.add(o)
	}
	counts := map[*string]int{}
	for _, slip := range out.slips {
		counts[slip.capture]++
	}
	out.slips = slices.DeleteFunc(out.slips, func(s Slip) bool {
		isOwn := parallel != nil && s.Node.Ply == parallel.Ply
		return s.capture != nil && !isOwn && counts[s.capture] < len(all)
	})
	return out
}

// choose reads one of a node's moves. After Sf5, the text e4 may be a pawn's move or another one of the knight.
func (w *attempt) choose(n *Node, i int, role problem.Role, legal *notation.Position, b branch) outcome {
	out := w.read(n, i, n.Texts[i], role, legal, b)
	if out.isFlawless() || notation.Scan(n.Texts[i]).Head != "" {
		return out
	}
	for _, before := range slices.Backward(n.Texts[:i]) {
		if head := notation.Scan(before).Head; head != "" {
			return bestOf([]outcome{out, w.read(n, i, head+n.Texts[i], role, legal, b)})
		}
	}
	return out
}

// meaningsOf also knows ~xb5, which is the move of any unit to a square, and d1=~, which is any promotion.
func meaningsOf(text string, legal *notation.Position) (moves []*notation.Move, written notation.Written) {
	if isRoleExchange(text) {
		for i := range legal.Moves {
			if m := &legal.Moves[i]; isRoleExchange(strings.TrimSpace(legal.Move(&m.Move))) {
				moves = append(moves, m)
			}
		}
		return moves, written
	}
	if pawn, ok := strings.CutSuffix(text, "~"); ok && notation.Scan(text).Note != "" {
		moves, written = legal.Meanings(strings.TrimSuffix(pawn, "="))
		written.Manner = notation.Random
		return moves, written
	}
	arrival, isAnyUnit := strings.CutPrefix(text, "~")
	if !isAnyUnit {
		moves, written = legal.Meanings(text)
		// The name of a leaper such as r16 looks like a square.
		for i := 0; moves == nil && i < len(legal.Moves); i++ {
			if m := &legal.Moves[i]; m.Piece.Kind.IsFairy() && legal.Short(m) == text {
				moves = append(moves, m)
			}
		}
		return moves, written
	}
	written = notation.Scan(arrival)
	for i := range legal.Moves {
		if written.To().Has(legal.Geometry, legal.Moves[i].To) {
			moves = append(moves, &legal.Moves[i])
		}
	}
	written.Manner = notation.Random
	return moves, written
}

// read takes the meaning of a text with which the rest works best.
func (w *attempt) read(n *Node, i int, text string, role problem.Role, legal *notation.Position, b branch) outcome {
	meanings, written := meaningsOf(text, legal)
	isRandom := written.Manner == notation.Random
	var all []outcome
	for _, meaning := range meanings {
		out := w.enter(n, i, role, meaning.Code, b, isRandom)
		if out.moves == nil {
			return out
		}
		w.checkSigns(&out, n, i, &written, legal, meaning)
		if len(meanings) > 1 && role == problem.Attack && w.Left() <= shortSearch {
			w.Play(meaning.Code)
			if w.Holds() != n.Bad {
				out.goals++
			}
			w.Undo()
		}
		all = append(all, out)
	}
	switch {
	case all == nil:
		return w.fail(n, i, false)
	case isRandom:
		return random(all, role == problem.Defend || n.Bad)
	}
	return bestOf(all)
}

func bestOf(all []outcome) outcome {
	return slices.MaxFunc(all, func(a, b outcome) int { return a.worth() - b.worth() })
}

// random lets a random move stand for all with which the rest works, or for the best of them.
func random(all []outcome, keepsAll bool) outcome {
	best := bestOf(all)
	if !keepsAll || !best.isFlawless() {
		return best
	}
	return merge(slices.DeleteFunc(all, func(o outcome) bool { return !o.isFlawless() }), nil)
}

// enter plays one move, and what follows it.
func (w *attempt) enter(n *Node, i int, role problem.Role, code game.Move, b branch, isRandom bool) outcome {
	w.tries++
	if w.tries > maxTries {
		return outcome{}
	}
	w.Play(code)
	defer w.Undo()
	m := problem.NewNode(w.Step(), n.Ply+1)
	m.Written = problem.Written{Role: role, Aside: n.Aside, Random: isRandom, Listed: len(n.Texts) > 1}
	m.Outlook = n.Outlook
	if n.Bad && role != problem.Defend && !w.defendsInStudy(m) {
		m.Mark = problem.Try
	}
	w.Source[m], w.indexes[m], w.path = n, i, append(w.path, m)
	out := w.follow(n.Next, n.Ply, b)
	w.path = w.path[:len(w.path)-1]
	m.Next, out.moves = out.moves, []*problem.Node{m}
	out.found++
	if m.Goals != nil {
		out.goals++
	}
	for _, fault := range []string{w.falseGoal(n, i, m), w.faultInChain(n, m), w.faultInEnding(m)} {
		if fault != "" {
			out.slips = append(out.slips, w.slip(n, i, fault, m))
		}
	}
	return out
}

func (w *attempt) defendsInStudy(m *problem.Node) bool {
	return w.isStudy() && m.Side != w.opening.Setup.ToMove^board.Side(w.opening.Passes%2)
}

func (w *attempt) slip(n *Node, i int, what string, m *problem.Node) Slip {
	move := problem.PlyNumber(n.Ply+1) + n.Texts[i]
	if len(w.path) > 0 {
		move += ", after " + w.Spell(w.path[len(w.path)-1]) + ","
	}
	return Slip{Node: n.only(i), Text: fmt.Sprintf("%s %s: the move is %s", move, what, w.Spell(m))}
}

// checkSigns tests those that are written. One that is left out claims nothing.
func (w *attempt) checkSigns(
	out *outcome, n *Node, i int, written *notation.Written, legal *notation.Position, meaning *notation.Move,
) {
	m, signs := out.moves[0], n.signs(i)
	var slip Slip
	switch {
	case signs.Check && !m.Check && !slices.ContainsFunc(m.Goals, notation.SpeaksOfCheck) && !w.isResult(n, signs):
		slip = w.slip(n, i, "gives no check", m)
	case signs.EnPassant && !m.IsEnPassant():
		slip = w.slip(n, i, "is no capture en passant", m)
	case written.Takes && !m.IsCapture() && meaning.Manner != notation.Drop && m.Before == nil:
		slip = w.slip(n, i, "captures nothing", m)
		slip.capture = &n.Texts[i]
	case written.Victim != "" && m.Effects == nil && m.IsCapture() && w.Kind(written.Victim) != m.Captured.Kind:
		slip = w.slip(n, i, "captures another unit", m)
	case strings.Contains(n.Texts[i], "[") && !legal.Fits(written, meaning) && !legal.IsLong(written, meaning):
		slip = w.slip(n, i, "has other effects", m)
	default:
		return
	}
	slip.Meant = Respell(n.Texts[i], legal, &m.Step)
	out.slips = append(out.slips, slip)
}

// isResult reports whether a plus sign may say that a study is won.
func (w *attempt) isResult(n *Node, signs notation.Signs) bool {
	return w.isStudy() && n.Next == nil && !signs.Mate
}

func (w *attempt) fail(n *Node, i int, over bool) outcome {
	g := w.Game()
	s := &board.Setup{Diagram: game.DiagramOf(g), ToMove: g.ToMove(), Castling: w.opening.Setup.Castling}
	f := Fault{Opening: w.opening, Before: slices.Clone(w.path), Node: n.only(i), Position: s, Over: over}
	for j, m := range w.path {
		s.Castling.Revoke(s.Geometry, m.From)
		s.Castling.Revoke(s.Geometry, m.To)
		f.inTry = f.inTry || j > 0 && m.Mark == problem.Try
	}
	f.inTry = f.inTry || n.Bad && len(w.path) > 0
	pseudoLegal, written := w.Among(g, g.PseudoLegalMoves(nil)).Meanings(n.Texts[i])
	f.SelfCheck = !over && pseudoLegal != nil
	if err := w.Validate(&written); err != nil && pseudoLegal == nil {
		to := written.To()
		f.Unreadable = errors.Is(err, notation.ErrUnreadable) || to.File <= s.Files && to.Rank <= s.Ranks
	}
	// Where moves are left out, the position is not the one that is meant.
	f.Unreadable = f.Unreadable || len(w.path) > 0 && n.Ply > w.path[len(w.path)-1].Ply+1
	return outcome{faults: []Fault{f}}
}
