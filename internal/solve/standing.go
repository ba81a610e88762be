package solve

import (
	"fmt"
	"math"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/retro/history"
	"github.com/kelpie-chess/kelpie/internal/search/retro/standing"
)

// The budgets for the games that prove retractions and rights in one twin.
const (
	gameNodes    = 400_000
	gameAttempts = 2
	mostGames    = 100
	// gamesFactor multiplies the nodes and attempts where the games are asked for.
	gamesFactor = 10
)

// judgeOf returns a judge of a position with its rights, or nil unless the rules are orthodox or Chess960.
func judgeOf(c problem.Conditions, s *board.Setup, showsGames bool) (*standing.Judge, unmove.Position) {
	p, ok := unmove.PositionOf(s)
	if !ok || c.Fairy != nil {
		return nil, p
	}
	j := standing.New(compile.ArraysOf(c))
	j.DeadRule, j.Nodes, j.Attempts, j.Games = true, gameNodes, gameAttempts, mostGames
	if showsGames {
		j.Nodes, j.Attempts, j.Games = gamesFactor*gameNodes, gamesFactor*gameAttempts, math.MaxInt
	}
	return j, p
}

// gameText writes a game, after its array in Chess960.
func gameText(c problem.Conditions, game history.Game) string {
	var text string
	array, steps := stepsOfGame(c, game)
	if c.Chess960 {
		text = fmt.Sprintf("Chess960 %s (%d) ", compile.ArrayText(array), array)
	}
	if len(steps) == 0 {
		return text + "the start of the game"
	}
	return text + popeye.GameText(board.Orthodox, steps)
}

// stepsOfGame replays a game. In Chess960 it also gives the number of the array.
func stepsOfGame(c problem.Conditions, game history.Game) (array int, steps []problem.Step) {
	if c.Chess960 {
		for board.Array(array) != game.Array {
			array++
		}
		c.Array = &array
	}
	r := compile.GameRules(c)
	g := r.NewGame(startOf(r), true).(*fairy.Game)
	for _, m := range game.Moves {
		replay(g, m)
		steps = append(steps, problem.Step{Move: g.Last(), Side: g.ToMove().Other(), Check: g.InCheck(g.ToMove())})
	}
	return array, steps
}

// grounds collects what a result assumes of the history of its diagram.
type grounds struct {
	conditions problem.Conditions
	showsGames bool
	open       []string
	proofs     []problem.Proof
}

// add notes a claim with its game, or as open.
func (g *grounds) add(claim string, f standing.Finding) {
	switch {
	case f.Standing == standing.Open:
		g.open = append(g.open, claim)
	case f.Standing == standing.Possible && g.showsGames:
		g.proofs = append(g.proofs, problem.Proof{Claim: claim, Game: gameText(g.conditions, f.Game)})
	}
}

// enter puts them in a verdict, which is not complete if any is open.
func (g *grounds) enter(v *problem.Verdict) {
	v.Open, v.Proofs = g.open, g.proofs
	if v.Open != nil && v.Status == problem.Complete {
		v.Status = problem.Restricted
	}
}
