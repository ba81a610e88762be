package solution

import (
	"errors"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/typeset"
)

// Print returns the whole sheet in a form: text, latex or intention. Only LaTeX has the credits.
func (r *Result) Print(form string, credits problem.Credits) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.sheet == nil:
		return "", errNoSheet
	case sumUp(r.sheet.verdicts()).Status == searching:
		return "", errors.New("the search has not ended")
	case form == "intention":
		return typeset.PlayText(r.problem, r.sheet.Twins), nil
	case form != "latex":
		return typeset.ScreenText(r.problem, r.sheet.Twins), nil
	}
	credited := *r.problem
	credited.Credits = credits
	return typeset.ScreenLaTeX(&credited, r.sheet.Twins), nil
}
