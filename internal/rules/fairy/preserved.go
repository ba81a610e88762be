package fairy

import "github.com/kelpie-chess/kelpie/internal/chess/board"

// Preserved is a set of facts of orthodox chess, for the moves of one side. Each hook states those that it preserves,
// and each shortcut those that it needs. The zero value preserves nothing, so a forgotten statement costs only time.
type Preserved uint32

// The facts. Where a hook names the squares, attributes or slots that it concerns, a fact speaks of all the others.
const (
	OwnWalks      Preserved = 1 << iota // a unit has no moves but those of its own walk, and castling
	AmendedWalks                        // a unit has the moves of its own walk, as the hooks of Amend change them
	UnitMoveLists                       // the moves of a side are those of its units, one after another
	NoBans                              // no generated move is taken away
	NoParalysis                         // no unit loses all its moves
	UsualManners                        // a move is carried out by the engine itself

	WalkSight   // a unit observes only along its own walk
	EveryAttack // each attack on the king counts as check

	UsualCheck    // check is an attack on the king, and nothing else
	SelfCheckBan  // no move may leave its own side in check
	AnyPosition   // no position is forbidden
	FreeChecks    // a move is not illegal because it checks
	FreeNonChecks // a move is not illegal because it does not check
	NoPreference  // no legal move outranks another
	NoSelection   // the list of legal moves is not narrowed
	UsualMobility // a side with a legal move that gives no check is neither mated nor stalemated

	BareMoves        // no hook runs after a move
	PlainMoves       // no effect changes a unit after any move
	PlainQuietMoves  // no effect changes a unit after any quiet move
	SomePlainMoves   // no effect changes a unit after a quiet move that it has not named
	PlainCaptures    // a capture has no more effects than a quiet move, except that its victim may return
	LostVictims      // a victim does not return
	NoConstantEffect // no hook runs after every move
	OnlyMoverChanges // effects change nothing but the unit that has moved, where it stands
	NoRecords        // no hook writes slots after a plain move
	UsualPromotion   // a pawn promotes to one of the promotees, and nothing else happens

	// These depend on hooks of several sorts.
	QuietMoves      // only the rules of check can forbid a quiet move, and no hook runs after every move
	KingSteps       // only the rules of check can forbid a quiet step of an orthodox king within his confines
	RestingSteps    // KingSteps holds for the next move, if no unit is awaited
	UsualEdges      // no unit gains a move, or changes by an effect, so the move graph is that of the walks
	AttacksAreMoves // each move that would capture the king is check
)

// A hook of one sort cannot touch the facts of another.
const (
	ofMoves    = OwnWalks | AmendedWalks | UnitMoveLists | NoBans | NoParalysis | UsualManners
	ofSights   = WalkSight | EveryAttack
	ofLegality = UsualCheck | SelfCheckBan | AnyPosition | FreeChecks | FreeNonChecks | anyLegalMove | UsualMobility
	ofEffects  = BareMoves | PlainMoves | PlainQuietMoves | SomePlainMoves | PlainCaptures | LostVictims |
		NoConstantEffect | OnlyMoverChanges | NoRecords | UsualPromotion

	besidesMoves    = ofSights | ofLegality | ofEffects
	besidesSight    = ofMoves | ofLegality | ofEffects | steps | UsualEdges
	besidesLegality = ofMoves | ofSights | ofEffects | UsualEdges
	besidesEffects  = ofMoves | ofSights | ofLegality | AttacksAreMoves

	steps = QuietMoves | KingSteps
)

