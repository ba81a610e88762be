// Package repair searches for sound versions of a problem, and sound settings of a scheme, that keep the intended play.
package repair

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/compose/intention"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// Version is a problem with the play that it is meant to have.
type Version struct {
	Problem *problem.Problem
	// Changes says what was done to the original, as a twin would.
	Changes []string
	// Results is its test.
	Results []check.Result

	// lastChange is the latest that was made to the diagram.
	lastChange problem.Change
	// plays holds the intended moves by the label of their twin.
	plays map[string][]*problem.Node
	// cooks are those of the original, where the changes have taken them.
	cooks []cook
	// array is the Chess960 array of the intended game, as in compile.Opening.
	array int
	// lost counts the half-moves by which the play is shortened.
	lost int
	// sameBoard says that the play has the squares and the length of the original's.
	sameBoard bool
	promise   promise
	// doubt is an engine's guess of how faulty a study is.
	doubt int
}

// cook is unwanted play in a twin.
type cook struct {
	twin string
	check.Cook
}

func cooksOf(r *check.Result) (cooks []cook) {
	for _, c := range r.Cooks {
		cooks = append(cooks, cook{r.Twin, c})
	}
	return cooks
}

// adopt takes the play of a text as that which is meant in a twin.
func (v *Version) adopt(label string, in *intention.Intention) {
	for _, play := range in.Plays {
		if v.plays[label] == nil {
			v.array = play.Array
		}
		v.plays[label] = append(v.plays[label], movesOf(play.First)...)
	}
}

// played returns the problem in which the intended play is followed. A game needs only its own array for that.
func (v *Version) played() *problem.Problem {
	if v.array < 0 {
		return v.Problem
	}
	p := *v.Problem
	p.Conditions.Array = &v.array
	return &p
}

func isStudy(p *problem.Problem) bool {
	isOne := func(s *problem.Stipulation) bool { return s != nil && s.Study != problem.NoStudy }
	return isOne(p.Stipulation) || slices.ContainsFunc(p.Twins, func(twin problem.Twin) bool {
		return slices.ContainsFunc(twin.Changes, func(c problem.Change) bool { return isOne(c.Stipulation) })
	})
}

func movesOf(all []*problem.Node) (moves []*problem.Node) {
	for _, m := range all {
		// Which random moves there are may change with the position.
		if !m.Random {
			kept := *m
			kept.Next = movesOf(m.Next)
			moves = append(moves, &kept)
		}
	}
	return moves
}

// mapped returns the moves as change leaves copies of them. It does not go on below one for which change is false.
func mapped(all []*problem.Node, change func(*problem.Node) (deeper bool)) (moves []*problem.Node) {
	for _, m := range all {
		copied := *m
		if change(&copied) {
			copied.Next = mapped(m.Next, change)
		}
		moves = append(moves, &copied)
	}
	return moves
}

// nodes writes moves so that they fit whichever unit now stands on their square.
func nodes(n popeye.Notation, all []*problem.Node) (texts []*intention.Node) {
	for _, m := range all {
		text := n.Name(m.From) + n.Name(m.To)
		if m.Loose {
			text = n.Letters(m.Piece.Kind) + n.Name(m.To)
		}
		if m.Promotion != board.NoKind {
			text += n.Letters(m.Promotion)
		}
		if m.Castles || m.Choices != "" && !m.Loose {
			text = strings.TrimSuffix(n.Move(&m.Move), " ep.")
		}
		texts = append(texts, &intention.Node{
			Texts: []string{text}, Ply: m.Ply - 1, Aside: m.Aside, Next: nodes(n, m.Next),
		})
	}
	return texts
}

func (v *Version) notation() popeye.Notation { return popeye.NotationOf(v.Problem, problem.English) }

func (v *Version) text() intention.Text {
	t := intention.Text{Twins: map[string][]*intention.Node{}}
	for label, moves := range v.plays {
		t.Twins[label] = nodes(v.notation(), moves)
	}
	return t
}

// copy returns a version with one more change, whose problem may be edited.
func (v *Version) copy(change string) *Version {
	return &Version{Problem: new(*v.Problem), Changes: append(slices.Clip(v.Changes),
		change), plays: maps.Clone(v.plays), cooks: v.cooks, sameBoard: v.sameBoard, lost: v.lost, array: v.array}
}

