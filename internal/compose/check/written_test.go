package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/notation"
	"github.com/kelpie-chess/kelpie/internal/solve"
)

const (
	// Comins Mansfield.
	mansfield = "Pieces White Ka1 Qf1 Bc6 Se5e4 Pg6g5f7d6d4c7 Black Ke6 Qh8 Be7 Sg7 Pb6a4 Stipulation #2"
	retractor = "Pieces White Kc1 Bg3 Black Ka1 Pa3 Stipulation -2 & #1 Condition Klan"
	chained   = "Forsyth rsbqkbsr/ppppp1pp/8/5p2/4P3/8/PPPP1PPP/RSBQKBSR Stipulation PG1 & +1"
	series    = "Pieces White Kb6 Rh1 Black Kd8 Stipulation ser-h#2"
	capture   = "Pieces White Ka1 Sb1 Black Kh8 Pc3 Stipulation x1"
	target    = "Pieces White Ka1 Sb1 Black Kh8 Pa3 Stipulation zd21"
	// From Popeye's tests.
	counterMate = "Pieces White Ka3 Bh7 Black Ka1 Qh8 Rg7 Stipulation h##!2"
	// Louis Azemard and Manuel Muñoz, RIFACE 1991, after the first five moves.
	reciprocal = "Pieces White Ka8 Qh7 Black Kc8 Rd1 Stipulation ser-reci-h(=)#2"
	antiMars   = "Condition AntiMarsCirce Pieces White Ke4 Rh3 Black Kh8 Ph7 Stipulation 001"
	hunter     = "Pieces White Ka1 R/Bb1 Pe7 Black Kh3 Stipulation ze81"
	afterKey   = "Pieces White Kb6 Rh1 Black Ka8 Pg3 Stipulation #2 Option PostKeyPlay"
)

func proofread(t *testing.T, problem, solution string) (check.Verdict, string) {
	t.Helper()
	c := check.Checker{Solver: &solve.Solver{Threads: 1, Memory: 1 << 20}}
	r := c.Check(t.Context(), entry(t, problem).Problem, intent(solution, ""))[0]
	return r.Verdict, fmt.Sprintf("%s: %s %v", r.Verdict, r.Detail, r.Notes)
}

