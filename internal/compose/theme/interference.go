package theme

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// The themes of two lines that cross.
const (
	Grimshaw   = "grimshaw"
	OrganPipes = "organ-pipes"
	Novotny    = "novotny"
	Plachutta  = "plachutta"
)

func init() {
	define(mutualTheme(Grimshaw, (*fork).interferences, isGrimshaw), inForks(OrganPipes, organPipes),
		inForks(Novotny, sacrificeOnLines(false)), inForks(Plachutta, sacrificeOnLines(true)))
}

// interferences returns the defences whose continuation needs them to cut another defender's line.
func (k *fork) interferences() (all []exploit) {
	for _, defence := range k.defences {
		isShared := slices.ContainsFunc(k.defences, func(other *problem.Node) bool {
			return other.To == defence.To && other.From != defence.From
		})
		if defence.IsCapture() || defence.IsPass() || !isShared && !k.isHelp {
			continue
		}
		k.after(defence, func() {
			for _, continuation := range defence.Next {
				for victim := range k.cutOff(k.Game, defence.To, continuation).All() {
					all = append(all, exploit{branch{defence, continuation}, k, defence.From, victim})
				}
			}
		})
	}
	return all
}

func isGrimshaw(a, b exploit) bool {
	g, sq := a.fork.Geometry(), a.defence.To
	return b.defence.To == sq && !directionOf(g, a.mover, sq).isLike(directionOf(g, b.mover, sq))
}

// organPipes finds Grimshaws of both halves of a row of bishop, rook, rook and bishop.
func organPipes(f *Finder, k *fork) (found []string) {
	for _, row := range k.pipeRows() {
		var used board.Set
		var texts []string
		for _, p := range mutualOf(k.interferences(), isGrimshaw) {
			if row.Has(p[0].mover) && row.Has(p[1].mover) {
				used = used.With(p[0].mover).With(p[1].mover)
				texts = append(texts, f.spellVariations(p[0].branch, p[1].branch))
			}
		}
		if used == row {
			found = append(found, strings.Join(texts, "; "))
		}
	}
	return found
}

func (k *fork) pipeRows() (rows []board.Set) {
	men := k.Men(k.ToMove())
	for first := range k.OfKind(men, board.Bishop).All() {
		for _, d := range []direction{{1, 0}, {0, 1}} {
			last := k.Geometry().Step(first, 3*d.files, 3*d.ranks)
			rooks := k.OfKind(between(k.Geometry(), first, last).Common(men), board.Rook)
			if rooks.Count() == 2 && k.OfKind(men, board.Bishop).Has(last) {
				rows = append(rows, rooks.With(first).With(last))
			}
		}
	}
	return rows
}

// sacrificeOnLines finds a move to the square where the lines of two defenders cross, after which each of them is cut
// off in a threat, or by the other's capture. They move alike in a Plachutta, and differently in a Novotny.
func sacrificeOnLines(areAlike bool) func(*Finder, *fork) []string {
	return func(f *Finder, k *fork) (found []string) {
		if k.path == nil {
			return nil
		}
		g, sacrifice := k.Geometry(), k.path[len(k.path)-1]
		sq := sacrifice.To
		captures := k.capturesOn(sacrifice)
		for i, a := range captures {
			for _, b := range captures[i+1:] {
				if a.From == b.From || directionOf(g, a.From, sq).isLike(directionOf(g, b.From, sq)) != areAlike {
					continue
				}
				first, second := k.playPast(a, b.From), k.playPast(b, a.From)
				if first != nil && second != nil {
					found = append(found, f.Spell(first...)+", "+f.Spell(second...))
				}
			}
		}
		return found
	}
}

// capturesOn returns the legal captures of a unit that has just come to an empty square, with what follows them.
func (k *fork) capturesOn(sacrifice *problem.Node) (captures []*problem.Node) {
	if sacrifice.IsCapture() || sacrifice.IsPass() {
		return nil
	}
	return k.replies(func(m fairy.Move) bool { return m.To() == sacrifice.To && isOfficer(k.Unit(m.From()).Kind) })
}

// playPast returns play that needs a defender to be cut off on the square of a capture: after it, or as a threat.
func (k *fork) playPast(capture *problem.Node, victim board.Square) []*problem.Node {
	isCutOff := func(m *problem.Node) bool { return k.cutOff(k.Game, capture.To, m).Has(victim) }
	for _, continuation := range capture.Next {
		// A captor that takes over the other's guard is decoyed later, so the proof must leave it at home.
		isNeeded := isCutOff(continuation)
		k.after(capture, func() { isNeeded = isNeeded || isCutOff(continuation) })
		if isNeeded {
			return []*problem.Node{capture, continuation}
		}
	}
	if i := slices.IndexFunc(k.threats, isCutOff); i >= 0 {
		return k.threats[i : i+1]
	}
	return nil
}
