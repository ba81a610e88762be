package matepos

// payoff pauses the tracker where mates are so many that following them costs more than it saves. A pause only lets
// more lines pass.
type payoff struct {
	asked, cut, paused int
}

// After every trial of so many questions with too few cuts, the tracker pauses for many more.
const (
	trialLength = 1 << 11
	leastCuts   = trialLength / 5
	pauseLength = 24 * trialLength
)

// isPaused counts a question, and reports whether to leave it unanswered.
func (p *payoff) isPaused() bool {
	if p.paused > 0 {
		p.paused--
		return true
	}
	p.asked++
	if p.asked == trialLength {
		if p.cut < leastCuts {
			p.paused = pauseLength
		}
		p.asked, p.cut = 0, 0
	}
	return false
}
