package solve_test

import (
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/orthodox"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// randomPositions visits those of random games. Half of the games leave nearly all captures to pawns, which makes
// their count tight.
func randomPositions(games int, visit func(*board.Setup)) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range games {
		start := board.Start(518)
		g, _ := orthodox.New(start)
		s := board.Setup{Castling: start.Castling}
		for range 150 {
			moves := g.Moves(nil)
			if len(moves) == 0 {
				break
			}
			described := game.Describe(g, moves)
			pick := random.IntN(len(moves))
			for tries := 0; i%2 == 0 && tries < 20; tries++ {
				if m := &described[pick]; m.Piece.Kind == board.Pawn || !m.IsCapture() && tries > 0 {
					break
				}
				pick = random.IntN(len(moves))
			}
			g.Play(moves[pick])
			s.Diagram, s.ToMove = game.DiagramOf(g), g.ToMove()
			s.Castling.Revoke(s.Geometry, described[pick].From)
			s.Castling.Revoke(s.Geometry, described[pick].To)
			visit(&s)
		}
	}
}

func TestNoPositionOfAGameHasAFault(t *testing.T) {
	randomPositions(30, func(s *board.Setup) {
		if fault := solve.FaultOf(t.Context(), &s.Diagram, problem.Conditions{}, s.ToMove, 3); fault != "" {
			t.Errorf("%v: %s", maps.Collect(s.Units()), fault)
		}
	})
}

func TestFaultsOfPawnStructure(t *testing.T) {
	for name, text := range map[string]string{
		"a bishop behind its pawn":            "4k3/8/8/8/8/8/1P6/B3K3 w",
		"a bishop taken on the other colour":  "rn1qkbnr/p1pppppp/1p6/8/8/2P5/P1PPPPPP/RNBQKBNR w",
		"a pawn taken where it could not get": "rnbqkbnr/ppppppp1/8/8/8/2P5/P1PPPPPP/RNBQKBNR w",
	} {
		s, err := fen.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		fault := solve.FaultOf(t.Context(), &s.Diagram, problem.Conditions{}, s.ToMove, 1)
		if !strings.HasPrefix(fault, "pawn structure") {
			t.Errorf("%s: the fault is %q", name, fault)
		}
	}
}

func TestAConditionKeepsTheReasonsThatItPreserves(t *testing.T) {
	const (
		wrongColour = "rnbqk1nr/pppp1ppp/4p3/8/8/1P6/1PPPPPPP/RNBQKBNR w"
		kingInside  = "8/8/1n5N/4K3/8/8/PPPPPPPP/k7 w"
		// The king has come from a7, where the pawn on b6 cannot have checked it.
		deadEnd = "k1K5/8/PP6/PPP5/8/8/8/8 w"
	)
	for _, c := range []struct{ fen, condition, want string }{
		{wrongColour, "Madrasi", "pawn structure"},
		{kingInside, "Maximummer", "deduction"},
		{kingInside, "Madrasi", ""},
		{deadEnd, "Circe", "no retraction"},
	} {
		s, err := fen.Parse(c.fen)
		conditions, refusal := popeye.ParseConditions(c.condition)
		if err != nil || refusal != nil {
			t.Fatal(err, refusal)
		}
		fault := solve.FaultOf(t.Context(), &s.Diagram, conditions, s.ToMove, 0)
		if reason, _, _ := strings.Cut(fault, ":"); reason != c.want {
			t.Errorf("%s under %s: the fault is %q", c.fen, c.condition, fault)
		}
	}
}

func BenchmarkFaultOf(b *testing.B) {
	var all []board.Setup
	randomPositions(20, func(s *board.Setup) { all = append(all, *s) })
	for i := 0; b.Loop(); i++ {
		s := &all[i%len(all)]
		solve.FaultOf(b.Context(), &s.Diagram, problem.Conditions{}, s.ToMove, 3)
	}
}

func TestNoRightOfAGameIsDisproved(t *testing.T) {
	randomPositions(6, func(s *board.Setup) {
		if found, err := solve.Legal(t.Context(), s, problem.Conditions{}, 5, 0); err != nil || found.Fault != "" {
			t.Errorf("%v, %v: %s, %v", maps.Collect(s.Units()), s.Castling, found.Fault, err)
		}
	})
}
