package variant

import (
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/fairy/condition"
	"github.com/kelpie-chess/kelpie/internal/fairy/walk"
	"github.com/kelpie-chess/kelpie/internal/game"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

// Preset is a chess game about to begin. Its rules are written as those of a condition are.
type Preset struct {
	fairy.Rules
	Opening *Opening
}

// Option returns the values of the options.
func (p *Preset) Option() Options { return p.Opening.Position.Options }

// Kinds returns the kinds with these letters.
func (p *Preset) Kinds(letters string) (kinds []board.Kind) {
	for _, letter := range letters {
		kinds = append(kinds, p.Opening.Kind(string(letter)))
	}
	return kinds
}

// Spells is Clerk.Spell.
func (p *Preset) Spells(spell func(g *fairy.Game, usual string) string) {
	p.Opening.Spell = func(g game.Game, usual string) string { return spell(fairy.Within(g), usual) }
}

// Records adds to Clerk.Record.
func (p *Preset) Records(record func(*fairy.Game, *Position)) {
	before := p.Opening.Record
	p.Opening.Record = func(g game.Game, now *Position) {
		before(g, now)
		record(fairy.Within(g), now)
	}
}

// Explains is Clerk.Forbids.
func (p *Preset) Explains(rule func(g *fairy.Game, from, to board.Square) string) {
	p.Opening.Forbids = func(g game.Game, from, to board.Square) string { return rule(fairy.Within(g), from, to) }
}

// Book writes the rules of a chess game for play from its position.
func (o *Opening) Book() (*fairy.Book, error) {
	p := &Preset{fairy.NewBook(&o.Position.Setup).Both(), o}
	o.Record = func(g game.Game, now *Position) { now.Castling, now.EnPassant = fairy.Within(g).Rights() }
	var conditions problem.Conditions
	for _, name := range o.Conditions {
		conditions.Fairy = append(conditions.Fairy, problem.Condition{Name: name})
	}
	if err := condition.Write(p.Book, conditions); err != nil {
		return nil, err
	}
	if o.Setup != nil {
		p.Solo = false
		if err := p.Enter(o.Title, func() error { return o.Setup(p) }); err != nil {
			return nil, err
		}
	}
	p.Walks = o.tablesOn(p.Board)
	for _, m := range o.Men {
		p.Introduce(m.Kind)
	}
	for side := board.White; side <= board.Black; side++ {
		if p.NoCastling && p.Start.Castling.King[side] {
			return nil, fmt.Errorf("%s has no castling", o.Title)
		}
		if n := len(o.Position.Find(board.Piece{Side: side, Kind: board.King})); !p.Commoners && (n > 1 || n == 0 && !p.KingsMayLack) {
			return nil, fmt.Errorf("%s has %d kings, not one", side, n)
		}
	}
	return p.Book, nil
}

func openChess(o *Opening) (game.Game, error) {
	b, err := o.Book()
	if err != nil {
		return nil, err
	}
	g := b.Begin()
	if !b.MayStartInCheck && g.InCheck(g.ToMove().Other()) {
		return nil, fmt.Errorf("%s is to move and can capture the king", g.ToMove())
	}
	if o.Plain {
		return g, nil
	}
	return fairy.Tune(g), nil
}

type walks = map[board.Kind][2]*walk.Table

// tablesOn compiles the walks of the men once for each board.
func (d *Definition) tablesOn(b walk.Board) walks {
	if known, ok := d.tables.Load(b); ok {
		return known.(walks)
	}
	all := walks{}
	for _, m := range d.Men {
		if m.Walk != nil {
			all[m.Kind] = [2]*walk.Table{b.Draw(board.White, m.Walk), b.Draw(board.Black, m.Walk)}
		}
	}
	d.tables.Store(b, all)
	return all
}
