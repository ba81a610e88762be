package fairy

import (
	"cmp"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
)

// Rules adds the hooks of one condition to a RuleSet. They bind the sides that it was made for.
//
// The sort of a hook states what it preserves, so take the narrowest that will do: Forbid before Generate,
// Limit before See, Require or Record before OnCapture, and that before OnMove.
//
// Hooks run on many threads at once. They keep no state but in a Slot.
type Rules struct {
	*RuleSet
	sides []board.Side
	// more is what Preserving has stated.
	more Preserved
}

// For returns the Rules that bind the given sides.
func (b *RuleSet) For(sides ...board.Side) Rules { return Rules{RuleSet: b, sides: sides} }

// Both returns the Rules that bind both sides.
func (b *RuleSet) Both() Rules { return b.For(board.White, board.Black) }

// Sides returns the sides that r binds.
func (r Rules) Sides() []board.Side { return r.sides }

// Binds reports whether the hooks added through r bind a side.
func (r Rules) Binds(side board.Side) bool { return slices.Contains(r.sides, side) }

// The forms of hooks. Where there is a side, it is the one that moves or observes, which need not be to move.
type (
	// Generator appends the moves of the unit on from, which is using the walk of that kind.
	Generator func(g *Game, side board.Side, from board.Square, kind board.Kind, moves []Move) []Move
	// Lister appends the moves of a whole side.
	Lister func(g *Game, side board.Side, moves []Move) []Move
	// MoveTest judges a move in the position before it.
	MoveTest func(g *Game, side board.Side, m Move) bool
	// UnitTest judges the unit on a square.
	UnitTest func(g *Game, side board.Side, sq board.Square) bool
	// SideTest judges a side's position.
	SideTest func(g *Game, side board.Side) bool
	// Seer reports whether a look reaches its target.
	Seer func(g *Game, l Look) bool
	// Effect goes on with the move in Game.Played. It returns false to make the move illegal.
	Effect func(g *Game) bool
	// Measure rates a move in the position before it.
	Measure func(g *Game, side board.Side, m Move) int
	// Foresight tells whether a side would be in check after a plain move, or that it does not know.
	Foresight func(g *Game, side board.Side, m Move) (inCheck, known bool)
	// Judge is as game.GoalRules's method, for one goal.
	Judge func(g *Game) (reached, judged bool)
)

type staged[T any] struct {
	stage Stage
	hook  T
}

type effect struct {
	run Effect
	// The effect runs if the move captures or always is set, or else if the mover has one of the attributes.
	onCapture, always bool
	of                board.Attributes
}

// sideHooks are those that bind one side.
type sideHooks struct {
	facts
	generators []staged[func(Generator) Generator]
	amendments []staged[Amendment]
	listers    []staged[func(Lister) Lister]
	seers      []staged[func(Seer) Seer]
	checkers   []staged[func(SideTest) SideTest]
	promoters  []staged[func(UnitTest) UnitTest]
	mobilities []staged[func(SideTest) SideTest]
	paralyses  []UnitTest
	forbids    []MoveTest
	limits     [Check + 1][]MoveTest
	effects    []staged[effect]
	requires   []Effect
	finals     []Effect
	ofChecks   []Effect
	mustCheck  SideTest
	idles      []func(*Game)
	preludes   []Effect
	measure    Measure
	selections []Lister
	shortcuts  Shortcuts
	// measuresWays is set by Rules.MeasuresWays.
	measuresWays bool
	declared     declarations

	// narrowForbids counts those of the forbids that concern only captures or castling.
	narrowForbids int
	// mustCapture says that the measure is that of Rules.MustCapture.
	mustCapture bool
	// hand is that of Rules.AllowDrops, and outcomes the hook of Rules.CountOutcomes.
	hand     Hand
	outcomes func(*Game, board.Side) int

	capturesOwn bool
	// turn holds the images of TurnBoard, and turnTwice their images.
	turn, turnTwice *[board.MaxSquares]board.Square

	// What the hooks have named as their concern.

	// barred holds, by departure, where Confine lets no unit go.
	barred [board.MaxSquares]board.Set
	// Any move may have effects while one of these slots is set.
	awaited []Slot
	// The moves of units with an attribute in effectsOf may have any effect. With one in changesOf, or on a square
	// in changesOn, the mover may change, and nothing else.
	effectsOf, changesOf board.Attributes
	changesOn            board.Set
	// pause is the inquiry of OnMoveUnless, or nil.
	pause *Inquiry
	// digs says that a move leaves holes.
	digs bool
	// sight is that of the last hook of See.
	sight Sight
	// oddlySeen holds the squares that a unit may see otherwise than by the ways in RuleSet.sights.
	oddlySeen board.Set
	// looseSights says that some of those ways may be open and yet no attack.
	looseSights bool

	// What the hooks come to.

	generate Generator
	list     Lister
	see      Seer
	inCheck  SideTest
	promote  UnitTest
	canMove  SideTest
	// A move with none of these bits is ordinary and quiet, and no effect but promotion concerns it.
	specialBits Move
	// sureSteps is what Game.hasSureSteps says of KingSteps, and restingSteps what it says of RestingSteps.
	sureSteps, restingSteps bool
	// legalSets is what Game.hasLegalSets says, and orthodoxWalks what RuleSet.hasOrthodoxWalks does.
	legalSets, orthodoxWalks bool
}

