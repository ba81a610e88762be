package notation_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/chess/game"
	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/rules/compile"
	"github.com/kelpie-chess/kelpie/internal/rules/variant"
)

const array = "Forsyth rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR"

// begin returns the game of a problem in which White begins, and its reader.
func begin(t testing.TB, input string) (game.Game, *notation.Reader) {
	t.Helper()
	p, err := popeye.NewReader(strings.NewReader("BeginProblem " + input + " Stipulation #2 EndProblem")).Next()
	if err != nil {
		t.Fatal(err)
	}
	parts, _ := p.Parts()
	openings, err := compile.Openings(t.Context(), p, &parts[0])
	if err != nil {
		t.Fatal(err)
	}
	r := &notation.Reader{Style: notation.StyleOf(p, problem.English)}
	for _, unit := range p.Diagram.Units() {
		if unit.Kind.IsFairy() {
			r.Fairies = append(r.Fairies, unit.Kind)
		}
	}
	return openings[0].Begin(), r
}

// roundTrip plays a random game, and reads each of its moves back from each spelling in each set of letters.
func roundTrip(t *testing.T, g game.Game, r *notation.Reader, spell func(*notation.Position, *notation.Move) []string) {
	t.Helper()
	random, own, plies := rand.New(rand.NewPCG(1, 2)), r.Style, 0
	for legal := r.At(g); len(legal.Moves) > 0 && plies < 60; legal = r.At(g) {
		move := &legal.Moves[random.IntN(len(legal.Moves))]
		// The sets take turns, three to a move.
		for i := range 3 {
			set := notation.LetterSets[(3*plies+i)%len(notation.LetterSets)]
			r.Style = own.In(set)
			for _, text := range spell(legal, move) {
				got, err := legal.Read(text)
				if err != nil && !errors.Is(err, notation.ErrAmbiguous) || !slices.Contains(got.Moves, move) {
					t.Fatalf("ply %d in %s: %s is not read back: %v", plies+1, set.Name, text, err)
				}
				for _, other := range got.Moves {
					if legal.Move(&other.Move) != legal.Move(&move.Move) {
						t.Fatalf("%s in %s may also be %s", text, set.Name, legal.Move(&other.Move))
					}
				}
			}
		}
		r.Style = own
		g.Play(move.Code)
		plies++
	}
	if plies < 3 {
		t.Fatalf("only %d moves were played", plies)
	}
}

func TestMovesOfProblemsAreReadAsWritten(t *testing.T) {
	inputs := []string{
		array, array + " Pieces White Ga3 Nb3 15c3 White Royal Sh3 Neutral Ra5 Pe4 Black LIh6 Option NoWk",
	}
	inputs[1] = strings.Replace(inputs[1], "RSBQKBSR", "RSBQ1BSR", 1)
	for _, condition := range []string{
		"Circe", "AntiCirce", "SuperCirce", "Take&MakeChess", "MarsCirce", "AndernachChess", "KobulKings",
		"EinsteinChess", "AliceChess", "MessignyChess", "Sentinelles", "PlatzwechselCirce", "Madrasi",
	} {
		inputs = append(inputs, array+" Condition "+condition)
	}
	for _, input := range inputs {
		t.Run(strings.TrimPrefix(input, array), func(t *testing.T) {
			g, r := begin(t, input)
			roundTrip(t, g, r, func(p *notation.Position, m *notation.Move) []string {
				return []string{p.Move(&m.Move), p.Short(m)}
			})
		})
	}
}

func TestMovesOfNamedGamesAreReadAsWritten(t *testing.T) {
	for _, d := range variant.Catalogue() {
		t.Run(d.Name, func(t *testing.T) {
			m, err := compile.Request{Name: d.Name, InPlay: true}.Begin()
			if err != nil {
				t.Fatal(err)
			}
			roundTrip(t, m.Game, notation.ReaderOf(m), func(p *notation.Position, m *notation.Move) []string {
				return []string{p.Standard(m)}
			})
		})
	}
}

