package theme

// Selfblock is the theme of a defence that takes a square from its own king.
const Selfblock = "selfblock"

func init() { define(inSolutions(Selfblock, selfblocks)) }

// selfblocks finds the defences to a square by which the king would escape, were the unit not there.
func selfblocks(f *Finder, k *fork) (found []string) {
	for _, v := range k.variations() {
		side, sq := v.defence.Side, v.defence.To
		isFlight := func(p parry) bool { return p.from == k.King(side) && p.to == sq }
		k.after(v.defence, func() {
			if !v.defence.IsPass() && k.parriesWithout(k.Game, sq, v.continuation, isFlight) != nil {
				found = append(found, f.spellVariations(v))
			}
		})
	}
	return found
}
