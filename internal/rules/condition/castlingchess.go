package condition

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

func init() {
	const rule = " that is at least three squares away on an open line: the king takes two steps towards it, " +
		"and it is put on the square between. " +
		"The king may not be in check or cross an attacked square. Earlier moves do not matter, " +
		"and there is no other castling."
	define(
		Definition{
			Names: Names{"CastlingChess", "RochadeSchach", "EchecsRoque"}, OneSided: true,
			About: "A king may castle along a rank, file or diagonal with any unit of either colour" + rule,
			Setup: func(r fairy.Rules, c Stated) error {
				if !c.with(idRokagogo) { // which narrows it
					castleAlongLines(r, false)
				}
				if len(c.All.Fairy) == 1 {
					declareCastlingAlongLines(r, false)
					r.DeclareUnsteady()
				}
				return nil
			},
		},
		Definition{
			Names: same("Rokagogo"), OneSided: true,
			About: "A king may castle along a rank or file with a rook of either colour" + rule,
			Setup: func(r fairy.Rules, c Stated) error {
				castleAlongLines(r, true)
				if len(c.All.Fairy) == 1 { // another condition may lend a king's walk, or a detour
					declareCastlingAlongLines(r, true)
				}
				return nil
			},
		},
		Definition{
			Names: Names{"ExchangeCastling", "PlatzwechselRochade", "EchangeRoque"}, OneSided: true,
			About: "Once in the game, even when in check, a king may change places with any unit of its " +
				"own side but a pawn. There is no other castling.",
			Setup: setUpExchangeCastling,
		})
}

// replaceCastling lets the units with a king's walk gain moves, and takes away orthodox castling.
func replaceCastling(r fairy.Rules, stage fairy.MoveStage, gain func(
	g *fairy.Game, side board.Side, from board.Square, moves []fairy.Move,
) []fairy.Move) {
	if r.Binds(board.White) && r.Binds(board.Black) {
		r.NoCastling = true
	} else {
		r.ForbidCastling(func(*fairy.Game, board.Side, fairy.Move) bool { return true })
	}
	r.Amend(stage, func(
		g *fairy.Game, side board.Side, from board.Square, kind board.Kind, moves []fairy.Move, _ int,
	) []fairy.Move {
		if kind == board.King && g.MayCastle() {
			return gain(g, side, from, moves)
		}
		return moves
	})
}

func castleAlongLines(r fairy.Rules, rooksOnly bool) {
	castling, lines := r.Manner(castleWithPartner), castlingLines(r.Geometry, !rooksOnly)
	replaceCastling(r, fairy.FairyCastling,
		func(g *fairy.Game, side board.Side, from board.Square, moves []fairy.Move) []fairy.Move {
			start := len(moves)
			for _, line := range lines[from] {
				i := slices.IndexFunc(line, g.Occupied().Has)
				if i < 2 || !g.Units().Has(line[i]) || rooksOnly && g.Unit(line[i]).Kind != board.Rook ||
					g.WouldBeInCheck(side, from, line[0]) {
					continue
				}
				moves = append(moves, fairy.Quiet(from, line[1]).In(castling))
			}
			if len(moves) > start && g.WouldBeInCheck(side, from, from) {
				return moves[:start]
			}
			return moves
		})
	r.Shorten(fairy.Shortcuts{Partner: castlingPartner})
	ruler := rulerOf(r.Geometry)
	r.Lengths[castling] = func(g *fairy.Game, _ board.Side, m fairy.Move) int {
		return ruler.squared(m.From(), m.To()) + ruler.squared(castlingPartner(g, m))
	}
}

func declareCastlingAlongLines(r fairy.Rules, rooksOnly bool) {
	lines := castlingLines(r.Geometry, !rooksOnly)
	r.DeclareLeaps(func(p fairy.Node) (arrivals board.Set) {
		for _, line := range lines[p.Square] {
			if p.Kind == board.King {
				arrivals = arrivals.With(line[1])
			}
		}
		return arrivals
	})
	r.DeclareEscorts(func(p fairy.Node) (arrivals board.Set) {
		for _, line := range lines[p.Square] {
			if p.Kind == board.Rook || !rooksOnly {
				arrivals = arrivals.Union(board.SetOf(line[1 : len(line)-1]...))
			}
		}
		return arrivals
	})
}

// castlingLines lists for each square the lines from it that have room for a castling.
func castlingLines(b board.Geometry, diagonals bool) [][][]board.Square {
	lines := make([][][]board.Square, b.Size())
	for from := range board.Square(b.Size()) {
		for i := range 9 {
			files, ranks := i%3-1, i/3-1
			if files == 0 && ranks == 0 || files*ranks != 0 && !diagonals {
				continue
			}
			var line []board.Square
			for sq := b.Step(from, files, ranks); sq != board.NoSquare; sq = b.Step(sq, files, ranks) {
				line = append(line, sq)
			}
			if len(line) > 2 {
				lines[from] = append(lines[from], line)
			}
		}
	}
	return lines
}

// castlingPartner returns where the partner of a castling along a line stands, and where it goes. It is no part
// of the move, as a castling that is threatened stays the same when the partner comes nearer.
func castlingPartner(g *fairy.Game, m fairy.Move) (from, to board.Square) {
	step := (m.To() - m.Start()) / 2
	if m.To() < m.Start() {
		step = -((m.Start() - m.To()) / 2)
	}
	for from = m.To() + step; from == m.From() || g.IsVacant(from); {
		from += step
	}
	return from, m.Start() + step
}

func castleWithPartner(g *fairy.Game) bool {
	m := g.Played.Move
	from, to := castlingPartner(g, m)
	if m.Start() != m.From() {
		g.Shift(m.From(), m.Start(), board.Transfer+"]")
	}
	g.Shift(m.Start(), m.To(), "{kind}{from}-{to}")
	g.Shift(from, to, "/{old}{from}-{to}")
	return true
}

func setUpExchangeCastling(r fairy.Rules, c Stated) error {
	used := r.Slots(2)
	exchange := r.Manner(func(g *fairy.Game) bool {
		g.Set(used+fairy.Slot(g.Played.Side), 1)
		g.Exchange(g.Played.From(), g.Played.To(), "{kind}{to}<->{oldkind}{from}")
		return true
	})
	r.Shorten(fairy.Shortcuts{Partner: exchangePartner})
	ruler := rulerOf(r.Geometry)
	r.Lengths[exchange] = func(_ *fairy.Game, _ board.Side, m fairy.Move) int {
		return 2 * ruler.squared(m.From(), m.To())
	}
	replaceCastling(r, fairy.ExtraMoves,
		func(g *fairy.Game, side board.Side, from board.Square, moves []fairy.Move) []fairy.Move {
			if g.Get(used+fairy.Slot(side)) != 0 {
				return moves
			}
			for to := range g.Men(side).Without(from).All() {
				if !piece.IsPawn(g.Unit(to).Kind) {
					moves = append(moves, fairy.Quiet(from, to).In(exchange))
				}
			}
			return moves
		})
	if len(c.All.Fairy) == 1 {
		declareExchangeCastling(r)
	}
	return excludes(r, c, "an exchange leaves no square empty", idHaanerChess)
}

func declareExchangeCastling(r fairy.Rules) {
	r.DeclareLeaps(func(p fairy.Node) (arrivals board.Set) {
		if p.Kind == board.King {
			return r.Everywhere()
		}
		return arrivals
	})
	r.DeclareEscorts(func(p fairy.Node) (arrivals board.Set) {
		if !piece.IsPawn(p.Kind) {
			return r.Everywhere()
		}
		return arrivals
	})
	r.DeclareUnsteady()
}