// What each sort of hook preserves.
const (
	byGenerate = besidesMoves | UnitMoveLists | NoBans | NoParalysis | UsualManners
	byAmend    = byGenerate | AmendedWalks | steps
	byList     = besidesMoves | ofMoves&^UnitMoveLists
	byForbid   = besidesMoves | ofMoves&^NoBans | UsualEdges | AttacksAreMoves
	byParalyse = besidesMoves | ofMoves&^NoParalysis | UsualEdges | AttacksAreMoves
	byManner   = besidesMoves&^OnlyMoverChanges | ofMoves&^UsualManners | steps | AttacksAreMoves

	bySee   = besidesSight | EveryAttack
	byLimit = besidesSight | WalkSight

	byCheck           = besidesLegality | ofLegality&^UsualCheck | steps
	byExcuse          = besidesLegality | ofLegality&^SelfCheckBan | steps | AttacksAreMoves
	byRequire         = besidesLegality | ofLegality&^AnyPosition | AttacksAreMoves
	byRequireOfChecks = besidesLegality | ofLegality&^FreeChecks | steps | AttacksAreMoves
	byRequireCheck    = besidesLegality | ofLegality&^FreeNonChecks | steps | AttacksAreMoves
	byPrefer          = besidesLegality | ofLegality&^NoPreference | steps | AttacksAreMoves
	bySelect          = besidesLegality | ofLegality&^NoSelection | AttacksAreMoves
	byMobility        = besidesLegality | ofLegality&^UsualMobility | steps | AttacksAreMoves

	byBeforeMove  = ofSights | ofLegality
	byOnMove      = besidesEffects | NoRecords | UsualPromotion
	byOnMoveWhile = byOnMove | SomePlainMoves | RestingSteps
	byOnCheck     = byOnMove | SomePlainMoves | PlainCaptures | LostVictims
	byOnArrival   = byOnCheck | OnlyMoverChanges | KingSteps
	byOnDeparture = byOnCheck | RestingSteps
	byOnMoveOf    = byOnCheck | NoConstantEffect | steps
	byOnCapture   = byOnMove | PlainQuietMoves | SomePlainMoves | NoConstantEffect | steps
	byOnVictim    = byOnCapture | PlainCaptures
	byRecord      = besidesEffects | ofEffects&^(BareMoves|NoConstantEffect|NoRecords) | KingSteps | UsualEdges
	byOnIdle      = besidesEffects | ofEffects&^OnlyMoverChanges | steps
	byPromotion   = besidesEffects | ofEffects&^(OnlyMoverChanges|UsualPromotion) | steps
)

// What several shortcuts need.
const (
	// anyLegalMove lets a move be judged without a look at the others.
	anyLegalMove = NoPreference | NoSelection
	// checksDoNotMatter makes it the same to a move whether it checks.
	checksDoNotMatter = FreeChecks | FreeNonChecks
	// freeCaptures makes a capture a move like any other.
	freeCaptures = OwnWalks | NoBans | PlainCaptures | LostVictims
)

// facts is what the hooks of one side have left standing.
type facts struct {
	// broken holds the facts that some hook does not preserve, and brokenTwice those that two do not.
	broken, brokenTwice Preserved
}

func (f *facts) preserves(needed Preserved) bool { return f.broken&needed == 0 }

// preservesButOnce is for the shortcut of a hook that breaks the facts itself, and knows how.
func (f *facts) preservesButOnce(needed Preserved) bool { return f.brokenTwice&needed == 0 }

// Preserving returns r for hooks that preserve more than their sort does. A false statement loses solutions.
func (r Rules) Preserving(more Preserved) Rules {
	r.more |= more
	return r
}

// add adds a hook to each side that r binds, and notes what it preserves.
func (r Rules) add(preserved Preserved, write func(*sideHooks)) {
	broken := ^(preserved | r.more)
	if broken&KingSteps == 0 {
		broken &^= RestingSteps
	}
	r.each(func(h *sideHooks) {
		h.brokenTwice |= h.broken & broken
		h.broken |= broken
		r.ruleAddsEdges = r.ruleAddsEdges || broken&UsualEdges != 0
		write(h)
	})
}

// Preserves reports whether shortcuts are allowed, and all rules preserve the facts for a side.
func (g *Game) Preserves(side board.Side, needed Preserved) bool {
	return g.tuned && g.sides[side&1].preserves(needed)
}

// OthersPreserve is Preserves for a condition with one hook that breaks the facts, and asks about all other hooks.
func (g *Game) OthersPreserve(side board.Side, needed Preserved) bool {
	return g.tuned && g.sides[side&1].preservesButOnce(needed)
}

func (all *hooks) bothPreserve(needed Preserved) bool {
	return all.sides[board.White].preserves(needed) && all.sides[board.Black].preserves(needed)
}
