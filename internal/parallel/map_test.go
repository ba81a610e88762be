package parallel

import (
	"slices"
	"testing"
)

func TestResultsComeInOrderAndACrashStaysWithItsInput(t *testing.T) {
	var inputs []int
	for n := range 200 {
		inputs = append(inputs, n-100)
	}
	var seen []int
	for n, r := range Map(slices.Values(inputs), func(n int) int { return 1000 / n }) {
		seen = append(seen, n)
		if (r.Crash != nil) != (n == 0) || n != 0 && r.Value != 1000/n {
			t.Errorf("%d gives %+v", n, r)
		}
	}
	if !slices.Equal(seen, inputs) {
		t.Errorf("the order is %v", seen)
	}
}
