package api

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/app/wording"
	"github.com/kelpie-chess/kelpie/internal/compose/repair"
	"github.com/kelpie-chess/kelpie/internal/compose/theme"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

// searchRequest has the choices of the commands repair and compose.
type searchRequest struct {
	typed
	// For is repairs, settings, twins or conditions.
	For   string `json:"for"`
	Pairs bool   `json:"pairs"`
	// Solutions replaces the intended number, unless it is 0.
	Solutions int `json:"solutions"`
	// A find must show all of Themes, and none of Without.
	Themes  []string `json:"themes"`
	Without []string `json:"without"`

	Add     int      `json:"add"`
	Box     []string `json:"box"`
	Free    []string `json:"free"`
	Shift   bool     `json:"shift"`
	Turn    bool     `json:"turn"`
	Lighter bool     `json:"lighter"`

	Among []string `json:"among"`
}

// searchItem is a find, or else the end of the search.
type searchItem struct {
	Find *searchFind `json:"find,omitempty"`
	End  *searchEnd  `json:"end,omitempty"`
}

type searchFind struct {
	Changes  string `json:"changes"`
	Count    string `json:"count"`
	Solution string `json:"solution"`
	// Version is the problem without its credit. The routes drawVersion and takeVersion read it.
	Version string `json:"version"`
	// Place is its rank, from 0, among the finds so far.
	Place int `json:"place"`
	// Evidence names the engine on whose scores its test rests.
	Evidence string `json:"evidence,omitempty"`
	// OldMoves is the most moves that a solution of a twin shares with one that the problem has.
	OldMoves int `json:"oldMoves,omitempty"`
}

type searchEnd struct {
	Summary string       `json:"summary"`
	Notes   []string     `json:"notes,omitempty"`
	Lists   []searchList `json:"lists,omitempty"`
}

// searchList names candidates that are no finds of their own.
type searchList struct {
	Title   string   `json:"title"`
	Entries []string `json:"entries"`
}

// mostFinds is how many a search tells before it stops.
const mostFinds = 500

// searcher is one search under way.
type searcher struct {
	searchRequest
	repair.Search
	job   *job
	entry *collection.Entry
	// own holds the fields that each find has, whatever the original says.
	own    collection.Fields
	demand theme.Demand
	finds  int
}

var searches = map[string]func(*searcher, context.Context) (searchEnd, error){
	"repairs":    (*searcher).repairs,
	"settings":   (*searcher).settings,
	"twins":      (*searcher).survey,
	"conditions": (*searcher).survey,
}

func (s *Service) search(r searchRequest) (ticket, error) {
	run, known := searches[r.For]
	if !known {
		return ticket{}, errors.New("the search is for repairs, settings, twins or conditions")
	}
	one := &searcher{searchRequest: r, entry: entryOf(r.Text), own: collection.Fields{}}
	if err := one.prepare(); err != nil {
		return ticket{}, err
	}
	return s.start(func(ctx context.Context, j *job, solver *solve.Solver) error {
		one.job = j
		one.Solver, one.Search.Pairs = solver, r.Pairs
		end, err := run(one, ctx)
		if err != nil {
			return err
		}
		if one.finds >= mostFinds {
			end.Notes = append(end.Notes, "the search stops at "+strconv.Itoa(mostFinds)+" finds")
		}
		end.Summary, end.Notes = wording.ForPage(end.Summary), wording.Each(end.Notes, wording.ForPage)
		for i, list := range end.Lists {
			end.Lists[i].Entries = wording.Each(list.Entries, wording.ForPage)
		}
		j.add(searchItem{End: &end})
		return nil
	})
}

func (s *searcher) prepare() (err error) {
	if s.entry.Problem == nil {
		return s.entry.Refusal
	}
	if s.Solutions > 0 {
		s.entry.Fields.Set("intended-solutions", strconv.Itoa(s.Solutions))
		s.own.Set("intended-solutions", strconv.Itoa(s.Solutions))
	}
	demands := s.Themes
	for _, name := range s.Without {
		demands = append(demands, "not "+name)
	}
	if len(demands) > 0 {
		s.demand, err = theme.ParseDemand(strings.Join(demands, " and "))
	}
	return err
}

// tell reports whether the search may go on.
func (s *searcher) tell(find searchFind, fields collection.Fields) bool {
	find.Version, _ = collection.AsPopeye(fields)
	find.Changes = popeye.WithArrows(find.Changes)
	s.finds++
	s.job.addFind(searchItem{Find: &find})
	return s.finds < mostFinds
}
