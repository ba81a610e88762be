package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"runtime"
	"strconv"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/format/fen"
	"github.com/kelpie-chess/kelpie/internal/problem"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const perftUsage = `Usage: kelpie perft -game chess|chess960 [-fen FEN] [flags] DEPTH

Counts the games of DEPTH half-moves. Without a FEN, chess960 sums over all 960 arrays.

Example: kelpie perft -game chess960 4

`

func perftCommand(ctx context.Context, args []string, std streams) int {
	flags := flag.NewFlagSet("kelpie perft", flag.ContinueOnError)
	name := flags.String("game", "chess", "the `name` of the game: chess or chess960")
	position := flags.String("fen", "", "the position to start from, as a `FEN`")
	threads, plain := runtime.GOMAXPROCS(0), false
	engineFlags(flags, &threads, &plain)
	rest, status, ok := parse(flags, perftUsage, args, std)
	if !ok {
		return status
	}
	depth, err := strconv.Atoi(cmp.Or(rest...))
	if len(rest) != 1 || err != nil || depth < 0 || depth > problem.MaxLength {
		std.complain("perft needs one depth from 0 to %d; see kelpie perft -help", problem.MaxLength)
		return misused
	}
	if *name != "chess" && *name != "chess960" {
		std.complain("the game %q is not supported; chess and chess960 are", *name)
		return misused
	}
	starts, err := perftStarts(*position, *name == "chess960")
	var count uint64
	if err == nil {
		count, err = solve.Perft(ctx, starts, depth, threads, plain)
	}
	if err == nil {
		_, err = fmt.Fprintf(std.out, "%s perft %d: %d\n", *name, depth, count)
	}
	if err != nil {
		std.complain("%v", err)
		return refused
	}
	return solved
}

func perftStarts(position string, chess960 bool) (starts []*board.Setup, err error) {
	switch {
	case position != "":
		s, err := fen.Parse(position)
		if err != nil {
			return nil, err
		}
		if !chess960 && !s.Castling.IsOrthodox(s.Geometry) {
			return nil, fmt.Errorf("the castling rights of %q need -game chess960", position)
		}
		starts = append(starts, s)
	case chess960:
		for number := range board.Arrays {
			starts = append(starts, board.Start(number))
		}
	default:
		starts = append(starts, board.Start(board.OrthodoxArray))
	}
	return starts, nil
}
