package notation

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// Signs are the claims that follow a move.
type Signs struct {
	Check, Mate, EnPassant bool
	// Marks are the annotation marks, which claim nothing.
	Marks string
}

var (
	typography = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‑", "-", "×", "x", "†", "+", "‡", "#", "≠", "#",
		"↔", "~", "∼", "~", "<->", "~", "<>", "~")
	// lookAlikes turns Cyrillic letters into the Latin ones that look the same, and black figurines into white.
	lookAlikes = strings.NewReplacer("а", "a", "с", "c", "е", "e", "х", "x", "р", "p", "К", "K", "С", "C", "О", "O",
		"♚", "♔", "♛", "♕", "♜", "♖", "♝", "♗", "♞", "♘", "♟", "♙")
)

// Plain gives a text the signs of a keyboard for those of a printer.
func Plain(text string) string {
	if isASCII(text) && !strings.Contains(text, "<") {
		return text
	}
	return typography.Replace(text)
}

func latin(text string) string {
	if isASCII(text) {
		return text
	}
	return lookAlikes.Replace(text)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// endings may follow a move. One that ends another comes after it.
var endings = []string{
	"+/-", "+/=", "-/+", "=/+", "+-", "+=", "-+", "=+", "++", "+", "#", "!", "?", "=", "±", "∓", "⩲", "⩱", "∞", "□",
	"e.p.", "e.p", "ep.", "ep", " ch", " mate",
}

func lastEnding(text string) string {
	if text != "" && !charset.IsDigit(text[len(text)-1]) {
		for _, ending := range endings {
			if strings.HasSuffix(text, ending) {
				return ending
			}
		}
	}
	return ""
}

// CutSigns takes the signs and annotation marks off the end of a move.
func CutSigns(text string) (bare string, s Signs) {
	bare = Plain(strings.TrimSpace(text))
	var marks []string
	for ending := lastEnding(bare); ending != ""; ending = lastEnding(bare) {
		bare = strings.TrimRight(strings.TrimSuffix(bare, ending), " ")
		switch strings.Trim(ending, " .") {
		case "+", "++", "ch":
			s.Check = true
		case "#", "mate":
			s.Mate = true
		case "ep", "e.p":
			s.EnPassant = true
		default:
			marks = append(marks, ending)
		}
	}
	slices.Reverse(marks)
	s.Marks = strings.Join(marks, "")
	return bare, s
}

// letterByLetter drops the signs within a move, which authors set in many ways.
func letterByLetter(text string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune("x*:-=@~ ", c) {
			return -1
		}
		return c
	}, strings.ReplaceAll(latin(Plain(text)), " ep.", ""))
}
