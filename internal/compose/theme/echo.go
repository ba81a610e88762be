package theme

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// The themes of a mate or stalemate that comes again elsewhere.
const (
	Echo          = "echo"
	ChameleonEcho = "chameleon-echo"
)

func init() { define(Theme{Name: ChameleonEcho}, Theme{Name: Echo, InProblem: echoes}) }

// denial is one reason why the king cannot stand on a square. Files and ranks count from the king.
type denial struct {
	file, rank int
	// guard is the kind that attacks the square, or none where the square is blocked.
	guard board.Kind
	// from is where the guard stands, as seen from the square.
	from direction
}

// net returns how the king's square and its field are denied.
func (p *matePosition) net() (net []denial) {
	g := p.Geometry()
	for sq := range p.field().With(p.king).All() {
		file, rank := g.File(sq)-g.File(p.king), g.Rank(sq)-g.Rank(p.king)
		if sq != p.king && p.isBlocked(sq) {
			net = append(net, denial{file: file, rank: rank})
			continue
		}
		for guard := range p.guards(sq, board.Set{}).All() {
			net = append(net, denial{file, rank, p.Unit(guard).Kind, directionOf(g, sq, guard)})
		}
	}
	return net
}

// picture is a text that is the same for all turns and reflections of a net.
func picture(net []denial) string {
	var views []string
	for i := range 8 {
		var denials []string
		for j, d := range net {
			denials = append(denials, fmt.Sprint(d))
			// Exchanging files with ranks and reflecting the files, in turn, passes through all eight views.
			if i%2 == 0 {
				net[j] = denial{d.rank, d.file, d.guard, direction{d.from.ranks, d.from.files}}
			} else {
				net[j] = denial{-d.file, d.rank, d.guard, direction{-d.from.files, d.from.ranks}}
			}
		}
		slices.Sort(denials)
		views = append(views, strings.Join(denials, ""))
	}
	return slices.Min(views)
}

// echoes gives one line for each square on which the king meets the same net.
func echoes(f *Finder, twins []*Twin) {
	type echo struct {
		lines   []*Line
		kings   board.Set
		colours [2]bool
	}
	var all []*echo
	byPicture := map[string]*echo{}
	for _, l := range thematicLines(twins...) {
		p := l.finale()
		if p == nil {
			continue
		}
		key := picture(p.net())
		if byPicture[key] == nil {
			byPicture[key] = &echo{}
			all = append(all, byPicture[key])
		}
		if e, g := byPicture[key], p.Geometry(); !e.kings.Has(p.king) {
			e.lines, e.kings = append(e.lines, l), e.kings.With(p.king)
			e.colours[(g.File(p.king)+g.Rank(p.king))%2] = true
		}
	}
	for _, e := range all {
		if len(e.lines) > 1 {
			f.Add(Echo, "%s", f.spellLines(e.lines...))
		}
		if e.colours[0] && e.colours[1] {
			f.Add(ChameleonEcho, "%s", f.spellLines(e.lines...))
		}
	}
}
