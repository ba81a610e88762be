package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kelpie-chess/kelpie/internal/chess/problem"
	"github.com/kelpie-chess/kelpie/internal/disk"
	"github.com/kelpie-chess/kelpie/internal/disk/disktest"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata; review the difference")

func TestMain(m *testing.M) {
	testscript.Main(disktest.OwnCache{M: m}, map[string]func(){"kelpie": Kelpie.Main})
}

func TestScripts(t *testing.T) {
	testdata, _ := filepath.Abs("testdata")
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"replace": replaceInFile},
		Setup: func(env *testscript.Env) error {
			env.Setenv(disk.CacheVariable, filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("TESTDATA", testdata)
			env.Setenv("VERSION1", filepath.Join(testdata, "version1"))
			return nil
		},
	})
}

// replaceInFile is the script command: replace FILE OLD NEW.
func replaceInFile(ts *testscript.TestScript, _ bool, args []string) {
	edited := strings.Replace(ts.ReadFile(args[0]), args[1], args[2], 1)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(edited), 0o666))
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestEveryCommandFailsWhenItsOutputIsLost(t *testing.T) {
	const problem = " ../../../examples/twomover.inp"
	uses := map[string]string{
		"solve": problem, "check": problem, "estimate": problem, "repair": problem, "diagram": "-format svg" + problem,
		"compose": problem,
		"why":     "-line 1.Ra6" + problem, "convert": "-to olive" + problem, "merge": "testdata/version1/solve.kcp",
		"legal": "k7/8/8/8/8/8/8/K7 w -positions 1", "perft": "1", "rules": "", "completion": "bash", "replay": "",
		"decide": "-game tic-tac-toe", "table": "KvK", "play": "-kelpie none", "serve": "-port 0 -nobrowser",
		"mine":     "KvK",
		"patience": "play", "tours": "count -board 5x5", "print": "board", "dead": "k7/8/8/8/8/8/8/K7 w",
		"anticipations": problem + problem,
		"rights":        "-positions 1 k7/8/8/8/8/8/8/KR6",
	}
	for name := range Kelpie.Commands {
		for _, flags := range []string{uses[name], "-help"} {
			var complaints strings.Builder
			std := NewStreams(strings.NewReader("1.e4"), fullDisk{}, &complaints)
			status := Kelpie.Run(t.Context(), strings.Fields(name+" "+flags), std)
			if status != Refused || strings.Count(complaints.String(), "the disk is full") != 1 {
				t.Errorf("%s %s: status %d, %q", name, flags, status, &complaints)
			}
		}
	}
}

func TestWrongUsageHasStatus2(t *testing.T) {
	for _, args := range []string{"-maxmem lots", "-threads 0", "-maxtime -1", "-bogus", "perft", "perft -game go 3"} {
		var complaint strings.Builder
		if status := Kelpie.Run(t.Context(), strings.Fields(args),
			NewStreams(nil, io.Discard, &complaint)); status != Misused || complaint.Len() == 0 {
			t.Errorf("%s: status %d, %q", args, status, complaint.String())
		}
	}
}

func TestMemorySizes(t *testing.T) {
	for text, want := range map[string]int64{
		"40960": 40 << 20, "512M": 512 << 20, "2g": 2 << 30, "64k": 64 << 10, "1GB": 1 << 30, "0": 0,
	} {
		if got, err := parseMemory(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
}

// A front end reads the banner before it sends anything, and keeps the pipe open.
func TestProblemsAreSolvedFromAnOpenPipeUntilASignal(t *testing.T) {
	in, send := io.Pipe()
	receive, out := io.Pipe()
	ctx, signal := context.WithCancel(t.Context())
	status := make(chan int)
	go func() { status <- Kelpie.Run(ctx, nil, NewStreams(in, out, io.Discard)) }()
	lines := bufio.NewScanner(receive)
	lines.Scan()
	if !strings.HasPrefix(lines.Text(), "kelpie ") {
		t.Fatalf("the banner is %q", lines.Text())
	}
	if _, err := io.WriteString(send, "Pieces White Kg6 Ra7 Black Kh8 Stipulation #1 NextProblem\n"); err != nil {
		t.Fatal(err)
	}
	for lines.Scan() && !strings.HasPrefix(lines.Text(), "solution finished.") {
		continue
	}
	signal()
	if <-status != Solved {
		t.Error("a signal is no failure")
	}
}

func TestEveryBundledExampleGivesWholeJSON(t *testing.T) {
	var out strings.Builder
	args := []string{
		"-json", "../../../examples/twomover.inp", "../../../examples/helpmate.inp", "../../../examples/selfmate.inp",
	}
	if status := Kelpie.Run(t.Context(), args, NewStreams(nil, &out, io.Discard)); status != Solved {
		t.Fatalf("status %d", status)
	}
	for line := range strings.Lines(out.String()) {
		var twin struct {
			Verdict struct {
				Status    string
				Solutions int
			}
		}
		if err := json.Unmarshal([]byte(line), &twin); err != nil || twin.Verdict.Status != "complete" ||
			twin.Verdict.Solutions == 0 {
			t.Errorf("%v in %s", err, line)
		}
	}
}

func TestTheBarAppearsAfterASecondAndMakesWayForOutput(t *testing.T) {
	var screen strings.Builder
	bar := &progressBar{screen: &screen}
	bar.update(problem.Progress{Stage: "first moves", Tasks: 40})
	bar.update(problem.Progress{Stage: "first moves", Done: 10, Tasks: 40})
	bar.draw(bar.twinStart.Add(time.Second / 2))
	if screen.Len() > 0 {
		t.Fatalf("drew %q too soon", screen.String())
	}
	bar.draw(bar.stageStart.Add(10 * time.Second))
	if !strings.Contains(screen.String(), "first moves, about 30s left") {
		t.Fatalf("drew %q", screen.String())
	}
	if _, err := io.WriteString(bar.above(&screen), "key\n"); err != nil ||
		!strings.HasSuffix(screen.String(), " \rkey\n") {
		t.Errorf("the screen is %q", screen.String())
	}
}

func TestEveryCommandHasItsUsageAndAnExample(t *testing.T) {
	for name := range Kelpie.Commands {
		var help strings.Builder
		status := Kelpie.Run(t.Context(), []string{name, "-help"}, NewStreams(nil, &help, io.Discard))
		if typed := strings.TrimSuffix("kelpie "+name, " solve"); status != Solved ||
			!regexp.MustCompile(`(?s)^Usage: `+typed+` .*\nExamples?: .*`+typed).MatchString(help.String()) {
			t.Errorf("%s: status %d, %s", name, status, &help)
		}
	}
}

func TestAStoredComposeRunHasOnlyFlagsThatDecideResults(t *testing.T) {
	for text, isValid := range map[string]bool{"-add=2 -box=bP -shift": true, "-o=file.olv": false, "file": false} {
		if _, err := ComposeDetail(strings.Fields(text)); (err == nil) != isValid {
			t.Errorf("%s: %v", text, err)
		}
	}
}
