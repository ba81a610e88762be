package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// command is a word that may follow kelpie. Each has a file, which offers it.
type command struct {
	// about is a line for the list of commands.
	about string
	run   func(ctx context.Context, args []string, std streams) int
}

// commands is filled while the package is initialised, and never changes afterwards.
var commands = map[string]command{}

func offer(name, about string, run func(ctx context.Context, args []string, std streams) int) {
	commands[name] = command{about, run}
}

func commandList() string {
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		fmt.Fprintf(&list, "  %-11s %s\n", name, commands[name].about)
	}
	return list.String()
}