// specialAttributes returns those that give the moves of a unit effects.
func (h *sideHooks) specialAttributes() board.Attributes { return h.effectsOf | h.changesOf }

type hooks struct {
	sides   [2]sideHooks
	manners []Effect
	// drop is the manner of Drops, if that is not Ordinary.
	drop    Manner
	starts  []func(*Game)
	closers []func(*Game)
	recalls []Memory
	judges  [problem.GoalKinds][]Judge
	doubt   func(*Game) problem.Doubt
	// Of the rule being entered, ruleAddsEdges says that it does not preserve UsualEdges, and ruleDeclared that it
	// has declared its edges. Undeclared says that some rule has added edges without declaring them.
	ruleAddsEdges, ruleDeclared, undeclared bool
	// forwardOnly names the first rule that cannot be run backwards. Memories counts what such rules keep.
	forwardOnly string
	memories    int
	recallsKind bool
	// circular says that some rule has called Rules.Circular.
	circular bool
	// losses and lostBy are as in MoveGraph.
	losses bool
	lostBy movegraph.LossCause
	// swapsKings says that the kings may change places after a move.
	swapsKings bool
	escorts    []func(Node) board.Set
	// converts is as in MoveGraph, and spawns says that some rule has declared offspring.
	converts, spawns bool
	// exchanges says that some of the escorts are those of Rules.DeclareExchanges.
	exchanges bool
	// unsteady says that some rule has called Rules.DeclareUnsteady.
	unsteady bool
}

func (r Rules) each(add func(*sideHooks)) {
	for _, side := range r.sides {
		add(&r.hooks.sides[side])
	}
}

func add[T any, S ~uint8](list *[]staged[T], stage S, hook T) {
	*list = append(*list, staged[T]{Stage(stage), hook})
}

func (all *hooks) close() {
	for i := range all.sides {
		h := &all.sides[i]
		inOrder(h.amendments)
		h.specialBits = capturing | (manners-1)<<mannerShift
		if !h.preserves(PlainQuietMoves) {
			h.specialBits = isMove
		}
		h.generate = wrapped(h.generators, (*Game).walkAndCastle)
		h.list = wrapped(h.listers, (*Game).listUnits)
		h.see = wrapped(h.seers, (*Game).seesByWalk)
		h.inCheck = wrapped(h.checkers, (*Game).KingIsAttacked)
		h.promote = wrapped(h.promoters, (*Game).choosePromotee)
		h.canMove = wrapped(h.mobilities, (*Game).hasLegalMove)
		promotion := staged[effect]{PawnPromotion, effect{run: (*Game).promoteMover, always: true}}
		h.effects = inOrder(slices.Insert(h.effects, 0, promotion))
	}
}

func inOrder[T any](list []staged[T]) []staged[T] {
	slices.SortStableFunc(list, func(a, b staged[T]) int { return cmp.Compare(a.stage, b.stage) })
	return list
}

func wrapped[T any](wraps []staged[func(T) T], inmost T) T {
	for _, w := range slices.Backward(inOrder(wraps)) {
		inmost = w.hook(inmost)
	}
	return inmost
}
