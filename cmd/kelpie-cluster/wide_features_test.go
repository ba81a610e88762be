//go:build unix

package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kelpie-chess/kelpie"
	"github.com/kelpie-chess/kelpie/internal/app/api"
)

func tenfold(large int) []int { return []int{1, large, 10 * large} }

// The sizes are such that the largest job of most features takes under a second.
func features() []feature {
	return []feature{
		solving("direct", 30, scattered("KQRBNPkrbpp", "#3")),
		solving("self", 30, scattered("KQRBNkrbp", "s#3")),
		solving("help", 2, scattered("KRBNkrbp", "h#3")),
		solving("helpstalemate", 3, scattered("KRBkrp", "h=3")),
		solving("series", 3, scattered("KRBkrp", "ser-h#7")),
		solving("fairy pieces", 3, func(s *source) string {
			return "Forsyth " + strings.ReplaceAll(s.position("KRBkrnn"), "n", "g") + " Stipulation h#2.5"
		}),
		solving("Circe", 3, scattered("KRBkrp", "h#2.5 Condition Circe")),
		solving("Madrasi", 3, scattered("KQRBkrbp", "#3 Condition Madrasi")),
		solving("proof game", 2, func(s *source) string {
			_, position := s.game(8)
			return "FEN " + strings.Fields(position)[0] + " Stipulation dia4"
		}),
		solving("retractor", 2, scattered("KRBkp", "-2 & #1 Condition Proca")),
		// Tables decide studies with so few men, and no engine.
		solving("study", 2, scattered("KRk", "+")),
		onCollection("convert, Olive to Popeye", 50, func(path, olive string) ways {
			return ways{
				func(b *bench) { b.command("", "convert", "-to=popeye", path) },
				func(b *bench) { b.post("open", api.File{Name: path, Content: []byte(olive)}) },
			}
		}),
		onOpened("convert, Popeye to PGN", func(path string, texts []string) ways {
			return ways{
				func(b *bench) { b.command("", "convert", "-to=pgn", path) },
				func(b *bench) { b.post("save", object{"texts": texts, "format": "pgn"}) },
			}
		}),
		onOpened("check", func(path string, texts []string) ways {
			return ways{
				func(b *bench) { b.command("", "check", path) },
				func(b *bench) { b.post("check", object{"texts": texts}) },
				nil,
				func(b *bench) { b.submit("", "-check", path) },
			}
		}),
		onCollection("themes", 20, commandOnFile("check", "-themes")),
		onCollection("anticipations", 50, commandOnFile("anticipations", "-self")),
		onCollection("diagram, as pages", 10, func(path, _ string) ways {
			return ways{func(b *bench) {
				b.command("", "diagram", "-force", "-o", filepath.Join(b.dir, "pages.pdf"), path)
			}}
		}),
		onEach("diagram", "Problems: %d", 20, scattered("KQRBNPkrbpp", "#2"), func(text string) ways {
			return ways{
				func(b *bench) { b.command(text, "diagram", "-format=svg") },
				func(b *bench) { b.post("diagram", object{"text": text, "format": "svg"}) },
			}
		}),
		repairs(),
		{"compose", "Units added: %d", []int{0, 1}, func(_ *bench, units int) ways {
			scheme, add := scattered("KRBkp", "h#2")(newSource()), "add="+strconv.Itoa(units)
			return ways{
				func(b *bench) { b.command(scheme, "compose", "-"+add, "-theme=model-mate") },
				nil, nil,
				func(b *bench) { b.submit(scheme, "-compose="+add, "-compose=theme=model-mate") },
			}
		}},
		onEach("legal", "Positions: %d", 3, afterGame(60), commandOnWord("legal")),
		onEach("dead", "Positions: %d", 10, afterGame(120), commandOnWord("dead")),
		onEach("workbench", "Games: %d", 2, func(s *source) string {
			score, _ := s.game(8)
			return score
		}, commandOnWord("workbench")),
		onEach("estimate", "Problems: %d", 2, scattered("KRBNkrbp", "h#3"), func(text string) ways {
			return ways{func(b *bench) { b.command(text, "estimate") }}
		}),
		onEach("decide", "Positions: %d", 2, func(s *source) string { return s.position("RNb") + " w - -" },
			commandOnWord("decide", "-game=antichess", "-fen")),
		{"replay", "Games: %d", tenfold(20), func(_ *bench, n int) ways {
			scores := draw(n, func(s *source) string {
				score, _ := s.game(80)
				return "[Event \"?\"]\n\n" + score + "\n"
			})
			return ways{func(b *bench) { b.command(strings.Join(scores, "\n"), "replay") }}
		}},
		{"perft", "Depth %d", []int{3, 5}, func(_ *bench, depth int) ways {
			return commandOnWord("perft", "-fen", afterGame(12)(newSource()))(strconv.Itoa(depth))
		}},
		{"table", "%d men", []int{3, 4}, func(_ *bench, men int) ways {
			material := "KRvKN"[:men+1]
			return ways{
				func(b *bench) { b.command("", "table", material) },
				func(b *bench) { b.post("table", object{"game": "chess", "material": material}) },
			}
		}},
		{"mine", "%d men", []int{3, 4}, func(_ *bench, men int) ways { return commandOnWord("mine")("KBvKN"[:men+1]) }},
		{"patience", "Deals: %d", []int{1, 5}, func(_ *bench, deals int) ways {
			return ways{func(b *bench) {
				// Some deals stay open, so their memory ends the search.
				for deal := range deals {
					b.command("", "patience", "-maxmem=8M", "-seed="+strconv.Itoa(seed+deal), "solve")
				}
			}}
		}},
		{"tours", "5x%d", []int{5, 7}, func(_ *bench, ranks int) ways {
			return commandOnWord("tours", "count", "-board")(fmt.Sprintf("5x%d", ranks))
		}},
	}
}

