package fairy_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
)

func begin(t *testing.T, s *board.Setup) *fairy.Game {
	b := fairy.NewRuleSet(s)
	if err := condition.Write(b, problem.Conditions{}); err != nil {
		t.Fatal(err)
	}
	return b.Begin()
}

func describe(g game.Game, moves []game.Move) (described []board.Move) {
	for _, m := range moves {
		g.Play(m)
		described = append(described, g.Last())
		g.Undo()
	}
	return described
}

func TestMovesOfEveryWalk(t *testing.T) {
	text, err := os.ReadFile("testdata/moves.txt")
	if err != nil {
		t.Fatal(err)
	}
	tested := map[board.Kind]bool{}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		pieces, want, _ := strings.Cut(line, ":")
		p, err := popeye.NewReader(strings.NewReader("Stipulation ~1\nPieces " + pieces)).Next()
		if err != nil {
			t.Fatal(err)
		}
		g := begin(t, &board.Setup{Diagram: p.Diagram})
		var got []string
		for _, m := range describe(g, g.Moves(nil)) {
			tested[m.Piece.Kind] = true
			got = append(got, strings.TrimPrefix(popeye.NotationOf(p, problem.English).Move(&m),
				strings.Fields(pieces)[1]))
		}
		slices.Sort(got)
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s\n got %v\nwant%s", pieces, got, want)
		}
	}
	for kind := board.FirstFairy; kind < piece.Kinds; kind++ {
		if !tested[kind] && piece.IsPromotee(kind) {
			t.Errorf("no move of the %s is tested", piece.Name(kind))
		}
	}
}

func diagramOf(g game.Game) board.Diagram {
	d := board.Diagram{Geometry: g.Geometry()}
	for sq := range board.Square(d.Size()) {
		d.Put(sq, g.At(sq))
	}
	return d
}

// randomSetup scatters units of a kind. A royal kind takes the places of the kings.
func randomSetup(rng *rand.Rand, kind board.Kind) *board.Setup {
	if !piece.IsKing(kind) {
		return scatter.Fairy(rng, 8, kind)
	}
	s := scatter.Fairy(rng, 8, board.Queen)
	for sq, unit := range s.Units() {
		if unit.Kind == board.King {
			s.Put(sq, board.Piece{Side: unit.Side, Kind: kind})
		}
	}
	return s
}

// Checks are looked up from the king's square, and moves from the unit's: the two must agree.
func TestRandomPlayOfEveryWalk(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 1))
	checks := 0
	for kind := board.FirstFairy; kind < piece.Kinds; kind++ {
		for range scatter.Count(5) {
			g := begin(t, randomSetup(rng, kind))
			for range 20 {
				before, key, moves := diagramOf(g), g.Key(), g.PseudoLegalMoves(nil)
				described := describe(g, moves)
				if diagramOf(g) != before || g.Key() != key {
					t.Fatalf("undo does not restore %s", scatter.Pieces(g.Geometry(), g.At))
				}
				takesKing := slices.ContainsFunc(described, func(m board.Move) bool {
					return piece.IsKing(m.Captured.Kind)
				})
				if takesKing != g.InCheck(g.ToMove().Other()) {
					t.Fatalf("%s to move in %s: a move takes the king is %v, unlike InCheck", g.ToMove(),
						scatter.Pieces(g.Geometry(), g.At), takesKing)
				}
				if takesKing {
					checks++
				}
				if takesKing || len(moves) == 0 {
					break
				}
				g.Play(moves[rng.IntN(len(moves))])
			}
		}
	}
	if checks == 0 {
		t.Error("no king was in check")
	}
}

func TestLettersNameOneKind(t *testing.T) {
	for _, lang := range []problem.Language{problem.English, problem.German, problem.French} {
		for kind := board.FirstFairy; kind < piece.Kinds; kind++ {
			if got := piece.Called(lang, strings.ToLower(piece.Letters(lang, kind))); got != kind {
				t.Errorf("%s stands for the %s and the %s", piece.Letters(lang, kind), piece.Name(got),
					piece.Name(kind))
			}
		}
	}
}

// Tasks are numbered by the order of the moves, so the sets must keep that too.
func TestLegalSetsOfEveryWalk(t *testing.T) {
	rng := rand.New(rand.NewPCG(scatter.Seed(), 2))
	for kind := board.FirstFairy; kind < piece.Kinds; kind++ {
		for range scatter.Count(5) {
			s := randomSetup(rng, kind)
			plain, tuned := begin(t, s), fairy.Tune(begin(t, s))
			for range 20 {
				var inOrder []game.Move
				side := tuned.ToMove()
				for _, m := range tuned.SideMoves(side, nil) {
					tuned.Try(side, m, func() bool {
						if tuned.IsSound() {
							inOrder = append(inOrder, game.Move(tuned.Played.Move))
						}
						return false
					})
				}
				moves := plain.Moves(nil)
				if !slices.Equal(tuned.Moves(nil), inOrder) || tuned.CountMoves() != len(moves) {
					t.Fatalf("%s to move in %s: the sets give other moves", side,
						scatter.Pieces(plain.Geometry(), plain.At))
				}
				if len(moves) == 0 {
					break
				}
				m := moves[rng.IntN(len(moves))]
				plain.Play(m)
				tuned.Play(m)
			}
		}
	}
}
