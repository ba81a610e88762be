package study

import (
	"cmp"
	"fmt"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/search/uci"
)

// A side may win if the engine gives it this chance in a thousand, and wins if it gives it that.
const possibleChance, sureChance = 100, 990

// These stand for them, in centipawns, with an engine that gives no chances. They are wide, as scales differ.
const possibleLead, sureLead = 40, 400

// mateLead is the lead of a side that mates.
const mateLead = 1 << 24

// opinion is what an engine makes of a position, seen from White.
type opinion struct {
	// least and most are as in a Claim.
	least, most int
	// lead is in centipawns.
	lead          int
	engine, score string
	line          []game.Move
}

func opinionOf(a uci.Analysis, mover board.Side) opinion {
	least, most := resultsOf(a.Score)
	switch a.Bound {
	case uci.AtLeast:
		most = 1
	case uci.AtMost:
		least = -1
	case uci.Exact:
	}
	// A later bound counts where it says that the score has left its range.
	switch low, high := resultsOf(a.Latest); a.Latest.Bound {
	case uci.AtLeast:
		most = max(most, high)
	case uci.AtMost:
		least = min(least, low)
	case uci.Exact:
	}
	o := opinion{least: least, most: most, lead: a.Centipawns}
	if a.Mate != 0 {
		o.lead = mateLead * cmp.Compare(a.Mate, 0)
	}
	if mover == board.Black {
		o.least, o.most, o.lead = -most, -least, -o.lead
	}
	o.score = fmt.Sprintf("%+.1f", float64(o.lead)/100)
	if a.Mate != 0 {
		o.score = fmt.Sprintf("%s mates in %d", winners[cmp.Compare(o.lead, 0)], abs(a.Mate))
	}
	return o
}

// resultsOf bounds the result for the side to move.
func resultsOf(s uci.Score) (least, most int) {
	if s.Mate != 0 {
		return cmp.Compare(s.Mate, 0), cmp.Compare(s.Mate, 0)
	}
	ahead, behind, possible, sure := s.Centipawns, -s.Centipawns, possibleLead, sureLead
	if s.HasChances() {
		all := float64(s.Wins + s.Draws + s.Losses)
		ahead, behind = int(1000*float64(s.Wins)/all), int(1000*float64(s.Losses)/all)
		possible, sure = possibleChance, sureChance
	}
	switch {
	case ahead >= sure:
		return 1, 1
	case behind >= sure:
		return -1, -1
	}
	if ahead >= possible {
		most = 1
	}
	if behind >= possible {
		least = -1
	}
	return least, most
}

func abs(n int) int { return max(n, -n) }

func (o opinion) isMate() bool { return abs(o.lead) == mateLead && o.least == o.most }

// isWin reports whether either side wins.
func (o opinion) isWin() bool { return o.least == o.most && o.least != 0 }

// widened allows other results too, and says why if that is news.
func (o opinion) widened(least, most int, why string) opinion {
	if least < o.least || most > o.most {
		o.least, o.most, o.score = min(o.least, least), max(o.most, most), o.score+" "+why
	}
	return o
}

func (o opinion) claim() Claim {
	return Claim{
		Least: o.least, Most: o.most, Engine: o.engine, Score: o.score, Basis: "evidence: " + o.engine + ", " + o.score,
	}
}

// best is the first move of the line, or zero.
func (o opinion) best() game.Move {
	if len(o.line) == 0 {
		return 0
	}
	return o.line[0]
}
