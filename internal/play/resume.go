package play

import (
	"fmt"
	"os"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/score"
	"github.com/kelpie-chess/kelpie/internal/variant"
)

// Resume takes the match from the one score in a file. Its tags say which sides are kelpie's; without them
// kelpie has the side that is not to move. The request gives what other tags lack.
func (s *Session) Resume(name string, r variant.Request) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	all, err := score.Replay(file, score.Settings{Request: r, Lenient: true})
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	games := slices.Collect(all)
	if len(games) != 1 {
		return fmt.Errorf("%s has %d games, not one", name, len(games))
	}
	g := games[0]
	if g.Fault != nil {
		return fmt.Errorf("%s: %w", name, g.Fault)
	}
	s.Match = g.Match
	for side := board.White; side <= board.Black; side++ {
		name := g.Tag(side.String())
		s.Kelpie[side] = name == "kelpie" || g.Tag("White")+g.Tag("Black") == "" && side != s.Match.ToMove()
	}
	return nil
}
