package cli

import (
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/compose/theme"
)

const completionUsage = `Usage: NAME completion bash|zsh|fish|powershell

Prints a script that lets the shell complete commands, flags and themes. Load it in the shell's start-up file.

Examples: eval "$(NAME completion bash)"
          NAME completion fish | source
          NAME completion powershell | Out-String | Invoke-Expression

`

func init() { Kelpie.OfferCompletion() }

// shell has the parts of a script. The row is repeated for each command, with its name and its flags.
type shell struct{ head, row, tail string }

const bashHead, bashRow = `_FUNCTION() {
  local word=${COMP_WORDS[COMP_CWORD]} flags
  case ${COMP_WORDS[1]} in
`, "    %s) flags='%s' ;;\n"

const bashTail = `    *) flags='USUAL' ;;
  esac
  COMPREPLY=()
  if [[ ${COMP_WORDS[COMP_CWORD-1]} == -theme ]]; then
    COMPREPLY=($(compgen -W 'THEMES' -- "$word"))
  elif [[ $word == -* ]]; then
    COMPREPLY=($(compgen -W "$flags" -- "$word"))
  elif [[ $COMP_CWORD == 1 ]]; then
    COMPREPLY=($(compgen -W 'COMMANDS' -- "$word"))
  fi
}
complete -o default -F _FUNCTION NAME
`

var shells = map[string]shell{
	"bash": {bashHead, bashRow, bashTail},
	"zsh": {"(( $+functions[compdef] )) || { autoload -U compinit && compinit; " +
		"}\nautoload -U bashcompinit && bashcompinit\n" + bashHead, bashRow, bashTail},
	"fish": {
		"complete -c NAME -n 'test (count (commandline -opc)) = 1' -a 'COMMANDS'\n" +
			"complete -c NAME -f -n 'test (commandline -opc)[-1] = -theme' -a 'THEMES'\n",
		"complete -c NAME -n '__fish_seen_subcommand_from %s; and string match -q -- \"-*\" (commandline " +
			"-ct)' -a '%s'\n",
		"complete -c NAME -n 'not __fish_seen_subcommand_from COMMANDS; " +
			"and string match -q -- \"-*\" (commandline -ct)' -a 'USUAL'\n",
	},
	"powershell": {
		"Register-ArgumentCompleter -Native -CommandName NAME -ScriptBlock {\n  param($word, " +
			"$line)\n  $words = switch (\"$($line.CommandElements[1])\") {\n",
		"    '%s' { '%s' }\n",
		"    default { 'COMMANDS USUAL' }\n  }\n" +
			"  if (\"$($line.CommandElements[-2])\" -eq '-theme') { $words = 'THEMES' }\n" +
			"  $words.Split(' ') | Where-Object { $word -and $_.StartsWith($word) }\n}\n",
	},
}

// OfferCompletion adds that command.
func (p *Program) OfferCompletion() {
	define := func(_ *flag.FlagSet, std Streams) Action {
		return func(_ context.Context, args []string) error {
			s, known := shells[strings.Join(args, " ")]
			if !known {
				return Misuse("expected bash, zsh, fish or powershell")
			}
			_, err := io.WriteString(std.out, p.script(s))
			return err
		}
	}
	usage := strings.ReplaceAll(completionUsage, "NAME", p.Name)
	p.Commands["completion"] = Command{"print a script for completion in a shell", usage, define}
}

func (p *Program) script(s shell) string {
	names, script := slices.Sorted(maps.Keys(p.Commands)), s.head
	for _, name := range names {
		script += fmt.Sprintf(s.row, name, p.flagsOf(name))
	}
	return strings.NewReplacer(
		"NAME", p.Name,
		"FUNCTION", strings.ReplaceAll(p.Name, "-", "_"),
		"COMMANDS", strings.Join(names, " "),
		"THEMES", strings.Join(theme.Names(), " "),
		"USUAL", p.flagsOf(p.Usual),
	).Replace(script + s.tail)
}

func (p *Program) flagsOf(command string) string {
	flags, _ := p.define(command, NewStreams(nil, io.Discard, io.Discard))
	names := "-help"
	flags.VisitAll(func(f *flag.Flag) { names += " -" + f.Name })
	return names
}
