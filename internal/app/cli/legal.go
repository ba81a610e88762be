package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const legalUsage = `Usage: kelpie legal [-game chess960] [-condition TEXT] [flags] FEN

Says whether a position can arise in a game: legal, with a game; illegal, with the reason; or unknown.
The side to move, the castling rights and the en passant square of the FEN must all be borne out.
In Chess960 without an array, it also says which arrays and castlings are not ruled out.

Example: kelpie legal "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq"

`

func init() { offer("legal", "tell whether a position can arise in a game", legalUsage, legalCommand) }

func legalCommand(flags *flag.FlagSet, std Streams) Action {
	request := gameFlags(flags)
	depth := flags.Int("depth", solve.UsualDepth, "how many `moves` to take back even where both sides are free")
	positions := flags.Int("positions", solve.UsualPositions, "how `many` positions to visit in search of a game")
	return func(ctx context.Context, rest []string) error {
		hasFEN := takeFEN(request, rest)
		if !hasFEN || *depth < 1 || *depth > problem.MaxLength || *positions < 0 {
			return Misuse("legal needs a FEN, and a depth from 1 to %d", problem.MaxLength)
		}
		if len(rest) > 0 {
			std.note(droppedRights(flags))
		}
		answer, err := legality(ctx, request, *depth, *positions)
		if err == nil {
			_, err = fmt.Fprintln(std.out, answer)
		}
		return err
	}
}

func legality(ctx context.Context, request *compile.Request, depth, positions int) (string, error) {
	p, conditions, err := request.Retro()
	if err != nil {
		return "", err
	}
	// A field that is left out says nothing.
	fields := len(strings.Fields(request.FEN))
	stated := &solve.Stated{Setup: &p.Setup, DeniesCastling: fields > 2, DeniesEnPassant: fields > 3}
	found, err := solve.LegalAsStated(ctx, stated, conditions, depth, positions)
	if err != nil {
		return "", err
	}
	answer := fmt.Sprintf("unknown: %d moves can be taken back, but no game was found among %d positions", depth,
		positions)
	from := ""
	if found.Arrays != nil {
		from = "from " + compile.ArrayText(found.Array) + ", "
		answer = fmt.Sprintf("unknown: no game was found among %d positions", positions)
	}
	switch {
	case found.Fault != "":
		return "illegal: " + found.Fault, nil
	case found.Proved && len(found.Game) == 0:
		answer = "legal: it is the start of the game"
	case found.Proved:
		answer = "legal: " + from + popeye.GameText(p.Geometry, found.Game)
	case found.Open != "":
		return "unknown: " + found.Open, nil
	case ctx.Err() != nil:
		return "unknown: interrupted", nil
	}
	return answer + arraysLeft(&found), nil
}

// mostArraysNamed is how many arrays an answer lists.
const mostArraysNamed = 12

// arraysLeft says what is known of an array that is not named.
func arraysLeft(found *solve.Legality) string {
	if found.Arrays == nil {
		return ""
	}
	text := fmt.Sprintf("\narrays not ruled out: %d of %d", len(found.Arrays), board.Arrays)
	if len(found.Arrays) <= mostArraysNamed {
		var names []string
		for _, number := range found.Arrays {
			names = append(names, compile.ArrayText(number))
		}
		text += " (" + strings.Join(names, ", ") + ")"
	}
	var rooks []string
	for _, sq := range found.Castlings {
		rooks = append(rooks, board.Orthodox.Name(sq))
	}
	return text + "\nrooks whose castling is not ruled out: " + cmp.Or(strings.Join(rooks, ", "), "none")
}
