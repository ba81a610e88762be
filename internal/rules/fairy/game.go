// Package fairy is the general engine: any rectangular board, walks given as data, and conditions
// given as hooks. Without its shortcuts it is the reference against which all else is tested.
package fairy

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Game implements game.Game, game.GoalRules and game.Origins.
type Game struct {
	*RuleSet
	ply
	cells [board.MaxSquares]Unit
	memos []uint64

	// Each of these is a stack, of which a ply knows its own part.
	history []ply
	changes []change
	notes   []note
	records []EffectRecord
	choices []choice

	// tuned allows the shortcuts.
	tuned          bool
	castlingBarred bool
	// standing is set while a move graph of the past is drawn, and says where a kind can have stood.
	standing func(board.Kind, board.Square) bool
	// mobile is a guess at a unit of each side that has a move.
	mobile  [2]board.Square
	buffers [][]Move
	// longChoices holds the choices that do not fit into a Move.
	longChoices []uint64
	// asked is used only under circular rules.
	asked    questions
	watched  watch
	helpRate helpRate
	supposed Supposed
	// inHand is room for the answer of a Hand.
	inHand [board.King]board.Kind
	// ties is room for noteTiedGuards.
	ties [board.MaxSquares]board.Set
}

// ply is the part of the position that is copied for each move. Cells and slots are journalled.
type ply struct {
	men [2]board.Set
	// occupied includes the holes.
	occupied board.Set
	// Played is the last move, or the one whose effects are under way.
	Played Played
	// key covers the slots, and the changes before keyed.
	key game.Key
	// pending holds the choices that the effects have yet to take.
	pending uint64

	keyed, changesAt, notesAt, recordsAt, choicesAt int32

	king   [2]board.Square
	toMove board.Side
	rights rights
	// The unit on stepper may be captured en passant on the squares in crossed.
	stepper board.Square
	crossed [2]board.Square
	passed  bool
}

// Played says what a move set out to do, and where its unit has got to.
type Played struct {
	// Move is zero at the start and after Game.Idle. A pass in a series keeps the move before it.
	Move
	// Unit is the mover as it set out, and Captured its victim, if any.
	Unit, Captured Unit
	Side           board.Side
	// At is where the mover stands now, or NoSquare if it has left the board.
	At board.Square
	// Revolved says that the board, or a part of it, has turned. That leaves no effect record.
	Revolved bool
}

// New returns the reference game of orthodox chess, and of any fairy pieces that need no condition.
func New(s *board.Setup) *Game { return NewRuleSet(s).Begin() }

// Begin closes the rule set and returns the first position, without shortcuts.
func (b *RuleSet) Begin() *Game {
	b.close()
	g := &Game{RuleSet: b, memos: make([]uint64, b.slots)}
	g.clear(b.Start.ToMove)
	for sq, piece := range b.Start.Units() {
		g.Put(sq, b.UnitOf(piece, sq))
	}
	g.rights = b.firstRights()
	if step := b.Start.EnPassant; step != nil {
		unit := g.Unit(step.Pawn())
		g.Played = Played{
			Move: Quiet(step.From, step.To).In(LongStep), Unit: unit, Side: g.toMove.Other(), At: step.Pawn(),
		}
		g.OfferEnPassant(step.From, step.To)
		g.stepper = step.Pawn()
	}
	for _, prepare := range slices.Concat(b.closers, b.starts) {
		prepare(g)
	}
	for side := board.White; side <= board.Black; side++ {
		b.sides[side].sureSteps = g.hasSureSteps(side, KingSteps)
		b.sides[side].restingSteps = g.hasSureSteps(side, RestingSteps)
		b.sides[side].legalSets, b.sides[side].orthodoxWalks = g.hasLegalSets(side), b.hasOrthodoxWalks(side)
	}
	g.passed = true
	return g
}

// Clone implements game.Game.
func (g *Game) Clone() game.Game { return g.clone() }

func (g *Game) clone() *Game {
	c := *g
	c.memos, c.history, c.changes, c.notes = slices.Clone(g.memos), slices.Clone(g.history), slices.Clone(g.changes),
		slices.Clone(g.notes)
	c.records, c.choices, c.longChoices, c.buffers = slices.Clone(g.records), slices.Clone(g.choices),
		slices.Clone(g.longChoices), nil
	c.asked, c.watched = questions{}, watch{}
	return &c
}

// Geometry implements game.Game.
func (g *Game) Geometry() board.Geometry { return g.RuleSet.Geometry }

