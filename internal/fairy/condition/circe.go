package condition

import (
	"errors"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/board"
	"github.com/kelpie-chess/kelpie/internal/fairy"
	"github.com/kelpie-chess/kelpie/internal/problem"
)

const aboutCirce = "A captured unit is reborn at once on its home square, or is lost if that is taken. " +
	"A rook, bishop or knight takes the home that has the colour of the capture square, a pawn the one on the file of the capture, and a fairy officer the square of promotion on that file. " +
	"A reborn king or rook may castle. With Chess960 the homes are those of the array. Variants may follow, one from each group.\n\n" +
	"Who: kings are exempt unless RexInclusive follows, and then an attack is check only if the king could not be reborn. " +
	"April with piece letters limits rebirth to these kinds, and makes it a condition of their capture.\n\n" +
	"Where: File gives the first rank on the file of the capture, and Rank the home file on the rank of the capture. Diagram gives the unit's square in the diagram. " +
	"Symmetry, VerticalSymmetry and HorizontalSymmetry reflect the capture square in the centre, between the middle files or between the middle ranks. " +
	"Antipodes lies half a board away in both directions, and CaptureSquare is the capture square itself. PWC gives the square that the capturer has left, and Equipollents repeats its step from the capture square. " +
	"With Take&Make the capturer chooses a square to which the victim could move. With Super he chooses any empty square or none, and with Cage one where the unit has no legal move but captures, if there is any.\n\n" +
	"Whose home: Mirror takes that of the other colour, and reverses the step of Equipollents. Couscous takes that of the other unit in the capture.\n\n" +
	"Then: Diametral reflects the square in the centre, and VerticalMirror between the middle files. Frischauf treats promoted units as fairy officers.\n\n" +
	"As what: Clone gives the kind of the other unit, unless that is royal. Chameleon gives the next of knight, bishop, rook and queen, or of the piece letters that follow. " +
	"With Einstein a victim goes one step down the ladder of pawn, knight, bishop, rook and queen, and with ReversalEinstein one step up. Turncoats changes the colour, and goes with any of these.\n\n" +
	"When: LastMove delays the rebirth until after the next move, and WaitCapture until after the next capture. Parrain is Equipollents LastMove, and ContraParrain adds Mirror. " +
	"Under Parrain and Cage a pawn on its first rank may step and capture.\n\n" +
	"If the square is taken: with Relaxed the unit is lost, and with Strict the move is illegal. With Assassin the unit there is removed, so that a threat to do this to a king is check. " +
	"With Parachute the reborn unit covers the other, and with Volcanic it lies under it, until the square is left."

func init() {
	define(
		Definition{
			Names: same("Circe"), About: aboutCirce, Variants: circeVariants, OneSided: true, Caption: circeCaption(false), Setup: setUpCirce,
			Examples: []string{
				"", "RexInclusive", "Couscous Mirror Turncoats", "Diagram Strict", "Rank Chameleon", "PWC Clone", "Parrain", "Take&Make Einstein",
				"Super April Q", "Cage", "CaptureSquare WaitCapture", "Assassin", "File Assassin RexInclusive", "Antipodes Parachute", "Volcanic Frischauf",
			},
		},
		Definition{
			Names: Names{"LastCapture", "LetzterSchlag", "DernierePrise"},
			About: "A colour, a piece and a square follow. They give the unit that was captured in the move before the diagram, and that Circe Parrain or LastMove will bring back.",
			Takes: oneUnit, Examples: []string{"White S@ Condition Circe Parrain"},
		})
	aboutSides("Circe", "only the units of SIDE are reborn")
}

// aboutSides explains the one-sided forms of a condition whose colour is not that of the mover.
func aboutSides(name, difference string) {
	for _, d := range forEachSide(same("White"+name), same("Black"+name), Definition{About: "As " + name + ", but " + difference + "."}) {
		Called(d.English()).About = d.About
	}
}

func oneUnit(in Input, a *problem.Arguments) (err error) {
	if a.Units, err = in.Units(); err == nil && (len(a.Units) != 1 || a.Units[0].Kind == board.AnyKind) {
		return errors.New("needs one colour, piece and square")
	}
	return err
}

// opponents returns the pen for the sides that capture the units of those that r binds.
func opponents(r fairy.Rules) fairy.Rules {
	var sides []board.Side
	for side := board.White; side <= board.Black; side++ {
		if r.Binds(side.Other()) {
			sides = append(sides, side)
		}
	}
	return r.For(sides...)
}

