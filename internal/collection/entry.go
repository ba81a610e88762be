// Package collection reads and writes files of many problems: Olive's, Popeye's, PGN and EPD.
package collection

import "github.com/kelpie-chess/kelpie/internal/problem"

// Entry is one problem of a collection, with what its author says of it.
type Entry struct {
	// Number counts the entries of the file from 1, and Line is where this one starts.
	Number, Line int
	// Problem is nil if the entry cannot be solved, and Refusal then says why. Credits are known either way.
	Problem *problem.Problem
	Refusal *problem.Refusal
	Credits problem.Credits
	// Solution is the intended play as it was typed, in any notation, or empty.
	Solution string
	// Intended is the number of solutions or their pattern, such as 2 or 2.1.1.1, or empty.
	Intended string
}
