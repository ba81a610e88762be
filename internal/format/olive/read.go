// Package olive reads and writes the YAML documents of Olive's files, one for each problem. The value of a field is as
// package json decodes it, with numbers as json.Number. A document is parsed once, or twice if it has comments.
package olive

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// maxDepth limits the lists and maps within each other, for the text that writes them grows with its square.
const maxDepth = 100

// Decode returns the fields of a document, and its comments with their signs.
// The line of a *problem.Refusal counts from the start of the text.
func Decode(text string) (fields map[string]any, comments []string, err error) {
	text = withPlainLayout(text)
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		cause := charset.OneLine(err.Error())
		return nil, nil, fmt.Errorf("the entry is no YAML; counting from its first line: %s", cause)
	}
	if isDeeper(&document, maxDepth) {
		return nil, nil, fmt.Errorf("the entry is nested too deeply: the limit is %d levels", maxDepth)
	}
	if fields = fieldsOf(&document, len(text)); fields == nil {
		return nil, nil, errors.New("the entry is no list of fields, or its aliases make it too long")
	}
	if err := cmp.Or(checkRepeats(&document), checkKeys(document.Content[0], "")); err != nil {
		return nil, nil, err
	}
	lowerKeys(fields)
	if units, ok := fields["algebraic"].(map[string]any); ok {
		lowerKeys(units)
	}
	if mayHaveComments(text, &document) {
		comments = commentsIn(text)
	}
	return fields, comments, nil
}

// isDeeper reports whether a node has more than so many levels below it.
func isDeeper(n *yaml.Node, levels int) bool {
	return slices.ContainsFunc(n.Content, func(inner *yaml.Node) bool {
		return levels < 0 || isDeeper(inner, levels-1)
	})
}

// fieldsOf is nil for a document that is no map, or whose aliases make it much longer than its size.
func fieldsOf(document *yaml.Node, size int) map[string]any {
	budget := size + 1000
	fields, _ := valueOf(document, &budget).(map[string]any)
	if budget < 0 {
		return nil
	}
	return fields
}

// layout is where YAML needs plain spaces. Text from a web page may have others there.
var layout = lazy.Regexp(`(?m)^[ \x{a0}]*(?:-[ \x{a0}]+)*(?:[\w-]+:[ \x{a0}]+(?:[\[{].*)?)?`)

func withPlainLayout(text string) string {
	if !strings.Contains(text, charset.FixedSpace) {
		return text
	}
	return layout().ReplaceAllStringFunc(text, charset.PlainSpaces)
}

// caselessKeys are read in any case.
var caselessKeys = []string{
	"algebraic", "stipulation", "options", "twins", "solution", "intended-solutions", "authors", "source", "award",
	"white", "black", "neutral",
}

func lowerKeys(fields map[string]any) {
	for key, value := range fields {
		if name := strings.ToLower(key); name != key && slices.Contains(caselessKeys, name) {
			fields[name] = value
			delete(fields, key)
		}
	}
}

// valueOf ignores tags, such as the !!python/unicode of older files. It takes each node from a budget.
func valueOf(n *yaml.Node, budget *int) any {
	*budget--
	if *budget < 0 {
		return nil
	}
	switch n.Kind {
	case yaml.DocumentNode:
		return valueOf(n.Content[0], budget)
	case yaml.AliasNode:
		return valueOf(n.Alias, budget)
	case yaml.SequenceNode:
		list := []any{}
		for _, item := range n.Content {
			list = append(list, valueOf(item, budget))
		}
		return list
	case yaml.MappingNode:
		fields := map[string]any{}
		for pair := range slices.Chunk(n.Content, 2) {
			fields[resolved(pair[0]).Value] = valueOf(pair[1], budget)
		}
		return fields
	}
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		return nil
	case tag == "!!bool":
		return strings.EqualFold(n.Value, "true")
	case (tag == "!!int" || tag == "!!float") && json.Valid([]byte(n.Value)):
		return json.Number(n.Value)
	}
	return n.Value
}
