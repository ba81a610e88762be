package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/compose/check"
	"github.com/kelpie-chess/kelpie/internal/format/collection"
	"github.com/kelpie-chess/kelpie/internal/format/popeye"
	"github.com/kelpie-chess/kelpie/internal/run/checkpoint"
	"github.com/kelpie-chess/kelpie/internal/search/task"
)

// checkpointFlags let a command keep its run in a checkpoint.
type checkpointFlags struct {
	path  string
	share checkpoint.Share
}

func (k *checkpointFlags) flags(flags *flag.FlagSet) {
	flags.StringVar(&k.path, "checkpoint", "",
		"the `file` in which to keep what is finished; the same command resumes from it")
}

func (k *checkpointFlags) shareFlags(flags *flag.FlagSet) {
	k.flags(flags)
	flags.Func("part", "do only this `share`, as 3/8, into the checkpoint; kelpie merge joins the shares",
		func(text string) error {
			s := &k.share
			if _, err := fmt.Sscanf(text+"\n", "%d/%d\n", &s.Number, &s.Of); err != nil ||
				s.Number < 1 || s.Number > s.Of || s.Of > checkpoint.MostShares {
				return fmt.Errorf("expected a share such as 3/8, of at most %d", checkpoint.MostShares)
			}
			return nil
		})
}

// run does the work, with the checkpoint if one is named. The work reads its files through the streams that it gets.
func (k *checkpointFlags) run(std Streams, subject checkpoint.Subject, files []string, work func(Streams) error) error {
	if k.path == "" && k.share.Of > 0 {
		return Misuse("-part needs -checkpoint, and the name of a file for the share")
	} else if k.path == "" {
		return work(std)
	}
	if std.decoding.stipulation != "" {
		return Misuse("a checkpoint does not keep -stipulation; first write it into the file with kelpie convert")
	}
	var err error
	subject.Share = k.share
	if files != nil {
		if subject.Inputs, err = std.Hold(files); err != nil {
			return err
		}
	}
	file, err := checkpoint.Open(k.path, &subject, func(err error) { std.Complain("%v", err) })
	if err != nil {
		return err
	}
	if k.share.Of > 0 {
		file.Lacks = func() string { return "the end of " + k.share.String() }
	}
	std.held, std.scope = subject.Inputs, task.Scope{Scheduler: file}
	std.Fail(work(std))
	return file.Close()
}

// orStandardInput names the input of a command that has one.
func orStandardInput(files []string) []string {
	if len(files) == 0 {
		return []string{"-"}
	}
	return files
}

// Rerun runs solve, check or compose on a stored subject, under a scheduler and with further flags.
func Rerun(ctx context.Context, subject *checkpoint.Subject, scope task.Scope, flags []string, std Streams) error {
	args := append([]string{fmt.Sprint("-plain=", subject.Plain)}, flags...)
	std.held, std.scope, std.isRerun = append([]checkpoint.Input{}, subject.Inputs...), scope, true
	switch subject.Command {
	case "solve":
		return Kelpie.invoke(ctx, "solve", args, std)
	case "check":
		args = append(args, fmt.Sprintf("-maxtime=%.9f", subject.Limit.Seconds()))
		for _, name := range []string{"-judge", "-nocodex"} {
			args = append(args, fmt.Sprint(name, "=", strings.Contains(subject.Detail, name)))
		}
		return Kelpie.invoke(ctx, "check", append(args, fmt.Sprint("-themes=", subject.Themes)), std)
	case "compose":
		var asked []string
		if err := json.Unmarshal([]byte(subject.Detail), &asked); err != nil {
			return err
		}
		if _, err := ComposeDetail(asked); err != nil {
			return err
		}
		return Kelpie.invoke(ctx, "compose", append(args, asked...), std)
	}
	return errors.New("only solve, check and compose can be run from what is stored")
}

// Proofread complains of what cannot be read in a subject, before days are spent on it.
func (std Streams) Proofread(subject *checkpoint.Subject) (isReadable bool) {
	std.held = subject.Inputs
	std.failed = new(atomic.Bool)
	entries := std.entries(nil, std.Fail)
	if subject.Command == "solve" {
		entries = std.bareProblems
	}
	for e := range entries {
		std.tellReadings(e)
		if e.Problem == nil {
			std.Fail(fmt.Errorf("%s: %w", e.File, e.Refusal))
		} else if e.Problem.Options.MaxTime > 0 && subject.Command == "solve" {
			std.Complain("%s: line %d: note: option MaxTime ignored: a job runs until it is finished or cancelled",
				e.File, e.Line)
		}
	}
	return !std.failed.Load()
}

// bareProblems reads the held files as solve does. It spares the fields of an entry, which cost more than reading it.
func (std Streams) bareProblems(yield func(check.Tested) bool) {
	for in := range std.inputs(nil, std.Fail) {
		for reader := popeye.NewReader(in); ; {
			p, err := reader.Next()
			refusal, isRefusal := errors.AsType[*problem.Refusal](err)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil && !isRefusal {
				std.Fail(fmt.Errorf("%s: %w", in.label(), err))
				break
			}
			e := &collection.Entry{Refusal: refusal}
			if !isRefusal {
				e.Problem, e.Line = p, p.Line
			}
			if !yield(check.Tested{File: in.label(), Entry: e}) {
				return
			}
		}
	}
}

// PassOn adds flags of the solve command that are not acted on here. It returns those that are given.
func PassOn(flags *flag.FlagSet, names ...string) *[]string {
	given, models := new([]string), new(flag.FlagSet)
	new(settings).flags(models)
	for _, name := range names {
		model, define := models.Lookup(name), flags.Func
		if _, isSwitch := model.Value.(interface{ IsBoolFlag() bool }); isSwitch && model.DefValue == "false" {
			define = flags.BoolFunc
		}
		define(name, model.Usage, func(text string) error {
			*given = append(*given, "-"+name+"="+text)
			if name == "format" {
				return nil // check has other forms
			}
			return model.Value.Set(text)
		})
	}
	return given
}
