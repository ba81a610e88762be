package retro_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro"
	"github.com/kelpie-chess/kelpie/internal/search/transposition"
)

// scatterRetro returns a position in which castling and en passant are often near, forwards or backwards.
// It is Chess960 with a random array, or orthodox chess.
func scatterRetro(rng *rand.Rand, others int) (*board.Setup, problem.Conditions, int) {
	array, conditions := board.OrthodoxArray, problem.Conditions{}
	if rng.IntN(3) == 0 {
		array = rng.IntN(board.Arrays)
		conditions = problem.Conditions{Chess960: true, Array: &array}
	}
	d, homes := &board.Diagram{Geometry: board.Orthodox}, board.Start(array).Castling
	put := func(side board.Side, kind board.Kind, file, rank int) {
		if sq := d.Square(file, rank^7*int(side)); d.At(sq).IsEmpty() {
			d.Put(sq, board.Piece{Side: side, Kind: kind})
		}
	}
	for side := board.White; side <= board.Black; side++ {
		wing := board.Wing(rng.IntN(2))
		king, rook := homes.KingFile[side], homes.RookFiles[side][wing]
		if rng.IntN(2) == 0 {
			king, rook = d.CastlingTargets(wing)
		}
		put(side, board.King, king, 0)
		if rng.IntN(3) > 0 {
			put(side, board.Rook, rook, 0)
		}
	}
	for range others {
		side, file := board.Side(rng.IntN(2)), rng.IntN(7)
		switch rng.IntN(3) {
		case 0:
			put(side, board.Pawn, file, 3)
			put(side.Other(), board.Pawn, file+1, 4)
		case 1:
			put(side, board.Pawn, file, 5)
		default:
			put(side, board.Knight+board.Kind(rng.IntN(4)), file, rng.IntN(8))
		}
	}
	return compile.SetupOf(d, conditions, new(problem.Options), board.Black), conditions, array
}

func generalGame(t *testing.T, s *board.Setup, c problem.Conditions) *fairy.Game {
	t.Helper()
	rules, err := compile.GameRules(c).RuleSet(s)
	if err != nil {
		t.Fatal(err)
	}
	g := rules.Begin()
	fairy.Tune(g)
	return g
}

// Each walk goes back several moves, and prefers those that demand something of the position before.
func TestBitboardUnmovesEqualTheGeneralOnes(t *testing.T) {
	rng, castlings, enPassant := rand.New(rand.NewPCG(scatter.Seed(), 20)), 0, 0
	name := func(m board.Move) string {
		return fmt.Sprint(m.Piece.Kind, m.From, m.To, m.Promotion, m.Captured.Kind, m.IsEnPassant(), m.Castles)
	}
	for range scatter.Count(60) {
		s, conditions, array := scatterRetro(rng, 6)
		g := generalGame(t, s, conditions)
		past, err := g.Past(&board.Start(array).Diagram)
		if err != nil {
			t.Fatal(err)
		}
		g.Unplay()
		p, _ := unmove.PositionOf(&board.Setup{Diagram: s.Diagram, ToMove: s.ToMove})
		later := new(fairy.RetroConstraints)
		for range 8 {
			general := map[string]fairy.Unmove{}
			g.Unmoves(past, later, func(u fairy.Unmove) bool {
				g.Retract(&u)
				g.Replay(&u)
				general[name(g.Last())] = u
				g.Undo()
				g.Undo()
				return true
			})
			all, side := p.Unmoves(unmove.ArraysNumbered(array), nil), p.ToMove.Other()
			if len(all) != len(general) || slices.ContainsFunc(all, func(u unmove.Unmove) bool {
				return general[name(u.Move(side))].Move == 0
			}) {
				t.Fatalf("array %d, %s: %+v are not %v", array, scatter.Pieces(s.Geometry, g.At), all, general)
			}
			if len(all) == 0 {
				break
			}
			u := all[rng.IntN(len(all))]
			if i := slices.IndexFunc(all, func(u unmove.Unmove) bool { return u.Castles || u.EnPassant }); i >= 0 {
				u = all[i]
			}
			if u.Castles {
				castlings++
			} else if u.EnPassant {
				enPassant++
			}
			same := general[name(u.Move(side))]
			g.Retract(&same)
			p, later = p.Before(u), &same.Before
		}
	}
	if min(castlings, enPassant) == 0 {
		t.Errorf("only %d castlings and %d captures en passant", castlings, enPassant)
	}
}

func TestBitboardRetractorsEqualTheGeneralOnes(t *testing.T) {
	rng, keys := rand.New(rand.NewPCG(scatter.Seed(), 21)), 0
	stipulations := []string{
		"-2 & #1", "-1 & 001", "-1 & ep1", "-2 & ep1", "-1 & h001", "-1 & x1", "-2 & 001", "-1 & #2",
	}
	for i := range scatter.Count(32) {
		s, conditions, array := scatterRetro(rng, 2)
		stipulation := stipulations[i%len(stipulations)]
		p, err := popeye.NewReader(strings.NewReader("Pieces White Kc1 Black Ka1 Stipulation " + stipulation)).Next()
		if err != nil {
			t.Fatal(err)
		}
		r := retro.Retractor{
			Type: retro.Defensive[rng.IntN(4)], Length: p.Stipulation.Retraction.Length, Forward: p.Stipulation.Play,
			Starter: p.Stipulation.Starter, Depth: 1 + rng.IntN(2), Threads: 1, Options: &problem.Options{
				NoForwardDefence: rng.IntN(2) == 0, MaxRetractions: 30 * rng.IntN(2), MaxSolutions: 4,
			},
		}
		var shown [2][]problem.Event
		for j, arrays := range []unmove.Arrays{nil, unmove.ArraysNumbered(array)} {
			r.Examiner, err = retro.NewExaminer(generalGame(t, s, conditions), &board.Start(array).Diagram)
			if err != nil {
				t.Fatal(err)
			}
			r.Arrays, r.Table = arrays, transposition.New(1<<24)
			r.Emit = func(event problem.Event) { shown[j] = append(shown[j], event) }
			keys += r.Run(t.Context()).Solutions
		}
		if !reflect.DeepEqual(shown[0], shown[1]) {
			t.Fatalf("%s %s, array %d, %s, depth %d, %+v: %v, not %v", r.Type, stipulation, array,
				scatter.Pieces(s.Geometry, s.At), r.Depth, r.Options, shown[1], shown[0])
		}
	}
	if keys == 0 {
		t.Error("no retractor had a key")
	}
}
