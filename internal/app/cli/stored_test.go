package cli

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
)

// registered are the names under which checkpoints store results.
var registered = []string{
	"claim", "close", "footnote", "game", "line", "number", "outcome", "sum", "test", "tour", "trial", "variation",
	"analysis", "array", "completion", "early key", "phase", "tally", "twin", "verdict",
}

type placeholder struct{}

func init() { gob.RegisterName("placeholder", placeholder{}) }

// typeCalled asks gob for the type of a name, by decoding an empty value that is stored under it.
func typeCalled(name string) (reflect.Type, error) {
	var value any = placeholder{}
	var stream bytes.Buffer
	if err := gob.NewEncoder(&stream).Encode(&value); err != nil {
		return nil, err
	}
	withLength := func(text string) []byte { return append([]byte{byte(len(text))}, text...) }
	renamed := bytes.Replace(stream.Bytes(), withLength("placeholder"), withLength(name), 1)
	renamed[0] += byte(len(name) - len("placeholder")) // the length of the first message
	value = nil
	err := gob.NewDecoder(bytes.NewReader(renamed)).Decode(&value)
	return reflect.TypeOf(value), err
}

// storedFields lists each field that gob stores of a type, with its path and its kind.
func storedFields(path string, t reflect.Type, within []reflect.Type) (lines []string) {
	switch {
	case t.Kind() == reflect.Pointer:
		return storedFields(path, t.Elem(), within)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Map:
		return storedFields(path+"[]", t.Elem(), within)
	case t.Kind() != reflect.Struct || t.NumField() == 0 || slices.Contains(within, t):
		return []string{fmt.Sprint(path, " ", strings.TrimRight(t.Kind().String(), "0123456789"))}
	}
	for field := range t.Fields() {
		if field.IsExported() {
			lines = append(lines, storedFields(path+"."+field.Name, field.Type, append(slices.Clip(within), t))...)
		}
	}
	return lines
}

// Gob matches fields by name, and drops in silence one that it no longer knows. So no line of the list may ever change,
// and -update only adds those of new fields.
func TestStoredNamesStay(t *testing.T) {
	const file = "testdata/stored.list"
	now := storedFields("subject", reflect.TypeFor[checkpoint.Subject](), nil)
	for _, name := range registered {
		stored, err := typeCalled(name)
		if err != nil {
			t.Fatalf("checkpoints store results as %q: %v", name, err)
		}
		now = append(now, storedFields(name, stored, nil)...)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range pinned {
		if !slices.Contains(now, line) {
			t.Errorf("checkpoints store %s, which is gone", line)
		}
	}
	added := slices.DeleteFunc(now, func(line string) bool { return slices.Contains(pinned, line) })
	if *update {
		all := slices.Sorted(slices.Values(append(pinned, added...)))
		if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("these new fields are stored; pin them with -update: %q", added)
	}
}
