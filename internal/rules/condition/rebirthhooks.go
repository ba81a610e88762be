package condition

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// install adds the rebirth to the captures of the sides that r binds.
func (r *rebirth) install(hooks fairy.Rules, c Stated, stage fairy.Stage) {
	atOnce := func(g *fairy.Game) bool { return r.follow(g, captureOf(&g.Played)) }
	switch {
	case r.delay != "":
		r.installDelayed(hooks, c, stage)
	case r.ofCapturer || r.turncoats || r.conflict > forbids:
		hooks.OnCapture(stage, atOnce)
	default:
		hooks.OnVictim(stage, atOnce)
		if r.conflict == lapses && r.source < fromWalk {
			hooks.DeclareFreeRebirth()
		}
	}
	r.declare(hooks, c, stage)
	r.installAftermath(hooks)
}

// installAftermath adds what a form needs besides the rebirth itself.
func (r *rebirth) installAftermath(hooks fairy.Rules) {
	if r.conflict >= parachutes {
		hooks.KingsMayFall = true
		buried := hooks.OpenUnderworld()
		hooks.Both().OnMoveWhile(buried, fairy.NewUnits, uncover)
	}
	if r.adjustment == "Frischauf" {
		hooks.Both().Promotion(fairy.FirstEffect, markPromoted)
		hooks.ForwardOnly()
	}
}

// installDelayed keeps a capture in two slots until a later move, by either side, completes it.
func (r *rebirth) installDelayed(hooks fairy.Rules, c Stated, stage fairy.Stage) {
	slot := hooks.Slots(2)
	keep := func(g *fairy.Game, taken capture) {
		if taken.victim.IsEmpty() || !hooks.Binds(taken.by) {
			taken = capture{}
		} else if !r.ofCapturer {
			taken.at = 0
		}
		g.Set(slot, taken.victim.Pack())
		g.Set(slot+1, uint64(taken.on)|uint64(taken.at)<<8|uint64(taken.by)<<16)
	}
	complete := func(g *fairy.Game) bool {
		victim, n := fairy.Unpack(g.Get(slot)), g.Get(slot+1)
		due := capture{victim, board.Square(n), board.Square(n >> 8), board.Side(n >> 16)}
		if due.at == g.Played.From() {
			due.at = g.Played.At
		}
		legal := victim.IsEmpty() || r.follow(g, due)
		keep(g, captureOf(&g.Played))
		return legal
	}
	if r.delay == "WaitCapture" {
		hooks.Both().OnCapture(stage, complete)
		return
	}
	hooks.Both().OnMoveWhile(slot, stage, complete)
	hooks.Both().OnIdle(func(g *fairy.Game) { keep(g, capture{}) })
	if last := LastCapture.In(c.All); last != nil {
		unit := last.Units[len(last.Units)-1]
		hooks.Introduce(unit.Kind)
		hooks.Awaited |= unit.Attributes
		hooks.OnStart(func(g *fairy.Game) {
			keep(g, capture{hooks.UnitOf(unit.Piece, board.NoSquare), unit.Square, unit.Square, g.ToMove().Other()})
		})
	}
}

// uncover brings up the first unit that lies under each empty square.
func uncover(g *fairy.Game) bool {
	for i := 0; i < g.Buried(); {
		if sq := g.BuriedUnder(i); g.IsVacant(sq) {
			g.Add(sq, g.Unbury(i), board.Addition)
		} else {
			i++
		}
	}
	return true
}

// markPromoted marks a mover that promotes. A pawn that promotes on its rebirth stays unmarked.
func markPromoted(promote fairy.UnitTest) fairy.UnitTest {
	return func(g *fairy.Game, side board.Side, sq board.Square) bool {
		pawn := g.Unit(sq)
		legal := promote(g, side, sq)
		if u := g.Unit(sq); legal && sq == g.Played.At && !u.IsEmpty() && u.Kind != pawn.Kind &&
			!u.Has(board.Frischauf) {
			u.Attributes |= board.Frischauf
			g.Change(sq, u, board.Unwritten)
		}
		return legal
	}
}
