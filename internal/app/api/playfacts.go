package api

import (
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// factsOfMatch says in sentences what a position has beside its men.
func factsOfMatch(m *variant.Match, now *variant.Position) []string {
	facts := []string{}
	say := func(format string, values ...any) { facts = append(facts, fmt.Sprintf(format, values...)) }
	if _, over := m.Outcome(); m.TurnLength != nil && !over {
		if left := m.TurnLength(m.Game, 0); left == 1 {
			say("1 move is left in this turn.")
		} else {
			say("%d moves are left in this turn.", left)
		}
	}
	for _, field := range now.Further {
		if white, black, ok := strings.Cut(field, "+"); ok {
			say("Checks still needed to win: White %s, Black %s.", white, black)
		}
	}
	if white, black, ok := strings.Cut(now.Options["purses"], "/"); ok {
		say("Guilders in the purse, before the income of the next turn: White %s, Black %s.", white, black)
	}
	if last, limit, ok := strings.Cut(now.Options["count"], "/"); ok && limit != "0" {
		say("The count stands at %s. The game is drawn when it passes %s.", last, limit)
	}
	for _, list := range []struct{ option, sentence string }{
		{"passing", "These pawns may be captured en passant: %s."},
		{"worn", "The ice is worn once on the ringed squares: %s."},
		{"moves", "Moves made by the pieces that will melt: %s."},
		{"clues", "The next moves must fit these clues: %s."},
	} {
		if value := now.Options[list.option]; value != "" && value != "-" {
			say(list.sentence, strings.NewReplacer("/", ", ", ":", " has ").Replace(value))
		}
	}
	if len(m.Made) == 0 {
		facts = append(facts, m.Position.Dropped...)
	}
	return facts
}

// secretsOf tells both royal men when the game is over. Before that it tells only kelpie's opponent his own.
func secretsOf(m *variant.Match, now *variant.Position, kelpie string) (facts []string) {
	if m.Secret == "" {
		return nil
	}
	_, over := m.Outcome()
	for i, square := range strings.Split(now.Options[m.Secret], "/") {
		if side := board.Side(i); over || kelpie == sideName(side.Other()) {
			facts = append(facts, fmt.Sprintf("%s's royal man stands on %s.", side, square))
		}
	}
	return facts
}
