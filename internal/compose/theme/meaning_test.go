package theme

import (
	"maps"
	"slices"
	"testing"
)

func TestEachThemeHasAMeaning(t *testing.T) {
	if explained := slices.Sorted(maps.Keys(meanings)); !slices.Equal(explained, Names()) {
		t.Errorf("the themes are %v, but those with a meaning are %v", Names(), explained)
	}
}
