package uci

import (
	"slices"
	"strconv"
	"strings"
)

// Bound says on which side of a score the true one lies.
type Bound int

// The bounds.
const (
	AtMost Bound = iota - 1
	Exact
	AtLeast
)

// Score is that of the side to move.
type Score struct {
	// Mate counts the moves to one, and is negative if that side is mated. Otherwise Centipawns counts.
	Centipawns, Mate int
	Bound            Bound
	// Wins, Draws and Losses are the engine's own chances. All are zero if it gives none.
	Wins, Draws, Losses int
	// Line is the best play, by squares.
	Line []string
}

// HasChances reports whether the engine has given them.
func (s Score) HasChances() bool { return s.Wins+s.Draws+s.Losses > 0 }

// parseInfo reads the score of the best line. It is false for any other output, and for a score that is garbled.
func parseInfo(words []string) (s Score, scored bool) {
	if len(words) == 0 || words[0] != "info" {
		return s, false
	}
	if text := slices.Index(words, "string"); text >= 0 {
		words = words[:text]
	}
	for i, word := range words {
		rest := words[i+1:]
		switch word {
		case "multipv":
			if rank := numbers(rest, 1); rank == nil || rank[0] > 1 {
				return Score{}, false
			}
		case "cp", "mate":
			n := numbers(rest, 1)
			if n == nil || !slices.Contains(words[:i], "score") {
				return Score{}, false
			}
			scored = true
			switch {
			case word == "cp":
				s.Centipawns = n[0]
			case n[0] == 0:
				// Engines differ on whose mate this is, and a position with moves has none.
				return Score{}, false
			default:
				s.Mate = n[0]
			}
		case "lowerbound":
			s.Bound = AtLeast
		case "upperbound":
			s.Bound = AtMost
		case "wdl":
			if n := numbers(rest, 3); n != nil && slices.Min(n) >= 0 {
				s.Wins, s.Draws, s.Losses = n[0], n[1], n[2]
			}
		case "pv":
			s.Line = leadingMoves(rest)
		}
	}
	return s, scored
}

// numbers returns the first so many words as numbers, or nil.
func numbers(words []string, count int) (all []int) {
	if len(words) < count {
		return nil
	}
	for _, word := range words[:count] {
		n, err := strconv.ParseInt(word, 10, 24)
		if err != nil {
			return nil
		}
		all = append(all, int(n))
	}
	return all
}

func leadingMoves(words []string) []string {
	if end := slices.IndexFunc(words, func(word string) bool { return !isMove(word) }); end >= 0 {
		return words[:end]
	}
	return words
}

func isMove(word string) bool {
	isSquare := func(name string) bool { return 'a' <= name[0] && name[0] <= 'h' && '1' <= name[1] && name[1] <= '8' }
	return (len(word) == 4 || len(word) == 5 && strings.Contains("nbrq", word[4:])) &&
		isSquare(word[:2]) && isSquare(word[2:4])
}
