package tablebase

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
	"github.com/kelpie-chess/kelpie/internal/search/tablebase/sliced"
)

func chessStore(t *testing.T) *Store {
	t.Helper()
	chess, _ := variant.Called("chess")
	rules, err := NewRules(chess, nil, board.Geometry{}, false)
	if err != nil {
		t.Fatal(err)
	}
	return &Store{Rules: rules, Memory: 1 << 30, Threads: 2}
}

// KELPIE_GENERAL may name a directory that keeps the general builder's tables between runs.
func TestSlicesAgreeWithTheGeneralBuilder(t *testing.T) {
	materials := "KvK KRvK KvKP"
	if cases.Slow() {
		materials += " KQvKR KNNvK KBvKP KPvKP KPPvK"
	}
	s, general := chessStore(t), chessStore(t)
	general.Directory = os.Getenv("KELPIE_GENERAL")
	for name := range strings.FieldsSeq(materials) {
		m, _ := s.ReadMaterial(name)
		whole, err := general.table(t.Context(), m, nil)
		if err != nil {
			t.Fatal(err)
		}
		inSlices, err := s.Table(t.Context(), m)
		if err != nil || inSlices.census == nil {
			t.Fatalf("%s has no slices: %v", name, err)
		}
		if got, want := inSlices.Summary(s.Geometry, 99), whole.Summary(s.Geometry, 99); !reflect.DeepEqual(got, want) {
			t.Errorf("%s has %+v, not %+v", name, got, want)
		}
		for place := range uint32(whole.size()) {
			if want, isLegal := whole.at(place); isLegal {
				var at squares
				var men sliced.Men
				whole.position(place, &at)
				whole.placing(&at, men[:0])
				if got, found, err := s.probeSlice(t.Context(), &men, whole.sideAt(place)); got != want || !found {
					t.Fatalf("%v with %s to move has %v, not %v (%v)", men, whole.sideAt(place), got, want, err)
				}
			}
		}
	}
}
