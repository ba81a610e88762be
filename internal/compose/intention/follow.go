package intention

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
)

// Fault is a move of the text that cannot be played.
type Fault struct {
	Opening compile.Opening
	// Before holds the moves that lead to it.
	Before []*problem.Node
	// Node has only that move, if it is one of several parallel ones.
	Node *Node
	// Position is the one in which it is tried, and Over says that the play has ended there.
	Position *board.Setup
	Over     bool
	// SelfCheck says that the move is legal but for self-check.
	SelfCheck bool
	// Unreadable says that the text could be no move in any position, or comes after moves that are left out.
	Unreadable bool
	// inTry says that it follows a try within the play.
	inTry bool
}

// Slip is something false beside moves that are clear all the same: a sign, an array or a label.
type Slip struct {
	Node *Node
	// Text says what is wrong, and gives the correction.
	Text string
	// Meant is the move as it should be written, if only its spelling is wrong.
	Meant string
	// capture points to the text of the move, if its capture sign is what is false.
	capture *string
}

// Play is the moves of a text that begin in one opening.
type Play struct {
	compile.Opening
	First []*problem.Node
}

// Purpose is why a first move is written.
type Purpose uint8

// The purposes. A Note claims only that its moves can be played.
const (
	Solution Purpose = iota
	Try
	SetPlay
	NamedCook
	Note
)

// Phase is a first move of the text with all that follows it.
type Phase struct {
	Play
	Purpose Purpose
}

// Intention is what an author means to be the solution of one twin.
type Intention struct {
	Speller
	// Plays holds the intended solutions without their tries, and Faults the moves in them that cannot be played.
	Plays  []Play
	Faults []Fault
	// Unfollowed counts the solutions of the text that are in no play.
	Unfollowed int
	// Phases holds all that is written, and OtherFaults the moves outside Plays that cannot be played.
	Phases      []Phase
	OtherFaults []Fault
	Slips       []Slip
	// Unverified says that some play of a chained stipulation has not been searched.
	Unverified bool
	// Foreign holds the lines of a text without labels that must be meant for another twin.
	Foreign []*Node
	// Source gives the text of each move in Phases.
	Source map[*problem.Node]*Node
	// indexes says which of the parallel moves of its Source each is.
	indexes map[*problem.Node]int
}

// TextOf is Source without the moves that are parallel to the one asked for.
func (in *Intention) TextOf(m *problem.Node) *Node { return in.Source[m].only(in.indexes[m]) }

func (in *Intention) flaws() int {
	return len(in.Faults) + len(in.OtherFaults) + len(in.Slips) + len(in.Foreign)
}

// followsMoreThan compares two readings of one text.
func (in *Intention) followsMoreThan(other *Intention) bool {
	return cmp.Or(in.followed()-other.followed(), other.flaws()-in.flaws()) > 0
}

// followed counts the moves of the text that could be played.
func (in *Intention) followed() int {
	spans := map[Span]bool{}
	for m := range in.Source {
		spans[in.TextOf(m).Span()] = true
	}
	return len(spans)
}

// Follow plays all that a text has for a twin. A retractor is left to its search.
// A move that may stand for several is taken as the one after which most of the text can be played.
func Follow(ctx context.Context, p *problem.Problem, part *problem.Part, text Text) (*Intention, error) {
	if len(text.Firsts(part.Label)) == 0 || part.Stipulation.Retraction != nil {
		return FollowFrom(p, part, text, nil)
	}
	openings, err := compile.Openings(ctx, p, part)
	if err != nil {
		return &Intention{Speller: spellerFor(p, part, text)}, err
	}
	return FollowFrom(p, part, text, openings)
}

// FollowFrom is Follow from given openings.
func FollowFrom(p *problem.Problem, part *problem.Part, text Text, openings []compile.Opening) (*Intention, error) {
	in, err := followWith(spellerFor(p, part, text), part, text, openings)
	if err != nil || in.flaws() == 0 || p.Language == problem.English || !isFairy(part) {
		return in, err
	}
	// The letters of fairy pieces and of their marks do not tell a text's language, which may be that of the problem.
	native, err := followWith(nativeSpeller(p, part), part, text, openings)
	if err == nil && native.followsMoreThan(in) {
		return native, nil
	}
	return in, nil
}