// At implements game.Game.
func (g *Game) At(sq board.Square) board.Piece {
	if u := g.Unit(sq); u != hole {
		return g.pieceOf(u)
	}
	return board.Piece{}
}

// ToMove implements game.Game. While effects run it is already the mover's opponent.
func (g *Game) ToMove() board.Side { return g.toMove }

// Origin implements game.Origins, after RuleSet.Identify.
func (g *Game) Origin(sq board.Square) board.Square {
	if !g.Units().Has(sq) {
		return board.NoSquare
	}
	return g.Unit(sq).Origin
}

// Judge implements game.GoalRules.
func (g *Game) Judge(goal problem.GoalKind) (reached, judged bool) {
	for _, judge := range g.judges[goal] {
		if reached, judged = judge(g); judged {
			break
		}
	}
	return reached, judged
}

// Doubt implements game.Annotator.
func (g *Game) Doubt() problem.Doubt {
	if g.doubt == nil {
		return problem.NoDoubt
	}
	return g.doubt(g)
}

// IdleEffects implements game.Annotator.
func (g *Game) IdleEffects() []board.Effect {
	var m board.Move
	g.describe(&m)
	return m.Effects
}

// Key implements game.Game.
func (g *Game) Key() game.Key {
	for _, c := range g.changes[g.keyed:] {
		g.key = g.key.With(c.old.key(c.sq)).With(c.new.key(c.sq))
	}
	g.keyed = int32(len(g.changes))
	state := 1<<56 | uint64(g.tellingRights())<<32 | uint64(g.toMove)
	if g.mayAnswerStep() {
		state |= 1<<1 | uint64(g.stepper)<<24 | uint64(g.crossed[0])<<16 | uint64(g.crossed[1])<<8
	}
	key := game.KeyOf(state).With(g.key)
	for i, recall := range g.recalls {
		key = key.With(slotKey(Slot(g.slots+i), recall(g)))
	}
	return key
}

// Suppose starts a ply without a move, in which a hook may change the position with Put. Undo ends it.
func (g *Game) Suppose() {
	g.history = append(g.history, g.ply)
	g.changesAt, g.notesAt = int32(len(g.changes)), int32(len(g.notes))
	g.recordsAt, g.choicesAt = int32(len(g.records)), int32(len(g.choices))
}

// Pass implements game.Game.
func (g *Game) Pass() {
	g.Suppose()
	// In a series a pawn is still observed en passant until its own side has moved again.
	if g.toMove == g.Played.Side {
		g.stepper = board.NoSquare
	}
	g.toMove, g.passed = g.toMove.Other(), true
}

// Idle implements game.Game.
func (g *Game) Idle() {
	side := g.toMove
	g.Pass()
	g.Played, g.stepper = Played{Side: side, At: board.NoSquare}, board.NoSquare
	for _, idle := range g.sides[side].idles {
		idle(g)
	}
}

// Undo implements game.Game.
func (g *Game) Undo() {
	if g.changesAt < g.watched.seen {
		g.noteChanges(g.changesAt, g.watched.seen)
		g.watched.seen = g.changesAt
	}
	for i := len(g.changes) - 1; i >= int(g.changesAt); i-- {
		g.cells[g.changes[i].sq&squareMask] = g.changes[i].old
	}
	for i := len(g.notes) - 1; i >= int(g.notesAt); i-- {
		g.memos[g.notes[i].slot] = g.notes[i].old
	}
	g.changes, g.notes, g.records, g.choices = g.changes[:g.changesAt], g.notes[:g.notesAt], g.records[:g.recordsAt],
		g.choices[:g.choicesAt]
	last := len(g.history) - 1
	g.ply, g.history = g.history[last], g.history[:last]
}

// Previous returns the move before the one in Played.
func (g *Game) Previous() *Played { return &g.history[len(g.history)-1].Played }

// Borrow returns an empty list for moves, which must be given back to Return.
func (g *Game) Borrow() []Move {
	last := len(g.buffers) - 1
	if last < 0 {
		return make([]Move, 0, 128)
	}
	moves := g.buffers[last]
	g.buffers = g.buffers[:last]
	return moves
}

// Return takes back a list from Borrow.
func (g *Game) Return(moves []Move) { g.buffers = append(g.buffers, moves[:0]) }

// Within returns the engine that a game is, embeds or wraps, or nil.
func Within(g game.Game) *Game {
	if found := game.Find[interface{ engine() *Game }](g); found != nil {
		return found.engine()
	}
	return nil
}

func (g *Game) engine() *Game { return g }
