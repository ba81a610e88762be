package solve

import (
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/unmove"
	"github.com/kelpie-chess/kelpie/internal/search/dead"
)

// deadRule returns the test for the lines of an orthodox problem that the option Codex makes a retro, and else nil.
func (p *phase) deadRule() func(problem.Line) bool {
	if !p.Options.Codex && !p.Options.DeadRule || !p.IsOrthodox() {
		return nil
	}
	start, ok := unmove.PositionOf(p.Setup)
	if !ok {
		return nil
	}
	return func(line problem.Line) bool { return !dead.PlaysOn(&start, line.Steps) }
}

// playsOn reports whether the play after some retractions goes on from a dead position.
func (l *lineJudge) playsOn(retracted, play []problem.Step) bool {
	if len(play) == 0 {
		return false
	}
	o, possible := l.originOf(retracted)
	for _, c := range o.castlings {
		o.Unmoved |= c.Units
	}
	o.Stepped |= o.forced
	return possible && dead.PlaysOn(&o.Position, play)
}