func followWith(s Speller, part *problem.Part, text Text, openings []compile.Opening) (*Intention, error) {
	in := &Intention{Speller: s, Source: map[*problem.Node]*Node{}, indexes: map[*problem.Node]int{}}
	openings = slices.DeleteFunc(slices.Clone(openings), func(o compile.Opening) bool { return o.Set })
	if len(openings) == 0 {
		return in, text.Err
	}
	f := follower{Intention: in, part: part, openings: openings, goals: goalsOf(part.Stipulation)}
	f.shared = part.Label != "" && len(text.Twins) == 1 && text.Twins[""] != nil
	f.firsts = text.Firsts(part.Label)
	if part.Stipulation.Then != nil || isRenumbered(openings[0].Play) {
		f.firsts = joinParts(f.firsts, openings[0].Play.Depth())
	}
	f.hasKey = slices.ContainsFunc(f.firsts, func(n *Node) bool { return f.mayBeKey(n) && n.Good && !n.Aside })
	f.hasMain = slices.ContainsFunc(f.firsts, func(n *Node) bool { return f.mayBeKey(n) && !n.Aside })
	f.hasStart = slices.ContainsFunc(f.firsts, f.starts)
	for _, n := range f.firsts {
		f.first(n)
		if f.tries > maxTries {
			err := fmt.Errorf("the solution stands for too many lines: the limit is %d moves to try", maxTries)
			return &Intention{Speller: in.Speller}, err
		}
	}
	return in, nil
}

// ByTwin gives a text the labels that it lacks, if it has one key for each twin, or only one solution.
func (t Text) ByTwin(parts []problem.Part) Text {
	if len(parts) < 2 || len(t.Twins) != 1 || t.Twins[""] == nil {
		return t
	}
	groups := [][]*Node{nil}
	for _, n := range t.Twins[""] {
		groups[len(groups)-1] = append(groups[len(groups)-1], n)
		if n.Ply == 0 && !n.Bad && !n.Aside {
			groups = append(groups, nil)
		}
	}
	switch keys := len(groups) - 1; {
	case keys <= 1:
		t.Twins = map[string][]*Node{"a": t.Twins[""]}
	case keys == len(parts) && parts[0].Stipulation.Play.IsBattle():
		t.Twins = map[string][]*Node{parts[keys-1].Label: groups[keys]}
		for i, part := range parts {
			t.Twins[part.Label] = slices.Concat(groups[i], t.Twins[part.Label])
		}
	}
	return t
}

// Strays returns the labels of a text for which the problem has no twin.
func (t Text) Strays(parts []problem.Part) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.Twins)), func(label string) bool {
		return label == "" || label == "a" ||
			slices.ContainsFunc(parts, func(part problem.Part) bool { return part.Label == label })
	})
}

// isRenumbered reports whether the numbers of a solution start again on the way.
func isRenumbered(p *problem.Play) bool {
	isLong := func(sequel *problem.Play) bool { return sequel.Depth() > 3 || sequel.IsBattle() && sequel.Length > 2 }
	for _, t := range p.Turns {
		if t.Sequel != nil && (p.Introductory || t.Role == problem.Help && isLong(t.Sequel)) {
			return true
		}
	}
	return slices.ContainsFunc(p.Operands, isRenumbered)
}

// joinParts hangs every second line on the end of the one before, for play whose numbers start again.
// A line is whole if it mates, or goes beyond so many plies.
func joinParts(firsts []*Node, plies int) (joined []*Node) {
	var hang func(n, sequel *Node) *Node
	hang = func(n, sequel *Node) *Node {
		n = new(*n)
		if last := len(n.Next) - 1; last >= 0 {
			n.Next = append(slices.Clone(n.Next[:last]), hang(n.Next[last], sequel))
		} else {
			n.Next = []*Node{sequel}
		}
		return n
	}
	for pair := range slices.Chunk(firsts, 2) {
		ends := false
		each(pair[:1], func(n *Node) { ends = ends || n.mates() || n.Ply >= plies })
		if len(pair) == 2 && !ends {
			pair = []*Node{hang(pair[0], pair[1])}
		}
		joined = append(joined, pair...)
	}
	return joined
}