func commandOnWord(args ...string) func(word string) ways {
	return func(word string) ways {
		return ways{func(b *bench) { b.command("", append(args[:len(args):len(args)], word)...) }}
	}
}

func commandOnFile(args ...string) func(path, _ string) ways {
	return func(path, _ string) ways { return commandOnWord(args...)(path) }
}

func solving(class string, large int, problem func(*source) string) feature {
	return feature{"solve, " + class, "Problems: %d", tenfold(large), func(_ *bench, n int) ways {
		problems := repeated(n, large, problem)
		file := strings.Join(problems, "\nNextProblem\n")
		return ways{
			func(b *bench) { b.command(file, "solve") },
			func(b *bench) {
				for _, text := range problems {
					if answer := b.post("solve", object{"text": text, "wait": 1}); answer.Result == nil {
						b.post("rows", object{"job": answer.Job})
					}
				}
			},
			func(b *bench) { b.solveByAPI(new(kelpie.Solver), file, io.Discard) },
			func(b *bench) { b.submit(file) },
		}
	}}
}

// onCollection is for a command that takes an Olive file of two-movers with their solutions.
func onCollection(name string, large int, job func(path, olive string) ways) feature {
	return feature{name, "Problems: %d", tenfold(large), func(b *bench, n int) ways {
		olive := b.olive(n)
		return job(b.file("collection.olv", olive), olive)
	}}
}

// onOpened is for what the app does with a collection that is open, which it holds in Popeye's language.
func onOpened(name string, job func(path string, texts []string) ways) feature {
	return feature{name, "Problems: %d", tenfold(50), func(b *bench, n int) ways {
		defer b.serve()()
		texts := b.post("open", api.File{Name: "collection.olv", Content: []byte(b.olive(n))}).Texts
		return job(b.file("collection.inp", strings.Join(texts, "\n")), texts)
	}}
}

func (b *bench) olive(problems int) (text string) {
	for _, p := range b.twomovers(problems, 1) {
		text += p.olive()
	}
	return text
}

// onEach is for a command that takes one input at a time.
func onEach(name, unit string, large int, input func(*source) string, job func(string) ways) feature {
	return feature{name, unit, tenfold(large), func(_ *bench, n int) ways {
		return inTurn(repeated(n, large, input), job)
	}}
}

func inTurn[Input any](inputs []Input, job func(Input) ways) (all ways) {
	for i, way := range job(inputs[0]) {
		if way != nil {
			all[i] = func(b *bench) {
				for _, input := range inputs {
					job(input)[i](b)
				}
			}
		}
	}
	return all
}

// repairs keeps the first key of two-movers that have two. The app stops at 60 versions.
func repairs() feature {
	return feature{"repair", "Problems: %d", []int{1, 3}, func(b *bench, n int) ways {
		return inTurn(b.twomovers(n, 2), func(p twomover) ways {
			key := strings.Fields(p.solution[0])[0]
			return ways{
				func(b *bench) { b.command(p.popeye(), "repair", "-max=60", "-line="+key) },
				func(b *bench) { b.post("repair", object{"text": p.popeye(), "line": key}) },
			}
		})
	}}
}
