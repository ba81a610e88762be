package popeye

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

type statedOption struct {
	passage
	name, arguments string
}

// noteOption records an option whose word ended at an offset.
func (p *parser) noteOption(word token, name string, afterWord int) {
	o := p.outline
	if o == nil {
		return
	}
	arguments := o.typed(afterWord, p.in.offset)
	if name == "FirstToMove" && p.firstToMove != nil {
		arguments = p.firstToMove.String()
	}
	o.options = append(o.options, statedOption{passage{"", afterWord - word.length(), p.in.offset}, name, arguments})
}

// OptionNames lists all options in English.
func OptionNames() []string {
	return slices.Collect(slices.Concat(optionWords, ownOptionWords).in(problem.English))
}

// exclusiveCastling is given once for each pair of rooks.
const exclusiveCastling = "CastlingMutuallyExclusive"

// StatedOptions returns the options that the text names, each with the words that follow it.
func (o *Outline) StatedOptions() map[string]string {
	all := map[string]string{}
	for name := range optionMarks {
		if o.signWithout(name) != o.Sign() {
			all[name] = ""
		}
	}
	for _, option := range o.options {
		if option.name == exclusiveCastling || option.name == "NoCastling" {
			option.arguments = strings.TrimSpace(all[option.name] + " " + option.arguments)
		}
		all[option.name] = option.arguments
	}
	return all
}

// WithoutOption returns the text without an option.
func (o *Outline) WithoutOption(name string) string {
	text := o.revised(o.withoutItems(o.placesOfOption(name))...)
	if sign := o.signWithout(name); sign != o.Sign() {
		text, _ = ReadOutline(text).WithSign(sign) // it has been read with the mark
	}
	return text
}

func (o *Outline) placesOfOption(name string) (all []passage) {
	for _, option := range o.options {
		if option.name == name {
			all = append(all, option.passage)
		}
	}
	return all
}

// WithOption returns the text with an option, or with other arguments for it.
func (o *Outline) WithOption(name, arguments string) (string, error) {
	words, err := o.spellOption(name, oneLine(arguments))
	if err != nil {
		return "", err
	}
	if old := o.placesOfOption(name); old != nil {
		return o.revised(append(o.withoutItems(old[1:]), revision{old[0].from, old[0].to, words})...), nil
	}
	for _, c := range slices.Backward(o.commandsCalled("Option")) {
		if slices.ContainsFunc(o.options, func(last statedOption) bool { return last.to == c.to }) && o.isSound(c) {
			return o.revised(revision{c.to, c.to, " " + words}), nil
		}
	}
	return o.revisedAndExtended(nil, []string{commandWords.spell(o.Language, "Option") + " " + words}), nil
}

// isSound reports whether a list of options has no fault, which would hide what is added to it.
func (o *Outline) isSound(c passage) bool {
	p := o.trial(o.argumentsOf(c), o.Language)
	return p.finished(p.readOptions()) == nil
}

func (o *Outline) spellOption(name, arguments string) (string, error) {
	if !slices.Contains(OptionNames(), name) {
		return "", fmt.Errorf("no option is called %q", name)
	}
	uses := []string{arguments}
	if name == exclusiveCastling && arguments != "" {
		uses = strings.Fields(arguments)
	}
	for i, use := range uses {
		p := o.trial(use, problem.English)
		p.Conditions = o.Conditions
		if err := p.finished(p.readOption(token{text: name, typed: name}, name)); err != nil {
			return "", err
		}
		if p.firstToMove != nil {
			use = sideName(o.Language, *p.firstToMove)
		}
		uses[i] = strings.TrimSpace(slices.Concat(optionWords, ownOptionWords).spell(o.Language, name) + " " + use)
	}
	return strings.Join(uses, " "), nil
}

// playedFrom returns the position in which the rights to castle and to capture en passant count, or nil.
func (o *Outline) playedFrom() *board.Diagram {
	switch s := o.parser.Stipulation; {
	case o.game != nil, s != nil && gameGoal(s.Play) == problem.ProofGame:
		return nil
	case o.Start != nil:
		return o.Start
	}
	return &o.Diagram
}

// Castling is one that the diagram suggests. Its JSON is a public format.
type Castling struct {
	Side string `json:"side"`
	// Wing is long or short.
	Wing    string `json:"wing"`
	Rook    string `json:"rook"`
	Allowed bool   `json:"allowed"`
}