// Units counts those of the diagram.
func (v *Version) Units() (n int) {
	for range v.Problem.Diagram.Units() {
		n++
	}
	return n
}

// weight counts their force. A fairy piece weighs more than a queen.
func (v *Version) weight() (sum int) {
	for _, unit := range v.Problem.Diagram.Units() {
		sum += weightOf(unit)
	}
	return sum
}

var weights = [board.FirstFairy]int{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9}

// weightOf counts a white unit a little more than a black one, as problemists do.
func weightOf(unit board.Piece) int {
	weight := 10
	if !unit.Kind.IsFairy() {
		weight = weights[unit.Kind]
	}
	if unit.Side == board.White {
		return 5 * weight
	}
	return 4 * weight
}

// ByEconomy puts first the version with fewer units, then that with lighter ones, then that with fewer changes.
// Those that lose some of the play come last. The units of a proof game tell nothing of economy.
func ByEconomy(a, b *Version) int {
	if isProofGame(a.Problem) {
		return cmp.Or(len(a.Changes)-len(b.Changes),
			b.Problem.Stipulation.Play.Length-a.Problem.Stipulation.Play.Length)
	}
	return cmp.Or(a.lost-b.lost, a.Units()-b.Units(), a.weight()-b.weight(), len(a.Changes)-len(b.Changes))
}

func isProofGame(p *problem.Problem) bool {
	return slices.Contains(p.Stipulation.Play.Goals(), problem.Goal{Kind: problem.ProofGame})
}

// Fields describes a version as an entry, with the credit of the original.
func (v *Version) Fields(ctx context.Context, original collection.Fields) collection.Fields {
	var lines []string
	checker := check.Checker{Solver: &solve.Solver{Threads: 1, Memory: 1 << 24}}
	parts, _ := v.Problem.Parts()
	for i := range parts {
		in, _ := intention.Follow(ctx, checker.ByCodex(ctx, v.Problem, &parts[i]), &parts[i], v.text())
		if parts[i].Label != "" {
			lines = append(lines, parts[i].Label+")")
		}
		for _, play := range in.Plays {
			keys := play.First[0].Role == problem.Attack && !play.Play.IsSeries()
			if play.Array >= 0 && v.Problem.Conditions.Array == nil {
				lines = append(lines, compile.ArrayText(play.Array))
			}
			lines = append(lines, typeset.Intended(v.Problem, play.Begin(), play.First, keys)...)
		}
	}
	return describe(v.Problem, original, strings.Join(lines, "\n"), v.ChangesText())
}

// describe returns the fields of the original, with another problem and solution and a comment on the changes.
func describe(p *problem.Problem, original collection.Fields, solution, changes string) collection.Fields {
	version := collection.FieldsOf(p)
	version.Set("solution", solution)
	version.Set("comments", []string{"Version, found with kelpie: " + changes})
	return withPlayOf(version, original)
}

func withPlayOf(version, original collection.Fields) collection.Fields {
	f := maps.Clone(original)
	for _, name := range []string{"algebraic", "stipulation", "options", "twins", "popeye", "solution"} {
		delete(f, name)
		if version[name] != nil {
			f[name] = version[name]
		}
	}
	f.Set("comments", append(original.List("comments"), version.List("comments")...))
	return f
}

// Credited gives a version that was described without its original the credit and the other fields of that.
func Credited(version, original collection.Fields) collection.Fields {
	f := withPlayOf(version, original)
	f.Set("intended-solutions", cmp.Or(version.Text("intended-solutions"), original.Text("intended-solutions")))
	return f
}

// String gives the changes, the count of the units, and any engine on which the test rests.
func (v *Version) String() string {
	d := &v.Problem.Diagram
	text := fmt.Sprintf("%s (%d+%d)", v.ChangesText(), d.Count(board.White), d.Count(board.Black))
	if engine := check.EvidenceOf(v.Results); engine != "" {
		text += ", on the evidence of " + engine
	}
	return text
}

// ChangesText joins the changes.
func (v *Version) ChangesText() string { return cmp.Or(strings.Join(v.Changes, ", "), "no change") }
