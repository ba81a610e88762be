package fairy

// SeesByWalk is the Seer under no condition but the limits, as Walk is the Generator.
func (g *Game) SeesByWalk(l Look) bool { return g.seesByWalk(l) }