func TestSpellings(t *testing.T) {
	const rooks, pawn = "Pieces White Ka1 Rd4 Rb2 Black Kh8", "Pieces White Ka1 Pc7 Black Kh1 Sd8"
	const rebirth = "Pieces White Ka1 Sc3 Black Kh8 Rd5 Condition SuperCirce"
	for _, c := range []struct{ input, letters, texts, want string }{
		{rooks, "english", "Rdb4 dRb4 R4b4 Rd4-b4 d4b4 ♖db4 ♜db4 Rd4–b4!?", "Rd4-b4"},
		{rooks, "english", "K~ Ka1~", "Ka1-b1 Ka1-a2"},
		{rooks, "russian", "Кра2 Kpa2 Крa1-a2", "Ka1-a2"},
		{rooks, "russian", "Лс4 Лd4-с4", "Rd4-c4"},
		{rooks, "spanish", "Ra2", "Ka1-a2"},
		{pawn, "english", "c8/S c8S c8=N c8(S) c7-c8=S c7c8n", "c7-c8=S"},
		{pawn, "dutch", "cxd8P c:d8=P cd=P c7*d8=P", "c7*d8=S"},
		{pawn, "french", "c8=F", "c7-c8=B"},
		{"Pieces White Ka1 Sb1 Nf1 Black Kh8", "english", "Nd2", "Nf1-d2"},
		{"Pieces White Ka1 Pe5 Black Kh8 Pd5 Option EnPassant d7d6d5", "german", "exd6e.p. e5*d6ep ed", "e5*d6 ep."},
		{rebirth, "english", "Sc3*d5[+bRb7] Sxd5[+bRb7] Sxd5(Rb7) S:d5(b7)", "Sc3*d5[+bRb7]"},
	} {
		g, r := begin(t, c.input)
		english := r.Style
		r.Style = r.In(notation.LettersCalled(c.letters))
		for text := range strings.FieldsSeq(c.texts) {
			got, err := r.At(g).Read(text)
			var moves []string
			for _, m := range got.Moves {
				moves = append(moves, english.Move(&m.Move))
			}
			want := strings.Split(strings.ReplaceAll(c.want, " K", ",K"), ",")
			slices.Sort(moves)
			slices.Sort(want)
			if err != nil || got.Slip != notation.NoSlip || !slices.Equal(moves, want) {
				t.Errorf("%s is read as %v with slip %d: %v", text, moves, got.Slip, err)
			}
		}
	}
}

func TestFaultsAreKeptApart(t *testing.T) {
	g, r := begin(t, "Pieces White Kg6 Rd4 Rb2 Black Kh8 Sd1")
	legal := r.At(g)
	for text, want := range map[string]notation.Slip{
		"Rd8#": notation.NoSlip, "Rd8": notation.MissingCheck, "Rh4#": notation.FalseMate, "Rd5+": notation.FalseCheck,
		"Rxd5": notation.FalseCapture, "Rd1": notation.MissingCapture, "RxBd1": notation.FalseVictim,
		"Rxd1 e.p.": notation.FalseEnPassant,
	} {
		if got, err := legal.Read(text); err != nil || got.Slip != want {
			t.Errorf("%s has slip %d, not %d: %v", text, got.Slip, want, err)
		}
	}
	for text, want := range map[string]error{
		"Rb4": notation.ErrAmbiguous, "Re5": notation.ErrIllegal, "Rxd1[+bSg8]": notation.ErrIllegal,
		"threat": notation.ErrUnreadable, "Rd5x": notation.ErrUnreadable,
	} {
		if _, err := legal.Read(text); !errors.Is(err, want) {
			t.Errorf("%s: %v, not %v", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{
		"Sxd5[+bRb7]", "0-0/He1", "Кра2", "c8/S", "K~", "a1<->c3", "(N@g5)", "11-15", "ed=Q+",
		"RxP", "PxR=Q", "d4^f6^h8", "Xa2", "C2=5", "h0g2",
	} {
		f.Add(text)
	}
	g, r := begin(f, "Pieces White Ke1 Rh1 Sc3 Pc7 Black Kh8 Rd5 Ph7 Condition Circe")
	r.AnyCase, r.Others = true, notation.LetterSets
	positions := []*notation.Position{r.At(g)}
	for _, name := range []string{"checkers", "switching", "seirawan", "pocket-knight", "tic-tac-toe"} {
		m, err := compile.Request{Name: name}.Begin()
		if err != nil {
			f.Fatal(err)
		}
		positions = append(positions, notation.ReaderOf(m).At(m.Game))
	}
	f.Fuzz(func(t *testing.T, text string) {
		notation.IsMove(text)
		for _, p := range positions {
			if got, err := p.Read(text); err == nil && len(got.Moves) != 1 && got.Manner != notation.Random {
				t.Errorf("%q is read as %d moves", text, len(got.Moves))
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	g, r := begin(b, "Forsyth r1bq1rk1/pp2bppp/2s1ps2/3p4/2PP4/2SB1S2/PP3PPP/R1BQ1RK1")
	for b.Loop() {
		if _, err := r.At(g).Read("Bxh7+"); err != nil {
			b.Fatal(err)
		}
	}
}

func TestARetractionHasItsVictimAndItsCheck(t *testing.T) {
	g, r := begin(t, "Pieces White Ka1 Sf5 Black Kh8 Rh4 Rg7")
	read, err := r.At(g).Read("Sxh4")
	if err != nil {
		t.Fatal(err)
	}
	if got := r.Step(&problem.Step{Move: read.Moves[0].Move, Check: true, Retracted: true}); got != "Sf5*Rh4+" {
		t.Errorf("it is written %s", got)
	}
}
