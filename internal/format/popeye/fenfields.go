package popeye

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/fen"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// fenFields are what a whole FEN says beyond the placement. An absent field has no text.
type fenFields struct {
	diagram        board.Diagram
	mover          board.Side
	rights, passed token
}

// fenField reads the next word if it stands on the same line and has the form of a field.
func (p *parser) fenField(fits func(string) bool) (token, bool) {
	t := p.in.peek()
	if t.text = unquoted(t); t.text == "" || t.startsLine || !fits(t.text) {
		return token{}, false
	}
	p.in.take()
	return t, true
}

// readFENFields reads what follows the side to move: castling, en passant and two counters.
func (p *parser) readFENFields(mover board.Side) {
	f := &fenFields{diagram: p.Diagram, mover: mover}
	var ok bool
	if f.rights, ok = p.fenField(func(field string) bool {
		return strings.Trim(field, "-KQkqABCDEFGHabcdefgh") == ""
	}); ok {
		f.passed, _ = p.fenField(func(field string) bool {
			return field == "-" || len(field) == 2 && charset.IsDigit(field[1])
		})
		for range 2 {
			p.fenField(isNumber)
		}
	}
	if p.Start == nil {
		p.fen = f
	} else {
		p.note(targetFieldsNote)
	}
}

const targetFieldsNote = "a game has to reach the placement only, so the other fields of its FEN have no effect"

// honourFEN turns the fields into options, unless they describe the end of a game.
func (p *parser) honourFEN(parts []problem.Part) error {
	f := p.fen
	if f == nil {
		return nil
	}
	fromArray := func(part problem.Part) bool { return gameGoal(part.Stipulation.Play) == problem.ProofGame }
	if slices.ContainsFunc(parts, fromArray) {
		p.note(targetFieldsNote)
		return nil
	}
	if f.rights.text != "" {
		if err := p.honourCastling(f, slices.ContainsFunc(parts, isChess960)); err != nil {
			return err
		}
	}
	if p.Stipulation.Study != problem.NoStudy && p.firstToMove == nil {
		p.letStart(p.Stipulation, f.mover) // a study may begin with either side
	}
	p.checkFENMover(f.mover)
	return p.honourEnPassant(f, parts)
}

func (p *parser) honourEnPassant(f *fenFields, parts []problem.Part) error {
	if f.passed.text == "" || f.passed.text == "-" {
		return nil
	}
	g, forward := f.diagram.Geometry, f.mover.Other().Forward()
	sq, _ := g.CutSquare(f.passed.text)
	if sq == board.NoSquare {
		return refuse(f.passed, "%s is no square for en passant", f.passed)
	}
	step := board.PawnStep{From: g.Step(sq, 0, -forward), To: g.Step(sq, 0, forward)}
	fits := func(part problem.Part) bool { return piece.HasStepped(&part.Diagram, step) }
	if g.Rank(sq) != g.HomeRank(f.mover.Other())+2*forward ||
		!piece.HasStepped(&f.diagram, step) && !slices.ContainsFunc(parts, fits) {
		p.note("%s", fen.DroppedEnPassant(f.passed.text))
		return nil
	}
	return p.setLastStep(f.passed, step)
}

// honourCastling forbids each castling that the diagram suggests and the field does not list.
func (p *parser) honourCastling(f *fenFields, chess960 bool) error {
	d, field := &f.diagram, strings.Trim(f.rights.text, "-")
	if !chess960 && strings.Trim(field, "KQkq") != "" {
		return refuse(f.rights,
			"the castling field %s is not made of K, Q, k and q; files need the condition Chess960", f.rights)
	}
	for side, letters := range []string{board.White: "QKABCDEFGH", board.Black: "qkabcdefgh"} {
		wings := castlingRooks(d, board.Side(side), chess960)
		unlisted := slices.Concat(wings[0], wings[1])
		for i, letter := range letters {
			if !strings.ContainsRune(field, letter) {
				continue
			}
			rook := d.Square(i-len(wings), d.HomeRank(board.Side(side)))
			if i < len(wings) {
				rook = corner(d.Geometry, board.Side(side), i)
				if len(wings[i]) > 0 {
					rook = wings[i][0]
				}
			}
			if !slices.Contains(wings[0], rook) && !slices.Contains(wings[1], rook) {
				p.note("%s", fen.DroppedCastling(letter))
			}
			unlisted = slices.DeleteFunc(unlisted, func(sq board.Square) bool { return sq == rook })
		}
		for _, rook := range unlisted {
			if !slices.Contains(p.Options.NoCastling, rook) {
				p.Options.NoCastling = append(p.Options.NoCastling, rook)
				p.note("the FEN forbids castling with the rook on %s", d.Name(rook))
			}
		}
	}
	return nil
}

// castlingRooks returns the rooks that might castle, left and right of the king, outermost first.
func castlingRooks(d *board.Diagram, side board.Side, chess960 bool) (wings [2][]board.Square) {
	kings := d.Find(board.Piece{Side: side, Kind: board.King})
	if len(kings) != 1 || d.Rank(kings[0]) != d.HomeRank(side) || !chess960 && d.File(kings[0]) != d.Files/2 {
		return wings
	}
	for _, rook := range d.Find(board.Piece{Side: side, Kind: board.Rook}) {
		switch {
		case d.Rank(rook) != d.HomeRank(side), !chess960 && d.File(rook)%(d.Files-1) != 0:
		case rook < kings[0]:
			wings[0] = append(wings[0], rook)
		default:
			wings[1] = slices.Insert(wings[1], 0, rook)
		}
	}
	return wings
}

// checkFENMover notes a side to move that the stipulation overrules.
func (p *parser) checkFENMover(typed board.Side) {
	if p.Options.Duplex || p.Stipulation.Retraction != nil {
		return
	}
	s, mover := p.Stipulation, p.Stipulation.Starter
	for _, swaps := range []bool{
		s.Play.Form == problem.Pass, p.Options.HalfDuplex,
		p.Options.WhiteToPlay && s.IsPlainHelp(), p.Options.PostKeyPlay && s.Play.IsBattle(),
	} {
		if swaps {
			mover = mover.Other()
		}
	}
	if mover != typed {
		p.note("the FEN has %s to move, but the stipulation decides: %s starts", typed, mover)
	}
}
