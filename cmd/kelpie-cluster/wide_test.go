//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/kelpie-chess/kelpie"
	"github.com/kelpie-chess/kelpie/internal/app/cli"
	"github.com/kelpie-chess/kelpie/internal/disk"
)

// The wide benchmark is here because only this program may link all the interfaces.

var markdown = flag.String("markdown", "", "the `file` for the table of BenchmarkWide")

var interfaces = [...]string{"Command line", "App", "Go API", "Cluster"}

// ways does one job through each of the interfaces that offers it.
type ways [len(interfaces)]func(*bench)

// feature has a job for each size. Of three sizes, the last is ten times the second.
type feature struct {
	name, unit string
	sizes      []int
	prepare    func(b *bench, size int) ways
}

// bench is what a job can use.
type bench struct {
	*testing.B
	dir     string
	cluster *testCluster
	// app is the address of the app's API.
	app string
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkWide measures the processor time of each feature, on one thread. All but Temporal runs in this process.
func BenchmarkWide(b *testing.B) {
	all := bench{B: b, dir: b.TempDir()}
	b.Setenv(disk.CacheVariable, filepath.Join(all.dir, "cache"))
	b.Setenv("KELPIE_SYZYGY", "")
	if _, err := exec.LookPath("temporal"); err != nil {
		b.Log("the cluster is left out:", err)
	} else {
		all.cluster = newTestCluster(b)
		defer background(func(ctx context.Context) {
			program.Run(ctx, []string{"worker", "-threads=1"}, cli.NewStreams(nil, io.Discard, io.Discard))
		})()
	}
	table := "| Feature | Small input | Time | Large input | Time | Ten times as much takes | " +
		strings.Join(interfaces[1:], " | ") + " |\n" + strings.Repeat("|---", 5+len(interfaces)) + "|\n"
	for _, f := range features() {
		b.Run(f.name, func(b *testing.B) {
			times := make([][len(interfaces)]time.Duration, len(f.sizes))
			for i, size := range f.sizes {
				all.B = b
				for j, job := range f.prepare(&all, size) {
					// Any job keeps the cluster for about a second, so it gets only the largest.
					if job != nil && (interfaces[j] != "Cluster" || all.cluster != nil && i == len(f.sizes)-1) {
						b.Run(fmt.Sprintf("%d/%s", size, interfaces[j]), func(b *testing.B) {
							times[i][j] = all.measure(b, job, interfaces[j] == "App")
						})
					}
				}
			}
			table += f.row(times)
		})
	}
	if *markdown != "" {
		all.B = b
		all.must(os.WriteFile(*markdown, []byte(table), 0o666))
	}
}

// measure gives each run an empty cache folder, and a new app if it asks for one.
func (all bench) measure(b *testing.B, job func(*bench), needsApp bool) time.Duration {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	all.B = b
	runtime.GC()
	var total time.Duration
	for b.Loop() {
		all.must(os.RemoveAll(filepath.Join(all.dir, "cache")))
		stop := func() {}
		if needsApp {
			stop = all.serve()
		}
		start := cpuTime()
		job(&all)
		total += cpuTime() - start
		stop()
	}
	each := total / time.Duration(b.N)
	b.ReportMetric(each.Seconds()*1000, "cpu-ms/op")
	return each
}

// serve starts the app as a user does, and connects to it as the page does when it loads.
func (b *bench) serve() (stop func()) {
	said, out := io.Pipe()
	stop = background(func(ctx context.Context) {
		cli.Kelpie.Run(ctx, []string{"serve", "-nobrowser", "-port=0"}, cli.NewStreams(nil, out, io.Discard))
	})
	line, err := bufio.NewReader(said).ReadString('\n')
	b.must(err)
	b.app = strings.TrimSpace(line[strings.Index(line, "http://"):]) + "api/v1/"
	b.post("stop", object{})
	return stop
}

func background(work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() { work(ctx) })
	return func() {
		cancel()
		group.Wait()
	}
}

// row gives the times of the command line, and at each size those of the other interfaces as multiples of them.
func (f feature) row(times [][len(interfaces)]time.Duration) string {
	ratio := func(a, b time.Duration) string { return fmt.Sprintf("%.1f", float64(a)/float64(b)) }
	cells := []string{f.name}
	for i, size := range f.sizes[:2] {
		cells = append(cells, fmt.Sprintf(f.unit, size), fmt.Sprintf("%.1f ms", times[i][0].Seconds()*1000))
	}
	growth := ""
	if len(times) > 2 {
		growth = ratio(times[2][0], times[1][0]) + " times"
	}
	cells = append(cells, growth)
	for j := 1; j < len(interfaces); j++ {
		var ratios []string
		for _, t := range times {
			if t[j] > 0 {
				ratios = append(ratios, ratio(t[j], t[0]))
			}
		}
		cells = append(cells, strings.Join(ratios, ", "))
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// file returns the path of a new file.
func (b *bench) file(name, text string) string {
	path := filepath.Join(b.dir, name)
	b.must(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// command runs kelpie. A verdict such as cooked is no failure, as it comes without a complaint.
func (b *bench) command(input string, args ...string) {
	var complaints strings.Builder
	status := cli.Kelpie.Run(b.Context(), args, cli.NewStreams(strings.NewReader(input), io.Discard, &complaints))
	if status != cli.Solved && strings.Contains(complaints.String(), "kelpie: ") {
		b.Fatalf("%v says %.500s", args, &complaints)
	}
}

type object = map[string]any

// answer has the fields that lead from one request to the next.
type answer struct {
	Error, Job string
	Texts      []string
	Result     *struct{}
}

// post returns the last line of the answer. If that names a job that still runs, it waits for the job's end.
func (b *bench) post(route string, request any) (last answer) {
	body, err := json.Marshal(request)
	b.must(err)
	response, err := http.Post(b.app+route, "application/json", bytes.NewReader(body))
	b.must(err)
	defer func() { _ = response.Body.Close() }()
	for lines := json.NewDecoder(response.Body); lines.More(); {
		b.must(lines.Decode(&last))
	}
	if last.Error != "" {
		b.Fatalf("%s says %s", route, last.Error)
	}
	if last.Job != "" && last.Result == nil {
		b.post("watch", object{"job": last.Job})
	}
	return last
}

// solveByAPI returns the verdict of each problem.
func (b *bench) solveByAPI(solver *kelpie.Solver, input string, out io.Writer) (all []kelpie.Verdict) {
	for reader, writer := kelpie.NewReader(strings.NewReader(input)), kelpie.NewTextWriter(out); ; {
		p, err := reader.Next()
		if err == io.EOF {
			return all
		}
		b.must(err)
		verdicts, err := solver.Solve(b.Context(), p, writer)
		b.must(err)
		all = append(all, verdicts...)
	}
}

// submit runs a job on the cluster, and fetches the result.
func (b *bench) submit(input string, flags ...string) {
	c := *b.cluster
	c.TB = b.B
	job := c.submit(input, append(flags, "-width=2")...)
	if news := c.run(program, "", "watch", job); !strings.Contains(news, "finished") {
		b.Fatal(news)
	}
	c.run(program, "", "fetch", job)
	c.run(program, "", "forget", job)
}
