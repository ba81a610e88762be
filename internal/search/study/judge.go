package study

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/search/syzygy"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase"
	"github.com/kelpie-chess/kelpie/internal/search/uci"
)

// Judge has the sources, and opens each when it is first needed. One goroutine uses it at a time.
type Judge struct {
	// Syzygy and Tables are directories, or empty. Engine is a program, or empty for stockfish.
	Syzygy, Tables, Engine string
	// Cache is the directory that keeps tables, within CacheBytes, if Tables is empty.
	Cache string
	// Time is that of a full search by the engine, and Patience how long an answer may be overdue.
	Time, Patience time.Duration
	Memory         int64
	Threads        int

	syzygy *syzygy.Tables
	store  *tablebase.Store
	engine *uci.Engine
	record record
	used   Sources
}

// Sources says of each source beyond the rules and the search whether a judge has it, or has used it.
type Sources struct {
	Syzygy, OwnTables, Engine bool
}

// Has returns the sources that are there to be asked.
func (j *Judge) Has() Sources {
	return Sources{Syzygy: j.Syzygy != "", OwnTables: true, Engine: j.program() != ""}
}

// Used returns the sources that have given an answer so far.
func (j *Judge) Used() Sources { return j.used }

// DefaultTime and DefaultPatience are used for zero.
const DefaultTime, DefaultPatience = 2 * time.Second, 10 * time.Second

// Claim says who wins a position.
type Claim struct {
	// Least and Most bound the result for White: -1, 0 or 1. They differ if a score is between a draw and a win.
	Least, Most int
	// Basis names the source, and says whether it is proof.
	Basis string
	// Engine and Score are empty for a proof.
	Engine, Score string
}

func init() { gob.RegisterName("claim", Claim{}) }

// Achieves reports whether a result is what the hero of a study needs.
func Achieves(aim problem.Study, hero, winner board.Side) bool {
	return winner == hero || aim == problem.ToDraw && winner == board.Neutral
}

var winners = map[int]board.Side{-1: board.Black, 0: board.Neutral, 1: board.White}

// Achieves is true if that is sure.
func (c Claim) Achieves(aim problem.Study, hero board.Side) bool {
	return Achieves(aim, hero, winners[c.Least]) && Achieves(aim, hero, winners[c.Most])
}

// IsOpen is true if the claim leaves that open.
func (c Claim) IsOpen(aim problem.Study, hero board.Side) bool {
	return Achieves(aim, hero, winners[c.Least]) != Achieves(aim, hero, winners[c.Most])
}

func proof(winner board.Side, source string) Claim {
	result := map[board.Side]int{board.White: 1, board.Black: -1}[winner]
	return Claim{Least: result, Most: result, Basis: "proof: " + source}
}

// Close ends the engine, and lets go of the tables.
func (j *Judge) Close() {
	if j.engine != nil {
		j.engine.Close()
	}
	if j.syzygy != nil {
		j.syzygy.Close()
	}
	j.engine, j.syzygy = nil, nil
}

// Value asks the rules, Syzygy tables, kelpie's own and the engine in turn. The fifty-move rule does not apply.
func (j *Judge) Value(ctx context.Context, p *Position, effort Effort) (Claim, error) {
	if c, known, err := j.Proof(ctx, p); known || err != nil {
		return c, err
	}
	c, _, err := j.Best(ctx, p, nil, effort)
	return c, err
}

// Proof is Value without the engine.
func (j *Judge) Proof(ctx context.Context, p *Position) (c Claim, known bool, err error) {
	return j.lookUp(ctx, p, j.menToBuild(p))
}

// lookUp asks the rules and the tables, and builds those of up to so many men.
func (j *Judge) lookUp(ctx context.Context, p *Position, menToBuild int) (c Claim, known bool, err error) {
	if !p.CanMove() {
		result := game.ChessResult(p.Game)
		return proof(result.Winner, result.Reason), true, nil
	}
	s := p.Setup()
	if mayCastle(&s.Castling) {
		return c, false, nil
	}
	if j.Syzygy != "" && j.syzygy == nil {
		if j.syzygy, err = syzygy.Open(j.Syzygy); err != nil {
			return c, false, err
		}
	}
	if j.syzygy != nil && menOf(s) <= j.syzygy.MostMen {
		if result, err := j.syzygy.CheckedResult(p.Game); !errors.Is(err, syzygy.ErrMissing) {
			j.used.Syzygy = true
			return proof(winners[cmp.Compare(result, syzygy.Draw)*s.ToMove.Forward()],
				j.syzygyBasis(p.Game, result)), err == nil, err
		}
	}
	if men := menOf(s); j.Tables == "" && men > quickMen && men > j.menToBuild(p) {
		return c, false, nil // a table that is only by chance in the cache must not change the verdict
	}
	return j.ownProof(ctx, s, menToBuild)
}

// syzygyBasis says where a game would be drawn, as an editor will want to tell his readers.
func (j *Judge) syzygyBasis(g game.Game, result syzygy.Result) string {
	if result != syzygy.CursedWin && result != syzygy.BlessedLoss {
		return "Syzygy tables"
	}
	if plies, err := j.syzygy.Distance(g); err == nil {
		return fmt.Sprintf("Syzygy tables, beyond the fifty-move rule at a distance of %d plies", max(plies, -plies))
	}
	return "Syzygy tables, beyond the fifty-move rule"
}

func (j *Judge) threads() int { return cmp.Or(j.Threads, runtime.GOMAXPROCS(0)) }
