package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/uci"
)

// Effort is by how much the engine's time is cut.
type Effort time.Duration

// The efforts.
const (
	Thorough Effort = 1
	Brief    Effort = 4
	Glance   Effort = 48
)

// The engine's time is given as nodes, on one thread, so that no verdict depends on the machine or its load.
const (
	nodesPerSecond = 1_000_000
	fewestNodes    = 1_000
	// slowness is how many times its time a slow engine may take, and a second more.
	slowness = 4
)

// program returns the engine that is asked for, or Stockfish if that can be found.
func (j *Judge) program() string {
	if j.Engine == NoEngine {
		return ""
	}
	// Debian keeps it in a directory that not every PATH has.
	for _, name := range []string{"stockfish", "/usr/games/stockfish"} {
		if path, err := exec.LookPath(name); err == nil && j.Engine == "" {
			return path
		}
	}
	return j.Engine
}

func (j *Judge) start(ctx context.Context) (err error) {
	if j.program() == "" {
		return errors.New(
			"no table has this study, and there is no engine: install stockfish, or give -engine or -syzygy")
	}
	if j.engine, err = uci.Start(ctx, j.program(), cmp.Or(j.Patience, DefaultPatience)); err != nil {
		return err
	}
	j.engine.Set("Threads", 1)
	j.engine.Set("Hash", max(1, min(j.hashBytes(), j.Memory/hashShare)>>20))
	j.engine.Set("Syzygy50MoveRule", false)
	if j.Syzygy != "" {
		j.engine.Set("SyzygyPath", j.Syzygy)
	}
	return nil
}

// hashShare is the part of the memory that the engine's hash table may take: one in so many.
const hashShare = 4

// hashBytes is the size of a hash table that suits the engine's time.
func (j *Judge) hashBytes() int64 { return (16 + j.nodes(Thorough)>>17) << 20 }

// nodes returns those of a full search of one position.
func (j *Judge) nodes(effort Effort) int64 {
	return int64(cmp.Or(j.Time, DefaultTime).Seconds() * nodesPerSecond / float64(effort))
}

// analyse is one search by the engine, among some moves or all.
func (j *Judge) analyse(ctx context.Context, p *Position, among []game.Move, nodes int64) (o opinion, err error) {
	if j.engine == nil {
		if err := j.start(ctx); err != nil {
			return o, err
		}
	}
	if !j.engine.Set("UCI_Chess960", p.chess960) && p.chess960 {
		return o, fmt.Errorf("the engine %s does not know Chess960", j.engine.Name)
	}
	// Without the moves that led here the engine sees no repetition, and counts no fifty moves.
	position := fenOf(p.Setup()) + " 0 1"
	limit := uci.Limit{Nodes: max(nodes, fewestNodes)}
	limit.Time = time.Second + slowness*time.Duration(limit.Nodes)*(time.Second/nodesPerSecond)
	a, err := j.engine.Analyse(ctx, position, p.Spellings(among), limit)
	if err != nil {
		j.engine = nil
		return o, err
	}
	j.used.Engine = true
	o = opinionOf(a, p.ToMove())
	o.engine, o.line = j.engine.Name, p.legalPart(a.Line)
	return o, nil
}

func fenOf(s *board.Setup) string { return strings.Join(fen.Chess.Fields(s), " ") }

// legalPart reads an engine's line as far as it can be played.
func (p *Position) legalPart(spellings []string) (line []game.Move) {
	for _, spelling := range spellings {
		moves := p.Moves(nil)
		i := slices.Index(p.Spellings(moves), spelling)
		if i < 0 {
			break
		}
		line = append(line, moves[i])
		p.Play(moves[i])
	}
	p.takeBack(len(line))
	return line
}

func (p *Position) takeBack(plies int) {
	for range plies {
		p.Undo()
	}
}

// reaches reports whether a line leads through such a position. The test is told how many plies are played.
func (p *Position) reaches(line []game.Move, test func(plies int) bool) bool {
	for i, m := range line {
		p.Play(m)
		if test(i + 1) {
			p.takeBack(i + 1)
			return true
		}
	}
	p.takeBack(len(line))
	return false
}