// formFor is circeFormOf for a problem that must say where the homes are.
func formFor(c Stated, kingsUsually bool) (circeForm, error) {
	f, err := circeFormOf(c, kingsUsually)
	if err == nil && c.All.Chess960 && c.All.Array == nil && (f.place == "" || f.place == "Rank") {
		err = errors.New("the home squares depend on the array, which must follow Chess960")
	}
	return f, err
}

func setUpCirce(r fairy.Rules, c Stated) error {
	f, err := formFor(c, false)
	switch {
	case err != nil:
		return err
	case f.place == "Cage" && f.kingsToo:
		return errors.New("with Cage and RexInclusive, check and a king's cage would each depend on the other")
	case f.delay == "LastMove" && slices.ContainsFunc(r.Goals, func(goal problem.Goal) bool { return goal.Kind == problem.Win }):
		return errors.New("the goal % cannot be judged before the next move has decided on the rebirth")
	}
	usually := lapses
	if c.Has(obligatory) {
		usually = forbids
	}
	circe, capturers := newRebirth(r.Book, c, f, false, usually), opponents(r)
	if f.place == "Cage" || f.place == "Equipollents" && f.delay == "LastMove" {
		r.FirstRankSteps = max(r.FirstRankSteps, 1)
	}
	if c.With("ContactGridChess") {
		circe.contacts = gridContacts(r.Book, c)
	}
	circe.install(capturers, c, fairy.Rebirth)
	if f.kingsToo || circe.conflict == assassinates {
		circe.checkByPlaying(capturers)
	}
	judgeRebirths(r.Book)
	return nil
}

// gridContacts gives for each square its neighbours in other cells of the grid.
func gridContacts(b *fairy.Book, c Stated) *[board.MaxSquares]board.Set {
	var contacts [board.MaxSquares]board.Set
	divides := Sketched(c.All, b.Geometry).Divides
	for sq := range board.Square(b.Size()) {
		for i := range 9 {
			if next := b.Step(sq, i%3-1, i/3-1); next != sq && next != board.NoSquare && (divides == nil || divides(sq, next)) {
				contacts[sq] = contacts[sq].With(next)
			}
		}
	}
	return &contacts
}

// install adds the rebirth to the captures of the sides that r binds.
func (b *rebirth) install(r fairy.Rules, c Stated, stage fairy.Stage) {
	if b.delay == "" {
		r.OnCapture(stage, func(g *fairy.Game) bool { return b.follow(g, captureOf(&g.Played)) })
	} else {
		b.installDelayed(r, c, stage)
	}
	b.installAftermath(r)
}

// installAftermath adds what a form needs besides the rebirth itself.
func (b *rebirth) installAftermath(r fairy.Rules) {
	if b.conflict >= parachutes {
		r.KingsMayFall = true
		r.OpenUnderworld()
		r.Both().OnMove(fairy.Posting, uncover)
	}
	if b.adjustment == "Frischauf" {
		r.Both().Promotion(0, markPromoted)
	}
}

// installDelayed keeps a capture in two slots until a later move, by either side, completes it.
func (b *rebirth) installDelayed(r fairy.Rules, c Stated, stage fairy.Stage) {
	slot := r.Slots(2)
	keep := func(g *fairy.Game, taken capture) {
		if taken.victim.IsEmpty() || !r.Binds(taken.by) {
			taken = capture{}
		} else if !b.ofCapturer {
			taken.at = 0
		}
		g.Set(slot, taken.victim.Pack())
		g.Set(slot+1, uint64(taken.on)|uint64(taken.at)<<8|uint64(taken.by)<<16)
	}
	complete := func(g *fairy.Game) bool {
		victim, n := fairy.Unpack(g.Get(slot)), g.Get(slot+1)
		legal := victim.IsEmpty() || b.follow(g, capture{victim, board.Square(n), board.Square(n >> 8), board.Side(n >> 16)})
		keep(g, captureOf(&g.Played))
		return legal
	}
	if b.delay == "WaitCapture" {
		r.Both().OnCapture(stage, complete)
		return
	}
	r.Both().OnMove(stage, complete)
	r.Both().OnIdle(func(g *fairy.Game) { keep(g, capture{}) })
	if last := c.All.Find("LastCapture"); last != nil {
		unit := last.Units[len(last.Units)-1]
		r.Introduce(unit.Kind)
		r.OnStart(func(g *fairy.Game) {
			keep(g, capture{r.UnitOf(unit.Piece, board.NoSquare), unit.Square, unit.Square, g.ToMove().Other()})
		})
	}
}

