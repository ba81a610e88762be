package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Tuned is a Game that tells checks without playing the move. That loses nothing while a move
// changes only its squares of departure, arrival and capture; castling is played out.
type Tuned struct {
	*Game
	scratch []game.Move
}

// Tune returns g as a Tuned game, or false if an attack may depend on more than which squares are occupied.
func Tune(g *Game) (*Tuned, bool) { return &Tuned{Game: g}, g.lenders == nil }

// Clone implements game.Game.
func (t *Tuned) Clone() game.Game { return &Tuned{Game: t.Game.Clone().(*Game)} }

// Moves implements game.Game.
func (t *Tuned) Moves(buffer []game.Move) []game.Move {
	return t.keepLegal(t.RashMoves(buffer), len(buffer))
}

// Candidates implements game.Seeker: only a check can mate.
func (t *Tuned) Candidates(goal problem.Goal, buffer []game.Move) []game.Move {
	if goal.Kind != problem.Mate && goal.Kind != problem.Check {
		return t.Moves(buffer)
	}
	p := t.now()
	king := p.king[p.toMove.Other()]
	if king == board.NoSquare {
		return buffer
	}
	all, watched, checked := t.RashMoves(buffer), t.watched(king, p.toMove), t.InCheck(p.toMove.Other())
	checks := all[:len(buffer)]
	for _, m := range all[len(buffer):] {
		if m&castles != 0 || t.checksFromArrival(m, king) || (checked || touched(m).Meets(watched)) && t.othersAttack(m, king, p.toMove) {
			checks = append(checks, m)
		}
	}
	return t.keepLegal(checks, len(buffer))
}

// CanMove implements game.Game. The king is tried first, as it most often has the answer to a check.
func (t *Tuned) CanMove() bool {
	p := t.now()
	men, king := p.men[p.toMove], p.king[p.toMove]
	if king != board.NoSquare {
		if men = men.Without(king); t.hasLegal(t.unitMoves(t.scratch[:0], king)) {
			return true
		}
	}
	for from := range men.All() {
		if t.hasLegal(t.unitMoves(t.scratch[:0], from)) {
			return true
		}
	}
	return t.hasLegal(t.castlings(t.scratch[:0]))
}

func (t *Tuned) hasLegal(moves []game.Move) bool {
	t.scratch = moves
	return slices.ContainsFunc(moves, t.isLegal)
}

// keepLegal drops the illegal ones among the moves from start on.
func (t *Tuned) keepLegal(moves []game.Move, start int) []game.Move {
	p := t.now()
	king := p.king[p.toMove]
	if king == board.NoSquare || len(moves) == start {
		return moves
	}
	watched, checked := t.watched(king, p.toMove.Other()).With(king), t.InCheck(p.toMove)
	legal := moves[:start]
	for _, m := range moves[start:] {
		if !checked && !touched(m).Meets(watched) || t.isLegal(m) {
			legal = append(legal, m)
		}
	}
	return legal
}

// watched returns the squares on whose filling or emptying an attack by the side on sq depends.
func (t *Tuned) watched(sq board.Square, by board.Side) (squares board.Set) {
	p := t.now()
	for from := range p.men[by].Common(t.attackers[by][sq]).All() {
		if kind := p.At(from).Kind; kind != board.Pawn {
			squares = squares.Union(t.walks[kind].Watched(from, sq))
		}
	}
	return squares
}

func touched(m game.Move) board.Set {
	from, to, victim := squaresOf(m)
	return board.Set{}.With(from).With(to).With(victim)
}

func (p *position) occupiedAfter(m game.Move) board.Set {
	_, to, _ := squaresOf(m)
	return p.occupied().Minus(touched(m)).With(to)
}

func (t *Tuned) isLegal(m game.Move) bool {
	if m&castles != 0 {
		return !t.exposesKing(m)
	}
	p := t.now()
	king := p.king[p.toMove]
	if from, to, _ := squaresOf(m); from == king {
		king = to
	}
	return king == board.NoSquare || !t.othersAttack(m, king, p.toMove.Other())
}

// othersAttack reports whether, after m, sq is attacked by a unit of the side that m leaves in place.
func (t *Tuned) othersAttack(m game.Move, sq board.Square, by board.Side) bool {
	p := t.now()
	return t.attackedBy(p.men[by].Minus(touched(m)), by, sq, p.occupiedAfter(m))
}

func (t *Tuned) checksFromArrival(m game.Move, king board.Square) bool {
	p := t.now()
	from, to, _ := squaresOf(m)
	kind := promotionOf(m)
	if kind == board.NoKind {
		kind = p.At(from).Kind
	}
	if kind == board.Pawn {
		return t.pawnAttackers[p.toMove][king].Has(to)
	}
	return t.walks[kind].Attackers[king].Has(to) && t.walks[kind].Attacks(to, king, p.occupiedAfter(m))
}
