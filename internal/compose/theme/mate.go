package theme

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// The themes of the final position.
const (
	ModelMate = "model-mate"
	IdealMate = "ideal-mate"
)

func init() { define(Theme{Name: IdealMate}, Theme{Name: ModelMate, InTwin: modelMates}) }

func (l *Line) endsInMate() bool { return l.end.InCheck(l.end.ToMove()) && !l.end.CanMove() }

// matePosition is a mate or stalemate, in the general engine.
type matePosition struct {
	*fairy.Game
	mated board.Side
	king  board.Square
	// used holds the units that take part.
	used board.Set
}

// finale returns the mate or stalemate in which a line ends, or nil.
func (l *Line) finale() *matePosition {
	g := l.end
	if g.CanMove() {
		return nil
	}
	p := &matePosition{Game: engineOf(g), mated: g.ToMove()}
	if p.king = p.King(p.mated); p.king == board.NoSquare {
		return nil
	}
	return p
}

// modelMates notes the model mates, and as ideal those in which every unit on the board takes part. A mate that
// several defences allow is given once.
func modelMates(f *Finder, t *Twin) {
	type mate struct {
		move route
		used board.Set
	}
	seen := map[mate]bool{}
	for _, l := range thematicLines(t) {
		p := l.finale()
		if p == nil || !l.endsInMate() || !p.isModel() {
			continue
		}
		this := mate{routeOf(l.last()), p.used}
		if seen[this] && l.isContested() {
			continue
		}
		seen[this] = true
		f.Add(ModelMate, "%s", f.spellLines(l))
		if p.Units().Minus(p.used).IsEmpty() {
			f.Add(IdealMate, "%s", f.spellLines(l))
		}
	}
}

// isModel reports whether each square of the king's field is denied once, and all the mating side's officers take part.
func (p *matePosition) isModel() bool {
	if !p.isPure() {
		return false
	}
	for sq := range p.Men(p.mated.Other()).Minus(p.used).All() {
		if isOfficer(p.Unit(sq).Kind) {
			return false
		}
	}
	return true
}

// field returns the squares next to the king. For any other royal unit it is those that it can reach.
func (p *matePosition) field() (field board.Set) {
	if kind := p.Unit(p.king).Kind; piece.IsKing(kind) {
		return p.Table(p.mated, kind).Fans[p.king].Span.Common(p.Vacant().Union(p.Units()))
	}
	for _, m := range p.SideMoves(p.mated, nil) {
		if m.From() == p.king {
			field = field.With(m.To())
		}
	}
	return field
}

func (p *matePosition) isBlocked(sq board.Square) bool {
	return p.Unit(sq).Side == p.mated && !p.Unit(sq).IsEmpty()
}

// guards returns those of a square, were the king there and some units gone.
func (p *matePosition) guards(sq board.Square, gone board.Set) board.Set {
	king := p.Unit(p.king)
	p.SupposeAway(gone.With(p.king))
	defer p.Undo()
	p.Put(sq, king)
	return p.Observers(p.mated.Other(), sq, fairy.Check)
}

// parriers returns the defenders, other than the king, whose moves would lift a check were it not for the other units
// that then give one.
func (p *matePosition) parriers(checker board.Square) (found board.Set) {
	for _, m := range p.SideMoves(p.mated, nil) {
		if m.From() != p.king && p.Try(p.mated, m, func() bool {
			return !p.Observers(p.mated.Other(), p.king, fairy.Check).Has(checker)
		}) {
			found = found.With(m.From())
		}
	}
	return found
}

// isPure allows a double check if each check alone could be parried, and a guard through a blocker whose pin is needed.
func (p *matePosition) isPure() bool {
	checkers := p.guards(p.king, board.Set{})
	p.used = checkers.With(p.king)
	pinners := map[board.Square]board.Set{}
	for checker := range checkers.All() {
		parriers := p.parriers(checker)
		if checkers.Count() > 1 && parriers.IsEmpty() {
			return false
		}
		for sq := range parriers.All() {
			if pinners[sq] = p.guards(p.king, board.SetOf(sq)).Minus(checkers); !pinners[sq].IsEmpty() {
				p.used = p.used.Union(pinners[sq]).With(sq)
			}
		}
	}
	for sq := range p.field().All() {
		guards, denials := p.guards(sq, board.Set{}), 0
		if p.isBlocked(sq) {
			guards, denials, p.used = guards.Minus(pinners[sq]), 1, p.used.With(sq)
		}
		p.used = p.used.Union(guards)
		if denials+guards.Count() != 1 {
			return false
		}
	}
	p.addHurdles(checkers)
	return true
}

// addHurdles counts a unit as used if a check needs it, as that of a hopper does.
func (p *matePosition) addHurdles(checkers board.Set) {
	for sq := range p.Units().Minus(p.used).All() {
		if !checkers.Minus(p.guards(p.king, board.SetOf(sq))).IsEmpty() {
			p.used = p.used.With(sq)
		}
	}
}
