package variant

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/lazy"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

func init() {
	define(Definition{
		Name: "hap", Title: "Pawn-Animal-Human", Aliases: []string{"pah"},
		About: "Mark Tilford's notation for a game of chess, which the solver must find. " +
			"A clue gives the class of the mover: P for a pawn, " +
			"A for a rook or knight, H for a king, queen or bishop, and O for castling. " +
			"Then come x and the class of a victim, = and that of a promotee, " +
			"and + for check, # for mate or = for a draw. " +
			"Clues may also be words: pawn takes animal becomes human check, castles, human mate, animal draw.",
		Defaults: []string{
			"The marks are complete: a move without x captures nothing, one without + gives no check, " +
				"and + is no mate.",
			"A draw is stalemate, or bare kings with at most one knight or bishop.",
		},
		Options: []Option{{Name: "clues", Values: usuallyNone,
			About: "The clues, as P/P/PxP. In a problem they are the stipulation."}},
		Clues: "clues", Setup: setUpHAP,
	})
}

// clue has the empty string for what a move does not do.
type clue struct{ text, mover, victim, promotee, mark string }

var clueForm = lazy.Regexp(`^([PAHO])(?:X([PAH]))?(?:=([AH]))?([+#=]?)$`)

var classes = [...]string{
	board.Pawn: "P", board.Knight: "A", board.Rook: "A", board.Bishop: "H", board.Queen: "H", board.King: "H",
}

func setUpHAP(p *Preset) error {
	var clues []clue
	for _, text := range Clues(p.Option()["clues"]) {
		if parts := clueForm().FindStringSubmatch(strings.ToUpper(text)); parts != nil {
			clues = append(clues, clue{text, parts[1], parts[2], parts[3], parts[4]})
		} else if text != "-" {
			return fmt.Errorf("%q is no clue, such as P, AxH+ or P=A", text)
		}
	}
	if clues == nil {
		return nil
	}
	// After the last clue play is free.
	used, all := p.Slots(1), uint64(len(clues))
	p.Rule(func(g *fairy.Game, _ board.Side, m fairy.Move) string {
		if i := g.Get(used); i < all && !clues[i].admits(g, m) {
			return "it does not fit the clue"
		}
		return ""
	})
	p.Record(fairy.LastEffect, func(g *fairy.Game) { g.Set(used, min(g.Get(used), all)+1) })
	p.RequireLast(func(g *fairy.Game) bool {
		if g.Get(used) > all {
			return true
		}
		c := &clues[g.Get(used)-1]
		g.Suppose()
		defer g.Undo()
		g.Set(used, all)
		return c.isMetBy(g)
	})
	p.Redefine(problem.AnyMove, func(g *fairy.Game) (reached, judged bool) { return g.Get(used) >= all, true })
	p.Stuck = func(g *fairy.Game) game.Result {
		if g.Get(used) < all {
			return game.Draw("no move fits the clue")
		}
		return game.ChessResult(g)
	}
	p.Records(func(g *fairy.Game, now *Position) {
		var left []string
		for _, c := range clues[min(g.Get(used), all):] {
			left = append(left, c.text)
		}
		now.Options["clues"] = cmp.Or(strings.Join(left, "/"), "-")
	})
	return nil
}

// admits judges a move before it is played.
func (c *clue) admits(g *fairy.Game, m fairy.Move) bool {
	u := g.Unit(m.From())
	if m.Manner() == fairy.Castling {
		return c.mover == "O" && c.victim+c.promotee == ""
	}
	return c.mover == classes[u.Kind] && c.victim == classes[g.Unit(m.Victim()).Kind] &&
		g.Promotes(u.Side, u.Kind, m.To()) == (c.promotee != "")
}

// isMetBy judges the move just played.
func (c *clue) isMetBy(g *fairy.Game) bool {
	if c.promotee != "" && c.promotee != classes[g.Unit(g.Played.To()).Kind] {
		return false
	}
	switch check := hasChecked(g); c.mark {
	case "+", "#":
		return check && g.CanMove() == (c.mark == "+")
	case "=":
		minors := g.OfKind(g.Units(), board.Knight).Union(g.OfKind(g.Units(), board.Bishop)).Count()
		return !check && !g.CanMove() || minors <= 1 && g.Units().Count() == 2+minors
	default:
		return !check
	}
}
