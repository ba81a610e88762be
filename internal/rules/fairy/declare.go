package fairy

import (
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/movegraph"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// A rule that adds moves or changes units may tell the move graph where that can lead. Any of the Declare methods
// answers for all the rule's hooks. Edges may lead too far, but must leave nothing out, and a rule that puts
// new units on the board can declare them only as offspring. A rule that says nothing switches the bounds off.

// Node is a unit on a square. Of its attributes only Royal, Chameleon and the board of Alice are known.
type Node struct {
	Unit
	Square board.Square
}

// Step is a move under way, on no board in particular. Its Node is where the mover has got to.
type Step struct {
	Node
	Start Node
	// Victim is the square of the capture, or NoSquare.
	Victim board.Square
	game   *Game
}

// Captures reports whether the step is a capture.
func (t Step) Captures() bool { return t.Victim != board.NoSquare }

// MayTake is false only if no unit of a kind can be the victim.
func (t Step) MayTake(kind board.Kind) bool {
	return t.game.standing == nil || t.game.standing(kind, t.Victim)
}

func (t Step) at(p Node) Step { return Step{p, t.Start, t.Victim, t.game} }

func (p Node) step(to board.Square) Step {
	return Step{Node: Node{p.Unit, to}, Start: p, Victim: board.NoSquare}
}

type (
	// Transition gives each node in which an effect may leave the mover, the unchanged one too.
	Transition func(t Step, to func(Node))
	// Fate gives each node that may come of another.
	Fate func(p Node, to func(Node))
)

type declarations struct {
	starts              func(p Node, captures bool) board.Set
	borrowers           []func(Node) bool
	donor               *Donor
	within              map[board.Kind]*piece.Table
	leaps               []func(Node) board.Set
	exchanges           bool
	freeRebirth         bool
	movers              []staged[Transition]
	victims, promotions []Fate
	offspring           []Fate
}

// DeclareNoEdges says that the rule's hooks give no unit a new square, kind or colour.
func (r Rules) DeclareNoEdges() { r.ruleDeclared = true }

// DeclareLosses is DeclareNoEdges for a rule under which a move may remove other units than its victim.
func (r Rules) DeclareLosses() { r.ruleDeclared, r.losses = true, true }

// DeclareLossCause says what each such loss takes. A rule may say so only if there is no other.
func (r Rules) DeclareLossCause(cause movegraph.LossCause) { r.lostBy = cause }

// DeclareBorrowing says of which nodes the unit may take the walk of any kind.
func (r Rules) DeclareBorrowing(borrows func(Node) bool) {
	r.declare(func(all *declarations) { all.borrowers = append(all.borrowers, borrows) })
}

// DeclareDonor is DeclareBorrowing for a rule whose one hook of generation is that of Lend, and takes the kind from a
// Donor.
func (r Rules) DeclareDonor(l Donor) {
	r.DeclareBorrowing(func(p Node) bool { return l.At(p) != board.NoSquare })
	r.declare(func(all *declarations) { all.donor = &l })
}

// DeclareStarts gives the squares on which a unit's walk may begin, in place of its own.
func (r Rules) DeclareStarts(starts func(p Node, captures bool) board.Set) {
	r.declare(func(all *declarations) { r.undeclared, all.starts = r.undeclared || all.starts != nil, starts })
}

// DeclareWithin gives a table that holds all moves of a kind which walks by a hook.
func (r Rules) DeclareWithin(kind board.Kind, t *piece.Table) {
	r.declare(func(all *declarations) { all.within = map[board.Kind]*piece.Table{kind: t} })
}

// DeclareLeaps gives squares to which a unit may move or capture besides its walk.
func (r Rules) DeclareLeaps(leaps func(p Node) board.Set) {
	r.declare(func(all *declarations) { all.leaps = append(all.leaps, leaps) })
}

// DeclareMover tells what the effect of a stage does to the unit that moves.
func (r Rules) DeclareMover(stage Stage, transition Transition) {
	r.declare(func(all *declarations) { add(&all.movers, stage, transition); inOrder(all.movers) })
}

// DeclareVictim tells how a unit that a bound side captures may return, at once or while Game.IsAwaiting.
func (r Rules) DeclareVictim(fate Fate) {
	r.declare(func(all *declarations) { all.victims = append(all.victims, fate) })
}

// DeclareFreeRebirth says that the rule's hook of OnVictim makes no capture illegal, unless by a promotion.
func (r Rules) DeclareFreeRebirth() { r.each(func(h *sideHooks) { h.declared.freeRebirth = true }) }

// DeclareEscorts gives the squares to which another unit's move, of either side, may take a unit along.
func (r Rules) DeclareEscorts(squares func(Node) board.Set) {
	r.ruleDeclared, r.escorts = true, append(r.escorts, squares)
}

// DeclareExchanges says that a unit may, instead of moving, change places with any enemy of its kind.
func (r Rules) DeclareExchanges() {
	r.declare(func(all *declarations) { all.exchanges = true })
	r.DeclareEscorts(func(Node) board.Set { return r.Everywhere() })
	r.exchanges = true
}

// DeclareKingsExchange says that the kings may change places after any move.
func (r Rules) DeclareKingsExchange() {
	r.DeclareEscorts(func(p Node) (arrivals board.Set) {
		if p.IsRoyal() {
			return r.Everywhere()
		}
		return arrivals
	})
	r.swapsKings = true
}

// DeclarePromotion tells what else a pawn may become, for each of the usual promotees.
func (r Rules) DeclarePromotion(fate Fate) {
	r.declare(func(all *declarations) { all.promotions = append(all.promotions, fate) })
}

// DeclareOffspring tells which new units a unit may leave on the square from which it moves.
func (r Rules) DeclareOffspring(fate Fate) {
	r.spawns = true
	r.declare(func(all *declarations) { all.offspring = append(all.offspring, fate) })
}

// DeclareConversions says that a move may change the colour of any white or black units but royal ones, where they
// stand and after any promotion.
func (r Rules) DeclareConversions() { r.ruleDeclared, r.converts = true, true }

// DeclareUnsteady lets the move graph serve only proof games, and keeps it from deciding their tasks. Checkpoints store
// those, so a rule needs it if it has been released without declarations. So does one that digs holes, which the bound
// on the king's field does not know.
func (r Rules) DeclareUnsteady() { r.unsteady = true }

func (r Rules) declare(write func(*declarations)) {
	r.ruleDeclared = true
	r.each(func(h *sideHooks) { write(&h.declared) })
}

// Enter lets one rule add its hooks. It notes if the rule has added edges to the move graph without declaring them,
// or keeps or removes something that a retraction could not restore.
func (b *RuleSet) Enter(name string, setUp func() error) error {
	b.ruleAddsEdges, b.ruleDeclared = false, false
	err := setUp()
	b.undeclared = b.undeclared || b.ruleAddsEdges && !b.ruleDeclared
	forgets := b.losses || b.converts || b.spawns || b.unsteady || b.escorts != nil ||
		b.memories > 0 || b.identifies || b.Commoners
	if b.forwardOnly == "" && (b.undeclared || forgets) {
		b.forwardOnly = name
	}
	return err
}
