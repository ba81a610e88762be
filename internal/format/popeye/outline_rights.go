package popeye

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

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

// Castling is one that the diagram suggests.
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
	if text, err = withSquaresOption(text, "NoCastling", noCastling); err != nil {
		return "", err
	}
	return withSquaresOption(text, "EnPassant", lastStep)
}

// withSquaresOption gives an option its squares, or takes it away if there are none.
func withSquaresOption(text, name, squares string) (string, error) {
	o, joined := ReadOutline(text), strings.ReplaceAll(squares, " ", "")
	switch {
	case squares == "":
		return o.WithoutOption(name), nil
	case joined == strings.ReplaceAll(o.StatedOptions()[name], " ", ""):
		return text, nil
	}
	return o.WithOption(name, joined)
}
