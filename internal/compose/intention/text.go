// Package intention reads a solution as its author has typed it, and follows it on the board.
package intention

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
)

// Text is a solution.
type Text struct {
	// Plain is the text as it was read, with plain signs and spaces.
	Plain string
	// Twins holds the first moves by the label of their twin, which is empty before any.
	Twins map[string][]*Node
	// Several says that more than one solution is meant: by "or" between keys, by numbering them, or in words.
	Several bool
	// Count is the number of solutions, if the text gives it in words.
	Count int
	// Unread holds all that is no move, number, sign, label or known word.
	Unread []Passage
	// Headings holds the words after the labels of twins, which say how those are made.
	Headings []Passage
	// Err says that the text is past a limit, and so has not been read.
	Err error
}

// Passage is some words of a text, and the line of the text on which they begin.
type Passage struct {
	Text string
	Line int
	// Twin is the label under which they stand.
	Twin string
	Span Span
}

// Span is a stretch of Text.Plain, in bytes.
type Span struct{ From, To int }

func (p Passage) String() string {
	const most = 60
	if runes := []rune(p.Text); len(runes) > most {
		p.Text = string(runes[:most]) + "..."
	}
	return fmt.Sprintf(`line %d of the solution: "%s"`, p.Line, p.Text)
}

// Label is what a word such as "Cook" calls a move.
type Label uint8

// The labels.
const (
	NoLabel Label = iota
	Intended
	Cook
	Dual
)

// Node is a move of the text, with those that follow it.
type Node struct {
	// Texts holds the move, or the parallel moves that slashes or commas join, without signs.
	Texts []string
	// Signs has those of each, or is empty.
	Signs []notation.Signs
	// prints says how each stands in the text, or is empty.
	prints []print
	// Ply is 0 for the move numbered 1. A child that is two plies on is a threat, or the next move of a series.
	Ply, Line int
	// Good and Bad stand for the signs ! and ?. A move that "but" answers is bad too, and the answer Refutes.
	Good, Bad, Refutes bool
	// Aside says that it stands in brackets.
	Aside bool
	// AfterAny says that the move before it is written as any move at all.
	AfterAny  bool
	Retracted bool
	// Unsure says that unread words come before it, which may have changed its meaning.
	Unsure  bool
	Outlook problem.Outlook
	Label   Label
	// Array is the Chess960 array that is written before a first move.
	Array string
	// ArrayNumber is the number in brackets after it, if any.
	ArrayNumber string
	Next        []*Node
}

// print is how a move stands in the text.
type print struct {
	// Span covers the move and its signs.
	Span
	// signs holds each run of them as it is written, since only the stipulation can tell what ##! or x means.
	signs []string
	// isAbridged says that only the piece of a promotion is written, as the R of e8=Q/R.
	isAbridged bool
}

func (n *Node) print(i int) print {
	if i < len(n.prints) {
		return n.prints[i]
	}
	return print{}
}

// Span reaches from the first of its moves to the signs of the last. It is empty if they are from no text.
func (n *Node) Span() Span { return Span{n.print(0).From, n.print(len(n.Texts) - 1).To} }

// only returns a copy that has just one of the parallel moves.
func (n *Node) only(i int) *Node {
	one := *n
	one.Texts, one.Signs, one.prints = n.Texts[i:i+1], []notation.Signs{n.signs(i)}, []print{n.print(i)}
	return &one
}

// joined returns a copy in which the parts from first to last are one move.
func (n *Node) joined(first, last int, text string) *Node {
	whole, p := *n, n.print(last)
	p.From, p.isAbridged = n.print(first).From, false
	whole.Texts, whole.Signs, whole.prints = nil, nil, nil
	for i := range n.Texts {
		switch {
		case i < first || i > last:
			whole.append(n.Texts[i], n.signs(i), n.print(i))
		case i == last:
			whole.append(text, n.signs(i), p)
		}
	}
	return &whole
}

func (n *Node) append(text string, signs notation.Signs, p print) {
	n.Texts, n.Signs, n.prints = append(n.Texts, text), append(n.Signs, signs), append(n.prints, p)
}

// String gives the number and the moves.
func (n *Node) String() string {
	number := problem.PlyNumber(n.Ply + 1)
	if n.Retracted {
		number = "-" + number
	}
	return number + strings.Join(n.Texts, "/")
}

func (n *Node) signs(i int) notation.Signs {
	if i < len(n.Signs) {
		return n.Signs[i]
	}
	return notation.Signs{}
}

func (n *Node) mates() bool { return n.signs(len(n.Texts) - 1).Mate }

// Firsts returns all first moves that are written for a twin.
func (t Text) Firsts(label string) []*Node {
	switch {
	case label == "" || label == "a":
		return slices.Concat(t.Twins[""], t.Twins["a"])
	case len(t.Twins) == 1 && t.Twins[""] != nil:
		return t.Twins[""]
	}
	return t.Twins[label]
}

// SecondSideStarts reports whether every line of a twin begins with a move that is written as 1...
func (t Text) SecondSideStarts(label string) bool {
	firsts := t.Firsts(label)
	return len(firsts) > 0 && !slices.ContainsFunc(firsts, func(n *Node) bool { return n.Ply%2 == 0 })
}

// each visits some moves and all that follow them.
func each(nodes []*Node, visit func(*Node)) {
	for _, n := range nodes {
		visit(n)
		each(n.Next, visit)
	}
}
