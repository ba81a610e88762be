package condition

import (
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/fairy"
)

// rebirth is a circeForm made ready for play.
type rebirth struct {
	circeForm
	homes *homes
	// ofCapturer says that the capturer is reborn, as in Anticirce, and not its victim.
	ofCapturer bool

	source   source
	conflict conflict
	// affected holds the kinds that are reborn, and next what each becomes.
	affected [256]bool
	next     *sequence
	clones   bool
	// optional lets the capturer choose that there is no rebirth.
	optional, promotes bool
	// simple says that a unit is reborn at once, unchanged, on a square that its homes give.
	simple bool

	// What other conditions add.
	magic       board.Set
	contacts    *contact
	hypervolage bool
}

// source says where the square of rebirth comes from.
type source uint8

const (
	fromHomes source = iota
	fromDeparture
	fromVector
	fromWalk
	fromChoice
	fromCages
)

// conflict says what happens if the square of rebirth is taken.
type conflict uint8

const (
	lapses conflict = iota
	forbids
	assassinates
	parachutes
	erupts
)

// capture is the one that leads to a rebirth. It may be that of an earlier move.
type capture struct {
	victim fairy.Unit
	// on is where the victim stood, and at where the capturer has got to.
	on, at board.Square
	by     board.Side
}

func captureOf(p *fairy.Played) capture { return capture{p.Captured, p.Victim(), p.At, p.Side} }

// birth is a rebirth under way.
type birth struct {
	capture
	unit fairy.Unit
	// side is the one for which the unit is reborn. The square is that of model, as a unit of side.
	side, homeSide board.Side
	model          fairy.Unit
	// from is the square that a capturer leaves, or NoSquare.
	from board.Square
}

// The notation of a victim's rebirth reads as board.Addition, but tells it from other additions.
const victimReborn board.Notation = "[+{new}{from}"

func newRebirth(b *fairy.RuleSet, c Stated, f circeForm, ofCapturer bool, usually conflict) *rebirth {
	r := &rebirth{circeForm: f, homes: newHomes(b, c,
		&f), ofCapturer: ofCapturer, conflict: usually, clones: f.becomes == "Clone"}
	r.source = map[string]source{
		"PWC": fromDeparture, "Equipollents": fromVector, "Take&Make": fromWalk, "Super": fromChoice, "Cage": fromCages,
	}[f.place]
	if f.ifTaken != "" {
		r.conflict = map[string]conflict{
			"Strict": forbids, "Assassin": assassinates, "Parachute": parachutes, "Volcanic": erupts,
		}[f.ifTaken]
	}
	r.optional = r.source >= fromChoice && r.conflict != forbids
	if r.conflict == lapses && (r.source >= fromWalk || f.needsRoom) {
		r.conflict = forbids
	}
	r.promotes = r.source != fromHomes || f.couscous || f.april != nil ||
		f.whoseHome == "Mirror" && !ofCapturer && c.with(idGlasgowChess) ||
		slices.Contains([]string{"Symmetry", "VerticalSymmetry", "Antipodes"}, f.place)
	for kind := range r.affected {
		r.affected[kind] = f.april == nil || slices.Contains(f.april, board.Kind(kind))
	}
	r.next = cycleOf(nil)
	// The standard kinds are known only when all conditions are set up.
	b.OnClose(func(*fairy.Game) { r.next = r.successors(b) })
	r.simple = r.source == fromHomes && f.becomes == "" && f.delay == "" && f.april == nil &&
		!f.couscous && !f.turncoats
	r.hypervolage = c.with(idHypervolage)
	return r
}

func (r *rebirth) successors(b *fairy.RuleSet) *sequence {
	next, step := cycleOf(nil), fallen
	switch r.becomes {
	case "Chameleon":
		return sequenceOf(b, r.sequence)
	case "Einstein", "ReversalEinstein":
		if r.ofCapturer == (r.becomes == "Einstein") {
			step = risen
		}
		for i, kind := range next {
			next[i] = step(kind)
		}
	}
	return next
}

