package theme

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// Demand is a choice of themes, such as "grimshaw and not (checking-key or flight-taking-key)".
// The nil Demand is always met.
type Demand func([]Finding) bool

// IsMet reports whether the findings meet the demand.
func (d Demand) IsMet(found []Finding) bool { return d == nil || d(found) }

// And returns the demand for both.
func (d Demand) And(other Demand) Demand {
	return func(found []Finding) bool { return d.IsMet(found) && other.IsMet(found) }
}

// Add reads a further demand, which must be met too.
func (d *Demand) Add(text string) error {
	other, err := ParseDemand(text)
	*d = d.And(other)
	return err
}

// ParseDemand reads names of themes that are joined by and, or, not and brackets.
func ParseDemand(text string) (Demand, error) {
	var names []string
	// With Go's operators for the words, Go's parser knows the grammar.
	operators := map[string]string{"and": "&&", "or": "||", "not": "!"}
	source := regexp.MustCompile(`[^\s()]+`).ReplaceAllStringFunc(strings.ToLower(text), func(word string) string {
		if operator, ok := operators[word]; ok {
			return operator
		}
		names = append(names, word)
		return "theme"
	})
	for _, name := range names {
		if _, known := themes[name]; !known {
			return nil, fmt.Errorf("%q is no theme; the themes are %s", name, strings.Join(Names(), ", "))
		}
	}
	expression, err := parser.ParseExpr(strings.Join(strings.Fields(source), " "))
	if err != nil {
		return nil, errGrammar
	}
	return demandOf(expression, &names)
}

var errGrammar = errors.New("themes must be joined by and, or, not and brackets")

// demandOf takes the names in the order in which they stand in the expression.
func demandOf(expression ast.Expr, names *[]string) (Demand, error) {
	switch e := expression.(type) {
	case *ast.Ident:
		name := (*names)[0]
		*names = (*names)[1:]
		return func(found []Finding) bool {
			return slices.ContainsFunc(found, func(f Finding) bool { return f.Theme == name })
		}, nil
	case *ast.ParenExpr:
		return demandOf(e.X, names)
	case *ast.UnaryExpr:
		unwanted, err := demandOf(e.X, names)
		return func(found []Finding) bool { return !unwanted(found) }, err
	case *ast.BinaryExpr:
		left, leftErr := demandOf(e.X, names)
		right, rightErr := demandOf(e.Y, names)
		if e.Op == token.LAND {
			return left.And(right), errors.Join(leftErr, rightErr)
		}
		return func(found []Finding) bool { return left(found) || right(found) }, errors.Join(leftErr, rightErr)
	}
	return nil, errGrammar
}
