package cli

import (
	"flag"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// gameFlagNames are those of gameFlags.
var gameFlagNames = []string{"game", "fen", "option", "condition", "piece"}

// gameFlags name the rules and the position, in every command that takes a game.
func gameFlags(flags *flag.FlagSet) *compile.Request {
	r := new(compile.Request)
	flags.StringVar(&r.Name, "game", "", "the `name` of the game, as chess960; kelpie rules lists them (default chess)")
	flags.Var(fenFlag{r}, "fen", "the position, as a `FEN`")
	flags.Func("option", "an option of the game, as `name=value`; may be repeated", func(word string) error {
		r.Options = append(r.Options, word)
		return nil
	})
	flags.Func("condition", "`conditions` for chess, as they follow the word Condition in a problem; may be repeated",
		func(words string) error {
			return popeye.SetConditions(r, strings.TrimPrefix(r.Condition+" "+words, " "))
		})
	flags.Func("piece", "a fairy piece by its English `letters`, as G; or with a letter of your choice, as M=N; "+
		"may be repeated", func(text string) error {
		r.Pieces = append(r.Pieces, text)
		return nil
	})
	return r
}

// fenFlag is the value of -fen. It knows the other gameFlags, which decide how it is read.
type fenFlag struct{ request *compile.Request }

func (f fenFlag) String() string { return "" }

func (f fenFlag) Set(text string) error {
	f.request.FEN = text
	return nil
}

// takeFEN lets the words after the flags be the FEN. It reports whether there is just one: that, or the one of -fen.
func takeFEN(request *compile.Request, words []string) bool {
	if request.FEN != "" {
		return len(words) == 0
	}
	request.FEN = strings.Join(words, " ")
	return len(words) > 0
}

// droppedRights has a note for each right that the FEN among the gameFlags gives, and its position lacks.
// A fault in that FEN is left to the command.
func droppedRights(flags *flag.FlagSet) []string {
	position := flags.Lookup("fen")
	if position == nil {
		return nil
	}
	if value, ok := position.Value.(fenFlag); ok && value.request.FEN != "" {
		if _, p, err := value.request.Position(); err == nil {
			return p.Dropped
		}
	}
	return nil
}

func (std Streams) note(notes []string) {
	for _, note := range notes {
		std.Complain("note: %s", note)
	}
}

func boardFlag(flags *flag.FlagSet, usage string, g *board.Geometry) {
	flags.Func("board", usage, func(text string) error {
		if _, err := fmt.Sscanf(text+"\n", "%dx%d\n", &g.Files, &g.Ranks); err != nil ||
			min(g.Files, g.Ranks) < 3 || max(g.Files, g.Ranks) > 26 || g.Size() > board.MaxSquares {
			return fmt.Errorf("expected files and ranks from 3 to 26, as 4x6, and at most %d squares", board.MaxSquares)
		}
		return nil
	})
}
