package form

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
)

// Stipulation is a stipulation taken apart.
type Stipulation struct {
	Sign string `json:"sign"`
	// Play is the value of one of kindsOfPlay. It is empty if only the sign can say what is asked.
	Play string `json:"play"`
	// Aim is the sign of the goal, and Square is that of a goal which names one.
	Aim    string  `json:"aim"`
	Square string  `json:"square"`
	Moves  float64 `json:"moves"`
	Exact  bool    `json:"exact"`
	// Intro counts the moves of an introductory series, and Back those that are taken back.
	Intro int `json:"intro"`
	Back  int `json:"back"`
}

// stipulationOf finds the kind of play that writes the same stipulation. Parts that it lacks are as in #2.
func stipulationOf(o *popeye.Outline, sign string) Stipulation {
	p := Stipulation{Sign: sign, Aim: "#", Moves: 2, Back: 1}
	s, err := o.ReadSign(sign)
	if err != nil || s == nil {
		return p
	}
	d := s.Demand
	if d.Plies > 0 {
		p.Moves, p.Exact, p.Intro = float64(d.Plies)/2, d.Exact, d.Intro
	}
	if d.Plies > 0 && !d.Goal.Kind.IsDiagram() {
		p.Aim = d.Goal.Kind.Sign()
		p.Square = strings.TrimPrefix(d.Goal.Text(o.Diagram.Geometry), p.Aim)
	}
	if s.Retraction != nil {
		p.Back = s.Retraction.Length
	}
	for _, k := range kindsOfPlay() {
		if same, err := o.ReadSign(k.write(p)); err == nil && isSameStipulation(same, s) {
			p.Play = k.Value
			break
		}
	}
	return p
}

func isSameStipulation(a, b *problem.Stipulation) bool {
	if a.Demand.Plies == 0 || a.Retraction != nil || b.Retraction != nil || b.Then != nil {
		return a.Text == b.Text || a.Shortest && b.Shortest && b.Then == nil
	}
	x, y := a.Demand, b.Demand
	x.GameName, y.GameName = "", ""
	return x == y && a.Starter == b.Starter
}

// changedSign returns the sign that the changes give, or else makes one of their parts.
func changedSign(o *popeye.Outline, sign string, changes json.RawMessage) (string, error) {
	old := stipulationOf(o, sign)
	p := old
	if err := json.Unmarshal(changes, &p); err != nil {
		return "", err
	}
	if p == old && sign != "" || p.Sign != old.Sign {
		return p.Sign, nil
	}
	i := slices.IndexFunc(kindsOfPlay(), func(k kindOfPlay) bool { return k.Value == p.Play })
	if i < 0 {
		return "", errors.New("choose the kind of play first")
	}
	if p.Moves <= 0 || p.Back < 1 || p.Intro < 0 {
		return "", errors.New("the length must be at least one move")
	}
	// A proof game is meant to be exact, and other play is not.
	if p.Play != old.Play && (p.Play == "dia" || old.Play == "dia") {
		p.Exact = p.Play == "dia"
	}
	switch sq, rest := o.Diagram.CutSquare(p.Square); {
	case !slices.ContainsFunc(aims(), func(a aim) bool { return a.Value == p.Aim && a.HasSquare }):
		p.Square = ""
	case p.Square == "" && p.Aim != old.Aim:
		p.Square = "a1"
	case sq == board.NoSquare || rest != "":
		return "", fmt.Errorf("%q is no square of the board", p.Square)
	}
	kind := kindsOfPlay()[i]
	composed := kind.write(p)
	// The marks of a magazine for set play and tries stay after a length.
	if kind.HasAim {
		composed += sign[len(strings.TrimRight(sign, "*v")):]
	}
	return composed, nil
}

// ChangeStipulation takes apart one that is not yet in the text, as that of a new twin. The changes may be nil.
func ChangeStipulation(text, sign string, changes json.RawMessage) (_ Stipulation, err error) {
	o := popeye.ReadOutline(text)
	if changes != nil {
		if sign, err = changedSign(o, sign, changes); err != nil {
			return Stipulation{}, err
		}
		_, err = o.ReadSign(sign)
	}
	return stipulationOf(o, sign), err
}
