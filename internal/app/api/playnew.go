package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

func init() {
	offer("games", (*Service).listGames)
	offer("newgame", (*Service).newGame)
}

type gameList struct {
	Games []listedGame `json:"games"`
}

type listedGame struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about"`
	// IsChess says that the game takes conditions and fairy pieces.
	IsChess bool         `json:"isChess"`
	Options []gameOption `json:"options"`
}

type gameOption struct {
	Name  string `json:"name"`
	About string `json:"about"`
	// Control is switch, choice, number or text.
	Control string   `json:"control"`
	Values  []string `json:"values"`
	// Usual is what holds if the option is left out. For a text it may be a few words on that.
	Usual string `json:"usual"`
	// OfPosition says that the option describes a position, and so goes with a FEN.
	OfPosition bool `json:"ofPosition"`
}

var positionOptions = []string{"count", "holes", "moved", "moves", "passing", "turn", "worn"}

func (*Service) listGames(context.Context, struct{}) (out gameList, err error) {
	for _, d := range variant.Catalogue() {
		listed := listedGame{Name: d.Name, Title: d.Title, About: d.About, IsChess: d.IsChess()}
		listed.Options = []gameOption{}
		for _, o := range d.Options {
			listed.Options = append(listed.Options, gameOptionOf(d, o))
		}
		out.Games = append(out.Games, listed)
	}
	slices.SortFunc(out.Games, func(a, b listedGame) int { return strings.Compare(a.Title, b.Title) })
	return out, nil
}

func gameOptionOf(d *variant.Definition, o variant.Option) gameOption {
	out := gameOption{Name: o.Name, About: o.About, Control: "text", Values: o.Values,
		Usual: cmp.Or(o.InPlay, o.Values[0]), OfPosition: slices.Contains(positionOptions, o.Name)}
	switch _, err := strconv.Atoi(out.Usual); {
	case slices.Contains(o.Values, "yes"):
		out.Control = "switch"
	case len(o.Values) > 1:
		out.Control = "choice"
	case err == nil:
		out.Control = "number"
	case o.Name == d.Secret:
		out.Usual = "Chosen in secret"
	case o.Name == variant.ArrayOption:
		out.Usual = "Drawn by lot"
	case out.Usual == "-":
		out.Usual = "None"
	}
	return out
}

// gameDraft is a new game as the user describes it.
type gameDraft struct {
	Game      string       `json:"game"`
	FEN       string       `json:"fen"`
	Options   []string     `json:"options"`
	Condition string       `json:"condition"`
	Fairies   []addedPiece `json:"fairies"`
}

type addedPiece struct {
	// Piece is its English letters.
	Piece string `json:"piece"`
	// Replaces names the officers whose places it takes in the first position, as queen. It may be empty.
	Replaces string `json:"replaces"`
}

type newGameAnswer struct {
	// Match is fit for the route play, and leaves nothing to chance.
	Match match    `json:"match"`
	Board string   `json:"board"`
	Notes []string `json:"notes"`
}

func (*Service) newGame(_ context.Context, draft gameDraft) (out newGameAnswer, err error) {
	r, err := draft.match()
	if err != nil {
		return out, err
	}
	request, err := r.request()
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
	r.Game, r.Options = d.Name, append([]string{}, request.Options...)
	if draft.replaceOfficers(d, start, r.Pieces) {
		// Reading it again drops the rights of rooks that are gone.
		request.FEN = d.FEN(start)
		if d, start, err = request.Position(); err != nil {
			return out, err
		}
		r.FEN = d.FEN(start)
	}
	m, _, err := r.resume()
	if err != nil {
		return out, err
	}
	out = newGameAnswer{r, onScreen(sceneOfMatch(m, m.Now()), false), append([]string{}, m.Position.Dropped...)}
	for _, man := range m.Men {
		if m.IsChess() && man.Kind.IsFairy() {
			out.Notes = append(out.Notes, fmt.Sprintf("%s stands for the %s.", man.Letter, man.Name))
		}
	}
	return out, nil
}

// match gives each fairy piece a letter: its own, or else the first that is free.
func (draft gameDraft) match() (match, error) {
	r := match{Game: draft.Game, FEN: strings.TrimSpace(draft.FEN), Options: draft.Options,
		Condition: draft.Condition, Pieces: []string{}, Moves: []string{}}
	for _, added := range draft.Fairies {
		letters := strings.Split(added.Piece+"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")
		i := slices.IndexFunc(letters, func(letter string) bool {
			_, _, err := compile.Request{Pieces: append(slices.Clip(r.Pieces), letter+"="+added.Piece)}.Position()
			return err == nil
		})
		if i < 0 {
			return r, errors.New("a game cannot have the piece " + added.Piece + " beside the others")
		}
		r.Pieces = append(r.Pieces, letters[i]+"="+added.Piece)
	}
	return r, nil
}

// replaceOfficers puts the fairy pieces, which have their letters, on the board. It reports whether there were any.
func (draft gameDraft) replaceOfficers(d *variant.Definition, p *variant.Position, pieces []string) (changed bool) {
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
