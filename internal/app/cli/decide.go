package cli

import (
	"context"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/games/replay"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/search/proofnumber"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const decideUsage = `Usage: kelpie decide -game NAME [-fen FEN] [flags]

Says who wins, with no limit on the moves, and prints the winning line against the best defence. It also says
whether each move wins, draws or loses. Play without end is a draw, unless the game forbids perpetual check.

Example: kelpie decide -game checkers -fen "1m1m/4/4/4/4/M1M1 b" -all

`

// furtherPositions limits the search for the values of the other moves once the position is decided, and that for a
// shorter win.
const furtherPositions = 1 << 20

func init() {
	offer("decide", "tell win, draw or loss, with no limit on the moves", decideUsage, decideCommand)
}

func decideCommand(flags *flag.FlagSet, std Streams) Action {
	request, memory, limit := gameFlags(flags), int64(solve.DefaultMemory), time.Duration(0)
	memoryFlag(flags, &memory)
	timeFlag(flags, "the most `seconds`", &limit)
	all := flags.Bool("all", false, "look at every position that can be reached, and give the length of each win")
	each := flags.Bool("each", false, "go on until each move is decided, however long that takes")
	return func(ctx context.Context, rest []string) error {
		if len(rest) > 0 {
			return Misuse("decide takes no argument such as %q", rest[0])
		}
		m, err := request.Begin()
		if err == nil {
			ctx, cancel := withLimit(ctx, limit)
			defer cancel()
			_, err = io.WriteString(std.out, decision(proofnumber.OfMatch(ctx, m, memory), m, *all, *each))
		}
		return err
	}
}

// decision lists the moves with their values, and then gives the winning line and the value of the position.
func decision(graph *proofnumber.Graph, m *variant.Match, all, each bool) string {
	if result, over := m.Outcome(); over {
		return fmt.Sprintf("%s: the game is over by %s\n", winnerText(result.Winner), result.Reason)
	}
	var values []proofnumber.Value
	if all {
		values, _ = graph.Exhaust()
	}
	graph.MayForget()
	winner, known := graph.Winner()
	if !each {
		graph.Allow(furtherPositions)
	}
	text, open := valuesOfMoves(graph, m, values)
	verdict, stop := "unknown", ""
	if open || all && values == nil {
		stop = reasonToStop(graph)
	}
	if known {
		verdict = winnerText(winner)
	}
	if known && winner != board.Neutral {
		graph.Allow(furtherPositions)
		text += winningLine(graph, m, winner)
	}
	return fmt.Sprintf("%s%s; %d positions%s\n", text, verdict, graph.Size(), stop)
}

// valuesOfMoves has a line for each move, and reports whether any is unknown. It searches unless the values are given.
func valuesOfMoves(graph *proofnumber.Graph, m *variant.Match, values []proofnumber.Value) (text string, open bool) {
	var lines []string
	verbs := map[board.Side]string{m.ToMove(): "wins", m.ToMove().Other(): "loses", board.Neutral: "draws"}
	for i, move := range graph.Moves() {
		value, known := proofnumber.Value{}, true
		if values != nil {
			value = values[i]
		} else {
			value.Winner, known = graph.Value(i)
		}
		word := verbs[value.Winner]
		if !known {
			word, open = "unknown", true
		}
		if value.Plies > 0 {
			word += " in " + singleMoves(value.Plies)
		}
		lines = append(lines, m.Spelling(move)+" "+word+"\n")
	}
	slices.Sort(lines)
	return strings.Join(lines, ""), open
}

func reasonToStop(graph *proofnumber.Graph) string {
	switch {
	case graph.IsFull():
		return ", stopped by the memory limit"
	case graph.IsAtAllowance():
		return "; -each goes on with the unknown moves"
	}
	return ", stopped by the time limit or an interrupt"
}

// winningLine writes the play as a score, and says what is known of its length. It leaves the match at its end.
func winningLine(graph *proofnumber.Graph, m *variant.Match, winner board.Side) string {
	moves, length := graph.Line(winner)
	for _, move := range moves {
		m.Make(move)
	}
	score := strings.Join(new(replay.Record).Moves(m), " ")
	result, over := m.Outcome()
	if !over {
		return fmt.Sprintf("\n%s\nThe rest of the win is proved, but the memory is too small to show it.\n\n", score)
	}
	remark := "There is no shorter win, and no longer defence."
	switch length {
	case proofnumber.AtMost:
		remark = "No defence lasts longer, but there may be a shorter win."
	case proofnumber.Unmeasured:
		remark = "There may be a shorter win, or a longer defence."
	case proofnumber.Shortest:
	}
	return fmt.Sprintf("\n%s\nThe game ends by %s after %s. %s\n\n",
		score, result.Reason, singleMoves(len(moves)), remark)
}

func singleMoves(n int) string {
	if n == 1 {
		return "1 single move"
	}
	return fmt.Sprintf("%d single moves", n)
}

func winnerText(winner board.Side) string {
	if winner == board.Neutral {
		return "draw"
	}
	return winner.String() + " wins"
}
