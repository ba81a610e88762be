package form

import (
	"fmt"
	"math"
	"sync"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// kindOfPlay says which parts a stipulation has.
type kindOfPlay struct {
	Item
	HasAim   bool `json:"hasAim"`
	HasMoves bool `json:"hasMoves"`
	Halves   bool `json:"halves"`
	HasIntro bool `json:"hasIntro"`
	HasBack  bool `json:"hasBack"`
	// genre stands before the goal, and goal is that of a game. A kind without parts has just its sign.
	genre, goal, sign string
}

func forwardPlay(group, genre, label string) kindOfPlay {
	mate := problem.Goal{Kind: problem.Mate}
	_, err := problem.Demand{Genre: genre, Goal: mate, CounterGoal: mate, Plies: 3}.Stipulation(board.Orthodox)
	return kindOfPlay{Item: Item{genre + "#", label, group}, genre: genre,
		HasAim: true, HasMoves: true, Halves: err == nil, HasIntro: true}
}

func playToDiagram(genre, goal, label string) kindOfPlay {
	return kindOfPlay{Item: Item{genre + goal, label, "Proof games"}, genre: genre, goal: goal,
		HasMoves: true, Halves: genre == ""}
}

func retractorPlay(genre, label string) kindOfPlay {
	kind := forwardPlay("Retros", genre, label)
	kind.Value, kind.HasBack, kind.HasIntro = "-"+kind.Value, true, false
	return kind
}

// kindsOfPlay is made at its first use, as the commands that never show a form should not pay for it.
var kindsOfPlay = sync.OnceValue(func() []kindOfPlay {
	return []kindOfPlay{
		forwardPlay("", "", "Direct"),
		forwardPlay("", "h", "Help"),
		forwardPlay("", "s", "Self"),
		forwardPlay("", "hs", "Helpself"),
		forwardPlay("", "r", "Reflex"),
		forwardPlay("", "semi-r", "Semi-reflex"),
		forwardPlay("", "hr", "Helpreflex"),
		forwardPlay("", "reci-h", "Reciprocal help"),
		{Item: Item{"+", "Study: White wins", "Studies"}, sign: "+"},
		{Item: Item{"=", "Study: White draws", "Studies"}, sign: "="},
		playToDiagram("", "dia", "Proof game"),
		{Item: Item{"SPG", "Shortest proof game", "Proof games"}, sign: "SPG"},
		playToDiagram("", "a=>b", "From A to B"),
		playToDiagram("ser-", "dia", "Series proof game"),
		playToDiagram("ser-", "a=>b", "Series from A to B"),
		forwardPlay("Series", "ser-", "Series direct"),
		forwardPlay("Series", "ser-h", "Series help"),
		forwardPlay("Series", "ser-s", "Series self"),
		forwardPlay("Series", "ser-r", "Series reflex"),
		forwardPlay("Series", "ser-hs", "Series helpself"),
		forwardPlay("Series", "ser-reci-h", "Series reciprocal help"),
		forwardPlay("Parry series", "pser-", "Parry series direct"),
		forwardPlay("Parry series", "pser-h", "Parry series help"),
		forwardPlay("Parry series", "pser-s", "Parry series self"),
		forwardPlay("Parry series", "pser-r", "Parry series reflex"),
		forwardPlay("Parry series", "pser-hs", "Parry series helpself"),
		forwardPlay("Parry series", "phser-", "Help-parry series direct"),
		forwardPlay("Parry series", "phser-s", "Help-parry series self"),
		forwardPlay("Parry series", "phser-r", "Help-parry series reflex"),
		{Item: Item{"-", "What were the last moves?", "Retros"}, HasBack: true},
		retractorPlay("", "Retractor, then direct"),
		retractorPlay("h", "Retractor, then help"),
		retractorPlay("s", "Retractor, then self"),
	}
})

// write composes the sign. A length is rounded up if this kind of play has no half moves.
func (k kindOfPlay) write(p Stipulation) string {
	switch {
	case k.sign != "":
		return k.sign
	case !k.HasMoves:
		return fmt.Sprint(-p.Back)
	}
	plies := int(math.Ceil(2 * min(p.Moves, problem.MaxLength)))
	if !k.Halves {
		plies += plies % 2
	}
	if k.Value == "dia" && p.Exact {
		return problem.ExactGame("PG", plies).Text(board.Orthodox)
	}
	sign := k.genre + k.goal
	if k.HasAim {
		sign += p.Aim + p.Square
	}
	if p.Exact {
		sign = "exact-" + sign
	}
	if k.HasIntro && p.Intro != 0 {
		sign = fmt.Sprint(p.Intro, "->", sign)
	}
	if k.HasBack {
		sign = fmt.Sprint(-p.Back, " & ", sign)
	}
	return sign + problem.LengthText(plies)
}
