package condition

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/lazy"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Names: same("BGL"),
		About: "The lengths of all moves may not add up to more than a limit, " +
			"and a unit checks only if enough is left to capture the king. " +
			"Two numbers give White's and Black's limits, and one gives a limit that they share. A dash is no limit. " +
			"Each move is measured between the centres of its squares, to two decimals; " +
			"castling counts as the king's move. What is left is written after the move. " +
			"A move by a detour, as in Mars Circe, costs only its walk, " +
			"but the whole distance must be within the limit too.",
		Takes: readLimits, Examples: []string{"12.5", "- 4.24", "7 9"}, Setup: setUpBGL,
		Caption: func(c Stated, t Text) []string { return []string{t.Word(c.Name) + " " + spellLimits(limitsOf(c))} },
	})
}

// Lengths are counted in hundredths of a square.
const noLimit = -1

var limitPattern = lazy.Regexp(`^(\d{0,7})(?:\.(\d{0,2}))?$`)

func readLimits(in Input, a *problem.Arguments) error {
	for word := in.Peek(); len(a.Numbers) < 2 && word != "" && strings.Contains("0123456789.-",
		word[:1]); word = in.Peek() {
		limit := noLimit
		if parts := limitPattern().FindStringSubmatch(word); parts != nil {
			limit, _ = strconv.Atoi(parts[1] + (parts[2] + "00")[:2])
		} else if word != "-" {
			return errors.New("needs a dash or a length with at most two decimals, not " + word)
		}
		in.Skip()
		a.Numbers = append(a.Numbers, limit)
	}
	return nil
}

func limitsOf(c Stated) []int {
	if c.Numbers == nil {
		return []int{noLimit, noLimit}
	}
	return c.Numbers
}

func spellLimits(limits []int) string {
	words := make([]string, len(limits))
	for i, limit := range limits {
		words[i] = "-"
		if limit != noLimit {
			words[i] = strconv.FormatFloat(float64(limit)/100, 'f', -1, 64)
		}
	}
	return strings.Join(words, "/")
}

func setUpBGL(r fairy.Rules, c Stated) error {
	limits, ruler := limitsOf(c), rulerOf(r.Geometry)
	spent, roots := r.Slots(len(limits)), make([]int, r.Files*r.Files+r.Ranks*r.Ranks)
	for n := range roots {
		roots[n] = int(math.Round(100 * math.Sqrt(float64(n))))
	}
	length := func(from, to board.Square) uint64 { return uint64(roots[ruler.squared(from, to)]) }
	remainder := func(g *fairy.Game) board.Notation {
		left := make([]int, len(limits))
		for i, limit := range limits {
			left[i] = limit - int(g.Get(spent+fairy.Slot(i)))
		}
		return board.Notation("] (" + spellLimits(left) + ")")
	}
	for side := board.White; side <= board.Black; side++ {
		account := int(side) % len(limits)
		if limits[account] == noLimit {
			continue
		}
		limit, slot := uint64(limits[account]), spent+fairy.Slot(account)
		r.For(side).Bar(fairy.Threat, func(g *fairy.Game, _ board.Side, m fairy.Move) bool {
			return g.Get(slot)+max(length(m.From(), m.To()), length(m.Start(), m.To())) > limit
		})
		r.For(side).Shorten(fairy.Shortcuts{
			AllowsStep: func(g *fairy.Game, m fairy.Move, _ board.Kind, step fairy.Move) bool {
				total := g.Get(slot) + length(step.From(), step.To())
				if len(limits) == 1 {
					total += length(m.From(), m.To())
				}
				return total <= limit
			},
		})
		// The stage is one that each step of a series of captures goes through.
		r.For(side).Record(fairy.OthersChange, func(g *fairy.Game) {
			g.Set(slot, g.Get(slot)+length(g.Played.Start(), g.Played.To()))
		})
		r.For(side).Record(fairy.LastEffect, func(g *fairy.Game) { g.Remark(remainder) })
	}
	return nil
}
