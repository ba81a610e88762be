package kelpie_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/kelpie-chess/kelpie"
)

func Example() {
	problem, err := kelpie.NewReader(strings.NewReader(`
		Pieces White Kc2 Sd4 Black Ka1 Pa3
		Stipulation h#1.5
		Option NoBoard`)).Next()
	if err != nil {
		log.Fatal(err)
	}
	var solver kelpie.Solver
	var text strings.Builder
	verdicts, err := solver.Solve(context.Background(), problem, kelpie.NewTextWriter(&text))
	if err != nil {
		log.Fatal(err)
	}
	play, _, _ := strings.Cut(text.String(), "\nsolution finished.")
	fmt.Println(verdicts[0].Summary + play)
	// Output:
	// complete: 2 solutions
	//   1...Kc2-c1   2.a3-a2 Sd4-c2 #
	//   1...Kc2-c1   2.a3-a2 Sd4-b3 #
}

// A refused problem does not stop those after it.
func ExampleReader_Next() {
	reader := kelpie.NewReader(strings.NewReader(`Pieces White Kg6 Ra7 Black Kh8
		Stipulation #1 Option Varation
		NextProblem
		Pieces White Kg6 Ra7 Black Kh8
		Stipulation #1
		Twin Move a7 h1`))
	solver := kelpie.Solver{Threads: 1}
	for {
		problem, err := reader.Next()
		if refusal, ok := errors.AsType[*kelpie.Refusal](err); ok {
			fmt.Println(refusal)
			continue
		} else if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		verdicts, err := solver.Solve(context.Background(), problem, nil)
		if err != nil {
			log.Fatal(err)
		}
		for _, v := range verdicts {
			fmt.Println(v.Twin, v.Status, v.Solutions)
		}
	}
	// Output:
	// line 2: unknown option "Varation"; the nearest known word is Variations
	// a complete 1
	// b refused 0
}

func ExampleNewJSONWriter() {
	problem, err := kelpie.NewReader(strings.NewReader("Pieces White Kg6 Ra7 Black Kh8 Stipulation #1")).Next()
	if err != nil {
		log.Fatal(err)
	}
	var object strings.Builder
	if _, err := new(kelpie.Solver).Solve(context.Background(), problem, kelpie.NewJSONWriter(&object)); err != nil {
		log.Fatal(err)
	}
	start, _, _ := strings.Cut(object.String(), `,"board"`)
	_, _ = io.WriteString(os.Stdout, start)
	// Output: {"version":1,"problem":1,"line":1,"stipulation":"#1"
}

func ExampleProblem_Notes() {
	p, _ := kelpie.NewReader(strings.NewReader("Pieces White Kb6 Nh1 Black Ka8 Stipulation #1")).Next()
	fmt.Println(p.Notes()[0])
	// Output: N is the nightrider; for a knight write S, or use the command FEN
}
