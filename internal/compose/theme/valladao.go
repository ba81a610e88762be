package theme

import (
	"cmp"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// Valladao is shown by castling, a capture en passant and a promotion, in any lines and twins.
const Valladao = "valladao"

func init() { define(Theme{Name: Valladao, InProblem: valladao}) }

func valladao(f *Finder, twins []*Twin) {
	var castling, enPassant, promotion *problem.Node
	for _, l := range thematicLines(twins...) {
		for _, m := range l.Moves {
			if m.Castles {
				castling = cmp.Or(castling, m)
			}
			if m.IsCapture() && m.CapturedOn != m.To && !m.Overruns && piece.IsPawn(m.Piece.Kind) {
				enPassant = cmp.Or(enPassant, m)
			}
		}
		for _, c := range l.careers.all {
			promotion = cmp.Or(promotion, c.promotion)
		}
	}
	if castling != nil && enPassant != nil && promotion != nil {
		f.Add(Valladao, "%s", f.list(castling, enPassant, promotion))
	}
}