// follow carries out the rebirth that a capture leads to. It is false if that makes the move illegal.
func (r *rebirth) follow(g *fairy.Game, c capture) bool {
	arrived := g.Played.Unit
	if g.Played.At != board.NoSquare {
		arrived = g.Unit(g.Played.At)
	}
	b, due := r.planBirth(g, c, g.Played.Unit, arrived)
	if !due {
		return true
	}
	if r.source < fromWalk {
		return r.putOn(g, &b, r.square(g, &b))
	}
	squares := r.candidates(g, &b)
	if r.optional {
		// Under Cage the unit stays away only if it has no cage.
		if g.Choose(2) == 1 {
			return r.source != fromCages || !r.hasCage(g, b, squares)
		}
	}
	return !squares.IsEmpty() && r.putOn(g, &b, g.ChooseSquare(squares))
}

// planBirth works out who is reborn, and as what. The unit that makes the move is given as it set out and as
// it arrived.
func (r *rebirth) planBirth(g *fairy.Game, c capture, mover, arrived fairy.Unit) (b birth, due bool) {
	b = birth{capture: c, unit: c.victim, side: c.by.Other(), from: board.NoSquare}
	other := mover
	if r.ofCapturer {
		if !g.Units().Has(c.at) {
			return b, false
		}
		b.unit, b.side, b.from, other = g.Unit(c.at), c.by, c.at, c.victim
	}
	b.unit.Kind = r.next[b.unit.Kind]
	if r.clones && !other.IsRoyal() {
		b.unit.Kind = other.Kind
	}
	b.model, b.homeSide = b.unit, b.side
	if r.couscous {
		b.model, b.homeSide = other, b.side.Other()
		if !r.ofCapturer {
			b.model = arrived
		}
	}
	// A magic square has changed the capturer's colour, and so its homes, whatever Mirror says.
	if r.magic.Has(b.from) && !b.model.IsRoyal() {
		b.side, b.homeSide = b.side.Other(), r.homes.homeSide(c.by.Other())
	}
	return b, (r.kingsToo || !b.unit.IsRoyal()) && r.affected[b.model.Kind]
}

// square returns the square of a rebirth that leaves no choice, or NoSquare.
func (r *rebirth) square(g *fairy.Game, b *birth) board.Square {
	if r.source == fromHomes {
		return r.homes.square(b.model, b.homeSide, b.on)
	}
	files, ranks := 0, 0
	for _, d := range g.EffectRecords() {
		// Both units count in castling.
		if d.Action == board.Moved && r.source == fromVector {
			files, ranks = files+g.File(d.To)-g.File(d.From), ranks+g.Rank(d.To)-g.Rank(d.From)
		}
	}
	return r.squareAfter(b, g.Played.From(), files, ranks)
}

// squareAfter is square for a move that has left a square and gone so many files and ranks.
func (r *rebirth) squareAfter(b *birth, from board.Square, files, ranks int) board.Square {
	switch {
	case r.source == fromHomes:
		return r.homes.square(b.model, b.homeSide, b.on)
	case r.source == fromDeparture:
	case r.homes.mirror:
		from = r.homes.rules.Step(b.on, -files, -ranks)
	default:
		from = r.homes.rules.Step(b.on, files, ranks)
	}
	return r.homes.adjust(b.model, b.homeSide, b.on, from)
}

// candidates returns the squares from which the capturer chooses.
func (r *rebirth) candidates(g *fairy.Game, b *birth) board.Set {
	squares := r.homes.anywhere
	if r.source == fromWalk {
		squares = r.walks(g, b)
	}
	if r.conflict == forbids {
		return squares.Minus(g.Occupied().Without(b.from))
	}
	return squares.Common(g.Vacant().Union(g.Units()))
}

// walks returns where the model could move from the square of the capture, as a unit of the victim's side.
func (r *rebirth) walks(g *fairy.Game, b *birth) (squares board.Set) {
	side, moves := b.by.Other(), g.Borrow()
	// The bare walk of an orthodox unit does not depend on what stands on its own square.
	if b.model.Kind < board.King && g.IsSingleRule() && r.delay == "" && !r.ofCapturer {
		moves = g.Walk(side, b.on, b.model.Kind, moves)
	} else {
		g.Suppose()
		g.Put(b.on, b.unit.As(b.model.Kind))
		moves = g.UnitMoves(side, b.on, moves)
		g.Undo()
	}
	for _, m := range moves {
		if m.Manner() != fairy.Castling {
			squares = squares.With(r.homes.adjust(b.model, b.homeSide, b.on, m.To()))
		}
	}
	g.Return(moves)
	return squares
}

