package typeset

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// branch is some moves that have the same sequel.
type branch struct {
	*problem.Node
	moves []Word
	// remark follows the moves on their line, and the rest may too.
	remark []Word
	rest   []Row
}

func (b *branch) standsAlone() bool { return b.Mark == problem.Key || b.Mark == problem.Try }

func (b *branch) hasSequelOf(other *branch) bool {
	return !b.standsAlone() && other.Mark == b.Mark && other.Ply == b.Ply && readAlike(other.remark, b.remark) &&
		slices.EqualFunc(other.rest, b.rest, func(x, y Row) bool {
			return x.Depth == y.Depth && readAlike(x.Words, y.Words)
		})
}

func (b *branch) takeIn(other *branch) {
	b.moves = append(b.moves, other.moves...)
	merge(b.remark, other.remark)
	for i := range b.rest {
		merge(b.rest[i].Words, other.rest[i].Words)
	}
}

// tree returns the rows of some moves that follow a ply.
func (s solution) tree(g game.Game, nodes []*problem.Node, ply int) (rows []Row) {
	var branches []*branch
	for _, n := range nodes {
		if n.Mark == problem.Position {
			rows = append(rows, s.tree(g, n.Next, ply)...)
			continue
		}
		b := s.branch(g, n)
		if i := slices.IndexFunc(branches, b.hasSequelOf); i >= 0 {
			branches[i].takeIn(b)
		} else {
			branches = append(branches, b)
		}
	}
	for _, b := range branches {
		head := Row{Mark: b.Mark, Words: s.head(b, ply)}
		if len(b.rest) == 1 && !b.standsAlone() {
			sequel := b.rest[0].Words
			if b.Ply%2 == 1 && b.remark == nil && sequel[0].Number == problem.PlyNumber(b.Ply+1) {
				sequel[0].Numbered = false
			}
			head.Words, b.rest = slices.Concat(head.Words, []Word{{Text: " "}}, sequel), nil
		}
		rows = append(rows, head)
		for _, row := range b.rest {
			row.Depth++
			rows = append(rows, row)
		}
	}
	return rows
}

// head returns the moves of a branch with their remark.
func (s solution) head(b *branch, ply int) (words []Word) {
	if b.Mark == problem.Refutation && ply >= 0 {
		words = append(words, Word{Text: butWords[s.Language] + " "})
	}
	gap := Word{Text: "/"}
	if s.isForScreen && b.rest != nil {
		gap.Text = ", "
	}
	for i, move := range b.moves {
		if i > 0 {
			words = append(words, gap)
		}
		move.Numbered = i == 0
		words = append(words, move)
	}
	return append(words, b.remark...)
}

func (s solution) branch(g game.Game, n *problem.Node) *branch {
	text, next, undo := s.play(g, &n.Step)
	defer undo()
	move := Word{Text: text + n.Mark.Sign(), Steps: []*problem.Step{&n.Step}, Number: n.Number()}
	b := &branch{Node: n, moves: []Word{move}}
	if s.keysOnly {
		return b
	}
	isThreat := func(child *problem.Node) bool { return n.Outlook == problem.Threat && child.Ply == n.Ply+2 }
	threats := slices.DeleteFunc(slices.Clone(n.Next), func(child *problem.Node) bool { return !isThreat(child) })
	threatened := s.tree(next, threats, n.Ply)
	switch {
	case s.isForScreen && slices.ContainsFunc(threatened, func(row Row) bool { return row.Depth > 0 }):
		b.remark, b.rest = []Word{{Text: " " + threatWords[s.Language]}}, threatened
	case len(threats) > 0:
		b.remark = inBrackets(threatened)
	case n.Outlook == problem.Zugzwang:
		b.remark = []Word{{Text: " " + zugzwangWords[s.Language]}}
	case n.Basis != "":
		b.remark = []Word{{Text: " {" + n.Basis + "}"}}
	case n.Forward != nil:
		forward := problem.ArrayLine{Line: problem.Line{Steps: n.Forward}, Array: -1}
		b.remark = append([]Word{{Text: " & "}}, s.line(nil, &forward)...)
	}
	b.rest = append(b.rest, s.tree(next, slices.DeleteFunc(slices.Clone(n.Next), isThreat), n.Ply)...)
	return b
}

func inBrackets(rows []Row) []Word {
	words := []Word{{Text: " ("}}
	for i, row := range rows {
		if i > 0 {
			words = append(words, Word{Text: ", "})
		}
		words = append(words, row.Words...)
	}
	return append(words, Word{Text: ")"})
}
