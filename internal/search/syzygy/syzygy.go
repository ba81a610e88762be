// Package syzygy probes Ronald de Man's endgame tables for orthodox positions without castling rights.
//
// A probe turns the position into an index, and decodes one block of the file by canonical Huffman codes and
// recursive pairing. Captures are searched first, as the tables leave out what a capture decides.
package syzygy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/lazy"
)

// Result is that for the side to move. A cursed win and a blessed loss are draws only under the fifty-move rule.
type Result int

// The results.
const (
	Loss Result = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// ErrMissing says that a table is not there.
var ErrMissing = errors.New("a Syzygy table is missing")

// Tables are those of some directories. One goroutine uses them at a time.
type Tables struct {
	paths map[string]string
	open  map[string]*table
	// MostMen is the size of the largest.
	MostMen int
	// Cache is the directory that remembers which files have been verified, unless it is empty.
	Cache string
}

var fileName = lazy.Regexp(`^(K[QRBNP]{0,5}vK[QRBNP]{0,5})\.rtb[wz]$`)

// Open lists the tables in directories that are parted as in PATH.
func Open(directories string) (*Tables, error) {
	all := &Tables{paths: map[string]string{}, open: map[string]*table{}}
	if cache := disk.CacheFolder(); cache != "" {
		all.Cache = filepath.Join(cache, "syzygy")
	}
	for _, directory := range filepath.SplitList(directories) {
		entries, err := os.ReadDir(directory)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if name := fileName().FindStringSubmatch(e.Name()); name != nil {
				all.paths[e.Name()], all.MostMen = filepath.Join(directory, e.Name()), max(all.MostMen, len(name[1])-1)
			}
		}
	}
	if len(all.paths) == 0 {
		return nil, fmt.Errorf("%s holds no Syzygy tables, which are files such as KQvK.rtbw", directories)
	}
	return all, nil
}

// Close lets go of the files.
func (all *Tables) Close() {
	for _, t := range all.open {
		_ = t.file.Close()
	}
	clear(all.open)
}

// nameOf lists the men as a file does, a side's first.
func nameOf(units []board.Placed, first board.Side) string {
	var name []byte
	for _, side := range []board.Side{first, first.Other()} {
		for kind := board.King; kind >= board.Pawn; kind-- {
			for _, u := range units {
				if u.Side == side && u.Kind == kind {
					name = append(name, " PNBRQK"[kind])
				}
			}
		}
		name = append(name, 'v')
	}
	return string(name[:len(name)-1])
}

// stored looks a position up. Distances are kept for one side to move only, and for the other found is false.
func (all *Tables) stored(g game.Game, distances bool, result Result) (value int, found bool, err error) {
	units := unitsOf(g)
	if len(units) == 2 {
		return 0, true, nil
	}
	// The file's White is the side that its name begins with, or with equal men the side to move.
	extension, white := ".rtbw", g.ToMove()
	if distances {
		extension = ".rtbz"
	}
	if all.paths[nameOf(units, white)+extension] == "" {
		white = white.Other()
	}
	name := nameOf(units, white)
	path := all.paths[name+extension]
	if path == "" {
		return 0, false, fmt.Errorf("%w: %s", ErrMissing, name+extension)
	}
	defer func() {
		// A place that is out of range is damage too.
		if cause := recover(); cause != nil {
			err = damaged(path)
		}
	}()
	t := all.open[path]
	if t == nil {
		if t, err = all.openTable(path, name, distances); err != nil {
			return 0, false, err
		}
		all.open[path] = t
	}
	value, found = t.look(units, white, g.ToMove() != white, result)
	return value, found, nil
}

func damaged(what string) error {
	return fmt.Errorf("the Syzygy table %s is damaged or incomplete; download it again", what)
}

func (all *Tables) openTable(path, name string, distances bool) (*table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t, whole := &table{file: file, distances: distances}, false
	defer func() {
		if !whole {
			_ = file.Close()
		}
	}()
	t.readHead(name)
	if err := all.verify(file); err != nil {
		return nil, err
	}
	whole = true
	return t, nil
}

