package theme

import "github.com/kelpie-chess/kelpie/internal/rules/piece"

// CaptureInTheAir is the capture of an officer that leaves no trace in the diagram. Only a game hides its captures.
const CaptureInTheAir = "capture-in-the-air"

func init() { define(Theme{Name: CaptureInTheAir, InTwin: inThematicLines(capturesInTheAir)}) }

func capturesInTheAir(f *Finder, l *Line) {
	if !l.Stipulation.Play.IsGame() {
		return
	}
	for _, m := range l.Moves {
		victim := l.careers.victim(m)
		switch {
		case victim == nil || victim.promotion != nil || !isOfficer(victim.Kind):
		case victim.moves == nil || victim.hasCaptured || piece.IsPawn(m.Piece.Kind):
		case piece.IsKing(m.Piece.Kind):
			f.Add(CaptureInTheAir, "%s, if the king counts as an officer", f.Spell(m))
		default:
			f.Add(CaptureInTheAir, "%s", f.Spell(m))
		}
	}
}