func TestWrittenClaims(t *testing.T) {
	for _, c := range []struct{ problem, solution, want string }{
		{morphy, "Key: Ra6 (zugzwang) bxa6 2.b7 mate", "sound"},
		{morphy, "Verführung: 1.Ta5? aber 1...a6!\nLösung: 1.Ta6! Zugzwang 1...L bel. 2.T:a7#", "sound"},
		{morphy, "1.Ta6! blocus 1...Fc7 2.Txa7‡", "sound"},
		{morphy, "1.Ra6! bxa6 2.b7#, Bc7 2.Rxa7#", "sound"},
		{morphy, "1.Ra6! Bc7/d6/e5 2.Rxa7# [A]", "sound"},
		{morphy, "1.Ra6! a) 1...bxa6 2.b7# b) 1...Bc7 2.Rxa7#", "sound"},
		{morphy, "1.Ra6! bxa6/Bc7 2.b7#/Rxa7#", "sound"},
		{morphy, "1. Ra6 $1 (1. Ra5 $2 a6 $1) (1. -- Bc7) bxa6 (Bc7 2. Rxa7#) 2. b7# 1-0", "sound"},
		{morphy, "1.Ra6! bxa6/Bc7 2.Rxa7#/b7#", "misprint"},
		{morphy, "1.Ra6! bxa6 2.Qh1#", "perhaps 2.b6-b7# is meant"},
		{morphy, "1.Ra6! Bc6 2.Rxa7#", "perhaps 1...Bb8-d6 or 1...Bb8-c7 is meant"},
		{morphy, "1.Ra6+!", "misprint: 1.Ra6 gives no check"},
		{morphy, "1.Ra6=", "is no stalemate"},
		{morphy, "1.Ra6! ~ 2.Rxa7#", "sound"},
		{morphy, "1.Rxa6!", "captures nothing"},
		{morphy, "1.Ra6! bxa6 e.p.", "is no capture en passant"},
		{morphy, "1.Ra6! threat 2.Rxa7", "is no threat"},
		{morphy, "1.Ra6! threat", "has no threat"},
		{morphy, "1.Ra5? Bc7! 1.Ra6!", "misprint: 1...Bb8-c7 does not refute 1.Ra1-a5"},
		{morphy, "1.Ra6?", "is marked as a try, but it works"},
		{morphy, "1.0-0? 1.Ra6!", "misprint"},
		{morphy, "1...a6 2.Rxa6 1.Ra6!", "misprint"},
		{morphy, "1.Ra6! Cook: 1.Ra5", "misprint: 1.Ra1-a5 is refuted"},
		{morphy, "a) 1.Ra6! b) 1.Ra5!", "no such twin"},
		{morphy, "1.Ra6!\nA fine sacrifice", `unread: not understood on line 2 of the solution: "A fine sacrifice"`},
		{morphy, "Never 1.Ra5", "unread"},
		{morphy, "1.Ra6! {never closed 1...Bc7", "unread"},
		{mansfield, "1.Sd3! [2.d5#] Bxd6 2.Qf6#", "sound"},
		{mansfield, "1.Sd3! (d5#)", "sound"},
		{mansfield, "1.Sd3! ~ 2.d5#", "sound"},
		{mansfield, "1.Sd3! zz", "is no zugzwang, for it threatens 2.d4-d5#"},
		{"Pieces White Kb6 Rh1g2 Black Ka8 Stipulation #1", "1.Rh8# or 1.Rg8#", "sound"},
		{"Pieces White Kb6 Rh1g2 Black Ka8 Stipulation #1", "1.Rh8#! 1.Rg8?", "cooked"},
		{lind, "I) 1.Sc8 dxc8/Q 2.b1/B Qc5# II) 1.b1R d8(S) 2.Rb5 Sc6#", "sound"},
		{lind, strings.Replace(lindsPlay, "Rb5", "Ra5", 1), "misprint"},
		{chained, "1.e4 f5 dia 2.Qh5+", "sound"},
		{chained, "1.e4 f5 & 1.Qh5+", "sound"},
		{chained, "1.e4 f5 & 1.Qg4", "does not meet the second stipulation"},
		{series, "1.Kc8 2.Kb8 Rh8#", "sound"},
		{retractor, "-1.Kc2xRc1! Rb1xQc1+ -2.Qd1-c1 & 1.Qxb1#", "sound"},
		{retractor, "-1.Kc2xQc1!", "unsolvable"},
		{morphy, "1.Ra6! bxa6 x 2.b7# A", "sound"},
		{morphy, "1.Ra6! bxa6 2.b7##", "sound"},
		{morphy, "1.Ra6 x!", "misprint: 1.Ra6 does not reach the goal x"},
		{morphy, "1.Ra6! bxa6 2.b7=", "misprint: 2.b7, after 1...b7*a6, is no stalemate"},
		{morphy, "1.Ra6! bxa6 2.b7==", "does not reach the goal =="},
		{capture, "1.Sxc3 x!", "sound"},
		{capture, "1.Sxc3 z!", "misprint: 1.Sxc3 does not reach the goal z"},
		{capture, "1.Sxc3 dia", "misprint"},
		{capture, "1.Sxc3= x!", "misprint"},
		{capture, "1.Sd2 x? 1.Sxc3 x!", "misprint: 1.Sd2 does not reach the goal x"},
		{capture, "1.Sxc3 x#!", "is no mate"},
		{target, "1.Sd2 z!", "sound"},
		{target, "1.Sd2 x", "misprint"},
		{target, "1.Sc3? z 1.Sd2!", "misprint"},
		{chained, "1.e4 dia f5 2.Qh5+", "does not reach the goal dia"},
		{counterMate, "1.Rg4 Bb1 2.Qc3# Ka3-a2##!", "sound"},
		{counterMate, "1.Rg4 Bb1 2.Qc3##! Ka3-a2##!", "does not reach the goal ##!"},
		{reciprocal, "1.Rd7 2.Rd8 Qb7#\n1.Rd7 2.Rxh7=", "sound"},
		{reciprocal, "1.Rd7 2.Rd8 Qa7", "does not meet the stipulation"},
		{reciprocal, "1.Rd7 2.Rg7", "does not meet the stipulation"},
		{reciprocal, "1.Rd7 2.Rxh7#", "is no mate"},
		{antiMars, "1.[wKe4->e1][wRh3->h1]0-0!", "sound"},
		{antiMars, "1.[wKe4->e1][wRh4->h1]0-0!", "has other effects"},
		{hunter, "1.e8=R/B z!", "also 1.e7-e8=Q z; 1.e7-e8=R z"},
		{series, "1...Rh8#\n1.Kc8 2.Kb8 Rh8#", "misprint"},
		{afterKey, "2.Rh8#\n1...g2 2.Rh8#", "sound"},
		{afterKey, "2.Rh7\n1...g2 2.Rh8#", "misprint"},
		{retractor, "-1.Kc2xRc1! Rb1xQc1+ -2.Qd1-c1 & 1.Qd4#", "unread"},
	} {
		verdict, got := proofread(t, c.problem, c.solution)
		if !strings.Contains(got, c.want) || c.want == "sound" && verdict != check.Sound {
			t.Errorf("%q gives %s, not %s", c.solution, got, c.want)
		}
	}
}

