package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kelpie-chess/kelpie/internal/app/cli"
	"github.com/kelpie-chess/kelpie/internal/disk/disktest"
	"github.com/kelpie-chess/kelpie/internal/rules/variant/cases"
)

func TestMain(m *testing.M) {
	testscript.Main(disktest.OwnCache{M: m}, map[string]func(){"kelpie-cluster": main})
}

// testCluster is a Temporal server of the test's own.
type testCluster struct {
	testing.TB
	dir, port string
	server    *exec.Cmd
}

func newTestCluster(t testing.TB) *testCluster {
	cases.NeedProgram(t, "temporal")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c := &testCluster{TB: t, dir: t.TempDir(), port: strconv.Itoa(free.Addr().(*net.TCPAddr).Port)}
	_ = free.Close()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TEMPORAL_") {
			t.Setenv(name, "")
			_ = os.Unsetenv(name)
		}
	}
	t.Setenv("TEMPORAL_CONFIG_FILE", filepath.Join(c.dir, "none.toml"))
	t.Setenv("TEMPORAL_ADDRESS", "127.0.0.1:"+c.port)
	c.serve()
	return c
}

func (c *testCluster) start(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	if err := cmd.Start(); err != nil {
		c.Fatal(err)
	}
	c.Cleanup(func() { kill(cmd) })
	return cmd
}

func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

func (c *testCluster) serve() {
	c.server = c.start("temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", c.port,
		"--db-filename", filepath.Join(c.dir, "temporal.db"))
	c.await("there is no job", "watch", "none")
}

func (c *testCluster) worker(flags ...string) *exec.Cmd {
	return c.start(append([]string{"kelpie-cluster", "worker", "-threads=1", "-maxmem=64M"}, flags...)...)
}

func (c *testCluster) run(p *cli.Program, input string, args ...string) string {
	var out strings.Builder
	p.Run(c.Context(), args, cli.NewStreams(strings.NewReader(input), &out, &out))
	return out.String()
}

// await repeats a command until its output matches.
func (c *testCluster) await(pattern string, args ...string) string {
	c.Helper()
	for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if out := c.run(program, "", args...); regexp.MustCompile(pattern).MatchString(out) {
			return out
		} else if time.Now().After(deadline) {
			c.Fatalf("%v prints %s, not %s", args, out, pattern)
		}
	}
}

func (c *testCluster) submit(input string, flags ...string) string {
	c.Helper()
	job := strings.TrimSpace(c.run(program, input, append([]string{"submit"}, flags...)...))
	if !strings.HasPrefix(job, "kelpie-") {
		c.Fatal(job)
	}
	return job
}

// How far other threads had got is no part of a result.
var reached = regexp.MustCompile(` after \d+ of \d+ tasks`)

// compare waits for a job, and returns its count of tasks.
func (c *testCluster) compare(job, input string, local ...string) (tasks int) {
	c.Helper()
	end := c.await("^(finished|failed)", "watch", "-once", job)
	var flags []string
	if local[0] == "-regression" {
		flags = local[:1]
	}
	got, want := c.run(program, "", append([]string{"fetch", job}, flags...)...), c.run(cli.Kelpie, input, local...)
	if _, err := fmt.Sscanf(end, "finished: %d", &tasks); err != nil ||
		reached.ReplaceAllString(got, "") != reached.ReplaceAllString(want, "") {
		c.Errorf("%.300s\n%sgives\n%.2000s\nnot\n%.2000s", input, end, got, want)
	}
	return tasks
}

const (
	helpmate = "Pieces White Kf3 Rh2 Sb1 Black Ke5 Rb8 Pc7 Stipulation h#4\n"
	mixed    = `Pieces White Kb6 Rh1 Black Ka8 Stipulation #3 Option Variation SetPlay Twin Stipulation + NextProblem
		Pieces White Kf3 Rh2 Black Ke5 Rb8 Stipulation h#3.5 Option MaxSolutions 5 NextProblem
		FEN rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR Stipulation PG Option NextLength NextProblem
		FEN nrbqkbnr/pppp1ppp/8/4p3/8/1N6/PPPPPPPP/1RBQKBNR Stipulation dia2.0 Condition Chess960 Circe NextProblem
		Pieces White Kc2 Sa5 Black Ka1 Pa2 Stipulation -2 & #1 Condition Proca`
)

