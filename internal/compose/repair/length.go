package repair

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// resized returns the stipulation with so many half-moves more, or nil. A move of a series counts as two.
// It needs no WhiteToPlay, as its length says who begins.
func resized(p *problem.Problem, plies int) *problem.Stipulation {
	s := p.Stipulation
	if s.Study != problem.NoStudy && plies%2 == 0 {
		return s
	}
	if s.Demand.Plies == 0 || s.Retraction != nil || s.Then != nil {
		return nil
	}
	d := s.Stated(&p.Options)
	d.Plies += plies
	other, _ := d.Stipulation(p.Diagram.Geometry) // nil where the genre has no such length
	return other
}

// opening returns where the play of a version without twins begins.
func (v *Version) opening(ctx context.Context) (o compile.Opening, ok bool) {
	parts, _ := v.Problem.Parts()
	if len(parts) != 1 || v.Problem.Options.Duplex || v.Problem.Start != nil {
		return o, false
	}
	openings, err := compile.Openings(ctx, check.Alone(v.Problem, &parts[0]), &parts[0])
	openings = slices.DeleteFunc(openings, func(o compile.Opening) bool { return o.Array != v.array })
	if err != nil || len(openings) != 1 {
		return o, false
	}
	return openings[0], true
}

// restarted begins the play in another position. Its moves are numbered from the stipulation's first.
func (v *Version) restarted(d *board.Diagram, plies int, moves []*problem.Node, how string) *Version {
	s := resized(v.Problem, plies)
	// What is left must be a problem, and most of the original.
	if s == nil || moves == nil || s.Study == problem.NoStudy && (s.Play.Depth() < 3 || s.Play.Depth() <= -plies) {
		return nil
	}
	edited, shift := v.copy(how+", "+s.Text), 1-moves[0].Ply
	edited.lost += max(0, -plies)
	if s.Play.Form == problem.Pass {
		shift++
	}
	edited.plays[""] = mapped(moves, func(m *problem.Node) bool { m.Ply += shift; return true })
	p := edited.Problem
	p.Diagram, p.Stipulation = *d, s
	p.Options.EnPassant, p.Options.WhiteToPlay = nil, false
	edited.cooks, edited.sameBoard = nil, false
	return edited
}

// shortenings begin after the first half-moves of a line.
func (v *Version) shortenings(ctx context.Context) iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		o, ok := v.opening(ctx)
		if !ok || len(v.plays[""]) != 1 {
			return
		}
		g := o.Begin()
		var visit func(m *problem.Node, played []string) bool
		visit = func(m *problem.Node, played []string) bool {
			if g.ToMove() != m.Piece.Side && o.Play.IsSeries() {
				g.Pass()
				defer g.Undo()
			}
			if m.Aside || len(played) == 4 || !game.Follow(g, &m.Move) {
				return true
			}
			defer g.Undo()
			played = append(slices.Clip(played), v.notation().Move(&m.Move))
			if m.Next != nil {
				plies := m.Next[len(m.Next)-1].Ply - v.plays[""][0].Ply
				if (plies%2 == 0 || !o.Play.IsBattle()) &&
					!yield(v.restarted(new(game.DiagramOf(g)), -plies, m.Next, "after "+strings.Join(played, " "))) {
					return false
				}
			}
			return !slices.ContainsFunc(m.Next, func(next *problem.Node) bool { return !visit(next, played) })
		}
		visit(v.plays[""][0], nil)
	}
}

// lengthenings begin a move sooner: in battle play by one of each side, and else by a single one.
// No capture is taken back.
func (v *Version) lengthenings(ctx context.Context) iter.Seq[*Version] {
	return func(yield func(*Version) bool) {
		o, ok := v.opening(ctx)
		if !ok || v.plays[""] == nil || v.Problem.Stipulation.Study != problem.NoStudy && len(v.Changes) == 0 {
			return
		}
		first, d := v.plays[""][0], v.Problem.Diagram
		side, gap := o.Setup.ToMove.Other(), 1
		if o.Play.IsSeries() {
			side, gap = o.Setup.ToMove, 2
		}
		for last, before := range v.unmoves(&d, side) {
			last.Ply, last.Next = first.Ply-gap, v.plays[""]
			if gap == 2 || !o.Play.IsBattle() {
				if !yield(v.restarted(before, gap, []*problem.Node{last}, "before "+v.notation().Move(&last.Move))) {
					return
				}
				continue
			}
			for key, earlier := range v.unmoves(before, side.Other()) {
				key.Ply, key.Next = first.Ply-2, []*problem.Node{last}
				if !yield(v.restarted(earlier, 2, []*problem.Node{key},
					"before "+v.notation().Move(&key.Move)+" "+v.notation().Move(&last.Move))) {
					return
				}
			}
		}
	}
}

// unmoves yields the quiet moves by which a side's walks can have led to a diagram, each with the one before it.
// Whether the rules allow them shows when the version is played.
func (v *Version) unmoves(d *board.Diagram, side board.Side) iter.Seq2[*problem.Node, *board.Diagram] {
	return func(yield func(*problem.Node, *board.Diagram) bool) {
		occupied := d.Where(func(sq board.Square) bool { return !d.At(sq).IsEmpty() })
		for to, unit := range d.Units() {
			if unit.Side != side || unit.Kind == board.AnyKind {
				continue
			}
			for from, ways := range (piece.Board{Geometry: d.Geometry}).Table(side, unit.Kind,
				v.Problem.OwnPieces).From {
				from := board.Square(from)
				if occupied.Has(from) || !mayStand(d, unit, from) || !slices.ContainsFunc(ways, func(w piece.Way) bool {
					return w.To == to && w.Quiet && w.IsOpen(occupied.Without(to))
				}) {
					continue
				}
				before := *d
				before.Put(to, board.Piece{})
				before.Put(from, unit)
				step := problem.Step{Move: board.Move{Piece: unit, From: from, To: to}, Side: side}
				if !yield(problem.NewNode(step, 0), &before) {
					return
				}
			}
		}
	}
}
