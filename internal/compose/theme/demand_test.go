package theme_test

import (
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
)

func TestDemands(t *testing.T) {
	found := []theme.Finding{{Theme: theme.Switchback}, {Theme: theme.ModelMate}}
	for text, want := range map[string]bool{
		"switchback": true, "Pronkin": false, "switchback and model-mate": true, "switchback and pronkin": false,
		"pronkin or model-mate": true, "not pronkin": true, "not (pronkin or switchback)": false,
		"switchback or pronkin and ideal-mate": true, "(switchback or pronkin) and ideal-mate": false,
	} {
		demand, err := theme.ParseDemand(text)
		if err != nil || demand.IsMet(found) != want {
			t.Errorf("%s: want %v, error %v", text, want, err)
		}
	}
	for _, text := range []string{
		"", "nothing", "switchback pronkin", "switchback and", "pronkin (switchback)", "(not",
	} {
		if _, err := theme.ParseDemand(text); err == nil {
			t.Errorf("%q is read", text)
		}
	}
}

func FuzzParseDemand(f *testing.F) {
	f.Add("switchback and not (pronkin or model-mate)")
	f.Fuzz(func(_ *testing.T, text string) {
		if demand, err := theme.ParseDemand(text); err == nil {
			demand.IsMet(nil)
		}
	})
}