// follower sorts the first moves of a twin by their purpose, and finds the opening of each.
type follower struct {
	*Intention
	part     *problem.Part
	openings []compile.Opening
	firsts   []*Node
	// goals holds those of the stipulation.
	goals []problem.Goal
	// shared says that the twins have no labels, so that each line belongs to those in which it can be played.
	shared bool
	// These say that some first move is marked as the key, is outside brackets, and has the starter's number.
	hasKey, hasMain, hasStart bool
	// tries counts the moves tried for the twin.
	tries int
}

// maxTries bounds the work, which doubles with each move of a line that may stand for two.
const maxTries = 100000

func (f *follower) isStudy() bool { return f.part.Stipulation.Study != problem.NoStudy }

func (f *follower) isBattle() bool {
	play := f.openings[0].Play
	return f.isStudy() || play.IsBattle() && !play.IsSeries()
}

func (f *follower) starts(n *Node) bool { return n.Ply%2 == f.openings[0].Passes%2 }

// mayBeSet reports whether a move may be the first after the starter has left out his.
// Where the play begins with a defence, that is the threat.
func (f *follower) mayBeSet(n *Node) bool { return n.Ply%2 == 1 || n.Ply == f.openings[0].Passes+1 }

func (f *follower) mayBeKey(n *Node) bool {
	return f.starts(n) && n.Label != Cook && n.Label != Dual &&
		(!n.Bad || n.Good || n.Label == Intended && f.isKeyless())
}

// isKeyless reports whether no first move but a cook has the mark of a key.
func (f *follower) isKeyless() bool {
	return !slices.ContainsFunc(f.firsts, func(n *Node) bool { return n.Good && n.Label != Cook })
}

func (f *follower) purposeOf(n *Node) Purpose {
	switch {
	case !f.starts(n) && f.hasStart && f.mayBeSet(n):
		return SetPlay
	case n.Label == Cook || n.Label == Dual:
		return NamedCook
	case n.Bad && !f.mayBeKey(n):
		return Try
	case n.Aside && f.hasMain, n.Ply > f.firsts[0].Ply+1:
		return Note
	case !f.isBattle() || n.Good || !f.hasKey:
		return Solution
	case slices.ContainsFunc(n.Next, func(defence *Node) bool { return defence.Good && defence.Next == nil }):
		return Try
	}
	return Note
}

// best follows a first move from each opening, and returns what explains most.
func (f *follower) best(n *Node, isSet bool, openings []compile.Opening) (best outcome, from compile.Opening) {
	for i, o := range openings {
		out := f.attempt(o, n, isSet)
		if i == 0 || out.worth() > best.worth() {
			best, from = out, o
		}
		if out.isFlawless() && out.goals > 0 && (n.Array == "" || f.spells(n.Array, o)) || f.tries > maxTries {
			return out, o
		}
	}
	return best, from
}

func (f *follower) first(n *Node) {
	purpose := f.purposeOf(n)
	out, o := f.best(n, purpose == SetPlay, f.openings)
	if out.faults != nil && !f.hasStart && f.mayBeSet(n) {
		if set, from := f.best(n, true, f.openings); set.worth() > out.worth() {
			out, o, purpose = set, from, SetPlay
		}
	}
	if !f.isBattle() && purpose == Solution && (out.goals == 0 || out.faults != nil) {
		if f.splitSetPlay(n) {
			return
		}
		if short, from := f.shortened(n, o, false); short.isFlawless() && short.goals > 0 {
			out, o, purpose = short, from, Note
		}
	}
	// The set play of a series leaves out all of it.
	if o.Play.IsSeries() && !f.starts(n) && f.mayBeSet(n) && out.faults != nil {
		if short, from := f.shortened(n, o, true); short.faults == nil && short.goals > 0 {
			out, o, purpose = short, from, SetPlay
		}
	}
	if f.shared && (!out.isFlawless() || !f.isBattle() && out.goals == 0) {
		f.Foreign = append(f.Foreign, n)
		return
	}
	// Words that were not read may have said that this is no solution.
	if purpose == Solution && n.Unsure && (out.faults != nil || !n.Good && out.goals == 0) {
		purpose = Note
	}
	if n.Array != "" && out.faults == nil && !f.spells(n.Array, o) {
		text := fmt.Sprintf("the array is %s, and not %s", f.arrayOf(o), n.Array)
		out.slips = append(out.slips, Slip{Node: n, Text: text})
	}
	if n.ArrayNumber != "" && out.faults == nil {
		if number := f.numberOf(o); number != n.ArrayNumber {
			text := fmt.Sprintf("the number of the array is %s, and not %s", number, n.ArrayNumber)
			out.slips = append(out.slips, Slip{Node: n, Text: text})
		}
	}
	f.keep(Phase{Play{o, out.moves}, purpose}, out)
}

