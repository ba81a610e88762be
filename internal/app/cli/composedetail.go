package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// detailOf gives the flags that decide the results of compose the form in which a checkpoint keeps them.
func detailOf(asked []string) string {
	nameOf := func(text string) string {
		name, _, _ := strings.Cut(text, "=")
		return name
	}
	asked = slices.Clone(asked)
	slices.SortStableFunc(asked, func(a, b string) int { return strings.Compare(nameOf(a), nameOf(b)) })
	detail, _ := json.Marshal(asked) // strings cannot fail
	return string(detail)
}

// ComposeDetail returns that form of some flags. It refuses any that does not decide the results, such as -o.
func ComposeDetail(asked []string) (string, error) {
	flags := flag.NewFlagSet("compose", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	new(composeSettings).decidingFlags(flags)
	if err := flags.Parse(asked); err != nil {
		return "", err
	}
	if flags.NArg() > 0 {
		return "", fmt.Errorf("%q is no flag", flags.Arg(0))
	}
	return detailOf(asked), nil
}
