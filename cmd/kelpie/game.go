package main

import (
	"flag"

	"github.com/kelpie-chess/kelpie/internal/variant"
)

// gameFlags are those of every command that takes a named game.
func gameFlags(flags *flag.FlagSet) *variant.Request {
	r := new(variant.Request)
	flags.StringVar(&r.Name, "game", "chess", "the `name` of the game; kelpie rules lists them")
	flags.StringVar(&r.FEN, "fen", "", "the position to start from, as a `FEN`")
	flags.Func("option", "an option of the game, as `name=value`; may be repeated", func(word string) error {
		r.Options = append(r.Options, word)
		return nil
	})
	return r
}
