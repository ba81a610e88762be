package cli

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/solve"
)

const rightsUsage = `Usage: kelpie rights [-game chess960] [flags] FEN

Says who can be to move in a diagram, who may then castle, and whether a double step must have been the last move.
Each claim is possible, as a game shows; impossible, with the reason; or open. Only the units of the FEN count.

Example: kelpie rights "r3k3/p1p5/Q3K3/8/8/8/8/8"

`

func init() {
	offer("rights", "tell who is to move, and who may castle or capture en passant", rightsUsage, rightsCommand)
}

func rightsCommand(flags *flag.FlagSet, std Streams) Action {
	request := gameFlags(flags)
	showsGames := flags.Bool("games", false, "show the game for each claim that is possible")
	asJSON := flags.Bool("json", false, "write a JSON object for each claim, with its game")
	noDead := flags.Bool("nodead", false, "let a game go on from a dead position")
	positions := flags.Int("positions", solve.UsualPositions, "how `many` positions to visit in search of each game")
	return func(ctx context.Context, rest []string) error {
		hasFEN := takeFEN(request, rest)
		if !hasFEN || *positions < 0 {
			return Misuse("rights needs a FEN, and a number of positions that is not negative")
		}
		p, conditions, err := request.Retro()
		if err != nil {
			return err
		}
		inquiry := solve.Inquiry{Diagram: &p.Diagram, Conditions: conditions, Nodes: *positions, DeadRule: !*noDead}
		answers, err := inquiry.Answers(ctx)
		for i := 0; i < len(answers) && err == nil; i++ {
			if *asJSON {
				err = json.NewEncoder(std.out).Encode(answerJSON(&answers[i]))
			} else {
				_, err = fmt.Fprintln(std.out, answerText(&answers[i], *showsGames))
			}
		}
		return err
	}
}

func answerText(a *solve.Answer, showsGame bool) string {
	claim := "  " + a.Claim
	if a.Claim == "" {
		claim = a.ToMove.String() + " is to move"
	}
	text := claim + ": " + a.Standing.String()
	switch {
	case a.Reason != "":
		return text + ": " + a.Reason
	case a.Game != "" && showsGame:
		return text + ": " + a.Game
	}
	return text
}

func answerJSON(a *solve.Answer) any {
	return struct {
		ToMove   string `json:"toMove"`
		Claim    string `json:"claim,omitempty"`
		Standing string `json:"standing"`
		Reason   string `json:"reason,omitempty"`
		Game     string `json:"game,omitempty"`
	}{strings.ToLower(a.ToMove.String()), a.Claim, a.Standing.String(), a.Reason, a.Game}
}
