package charset

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Plain respells a word as a typewriter would: h‡2 as h#2, Weiß as Weiss, énoncé as enonce.
func Plain(word string) string {
	if isASCII(word) {
		return word
	}
	var plain strings.Builder
	// Decomposition would turn this mate sign into a stalemate sign and a stroke.
	for _, c := range norm.NFD.String(strings.ReplaceAll(norm.NFC.String(word), "≠", "#")) {
		plain.WriteString(plainSign(c))
	}
	return plain.String()
}

func plainSign(c rune) string {
	switch c {
	case '‡', '♯':
		return "#"
	case '†':
		return "+"
	case '×':
		return "x"
	case '∗':
		return "*"
	case '−':
		return "-"
	case '→', '⟶':
		return "->"
	case '⇒', '⟹':
		return "=>"
	case '↔', '⟷':
		return "<-->"
	case '½':
		return ".5"
	case '“', '”', '„':
		return `"`
	case 'ß', 'ẞ':
		return "ss"
	case '\u0308': // umlaut
		return "e"
	case '\u0300', '\u0301', '\u0302', '\u0327', '\ufe0e', '\ufe0f': // French accents; emoji styles
		return ""
	}
	switch {
	case c >= '！' && c <= '～':
		return string(c - '！' + '!')
	case unicode.Is(unicode.Pd, c):
		return "-"
	}
	return string(c)
}

// IsDigit reports whether a byte is one of 0 to 9.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }
