package variant

func init() {
	edges, corners := bothWays(offset{1, 0}, offset{0, 1}, offset{1, 1}), bothWays(offset{1, -1}, offset{1, 2},
		offset{2, 1})
	hex := grid(squareGrid)
	define(Definition{
		Name: "strozewski", Title: "Strozewski's Hexagonal Chess", Surface: TiltedHexagons, Even: true,
		About: "Casimir Strozewski, 1977. The hexagons are tilted so that their centres form 9 files and ranks. " +
			"The rook slides along a file, a rank or " +
			"the diagonal that rises to the right. The bishop slides along the other diagonal, " +
			"or by steps of (1,2) or (2,1) and their opposites. " +
			"The queen does both. King, knight and pawn move as on squares.",
		Defaults: []string{
			"The board and the array are inferred, as the diagram is lost.",
			"A pawn has the double step, captures en passant and promotes on the far rank. There is no castling, " +
				"and stalemate draws.",
		},
		Start: "rnbkbqbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQBKBNR w - -",
		HowMenMove: map[string]string{
			"Q": "It slides as this game's rook or bishop.",
			"R": "It slides along a file, a rank or the diagonal that rises to the right.",
			"B": "It slides along the diagonal that rises to the left, or by repeated steps of one file right and " +
				"two ranks up, or of two files right and one rank up, or the opposite of either.",
		},
		Men: []Man{king, queen.walking(hex.slide(edges, corners)), rook.walking(hex.slide(edges)),
			bishop.walking(hex.slide(corners)), knight, pawn},
		Setup: func(p *Preset) error {
			p.NoCastling, p.Opening.Travel = true, &Travel{}
			return nil
		},
	})
}
