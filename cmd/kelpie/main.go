// Kelpie solves chess problems. See docs/command-line.md.
package main

import "github.com/kelpie-chess/kelpie/internal/command"

func main() { command.Kelpie.Main() }
