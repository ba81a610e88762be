package popeye

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/board"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/rules/condition"
)

var orthodoxBoard = &problem.Problem{Diagram: board.Diagram{Geometry: board.Orthodox}}

func TestTheNamesOfMagazines(t *testing.T) {
	n := NotationOf(orthodoxBoard, problem.English).InPrint()
	for typed, want := range map[string]string{
		"AntiCirce Calvet": "Anticirce Calvet", "AntiCirce Cheylan": "Anticirce Cheylan", "MarsCirce": "Mars Circe",
		"PointReflection": "Point Reflection", "Take&MakeChess": "Take&Make", "WhiteAntiCirce": "White Anticirce",
		"Madrasi RexInclusive": "Madrasi Rex Inclusive", "AntiAndernachChess": "Anti-Andernach Chess",
	} {
		c, err := ParseConditions(typed)
		if got := strings.Join(n.Conditions(c), ", "); err != nil || got != want {
			t.Errorf("%s is printed as %q: %v", typed, got, err)
		}
	}
}

// Where Popeye's caption can be read back, that of a magazine is read as the same condition.
func TestPrintedNamesAreReadBack(t *testing.T) {
	n := NotationOf(orthodoxBoard, problem.English)
	for _, c := range sampleConditions() {
		want, err := ParseConditions(strings.Join(n.Conditions(c), ", "))
		if err != nil {
			continue
		}
		printed := strings.Join(n.InPrint().Conditions(c), ", ")
		got, err := ParseConditions(printed)
		if err != nil || !slices.Equal(n.Conditions(got), n.Conditions(want)) {
			t.Errorf("%q is read as %v, %v", printed, got, err)
		}
	}
}

func TestWrittenConditionsAreReadBack(t *testing.T) {
	for _, c := range sampleConditions() {
		for _, lang := range []problem.Language{problem.English, problem.German, problem.French} {
			written := strings.Join(ConditionWords(NotationOf(orthodoxBoard, lang), c), ", ")
			got, err := parseConditions(written, lang)
			if err != nil || !reflect.DeepEqual(got.Spelt(), c.Spelt()) {
				t.Errorf("%v is written as %q, and read as %v, %v", c, written, got, err)
			}
		}
	}
}

// sampleConditions has each condition alone, with each of its examples, and with each of its variants.
func sampleConditions() (all []problem.Conditions) {
	for _, d := range condition.Catalogue() {
		if d.When != nil {
			continue
		}
		endings := append([]string{""}, d.Examples...)
		for _, v := range d.Variants {
			for _, arguments := range []string{"", " @", " S", " 2"} {
				endings = append(endings, v.English()+arguments)
			}
		}
		for _, ending := range endings {
			ending = strings.ReplaceAll(strings.Replace(ending, "@", "d4", 1), "@", "f5")
			if c, err := ParseConditions(d.English() + " " + ending); err == nil {
				all = append(all, c)
			}
		}
	}
	return all
}
