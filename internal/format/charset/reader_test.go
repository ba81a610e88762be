package charset

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	ascii := strings.Repeat("Remark only ASCII so far\r\n", 100)
	for _, c := range []struct{ saved, named, text, guess string }{
		{"utf-8", "", ascii + "Jiří Dvořák", ""},
		{"utf-8", "", strings.Repeat("ř♔", 100_000), ""},
		{"utf-8", "cp1251", "Jiří Dvořák", ""},
		{"utf-16le", "", "Jiří Dvořák", ""},
		{"utf-16be", "", "Jiří Dvořák", ""},
		{"windows-1252", "", ascii + "Weiß\nKöko\n", "line 101 is not UTF-8, so the text is read as Windows-1252"},
		{"windows-1250", "cp1250", ascii + "Jiří Dvořák", ""},
		{"windows-1251", "Windows-1251", "Лошинский, Лев\r", ""},
	} {
		savedAs, _ := Called(c.saved)
		saved, _ := savedAs.NewEncoder().String(c.text)
		named, _ := Called(c.named)
		guess := ""
		r := NewReader(strings.NewReader(saved), named)
		r.Guessed = func(message string) { guess += message }
		if text, err := io.ReadAll(r); string(text) != c.text || err != nil || guess != c.guess {
			t.Errorf("%s as %q: got %.40q, %v, and the message %q", c.saved, c.named, text, err, guess)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add("\xff\xfeA\x00")
	f.Add("Wei\xdf\r\n\xc5\x99")
	f.Fuzz(func(t *testing.T, saved string) {
		if text, err := io.ReadAll(NewReader(strings.NewReader(saved), nil)); err != nil || !utf8.Valid(text) {
			t.Errorf("got %q, %v", text, err)
		}
	})
}

func FuzzDecoder(f *testing.F) {
	f.Add("a\r\nb\r\r\n\u200b\nc\u2028d\u0085é\r\u200b\nlast")
	f.Add("Wei\xdf\r\n" + strings.Repeat("é", 40_000) + "\n")
	f.Fuzz(func(t *testing.T, saved string) {
		text, _ := io.ReadAll(NewReader(strings.NewReader(saved), nil))
		ends := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
		want := regexp.MustCompile(`\p{Cf}`).ReplaceAllString(ends.Replace(string(text)), "")

		var byCharacter, byParts []rune
		d := NewDecoder(strings.NewReader(saved))
		for c, err := d.Next(); err == nil; c, err = d.Next() {
			byCharacter = append(byCharacter, c)
		}
		d = NewDecoder(strings.NewReader(saved))
		for err := error(nil); err == nil; {
			most := len(byParts) + 3
			byParts, err = d.AppendTo(byParts, most)
			if len(byParts) > most {
				t.Fatalf("%d characters are more than %d", len(byParts), most)
			}
		}
		var lines []string
		for line := range NewDecoder(strings.NewReader(saved)).Lines() {
			lines = append(lines, line.Text)
		}
		if string(byCharacter) != want || string(byParts) != want ||
			strings.Join(lines, "\n") != strings.TrimSuffix(want, "\n") {
			t.Errorf("want %q, got %q, %q and %q", want, string(byCharacter), string(byParts), lines)
		}
	})
}