func TestJobsEqualLocalRuns(t *testing.T) {
	c := newTestCluster(t)
	waiting := c.submit(mixed, "-split", "-width=8")
	c.worker("-queue=other")
	c.await("no worker is on the queue kelpie-", "watch", "-once", waiting)
	c.await("partial: 0 solutions found, stopped by tasks that the running job has not done", "fetch", waiting)
	first := c.worker()
	c.worker()
	c.compare(waiting, mixed, "-regression")
	c.compare(c.submit(mixed, "-check", "-width=3"), mixed, "check")
	const scheme = "Pieces White Kb6 Rh1g2 Black Ka8 Stipulation #1"
	c.compare(c.submit(scheme, "-compose=add=1", "-compose=line=Rh8"), scheme, "compose", "-add=1", "-line=Rh8")

	series := "Pieces White Ka1 Rb3 Black Ke5 Pc7 Stipulation ser-hx5"
	whole := c.compare(c.submit(series, "-split", "-plain", "-width=4"), series, "-regression")
	if split := c.compare(c.submit(series, "-split", "-plain", "-width=4", "-slice=0.001"), series,
		"-regression"); split <= whole {
		t.Errorf("%d tasks have become %d", whole, split)
	}

	many := "Pieces White Kf1 Rh2 Black Ke5 Rb8 Stipulation h+2.5 NextProblem\n" +
		strings.Repeat("Pieces White Kf1 Qd1 Black Ke5 Qb8 Stipulation h#2 NextProblem\n", 220)
	job := c.submit(many, "-split", "-width=8")
	if tasks, solutions := c.compare(job, many, "-regression"), strings.Count(c.run(program, "", "fetch", job),
		" +\n"); min(tasks, solutions) < 100_000 {
		t.Errorf("the large job has only %d tasks and %d solutions", tasks, solutions)
	}

	endless := c.submit("InitialGameArray Stipulation #20")
	c.await("of 20 tasks", "watch", "-once", endless)
	c.await("cancel it first", "forget", endless)
	c.await("^$", "cancel", endless)
	c.await("^cancelled", "watch", "-once", endless)
	c.await("partial: .* the cancelled job", "fetch", endless)
	c.await("^$", "forget", endless)

	long := strings.Repeat(helpmate+"NextProblem\n", 4)
	job = c.submit(long, "-split", "-slice=0.2", "-width=16")
	c.await(`^running: [1-9]`, "watch", "-once", job)
	kill(first)
	kill(c.server)
	c.serve()
	c.worker()
	c.compare(job, long, "-regression")
}

func TestSmallProblemsAreSolvedWhole(t *testing.T) {
	c := newTestCluster(t)
	c.worker()
	c.worker()
	const small = "Pieces White Kf1 Qd1 Black Ke5 Qb8 Stipulation h#2 NextProblem\n"
	many := strings.Repeat(small, 20)
	// Each has 500 tasks or so, and a busy machine may have to split a few.
	if tasks := c.compare(c.submit(many, "-slice=0.001"), many, "-regression"); tasks < 20 || tasks > 3000 {
		t.Errorf("20 problems have taken %d tasks", tasks)
	}
	// A study is always split, so later rounds must pass over the problems around it.
	const study = "Pieces White Kb6 Rh1 Black Ka8 Stipulation + NextProblem\n"
	both := small + study + small + helpmate + "NextProblem\n" + study + mixed
	job := c.submit(both)
	c.compare(job, both, "-regression")
	got := c.run(program, "", "fetch", "-json", "-regression", job)
	want := c.run(cli.Kelpie, both, "-json", "-regression")
	if reached.ReplaceAllString(got, "") != reached.ReplaceAllString(want, "") {
		t.Errorf("the JSON is\n%s\nnot\n%s", got, want)
	}
}

// Idle workers get questions from below the first move, which count as tasks.
func TestALongFirstMoveIsDivided(t *testing.T) {
	c := newTestCluster(t)
	c.worker()
	c.worker()
	// Only a search that lasts is divided, so a quicker machine needs a longer problem.
	for _, length := range []string{"7", "8", "9"} {
		forced := "FEN r5k1/pp3pp1/2n4p/8/8/1Q6/PP4pP/R5NK Stipulation #" + length
		if c.compare(c.submit(forced, "-split", "-slice=0.1"), forced, "-regression") >= 10 {
			return
		}
	}
	t.Error("White's only move was never divided into ten tasks")
}

func TestAnUnreadableProblemIsRefusedBeforeTheJob(t *testing.T) {
	var out strings.Builder
	t.Setenv("TEMPORAL_CONFIG_FILE", t.TempDir()) // no file, so that nothing is dialled if the job does go on
	input := strings.NewReader(helpmate + "NextProblem\nPieces White Kz9 Stipulation #2\n")
	status := program.Run(t.Context(), []string{"submit"}, cli.NewStreams(input, &out, &out))
	if status == cli.Solved || !strings.Contains(out.String(), "line 3") || strings.Contains(out.String(), "server") {
		t.Errorf("submit ends with %d, and says %s", status, &out)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for name := range program.Commands {
		var help strings.Builder
		program.Run(t.Context(), []string{name, "-help"}, cli.NewStreams(nil, &help, io.Discard))
		if !regexp.MustCompile(`(?s)^Usage: kelpie-cluster .*\nExamples?: .*kelpie-cluster`).MatchString(
			help.String()) {
			t.Errorf("%s: %s", name, &help)
		}
	}
}
