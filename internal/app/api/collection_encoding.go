package api

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// codePage is one way to read a file that is not in Unicode.
type codePage struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Sample is some of the file as it then reads.
	Sample string `json:"sample"`
}

var codePages = []codePage{
	{Name: "windows-1252", Label: "Western European"},
	{Name: "windows-1250", Label: "Central European"},
	{Name: "windows-1251", Label: "Cyrillic"},
	{Name: "windows-1253", Label: "Greek"},
	{Name: "windows-1254", Label: "Turkish"},
	{Name: "windows-1255", Label: "Hebrew"},
	{Name: "windows-1257", Label: "Baltic"},
	{Name: "iso-8859-2", Label: "Central European (Unix)"},
	{Name: "koi8-r", Label: "Cyrillic (KOI8)"},
	{Name: "ibm866", Label: "Cyrillic (DOS)"},
	{Name: "macintosh", Label: "Western European (old Mac)"},
}

// otherFiles are known by their first bytes.
var otherFiles = map[string]string{
	"%PDF": "a PDF document", "\x89PNG": "a picture", "\xff\xd8\xff": "a picture", "GIF8": "a picture",
	"PK\x03\x04": "an archive, or a word processor's document", `{\rtf`: "a word processor's document",
}

// decodeFile returns a file as UTF-8. If that needs a code page and none is named, it returns the choices instead.
func decodeFile(content []byte, name string) (text []byte, choices []codePage, err error) {
	for start, kind := range otherFiles {
		if bytes.HasPrefix(content, []byte(start)) {
			return nil, nil, errors.New("it is " + kind)
		}
	}
	var named encoding.Encoding
	if name != "" {
		named, err = charset.Called(name)
		if err != nil {
			return nil, nil, err
		}
	}
	in, isGuessed := charset.NewReader(bytes.NewReader(content), named), false
	in.Guessed = func(string) { isGuessed = true }
	text, err = io.ReadAll(in)
	switch {
	case err != nil:
		return nil, nil, err
	case len(bytes.TrimSpace(text)) == 0:
		return nil, nil, errors.New("it is empty")
	case bytes.IndexByte(text[:min(len(text), 1024)], 0) >= 0:
		return nil, nil, errors.New("it is not a text file")
	case isGuessed && !utf8.Valid(content):
		return nil, samplesOf(content), nil
	}
	return text, nil, nil
}

// samplesOf reads the first words that are not UTF-8 in each code page.
func samplesOf(content []byte) (choices []codePage) {
	const mostWords, mostBytes = 6, 120
	var words [][]byte
	for word := range bytes.FieldsSeq(content) {
		if !utf8.Valid(word) && len(words) < mostWords {
			words = append(words, bytes.Trim(word, `'"[]{}`))
		}
	}
	sample := bytes.Join(words, []byte(" "))
	for _, choice := range codePages {
		named, _ := charset.Called(choice.Name) // all are known, and decode any byte
		decoded, _ := named.NewDecoder().Bytes(sample[:min(len(sample), mostBytes)])
		choice.Sample = strings.TrimSpace(string(decoded))
		choices = append(choices, choice)
	}
	return choices
}
