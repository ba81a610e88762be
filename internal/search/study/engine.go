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

// The scores, in hundredths of a pawn, below which a position counts as drawn and from which as won. Outside the
// other two the engine is not asked to think longer.
const (
	level, drawn = 50, 100
	won, beyond  = 200, 600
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
	j.engine.Set("Threads", j.threads())
	j.engine.Set("Hash", max(1, min(256, j.Memory>>22)))
	j.engine.Set("Syzygy50MoveRule", false)
	if j.Syzygy != "" {
		j.engine.Set("SyzygyPath", j.Syzygy)
	}
	return nil
}

// Best asks the engine for the best of some moves, or of all. It gives it longer while the score is not yet clear.
func (j *Judge) Best(
	ctx context.Context, p *Position, among []game.Move, effort Effort,
) (c Claim, best game.Move, err error) {
	if j.engine == nil {
		if err := j.start(ctx); err != nil {
			return c, 0, err
		}
	}
	if !j.engine.Set("UCI_Chess960", p.chess960) && p.chess960 {
		return c, 0, fmt.Errorf("the engine %s does not know Chess960", j.engine.Name)
	}
	// Without the moves that led here the engine sees no repetition, and counts no fifty moves.
	position := strings.Join(fen.Chess.Fields(p.Setup()), " ") + " 0 1"
	most := cmp.Or(j.Time, DefaultTime) / time.Duration(effort)
	var score uci.Score
	for limit := max(most/16, min(most, 40*time.Millisecond)); ; limit = min(4*limit, most) {
		if score, err = j.engine.Analyse(ctx, position, p.Spellings(among), limit); err != nil {
			j.engine = nil
			return c, 0, err
		}
		if lead := max(score.Centipawns, -score.Centipawns); limit == most || score.Mate != 0 ||
			lead >= beyond || lead <= level && 4*limit >= most {
			break
		}
	}
	moves := p.Moves(nil)
	if i := slices.Index(p.Spellings(moves), append(score.Line, "")[0]); i >= 0 {
		best = moves[i]
	}
	return j.evidence(score, p.ToMove()), best, nil
}

func (j *Judge) evidence(s uci.Score, mover board.Side) Claim {
	lead := (s.Centipawns + beyond*cmp.Compare(s.Mate, 0)) * mover.Forward()
	c := Claim{Engine: j.engine.Name, Score: fmt.Sprintf("%+.1f", float64(lead)/100)}
	if s.Mate != 0 {
		c.Score = fmt.Sprintf("%s mates in %d", winners[cmp.Compare(lead, 0)], max(s.Mate, -s.Mate))
	}
	sure, possible := cmp.Compare(lead/won, 0), cmp.Compare(lead/drawn, 0)
	c.Least, c.Most, c.Basis = min(sure, possible), max(sure, possible), "evidence: "+c.Engine+", "+c.Score
	return c
}
