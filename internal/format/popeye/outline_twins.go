package popeye

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// Twin is one as a form has it.
type Twin struct {
	Continued bool     `json:"continued,omitempty"`
	Changes   []Change `json:"changes"`
	Remarks   []string `json:"remarks,omitempty"`
	// Unread is the text of a twin that has a fault. Such a twin can only be kept as it is.
	Unread string `json:"unread,omitempty"`
}

type statedTwin struct {
	passage
	faulty bool
}

// Symmetries returns the three rotations and then the four mirrors of the board.
func (o *Outline) Symmetries() []string { return symmetriesOf(o.Diagram.Geometry) }

// StatedTwins returns the twins, and whether they begin with a zero position.
func (o *Outline) StatedTwins() (all []Twin, zero bool) {
	all = []Twin{}
	for i, stated := range o.twins {
		read := o.parser.Twins[i]
		twin := Twin{Continued: read.Continued, Changes: []Change{}, Remarks: read.Remarks}
		if stated.faulty {
			all = append(all, Twin{Changes: []Change{}, Unread: charset.OneLine(o.twinBody(stated))})
			continue
		}
		for j, c := range read.Changes {
			twin.Changes = append(twin.Changes, o.changeOf(c, o.choicesOf(i+1, j)))
		}
		all = append(all, twin)
	}
	return all, o.parser.ZeroPosition
}

// twinBody returns the text of a twin without its first word and its label.
func (o *Outline) twinBody(t statedTwin) string {
	p := o.trial(string(o.text[t.from:t.to]), o.Language)
	first := p.in.take()
	if !twinLabel().MatchString(first.text) && twinLabel().MatchString(p.in.peek().text) {
		first = p.in.take()
	}
	body := strings.TrimSpace(string(p.in.kept[p.in.offset:]))
	if strings.HasPrefix(first.text, "+") {
		return changeWords.spell(o.Language, "continued") + " " + body
	}
	return body
}

// WithTwins returns the text with other twins. Those that stay keep their words.
func (o *Outline) WithTwins(twins []Twin, zero bool) (string, error) {
	old, wasZero := o.StatedTwins()
	var all []revision
	var added []string
	for i, twin := range twins {
		if i < len(old) && zero == wasZero && reflect.DeepEqual(twin, old[i]) {
			continue
		}
		text, err := o.twinText(twin, old)
		if err != nil {
			return "", err
		}
		word := "Twin"
		if zero && i == 0 {
			word = "zeroposition"
		}
		text = twinStartWords.spell(o.Language, word) + " " + text
		if i >= len(old) {
			added = append(added, text)
			continue
		}
		// A remark ends with its line, so nothing may follow there.
		r := o.linesAt(o.twins[i].to, text)
		all = append(all, revision{o.twins[i].from, r.to, strings.TrimPrefix(r.text, "\n")})
	}
	for _, t := range o.twins[min(len(twins), len(old)):] {
		all = append(all, o.removal(t.passage))
	}
	if added == nil {
		return o.revised(all...), nil
	}
	o = ReadOutline(o.revised(all...))
	return o.revised(o.linesAt(o.parser.in.offset, added...)), nil
}

func (o *Outline) twinText(twin Twin, old []Twin) (string, error) {
	if i := slices.IndexFunc(old, func(t Twin) bool { return reflect.DeepEqual(t, twin) }); i >= 0 {
		return o.twinBody(o.twins[i]), nil
	}
	if len(twin.Changes) == 0 {
		return "", errors.New("a twin needs a change")
	}
	var words, conditions []string
	if twin.Continued {
		words = append(words, changeWords.spell(o.Language, "continued"))
	}
	for _, c := range twin.Changes {
		text, err := o.changeText(c)
		if err != nil {
			return "", err
		}
		// Conditions come last, as Circe would take the word mirror for its variant.
		if c.Kind == "condition" {
			conditions = append(conditions, text)
		} else {
			words = append(words, text)
		}
	}
	text := strings.Join(append(words, conditions...), " ")
	for _, remark := range twin.Remarks {
		text += "\n" + commandWords.spell(o.Language, "Remark") + " " + oneLine(remark)
	}
	return text, nil
}

var arrows = strings.NewReplacer("<-->", "↔", "-->", "→", " ==> ", "→")

// WithArrows sets the signs of twinning as a magazine does.
func WithArrows(text string) string { return arrows.Replace(text) }

// TwinCaptions describes each twin as a magazine does. If one does not fit, they are given as typed.
func (o *Outline) TwinCaptions() []string {
	captions, p := []string{}, *o.parser.Problem
	n := NotationOf(&p, problem.English).InPrint()
	plain := strings.NewReplacer("  ", ", ", "\n  ", ",", "PolishType", "change all colours")
	parts, err := p.Parts()
	for i, stated := range o.twins {
		text := o.twinBody(stated)
		if err == nil && !stated.faulty {
			text = plain.Replace(WithArrows(TwinText(n, &parts[len(parts)-len(p.Twins)+i])))
		}
		label := o.twinLabel(i) + ") "
		if p.Twins[i].Continued {
			label = "+" + label
		}
		captions = append(captions, label+charset.OneLine(text))
	}
	return captions
}
