package theme

// ExchangeOfPlaces is shown when each of two units stands on the other's square.
const ExchangeOfPlaces = "exchange-of-places"

func init() { define(Theme{Name: ExchangeOfPlaces, InTwin: inCareers(exchangesOfPlaces)}) }

// exchangesOfPlaces finds those that a unit completes.
func exchangesOfPlaces(f *Finder, l *Line, c *career) {
	if !c.original || l.isHunted(c.Piece) {
		return
	}
	for i, m := range c.moves {
		for _, other := range l.careers.all {
			if other == c || !other.original || other.squares[0] != c.squares[i+1] || l.isHunted(other.Piece) {
				continue
			}
			made := len(other.moves)
			for made > 0 && l.precedes(m, other.moves[made-1]) {
				made--
			}
			isOnBoard := other.captor == nil || l.precedes(m, other.captor)
			if isOnBoard && other.squares[made] == c.squares[0] {
				f.Add(ExchangeOfPlaces, "%s", f.list(other.moves[made-1], m))
			}
		}
	}
}