// checkByPlaying counts as check only a capture that can be played and leaves no king. An assassin
// may do that by capturing any unit.
func (b *rebirth) checkByPlaying(r fairy.Rules) {
	r.Limit(fairy.Check, func(g *fairy.Game, side board.Side, m fairy.Move) bool {
		if b.isForeseeable(g, side, m) && g.Unit(m.Victim()).IsRoyal() {
			return !b.takesKing(g, side, m)
		}
		return !g.Try(side, m, func() bool { return g.King(side.Other()) == board.NoSquare })
	})
	if b.conflict != assassinates {
		return
	}
	opponents(r).Check(fairy.Threatening, func(next fairy.SideTest) fairy.SideTest {
		return func(g *fairy.Game, side board.Side) bool { return next(g, side) || b.threatensAssassination(g, side) }
	})
}

// isSimple reports whether the rebirth is all that follows a side's capture, and the unit and the
// capture square alone give its square. Only then may it be foreseen, which saves playing the move.
func (b *rebirth) isSimple(g *fairy.Game, side board.Side) bool {
	return g.IsTuned() && b.simple && g.HasOneEffect(side)
}

func (b *rebirth) isForeseeable(g *fairy.Game, side board.Side, m fairy.Move) bool {
	return b.isSimple(g, side) && b.conflict != assassinates && m.Manner() == fairy.Ordinary && !g.Promotes(side, g.Unit(m.From()).Kind, m.To())
}

// takesKing reports whether a foreseeable capture of the king is legal and final.
func (b *rebirth) takesKing(g *fairy.Game, side board.Side, m fairy.Move) bool {
	free := g.Vacant().With(m.From()).With(m.Victim())
	if !b.ofCapturer {
		return b.conflict == lapses && !free.Without(m.To()).Has(b.homes.square(g.Unit(m.Victim()), side.Other(), m.Victim()))
	}
	u := g.Unit(m.From())
	home := b.homes.square(u, side, m.Victim())
	return u.IsRoyal() && !b.kingsToo || (b.conflict == lapses || free.Has(home)) && (!b.cheylan || home != m.To())
}

func (b *rebirth) threatensAssassination(g *fairy.Game, side board.Side) bool {
	king := g.King(side)
	if king == board.NoSquare {
		return false
	}
	byHome := !b.ofCapturer && b.isSimple(g, side.Other())
	for sq := range g.Men(side).Without(king).All() {
		if (!byHome || b.homes.square(g.Unit(sq), side, sq) == king) && g.Observed(side.Other(), sq, fairy.Check) {
			return true
		}
	}
	return false
}

// uncover brings up the first unit that lies under each empty square.
func uncover(g *fairy.Game) bool {
	for i := 0; i < g.Buried(); {
		if sq := g.Grave(i); g.IsVacant(sq) {
			g.Add(sq, g.Exhume(i), board.Addition)
		} else {
			i++
		}
	}
	return true
}

func markPromoted(promote fairy.UnitTest) fairy.UnitTest {
	return func(g *fairy.Game, side board.Side, sq board.Square) bool {
		pawn := g.Unit(sq)
		legal := promote(g, side, sq)
		if u := g.Unit(sq); legal && !u.IsEmpty() && u.Kind != pawn.Kind && !u.Has(board.Frischauf) {
			u.Attributes |= board.Frischauf
			g.Change(sq, u, board.Unwritten)
		}
		return legal
	}
}

// judgeRebirths decides the goals that speak of rebirth.
func judgeRebirths(b *fairy.Book) {
	if slices.ContainsFunc(b.Goals, func(goal problem.Goal) bool {
		return goal.Kind == problem.CircuitByRebirth || goal.Kind == problem.ExchangeByRebirth
	}) {
		b.Identify()
	}
	// A unit that is reborn is not won.
	b.Redefine(problem.Win, func(g *fairy.Game) (reached, judged bool) { return false, lastRebirth(g) != board.NoSquare })
	b.Redefine(problem.CircuitByRebirth, func(g *fairy.Game) (reached, judged bool) {
		sq := lastRebirth(g)
		return sq != board.NoSquare && g.Origin(sq) == sq, true
	})
	b.Redefine(problem.ExchangeByRebirth, func(g *fairy.Game) (reached, judged bool) {
		sq := lastRebirth(g)
		start := g.Origin(sq)
		return sq != board.NoSquare && start != sq && g.Origin(start) == sq && g.Unit(start).Is(g.ToMove()), true
	})
}

// lastRebirth returns the square of the last rebirth in the move just played, or NoSquare.
func lastRebirth(g *fairy.Game) board.Square {
	for _, d := range slices.Backward(g.Deeds()) {
		if d.Notation == victimReborn || d.Action == board.Transferred {
			return d.To
		}
	}
	return board.NoSquare
}
