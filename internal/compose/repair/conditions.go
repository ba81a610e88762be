package repair

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

// rule is a fairy condition with the words that give it.
type rule struct {
	words string
	problem.Conditions
}

// catalogueRules lists each condition that needs no argument, and if asked each with one such variant.
// Of two names for the same rule it keeps the first.
func catalogueRules(withVariants bool) (rules []rule) {
	known := map[string]bool{}
	add := func(words string) {
		c, err := popeye.ParseConditions(words)
		if meaning := fmt.Sprint(c.Spelt().Fairy); err == nil && !known[meaning] {
			rules, known[meaning] = append(rules, rule{words, c}), true
		}
	}
	conditions := slices.DeleteFunc(slices.Clone(condition.Catalogue()), func(d *condition.Definition) bool {
		return d.When != nil
	})
	for _, d := range conditions {
		add(d.English())
	}
	for _, d := range conditions {
		for _, variant := range d.Variants {
			if withVariants && d.Means == "" {
				add(d.English() + " " + variant.English())
			}
		}
	}
	slices.SortFunc(rules, func(a, b rule) int {
		return strings.Compare(strings.ToLower(a.words), strings.ToLower(b.words))
	})
	return rules
}

// listedRules reads conditions that are parted by commas.
func listedRules(list string) (rules []rule, err error) {
	for words := range strings.SplitSeq(list, ",") {
		words = strings.Join(strings.Fields(words), " ")
		if words == "" || slices.ContainsFunc(rules, func(r rule) bool { return r.words == words }) {
			continue
		}
		c, err := popeye.ParseConditions(words)
		if err != nil {
			return nil, fmt.Errorf("the condition %q: %w", words, err)
		} else if c.Chess960 || c.IsEmpty() {
			return nil, fmt.Errorf("%q is no fairy condition", words)
		}
		rules = append(rules, rule{words, c})
	}
	return rules, nil
}

// clashesWith reports whether a rule names a condition that is there already.
func (r rule) clashesWith(c problem.Conditions) bool {
	return slices.ContainsFunc(r.Fairy, func(f problem.Condition) bool { return c.Find(f.Name) != nil })
}

// under returns the problem with one more condition in each twin.
func under(p *problem.Problem, r rule) *problem.Problem {
	changed := *p
	changed.Conditions.Fairy = slices.Concat(p.Conditions.Fairy, r.Fairy)
	changed.Twins = slices.Clone(p.Twins)
	for i := range changed.Twins {
		changes := slices.Clone(p.Twins[i].Changes)
		for j := range changes {
			if c := &changes[j].Conditions; changes[j].Kind == problem.NewConditions && !r.clashesWith(*c) {
				c.Fairy = slices.Concat(c.Fairy, r.Fairy)
			}
		}
		changed.Twins[i].Changes = changes
	}
	return &changed
}

// Conditions tries the problem under each condition of a list, which is parted by commas. With an empty list it tries
// all that need no argument, and each with one variant. Pairs are made of those of the list, or else of the conditions
// without a variant. The conditions that the problem has stay in force.
func (s *Survey) Conditions(ctx context.Context, list string) error {
	singles, err := listedRules(list)
	if err != nil {
		return err
	}
	pairable := singles
	if singles == nil {
		singles, pairable = catalogueRules(true), catalogueRules(false)
	}
	isThere := func(r rule) bool { return r.clashesWith(s.problem.Conditions) }
	rules := slices.DeleteFunc(slices.Clone(singles), isThere)
	pairable = slices.DeleteFunc(pairable, isThere)
	for i, a := range pairable {
		for _, b := range pairable[i+1:] {
			if s.Pairs && !b.clashesWith(a.Conditions) {
				both := problem.Conditions{Fairy: slices.Concat(a.Fairy, b.Fairy)}
				rules = append(rules, rule{a.words + " + " + b.words, both})
			}
		}
	}
	s.run(ctx, candidates{
		noun: "conditions", total: len(rules), perTask: 1,
		at: func(i int) *Find {
			p := under(s.problem, rules[i])
			return &Find{Change: rules[i].words, Problem: p, tested: p}
		},
		accept: func(f *Find) bool {
			f.IsUnchanged = s.IsSound && slices.EqualFunc(f.Plays, s.Plays, Play.isLike)
			return true
		},
	})
	return nil
}
