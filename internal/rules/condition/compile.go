package condition

import (
	"fmt"
	"iter"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// stated yields the conditions of a problem in the order of the catalogue.
func stated(all problem.Conditions) iter.Seq2[*Definition, Stated] {
	return func(yield func(*Definition, Stated) bool) {
		if all.Fairy == nil {
			return
		}
		for _, d := range Catalogue() {
			if c := all.Find(d.English()); c != nil && d.When == nil && !yield(d, Stated{Condition: *c, All: all}) {
				return
			}
		}
	}
}

// Dressed returns a diagram as the conditions make it.
func Dressed(all problem.Conditions, diagram *board.Diagram) *board.Diagram {
	dressed := *diagram
	for d, c := range stated(all) {
		if d.Dress != nil {
			d.Dress(c, &dressed)
		}
	}
	return &dressed
}

// Write enters the conditions into a rule set whose diagram is dressed, and then the rules that its units call for.
// The error says why they have no meaning together.
func Write(b *fairy.RuleSet, all problem.Conditions) error {
	b.Standard = standardOf(all)
	if all.Array != nil {
		b.SetArray(*all.Array)
	}
	count, inquiries, obligations := 0, map[ID]fairy.Inquiry{}, map[board.Side]string{}
	for d, c := range stated(all) {
		if d.twoSided != nil && all.Find(d.twoSided.English()) != nil {
			return fmt.Errorf("the condition %s already includes %s", d.twoSided.English(), d.English())
		}
		c.inquiries, c.obligations = inquiries, obligations
		b.Introduce(c.Kinds...)
		for _, v := range c.Variants {
			b.Introduce(v.Kinds...)
		}
		if err := d.setUp(b, c, &count); err != nil {
			return err
		}
	}
	for _, d := range defined {
		if d.When != nil && d.When(b) {
			if err := d.setUp(b, Stated{All: all, inquiries: inquiries}, &count); err != nil {
				return err
			}
		}
	}
	// A unit that can never come up still lets pawns promote to its kind.
	for _, covered := range b.Underworld {
		if fairy.IsFairyOfficer(covered.Kind) {
			b.FurtherPromotees = append(b.FurtherPromotees, covered.Kind)
		}
	}
	return nil
}

func (d *Definition) setUp(b *fairy.RuleSet, c Stated, count *int) error {
	if d.Setup == nil {
		return nil
	}
	*count++
	b.SingleRule = *count == 1
	r := b.Both()
	if d.Sides != nil {
		r = b.For(d.Sides...)
	}
	if err := b.Enter(d.English(), func() error { return d.Setup(r, c) }); err != nil {
		return fmt.Errorf("%s: %w", d.English(), err)
	}
	return nil
}

// withAttribute is the When of a rule for units with one of the attributes.
func withAttribute(wanted board.Attributes) func(*fairy.RuleSet) bool {
	return func(b *fairy.RuleSet) bool {
		for _, unit := range b.Start.Units() {
			if unit.Has(wanted) {
				return true
			}
		}
		return (b.Born | b.Awaited).Has(wanted)
	}
}

// withKind is the When of a rule for kinds that the diagram has or a condition brings.
func withKind(kinds ...board.Kind) func(*fairy.RuleSet) bool {
	return func(b *fairy.RuleSet) bool {
		wanted := func(kind board.Kind) bool { return slices.Contains(kinds, kind) }
		for _, unit := range b.Start.Units() {
			if wanted(unit.Kind) {
				return true
			}
		}
		return slices.ContainsFunc(slices.Concat(b.Kinds(), b.Standard[:]), wanted)
	}
}