func (t *table) look(units []board.Placed, white board.Side, blackMoves bool, result Result) (value int, found bool) {
	var squares [16][]int
	for _, u := range units {
		man := int(u.Kind) | int(u.Side^white)<<3
		squares[man] = append(squares[man], int(u.Square)^56*int(white))
	}
	parts := t.parts[0]
	if leaders := squares[parts[0].men[0]]; t.pawns > 0 {
		slices.SortFunc(leaders, func(a, b int) int { return pawnOrder(b) - pawnOrder(a) })
		parts = t.parts[min(fileOf(leaders[0]), 7-fileOf(leaders[0]))]
	}
	p := parts[0]
	if blackMoves {
		p = parts[len(parts)-1]
	}
	if t.distances && blackMoves != (p.flags&forBlack != 0) && (!t.even || t.pawns > 0) {
		return 0, false
	}
	var ordered []int
	for _, man := range p.men {
		ordered, squares[man] = append(ordered, squares[man][0]), squares[man][1:]
	}
	value = p.value(t.file, t.index(p, ordered))
	if !t.distances {
		demand(value <= int(Win-Loss))
		return value + int(Loss), true
	}
	if p.flags&translated != 0 {
		value = int(p.meanings[slices.Index([]Result{Win, Loss, CursedWin, BlessedLoss}, result)][value])
	}
	if (result != Win || p.flags&winsInPlies == 0) && (result != Loss || p.flags&lossesInPlies == 0) {
		value *= 2
	}
	return value + 1, true
}

// Result returns who wins with best play.
func (all *Tables) Result(g game.Game) (Result, error) {
	result, _, err := all.search(g, false)
	return result, err
}

// CheckedResult is Result, but reports damage if that does not follow from the results of the moves.
// That may catch what has happened to a file since its checksum was verified.
func (all *Tables) CheckedResult(g game.Game) (Result, error) {
	result, err := all.Result(g)
	moves, best := g.Moves(nil), Loss
	for i := 0; i < len(moves) && err == nil; i++ {
		var answer Result
		g.Play(moves[i])
		answer, err = all.Result(g)
		g.Undo()
		best = max(best, -answer)
	}
	switch {
	case errors.Is(err, ErrMissing) && len(moves) > 0:
		return all.Result(g)
	case err == nil && moves != nil && cmp.Compare(best, Draw) != cmp.Compare(result, Draw):
		err = damaged("for " + nameOf(unitsOf(g), g.ToMove()) + ", or one that it leads to,")
	}
	return result, err
}

func unitsOf(g game.Game) (units []board.Placed) {
	for sq := range board.Square(64) {
		if unit := g.At(sq); !unit.IsEmpty() {
			units = append(units, board.Placed{Piece: unit, Square: sq})
		}
	}
	return units
}

// search tries the captures, and perhaps the pawns' moves, since a table may hold anything that is no better than they
// are.
// It reports whether such a move is the best.
func (all *Tables) search(g game.Game, pawnsToo bool) (best Result, zeroes bool, err error) {
	moves, tried := g.Moves(nil), 0
	best = Loss
	if len(moves) == 0 && !g.InCheck(g.ToMove()) {
		best = Draw
	}
	for _, m := range moves {
		g.Play(m)
		if last := g.Last(); last.IsCapture() || pawnsToo && last.Piece.Kind == board.Pawn {
			var answer Result
			answer, err = all.Result(g)
			best, tried = max(best, -answer), tried+1
		}
		g.Undo()
		if err != nil || best == Win {
			return best, true, err
		}
	}
	if tried == len(moves) {
		return best, true, nil
	}
	value, _, err := all.stored(g, false, Draw)
	return max(best, Result(value)), best >= Result(value) && best > Draw, err
}

// Distance returns the plies to the next capture, pawn's move or mate with best play: negative in a loss, 0 in a draw,
// and more than 100 if the fifty-move rule would draw. Some tables round it down to an odd number.
func (all *Tables) Distance(g game.Game) (int, error) {
	result, zeroes, err := all.search(g, true)
	if err != nil || result == Draw {
		return 0, err
	}
	plies, found := 1, zeroes
	if !found {
		plies, found, err = all.stored(g, true, result)
	}
	if !found && err == nil {
		return all.distanceByMoves(g, result)
	}
	if result == CursedWin || result == BlessedLoss {
		plies += 100
	}
	return plies * cmp.Compare(result, Draw), err
}

// distanceByMoves serves the side to move that a table leaves out. No capture or pawn's move wins here.
func (all *Tables) distanceByMoves(g game.Game, result Result) (int, error) {
	best := math.MaxInt
	if result < Draw {
		best = -1 - 100*int(result-Loss)
	}
	for _, m := range g.Moves(nil) {
		g.Play(m)
		answer, err := 0, error(nil)
		last, mates := g.Last(), g.InCheck(g.ToMove()) && !g.CanMove()
		if !last.IsCapture() && last.Piece.Kind != board.Pawn {
			answer, err = all.Distance(g)
		}
		g.Undo()
		switch {
		case err != nil || mates:
			return 1, err
		case result > Draw && answer < 0:
			best = min(best, 1-answer)
		case result < Draw && answer > 0:
			best = min(best, -1-answer)
		}
	}
	return best, nil
}