func (r *rebirth) hasCage(g *fairy.Game, b birth, squares board.Set) bool {
	return !squares.IsEmpty() && g.Explore(func(g *fairy.Game) bool {
		return r.putOn(g, &b, g.ChooseSquare(squares))
	})
}

// putOn puts the unit on its square of rebirth, as far as the form allows.
func (r *rebirth) putOn(g *fairy.Game, b *birth, sq board.Square) bool {
	if r.cheylan && sq == b.from && r.ofCapturer {
		return false
	}
	if r.contacts != nil && !r.contacts[sq].Meets(g.Units()) {
		sq = board.NoSquare
	}
	switch {
	case g.IsVacant(sq) || sq == b.from && r.ofCapturer:
		return r.settle(g, b, sq)
	case r.conflict == forbids:
		return false
	case r.conflict != lapses && g.Units().Has(sq):
		return r.displace(g, b, sq)
	case r.ofCapturer:
		g.Remove(b.from, board.Unwritten)
	}
	return true
}

// displace carries out a rebirth on a square that another unit holds.
func (r *rebirth) displace(g *fairy.Game, b *birth, sq board.Square) bool {
	holder, wasMover := g.Unit(sq), g.Played.At == sq
	if r.conflict == assassinates && holder.IsRoyal() && holder.Is(g.Played.Side) {
		return false
	}
	g.Remove(sq, board.Unwritten)
	if r.conflict == parachutes {
		g.Bury(0, sq, holder)
	}
	if !r.settle(g, b, sq) {
		return false
	}
	if r.conflict == erupts {
		g.Bury(g.Buried(), sq, g.Unit(sq))
		g.Remove(sq, board.Unwritten)
		g.Add(sq, holder, "->v")
		if wasMover {
			g.Played.At = sq
		}
	}
	return true
}

// settle puts the unit on an empty square, where it may promote and change its colour.
func (r *rebirth) settle(g *fairy.Game, b *birth, sq board.Square) bool {
	switch {
	case !r.ofCapturer:
		g.Add(sq, b.unit, victimReborn)
	case g.Unit(b.from).Kind == b.unit.Kind:
		g.Transfer(b.from, sq, b.unit, board.Transfer)
	case g.Unit(b.from).Kind == board.King && b.unit.IsRoyal():
		g.Transfer(b.from, sq, b.unit, "[{old}{from}->{becomes}{to}")
	default:
		g.Transfer(b.from, sq, b.unit, "[{old}{from}->{kind}{to}")
	}
	if r.promotes && !g.Promote(b.side, sq) {
		return false
	}
	if u := g.Unit(sq); r.turncoats && u.Side <= board.Black && !u.IsRoyal() {
		g.Change(sq, u.For(u.Side.Other()), board.NewColour)
	}
	if g.Unit(sq).Has(board.Volage) && g.IsLight(sq) != g.IsLight(b.on) {
		r.changeVolage(g, b.side, sq)
	}
	return r.source != fromCages || isCaged(g, b.side, sq)
}

// changeVolage changes a volage unit that is reborn on the other colour of square.
func (r *rebirth) changeVolage(g *fairy.Game, side board.Side, sq board.Square) {
	if u := g.Unit(sq); u.Side == side {
		g.Change(sq, u.For(side.Other()), board.NewColour)
	}
	if u := g.Unit(sq); !r.hypervolage {
		u.Attributes &^= board.Volage
		g.Change(sq, u, board.Unwritten)
	}
}

// isCaged reports whether the unit on sq has no legal move but captures.
func isCaged(g *fairy.Game, side board.Side, sq board.Square) bool {
	if !g.Unit(sq).Is(side) {
		return true
	}
	moves := g.UnitMoves(side, sq, g.Borrow())
	free := slices.ContainsFunc(moves, func(m fairy.Move) bool { return !m.Captures() && g.IsLegal(side, m) })
	g.Return(moves)
	return !free
}
