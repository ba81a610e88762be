package popeye

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
	"github.com/kelpie-chess/kelpie/internal/rules/piece"
)

// readOptions reads options up to the first word that is none.
func (p *parser) readOptions() error {
	p.list, p.listWords = "option", []iter.Seq[string]{optionWords.in(p.Language), ownOptionWords.in(p.Language)}
	for {
		t, before := p.in.peek(), p.in.offset
		name := p.optionCalled(t.text)
		// Olive lists this condition among the options.
		if strings.EqualFold(t.text, "LastCapture") {
			err := p.readCondition(p.in.take(), condition.LastCapture.Definition(), &p.Conditions)
			p.noteCondition(before, t)
			if err != nil {
				return err
			}
			continue
		}
		if name == "" {
			return nil
		}
		if err := p.readOption(p.in.take(), name); err != nil {
			return err
		}
	}
}

// optionCalled returns the English name of the option that text stands for, or "".
func (p *parser) optionCalled(text string) string {
	if optionWords.has(p.Language, text) || keyword(p.Language, text) != "" {
		return optionWords.find(p.Language, text)
	}
	return ownOptionWords.findOwn(p.Language, text)
}

// switchCalled returns the option of that name if it takes no argument, and else nil.
func switchCalled(o *problem.Options, name string) *bool {
	switch name {
	case "Analysis":
		return &o.Analysis
	case "Codex":
		return &o.Codex
	case "RetroGames":
		return &o.RetroGames
	case "NoForwardDefence":
		return &o.NoForwardDefence
	case "ColorThePieces":
		return &o.ColorThePieces
	case "CountOnly":
		return &o.CountOnly
	case "FindCook":
		return &o.FindCook
	case "Duplex":
		return &o.Duplex
	case "GoalIsEnd":
		return &o.GoalIsEnd
	case "HalfDuplex":
		return &o.HalfDuplex
	case "KeepMatingPiece":
		return &o.KeepMatingPiece
	case "MatesIn1":
		return &o.MatesIn1
	case "MoveNumbers":
		return &o.MoveNumbers
	case "NoBk":
		return &o.NoKing[board.Black]
	case "NoBoard":
		return &o.NoBoard
	case "NoShortVariations":
		return &o.NoShortVariations
	case "NoThreat":
		return &o.NoThreats
	case "NoWk":
		return &o.NoKing[board.White]
	case "NullMoves":
		return &o.NullMoves
	case "Quodlibet":
		return &o.Quodlibet
	case "SetPlay":
		return &o.SetPlay
	case "StopOnShortSolutions":
		return &o.StopOnShortSolutions
	case "SuppressGrid":
		return &o.SuppressGrid
	case "WriteGrid":
		return &o.WriteGrid
	case "TrivialTriesAvoid":
		return &o.NoTrivialTries
	case "Variations":
		return &o.Variations
	case "WhiteToPlay":
		return &o.WhiteToPlay
	}
	return nil
}