func TestALineWithoutALabelMustFitSomeTwin(t *testing.T) {
	p := entry(t, lind+" Twin Move d2 e2").Problem
	results := checker(t).Check(t.Context(), p, intent(lindsPlay+"\n1.Qh1 Kd1", ""))
	if got := fmt.Sprint(results[1].Detail, results[1].Notes); !strings.Contains(got, "1.Qh1 is right in no twin") {
		t.Error(got)
	}
}

func TestTheSolversOwnTextIsSoundInAllLettersAndNoSpoiltOneIs(t *testing.T) {
	for _, problem := range []string{morphy, mansfield, series} {
		text, err := checker(t).Solution(t.Context(), entry(t, problem).Problem, 1)
		if err != nil {
			t.Fatal(err)
		}
		for _, set := range notation.LetterSets {
			var pairs []string
			for i, letter := range notation.English.Men {
				pairs = append(pairs, letter, set.Men[i])
			}
			if verdict, got := proofread(t, problem,
				strings.NewReplacer(pairs...).Replace(text)); verdict != check.Sound {
				t.Errorf("in %s letters %s gives %s", set.Name, text, got)
			}
		}
		// Each move in turn gets another rank to leave, and each quiet one a capture sign.
		for i := 1; i < len(text); i++ {
			if text[i] != '-' && text[i] != '*' {
				continue
			}
			spoilt := []string{text[:i-1] + string('1'+(text[i-1]-'0')%8) + text[i:]}
			if text[i] == '-' {
				spoilt = append(spoilt, text[:i]+"*"+text[i+1:])
			}
			for _, text := range spoilt {
				if verdict, _ := proofread(t, problem, text); verdict == check.Sound {
					t.Errorf("%s is called sound", text)
				}
			}
		}
	}
}

func TestCommaBeforeReply(t *testing.T) {
	p := entry(t, "Pieces White Kc6 Rh1 Black Ka7 Stipulation h#2").Problem
	for text, fails := range map[string]bool{
		"1.Ka8,Kb6 2.Kb8,Rh8#": false,
		"1.Ka8,Kb5 2.Kb8,Rh8#": true,
	} {
		if r := checker(t).Check(t.Context(), p, intent(text, ""))[0]; (r.Verdict == check.Unsolvable) != fails {
			t.Errorf("%s: %s: %s", text, r.Verdict, r.Detail)
		}
	}
}

func TestFairyLettersAreReadInTheLanguageOfTheProblem(t *testing.T) {
	const german = "AnfangProblem Steine Weiss Koeniglich Sb1 Schwarz Kh8 Forderung zc31 EndeProblem"
	for solution, want := range map[string]check.Verdict{
		"1.kSc3 z!":           check.Sound,
		"1.kSa3? z 1.kSc3 z!": check.Misprint,
		"1.kSxc3 z!":          check.Misprint,
	} {
		if verdict, got := proofread(t, german, solution); verdict != want {
			t.Errorf("%s gives %s", solution, got)
		}
	}
}
