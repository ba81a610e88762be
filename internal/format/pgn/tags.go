package pgn

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelpie-chess/kelpie/internal/lazy"
)

const longestTagName = 100

var (
	tagName = lazy.Regexp(`^[A-Za-z0-9]\w{0,99}$`)

	unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	escape   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

	// roster is the Seven Tag Roster, with the values that stand for unknown.
	roster = Tags{
		{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"},
		{"White", "?"}, {"Black", "?"}, {"Result", Unfinished},
	}
)

// longestTagLine is the standard's limit for any line, less its end. A longer tag goes on in Name_2, Name_3 and so on.
const longestTagLine = 253

// IsTagName reports whether the standard allows a name.
func IsTagName(name string) bool { return tagName().MatchString(name) }

// InRoster reports whether a tag is one of the seven that every game has.
func InRoster(name string) bool { return roster.index(name) >= 0 }

func beginsWithTag(text string) bool {
	name, _ := cutTagName(skipBlanks(text))
	return name != ""
}

func skipBlanks(text string) string { return strings.TrimLeft(text, " \t") }

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_'
}

// cutTagName reads a tag up to and with its opening quote. The name is empty if the text does not begin so.
func cutTagName(text string) (name, rest string) {
	rest, opens := strings.CutPrefix(text, "[")
	if !opens {
		return "", text
	}
	rest = skipBlanks(rest)
	end := 0
	for end < min(len(rest), longestTagName) &&
		(isWordByte(rest[end]) || end > 0 && strings.IndexByte("+#=:-", rest[end]) >= 0) {
		end++
	}
	value, quoted := strings.CutPrefix(skipBlanks(rest[end:]), `"`)
	if end == 0 || !quoted {
		return "", text
	}
	return rest[:end], value
}

// scanTag reads the tag that begins a text, and leaves its escapes. The length is 0 if there is none.
// Tags are most of a collection, and a regular expression takes several times as long.
func scanTag(text string) (t Tag, length int) {
	name, rest := cutTagName(text)
	escaped := false
	for i := 0; name != "" && i < len(rest) && rest[i] != '\n'; i++ {
		// A quote that lacks its backslash ends the value only before the bracket.
		if rest[i] == '"' && !escaped {
			if after, closes := strings.CutPrefix(skipBlanks(rest[i+1:]), "]"); closes {
				return Tag{name, rest[:i]}, len(text) - len(after)
			}
		}
		escaped = rest[i] == '\\' && !escaped
	}
	return Tag{}, 0
}

func pieceName(name string, piece int) string { return name + "_" + strconv.Itoa(piece) }

func (t Tag) line() string { return "[" + t.Name + ` "` + escape.Replace(t.Value) + `"]` }

// pieces cuts a tag so that each line is within the limit.
func (t Tag) pieces() (all Tags) {
	value := strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, t.Value)
	if whole := (Tag{t.Name, value}); len(whole.line()) <= longestTagLine {
		return Tags{whole}
	}
	name, start := t.Name, 0
	length := len(Tag{Name: name}.line())
	for i, c := range value {
		size := utf8.RuneLen(c)
		if c == '"' || c == '\\' {
			size++
		}
		if length+size > longestTagLine {
			all = append(all, Tag{name, value[start:i]})
			name, start = pieceName(t.Name, len(all)+1), i
			length = len(Tag{Name: name}.line())
		}
		length += size
	}
	return append(all, Tag{name, value[start:]})
}

// joined is the inverse of pieces. Only a tag that fills its line goes on in the next.
func (tags Tags) joined() (all Tags) {
	const longestCharacter = 4
	for len(tags) > 0 {
		values := []string{tags[0].Value}
		for n := 1; n < len(tags) && tags[n].Name == pieceName(tags[0].Name, n+1); n++ {
			if len(tags[n-1].line()) <= longestTagLine-longestCharacter {
				break
			}
			values = append(values, tags[n].Value)
		}
		all, tags = append(all, Tag{tags[0].Name, strings.Join(values, "")}), tags[len(values):]
	}
	return all
}

// withRoster puts the Seven Tag Roster before the other tags.
func (tags Tags) withRoster() Tags {
	head, rest := slices.Clone(roster), slices.Clone(tags)
	for i, t := range head {
		if at := rest.index(t.Name); at >= 0 {
			if rest[at].Value != "" {
				head[i].Value = rest[at].Value
			}
			rest = slices.Delete(rest, at, at+1)
		}
	}
	return append(head, rest...)
}