func (p *parser) readOption(t token, name string) (err error) {
	defer p.noteOption(t, name, p.in.offset)
	o := &p.Options
	if on := switchCalled(o, name); on != nil {
		*on = true
		if o.Duplex && o.HalfDuplex {
			return refuse(t, "Duplex and %s exclude each other", optionWords.spell(p.Language, "HalfDuplex"))
		}
		return nil
	}
	switch name {
	case "PostKeyPlay":
		o.PostKeyPlay, o.Variations = true, true
	case "Try":
		o.Refutations = 1
	case "Defence":
		o.Refutations, err = p.readNumber(t, 0)
	case "Beep":
		o.Beeps = 1
		if isNumber(p.in.peek().text) {
			o.Beeps, err = p.readNumber(t, 0)
		}
	case "NextLength":
		o.NextLengths = 1
		if isNumber(p.in.peek().text) {
			o.NextLengths, err = p.readNumber(t, 1)
		}
	case "FirstToMove":
		err = p.readFirstToMove(t)
	case "AddPieces":
		if o.AddPieces, err = p.readNumber(t, 1); o.AddPieces > board.Orthodox.Size() {
			err = refuse(t, "%s may be at most %d", t, board.Orthodox.Size())
		}
	case "Intelligent":
		if isNumber(p.in.peek().text) {
			p.in.take()
			p.note("the number after Intelligent has no effect: all solutions are shown")
		}
	case "RetroDepth":
		if o.RetroDepth, err = p.readNumber(t, 1); o.RetroDepth > problem.MaxLength {
			err = refuse(t, "%s may be at most %d", t, problem.MaxLength)
		}
	case "MaxRetractions":
		o.MaxRetractions, err = p.readNumber(t, 1)
	case "MaxSolutions":
		o.MaxSolutions, err = p.readNumber(t, 1)
	case "MaxTime":
		var seconds int
		seconds, err = p.readNumber(t, 1)
		o.MaxTime = time.Duration(seconds) * time.Second
	case "Threat":
		o.MaxThreat = new(int)
		*o.MaxThreat, err = p.readNumber(t, 0)
	case "MaxFlightsquares":
		o.MaxFlights = new(int)
		*o.MaxFlights, err = p.readNumber(t, 0)
	case "NonTrivial":
		o.NonTrivial = new(problem.NonTrivial)
		if o.NonTrivial.Extra, err = p.readNumber(t, 0); err == nil {
			o.NonTrivial.Length, err = p.readNumber(t, 0)
		}
	case "StartMoveNumber":
		o.StartMove, err = p.readMoveNumbers(t)
	case "UpToMoveNumber":
		o.UpToMove, err = p.readMoveNumbers(t)
	case "EnPassant":
		err = p.readEnPassant(t)
	case "NoCastling":
		err = p.readNoCastling(t)
	case "CastlingMutuallyExclusive":
		err = p.readExclusiveCastling(t)
	default:
		p.note("the option %s has no effect", optionWords.spell(p.Language, name))
	}
	return err
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func numberIn(text string, least int) (n int, ok bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && isNumber(text) && n >= least && n <= MaxNumber
}

func (p *parser) readNumber(option token, least int) (int, error) {
	t, err := p.argument(option, "a number")
	if err != nil {
		return 0, err
	}
	n, ok := numberIn(t.text, least)
	if !ok {
		return 0, refuse(t, "%s needs a whole number from %d to %d, not %s", option, least, MaxNumber, t)
	}
	return n, nil
}

// readMoveNumbers reads a list such as 3:2, which has a move number for each ply.
func (p *parser) readMoveNumbers(option token) (numbers []int, err error) {
	p.Options.MoveNumbers = true
	t, err := p.argument(option, "a move number")
	if err != nil {
		return nil, err
	}
	for text := range strings.SplitSeq(t.text, ":") {
		n, ok := numberIn(text, 0)
		if !ok || len(numbers) == problem.MaxLength {
			return nil, refuse(t, "%s needs a move number such as 3, or one for each ply such as 3:2, not %s", option,
				t)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

func (p *parser) readEnPassant(option token) error {
	t, squares, err := p.readSquareList(option)
	if err != nil {
		return err
	}
	g := p.Diagram.Geometry
	step := board.PawnStep{From: squares[0], To: squares[len(squares)-1]}
	if wormholes := condition.Wormholes.In(p.Conditions); wormholes != nil && len(squares) == 3 {
		to := g.Step(squares[1], g.File(squares[1])-g.File(squares[0]), g.Rank(squares[1])-g.Rank(squares[0]))
		if to != step.To && slices.Contains(wormholes.Squares, to) && slices.Contains(wormholes.Squares, step.To) {
			step.Strays, step.End, step.To, squares[2] = true, step.To, to, to
		}
	}
	straight := len(squares) == 3 || len(squares) == 4
	files := max(-1, min(1, g.File(step.To)-g.File(step.From)))
	for i, sq := range squares {
		straight = straight && sq == g.Step(step.From, i*files, i*step.Side().Forward())
	}
	if !straight {
		return refuse(t,
			"%s needs the squares of a pawn's last move from departure to arrival, such as e7e6e5, not %s", option, t)
	}
	return p.setLastStep(t, step)
}

func (p *parser) setLastStep(t token, step board.PawnStep) error {
	if earlier := p.Options.EnPassant; earlier != nil && *earlier != step {
		return refuse(t, "%s contradicts %s: there is only one last move", t, p.enPassantWord)
	}
	p.Options.EnPassant, p.enPassantWord = &step, t
	return nil
}

// checkEnPassant refuses a last move that fits none of the twins.
func (p *parser) checkEnPassant(parts []problem.Part) error {
	step := p.Options.EnPassant
	if step == nil {
		return nil
	}
	pawn := board.Piece{Side: step.Side(), Kind: board.Pawn}
	fits := func(part problem.Part) bool {
		d := &part.Diagram
		if gameGoal(part.Stipulation.Play) == problem.AToB {
			d = p.Start
		}
		return piece.HasStepped(d, *step)
	}
	if g := p.Diagram.Geometry; g.File(step.From) != g.File(step.To) {
		pawn.Kind = piece.BerolinaPawn
	}
	if slices.ContainsFunc(parts, fits) {
		return nil
	}
	return refuse(p.enPassantWord, "en passant at %s needs a %s on %s, and empty squares back to %s",
		p.enPassantWord, unitName(pawn), p.Diagram.Name(step.To), p.Diagram.Name(step.From))
}

func (p *parser) readNoCastling(option token) error {
	_, squares, err := p.readSquareList(option)
	p.noCastlingWord = option
	for _, sq := range squares {
		if !slices.Contains(p.Options.NoCastling, sq) {
			p.Options.NoCastling = append(p.Options.NoCastling, sq)
		}
	}
	return err
}

// checkNoCastling refuses a square on which no king or rook starts a game.
func (p *parser) checkNoCastling(parts []problem.Part) error {
	g, anyFile := p.Diagram.Geometry, slices.ContainsFunc(parts, isChess960)
	for _, sq := range p.Options.NoCastling {
		file, rank := g.File(sq), g.Rank(sq)
		if rank%(g.Ranks-1) != 0 || !anyFile && file%(g.Files-1) != 0 && file != g.Files/2 {
			return refuse(p.noCastlingWord, "%s needs home squares of kings and rooks, and %s is none",
				p.noCastlingWord, g.Name(sq))
		}
	}
	return nil
}

// corner returns the home square of a rook.
func corner(g board.Geometry, side board.Side, wing int) board.Square {
	return g.Square(wing*(g.Files-1), g.HomeRank(side))
}

func (p *parser) readExclusiveCastling(option token) error {
	t, squares, err := p.readSquareList(option)
	if err != nil {
		return err
	}
	g := p.Diagram.Geometry
	for white := range 2 {
		for black := range 2 {
			if slices.Equal(squares, []board.Square{corner(g, board.White, white), corner(g, board.Black, black)}) {
				p.Options.ExclusiveCastling[white][black] = true
				return nil
			}
		}
	}
	return refuse(t, "%s needs the corners of a white and a black rook, such as h1a8, not %s", option, t)
}
