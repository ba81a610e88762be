package bound

import (
	"math/bits"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
)

// If the units of a kind outnumber the squares that they can fill in time, one of them must leave the board. The tests
// in this file ask for the capture that this takes. They lose nothing for the reason given in meetings.go.

// kindClasses keeps the orthodox kinds apart. Others share a class, which only weakens the tests.
const kindClasses = 8

// kindSet has a bit for each class.
type kindSet uint8

func classOf(kind board.Kind) int { return int(kind) % kindClasses }

// kindProspect is what can become of a side's units that are now of one class.
type kindProspect struct {
	units int
	// rows holds the rows of the assignment that they can take, and lost the contacts of those that may take none.
	rows uint64
	lost contacts
}

func (k *kindProspect) losesOne() bool { return k.units > bits.OnesCount64(k.rows) }

// demandVictims serves a side with units to spare, each of which the enemy must remove.
func (p *prospect) demandVictims(kinds *[kindClasses]kindProspect) {
	var anywhere uint64
	for i := range kinds {
		anywhere |= kinds[i].lost.gives
		if kinds[i].losesOne() {
			p.mustGive.add(kinds[i].lost.gives)
		}
	}
	p.mustGive.add(anywhere)
}

// casualties serves Breton Chess, where a unit leaves the board only when one of its kind is captured.
type casualties struct {
	// gives holds, by class, the squares on which the side can be captured.
	gives [kindClasses]uint64
	// due holds sets of classes. Unless it is empty, a victim of one of them must be captured, by either side.
	due [kindClasses]kindSet
}

func casualtiesOf(kinds *[kindClasses]kindProspect) *casualties {
	c := new(casualties)
	for now := range kinds {
		lost := &kinds[now].lost
		for as := range c.gives {
			if lost.lostAs>>as&1 != 0 {
				c.gives[as] |= lost.gives
			}
		}
		if kinds[now].losesOne() {
			c.due[now] = lost.lostAs
		}
	}
	return c
}

// mayLose is false only if the two sides cannot make the captures that remove the spare units of this one.
func (p *prospect) mayLose(other *prospect) bool {
	if p.casualties == nil || other.casualties == nil {
		return true
	}
	var victims kindSet
	for class := range kindClasses {
		if p.casualties.gives[class]&other.takes|other.casualties.gives[class]&p.takes != 0 {
			victims |= 1 << class
		}
	}
	for _, due := range p.casualties.due {
		if due != 0 && due&victims == 0 {
			return false
		}
	}
	return true
}