// Castlings lists those for which king and rook stand at home.
func (o *Outline) Castlings() []Castling {
	all, d := []Castling{}, o.playedFrom()
	for side := board.White; side <= board.Black && d != nil; side++ {
		for wing, rooks := range castlingRooks(d, side, o.Conditions.Chess960) {
			for _, rook := range rooks {
				king := d.Find(board.Piece{Side: side, Kind: board.King})[0]
				allowed := !slices.Contains(o.Options.NoCastling, rook) && !slices.Contains(o.Options.NoCastling, king)
				all = append(all, Castling{side.String(), []string{"long", "short"}[wing], d.Name(rook), allowed})
			}
		}
	}
	return all
}

// WithCastling allows or forbids castling with the rook on a square.
func (o *Outline) WithCastling(rook string, allowed bool) (string, error) {
	var forbidden []string
	d := o.playedFrom()
	for _, sq := range o.Options.NoCastling {
		// A king's square stands for both rooks. Other squares may matter in a twin.
		if d != nil && d.At(sq).Kind != board.King && d.Name(sq) != rook {
			forbidden = append(forbidden, d.Name(sq))
		}
	}
	for _, c := range o.Castlings() {
		if c.Rook == rook && !allowed || c.Rook != rook && !c.Allowed && !slices.Contains(forbidden, c.Rook) {
			forbidden = append(forbidden, c.Rook)
		}
	}
	return o.withRights(strings.Join(forbidden, " "), o.LastStep())
}

// DoubleSteps lists those that may just have been made beside a pawn of the other side, as e7e6e5.
func (o *Outline) DoubleSteps() []string {
	all, d := []string{}, o.playedFrom()
	if d == nil {
		return all
	}
	for sq, unit := range d.Units() {
		if unit.Kind != board.Pawn || unit.Side > board.Black ||
			d.Rank(sq) != d.HomeRank(unit.Side)+3*unit.Side.Forward() {
			continue
		}
		step := board.PawnStep{From: d.Step(sq, 0, -2*unit.Side.Forward()), To: sq}
		captures := func(from board.Square) bool {
			return from != board.NoSquare && d.At(from).Kind == board.Pawn && d.At(from).Side != unit.Side
		}
		if piece.HasStepped(d, step) && (captures(d.Step(sq, -1, 0)) || captures(d.Step(sq, 1, 0))) {
			all = append(all, stepWord(NotationOf(o.Problem, problem.English), step))
		}
	}
	return all
}

func stepWord(n Notation, step board.PawnStep) string {
	return squareList(n, step.From, (step.From+step.To)/2, step.To)
}

// LastStep returns the double step after which a pawn may be captured en passant, or "".
func (o *Outline) LastStep() string {
	if stated := o.StatedOptions()["EnPassant"]; stated != "" || o.Options.EnPassant == nil {
		return stated
	}
	return stepWord(NotationOf(o.Problem, problem.English), *o.Options.EnPassant)
}

// WithLastStep names the double step that has just been made, or none.
func (o *Outline) WithLastStep(step string) (string, error) {
	var forbidden []string
	for _, sq := range o.Options.NoCastling {
		forbidden = append(forbidden, o.Diagram.Name(sq))
	}
	return o.withRights(strings.Join(forbidden, " "), step)
}

// withRights states both rights as options. A FEN gives up its fields for them, which would overrule the options.
func (o *Outline) withRights(noCastling, lastStep string) (text string, err error) {
	var all []revision
	if f := o.parser.fen; f != nil && f.rights.text != "" {
		for _, c := range o.commandsCalled("FEN", "Forsyth") {
			if words := strings.Fields(strings.ReplaceAll(o.typed(c.from, c.to), `"`, "")); len(words) > 3 {
				all = append(all, revision{c.from, c.to, strings.Join(words[:3], " ")})
			}
		}
	}
	text = o.revised(all...)
	for _, option := range [][2]string{{"NoCastling", noCastling}, {"EnPassant", lastStep}} {
		switch o, name, squares := ReadOutline(text), option[0], option[1]; {
		case squares == "":
			text = o.WithoutOption(name)
		case strings.ReplaceAll(squares, " ", "") != strings.ReplaceAll(o.StatedOptions()[name], " ", ""):
			if text, err = o.WithOption(name, strings.ReplaceAll(squares, " ", "")); err != nil {
				return "", err
			}
		}
	}
	return text, nil
}
