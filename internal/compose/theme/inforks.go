package theme

import "strings"

// inForks makes a theme of a function that spells what one fork shows. The set play and the tries are looked at only
// if the solutions do not show the theme, and only until one of them does.
func inForks(name string, find func(*Finder, *fork) []string) Theme {
	return Theme{Name: name, InTwin: func(f *Finder, t *Twin) {
		isShown := false
		for _, k := range t.allForks() {
			if isShown && k.kind != Solution {
				return
			}
			for _, moves := range find(f, k) {
				f.Add(name, "%s%s", f.leadIn(k), moves)
				isShown = true
			}
		}
	}}
}

// inSolutions is inForks for a theme so common that it means nothing in a try.
func inSolutions(name string, find func(*Finder, *fork) []string) Theme {
	return inForks(name, func(f *Finder, k *fork) []string {
		if k.kind != Solution {
			return nil
		}
		return find(f, k)
	})
}

// leadIn says where a fork is.
func (f *Finder) leadIn(k *fork) string {
	switch {
	case k.kind == SetPlay:
		return "set play: "
	case k.kind == Try:
		return f.Spell(k.path...) + "? "
	case k.path == nil:
		return ""
	}
	return f.Spell(k.path...) + ": "
}

func (f *Finder) spellVariations(all ...branch) string {
	var texts []string
	for _, v := range all {
		texts = append(texts, f.Spell(v.defence, v.continuation))
	}
	return strings.Join(texts, ", ")
}
