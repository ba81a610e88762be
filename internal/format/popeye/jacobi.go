package popeye

import (
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/charset"
)

// readPlay reads Jacobi's pair of commands, such as play help 2.0 test #. White moves first.
func (p *parser) readPlay(command token, word string) error {
	const example = "as in play help 2.0 test #"
	if word == "Test" {
		return refuse(command, "%s must follow play, %s", command, example)
	}
	var words [4]token
	for i := range words {
		var err error
		if words[i], err = p.argument(command, "a kind of play, a length and a test, "+example); err != nil {
			return err
		}
	}
	kind, length, test, goal := words[0], words[1], words[2], words[3]
	if !strings.EqualFold(kind.text, "help") {
		return refuseUnsupported(kind, "kind of play", kind.String())
	}
	if keyword(p.Language, test.text) != "Test" {
		return refuse(test, "%s needs a length and then a test, %s", command, example)
	}
	// The goal is read alone first, so that no part of it can pass for a prefix or a length.
	if _, rest, err := cutGoal(strings.ToLower(goal.text), p.Diagram.Geometry); err != nil || rest != "" {
		return refuse(goal, "%s needs a goal such as #, not %s", test, goal)
	}
	if !charset.IsDigit(length.text[0]) {
		return refuse(length, "%s is not a number of moves", length)
	}
	s, err := parseStipulation("h"+goal.text+length.text, p.Diagram.Geometry)
	if err != nil {
		return refuseStipulation(length, err)
	}
	p.letStart(s, board.White)
	return p.setStipulation(command, s)
}

// letStart makes a side the first to move, whatever the conventions of the stipulation.
// In a study of chess it is still White who must win or draw.
func (p *parser) letStart(s *problem.Stipulation, side board.Side) {
	if s.Study != problem.NoStudy && p.game == nil && side == board.Black && s.Play.Form != problem.Pass {
		s.Play = problem.AfterPass(s.Play)
	}
	s.Starter = side
	if s.Play.Form == problem.Pass {
		s.Starter = side.Other()
	}
}

func (p *parser) readFirstToMove(option token) error {
	t, err := p.argument(option, "a colour")
	if err != nil {
		return err
	}
	side, ok := sideCalled(colourWords.find(p.Language, t.text))
	if !ok {
		return refuse(t, "%s needs %s or %s, not %s", option, sideName(p.Language, board.White),
			sideName(p.Language, board.Black), t)
	}
	p.firstToMove = &side
	return nil
}

func (p *parser) settleFirstToMove() error {
	if p.firstToMove == nil {
		return nil
	}
	if o := &p.Options; o.WhiteToPlay || o.HalfDuplex || o.PostKeyPlay {
		return refuse(p.stipulationWord,
			"FirstToMove excludes WhiteToPlay, HalfDuplex and PostKeyPlay, which also say who starts")
	}
	for _, s := range p.stipulations() {
		p.letStart(s, *p.firstToMove)
	}
	return nil
}

// assumeGameArray starts play from the game array where Jacobi would. Popeye would start from an
// empty board, so input that is surely Popeye's is left alone.
func (p *parser) assumeGameArray() {
	start := p.Start
	if start == nil {
		start = &p.Diagram
	}
	if p.hasForsyth && p.Start == nil {
		return // the board is empty on purpose
	}
	if p.unopened && start.IsEmpty() && len(p.Twins) == 0 && gameGoal(p.Stipulation.Play) != problem.ProofGame {
		*start, p.assumedArray = board.Start(board.OrthodoxArray).Diagram, true
		p.arrayWord, p.arrayInA = token{text: "InitialGameArray", typed: "InitialGameArray", line: p.Line}, true
		p.note("no position is given, so play starts from the game array, as in Jacobi")
	}
}
