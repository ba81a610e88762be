package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
)

const deadUsage = `Usage: kelpie dead [-game chess960] [-side white|black] [flags] FEN

Says whether any series of legal moves leads to mate: alive, with a helpmate; dead, with the reason; or unknown.
With -side, only a mate by that side counts.

Example: kelpie dead "2k5/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -"

`

// mostDeadPositions keeps the search within a few gigabytes.
const mostDeadPositions = 10_000_000

func init() { offer("dead", "tell whether a mate is still possible", deadUsage, deadCommand) }

func deadCommand(flags *flag.FlagSet, std Streams) Action {
	request := gameFlags(flags)
	question := dead.Question{Sides: []board.Side{board.White, board.Black}}
	flags.IntVar(&question.Positions, "positions", 1_500_000, "how `many` positions to visit for each side")
	flags.BoolVar(&question.Plain, "plain", false, "search every position, without any shortcut")
	asJSON := flags.Bool("json", false, "write the answer as a JSON object")
	flags.Func("side", "ask only whether this `side`, white or black, can mate", func(word string) error {
		for side := board.White; side <= board.Black; side++ {
			if strings.EqualFold(word, side.String()) {
				question.Sides = []board.Side{side}
				return nil
			}
		}
		return errors.New("the side is white or black")
	})
	return func(ctx context.Context, rest []string) error {
		hasFEN := takeFEN(request, rest)
		if !hasFEN || question.Positions < 0 || question.Positions > mostDeadPositions {
			return Misuse("dead needs a FEN, and from 0 to %d positions", mostDeadPositions)
		}
		if len(rest) > 0 {
			std.note(droppedRights(flags))
		}
		setup, err := orthodoxSetup(request)
		if err != nil {
			return err
		}
		verdict, err := dead.Judge(ctx, setup, question)
		if err != nil {
			return err
		}
		status, text, helpmate := verdict.Explain(ctx, question)
		if len(helpmate) > 0 {
			text += " by " + popeye.GameText(board.Orthodox, helpmate)
		}
		if *asJSON {
			return json.NewEncoder(std.out).Encode(deadJSON(status, &verdict, question.Sides))
		}
		_, err = fmt.Fprintf(std.out, "%s: %s\n", status, text)
		return err
	}
}

// orthodoxSetup returns the position of a request, and refuses all rules but those of chess and Chess960.
func orthodoxSetup(request *compile.Request) (*board.Setup, error) {
	d, p, err := request.Position()
	switch {
	case err != nil:
		return nil, err
	case len(request.Pieces) > 0:
		return nil, errors.New("dead positions cannot be judged with the fairy piece " + request.Pieces[0])
	case !d.IsChess():
		return nil, errors.New("dead positions cannot be judged in " + d.Title)
	case !d.IsOrthodox():
		return nil, errors.New("dead positions cannot be judged under " + request.Condition)
	}
	return &p.Setup, nil
}

func deadJSON(status dead.Status, verdict *dead.Verdict, sides []board.Side) any {
	type finding struct {
		Status   dead.Status `json:"status"`
		Reason   string      `json:"reason,omitempty"`
		Helpmate string      `json:"helpmate,omitempty"`
	}
	answer := map[string]any{"status": status}
	for _, side := range sides {
		found := &verdict[side]
		var helpmate string
		if len(found.Helpmate) > 0 {
			helpmate = popeye.GameText(board.Orthodox, found.Helpmate)
		}
		answer[strings.ToLower(side.String())] = finding{found.Status, found.Reason, helpmate}
	}
	return answer
}
