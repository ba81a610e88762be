package variant

import (
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	d := Definition{
		Name: "quantum", Title: "Quantum Chess",
		About: "Douglas A. Engel, 1968. The players choose the board, and an equation for each kind of man. " +
			"Each side has one unit piece, which moves as a king, and taking it wins.",
		Defaults: []string{
			"An equation is a condition on a move's whole numbers dx and dy, " +
				"which count to the mover's right and forward. " +
				"It may use + - * / %, abs(), == != < <= > >=, && || ! and brackets.",
			"A man leaps to any square that meets its equation and holds no friend. There is no check, " +
				"castling or promotion. A player without a move draws.",
			"Engel's own equations are lost. The array and the usual equations are kelpie's.",
		},
		Start: "dabckbad/pppppppp/8/8/8/8/PPPPPPPP/DABCKBAD w", AnyBoard: true, Checkless: true,
		Men:   []Man{{Letter: "K", Name: "unit piece", Kind: board.King, Value: 300, Move: kingMove}},
		Setup: setUpQuantum,
	}
	for _, m := range [][3]string{
		{"A", "dx*dx+dy*dy==5", "as a knight"},
		{"B", "dx*dx==dy*dy&&dx*dx<=4", "one or two squares diagonally"},
		{"C", "dx*dx+dy*dy<=5", "as a king or a knight, or two squares along a rank or file"},
		{"D", "dx*dy==0&&abs(dx+dy)<=2", "one or two squares along a rank or file"},
		{"P", "dy==1&&abs(dx)<=1", "one square forward, straight or diagonally"},
	} {
		move := "It leaps as its equation allows. By the usual one it goes " + m[2] + "."
		d.Men = append(d.Men, Man{Letter: m[0], Name: "man " + m[0], Value: 300, Move: move})
		d.Options = append(d.Options, Option{
			Name: strings.ToLower(m[0]), Values: []string{m[1]}, About: "The equation of the man " + m[0] + ".",
		})
	}
	define(d)
}

func setUpQuantum(p *Preset) error {
	p.Commoners, p.KingsMayFall, p.NoCastling, p.Walks = true, true, true, walks{}
	for _, m := range p.Opening.Men[1:] {
		name := strings.ToLower(m.Letter)
		steps, err := solutionsOf(p.Option()[name], p.Geometry)
		if err != nil {
			return fmt.Errorf("the equation of the option %s %w", name, err)
		}
		leaps := grid(squareGrid).leap(steps)
		p.Walks[m.Kind] = [2]*piece.Table{p.Draw(board.White, leaps), p.Draw(board.Black, leaps)}
	}
	for side := board.White; side <= board.Black; side++ {
		if n := len(p.Start.Find(board.Piece{Side: side, Kind: board.King})); n > 1 {
			return fmt.Errorf("%s has %d unit pieces, not one", side, n)
		}
	}
	p.EndWhen(func(g *fairy.Game) (game.Result, bool) {
		for _, side := range [...]board.Side{g.ToMove(), g.ToMove().Other()} {
			if g.OfKind(g.Men(side), board.King).IsEmpty() {
				return game.Result{Winner: side.Other(), Reason: "unit piece taken"}, true
			}
		}
		return game.Result{}, false
	})
	return nil
}
