package theme

import (
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// lettered reads phases such as "X? (A) aB cDE b!": a try with its threat, two variations, of which the second has a
// dual, and a refutation. The first move of set play is "set".
func lettered(text string) (c comparison) {
	moves := func(letters string) (all []*problem.Node) {
		for _, letter := range letters {
			all = append(all, problem.NewNode(problem.Step{Move: board.Move{To: board.Square(letter)}}, 1))
		}
		return all
	}
	for phase := range strings.SplitSeq(text, ";") {
		words := strings.Fields(phase)
		p := &Phase{Kind: SetPlay}
		if words[0] != "set" {
			p.Kind, p.First = map[byte]PhaseKind{'?': Try, '!': Solution}[words[0][1]], moves(words[0][:1])[0]
		}
		for _, word := range words[1:] {
			switch {
			case word[0] == '(':
				p.Threats = moves(strings.Trim(word, "()"))
			case word[1] == '!':
				p.Refutations = append(p.Refutations, moves(word[:1])...)
			default:
				defence := moves(word[:1])[0]
				defence.Next = moves(word[1:])
				p.Defences = append(p.Defences, defence)
			}
		}
		if p.Kind == Solution {
			c.solution = p
		} else {
			c.others = append(c.others, p)
		}
	}
	return c
}

func TestPatternsAndNearMisses(t *testing.T) {
	p, err := popeye.NewReader(strings.NewReader("Pieces White Ka1 Black Kh8 Stipulation #2")).Next()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		find   func(comparison) []excerpt
		shows  string
		misses []string
	}{
		{changedMates, "set aA bB; K! aC bD", []string{"set aA bB; K! aC bB", "set aA bB; K! aC bDB"}},
		{transferredMates, "set aA bB; K! cA dB", []string{"set aA bB; K! cA bB", "set aA bB cA dB; K! cA dB"}},
		{transferredMates, "set aA bB; K! aA bB cA dB", []string{"set aA bB; K! aA bB cA", "set aA bB; K! aB bA"}},
		{zagoruiko, "set aA bB; X? aC bD; K! aE bF", []string{"set aA bB; X? aC bD; K! aE bB"}},
		{rukhlis, "set aA bB; K! aC bD cA dB", []string{"set aA bB; K! aC bD cA", "set aA bB; K! aB bA"}},
		{reversal, "A? aB x!; B! aA", []string{"A? aB x!; B! bA", "A? aB x!; B! aAC"}},
		{leGrand, "X? (A) aB x!; K! (B) aA", []string{"X? (A) aB x!; K! (B) bA", "X? (AC) aB x!; K! (B) aA"}},
		{pseudoLeGrand, "X? (A) aB x!; K! (B) bA", []string{"X? (A) aB x!; K! (B) aA"}},
		{dombrovskis, "X? (A) a!; Y? (B) b!; K! aA bB", []string{"X? (A) a!; Y? (B) b!; K! aB bA", "X? (A) a!; K! aA"}},
		{vladimirov, "A? a!; B? b!; K! aA bB", []string{"A? a!; B? b!; K! aB bA", "A? a! c!; B? b!; K! aA bB"}},
		{banny, "A? a!; B? b!; K! aB bA", []string{"A? a!; B? b!; K! aA bB"}},
		{barnes, "X? (AB) x!; Y? (A) y!; K! (B)", []string{"X? (AB) x!; Y? (A) y!; K! (A)"}},
		{rudenko, "X? (AB) x!; K! aA bB", []string{"X? (AB) x!; K! aAB bB", "X? (A) x!; K! aA bB"}},
	} {
		for i, text := range append([]string{c.shows}, c.misses...) {
			phases := lettered(text)
			phases.stipulation = p.Stipulation
			if isFound := c.find(phases) != nil; isFound != (i == 0) {
				t.Errorf("the theme of %q is found in %q: %v", c.shows, text, isFound)
			}
		}
	}
}
