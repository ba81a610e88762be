package play

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/screen"
	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

// Draft is a new game as the user describes it.
type Draft struct {
	Game      string       `json:"game"`
	FEN       string       `json:"fen"`
	Options   []string     `json:"options"`
	Condition string       `json:"condition"`
	Fairies   []AddedPiece `json:"fairies"`
}

// AddedPiece is a fairy piece in a game of chess.
type AddedPiece struct {
	// Piece is its English letters.
	Piece string `json:"piece"`
	// Replaces names the officers whose places it takes in the first position, as queen. It may be empty.
	Replaces string `json:"replaces"`
}

// Beginning is a game before its first move.
type Beginning struct {
	// Match leaves nothing to chance.
	Match Match    `json:"match"`
	Board string   `json:"board"`
	Notes []string `json:"notes"`
}

// Begin draws the array by lot if the draft leaves it open.
func Begin(draft Draft) (out Beginning, err error) {
	match, err := draft.lettered()
	if err != nil {
		return out, err
	}
	request, err := match.request()
	if err != nil {
		return out, err
	}
	if request.Name == variant.Chess {
		request.Name = "" // the castling rights of the FEN may make it Chess960
	}
	arrays := request.EachArray()
	request = arrays[rand.IntN(len(arrays))]
	d, start, err := request.Position()
	if err != nil {
		return out, err
	}
	match.Game, match.Options = d.Name, append([]string{}, request.Options...)
	if draft.replaceOfficers(d, start, match.Pieces) {
		// Reading it again drops the rights of rooks that are gone.
		request.FEN = d.FEN(start)
		if d, start, err = request.Position(); err != nil {
			return out, err
		}
		match.FEN = d.FEN(start)
	}
	g, err := match.Resume()
	if err != nil {
		return out, err
	}
	m := g.m
	out = Beginning{match, screen.Board(sceneOf(m, m.Now()), false), append([]string{}, m.Position.Dropped...)}
	for _, man := range m.Men {
		if m.IsChess() && man.Kind.IsFairy() {
			out.Notes = append(out.Notes, fmt.Sprintf("%s stands for the %s.", man.Letter, man.Name))
		}
	}
	return out, nil
}

// lettered gives each fairy piece a letter: its own, or else the first that is free.
func (draft Draft) lettered() (Match, error) {
	match := Match{Game: draft.Game, FEN: strings.TrimSpace(draft.FEN), Options: draft.Options,
		Condition: draft.Condition, Pieces: []string{}, Moves: []string{}}
	for _, added := range draft.Fairies {
		letters := strings.Split(added.Piece+"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")
		i := slices.IndexFunc(letters, func(letter string) bool {
			_, _, err := compile.Request{Pieces: append(slices.Clip(match.Pieces), letter+"="+added.Piece)}.Position()
			return err == nil
		})
		if i < 0 {
			return match, errors.New("a game cannot have the piece " + added.Piece + " beside the others")
		}
		match.Pieces = append(match.Pieces, letters[i]+"="+added.Piece)
	}
	return match, nil
}

// replaceOfficers puts the fairy pieces, which have their letters, on the board. It reports whether there were any.
func (draft Draft) replaceOfficers(d *variant.Definition, p *variant.Position, pieces []string) (changed bool) {
	for i, added := range draft.Fairies {
		for sq, unit := range p.Units() {
			if unit.Kind > board.Pawn && unit.Kind < board.King && unit.Kind.String() == added.Replaces {
				unit.Kind, changed = d.Kind(pieces[i][:1]), true
				p.Put(sq, unit)
			}
		}
	}
	return changed
}
