package repair

import (
	"context"
	"fmt"
	"slices"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
)

// Tally says how far a search has got.
type Tally struct {
	Tried, Singles, Sound int
	// Likely counts the versions that are sound by an engine's scores.
	Likely int
	// Open counts the candidates whose tests were refused or did not finish.
	Open int
	// AllSingles and AllPairs say that the search has come to the end of the versions with one change, or with two.
	AllSingles, AllPairs bool
	// Skipped says which changes cannot be tried on this problem, or is empty.
	Skipped string
	// Extent is that of a search for settings.
	Extent Extent
}

// Extent says how far a search for settings has got. It has come to the end of those with fewer than Units.
type Extent struct {
	// Units is the number of the last settings that were tried, and IsWhole says that it has come to their end too.
	Units   int
	IsWhole bool
	// IsDirected says that units were added only where they meet a fault.
	IsDirected bool
	// IsLightened says that units were taken off, which is not done in every way.
	IsLightened bool
	// IsCrowded says that more settings were worth another unit than could be kept.
	IsCrowded bool
	// Gap names the shares that are missing, or is empty.
	Gap string
	// Notes say what was not taken as the scheme gives it.
	Notes []string
}

// SettingsSummary puts a search for settings in a sentence.
func (t Tally) SettingsSummary() string {
	e := t.Extent
	text := fmt.Sprintf("%d sound of %d settings, %d tests not finished; ", t.Sound, t.Tried, t.Open)
	switch {
	case e.Gap != "":
		text += fmt.Sprintf("the search among those with %d units was stopped by %s", e.Units, e.Gap)
	case !e.IsWhole:
		text += fmt.Sprintf("the search was stopped among those with %d units", e.Units)
	case e.IsDirected || e.IsCrowded || e.IsLightened:
		text += fmt.Sprintf("the search up to %d units is finished", e.Units)
	default:
		text += fmt.Sprintf("all with up to %d units were tried", e.Units)
	}
	if e.IsWhole && t.Open > 0 {
		text += ", but not all were decided"
	}
	if e.IsLightened {
		text += fmt.Sprintf("; up to %d idle units were taken off at once, or one that moves", mostLifted)
	}
	if e.IsDirected {
		text += "; a unit was added only if it met a known fault by itself, so units that work only together were " +
			"not tried"
	}
	if e.IsCrowded {
		text += fmt.Sprintf("; only the first %d faulty settings of each size got another unit", mostParents)
	}
	return text + "."
}

// Summary puts it in a sentence. Spare says that the search was for spare units.
func (t Tally) Summary(spare bool) string {
	found := fmt.Sprintf("%d sound", t.Sound)
	if t.Likely > 0 {
		found += fmt.Sprintf(" and %d likely sound", t.Likely)
	}
	return fmt.Sprintf("%s of %d versions, %d tests not finished; %s.", found, t.Tried, t.Open, t.extent(spare))
}

func (t Tally) extent(spare bool) string {
	all := "all"
	if t.Skipped != "" {
		all = t.Skipped + "; all other"
	}
	var extent string
	switch {
	case !t.AllSingles:
		return "the search was stopped before all single changes were tried"
	case t.Tried == 0 && t.Skipped != "":
		return "nothing was tried: " + t.Skipped
	case t.Tried == 0:
		return "there is no change to try"
	case spare:
		extent = "the removal of each unit was tried"
	case t.AllPairs:
		extent = all + " single changes and pairs were tried"
	case t.Tried > t.Singles:
		extent = all + " single changes were tried, and some pairs"
	default:
		extent = all + " single changes were tried"
	}
	if t.Open > 0 {
		extent += ", but not all were decided"
	}
	return extent
}

// skipped says which of the changes in edits do not apply to a version.
func (v *Version) skipped(ctx context.Context) string {
	p := v.Problem
	_, hasOneStart := v.opening(ctx)
	switch {
	case isProofGame(p) && !hasOneStart:
		return "the moves of a proof game with twins or a duplex cannot be changed"
	case isProofGame(p) && len(slices.Collect(problem.Lines(v.plays[""]))) > 1:
		return "only the first of the intended games was changed"
	case isProofGame(p):
		return ""
	case p.Twins != nil || p.Start != nil:
		return "with twins or two diagrams, the board is not turned or shifted and the length is not changed"
	case !hasOneStart || resized(p, 2) == nil:
		return "the length of this problem cannot be changed"
	case p.Stipulation.Study != problem.NoStudy:
		return "the play was not lengthened, and a short look by the engine may have dropped a good version"
	case len(v.plays[""]) > 1:
		return "play with several solutions is not shortened"
	}
	return ""
}
