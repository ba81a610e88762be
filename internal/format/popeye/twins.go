package popeye

import (
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// readTwin reads the changes and remarks of one twin.
func (p *parser) readTwin(command token) error {
	if p.skipDiagramTwin(command) {
		return nil
	}
	if len(p.Twins) == MaxTwins {
		return refuse(command, "there are too many twins: the limit is %d", MaxTwins)
	}
	p.Twins = append(p.Twins, problem.Twin{})
	twin := &p.Twins[len(p.Twins)-1]
	p.readLabel(command, twin)
	for {
		t := p.in.peek()
		name := changeWords.find(p.Language, t.text)
		if name == "" && keyword(p.Language, t.text) != "Remark" {
			found, err := p.readShortChange(twin)
			if err != nil {
				return err
			}
			if found {
				continue
			}
			break
		}
		p.in.take()
		p.list, p.listWords = "", nil
		if err := p.readChange(t, name, twin); err != nil {
			return err
		}
	}
	if p.list == "" {
		p.list = "twin change"
	}
	p.listWords = append(p.listWords, changeWords.in(p.Language))
	if t := p.in.peek(); len(twin.Changes) == 0 && (t.text == "" || p.commandOf(t) != "") {
		return refuse(command, "%s needs a change, such as %s a1 a2", command, changeWords.spell(p.Language, "move"))
	}
	return nil
}

func (p *parser) readChange(t token, name string, twin *problem.Twin) (err error) {
	if found, err := p.readNamedChange(name, twin); found {
		return err
	}
	c := problem.Change{Line: t.line}
	switch name {
	case "":
		defer p.noteRemark(t, p.in.offset)
		p.readText(t, &twin.Remarks)
		return nil
	case "continued":
		twin.Continued = true
		if len(twin.Changes) > 0 {
			return refuse(t, "%s must be the first word of its twin", t)
		}
		return nil
	case "condition":
		c.Kind = problem.NewConditions
		err = p.readConditions(&c.Conditions)
		if c.Conditions.IsEmpty() {
			return err
		}
	case "add":
		return p.readPieces(t, func(t token, sq board.Square, unit board.Piece) {
			twin.Changes = append(twin.Changes, problem.Change{Kind: problem.AddUnit, To: sq, Unit: unit, Line: t.line})
		})
	case "remove":
		_, squares, err := p.readSquareList(t)
		for _, sq := range squares {
			twin.Changes = append(twin.Changes, problem.Change{Kind: problem.RemoveUnit, From: sq, Line: t.line})
		}
		return err
	case "move":
		c.Kind = problem.MoveUnit
		c.From, c.To, err = p.readSquarePair(t)
	case "exchange":
		c.Kind = problem.ExchangeUnits
		c.From, c.To, err = p.readSquarePair(t)
	case "shift":
		c.Kind = problem.Shift
		c.From, c.To, err = p.readSquarePair(t)
	case "rotate":
		c.Kind = problem.Transform
		c.Symmetry, err = p.readRotation(t)
	case "mirror":
		c.Kind = problem.Transform
		c.Symmetry, err = p.readMirror(t)
	case "PolishType":
		c.Kind = problem.SwapColours
	case "substitute":
		c.Kind = problem.Substitute
		if c.Old, err = p.readSubstitute(t); err == nil {
			p.skipArrow()
			c.New, err = p.readSubstitute(t)
		}
	default:
		c.Kind = problem.NewStipulation
		c.Stipulation, err = p.readStipulation(t, name == "sstipulation")
	}
	twin.Changes = append(twin.Changes, c)
	return err
}

const arrowSigns = "<-=>"

func (p *parser) skipArrow() {
	if strings.Trim(p.in.peek().text, arrowSigns) == "" {
		p.in.take()
	}
}

// readSquarePair reads two squares, with or without spaces or an arrow between them.
func (p *parser) readSquarePair(command token) (from, to board.Square, err error) {
	var squares []board.Square
	var t token
	for len(squares) < 2 {
		p.skipArrow()
		if t, err = p.argument(command, "two squares"); err != nil {
			return 0, 0, err
		}
		for text := range strings.FieldsFuncSeq(t.text, func(c rune) bool {
			return strings.ContainsRune(arrowSigns, c)
		}) {
			more, ok := p.squares(text)
			if !ok {
				return 0, 0, p.refuseSquares(t, text)
			}
			squares = append(squares, more...)
		}
	}
	if len(squares) > 2 {
		return 0, 0, refuse(t, "%s needs two squares, and %s makes it more", command, t)
	}
	return squares[0], squares[1], nil
}

func (p *parser) readRotation(command token) (problem.Symmetry, error) {
	const what = "90, 180 or 270"
	t, err := p.argument(command, what)
	if err != nil {
		return 0, err
	}
	i := slices.Index(symmetriesOf(p.Diagram.Geometry)[:problem.MirrorA1H1], strings.TrimSuffix(t.text, "°"))
	if i < 0 {
		return 0, refuse(t, "%s needs %s, not %s", command, what, t)
	}
	return problem.Symmetry(i), nil
}

func (p *parser) readMirror(command token) (problem.Symmetry, error) {
	names := symmetriesOf(p.Diagram.Geometry)
	mirrors := names[problem.MirrorA1H1:]
	// Even these can be abbreviated, as in a8.
	if found := expansions(slices.Values(mirrors), p.in.peek().text); len(found) == 1 {
		here := p.in.place
		p.in.take()
		next := p.in.peek().text
		if _, more := p.squares(strings.TrimLeft(next, arrowSigns)); !more && strings.IndexAny(next, arrowSigns) != 0 {
			return problem.Symmetry(slices.Index(names, found[0])), nil
		}
		p.in.place = here
	}
	from, to, err := p.readSquarePair(command)
	if err != nil {
		return 0, err
	}
	a, b := p.Diagram.Name(from), p.Diagram.Name(to)
	i := max(slices.Index(names, a+"<-->"+b), slices.Index(names, b+"<-->"+a))
	if i < 0 {
		return 0, refuse(command, "%s needs one of %s, not %s<-->%s", command, strings.Join(mirrors, ", "), a, b)
	}
	return problem.Symmetry(i), nil
}

func (p *parser) readSubstitute(command token) (board.Kind, error) {
	t, err := p.argument(command, "two piece letters")
	if err != nil {
		return board.NoKind, err
	}
	return p.kindCalled(t, t.text)
}