// splitSetPlay follows set play that is written after a solution of help play, where it looks like a branch of that.
func (f *follower) splitSetPlay(n *Node) bool {
	if n.Ply != 0 || len(n.Next) < 2 {
		return false
	}
	solution := *n
	solution.Next = n.Next[:len(n.Next)-1]
	set, o := f.best(n.Next[len(n.Next)-1], true, f.openings)
	if !set.isFlawless() || set.goals == 0 {
		return false
	}
	f.first(&solution)
	f.keep(Phase{Play{o, set.moves}, SetPlay}, set)
	return true
}

// shortened follows a line that reaches the goal in fewer moves than are stipulated.
func (f *follower) shortened(n *Node, o compile.Opening, isSet bool) (out outcome, from compile.Opening) {
	for _, o.Play = range shorterPlays(o.Play) {
		out = f.attempt(o, n, isSet)
		if out.goals > 0 || f.tries > maxTries {
			break
		}
	}
	return out, o
}

// shorterPlays lists those with fewer moves in the first branch, and then with fewer after an introductory series.
func shorterPlays(p *problem.Play) (all []*problem.Play) {
	for short := p.Shortened(); short != nil; short = short.Shortened() {
		all = append(all, short)
	}
	if p.Introductory {
		for _, sequel := range shorterPlays(p.Turns[0].Sequel) {
			short := *p
			short.Turns[0].Sequel = sequel
			all = append(all, &short)
		}
	}
	return all
}

func (f *follower) keep(phase Phase, out outcome) {
	f.Slips = append(f.Slips, out.slips...)
	for _, fault := range out.faults {
		if phase.Purpose == Solution && !fault.inTry {
			f.Faults = append(f.Faults, fault)
		} else {
			f.OtherFaults = append(f.OtherFaults, fault)
		}
	}
	if phase.First != nil {
		f.Phases = append(f.Phases, phase)
	}
	switch {
	case phase.Purpose != Solution:
	case phase.First == nil:
		f.Unfollowed++
	default:
		f.Plays = append(f.Plays, Play{phase.Opening, f.withoutTries(phase.First, true)})
	}
}

func (f *follower) withoutTries(moves []*problem.Node, areFirst bool) (kept []*problem.Node) {
	for _, m := range moves {
		if areFirst || m.Mark != problem.Try {
			copied := *m
			copied.Mark, copied.Outlook, copied.Next = problem.Unmarked, problem.NoOutlook, f.withoutTries(m.Next,
				false)
			kept = append(kept, &copied)
		}
	}
	return kept
}

// arrayOf gives White's first rank at the start, in the letters of the text.
func (s Speller) arrayOf(o compile.Opening) (text string) {
	style := s.In(cmp.Or(s.Set, notation.Standard))
	for file := range o.Setup.Files {
		if unit := o.Setup.At(o.Setup.Square(file, 0)); !unit.IsEmpty() {
			text += style.Letters(unit.Kind)
		}
	}
	return text
}

// spells reports whether a written array, in any letters, is that of an opening.
func (f *follower) spells(array string, o compile.Opening) bool {
	return slices.ContainsFunc(notation.LetterSets, func(set *notation.LetterSet) bool {
		rest := array
		for file := range o.Setup.Files {
			unit, ok := o.Setup.At(o.Setup.Square(file, 0)), false
			if !unit.IsEmpty() {
				rest, ok = strings.CutPrefix(rest, f.In(set).Letters(unit.Kind))
			}
			if !ok {
				return false
			}
		}
		return rest == ""
	})
}

// numberOf gives the number of the Chess960 array of an opening.
func (f *follower) numberOf(o compile.Opening) string {
	array := Speller{&notation.Reader{Style: f.In(notation.Standard)}}.arrayOf(o)
	for number := range board.Arrays {
		if compile.ArrayText(number) == array {
			return strconv.Itoa(number)
		}
	}
	return "unknown"
}
