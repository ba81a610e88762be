package legality

import (
	"math/rand/v2"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/bitboard"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/rules/scatter"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
)

func TestCagesAreFoundAmongFreeUnits(t *testing.T) {
	c := newCages(unmove.ArraysNumbered(board.OrthodoxArray))
	for text, want := range map[string]bool{
		// Black's king can go to and fro for ever, and gets out only by h3.
		"8/8/1n5N/4K3/8/8/PPPPPP2/k7 w":  false,
		"8/8/1n5N/4K3/8/8/PPPPPPPP/k7 w": true,
		// The bishop can only have been promoted, by a pawn from b2.
		"4k3/8/1n5N/4K3/8/8/P1P5/1b6 w": false,
		"4k3/8/1n5N/4K3/8/8/PPP5/1b6 w": true,
	} {
		s, err := fen.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if p, _ := unmove.PositionOf(s); (c.find(&p) != 0) != want {
			t.Errorf("%s: the cage is %x", text, c.find(&p))
		}
	}
}

// isPartOf reports whether a position has all the units of the group.
func (g *group) isPartOf(p *unmove.Position) bool {
	part := group{Position: *p}
	part.keep(g.Occupied())
	return part.Units == g.Units && g.Unmoved&^p.Unmoved == 0
}

// All proofs of cages rest on this: whatever is left outside, each real unmove is one of the group too.
func TestAGroupFollowsEveryUnmove(t *testing.T) {
	random := rand.New(rand.NewPCG(scatter.Seed(), 3))
	followed := 0
	for range scatter.Count(3000) {
		arrays := unmove.ArraysNumbered(random.IntN(board.Arrays), random.IntN(board.Arrays))
		p, ok := unmove.PositionOf(scatter.Setup(random, 8))
		if !ok {
			continue
		}
		p.Unmoved = 0
		g := group{unmove.Position{Units: p.Units}, [2]int8{plenty, plenty}}
		g.keep(random.Uint64() | random.Uint64())
		groups := []group{g}
		newCages(arrays).retract(&g, func(before group) { groups = append(groups, before) })
		for _, u := range p.Unmoves(arrays, nil) {
			before, found := p.Before(u), false
			if CensusOf(&arrays[0]).Fault(&before) != (Fault{}) {
				continue
			}
			for i := range groups {
				found = found || groups[i].isPartOf(&before)
			}
			if !found {
				t.Fatalf("the group %+v does not follow %+v in %+v", g, u, p)
			}
			if g.Occupied()&bitboard.Of(u.To) != 0 {
				followed++
			}
		}
	}
	if followed < 10_000 {
		t.Errorf("only %d unmoves were followed", followed)
	}
}
