package theme

// Umnov is a move to the square that the opponent has just left.
const Umnov = "umnov"

func init() { define(Theme{Name: Umnov, InTwin: inThematicLines(umnov)}) }

func umnov(f *Finder, l *Line) {
	for i, m := range l.Moves[1:] {
		before := l.Moves[i]
		if m.Piece.IsEmpty() || before.Piece.IsEmpty() || before.Side == m.Side || before.Random {
			continue
		}
		if m.To == before.From && !m.IsCapture() && l.isWilled(m.Side) && !l.isHunted(before.Piece) {
			f.Add(Umnov, "%s", f.Spell(before, m))
		}
	}
}
